//! The assembler. Any source that the school's own ("the reference") accepts gives the same bytes. Only the diagnostics
//! differ.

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
