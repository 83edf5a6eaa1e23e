//! Identify and GIFs, on a copy of the page's pattern in a worker of its own.

use js_sys::Function;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::life::{Universe, format};
use crate::page::life::gif::{GifForm, GifPlan, GifPreview, PlannedGif};
use crate::page::life::identify::{Findings, identify};
use crate::wasm::clock::after;

const PROGRESS_EVERY_MS: f64 = 80.0;

/// Passes progress on, now and then.
fn reporter(progress: &Function) -> impl FnMut(f64) {
    let mut is_due = after(0.0);
    move |done| {
        if is_due() {
            // A callback that fails does not stop the job.
            let _ = progress.call1(&JsValue::NULL, &done.into());
            is_due = after(PROGRESS_EVERY_MS);
        }
    }
}

/// A pattern to identify or to film.
#[wasm_bindgen]
pub struct PatternJobs(Universe);

#[wasm_bindgen]
impl PatternJobs {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: &[u8]) -> Result<PatternJobs, JsError> {
        Ok(Self(format::read(pattern)?.universe))
    }

    pub fn identify(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(generations: number) => void")] progress: &Function,
    ) -> Result<Ts<Findings>, JsError> {
        Ok(identify(&self.0, reporter(progress))?.into_ts()?)
    }

    #[wasm_bindgen(js_name = planGif)]
    pub fn plan_gif(&self, form: Ts<GifForm>) -> Result<Gif, JsError> {
        Ok(Gif(PlannedGif::new(&self.0, &form.to_rust()?)?))
    }
}

/// A GIF that is ready to be made.
#[wasm_bindgen]
pub struct Gif(PlannedGif);

#[wasm_bindgen]
impl Gif {
    pub fn plan(&self) -> Result<Ts<GifPlan>, JsError> {
        Ok(self.0.plan.clone().into_ts()?)
    }

    pub fn preview(&self, milliseconds: f64) -> Result<Ts<GifPreview>, JsError> {
        Ok(self.0.preview(after(milliseconds))?.into_ts()?)
    }

    pub fn encode(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(frames: number) => void")] progress: &Function,
    ) -> Result<Vec<u8>, JsError> {
        Ok(self.0.encode(reporter(progress))?)
    }
}
