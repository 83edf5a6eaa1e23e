//! The layout of the dense engine: a square of 256x256 cells as 16 vertical strips, one to each bit of a word.
//!
//! A cell's neighbours are then the same bit of the words around its own, so the rule needs no shifts, and each
//! column's sums serve three columns. Only the halo is shifted: the columns at the sides, which hold copies.

use super::compiled::Loop;
use super::synthesis::Logic;
use super::{Vector, Wide};
use crate::life::plane::Plane;
use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref};

/// A sheet's side, and a strip's width.
pub(crate) const SHEET_LEVEL: u32 = 8;
const SIDE: usize = 1 << SHEET_LEVEL;
const STRIP: usize = 16;

/// The words before each column, which keep it aligned. The last is the copy of the row above, and the first is the
/// copy of the row below the previous column.
const GAP: usize = size_of::<Wide>() / 2;
const STRIDE: usize = GAP + SIDE;
const WORDS_PER_WIDE: usize = GAP;

/// The western halo, a strip's own columns, the eastern halo and a last gap.
const WORDS: usize = (STRIP + 2) * STRIDE + GAP;

/// A longer loop shares more sums, but takes longer to compile and may not fit in the processor's cache of code.
const MAX_GATES_FOR_WHOLE_STRIP: usize = 24;
const COLUMNS_OF_LARGE_RULE: usize = 2;

/// One bit of each cell. That of `(x, y)` is bit `x / 16` of the word at row `y` of column `x % 16`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Sheet([Wide; WORDS / WORDS_PER_WIDE]);

/// The index of a word. Columns are counted from the western halo.
const fn word(column: usize, row: usize) -> usize {
    column * STRIDE + GAP + row
}

impl Sheet {
    pub const WORDS: usize = WORDS;
    pub const VECTORS: usize = WORDS / WORDS_PER_WIDE;

    /// The vectors from the first of its own cells to the last.
    pub const OWN: std::ops::Range<usize> =
        word(1, 0) / WORDS_PER_WIDE..word(STRIP, SIDE) / WORDS_PER_WIDE;

    /// The index of the word that holds a cell, and of the bit in that.
    pub fn locate(x: usize, y: usize) -> (usize, u32) {
        (word(x % STRIP + 1, y), (x / STRIP) as u32)
    }

    pub fn vectors(&self) -> &[Wide] {
        &self.0
    }

    pub fn own_vectors(&mut self) -> &mut [Wide] {
        &mut self.0[Self::OWN]
    }

    #[inline(always)]
    fn words(&self) -> &[u16; WORDS] {
        cast_ref(self)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u16; WORDS] {
        cast_mut(self)
    }

    #[inline(always)]
    fn column(&self, column: usize) -> &[u16; SIDE] {
        &self.words()[word(column, 0)..].as_chunks().0[0]
    }

    /// Copies into the halo of `sheets[own]` the columns beside each strip.
    #[inline(always)]
    pub fn copy_sides(sheets: &mut [Sheet], [west, own, east]: [usize; 3]) {
        for (halo, column, beyond) in [(0, STRIP, west), (STRIP + 1, 1, east)] {
            let Ok([own, beyond]) = sheets.get_disjoint_mut([own, beyond]) else {
                unreachable!("a sheet is not its own neighbour")
            };
            let (inner, outer) = (*own.column(column), beyond.column(column));
            let copies = &mut own.words_mut()[word(halo, 0)..][..SIDE];
            for ((copy, inner), outer) in copies.iter_mut().zip(inner).zip(outer) {
                *copy = if halo == 0 { inner << 1 | outer >> 15 } else { inner >> 1 | outer << 15 };
            }
        }
    }

    /// Copies the rows above and below, from sheets whose sides have been copied.
    #[inline(always)]
    pub fn copy_ends(sheets: &mut [Sheet], indices: [usize; 3]) {
        let Ok([north, own, south]) = sheets.get_disjoint_mut(indices) else {
            unreachable!("a sheet and its two neighbours are three sheets")
        };
        for column in 0..STRIP + 2 {
            own.words_mut()[word(column, 0) - 1] = north.words()[word(column, SIDE - 1)];
            own.words_mut()[word(column, SIDE)] = south.words()[word(column, 0)];
        }
    }

    /// Eight rows of each of a strip's columns.
    #[inline(always)]
    fn band(&self, band: usize) -> [Vector; STRIP] {
        let vectors: &[Vector; WORDS / 8] = cast_ref(self);
        std::array::from_fn(|column| vectors[word(column + 1, 8 * (band % (SIDE / 8))) / 8])
    }

    /// A bit for each strip, in each eight rows: whether it differs there from `other`.
    #[inline(never)]
    pub fn differences(&self, other: &Sheet) -> [u16; SIDE / 8] {
        std::array::from_fn(|band| {
            let pairs = self.band(band).into_iter().zip(other.band(band));
            let rows = pairs.fold(Vector::ZERO, |any, (ours, theirs)| any | ours ^ theirs);
            rows.to_array().into_iter().fold(0, |any, row| any | row)
        })
    }

    /// The 16 leaves of one row of leaves.
    #[inline(never)]
    pub fn leaves(&self, row: usize) -> [Plane; 16] {
        let [upper, lower] = [2 * row, 2 * row + 1].map(|band| transposed(self.band(band)));
        std::array::from_fn(|leaf| cast([upper[leaf], lower[leaf]]))
    }

    #[inline(never)]
    pub fn set_leaves(&mut self, row: usize, leaves: &[Plane; 16]) {
        let vectors: &mut [Vector; WORDS / 8] = cast_mut(self);
        for half in 0..2 {
            let columns = transposed(leaves.map(|leaf| cast::<_, [Vector; 2]>(leaf)[half]));
            for (column, rows) in columns.into_iter().enumerate() {
                vectors[word(column + 1, 16 * row + 8 * half) / 8] = rows;
            }
        }
    }
}

/// In each lane, exchanges bit `j` of vector `i` with bit `i` of vector `j`.
#[inline(never)]
fn transposed(mut vectors: [Vector; 16]) -> [Vector; 16] {
    for (distance, mask) in [(8, 0x00ff), (4, 0x0f0f), (2, 0x3333), (1, 0x5555)] {
        unrolled!(pair => {
            let low = pair / distance * 2 * distance + pair % distance;
            let swapped = ((vectors[low] >> distance as u32) ^ vectors[low + distance]) & Vector::splat(mask);
            vectors[low + distance] ^= swapped;
            vectors[low] ^= swapped << distance as u32;
        });
    }
    vectors
}

/// A rule, compiled for sheets.
pub(crate) struct StripLoop {
    compiled: Loop,
    /// How many columns one run of it computes.
    columns: usize,
}

pub(super) fn compile(logic: &Logic) -> Option<StripLoop> {
    let is_large =
        matches!(logic, Logic::Gates { gates, .. } if gates.len() > MAX_GATES_FOR_WHOLE_STRIP);
    let columns = if is_large { COLUMNS_OF_LARGE_RULE } else { STRIP };
    Some(StripLoop { compiled: Loop::for_columns(logic, columns, 2 * STRIDE)?, columns })
}

impl StripLoop {
    /// About how many picoseconds 128 cells take.
    pub fn cost(&self) -> u64 {
        self.compiled.cost() / self.columns as u64
    }

    /// Writes to `lives` the cells that are born or survive, in at least these `rows`. The halo of `now` must be up to
    /// date.
    #[inline(always)]
    pub fn step(&self, now: &Sheet, lives: &mut Sheet, rows: std::ops::Range<usize>) {
        let top = rows.start / WORDS_PER_WIDE * WORDS_PER_WIDE;
        for column in (0..STRIP).step_by(self.columns) {
            let source = bytemuck::cast_slice(&now.words()[word(column, top) - 1..]);
            let target = &mut lives.0[word(column + 1, top) / WORDS_PER_WIDE..];
            self.compiled.run([source; 3], target, (rows.end - top).div_ceil(WORDS_PER_WIDE));
        }
    }
}
