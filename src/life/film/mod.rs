//! Films of a running universe: [`GifOptions`] say what is filmed and a [`GifStyle`] how it is drawn.
//! [`Frames`] makes the pictures, and [`Export`] writes them as a GIF.
//!
//! Everything here works on a snapshot and can pause. Each `should_pause` is called every few milliseconds; call again
//! to resume, or drop the value to cancel.
//!
//! ```
//! use zeroplayer::life::Rect;
//! use zeroplayer::life::film::{Export, GifStyle, GifOptions};
//!
//! let glider = zeroplayer::life::format::read(b"bo$2bo$3o!")?.universe;
//! let options = GifOptions::new(Rect::new(0, 0, 9, 9), 28, 1_u32);
//! let style = GifStyle { zoom: 8.0, ..GifStyle::default() };
//! let gif = Export::new(&glider, &options, &style, Vec::new())?.finish()?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod captions;
mod export;
mod frames;
mod palette;
mod perfect_loop;
mod pixel_grid;
mod sampler;
mod sprites;
mod sweeper;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

pub use bounds::BoundsSearch;
pub use export::Export;
pub use frames::Frames;
pub use perfect_loop::PerfectLoop;

use super::{Rect, Rule, Universe, UniverseError, parse_count};
pub use crate::animation::{Colour, GifError};

/// What is filmed.
#[derive(Clone, Debug, PartialEq)]
pub struct GifOptions {
    /// The cells in the first picture. The rest of the universe evolves too.
    pub region: Rect,
    /// The number of pictures.
    pub frames: u32,
    /// Generations from each picture to the next.
    pub step: BigUint,
    /// Generations before the first.
    pub lead_in: BigUint,
    /// Set if the film is a seamless loop: how many cells the region moves during it, rightwards and downwards.
    pub drift: Option<(i64, i64)>,
    /// If set, only the cells that start inside this rectangle are run.
    pub selection: Option<Rect>,
}

impl GifOptions {
    /// A fixed region, starting with the universe as it is.
    pub fn new(region: Rect, frames: u32, step: impl Into<BigUint>) -> Self {
        let step = step.into();
        Self { region, frames, step, lead_in: BigUint::ZERO, drift: None, selection: None }
    }

    /// The region moved back by its drift over the lead-in. Given this, [`PerfectLoop::new`] finds the same loop again.
    pub fn region_before_lead_in(&self) -> Rect {
        let (dx, dy) = self.drift.unwrap_or_default();
        let length = BigInt::from(&self.step * self.frames).max(1.into());
        let back = |cells: i64| -(BigInt::from(self.lead_in.clone()) * cells).div_floor(&length);
        moved(&self.region, &(back(dx), back(dy)))
    }
}

/// How it is drawn. The default is black on white, a pixel to a cell, ten frames a second.
#[derive(Clone, Debug, PartialEq)]
pub struct GifStyle {
    /// From 1 up, a cell is round(zoom) pixels wide. Below 1, a pixel is round(1 / zoom) cells
    /// square, and is lit when more than half of those that lie in the region are not dead.
    pub zoom: f64,
    /// How long each frame is shown. Less than 20 ms counts as 20.
    pub delay_ms: f64,
    /// A colour for each state that has none in the rule: dead, alive, and so on. States with none
    /// here either fade from alive to dead.
    pub palette: Vec<Colour>,
    /// Below zoom 1, light a pixel for any cell at all.
    pub keep_lone_cells: bool,
    /// The colours of a cell that died one frame ago, two frames ago, and so on.
    pub trail: Vec<Colour>,
    /// Draw plain squares, whatever the rule's tiling and icons.
    pub squares: bool,
    /// The exact width and height in pixels. The picture stands in the middle, and must fit.
    pub size: Option<(u32, u32)>,
    /// From zoom 4, draw lines between the cells.
    pub grid_lines: bool,
    /// Write each frame's generation in its corner.
    pub generation: bool,
    /// Draw the labels and arrows of the pattern's script.
    pub labels: bool,
}

impl Default for GifStyle {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            delay_ms: 100.0,
            palette: vec![[255; 3], [0; 3]],
            keep_lone_cells: false,
            trail: Vec::new(),
            squares: false,
            size: None,
            grid_lines: false,
            generation: false,
            labels: false,
        }
    }
}

/// Why a film could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FilmError {
    /// The region has no cells.
    #[error("the region is empty: its right is before its left, or its bottom above its top")]
    EmptyRegion,
    /// The zoom is not a positive number.
    #[error("the zoom must be a number above 0, not {0}")]
    Zoom(f64),
    /// The picture, of this width and height, is larger than the exact size that was asked for.
    #[error(
        "the picture is {0} x {1} pixels, which is more than the size asked for; zoom out or choose a smaller region"
    )]
    DoesNotFit(u64, u64),
    /// The palette lacks a colour for dead or for live cells.
    #[error("the palette needs a colour for dead cells and one for live cells")]
    Palette,
    /// Nothing was found that repeats.
    #[error("there is no perfect loop: {0}")]
    NoLoop(&'static str),
    /// The GIF is past a limit, or could not be written.
    #[error("{0}")]
    Gif(#[from] GifError),
    /// The engine ran out of memory or room.
    #[error(transparent)]
    Universe(#[from] UniverseError),
}

/// Reads a size in pixels, such as `640x480`.
pub fn parse_size(text: &str) -> Option<(u32, u32)> {
    let side = |text| u32::try_from(parse_count(text).ok()?).ok().filter(|&side| side > 0);
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    side(width).zip(side(height))
}

/// The width and height of the film in pixels, known at once.
///
/// # Errors
/// Whatever [`Export::new`] would refuse.
pub fn picture_size(
    rule: &Rule,
    options: &GifOptions,
    style: &GifStyle,
) -> Result<(u32, u32), FilmError> {
    Ok(pixel_grid::PixelGrid::new(rule, options, style)?.size())
}

/// The fraction `part / whole` of `drift`, rounded down to whole cells.
fn progress((dx, dy): (i64, i64), part: u64, whole: u64) -> (BigInt, BigInt) {
    let along = |cells: i64| (BigInt::from(cells) * part).div_floor(&whole.into());
    (along(dx), along(dy))
}

/// Only the cells of a selection, without the script's pastes.
fn alone(universe: &Universe, selection: &Rect) -> Result<Universe, UniverseError> {
    let mut part = universe.cropped(selection)?;
    part.clear_pastes();
    Ok(part)
}

fn moved(rect: &Rect, (dx, dy): &(BigInt, BigInt)) -> Rect {
    rect.moved(dx, dy)
}
