//! The layer above the text formats of `codec`: compression, archives, encodings, the search for rule files, the disk,
//! and canonical apgcodes, which need Identify.

#[cfg(not(target_arch = "wasm32"))]
pub(super) mod disk;
pub(super) mod read;
pub(super) mod unpack;
pub(super) mod write;
