//! One generation of a [field](super::field)'s tiles through a rule's circuit, for the rules other than Life.

use std::cell::Cell;

use bytemuck::{cast, cast_mut, cast_slice_mut};
use wide::u32x4;

use super::rows::{Bits, padded};
use crate::life::kernel::{Ageing, BATCH, Kernel, Source, StateLogic, Surroundings, Vector};
use crate::life::plane::MAX_PLANES;

/// How many vectors a tile's plane has.
const VECTORS: usize = size_of::<Bits>() / size_of::<Vector>();

/// Calls `put` with the index of each tile and with its cells that are born or survive. `live` has a tile of padding at
/// each end, which is not counted.
#[inline(always)]
fn each_tile(kernel: &Kernel, live: &[Bits], mut put: impl FnMut(usize, &[Cell<Vector>; VECTORS])) {
    let (mut first, tiles) = (0, live.len() - 2);
    while first < tiles {
        let count = (tiles - first).min(BATCH / VECTORS);
        let lives = kernel.circuit(false).run(Tiles(&live[first..][..count + 2]));
        for (index, lives) in lives.as_chunks().0[..count].iter().enumerate() {
            put(first + index, lives);
        }
        first += count;
    }
}

/// `tiles` has a tile of padding at each end, and `next` has none.
pub(super) fn run_two_states(kernel: &Kernel, tiles: &[Bits], next: &mut [Bits]) {
    each_tile(
        kernel,
        tiles,
        #[inline(always)]
        |tile, lives| {
            let next: &mut [Vector; VECTORS] = cast_mut(&mut next[tile]);
            for vector in 0..VECTORS {
                next[vector] = lives[vector].get();
            }
        },
    );
}

/// `tiles` has each tile's planes in turn. `live` is left with the cells that were alive, after a tile of padding.
pub(super) fn run_generations(
    kernel: &Kernel,
    ageing: &Ageing,
    tiles: &mut [Bits],
    live: &mut [Bits],
) {
    // With a constant number of planes, a cell's state stays in registers.
    let runs: [fn(&_, &_, &mut _, &mut _); MAX_PLANES - 1] =
        [run::<2>, run::<3>, run::<4>, run::<5>, run::<6>, run::<7>, run::<8>];
    runs[kernel.plane_count() - 2](kernel, ageing, tiles, live);
}

fn run<const PLANES: usize>(
    kernel: &Kernel,
    ageing: &Ageing,
    tiles: &mut [Bits],
    live: &mut [Bits],
) {
    let tiles: &mut [[[Vector; VECTORS]; PLANES]] = cast_slice_mut(tiles).as_chunks_mut().0;
    for (index, tile) in tiles.iter().enumerate() {
        let live: &mut [Vector; VECTORS] = cast_mut(&mut live[1 + index]);
        for (vector, live) in live.iter_mut().enumerate() {
            *live = kernel.alive(&states(tile, vector));
        }
    }
    each_tile(
        kernel,
        &live[..tiles.len() + 2],
        #[inline(always)]
        |index, lives| {
            let tile = &mut tiles[index];
            for (vector, lives) in lives.iter().enumerate() {
                ageing.step(
                    &states(tile, vector),
                    lives.get(),
                    #[inline(always)]
                    |plane, bits| tile[plane][vector] = bits,
                );
            }
        },
    );
}

#[inline(always)]
fn states<const PLANES: usize>(
    tile: &[[Vector; VECTORS]; PLANES],
    vector: usize,
) -> [Vector; PLANES] {
    let mut states = [Vector::ZERO; PLANES];
    for plane in 0..PLANES {
        states[plane] = tile[plane][vector];
    }
    states
}

/// The tiles to run, with one tile of padding at each end.
struct Tiles<'a>(&'a [Bits]);

impl Source for Tiles<'_> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(usize, Surroundings)) -> usize {
        let across = |cells: Vector| {
            let rows: u32x4 = cast(cells);
            [cast(rows + rows), cells, cast(rows >> 1_u32)]
        };
        for tile in 0..self.0.len() - 2 {
            let rows = padded(self.0, tile + 1);
            let load = |first: usize| cast::<[u32; 4], Vector>(rows[first..][..4].as_chunks().0[0]);
            for vector in 0..VECTORS {
                let first = 4 * vector;
                let three = [load(first), load(first + 1), load(first + 2)];
                visit(VECTORS * tile + vector, Surroundings::of_rows(three, across));
            }
        }
        VECTORS * (self.0.len() - 2)
    }
}
