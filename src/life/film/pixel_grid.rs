//! How cells become samples, and samples pixels. Zoomed in, a sample is one cell and several
//! pixels; zoomed out, it is a block of cells and one pixel.

use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive};

use super::{FilmError, GifOptions, GifStyle};
use crate::animation::{check_delay, check_size};
use crate::life::{Rule, Tiling};

/// From this zoom up, cells are drawn as hexagons or triangles. Below it they are rectangles in the same places.
pub(super) const MIN_SHAPED_ZOOM: usize = 4;

pub(super) struct PixelGrid {
    /// Cells along the side of a sample.
    pub block: BigUint,
    pub tiling: Tiling,
    /// Pixels from one sample to the next, across and down.
    pub pitch: (usize, usize),
    pub columns: usize,
    pub rows: usize,
    /// The frame's size, if it is not the picture's.
    frame: Option<(u32, u32)>,
}

impl PixelGrid {
    pub(super) fn new(
        rule: &Rule,
        options: &GifOptions,
        style: &GifStyle,
    ) -> Result<Self, FilmError> {
        let region = &options.region;
        if region.right < region.left || region.bottom < region.top {
            return Err(FilmError::EmptyRegion);
        }
        if style.palette.len() < 2 {
            return Err(FilmError::Palette);
        }
        check_delay(style.delay_ms)?;
        let block = BigUint::from_f64(style.zoom.recip().round().max(1.0))
            .filter(|_| style.zoom > 0.0 && style.zoom.is_finite())
            .ok_or(FilmError::Zoom(style.zoom))?;
        // Anything that saturates here is far past the limits, and is refused as such.
        let across = style.zoom.round().clamp(1.0, 65536.0);
        let tiling = if style.squares { Tiling::Square } else { rule.tiling() };
        let down = match tiling {
            Tiling::Square => across,
            Tiling::Hexagonal => across * 0.75_f64.sqrt(),
            // Neighbouring triangles overlap by half their width.
            Tiling::Triangular => across * 3_f64.sqrt(),
        };
        let samples =
            |cells: BigUint| ((cells - 1_u8) / &block).to_u16().map_or(1 << 16, usize::from) + 1;
        let (columns, rows) = (samples(region.width()), samples(region.height()));
        let pitch = (across as usize, down.round() as usize);
        let grid = Self { block, tiling, pitch, columns, rows, frame: style.size };
        let (width, height) = grid.exact_size();
        check_size(width, height, options.frames.into())?;
        if let Some((across, down)) = style.size {
            check_size(across.into(), down.into(), options.frames.into())?;
            if width > across.into() || height > down.into() {
                return Err(FilmError::DoesNotFit(width, height));
            }
        }
        Ok(grid)
    }

    pub(super) fn size(&self) -> (u32, u32) {
        let (width, height) = self.exact_size();
        self.frame.unwrap_or((width as u32, height as u32))
    }

    /// The size of the cells alone.
    pub(super) fn picture_size(&self) -> (usize, usize) {
        let (width, height) = self.exact_size();
        (width as usize, height as usize)
    }

    /// The pixels of the frame to the left of the picture, and above it.
    pub(super) fn margins(&self) -> (usize, usize) {
        let (frame, picture) = (self.size(), self.picture_size());
        ((frame.0 as usize - picture.0) / 2, (frame.1 as usize - picture.1) / 2)
    }

    /// Pixels per cell.
    pub(super) fn zoom(&self) -> f64 {
        self.pitch.0 as f64 / self.block.to_f64().unwrap_or(f64::MAX)
    }

    /// Where in the frame the middle of a cell is, counted from the region's top left.
    pub(super) fn middle_of(&self, x: f64, y: f64) -> (f64, f64) {
        let (margins, cell, (across, down)) = (self.margins(), self.cell_size(), self.pitch);
        let slant = if self.tiling == Tiling::Hexagonal { y / 2.0 } else { 0.0 };
        let left = margins.0 as f64 + self.indent(0) as f64 + (x - slant) * self.zoom();
        let top = margins.1 as f64 + y * self.zoom() * down as f64 / across as f64;
        (left + cell.0 as f64 / 2.0, top + cell.1 as f64 / 2.0)
    }

    fn exact_size(&self) -> (u64, u64) {
        let (width, height) = self.cell_size();
        let side = |count: usize, pitch: usize, last: usize| {
            (count as u64 - 1) * pitch as u64 + last as u64
        };
        let across = side(self.columns, self.pitch.0, width) + self.indent(0);
        (across, side(self.rows, self.pitch.1, height))
    }

    /// The shape that a cell is drawn in.
    pub(super) fn shape(&self) -> Tiling {
        if self.pitch.0 < MIN_SHAPED_ZOOM { Tiling::Square } else { self.tiling }
    }

    /// The box round a cell, in pixels.
    pub(super) fn cell_size(&self) -> (usize, usize) {
        let (across, down) = self.pitch;
        match self.shape() {
            Tiling::Square => (across, down),
            Tiling::Hexagonal => (across, down + down / 3),
            Tiling::Triangular => (2 * across, down),
        }
    }

    /// The pixels before the first sample of a row.
    pub(super) fn indent(&self, row: usize) -> u64 {
        let half_cells = if self.tiling == Tiling::Hexagonal { self.rows - 1 - row } else { 0 };
        half_cells as u64 * self.pitch.0 as u64 / 2
    }
}
