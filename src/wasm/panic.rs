//! Gives a panic its message in JavaScript, where it would otherwise read "unreachable".

use js_sys::WebAssembly::RuntimeError;
use wasm_bindgen::prelude::*;

/// A `RuntimeError` is what any trap throws, so callers need one test for "this instance is spent".
#[wasm_bindgen(start, private)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(RuntimeError::new(&panic.to_string()).into());
    }));
}
