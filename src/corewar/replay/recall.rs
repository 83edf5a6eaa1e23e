//! The end of the `-v` log at the cycle shown.
//!
//! A whole log can take gigabytes, so none is kept. The archive knows which cycles have lines of
//! which level, and just those are played again.

use super::cursor::Tally;
use super::{Replay, ShouldPause};
use crate::corewar::champion::to_text;
use crate::corewar::{Levels, Log};

const LEVELS: [Levels; 6] =
    [Levels::LIVES, Levels::CYCLES, Levels::OPERATIONS, Levels::DEATHS, Levels::MOVES, Levels::AFF];
/// An `aff` prints `Aff: `, its byte and a newline.
const AFF_LINE: usize = 7;

/// At least how many lines a cycle has at each level, or 0 for none.
#[derive(Clone, Copy, Default)]
pub(super) struct LineCounts([u8; LEVELS.len()]);

impl LineCounts {
    pub fn new(tally: &Tally, deaths: u32) -> Self {
        let &Tally { executed, faulty, jumps, reports, affs, .. } = tally;
        let counts = [reports, 1, executed - faulty - affs, deaths, executed - jumps, affs];
        Self(counts.map(|count| count.try_into().unwrap_or(u8::MAX)))
    }

    fn total(self, levels: Levels) -> usize {
        let chosen = LEVELS.into_iter().zip(self.0).filter(|&(level, _)| levels.intersects(level));
        chosen.map(|(_, count)| usize::from(count)).sum()
    }
}

/// A line of the log.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LogLine {
    /// The cycle that printed it.
    pub cycle: u32,
    /// As the reference prints it, without the newline.
    pub text: String,
}

/// The last lines of a log.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    /// Oldest first.
    pub lines: Vec<LogLine>,
    /// Whether there are no earlier ones.
    pub is_whole: bool,
}

impl Replay {
    /// The last `most` lines of the log of the cycles so far. There are fewer if `should_stop`
    /// ends the search early.
    pub fn log(
        &self,
        levels: Levels,
        most: usize,
        mut should_stop: impl FnMut() -> bool,
    ) -> Excerpt {
        let (printed, is_whole) = self.recall(levels, most, &mut should_stop);
        let newest_first = printed.iter().flat_map(|(cycle, text)| {
            let lines = text.strip_suffix(b"\n").into_iter();
            lines.flat_map(|text| text.rsplit(|&byte| byte == b'\n')).map(|text| (*cycle, text))
        });
        let line = |(cycle, text)| LogLine { cycle, text: to_text(text) };
        let mut lines: Vec<_> = newest_first.take(most.saturating_add(1)).map(line).collect();
        let is_whole = is_whole && lines.len() <= most;
        lines.truncate(most);
        lines.reverse();
        Excerpt { lines, is_whole }
    }

    /// The last `most` bytes that `aff` has printed, as one text.
    pub fn printed(&self, most: usize, mut should_stop: impl FnMut() -> bool) -> String {
        let (printed, _) = self.recall(Levels::AFF, most, &mut should_stop);
        let lines = printed.iter().rev().flat_map(|(_, text)| text.as_chunks::<AFF_LINE>().0);
        let bytes: Vec<_> = lines.map(|&[.., byte, _newline]| byte).collect();
        to_text(&bytes[bytes.len().saturating_sub(most)..])
    }

    /// What the last cycles printed, newest first, and whether no earlier one printed anything.
    fn recall(
        &self,
        levels: Levels,
        most: usize,
        should_stop: ShouldPause,
    ) -> (Vec<(u32, Vec<u8>)>, bool) {
        let count = |cycle| self.archive.lines(cycle).total(levels);
        let mut cycles = (1..=self.shown.cycle()).rev().filter(|&it| count(it) > 0).peekable();
        let (mut printed, mut lines) = (Vec::new(), 0);
        while let Some(&newest) = cycles.peek() {
            if lines >= most || (lines > 0 && should_stop()) {
                return (printed, false);
            }
            // Those that are played from the same checkpoint are done in one go.
            let mut cursor = self.archive.checkpoint(newest - 1).clone();
            let first = printed.len();
            while let Some(cycle) = cycles.next_if(|&it| it > cursor.cycle() && lines < most) {
                lines += count(cycle);
                printed.push((cycle, Vec::new()));
            }
            for (cycle, text) in printed[first..].iter_mut().rev() {
                cursor.run_to(*cycle - 1, None, &mut || false);
                let mut log = Log::new(text, levels, &cursor.battle);
                cursor.battle.run_until(*cycle, &mut log);
            }
        }
        (printed, true)
    }
}
