//! Life.
pub mod gif;
