//! Patterns in files on disk.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::{fs, io};

use flate2::Compression;
use flate2::write::GzEncoder;
use thiserror::Error;

use super::read::read_bytes;
use super::unpack::decode;
use super::write::write_with_source;
use crate::extensions::{self, Content};
use crate::files::{OutputFile, read_capped};
use crate::life::codec::error::{ReadError, Warning, WriteError};
use crate::life::codec::format::Format;
use crate::life::codec::reader::{Loaded, ReadOptions};
use crate::life::codec::text::MAX_FILE_BYTES;
use crate::life::{RuleFile, Universe};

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
    /// Loads a pattern file in any [`Format`]. To see its warnings too, use [`read_file`].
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
    /// If the file cannot be read, is not a pattern, or has a rule that is unknown.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Ok(read_file(path.as_ref(), &ReadOptions::default(), &[])?.universe)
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
    /// If the file cannot be written, its extension is another format's, or the pattern is too large for the format.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>, FileError> {
        let destination = Destination::create(path.as_ref())?;
        let format = destination.implied_format().unwrap_or(Format::Rle);
        destination.save(self, format, None)
    }
}

/// Reads a pattern file. A rule that it does not hold is looked for as `NAME.rule` beside it, and
/// then in `rule_folders`.
///
/// # Errors
/// As for [`Universe::load`].
pub fn read_file(
    path: &Path,
    options: &ReadOptions,
    rule_folders: &[PathBuf],
) -> Result<Loaded, FileError> {
    read_file_with(path, options, rule_folders, read_capped)
}

/// [`read_file`], with `read` to fetch the bytes of the pattern and of each rule file, up to a limit.
pub(crate) fn read_file_with(
    path: &Path,
    options: &ReadOptions,
    rule_folders: &[PathBuf],
    read: fn(&Path, usize) -> io::Result<Vec<u8>>,
) -> Result<Loaded, FileError> {
    let bytes = read(path, MAX_FILE_BYTES)?;
    let beside = path.parent().map(|it| if it == "" { Path::new(".") } else { it });
    let folders = beside.into_iter().chain(rule_folders.iter().map(PathBuf::as_path));
    let failure = Cell::new(None);
    let find = |name: &str| {
        let files = folders.clone().filter_map(|folder| rule_path(folder, name));
        let files = files.map(|path| rules_named(name, &path, &read(&path, MAX_FILE_BYTES)?));
        files.filter_map(|it| it.map_err(|error| failure.set(Some(error))).ok()).flatten().collect()
    };
    let outcome = read_bytes(&bytes, options, &find);
    failure.take().map_or(Ok(()), Err)?;
    outcome.map_err(|error| FileError::Read(path.to_owned(), error))
}

/// Compares the name with the folder's entries instead of joining it as a path, so it cannot lead out of the folder.
fn rule_path(folder: &Path, name: &str) -> Option<PathBuf> {
    let wanted = format!("{name}.rule");
    let names = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
    let matches = names.filter(|name| name.eq_ignore_ascii_case(&wanted));
    let best = matches.min_by_key(|name| (*name != *wanted, name.clone()))?;
    Some(folder.join(best)).filter(|path| path.is_file())
}

fn rules_named(name: &str, path: &Path, bytes: &[u8]) -> io::Result<Vec<RuleFile>> {
    let source = path.display().to_string();
    let mut files = RuleFile::split(&source, 1, &decode(bytes).0);
    RuleFile::answer_to(&format!("{name}.rule"), &mut files);
    files.retain(|file| file.is_named(name));
    if files.is_empty() {
        return Err(io::Error::other(format!("{source}: the file has no line \"@RULE {name}\"")));
    }
    Ok(files)
}

/// A file that is known to be writable, and that a pattern will replace.
pub struct Destination {
    path: PathBuf,
    is_gzipped: bool,
    file: OutputFile,
}

impl Destination {
    /// Checks that the file can be written. Call it before a long run, so that a misspelt folder does not waste the
    /// run.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn create(path: &Path) -> io::Result<Self> {
        let is_gzipped = extensions::of(path).is_some_and(|it| it == "gz");
        Ok(Self { path: path.to_owned(), is_gzipped, file: OutputFile::create(path)? })
    }

    /// The path without `.gz`.
    fn plain_path(&self) -> PathBuf {
        if self.is_gzipped { self.path.with_extension("") } else { self.path.clone() }
    }

    /// The format that the extension stands for. `.txt` suits every format, so it stands for none.
    pub fn implied_format(&self) -> Option<Format> {
        let extension = extensions::of(&self.plain_path()).filter(|it| it != "txt")?;
        Format::writable().find(|format| format.info().extensions.contains(&&*extension))
    }

    /// Refuses a format if the extension is another's, such as `.jpg`, or `.rle` for plaintext.
    pub(crate) fn check_format(&self, format: Format) -> io::Result<()> {
        let written = if format.info().is_written { format } else { Format::Rle };
        let name = &format!("a pattern in the {written} format");
        Content { name, extensions: written.info().extensions, is_text: true }
            .check_name(&self.plain_path())
    }

    /// Whether it is a terminal, which would obey control characters in the pattern's notes.
    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Writes the file as [`write_with_source`] does, compressed if its name ends in `.gz`.
    ///
    /// # Errors
    /// As for [`Universe::save`].
    pub fn save(
        mut self,
        universe: &Universe,
        format: Format,
        source: Option<Format>,
    ) -> Result<Vec<Warning>, FileError> {
        self.check_format(format)?;
        let outcome = if self.is_gzipped {
            let mut packer = GzEncoder::new(&mut self.file, Compression::default());
            write_with_source(universe, format, source, &mut packer).and_then(|warnings| {
                packer.try_finish()?;
                Ok(warnings)
            })
        } else {
            write_with_source(universe, format, source, &mut self.file)
        };
        let warnings = outcome.map_err(|error| match error {
            WriteError::Io(error) => FileError::Io(error),
            error => FileError::Write(self.path, error),
        })?;
        self.file.commit()?;
        Ok(warnings)
    }
}
