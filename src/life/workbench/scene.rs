//! What the page draws on its canvas.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::looking::Driver;
use super::place::{self, Cell};
use super::trails::{Exposure, Trails};
use super::{Result, Workbench};
use crate::life::Window;

/// A multiple of the spacing of bold grid lines.
const POSITION_MODULUS: u32 = 1_000_000_000;

/// A rectangle of samples, counted from the scene's first. The right and bottom edges are not included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the fields are the four edges")]
pub struct Span {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// Where a scene's samples go on the canvas, and what is outlined among them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    /// Samples in a row.
    pub columns: u32,
    /// Rows of samples.
    pub rows: u32,
    /// A sample is `2^scale` cells square. At 0 it holds the cell's state, and otherwise a density from 0 to 255.
    pub scale: u32,
    /// Samples from 1 to this are trails, the freshest last. Those of live cells are higher by as much.
    pub trail_length: u8,
    /// A sample's width in device pixels.
    pub width: f64,
    /// A sample's height in device pixels.
    pub height: f64,
    /// How many samples each row is drawn to the left of the one above: a half under a hexagonal rule, or else 0.
    pub shear: f64,
    /// The pixel at the left of the first sample.
    pub x: f64,
    /// The pixel at the top of the first sample.
    pub y: f64,
    /// The first sample's column in the universe, modulo a billion.
    pub first_column: u32,
    /// The first sample's row in the universe, modulo a billion.
    pub first_row: u32,
    /// The bounded grid.
    pub grid: Option<Span>,
    /// The selection.
    pub selection: Option<Span>,
    /// The box around floating cells.
    pub floating: Option<Span>,
    /// The cell under the pointer.
    pub pointer: Option<Span>,
}

/// One frame.
#[derive(Debug)]
pub struct Scene {
    /// Where everything goes.
    pub layout: Layout,
    /// Whether the samples differ from the last scene's. If not, the buffer was left alone.
    pub resampled: bool,
    /// Samples of the cells that are about to be drawn or pasted.
    pub preview: Option<Vec<u8>>,
}

/// What the last scene's samples were taken from.
#[derive(PartialEq)]
pub(super) struct Sampled {
    revision: u32,
    window: Window,
}

fn modulo(position: &BigInt) -> u32 {
    let rest: BigInt = position % POSITION_MODULUS;
    rest.to_i64().unwrap_or_default().rem_euclid(POSITION_MODULUS.into()) as u32
}

impl Workbench {
    pub(super) fn set_trail_length(&mut self, length: u8) {
        if length != self.trail_length {
            (self.trail_length, self.trails, self.sampled) = (length, Trails::default(), None);
        }
    }

    /// Lays out the next frame, and fills `samples` row by row if they have changed.
    pub fn scene(&mut self, samples: &mut Vec<u8>) -> Scene {
        self.keep_up();
        let projection = self.projection();
        let (lens, window, rule) =
            (projection.lens, &projection.window, self.state.universe.rule());
        // Dying states are a trail already.
        let trail_length = if rule.states() == 2 { self.trail_length } else { 0 };
        let sampled = Some(Sampled { revision: self.revision, window: window.clone() });
        let resampled = sampled != self.sampled;
        if resampled {
            self.state.universe.rasterise(window, samples);
            self.sampled = sampled;
            if trail_length > 0 {
                let (run, generation) =
                    (self.state.timeline.number, self.state.universe.generation().clone());
                self.trails.add(
                    samples,
                    trail_length,
                    Exposure { window: window.clone(), run, generation },
                );
            }
        }
        let floating = self.floating.as_ref().map(|floating| {
            let Cell { x, y } = floating.offset(&self.pointer.cell);
            place::moved(&floating.area, &x, &y)
        });
        let pointing = !matches!(self.pointer.driver, Driver::Nothing);
        let layout = Layout {
            columns: window.width,
            rows: window.height,
            scale: lens.scale,
            trail_length,
            width: lens.width,
            height: lens.height,
            shear: lens.shear,
            x: projection.origin.x,
            y: projection.origin.y,
            first_column: modulo(&window.left),
            first_row: modulo(&window.top),
            grid: rule
                .grid()
                .map(|_| projection.span(&place::grid_across(rule, &projection.area()))),
            selection: self.shown_selection().map(|area| projection.span(&area)),
            floating: floating.map(|area| projection.span(&area)),
            pointer: pointing.then(|| projection.span(&self.pointer.cell.area())),
        };
        // A shape that cannot be made has no preview; releasing it gives the error.
        Scene { layout, resampled, preview: self.preview(window).ok().flatten() }
    }

    fn preview(&self, window: &Window) -> Result<Option<Vec<u8>>> {
        let mut samples = Vec::new();
        if let Some(floating) = &self.floating {
            let Cell { x, y } = floating.offset(&self.pointer.cell);
            let (left, top) =
                (&window.left - (x >> window.scale), &window.top - (y >> window.scale));
            floating.cells.rasterise(&Window { left, top, ..window.clone() }, &mut samples);
        } else if let Some(shape) = self.shape()? {
            shape.rasterise(window, &mut samples);
        }
        Ok(Some(samples).filter(|samples| !samples.is_empty()))
    }
}
