//! A battle between two cycles, seen as processes and cells rather than as cohorts.

use std::cmp::Reverse;

use super::cohorts::{Cohort, CohortId, Cohorts};
use super::{Battle, Machine};
use crate::corewar::operation::Opcode;
use crate::corewar::rules::{CYCLE_DELTA, REG_NUMBER};
use crate::corewar::snapshot::{Cell, PlayerStatus, Snapshot, Status};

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
    /// The cycle of its last `live`, or of its parent's before the fork.
    pub last_live: u32,
}

impl Battle {
    /// The process with this number, if it is alive.
    pub fn process(&self, number: u32) -> Option<Process> {
        let Machine { cohorts, schedule, cycle, .. } = &*self.machine;
        let place = schedule.iter(*cycle).find(|&(id, _)| cohorts.numbers(id).contains(&number))?;
        Some(describe(number, cohorts, place))
    }

    /// The number of the newest process on a cell.
    pub(crate) fn process_at(&self, address: u16) -> Option<u32> {
        let Machine { cohorts, schedule, cycle, .. } = &*self.machine;
        let there = schedule.iter(*cycle).filter(|&(id, _)| cohorts[id].pc == address);
        there.map(|(id, _)| cohorts.newest(id)).max()
    }

    /// Part of the list of processes in order of play, newest first: `count` of them after the
    /// first `skip`. With a `player`, the list has only that player's.
    pub fn processes(&self, player: Option<u8>, skip: usize, count: usize) -> Vec<Process> {
        let Machine { cohorts, schedule, cycle, .. } = &*self.machine;
        let mut all = Vec::new();
        for (id, wait) in schedule.iter(*cycle) {
            if player.is_none_or(|player| player == cohorts[id].player()) {
                all.extend(cohorts.numbers(id).iter().map(|&number| (Reverse(number), id.0, wait)));
            }
        }
        if skip >= all.len() {
            return Vec::new();
        }
        // Only the part asked for is sorted, so that scrolling through a long list stays fluid.
        all.select_nth_unstable(skip);
        let mut part = &mut all[skip..];
        if count < part.len() {
            part = part.select_nth_unstable(count).0;
        }
        part.sort_unstable();
        let process =
            |&(Reverse(number), id, wait)| describe(number, cohorts, (CohortId(id), wait));
        part.iter().map(process).collect()
    }

    /// The figures.
    pub fn status(&self) -> Status {
        let referee = &self.machine.referee;
        let players = (1..).zip(self.champions()).zip(referee.scores);
        let players = players.map(|((number, champion), score)| PlayerStatus {
            number,
            name: champion.display_name(),
            last_live: score.last_live,
            lives: score.lives,
            processes: score.processes,
        });
        Status {
            cycle: self.cycle(),
            cycle_to_die: referee.cycle_to_die,
            cycle_delta: CYCLE_DELTA,
            lives: referee.lives,
            checks: referee.checks,
            processes: referee.processes(),
            winner: self.winner(),
            players: players.collect(),
        }
    }

    /// The figures and the cells.
    pub fn snapshot(&self) -> Snapshot {
        let cells = self.memory().iter().zip(self.owners());
        let mut cells: Vec<_> =
            cells.map(|(&byte, &owner)| Cell { byte, owner, occupied: false }).collect();
        for (id, _) in self.machine.schedule.iter(self.cycle()) {
            cells[usize::from(self.machine.cohorts[id].pc)].occupied = true;
        }
        Snapshot { status: self.status(), cells }
    }
}

fn describe(number: u32, cohorts: &Cohorts, (id, wait): (CohortId, u16)) -> Process {
    let cohort @ Cohort { last_live, pc, pending, .. } = cohorts[id];
    let (player, carry, registers) = (cohort.player(), cohort.carry(), *cohorts.registers(id));
    Process { number, player, pc, registers, carry, pending, wait, last_live }
}
