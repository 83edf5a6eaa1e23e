//! The GIF dialog: from its form to a plan, a preview and the file.

use std::task::Poll;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::Region;
use crate::life::film::{
    BoundsSearch, Colour, Export, FilmError, Frames, GifOptions, GifStyle, PerfectLoop, parse_size,
    picture_size,
};
use crate::life::{Rect, Rule, Universe, parse_count};

/// A picture's longer side, in pixels: what the automatic zoom aims for, and the most that a preview has.
const USUAL_SIDE: f64 = 640.0;
const MAX_AUTOMATIC_ZOOM: f64 = 16.0;
const MAX_PREVIEW_PIXELS: usize = 48_000_000;

/// The form, as typed.
#[derive(Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GifForm {
    /// With none, the region is fitted to the run.
    pub region: Option<Region>,
    /// Whether the region is the selection. A perfect loop then ignores the cells outside it.
    pub is_selection: bool,
    /// Whether to find a perfect loop, in place of `frames`.
    pub perfect: bool,
    /// How many frames.
    pub frames: String,
    /// Generations a frame.
    pub step: String,
    /// Empty for automatic.
    pub zoom: String,
    /// Milliseconds a frame.
    pub delay: String,
    /// The exact width and height in pixels, or empty.
    pub size: String,
    /// Whether to draw lines between the cells.
    pub grid_lines: bool,
    /// Whether to write the generation.
    pub generation: bool,
    /// Whether to draw the script's labels.
    pub labels: bool,
    /// The theme's colours for the states, as 0xRRGGBB.
    pub palette: Vec<u32>,
    /// The trail's colours: for a cell that died one frame ago, two frames ago, and so on.
    pub trail: Vec<u32>,
}

/// The GIF that the form describes, with its automatic values filled in.
#[derive(Clone, Serialize, tsify::Tsify)]
pub struct GifPlan {
    /// The width and height in pixels.
    pub size: (u32, u32),
    /// How many frames.
    pub frames: u32,
    /// Pixels a cell.
    pub zoom: f64,
    /// Milliseconds a frame.
    pub delay: f64,
    /// The bounds that give the same film if they are typed.
    pub bounds: Region,
}

/// A film's first frames, not yet encoded.
#[derive(Serialize, tsify::Tsify)]
pub struct GifPreview {
    size: (u32, u32),
    /// As 0xRRGGBB.
    palette: Vec<u32>,
    /// Palette indices, frame after frame.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pixels: Vec<u8>,
}

/// Why the form gives no GIF.
#[derive(Debug, thiserror::Error)]
pub enum GifFormError {
    /// A field, and what is wrong with it.
    #[error("the {0} must be {1}")]
    Field(&'static str, &'static str),
    /// Nothing is alive.
    #[error("there are no cells to film")]
    NoCells,
    /// The film cannot be made.
    #[error(transparent)]
    Film(#[from] FilmError),
}

/// A GIF that is known to be within the limits.
pub struct PlannedGif {
    /// The figures that the dialog shows.
    pub plan: GifPlan,
    universe: Universe,
    options: GifOptions,
    style: GifStyle,
}

impl PlannedGif {
    /// Reads the form, and finds the region or the loop that it asks for.
    pub fn new(universe: &Universe, form: &GifForm) -> Result<Self, GifFormError> {
        let (delay_ms, options) = (positive(&form.delay, "delay")?, options(universe, form)?);
        let not_a_size = GifFormError::Field("size", "a width and a height, such as 640x480");
        let size = match form.size.trim() {
            "" => None,
            typed => Some(parse_size(typed).ok_or(not_a_size)?),
        };
        let zoom = match (form.zoom.trim(), size) {
            ("", None) => fitting_zoom(&options.region).min(MAX_AUTOMATIC_ZOOM),
            ("", Some(size)) => zoom_within(size, universe.rule(), &options),
            (typed, _) => positive(typed, "zoom")?,
        };
        let &GifForm { grid_lines, generation, labels, .. } = form;
        let channels = |colour: &u32| [16, 8, 0].map(|shift| (colour >> shift) as u8);
        let [palette, trail] =
            [&form.palette, &form.trail].map(|it| it.iter().map(channels).collect());
        let style = GifStyle {
            zoom,
            delay_ms,
            palette,
            trail,
            keep_lone_cells: true,
            size,
            grid_lines,
            generation,
            labels,
            ..GifStyle::default()
        };
        let size = picture_size(universe.rule(), &options, &style)?;
        let bounds = Region::from(&options.region_before_lead_in());
        let plan = GifPlan { size, frames: options.frames, zoom, delay: delay_ms, bounds };
        Ok(Self { plan, universe: universe.clone(), options, style })
    }

    /// Renders frames until `is_late` returns true, and always at least one.
    pub fn preview(&self, is_late: impl Fn() -> bool) -> Result<GifPreview, FilmError> {
        let mut style = self.style.clone();
        if style.size.is_none_or(|(width, height)| f64::from(width.max(height)) > 3.0 * USUAL_SIDE)
        {
            (style.zoom, style.size) = (style.zoom.min(fitting_zoom(&self.options.region)), None);
        }
        let (mut frames, mut pixels) =
            (Frames::new(&self.universe, &self.options, &style)?, Vec::new());
        while pixels.is_empty() || (pixels.len() < MAX_PREVIEW_PIXELS && !is_late()) {
            match frames.next_frame(&is_late)? {
                Poll::Ready(Some(frame)) => pixels.extend_from_slice(frame),
                Poll::Ready(None) => break,
                Poll::Pending => {}
            }
        }
        let packed = |&[red, green, blue]: &Colour| u32::from_be_bytes([0, red, green, blue]);
        Ok(GifPreview {
            size: frames.size(),
            palette: frames.palette().iter().map(packed).collect(),
            pixels,
        })
    }

    /// The file. `progress` is told how many frames are done.
    pub fn encode(&self, mut progress: impl FnMut(f64)) -> Result<Vec<u8>, FilmError> {
        let mut export = Export::new(&self.universe, &self.options, &self.style, Vec::new())?;
        while export.resume(|| true)?.is_pending() {
            progress(export.frames_done().into());
        }
        export.finish()
    }
}

fn options(universe: &Universe, form: &GifForm) -> Result<GifOptions, GifFormError> {
    let region = form.region.as_ref().map(Region::parse).transpose();
    let region = region.map_err(|_| GifFormError::Field("bounds", "whole numbers"))?;
    let step = parse_count(&form.step).map_err(|_| {
        GifFormError::Field("generations a frame", "a whole number, such as 1, 1e6 or 2^40")
    })?;
    if form.perfect {
        let step = step.to_u64().unwrap_or(u64::MAX);
        let mut search = match region {
            Some(selection) if form.is_selection => {
                PerfectLoop::of_selection(universe, selection, step)
            }
            region => PerfectLoop::new(universe, region, step),
        };
        return Ok(search.0.finish()?);
    }
    // A count too large to hold is left for the limit on frames to refuse.
    let frames = parse_count(&form.frames).map_or(0, |count| count.to_u32().unwrap_or(u32::MAX));
    if frames == 0 {
        return Err(GifFormError::Field("frames", "a whole number above 0"));
    }
    let region = match region {
        Some(region) => region,
        None => BoundsSearch::new(universe, frames, step.clone())
            .0
            .finish()?
            .ok_or(GifFormError::NoCells)?,
    };
    Ok(GifOptions::new(region, frames, step))
}

/// Reads `4`, `1,000`, `0.25`, `0,25` or `1/4`.
fn positive(text: &str, field: &'static str) -> Result<f64, GifFormError> {
    let number = |text: &str| match text.trim() {
        decimal if decimal.starts_with("0,") => decimal.replace(',', ".").parse().ok(),
        text => text.parse().ok().or_else(|| parse_count(text).ok()?.to_f64()),
    };
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let value = number(top).zip(number(bottom)).map(|(top, bottom): (f64, f64)| top / bottom);
    value
        .filter(|it| *it > 0.0 && it.is_finite())
        .ok_or(GifFormError::Field(field, "a number above 0"))
}

/// The closest zoom at which a region's longer side takes no more than the usual pixels.
fn fitting_zoom(region: &Rect) -> f64 {
    let zoom =
        USUAL_SIDE / region.width().max(region.height()).to_f64().unwrap_or(f64::MAX).max(1.0);
    if zoom >= 1.0 { zoom.floor() } else { zoom.log2().floor().exp2() }
}

/// The closest zoom at which the picture fits in an exact size.
fn zoom_within(size: (u32, u32), rule: &Rule, options: &GifOptions) -> f64 {
    let cells = |side: BigUint| side.to_f64().unwrap_or(f64::MAX).max(1.0);
    let squares = (f64::from(size.0) / cells(options.region.width()))
        .min(f64::from(size.1) / cells(options.region.height()));
    let first = if squares >= 1.0 { squares.floor() } else { squares.recip().ceil().recip() };
    // Other tilings need more room than squares.
    let further = |&zoom: &f64| {
        Some(if zoom > 1.0 { (zoom * 0.95).floor() } else { (1.05 / zoom).ceil().recip() })
    };
    let fits = |&zoom: &f64| {
        picture_size(rule, options, &GifStyle { zoom, size: Some(size), ..GifStyle::default() })
            .is_ok()
    };
    std::iter::successors(Some(first), further).take(100).find(fits).unwrap_or(first)
}
