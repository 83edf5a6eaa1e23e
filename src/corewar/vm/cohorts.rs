//! Where cohorts are kept.

use std::collections::TryReserveError;
use std::ops::{Index, IndexMut};

use super::members::{Members, Rosters};
use crate::corewar::operation::Opcode;
use crate::corewar::rules::REG_NUMBER;

/// Processes that differ in nothing but their numbers. Their registers are kept apart, since most
/// turns need none: four cohorts then share a cache line.
#[derive(Clone, Copy)]
pub(super) struct Cohort {
    pub members: Members,
    pub last_live: u32,
    /// Equal for equal registers.
    fingerprint: u32,
    pub pc: u16,
    pub pending: Option<Opcode>,
    /// The player, then the carry in the lowest bit.
    flags: u8,
}

impl Cohort {
    #[inline]
    pub fn player(&self) -> u8 {
        self.flags >> 1
    }

    #[inline]
    pub fn carry(&self) -> bool {
        self.flags & 1 == 1
    }

    #[inline]
    pub fn set_carry(&mut self, carry: bool) {
        self.flags = self.flags & !1 | u8::from(carry);
    }

    /// Equal for cohorts that are [alike](Cohorts::are_alike).
    #[inline]
    pub fn hash(&self) -> u64 {
        let parts = [self.fingerprint, self.last_live, self.pc.into(), self.flags.into()];
        let mix = |hash: u64, part| (hash ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        parts.into_iter().fold(0, mix)
    }
}

pub(super) type Registers = [i32; REG_NUMBER];

const PAGE: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CohortId(pub u32);

#[derive(Clone, Default)]
pub(super) struct Cohorts {
    slab: Vec<Cohort>,
    /// In pages, so that growing never holds two copies of them.
    registers: Vec<Vec<Registers>>,
    vacant: Vec<CohortId>,
    pub rosters: Rosters,
}

impl Cohorts {
    /// Adds a player's first process.
    pub fn found(&mut self, player: u8, pc: u16) -> CohortId {
        let (members, flags) = (Members::only(player.into()), player << 1);
        let cohort = Cohort { members, last_live: 0, fingerprint: 0, pc, pending: None, flags };
        let id = self.insert(cohort, [0; REG_NUMBER]);
        self.set_register(id, 1, -i32::from(player));
        id
    }

    /// Adds a cohort in the state of `id`, with other members.
    pub fn copy(&mut self, id: CohortId, members: Members) -> CohortId {
        self.insert(Cohort { members, ..self[id] }, *self.registers(id))
    }

    #[inline]
    pub fn add_newborn(&mut self, id: CohortId, number: u32) {
        self.rosters.add_newborn(&mut self.slab[id.0 as usize].members, number);
    }

    /// Makes a new cohort of the members from `first` up, unless they are none or all.
    pub fn split_from(&mut self, id: CohortId, first: u32) -> Option<CohortId> {
        let newer = self.rosters.split_from(&mut self.slab[id.0 as usize].members, first)?;
        Some(self.copy(id, newer))
    }

    /// Whether two cohorts with no pending operation are in the same state.
    pub fn are_alike(&self, one: CohortId, other: CohortId) -> bool {
        let state = |id| (self[id].pc, self[id].last_live, self[id].flags);
        // Unlike `==`, which calls `memcmp`, this is vectorised in wasm too.
        let pairs = self.registers(one).iter().zip(self.registers(other));
        state(one) == state(other) && pairs.fold(0, |bits, (one, other)| bits | one ^ other) == 0
    }

    /// Moves the members of `id` to a cohort in the same state.
    pub fn merge(&mut self, id: CohortId, twin: CohortId) {
        self[twin].members = self.rosters.join(self[twin].members, self[id].members);
        self.vacant.push(id);
    }

    pub fn remove(&mut self, id: CohortId) {
        self.rosters.release(self[id].members);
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
    #[inline]
    pub fn numbers(&self, id: CohortId) -> &[u32] {
        self.rosters.numbers(&self[id].members)
    }

    #[inline]
    pub fn newest(&self, id: CohortId) -> u32 {
        self.rosters.newest(self[id].members)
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
            self.registers.try_reserve(1)?;
            self.registers.push(page);
        }
        Ok(())
    }

    pub fn heap_size(&self) -> usize {
        self.slab.len() * (size_of::<Cohort>() + size_of::<Registers>())
            + size_of_val(&*self.registers)
            + size_of_val(&*self.vacant)
            + self.rosters.heap_size()
    }

    /// Small steps, because doubling would double the memory that a process can cost.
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
            self.registers.push(Vec::with_capacity(PAGE));
        }
        self.registers[page].push(registers);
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
