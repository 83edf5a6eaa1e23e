//! The assembler. Whatever the reference accepts gives the same bytes; the diagnostics are ours.

mod assemble;
mod assembly;
mod convert;
mod diagnostic;
mod encoder;
mod hints;
mod lexer;
mod listing;
mod parser;
mod text;

pub use assemble::{MAX_SOURCE_SIZE, assemble, assemble_strictly, assemble_with};
pub use assembly::Assembly;
pub use convert::{convert, convert_with_changes};
pub use diagnostic::{Diagnostic, Severity};
pub use encoder::SourceLine;
