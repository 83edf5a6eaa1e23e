//! HashLife's base case on the store's own leaves, for the rules that the kernel computes.

use super::leaves::{LeafBatch, Leaves};
use crate::life::kernel::Kernel;
use crate::life::plane::Plane;
use crate::life::store::{LEAF_LEVEL, Nodes, Store};

pub(in crate::life::engine) struct PlaneLeaves {
    kernel: Kernel,
    planes: Vec<Plane>,
}

/// A clone leaves out the large scratch buffer, since every threaded step makes one.
impl Clone for PlaneLeaves {
    fn clone(&self) -> Self {
        Self::new(self.kernel.clone())
    }
}

impl PlaneLeaves {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, planes: Vec::new() }
    }

    pub(super) fn advance_two_states(&mut self, store: &mut impl Nodes, batch: LeafBatch) -> u64 {
        // Fetching all the leaves first overlaps their cache misses.
        self.planes.clear();
        self.planes.extend(batch.quads.as_flattened().iter().map(|&id| store.cells(id)));
        self.kernel.advance_leaves(&mut self.planes, batch.generations, batch.odd);
        store.intern_all(&self.planes[..batch.quads.len()], batch.futures);
        self.work(batch.generations)
    }

    fn work(&self, generations: u32) -> u64 {
        50 + self.kernel.cost() * 8 * u64::from(generations) / 1000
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
        batch.futures.clear();
        batch.futures.extend(batch.quads.iter().map(|&quad| {
            if batch.generations == 0 {
                return store.leaf_window(quad, 8, 8);
            }
            let planes = |bit| quad.map(|id| store.leaf_plane(id, bit));
            let leaf = self.kernel.advance_states(planes, batch.generations);
            store.add_leaf(&leaf)
        }));
        self.work(batch.generations)
    }
}
