//! The anchor, which relates a script's times and places to a universe's generations and cells.

use num_bigint::{BigInt, BigUint};

use super::Universe;
use crate::life::geometry::{Point, Rect, Transform};

/// A script's clock and origin. It moves with the cells and with the generation, so that the script keeps acting on
/// the same cells at the same moment of their run, and its text need not change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Anchor {
    /// The generation at which the script's clock is 0. It can be negative after `set_generation`.
    pub start: BigInt,
    /// The cell that the script calls (0, 0).
    pub origin: Point,
    /// The rotation or reflection from the script's axes to the universe's.
    pub axes: Transform,
}

impl Anchor {
    /// For a script whose places are the universe's own, and whose clock starts at `generation`.
    pub fn starting_at(generation: &BigUint) -> Self {
        Self { start: generation.clone().into(), ..Self::default() }
    }

    /// The universe's cell for a place in the script.
    pub fn cell(&self, place: Point) -> Point {
        let (x, y) = self.axes.apply(place);
        (x + &self.origin.0, y + &self.origin.1)
    }

    /// The universe's cells for a rectangle in the script.
    pub(super) fn cells(&self, places: &Rect) -> Rect {
        places.turned(self.axes).moved(&self.origin.0, &self.origin.1)
    }

    /// The script's places for a rectangle in the universe.
    pub(super) fn places(&self, cells: &Rect) -> Rect {
        cells.moved(&-&self.origin.0, &-&self.origin.1).turned(self.axes.inverse())
    }

    pub(super) fn translate(&mut self, dx: &BigInt, dy: &BigInt) {
        self.origin.0 += dx;
        self.origin.1 += dy;
    }

    pub(super) fn reflect(&mut self, transform: Transform) {
        let (x, y) = transform.apply(std::mem::take(&mut self.origin));
        self.origin = (x - u8::from(transform.flips_x), y - u8::from(transform.flips_y));
        self.axes = self.axes.then(transform);
    }
}

impl Universe {
    /// The time on its [script](crate::life::script)'s clock: how many generations it has run since its file's start.
    pub fn clock(&self) -> BigUint {
        let clock = BigInt::from(self.generation().clone()) - &self.anchor.start;
        clock.to_biguint().unwrap_or_default()
    }

    pub(crate) fn anchor(&self) -> &Anchor {
        &self.anchor
    }

    pub(crate) fn set_anchor(&mut self, anchor: Anchor) {
        self.anchor = anchor;
    }

    /// Whether the universe may have a script. Without one, the anchor need not follow the cells.
    pub(crate) fn has_script(&self) -> bool {
        self.schedule.is_some() || self.metadata.comments.iter().any(|line| line.contains("[["))
    }
}
