//! HashLife's base case: four leaves in, their middle out, up to eight generations later.

use super::adders::{Source, Sum, Surroundings};
use super::{Ageing, Kernel, Vector, alive};
use crate::life::store::{Id, MAX_PLANES, Plane, Quad, Store};
use bytemuck::cast;
use wide::{i16x8, u32x4};

/// 32x32 cells: 32-bit lane `k` of vector `i` is row `8k + i`. So the neighbours to the side are a shift away, and
/// those above and below are simply other vectors.
type Square = [Vector; 8];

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

/// Whatever spills in at the edges is wrong, but it spreads only a cell a generation and never reaches the middle.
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
    /// The leaf in the middle of each four, after at most 8 generations, the first of which is `odd` or not.
    /// `planes` is only room to work in.
    pub fn advance_leaves(
        &self,
        store: &mut Store,
        quads: &[Quad],
        generations: u32,
        odd: bool,
        planes: &mut Vec<Plane>,
        futures: &mut Vec<Id>,
    ) {
        if let Some(ageing) = &self.ageing {
            futures.clear();
            return futures.extend(
                quads
                    .iter()
                    .map(|&quad| self.advance_ageing_leaves(ageing, store, quad, generations)),
            );
        }
        // Fetching all the leaves first overlaps their cache misses.
        planes.clear();
        planes.extend(quads.as_flattened().iter().map(|&id| store.plane(id)));
        let mut buffers = [[Square::default(); GROUP]; 2];
        for first in (0..quads.len()).step_by(GROUP) {
            let count = GROUP.min(quads.len() - first);
            let [mut squares, mut next] = buffers.each_mut().map(|squares| &mut squares[..count]);
            for (square, leaves) in squares.iter_mut().zip(planes[4 * first..].as_chunks().0) {
                *square = gather(<[Plane; 4]>::each_ref(leaves));
            }
            for generation in 0..generations {
                self.step_squares(odd ^ (generation % 2 == 1), squares, next);
                std::mem::swap(&mut squares, &mut next);
            }
            planes[first..]
                .iter_mut()
                .zip(&*squares)
                .for_each(|(plane, square)| *plane = middle(square));
        }
        store.intern_all(&planes[..quads.len()], futures);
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

    #[inline(never)]
    fn advance_ageing_leaves(
        &self,
        ageing: &Ageing,
        store: &mut Store,
        quad: Quad,
        generations: u32,
    ) -> Id {
        let count = store.plane_count();
        let mut states = [[Vector::default(); MAX_PLANES]; 8];
        for bit in 0..count {
            let square = gather(quad.map(|id| store.leaf_plane(id, bit)));
            states.iter_mut().zip(square).for_each(|(bits, rows)| bits[bit] = rows);
        }
        let mut square = [states.each_ref().map(|bits| alive(&bits[..count]))];
        for _ in 0..generations {
            let lives = self.even.run(&square[..]);
            for ((alive, bits), lives) in square[0].iter_mut().zip(&mut states).zip(lives) {
                let before = *bits;
                *alive = ageing.step(&before[..count], lives.get(), |bit, rows| bits[bit] = rows);
            }
        }
        let mut leaf = [Plane::default(); MAX_PLANES];
        for (bit, plane) in leaf[..count].iter_mut().enumerate() {
            *plane = middle(&states.each_ref().map(|bits| bits[bit]));
        }
        store.add_leaf(&leaf)
    }
}
