//! The cells of RLE, such as `bo$2bo$3o`, to and from a universe. Pattern files and a script's pastes both use this.

use super::{Builder, Rule};
use crate::life::geometry::{MAX_COORDINATE, Run};
use crate::life::rule::checked_state;

const LIMIT: u64 = MAX_COORDINATE as u64;
/// How many states the letters `A` to `X` give, and how many each prefix adds.
const STATE_LETTERS: u8 = 24;

/// A byte offset in the body, and what is wrong there.
type Fault = (usize, String);

pub(crate) struct Scanned<'a> {
    pub builder: Builder,
    /// The width and height of the body, dead cells included.
    pub covered: (u64, u64),
    /// The width and height up to its last live column and row.
    pub live: (u64, u64),
    /// The first letter that real files do not use, though it can stand for a live cell.
    pub odd_letter: Option<&'a str>,
}

/// Puts the cells of `body`, which has no `!`, on a new builder with its top left at `origin`. If it `is_capitalised`,
/// `B` and `O` mean `b` and `o` under a two-state rule.
pub(crate) fn scan<'a>(
    body: &'a str,
    rule: &Rule,
    is_capitalised: bool,
    origin: (i64, i64),
) -> Result<Scanned<'a>, Fault> {
    let (states, builder) = (rule.states(), Builder::new(rule.clone()));
    let is_capitalised = is_capitalised && states == 2;
    let cells = Scanned { builder, covered: (0, 0), live: (0, 0), odd_letter: None };
    let mut scanner = Scanner { body, origin, states, is_capitalised, cells, x: 0, y: 0, next: 0 };
    scanner.take_all()?;
    let Scanner { cells, x, y, .. } = scanner;
    // A last `$` may end the last row, or stand before an empty one.
    let covered = (cells.covered.0.max(x), y + u64::from(x > 0 || y > 0));
    Ok(Scanned { covered, ..cells })
}

/// Turns runs of cells, in reading order, into RLE's counts and tags.
pub(crate) struct Encoder {
    has_two_states: bool,
    /// The place just after the last run.
    pub x: u64,
    pub y: u64,
}

impl Encoder {
    pub fn new(rule: &Rule) -> Self {
        Self { has_two_states: rule.states() == 2, x: 0, y: 0 }
    }

    pub fn dead_tag(&self) -> &'static [u8] {
        if self.has_two_states { b"b" } else { b"." }
    }

    /// Gives `item` the count and the tag of the row ends and dead cells before `run`, and then of the run itself.
    #[inline(always)]
    pub fn encode<E>(
        &mut self,
        run: Run,
        mut item: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        if run.y > self.y {
            item(run.y - self.y, b"$")?;
            (self.x, self.y) = (0, run.y);
        }
        if run.x > self.x {
            item(run.x - self.x, self.dead_tag())?;
        }
        self.x = run.x + run.length;
        let letter = b'A' + (run.state - 1) % STATE_LETTERS;
        match (run.state - 1) / STATE_LETTERS {
            _ if self.has_two_states => item(run.length, b"o"),
            0 => item(run.length, &[letter]),
            prefix => item(run.length, &[b'o' + prefix, letter]),
        }
    }
}

/// Its work is split into small functions, because a browser switches to optimised code only at the next call.
struct Scanner<'a> {
    body: &'a str,
    origin: (i64, i64),
    states: u16,
    is_capitalised: bool,
    cells: Scanned<'a>,
    x: u64,
    y: u64,
    /// The first byte that has not been taken.
    next: usize,
}

impl Scanner<'_> {
    #[inline(never)]
    fn take_all(&mut self) -> Result<(), Fault> {
        while self.next < self.body.len() {
            self.take_usual_runs();
            self.take_run()?;
        }
        Ok(())
    }

    /// Takes short runs of states 0 and 1, which are nearly all of a large file. Failures are left to `take_run`.
    #[inline(never)]
    fn take_usual_runs(&mut self) {
        while self.x < LIMIT / 2 {
            let (cells, width, length) = pack_runs(&self.body.as_bytes()[self.next..]);
            let (left, top) = (self.origin.0 + self.x as i64, self.origin.1 + self.y as i64);
            if length == 0 || self.cells.builder.live_cells(left, top, cells).is_err() {
                return;
            }
            if let Some(last) = cells.checked_ilog2() {
                self.note_live(self.x + u64::from(last) + 1);
            }
            self.x += u64::from(width);
            self.next += length;
        }
    }

    /// Takes one run of any kind, with the blanks and comments before it or inside it.
    #[inline(never)]
    fn take_run(&mut self) -> Result<(), Fault> {
        let mut count: Option<u64> = None;
        while let Some(&byte) = self.body.as_bytes().get(self.next) {
            let at = self.next;
            self.next += 1;
            if byte.is_ascii_digit() {
                count = Some(count.unwrap_or(0) * 10 + u64::from(byte - b'0'));
                if count > Some(LIMIT) {
                    return Err(fault(at, "a run count is beyond the limit of 10^18"));
                }
            } else if !(byte.is_ascii_whitespace() || byte == b'#' && self.skip_comment(at)) {
                return self.take_tag(at, count.unwrap_or(1));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn skip_comment(&mut self, at: usize) -> bool {
        let is_comment = starts_line(&self.body[..at]);
        if is_comment {
            self.next = self.body[at..].find(['\n', '\r']).map_or(self.body.len(), |end| at + end);
        }
        is_comment
    }

    fn take_tag(&mut self, at: usize, length: u64) -> Result<(), Fault> {
        let state = match self.body.as_bytes()[at] {
            b'o' => Some(1),
            b'b' | b'.' => Some(0),
            b'$' => None,
            _ => Some(self.rare_state(at).map_err(|cause| (at, cause))?),
        };
        if length == 0 {
            return Err(fault(at, "a run count cannot be 0"));
        }
        let start = self.x;
        if state.is_some() {
            self.x += length;
        } else {
            self.cells.covered.0 = self.cells.covered.0.max(self.x);
            (self.x, self.y) = (0, self.y + length);
        }
        if self.x.max(self.y) > LIMIT {
            return Err(fault(at, "the pattern reaches beyond the limit of 10^18 cells across"));
        }
        if let Some(state @ 1..) = state {
            let (left, top) = (self.origin.0 + start as i64, self.origin.1 + self.y as i64);
            self.cells.builder.run(left, top, length, state).map_err(|error| fault(at, error))?;
            self.note_live(self.x);
        }
        Ok(())
    }

    /// The state of a tag other than `b`, `o`, `.` and `$`. `next` moves on if the tag has two letters.
    #[inline(never)]
    fn rare_state(&mut self, at: usize) -> Result<u8, String> {
        let text = &self.body[at..];
        // Under a rule that has two-letter states, a line may have been wrapped between the letters.
        let rest = match text.as_bytes() {
            [b'p'..=b'y', rest @ ..] if self.states > 25 => rest.trim_ascii_start(),
            bytes => &bytes[1..],
        };
        let written = match (text.as_bytes()[0], rest) {
            (b'B', _) if self.is_capitalised => 0,
            (b'O', _) if self.is_capitalised => 1,
            (letter @ b'A'..=b'X', _) => u32::from(letter - b'A') + 1,
            (prefix @ b'p'..=b'y', [letter @ b'A'..=b'X', beyond @ ..]) => {
                self.next = self.body.len() - beyond.len();
                u32::from(prefix - b'o') * u32::from(STATE_LETTERS) + u32::from(letter - b'A') + 1
            }
            (b'x'..=b'z', _) => 1,
            (b'a'..=b'z' | b'Y' | b'Z', _) => {
                self.cells.odd_letter.get_or_insert(text);
                1
            }
            _ => {
                let symbol = text.chars().next().unwrap_or_default();
                return Err(format!("{symbol:?} has no meaning among RLE cells"));
            }
        };
        checked_state(written, self.states).map_err(|cause| {
            let tag: String = self.body[at..self.next].split_ascii_whitespace().collect();
            let advice = match self.states {
                2 => "; write cells as b and o, or give the right rule in the header",
                _ => "",
            };
            format!("'{tag}' cannot be read: {cause}{advice}")
        })
    }

    /// Extends the live rectangle to a live cell of this row. `end` is the `x` just after that cell.
    fn note_live(&mut self, end: u64) {
        self.cells.live = (self.cells.live.0.max(end), self.y + 1);
    }
}

#[cold]
#[inline(never)]
fn fault(at: usize, cause: impl std::fmt::Display) -> Fault {
    (at, cause.to_string())
}

/// How the fast path, `pack_runs`, treats a byte.
#[derive(Clone, Copy)]
struct Meaning {
    /// The length of the next run, or 0 for a byte that the fast path does not handle.
    count: u8,
    /// All ones if the byte is a tag, which ends a run. `is_alive` is all ones if the run is of live cells.
    is_tag: u8,
    is_alive: u8,
}

static MEANINGS: [Meaning; 256] = {
    let (mut meanings, mut byte) = ([Meaning { count: 0, is_tag: 0, is_alive: 0 }; 256], 0);
    while byte < 128 {
        match byte {
            b'1'..=b'9' => meanings[byte as usize].count = byte - b'0',
            b'b' | b'.' => meanings[byte as usize] = Meaning { count: 1, is_tag: !0, is_alive: 0 },
            b'o' | b'A' => meanings[byte as usize] = Meaning { count: 1, is_tag: !0, is_alive: !0 },
            _ => {}
        }
        byte += 1;
    }
    meanings
};

/// Packs as many short runs as are sure to fit in a word. Returns their cells, their width and their length in bytes.
/// In a soup it is unpredictable whether a run has a count, so nothing here branches on that.
#[inline(never)]
fn pack_runs(bytes: &[u8]) -> (u64, u8, usize) {
    let (mut cells, mut width, mut length) = (0u64, 0u8, 0);
    let mut last = MEANINGS[usize::from(b'b')];
    for &byte in bytes {
        let meaning = MEANINGS[usize::from(byte)];
        if meaning.count & (meaning.is_tag | last.is_tag) == 0 || width > 54 {
            break;
        }
        cells |= ((1 << (last.count & meaning.is_alive)) - 1) << width;
        width += last.count & meaning.is_tag;
        (last, length) = (meaning, length + 1);
    }
    (cells, width, length - usize::from(last.is_tag == 0))
}

fn starts_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '\x0c']);
    before.is_empty() || before.ends_with(['\n', '\r'])
}
