//! Playing the turns of one cycle.

use std::collections::BinaryHeap;

use super::cohorts::{CohortId, Flags, State};
use super::effect::{Effect, Plan};
use super::members::{Members, NUMBER_LIMIT};
use super::observer::{Executed, Observer};
use super::watches::Watches;
use super::{Halt, Machine};
use crate::corewar::operation::Opcode;
use crate::corewar::rules::wrap;

const TWIN_BITS: u32 = 12;

/// What a cohort does in a cycle.
#[derive(Clone, Copy)]
enum Turn {
    Fetch(Option<Opcode>),
    Execute(Plan),
}

/// A process number and a cohort, ordered by the number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(u64);

impl Ticket {
    fn new(number: u32, id: CohortId) -> Self {
        Self(u64::from(number) << 32 | u64::from(id.0))
    }

    fn number(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn cohort(self) -> CohortId {
        CohortId(self.0 as u32)
    }
}

/// Buffers that mean nothing between two cycles.
pub(super) struct Workspace {
    due: Vec<Ticket>,
    /// The remainders of split cohorts, which are due again.
    deferred: BinaryHeap<Ticket>,
    /// Turns that a cohort's newest member has taken, and the rest will unless disturbed.
    provisional: Vec<Option<(CohortId, Turn)>>,
    watches: Watches,
    /// Cohorts that have forked, and where their children start.
    forks: Vec<(CohortId, u16)>,
    /// By hash of its state, a cohort that has finished its turn, and in which cycle.
    twins: Box<[(u32, CohortId); 1 << TWIN_BITS]>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            due: Vec::new(),
            deferred: BinaryHeap::new(),
            provisional: Vec::new(),
            watches: Watches::default(),
            forks: Vec::new(),
            twins: Box::new([(0, CohortId(0)); 1 << TWIN_BITS]),
        }
    }
}

pub(super) struct Cycle<'a, O> {
    pub machine: &'a mut Machine,
    pub work: &'a mut Workspace,
    pub observer: &'a mut O,
}

impl<O: Observer> Cycle<'_, O> {
    /// Plays the turns that are due, and returns how many it worked out.
    pub fn play(mut self) -> u64 {
        let machine = &mut *self.machine;
        while let Some(id) = machine.cohorts.pop(machine.cycle) {
            self.work.due.push(Ticket::new(machine.cohorts.newest(id), id));
        }
        self.work.due.sort();
        let mut turns = 0;
        while let Some(ticket) = self.next_ticket() {
            self.take_turn(ticket);
            turns += 1;
        }
        for index in 0..self.work.provisional.len() {
            if let Some((id, turn)) = self.work.provisional[index] {
                self.commit(id, &turn);
            }
        }
        self.work.provisional.clear();
        self.work.watches.clear();
        if !self.work.forks.is_empty() {
            self.machine.halt = self.give_birth().err();
            while let Some((parent, _)) = self.work.forks.pop() {
                self.rest(parent);
            }
        }
        turns
    }

    #[inline(always)]
    fn next_ticket(&mut self) -> Option<Ticket> {
        let Workspace { due, deferred, .. } = self.work;
        if deferred.peek() > due.last() { deferred.pop() } else { due.pop() }
    }

    #[inline(always)]
    fn take_turn(&mut self, ticket: Ticket) {
        let (now, id) = (ticket.number(), ticket.cohort());
        let Machine { cohorts, arena, settings, .. } = &*self.machine;
        let state = &cohorts[id].state;
        let player = state.flags.player();
        let is_provisional = !cohorts[id].members.is_one() && !self.observer.wants_every_turn();
        let index = self.work.provisional.len() as u32;
        let mut reads = |address, length| {
            if is_provisional {
                self.work.watches.add(index, address, length);
            }
        };
        let turn = match state.pending {
            Some(opcode) => Turn::Execute(Plan::new(opcode, state, arena, settings.variant, reads)),
            None => {
                reads(state.pc, 1);
                Turn::Fetch(Opcode::from_byte(arena.read::<1>(state.pc)[0]))
            }
        };
        if is_provisional {
            self.work.provisional.push(Some((id, turn)));
        }
        if let Turn::Execute(Plan { effect: Effect::Write { address, value }, .. }) = turn {
            for (address, byte) in (address..).zip(value.to_be_bytes()) {
                if self.machine.arena.write(address, byte, player) {
                    self.disturb(address, now);
                }
            }
            // If another process writes over these cells, the next member writes them again.
            if is_provisional {
                self.work.watches.add(index, address, 4);
            }
        }
        if !is_provisional {
            self.commit_from(id, now, &turn);
        }
    }

    /// Process `now` has changed a cell: older processes will not do what was planned for them.
    fn disturb(&mut self, address: u16, now: u32) {
        while let Some(index) = self.work.watches.pop(address) {
            if let Some((id, turn)) = self.work.provisional[index as usize].take() {
                self.commit_from(id, now, &turn);
            }
        }
    }

    /// Applies a turn to the members from `first` up. The others will take one of their own.
    #[inline(always)]
    fn commit_from(&mut self, mut id: CohortId, first: u32, turn: &Turn) {
        let cohorts = &mut self.machine.cohorts;
        if !cohorts[id].members.is_one()
            && let Some(newer) = cohorts.split_from(id, first)
        {
            self.work.deferred.push(Ticket::new(cohorts.newest(id), id));
            id = newer;
        }
        self.commit(id, turn);
    }

    /// Applies a turn, whose write is already made, to a whole cohort.
    #[inline(always)]
    fn commit(&mut self, id: CohortId, turn: &Turn) {
        let Machine { cohorts, arena, referee, cycle, .. } = &mut *self.machine;
        let cycle = *cycle;
        let plan = match turn {
            Turn::Execute(plan) => plan,
            Turn::Fetch(Some(opcode)) => {
                cohorts[id].state.pending = Some(*opcode);
                return cohorts.schedule(id, cycle + u32::from(opcode.operation().cycles) - 1);
            }
            Turn::Fetch(None) => {
                cohorts[id].state.pc = wrap(i32::from(cohorts[id].state.pc) + 1);
                return self.rest(id);
            }
        };
        let Plan { instruction, values, effect } = *plan;
        let members = cohorts[id].members;
        let (process, count) = (cohorts.rosters.oldest(members), cohorts.rosters.count(members));
        let state = &mut cohorts[id].state;
        let (pc, player) = (state.pc, state.flags.player());
        state.pending = None;
        state.pc = wrap(i32::from(pc) + i32::from(instruction.length));
        let mut reported_alive = None;
        match effect {
            Effect::Live(argument) => {
                state.last_live = cycle;
                reported_alive = referee.hear_live(argument, cycle, process, count);
            }
            Effect::Load { register, value } => {
                state.registers[usize::from(register - 1)] = value;
                if instruction.opcode.operation().sets_carry {
                    state.flags = Flags::new(player, value == 0);
                }
            }
            Effect::Jump(address) => state.pc = address,
            Effect::Nothing | Effect::Write { .. } | Effect::Fork(_) | Effect::Aff(_) => {}
        }
        self.observer.executed(&Executed {
            cycle,
            process,
            count,
            player,
            pc,
            instruction,
            values,
            effect,
            reported_alive,
            memory: arena.bytes(),
        });
        match effect {
            Effect::Fork(address) => self.work.forks.push((id, address)),
            _ => self.rest(id),
        }
    }

    /// Has a cohort fetch in the next cycle, as part of another in the same state if one is found.
    /// A twin that is missed costs time, never exactness.
    #[inline(always)]
    fn rest(&mut self, id: CohortId) {
        let Machine { cohorts, cycle, .. } = &mut *self.machine;
        let state = &cohorts[id].state;
        let (rested_in, twin) = &mut self.work.twins[hash(state)];
        if rested_in == cycle && cohorts[*twin].state == *state {
            cohorts.merge(id, *twin);
        } else {
            (*rested_in, *twin) = (*cycle, id);
            cohorts.schedule(id, *cycle + 1);
        }
    }

    /// Makes the children of this cycle's forks, numbered from the newest parent's.
    fn give_birth(&mut self) -> Result<(), Halt> {
        let Machine { cohorts, referee, settings, next_number, .. } = &mut *self.machine;
        let Workspace { due: births, forks, .. } = &mut *self.work;
        let count: u32 =
            forks.iter().map(|fork| cohorts.rosters.count(cohorts[fork.0].members)).sum();
        if referee.processes() + count > settings.process_limit {
            return Err(Halt::ProcessLimit(settings.process_limit));
        }
        if NUMBER_LIMIT - *next_number < count {
            return Err(Halt::NumbersExhausted);
        }
        cohorts.reserve(forks.len()).map_err(|_| Halt::OutOfMemory)?;
        births.try_reserve_exact(count as usize).map_err(|_| Halt::OutOfMemory)?;

        let unborn = Members::only(0);
        for index in 0..forks.len() {
            let (parent, pc) = forks[index];
            let (state, members) = (cohorts[parent].state, cohorts[parent].members);
            let child = cohorts.insert(State { pc, ..state }, unborn);
            let parents = cohorts.rosters.numbers(&members);
            births.extend(parents.iter().map(|&number| Ticket::new(number, child)));
            referee.score(state.flags.player()).processes += parents.len() as u32;
            forks.push((child, pc));
        }
        births.sort_unstable();
        while let Some(birth) = births.pop() {
            let (siblings, child) = (cohorts[birth.cohort()].members, Members::only(*next_number));
            cohorts[birth.cohort()].members = match cohorts.rosters.newest(siblings) {
                0 => child,
                _ => cohorts.rosters.join(siblings, child),
            };
            if self.observer.wants_every_turn() {
                self.observer.born(birth.number(), *next_number);
            }
            *next_number += 1;
        }
        Ok(())
    }
}

#[inline(always)]
fn hash(state: &State) -> usize {
    let mut mixed = u64::from(state.last_live) << 32
        | u64::from(state.pc) << 8
        | u64::from(state.flags.player()) << 1
        | u64::from(state.flags.carry());
    for pair in state.registers.as_chunks::<2>().0 {
        mixed = mixed.rotate_left(7) ^ bytemuck::cast::<_, u64>(*pair);
    }
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TWIN_BITS)) as usize
}
