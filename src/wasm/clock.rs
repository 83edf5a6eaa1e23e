//! Deadlines for work that the page does in slices.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds on a steady clock.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// A `should_pause` that says yes once this much time has passed.
pub fn after(milliseconds: f64) -> impl Fn() -> bool {
    let deadline = now() + milliseconds;
    move || now() >= deadline
}
