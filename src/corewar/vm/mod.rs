//! The virtual machine.
//!
//! By the rules, every process has a turn in every cycle, newest first. Three things make that
//! cheap, and none changes a result.
//!
//! 1. A process that waits for its operation does nothing, so it sleeps on a timing wheel.
//! 2. A hundred thousand processes run the same few loops, in a few thousand different states.
//!    Those that differ only in their numbers form a *cohort*, which has one state and takes one
//!    turn. Cohorts in the same state after a `live` or a fork merge.
//! 3. The members of a cohort do not really play at the same instant, but that shows only when
//!    a turn reads a cell that another changes in the same cycle. Most cycles have no such cell,
//!    and `cycle` plays their turns in any order. In the rest, `ordered` splits the cohorts whose
//!    members see different things.

mod arena;
mod cells;
mod cohorts;
mod commit;
mod cycle;
mod effect;
mod inspection;
mod members;
mod observer;
mod ordered;
mod referee;
mod schedule;
mod ticket;
mod watches;

use std::sync::Arc;

use arena::Arena;
use cohorts::Cohorts;
use cycle::{Cycle, Workspace};
pub use effect::Effect;
pub use inspection::Process;
use members::NUMBER_LIMIT;
pub use observer::{Death, Executed, Observer};
use referee::Referee;
use schedule::Schedule;

use super::champion::{Champion, ChampionError};
use super::rules::{MAX_PLAYERS, MEM_SIZE, Settings};

/// Why a battle cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BattleError {
    /// There are this many champions: none, or too many.
    #[error("a battle takes 1 to {MAX_PLAYERS} champions, not {0}")]
    PlayerCount(usize),
    /// The champion of the player with this number cannot be loaded.
    #[error("player {0} {1}")]
    Champion(u8, ChampionError),
}

/// Why a battle was stopped with no winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// A fork would have passed this [`Settings::process_limit`].
    #[error("the battle would have more than {0} processes")]
    ProcessLimit(u32),
    /// A fork found no memory.
    #[error("there is no memory for more processes")]
    OutOfMemory,
    /// A fork found no unused process number.
    #[error("the battle has made {NUMBER_LIMIT} processes in all, and can number no more")]
    NumbersExhausted,
}

/// All that decides how a battle goes on.
#[derive(Clone)]
struct Machine {
    settings: Settings,
    cycle: u32,
    arena: Arena,
    cohorts: Cohorts,
    schedule: Schedule,
    referee: Referee,
    next_number: u32,
    halt: Option<Halt>,
}

/// A battle. It is deterministic, so a clone is a checkpoint.
pub struct Battle {
    champions: Arc<[Champion]>,
    machine: Box<Machine>,
    /// Made on first use, which keeps checkpoints small.
    workspace: Option<Workspace>,
}

impl Clone for Battle {
    fn clone(&self) -> Self {
        Self { champions: self.champions.clone(), machine: self.machine.clone(), workspace: None }
    }
}

impl Battle {
    /// Loads the champions as players 1, 2 and so on.
    pub fn new(champions: &[Champion], settings: Settings) -> Result<Self, BattleError> {
        if !(1..=MAX_PLAYERS).contains(&champions.len()) {
            return Err(BattleError::PlayerCount(champions.len()));
        }
        let machine = Box::new(Machine {
            settings,
            cycle: 0,
            arena: Arena::new(),
            cohorts: Cohorts::default(),
            schedule: Schedule::new(),
            referee: Referee::new(champions.len() as u8),
            next_number: champions.len() as u32 + 1,
            halt: None,
        });
        let mut battle = Self { champions: champions.into(), machine, workspace: None };
        for (player, champion) in (1..).zip(champions) {
            champion.check_size().map_err(|error| BattleError::Champion(player, error))?;
            let pc = battle.load_address(player);
            let Machine { arena, cohorts, schedule, .. } = &mut *battle.machine;
            for (address, &byte) in (pc..).zip(champion.code()) {
                arena.bytes.replace(address, [byte]);
                arena.owners.replace(address, [player]);
            }
            schedule.fetching.push(cohorts.found(player, pc));
        }
        Ok(battle)
    }

    /// Plays to the end, and returns the winner's number.
    pub fn run(&mut self) -> Result<u8, Halt> {
        self.run_until(u32::MAX, &mut ());
        self.halt().map_or(Ok(self.leader()), Err)
    }

    /// Plays until `cycle` cycles are done, the battle is over, or the observer pauses it.
    pub fn run_until(&mut self, cycle: u32, observer: &mut impl Observer) {
        self.run_within(cycle, u64::MAX, observer);
    }

    /// As [`run_until`](Self::run_until), but also stops after the cycle that spends `budget`.
    /// A unit is a cycle or a turn worked out, and takes some tens of nanoseconds.
    pub fn run_within(&mut self, cycle: u32, budget: u64, observer: &mut impl Observer) {
        let machine = &mut *self.machine;
        let work = self.workspace.get_or_insert_default();
        let mut spent = 0;
        while machine.cycle < cycle && spent < budget && !machine.is_over() {
            machine.cycle += 1;
            spent += 1;
            observer.cycle_started(machine.cycle);
            if machine.schedule.wake(machine.cycle) {
                spent += Cycle { machine, work, observer }.play();
            }
            if machine.cycle == machine.referee.next_check && machine.halt.is_none() {
                machine.referee.check(
                    machine.cycle,
                    &mut machine.cohorts,
                    &mut machine.schedule,
                    observer,
                );
            }
            if observer.should_pause() {
                break;
            }
        }
    }

    /// Cycles played.
    pub fn cycle(&self) -> u32 {
        self.machine.cycle
    }

    /// The cycle that ends with the next check.
    pub fn next_check(&self) -> u32 {
        self.machine.referee.next_check
    }

    /// Whether there is a [`winner`](Self::winner) or a [`halt`](Self::halt).
    pub fn is_over(&self) -> bool {
        self.machine.is_over()
    }

    /// The winner's number, once no process is left.
    pub fn winner(&self) -> Option<u8> {
        (self.process_count() == 0).then(|| self.leader())
    }

    /// The player who wins if nobody is reported alive again.
    pub fn leader(&self) -> u8 {
        self.machine.referee.leader
    }

    /// Why the battle was stopped, if it was.
    pub fn halt(&self) -> Option<Halt> {
        self.machine.halt
    }

    /// The champions, by player.
    pub fn champions(&self) -> &[Champion] {
        &self.champions
    }

    /// Where the code of the player with this number was loaded.
    pub(crate) fn load_address(&self, player: u8) -> u16 {
        (usize::from(player.saturating_sub(1)) * (MEM_SIZE / self.champions.len()) % MEM_SIZE)
            as u16
    }

    /// The arena's bytes.
    pub fn memory(&self) -> &[u8; MEM_SIZE] {
        self.machine.arena.bytes.cells()
    }

    /// For each cell, the player who loaded or last wrote it, or 0.
    pub fn owners(&self) -> &[u8; MEM_SIZE] {
        self.machine.arena.owners.cells()
    }

    /// Processes alive.
    pub fn process_count(&self) -> u32 {
        self.machine.referee.processes()
    }

    /// Processes alive by player, from player 1, with 0 for empty seats.
    pub fn process_counts(&self) -> [u32; MAX_PLAYERS] {
        self.machine.referee.scores.map(|score| score.processes)
    }

    /// The most bytes that a clone takes.
    pub(crate) fn checkpoint_size(&self) -> usize {
        size_of::<Self>()
            + size_of::<Machine>()
            + self.machine.cohorts.heap_size()
            + self.machine.schedule.heap_size()
    }
}

impl Machine {
    fn is_over(&self) -> bool {
        self.halt.is_some() || self.referee.processes() == 0
    }
}
