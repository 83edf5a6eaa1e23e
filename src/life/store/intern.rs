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
    /// Keeps the hops of every length, for a while. A node has room for one, which is enough for a run that moves on.
    /// But if a few cells are edited between short runs, nearly the same nodes are asked for each length again.
    pub fn keep_old_hops(&mut self) {
        self.old_hops.get_or_insert_default();
    }

    #[cold]
    fn set_hop_aside(&mut self, id: Id) {
        let (branch, limit) = (*self.branch(id), self.len);
        if let Some(hops) = self.old_hops.as_mut().filter(|_| branch.hop != Id::UNKNOWN) {
            hops.insert((id, branch.hop_tag), branch.hop);
        }
        self.old_hops.take_if(|hops| hops.len() > limit);
    }

    #[cold]
    fn restore_hop(&mut self, id: Id, tag: u16) {
        if let Some(hop) = self.old_hops.as_mut().and_then(|hops| hops.remove(&(id, tag))) {
            self.remember(id, Memo::Hop { tag }, hop);
        }
    }

    /// The tag of a hop that is wanted, if old hops are kept and the node has one of another length.
    #[inline(always)]
    fn other_hop(&self, id: Id, memo: Memo) -> Option<u16> {
        let Memo::Hop { tag } = memo else { return None };
        (self.old_hops.is_some() && ![0, tag].contains(&self.branch(id).hop_tag)).then_some(tag)
    }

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
        if let Some(tag) = self.other_hop(id, memo) {
            self.restore_hop(id, tag);
        }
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
        if self.other_hop(id, memo).is_some() {
            self.set_hop_aside(id);
        }
        let branch = self.arena.branch_mut(id);
        match memo {
            Memo::Leap => branch.leap = future,
            Memo::Hop { tag } => (branch.hop, branch.hop_tag) = (future, tag),
        }
    }

    #[inline(always)]
    fn drop_repeats(&mut self, ids: &mut [Id], memo: Memo) -> usize {
        // Each node's memo is set temporarily, as a mark that the node has been seen.
        let mut count = 0;
        for place in 0..ids.len() {
            let id = ids[place];
            ids[count] = id;
            count += usize::from(self.recall(id, memo) == Id::UNKNOWN);
            self.remember(id, memo, id);
        }
        for &id in &ids[..count] {
            self.remember(id, memo, Id::UNKNOWN);
        }
        count
    }

    #[inline(always)]
    fn clock(&mut self) -> u8 {
        self.gc.clock(self.len, self.capacity())
    }

    #[inline(always)]
    fn collections(&self) -> u64 {
        Store::collections(self)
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
