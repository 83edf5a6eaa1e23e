//! What each operation does. Computing a plan has no side effects, so a cycle can check what its turns would read and
//! write before it plays them.

use super::machine::Machine;
use super::observer::Effect;
use super::schedule::Entry;
use crate::corewar::instruction::Instruction;
use crate::corewar::operation::{ArgumentKind, Opcode};
use crate::corewar::rules::{Dialect, REG_NUMBER, Variant, near, wrap};

/// A decoded instruction, with its arguments' values and its effect for one cohort.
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
        entry: Entry,
        machine: &Machine,
        reads: impl FnMut(u16, u8),
    ) -> Self {
        let window = machine.arena.bytes.read(entry.pc());
        Self::of(Instruction::decode(opcode, window, machine.dialect), entry, machine, reads)
    }

    /// Like [`new`](Self::new), but specialised for each common pcode. With a constant `opcode`, the decoding is done
    /// at compile time.
    #[inline(always)]
    pub fn unrolled(
        opcode: Opcode,
        entry: Entry,
        machine: &Machine,
        reads: impl FnMut(u16, u8),
    ) -> Self {
        let window = machine.arena.bytes.read(entry.pc());
        use Opcode::{Add, And, Ld, Ldi, Or, St, Sti, Sub, Xor};
        macro_rules! with_pcode {
            ($pcode:literal) => {
                Self::of(
                    Instruction::decode_valid(opcode, $pcode, window, machine.dialect),
                    entry,
                    machine,
                    reads,
                )
            };
        }
        match (opcode, window[1]) {
            (Ld, 0x90) => with_pcode!(0x90),
            (St, 0x70) => with_pcode!(0x70),
            (Add | Sub | And | Or | Xor | Ldi | Sti, 0x54) => with_pcode!(0x54),
            (And | Or | Xor | Ldi | Sti, 0x64) => with_pcode!(0x64),
            (Ldi, 0x94) => with_pcode!(0x94),
            (Sti, 0x58) => with_pcode!(0x58),
            (Sti, 0x68) => with_pcode!(0x68),
            _ => Self::new(opcode, entry, machine, reads),
        }
    }

    #[inline(always)]
    fn of(
        instruction: Instruction,
        entry: Entry,
        machine: &Machine,
        mut reads: impl FnMut(u16, u8),
    ) -> Self {
        let (opcode, memory) = (instruction.opcode, &machine.arena.bytes);
        let is_01edu = machine.dialect == Dialect::ZeroOneEdu;
        let pc = i32::from(entry.pc());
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
                    machine.cohorts.registers(entry.id())[(*value - 1) as usize % REG_NUMBER]
                }
                (None | Some(ArgumentKind::Direct), ..) | (_, Opcode::St, _) => *value,
                (_, Opcode::Ld, _) if is_01edu => word(near(*value)) >> 16,
                _ if is_01edu => word(*value) >> 16,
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
            Opcode::Live if is_01edu && !(-i32::from(machine.counter.players)..0).contains(&a) => {
                Effect::Nothing
            }
            Opcode::Live => Effect::Live(a),
            Opcode::Ld | Opcode::Lld => load(1, a),
            Opcode::St if instruction.kinds[1] == Some(ArgumentKind::Register) => load(1, a),
            Opcode::St => Effect::Write { address: at(near(b)), value: a },
            Opcode::Add => load(2, a.wrapping_add(b)),
            Opcode::Sub => load(2, a.wrapping_sub(b)),
            Opcode::And => load(2, a & b),
            Opcode::Or => load(2, a | b),
            Opcode::Xor => load(2, a ^ b),
            Opcode::Zjmp if entry.carry() => Effect::Jump(at(near(a))),
            Opcode::Zjmp => Effect::Nothing,
            Opcode::Ldi => load(2, word(near(a.wrapping_add(b)))),
            Opcode::Sti => Effect::Write { address: at(near(b.wrapping_add(c))), value: a },
            Opcode::Fork => Effect::Fork(at(near(a))),
            Opcode::Lldi => load(2, word(a.wrapping_add(b))),
            Opcode::Lfork => Effect::Fork(at(a)),
            Opcode::Aff if is_01edu => Effect::Nothing,
            Opcode::Aff => Effect::Aff(a as u8),
        };
        Self { instruction, values, effect }
    }
}
