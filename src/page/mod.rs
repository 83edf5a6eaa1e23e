//! What exists only for the page. Public only so that the tests can reach it: not a stable API.

#[cfg(any(feature = "corewar-page", not(feature = "life-page")))]
pub mod corewar;
#[cfg(any(feature = "life-page", not(feature = "corewar-page")))]
pub mod life;
