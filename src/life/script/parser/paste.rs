//! One paste of a script, as it is written.

use std::sync::Arc;

use num_traits::Zero;

use crate::life::geometry::{Point, Transform};
use crate::life::script::cells::{Cells, write_body};
use crate::life::script::words::Span;
use crate::life::universe::{Times, TruthTable};
use crate::life::{BigInt, BigUint, Rect, Universe, UniverseError};

pub(in crate::life::script) const TRANSFORMS: [(&str, Transform); 8] = [
    ("IDENTITY", Transform::IDENTITY),
    ("FLIP", Transform::new(false, true, true)),
    ("FLIPX", Transform::FLIP_X),
    ("FLIPY", Transform::FLIP_Y),
    ("SWAPXY", Transform::TRANSPOSE),
    ("SWAPXYFLIP", Transform::new(true, true, true)),
    ("RCW", Transform::new(true, true, false)),
    ("RCCW", Transform::new(true, false, true)),
];

/// A `PASTE` with the settings that hold for it. A command with `XT` or `YT` gives one for each of its places.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::life::script) struct Paste {
    pub command: Span,
    /// The name or the RLE.
    pub text: Arc<str>,
    /// What `text` stands for.
    pub cells: Cells,
    pub transform: Transform,
    pub place: Point,
    pub mode: TruthTable,
    /// The mode that the script has set where the command stands.
    pub written_mode: TruthTable,
    pub times: Times,
}

impl Paste {
    pub fn turned_cells(&self) -> Cells {
        self.cells.clone().placed(self.transform, Point::default())
    }

    /// Turned about the script's origin, and then moved.
    pub fn moved(mut self, turn: Transform, (dx, dy): &Point) -> Self {
        let (x, y) = turn.apply(self.place);
        if let Times::Every { drift, .. } = &mut self.times {
            *drift = turn.apply((drift.0.max(-i64::MAX), drift.1.max(-i64::MAX)));
        }
        Self { place: (x + dx, y + dy), transform: self.transform.then(turn), ..self }
    }

    /// The paste with only its times from `time` on, each reduced by `elapsed`. `None` if there are none.
    pub fn remaining_at(self, time: &BigUint, elapsed: &BigUint) -> Option<Self> {
        let (next, (dx, dy)) = self.times.first_from(time)?;
        let first = u64::try_from(&next - elapsed).ok()?;
        let times = match self.times {
            Times::Listed { .. } => {
                let next = u64::try_from(next).ok()?;
                let later = self.times.listed().filter(|&it| it > next).map(|it| it - next);
                Times::Listed { first, later: later.collect() }
            }
            // LifeViewer refuses a series that ends before its second time.
            Times::Every { period, last: Some(last), .. } if next + period > last.into() => {
                Times::once(first)
            }
            Times::Every { period, last, drift, .. } => {
                let last = last.map(|last| u64::try_from(last - elapsed).unwrap_or(last));
                Times::Every { first, period, last, drift }
            }
        };
        Some(Self { place: (self.place.0 + dx, self.place.1 + dy), times, ..self })
    }

    /// The same paste, but of the part `area` of `cells`, which are already turned. Its text is their RLE.
    pub fn spelt_out(&self, cells: &Universe, area: &Rect) -> Result<Self, UniverseError> {
        let text = write_body(cells, area)?;
        Ok(Self {
            cells: Cells { body: text.replace(' ', "").into(), ..Cells::default() },
            text: text.into(),
            transform: Transform::IDENTITY,
            place: (&self.place.0 + &area.left, &self.place.1 + &area.top),
            ..self.clone()
        })
    }

    /// `XT` or `YT`, the distance and the delay, if this can follow `last` in a salvo (a `PASTE` with many places).
    pub fn in_salvo_after(&self, last: &Self) -> Option<(&'static str, BigInt, u64)> {
        let delay = self.times.first().checked_sub(last.times.first())?;
        let is_alike =
            (&self.text, self.transform, self.mode) == (&last.text, last.transform, last.mode);
        let (dx, dy) = (&self.place.0 - &last.place.0, &self.place.1 - &last.place.1);
        let step = match (dx.is_zero(), dy.is_zero()) {
            (_, true) => ("XT", dx, delay),
            (true, false) => ("YT", dy, delay),
            (false, false) => return None,
        };
        (is_alike && self.times == Times::once(self.times.first())).then_some(step)
    }
}
