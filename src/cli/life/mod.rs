//! Life.
pub mod gif;
pub mod program;
