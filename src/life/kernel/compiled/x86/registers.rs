//! Keeps a program's signals in vector registers. When those run out, the signal that is needed last makes room.

use iced_x86::{MemoryOperand, Register};
use std::collections::VecDeque;

/// A copy between a register and memory that the code must make before its next instruction.
pub(super) enum Move {
    Load(usize, MemoryOperand),
    Store(MemoryOperand, usize),
}

/// The room that a signal takes on the stack.
const SLOT_BYTES: usize = 64;

pub(super) struct Registers {
    /// The signal in each register.
    held: Vec<Option<usize>>,
    /// For each signal, the instructions that have yet to read it, and where it is in memory.
    readers: Vec<VecDeque<usize>>,
    pub homes: Vec<Option<MemoryOperand>>,
    /// The signal that was last put in each slot of the stack.
    slots: Vec<usize>,
    pub moves: Vec<Move>,
}

impl Registers {
    /// `reads` has the signals that each instruction reads. An instruction's index is that of the signal that it gives.
    pub fn new(count: usize, reads: &[Vec<usize>]) -> Self {
        let mut readers = vec![VecDeque::new(); reads.len()];
        for (instruction, signals) in reads.iter().enumerate() {
            signals.iter().for_each(|&signal| readers[signal].push_back(instruction));
        }
        let (held, homes) = (vec![None; count], vec![None; reads.len()]);
        Self { held, readers, homes, slots: Vec::new(), moves: Vec::new() }
    }

    pub fn stack_bytes(&self) -> usize {
        self.slots.len() * SLOT_BYTES
    }

    /// The registers of an instruction's operands.
    pub fn read(&mut self, signals: &[usize]) -> Vec<usize> {
        let mut register_of = |&signal: &usize| {
            self.held.iter().position(|&held| held == Some(signal)).unwrap_or_else(|| {
                let register = self.vacate(signals);
                self.moves.extend(self.homes[signal].map(|home| Move::Load(register, home)));
                self.held[register] = Some(signal);
                register
            })
        };
        let registers = signals.iter().map(&mut register_of).collect();
        signals.iter().for_each(|&signal| _ = self.readers[signal].pop_front());
        registers
    }

    /// The register for an instruction's result: that of an operand that is not read again, if there is one.
    pub fn write(&mut self, signal: usize, operands: &[usize]) -> usize {
        let is_spent = |held: usize| operands.contains(&held) && self.readers[held].is_empty();
        let spent = self.held.iter().position(|held| held.is_some_and(is_spent));
        let register = spent.unwrap_or_else(|| self.vacate(operands));
        self.held[register] = Some(signal);
        register
    }

    /// Frees a register that holds none of `kept`.
    fn vacate(&mut self, kept: &[usize]) -> usize {
        let next_read = |&register: &usize| match self.held[register] {
            Some(signal) if kept.contains(&signal) => 0,
            Some(signal) => self.readers[signal].front().copied().unwrap_or(usize::MAX),
            None => usize::MAX,
        };
        let register = (0..self.held.len()).max_by_key(next_read).unwrap_or(0);
        if let Some(signal) = self.held[register].take()
            && !self.readers[signal].is_empty()
            && self.homes[signal].is_none()
        {
            let free = self.slots.iter().position(|&held| self.readers[held].is_empty());
            let slot = free.unwrap_or(self.slots.len());
            self.slots.resize(self.slots.len().max(slot + 1), signal);
            self.slots[slot] = signal;
            let home = MemoryOperand::with_base_displ(Register::RSP, (slot * SLOT_BYTES) as i64);
            self.moves.push(Move::Store(home, register));
            self.homes[signal] = Some(home);
        }
        register
    }
}
