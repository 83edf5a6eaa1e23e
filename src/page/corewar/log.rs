//! The end of the `-v` log at the cycle shown.
//!
//! A whole log can take gigabytes, so none is kept. The archive knows which cycles have lines of
//! which level, and just those are played again.

use super::cursor::ShouldPause;
use super::replay::Replay;
use crate::corewar::{Levels, Log};

/// An `aff` prints `Aff: `, its byte and a newline.
const AFF_LINE: usize = 7;

/// A line of the log.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
pub struct LogLine {
    /// The cycle that printed it.
    pub cycle: u32,
    /// As the reference prints it, without the newline.
    pub text: String,
}

/// The last lines of a log.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    /// Oldest first.
    pub lines: Vec<LogLine>,
    /// Whether there are no earlier ones.
    pub is_whole: bool,
}

impl Replay {
    /// The last `max` lines of the log of the cycles so far. There are fewer if `should_stop`
    /// ends the search early.
    pub fn log(
        &self,
        levels: Levels,
        max: usize,
        mut should_stop: impl FnMut() -> bool,
    ) -> Excerpt {
        let (printed, is_whole) = self.replay_log(levels, max, &mut should_stop);
        let newest_first = printed.iter().flat_map(|(cycle, text)| {
            let lines = text.strip_suffix(b"\n").into_iter();
            lines.flat_map(|text| text.rsplit(|&byte| byte == b'\n')).map(|text| (*cycle, text))
        });
        let line = |(cycle, text)| LogLine { cycle, text: String::from_utf8_lossy(text).into() };
        let mut lines: Vec<_> = newest_first.take(max.saturating_add(1)).map(line).collect();
        let is_whole = is_whole && lines.len() <= max;
        lines.truncate(max);
        lines.reverse();
        Excerpt { lines, is_whole }
    }

    /// The last `max` bytes that `aff` has printed, as one text.
    pub fn printed(&self, max: usize, mut should_stop: impl FnMut() -> bool) -> String {
        let (printed, _) = self.replay_log(Levels::AFF, max, &mut should_stop);
        let lines = printed.iter().rev().flat_map(|(_, text)| text.as_chunks::<AFF_LINE>().0);
        let bytes: Vec<_> = lines.map(|&[.., byte, _newline]| byte).collect();
        String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(max)..]).into_owned()
    }

    /// What the last cycles printed, newest first, and whether no earlier one printed anything.
    fn replay_log(
        &self,
        levels: Levels,
        max: usize,
        should_stop: ShouldPause,
    ) -> (Vec<(u32, Vec<u8>)>, bool) {
        let count = |cycle| self.archive.lines(cycle).total(levels);
        let mut cycles = (1..=self.shown.cycle()).rev().filter(|&it| count(it) > 0).peekable();
        let (mut printed, mut lines) = (Vec::new(), 0);
        while let Some(&newest) = cycles.peek() {
            if lines >= max || (lines > 0 && should_stop()) {
                return (printed, false);
            }
            // Cycles that follow the same checkpoint are replayed in one run.
            let mut cursor = self.archive.checkpoint(newest - 1).clone();
            let first = printed.len();
            while let Some(cycle) = cycles.next_if(|&it| it > cursor.cycle() && lines < max) {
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
