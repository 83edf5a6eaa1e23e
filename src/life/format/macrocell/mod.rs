//! Golly's macrocell: each distinct square of the tree on a line, made of earlier ones.
//!
//! Golly counts y upwards inside, so its trees lie one row lower than ours.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// The level of a square of 8x8 cells, the smallest that the tree takes or gives.
const LEAF_LEVEL: u32 = 3;
