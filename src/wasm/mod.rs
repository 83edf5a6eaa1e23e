//! Bindings for JavaScript. No behaviour lives here.
//!
//! `scripts/wasm` builds them twice. The package has them all. With `--cfg workbench_only` the
//! linker keeps only what the Life page needs for its first frame, which is half as much.

#[cfg(not(workbench_only))]
mod corewar;
mod life;
mod panic;
