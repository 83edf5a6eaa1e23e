//! The mark phase of garbage collection. It keeps the nodes that are needed, and then the best memos that fit.
//!
//! Most memos are used once and never again, while a few serve the whole pattern again and again. Evicting by age alone
//! would let the first kind push out the second, so a memo's worth (the work it has saved) counts for more than its
//! age.

use super::arena::{Arena, SlotSet};
use super::node::{Branch, Id, Quad};
use super::prefetch::prefetch;
use std::ops::Range;

/// About half a millisecond's worth of nodes.
pub(super) const SLICE: usize = 1 << 14;

/// A memo's priority. Those of rank 0 are kept first.
type Rank = u8;
const NO_MEMO: Rank = Rank::MAX;

/// The most nodes that are visited together, so that their cache misses overlap.
const GROUP: usize = 256;

/// Looking at this many ranks takes about as long as visiting a node.
const RANKS_PER_VISIT: usize = 8;

pub(super) struct Marking {
    kept: SlotSet,
    count: usize,
    /// Branches that are kept, and whose children may not be yet.
    to_visit: Vec<Id>,
    /// Memos are kept, best rank first, until this many nodes are.
    quota: usize,
    clock: u8,
    /// Each slot's rank, for the slots that have been ranked so far.
    ranks: Vec<Rank>,
    /// How many memos have each rank.
    rank_counts: [usize; NO_MEMO as usize + 1],
    /// The ranks that the current sweep of the slots keeps.
    sweep: Range<usize>,
    cursor: usize,
}

/// Halving a memo's worth costs as much rank as 16 ticks without use, which is the time in which the store fills once.
fn rank(branch: &Branch, clock: u8) -> Rank {
    if branch.leap == Id::UNKNOWN && branch.hop_tag == 0 {
        return NO_MEMO;
    }
    let quarter_halvings = u32::from(branch.worth).pow(4).leading_zeros() as u8;
    2 * quarter_halvings + clock.wrapping_sub(branch.last_used) / 2
}

impl Marking {
    pub fn new(arena: &Arena, quota: usize, clock: u8) -> Self {
        Self {
            kept: arena.new_set(),
            count: 0,
            to_visit: Vec::new(),
            quota,
            clock,
            ranks: Vec::with_capacity(if quota > 0 { arena.capacity() } else { 0 }),
            rank_counts: [0; _],
            sweep: 0..0,
            cursor: arena.capacity(),
        }
    }

    pub fn quota(&self) -> usize {
        self.quota
    }

    /// The slots to keep, and how many they are.
    pub fn finish(self) -> (SlotSet, usize) {
        (self.kept, self.count)
    }

    /// Keeps a node and all below it.
    #[inline(always)]
    pub fn keep(&mut self, id: Id) {
        if self.kept.insert(id.slot()) {
            self.count += 1;
            if !id.is_plane() {
                self.to_visit.push(id);
            }
        }
    }

    #[inline(always)]
    pub fn keep_with_memos(&mut self, arena: &Arena, id: Id) {
        self.keep(id);
        if !id.is_plane() {
            let Branch { leap, hop, .. } = *arena.branch(id);
            [leap, hop].into_iter().filter(|&id| id != Id::UNKNOWN).for_each(|id| self.keep(id));
        }
    }

    /// Returns whether the marking is complete.
    pub fn mark_some(&mut self, arena: &Arena) -> bool {
        let mut work = 0;
        while work < SLICE {
            work += if !self.to_visit.is_empty() {
                self.visit_group(arena)
            } else if self.count >= self.quota {
                return true;
            } else if self.ranks.len() < arena.capacity() {
                self.rank_some(arena)
            } else if self.cursor < self.ranks.len() {
                self.sweep_some(arena)
            } else if self.sweep.end < usize::from(NO_MEMO) {
                self.start_next_sweep()
            } else {
                return true;
            };
        }
        false
    }

    #[inline(never)]
    fn visit_group(&mut self, arena: &Arena) -> usize {
        let mut quads = [Quad::default(); GROUP];
        let first = self.to_visit.len().saturating_sub(GROUP);
        let quads = &mut quads[..self.to_visit.len() - first];
        for (quad, id) in quads.iter_mut().zip(self.to_visit.drain(first..)) {
            *quad = arena.branch(id).children;
        }
        quads.as_flattened().iter().for_each(|&child| self.keep(child));
        quads.len()
    }

    #[inline(never)]
    fn rank_some(&mut self, arena: &Arena) -> usize {
        for slot in self.ranks.len()..arena.capacity().min(self.ranks.len() + SLICE) {
            let branch = arena.occupant(slot).filter(|id| !id.is_plane());
            let rank = branch.map_or(NO_MEMO, |id| rank(arena.branch(id), self.clock));
            self.rank_counts[usize::from(rank)] += 1;
            self.ranks.push(rank);
        }
        SLICE
    }

    /// Keeps the sweep's next few memos: fewer as the quota comes near, since each may hold a large tree.
    #[inline(never)]
    fn sweep_some(&mut self, arena: &Arena) -> usize {
        let (start, most) = (self.cursor, ((self.quota - self.count) / GROUP).clamp(1, GROUP));
        let (mut slots, mut found) = ([0; GROUP], 0);
        for (slot, &rank) in (start..).zip(&self.ranks[start..]).take(SLICE) {
            slots[found % GROUP] = slot;
            found += usize::from(self.sweep.contains(&usize::from(rank)));
            self.cursor = slot + 1;
            if found == most {
                break;
            }
        }
        prefetch(&slots[..found], |&slot| arena.slot(slot).touch());
        slots[..found].iter().for_each(|&slot| self.keep_with_memos(arena, Id::branch(slot)));
        found + (self.cursor - start) / RANKS_PER_VISIT
    }

    /// Chooses the next ranks to sweep: as many as should fit, so that the quota runs out only among the worst ranks.
    fn start_next_sweep(&mut self) -> usize {
        let (mut memos, room) = (0, (self.quota - self.count) / 3);
        self.sweep.start = self.sweep.end;
        for &next in &self.rank_counts[self.sweep.start..usize::from(NO_MEMO)] {
            if memos > 0 && next > room.saturating_sub(memos) {
                break;
            }
            memos += next;
            self.sweep.end += 1;
        }
        self.cursor = 0;
        1
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Id, Memo, NODE_BYTES, Nodes, Store};

    #[test]
    fn a_memo_of_worth_outlasts_newer_ones_that_were_used_once() {
        let mut store = Store::new(2);
        store.set_budget(1000 * NODE_BYTES);
        let use_memo = |store: &mut Store, row: u16| {
            let leaf = store.add_leaf(&[[row; 16]]);
            let (id, clock) = (store.join([leaf; 4]), store.clock());
            let was_known = store.consult(id, Memo::Leap, clock, 1) != Id::UNKNOWN;
            store.branch_mut(id).leap = leaf;
            assert!(store.run_gc(&Vec::new, &mut || false).unwrap());
            was_known
        };
        for row in 2..500 {
            use_memo(&mut store, 1);
            use_memo(&mut store, row);
        }
        (500..1200).for_each(|row| _ = use_memo(&mut store, row));
        assert!(use_memo(&mut store, 1));
        assert!(!use_memo(&mut store, 600));
    }
}
