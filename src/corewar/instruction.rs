//! Reading one instruction from bytes, the way the VM does.

use std::fmt;

use super::operation::{ArgumentKind, OPERATIONS, Opcode, Operation};
use super::rules::{Dialect, MEM_SIZE, REG_NUMBER};

/// The bytes that decoding looks at: enough for a 4-byte load at the offset of any argument.
pub(crate) const WINDOW: usize = 16;

/// An argument as encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// Whether it is a register, a direct or an indirect.
    pub kind: ArgumentKind,
    /// A register's number, or a sign-extended number.
    pub value: i32,
}

impl fmt::Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.kind {
            ArgumentKind::Register => "r",
            ArgumentKind::Direct => "%",
            ArgumentKind::Indirect => "",
        };
        write!(formatter, "{prefix}{}", self.value)
    }
}

/// Why an instruction has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The pcode leaves out an argument, gives it a kind that is not allowed or, in 01-edu's
    /// dialect, adds one.
    #[error("its pcode gives arguments that the operation does not take")]
    Pcode,
    /// A register byte is outside 1 to 16.
    #[error("it names a register outside r1 to r16")]
    Register,
}

/// A decoded instruction. It displays as source: `sti r1, %15, %1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Its operation.
    pub opcode: Opcode,
    /// The bytes that it covers, which a process skips even if it is faulty.
    pub length: u8,
    /// Why it has no effect, if so.
    pub fault: Option<Fault>,
    pub(crate) dialect: Dialect,
    pub(crate) kinds: [Option<ArgumentKind>; 3],
    pub(crate) encoded: [i32; 3],
}

impl Instruction {
    /// The instruction at an address of an arena, if an opcode is there.
    pub fn at(memory: &[u8; MEM_SIZE], address: usize, dialect: Dialect) -> Option<Self> {
        let window = std::array::from_fn(|offset| memory[address.wrapping_add(offset) % MEM_SIZE]);
        Some(Self::decode(Opcode::from_byte(window[0])?, &window, dialect))
    }

    /// Its row in its dialect's table.
    #[inline]
    pub fn operation(&self) -> &'static Operation {
        self.dialect.operation(self.opcode)
    }

    /// Its arguments, except any that a faulty pcode leaves out.
    pub fn arguments(&self) -> impl Iterator<Item = Argument> + use<> {
        let pairs = self.kinds.into_iter().zip(self.encoded);
        pairs.filter_map(|(kind, value)| Some(Argument { kind: kind?, value }))
    }

    /// `window` starts at the opcode's cell, which may have been overwritten since the fetch.
    #[inline(always)]
    pub(crate) fn decode(opcode: Opcode, window: &[u8; WINDOW], dialect: Dialect) -> Self {
        match opcode.operation().has_pcode {
            true => Self::with_layout(opcode, window[1], dialect, window, dialect),
            false => Self::decode_valid(opcode, 0, window, dialect),
        }
    }

    /// Like [`decode`](Self::decode) for a valid pcode, which both dialects read alike. If the pcode and the opcode are
    /// constants, nearly all of the decoding is done at compile time.
    #[inline(always)]
    pub(crate) fn decode_valid(
        opcode: Opcode,
        pcode: u8,
        window: &[u8; WINDOW],
        dialect: Dialect,
    ) -> Self {
        Self::with_layout(opcode, pcode, Dialect::Ecole42, window, dialect)
    }

    #[inline(always)]
    fn with_layout(
        opcode: Opcode,
        pcode: u8,
        table: Dialect,
        window: &[u8; WINDOW],
        dialect: Dialect,
    ) -> Self {
        let layout =
            &ARGUMENT_LAYOUTS[table as usize][opcode as usize - 1][usize::from(pcode >> 2)];
        let mut encoded = [0; 3];
        let mut registers_exist = true;
        let count = opcode.operation().parameters.len();
        for (index, value) in encoded.iter_mut().enumerate().take(count) {
            let start = usize::from(layout.offsets[index]).min(WINDOW - 4);
            let bytes = [window[start], window[start + 1], window[start + 2], window[start + 3]];
            *value = i32::from_be_bytes(bytes) >> layout.spare_bits[index];
            if layout.kinds[index] == Some(ArgumentKind::Register) {
                *value &= 0xff;
                registers_exist &= (1..=REG_NUMBER as i32).contains(value);
            }
        }
        let fault = match (layout.is_allowed, registers_exist) {
            (false, _) => Some(Fault::Pcode),
            (true, false) => Some(Fault::Register),
            (true, true) => None,
        };
        Self { opcode, length: layout.length, fault, dialect, kinds: layout.kinds, encoded }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.operation().name)?;
        for (index, argument) in self.arguments().enumerate() {
            write!(formatter, "{}{argument}", if index == 0 { " " } else { ", " })?;
        }
        Ok(())
    }
}

/// Where the arguments lie, for one operation and one pcode.
#[derive(Clone, Copy)]
struct ArgumentLayout {
    kinds: [Option<ArgumentKind>; 3],
    offsets: [u8; 3],
    /// Each argument is loaded as 32 bits, and shifted right by this many to drop the bytes that follow it.
    spare_bits: [u8; 3],
    length: u8,
    is_allowed: bool,
}

/// By dialect, then by operation, then by the pcode's three upper bit pairs.
static ARGUMENT_LAYOUTS: [[[ArgumentLayout; 64]; 16]; 2] = {
    let mut layouts = [[[ArgumentLayout::EMPTY; 64]; 16]; 2];
    let mut index = 0;
    while index < 16 * 64 {
        let (row, pairs) = (index / 64, index % 64);
        layouts[0][row][pairs] = ArgumentLayout::of(&OPERATIONS[row], pairs as u8, false);
        layouts[1][row][pairs] = ArgumentLayout::of(&OPERATIONS[row], pairs as u8, true);
        index += 1;
    }
    layouts
};

impl ArgumentLayout {
    const EMPTY: Self =
        Self { kinds: [None; 3], offsets: [0; 3], spare_bits: [0; 3], length: 1, is_allowed: true };

    /// École 42's VM reads one bit pair of the pcode for each parameter. 01-edu's reads pairs until one is 00.
    const fn of(operation: &Operation, pairs: u8, reads_to_00: bool) -> Self {
        let mut layout = Self::EMPTY;
        layout.length += operation.has_pcode as u8;
        let wanted = operation.parameters.len();
        let mut index = 0;
        while index < if reads_to_00 && operation.has_pcode { 3 } else { wanted } {
            let kind = match (pairs >> (4 - 2 * index)) & 3 {
                _ if !operation.has_pcode => Some(ArgumentKind::Direct),
                1 => Some(ArgumentKind::Register),
                2 => Some(ArgumentKind::Direct),
                3 => Some(ArgumentKind::Indirect),
                _ => None,
            };
            if let Some(kind) = kind {
                if index < wanted {
                    layout.kinds[index] = Some(kind);
                    layout.offsets[index] = layout.length;
                    layout.spare_bits[index] = 32 - 8 * operation.size_of(kind);
                }
                layout.length += operation.size_of(kind);
                layout.is_allowed &= index < wanted && contains(operation.parameters[index], kind);
            } else {
                layout.is_allowed &= index >= wanted;
                if reads_to_00 {
                    break;
                }
            }
            index += 1;
        }
        layout
    }
}

const fn contains(kinds: &[ArgumentKind], wanted: ArgumentKind) -> bool {
    match kinds {
        [] => false,
        [first, rest @ ..] => *first as u8 == wanted as u8 || contains(rest, wanted),
    }
}
