//! One generation of a [field](super::field)'s tiles through a rule's circuit, for the rules other than Life.

use bytemuck::{cast_slice, cast_slice_mut};

use super::rows::{Bits, ROWS};
use crate::life::kernel::{Kernel, StatePlanes, Wide, with_widest_vectors};

/// How many vectors a tile's plane has.
const VECTORS: usize = size_of::<Bits>() / size_of::<Wide>();

/// `tiles` has a tile of padding at each end, and `next` has none.
pub(super) fn run_two_states(kernel: &Kernel, tiles: &[Bits], next: &mut [Bits]) {
    let rows = cast_slice(tiles);
    let next = cast_slice_mut(&mut next[..tiles.len() - 2]);
    kernel.circuit(false).step_rows([&rows[ROWS - 1..], &rows[ROWS..], &rows[ROWS + 1..]], next);
}

/// `tiles` has each tile's planes in turn. `room` has space for twice as many tiles and two more.
pub(super) fn run_generations(kernel: &Kernel, tiles: &mut [Bits], room: &mut [Bits]) {
    let (planes, count) = (kernel.plane_count(), tiles.len() / kernel.plane_count());
    let (alive, lives) = room.split_at_mut(count + 2);
    with_widest_vectors(
        #[inline(always)]
        || {
            for (alive, tile) in alive[1..].iter_mut().zip(tiles.chunks_exact(planes)) {
                *alive = tile[0];
                for dying in &tile[1..] {
                    alive.iter_mut().zip(dying.iter()).for_each(|(alive, dying)| *alive &= !dying);
                }
            }
        },
    );
    run_two_states(kernel, alive, lives);
    let states = StatePlanes { vectors: cast_slice_mut(tiles), stride: VECTORS };
    kernel.step_states(states, cast_slice_mut(&mut lives[..count]));
}
