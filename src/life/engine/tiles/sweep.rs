//! One generation of one tile.

use super::{Bitmap, Coverage, Tiles};
use crate::life::kernel::{Kernel, MAX_STRIP, Row, Vector};
use crate::life::store::Id;

/// Enough about the changed cells of a tile to tell who can see them.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    /// The columns with a change in any row, in the top row, and in the bottom row.
    pub any: u64,
    pub top: u64,
    pub bottom: u64,
}

impl Edges {
    #[inline(always)]
    fn new(any: Vector, first: Vector, last: Vector) -> Self {
        let [upper, lower] = any.to_array();
        Self { any: upper | lower, top: first.to_array()[0], bottom: last.to_array()[1] }
    }

    pub fn of(changes: &Bitmap) -> Self {
        Self::new(
            changes.iter().fold(Vector::default(), |any, &rows| any | rows),
            changes[0],
            changes[MAX_STRIP - 1],
        )
    }

    /// One bit for each of `DIRECTIONS`.
    #[inline(always)]
    pub fn directions(self) -> u32 {
        let three =
            |row: u64| (row & 1) as u32 | u32::from(row != 0) << 1 | ((row >> 63) as u32) << 2;
        three(self.top)
            | ((self.any & 1) as u32) << 3
            | ((self.any >> 63) as u32) << 4
            | three(self.bottom) << 5
    }
}

/// The live cells in and around a tile: for the west, the tile itself and the east, the strip and its two end rows.
struct Surroundings<'a> {
    strips: [&'a Bitmap; 3],
    above: [Vector; 3],
    below: [Vector; 3],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    fn new([nw, n, ne, w, e, sw, s, se]: [&'a Bitmap; 8], own: &'a Bitmap) -> Self {
        let seam =
            |upper: Vector, lower: Vector| Vector::new([upper.to_array()[1], lower.to_array()[0]]);
        const LAST: usize = MAX_STRIP - 1;
        Self {
            strips: [w, own, e],
            above: [seam(nw[LAST], w[LAST]), seam(n[LAST], own[LAST]), seam(ne[LAST], e[LAST])],
            below: [seam(w[0], sw[0]), seam(own[0], s[0]), seam(e[0], se[0])],
        }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> Row {
        let [west, centre, east] = match index {
            0 => self.above,
            1..=MAX_STRIP => {
                [self.strips[0][index - 1], self.strips[1][index - 1], self.strips[2][index - 1]]
            }
            _ => self.below,
        };
        Row {
            west: (centre + centre) | west >> 63u32,
            centre,
            east: centre >> 1u32 | east << 63u32,
        }
    }
}

impl Tiles {
    #[inline(always)]
    pub(super) fn step_tile(&mut self, tile: usize, kernel: &Kernel, odd: bool) {
        let coverage = self.tiles[tile].coverage;
        if coverage == Coverage::None {
            return;
        }
        let (current, older) =
            (self.first_bitmap(tile, self.phase), self.first_bitmap(tile, self.phase ^ 1));
        let alive = |tile: u32| &self.bitmaps[(2 * tile as usize + self.phase) * self.plane_count];
        let around =
            Surroundings::new(self.tiles[tile].neighbours.map(alive), &self.bitmaps[current]);
        let lives = &mut self.scratch[0];
        kernel.apply::<MAX_STRIP>(
            odd,
            |index| around.row(index),
            |index, vector| lives[index] = vector,
        );
        if self.plane_count > 1 {
            kernel.age(&self.bitmaps[current..][..self.plane_count], &mut self.scratch);
        }
        let changes = match coverage {
            Coverage::Rim(inside) => self.commit_rim(tile, inside),
            _ => commit(&mut self.bitmaps[older..][..self.plane_count], &self.scratch),
        };
        if changes.any != 0 {
            self.tiles[tile].nodes[self.phase ^ 1] = Id::UNKNOWN;
            self.announce(tile, changes);
        }
    }
}

/// Overwrites the older generation with the next.
#[inline(always)]
fn commit(older: &mut [Bitmap], next: &[Bitmap]) -> Edges {
    let [mut any, mut first, mut last] = [Vector::default(); 3];
    for (older, next) in older.iter_mut().zip(next) {
        first |= older[0] ^ next[0];
        last |= older[MAX_STRIP - 1] ^ next[MAX_STRIP - 1];
        for (older, &next) in older.iter_mut().zip(next) {
            any |= std::mem::replace(older, next) ^ next;
        }
    }
    Edges::new(any, first, last)
}
