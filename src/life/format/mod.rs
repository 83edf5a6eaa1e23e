//! Pattern files. Bytes become text (`decode`), the text shows its format (`detect`), and that
//! format's module reads the cells, with a `Reader` for the parts that all formats share.

pub(crate) mod apgcode;
mod canvas;
mod decode;
mod detect;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod file;
mod life105;
mod life106;
mod listing;
mod macrocell;
mod matrix;
mod paste;
mod plaintext;
mod reader;
mod rle;
mod script;
mod text;

use std::fmt;
use std::io::{BufWriter, Write};

use super::{Grid, Rule, Universe};
pub use error::{ReadError, Warning, WriteError};
#[cfg(not(target_arch = "wasm32"))]
pub use file::FileError;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use file::{Destination, read_file};
use reader::Reader;

/// The most that a file may hold, before or after decompression.
pub(crate) const MAX_FILE_BYTES: usize = 512 << 20;
/// The largest run count, and the furthest that a listed cell may lie from its file's origin.
/// Several of these can be added up within an `i64`.
const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// A way of writing a pattern down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`: the usual format.
    Rle,
    /// Plaintext, `.cells`: a picture in `.` and `O`.
    Cells,
    /// Life 1.05: blocks of `.` and `*`.
    Life105,
    /// Life 1.06, `.lif` or `.life`: a pair of coordinates for each cell.
    Life106,
    /// A size, then rows of `0` and `1`.
    Matrix,
    /// Golly's macrocell, `.mc`: the tree itself, which suits huge patterns.
    Macrocell,
    /// Catagolue's one-word code for an object, such as `xq4_153`.
    Apgcode,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "RLE",
            Self::Cells => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Matrix => "0/1 matrix",
            Self::Macrocell => "macrocell",
            Self::Apgcode => "apgcode",
        })
    }
}

/// What [`read`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern, with its rule, generation, name, author and comments.
    pub universe: Universe,
    /// The format that it was in.
    pub format: Format,
    /// Lesser problems, in the order of their lines.
    pub warnings: Vec<Warning>,
}

/// What the user wants in place of what a file says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// Its own grid is ignored. With it, the file's rule need not be a supported one.
    pub(crate) rule: Option<Rule>,
    /// `Some(None)` is the unbounded plane.
    pub(crate) grid: Option<Option<Grid>>,
    /// Whether cells outside the grid wrap onto it. Otherwise they are dropped.
    pub(crate) wraps: bool,
}

/// Reads a pattern in any [`Format`], gzipped or not. The content alone decides which.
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
/// If the bytes are not a pattern, or its rule is not supported.
pub fn read(bytes: &[u8]) -> Result<Loaded, ReadError> {
    read_with(bytes, &Overrides::default())
}

pub(crate) fn read_with(bytes: &[u8], overrides: &Overrides) -> Result<Loaded, ReadError> {
    let bytes = decode::inflate(bytes)?;
    let text = decode::to_text(&bytes)?;
    let text = paste::unquote(&text);
    let mut reader = Reader::new(&text, overrides);
    let pattern = paste::code_block(&mut reader, &text);
    let format = detect::detect(&reader, pattern)?;
    let draft = match format {
        Format::Rle => rle::read(&mut reader, pattern),
        Format::Cells => plaintext::read(&mut reader, pattern),
        Format::Life105 => life105::read(&mut reader, pattern),
        Format::Life106 => life106::read(&mut reader, pattern),
        Format::Matrix => matrix::read(&mut reader, pattern),
        Format::Macrocell => macrocell::read(&mut reader, pattern),
        Format::Apgcode => apgcode::read(&mut reader, pattern),
    }?;
    reader.finish(draft, format)
}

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
    mut out: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    let writer = match format {
        Format::Rle => rle::write,
        Format::Cells => plaintext::write,
        Format::Life105 => life105::write,
        Format::Life106 => life106::write,
        Format::Matrix => matrix::write,
        Format::Macrocell => macrocell::write,
        Format::Apgcode => apgcode::write,
    };
    write_with(writer, universe, &mut out)
}

/// One format's way of writing. Code that names one does not link the others, as [`write`] does.
pub(crate) type Writer = fn(&Universe, &mut Output<'_>) -> Result<Vec<Warning>, WriteError>;
pub(crate) const RLE_WRITER: Writer = rle::write;
pub(crate) const MACROCELL_WRITER: Writer = macrocell::write;

pub(crate) fn write_with(
    writer: Writer,
    universe: &Universe,
    out: &mut dyn Write,
) -> Result<Vec<Warning>, WriteError> {
    let mut out: Output<'_> = BufWriter::with_capacity(1 << 16, out);
    let warnings = writer(universe, &mut out)?;
    out.flush()?;
    Ok(warnings)
}

type Output<'a> = BufWriter<&'a mut dyn Write>;
