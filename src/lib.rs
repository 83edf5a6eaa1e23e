//! Conway's Life and École 42's Corewar, two games that play themselves.
//!
//! The games know nothing of each other. See [`life::Universe`] and the [`corewar`] module.

mod animation;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod corewar;
#[cfg(not(target_arch = "wasm32"))]
mod extensions;
#[cfg(not(target_arch = "wasm32"))]
mod files;
pub mod life;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
#[cfg(feature = "js")]
mod wasm;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
