//! Identify and GIFs, on a copy of the page's pattern in a worker of its own.

use std::task::Poll;

use js_sys::{Function, Uint8Array};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::after;
use crate::life::analysis::Identifier;
use crate::life::film::{self, Colour, Export, Frames, Look, PerfectLoop, Survey, Take};
use crate::life::workbench::{Region, parse_count};
use crate::life::{Universe, format};

const PROGRESS_EVERY_MS: f64 = 80.0;

/// What Identify found.
#[derive(Serialize, Tsify)]
pub struct Findings {
    headline: String,
    facts: Vec<(String, String)>,
    /// A count and a name for each kind of object.
    census: Vec<(String, String)>,
}

/// A [`Take`], with its big numbers as text.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GifTake {
    region: Region,
    frames: u32,
    step: String,
    lead_in: String,
    drift: Option<(i64, i64)>,
}

impl GifTake {
    fn of(take: Take) -> Result<Ts<Self>, JsError> {
        let Take { region, frames, step, lead_in, drift } = take;
        let (step, lead_in) = (step.to_string(), lead_in.to_string());
        Ok(Self { region: Region::from(&region), frames, step, lead_in, drift }.into_ts()?)
    }

    fn read(take: Ts<Self>) -> Result<Take, JsError> {
        let Self { region, frames, step, lead_in, drift } = take.to_rust()?;
        Ok(Take {
            region: region.parse()?,
            frames,
            step: parse_count(&step)?,
            lead_in: parse_count(&lead_in)?,
            drift,
        })
    }
}

/// A [`Look`] in which no cell vanishes, as on the canvas.
#[derive(Deserialize, Tsify)]
pub struct GifLook {
    zoom: f64,
    delay: f64,
    #[tsify(type = "[number, number, number][]")]
    palette: Vec<Colour>,
    #[tsify(type = "[number, number, number][]")]
    trail: Vec<Colour>,
    hexagonal: bool,
}

impl GifLook {
    fn read(look: Ts<Self>) -> Result<Look, JsError> {
        let Self { zoom, delay, palette, trail, hexagonal } = look.to_rust()?;
        Ok(Look { zoom, delay_ms: delay, palette, keep_lone_cells: true, trail, hexagonal })
    }
}

/// A film's first frames, not yet encoded.
#[derive(Serialize, Tsify)]
pub struct GifPreview {
    width: u32,
    height: u32,
    #[tsify(type = "[number, number, number][]")]
    palette: Vec<Colour>,
    /// Palette indices, frame after frame.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    pixels: JsValue,
}

/// Resumes a job until it is done.
fn finish<T, E: std::error::Error>(
    mut resume: impl FnMut() -> Result<Poll<T>, E>,
) -> Result<T, JsError> {
    loop {
        if let Poll::Ready(outcome) = resume()? {
            return Ok(outcome);
        }
    }
}

fn report(progress: &Function, done: f64) {
    // Progress is a courtesy: a callback that fails does not stop the job.
    let _ = progress.call1(&JsValue::NULL, &done.into());
}

/// Serves Zeroplayer's own page, and may change in any release.
#[wasm_bindgen]
pub struct Study(Universe);

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: &[u8]) -> Result<Study, JsError> {
        Ok(Self(format::read(pattern)?.universe))
    }

    pub fn identify(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(generations: number) => void")] progress: &Function,
    ) -> Result<Ts<Findings>, JsError> {
        let mut identifier = Identifier::new(&self.0);
        let found = finish(|| {
            report(progress, identifier.generations_run() as f64);
            identifier.resume(after(PROGRESS_EVERY_MS))
        })?;
        let facts =
            found.facts().into_iter().map(|(label, value)| (label.to_owned(), value)).collect();
        let census = found
            .census
            .iter()
            .map(|tally| (tally.count.to_string(), tally.label().to_owned()))
            .collect();
        Ok(Findings { headline: found.headline(), facts, census }.into_ts()?)
    }

    /// A take of a region, or without one of all that the pattern covers in these frames.
    pub fn take(
        &self,
        region: Option<Ts<Region>>,
        frames: u32,
        step: &str,
    ) -> Result<Ts<GifTake>, JsError> {
        let step = parse_count(step)?;
        let region = match region {
            Some(region) => region.to_rust()?.parse()?,
            None => {
                let mut survey = Survey::new(&self.0, frames, step.clone());
                finish(|| survey.resume(|| false))?
                    .ok_or_else(|| JsError::new("there are no cells to film"))?
            }
        };
        GifTake::of(Take::new(region, frames, step))
    }

    #[wasm_bindgen(js_name = perfectLoop)]
    pub fn perfect_loop(
        &self,
        region: Option<Ts<Region>>,
        step: &str,
    ) -> Result<Ts<GifTake>, JsError> {
        let region =
            region.map(|region| Ok::<_, JsError>(region.to_rust()?.parse()?)).transpose()?;
        let mut search =
            PerfectLoop::new(&self.0, region, parse_count(step)?.try_into().unwrap_or(u64::MAX));
        GifTake::of(finish(|| search.resume(|| false))?)
    }

    /// The picture's width and height. Throws whatever `encode` would refuse.
    pub fn size(take: Ts<GifTake>, look: Ts<GifLook>) -> Result<Vec<u32>, JsError> {
        let (width, height) = film::picture_size(&GifTake::read(take)?, &GifLook::read(look)?)?;
        Ok(vec![width, height])
    }

    /// As many frames as fit in the time and the pixels given, and at least one.
    pub fn preview(
        &self,
        take: Ts<GifTake>,
        look: Ts<GifLook>,
        milliseconds: f64,
        most_pixels: usize,
    ) -> Result<Ts<GifPreview>, JsError> {
        let mut frames = Frames::new(&self.0, &GifTake::read(take)?, &GifLook::read(look)?)?;
        let (is_late, mut pixels) = (after(milliseconds), Vec::new());
        while pixels.is_empty() || (pixels.len() < most_pixels && !is_late()) {
            match frames.next_frame(&is_late)? {
                Poll::Ready(Some(frame)) => pixels.extend_from_slice(frame),
                Poll::Ready(None) => break,
                Poll::Pending => {}
            }
        }
        let ((width, height), palette) = (frames.size(), frames.palette().to_vec());
        Ok(GifPreview { width, height, palette, pixels: Uint8Array::from(&pixels[..]).into() }
            .into_ts()?)
    }

    pub fn encode(
        &self,
        take: Ts<GifTake>,
        look: Ts<GifLook>,
        #[wasm_bindgen(unchecked_param_type = "(frames: number) => void")] progress: &Function,
    ) -> Result<Vec<u8>, JsError> {
        let mut export =
            Export::new(&self.0, &GifTake::read(take)?, &GifLook::read(look)?, Vec::new())?;
        finish(|| {
            report(progress, export.frames_done().into());
            export.resume(after(PROGRESS_EVERY_MS))
        })?;
        Ok(export.finish()?)
    }
}
