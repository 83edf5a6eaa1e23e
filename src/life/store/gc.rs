//! Incremental garbage collection: marking, and then rebuilding the index, a short slice at a time.
//!
//! Neither phase moves a node, so trees can be read and drawn between any two slices. Only adding a node has to wait.
//! `compact` does move nodes, all at once.

use super::content::Content;
use super::index::Index;
use super::marking::{Marking, SLICE};
use super::{Arena, Id, Nodes, Pin, Result, Store, UniverseError};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How often the clock ticks while the store goes from empty to full.
const TICKS_PER_FILL: usize = 16;

/// Fewer nodes than this are never worth collecting early.
const TOLERATED_GARBAGE: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Gc {
    phase: Option<Phase>,
    clock: u8,
    /// The store's length at the last tick.
    ticked_at: usize,
    collections: u64,
    /// How many nodes the last collection left.
    survivors: usize,
}

enum Phase {
    Mark(Box<Marking>),
    Reindex { cursor: usize },
}

impl Gc {
    /// The time to write in a memo's `last_used`, when the store has `len` nodes.
    #[inline(always)]
    pub fn clock(&mut self, len: usize, capacity: usize) -> u8 {
        if len >= self.ticked_at + capacity / TICKS_PER_FILL {
            (self.ticked_at, self.clock) = (len, self.clock.wrapping_add(1));
        }
        self.clock
    }

    #[inline(always)]
    pub fn is_under_way(&self) -> bool {
        self.phase.is_some()
    }
}

impl Store {
    /// The number of garbage collections so far. When it changes, ids that are not pinned may be invalid.
    pub fn collections(&self) -> u64 {
        self.gc.collections
    }

    /// Runs any garbage collection that is due, and returns false if `should_pause` stopped it first. It keeps what is
    /// pinned, the nodes `in_use` with their memos, and the best of the other memos.
    pub fn run_gc(
        &mut self,
        in_use: &dyn Fn() -> Vec<Id>,
        should_pause: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        while self.needs_gc() {
            if self.gc.phase.is_none() {
                self.start_collection(&in_use(), self.capacity() / 8 * 5);
            }
            let is_last_resort =
                matches!(&self.gc.phase, Some(Phase::Mark(marking)) if marking.quota() == 0);
            let collections = self.collections();
            self.work_on_phase();
            // With less room than this, nearly all the time would go on collecting.
            if self.collections() != collections && self.len() > self.capacity() / 8 * 7 {
                self.finish_gc();
                if is_last_resort {
                    return Err(self.out_of_memory());
                }
                self.start_collection(&in_use(), 0);
            }
            if self.gc.phase.is_some() && should_pause() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Finishes any collection in progress, which makes it safe to add nodes.
    fn finish_gc(&mut self) {
        while self.gc.phase.is_some() {
            self.work_on_phase();
        }
    }

    /// As `run_gc`, but collects well before the budget is full. Steppers use it, as their old nodes are only garbage.
    pub fn run_gc_early(&mut self, should_pause: &mut dyn FnMut() -> bool) -> Result<bool> {
        if self.gc.phase.is_none() && self.len() > 4 * self.gc.survivors + TOLERATED_GARBAGE {
            self.start_collection(&[], self.len() / 8);
        }
        self.run_gc(&Vec::new, should_pause)
    }

    /// Runs an operation that adds nodes. If it runs out of memory, all that is not pinned is collected and it is
    /// retried.
    pub fn retrying_after_gc<T>(
        &mut self,
        mut operation: impl FnMut(&mut Store) -> Result<T>,
    ) -> Result<T> {
        self.finish_gc();
        match operation(self) {
            Err(UniverseError::OutOfMemory { .. }) => {
                self.start_collection(&[], 0);
                self.finish_gc();
                operation(self)
            }
            outcome => outcome,
        }
    }

    pub(super) fn reindex_now(&mut self) {
        self.finish_gc();
        self.start_reindex();
        self.finish_gc();
    }

    fn start_collection(&mut self, in_use: &[Id], quota: usize) {
        let mut marking = Marking::new(&self.arena, quota, self.gc.clock);
        for pin in self.pins.iter().filter_map(|pin| pin.upgrade().map(Pin)) {
            marking.keep(pin.get());
        }
        in_use.iter().for_each(|&id| marking.keep_with_memos(&self.arena, id));
        self.gc.phase = Some(Phase::Mark(Box::new(marking)));
    }

    fn start_reindex(&mut self) {
        self.index.restart(self.slot_mask);
        self.gc.phase = Some(Phase::Reindex { cursor: 0 });
    }

    fn work_on_phase(&mut self) {
        match self.gc.phase.take() {
            None => {}
            Some(Phase::Mark(mut marking)) => {
                if marking.mark_some(&self.arena) {
                    let (kept, count) = marking.finish();
                    self.arena.retain(kept);
                    self.len = count;
                    (self.gc.ticked_at, self.gc.survivors) = (self.len(), self.len());
                    self.gc.collections += 1;
                    self.old_hops = None;
                    self.start_reindex();
                } else {
                    self.gc.phase = Some(Phase::Mark(marking));
                }
            }
            Some(Phase::Reindex { mut cursor }) => {
                if self.index.empty_some(SLICE * 4) {
                    let end = (cursor + SLICE).min(self.arena.capacity());
                    self.reindex(cursor..end);
                    cursor = end;
                }
                if cursor < self.arena.capacity() {
                    self.gc.phase = Some(Phase::Reindex { cursor });
                }
            }
        }
    }

    #[inline(never)]
    fn reindex(&mut self, slots: Range<usize>) {
        let key =
            |id: Id| if id.is_plane() { self.plane(id).key() } else { self.children(id).key() };
        let nodes: Vec<_> =
            slots.filter_map(|slot| self.arena.occupant(slot)).map(|id| (key(id), id)).collect();
        self.enter_all(&nodes);
        for &(_, id) in nodes.iter().filter(|(_, id)| !id.is_plane()) {
            self.forget_freed_memos(id);
        }
    }

    fn forget_freed_memos(&mut self, id: Id) {
        let is_freed = |memo: Id| memo != Id::UNKNOWN && !self.arena.holds(memo);
        let (leap, hop) = (is_freed(self.branch(id).leap), is_freed(self.branch(id).hop));
        if leap {
            self.branch_mut(id).leap = Id::UNKNOWN;
        }
        if hop {
            self.branch_mut(id).hop = Id::UNKNOWN;
        }
    }

    /// Moves what is pinned into as little memory as holds it, and gives the rest back to the allocator.
    pub fn compact(&mut self) {
        let old = std::mem::replace(&mut self.arena, Arena::new());
        (self.index, self.len) = (Index::new(self.slot_mask), 0);
        self.gc = Gc { collections: self.collections() + 1, ..Gc::default() };
        self.old_hops = None;
        let mut moved = FxHashMap::default();
        for pin in self.pins.iter().filter_map(|pin| pin.upgrade().map(Pin)).collect::<Vec<_>>() {
            pin.set(self.move_in(&old, pin.get(), &mut moved));
        }
    }

    fn move_in(&mut self, old: &Arena, id: Id, moved: &mut FxHashMap<Id, Id>) -> Id {
        if id.is_empty() || id.is_plane() {
            return self.intern(old.plane(id));
        }
        if let Some(&new) = moved.get(&id) {
            return new;
        }
        let children = old.branch(id).children.map(|child| self.move_in(old, child, moved));
        let new = self.join(children);
        moved.insert(id, new);
        new
    }
}
