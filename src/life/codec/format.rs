//! The pattern formats, and one table of their names, extensions and what each can hold.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A file format for patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(rename = "PatternFormat"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`: the usual format.
    Rle,
    /// Plaintext, `.cells`: a picture in `.` and `O`. Pictures in other symbols are read as this.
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
    /// MCell, `.mcl`. It is only read: writing it gives RLE, which holds all that it does.
    MCell,
}

/// A format's row in the table.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FormatInfo {
    /// The value of `--format`, which is also how the format is serialised.
    #[cfg_attr(feature = "js", tsify(type = "PatternFormat"))]
    pub name: &'static str,
    /// What it is called within a sentence.
    pub label: &'static str,
    /// One sentence for a person who is choosing a format.
    pub description: &'static str,
    /// Its files' extensions, the usual one first.
    pub extensions: &'static [&'static str],
    /// Whether it can be written. Asking to write any other gives RLE.
    pub is_written: bool,
    /// What a file that is written in it keeps.
    pub holds: Holds,
}

/// What a format keeps besides the live cells. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Holds {
    /// Nothing else.
    Cells,
    /// The name, the author and the comments.
    Notes,
    /// The rule with its grid, and the cells' position.
    Rule,
    /// The generation, and up to 256 states.
    Everything,
}

impl Format {
    /// Every format. Where two share an extension, a file with it is saved in the earlier.
    pub const ALL: [Self; 8] = {
        use Format::*;
        [Rle, Macrocell, Cells, Life106, Life105, Matrix, Apgcode, MCell]
    };

    /// Its names, its extensions and what it can hold.
    #[rustfmt::skip]
    pub fn info(self) -> FormatInfo {
        use Holds::*;
        let (name, label, extensions, holds, description): (_, _, &[_], _, _) = match self {
            Self::Rle => ("rle", "RLE", &["rle"], Everything, "The usual format."),
            Self::Macrocell => ("macrocell", "macrocell", &["mc"], Everything, "Golly's format for huge patterns."),
            Self::Cells => ("cells", "plaintext", &["cells"], Notes, "A picture in dots and Os."),
            Self::Life106 => ("life106", "Life 1.06", &["life", "lif"], Rule, "A pair of coordinates for each cell."),
            Self::Life105 => ("life105", "Life 1.05", &["lif", "life"], Rule, "Blocks of dots and stars."),
            Self::Matrix => ("matrix", "0/1 matrix", &["txt"], Cells, "A size, then rows of 0 and 1."),
            Self::Apgcode => ("apgcode", "apgcode", &["txt"], Cells, "Catagolue's one-word code for an object."),
            Self::MCell => ("mcell", "MCell", &["mcl"], Everything, "The format of Mirek's Cellebration."),
        };
        FormatInfo { name, label, description, extensions, is_written: self != Self::MCell, holds }
    }

    /// The formats that can be written.
    pub fn writable() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|format| format.info().is_written)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.info().label)
    }
}
