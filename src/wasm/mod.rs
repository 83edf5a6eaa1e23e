//! Bindings for JavaScript. No behaviour lives here.

#[cfg(feature = "corewar")]
mod corewar;
#[cfg(feature = "life")]
mod life;
mod panic;
