//! Moving the camera and the pointer.

use super::place::{self, Cell};
use super::projection::Projection;
use super::{Point, Result, Tracking, Viewport, Workbench};
use crate::life::{Rect, Window};

/// A bounded grid up to this long is fitted whole, rather than the cells on it.
const LONGEST_FITTED_GRID: u32 = 1024;
/// From this far out, zooming in is drawn to live cells within `MAGNET_REACH` samples. Each doubling also doubles
/// the error in the user's aim, so without help a thin stream of gliders could never be reached.
const MAGNET_SCALE: u32 = 12;
const MAGNET_REACH: i32 = 16;
/// How far an arrow key pans, in CSS pixels.
const ARROW_PIXELS: f64 = 48.0;

/// What moves the pointer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Driver {
    #[default]
    Nothing,
    Mouse(Point),
    Keyboard,
}

/// The cell that a tool would act on.
#[derive(Debug, Default)]
pub(super) struct Pointer {
    pub cell: Cell,
    pub driver: Driver,
}

impl Workbench {
    pub(super) fn projection(&self) -> Projection {
        Projection::new(&self.camera)
    }

    pub(super) fn resize(&mut self, viewport: Viewport) {
        self.camera.viewport = viewport;
    }

    pub(super) fn pan(&mut self, by: Point) {
        self.tracking = Tracking::Off;
        self.camera.pan(by);
        self.carry_pointer();
    }

    pub(super) fn zoom(&mut self, factor: f64, about: Point) {
        if self.tracking == Tracking::Follow {
            return self.camera.zoom(factor, self.camera.centre());
        }
        self.tracking = Tracking::Off;
        let mut scale = self.camera.lens().scale;
        let mut factor = factor;
        while scale >= MAGNET_SCALE && factor > 1.0 && factor.is_finite() {
            self.pull_cells_to(about);
            self.camera.zoom(factor.min(2.0), about);
            factor /= factor.min(2.0);
            scale = self.camera.lens().scale;
        }
        self.camera.zoom(factor, about);
        self.carry_pointer();
    }

    fn pull_cells_to(&mut self, at: Point) {
        let projection = self.projection();
        let (lens, cell) = (projection.lens, projection.cell_at(at));
        let side = 2 * MAGNET_REACH + 1;
        let window = Window {
            left: (cell.x >> lens.scale) - MAGNET_REACH,
            top: (cell.y >> lens.scale) - MAGNET_REACH,
            scale: lens.scale,
            width: side as u32,
            height: side as u32,
        };
        let mut samples = Vec::new();
        self.universe().rasterise(&window, &mut samples);
        let live = (0..).zip(samples).filter(|&(_, density)| density > 0);
        let offsets =
            live.map(|(index, _)| (index % side - MAGNET_REACH, index / side - MAGNET_REACH));
        // The next sample along is close enough: the pointer's own position is only known to a pixel.
        if let Some((x, y)) =
            offsets.min_by_key(|(x, y)| x * x + y * y).filter(|(x, y)| x.abs().max(y.abs()) > 1)
        {
            self.camera.x += lens.fixed(x.into());
            self.camera.y += lens.fixed(y.into());
        }
    }

    fn subject(&self) -> Option<Rect> {
        place::small_grid(self.universe().rule(), LONGEST_FITTED_GRID)
            .or_else(|| self.universe().bounds())
    }

    pub(super) fn fit(&mut self) {
        self.camera.fit(&self.subject().unwrap_or_else(|| Cell::default().area()));
        self.carry_pointer();
    }

    pub(super) fn track(&mut self, tracking: Tracking) {
        self.tracking = tracking;
        if tracking == Tracking::Fit {
            self.fit();
        }
    }

    /// Brings the camera up with the pattern, except under a tool, which must not have the ground move.
    pub(super) fn keep_up(&mut self) {
        if self.gesture.is_some() {
            return;
        }
        match self.tracking {
            Tracking::Off => return,
            Tracking::Fit => self.subject().inspect(|area| self.camera.keep_fitted(area)),
            Tracking::Follow => self.universe().bounds().inspect(|area| self.camera.follow(area)),
        };
        self.carry_pointer();
    }

    /// After the camera has moved, a resting mouse is over another cell.
    fn carry_pointer(&mut self) {
        if let (Driver::Mouse(at), None) = (self.pointer.driver, &self.gesture) {
            self.pointer.cell = self.projection().cell_at(at);
        }
    }

    pub(super) fn hover(&mut self, at: Point) -> Result<()> {
        self.pointer.driver = Driver::Mouse(at);
        self.move_pointer(self.projection().cell_at(at))
    }

    pub(super) fn leave(&mut self) {
        if matches!(self.pointer.driver, Driver::Mouse(_)) {
            self.pointer.driver = Driver::Nothing;
        }
    }

    /// Puts the pointer in the middle of the canvas, unless it is already somewhere.
    pub(super) fn summon_pointer(&mut self) {
        if matches!(self.pointer.driver, Driver::Nothing) {
            self.pointer.cell = self.camera.centre_cell();
        }
    }

    pub(super) fn arrow(&mut self, x: i32, y: i32) -> Result<()> {
        if self.floating.is_none() && !matches!(self.pointer.driver, Driver::Keyboard) {
            let pixels = -ARROW_PIXELS * self.camera.viewport.ratio;
            self.pan(Point { x: f64::from(x) * pixels, y: f64::from(y) * pixels });
            return Ok(());
        }
        self.pointer.driver = Driver::Keyboard;
        let cell = self.pointer.cell.offset(x.into(), y.into());
        self.camera.keep_in_view(&cell.area());
        self.move_pointer(cell)
    }
}
