//! Life for JavaScript. `Universe` is the npm package's interface; the other two classes serve the page.

#[cfg(not(workbench_only))]
mod study;
#[cfg(not(workbench_only))]
mod universe;
mod workbench;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds on a steady clock.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// A `should_pause` that says yes once this much time has passed.
fn after(milliseconds: f64) -> impl Fn() -> bool {
    let deadline = now() + milliseconds;
    move || now() >= deadline
}
