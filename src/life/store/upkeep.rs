//! Collecting garbage and growing the hash tables, a short slice at a time.
//!
//! Nodes never move, so the trees can be read and drawn between any two slices. Only adding a node has to wait.

use super::index::Index;
use super::intern::Content;
use super::marking::Marking;
use super::{Arena, Id, Result, Store, UniverseError};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// About half a millisecond's worth of nodes.
pub(super) const SLICE: usize = 1 << 14;

const REINDEX_GROUP: usize = 256;

/// How often the clock ticks while the store goes from empty to full.
const TICKS_PER_FILL: usize = 16;

/// Fewer nodes than this are never worth collecting early.
const TOLERATED_GARBAGE: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Upkeep {
    chore: Option<Chore>,
    clock: u8,
    /// The store's length at the last tick.
    ticked_at: usize,
    collections: u64,
    /// How many nodes the last collection left.
    survivors: usize,
}

enum Chore {
    Mark(Box<Marking>),
    /// Refills the hash tables, or those of them that have grown.
    Reindex {
        branches: bool,
        planes: bool,
        cursor: usize,
    },
}

impl Store {
    /// The time to write in a memo's `last_used`.
    pub fn clock(&mut self) -> u8 {
        if self.len() >= self.upkeep.ticked_at + self.capacity() / TICKS_PER_FILL {
            self.upkeep.ticked_at = self.len();
            self.upkeep.clock = self.upkeep.clock.wrapping_add(1);
        }
        self.upkeep.clock
    }

    /// Changes whenever an id that is not pinned may have lost its meaning.
    pub fn collections(&self) -> u64 {
        self.upkeep.collections
    }

    pub fn needs_upkeep(&self) -> bool {
        self.upkeep.chore.is_some()
            || self.is_over_budget()
            || self.branches.is_crowded()
            || self.planes.is_crowded()
    }

    fn is_over_budget(&self) -> bool {
        self.len() > self.capacity()
    }

    /// Does the upkeep that is due, and returns false if `should_pause` stopped it first. A collection spares what
    /// is pinned, the nodes `in_use` with their memos, and the best of the other memos.
    pub fn keep_up(
        &mut self,
        in_use: &dyn Fn() -> Vec<Id>,
        should_pause: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        while self.needs_upkeep() {
            if self.upkeep.chore.is_none() {
                if self.is_over_budget() {
                    self.start_collection(&in_use(), self.capacity() / 8 * 5);
                } else {
                    self.start_reindex(self.branches.is_crowded(), self.planes.is_crowded());
                }
            }
            let is_last_resort =
                matches!(&self.upkeep.chore, Some(Chore::Mark(marking)) if marking.quota() == 0);
            let collections = self.collections();
            self.work_on_chore();
            // With less room than this, nearly all the time would go on collecting.
            if self.collections() != collections && self.len() > self.capacity() / 8 * 7 {
                self.finish_chore();
                if is_last_resort {
                    return Err(self.out_of_memory());
                }
                self.start_collection(&in_use(), 0);
            }
            if self.upkeep.chore.is_some() && should_pause() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes it safe to add nodes.
    fn finish_chore(&mut self) {
        while self.upkeep.chore.is_some() {
            self.work_on_chore();
        }
    }

    /// As `keep_up`, for when new nodes are not memos but plain garbage, which is not worth a full budget.
    pub fn tidy_up(&mut self, should_pause: &mut dyn FnMut() -> bool) -> Result<bool> {
        if self.upkeep.chore.is_none() && self.len() > 4 * self.upkeep.survivors + TOLERATED_GARBAGE
        {
            self.start_collection(&[], self.len() / 8);
        }
        self.keep_up(&Vec::new, should_pause)
    }

    /// Runs an operation that adds nodes. If it runs out of memory, it gets a second try with nothing but what is
    /// pinned in its way.
    pub fn with_room<T>(
        &mut self,
        mut operation: impl FnMut(&mut Store) -> Result<T>,
    ) -> Result<T> {
        self.finish_chore();
        match operation(self) {
            Err(UniverseError::OutOfMemory { .. }) => {
                self.start_collection(&[], 0);
                self.finish_chore();
                operation(self)
            }
            outcome => outcome,
        }
    }

    pub(super) fn reindex_now(&mut self) {
        self.finish_chore();
        self.start_reindex(true, true);
        self.finish_chore();
    }

    #[cold]
    pub(super) fn grow_now(&mut self) {
        self.start_reindex(self.branches.is_crowded(), self.planes.is_crowded());
        self.finish_chore();
    }

    fn start_collection(&mut self, in_use: &[Id], quota: usize) {
        let mut marking = Marking::new(&self.arena, quota, self.upkeep.clock);
        self.pins.iter().filter_map(|pin| pin.upgrade()).for_each(|pin| marking.keep(pin.get()));
        in_use.iter().for_each(|&id| marking.keep_with_memos(&self.arena, id));
        self.upkeep.chore = Some(Chore::Mark(Box::new(marking)));
    }

    fn start_reindex(&mut self, branches: bool, planes: bool) {
        if branches {
            self.branches.restart(self.slot_mask);
        }
        if planes {
            self.planes.restart(self.slot_mask);
        }
        self.upkeep.chore = Some(Chore::Reindex { branches, planes, cursor: 0 });
    }

    fn work_on_chore(&mut self) {
        match self.upkeep.chore.take() {
            None => {}
            Some(Chore::Mark(mut marking)) => {
                if marking.mark_some(&self.arena) {
                    let (kept, count) = marking.finish();
                    self.planes.len = self.arena.retain(kept);
                    self.branches.len = count - self.planes.len;
                    (self.upkeep.ticked_at, self.upkeep.survivors) = (self.len(), self.len());
                    self.upkeep.collections += 1;
                    self.start_reindex(true, true);
                } else {
                    self.upkeep.chore = Some(Chore::Mark(marking));
                }
            }
            Some(Chore::Reindex { branches, planes, mut cursor }) => {
                if self.branches.clear_some(SLICE * 4) && self.planes.clear_some(SLICE * 4) {
                    let end = (cursor + SLICE).min(self.arena.capacity());
                    self.reindex(cursor..end, branches, planes);
                    cursor = end;
                }
                if cursor < self.arena.capacity() {
                    self.upkeep.chore = Some(Chore::Reindex { branches, planes, cursor });
                }
            }
        }
    }

    #[inline(never)]
    fn reindex(&mut self, slots: Range<usize>, branches: bool, planes: bool) {
        let (mut branch_entries, mut plane_entries) = (Vec::new(), Vec::new());
        for start in slots.clone().step_by(REINDEX_GROUP) {
            for slot in start..slots.end.min(start + REINDEX_GROUP) {
                match self.arena.occupant(slot) {
                    Some(id) if id.is_plane() && planes => {
                        plane_entries.push((self.plane(id).hash(), slot))
                    }
                    Some(id) if !id.is_plane() && branches => {
                        // After a collection both tables are refilled.
                        if planes {
                            self.forget_freed_memos(id);
                        }
                        branch_entries.push((self.children(id).hash(), slot));
                    }
                    _ => {}
                }
            }
            self.branches.insert_all(&branch_entries);
            self.planes.insert_all(&plane_entries);
            branch_entries.clear();
            plane_entries.clear();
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
        (self.branches, self.planes) = (Index::new(self.slot_mask), Index::new(self.slot_mask));
        self.upkeep = Upkeep { collections: self.collections() + 1, ..Upkeep::default() };
        let mut moved = FxHashMap::default();
        for pin in self.pins.iter().filter_map(|pin| pin.upgrade()).collect::<Vec<_>>() {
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
