//! Errors and warnings from reading and writing patterns.

use std::collections::TryReserveError;
use std::{fmt, io};

use thiserror::Error;

use super::format::Format;
use crate::life::UniverseError;
use crate::life::script::PasteError;

/// A lesser problem, which did not stop the reading or writing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    pub(crate) is_loss: bool,
}

impl Warning {
    /// Whether cells, states, the rule, the grid or a part of the file was lost, or the file seems cut short. The
    /// result should then not replace the file that it came from.
    pub fn is_loss(&self) -> bool {
        self.is_loss
    }

    /// The line of the file that was read, from 1, if the problem lies on one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// Why a pattern could not be read. The message gives the line, the column and the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub struct ReadError {
    pub(crate) line_and_column: Option<(usize, usize)>,
    pub(crate) cause: String,
    pub(crate) is_in_options: bool,
}

impl ReadError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { line_and_column: None, cause: cause.to_string(), is_in_options: false }
    }

    /// Whether the mistake is in the rule that the options ask for, and not in the file.
    pub fn is_in_options(&self) -> bool {
        self.is_in_options
    }

    /// The line, from 1, unless the fault is in the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line_and_column.map(|(line, _)| line)
    }
}

impl From<UniverseError> for ReadError {
    fn from(error: UniverseError) -> Self {
        Self::new(error)
    }
}

impl From<TryReserveError> for ReadError {
    fn from(_: TryReserveError) -> Self {
        Self::new("there is not enough memory to read the file")
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// Why a pattern could not be written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file would be too large to read back.
    #[error(
        "the pattern is too large for the {0} format, which lists its cells; \
         save it as macrocell (.mc), or save a part of it"
    )]
    TooLarge(Format),
    /// The text would take more than this many MiB of memory.
    #[error(
        "that would be over {0} MiB of text: save the pattern as macrocell (.mc), or take a smaller part"
    )]
    TooLong(usize),
    /// The cells could not be listed.
    #[error("{0}")]
    Universe(#[from] UniverseError),
    /// The script's cells could not be written for the present rule.
    #[error("{0}")]
    Script(#[from] PasteError),
    /// The destination failed.
    #[error("{0}")]
    Io(#[from] io::Error),
}
