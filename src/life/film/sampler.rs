//! Reads a band of samples from the universe: a cell's state, or whether a block of cells is lit.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::pixel_grid::PixelGrid;
use crate::life::tree::Threshold;
use crate::life::{Rect, Universe, Window};

/// The largest blocks in which lone cells are looked for exactly. That walks their edges, so larger ones use `find_any`.
const MAX_EXACT_LONE_CELL_BLOCK: u64 = 1 << 4;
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
    pub(super) fn extend(&self, samples: &mut Vec<u8>) {
        let PixelGrid { block, columns, rows, .. } = self.grid;
        let side = block.to_u64().unwrap_or(u64::MAX);
        let first = samples.len() / columns;
        let effort = side.min(16) as usize * (block.bits() as usize).div_ceil(32);
        let height = (BAND_SAMPLES / columns / effort).clamp(1, rows - first);
        let band = self.cells_of(0..*columns, first..first + height);
        let start = samples.len();
        samples.resize(start + height * columns, 0);
        let out = &mut samples[start..];
        match self.keep_lone_cells {
            _ if block.is_one() => self.read_states(band, out),
            true if side > MAX_EXACT_LONE_CELL_BLOCK => self.find_any(&band, out),
            true => _ = self.universe.light_blocks(&band, block, Threshold::Any, out),
            false => _ = self.universe.light_blocks(&band, block, Threshold::OverHalf, out),
        }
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
}
