//! Golly's macrocell: each distinct square of the tree on a line, made of earlier ones.
//!
//! Golly's y axis points up internally, so a tree in a file is offset from ours by one row.

mod read;
mod write;

pub(super) use read::read;
pub(crate) use write::write;
