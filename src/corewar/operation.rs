//! The one table of the 16 operations. The assembler, disassembler, VM and help all read it.

use ArgumentKind::{Direct, Indirect, Register};

use super::rules::Dialect;

/// The three ways to write an argument. The values are their bit pairs in a pcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum ArgumentKind {
    /// `r1`: the content of a register.
    Register = 1,
    /// `%42` or `%:label`: the number itself.
    Direct = 2,
    /// `42` or `:label`: the number at that distance from the instruction.
    Indirect = 3,
}

impl ArgumentKind {
    /// The kind in words, with an example.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Register => "a register (r1)",
            Direct => "a direct (%42, %:label)",
            Indirect => "an indirect (42, :label)",
        }
    }
}

/// Names an operation. The values are the bytes that encode them. 01-edu's `nop` is `Aff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Operation::help` describes each")]
pub enum Opcode {
    Live = 1,
    Ld,
    St,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Zjmp,
    Ldi,
    Sti,
    Fork,
    Lld,
    Lldi,
    Lfork,
    Aff,
}

impl Opcode {
    /// The operation that a byte encodes, if any.
    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        Operation::encoded_as(byte).map(|operation| operation.opcode)
    }

    /// Its row in [`OPERATIONS`].
    #[inline]
    pub fn operation(self) -> &'static Operation {
        &OPERATIONS[self as usize - 1]
    }
}

fn serialize_as_byte<S: serde::Serializer>(opcode: &Opcode, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_u8(*opcode as u8)
}

/// A row of [`OPERATIONS`].
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Operation {
    /// The byte that encodes it.
    #[serde(serialize_with = "serialize_as_byte")]
    #[cfg_attr(feature = "js", tsify(type = "number"))]
    pub opcode: Opcode,
    /// Its mnemonic.
    pub name: &'static str,
    /// For each argument, the kinds allowed.
    pub parameters: &'static [&'static [ArgumentKind]],
    /// Cycles from its fetch to its effect, both included.
    pub cycles: u16,
    /// Whether a byte that gives the arguments' kinds follows the opcode.
    pub has_pcode: bool,
    /// Bytes in a direct argument.
    pub direct_size: u8,
    /// Whether it sets the carry when its result is 0, and clears it otherwise.
    pub sets_carry: bool,
    /// What it does, with its arguments called a, b and c.
    pub help: &'static str,
}

impl Operation {
    #[inline]
    pub(crate) fn encoded_as(byte: u8) -> Option<&'static Self> {
        OPERATIONS.get(usize::from(byte).wrapping_sub(1))
    }

    /// Bytes in an argument of this kind.
    pub const fn size_of(&self, kind: ArgumentKind) -> u8 {
        match kind {
            Register => 1,
            Direct => self.direct_size,
            Indirect => 2,
        }
    }

    /// The mnemonic and what each argument may be: `st register, register|indirect`.
    pub fn usage(&self) -> String {
        let word = |kind: &ArgumentKind| match kind {
            Register => "register",
            Direct => "direct",
            Indirect => "indirect",
        };
        let choices = |kinds: &&[_]| kinds.iter().map(word).collect::<Vec<_>>().join("|");
        let parameters: Vec<_> = self.parameters.iter().map(choices).collect();
        format!("{} {}", self.name, parameters.join(", "))
    }
}

const R: &[ArgumentKind] = &[Register];
const D: &[ArgumentKind] = &[Direct];
const RD: &[ArgumentKind] = &[Register, Direct];
const RI: &[ArgumentKind] = &[Register, Indirect];
const DI: &[ArgumentKind] = &[Direct, Indirect];
const RDI: &[ArgumentKind] = &[Register, Direct, Indirect];

macro_rules! table {
    ($($opcode:ident $name:literal $parameters:tt $cycles:literal $has_pcode:literal
       $direct_size:literal $sets_carry:literal $help:literal)*) => {
        [$(Operation {
            opcode: Opcode::$opcode,
            name: $name,
            parameters: &$parameters,
            cycles: $cycles,
            has_pcode: $has_pcode,
            direct_size: $direct_size,
            sets_carry: $sets_carry,
            help: $help,
        }),*]
    };
}

/// École 42's operations, in the order of their opcodes.
pub static OPERATIONS: [Operation; 16] = table! {
    //            arguments      cycles pcode direct carry
    Live  "live"  [D]            10     false 4      false
        "Keeps this process alive, and reports player -a alive if there is such a player."
    Ld    "ld"    [DI, R]        5      true  4      true
        "Loads a into register b."
    St    "st"    [R, RI]        5      true  4      false
        "Copies register a to register b, or writes its 4 bytes at pc + b % 512."
    Add   "add"   [R, R, R]      10     true  4      true
        "Puts a + b in register c."
    Sub   "sub"   [R, R, R]      10     true  4      true
        "Puts a - b in register c."
    And   "and"   [RDI, RDI, R]  6      true  4      true
        "Puts the bitwise and of a and b in register c."
    Or    "or"    [RDI, RDI, R]  6      true  4      true
        "Puts the bitwise or of a and b in register c."
    Xor   "xor"   [RDI, RDI, R]  6      true  4      true
        "Puts the bitwise exclusive or of a and b in register c."
    Zjmp  "zjmp"  [D]            20     false 2      false
        "Jumps to pc + a % 512 if the carry is set."
    Ldi   "ldi"   [RDI, RD, R]   25     true  2      false
        "Loads the 4 bytes at pc + (a + b) % 512 into register c."
    Sti   "sti"   [R, RDI, RD]   25     true  2      false
        "Writes the 4 bytes of register a at pc + (b + c) % 512."
    Fork  "fork"  [D]            800    false 2      false
        "Starts a copy of this process at pc + a % 512."
    Lld   "lld"   [DI, R]        10     true  4      true
        "Loads a into register b from any distance. An indirect gives only 2 bytes (4 in the 2018 variant)."
    Lldi  "lldi"  [RDI, RD, R]   50     true  2      true
        "Loads the 4 bytes at pc + a + b, at any distance, into register c."
    Lfork "lfork" [D]            1000   false 2      false
        "Starts a copy of this process at pc + a, at any distance."
    Aff   "aff"   [R]            2      true  4      false
        "Prints the low byte of register a as a character."
};

/// 01-edu's operations. Their costs, sizes and arguments are the same as École 42's.
static OPERATIONS_01EDU: [Operation; 16] = {
    let mut table = OPERATIONS;
    table[Opcode::Live as usize - 1].help = "Keeps this process alive and reports player -a \
        alive, if there is such a player. Otherwise it does nothing.";
    table[Opcode::Ld as usize - 1].help = "Loads a into register b. An indirect gives 2 bytes.";
    table[Opcode::Lld as usize - 1].help =
        "Loads a into register b from any distance. An indirect gives 2 bytes.";
    table[Opcode::Lldi as usize - 1].sets_carry = false;
    table[Opcode::Aff as usize - 1].name = "nop";
    table[Opcode::Aff as usize - 1].help = "Does nothing.";
    table
};

impl Dialect {
    /// Its operations, in the order of their opcodes.
    #[inline]
    pub fn operations(self) -> &'static [Operation; 16] {
        match self {
            Self::Ecole42 => &OPERATIONS,
            Self::ZeroOneEdu => &OPERATIONS_01EDU,
        }
    }

    /// Its operation with this opcode.
    #[inline]
    pub fn operation(self, opcode: Opcode) -> &'static Operation {
        &self.operations()[opcode as usize - 1]
    }

    pub(crate) fn operation_named(self, name: &[u8]) -> Option<&'static Operation> {
        self.operations().iter().find(|operation| operation.name.as_bytes() == name)
    }
}
