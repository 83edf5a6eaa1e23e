//! The reference's log, made a cycle at a time as the comparison needs it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::Range;

use super::verdict::Involved;
use crate::corewar::log::{Levels, Log};
use crate::corewar::vm::{Battle, Death, Executed, Observer};

/// What an entry of a log is, going by how it starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Introduction,
    Level(Levels),
    Winner,
    DumpRow,
    Unknown,
}

impl Kind {
    pub fn of(line: &[u8]) -> Self {
        const STARTS: [(&[u8], Kind); 14] = [
            (b"P ", Kind::Level(Levels::OPERATIONS)),
            (b"ADV", Kind::Level(Levels::MOVES)),
            (b"It is now", Kind::Level(Levels::CYCLES)),
            (b"Player", Kind::Level(Levels::LIVES)),
            (b"Process", Kind::Level(Levels::DEATHS)),
            (b"Cycle to die", Kind::Level(Levels::CYCLES)),
            (b"Aff:", Kind::Level(Levels::AFF)),
            (b"Introducing", Kind::Introduction),
            (b"For this match", Kind::Introduction),
            (b"00000", Kind::DumpRow),
            (b"...", Kind::DumpRow),
            (b"Contestant", Kind::Winner),
            (b"0x", Kind::DumpRow),
            (b"0X", Kind::DumpRow),
        ];
        if let Some((_, event)) = split_cycle_prefix(line) {
            let is_live = event.starts_with(b"Player") || event.starts_with(b"Cycles");
            return if is_live { Self::Level(Levels::LIVES) } else { Self::Winner };
        }
        match STARTS.iter().find(|(start, _)| line.starts_with(start)) {
            Some((b"Player", _)) | None if !line.trim_ascii_end().ends_with(b"alive") => {
                Self::of_other_wording(line)
            }
            found => found.map_or(Self::Unknown, |it| it.1),
        }
    }

    /// Students copy the winner's line from their assignment, often as `Player 1 (name) won`.
    fn of_other_wording(line: &[u8]) -> Self {
        const WINNING: [&str; 4] = [" won", " wins", "winner", " gagn"];
        let after_name = line.rsplit(|byte| b")\"".contains(byte)).next().unwrap_or_default();
        let words = String::from_utf8_lossy(after_name).to_lowercase();
        if WINNING.iter().any(|word| words.contains(word)) {
            Self::Winner
        } else if line.starts_with(b"Player") && (words.contains("alive") || !line.contains(&b')'))
        {
            Self::Level(Levels::LIVES)
        } else {
            Self::Unknown
        }
    }
}

/// The cycle and the rest of one of 01-edu's lines, which start with `cycle N: `.
pub(super) fn split_cycle_prefix(line: &[u8]) -> Option<(u32, &[u8])> {
    let rest = line.strip_prefix(b"cycle ")?;
    let (number, event) = rest.split_at(memchr::memchr(b':', rest)?);
    Some((str::from_utf8(number).ok()?.parse().ok()?, event[1..].trim_ascii_start()))
}

/// The line or lines that the log prints for one event.
#[derive(Clone)]
pub(super) struct Entry {
    pub kind: Kind,
    pub cycle: u32,
    pub involved: Option<Involved>,
    /// The part of it that has not been matched yet, as a range of [`Queue::text`].
    span: Range<usize>,
}

#[derive(Default)]
struct Queue {
    text: Vec<u8>,
    entries: VecDeque<Entry>,
    cycle: u32,
    involved: Option<Involved>,
}

impl Write for Queue {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        let span = self.text.len()..self.text.len() + entry.len();
        self.text.extend_from_slice(entry);
        let Self { cycle, involved, .. } = *self;
        self.entries.push_back(Entry { kind: Kind::of(entry), cycle, involved, span });
        Ok(entry.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A log that also notes the cycle and the instruction of each entry.
struct Recorder(Log<Queue>);

impl Observer for Recorder {
    fn wants_every_turn(&self) -> bool {
        self.0.wants_every_turn()
    }

    fn cycle_started(&mut self, cycle: u32) {
        self.0.out.cycle = cycle;
        self.0.cycle_started(cycle);
    }

    fn executed(&mut self, event: &Executed<'_>) {
        self.0.out.involved = Some(event.into());
        self.0.executed(event);
        self.0.out.involved = None;
    }

    fn died(&mut self, death: &Death) {
        self.0.died(death);
    }

    fn cycle_to_die_dropped(&mut self, cycle_to_die: i32) {
        self.0.cycle_to_die_dropped(cycle_to_die);
    }

    fn should_pause(&self) -> bool {
        !self.0.out.entries.is_empty()
    }
}

pub(super) struct Expected {
    pub start: Battle,
    pub battle: Battle,
    recorder: Recorder,
    is_stopped: bool,
}

impl Expected {
    pub fn new(battle: Battle) -> Self {
        let mut log = Log::new(Queue::default(), Levels::from_mask(31) | Levels::AFF, &battle);
        log.introduce();
        Self { start: battle.clone(), battle, recorder: Recorder(log), is_stopped: false }
    }

    /// Stops making lines of this level, from the next cycle.
    pub fn leave_out(&mut self, level: Levels) {
        self.recorder.0.levels -= level;
    }

    /// The next entry, unless it comes after `last_cycle`.
    pub fn peek(&mut self, last_cycle: u32) -> Option<&Entry> {
        if self.recorder.0.out.entries.is_empty() && !self.battle.is_over() && !self.is_stopped {
            self.recorder.0.out.text.clear();
            self.battle.run_until(last_cycle, &mut self.recorder);
            if self.battle.is_over() {
                self.recorder.0.announce(&self.battle);
            }
        }
        self.recorder.0.out.entries.front().filter(|entry| entry.cycle <= last_cycle)
    }

    /// The next line of the first entry, without trailing blanks.
    pub fn line(&self) -> &[u8] {
        let Queue { text, entries, .. } = &self.recorder.0.out;
        let rest = entries.front().map_or(&[][..], |entry| &text[entry.span.clone()]);
        rest.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end()
    }

    /// Moves past the next line, of this length, and any blank lines after it. Returns whether the entry has more
    /// lines.
    pub fn skip_line(&mut self, length: usize) -> bool {
        let Queue { text, entries, .. } = &mut self.recorder.0.out;
        let Some(entry) = entries.front_mut() else { return false };
        let rest = &text[entry.span.start + length..entry.span.end];
        let blanks = &rest[..rest.len() - rest.trim_ascii_start().len()];
        if blanks.len() == rest.len() {
            entries.pop_front();
            return false;
        }
        let to_next_line = blanks.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        entry.span.start += length + to_next_line;
        true
    }

    /// Ends the log where the battle stands, as 01-edu's VM does after a dump.
    pub fn stop(&mut self) {
        if !self.battle.is_over() {
            self.recorder.0.announce(&self.battle);
            self.is_stopped = true;
        }
    }

    pub fn skip_entry(&mut self) {
        self.recorder.0.out.entries.pop_front();
    }
}
