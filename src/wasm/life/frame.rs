//! A frame on its way to the canvas.

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::page::life::{Overlay, Scene, ViewerStatus};

/// What a viewer shows at one moment. What is missing is as it was in the last frame.
#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)] // Serde writes a struct with a flattened field as a map.
pub struct LifeFrame {
    status: ViewerStatus,
    #[serde(flatten)]
    scene: Scene,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array | undefined")]
    samples: JsValue,
    pub(super) overlay: Option<Overlay>,
}

/// The buffers that samples pass through.
#[derive(Default)]
pub(super) struct Frames {
    pub samples: Vec<u8>,
    /// An earlier frame's, to use again: touching new memory costs as much as drawing.
    spare: Option<ArrayBuffer>,
}

impl Frames {
    fn copy_samples(&mut self) -> Uint8Array {
        let length = self.samples.len() as u32;
        let spare = self.spare.take().filter(|buffer| buffer.byte_length() >= length);
        let buffer = spare.unwrap_or_else(|| ArrayBuffer::new(length));
        let copy = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
        copy.copy_from(&self.samples);
        copy
    }

    pub fn frame(
        &mut self,
        scene: Scene,
        status: ViewerStatus,
        spare: Option<ArrayBuffer>,
    ) -> LifeFrame {
        self.spare = spare.or(self.spare.take());
        let samples = scene.resampled.then(|| self.copy_samples()).into();
        LifeFrame { status, scene, samples, overlay: None }
    }
}
