//! Patterns to and from text. `paste` finds the pattern in a text, `detect` tells its format, and
//! that format's module reads the cells, with a `Reader` for the parts that all formats share.

pub(crate) mod apgcode;
mod dblife;
mod detect;
pub(super) mod error;
pub(super) mod format;
mod life105;
mod life106;
mod listing;
pub(super) mod losses;
mod macrocell;
mod matrix;
mod mcell;
pub(super) mod paste;
mod picture;
pub(crate) mod placement;
mod plaintext;
pub(super) mod read;
pub(super) mod reader;
mod rle;
pub(super) mod rule_files;
mod scripted;
pub(super) mod text;
pub(super) mod write;
