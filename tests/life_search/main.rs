//! The soup search, in the library and in `life`.
#![cfg(not(target_arch = "wasm32"))]

mod censuses;
mod program;
mod recipes;
mod soups;
