//! Cells and rectangles anywhere in a universe.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::{PageError, Result};
use crate::life::{Rect, Rule, Universe, Window, parse_count};

/// A rectangle of cells as decimals, edges included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[allow(missing_docs, reason = "the fields are those of Rect")]
pub struct Region {
    pub left: String,
    pub top: String,
    pub right: String,
    pub bottom: String,
}

impl From<&Rect> for Region {
    fn from(area: &Rect) -> Self {
        let [left, top, right, bottom] =
            [&area.left, &area.top, &area.right, &area.bottom].map(ToString::to_string);
        Self { left, top, right, bottom }
    }
}

impl Region {
    /// The rectangle, if every edge is a whole number. An edge may be typed as a count is, with a sign.
    pub fn parse(&self) -> Result<Rect> {
        let edge = |text: &str| {
            let negative = text.trim().strip_prefix(['-', '−']);
            let size = parse_count(negative.unwrap_or(text).trim().trim_start_matches('+'));
            let size = BigInt::from(size.map_err(|_| PageError::NotARegion)?);
            Ok::<_, PageError>(if negative.is_some() { -size } else { size })
        };
        Ok(Rect::new(edge(&self.left)?, edge(&self.top)?, edge(&self.right)?, edge(&self.bottom)?))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    pub x: BigInt,
    pub y: BigInt,
}

impl Position {
    pub fn offset(&self, x: i64, y: i64) -> Position {
        Position { x: &self.x + x, y: &self.y + y }
    }

    pub fn minus(&self, other: &Position) -> Position {
        Position { x: &self.x - &other.x, y: &self.y - &other.y }
    }

    pub fn plus(&self, other: &Position) -> Position {
        Position { x: &self.x + &other.x, y: &self.y + &other.y }
    }

    pub fn state_in(&self, universe: &Universe) -> u8 {
        let Self { x: left, y: top } = self.clone();
        sampled(universe, &Window { left, top, scale: 0, width: 1, height: 1 })[0]
    }

    /// The coordinates, if they are small enough for `Universe::get` and `set`.
    pub fn narrow(&self) -> Option<(i64, i64)> {
        self.x.to_i64().zip(self.y.to_i64())
    }

    /// The rectangle with these two cells at opposite corners.
    pub fn spanning(&self, other: &Position) -> Rect {
        self.area().union(other.area())
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.x.clone(), self.y.clone(), self.x.clone(), self.y.clone())
    }
}

pub(super) fn corner(area: &Rect) -> Position {
    Position { x: area.left.clone(), y: area.top.clone() }
}

/// The middle cell. On an even side it is the later of the two middle ones, as in a bounded grid.
pub(super) fn middle(area: &Rect) -> Position {
    Position { x: (&area.left + &area.right + 1) >> 1, y: (&area.top + &area.bottom + 1) >> 1 }
}

pub(super) fn contains(outer: &Rect, inner: &Rect) -> bool {
    outer.intersection(inner).as_ref() == Some(inner)
}

/// Clockwise from the top left.
pub(super) fn corners(Rect { left, top, right, bottom }: &Rect) -> [Position; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)]
        .map(|(x, y)| Position { x: x.clone(), y: y.clone() })
}

/// The cells under a window's samples.
pub(super) fn area_of(Window { left, top, scale, width, height }: &Window) -> Rect {
    let (right, bottom) = ((left + width) << scale, (top + height) << scale);
    Rect::new(left << scale, top << scale, right - 1, bottom - 1)
}

pub(super) fn sampled(universe: &Universe, window: &Window) -> Vec<u8> {
    let mut samples = Vec::new();
    universe.rasterise(window, &mut samples);
    samples
}

/// The rule's grid as a rectangle. Along an unbounded axis, it has the extent of `area`.
pub(super) fn grid_across(rule: &Rule, area: &Rect) -> Rect {
    let mut grid = area.clone();
    if let Some(columns) = rule.grid().and_then(|grid| grid.columns()) {
        (grid.left, grid.right) = (columns.start.into(), (columns.end - 1).into());
    }
    if let Some(rows) = rule.grid().and_then(|grid| grid.rows()) {
        (grid.top, grid.bottom) = (rows.start.into(), (rows.end - 1).into());
    }
    grid
}

/// The part of `area` that is on the rule's grid.
pub(super) fn on_grid(rule: &Rule, area: &Rect) -> Option<Rect> {
    grid_across(rule, area).intersection(area)
}

/// The least move that puts `area` on the rule's grid. A side that is too long is centred.
pub(super) fn onto_grid(rule: &Rule, area: &Rect) -> Position {
    let grid = grid_across(rule, area);
    let along = |least: BigInt, most: BigInt| {
        if least <= most { BigInt::ZERO.clamp(least, most) } else { (least + most) >> 1 }
    };
    Position {
        x: along(&grid.left - &area.left, &grid.right - &area.right),
        y: along(&grid.top - &area.top, &grid.bottom - &area.bottom),
    }
}

/// The same cells under the same rule, on the unbounded plane.
pub(super) fn unbounded(universe: &Universe) -> Result<Universe> {
    let mut cells = universe.clone();
    cells.set_rule(universe.rule().clone().with_grid(None))?;
    Ok(cells)
}

/// The rule's grid, if neither side is longer than `most`.
pub(super) fn small_grid(rule: &Rule, most: u32) -> Option<Rect> {
    let grid = rule.grid()?;
    (grid.width()? <= most && grid.height()? <= most)
        .then(|| grid_across(rule, &Position::default().area()))
}

/// The binary logarithm, even of a number that is too large for a float.
pub(super) fn log2(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(u64::from(f64::MANTISSA_DIGITS));
    (number >> dropped).to_f64().unwrap_or_default().log2() + dropped as f64
}

/// `part / whole`, and 0 if both are 0.
pub(super) fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    if part.bits() == 0 { 0.0 } else { (log2(part) - log2(whole)).exp2() }
}

/// The offsets of the cells on a line from (0, 0), each touching the last, both ends included.
pub(super) fn line(x: i64, y: i64) -> impl Iterator<Item = (i64, i64)> {
    let steps = x.abs().max(y.abs());
    let along =
        move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| (along(x, step), along(y, step)))
}
