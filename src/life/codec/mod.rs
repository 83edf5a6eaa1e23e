//! Patterns to and from text. `paste` finds the pattern in a text, `detect` tells its format, and
//! that format's module reads the cells, with a `Reader` for the parts that all formats share.

pub(crate) mod apgcode;
mod dblife;
mod detect;
pub(super) mod error;
pub(super) mod format;
pub(super) mod life105;
pub(super) mod life106;
pub(super) mod listing;
pub(super) mod losses;
pub(super) mod macrocell;
pub(super) mod matrix;
mod mcell;
pub(super) mod paste;
mod picture;
pub(crate) mod placement;
pub(super) mod plaintext;
pub(super) mod read;
pub(super) mod reader;
pub(super) mod rle;
pub(super) mod rule_files;
mod scripted;
pub(super) mod text;
