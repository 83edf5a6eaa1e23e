//! Cells and rectangles anywhere in a universe.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::life::{Rect, Rule};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub x: BigInt,
    pub y: BigInt,
}

impl Cell {
    pub fn offset(&self, x: i64, y: i64) -> Cell {
        Cell { x: &self.x + x, y: &self.y + y }
    }

    /// The coordinates, if they are small enough for `Universe::get` and `set`.
    pub fn narrow(&self) -> Option<(i64, i64)> {
        self.x.to_i64().zip(self.y.to_i64())
    }

    /// The rectangle with these two cells at opposite corners.
    pub fn spanning(&self, other: &Cell) -> Rect {
        let (a, b) = (self.clone(), other.clone());
        Rect::new((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone(), a.x.max(b.x), a.y.max(b.y))
    }

    pub fn area(&self) -> Rect {
        self.spanning(self)
    }
}

pub(super) fn corner(area: &Rect) -> Cell {
    Cell { x: area.left.clone(), y: area.top.clone() }
}

/// Of two middle columns or rows, the later one, as in a bounded grid.
pub(super) fn middle(area: &Rect) -> Cell {
    Cell { x: (&area.left + &area.right + 1) >> 1, y: (&area.top + &area.bottom + 1) >> 1 }
}

pub(super) fn moved(area: &Rect, x: &BigInt, y: &BigInt) -> Rect {
    Rect::new(&area.left + x, &area.top + y, &area.right + x, &area.bottom + y)
}

/// The rule's grid, cut to `area` along any unbounded axis.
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

/// The rule's grid, if neither side is longer than `most`.
pub(super) fn small_grid(rule: &Rule, most: u32) -> Option<Rect> {
    let grid = rule.grid()?;
    (grid.width()? <= most && grid.height()? <= most)
        .then(|| grid_across(rule, &Cell::default().area()))
}

/// Never overflows, unlike a conversion to a float.
pub(super) fn log2(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(u64::from(f64::MANTISSA_DIGITS));
    (number >> dropped).to_f64().unwrap_or_default().log2() + dropped as f64
}

/// `part / whole`, and 0 if both are 0.
pub(super) fn share(part: &BigUint, whole: &BigUint) -> f64 {
    if part.bits() == 0 { 0.0 } else { (log2(part) - log2(whole)).exp2() }
}

/// The offsets of the cells on a line from (0, 0), each touching the last, both ends included.
pub(super) fn line(x: i64, y: i64) -> impl Iterator<Item = (i64, i64)> {
    let steps = x.abs().max(y.abs());
    let along =
        move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| (along(x, step), along(y, step)))
}
