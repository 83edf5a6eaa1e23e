//! The one mapping between pixels and cells, used both to draw and to find what the pointer is on.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::camera::{Camera, FRACTION, Lens};
use super::place::Cell;
use super::{Point, Span};
use crate::life::{Rect, Window};

pub(super) struct Projection {
    pub lens: Lens,
    /// The samples that cover the canvas.
    pub window: Window,
    /// The pixel at the top left of the window's first sample.
    pub origin: Point,
}

impl Projection {
    pub fn new(camera: &Camera) -> Self {
        let (lens, centre) = (camera.lens(), camera.centre());
        let (column, across) = Camera::split(&camera.x, lens.scale);
        let (row, down) = Camera::split(&camera.y, lens.scale);
        let above = (centre.y / lens.height).ceil() + 1.0;
        let before = (centre.x / lens.width + lens.shear * (above + 2.0)).ceil() + 1.0;
        let window = Window {
            left: column - before as u32,
            top: row - above as u32,
            scale: lens.scale,
            width: 2 * before as u32 + 1,
            height: 2 * above as u32 + 1,
        };
        let origin = Point {
            x: (centre.x - (before + across - lens.shear * (above + down - 0.5)) * lens.width)
                .round(),
            y: (centre.y - (above + down) * lens.height).round(),
        };
        Self { lens, window, origin }
    }

    pub fn cell_at(&self, at: Point) -> Cell {
        let Self { lens, window, origin } = self;
        let column_in = |row: f64| (at.x - origin.x) / lens.width + lens.shear * row.floor();
        let mut row = (at.y - origin.y) / lens.height;
        if lens.shear > 0.0 && lens.scale == 0 {
            // Rows of hexagons meet in a zigzag, which cuts this far into a row at each cell's sides.
            let cut = (2.0 * column_in(row).rem_euclid(1.0) - 1.0).abs() / 3.0 - 1.0 / 6.0;
            let depth = row.rem_euclid(1.0);
            row += f64::from(i8::from(1.0 - depth < cut) - i8::from(depth < cut));
        }
        Cell {
            x: (&window.left << lens.scale) + (lens.fixed(column_in(row)) >> FRACTION),
            y: (&window.top << lens.scale) + (lens.fixed(row) >> FRACTION),
        }
    }

    /// The cells between two pixels at opposite corners.
    pub fn area_between(&self, from: Point, to: Point) -> Rect {
        self.cell_at(from).spanning(&self.cell_at(to))
    }

    /// The samples that an area touches, cut off just outside the window.
    pub fn span(&self, area: &Rect) -> Span {
        let Window { left, top, scale, width, height } = &self.window;
        let sample = |cell: &BigInt, first: &BigInt, count: u32| {
            let index: BigInt = (cell >> scale) - first;
            index.clamp((-2).into(), (count + 1).into()).to_i32().unwrap_or_default()
        };
        Span {
            left: sample(&area.left, left, *width),
            top: sample(&area.top, top, *height),
            right: sample(&area.right, left, *width) + 1,
            bottom: sample(&area.bottom, top, *height) + 1,
        }
    }

    /// The cells under the whole window.
    pub fn area(&self) -> Rect {
        let Window { left, top, scale, width, height } = &self.window;
        Rect::new(
            left << scale,
            top << scale,
            ((left + width) << scale) - 1,
            ((top + height) << scale) - 1,
        )
    }
}
