//! Conway's Life and École 42's Corewar, two games that play themselves.
//!
//! The games know nothing of each other. See [`life::Universe`] and the [`corewar`] module.

mod animation;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
pub mod corewar;
#[cfg(not(target_arch = "wasm32"))]
mod files;
pub mod life;
#[cfg(target_arch = "wasm32")]
mod wasm;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
