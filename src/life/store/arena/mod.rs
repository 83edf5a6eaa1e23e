//! The slots that nodes live in.

#[cfg(feature = "threads")]
pub(super) mod sharing;

use super::node::{Branch, Id};
use crate::life::plane::Plane;
use bytemuck::{Pod, Zeroable};

/// Slots come in chunks that never move, so growing copies nothing: it neither stalls nor doubles the peak memory.
pub(super) const CHUNK_SLOTS: usize = 1 << 12;

const MAX_CHUNKS_AHEAD: usize = 32;

/// Half a cache line, holding a branch or a plane.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Slot([u32; 8]);

impl Slot {
    /// Reads it, to bring it into the cache.
    #[inline(always)]
    pub fn touch(&self) -> u32 {
        self.0[0]
    }
}

/// One bit a slot.
#[derive(Clone, Default)]
pub(super) struct SlotSet(Vec<u64>);

impl SlotSet {
    pub fn contains(&self, slot: usize) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 == 1
    }

    /// Whether the slot was not in the set before.
    pub fn insert(&mut self, slot: usize) -> bool {
        let fresh = !self.contains(slot);
        self.0[slot / 64] |= 1 << (slot % 64);
        fresh
    }
}

pub(crate) struct Arena {
    chunks: Vec<Box<[Slot; CHUNK_SLOTS]>>,
    taken: SlotSet,
    planes: SlotSet,
    /// No word of `taken` before this one has a free slot.
    cursor: usize,
}

impl Arena {
    /// An arena that holds only the empty node, whose zeros serve as a branch and as a plane.
    pub fn new() -> Self {
        let (taken, planes) = Default::default();
        let mut arena = Self { chunks: Vec::new(), taken, planes, cursor: 0 };
        arena.add_chunk();
        arena.taken.insert(0);
        arena
    }

    #[cold]
    fn add_chunk(&mut self) {
        // Each growth of a wasm memory may trigger the browser's garbage collector. Reserving room for many chunks and
        // freeing it at once makes the memory grow once for all of them.
        let ahead = (self.chunks.len() / 16).next_power_of_two().min(MAX_CHUNKS_AHEAD);
        if cfg!(target_arch = "wasm32") && self.chunks.len().is_multiple_of(ahead) {
            let mut room = Vec::<Slot>::new();
            _ = room.try_reserve_exact(ahead * CHUNK_SLOTS);
            std::hint::black_box(room);
        }
        self.chunks.push(bytemuck::zeroed_box());
        let words = self.capacity() / 64;
        self.taken.0.resize(words, 0);
        self.planes.0.resize(words, 0);
    }

    pub fn capacity(&self) -> usize {
        self.chunks.len() * CHUNK_SLOTS
    }

    #[inline(always)]
    pub fn slot(&self, slot: usize) -> &Slot {
        &self.chunks[slot / CHUNK_SLOTS][slot % CHUNK_SLOTS]
    }

    #[inline(always)]
    fn slot_mut(&mut self, slot: usize) -> &mut Slot {
        &mut self.chunks[slot / CHUNK_SLOTS][slot % CHUNK_SLOTS]
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> &Branch {
        bytemuck::cast_ref(self.slot(id.slot()))
    }

    #[inline(always)]
    pub fn branch_mut(&mut self, id: Id) -> &mut Branch {
        bytemuck::cast_mut(self.slot_mut(id.slot()))
    }

    #[inline(always)]
    pub fn plane(&self, id: Id) -> &Plane {
        bytemuck::cast_ref(self.slot(id.slot()))
    }

    /// Takes the lowest free slot, so that nodes that are made together are adjacent in memory.
    #[inline(always)]
    fn take_slot(&mut self) -> usize {
        while self.taken.0[self.cursor] == u64::MAX {
            self.cursor += 1;
            if self.cursor == self.taken.0.len() {
                self.add_chunk();
            }
        }
        let word = &mut self.taken.0[self.cursor];
        let bit = word.trailing_ones() as usize;
        *word |= 1 << bit;
        self.cursor * 64 + bit
    }

    #[inline(always)]
    pub fn add_branch(&mut self, branch: Branch) -> Id {
        let slot = self.take_slot();
        *self.slot_mut(slot) = bytemuck::cast(branch);
        Id::branch(slot)
    }

    #[inline(always)]
    pub fn add_plane(&mut self, plane: &Plane) -> Id {
        let slot = self.take_slot();
        self.planes.insert(slot);
        *self.slot_mut(slot) = bytemuck::cast(*plane);
        Id::plane(slot)
    }

    /// The node in a slot, unless the slot is free or the empty node's.
    #[inline]
    pub fn occupant(&self, slot: usize) -> Option<Id> {
        let id = if self.planes.contains(slot) { Id::plane(slot) } else { Id::branch(slot) };
        (slot != 0 && self.taken.contains(slot)).then_some(id)
    }

    pub fn holds(&self, id: Id) -> bool {
        self.taken.contains(id.slot())
    }

    /// A set that has only the empty node.
    pub(super) fn new_set(&self) -> SlotSet {
        let mut set = SlotSet(vec![0; self.taken.0.len()]);
        set.insert(0);
        set
    }

    /// Frees every slot that is not in `kept`.
    pub(super) fn retain(&mut self, kept: SlotSet) {
        self.planes.0.iter_mut().zip(&kept.0).for_each(|(planes, kept)| *planes &= kept);
        self.taken = kept;
        self.cursor = 0;
    }
}
