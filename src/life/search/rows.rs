//! The arithmetic on the rows of a [field](super::field)'s tiles.
//!
//! A tile's rows, borders included, are 32 words. The loops over them are plain, so that the compiler can vectorise
//! them for any vector width. They write in place, since in wasm a copy of a tile is a slow call into the browser.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref, cast_slice};
use wide::u32x4;

use crate::life::kernel::Surroundings;

pub(super) const SIDE: i64 = 28;
pub(super) const BORDER: i64 = 2;
pub(super) const ROWS: usize = 32;
/// The rows, and the columns, that are not border.
pub(super) const OWN: Range<usize> = 2..30;
pub(super) const OWN_COLUMNS: u32 = 0x3fff_fffc;
/// A loop over these rows covers a tile's own in whole vectors: seven of 128 bits, or two of 512.
const COVERED: Range<usize> = if cfg!(target_arch = "x86_64") { 0..ROWS } else { OWN };
/// The cells of each row that are not border.
const MASK: [u32; ROWS] = {
    let mut mask = [OWN_COLUMNS; ROWS];
    (mask[0], mask[1], mask[30], mask[31]) = (0, 0, 0, 0);
    mask
};

/// One bit of the state of each cell of a tile. It is aligned so that no vector lies across two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bits([u32; ROWS]);

pub(super) const EMPTY: Bits = Bits([0; ROWS]);

impl Deref for Bits {
    type Target = [u32; ROWS];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Bits {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Bits {
    #[inline(always)]
    fn two_rows(&self, first: usize) -> u64 {
        cast_ref::<_, [u64; ROWS / 2]>(self)[first / 2]
    }

    /// A bit for each row that is not empty.
    #[inline(always)]
    pub(super) fn rows_with_cells(&self) -> u32 {
        let mut empty = 0;
        for (index, four) in cast_ref::<_, [u32x4; 8]>(self).iter().enumerate() {
            empty |= four.simd_eq(u32x4::ZERO).to_bitmask() << (4 * index);
        }
        !empty
    }

    /// Adds the cells of another, without its borders.
    #[inline(always)]
    pub(super) fn include(&mut self, other: &Self) {
        for row in COVERED {
            self[row] |= other[row] & MASK[row];
        }
    }

    /// Becomes a copy of a tile, with borders from its neighbours. `around` gives the 3x3 tiles in reading order.
    #[inline(always)]
    pub(super) fn gather<'a>(&mut self, around: impl Fn(usize) -> &'a Self) {
        let ends = |column: usize| {
            cast::<_, u32x4>([around(column).two_rows(28), around(6 + column).two_rows(2)])
        };
        let ends = ends(0) >> SIDE as u32 | ends(1) | ends(2) << SIDE as u32;
        self.join(around(3), around(4), around(5));
        let pairs = cast_mut::<_, [u64; ROWS / 2]>(self);
        [pairs[0], pairs[15]] = cast(ends);
    }

    /// The tiles are parameters so that the compiler knows that they do not overlap this one.
    #[inline(always)]
    fn join(&mut self, west: &Self, middle: &Self, east: &Self) {
        for row in COVERED {
            self[row] = west[row] >> SIDE | middle[row] | east[row] << SIDE;
        }
    }

    /// Becomes the generation after `before`, under B3/S23.
    #[inline(always)]
    pub(super) fn set_to_life(&mut self, before: &Padded) {
        for row in 0..ROWS {
            self[row] = life(before, row);
        }
    }

    /// As [`set_to_life`](Self::set_to_life), but without borders.
    #[inline(always)]
    pub(super) fn replace_by_life(&mut self, before: &Padded) -> Changes {
        self.replace_rows(
            #[inline(always)]
            |row| life(before, row),
        )
    }

    /// Becomes a copy of `next` without its borders.
    #[inline(always)]
    pub(super) fn replace(&mut self, next: &Self) -> Changes {
        self.replace_rows(
            #[inline(always)]
            |row| next[row],
        )
    }

    #[inline(always)]
    fn replace_rows(&mut self, next: impl Fn(usize) -> u32) -> Changes {
        let (top, bottom, mut anywhere) = (self.two_rows(2), self.two_rows(28), 0);
        for row in COVERED {
            let cells = next(row) & if COVERED.start < OWN.start { MASK[row] } else { OWN_COLUMNS };
            anywhere |= cells ^ self[row];
            self[row] = cells;
        }
        let either = |rows: u64| (rows | rows >> 32) as u32;
        Changes([either(top ^ self.two_rows(2)), anywhere, either(bottom ^ self.two_rows(28))])
    }
}

/// The columns of a tile that have changed: in its top two rows, in any row, and in its bottom two.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes([u32; 3]);

impl Changes {
    pub(super) fn of(changed: &Bits) -> Self {
        { EMPTY }.replace(changed)
    }

    #[inline(always)]
    pub(super) fn with(self, Self(other): Self) -> Self {
        Self([self.0[0] | other[0], self.0[1] | other[1], self.0[2] | other[2]])
    }

    /// Whether they can reach this one of the 3x3 tiles around, in reading order, within two generations.
    #[inline(always)]
    pub(super) fn reach(self, place: usize) -> bool {
        self.0[place / 3] & [0xc, OWN_COLUMNS, 0x3000_0000][place % 3] != 0
    }
}

/// A tile's rows, with one more above and below whose cells do not matter.
pub(super) type Padded = [u32; ROWS + 2];

/// The tile at `index`, which is neither the first nor the last.
#[inline(always)]
pub(super) fn padded(tiles: &[Bits], index: usize) -> &Padded {
    let rows = &cast_slice::<_, u32>(tiles)[index * ROWS - 1..];
    rows.first_chunk().expect("a tile of padding follows")
}

#[inline(always)]
fn life(rows: &Padded, row: usize) -> u32 {
    let three = [rows[row], rows[row + 1], rows[row + 2]];
    Surroundings::of_rows(three, |it| [it << 1, it, it >> 1]).life()
}

/// How many cells are in any of these planes.
#[inline(always)]
pub(super) fn count(planes: &[Bits]) -> u32 {
    let count = |bits: &Bits| {
        let mut sum = 0;
        for row in COVERED.start / 2..COVERED.end / 2 {
            sum += bits.two_rows(2 * row).count_ones();
        }
        sum
    };
    if let [bits] = planes { count(bits) } else { count(&occupied(planes)) }
}

#[inline(always)]
pub(super) fn occupied(planes: &[Bits]) -> Bits {
    let mut all = EMPTY;
    for bits in planes {
        all.include(bits);
    }
    all
}
