//! The list of formats.

use std::fmt;

/// A way of writing a pattern down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

#[cfg(not(target_arch = "wasm32"))]
impl Format {
    /// The extensions that a file which is written in it may have, the usual one first.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rle | Self::MCell => &["rle"],
            Self::Cells => &["cells"],
            Self::Life105 | Self::Life106 => &["lif", "life"],
            Self::Macrocell => &["mc"],
            Self::Matrix | Self::Apgcode => &[],
        }
    }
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
            Self::MCell => "MCell",
        })
    }
}
