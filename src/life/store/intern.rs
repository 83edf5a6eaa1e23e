//! Interning, which finds a node by its content or adds it if it is new, and access to a node's memos.

use super::arena::Slot;
use super::content::Content;
use super::index::Index;
use super::key::Key;
use super::prefetch::{GROUP, Group, prefetch};
use super::{Id, Memo, Nodes, Plane, Quad, Store};

/// The most nodes in a batch. It is lower under a small budget, since garbage collection must keep every open batch.
pub(super) const MAX_BATCH: usize = 1024;
const NODES_PER_BATCH_PLACE: usize = 512;

impl Store {
    /// Adds nodes that are already in the arena to the index.
    pub(super) fn enter_all(&mut self, nodes: &[(Key, Id)]) {
        for nodes in nodes.chunks(GROUP) {
            let buckets: Group<_> = nodes.iter().map(|&(key, _)| self.index.start(key).0).collect();
            prefetch(&buckets, |bucket| bucket.touch());
            drop(buckets);
            for &(key, id) in nodes {
                if id.is_plane() {
                    self.index.insert::<Plane>(key, id.slot(), &self.arena);
                } else {
                    self.index.insert::<Quad>(key, id.slot(), &self.arena);
                }
            }
        }
    }
}

impl Nodes for Store {
    type Slot = Slot;

    #[inline(always)]
    fn slot(&self, id: Id) -> &Slot {
        self.arena.slot(id.slot())
    }

    #[inline(always)]
    fn touch(slot: &Slot) -> u32 {
        slot.touch()
    }

    #[inline(always)]
    fn holds<C: Content>(slot: &Slot, content: &C) -> bool {
        C::stored(slot).equals(content)
    }

    #[inline(always)]
    fn children(&self, id: Id) -> Quad {
        Store::children(self, id)
    }

    #[inline(always)]
    fn cells(&self, id: Id) -> Plane {
        *self.plane(id)
    }

    #[inline(always)]
    fn recall(&self, id: Id, memo: Memo) -> Id {
        self.branch(id).recall(id, memo)
    }

    #[inline(always)]
    fn consult(&mut self, id: Id, memo: Memo, clock: u8, saving: u8) -> Id {
        let branch = self.arena.branch_mut(id);
        // The empty node is also the empty plane, so it has to stay all zeros.
        let clock = if id.is_empty() { 0 } else { clock };
        if branch.last_used != clock {
            (branch.last_used, branch.worth) = (clock, branch.worth.saturating_add(saving));
        }
        branch.recall(id, memo)
    }

    #[inline(always)]
    fn remember(&mut self, id: Id, memo: Memo, future: Id) {
        let branch = self.arena.branch_mut(id);
        match memo {
            Memo::Leap => branch.leap = future,
            Memo::Hop { tag } => (branch.hop, branch.hop_tag) = (future, tag),
        }
    }

    #[inline(always)]
    fn drop_repeats(&mut self, ids: &mut Vec<Id>, memo: Memo) {
        // Each node's memo is set temporarily, as a mark that the node has been seen.
        ids.retain(|&id| {
            let is_first = self.recall(id, memo) == Id::UNKNOWN;
            self.remember(id, memo, id);
            is_first
        });
        ids.iter().for_each(|&id| self.remember(id, memo, Id::UNKNOWN));
    }

    #[inline(always)]
    fn clock(&mut self) -> u8 {
        self.gc.clock(self.len, self.capacity())
    }

    #[inline(always)]
    fn batch_size(&self) -> usize {
        (self.capacity() / NODES_PER_BATCH_PLACE).clamp(1, MAX_BATCH)
    }

    #[inline(always)]
    fn needs_gc(&self) -> bool {
        self.gc.is_under_way() || self.len > self.capacity()
    }

    #[inline(always)]
    fn index(&self) -> &Index {
        &self.index
    }

    #[inline(always)]
    fn add<C: Content>(&mut self, content: &C, key: Key) -> Id {
        let id = content.add(&mut self.arena);
        self.planes_added += u64::from(C::IS_PLANE);
        self.len += 1;
        self.index.cover(id.slot());
        self.index.insert::<C>(key, id.slot(), &self.arena);
        id
    }
}
