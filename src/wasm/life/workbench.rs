//! The page's handle on its [`workbench::Workbench`].

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::life::workbench::{
    self, About, Action, Layout, Opening, Part, Region, WholeFormat, WorkbenchStatus,
};

/// All that the page shows at one moment.
#[derive(Serialize, Tsify)]
pub struct LifeFrame {
    status: WorkbenchStatus,
    layout: Layout,
    /// Missing if they are the same as in the last frame.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array | undefined")]
    samples: JsValue,
    /// The cells that are about to be drawn or pasted.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array | undefined")]
    preview: JsValue,
}

/// Serves Zeroplayer's own page, and may change in any release.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workbench {
    bench: workbench::Workbench,
    samples: Vec<u8>,
    spare: Option<ArrayBuffer>,
}

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn apply(&mut self, action: Ts<Action>) -> Result<(), JsError> {
        Ok(self.bench.apply(action.to_rust()?)?)
    }

    /// Runs for about this long. Returns whether there is more to do.
    pub fn work(&mut self, milliseconds: f64) -> Result<bool, JsError> {
        self.bench.work(super::after(milliseconds))?;
        Ok(self.bench.is_busy())
    }

    /// Takes back an earlier frame's buffer, to use again: touching new memory costs as much as drawing.
    pub fn recycle(&mut self, buffer: ArrayBuffer) {
        self.spare = Some(buffer);
    }

    fn copy_samples(&mut self) -> Uint8Array {
        let length = self.samples.len() as u32;
        let spare = self.spare.take().filter(|buffer| buffer.byte_length() >= length);
        let buffer = spare.unwrap_or_else(|| ArrayBuffer::new(length));
        let copy = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
        copy.copy_from(&self.samples);
        copy
    }

    pub fn frame(&mut self) -> Result<Ts<LifeFrame>, JsError> {
        let scene = self.bench.scene(&mut self.samples);
        let samples = scene.resampled.then(|| self.copy_samples()).into();
        let preview = scene.preview.map(|samples| Uint8Array::from(&samples[..])).into();
        Ok(LifeFrame { status: self.bench.status(), layout: scene.layout, samples, preview }
            .into_ts()?)
    }

    pub fn open(&mut self, bytes: &[u8], opening: Ts<Opening>) -> Result<Vec<String>, JsError> {
        Ok(self.bench.open(bytes, &opening.to_rust()?)?)
    }

    pub fn paste(&mut self, bytes: &[u8]) -> Result<Vec<String>, JsError> {
        Ok(self.bench.paste(bytes)?)
    }

    pub fn copy(&self) -> Result<String, JsError> {
        Ok(self.bench.copy()?)
    }

    pub fn save(&self, part: Ts<Part>, format: Ts<WholeFormat>) -> Result<Vec<u8>, JsError> {
        Ok(self.bench.save(part.to_rust()?, format.to_rust()?)?)
    }

    pub fn region(&self, part: Ts<Part>) -> Result<Option<Ts<Region>>, JsError> {
        Ok(self
            .bench
            .region(part.to_rust()?)
            .map(|area| Region::from(&area).into_ts())
            .transpose()?)
    }

    pub fn about(&self) -> Result<Ts<About>, JsError> {
        Ok(self.bench.about().into_ts()?)
    }

    /// The comments without LifeViewer's scripts.
    pub fn description(&self) -> String {
        self.bench.universe().metadata().description()
    }
}
