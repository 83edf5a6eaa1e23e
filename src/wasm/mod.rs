//! Bindings for JavaScript. Behaviour belongs in the games and in `page`, where it is tested natively.
//!
//! `scripts/wasm` builds a module for each of the features `npm`, `life-page` and `corewar-page`.

#[cfg(any(feature = "npm", feature = "life-page", feature = "corewar-page"))]
mod clock;
#[cfg(any(feature = "npm", feature = "corewar-page"))]
mod corewar;
#[cfg(any(feature = "npm", feature = "life-page"))]
mod life;
mod panic;
