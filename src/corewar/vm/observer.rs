//! How a battle reports what happens in it.

use super::effect::Effect;
use crate::corewar::instruction::Instruction;
use crate::corewar::rules::MEM_SIZE;

/// Receives a battle's events. What it leaves out costs nothing, and `()` leaves out all.
pub trait Observer {
    /// Whether to hear of every process separately and in the order of play, as a log must.
    ///
    /// If not, the battle runs at full speed: processes that do the same thing in a cycle are
    /// reported together, the events of a cycle come in any order, and [`born`](Self::born) and
    /// [`died`](Self::died) are not called. Of a cycle's writes to a cell, the last is then the
    /// one with the lowest [`Executed::process`].
    fn wants_every_turn(&self) -> bool {
        false
    }

    /// A cycle begins.
    fn cycle_started(&mut self, _cycle: u32) {}

    /// An instruction has run, faulty or not: a write, a `live`, an `aff` or any other.
    fn executed(&mut self, _event: &Executed<'_>) {}

    /// A fork has made a process. Births come after their cycle's instructions.
    fn born(&mut self, _parent: u32, _child: u32) {}

    /// A check has removed a process.
    fn died(&mut self, _death: &Death) {}

    /// A check has shortened the period to this many cycles.
    fn cycle_to_die_dropped(&mut self, _cycle_to_die: i32) {}

    /// Asked after each cycle: whether to return to the caller now, as at a breakpoint.
    fn should_pause(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// An instruction that has run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Executed<'a> {
    /// The current cycle.
    pub cycle: u32,
    /// The process's number or, of several, the lowest.
    pub process: u32,
    /// How many processes this stands for.
    pub count: u32,
    /// The player from whom they descend.
    pub player: u8,
    /// The instruction's address.
    pub pc: u16,
    /// The instruction.
    pub instruction: Instruction,
    /// The values of its arguments. For the indirect of `st`, that is the offset itself.
    pub values: [i32; 3],
    /// What it did.
    pub effect: Effect,
    /// The player whom it reported alive, if any.
    pub reported_alive: Option<u8>,
    /// The arena. For an observer of every turn, that is just after the instruction's write.
    pub memory: &'a [u8; MEM_SIZE],
}

/// A process that a check has removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    /// The process's number.
    pub process: u32,
    /// The player from whom it descends.
    pub player: u8,
    /// Cycles since its last `live`.
    pub silent_for: u32,
    /// The period that it failed to live in.
    pub cycle_to_die: i32,
}
