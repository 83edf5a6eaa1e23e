//! HashLife's base case: four leaves in, their middle out, up to eight generations later.

use super::adders::{Source, Sum, Surroundings};
use super::{History, Kernel, StateLogic, Vector};
use crate::life::plane::{MAX_PLANES, Plane};
use crate::life::rule::Neighbourhood;
use bytemuck::cast;
use wide::{i16x8, u32x4};

/// 32x32 cells: 32-bit lane `k` of vector `i` is row `8k + i`. So the neighbours to the side are a shift away, and
/// those above and below are simply other vectors.
type Square = [Vector; 8];

/// The same cells in plain order, with the leftmost of a row in the lowest bit.
pub(crate) type Rows = [u32; 32];

/// For each of eight generations, a mask of the cells that still depend only on the square itself.
static DECIDED: [[[u32; 4]; 8]; 8] = {
    let (mut decided, mut index) = ([[[0; 4]; 8]; 8], 0);
    while index < 8 * 32 {
        let (margin, y) = (index / 32 + 1, index % 32);
        if y >= margin && y < 32 - margin {
            decided[margin - 1][y % 8][y / 8] = u32::MAX >> (2 * margin) << margin;
        }
        index += 1;
    }
    decided
};

/// How many squares go through the generations together.
const GROUP: usize = 4;

#[inline(always)]
fn gather(planes: [&Plane; 4]) -> Square {
    let [nw, ne, sw, se] = planes.map(|plane| cast::<Plane, [i16x8; 2]>(*plane));
    cast(i16x8::transpose([nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]]))
}

#[inline(always)]
fn middle(square: &Square) -> Plane {
    let columns = i16x8::transpose(square.map(|rows| cast(cast::<Vector, u32x4>(rows) >> 8u32)));
    cast([columns[2], columns[4]])
}

/// A vector of a square with its neighbours to the side, and their sums.
#[derive(Clone, Copy)]
struct Row {
    cells: [Vector; 3],
    two: Sum,
    three: Sum,
}

impl Row {
    /// Row 0 is the one above the square's first vector, and row 9 the one below its last.
    #[inline(always)]
    fn of(square: &Square, index: usize) -> Row {
        let rotated = |rows: Vector, by: usize| {
            let lanes = cast::<Vector, [u32; 4]>(rows);
            u32x4::from_array([
                lanes[by % 4],
                lanes[(by + 1) % 4],
                lanes[(by + 2) % 4],
                lanes[(by + 3) % 4],
            ])
        };
        let centre: u32x4 = match index {
            0 => rotated(square[7], 3),
            9 => rotated(square[0], 1),
            _ => cast(square[index - 1]),
        };
        let cells @ [west, centre, east] = cast([centre + centre, centre, centre >> 1u32]);
        let two = Sum::of(west, east);
        Row { cells, two, three: two.plus(centre) }
    }
}

/// Visits each vector of a square with its neighbours. Those at the square's edges are wrong, but the error spreads
/// only a cell a generation and never reaches the middle.
#[inline(always)]
fn walk(square: &Square, mut visit: impl FnMut(usize, Surroundings)) {
    let mut rows = [Row::of(square, 0), Row::of(square, 0), Row::of(square, 1)];
    unrolled!(index => {
        rows = [rows[1], rows[2], Row::of(square, index + 2)];
        let [above, level, below] = rows;
        let cells = [above.cells, level.cells, below.cells];
        visit(index, Surroundings { cells, sums: [above.three, below.three, level.two] });
    });
}

impl Source for &[Square] {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(usize, Surroundings)) -> usize {
        for (number, square) in self.iter().take(GROUP).enumerate() {
            walk(
                square,
                #[inline(always)]
                |index, surroundings| visit(8 * number + index, surroundings),
            );
        }
        8 * self.len()
    }
}

impl Kernel {
    /// Advances each four two-state leaves by at most 8 generations, the first of which may be `odd`. The leaves at
    /// their centres overwrite the start of `planes`.
    pub fn advance_leaves(&self, planes: &mut [Plane], generations: u32, odd: bool) {
        let total = planes.len() / 4;
        let mut buffers = [[Square::default(); GROUP]; 2];
        for first in (0..total).step_by(GROUP) {
            let count = GROUP.min(total - first);
            for (square, leaves) in buffers[0].iter_mut().zip(planes[4 * first..].as_chunks().0) {
                *square = gather(<[Plane; 4]>::each_ref(leaves));
            }
            let squares = self.advance_group(&mut buffers, count, generations, odd);
            planes[first..]
                .iter_mut()
                .zip(squares)
                .for_each(|(plane, square)| *plane = middle(square));
        }
    }

    /// Advances `count` squares of the first buffer. The second is scratch space.
    #[inline(always)]
    fn advance_group<'a>(
        &self,
        [squares, next]: &'a mut [[Square; GROUP]; 2],
        count: usize,
        generations: u32,
        odd: bool,
    ) -> &'a [Square] {
        #[cfg(not(target_arch = "wasm32"))]
        if self.is_life() {
            super::widest::group::run_life(squares, generations);
            return &squares[..count];
        }
        let (mut squares, mut next) = (&mut squares[..count], &mut next[..count]);
        for generation in 0..generations {
            self.step_squares(odd ^ (generation % 2 == 1), squares, next);
            std::mem::swap(&mut squares, &mut next);
        }
        squares
    }

    /// Four two-state leaves now, after 8 generations, and as the union of all generations up to then. Cells that
    /// depend on anything outside the four are left out.
    pub fn trace(&self, leaves: [&Plane; 4]) -> [Rows; 3] {
        let rows = |square: Square| -> Rows {
            let lanes: [[u32; 4]; 8] = cast(square);
            std::array::from_fn(|y| lanes[y % 8][y / 8])
        };
        let (mut square, mut next) = ([gather(leaves)], [Square::default()]);
        let (start, mut envelope) = (square[0], square[0]);
        for decided in &DECIDED {
            self.step_squares(false, &square, &mut next);
            square[0] =
                std::array::from_fn(|index| next[0][index] & cast::<_, Vector>(decided[index]));
            (0..8).for_each(|index| envelope[index] |= square[0][index]);
        }
        [start, square[0], envelope].map(rows)
    }

    #[inline(never)]
    fn step_squares(&self, odd: bool, squares: &[Square], next: &mut [Square]) {
        let circuit = self.circuit(odd);
        if circuit.is_life() {
            for (square, next) in squares.iter().zip(next) {
                walk(
                    square,
                    #[inline(always)]
                    |index, surroundings| next[index] = surroundings.life(),
                );
            }
        } else {
            for (next, lives) in next.iter_mut().zip(circuit.run(squares).as_chunks::<8>().0) {
                unrolled!(index => { next[index] = lives[index].get() });
            }
        }
    }

    /// The leaf at the centre of four multi-state leaves, after some generations. `planes` gives each bit of their
    /// states.
    #[inline(never)]
    pub fn advance_states<'a>(
        &self,
        planes: impl Fn(usize) -> [&'a Plane; 4],
        generations: u32,
    ) -> [Plane; MAX_PLANES] {
        match &self.ageing {
            Some(ageing) => self.advance_with(ageing, self.plane_count(), planes, generations),
            None => self.advance_with(&History, 3, planes, generations),
        }
    }

    #[inline(always)]
    fn advance_with<'a>(
        &self,
        logic: &impl StateLogic,
        count: usize,
        planes: impl Fn(usize) -> [&'a Plane; 4],
        generations: u32,
    ) -> [Plane; MAX_PLANES] {
        let mut states = [[Vector::default(); MAX_PLANES]; 8];
        for bit in 0..count {
            let square = gather(planes(bit));
            states.iter_mut().zip(square).for_each(|(bits, rows)| bits[bit] = rows);
        }
        let by_walls = self.history.map_or(Square::default(), |neighbourhood| {
            beside(&states.each_ref().map(|bits| History::walls(bits)), neighbourhood)
        });
        let mut square = [states.each_ref().map(|bits| self.alive(&bits[..count]))];
        for _ in 0..generations {
            let lives = self.even.run(&square[..]);
            for (index, (alive, bits)) in square[0].iter_mut().zip(&mut states).enumerate() {
                let (before, lives) = (*bits, lives[index].get() & !(*alive & by_walls[index]));
                *alive = logic.step(&before[..count], lives, |bit, rows| bits[bit] = rows);
            }
        }
        let mut leaf = [Plane::default(); MAX_PLANES];
        for (bit, plane) in leaf[..count].iter_mut().enumerate() {
            *plane = middle(&states.each_ref().map(|bits| bits[bit]));
        }
        leaf
    }
}

/// The cells that have a neighbour among the cells of `square`.
fn beside(square: &Square, neighbourhood: Neighbourhood) -> Square {
    let mut beside = Square::default();
    if *square != beside {
        walk(square, |index, surroundings| {
            for (place, &cells) in surroundings.cells.as_flattened().iter().enumerate() {
                if neighbourhood.mask() >> (8 - place) & 1 == 1 {
                    beside[index] |= cells;
                }
            }
        });
    }
    beside
}
