//! One generation of one tile.

use super::{ALL_BANDS, BANDS, Bitmap, Coverage, Tile, Tiles};
use crate::life::kernel::{Block, Kernel, Row, Sink, Strip, Vector, unrolled};
use crate::life::store::Id;

/// The bands that can see a tile's changes, in its own column of tiles and those to each side. Bit 0 is the last
/// band of the tile above, then come the tile's own four, and then the first of the tile below.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    west: u8,
    pub own: u8,
    east: u8,
}

impl Changes {
    /// From the columns of a band that have a change in any row, in its first row and in its last.
    #[inline(always)]
    pub fn in_band(band: usize, any: u64, first: u64, last: u64) -> Self {
        let own =
            (u8::from(first != 0) | u8::from(any != 0) << 1 | u8::from(last != 0) << 2) << band;
        Self { west: own * (any & 1) as u8, own, east: own * (any >> 63) as u8 }
    }

    #[inline(always)]
    fn from_vectors(band: usize, any: Vector, first: Vector, last: Vector) -> Self {
        let [upper, lower] = any.to_array();
        Self::in_band(band, upper | lower, first.to_array()[0], last.to_array()[1])
    }

    /// From the cells that have changed.
    pub fn of(cells: &Bitmap) -> Self {
        bands(cells).iter().enumerate().fold(Self::default(), |changes, (band, block)| {
            let any = block.iter().fold(Vector::default(), |any, &rows| any | rows);
            changes.union(Self::from_vectors(band, any, block[0], block[7]))
        })
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            west: self.west | other.west,
            own: self.own | other.own,
            east: self.east | other.east,
        }
    }

    /// The bands to wake in the tile itself.
    #[inline(always)]
    pub fn at_home(self) -> u8 {
        self.own >> 1 & ALL_BANDS
    }

    /// The bands to wake in each of `DIRECTIONS`, a byte each.
    #[inline(always)]
    pub fn abroad(self) -> u64 {
        let [west, own, east] = [self.west, self.own, self.east].map(u64::from);
        let columns = west | own << 8 | east << 16;
        (columns & 0x01_0101) << 3
            | (west >> 1 & 15) << 24
            | (east >> 1 & 15) << 32
            | (columns >> 5 & 0x01_0101) << 40
    }
}

#[inline(always)]
fn bands(bitmap: &Bitmap) -> &[Block; BANDS] {
    bytemuck::cast_ref(bitmap)
}

#[inline(always)]
fn bands_mut(bitmap: &mut Bitmap) -> &mut [Block; BANDS] {
    bytemuck::cast_mut(bitmap)
}

/// The live cells of a band and its neighbours: three rows of three.
impl Strip for [[&Block; 3]; 3] {
    #[inline(always)]
    fn row(&self, index: usize) -> Row {
        let [north, level, south] = self;
        let seam = |upper: Vector, lower: Vector| {
            Vector::from_array([upper.to_array()[1], lower.to_array()[0]])
        };
        let at = |column: usize| match index {
            0 => seam(north[column][7], level[column][7]),
            9 => seam(level[column][0], south[column][0]),
            _ => level[column][index - 1],
        };
        let (west, centre, east) = (at(0), at(1), at(2));
        Row {
            west: (centre + centre) | west >> 63u32,
            centre,
            east: centre >> 1u32 | east << 63u32,
        }
    }
}

/// A tile's bands, between the last of the tile above and the first of the one below, each with those to its sides.
struct Surroundings<'a>([[&'a Block; 3]; BANDS + 2]);

impl<'a> Surroundings<'a> {
    #[inline(always)]
    fn new([north, level, south]: [[&'a Bitmap; 3]; 3]) -> Self {
        let row = |[west, own, east]: [&'a Bitmap; 3], band: usize| {
            [&bands(west)[band], &bands(own)[band], &bands(east)[band]]
        };
        Self([
            row(north, 3),
            row(level, 0),
            row(level, 1),
            row(level, 2),
            row(level, 3),
            row(south, 0),
        ])
    }

    #[inline(always)]
    fn strip(&self, band: usize) -> &[[&'a Block; 3]; 3] {
        &self.0[band % BANDS..][..3].as_chunks().0[0]
    }
}

#[inline(always)]
fn each_band(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let band = (set != 0).then_some(set.trailing_zeros() as usize % BANDS);
        set &= set.wrapping_sub(1);
        band
    })
}

/// Overwrites a band's older generation with the next, and notes what that changes.
struct Overwrite<'a> {
    older: &'a mut Block,
    any: Vector,
    first: Vector,
    last: Vector,
}

impl<'a> Overwrite<'a> {
    #[inline(always)]
    fn new(older: &'a mut Block) -> Self {
        Self { older, any: Vector::default(), first: Vector::default(), last: Vector::default() }
    }

    #[inline(always)]
    fn changes(self, band: usize) -> Changes {
        Changes::from_vectors(band, self.any, self.first, self.last)
    }
}

impl Sink for Overwrite<'_> {
    #[inline(always)]
    fn put(&mut self, index: usize, lives: Vector) {
        self.last = std::mem::replace(&mut self.older[index], lives) ^ lives;
        self.any |= self.last;
        if index == 0 {
            self.first = self.last;
        }
    }
}

#[inline(never)]
fn step_in_place(
    kernel: &Kernel,
    odd: bool,
    around: &Surroundings,
    awake: u8,
    older: &mut Bitmap,
) -> Changes {
    kernel.start(odd, each_band(awake).map(|band| around.strip(band)));
    let mut changes = Changes::default();
    for (number, band) in each_band(awake).enumerate() {
        let mut overwrite = Overwrite::new(&mut bands_mut(older)[band]);
        kernel.finish(odd, number, around.strip(band), &mut overwrite);
        changes = changes.union(overwrite.changes(band));
    }
    changes
}

#[inline(never)]
fn step_aside(kernel: &Kernel, odd: bool, around: &Surroundings, lives: &mut Bitmap) {
    kernel.start(odd, (0..BANDS).map(|band| around.strip(band)));
    for (band, lives) in bands_mut(lives).iter_mut().enumerate() {
        kernel.finish(odd, band, around.strip(band), lives);
    }
}

#[inline(never)]
fn commit(older: &mut Bitmap, next: &Bitmap) -> Changes {
    let mut changes = Changes::default();
    for (band, (older, next)) in bands_mut(older).iter_mut().zip(bands(next)).enumerate() {
        let mut overwrite = Overwrite::new(older);
        unrolled!(index => { overwrite.put(index, next[index]) });
        changes = changes.union(overwrite.changes(band));
    }
    changes
}

impl Tiles {
    /// Computes the bands that are `awake`. With dying states, or at a grid's edge, it computes them all.
    #[inline(always)]
    pub(super) fn step_tile(&mut self, tile: usize, awake: u8, kernel: &Kernel, odd: bool) {
        let (Tile { coverage, neighbours, .. }, plane_count) =
            (&self.tiles[tile], self.plane_count);
        let [first, second] = &mut self.bitmaps;
        let (current, older) =
            if self.phase == 0 { (&first[..], second) } else { (&second[..], first) };
        let alive = |direction: usize| &current[neighbours[direction] as usize * plane_count];
        let own = tile * plane_count;
        let around = Surroundings::new([
            [alive(0), alive(1), alive(2)],
            [alive(3), &current[own], alive(4)],
            [alive(5), alive(6), alive(7)],
        ]);
        let changes = match *coverage {
            Coverage::None => return,
            Coverage::Interior if plane_count == 1 => {
                step_in_place(kernel, odd, &around, awake, &mut older[own])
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
                    planes.fold(Changes::default(), |changes, (older, next)| {
                        changes.union(commit(older, next))
                    })
                }
            }
        };
        if changes.own != 0 {
            self.tiles[tile].nodes[self.phase ^ 1] = Id::UNKNOWN;
            self.announce(tile, changes);
        }
    }
}
