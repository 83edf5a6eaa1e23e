//! Conway's Life and École 42's Corewar, two games that play themselves.
//!
//! The games know nothing of each other. See [`life::Universe`] and the [`corewar`] module.

mod animation;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
// Each game's wasm module is built without the other game, which would take as long again to compile.
#[cfg(any(feature = "corewar-page", not(feature = "life-page")))]
pub mod corewar;
#[cfg(not(target_arch = "wasm32"))]
mod extensions;
#[cfg(not(target_arch = "wasm32"))]
mod files;
#[cfg(any(feature = "life-page", not(feature = "corewar-page")))]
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
