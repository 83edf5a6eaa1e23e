//! One generation of one tile.

use super::{Bitmap, Coverage, Tile, Tiles};
use crate::life::kernel::{Kernel, MAX_STRIP, Row, Sink, Strip, Vector, unrolled};
use crate::life::store::Id;

/// Enough about the changed cells of a tile to tell who can see them.
#[derive(Clone, Copy, Default)]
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

    pub fn union(self, other: Self) -> Self {
        Self {
            any: self.any | other.any,
            top: self.top | other.top,
            bottom: self.bottom | other.bottom,
        }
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

/// The live cells of a tile and its neighbours: three rows of three.
struct Surroundings<'a>([[&'a Bitmap; 3]; 3]);

impl Strip<MAX_STRIP> for Surroundings<'_> {
    #[inline(always)]
    fn row(&self, index: usize) -> Row {
        const LAST: usize = MAX_STRIP - 1;
        let [north, level, south] = self.0;
        let seam = |upper: Vector, lower: Vector| {
            Vector::from_array([upper.to_array()[1], lower.to_array()[0]])
        };
        let at = |column: usize| match index {
            0 => seam(north[column][LAST], level[column][LAST]),
            1..=MAX_STRIP => level[column][index - 1],
            _ => seam(level[column][0], south[column][0]),
        };
        let (west, centre, east) = (at(0), at(1), at(2));
        Row {
            west: (centre + centre) | west >> 63u32,
            centre,
            east: centre >> 1u32 | east << 63u32,
        }
    }
}

/// Overwrites the older generation with the next, and notes what that changes.
struct Overwrite<'a> {
    older: &'a mut Bitmap,
    any: Vector,
    first: Vector,
    last: Vector,
}

impl<'a> Overwrite<'a> {
    #[inline(always)]
    fn new(older: &'a mut Bitmap) -> Self {
        Self { older, any: Vector::default(), first: Vector::default(), last: Vector::default() }
    }

    #[inline(always)]
    fn changes(self) -> Edges {
        Edges::new(self.any, self.first, self.last)
    }
}

impl Sink for Overwrite<'_> {
    #[inline(always)]
    fn put(&mut self, index: usize, lives: Vector) {
        self.last = std::mem::replace(&mut self.older[index], lives) ^ lives;
        self.any |= self.last;
        if index % 8 == 7 {
            // Otherwise the compiler puts all the ors off to the end, and has to spill what they wait for.
            self.any = std::hint::black_box(self.any);
        }
        if index == 0 {
            self.first = self.last;
        }
    }
}

#[inline(never)]
fn step_in_place(kernel: &Kernel, odd: bool, around: &Surroundings, older: &mut Bitmap) -> Edges {
    let mut overwrite = Overwrite::new(older);
    kernel.apply(odd, around, &mut overwrite);
    overwrite.changes()
}

#[inline(never)]
fn step_aside(kernel: &Kernel, odd: bool, around: &Surroundings, lives: &mut Bitmap) {
    kernel.apply(odd, around, lives);
}

#[inline(never)]
fn commit(older: &mut Bitmap, next: &Bitmap) -> Edges {
    let mut overwrite = Overwrite::new(older);
    unrolled!(index in 0..MAX_STRIP => { overwrite.put(index, next[index]) });
    overwrite.changes()
}

impl Tiles {
    #[inline(always)]
    pub(super) fn step_tile(&mut self, tile: usize, kernel: &Kernel, odd: bool) {
        let (Tile { coverage, neighbours, .. }, plane_count) =
            (&self.tiles[tile], self.plane_count);
        let [first, second] = &mut self.bitmaps;
        let (current, older) =
            if self.phase == 0 { (&first[..], second) } else { (&second[..], first) };
        let alive = |direction: usize| &current[neighbours[direction] as usize * plane_count];
        let own = tile * plane_count;
        let around = Surroundings([
            [alive(0), alive(1), alive(2)],
            [alive(3), &current[own], alive(4)],
            [alive(5), alive(6), alive(7)],
        ]);
        let changes = match *coverage {
            Coverage::None => return,
            Coverage::Interior if plane_count == 1 => {
                step_in_place(kernel, odd, &around, &mut older[own])
            }
            coverage => {
                step_aside(kernel, odd, &around, &mut self.scratch[0]);
                if plane_count > 1 {
                    kernel.age(&current[own..][..plane_count], &mut self.scratch);
                }
                if let Coverage::Rim(inside) = coverage {
                    self.commit_rim(tile, inside)
                } else {
                    let planes = older[own..].iter_mut().zip(&self.scratch);
                    planes.fold(Edges::default(), |changes, (older, next)| {
                        changes.union(commit(older, next))
                    })
                }
            }
        };
        if changes.any != 0 {
            self.tiles[tile].nodes[self.phase ^ 1] = Id::UNKNOWN;
            self.announce(tile, changes);
        }
    }
}
