//! Reads a band of samples from the universe: a cell's state, or whether a block of cells is lit.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive};

use super::pixel_grid::PixelGrid;
use crate::life::{Rect, Universe, UniverseError, Window};

/// The largest blocks whose cells are counted. Counting walks each block's edges, so larger ones use quicker methods.
const MAX_COUNTED_BLOCK: u64 = 1 << 12;
const MAX_COUNTED_LONE_CELL_BLOCK: u64 = 1 << 4;
/// Samples read between two chances to pause, if each is one cell.
const BAND_SAMPLES: usize = 1 << 18;

pub(super) struct Sampler<'a> {
    pub universe: &'a Universe,
    pub region: &'a Rect,
    pub grid: &'a PixelGrid,
    pub keep_lone_cells: bool,
}

impl Sampler<'_> {
    /// Adds some more rows to `samples`.
    pub(super) fn extend(&self, samples: &mut Vec<u8>) -> Result<(), UniverseError> {
        let PixelGrid { block, columns, rows, .. } = self.grid;
        let side = block.to_u64().unwrap_or(u64::MAX);
        let first = samples.len() / columns;
        let height = (BAND_SAMPLES / columns / side.min(64) as usize).clamp(1, rows - first);
        let band = self.cells_of(0..*columns, first..first + height);
        let start = samples.len();
        samples.resize(start + height * columns, 0);
        let out = &mut samples[start..];
        match self.keep_lone_cells {
            _ if block.is_one() => self.read_states(band, out),
            true if side > MAX_COUNTED_LONE_CELL_BLOCK => self.find_any(&band, out),
            false if side > MAX_COUNTED_BLOCK => {
                for (row, out) in (first..).zip(out.chunks_exact_mut(*columns)) {
                    self.find_majorities(self.universe, row, 0..*columns, out)?;
                }
            }
            _ => self.count(&band, side, out)?,
        }
        Ok(())
    }

    /// The cells of some samples, cut at the edges of the region.
    fn cells_of(&self, columns: Range<usize>, rows: Range<usize>) -> Rect {
        let Rect { left, top, right, bottom } = self.region;
        let cells = |samples: usize| BigInt::from(&self.grid.block * samples);
        let end =
            |start: &BigInt, samples, edge: &BigInt| edge.clone().min(start + cells(samples) - 1);
        let (right, bottom) = (end(left, columns.end, right), end(top, rows.end, bottom));
        Rect::new(left + cells(columns.start), top + cells(rows.start), right, bottom)
    }

    fn read_states(&self, Rect { left, top, .. }: Rect, out: &mut [u8]) {
        let (width, height) = (self.grid.columns as u32, (out.len() / self.grid.columns) as u32);
        let mut states = Vec::new();
        self.universe.rasterise(&Window { left, top, scale: 0, width, height }, &mut states);
        out.copy_from_slice(&states);
    }

    fn count(&self, band: &Rect, side: u64, out: &mut [u8]) -> Result<(), UniverseError> {
        let mut counts = Vec::new();
        self.universe.count_blocks(band, side, &mut counts)?;
        let sides = |cells: BigUint| {
            let cells = cells.to_u64().unwrap_or(u64::MAX);
            (0..cells).step_by(side as usize).map(move |start| side.min(cells - start))
        };
        let widths: Vec<u64> = sides(band.width()).collect();
        let areas = sides(band.height()).flat_map(|height| widths.iter().map(move |w| w * height));
        for ((sample, count), area) in out.iter_mut().zip(counts).zip(areas) {
            *sample = u8::from(count > if self.keep_lone_cells { 0 } else { area / 2 });
        }
        Ok(())
    }

    /// Lights each sample that has any cell. It tests only aligned squares, so a cell may show one pixel off.
    fn find_any(&self, band: &Rect, out: &mut [u8]) {
        let block = BigInt::from(self.grid.block.clone());
        let scale = block.bits() as u32 - 1;
        // The squares that start in the band, and the sample in which each of them does.
        let squares = |start: &BigInt, end: &BigInt, region_start: &BigInt| {
            let first =
                if start == region_start { start >> scale } else { ((start - 1) >> scale) + 1 };
            let corners = (0_u32..).map(|index| (&first + index) << scale);
            let samples = corners.take_while(|corner| corner <= end);
            let samples =
                samples.map(|corner: BigInt| ((corner - start) / &block).to_usize().unwrap_or(0));
            (first.clone(), samples.collect::<Vec<usize>>())
        };
        let (left, columns) = squares(&band.left, &band.right, &self.region.left);
        let (top, rows) = squares(&band.top, &band.bottom, &self.region.top);
        let (width, height) = (columns.len() as u32, rows.len() as u32);
        let mut densities = Vec::new();
        self.universe.rasterise(&Window { left, top, scale, width, height }, &mut densities);
        for (row, densities) in rows.iter().zip(densities.chunks_exact(columns.len())) {
            for (column, &density) in columns.iter().zip(densities) {
                out[row * self.grid.columns + column] |= u8::from(density != 0);
            }
        }
    }

    /// Lights the blocks that are over half full, by bisecting the row and skipping pieces with too few cells.
    fn find_majorities(
        &self,
        within: &Universe,
        row: usize,
        columns: Range<usize>,
        out: &mut [u8],
    ) -> Result<(), UniverseError> {
        let piece = within.cropped(&self.cells_of(columns.clone(), row..row + 1))?;
        let smallest = self.cells_of(columns.end - 1..columns.end, row..row + 1);
        if piece.population() * 2_u8 <= smallest.width() * smallest.height() {
        } else if columns.len() == 1 {
            out[columns.start] = 1;
        } else {
            let middle = columns.start.midpoint(columns.end);
            self.find_majorities(&piece, row, columns.start..middle, out)?;
            self.find_majorities(&piece, row, middle..columns.end, out)?;
        }
        Ok(())
    }
}
