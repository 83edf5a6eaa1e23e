//! What each operation does. Working that out changes nothing, so a cycle can look at what its
//! turns would read and write before it plays them.

use super::Machine;
use super::cohorts::CohortId;
use crate::corewar::instruction::Instruction;
use crate::corewar::operation::{ArgumentKind, Opcode};
use crate::corewar::rules::{REG_NUMBER, Variant, near, wrap};

/// What an instruction does, besides moving on to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It is faulty, or a `zjmp` without the carry.
    Nothing,
    /// Keeps the process alive, and reports alive the player with minus this number, if any.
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

/// An instruction as a cohort sees it.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub instruction: Instruction,
    pub values: [i32; 3],
    pub effect: Effect,
}

impl Plan {
    /// Tells `reads` the address and length of each piece of memory that the plan depends on.
    #[inline(always)]
    pub fn new(
        opcode: Opcode,
        id: CohortId,
        machine: &Machine,
        mut reads: impl FnMut(u16, u8),
    ) -> Self {
        let (cohort, memory) = (&machine.cohorts[id], &machine.arena.bytes);
        let instruction = Instruction::decode(opcode, memory.read(cohort.pc));
        let pc = i32::from(cohort.pc);
        reads(wrap(pc + 1), instruction.length - 1);
        if instruction.fault.is_some() {
            return Self { instruction, values: [0; 3], effect: Effect::Nothing };
        }

        let at = |offset: i32| wrap(pc.wrapping_add(offset));
        let mut word = |offset: i32| {
            reads(at(offset), 4);
            i32::from_be_bytes(*memory.read(at(offset)))
        };
        let (mut values, count) = (instruction.encoded, opcode.operation().parameters.len());
        for (value, kind) in values.iter_mut().zip(instruction.kinds).take(count) {
            *value = match (kind, opcode, machine.settings.variant) {
                (Some(ArgumentKind::Register), ..) => {
                    machine.cohorts.registers(id)[(*value - 1) as usize % REG_NUMBER]
                }
                (None | Some(ArgumentKind::Direct), ..) | (_, Opcode::St, _) => *value,
                (_, Opcode::Lld, Variant::Reference) => word(*value) >> 16,
                (_, Opcode::Lld | Opcode::Lldi, Variant::Championship2018) => word(*value),
                _ => word(near(*value)),
            };
        }

        let [a, b, c] = values;
        let load = |argument: usize, value| Effect::Load {
            register: instruction.encoded[argument] as u8,
            value,
        };
        let effect = match opcode {
            Opcode::Live => Effect::Live(a),
            Opcode::Ld | Opcode::Lld => load(1, a),
            Opcode::St if instruction.kinds[1] == Some(ArgumentKind::Register) => load(1, a),
            Opcode::St => Effect::Write { address: at(near(b)), value: a },
            Opcode::Add => load(2, a.wrapping_add(b)),
            Opcode::Sub => load(2, a.wrapping_sub(b)),
            Opcode::And => load(2, a & b),
            Opcode::Or => load(2, a | b),
            Opcode::Xor => load(2, a ^ b),
            Opcode::Zjmp if cohort.carry() => Effect::Jump(at(near(a))),
            Opcode::Zjmp => Effect::Nothing,
            Opcode::Ldi => load(2, word(near(a.wrapping_add(b)))),
            Opcode::Sti => Effect::Write { address: at(near(b.wrapping_add(c))), value: a },
            Opcode::Fork => Effect::Fork(at(near(a))),
            Opcode::Lldi => load(2, word(a.wrapping_add(b))),
            Opcode::Lfork => Effect::Fork(at(a)),
            Opcode::Aff => Effect::Aff(a as u8),
        };
        Self { instruction, values, effect }
    }
}
