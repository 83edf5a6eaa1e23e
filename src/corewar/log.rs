//! The reference VM's text output, byte for byte.

use std::io::{self, Write};
use std::ops::BitOr;

use super::champion::Champion;
use super::operation::Opcode;
use super::rules::{MEM_SIZE, near};
use super::vm::{Battle, Death, Effect, Executed, Observer};

/// Which kinds of line a [`Log`] has. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels(u8);

impl Levels {
    /// No lines.
    pub const NONE: Self = Self(0);
    /// `-v 1`: players reported alive.
    pub const LIVES: Self = Self(1);
    /// `-v 2`: cycles, and each drop of the cycle to die.
    pub const CYCLES: Self = Self(2);
    /// `-v 4`: instructions and their values.
    pub const OPERATIONS: Self = Self(4);
    /// `-v 8`: deaths.
    pub const DEATHS: Self = Self(8);
    /// `-v 16`: each advance of a pc.
    pub const MOVES: Self = Self(16);
    /// `-a`: what `aff` prints.
    pub const AFF: Self = Self(32);

    /// The levels of a `-v` mask, whose other bits mean nothing.
    pub fn from_mask(mask: u32) -> Self {
        Self(mask as u8 & 31)
    }

    /// The `-v` mask.
    pub fn mask(self) -> u8 {
        self.0 & 31
    }

    /// Whether any of `other` is among these.
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Levels {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// An [`Observer`] that writes the reference's log, with one `write_all` for each entry.
///
/// A failed write pauses the battle, and [`flush`](Self::flush) then returns the error.
pub struct Log<W> {
    pub(crate) out: W,
    pub(crate) levels: Levels,
    champions: Vec<Champion>,
    entry: Entry,
    error: Option<io::Error>,
}

impl<W: Write> Log<W> {
    /// A log of `battle`, from wherever it is.
    pub fn new(out: W, levels: Levels, battle: &Battle) -> Self {
        let champions = battle.champions().to_vec();
        Self { out, levels, champions, entry: Entry(Vec::new()), error: None }
    }

    /// Writes the lines that present the players.
    pub fn introduce(&mut self) {
        self.entry.text("Introducing contestants...");
        for (number, champion) in (1..).zip(&self.champions) {
            self.entry.text("\n* Player ").number(number);
            self.entry.text(", weighing ").number(champion.code().len()).text(" bytes, \"");
            self.entry.text(champion.name()).text("\" (\"").text(champion.comment()).text("\") !");
        }
        self.emit();
    }

    /// Writes the line that names the winner, if there is one.
    pub fn announce(&mut self, battle: &Battle) {
        if let Some(winner) = battle.winner() {
            let name = battle.champions()[usize::from(winner - 1)].name();
            self.entry.text("Contestant ").number(winner).text(", \"").text(name);
            self.entry.text("\", has won !");
            self.emit();
        }
    }

    /// Writes the arena: 64 bytes to a row for `-d`, and 32 for `-dump`.
    pub fn dump(&mut self, battle: &Battle, row_length: usize) {
        let row_length = row_length.clamp(1, MEM_SIZE);
        for (row, bytes) in battle.memory().chunks(row_length).enumerate() {
            self.entry.address((row * row_length) as u16).text(" : ").bytes(bytes.iter().copied());
            self.emit();
        }
    }

    /// Flushes the output, and returns the first error since the last flush.
    pub fn flush(&mut self) -> io::Result<()> {
        self.error.take().map_or_else(|| self.out.flush(), Err)
    }

    /// The output.
    pub fn into_inner(self) -> W {
        self.out
    }

    fn emit(&mut self) {
        self.entry.0.push(b'\n');
        if self.error.is_none() {
            self.error = self.out.write_all(&self.entry.0).err();
        }
        self.entry.0.clear();
    }
}

impl<W: Write> Observer for Log<W> {
    fn wants_every_turn(&self) -> bool {
        self.levels.without(Levels::CYCLES) != Levels::NONE
    }

    fn cycle_started(&mut self, cycle: u32) {
        if self.levels.intersects(Levels::CYCLES) {
            self.entry.text("It is now cycle ").number(cycle);
            self.emit();
        }
    }

    fn executed(&mut self, event: &Executed<'_>) {
        let instruction = &event.instruction;
        if let Effect::Aff(byte) = event.effect {
            if self.levels.intersects(Levels::AFF) {
                self.entry.text("Aff: ").text([byte]);
                self.emit();
            }
        } else if self.levels.intersects(Levels::OPERATIONS) && instruction.fault.is_none() {
            self.entry.operation(event);
            self.emit();
        }
        if self.levels.intersects(Levels::LIVES)
            && let Some(player) = event.reported_alive
            && let Some(champion) = self.champions.get(usize::from(player - 1))
        {
            self.entry.text("Player ").number(player).text(" (").text(champion.name());
            self.entry.text(") is said to be alive");
            self.emit();
        }
        if self.levels.intersects(Levels::MOVES) && !matches!(event.effect, Effect::Jump(_)) {
            let (start, end) = (event.pc, event.pc + u16::from(instruction.length));
            self.entry.text("ADV ").number(instruction.length);
            self.entry.text(" (").address(start).text(" -> ").address(end).text(") ");
            self.entry.bytes((start..end).map(|at| event.memory[usize::from(at) % MEM_SIZE]));
            self.emit();
        }
    }

    fn died(&mut self, death: &Death) {
        if self.levels.intersects(Levels::DEATHS) {
            self.entry.text("Process ").number(death.process);
            self.entry.text(" hasn't lived for ").number(death.silent_for);
            self.entry.text(" cycles (CTD ").number(death.cycle_to_die).text(")");
            self.emit();
        }
    }

    fn cycle_to_die_dropped(&mut self, cycle_to_die: i32) {
        if self.levels.intersects(Levels::CYCLES) {
            self.entry.text("Cycle to die is now ").number(cycle_to_die);
            self.emit();
        }
    }

    fn should_pause(&self) -> bool {
        self.error.is_some()
    }
}

/// The entry being written. Logs run to gigabytes, and `write!` would be most of their cost.
struct Entry(Vec<u8>);

impl Entry {
    #[inline]
    fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(text.as_ref());
        self
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    fn address(&mut self, address: u16) -> &mut Self {
        let [high, low] = address.to_be_bytes();
        self.text("0x").text(hex(high)).text(hex(low))
    }

    fn bytes(&mut self, bytes: impl Iterator<Item = u8>) {
        for [high, low] in bytes.map(hex) {
            self.text([high, low, b' ']);
        }
    }

    fn operation(&mut self, event: &Executed<'_>) {
        let Executed { process, instruction, values: [a, b, c], effect, .. } = *event;
        let opcode = instruction.opcode;
        let padding = 3usize.saturating_sub(process.max(1).ilog10() as usize);
        self.text(&"P    "[..2 + padding]).number(process).text(" | ");
        self.text(opcode.operation().name);

        // By argument: shown as a register's name, as its value, or as encoded.
        let shapes = match opcode {
            Opcode::Live | Opcode::Zjmp | Opcode::Fork | Opcode::Lfork | Opcode::Aff => "v",
            Opcode::Ld | Opcode::Lld => "vr",
            Opcode::St => "re",
            Opcode::Add | Opcode::Sub => "rrr",
            Opcode::And | Opcode::Or | Opcode::Xor | Opcode::Ldi | Opcode::Lldi => "vvr",
            Opcode::Sti => "rvv",
        };
        for ((shape, encoded), value) in shapes.bytes().zip(instruction.encoded).zip([a, b, c]) {
            match shape {
                b'r' => self.text(" r").number(encoded),
                b'e' => self.text(" ").number(encoded),
                _ => self.text(" ").number(value),
            };
        }

        let pc = i32::from(event.pc);
        match opcode {
            Opcode::Zjmp => {
                _ = self.text(if effect == Effect::Nothing { " FAILED" } else { " OK" })
            }
            Opcode::Fork => _ = self.text(" (").number(pc + near(a)).text(")"),
            Opcode::Lfork => _ = self.text(" (").number(pc + a).text(")"),
            Opcode::Ldi => self.access("load from ", [a, b], pc, true),
            Opcode::Lldi => self.access("load from ", [a, b], pc, false),
            Opcode::Sti => self.access("store to ", [b, c], pc, true),
            _ => {}
        }
    }

    fn access(&mut self, verb: &str, [left, right]: [i32; 2], pc: i32, is_near: bool) {
        let sum = left.wrapping_add(right);
        self.text("\n       | -> ").text(verb).number(left).text(" + ").number(right);
        self.text(" = ").number(sum);
        match is_near {
            true => self.text(" (with pc and mod ").number(pc + near(sum)),
            false => self.text(" (with pc ").number(pc.wrapping_add(sum)),
        };
        self.text(")");
    }
}

fn hex(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}
