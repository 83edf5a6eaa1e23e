//! Playing one cycle, in any order as far as that gives the same result.

use super::Machine;
use super::cells::{CellSet, differences};
use super::cohorts::CohortId;
use super::commit::{Moments, Twins};
use super::effect::{Effect, Plan};
use super::observer::Observer;
use super::ordered::Order;
use crate::corewar::operation::Opcode;

/// Buffers that mean nothing between two cycles.
#[derive(Default)]
pub(super) struct Workspace {
    /// The cells whose bytes change at some point of the cycle.
    pub volatile: CellSet,
    /// The cells that the cycle's writers read.
    read: CellSet,
    pub order: Order,
    pub written: Moments,
    /// Cohorts that have forked, and where their children start.
    pub forks: Vec<(CohortId, u16)>,
    pub twins: Twins,
}

pub(super) struct Cycle<'a, O> {
    pub machine: &'a mut Machine,
    pub work: &'a mut Workspace,
    pub observer: &'a mut O,
}

impl<O: Observer> Cycle<'_, O> {
    /// Plays the turns that are due, and returns a measure of the work.
    pub fn play(mut self) -> u64 {
        let Machine { schedule, cycle, .. } = &mut *self.machine;
        let [mut executing, fetching] = schedule.take(*cycle);
        let mut turns = executing.len() + fetching.len();

        if self.observer.wants_every_turn() {
            executing.iter().chain(&fetching).for_each(|&id| self.enqueue(id));
            turns += self.play_in_order();
        } else {
            turns += self.play_in_any_order(&mut executing, &fetching);
        }
        self.machine.schedule.recycle(self.machine.cycle, [executing, fetching]);
        if !self.work.forks.is_empty() {
            self.finish_forks();
        }
        turns as u64
    }

    /// Returns how many turns needed an order after all.
    #[inline(always)]
    fn play_in_any_order(&mut self, executing: &mut [CohortId], fetching: &[CohortId]) -> usize {
        let mut count = 0;
        for index in 0..executing.len() {
            let pending = self.machine.cohorts[executing[index]].pending;
            if matches!(pending, Some(Opcode::St | Opcode::Sti)) {
                executing.swap(count, index);
                count += 1;
            }
        }
        let (writers, readers) = executing.split_at(count);
        if writers.is_empty() {
            self.play_readers::<false>(readers, fetching);
            return 0;
        }

        let is_foreseen = self.find_volatile_cells(writers);
        if is_foreseen {
            self.play_readers::<true>(readers, fetching);
        } else {
            readers.iter().chain(fetching).for_each(|&id| self.open_early(id));
        }
        if !is_foreseen || self.work.order.has_open_turns() {
            writers.iter().for_each(|&id| self.enqueue(id));
            return self.play_in_order();
        }
        writers.iter().for_each(|&id| self.commit(id));
        0
    }

    /// Plays the turns that read no volatile cell, and opens the others.
    fn play_readers<const CAUTIOUS: bool>(
        &mut self,
        executing: &[CohortId],
        fetching: &[CohortId],
    ) {
        for &id in executing {
            if !self.try_commit::<CAUTIOUS>(id) {
                self.open_early(id);
            }
        }
        for &id in fetching {
            if !self.try_fetch::<CAUTIOUS>(id) {
                self.open_early(id);
            }
        }
    }

    /// Returns whether the cells found are sure, which they are unless a writer reads one.
    #[inline(always)]
    fn find_volatile_cells(&mut self, writers: &[CohortId]) -> bool {
        let Workspace { volatile, read, .. } = &mut *self.work;
        volatile.clear();
        read.clear();
        for &id in writers {
            let reads = |address, length: u8| read.insert(address, (1 << length) - 1);
            let plan = match self.machine.cohorts[id].pending {
                Some(Opcode::St) => Plan::new(Opcode::St, id, self.machine, reads),
                _ => Plan::new(Opcode::Sti, id, self.machine, reads),
            };
            if let Effect::Write { address, value } = plan.effect {
                let old = *self.machine.arena.bytes.read(address);
                volatile.insert(address, differences(old, value.to_be_bytes()));
            }
        }
        !read.overlaps(volatile)
    }
}
