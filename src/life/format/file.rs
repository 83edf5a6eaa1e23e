//! Patterns in files on disk.

use std::io;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use thiserror::Error;

use super::{
    Format, Loaded, MAX_FILE_BYTES, Overrides, ReadError, Warning, WriteError, read_with, write,
};
use crate::files::{OutputFile, read_capped};
use crate::life::Universe;

/// Why a file could not be loaded or saved. The message starts with its path.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused, or the file is too large.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file is not a pattern that can be run.
    #[error("{}: {}", .0.display(), .1)]
    Read(PathBuf, #[source] ReadError),
    /// The pattern cannot be written in the file's format.
    #[error("{}: {}", .0.display(), .1)]
    Write(PathBuf, #[source] WriteError),
}

impl Universe {
    /// Loads a pattern file in any [`Format`]. To see its warnings too, use [`read`](super::read).
    ///
    /// ```
    /// # use zeroplayer::life::Universe;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("glider.rle");
    /// std::fs::write(&path, "#N Glider\nx = 3, y = 3\nbo$2bo$3o!")?;
    /// let glider = Universe::load(&path)?;
    /// assert_eq!(glider.metadata().name.as_deref(), Some("Glider"));
    /// assert_eq!(glider.get(1, 0), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read, is not a pattern, or has a rule that is not supported.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Ok(read_file(path.as_ref(), &Overrides::default())?.universe)
    }

    /// Saves the pattern as RLE, or in the format of the extension `.cells`, `.lif`, `.life` or
    /// `.mc`; a further `.gz` compresses it. An old file is replaced only by a complete one.
    /// Returns a warning for each thing that the format could not hold.
    ///
    /// ```
    /// # use zeroplayer::life::Universe;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("cell.rle");
    /// let mut universe = Universe::new();
    /// universe.set(-7, 40, 1)?;
    /// universe.save(&path)?;
    /// assert_eq!(Universe::load(&path)?.get(-7, 40), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written, or the pattern is too large for the format.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>, FileError> {
        let destination = Destination::create(path.as_ref())?;
        let format = destination.implied_format().unwrap_or(Format::Rle);
        destination.save(self, format)
    }
}

pub(crate) fn read_file(path: &Path, overrides: &Overrides) -> Result<Loaded, FileError> {
    let bytes = read_capped(path, MAX_FILE_BYTES)?;
    read_with(&bytes, overrides).map_err(|error| FileError::Read(path.to_owned(), error))
}

/// A file that is known to be writable, and that a pattern will replace.
pub(crate) struct Destination {
    path: PathBuf,
    /// The file's name in lower case.
    name: String,
    file: OutputFile,
}

impl Destination {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Ok(Self { path: path.to_owned(), name, file: OutputFile::create(path)? })
    }

    /// The format that the extension asks for.
    pub(crate) fn implied_format(&self) -> Option<Format> {
        match self.name.strip_suffix(".gz").unwrap_or(&self.name).rsplit_once('.')?.1 {
            "rle" => Some(Format::Rle),
            "cells" => Some(Format::Cells),
            "lif" | "life" => Some(Format::Life106),
            "mc" => Some(Format::Macrocell),
            _ => None,
        }
    }

    pub(crate) fn save(
        mut self,
        universe: &Universe,
        format: Format,
    ) -> Result<Vec<Warning>, FileError> {
        let outcome = if self.name.ends_with(".gz") {
            let mut packer = GzEncoder::new(&mut self.file, Compression::default());
            write(universe, format, &mut packer).and_then(|warnings| {
                packer.try_finish()?;
                Ok(warnings)
            })
        } else {
            write(universe, format, &mut self.file)
        };
        let warnings = outcome.map_err(|error| match error {
            WriteError::Io(error) => FileError::Io(error),
            error => FileError::Write(self.path, error),
        })?;
        self.file.commit()?;
        Ok(warnings)
    }
}
