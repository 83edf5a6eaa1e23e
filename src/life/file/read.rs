//! Reading a pattern from bytes, which may be compressed, archived or in another encoding.

use super::unpack::{decode, inflate, is_zip, unzip};
use crate::life::codec::error::{ReadError, Warning};
use crate::life::codec::read::read_finding;
use crate::life::codec::reader::{FindRule, Loaded, ReadOptions};
use crate::life::codec::text::MAX_FILE_BYTES;

/// Reads a pattern in any [`Format`](crate::life::format::Format), perhaps gzipped or in a zip
/// archive. The content alone decides which.
///
/// ```
/// use zeroplayer::life::format::{Format, read};
///
/// let loaded = read(b"x = 3, y = 3\nbo$2bo$3o")?;
/// assert_eq!(loaded.format, Format::Rle);
/// assert_eq!(loaded.universe.population(), 5u32.into());
/// assert_eq!(loaded.warnings[0].line(), Some(2)); // The final `!` is missing.
/// # Ok::<(), zeroplayer::life::format::ReadError>(())
/// ```
///
/// # Errors
/// If the bytes are not a pattern, or its rule is unknown.
pub fn read(bytes: &[u8]) -> Result<Loaded, ReadError> {
    read_with(bytes, &ReadOptions::default())
}

/// [`read`] with options.
///
/// # Errors
/// As for [`read`].
pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_bytes(bytes, options, &|_| Vec::new())
}

pub(super) fn read_bytes(
    bytes: &[u8],
    options: &ReadOptions,
    on_disk: FindRule<'_>,
) -> Result<Loaded, ReadError> {
    let bytes = inflate(bytes, MAX_FILE_BYTES)?;
    if !is_zip(&bytes) {
        let (text, invalid) = decode(&bytes);
        return with_invalid_lines(read_finding(&text, options, on_disk), invalid);
    }
    let contents = unzip(&bytes)?;
    let entry = contents.patterns.first();
    let entry = entry.ok_or_else(|| ReadError::new("the zip archive holds only rule files"))?;
    let find = |name: &str| {
        let own = contents.rules.iter().filter(|file| file.is_named(name));
        own.cloned().chain(on_disk(name)).collect()
    };
    let outcome = read_finding(&entry.text, options, &find);
    let mut loaded = with_invalid_lines(outcome, entry.warnings.clone()).map_err(|error| {
        ReadError { cause: format!("{} (in {})", error.cause, entry.label), ..error }
    })?;
    loaded.passed_over = Some("zip archives are not written");
    if let count @ 2.. = contents.patterns.len() {
        let message = format!("of the archive's {count} patterns, {} was taken", entry.label);
        loaded.warnings.insert(0, Warning { line: None, message, is_loss: true });
    }
    Ok(loaded)
}

fn with_invalid_lines(
    outcome: Result<Loaded, ReadError>,
    invalid: Vec<Warning>,
) -> Result<Loaded, ReadError> {
    let mut loaded = outcome.map_err(|mut error| {
        if let Some(warning) = invalid.iter().find(|warning| warning.line == error.line()) {
            error.cause = format!("{}; {}", error.cause, warning.message);
        }
        error
    })?;
    loaded.warnings.extend(invalid);
    loaded.warnings.sort_by_key(Warning::line);
    Ok(loaded)
}
