//! The store: every distinct square of cells, kept once.
//!
//! A two-state leaf is a plane. A leaf with more states is a branch whose children are its planes (or, past four
//! planes, a branch of two such branches), so nothing but `leaf` and `add_leaf` has to know about states.

mod arena;
mod index;
mod node;
mod upkeep;

use super::error::{Result, UniverseError};
use arena::Arena;
use index::{Index, SLOT_BITS, hash_plane, hash_quad};
pub(crate) use node::{
    Branch, Id, LEAF_LEVEL, Leaf, MAX_PLANES, Plane, Quad, column_span, paint_row,
};
use std::cell::Cell;
use std::rc::{Rc, Weak};
use upkeep::Upkeep;

/// A slot, and the most that its share of a hash table can be on average.
const NODE_BYTES: usize = 32 + 12;

const DEFAULT_BUDGET: usize = 2 << 30;

/// Leaves the slot numbers some room for the nodes made between two looks at the budget.
const MAX_NODES: usize = (1 << SLOT_BITS) / 16 * 15;

/// Keeps a node, and all below it, from being collected.
pub(crate) type Pin = Rc<Cell<Id>>;

pub(crate) struct Store {
    arena: Arena,
    branches: Index,
    planes: Index,
    plane_count: usize,
    budget: usize,
    /// The part of the budget that is in use outside the store.
    lent: usize,
    pins: Vec<Weak<Cell<Id>>>,
    upkeep: Upkeep,
}

impl Store {
    pub fn new(states: u16) -> Self {
        Self {
            arena: Arena::new(),
            branches: Index::new(),
            planes: Index::new(),
            plane_count: (states - 1).ilog2() as usize + 1,
            budget: DEFAULT_BUDGET,
            lent: 0,
            pins: Vec::new(),
            upkeep: Upkeep::default(),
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
    }

    pub fn lend(&mut self, bytes: usize) {
        self.lent = bytes;
    }

    /// How many nodes there are, garbage included.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.branches.len + self.planes.len
    }

    /// How many nodes the budget pays for.
    #[inline(always)]
    fn capacity(&self) -> usize {
        (self.budget.saturating_sub(self.lent) / NODE_BYTES).min(MAX_NODES)
    }

    pub fn out_of_memory(&self) -> UniverseError {
        UniverseError::OutOfMemory { budget: self.budget }
    }

    /// For operations that cannot stop for a collection, to call as they go.
    pub fn check_budget(&self) -> Result<()> {
        if self.len() > self.capacity() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    pub fn pin(&mut self, id: Id) -> Pin {
        if self.pins.len() == self.pins.capacity() {
            self.pins.retain(|pin| pin.strong_count() > 0);
            self.pins.reserve(self.pins.len());
        }
        let pin = Rc::new(Cell::new(id));
        self.pins.push(Rc::downgrade(&pin));
        pin
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> &Branch {
        self.arena.branch(id)
    }

    /// A branch whose memos are of use at this time of the clock.
    #[inline(always)]
    pub fn consult(&mut self, id: Id, clock: u8) -> &Branch {
        let branch = self.arena.branch_mut(id);
        // The empty node is also the empty plane, so it has to stay all zeros.
        branch.last_used = if id.is_empty() { 0 } else { clock };
        branch
    }

    /// For the memos and caches of any node but the empty one. The children must stay as they are.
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
    #[inline]
    pub fn join(&mut self, children: Quad) -> Id {
        if children == [Id::EMPTY; 4] {
            Id::EMPTY
        } else {
            self.find_or_add_branch(children, hash_quad(children))
        }
    }

    /// Several joins at once. A lookup is two cache misses, the entry and then the node; taking each stage for all
    /// of them before deciding anything lets the processor overlap the misses.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, quads: [Quad; N]) -> [Id; N] {
        let mut hashes = [0; N];
        let mut ids = [Id::EMPTY; N];
        let mut found = [false; N];
        for i in 0..N {
            hashes[i] = hash_quad(quads[i]);
            ids[i] = Id::branch(self.branches.first_guess(hashes[i]));
        }
        for i in 0..N {
            found[i] = self.children(ids[i]) == quads[i];
        }
        for i in 0..N {
            if !found[i] {
                let is_empty = quads[i] == [Id::EMPTY; 4];
                ids[i] =
                    if is_empty { Id::EMPTY } else { self.find_or_add_branch(quads[i], hashes[i]) };
            }
        }
        ids
    }

    fn find_or_add_branch(&mut self, children: Quad, hash: u64) -> Id {
        match self.branches.find(hash, |slot| self.children(Id::branch(slot)) == children) {
            Ok(slot) => Id::branch(slot),
            Err(position) => {
                let id = self.arena.add_branch(Branch::new(children));
                self.branches.fill(position, hash, id.slot());
                self.branches.len += 1;
                if self.branches.is_full() {
                    self.grow_now();
                }
                id
            }
        }
    }

    /// The node of a plane, which under a two-state rule is a leaf.
    #[inline]
    pub fn add_plane(&mut self, plane: &Plane) -> Id {
        let words = |plane: &Plane| bytemuck::cast::<Plane, [u64; 4]>(*plane);
        let same = |other: [u64; 4]| {
            words(plane).iter().zip(other).fold(0, |diff, (a, b)| diff | a ^ b) == 0
        };
        if same([0; 4]) {
            return Id::EMPTY;
        }
        let hash = hash_plane(plane);
        match self.planes.find(hash, |slot| same(words(self.plane(Id::plane(slot))))) {
            Ok(slot) => Id::plane(slot),
            Err(position) => {
                let id = self.arena.add_plane(plane);
                self.planes.fill(position, hash, id.slot());
                self.planes.len += 1;
                if self.planes.is_full() {
                    self.grow_now();
                }
                id
            }
        }
    }

    /// The leaf with these planes, of which the first `plane_count` are read.
    pub fn add_leaf(&mut self, planes: &[Plane]) -> Id {
        if self.plane_count == 1 {
            return self.add_plane(&planes[0]);
        }
        let mut quads = [[Id::EMPTY; 4]; 2];
        for (id, plane) in quads.as_flattened_mut().iter_mut().zip(&planes[..self.plane_count]) {
            *id = self.add_plane(plane);
        }
        let [low, high] = quads.map(|quad| self.join(quad));
        if self.plane_count <= 4 { low } else { self.join([low, high, Id::EMPTY, Id::EMPTY]) }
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
