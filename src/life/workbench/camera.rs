//! Where the canvas looks, and how closely.
//!
//! The position is a fixed-point big integer, so zooming out by any amount and back in returns to the same cell.
//! The zoom is continuous, so that a pinch accumulates, but it is drawn through the nearest [`Lens`]: whole pixels to
//! a cell, or a power of two of cells to a pixel. Nothing is ever resampled.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::place::{self, Cell};
use super::{Point, View, Viewport};
use crate::life::Rect;

/// Bits of a coordinate that lie below the cell.
pub(super) const FRACTION: u32 = 16;
/// The zoom is the binary logarithm of a cell's width in CSS pixels.
const ZOOMS: std::ops::RangeInclusive<f64> = -1030.0..=6.0;
/// Fitting a small pattern leaves it room to move.
const CLOSEST_FIT: f64 = 4.0;
/// More than any position that a universe can reach takes as a decimal.
const MOST_DIGITS: usize = 400;
/// A row of regular hexagons is this much lower than they are wide.
const HEXAGON_PITCH: f64 = 0.866;

/// How cells become pixels: each sample of `2^scale` cells square takes `width` by `height` device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lens {
    pub scale: u32,
    pub width: f64,
    pub height: f64,
    /// How many samples each row is drawn to the left of the one above.
    pub shear: f64,
}

impl Lens {
    /// A distance in samples as a fixed-point distance in cells.
    pub fn fixed(&self, samples: f64) -> BigInt {
        BigInt::from((samples * f64::from(1 << FRACTION)).floor() as i64) << self.scale
    }

    fn distance(&self, pixels: Point) -> (BigInt, BigInt) {
        let rows = pixels.y / self.height;
        (self.fixed(pixels.x / self.width + self.shear * rows), self.fixed(rows))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Camera {
    pub x: BigInt,
    pub y: BigInt,
    zoom: f64,
    pub viewport: Viewport,
    pub hexagonal: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let viewport = Viewport {
            size: Point { x: 800.0, y: 600.0 },
            margin: Point { x: 0.0, y: 0.0 },
            ratio: 1.0,
        };
        Self { x: BigInt::ZERO, y: BigInt::ZERO, zoom: CLOSEST_FIT, viewport, hexagonal: false }
    }
}

impl Camera {
    pub fn view(&self) -> View {
        View { x: self.x.to_string(), y: self.y.to_string(), zoom: self.zoom }
    }

    /// Does nothing, and returns `None`, if the view is not a valid one.
    pub fn restore(&mut self, view: &View) -> Option<()> {
        let coordinate =
            |text: &str| (text.len() <= MOST_DIGITS).then(|| text.parse::<BigInt>().ok())?;
        let zoom = ZOOMS.contains(&view.zoom).then_some(view.zoom)?;
        (self.x, self.y, self.zoom) = (coordinate(&view.x)?, coordinate(&view.y)?, zoom);
        Some(())
    }

    /// The smallest sample, in device pixels. A finer one would be hard to see and slow to draw.
    fn grain(&self) -> f64 {
        self.viewport.ratio.floor().max(1.0)
    }

    pub fn lens(&self) -> Lens {
        let pixels = self.zoom + self.viewport.ratio.log2();
        let scale = (self.grain().log2() - pixels).round().max(0.0) as u32;
        let width = pixels.exp2().round().max(self.grain());
        if self.hexagonal {
            Lens { scale, width, height: (width * HEXAGON_PITCH).round(), shear: 0.5 }
        } else {
            Lens { scale, width, height: width, shear: 0.0 }
        }
    }

    pub fn centre(&self) -> Point {
        Point { x: self.viewport.size.x / 2.0, y: self.viewport.size.y / 2.0 }
    }

    pub fn centre_cell(&self) -> Cell {
        Cell { x: &self.x >> FRACTION, y: &self.y >> FRACTION }
    }

    pub fn pan(&mut self, by: Point) {
        let (x, y) = self.lens().distance(by);
        self.x -= x;
        self.y -= y;
    }

    pub fn zoom(&mut self, factor: f64, about: Point) {
        let to_centre = Point { x: self.centre().x - about.x, y: self.centre().y - about.y };
        let before = self.lens().distance(to_centre);
        if factor > 0.0 {
            self.zoom = (self.zoom + factor.log2()).clamp(*ZOOMS.start(), *ZOOMS.end());
        }
        let after = self.lens().distance(to_centre);
        self.x += after.0 - before.0;
        self.y += after.1 - before.1;
    }

    /// Half of the width and height that the controls leave free.
    fn reach(&self) -> Point {
        let Viewport { size, margin, .. } = self.viewport;
        Point {
            x: (size.x / 2.0 - margin.x).max(size.x / 4.0),
            y: (size.y / 2.0 - margin.y).max(size.y / 4.0),
        }
    }

    /// The closest zoom at which an area of this size is all in view.
    fn fitting_zoom(&self, area: &Rect) -> f64 {
        let (columns, pitch) = if self.hexagonal {
            (area.width() + (area.height() >> 1), HEXAGON_PITCH)
        } else {
            (area.width(), 1.0)
        };
        let across = (2.0 * self.reach().x).log2() - place::log2(&columns);
        let down = (2.0 * self.reach().y / pitch).log2() - place::log2(&area.height());
        let (pixels, grain) = (across.min(down), self.grain().log2());
        let whole = if pixels >= grain {
            pixels.exp2().floor().log2()
        } else {
            grain + (pixels - grain).floor()
        };
        (whole - self.viewport.ratio.log2()).clamp(*ZOOMS.start(), CLOSEST_FIT)
    }

    pub fn fit(&mut self, area: &Rect) {
        self.zoom = self.fitting_zoom(area);
        (self.x, self.y) = fixed_middle(area);
    }

    /// Fits only when the area has left the view or shrunk a good deal, so that the picture does not tremble.
    pub fn keep_fitted(&mut self, area: &Rect) {
        let spare = self.fitting_zoom(area) - self.zoom;
        if !(0.0..=1.0).contains(&spare) {
            self.zoom += spare;
        }
        self.keep_in_view(area);
    }

    /// Moves as little as will bring the area into view.
    pub fn keep_in_view(&mut self, area: &Rect) {
        let lens = self.lens();
        let slack = |pixels: f64, side| {
            (lens.fixed(pixels) - (BigInt::from(side) << (FRACTION - 1))).max(BigInt::ZERO)
        };
        let columns =
            if self.hexagonal { area.width() + (area.height() >> 1) } else { area.width() };
        let across = slack(self.reach().x / lens.width, columns);
        self.tow(area, &across, &slack(self.reach().y / lens.height, area.height()));
    }

    /// Moves with the area's middle, on a tether long enough to absorb the changing shape of a spaceship.
    pub fn follow(&mut self, area: &Rect) {
        let tether = self.lens().fixed(3.0);
        self.tow(area, &tether, &tether);
    }

    fn tow(&mut self, area: &Rect, across: &BigInt, down: &BigInt) {
        let (x, y) = fixed_middle(area);
        self.y = self.y.clone().clamp(&y - down, &y + down);
        let x = if self.hexagonal { x + ((&self.y - y) >> 1) } else { x };
        self.x = self.x.clone().clamp(&x - across, &x + across);
    }

    /// The sample at the middle of the canvas along one axis, and how far through it the middle is.
    pub fn split(coordinate: &BigInt, scale: u32) -> (BigInt, f64) {
        let fine = coordinate >> scale;
        let sample = &fine >> FRACTION;
        let rest: BigInt = fine - (&sample << FRACTION);
        (sample, rest.to_f64().unwrap_or_default() / f64::from(1 << FRACTION))
    }
}

fn fixed_middle(area: &Rect) -> (BigInt, BigInt) {
    (
        (&area.left + &area.right + 1) << (FRACTION - 1),
        (&area.top + &area.bottom + 1) << (FRACTION - 1),
    )
}
