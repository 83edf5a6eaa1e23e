//! HashLife's base case: four leaves in, their middle out, up to eight generations later.
//!
//! Four leaves make a square of 32 rows, each a word. A group of squares is interleaved: first the top row of each, and
//! so on. So a generation is one pass over an array for any number of squares, and with vectors of any width. The
//! cells at a square's edges come out wrong, but the error spreads only a cell a generation and never reaches the
//! middle. Each pass leaves out the rows that can no longer affect the middle.

use super::{History, Kernel, StatePlanes, Wide};
use crate::life::plane::{MAX_PLANES, Plane};
use crate::life::rule::Neighbourhood;
use bytemuck::{Zeroable, cast_mut, cast_ref};
use std::ops::Range;

/// A square's rows, with the leftmost cell in the lowest bit.
pub(crate) type Rows = [u32; 32];

/// The most squares that go through the generations together.
pub(crate) const GROUP: usize = 16;

const ROWS_PER_VECTOR: usize = size_of::<Wide>() / size_of::<u32>();

/// A pass works on whole vectors, so it can reach this many rows beyond those that matter.
const PADDING: usize = ROWS_PER_VECTOR;

const ROWS: usize = 32 * GROUP + 2 * PADDING;
const VECTORS: usize = ROWS / ROWS_PER_VECTOR;

/// One bit of each cell of a group.
type Layer = [Wide; VECTORS];

#[inline(always)]
fn rows_of(layer: &Layer) -> &[u32; ROWS] {
    cast_ref(layer)
}

/// The vectors that hold all but `margin` rows at the top and the bottom of `count` squares.
#[inline(always)]
fn vectors_within(margin: usize, count: usize) -> Range<usize> {
    let (start, end) = (PADDING + margin * count, PADDING + (32 - margin) * count);
    start / ROWS_PER_VECTOR..end.div_ceil(ROWS_PER_VECTOR)
}

/// Puts four leaves in a layer of `count` squares.
#[inline(always)]
fn gather(layer: &mut Layer, square: usize, count: usize, [nw, ne, sw, se]: [&Plane; 4]) {
    let (rows, count): (&mut [u32; ROWS], _) = (cast_mut(layer), count.min(GROUP));
    let first = PADDING + square % GROUP;
    for y in 0..16 {
        rows[first + y * count] = u32::from(nw[y]) | u32::from(ne[y]) << 16;
        rows[first + (y + 16) * count] = u32::from(sw[y]) | u32::from(se[y]) << 16;
    }
}

#[inline(always)]
fn middle(layer: &Layer, square: usize, count: usize) -> Plane {
    let (first, count) = (PADDING + square % GROUP, count.min(GROUP));
    std::array::from_fn(|y| (rows_of(layer)[first + (y + 8) * count] >> 8) as u16)
}

/// A group of squares, and the room to advance them in.
pub(crate) struct LeafSquares {
    kernel: Kernel,
    count: usize,
    /// The cells that count as neighbours, in two generations. The first is the one that was loaded.
    alive: Box<[Layer; 2]>,
    /// With more than two states, each bit of those.
    states: Vec<Layer>,
    /// Which of `alive` is the latest.
    latest: usize,
}

impl LeafSquares {
    pub fn new(kernel: Kernel) -> Self {
        let (alive, states) = (bytemuck::zeroed_box(), bytemuck::zeroed_vec(kernel.state_bits()));
        Self { kernel, count: 0, alive, states, latest: 0 }
    }

    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// Starts a group of this many squares, which are then each loaded.
    pub fn start(&mut self, count: usize) {
        (self.count, self.latest) = (count, 0);
    }

    /// Loads one bit of the states of a square's four leaves.
    #[inline(never)]
    pub fn load(&mut self, square: usize, bit: usize, leaves: [&Plane; 4]) {
        gather(self.states.get_mut(bit).unwrap_or(&mut self.alive[0]), square, self.count, leaves);
    }

    /// One bit of the states at the centre of a square.
    #[inline(never)]
    pub fn middle(&self, square: usize, bit: usize) -> Plane {
        middle(self.states.get(bit).unwrap_or(&self.alive[self.latest]), square, self.count)
    }

    /// Advances the group by at most 8 generations, the first of which may be `odd`.
    #[inline(never)]
    pub fn advance(&mut self, generations: u32, odd: bool) {
        let by_walls = if self.states.is_empty() { None } else { self.find_alive() };
        for generation in 0..generations as usize {
            let vectors = vectors_within(9 + generation - generations as usize, self.count);
            self.step(vectors.clone(), odd ^ (generation % 2 == 1));
            if self.states.is_empty() {
                continue;
            }
            if let Some(by_walls) = &by_walls {
                for index in vectors.clone() {
                    let [lives, before] = [0, 1].map(|age| self.alive[self.latest ^ age][index]);
                    self.alive[self.latest][index] = lives & !(before & by_walls[index]);
                }
            }
            let states = &mut self.states.as_flattened_mut()[vectors.start..];
            let lives = &mut self.alive[self.latest][vectors];
            self.kernel.step_states(StatePlanes { vectors: states, stride: VECTORS }, lives);
        }
    }

    #[inline(always)]
    fn step(&mut self, vectors: Range<usize>, odd: bool) {
        let [first, second] = &mut *self.alive;
        let (now, next) = if self.latest == 0 { (first, second) } else { (second, first) };
        let (rows, level) = (rows_of(now), vectors.start * ROWS_PER_VECTOR);
        let rows = [&rows[level - self.count..], &rows[level..], &rows[level + self.count..]];
        self.kernel.circuit(odd).step_rows(rows, &mut next[vectors]);
        self.latest ^= 1;
    }

    /// Finds the cells that count as neighbours. Returns those that are beside one of History's walls, if there are any.
    #[inline(never)]
    fn find_alive(&mut self) -> Option<Box<Layer>> {
        let (mut bits, mut walls) = ([Wide::default(); MAX_PLANES], None);
        for index in vectors_within(0, self.count) {
            bits.iter_mut().zip(&self.states).for_each(|(bits, layer)| *bits = layer[index]);
            self.alive[0][index] = self.kernel.alive(&bits[..self.states.len()]);
            if self.kernel.has_history() && History::walls(&bits) != Wide::default() {
                walls.get_or_insert_with(bytemuck::zeroed_box::<Layer>)[index] =
                    History::walls(&bits);
            }
        }
        Some(beside(&*walls?, self.count, self.kernel.history?))
    }

    /// Four two-state leaves now, after 8 generations, and as the union of all generations up to then. Cells that
    /// depend on anything outside the four are left out.
    pub fn trace(&mut self, leaves: [&Plane; 4]) -> [Rows; 3] {
        self.start(1);
        self.load(0, 0, leaves);
        let rows =
            |it: &Self| -> Rows { rows_of(&it.alive[it.latest])[PADDING..].as_chunks().0[0] };
        let start = rows(self);
        let (mut end, mut envelope) = (start, start);
        for decided in &DECIDED {
            self.step(vectors_within(1, 1), false);
            let next = rows(self);
            for y in 0..32 {
                end[y] = next[y] & decided[y];
                envelope[y] |= end[y];
            }
        }
        [start, end, envelope]
    }
}

/// For each of eight generations, a mask of the cells that still depend only on the square itself.
static DECIDED: [Rows; 8] = {
    let (mut decided, mut index) = ([[0; 32]; 8], 0);
    while index < 8 * 32 {
        let (margin, y) = (index / 32 + 1, index % 32);
        if y >= margin && y < 32 - margin {
            decided[margin - 1][y] = u32::MAX >> (2 * margin) << margin;
        }
        index += 1;
    }
    decided
};

/// The cells that have a neighbour among the cells of a layer of `count` squares.
fn beside(layer: &Layer, count: usize, neighbourhood: Neighbourhood) -> Box<Layer> {
    let mut beside = Box::new(Layer::zeroed());
    for place in (0..9).filter(|place| neighbourhood.mask() >> (8 - place) & 1 == 1) {
        let neighbours = &rows_of(layer)[PADDING + place / 3 * count..][..30 * count];
        let rows = &mut cast_mut::<Layer, [u32; ROWS]>(&mut beside)[PADDING + count..];
        for (row, &cells) in rows.iter_mut().zip(neighbours) {
            *row |= [cells << 1, cells, cells >> 1][place % 3];
        }
    }
    beside
}
