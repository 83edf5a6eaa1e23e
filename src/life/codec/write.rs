//! From a pattern to its text.

use std::io::{self, BufWriter, Write};

use super::error::WriteError;
use super::format::Format;
use super::{apgcode, life105, life106, macrocell, matrix, plaintext, rle};
use crate::life::Universe;

/// `source` is the format that the pattern was read from. An apgcode is written with the prefix `xp0`, in the cells'
/// present orientation. The canonical one needs Identify, so `file` writes that.
pub(crate) fn write(
    universe: &Universe,
    format: Format,
    source: Option<Format>,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    let out = &mut BufWriter::with_capacity(1 << 16, out);
    match format {
        Format::Rle | Format::MCell => rle::write(universe, out)?,
        Format::Cells => plaintext::write(universe, out)?,
        Format::Life105 => life105::write(universe, out)?,
        Format::Life106 => life106::write(universe, source == Some(Format::Life106), out)?,
        Format::Matrix => matrix::write(universe, out)?,
        Format::Macrocell => macrocell::write(universe, out)?,
        Format::Apgcode => writeln!(out, "xp0_{}", apgcode::encode_universe(universe)?)?,
    }
    Ok(out.flush()?)
}

/// [`write()`] into a string of at most `max_bytes`.
pub(crate) fn write_text(
    universe: &Universe,
    format: Format,
    max_bytes: usize,
) -> Result<String, WriteError> {
    let (bytes, ()) = in_memory(max_bytes, |out| write(universe, format, None, out))?;
    Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
}

/// The cells of an area as RLE for a clipboard: with its empty margin, and with no notes or position.
pub(crate) fn write_rle_area(
    universe: &Universe,
    area: crate::life::Rect,
    max_bytes: usize,
) -> Result<String, WriteError> {
    let (bytes, ()) = in_memory(max_bytes, |out| {
        let mut out = BufWriter::new(out);
        rle::write_area(universe, area, &mut out)?;
        Ok(out.flush()?)
    })?;
    Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
}

/// Collects what `write` writes, up to `limit` bytes.
pub(crate) fn in_memory<T>(
    limit: usize,
    write: impl FnOnce(&mut dyn Write) -> Result<T, WriteError>,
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
