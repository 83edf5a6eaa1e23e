//! The embedded element's handle on its [`life::Viewer`].

use js_sys::ArrayBuffer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::frame::{Frames, LifeFrame};
use crate::page::life::{self, Action};
use crate::wasm::clock::after;

/// See [`life::Viewer`].
#[wasm_bindgen]
#[derive(Default)]
pub struct Viewer {
    viewer: life::Viewer,
    frames: Frames,
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&mut self, text: &str, commands: &str) -> Result<Vec<String>, JsError> {
        Ok(self.viewer.open(text, commands)?)
    }

    pub fn apply(&mut self, action: Ts<Action>) -> Result<(), JsError> {
        Ok(self.viewer.apply(action.to_rust()?)?)
    }

    /// Runs for about this long. Returns whether there is more to do.
    pub fn work(&mut self, milliseconds: f64) -> Result<bool, JsError> {
        self.viewer.work(after(milliseconds))?;
        Ok(self.viewer.is_busy())
    }

    /// `spare` is the buffer of an earlier frame's samples.
    pub fn frame(&mut self, spare: Option<ArrayBuffer>) -> Result<Ts<LifeFrame>, JsError> {
        let scene = self.viewer.scene(&mut self.frames.samples);
        Ok(self.frames.frame(scene, self.viewer.status(), spare).into_ts()?)
    }
}
