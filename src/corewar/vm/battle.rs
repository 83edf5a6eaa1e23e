//! Starting a battle and running it.

use std::sync::Arc;

use super::arena::Arena;
use super::cohorts::Cohorts;
use super::lives::LiveCounter;
use super::machine::{Halt, Machine};
use super::observer::Observer;
use super::schedule::{Entry, Schedule};
use super::workspace::Workspace;
use crate::corewar::champion::{Champion, ChampionError};
use crate::corewar::rules::{Dialect, MAX_PLAYERS, MEM_SIZE, Settings};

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
    /// The entrant with this name cannot be loaded.
    #[error("\"{0}\" {1}")]
    Entrant(String, ChampionError),
    /// There are this many entrants, and the second number is the limit.
    #[error("it takes 2 to {1} champions, not {0}")]
    EntrantCount(usize, usize),
    /// A champion is written for another dialect than the battle's.
    #[error("the dialects are mixed: \"{name}\" is written for {written}'s Corewar, and {}",
        match other {
            Some(other) => format!("\"{other}\" for {played}'s"),
            None => format!("the battle is set to {played}'s"),
        })]
    MixedDialects {
        /// The champion's name.
        name: String,
        /// Its dialect.
        written: Dialect,
        /// The battle's dialect.
        played: Dialect,
        /// The champion that decided the battle's dialect, unless the settings did.
        other: Option<String>,
    },
}

impl Settings {
    /// The dialect in which these champions would play.
    pub fn dialect_of(&self, champions: &[Champion]) -> Result<Dialect, BattleError> {
        let mut sources = champions.iter().filter_map(|it| Some((it, it.dialect()?)));
        let first = sources.clone().next().filter(|_| self.dialect.is_none());
        let played = self.dialect.or(first.map(|it| it.1)).unwrap_or_default();
        let Some((odd, written)) = sources.find(|it| it.1 != played) else { return Ok(played) };
        let other = first.map(|it| it.0.display_name());
        Err(BattleError::MixedDialects { name: odd.display_name(), written, played, other })
    }
}

/// A battle. It is deterministic, so a clone is a checkpoint.
pub struct Battle {
    champions: Arc<[Champion]>,
    pub(super) machine: Box<Machine>,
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
        let dialect = settings.dialect_of(champions)?;
        let machine = Box::new(Machine {
            dialect,
            settings,
            tracks_owners: true,
            cycle: 0,
            arena: Arena::new(),
            cohorts: Cohorts::default(),
            schedule: Schedule::new(),
            counter: LiveCounter::new(champions.len() as u8, dialect),
            next_number: champions.len() as u32 + 1,
            halt: None,
        });
        let mut battle = Self { champions: champions.into(), machine, workspace: None };
        for (player, champion) in (1..).zip(champions) {
            champion.check(dialect).map_err(|error| BattleError::Champion(player, error))?;
            let pc = battle.load_address(player);
            let Machine { arena, cohorts, schedule, .. } = &mut *battle.machine;
            for (address, &byte) in (pc..).zip(champion.code()) {
                arena.bytes.replace(address, [byte]);
                arena.owners.replace(address, [player]);
            }
            schedule.fetching.push(Entry::new(cohorts.add_first(player), player, pc));
        }
        Ok(battle)
    }

    /// Speeds up a battle that is not displayed, by letting its [`owners`](Self::owners) go out of date.
    pub(crate) fn ignore_owners(&mut self) {
        self.machine.tracks_owners = false;
    }

    /// Plays to the end, and returns the winner's number. That is 0 if nobody wins, which only
    /// 01-edu's dialect allows.
    pub fn run(&mut self) -> Result<u8, Halt> {
        self.run_until(u32::MAX, &mut ());
        self.halt().map_or(Ok(self.leader()), Err)
    }

    /// Plays until `cycle` cycles are done, the battle is over, or the observer pauses it.
    pub fn run_until(&mut self, cycle: u32, observer: &mut impl Observer) {
        self.run_within(cycle, u64::MAX, observer);
    }

    /// As [`run_until`](Self::run_until), but also stops after the cycle that spends `budget`.
    /// A unit is a cycle or a cohort's instruction, and takes of the order of ten nanoseconds.
    pub fn run_within(&mut self, cycle: u32, budget: u64, observer: &mut impl Observer) {
        let machine = &mut *self.machine;
        let work = self.workspace.get_or_insert_default();
        let mut spent = 0;
        while machine.cycle < cycle && spent < budget && !machine.is_over() {
            machine.cycle += 1;
            spent += 1;
            observer.cycle_started(machine.cycle);
            let is_check = machine.cycle == machine.counter.next_check;
            if is_check {
                machine.check_before_turns(observer);
            }
            let due = machine.schedule.take_due(machine.cycle);
            if due != 0 || !machine.schedule.fetching.is_empty() {
                spent += work.play_cycle(machine, due, observer);
            }
            if is_check && machine.halt.is_none() {
                machine.check_after_turns(observer);
            }
            if observer.should_pause() {
                break;
            }
        }
    }

    /// The dialect that it is played in.
    pub fn dialect(&self) -> Dialect {
        self.machine.dialect
    }

    /// Cycles played.
    pub fn cycle(&self) -> u32 {
        self.machine.cycle
    }

    /// The cycle of the next check.
    pub fn next_check(&self) -> u32 {
        self.machine.counter.next_check
    }

    /// Whether no process is left, or there is a [`halt`](Self::halt).
    pub fn is_over(&self) -> bool {
        self.machine.is_over()
    }

    /// The winner's number, once no process is left and if anybody wins.
    pub fn winner(&self) -> Option<u8> {
        (self.process_count() == 0 && self.leader() != 0).then(|| self.leader())
    }

    /// The player who wins if nobody is reported alive again, or 0.
    pub fn leader(&self) -> u8 {
        self.machine.counter.leader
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
        self.machine.counter.processes()
    }

    /// Processes alive by player, from player 1, with 0 for empty seats.
    pub fn process_counts(&self) -> [u32; MAX_PLAYERS] {
        self.machine.counter.scores.map(|score| score.processes)
    }

    /// The most bytes that a clone takes.
    #[cfg(any(feature = "page", feature = "cli"))]
    pub(crate) fn checkpoint_size(&self) -> usize {
        size_of::<Self>()
            + size_of::<Machine>()
            + self.machine.cohorts.heap_size()
            + self.machine.schedule.heap_size()
    }
}
