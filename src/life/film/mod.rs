//! Films of a running universe: a [`Take`] says what is filmed and a [`Look`] how it is drawn.
//! [`Frames`] makes the pictures, and [`Export`] writes them as a GIF.
//!
//! Everything here works on a snapshot and in instalments. Each `should_pause` is asked every few
//! milliseconds; call again to go on, or drop the value to cancel.
//!
//! ```
//! use zeroplayer::life::Rect;
//! use zeroplayer::life::film::{Export, Look, Take};
//!
//! let glider = zeroplayer::life::format::read(b"bo$2bo$3o!")?.universe;
//! let take = Take::new(Rect::new(0, 0, 9, 9), 28, 1_u32);
//! let look = Look { zoom: 8.0, ..Look::default() };
//! let gif = Export::new(&glider, &take, &look, Vec::new())?.finish()?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod export;
mod frames;
mod layout;
mod perfect_loop;
mod sampler;
mod survey;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

pub use export::Export;
pub use frames::Frames;
pub use perfect_loop::PerfectLoop;
pub use survey::Survey;

use super::{Rect, UniverseError};
pub use crate::animation::{Colour, GifError};

/// What is filmed.
#[derive(Clone, Debug, PartialEq)]
pub struct Take {
    /// The cells in the first picture. The rest of the universe evolves too.
    pub region: Rect,
    /// The number of pictures.
    pub frames: u32,
    /// Generations from each picture to the next.
    pub step: BigUint,
    /// Generations before the first.
    pub lead_in: BigUint,
    /// Present if the film is one seamless loop: the cells that the region moves in that time,
    /// rightwards and downwards.
    pub drift: Option<(i64, i64)>,
}

impl Take {
    /// A fixed region, starting with the universe as it is.
    pub fn new(region: Rect, frames: u32, step: impl Into<BigUint>) -> Self {
        Self { region, frames, step: step.into(), lead_in: BigUint::ZERO, drift: None }
    }
}

/// How it is drawn. The default is black on white, a pixel to a cell, ten frames a second.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// From 1 up, a cell is round(zoom) pixels square. Below 1, a pixel is round(1 / zoom) cells
    /// square, and is lit when more than half of those that lie in the region are not dead.
    pub zoom: f64,
    /// How long each frame is shown. Less than 20 ms counts as 20.
    pub delay_ms: f64,
    /// A colour for each state: dead, alive, and so on. States with none fade from alive to dead.
    pub palette: Vec<Colour>,
    /// Below zoom 1, light a pixel for any cell at all.
    pub keep_lone_cells: bool,
    /// The colours of a cell that died one frame ago, two frames ago, and so on.
    pub trail: Vec<Colour>,
    /// From zoom 2, put each row half a cell to the left of the one above.
    pub hexagonal: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            delay_ms: 100.0,
            palette: vec![[255; 3], [0; 3]],
            keep_lone_cells: false,
            trail: Vec::new(),
            hexagonal: false,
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

/// The width and height of the film in pixels, known at once.
///
/// # Errors
/// Whatever [`Export::new`] would refuse.
pub fn picture_size(take: &Take, look: &Look) -> Result<(u32, u32), FilmError> {
    Ok(layout::Layout::new(take, look)?.size())
}

/// The whole cells of `drift` that are covered in `part` of `whole`.
fn progress((dx, dy): (i64, i64), part: u64, whole: u64) -> (BigInt, BigInt) {
    let along = |cells: i64| (BigInt::from(cells) * part).div_floor(&whole.into());
    (along(dx), along(dy))
}

fn moved(rect: &Rect, (dx, dy): &(BigInt, BigInt)) -> Rect {
    Rect::new(&rect.left + dx, &rect.top + dy, &rect.right + dx, &rect.bottom + dy)
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::new(a.left.min(b.left), a.top.min(b.top), a.right.max(b.right), a.bottom.max(b.bottom))
}
