//! Cells that a script pastes: when, and how they combine with those that are there.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::{Paint, Rect, Result, Tree, Universe};
use crate::life::geometry::Point;
use crate::life::rule::Family;

/// One of LifeViewer's 16 paste modes. Its bits, from the highest, are the results for (pasted, present) = 00, 01,
/// 10 and 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TruthTable(pub u8);

impl TruthTable {
    pub const COPY: Self = Self(0b0011);
    /// Erases the cells that the paste has.
    pub const DIFF: Self = Self(0b0100);
    pub const XOR: Self = Self(0b0110);
    pub const OR: Self = Self(0b0111);
    const ONE: Self = Self(0b1111);

    fn lives(self, pasted: bool, present: bool) -> bool {
        self.0 & 8 >> (2 * u8::from(pasted) + u8::from(present)) != 0
    }

    /// The state that a cell gets, under a rule of this family whose highest state is `last`.
    fn result(self, family: Family, last: u8, pasted: u8, present: u8) -> u8 {
        match family {
            _ if self == Self::COPY => pasted,
            Family::History | Family::Super => {
                match (present % 2 == 1, self.lives(pasted % 2 == 1, present % 2 == 1)) {
                    (false, true) => 1,
                    (true, false) if family == Family::History => 2,
                    (true, false) => 0,
                    _ => present,
                }
            }
            Family::Investigator if self == Self::OR && pasted > 0 => pasted,
            Family::Table | Family::Investigator => self.bitwise(last, pasted, present),
            // A cell that is pasted over with a different state is treated as empty.
            Family::LifeLike | Family::Generations | Family::Wolfram | Family::LargerThanLife => {
                let is_seen = present > 0 && (pasted == 0 || pasted == present);
                let state = if pasted > 0 { pasted } else { present.max(1) };
                if self.lives(pasted > 0, is_seen) { state } else { 0 }
            }
        }
    }

    /// Applies the mode to the bits of the states' numbers. NOT of a state is `last - state`.
    fn bitwise(self, last: u8, pasted: u8, present: u8) -> u8 {
        let not = |state: u8| last.saturating_sub(state);
        let state = match self.0 {
            0b0000 => 0,
            0b0001 => pasted & present,
            0b0010 => pasted & not(present),
            0b0011 => pasted,
            0b0100 => not(pasted) & present,
            0b0101 => present,
            0b0110 => pasted ^ present,
            0b0111 => pasted | present,
            _ if self == Self::ONE => 1,
            0b1011 => pasted | not(present),
            0b1101 => not(pasted) | present,
            table => not(Self(!table & 15).bitwise(last, pasted, present)),
        };
        state.min(last)
    }
}

/// When some cells are pasted, on the script's clock.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Times {
    /// At `first`, and at each of these rising distances from it.
    Listed { first: u64, later: Arc<[u64]> },
    /// Every `period` generations, each time `drift` further on, and not after `last`.
    Every { first: u64, period: u64, last: Option<u64>, drift: (i64, i64) },
}

impl Times {
    pub fn once(time: u64) -> Self {
        Self::Listed { first: time, later: Arc::default() }
    }

    pub fn first(&self) -> u64 {
        let (Self::Listed { first, .. } | Self::Every { first, .. }) = self;
        *first
    }

    /// All the times of a `Listed`, and none for an `Every`.
    pub fn listed(&self) -> impl Iterator<Item = u64> {
        let (first, later) = match self {
            Self::Listed { first, later } => (Some(*first), &later[..]),
            Self::Every { .. } => (None, &[][..]),
        };
        first.into_iter().chain(later.iter().filter_map(move |&gap| first?.checked_add(gap)))
    }

    /// The first time that is not before `time`, and how far the paste has drifted by then.
    pub fn first_from(&self, time: &BigUint) -> Option<(BigUint, Point)> {
        let (first, period, last, drift) = match *self {
            Self::Every { first, period, last, drift } => (first, period, last, drift),
            Self::Listed { first, ref later } => {
                let gap = match u64::try_from(time).ok()?.saturating_sub(first) {
                    0 => 0,
                    least => *later.get(later.partition_point(|&gap| gap < least))?,
                };
                return Some((first.checked_add(gap)?.into(), Point::default()));
            }
        };
        let repeats = match *time > first.into() {
            true => (time - first + (period - 1)) / period,
            false => BigUint::zero(),
        };
        let next = &repeats * period + first;
        let [x, y] = [drift.0, drift.1].map(|cells| BigInt::from(repeats.clone()) * cells);
        last.is_none_or(|last| next <= last.into()).then_some((next, (x, y)))
    }
}

/// Some cells on the unbounded plane, and the rectangle that they cover when pasted. It may have dead margins.
#[derive(Clone)]
pub(crate) struct Stamp {
    pub cells: Universe,
    pub area: Option<Rect>,
}

#[derive(Clone)]
pub(crate) struct TimedPaste {
    pub stamp: Arc<Stamp>,
    /// Where the stamp's cell (0, 0) goes, in the script's coordinates.
    pub place: Point,
    pub mode: TruthTable,
    pub times: Times,
}

impl TimedPaste {
    /// The rectangle, in the script's coordinates, that holds all that it pastes from `time` on.
    pub fn area_from(&self, time: &BigUint) -> Option<Rect> {
        let area = self.stamp.area.as_ref()?.moved(&self.place.0, &self.place.1);
        let (_, (dx, dy)) = self.times.first_from(time)?;
        let next = area.moved(&dx, &dy);
        let Times::Every { first, period, last, drift } = self.times else { return Some(next) };
        let repeats = BigInt::from(last.unwrap_or(u64::MAX).saturating_sub(first) / period);
        Some(next.union(area.moved(&(&repeats * drift.0), &(repeats * drift.1))))
    }
}

impl Universe {
    /// With a script's cells pasted, `(dx, dy)` from their place.
    pub(crate) fn with_paste(&self, paste: &TimedPaste, (dx, dy): Point) -> Result<Universe> {
        let Stamp { cells, area: Some(area) } = &*paste.stamp else { return Ok(self.clone()) };
        let place = (dx + &paste.place.0, dy + &paste.place.1);
        let area = self.anchor.cells(&area.moved(&place.0, &place.1));
        let (x, y) = self.anchor.cell(place);
        self.merged(&cells.turned(self.anchor.axes)?.translated(&x, &y)?, &area, paste.mode)
    }

    /// With each cell of `area` combined with that of `cells`, as far as the grid has room.
    pub(super) fn merged(
        &self,
        cells: &Universe,
        area: &Rect,
        mode: TruthTable,
    ) -> Result<Universe> {
        let (top, area) = (self.cleared().overlaid(cells)?, self.on_grid(area.clone()));
        let (family, last) = (self.rule.family(), (self.rule.states() - 1) as u8);
        self.edited(|tree, store| {
            let mask = Tree::EMPTY.painted(store, &area, Paint::Inside(1))?;
            tree.merged(store, top.tree(), mask, &|pasted, present| {
                mode.result(family, last, pasted, present)
            })
        })
    }
}
