//! An `st` or `sti` whose write is computed before its turn is played.

use super::machine::Machine;
use super::observer::Effect;
use super::plan::Plan;
use super::schedule::{Entry, Turn};
use crate::corewar::instruction::Instruction;
use crate::corewar::operation::{ArgumentKind, Opcode};

/// What a cohort's `st` or `sti` will do, provided that no earlier turn of the cycle changes what it reads.
pub(super) struct Store {
    pub entry: Entry,
    pub opcode: Opcode,
    pub length: u8,
    /// Whether it reads more than its own bytes, as `sti` does for an indirect.
    pub reads_elsewhere: bool,
    /// False if the instruction is faulty, or copies one register to another.
    pub is_write: bool,
    pub address: u16,
    pub value: i32,
}

impl Store {
    #[inline(always)]
    pub fn new(entry: Entry, Plan { instruction, effect, .. }: Plan) -> Self {
        let (is_write, address, value) = match effect {
            Effect::Write { address, value } => (true, address, value),
            _ => (false, 0, 0),
        };
        let Instruction { opcode, length, kinds, .. } = instruction;
        let reads_elsewhere = opcode == Opcode::Sti && kinds[1] == Some(ArgumentKind::Indirect);
        Self { entry, opcode, length, reads_elsewhere, is_write, address, value }
    }

    #[inline(always)]
    pub fn changes_anything(&self, Machine { arena, tracks_owners, .. }: &Machine) -> bool {
        *arena.bytes.read(self.address) != self.value.to_be_bytes()
            || *tracks_owners && *arena.owners.read(self.address) != [self.entry.player(); 4]
    }

    #[inline(always)]
    pub fn hits_same_cells(&self, other: &Self) -> bool {
        (self.address, self.is_write) == (other.address, other.is_write)
    }

    /// The cohort's entry with its pc moved past the instruction.
    #[inline(always)]
    pub fn next(&self) -> Entry {
        self.entry.at(self.entry.pc() + u16::from(self.length))
    }

    pub fn turn(&self) -> Turn {
        (self.entry, Some(self.opcode))
    }
}
