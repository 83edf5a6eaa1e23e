//! A battle between two cycles, seen as processes and cells rather than as cohorts.

use std::cmp::Reverse;

use super::battle::Battle;
use super::machine::Machine;
use super::members::Run;
use super::schedule::Turn;
use crate::corewar::operation::Opcode;
use crate::corewar::rules::{CYCLE_DELTA, MAX_PLAYERS, MEM_SIZE, REG_NUMBER};
use crate::corewar::snapshot::{ArenaCell, PlayerStatus, Snapshot, Status};

/// A process between two cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Process {
    /// From 1, in order of birth.
    pub number: u32,
    /// The player from whom it descends.
    pub player: u8,
    /// Its address.
    pub pc: u16,
    /// `r1` to `r16`.
    pub registers: [i32; REG_NUMBER],
    /// Whether a `zjmp` would jump.
    pub carry: bool,
    /// The operation that it has fetched, if any.
    pub pending: Option<Opcode>,
    /// In how many cycles that operation runs, or 0 without one.
    pub wait: u16,
    /// The cycle of its last `live`, or 0. In École 42's dialect a child starts with its parent's.
    pub last_live: u32,
}

impl Battle {
    /// The process with this number, if it is alive.
    pub fn process(&self, number: u32) -> Option<Process> {
        let Machine { cohorts, schedule, .. } = &*self.machine;
        let has_it = |run: Run| (run.first..run.end()).contains(&number);
        let turn = schedule
            .iter()
            .find(|(entry, _)| cohorts.lists.runs(cohorts[entry.id()].members).any(has_it))?;
        Some(self.describe(number, turn))
    }

    /// The number of the newest process on a cell.
    pub fn process_at(&self, address: u16) -> Option<u32> {
        let Machine { cohorts, schedule, .. } = &*self.machine;
        let there = schedule.iter().filter(|(entry, _)| entry.pc() == address);
        there.map(|(entry, _)| cohorts.newest(entry.id())).max()
    }

    /// Part of the list of processes in order of play, newest first: `count` of them after the
    /// first `skip`. With a `player`, the list has only that player's.
    pub fn processes(&self, player: Option<u8>, skip: usize, count: usize) -> Vec<Process> {
        let Machine { cohorts, schedule, .. } = &*self.machine;
        let is_listed = |(entry, _): &Turn| player.is_none_or(|it| it == entry.player());
        let turns: Vec<_> = schedule.iter().filter(is_listed).collect();
        let mut runs = Vec::new();
        for (index, (entry, _)) in (0u32..).zip(&turns) {
            runs.extend(cohorts.lists.runs(cohorts[entry.id()].members).map(|run| (run, index)));
        }
        // Only the runs that may be needed are sorted, so that the top of a long list is quick to get.
        let newest_first = |(run, _): &(Run, u32)| Reverse(run.first);
        if let Some(needed) = skip.checked_add(count).filter(|&needed| needed < runs.len()) {
            runs.select_nth_unstable_by_key(needed, newest_first);
            runs.truncate(needed);
        }
        runs.sort_unstable_by_key(newest_first);
        let members = |(run, index): (Run, u32)| {
            (run.first..run.end()).rev().map(move |number| (number, index))
        };
        let page = runs.into_iter().flat_map(members).skip(skip).take(count);
        page.map(|(number, index)| self.describe(number, turns[index as usize])).collect()
    }

    fn describe(&self, number: u32, (entry, pending): Turn) -> Process {
        let cohorts = &self.machine.cohorts;
        Process {
            number,
            player: entry.player(),
            pc: entry.pc(),
            registers: *cohorts.registers(entry.id()),
            carry: entry.carry(),
            pending,
            wait: pending.map_or(0, |opcode| entry.wait(opcode, self.cycle())),
            last_live: cohorts[entry.id()].last_live,
        }
    }

    /// For each cell, the player from whom the newest process on it descends, or 0.
    pub fn process_owners(&self) -> Vec<u8> {
        let mut newest = vec![(0, 0); MEM_SIZE];
        for (entry, _) in self.machine.schedule.iter() {
            let cell = &mut newest[usize::from(entry.pc())];
            *cell = (self.machine.cohorts.newest(entry.id()), entry.player()).max(*cell);
        }
        newest.into_iter().map(|(_, player)| player).collect()
    }

    /// How many cells each player owns, from player 1.
    pub(crate) fn territory(&self) -> [u32; MAX_PLAYERS] {
        let mut cells = [0; MAX_PLAYERS + 1];
        self.owners().iter().for_each(|&owner| cells[usize::from(owner)] += 1);
        let [_, territory @ ..] = cells;
        territory
    }

    /// The battle's counters and scores.
    pub fn status(&self) -> Status {
        let counter = &self.machine.counter;
        let players = (1..).zip(self.champions()).zip(counter.scores);
        let players = players.map(|((number, champion), score)| PlayerStatus {
            number,
            name: champion.display_name(),
            last_live: score.last_live,
            lives: score.lives,
            processes: score.processes,
        });
        Status {
            cycle: self.cycle(),
            cycle_to_die: counter.cycle_to_die,
            cycle_delta: CYCLE_DELTA,
            lives: counter.lives,
            checks: counter.checks,
            processes: counter.processes(),
            winner: self.winner(),
            players: players.collect(),
        }
    }

    /// The [status](Self::status) and the arena's cells.
    pub fn snapshot(&self) -> Snapshot {
        let cells = self.memory().iter().zip(self.owners());
        let mut cells: Vec<_> =
            cells.map(|(&byte, &owner)| ArenaCell { byte, owner, occupied: false }).collect();
        for (entry, _) in self.machine.schedule.iter() {
            cells[usize::from(entry.pc())].occupied = true;
        }
        Snapshot { status: self.status(), cells }
    }
}
