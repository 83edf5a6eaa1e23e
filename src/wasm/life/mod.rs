//! Life for JavaScript. `Universe` is the npm package's interface; the other two classes serve the page.

mod study;
mod universe;
mod workbench;

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::life::{self, format::Format};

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

/// A way of writing a pattern down.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum PatternFormat {
    Rle,
    Cells,
    Life105,
    Life106,
    Matrix,
    Macrocell,
    Apgcode,
}

/// A pattern's file, and a warning for each thing that the format could not hold.
fn write(
    universe: &life::Universe,
    format: PatternFormat,
) -> Result<(Vec<u8>, Vec<String>), JsError> {
    let format = match format {
        PatternFormat::Rle => Format::Rle,
        PatternFormat::Cells => Format::Cells,
        PatternFormat::Life105 => Format::Life105,
        PatternFormat::Life106 => Format::Life106,
        PatternFormat::Matrix => Format::Matrix,
        PatternFormat::Macrocell => Format::Macrocell,
        PatternFormat::Apgcode => Format::Apgcode,
    };
    let (bytes, warnings) = life::workbench::save(universe, format)?;
    Ok((bytes, warnings.iter().map(ToString::to_string).collect()))
}
