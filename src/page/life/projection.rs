//! The one mapping between pixels and cells, used both to draw and to find what the pointer is on.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::Point;
use super::camera::{Camera, FRACTION, SampleSize};
use super::position::Position;
use crate::life::{Rect, Tiling, Window};

/// A rectangle of samples, counted from the scene's first. The right and bottom edges are not included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, tsify::Tsify)]
#[allow(missing_docs, reason = "the fields are the four edges")]
pub struct Span {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

pub(super) struct Projection {
    pub sample: SampleSize,
    tiling: Tiling,
    /// The samples that cover the canvas.
    pub window: Window,
    /// The pixel at the top left of the window's first sample.
    pub origin: Point,
}

impl Projection {
    pub fn new(camera: &Camera) -> Self {
        let (sample, centre) = (camera.sample_size(), camera.centre());
        let (column, across) = Camera::split(&camera.x, sample.scale);
        let (row, down) = Camera::split(&camera.y, sample.scale);
        let above = (centre.y / sample.height).ceil() + 1.0;
        let before = (centre.x / sample.width + sample.shear * (above + 2.0)).ceil() + 1.0;
        let window = Window {
            left: column - before as u32,
            top: row - above as u32,
            scale: sample.scale,
            width: 2 * before as u32 + 1,
            height: 2 * above as u32 + 1,
        };
        let x = centre.x - (before + across - sample.shear * (above + down - 0.5)) * sample.width;
        let y = centre.y - (above + down) * sample.height;
        let origin = Point { x: x.round(), y: y.round() };
        Self { sample, tiling: camera.tiling, window, origin }
    }

    pub fn cell_at(&self, at: Point) -> Position {
        let Self { sample, tiling, window, origin } = self;
        let column_in = |row: f64| (at.x - origin.x) / sample.width + sample.shear * row.floor();
        let mut row = (at.y - origin.y) / sample.height;
        if *tiling == Tiling::Hexagonal && sample.scale == 0 {
            // Rows of hexagons meet in a zigzag, which cuts this far into a row at each cell's sides.
            let cut = (2.0 * column_in(row).rem_euclid(1.0) - 1.0).abs() / 3.0 - 1.0 / 6.0;
            let depth = row.rem_euclid(1.0);
            row += f64::from(i8::from(1.0 - depth < cut) - i8::from(depth < cut));
        }
        let cell = Position {
            x: (&window.left << sample.scale) + (sample.fixed(column_in(row)) >> FRACTION),
            y: (&window.top << sample.scale) + (sample.fixed(row) >> FRACTION),
        };
        if *tiling != Tiling::Triangular || sample.scale > 0 {
            return cell;
        }
        // A triangle is two columns wide at its base, which is at the top if its coordinates have an even sum.
        let (across, depth) = (column_in(row).rem_euclid(1.0) - 0.5, row.rem_euclid(1.0));
        let half_width = if cell.x.bit(0) == cell.y.bit(0) { 1.0 - depth } else { depth };
        if across.abs() > half_width { cell.offset(across.signum() as i64, 0) } else { cell }
    }

    /// The cells between two pixels at opposite corners.
    pub fn area_between(&self, from: Point, to: Point) -> Rect {
        self.cell_at(from).spanning(&self.cell_at(to))
    }

    /// The samples that an area touches, cut off just outside the window.
    pub fn span(&self, area: &Rect) -> Span {
        let Window { left, top, scale, width, height } = &self.window;
        let index = |cell: &BigInt, first: &BigInt, count: u32| {
            let index: BigInt = (cell >> scale) - first;
            index.clamp((-2).into(), (count + 1).into()).to_i32().unwrap_or_default()
        };
        Span {
            left: index(&area.left, left, *width),
            top: index(&area.top, top, *height),
            right: index(&area.right, left, *width) + 1,
            bottom: index(&area.bottom, top, *height) + 1,
        }
    }
}
