//! Cells on their way in and out: copying, pasting, and the parts that the page saves or hands to another worker.

use std::io;

use serde::{Deserialize, Serialize};

use super::place::{self, Cell};
use super::selection::Floating;
use super::{Point, Result, Workbench, WorkbenchError};
use crate::life::format::{self, Format, Warning, WriteError};
use crate::life::{Rect, Universe};

/// A clipboard holds text, and browsers stall on much more of it than this.
const MOST_COPIED_BYTES: usize = 64 << 20;

/// A part of the workbench that can be taken as a universe.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Part {
    /// The universe.
    Whole,
    /// The selected cells, where they are.
    Selection,
    /// The cells on the canvas, where they are.
    View,
    /// The first generation on the timeline.
    Start,
}

/// A rectangle of cells as decimals, edges included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the fields are those of Rect")]
pub struct Region {
    pub left: String,
    pub top: String,
    pub right: String,
    pub bottom: String,
}

impl From<&Rect> for Region {
    fn from(area: &Rect) -> Self {
        let [left, top, right, bottom] =
            [&area.left, &area.top, &area.right, &area.bottom].map(ToString::to_string);
        Self { left, top, right, bottom }
    }
}

impl Region {
    /// The rectangle, if every edge is a whole number.
    pub fn parse(&self) -> Result<Rect> {
        let edge = |text: &str| {
            text.trim().parse::<num_bigint::BigInt>().map_err(|_| WorkbenchError::NotARegion)
        };
        Ok(Rect::new(edge(&self.left)?, edge(&self.top)?, edge(&self.right)?, edge(&self.bottom)?))
    }
}

/// Collects bytes until there are too many.
struct Capped {
    bytes: Vec<u8>,
    most: usize,
    overflowed: bool,
}

impl io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.overflowed |= self.bytes.len() + bytes.len() > self.most
            || self.bytes.try_reserve(bytes.len()).is_err();
        if self.overflowed {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_within(
    most: usize,
    write: impl FnOnce(&mut Capped) -> std::result::Result<Vec<Warning>, WriteError>,
) -> Result<(Vec<u8>, Vec<Warning>)> {
    let mut out = Capped { bytes: Vec::new(), most, overflowed: false };
    let warnings = write(&mut out);
    if out.overflowed {
        Err(WorkbenchError::TextTooLong(most >> 20))
    } else {
        Ok((out.bytes, warnings?))
    }
}

/// A pattern's file in memory, no larger than can be opened again, and a warning for what the format cannot hold.
pub fn save(universe: &Universe, format: Format) -> Result<(Vec<u8>, Vec<Warning>)> {
    write_within(format::MAX_FILE_BYTES, |out| format::write(universe, format, out))
}

/// The formats that keep everything.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum WholeFormat {
    /// See [`Format::Rle`].
    Rle,
    /// See [`Format::Macrocell`].
    Macrocell,
}

impl WholeFormat {
    fn write(self, universe: &Universe, most: usize) -> Result<Vec<u8>> {
        let writer = match self {
            Self::Rle => format::RLE_WRITER,
            Self::Macrocell => format::MACROCELL_WRITER,
        };
        Ok(write_within(most, |out| format::write_with(writer, universe, out))?.0)
    }
}

impl Workbench {
    /// The rectangle that a part takes up, if it has one.
    pub fn region(&self, part: Part) -> Option<Rect> {
        let size = self.camera.viewport.size;
        match part {
            Part::Whole => self.universe().bounds(),
            Part::Selection => self.state.selection.clone(),
            Part::View => Some(self.projection().area_between(
                Point { x: 0.0, y: 0.0 },
                Point { x: size.x - 1.0, y: size.y - 1.0 },
            )),
            Part::Start => self.state.timeline.start().bounds(),
        }
    }

    /// A part as a file.
    pub fn save(&self, part: Part, format: WholeFormat) -> Result<Vec<u8>> {
        format.write(&self.part(part)?, format::MAX_FILE_BYTES)
    }

    fn part(&self, part: Part) -> Result<Universe> {
        Ok(match part {
            Part::Whole => self.universe().clone(),
            Part::Start => self.state.timeline.start().clone(),
            Part::Selection | Part::View => {
                self.universe().cropped(&self.region(part).ok_or(WorkbenchError::NoSelection)?)?
            }
        })
    }

    /// The selected cells as RLE with only a header, ready for Golly or a forum.
    pub fn copy(&self) -> Result<String> {
        let mut cells = self.part(Part::Selection)?;
        cells.set_rule(cells.rule().clone().with_grid(None))?;
        cells.set_generation(0u8.into());
        *cells.metadata_mut() = Default::default();
        let Cell { x, y } = cells.bounds().map(|bounds| place::corner(&bounds)).unwrap_or_default();
        let bytes = WholeFormat::Rle.write(&cells.translated(&-x, &-y)?, MOST_COPIED_BYTES)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect())
    }

    /// Floats a file's cells under the pointer, until a press puts them down. Returns the file's warnings.
    pub fn paste(&mut self, bytes: &[u8]) -> Result<Vec<String>> {
        let loaded = format::read(bytes)?;
        let area = loaded.universe.bounds().ok_or(WorkbenchError::NothingToPaste)?;
        let grip = place::middle(&area);
        let floating = Floating::new(&loaded.universe, area, grip, self.universe().rule())?;
        self.interrupt();
        self.summon_pointer();
        self.floating = Some(floating);
        Ok(loaded.warnings.iter().map(ToString::to_string).collect())
    }
}
