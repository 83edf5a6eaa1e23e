//! Writing a pattern in a chosen format.

use std::io::Write;

use crate::life::codec::error::{Warning, WriteError};
use crate::life::codec::format::Format;
use crate::life::codec::text::MAX_FILE_BYTES;
use crate::life::codec::{self, apgcode};
use crate::life::job::complete;
use crate::life::{Universe, analysis};

/// Writes a pattern, and returns a warning for each thing that the format could not hold.
///
/// ```
/// use zeroplayer::life::format::{Format, read, write};
///
/// let glider = read(b"bo$2bo$3o!")?.universe;
/// let mut text = Vec::new();
/// let warnings = write(&glider, Format::Cells, &mut text)?;
/// assert_eq!(text, b".O.\n..O\nOOO\n");
/// assert!(warnings.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `out` fails, or the pattern is too large for the format. That is found before anything is
/// written.
pub fn write(
    universe: &Universe,
    format: Format,
    out: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    write_with_source(universe, format, None, out)
}

/// [`write()`] for a pattern that was read from the format `source`. Life 1.06 gets an author and
/// comments only if they came from such a file, since LifeViewer takes their digits for cells.
///
/// # Errors
/// As for [`write()`].
pub fn write_with_source(
    universe: &Universe,
    format: Format,
    source: Option<Format>,
    mut out: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    let mut warnings = codec::losses::losses(universe, format, source);
    if format == Format::Apgcode {
        writeln!(out, "{}", identified_code(universe, &mut warnings)?)?;
        out.flush()?;
    } else {
        codec::write::write(universe, format, source, &mut out)?;
    }
    Ok(warnings)
}

/// The warnings that [`write_with_source`] would give, for showing before a save.
///
/// # Errors
/// If the pattern is too large for an apgcode.
pub fn losses(
    universe: &Universe,
    format: Format,
    source: Option<Format>,
) -> Result<Vec<Warning>, WriteError> {
    let mut warnings = codec::losses::losses(universe, format, source);
    if format == Format::Apgcode {
        identified_code(universe, &mut warnings)?;
    }
    Ok(warnings)
}

fn identified_code(universe: &Universe, warnings: &mut Vec<Warning>) -> Result<String, WriteError> {
    let as_it_lies = apgcode::encode_universe(universe)?;
    let canonical = match &*as_it_lies {
        "0" => Some("xs0_0".to_owned()),
        _ => complete(analysis::apgcode_of(universe.clone()))?,
    };
    let note = match canonical.as_ref().and_then(|code| code.split_once('_')) {
        Some((_, cells)) if cells == as_it_lies => None,
        Some(_) => Some("gives an object in its standard phase and orientation, not as it lies"),
        None => Some("is for objects that repeat; this one has the prefix xp0"),
    };
    let message = note.map(|note| format!("the apgcode format {note}"));
    warnings.extend(message.map(|message| Warning { line: None, message, is_loss: false }));
    Ok(canonical.unwrap_or_else(|| format!("xp0_{as_it_lies}")))
}

/// [`write_with_source`] into memory.
///
/// # Errors
/// If the file would be too large to read back.
pub fn write_to_vec(
    universe: &Universe,
    format: Format,
    source: Option<Format>,
) -> Result<(Vec<u8>, Vec<Warning>), WriteError> {
    codec::write::in_memory(MAX_FILE_BYTES, |out| write_with_source(universe, format, source, out))
}
