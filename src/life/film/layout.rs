//! How cells become samples, and samples pixels. Zoomed in, a sample is one cell and several
//! pixels; zoomed out, it is a block of cells and one pixel.

use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive};

use super::{FilmError, Look, Take};
use crate::animation::{check_delay, check_size};

pub(super) struct Layout {
    /// Cells along the side of a sample.
    pub block: BigUint,
    /// Pixels along the side of a sample.
    magnification: usize,
    pub columns: usize,
    pub rows: usize,
    is_hexagonal: bool,
}

impl Layout {
    pub(super) fn new(take: &Take, look: &Look) -> Result<Self, FilmError> {
        let region = &take.region;
        if region.right < region.left || region.bottom < region.top {
            return Err(FilmError::EmptyRegion);
        }
        if look.palette.len() < 2 {
            return Err(FilmError::Palette);
        }
        check_delay(look.delay_ms)?;
        let block = BigUint::from_f64(look.zoom.recip().round().max(1.0))
            .filter(|_| look.zoom > 0.0 && look.zoom.is_finite())
            .ok_or(FilmError::Zoom(look.zoom))?;
        // Anything that saturates here is far past the limits, and is refused as such.
        let magnification = u64::from(look.zoom.round().max(1.0) as u32);
        let samples =
            |cells: BigUint| ((cells - 1_u8) / &block).to_u16().map_or(1 << 16, u64::from) + 1;
        let (columns, rows) = (samples(region.width()), samples(region.height()));
        let is_hexagonal = look.hexagonal && magnification > 1;
        let slant = if is_hexagonal { (rows - 1) * magnification / 2 } else { 0 };
        check_size(columns * magnification + slant, rows * magnification, take.frames.into())?;
        let [magnification, columns, rows] = [magnification, columns, rows].map(|n| n as usize);
        Ok(Self { block, magnification, columns, rows, is_hexagonal })
    }

    pub(super) fn size(&self) -> (u32, u32) {
        let width = self.columns * self.magnification + self.indent(0);
        (width as u32, (self.rows * self.magnification) as u32)
    }

    /// The pixels before the first sample of a row.
    fn indent(&self, row: usize) -> usize {
        if self.is_hexagonal { (self.rows - 1 - row) * self.magnification / 2 } else { 0 }
    }

    /// The picture of `samples`, which is drawn in `pixels` unless they are the picture already.
    pub(super) fn draw<'a>(&self, samples: &'a [u8], pixels: &'a mut Vec<u8>) -> &'a [u8] {
        if self.magnification == 1 {
            return samples;
        }
        let width = self.size().0 as usize;
        pixels.clear();
        for (row, samples) in samples.chunks_exact(self.columns).enumerate() {
            let start = pixels.len();
            pixels.resize(start + width, 0);
            let squares = pixels[start + self.indent(row)..].chunks_exact_mut(self.magnification);
            for (square, &sample) in squares.zip(samples).filter(|(_, sample)| **sample != 0) {
                square.fill(sample);
            }
            for _ in 1..self.magnification {
                pixels.extend_from_within(start..start + width);
            }
        }
        pixels
    }
}
