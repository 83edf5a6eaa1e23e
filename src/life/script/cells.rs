//! The cells of a `PASTE` command, from its text and back.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::life::geometry::{Point, Transform};
use crate::life::universe::Stamp;
use crate::life::{Builder, Rect, Rule, Universe, UniverseError};

const MAX_RUN: u64 = 1 << 32;
/// For all of a script's `name[generations]`, in half milliseconds of estimated work.
const MAX_EFFORT: u32 = 4000;

/// Why a script's cells could not be pasted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PasteError {
    /// There are over 10,000, or they have over a million times between them.
    #[error("a script has at most 10,000 pastes, with 1,000,000 listed times between them")]
    TooMany,
    /// Evolving the cells before they are pasted takes too long.
    #[error("the script's cells take too long to run for their [generations]")]
    TooSlow,
    /// The rule has no such state, or there is no room.
    #[error("the script does not fit the universe ({0})")]
    Universe(#[from] UniverseError),
}

/// A piece of RLE, and what is done to it before it is pasted: it is turned, then moved, and then run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cells {
    pub body: Arc<str>,
    pub transform: Transform,
    pub offset: Point,
    pub generations: u64,
}

impl Cells {
    /// Turned about the cell (0, 0), and then moved.
    pub fn placed(self, transform: Transform, (dx, dy): Point) -> Self {
        let (x, y) = transform.apply(self.offset);
        Self { transform: self.transform.then(transform), offset: (x + dx, y + dy), ..self }
    }

    /// Whether the same text could give other cells under another rule.
    pub fn depends_on_rule(&self) -> bool {
        self.generations > 0 || self.body.contains(|tag| matches!(tag, 'B'..='X' | 'p'..='y'))
    }
}

/// Makes stamps under one rule. Pastes of the same cells share one.
pub(super) struct Stamps {
    plane: Universe,
    made: FxHashMap<Cells, Arc<Stamp>>,
    effort: u32,
}

impl Stamps {
    pub fn new(rule: &Rule) -> Self {
        let plane = Universe::with_rule(rule.clone().with_grid(None));
        Self { plane, made: FxHashMap::default(), effort: 0 }
    }

    pub fn of(&mut self, cells: &Cells) -> Result<Arc<Stamp>, PasteError> {
        if let Some(stamp) = self.made.get(cells) {
            return Ok(stamp.clone());
        }
        let Cells { body, transform, offset: (x, y), generations } = cells;
        let (read, rectangle) = read_body(self.plane.rule(), body)?;
        let mut built = self.plane.overlaid(&read)?.turned(*transform)?.translated(x, y)?;
        let mut area = rectangle.map(|it| it.turned(*transform).moved(x, y));
        if *generations > 0 {
            let is_spent = || {
                self.effort += 1;
                self.effort > MAX_EFFORT
            };
            let has_arrived = built.advance_toward(&(*generations).into(), is_spent)?;
            has_arrived.then_some(()).ok_or(PasteError::TooSlow)?;
            area = built.bounds();
        }
        let stamp = Arc::new(Stamp { cells: built, area });
        self.made.insert(cells.clone(), stamp.clone());
        Ok(stamp)
    }
}

/// The cells, and the rectangle of the body with its dead cells. The parser has let through only digits and tags.
fn read_body(rule: &Rule, body: &str) -> Result<(Universe, Option<Rect>), UniverseError> {
    let mut builder = Builder::new(rule.clone());
    let (mut x, mut y, mut width, mut count, mut high) = (0, 0, 0, 0, 0u8);
    for byte in body.bytes() {
        let length = count.max(1);
        match byte {
            b'0'..=b'9' => count = count * 10 + u64::from(byte - b'0'),
            b'p'..=b'y' => high = 24 * (byte - b'o'),
            b'$' => (x, y, count) = (0, y + length as i64, 0),
            b'!' => break,
            _ => {
                let state = match byte {
                    b'A'..=b'X' => high.saturating_add(byte - b'A' + 1),
                    _ => u8::from(byte == b'o'),
                };
                builder.run(x, y, if state > 0 { length } else { 0 }, state)?;
                (x, count, high) = (x + length as i64, 0, 0);
                width = width.max(x);
            }
        }
        if count > MAX_RUN {
            return Err(UniverseError::TooManyCells);
        }
    }
    Ok((builder.finish()?, (width > 0).then(|| Rect::new(0, 0, width - 1, y))))
}

/// The RLE whose rectangle is `area`, with a blank now and then at which a long line can be wrapped.
pub(super) fn write_body(cells: &Universe, area: &Rect) -> Result<String, UniverseError> {
    const WORD_LENGTH: usize = 60;
    let is_plain = cells.rule().states() == 2;
    let dead = if is_plain { "b" } else { "." };
    let (mut body, mut word_start) = (String::new(), 0);
    let mut push = |count: u64, tag: &str| {
        if count > 0 && body.len() > word_start + WORD_LENGTH {
            // A word of capitals alone would be taken for a command, so the next one starts with its count.
            word_start = body.len();
            _ = write!(body, " {count}{tag}");
        } else if count > 1 {
            _ = write!(body, "{count}{tag}");
        } else if count == 1 {
            body.push_str(tag);
        }
    };
    let (mut x, mut y, mut widest) = (0, 0, 0);
    cells.for_each_run(area, |run| {
        if run.y > y {
            push(run.y - y, "$");
            (x, y) = (0, run.y);
        }
        push(run.x - x, dead);
        let (prefix, letter) = ((run.state - 1) / 24, char::from(b'A' + (run.state - 1) % 24));
        match prefix {
            _ if is_plain => push(run.length, "o"),
            0 => push(run.length, &letter.to_string()),
            _ => push(run.length, &format!("{}{letter}", char::from(b'o' + prefix))),
        }
        x = run.x + run.length;
        widest = widest.max(x);
    })?;
    let side = |length| u64::try_from(length).map_err(|_| UniverseError::TooManyCells);
    let (width, height) = (side(area.width())?, side(area.height())?);
    push(if widest < width { width - x } else { 0 }, dead);
    push(height - 1 - y, "$");
    Ok(body + "!")
}
