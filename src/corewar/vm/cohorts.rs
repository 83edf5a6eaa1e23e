//! Where cohorts are kept, and the timing wheel that says when each has its next turn.

use std::collections::TryReserveError;
use std::ops::{Index, IndexMut};

use super::members::{Members, Rosters};
use crate::corewar::operation::Opcode;
use crate::corewar::rules::REG_NUMBER;

/// Longer than the slowest operation, so that a slot holds the turns of a single cycle.
const WHEEL_SIZE: usize = 1024;

/// All there is to a process but its number and the cycle of its next turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State {
    pub last_live: u32,
    pub pc: u16,
    pub pending: Option<Opcode>,
    pub flags: Flags,
    pub registers: [i32; REG_NUMBER],
}

/// The player and the carry, in the one byte that keeps a cohort to 80.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Flags(u8);

impl Flags {
    pub fn new(player: u8, carry: bool) -> Self {
        Self(player << 1 | u8::from(carry))
    }

    pub fn player(self) -> u8 {
        self.0 >> 1
    }

    pub fn carry(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Processes that differ in nothing but their numbers.
#[derive(Clone)]
pub(super) struct Cohort {
    pub state: State,
    pub members: Members,
    /// The next in the same slot of the wheel, or among the vacant.
    next: CohortId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CohortId(pub u32);

impl CohortId {
    const NONE: Self = Self(u32::MAX);
}

#[derive(Clone)]
pub(super) struct Cohorts {
    slab: Vec<Cohort>,
    vacant: CohortId,
    wheel: Box<[CohortId; WHEEL_SIZE]>,
    pub rosters: Rosters,
}

impl Cohorts {
    pub fn new() -> Self {
        Self {
            slab: Vec::new(),
            vacant: CohortId::NONE,
            wheel: Box::new([CohortId::NONE; WHEEL_SIZE]),
            rosters: Rosters::default(),
        }
    }

    /// Makes room for more cohorts. Growth is in small steps: doubling would double the memory
    /// that a process can cost.
    pub fn reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        if self.slab.capacity() - self.slab.len() >= more {
            return Ok(());
        }
        self.slab.try_reserve_exact(more + self.growth())
    }

    fn growth(&self) -> usize {
        self.slab.len() / 32 + 16
    }

    /// Adds a cohort, which is not on the wheel yet.
    pub fn insert(&mut self, state: State, members: Members) -> CohortId {
        let cohort = Cohort { state, members, next: CohortId::NONE };
        let id = self.vacant;
        if id != CohortId::NONE {
            self.vacant = std::mem::replace(&mut self[id], cohort).next;
            return id;
        }
        if self.slab.len() == self.slab.capacity() {
            self.slab.reserve_exact(self.growth());
        }
        self.slab.push(cohort);
        CohortId(self.slab.len() as u32 - 1)
    }

    /// Moves the members of `id`, which is off the wheel, to a cohort in the same state.
    pub fn merge(&mut self, id: CohortId, twin: CohortId) {
        self[twin].members = self.rosters.join(self[twin].members, self[id].members);
        self.vacate(id);
    }

    /// Makes a new cohort of the members from `first` up, unless that is all of them.
    pub fn split_from(&mut self, id: CohortId, first: u32) -> Option<CohortId> {
        let cohort = &mut self.slab[id.0 as usize];
        let newer = self.rosters.split_from(&mut cohort.members, first)?;
        let state = cohort.state;
        Some(self.insert(state, newer))
    }

    #[inline]
    pub fn newest(&self, id: CohortId) -> u32 {
        self.rosters.newest(self[id].members)
    }

    #[inline]
    pub fn schedule(&mut self, id: CohortId, cycle: u32) {
        self[id].next = std::mem::replace(&mut self.wheel[cycle as usize % WHEEL_SIZE], id);
    }

    /// Takes off the wheel one of the cohorts whose turn is in `cycle`.
    #[inline]
    pub fn pop(&mut self, cycle: u32) -> Option<CohortId> {
        let head = &mut self.wheel[cycle as usize % WHEEL_SIZE];
        let next = self.slab.get(head.0 as usize)?.next;
        Some(std::mem::replace(head, next))
    }

    #[inline]
    pub fn is_idle(&self, cycle: u32) -> bool {
        self.wheel[cycle as usize % WHEEL_SIZE] == CohortId::NONE
    }

    /// Every cohort, with the cycles from `cycle` to its next turn.
    pub fn iter(&self, cycle: u32) -> impl Iterator<Item = (&Cohort, u16)> {
        (1..=WHEEL_SIZE).flat_map(move |wait| {
            let get = |id: CohortId| self.slab.get(id.0 as usize);
            let head = get(self.wheel[(cycle as usize + wait) % WHEEL_SIZE]);
            std::iter::successors(head, move |cohort| get(cohort.next))
                .map(move |cohort| (cohort, wait as u16))
        })
    }

    /// Removes the cohorts that `keep`, given their state and their numbers, turns down.
    pub fn retain(&mut self, mut keep: impl FnMut(&State, &[u32]) -> bool) {
        for slot in 0..WHEEL_SIZE {
            let (mut previous, mut id) = (CohortId::NONE, self.wheel[slot]);
            while let Some(cohort) = self.slab.get(id.0 as usize) {
                let (next, members) = (cohort.next, cohort.members);
                if keep(&cohort.state, self.rosters.numbers(&members)) {
                    previous = id;
                } else {
                    match self.slab.get_mut(previous.0 as usize) {
                        Some(previous) => previous.next = next,
                        None => self.wheel[slot] = next,
                    }
                    self.rosters.release(members);
                    self.vacate(id);
                }
                id = next;
            }
        }
    }

    pub fn heap_size(&self) -> usize {
        self.slab.capacity() * size_of::<Cohort>()
            + size_of_val(&*self.wheel)
            + self.rosters.heap_size()
    }

    fn vacate(&mut self, id: CohortId) {
        self[id].next = std::mem::replace(&mut self.vacant, id);
    }
}

impl Index<CohortId> for Cohorts {
    type Output = Cohort;

    #[inline]
    fn index(&self, id: CohortId) -> &Cohort {
        &self.slab[id.0 as usize]
    }
}

impl IndexMut<CohortId> for Cohorts {
    #[inline]
    fn index_mut(&mut self, id: CohortId) -> &mut Cohort {
        &mut self.slab[id.0 as usize]
    }
}
