//! Writing a pattern in a chosen format.

use std::io::{self, BufWriter, Write};

use crate::life::codec::error::{Warning, WriteError};
use crate::life::codec::format::Format;
use crate::life::codec::listing::Output;
use crate::life::codec::text::MAX_FILE_BYTES;
use crate::life::codec::{self, apgcode, life105, life106, macrocell, matrix, plaintext, rle};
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
    buffered(&mut out, |out| match format {
        Format::Rle | Format::MCell => rle::write(universe, out),
        Format::Cells => plaintext::write(universe, out),
        Format::Life105 => life105::write(universe, out),
        Format::Life106 => life106::write(universe, source == Some(Format::Life106), out),
        Format::Matrix => matrix::write(universe, out),
        Format::Macrocell => macrocell::write(universe, out),
        Format::Apgcode => Ok(writeln!(out, "{}", identified_code(universe, &mut warnings)?)?),
    })?;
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
        _ => analysis::identify(universe)?.apgcode,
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
    in_memory(MAX_FILE_BYTES, |out| write_with_source(universe, format, source, out))
}

/// The formats that keep everything.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ExactFormat {
    /// See [`Format::Rle`].
    Rle,
    /// See [`Format::Macrocell`].
    Macrocell,
}

/// The whole of a pattern as text. A program that calls only this links no other writer.
///
/// # Errors
/// If the text would be longer than `max_bytes`.
pub fn write_exact_to_string(
    universe: &Universe,
    format: ExactFormat,
    max_bytes: usize,
) -> Result<String, WriteError> {
    let write = match format {
        ExactFormat::Rle => rle::write,
        ExactFormat::Macrocell => macrocell::write,
    };
    let (bytes, ()) = in_memory(max_bytes, |out| buffered(out, |out| write(universe, out)))?;
    Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
}

/// The cells of an area as RLE for a clipboard: with its empty margin, and with no notes or position.
#[cfg(feature = "page")]
pub(crate) fn write_rle_area(
    universe: &Universe,
    area: crate::life::Rect,
    max_bytes: usize,
) -> Result<String, WriteError> {
    let (bytes, ()) =
        in_memory(max_bytes, |out| buffered(out, |out| rle::write_area(universe, area, out)))?;
    Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
}

fn buffered(
    out: &mut dyn Write,
    write: impl FnOnce(&mut Output<'_>) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn in_memory<T>(
    limit: usize,
    write: impl FnOnce(&mut Capped) -> Result<T, WriteError>,
) -> Result<(Vec<u8>, T), WriteError> {
    let mut out = Capped { bytes: Vec::new(), limit };
    match write(&mut out) {
        Err(WriteError::Io(_)) => Err(WriteError::TooLong(limit >> 20)),
        outcome => Ok((out.bytes, outcome?)),
    }
}

/// Collects bytes until there are too many.
struct Capped {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
