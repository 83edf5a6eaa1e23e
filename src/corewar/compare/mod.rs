//! Finds where another VM's output first differs from the reference's.
//!
//! The log is read once, in pieces, and its `-v` mask is inferred: a level counts as on once a line of that level
//! appears. Until then, expected lines of that level are skipped, and the first of them is remembered. If the level
//! appears later, that first skipped line is reported as the difference.

mod dump;
mod expected;
mod explain;
mod input;
mod lines;
mod verdict;

use dump::{Dump, DumpChecker};
use expected::{Expected, Kind};
use explain::END_OF_LOG;
use input::Input;
pub use verdict::{Agreement, Difference, Involved, Verdict};

use super::log::Levels;
use super::rules::Dialect;
use super::vm::Battle;

/// When a log's dumps were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DumpCycles {
    /// Go by the log's cycle lines or, without them, take the cycle that fits best.
    #[default]
    Unknown,
    /// After this many cycles, as with `-d`. For 01-edu, `-d N` is after N - 1.
    At(u32),
    /// At the start and then this often, as with `-s`.
    Every(u32),
}

/// Compares a log with a battle. Blank lines, and blanks at the ends of lines, do not count.
pub struct Comparer {
    expected: Expected,
    dump_checker: DumpChecker,
    dump_cycles: DumpCycles,
    dump: Dump,
    /// What has matched so far.
    agreement: Agreement,
    /// For each level not seen yet, its first skipped line: the difference to report if the level appears later.
    skipped: Vec<(Levels, Difference)>,
    is_inside_entry: bool,
    ends_in_dump: bool,
    input: Input,
    partial_line: Vec<u8>,
    /// An unrecognised line and its number, held back: if it is the log's last, it is taken as the winner's line.
    unknown_line: Option<(Vec<u8>, u64)>,
    verdict: Option<Verdict>,
}

impl Comparer {
    /// Compares with `battle`, which has not started. The log must have at least `levels`.
    pub fn new(battle: &Battle, levels: Levels, dump_cycles: DumpCycles) -> Self {
        Self {
            expected: Expected::new(battle.clone()),
            dump_checker: DumpChecker::new(battle.clone()),
            dump_cycles,
            dump: Dump::default(),
            agreement: Agreement { lines: 0, cycle: 0, levels, dumps: 0, is_cycle_guessed: false },
            skipped: Vec::new(),
            is_inside_entry: false,
            ends_in_dump: false,
            input: Input::new(),
            partial_line: Vec::new(),
            unknown_line: None,
            verdict: None,
        }
    }

    /// Takes the next piece of the log, cut anywhere. The log may be gzipped, or in UTF-16 with a byte-order mark.
    /// Returns `false` once there is a verdict, so that the rest need not be read.
    pub fn push(&mut self, piece: &[u8]) -> bool {
        self.unpack(piece, false);
        self.verdict.is_none()
    }

    fn unpack(&mut self, piece: &[u8], is_last: bool) {
        let mut input = std::mem::replace(&mut self.input, Input::Plain);
        if let Err(error) = input.push(piece, is_last, &mut |text| self.take_text(text)) {
            let cause = format!("the gzip file is damaged or cut short: {error}");
            self.verdict.get_or_insert(Verdict::Undecided(cause));
        }
        self.input = input;
    }

    fn take_text(&mut self, mut piece: &[u8]) -> bool {
        let mut line = std::mem::take(&mut self.partial_line);
        while self.verdict.is_none() && lines::fill(&mut line, &mut piece) {
            self.verdict = self.take_line(&line).err();
            if lines::is_too_long(&line) {
                self.verdict =
                    self.verdict.take().or_else(|| self.take_unknown(Kind::Unknown).err());
                self.refuse_long_line();
            }
            line.clear();
        }
        self.partial_line = line;
        self.verdict.is_none()
    }

    /// Ends the log.
    pub fn finish(mut self) -> Verdict {
        self.unpack(&[], true);
        if !self.partial_line.is_empty() {
            self.take_text(b"\n");
        }
        match self.verdict.take().or_else(|| self.take_end().err()) {
            Some(verdict) => verdict,
            None => Verdict::Same(self.agreement),
        }
    }

    fn take_line(&mut self, line: &[u8]) -> Result<(), Verdict> {
        self.agreement.lines += 1;
        if self.agreement.lines == 1 && line.iter().take(2).any(|&byte| byte == 0) {
            let cause = "the log starts with zero bytes: if it is in UTF-16, save it as UTF-8";
            return Err(Verdict::Undecided(cause.into()));
        }
        let line = line.trim_ascii_end();
        if line.is_empty() {
            return Ok(());
        }
        self.take_unknown(Kind::Unknown)?;
        let kind = Kind::of(line);
        if kind == Kind::Unknown && !self.is_inside_entry {
            self.unknown_line = Some((line.to_vec(), self.agreement.lines));
            return Ok(());
        }
        self.match_line(line, kind)
    }

    /// Matches the line that was held back, if there is one, as a line of `kind`.
    fn take_unknown(&mut self, kind: Kind) -> Result<(), Verdict> {
        let Some((line, number)) = self.unknown_line.take() else { return Ok(()) };
        let lines = std::mem::replace(&mut self.agreement.lines, number);
        self.match_line(&line, kind)?;
        self.agreement.lines = lines;
        Ok(())
    }

    fn match_line(&mut self, line: &[u8], kind: Kind) -> Result<(), Verdict> {
        self.ends_in_dump = false;
        if self.dump.is_complete() && line != b"..." {
            // 01-edu's last line names a cycle, and its dump shows the arena just before that one.
            self.check_dump(
                expected::split_cycle_prefix(line).map(|(cycle, _)| cycle.saturating_sub(1)),
            )?;
            self.ends_in_dump = false;
            if kind == Kind::Winner {
                self.expected.stop();
            }
        }
        if !self.is_inside_entry {
            if kind == Kind::DumpRow || self.dump.is_started() {
                return self.take_dump_row(line);
            }
            if let Kind::Level(level) = kind {
                self.turn_on(level)?;
            }
            self.seek(kind, u32::MAX, line);
        }
        if self.expected.line() != line {
            return Err(self.expected.differ(&self.agreement, line));
        }
        if let Some(entry) = self.expected.peek(u32::MAX) {
            self.agreement.cycle = entry.cycle;
        }
        self.is_inside_entry = self.expected.skip_line(line.len());
        Ok(())
    }

    fn turn_on(&mut self, level: Levels) -> Result<(), Verdict> {
        if let Some((_, difference)) = self.skipped.iter().find(|it| it.0 == level) {
            let line = self.agreement.lines;
            let note = format!("The log has no line of this kind before line {line}.");
            return Err(Verdict::Different(
                Difference { note: Some(note), ..difference.clone() }.into(),
            ));
        }
        self.agreement.levels |= level;
        Ok(())
    }

    /// Skips the expected entries that the log may leave out before a line of `kind`. Returns whether a required entry
    /// remains in `last_cycle` or earlier.
    fn seek(&mut self, kind: Kind, last_cycle: u32, found: &[u8]) -> bool {
        while let Some(entry) = self.expected.peek(last_cycle) {
            match entry.kind {
                Kind::Introduction if !matches!(kind, Kind::Introduction | Kind::Unknown) => {}
                Kind::Level(level) if self.agreement.levels.intersects(level) => return true,
                Kind::Level(level) if self.skipped.iter().any(|it| it.0 == level) => {}
                Kind::Level(level) if kind != Kind::Unknown => {
                    let difference = self.expected.difference(&self.agreement, found);
                    self.skipped.push((level, difference));
                    self.expected.leave_out(level);
                }
                _ => return true,
            }
            self.expected.skip_entry();
        }
        false
    }

    fn take_dump_row(&mut self, row: &[u8]) -> Result<(), Verdict> {
        if self.dump.add_row(row, self.agreement.lines).is_none() {
            return Err(self.broken_dump(row));
        }
        if self.dump.is_complete() && self.expected.battle.dialect() == Dialect::Ecole42 {
            self.check_dump(None)?;
        }
        Ok(())
    }

    fn check_dump(&mut self, told: Option<u32>) -> Result<(), Verdict> {
        let dump = std::mem::take(&mut self.dump);
        let Agreement { cycle, levels, dumps, .. } = self.agreement;
        let stated = match self.dump_cycles {
            DumpCycles::At(cycle) => Some(cycle),
            DumpCycles::Every(period) => Some(period.saturating_mul(dumps)),
            DumpCycles::Unknown => told.or(levels.intersects(Levels::CYCLES).then_some(cycle)),
        };
        let cycle = stated.unwrap_or_else(|| self.dump_checker.closest_cycle(&dump, cycle));
        let is_early = self.seek(Kind::DumpRow, cycle, b"a dump");
        // 01-edu's VM dumps the arena of a battle that is over, before it names the winner.
        let is_final = self.expected.battle.dialect() == Dialect::ZeroOneEdu
            && self.expected.peek(cycle).is_some_and(|entry| entry.kind == Kind::Winner);
        if is_early && !is_final || self.expected.battle.halt().is_some() {
            self.agreement.lines = dump.first_line();
            return Err(self.expected.differ(&self.agreement, b"a dump"));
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
        self.take_unknown(Kind::Winner)?;
        if self.dump.is_complete() {
            self.check_dump(None)?;
        }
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
            return Err(self.expected.differ(&self.agreement, END_OF_LOG.as_bytes()));
        }
        self.agreement.lines -= 1;
        Ok(())
    }

    fn broken_dump(&mut self, found: &[u8]) -> Verdict {
        let (cycle, expected) = (self.agreement.cycle, self.dump.next_row());
        let usual = self.expected.difference(&self.agreement, found);
        Verdict::Different(Difference { cycle, expected, involved: None, ..usual }.into())
    }

    /// Reports an overlong line. A difference already found in its start is kept, since it may show a missing newline.
    fn refuse_long_line(&mut self) {
        let excess = format!("is longer than the limit of {} KiB", lines::MAX_LINE >> 10);
        match &mut self.verdict {
            Some(Verdict::Different(difference)) => {
                _ = difference.note.get_or_insert(format!("The line {excess}."));
            }
            Some(_) => {}
            None => {
                let line = self.agreement.lines;
                self.verdict = Some(Verdict::Undecided(format!("line {line} {excess}")));
            }
        }
    }
}

/// Whether a file that starts with these bytes is a VM's output: its first line is a log's.
#[cfg(feature = "page")]
pub(crate) fn starts_like_log(start: &[u8]) -> bool {
    let mut text = Vec::new();
    _ = Input::new().push(start, false, &mut |piece| {
        text.extend_from_slice(piece);
        text.len() < lines::MAX_LINE
    });
    let first = text.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    !matches!(first, [b'#' | b';' | b'.', ..]) && Kind::of(first) != Kind::Unknown
}
