//! Finds where another VM's output first differs from the reference's.
//!
//! The log is read once, in pieces, and nobody has to say what its `-v` mask was. A level counts
//! as on from its first line. Until then the expected lines of that level are passed over, and
//! the first of them is remembered: should the level turn up later, that is where the log went
//! wrong.

mod dump;
mod expected;
mod explain;
mod lines;
mod verdict;

use dump::{Dump, DumpChecker};
use expected::{Expected, Kind};
pub use verdict::{Agreement, Difference, Involved, Verdict};

use super::log::Levels;
use super::vm::Battle;

const END_OF_LOG: &str = "the end of the log";

/// When a log's dumps were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DumpCycles {
    /// Go by the log's cycle lines or, without them, take the cycle that fits best.
    #[default]
    Unknown,
    /// After this many cycles, as with `-d`.
    At(u32),
    /// At the start and then this often, as with `-s`.
    Every(u32),
}

/// Holds a log against a battle. Blank lines, and blanks at the ends of lines, do not count.
pub struct Comparer {
    start: Battle,
    expected: Expected,
    dump_checker: DumpChecker,
    dump_cycles: DumpCycles,
    dump: Dump,
    /// What has matched so far.
    agreement: Agreement,
    /// For each level that is not on, the difference that it will make by turning up.
    passed_over: Vec<(Levels, Difference)>,
    is_inside_entry: bool,
    ends_in_dump: bool,
    partial_line: Vec<u8>,
    verdict: Option<Verdict>,
}

impl Comparer {
    /// Compares with `battle`, which has not started. The log must have at least `levels`.
    pub fn new(battle: &Battle, levels: Levels, dump_cycles: DumpCycles) -> Self {
        Self {
            start: battle.clone(),
            expected: Expected::new(battle.clone()),
            dump_checker: DumpChecker::new(battle.clone()),
            dump_cycles,
            dump: Dump::default(),
            agreement: Agreement { lines: 0, cycle: 0, levels, dumps: 0, is_cycle_guessed: false },
            passed_over: Vec::new(),
            is_inside_entry: false,
            ends_in_dump: false,
            partial_line: Vec::new(),
            verdict: None,
        }
    }

    /// Takes the next piece of the log, cut anywhere. Returns whether more is of any use.
    pub fn push(&mut self, mut piece: &[u8]) -> bool {
        let mut line = std::mem::take(&mut self.partial_line);
        while self.verdict.is_none() && lines::fill(&mut line, &mut piece) {
            self.verdict = self.take_line(&line).err();
            if lines::is_too_long(&line) {
                self.refuse_long_line();
            }
            line.clear();
        }
        self.partial_line = line;
        self.verdict.is_none()
    }

    /// Ends the log.
    pub fn finish(mut self) -> Verdict {
        if !self.partial_line.is_empty() {
            self.push(b"\n");
        }
        match self.verdict.take().or_else(|| self.take_end().err()) {
            Some(verdict) => verdict,
            None => Verdict::Same(self.agreement),
        }
    }

    fn take_line(&mut self, mut line: &[u8]) -> Result<(), Verdict> {
        self.agreement.lines += 1;
        if self.agreement.lines == 1 {
            line = lines::unmarked(line).map_err(|cause| Verdict::Undecided(cause.into()))?;
        }
        let line = line.trim_ascii_end();
        if line.is_empty() {
            return Ok(());
        }
        self.ends_in_dump = false;
        if !self.is_inside_entry {
            let kind = Kind::of(line);
            if kind == Kind::DumpRow || self.dump.is_started() {
                return self.take_dump_row(line);
            }
            if let Kind::Level(level) = kind {
                self.turn_on(level)?;
            }
            self.seek(kind, u32::MAX, line);
        }
        if self.expected.line() != line {
            return Err(self.differ(line));
        }
        if let Some(entry) = self.expected.peek(u32::MAX) {
            self.agreement.cycle = entry.cycle;
        }
        self.is_inside_entry = self.expected.pass_line(line.len());
        Ok(())
    }

    fn turn_on(&mut self, level: Levels) -> Result<(), Verdict> {
        if let Some((_, difference)) = self.passed_over.iter().find(|it| it.0 == level) {
            let line = self.agreement.lines;
            let note = format!("The log has no line of this kind before line {line}.");
            return Err(Verdict::Different(
                Difference { note: Some(note), ..difference.clone() }.into(),
            ));
        }
        self.agreement.levels = self.agreement.levels | level;
        Ok(())
    }

    /// Passes over the expected entries that the log is free to lack, before a line of `kind`.
    /// Returns whether that leaves an entry in `last_cycle` or earlier.
    fn seek(&mut self, kind: Kind, last_cycle: u32, found: &[u8]) -> bool {
        while let Some(entry) = self.expected.peek(last_cycle) {
            match entry.kind {
                Kind::Introduction if !matches!(kind, Kind::Introduction | Kind::Unknown) => {}
                Kind::Level(level) if self.agreement.levels.intersects(level) => return true,
                Kind::Level(level) if self.passed_over.iter().any(|it| it.0 == level) => {}
                Kind::Level(level) if kind != Kind::Unknown => {
                    let difference = self.difference(found);
                    self.passed_over.push((level, difference));
                    self.expected.leave_out(level);
                }
                _ => return true,
            }
            self.expected.pass_entry();
        }
        false
    }

    fn take_dump_row(&mut self, row: &[u8]) -> Result<(), Verdict> {
        if self.dump.add_row(row, self.agreement.lines).is_none() {
            return Err(self.broken_dump(row));
        }
        if !self.dump.is_complete() {
            return Ok(());
        }
        let dump = std::mem::take(&mut self.dump);
        let Agreement { cycle, levels, dumps, .. } = self.agreement;
        let stated = match self.dump_cycles {
            DumpCycles::At(cycle) => Some(cycle),
            DumpCycles::Every(period) => Some(period.saturating_mul(dumps)),
            DumpCycles::Unknown => levels.intersects(Levels::CYCLES).then_some(cycle),
        };
        let cycle = stated.unwrap_or_else(|| self.dump_checker.closest_cycle(&dump, cycle));
        if self.seek(Kind::DumpRow, cycle, b"a dump") || self.expected.battle.halt().is_some() {
            self.agreement.lines = dump.first_line();
            return Err(self.differ(b"a dump"));
        }
        if let Some(mut difference) = self.dump_checker.check(&dump, cycle) {
            if stated.is_none() {
                let guess = " No cycle gives this dump, and this is the closest: state the dump's \
                             cycle to compare with that one.";
                difference.note = difference.note.map(|note| note + guess);
            }
            return Err(Verdict::Different(difference.into()));
        }
        let is_cycle_guessed = stated.is_none();
        self.agreement = Agreement { cycle, dumps: dumps + 1, is_cycle_guessed, ..self.agreement };
        self.ends_in_dump = true;
        Ok(())
    }

    fn take_end(&mut self) -> Result<(), Verdict> {
        if self.ends_in_dump {
            return Ok(());
        }
        let kind = if self.agreement.lines == 0 { Kind::Unknown } else { Kind::Winner };
        self.agreement.lines += 1;
        if self.dump.is_started() {
            return Err(self.broken_dump(END_OF_LOG.as_bytes()));
        }
        if self.is_inside_entry
            || self.seek(kind, u32::MAX, END_OF_LOG.as_bytes())
            || self.expected.battle.halt().is_some()
        {
            return Err(self.differ(END_OF_LOG.as_bytes()));
        }
        self.agreement.lines -= 1;
        Ok(())
    }
}
