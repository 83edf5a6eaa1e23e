//! How a battle reports what happens in it.

use crate::corewar::instruction::Instruction;
use crate::corewar::operation::Opcode;
use crate::corewar::rules::MEM_SIZE;

/// Receives a battle's events. The observer `()` ignores them all, and costs nothing.
pub trait Observer {
    /// Whether to be told of every process separately and in the order of play, as a log must.
    ///
    /// If not, the battle runs at full speed: processes that do the same thing in a cycle are
    /// reported together, the events of a cycle come in any order, and [`born`](Self::born) and
    /// [`died`](Self::died) are not called. Of a cycle's writes to a cell, the last is then the
    /// one with the lowest [`Executed::process`].
    fn wants_every_turn(&self) -> bool {
        false
    }

    /// Whether [`executed`](Self::executed) is needed. If not, the VM may skip the call, but does not always.
    fn wants_instructions(&self) -> bool {
        true
    }

    /// A cycle begins.
    fn cycle_started(&mut self, _cycle: u32) {}

    /// An instruction has run, faulty or not: a write, a `live`, an `aff` or any other.
    fn executed(&mut self, _event: &Executed<'_>) {}

    /// Whether [`fetched`](Self::fetched) is to be called.
    fn wants_fetches(&self) -> bool {
        false
    }

    /// Some of a player's processes have fetched the byte at `pc`, which may not be a valid opcode. `process` is the
    /// lowest of their numbers.
    fn fetched(&mut self, _process: u32, _player: u8, _pc: u16) {}

    /// A check has removed processes that were in one state. Every observer is told of these.
    fn removed(&mut self, _event: &Removed) {}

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

impl Observer for () {
    fn wants_instructions(&self) -> bool {
        false
    }
}

/// Wraps any observer in one type, so that the code for a cycle's turns is compiled once for all of them.
pub(super) struct AnyObserver<'a> {
    pub observer: &'a mut dyn Observer,
    pub every_turn: bool,
    pub fetches: bool,
}

impl Observer for AnyObserver<'_> {
    fn wants_every_turn(&self) -> bool {
        self.every_turn
    }

    fn wants_fetches(&self) -> bool {
        self.fetches
    }

    fn executed(&mut self, event: &Executed<'_>) {
        self.observer.executed(event);
    }

    fn fetched(&mut self, process: u32, player: u8, pc: u16) {
        self.observer.fetched(process, player, pc);
    }

    fn born(&mut self, parent: u32, child: u32) {
        self.observer.born(parent, child);
    }
}

/// What an instruction does, besides moving on to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// No effect: the instruction is faulty, a `zjmp` without the carry or, for 01-edu, a `nop` or a `live` for nobody.
    Nothing,
    /// Keeps the process alive. If this number is minus a player's, it also reports that player alive.
    Live(i32),
    /// Sets a register, and the carry if the operation does that.
    Load {
        /// From 1 to 16.
        register: u8,
        /// Its new content.
        value: i32,
    },
    /// Writes 4 cells.
    Write {
        /// The first of them.
        address: u16,
        /// Their bytes, big-endian.
        value: i32,
    },
    /// Goes to this address rather than to the next instruction.
    Jump(u16),
    /// Starts a process at this address.
    Fork(u16),
    /// Prints this byte.
    Aff(u8),
}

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
    /// The length of the period in which it ran no `live`.
    pub cycle_to_die: i32,
}

/// Processes in one state that a check has removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removed {
    /// The check's cycle.
    pub cycle: u32,
    /// The lowest of their numbers.
    pub process: u32,
    /// How many they are.
    pub count: u32,
    /// The player from whom they descend.
    pub player: u8,
    /// Their address.
    pub pc: u16,
    /// The operation that they were waiting for.
    pub pending: Option<Opcode>,
    /// The length of the period in which they ran no `live`.
    pub cycle_to_die: i32,
}
