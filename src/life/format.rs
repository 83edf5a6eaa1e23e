//! Reading and writing patterns in every [`Format`].

pub use super::codec::error::{ReadError, Warning, WriteError};
pub use super::codec::format::Format;
pub use super::codec::reader::Loaded;
pub use super::codec::text::MAX_FILE_BYTES;
#[cfg(feature = "cli")]
pub(crate) use super::file::disk::read_file_with;
#[cfg(not(target_arch = "wasm32"))]
pub use super::file::disk::{Destination, FileError, read_file};
pub use super::file::read::{ReadOptions, read, read_rule, read_text, read_with};
pub use super::file::unpack::{Contents, Entry, unpack};
#[cfg(feature = "page")]
pub(crate) use super::file::write::write_rle_area;
pub use super::file::write::{
    ExactFormat, losses, write, write_exact_to_string, write_to_vec, write_with_source,
};
