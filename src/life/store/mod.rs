//! The store: every distinct square of cells, kept once.
//!
//! A two-state leaf is a plane. A leaf with more states is a branch whose children are its planes (or, past four
//! planes, a branch of two such branches), so nothing but `leaf_plane` and `join_planes` has to know about states.

mod arena;
mod content;
mod gc;
mod index;
mod intern;
mod key;
mod marking;
mod node;
mod nodes;
mod prefetch;
#[cfg(feature = "threads")]
mod shared;

use super::error::{Result, UniverseError};
pub(crate) use super::plane::{MAX_PLANES, Plane};
use arena::Arena;
use gc::Gc;
use index::Index;
pub(crate) use node::{Branch, Id, LEAF_LEVEL, Leaf, Memo, Pin, Quad, column_span, paint_row};
pub(crate) use nodes::Nodes;
use rustc_hash::FxHashMap;
#[cfg(feature = "threads")]
pub(crate) use shared::Share;
use std::sync::{Arc, Weak};

/// The memory for a node: its slot, and the most that its share of a hash table can average.
const NODE_BYTES: usize = 32 + 10;

const DEFAULT_BUDGET: usize = 2 << 30;

/// The bits in a slot number. Fewer leave more for the hash in an index entry, and the least holds the default budget.
const SLOT_BITS: std::ops::RangeInclusive<u32> = 26..=30;

pub(crate) struct Store {
    arena: Arena,
    index: Index,
    len: usize,
    /// The bits that a slot number can have. It never shrinks, since a smaller budget leaves nodes where they are.
    slot_mask: u32,
    plane_count: usize,
    planes_added: u64,
    budget: usize,
    /// The part of the budget that is in use outside the store.
    external_bytes: usize,
    pins: Vec<Weak<node::Pinned>>,
    gc: Gc,
    /// Hops that were overwritten by one of another length, by node and tag. See [`Store::keep_old_hops`].
    old_hops: Option<FxHashMap<(Id, u16), Id>>,
}

fn slot_mask(budget: usize) -> u32 {
    let bits = (budget / NODE_BYTES / 7 * 8 + 1).ilog2() + 1;
    (1 << bits.clamp(*SLOT_BITS.start(), *SLOT_BITS.end())) - 1
}

impl Store {
    pub fn new(states: u16) -> Self {
        Self {
            arena: Arena::new(),
            index: Index::new(slot_mask(DEFAULT_BUDGET)),
            len: 0,
            slot_mask: slot_mask(DEFAULT_BUDGET),
            plane_count: (states - 1).ilog2() as usize + 1,
            budget: DEFAULT_BUDGET,
            planes_added: 0,
            external_bytes: 0,
            pins: Vec::new(),
            gc: Gc::default(),
            old_hops: None,
        }
    }

    /// How many planes a leaf has.
    pub fn plane_count(&self) -> usize {
        self.plane_count
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        if slot_mask(bytes) > self.slot_mask {
            self.slot_mask = slot_mask(bytes);
            self.reindex_now();
        }
    }

    pub fn set_external_bytes(&mut self, bytes: usize) {
        self.external_bytes = bytes;
    }

    /// How many nodes there are, garbage included.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// How many planes have been new to the store, over its whole life.
    pub fn planes_added(&self) -> u64 {
        self.planes_added
    }

    /// How many nodes fit in the budget.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        (self.budget.saturating_sub(self.external_bytes) / NODE_BYTES)
            .min(self.slot_mask as usize / 8 * 7)
    }

    pub fn out_of_memory(&self) -> UniverseError {
        UniverseError::OutOfMemory { budget: self.budget }
    }

    /// Fails if the store is over budget. Operations that cannot stop for garbage collection call it as they go.
    pub fn check_budget(&self) -> Result<()> {
        if self.len() > self.capacity() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    pub fn pin(&mut self, id: Id) -> Pin {
        if self.pins.len() == self.pins.capacity() {
            self.pins.retain(|pin| pin.strong_count() > 0);
            self.pins.reserve(self.pins.len());
        }
        let pin = Pin(Arc::default());
        pin.set(id);
        self.pins.push(Arc::downgrade(&pin.0));
        pin
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> &Branch {
        self.arena.branch(id)
    }

    /// For writing the memos and caches of any node but the empty one. The children must not be changed.
    #[inline(always)]
    pub fn branch_mut(&mut self, id: Id) -> &mut Branch {
        self.arena.branch_mut(id)
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> Quad {
        self.branch(id).children
    }

    #[inline(always)]
    pub fn plane(&self, id: Id) -> &Plane {
        self.arena.plane(id)
    }

    /// The node with these four quarters.
    pub fn join(&mut self, children: Quad) -> Id {
        self.intern(&children)
    }

    /// The leaf with these planes, of which the first `plane_count` are read.
    pub fn add_leaf(&mut self, planes: &[Plane]) -> Id {
        let mut ids = [Id::EMPTY; MAX_PLANES];
        for (id, plane) in ids.iter_mut().zip(&planes[..self.plane_count]) {
            *id = self.intern(plane);
        }
        self.join_planes(&ids[..self.plane_count])
    }

    /// The same for many leaves, whose lookups overlap. `ids` has room for an id a plane, and gets the leaves' first.
    pub fn add_leaves(&mut self, planes: &[Plane], ids: &mut [Id]) {
        self.intern_all(planes, ids);
        let count = self.plane_count;
        for leaf in 0..planes.len() / count {
            ids[leaf] = self.join_planes(&ids[leaf * count..][..count]);
        }
    }

    /// The leaf with these planes, from the lowest bit of a state on. Any that are left out are empty.
    #[inline]
    pub fn join_planes(&mut self, planes: &[Id]) -> Id {
        let four = |first: usize| {
            std::array::from_fn(|bit| planes.get(first + bit).copied().unwrap_or_default())
        };
        match self.plane_count {
            1 => planes[0],
            2..=4 => self.join(four(0)),
            _ => {
                let halves = [self.join(four(0)), self.join(four(4)), Id::EMPTY, Id::EMPTY];
                self.join(halves)
            }
        }
    }

    /// Plane number `bit` of a leaf.
    #[inline]
    pub fn leaf_plane(&self, leaf: Id, bit: usize) -> &Plane {
        self.plane(match self.plane_count {
            1 => leaf,
            2..=4 => self.children(leaf)[bit],
            _ => self.children(self.children(leaf)[bit / 4])[bit % 4],
        })
    }

    pub fn leaf(&self, id: Id) -> Leaf {
        let mut leaf = Leaf::default();
        for bit in 0..self.plane_count {
            leaf.0[bit] = *self.leaf_plane(id, bit);
        }
        leaf
    }

    /// The cells of a leaf whose state is not 0.
    #[inline]
    pub fn occupied(&self, leaf: Id) -> Plane {
        if self.plane_count == 1 { *self.plane(leaf) } else { self.leaf(leaf).occupied() }
    }
}
