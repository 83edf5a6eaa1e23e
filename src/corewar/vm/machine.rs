//! The state of a battle.

use super::arena::Arena;
use super::cohorts::Cohorts;
use super::lives::LiveCounter;
use super::members::NUMBER_LIMIT;
use super::observer::Observer;
use super::schedule::Schedule;
use crate::corewar::rules::{Dialect, Settings};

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

/// All the state that determines the rest of a battle.
#[derive(Clone)]
pub(super) struct Machine {
    pub dialect: Dialect,
    pub settings: Settings,
    /// When false, a write that changes no byte may be skipped, so the arena's owners are not kept correct.
    pub tracks_owners: bool,
    pub cycle: u32,
    pub arena: Arena,
    pub cohorts: Cohorts,
    pub schedule: Schedule,
    pub counter: LiveCounter,
    pub next_number: u32,
    pub halt: Option<Halt>,
}

impl Machine {
    /// 01-edu's VM removes processes before the turns of a check's cycle.
    #[cold]
    pub fn check_before_turns(&mut self, observer: &mut impl Observer) {
        if self.dialect == Dialect::ZeroOneEdu {
            self.counter.remove_silent(self.cycle, &mut self.cohorts, &mut self.schedule, observer);
        }
    }

    #[cold]
    pub fn check_after_turns(&mut self, observer: &mut impl Observer) {
        if self.dialect == Dialect::Ecole42 {
            self.counter.remove_silent(self.cycle, &mut self.cohorts, &mut self.schedule, observer);
        } else if self.is_over() {
            return;
        }
        self.counter.start_period(self.cycle, observer);
    }

    pub fn is_over(&self) -> bool {
        self.halt.is_some() || self.counter.processes() == 0
    }
}
