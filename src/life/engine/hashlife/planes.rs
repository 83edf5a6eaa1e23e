//! HashLife's base case on the store's own leaves, for the rules that the kernel computes.

use super::buffer::Buffer;
use super::leaves::{LEAF_WORK, LeafBatch, Leaves};
use crate::life::kernel::{GROUP, Kernel, LeafSquares};
use crate::life::plane::Plane;
use crate::life::store::{Id, LEAF_LEVEL, Nodes, Store};

pub(in crate::life::engine) struct PlaneLeaves {
    squares: LeafSquares,
    planes: Vec<Plane>,
    ids: Buffer<Id>,
}

/// A clone leaves out the large scratch buffer, since every threaded step makes one.
impl Clone for PlaneLeaves {
    fn clone(&self) -> Self {
        Self::new(self.squares.kernel().clone())
    }
}

impl PlaneLeaves {
    pub fn new(kernel: Kernel) -> Self {
        Self { squares: LeafSquares::new(kernel), planes: Vec::new(), ids: Buffer::default() }
    }

    pub(super) fn advance_two_states(&mut self, store: &mut impl Nodes, batch: LeafBatch) -> u64 {
        store.prefetch(batch.quads.as_flattened());
        let work = self.advance_planes(&batch, 1, |leaf, _| store.cells(leaf));
        store.intern_all(&self.planes, batch.futures);
        work
    }

    /// Puts the futures' planes in `planes`, leaf by leaf, and returns the estimated work for each.
    #[inline(always)]
    fn advance_planes(
        &mut self,
        batch: &LeafBatch,
        bits: usize,
        plane: impl Fn(Id, usize) -> Plane,
    ) -> u64 {
        self.planes.clear();
        for quads in batch.quads.chunks(GROUP) {
            self.squares.start(quads.len());
            for (square, &[nw, ne, sw, se]) in quads.iter().enumerate() {
                for bit in 0..bits {
                    let leaves = [plane(nw, bit), plane(ne, bit), plane(sw, bit), plane(se, bit)];
                    self.squares.load(square, bit, leaves.each_ref());
                }
            }
            self.squares.advance(batch.generations, batch.odd);
            for square in 0..quads.len() {
                self.planes.extend((0..bits).map(|bit| self.squares.middle(square, bit)));
            }
        }
        LEAF_WORK * bits as u64
            + self.squares.kernel().cost() * 6 * u64::from(batch.generations) / 1000
    }
}

impl Leaves for PlaneLeaves {
    fn level(&self) -> u32 {
        LEAF_LEVEL
    }

    fn advance(&mut self, store: &mut Store, batch: LeafBatch) -> u64 {
        if store.plane_count() == 1 {
            return self.advance_two_states(store, batch);
        }
        let bits = store.plane_count();
        let work = self.advance_planes(&batch, bits, |leaf, bit| *store.leaf_plane(leaf, bit));
        store.add_leaves(&self.planes, self.ids.resize(self.planes.len()));
        batch.futures.copy_from_slice(&self.ids[..batch.quads.len()]);
        work
    }
}
