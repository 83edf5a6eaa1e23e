//! The cells of a `PASTE` command, from its text and back.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::life::geometry::{Point, Transform};
use crate::life::universe::Stamp;
use crate::life::universe::rle::{self, Encoder, Scanned};
use crate::life::{Rect, Rule, Universe, UniverseError};

/// The limit on running all of a script's `name[generations]`, in half milliseconds of estimated work.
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
    /// The RLE has a state that the rule lacks, or is too large.
    #[error("the script does not fit the universe ({0})")]
    Unreadable(String),
    /// There is no room for the cells.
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

/// Builds and caches the stamps (the cells of pastes) under one rule, so that pastes of the same cells share one.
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

/// The cells, and the rectangle of the body with its dead cells.
fn read_body(rule: &Rule, body: &str) -> Result<(Universe, Option<Rect>), PasteError> {
    let scanned = rle::scan(body.trim_end_matches('!'), rule, false, (0, 0));
    let Scanned { builder, covered: (width, height), .. } =
        scanned.map_err(|(_, cause)| PasteError::Unreadable(cause))?;
    Ok((builder.finish()?, (width > 0).then(|| Rect::new(0, 0, width - 1, height - 1))))
}

/// The RLE whose rectangle is `area`, with a blank now and then at which a long line can be wrapped.
pub(super) fn write_body(cells: &Universe, area: &Rect) -> Result<String, UniverseError> {
    const WORD_LENGTH: usize = 60;
    let (mut body, mut word_start) = (String::new(), 0);
    let mut push = |count: u64, tag: &[u8]| {
        let tag = tag.escape_ascii();
        match count {
            0 => Ok(()),
            // A word of capitals alone would be taken for a command, so a new word starts with its count.
            _ if body.len() > word_start + WORD_LENGTH => {
                word_start = body.len();
                write!(body, " {count}{tag}")
            }
            1 => write!(body, "{tag}"),
            _ => write!(body, "{count}{tag}"),
        }
    };
    let (mut encoder, mut widest) = (Encoder::new(cells.rule()), 0);
    cells.for_each_run(area, |run| {
        _ = encoder.encode(run, &mut push);
        widest = widest.max(encoder.x);
    })?;
    let side = |length| u64::try_from(length).map_err(|_| UniverseError::TooManyCells);
    let (width, height) = (side(area.width())?, side(area.height())?);
    _ = push(if widest < width { width - encoder.x } else { 0 }, encoder.dead_tag());
    _ = push(height - 1 - encoder.y, b"$");
    Ok(body + "!")
}
