//! Applying a turn to a whole cohort: updating its state, scheduling its next turn, merging it and forking it.

use super::machine::{Halt, Machine};
use super::members::NUMBER_LIMIT;
use super::observer::{Effect, Executed, Observer};
use super::plan::Plan;
use super::schedule::{Entry, Turn};
use super::workspace::{Cycle, MERGE_BITS};
use crate::corewar::operation::Opcode;
use crate::corewar::rules::Dialect;

impl<O: Observer> Cycle<'_, O> {
    /// Plays a cohort's turn, for all its members, on the arena as it is.
    #[inline(never)]
    pub fn commit(&mut self, (entry, pending): Turn) {
        match pending {
            None => {
                let fetched = self.fetch(entry);
                self.machine.schedule.mark_due(fetched, self.machine.cycle);
            }
            Some(Opcode::St) => {
                self.apply(entry, Plan::unrolled(Opcode::St, entry, self.machine, |_, _| ()))
            }
            Some(Opcode::Sti) => {
                self.apply(entry, Plan::unrolled(Opcode::Sti, entry, self.machine, |_, _| ()))
            }
            Some(Opcode::Live) => {
                self.apply(entry, Plan::new(Opcode::Live, entry, self.machine, |_, _| ()))
            }
            Some(Opcode::Zjmp) => {
                self.apply(entry, Plan::new(Opcode::Zjmp, entry, self.machine, |_, _| ()))
            }
            Some(opcode) => self.apply(entry, Plan::new(opcode, entry, self.machine, |_, _| ())),
        }
    }

    /// Returns the fetched operation's bit, which the caller must pass to `Schedule::mark_due`.
    #[inline(always)]
    pub fn fetch(&mut self, entry: Entry) -> u16 {
        let Machine { arena, cohorts, schedule, cycle, .. } = &mut *self.machine;
        if self.observer.wants_fetches() {
            self.observer.fetched(cohorts.oldest(entry.id()), entry.player(), entry.pc());
        }
        schedule.fetch(entry, arena.bytes.read::<1>(entry.pc())[0], *cycle)
    }

    /// Writes 4 cells, except any that a turn later in the order of play has already written in this cycle.
    #[inline(always)]
    pub fn write(&mut self, entry: Entry, address: u16, value: i32) {
        let Machine { cohorts, arena, cycle, .. } = &mut *self.machine;
        let mask = self.work.written.claim(address, *cycle, cohorts.oldest(entry.id()));
        if mask == u32::MAX {
            arena.bytes.replace(address, value.to_be_bytes());
            arena.owners.replace(address, [entry.player(); 4]);
            return;
        }
        arena.bytes.blend(address, value as u32, mask);
        arena.owners.blend(address, u32::from_be_bytes([entry.player(); 4]), mask);
    }

    #[inline(always)]
    pub fn apply(&mut self, entry: Entry, Plan { instruction, values, effect }: Plan) {
        if let Effect::Write { address, value } = effect {
            self.write(entry, address, value);
        }
        let Machine { cohorts, arena, counter, cycle, .. } = &mut *self.machine;
        let (id, pc, player) = (entry.id(), entry.pc(), entry.player());
        let mut next = entry.at(pc + u16::from(instruction.length));
        let mut reported_alive = None;
        match effect {
            Effect::Live(argument) => {
                cohorts[id].last_live = *cycle;
                reported_alive =
                    counter.count_live(argument, *cycle, cohorts.oldest(id), cohorts.count(id));
            }
            Effect::Load { register, value } => {
                if instruction.operation().sets_carry {
                    next = next.with_carry(value == 0);
                }
                cohorts.set_register(id, register, value);
            }
            Effect::Jump(address) => next = entry.at(address),
            _ => {}
        }
        self.observer.executed(&Executed {
            cycle: *cycle,
            process: cohorts.oldest(id),
            count: cohorts.count(id),
            player,
            pc,
            instruction,
            values,
            effect,
            reported_alive,
            memory: arena.bytes.cells(),
        });
        match effect {
            Effect::Fork(address) => self.work.forks.push((next, address)),
            // Merges are likeliest after a `live`: every survivor runs one, and it makes `last_live` equal.
            Effect::Live(_) if self.work.merge_table.should_search(self.machine.cycle) => {
                self.merge_or_fetch(next)
            }
            _ => self.machine.schedule.fetching.push(next),
        }
    }

    /// Schedules a cohort's fetch for the next cycle, or merges it into one that will fetch in the same state.
    #[inline(always)]
    fn merge_or_fetch(&mut self, entry: Entry) {
        let Machine { cohorts, schedule, cycle, .. } = &mut *self.machine;
        let cohort = cohorts[entry.id()];
        let hash =
            (cohort.fingerprint ^ cohort.last_live.rotate_left(16) ^ u32::from(entry.state()))
                .wrapping_mul(0x9e37_79b1);
        // An equal key proves that the other cohort is about to fetch, with this pc and carry.
        let key = u64::from(*cycle) << 32
            | u64::from(entry.state()) << 16
            | u64::from((hash >> 5) as u16);
        let slot = &mut self.work.merge_table.slots[(hash >> (32 - MERGE_BITS)) as usize];
        let is_alike = slot.0 == key && cohorts.are_alike(entry.id(), slot.1);
        if is_alike {
            cohorts.merge(entry.id(), slot.1);
        } else {
            *slot = (key, entry.id());
            schedule.fetching.push(entry);
        }
        self.work.merge_table.note(is_alike);
    }

    /// Creates the children of this cycle's forks, and returns an estimate of the work done.
    #[inline(never)]
    pub fn finish_forks(&mut self) -> usize {
        let forks = std::mem::take(&mut self.work.forks);
        let outcome = self.add_children(&forks);
        self.machine.halt = outcome.as_ref().err().copied();
        let (children, work) = outcome.unwrap_or_default();
        let parents = forks.into_iter().map(|(parent, _)| parent);
        parents.chain(children).for_each(|entry| self.merge_or_fetch(entry));
        work
    }

    /// Children are numbered in order of play, so the newest parent's child gets the lowest number.
    fn add_children(&mut self, forks: &[(Entry, u16)]) -> Result<(Vec<Entry>, usize), Halt> {
        let Machine { cohorts, counter, settings, next_number, dialect, .. } = &mut *self.machine;
        let count: u32 = forks.iter().map(|(parent, _)| cohorts.count(parent.id())).sum();
        if counter.processes() + count > settings.process_limit {
            return Err(Halt::ProcessLimit(settings.process_limit));
        }
        if NUMBER_LIMIT - *next_number < count {
            return Err(Halt::NumbersExhausted);
        }
        let runs =
            forks.iter().map(|(parent, _)| cohorts.lists.sort(cohorts[parent.id()].members)).sum();
        let mut children = Vec::new();
        cohorts
            .reserve(forks.len())
            .and_then(|()| children.try_reserve_exact(forks.len()))
            .map_err(|_| Halt::OutOfMemory)?;
        for &(parent, pc) in forks {
            let parents = cohorts[parent.id()].members;
            let members = cohorts.lists.with_room_for(parents).map_err(|_| Halt::OutOfMemory)?;
            let child = cohorts.copy(parent.id(), members);
            if *dialect == Dialect::ZeroOneEdu {
                cohorts[child].last_live = 0;
            }
            children.push(parent.of(child).at(pc));
        }
        let families = forks.iter().zip(&children).map(|((parent, _), child)| {
            (cohorts[parent.id()].members, cohorts[child.id()].members)
        });
        let mut families: Vec<_> = families.collect();
        cohorts.lists.number_children(&mut families, *next_number, |parents, first| {
            if self.observer.wants_every_turn() {
                let pairs = (parents.first..parents.end()).rev().zip(first..);
                pairs.for_each(|(parent, child)| self.observer.born(parent, child));
            }
        });
        *next_number += count;
        for (child, (_, members)) in children.iter().zip(families) {
            cohorts[child.id()].members = members;
        }
        for child in &children {
            counter.score(child.player()).processes += cohorts.count(child.id());
        }
        Ok((children, runs))
    }
}
