//! The arithmetic on the rows of a [field](super::field)'s tiles.
//!
//! A tile's rows, borders included, are 32 words. The loops over them are plain, so that the compiler can vectorise
//! them for any vector width.

use bytemuck::cast;
use wide::u32x4;

use crate::life::kernel::{Source, Surroundings, Vector};

pub(super) const SIDE: i64 = 28;
pub(super) const BORDER: i64 = 2;
pub(super) const ROWS: usize = 32;
const INSIDE: u32 = 0x3fff_fffc;
/// The cells of each row that are not border.
const MASK: Bits = {
    let mut mask = [INSIDE; ROWS];
    (mask[0], mask[1], mask[30], mask[31]) = (0, 0, 0, 0);
    mask
};
pub(super) const WEST_EDGE: u32 = 0xc;
pub(super) const EAST_EDGE: u32 = 0x3000_0000;

/// One bit of the state of each cell of a tile.
pub(super) type Bits = [u32; ROWS];

pub(super) const EMPTY: Bits = [0; ROWS];

/// A row of the middle one of three tiles, with its borders.
#[inline(always)]
pub(super) fn joined((west, middle, east): (&Bits, &Bits, &Bits), row: usize) -> u32 {
    west[row] >> SIDE | middle[row] | east[row] << SIDE
}

/// Without the borders.
#[inline(always)]
pub(super) fn inside(bits: &Bits) -> Bits {
    let mut bits = *bits;
    for row in 0..ROWS {
        bits[row] &= MASK[row];
    }
    bits
}

#[inline(always)]
pub(super) fn occupied(planes: &[Bits]) -> Bits {
    let mut all = EMPTY;
    for bits in planes {
        for row in 0..ROWS {
            all[row] |= bits[row];
        }
    }
    all
}

/// The rows of tile number `skipped`, with one more above and below.
#[inline(always)]
fn rows_after(tiles: &[Bits], skipped: usize) -> &[u32; ROWS + 2] {
    &tiles.as_flattened()[skipped * ROWS - 1..][..ROWS + 2].as_chunks().0[0]
}

#[inline(always)]
pub(super) fn run_life(from: &[Bits], to: &mut [Bits], count: usize) {
    for (tile, to) in to.iter_mut().enumerate().skip(1).take(count) {
        let (rows, mut next) = (rows_after(from, tile), EMPTY);
        for row in 0..ROWS {
            let three = [rows[row], rows[row + 1], rows[row + 2]];
            next[row] = Surroundings::of_rows(three, |it| [it << 1, it, it >> 1]).life();
        }
        *to = next;
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
pub(super) fn count(planes: &[Bits]) -> u32 {
    cast::<_, [u64; ROWS / 2]>(occupied(planes)).iter().map(|word| word.count_ones()).sum()
}

/// The tiles to run, with one tile of padding at each end.
pub(super) struct Tiles<'a>(pub &'a [Bits]);

impl Source for Tiles<'_> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(usize, Surroundings)) -> usize {
        let across = |cells: Vector| {
            let rows: u32x4 = cast(cells);
            [cast(rows + rows), cells, cast(rows >> 1_u32)]
        };
        for tile in 0..self.0.len() - 2 {
            let rows = rows_after(self.0, tile + 1);
            let load = |first: usize| cast::<[u32; 4], Vector>(rows[first..][..4].as_chunks().0[0]);
            for vector in 0..8 {
                let first = 4 * vector;
                let three = [load(first), load(first + 1), load(first + 2)];
                visit(8 * tile + vector, Surroundings::of_rows(three, across));
            }
        }
        8 * (self.0.len() - 2)
    }
}
