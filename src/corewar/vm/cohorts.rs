//! Storage for cohorts: groups of processes that are in the same state.

use std::collections::TryReserveError;
use std::ops::{Index, IndexMut};

use super::members::{MemberLists, Members};
use crate::corewar::rules::REG_NUMBER;

/// Processes that differ only in their process numbers. Most turns need only the pc and the carry, so those are in the
/// schedule's entry, and the registers are in a separate table.
#[derive(Clone, Copy)]
pub(super) struct Cohort {
    pub members: Members,
    pub last_live: u32,
    /// A hash of the registers, updated with each write to one.
    pub fingerprint: u32,
}

pub(super) type Registers = [i32; REG_NUMBER];

const PAGE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CohortId(pub u32);

#[derive(Clone, Default)]
pub(super) struct Cohorts {
    slab: Vec<Cohort>,
    /// Allocated in pages, so that growing does not copy the table and briefly double its memory.
    registers: Vec<Box<[Registers; PAGE]>>,
    vacant: Vec<CohortId>,
    pub lists: MemberLists,
}

impl Cohorts {
    /// Adds a player's first process.
    pub fn add_first(&mut self, player: u8) -> CohortId {
        let cohort = Cohort { members: Members::only(player.into()), last_live: 0, fingerprint: 0 };
        let id = self.insert(cohort, [0; REG_NUMBER]);
        self.set_register(id, 1, -i32::from(player));
        id
    }

    /// Adds a cohort in the state of `id`, with other members.
    pub fn copy(&mut self, id: CohortId, members: Members) -> CohortId {
        self.insert(Cohort { members, ..self[id] }, *self.registers(id))
    }

    /// Moves the members numbered `first` or higher to a new cohort. Returns `None` if that is none or all of them.
    pub fn split_from(&mut self, id: CohortId, first: u32) -> Option<CohortId> {
        let newer = self.lists.split_from(&mut self.slab[id.0 as usize].members, first)?;
        Some(self.copy(id, newer))
    }

    /// Whether two cohorts have the same registers and last `live`.
    pub fn are_alike(&self, one: CohortId, other: CohortId) -> bool {
        // Unlike `==`, which calls `memcmp`, this is vectorised in wasm too.
        let pairs = self.registers(one).iter().zip(self.registers(other));
        self[one].last_live == self[other].last_live
            && pairs.fold(0, |bits, (one, other)| bits | one ^ other) == 0
    }

    /// Moves the members of `id` to the cohort `into`, which is in the same state, and frees `id`.
    pub fn merge(&mut self, id: CohortId, into: CohortId) {
        self[into].members = self.lists.join(self[into].members, self[id].members);
        self.vacant.push(id);
    }

    pub fn remove(&mut self, id: CohortId) {
        self.lists.release(self[id].members);
        self.vacant.push(id);
    }

    #[inline]
    pub fn registers(&self, id: CohortId) -> &Registers {
        &self.registers[id.0 as usize / PAGE][id.0 as usize % PAGE]
    }

    #[inline]
    fn registers_mut(&mut self, id: CohortId) -> &mut Registers {
        &mut self.registers[id.0 as usize / PAGE][id.0 as usize % PAGE]
    }

    /// `register` counts from 1.
    #[inline]
    pub fn set_register(&mut self, id: CohortId, register: u8, value: i32) {
        let index = usize::from(register - 1) % REG_NUMBER;
        let old = std::mem::replace(&mut self.registers_mut(id)[index], value);
        let weight = 0x9e37_79b1_u32.rotate_left(2 * index as u32) | 1;
        let change = (value.wrapping_sub(old) as u32).wrapping_mul(weight);
        self[id].fingerprint = self[id].fingerprint.wrapping_add(change);
    }

    /// The members' numbers, in no particular order.
    pub fn numbers(&self, id: CohortId) -> impl Iterator<Item = u32> {
        self.lists.runs(self[id].members).flat_map(|run| run.first..run.end())
    }

    /// This and [`oldest`](Self::oldest) cannot panic, so the compiler removes calls whose result no observer uses.
    #[inline]
    pub fn count(&self, id: CohortId) -> u32 {
        self.slab.get(id.0 as usize).map_or(0, |cohort| self.lists.count(cohort.members))
    }

    #[inline]
    pub fn oldest(&self, id: CohortId) -> u32 {
        self.slab.get(id.0 as usize).map_or(0, |cohort| self.lists.oldest(cohort.members))
    }

    #[inline]
    pub fn newest(&self, id: CohortId) -> u32 {
        self.lists.newest(self[id].members)
    }

    /// Makes room for more cohorts.
    pub fn reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        let more = more.saturating_sub(self.vacant.len());
        if self.slab.capacity() - self.slab.len() < more {
            self.slab.try_reserve_exact(more + self.growth())?;
        }
        while self.registers.len() * PAGE < self.slab.len() + more {
            let mut page = Vec::new();
            page.try_reserve_exact(PAGE)?;
            page.resize(PAGE, [0; REG_NUMBER]);
            self.registers.try_reserve(1)?;
            self.registers.extend(page.try_into().ok());
        }
        Ok(())
    }

    #[cfg(any(feature = "page", feature = "cli"))]
    pub fn heap_size(&self) -> usize {
        size_of_val(&*self.slab)
            + self.registers.len() * (size_of::<usize>() + size_of::<[Registers; PAGE]>())
            + size_of_val(&*self.vacant)
            + self.lists.heap_size()
    }

    /// How much the slab grows at once. Doubling it would double the worst-case memory per process.
    fn growth(&self) -> usize {
        self.slab.len() / 32 + 16
    }

    fn insert(&mut self, cohort: Cohort, registers: Registers) -> CohortId {
        if let Some(id) = self.vacant.pop() {
            self[id] = cohort;
            *self.registers_mut(id) = registers;
            return id;
        }
        if self.slab.len() == self.slab.capacity() {
            self.slab.reserve_exact(self.growth());
        }
        let page = self.slab.len() / PAGE;
        if page == self.registers.len() {
            self.registers.push(Box::new([[0; REG_NUMBER]; PAGE]));
        }
        self.registers[page][self.slab.len() % PAGE] = registers;
        self.slab.push(cohort);
        CohortId(self.slab.len() as u32 - 1)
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
