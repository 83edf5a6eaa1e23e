//! The text output of each school's VM, byte for byte.

use std::io::{self, Write};

use super::champion::Champion;
use super::operation::Opcode;
use super::rules::{Dialect, MEM_SIZE, near};
use super::snapshot::Status;
use super::vm::{Battle, Death, Effect, Executed, Observer};

bitflags::bitflags! {
    /// Which kinds of line a [`Log`] has. Combine them with `|`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Levels: u8 {
        /// No lines.
        const NONE = 0;
        /// `-v 1`: players reported alive. For 01-edu, all that its VM prints as it plays.
        const LIVES = 1;
        /// `-v 2`: cycles, and each drop of the cycle to die.
        const CYCLES = 2;
        /// `-v 4`: instructions and their values.
        const OPERATIONS = 4;
        /// `-v 8`: deaths.
        const DEATHS = 8;
        /// `-v 16`: each advance of a pc.
        const MOVES = 16;
        /// `-a`: what `aff` prints.
        const AFF = 32;
    }
}

impl Levels {
    /// The levels of a `-v` mask. Bits above the lowest five are ignored.
    pub fn from_mask(mask: u32) -> Self {
        Self::from_bits_retain(mask as u8 & 31)
    }

    /// The `-v` mask.
    pub fn mask(self) -> u8 {
        self.bits() & 31
    }
}

/// An [`Observer`] that writes the reference's log, with one `write_all` for each entry.
///
/// A failed write pauses the battle, and [`flush`](Self::flush) then returns the error.
pub struct Log<W> {
    pub(crate) out: W,
    pub(crate) levels: Levels,
    champions: Vec<Champion>,
    dialect: Dialect,
    cycle: u32,
    cycle_to_die: i32,
    entry: Entry,
    error: Option<io::Error>,
}

impl<W: Write> Log<W> {
    /// A log of `battle`, starting at its current cycle.
    pub fn new(out: W, levels: Levels, battle: &Battle) -> Self {
        let champions = battle.champions().to_vec();
        let Status { cycle, cycle_to_die, .. } = battle.status();
        let (dialect, entry) = (battle.dialect(), Entry(Vec::new()));
        Self { out, levels, champions, dialect, cycle, cycle_to_die, entry, error: None }
    }

    /// Writes the lines that present the players.
    pub fn introduce(&mut self) {
        self.entry.text(match self.dialect {
            Dialect::Ecole42 => "Introducing contestants...",
            Dialect::ZeroOneEdu => "For this match the players will be:",
        });
        let words = match self.dialect {
            Dialect::Ecole42 => ["\n* Player ", ", weighing ", " bytes, \"", "\" (\"", "\") !"],
            Dialect::ZeroOneEdu => ["\nPlayer ", " (", " bytes): ", " (", ")"],
        };
        for (number, champion) in (1..).zip(&self.champions) {
            let [name, comment] = champion.printed_texts(self.dialect);
            self.entry.text(words[0]).number(number).text(words[1]).number(champion.code().len());
            self.entry.text(words[2]).text(name).text(words[3]).text(comment).text(words[4]);
        }
        self.emit();
    }

    /// Writes the line that names the winner, once no process is left. 01-edu's VM also ends a
    /// dump with one, for the winner so far.
    pub fn announce(&mut self, battle: &Battle) {
        let leader = battle.leader();
        let champion = battle.champions().get(usize::from(leader).wrapping_sub(1));
        let name = champion.map(|champion| champion.printed_texts(self.dialect)[0]);
        let next_cycle = battle.cycle() + u32::from(!battle.is_over());
        match (self.dialect, name) {
            _ if battle.halt().is_some() => return,
            (Dialect::Ecole42, Some(name)) if battle.is_over() => {
                self.entry.text("Contestant ").number(leader).text(", \"");
                self.entry.text(name).text("\", has won !")
            }
            (Dialect::Ecole42, _) => return,
            (Dialect::ZeroOneEdu, Some(name)) => {
                self.entry.stamp(next_cycle).text("The winner is player ").number(leader);
                self.entry.text(": ").text(name).text("!")
            }
            (Dialect::ZeroOneEdu, None) => self.entry.stamp(next_cycle).text("Nobody wins!"),
        };
        self.emit();
    }

    /// Writes the arena: 64 bytes to a row for `-d`, and 32 for `-dump`. 01-edu's dump has 32
    /// whatever is asked, and leaves out the zeros at the end.
    pub fn dump(&mut self, battle: &Battle, row_length: usize) {
        if self.dialect == Dialect::ZeroOneEdu {
            return self.dump_01edu(battle.memory());
        }
        let row_length = row_length.clamp(1, MEM_SIZE);
        for (row, bytes) in battle.memory().chunks(row_length).enumerate() {
            self.entry.address((row * row_length) as u16).text(" : ").bytes(bytes.iter().copied());
            self.emit();
        }
    }

    fn dump_01edu(&mut self, memory: &[u8; MEM_SIZE]) {
        let end = memory.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        for (address, bytes) in (0..=end).step_by(32).zip(memory.chunks(32)) {
            self.entry.text(format!("{address:08x}  ")).bytes(bytes.iter().copied());
            self.entry.0.pop();
            self.emit();
        }
        if end < MEM_SIZE {
            self.entry.text("...\n");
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
        self.levels - Levels::CYCLES != Levels::NONE
    }

    fn wants_instructions(&self) -> bool {
        self.wants_every_turn()
    }

    fn cycle_started(&mut self, cycle: u32) {
        self.cycle = cycle;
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
            let ending = match self.dialect {
                Dialect::Ecole42 => ") is said to be alive",
                Dialect::ZeroOneEdu => {
                    self.entry.stamp(self.cycle);
                    ") is alive"
                }
            };
            let [name, _] = champion.printed_texts(self.dialect);
            self.entry.text("Player ").number(player).text(" (").text(name).text(ending);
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
        let old = std::mem::replace(&mut self.cycle_to_die, cycle_to_die);
        match self.dialect {
            Dialect::Ecole42 if self.levels.intersects(Levels::CYCLES) => {
                self.entry.text("Cycle to die is now ").number(cycle_to_die)
            }
            Dialect::ZeroOneEdu if self.levels.intersects(Levels::LIVES) => {
                self.entry.stamp(self.cycle).text("Cycles to die decreased: ");
                self.entry.number(old).text(" -> ").number(cycle_to_die)
            }
            _ => return,
        };
        self.emit();
    }

    fn should_pause(&self) -> bool {
        self.error.is_some()
    }
}

/// The entry being written. It is formatted without `write!`, which would take most of the time in a long log.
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

    fn stamp(&mut self, cycle: u32) -> &mut Self {
        self.text("cycle ").number(cycle).text(": ")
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
        self.text(instruction.operation().name);

        // How each argument is printed: `r` as a register's name, `v` as its value, `e` as it is encoded.
        let shapes = match opcode {
            Opcode::Live | Opcode::Zjmp | Opcode::Fork | Opcode::Lfork => "v",
            Opcode::Aff => "r",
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
