//! The second pass over an RLE file, by bytes: the cells.

use super::outline::Letters;
use crate::life::Builder;
use crate::life::format::canvas::{Setting, WALL};
use crate::life::format::reader::Reader;
use crate::life::format::text::{first_character, lines};
use crate::life::format::{MAX_COORDINATE, ReadError};

const LIMIT: u64 = MAX_COORDINATE as u64;
/// How many states the letters `A` to `X` give, and how many each prefix adds.
pub(super) const STATE_LETTERS: u8 = 24;

pub(super) struct Cells<'a> {
    pub(super) builder: Builder,
    /// The width and height that the body goes over, dead cells included.
    pub(super) covered: (u64, u64),
    /// The same as far as its last live column and row.
    pub(super) live: (u64, u64),
    /// The first letter that real files do not use, though it can stand for a live cell.
    pub(super) odd_letter: Option<&'a str>,
}

/// Puts the cells of `body` on a new builder, with its top left at `origin`.
pub(super) fn scan<'a>(
    reader: &mut Reader<'a>,
    body: &'a str,
    setting: &Setting,
    letters: Letters,
    origin: (i64, i64),
) -> Result<Cells<'a>, ReadError> {
    let is_capitalised = setting.written_states() == 2 && letters.are_capitalised();
    let mut tags = RareTags { body, setting, is_capitalised, wall: None, odd_letter: None };
    let mut cells =
        Cells { builder: setting.builder(), covered: (0, 0), live: (0, 0), odd_letter: None };
    let bytes = body.as_bytes();
    let (mut x, mut y, mut next) = (0u64, 0u64, 0);
    let mut count: Option<u64> = None;
    while let Some(&byte) = bytes.get(next) {
        if count.is_none() && MEANINGS[usize::from(byte)].count > 0 && x < LIMIT / 2 {
            let row = (origin.0, origin.1 + y as i64);
            let (length, live_end) = scan_usual(&bytes[next..], &mut x, row, &mut cells.builder);
            if let Some(end) = live_end {
                cells.live = (cells.live.0.max(end), y + 1);
            }
            next += length;
            if length > 0 {
                continue;
            }
        }
        let at = next;
        let fail = |cause: &str| reader.error(&body[at..], cause);
        next += 1;
        let state = if byte.is_ascii_digit() {
            let longer = count.unwrap_or(0) * 10 + u64::from(byte - b'0');
            if longer > LIMIT {
                return Err(fail("a run count is beyond the limit of 10^18"));
            }
            count = Some(longer);
            continue;
        } else if byte == b'o' {
            Some(1)
        } else if byte == b'b' || byte == b'.' {
            Some(0)
        } else if byte == b'$' {
            None
        } else if byte.is_ascii_whitespace() {
            continue;
        } else if byte == b'#' && starts_line(&body[..at]) {
            next = at + lines(&body[at..]).next().map_or(1, str::len);
            continue;
        } else {
            Some(tags.state(at, &mut next).map_err(|cause| fail(&cause))?)
        };
        let length = count.take().unwrap_or(1);
        if length == 0 {
            return Err(fail("a run count cannot be 0"));
        }
        let start = x;
        if state.is_some() {
            x += length;
        } else {
            cells.covered.0 = cells.covered.0.max(x);
            (x, y) = (0, y + length);
        }
        if x.max(y) > LIMIT {
            return Err(fail("the pattern reaches beyond the limit of 10^18 cells across"));
        }
        if let Some(state @ 1..) = state {
            let (left, top) = (origin.0 + start as i64, origin.1 + y as i64);
            cells.builder.run(left, top, length, state).map_err(|e| fail(&e.to_string()))?;
            cells.live = (cells.live.0.max(x), y + 1);
        }
    }
    // A last `$` may end the last row, or stand before an empty one.
    cells.covered = (cells.covered.0.max(x), y + u64::from(x > 0 || y > 0));
    setting.warn_of_wall(reader, tags.wall);
    Ok(Cells { odd_letter: tags.odd_letter, ..cells })
}

/// What a byte of a usual body does.
#[derive(Clone, Copy)]
struct Meaning {
    /// The length of the next run, or 0 for a byte that is not usual.
    count: u8,
    /// All ones if the byte ends a run, and if that is of live cells.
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

/// Takes short runs of states 0 and 1, which are nearly all of a large file, and leaves all else to `scan`, failures
/// too. Returns how many bytes it took, and the `x` past the last live cell. It is a function of its own because a
/// browser optimises a hot function only between two calls.
#[inline(never)]
fn scan_usual(
    bytes: &[u8],
    x: &mut u64,
    (left, y): (i64, i64),
    builder: &mut Builder,
) -> (usize, Option<u64>) {
    let (mut taken, mut live_end) = (0, None);
    loop {
        let (cells, width, length) = pack_runs(&bytes[taken..]);
        if length == 0 || builder.live_cells(left + *x as i64, y, cells).is_err() {
            return (taken, live_end);
        }
        live_end = cells.checked_ilog2().map(|last| *x + u64::from(last) + 1).or(live_end);
        *x += u64::from(width);
        taken += length;
    }
}

/// As many usual runs as are sure to fit a word: their cells, their width and their length in bytes. Whether a run
/// has a count is a toss of a coin in a soup, so nothing here branches on it.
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

/// Reads every tag but `b`, `o`, `.` and `$`, and remembers what deserves a warning.
struct RareTags<'a, 's> {
    body: &'a str,
    setting: &'s Setting,
    is_capitalised: bool,
    wall: Option<&'a str>,
    odd_letter: Option<&'a str>,
}

impl RareTags<'_, '_> {
    /// The state of the tag at `at`. `next` moves on if the tag has two letters.
    fn state(&mut self, at: usize, next: &mut usize) -> Result<u8, String> {
        let text = &self.body[at..];
        // Where prefixes are in use, a line may have been wrapped after one.
        let rest = match text.as_bytes() {
            [b'p'..=b'y', rest @ ..] if self.setting.written_states() > 25 => {
                rest.trim_ascii_start()
            }
            bytes => &bytes[1..],
        };
        let written = match (text.as_bytes()[0], rest) {
            (b'B', _) if self.is_capitalised => 0,
            (b'O', _) if self.is_capitalised => 1,
            (letter @ b'A'..=b'X', _) => u32::from(letter - b'A') + 1,
            (prefix @ b'p'..=b'y', [letter @ b'A'..=b'X', beyond @ ..]) => {
                *next = self.body.len() - beyond.len();
                u32::from(prefix - b'o') * u32::from(STATE_LETTERS) + u32::from(letter - b'A') + 1
            }
            (b'x'..=b'z', _) => 1,
            (b'a'..=b'z' | b'Y' | b'Z', _) => {
                self.odd_letter.get_or_insert(text);
                1
            }
            _ => return Err(format!("{} has no meaning among RLE cells", first_character(text))),
        };
        if written == WALL {
            self.wall.get_or_insert(text);
        }
        self.setting.state(written).ok_or_else(|| {
            let tag: String = self.body[at..*next].split_ascii_whitespace().collect();
            let advice = match self.setting.written_states() {
                2 => "; write cells as b and o, or give the right rule in the header",
                _ => "",
            };
            format!("'{tag}' cannot be read: {}{advice}", self.setting.no_such_state(written))
        })
    }
}
