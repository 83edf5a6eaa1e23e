//! Applying a turn to a whole cohort: its state, its next turn, its twin and its children.

use super::cohorts::CohortId;
use super::cycle::Cycle;
use super::effect::{Effect, Plan};
use super::members::NUMBER_LIMIT;
use super::observer::{Executed, Observer};
use super::ticket::Ticket;
use super::{Halt, Machine};
use crate::corewar::operation::{Opcode, Operation};
use crate::corewar::rules::{MEM_SIZE, wrap};

const TWIN_BITS: u32 = 11;

/// By hash of a state: more of that hash, and where such a cohort is in the list of those about
/// to fetch. An entry may be stale or overwritten; a missed twin costs time, never exactness.
pub(super) struct Twins(Box<[(u32, u32); 1 << TWIN_BITS]>);

impl Default for Twins {
    fn default() -> Self {
        Self(Box::new([(0, u32::MAX); 1 << TWIN_BITS]))
    }
}

/// For each cell, when it was last written: a cycle and a process's number in one value, ordered
/// as they play. With that, writes can be made in any order.
pub(super) struct Moments(Box<[u64; MEM_SIZE]>);

impl Default for Moments {
    fn default() -> Self {
        Self(Box::new([0; MEM_SIZE]))
    }
}

impl Moments {
    /// Notes a write of 4 cells, and returns a big-endian mask of those with no later write.
    #[inline(always)]
    fn claim(&mut self, address: u16, cycle: u32, process: u32) -> u32 {
        let moment = u64::from(cycle) << 32 | u64::from(!process);
        (0..4).fold(0, |mask, distance| {
            let latest = &mut self.0[usize::from(address + distance) % MEM_SIZE];
            *latest = moment.max(*latest);
            mask << 8 | if *latest == moment { 0xff } else { 0 }
        })
    }
}

impl<O: Observer> Cycle<'_, O> {
    /// Plays a cohort's turn, for all its members, on the arena as it is.
    pub fn commit(&mut self, id: CohortId) {
        self.try_commit::<false>(id);
    }

    /// The same, unless `CAUTIOUS` and the turn reads a volatile cell. Returns whether it did.
    #[inline(always)]
    pub fn try_commit<const CAUTIOUS: bool>(&mut self, id: CohortId) -> bool {
        // The operations that make up most loops get code of their own, with little left to decode.
        match self.machine.cohorts[id].pending {
            None => self.try_fetch::<CAUTIOUS>(id),
            Some(Opcode::Live) => self.try_execute::<CAUTIOUS>(Opcode::Live, id),
            Some(Opcode::Zjmp) => self.try_execute::<CAUTIOUS>(Opcode::Zjmp, id),
            Some(Opcode::St) => self.try_execute::<CAUTIOUS>(Opcode::St, id),
            Some(opcode) => self.try_execute::<CAUTIOUS>(opcode, id),
        }
    }

    #[inline(always)]
    fn try_execute<const CAUTIOUS: bool>(&mut self, opcode: Opcode, id: CohortId) -> bool {
        let mut is_sure = true;
        let reads = |address, length| {
            is_sure &= !CAUTIOUS || self.work.volatile.among(address, length) == 0
        };
        let plan = Plan::new(opcode, id, self.machine, reads);
        if is_sure {
            self.apply(id, plan);
        }
        is_sure
    }

    #[inline(always)]
    pub fn try_fetch<const CAUTIOUS: bool>(&mut self, id: CohortId) -> bool {
        let Machine { arena, cohorts, schedule, cycle, .. } = &mut *self.machine;
        let cohort = &mut cohorts[id];
        if CAUTIOUS && self.work.volatile.among(cohort.pc, 1) != 0 {
            return false;
        }
        if let Some(operation) = Operation::encoded_as(arena.bytes.read::<1>(cohort.pc)[0]) {
            cohort.pending = Some(operation.opcode);
            schedule.add(id, operation, *cycle);
        } else {
            cohort.pc = wrap(i32::from(cohort.pc) + 1);
            schedule.fetching.push(id);
        }
        true
    }

    #[inline(always)]
    fn apply(&mut self, id: CohortId, Plan { instruction, values, effect }: Plan) {
        let Machine { cohorts, arena, referee, cycle, .. } = &mut *self.machine;
        let (members, pc, player) = (cohorts[id].members, cohorts[id].pc, cohorts[id].player());
        let (process, count) = (cohorts.rosters.oldest(members), cohorts.rosters.count(members));
        let cohort = &mut cohorts[id];
        cohort.pending = None;
        cohort.pc = wrap(i32::from(pc) + i32::from(instruction.length));
        let mut reported_alive = None;
        match effect {
            Effect::Live(argument) => {
                cohort.last_live = *cycle;
                reported_alive = referee.hear_live(argument, *cycle, process, count);
            }
            Effect::Load { register, value } => {
                if instruction.opcode.operation().sets_carry {
                    cohort.set_carry(value == 0);
                }
                cohorts.set_register(id, register, value);
            }
            Effect::Jump(address) => cohort.pc = address,
            Effect::Write { address, value } => {
                let mask = self.work.written.claim(address, *cycle, process);
                arena.bytes.blend(address, value as u32, mask);
                arena.owners.blend(address, u32::from_be_bytes([player; 4]), mask);
            }
            Effect::Nothing | Effect::Fork(_) | Effect::Aff(_) => {}
        }
        self.observer.executed(&Executed {
            cycle: *cycle,
            process,
            count,
            player,
            pc,
            instruction,
            values,
            effect,
            reported_alive,
            memory: arena.bytes.cells(),
        });
        match effect {
            Effect::Fork(address) => self.work.forks.push((id, address)),
            // Looking for a twin pays here: every lasting process lives, which erases a difference.
            Effect::Live(_) => self.join_twin(id),
            _ => self.machine.schedule.fetching.push(id),
        }
    }

    /// Has a cohort fetch in the next cycle, as part of another in the same state if there is one.
    #[inline(always)]
    fn join_twin(&mut self, id: CohortId) {
        let Machine { cohorts, schedule, cycle, .. } = &mut *self.machine;
        let hash = cohorts[id].hash();
        let tag = (hash >> 16) as u32 ^ *cycle;
        let entry = &mut self.work.twins.0[(hash >> (64 - TWIN_BITS)) as usize];
        if entry.0 == tag
            && let Some(&twin) = schedule.fetching.get(entry.1 as usize)
            && cohorts.are_alike(id, twin)
        {
            cohorts.merge(id, twin);
        } else {
            *entry = (tag, schedule.fetching.len() as u32);
            schedule.fetching.push(id);
        }
    }

    #[inline(never)]
    pub fn finish_forks(&mut self) {
        let forks = std::mem::take(&mut self.work.forks);
        let children = self.give_birth(&forks);
        self.machine.halt = children.as_ref().err().copied();
        let parents = forks.into_iter().map(|(parent, _)| parent);
        parents.chain(children.unwrap_or_default()).for_each(|id| self.join_twin(id));
    }

    /// Makes the children of a cycle's forks, numbered from the newest parent's on.
    fn give_birth(&mut self, forks: &[(CohortId, u16)]) -> Result<Vec<CohortId>, Halt> {
        let Machine { cohorts, referee, settings, next_number, .. } = &mut *self.machine;
        let count: u32 = forks.iter().map(|&(id, _)| cohorts.numbers(id).len() as u32).sum();
        if referee.processes() + count > settings.process_limit {
            return Err(Halt::ProcessLimit(settings.process_limit));
        }
        if NUMBER_LIMIT - *next_number < count {
            return Err(Halt::NumbersExhausted);
        }
        let (mut births, mut children) = (Vec::new(), Vec::new());
        (cohorts.reserve(forks.len()))
            .and_then(|()| births.try_reserve_exact(count as usize))
            .and_then(|()| children.try_reserve_exact(forks.len()))
            .map_err(|_| Halt::OutOfMemory)?;

        for &(parent, pc) in forks {
            let room = cohorts.numbers(parent).len();
            let members = cohorts.rosters.with_room(room).map_err(|_| Halt::OutOfMemory)?;
            let child = cohorts.copy(parent, members);
            cohorts[child].pc = pc;
            let parents = cohorts.numbers(parent);
            births.extend(parents.iter().map(|&number| Ticket::new(number, child)));
            children.push(child);
        }
        // The children of one cohort are alike, so which has which number shows only in a report.
        if forks.len() > 1 || self.observer.wants_every_turn() {
            births.sort_unstable();
        }
        for birth in births.into_iter().rev() {
            cohorts.add_newborn(birth.cohort(), *next_number);
            if self.observer.wants_every_turn() {
                self.observer.born(birth.number(), *next_number);
            }
            *next_number += 1;
        }
        for &child in &children {
            referee.score(cohorts[child].player()).processes += cohorts.numbers(child).len() as u32;
        }
        Ok(children)
    }
}
