//! Life's programs: `life` and `life_gif`.
pub mod gif;
mod input;
pub mod program;
mod search;
mod theme;
