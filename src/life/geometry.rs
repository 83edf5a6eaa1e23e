//! Points, rectangles and turns. Coordinates are big integers, since a pattern can outgrow any fixed width.

use std::ops::Neg;

use num_bigint::{BigInt, BigUint};

/// The longest run in a file, and the furthest that a listed cell may lie from the file's origin. Several of these
/// can be added up within an `i64`.
pub(crate) const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// A cell's `x` and `y`.
pub(crate) type Point = (BigInt, BigInt);

/// Each `(dx, dy)` up to `across` and `down` cells from the centre, in reading order.
pub(crate) fn offsets_within((across, down): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (-down..=down).flat_map(move |dy| (-across..=across).map(move |dx| (dx, dy)))
}

/// A rectangle of cells, edges included. `x` grows rightwards and `y` downwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The least `x`.
    pub left: BigInt,
    /// The least `y`.
    pub top: BigInt,
    /// The greatest `x`.
    pub right: BigInt,
    /// The greatest `y`.
    pub bottom: BigInt,
}

impl Rect {
    /// The cells with `left <= x <= right` and `top <= y <= bottom`.
    pub fn new(
        left: impl Into<BigInt>,
        top: impl Into<BigInt>,
        right: impl Into<BigInt>,
        bottom: impl Into<BigInt>,
    ) -> Self {
        Self { left: left.into(), top: top.into(), right: right.into(), bottom: bottom.into() }
    }

    /// The number of columns, which is 0 if `right` is less than `left`.
    pub fn width(&self) -> BigUint {
        (&self.right - &self.left + 1u8).to_biguint().unwrap_or_default()
    }

    /// The number of rows, which is 0 if `bottom` is less than `top`.
    pub fn height(&self) -> BigUint {
        (&self.bottom - &self.top + 1u8).to_biguint().unwrap_or_default()
    }

    /// With a margin on every side.
    pub(crate) fn grown(&self, margin: impl Into<BigInt>) -> Rect {
        let by = &margin.into();
        Rect::new(&self.left - by, &self.top - by, &self.right + by, &self.bottom + by)
    }

    pub(crate) fn moved(&self, dx: &BigInt, dy: &BigInt) -> Rect {
        Rect::new(&self.left + dx, &self.top + dy, &self.right + dx, &self.bottom + dy)
    }

    pub(crate) fn turned(&self, transform: Transform) -> Rect {
        let corners = [(&self.left, &self.top), (&self.right, &self.bottom)];
        let [first, second] = corners.map(|(x, y)| {
            let (x, y) = transform.apply((x.clone(), y.clone()));
            Rect::new(x.clone(), y.clone(), x, y)
        });
        first.union(second)
    }

    /// The move that turns this rectangle into `other`, if they have the same size.
    pub(crate) fn shift_to(&self, other: &Rect) -> Option<Point> {
        let (dx, dy) = (&other.left - &self.left, &other.top - &self.top);
        (self.moved(&dx, &dy) == *other).then_some((dx, dy))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Rect) -> Rect {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Rect::new(left, top, self.right.max(other.right), self.bottom.max(other.bottom))
    }

    /// The cells in both rectangles, if there are any.
    pub(crate) fn intersection(&self, other: &Rect) -> Option<Rect> {
        let shared = Rect {
            left: (&self.left).max(&other.left).clone(),
            top: (&self.top).max(&other.top).clone(),
            right: (&self.right).min(&other.right).clone(),
            bottom: (&self.bottom).min(&other.bottom).clone(),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }
}

/// One of the eight turns and mirror images about the cell (0, 0). The axes change places before they are flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Transform {
    pub transposes: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Transform {
    pub const IDENTITY: Self = Self::new(false, false, false);
    pub const FLIP_X: Self = Self::new(false, true, false);
    pub const FLIP_Y: Self = Self::new(false, false, true);
    pub const TRANSPOSE: Self = Self::new(true, false, false);

    pub const fn new(transposes: bool, flips_x: bool, flips_y: bool) -> Self {
        Self { transposes, flips_x, flips_y }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self::new(bits & 4 != 0, bits & 2 != 0, bits & 1 != 0))
    }

    pub fn apply<T: Neg<Output = T>>(self, (x, y): (T, T)) -> (T, T) {
        let (x, y) = if self.transposes { (y, x) } else { (x, y) };
        (if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }

    /// The transform that undoes this one.
    pub fn inverse(self) -> Self {
        if self.transposes { Self::new(true, self.flips_y, self.flips_x) } else { self }
    }

    /// This one, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let (x, y) = next.apply(self.apply((1, 1)));
        Self::new(self.transposes != next.transposes, x < 0, y < 0)
    }
}

/// A rotation or reflection about the cell (0, 0), as seen with `y` downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Turn {
    /// `(x, y)` goes to `(-y, x)`.
    Clockwise,
    /// `(x, y)` goes to `(y, -x)`.
    Anticlockwise,
    /// `(x, y)` goes to `(-x, -y)`.
    Half,
    /// `(x, y)` goes to `(-x, y)`.
    FlipX,
    /// `(x, y)` goes to `(x, -y)`.
    FlipY,
    /// `(x, y)` goes to `(y, x)`.
    Transpose,
}

impl From<Turn> for Transform {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Clockwise => Self::new(true, true, false),
            Turn::Anticlockwise => Self::new(true, false, true),
            Turn::Half => Self::new(false, true, true),
            Turn::FlipX => Self::FLIP_X,
            Turn::FlipY => Self::FLIP_Y,
            Turn::Transpose => Self::TRANSPOSE,
        }
    }
}

/// Neighbouring cells of one row that share a state other than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub x: u64,
    pub y: u64,
    pub length: u64,
    pub state: u8,
}

/// A grid of samples, each `2^scale` cells square. `left` and `top` count samples too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub left: BigInt,
    pub top: BigInt,
    pub scale: u32,
    pub width: u32,
    pub height: u32,
}

impl Window {
    /// The cells that it covers.
    pub fn area(&self) -> Rect {
        let Self { left, top, scale, width, height } = self;
        let last = |start: &BigInt, length: u32| ((start + length) << scale) - 1;
        Rect::new(left << scale, top << scale, last(left, *width), last(top, *height))
    }
}
