//! Loading a pattern, which both programs do alike.

use std::path::{Path, PathBuf};

use crate::cli::terminal::warn;
use crate::cli::{Failure, guard};
use crate::life::format::{FileError, Loaded, ReadOptions, read_file_with};

#[derive(clap::Args)]
pub(super) struct RuleFolders {
    /// Where else to look for rule files, after the pattern's own folder; may be repeated
    #[arg(long = "rules", value_name = "DIR", value_parser = folder)]
    pub(super) folders: Vec<PathBuf>,
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// Reads a pattern, and prints its warnings.
pub(super) fn load(
    path: &Path,
    options: &ReadOptions,
    rules: &RuleFolders,
) -> Result<Loaded, Failure> {
    let outcome = read_file_with(path, options, &rules.folders, guard::read);
    let loaded = outcome.map_err(|error| match error {
        FileError::Read(_, error) if error.is_in_options() => Failure::usage(error),
        error => error.into(),
    })?;
    for warning in &loaded.warnings {
        warn(format_args!("{}: {warning}", path.display()));
    }
    Ok(loaded)
}
