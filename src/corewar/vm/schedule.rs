//! When each cohort has its next turn.

use std::collections::VecDeque;

use super::cohorts::CohortId;
use crate::corewar::operation::{Opcode, Operation};

/// Longer than any operation but the forks, so that a slot holds the turns of a single cycle.
const WHEEL_SIZE: usize = 64;
/// A slot keeps a buffer of up to this many for its next use. Keeping the large ones would, once
/// round the wheel, cost more than the processes themselves.
const KEPT_CAPACITY: usize = 512;

#[derive(Clone)]
pub(super) struct Schedule {
    /// The cohorts that fetch in the next cycle.
    pub fetching: Vec<CohortId>,
    /// An empty buffer for the cycle after that.
    spare: Vec<CohortId>,
    /// The others, by the cycle in which their operation runs.
    wheel: [Vec<CohortId>; WHEEL_SIZE],
    /// Those that wait for `fork` and for `lfork`, which finish in the order in which they began.
    forking: [VecDeque<(u32, Vec<CohortId>)>; 2],
}

impl Schedule {
    pub fn new() -> Self {
        let wheel = [const { Vec::new() }; WHEEL_SIZE];
        Self { fetching: Vec::new(), spare: Vec::new(), wheel, forking: Default::default() }
    }

    /// Has a cohort wait for the operation that it fetched in `cycle`.
    #[inline(always)]
    pub fn add(&mut self, id: CohortId, operation: &Operation, cycle: u32) {
        let due = cycle + u32::from(operation.cycles) - 1;
        if usize::from(operation.cycles) <= WHEEL_SIZE {
            return self.wheel[due as usize % WHEEL_SIZE].push(id);
        }
        let queue = &mut self.forking[usize::from(operation.opcode == Opcode::Lfork)];
        match queue.back_mut() {
            Some((last, ids)) if *last == due => ids.push(id),
            _ => queue.push_back((due, vec![id])),
        }
    }

    /// Begins a cycle, and returns whether anybody has a turn in it.
    #[inline]
    pub fn wake(&mut self, cycle: u32) -> bool {
        let slot = &mut self.wheel[cycle as usize % WHEEL_SIZE];
        for queue in &mut self.forking {
            if queue.front().is_some_and(|(due, _)| *due == cycle) {
                slot.extend(queue.pop_front().into_iter().flat_map(|(_, ids)| ids));
            }
        }
        !slot.is_empty() || !self.fetching.is_empty()
    }

    /// Takes the cohorts whose operation runs in `cycle`, and those that fetch in it.
    #[inline]
    pub fn take(&mut self, cycle: u32) -> [Vec<CohortId>; 2] {
        let executing = std::mem::take(&mut self.wheel[cycle as usize % WHEEL_SIZE]);
        let fetching = std::mem::replace(&mut self.fetching, std::mem::take(&mut self.spare));
        self.fetching.reserve_exact(executing.len());
        [executing, fetching]
    }

    /// Gives back the buffers that [`take`](Self::take) returned.
    #[inline]
    pub fn recycle(&mut self, cycle: u32, buffers: [Vec<CohortId>; 2]) {
        let places = [&mut self.wheel[cycle as usize % WHEEL_SIZE], &mut self.spare];
        for (place, mut buffer) in places.into_iter().zip(buffers) {
            if buffer.capacity() <= KEPT_CAPACITY {
                buffer.clear();
                *place = buffer;
            }
        }
    }

    /// Every cohort, with the cycles from `cycle` until its operation runs, or 0 if it has none.
    pub fn iter(&self, cycle: u32) -> impl Iterator<Item = (CohortId, u16)> {
        self.lists(cycle).flat_map(|(ids, wait)| ids.iter().map(move |&id| (id, wait as u16)))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(CohortId) -> bool) {
        let forking = self.forking.iter_mut().flatten().map(|(_, ids)| ids);
        for ids in self.wheel.iter_mut().chain([&mut self.fetching]).chain(forking) {
            ids.retain(|&id| keep(id));
        }
    }

    pub fn heap_size(&self) -> usize {
        self.lists(0).map(|(ids, _)| size_of::<(u32, Vec<CohortId>)>() + size_of_val(&**ids)).sum()
    }

    fn lists(&self, cycle: u32) -> impl Iterator<Item = (&Vec<CohortId>, u32)> {
        let slot = move |wait| (&self.wheel[(cycle + wait) as usize % WHEEL_SIZE], wait);
        let forking = self.forking.iter().flatten().map(move |(due, ids)| (ids, due - cycle));
        std::iter::once((&self.fetching, 0)).chain((1..=WHEEL_SIZE as u32).map(slot)).chain(forking)
    }
}
