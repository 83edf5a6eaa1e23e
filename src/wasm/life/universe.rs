//! The npm package's `Universe`.

use js_sys::BigInt;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::life::format::{self, Format};
use crate::life::{self, workbench};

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

impl From<PatternFormat> for Format {
    fn from(format: PatternFormat) -> Self {
        match format {
            PatternFormat::Rle => Self::Rle,
            PatternFormat::Cells => Self::Cells,
            PatternFormat::Life105 => Self::Life105,
            PatternFormat::Life106 => Self::Life106,
            PatternFormat::Matrix => Self::Matrix,
            PatternFormat::Macrocell => Self::Macrocell,
            PatternFormat::Apgcode => Self::Apgcode,
        }
    }
}

/// The smallest rectangle around the live cells, edges included.
#[derive(Serialize, Tsify)]
pub struct Bounds {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "bigint")]
    left: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "bigint")]
    top: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "bigint")]
    right: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "bigint")]
    bottom: JsValue,
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = BigInt)]
    fn bigint(decimal: &str) -> BigInt;
    #[wasm_bindgen(js_name = String)]
    fn text_of(value: &JsValue) -> String;
}

/// Takes a number or a bigint, and refuses what wasm would silently round or wrap.
fn whole<T: std::str::FromStr>(value: &JsValue, expected: &str) -> Result<T, JsError> {
    let text = text_of(value);
    let exact = value.is_bigint() || js_sys::Number::is_safe_integer(value);
    let parsed = text.parse().ok().filter(|_| exact);
    parsed.ok_or_else(|| JsError::new(&format!("expected {expected}, not {text}")))
}

fn coordinate(value: &JsValue) -> Result<i64, JsError> {
    whole(value, "a coordinate that is a whole number of at most 64 bits")
}

/// Cells under a Life-like rule. `x` grows rightwards and `y` downwards.
#[wasm_bindgen]
pub struct Universe {
    cells: life::Universe,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Universe {
    /// An empty universe, under B3/S23 unless a rule is given.
    #[wasm_bindgen(constructor)]
    pub fn new(rule: Option<String>) -> Result<Universe, JsError> {
        let rule = rule.map(|text| text.parse()).transpose()?.unwrap_or_default();
        Ok(Self { cells: life::Universe::with_rule(rule), warnings: Vec::new() })
    }

    /// Reads a pattern in any format, gzipped or not. Throws an `Error` that names the line and the cause.
    pub fn open(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] bytes: &JsValue,
    ) -> Result<Universe, JsError> {
        let bytes = bytes
            .dyn_ref::<js_sys::Uint8Array>()
            .ok_or_else(|| JsError::new("expected a Uint8Array"))?;
        let loaded = format::read(&bytes.to_vec())?;
        Ok(Self {
            cells: loaded.universe,
            warnings: loaded.warnings.iter().map(ToString::to_string).collect(),
        })
    }

    /// The lesser problems that the last `open` or `save` met.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// The pattern as a file, in RLE unless a format is given.
    pub fn save(&mut self, format: Option<Ts<PatternFormat>>) -> Result<Vec<u8>, JsError> {
        let format = format.map(|format| format.to_rust()).transpose()?;
        let (bytes, warnings) =
            workbench::save(&self.cells, format.map_or(Format::Rle, Format::from))?;
        self.warnings = warnings.iter().map(ToString::to_string).collect();
        Ok(bytes)
    }

    /// Runs any number of generations, on whichever engine suits the pattern.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "bigint | number")] generations: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self
            .cells
            .advance(whole::<BigUint>(generations, "a bigint of 0 or more generations")?)?)
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> BigInt {
        bigint(&self.cells.population().to_string())
    }

    /// The present generation.
    pub fn generation(&self) -> BigInt {
        bigint(&self.cells.generation().to_string())
    }

    /// The rule in its canonical spelling, with its grid.
    pub fn rule(&self) -> String {
        self.cells.rule().to_string()
    }

    /// `undefined` if the universe is empty.
    pub fn bounds(&self) -> Result<Option<Ts<Bounds>>, JsError> {
        let Some(area) = self.cells.bounds() else { return Ok(None) };
        let edges = [area.left, area.top, area.right, area.bottom];
        let [left, top, right, bottom] = edges.map(|edge| bigint(&edge.to_string()).into());
        Ok(Some(Bounds { left, top, right, bottom }.into_ts()?))
    }

    /// A cell's state: 0 is dead, 1 is alive, and higher states are dying.
    pub fn get(
        &self,
        #[wasm_bindgen(unchecked_param_type = "bigint | number")] x: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "bigint | number")] y: &JsValue,
    ) -> Result<u8, JsError> {
        Ok(self.cells.get(coordinate(x)?, coordinate(y)?))
    }

    /// Sets a cell's state.
    pub fn set(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "bigint | number")] x: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "bigint | number")] y: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] state: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self.cells.set(
            coordinate(x)?,
            coordinate(y)?,
            whole(state, "a state from 0 to 255")?,
        )?)
    }

    /// Limits the engine's memory. Less makes it slower, and `advance` throws if the cells alone do not fit.
    #[wasm_bindgen(js_name = setMemoryBudget)]
    pub fn set_memory_budget(&mut self, bytes: f64) -> Result<(), JsError> {
        if bytes.is_nan() || bytes < 0.0 {
            return Err(JsError::new(&format!("expected a number of bytes, not {bytes}")));
        }
        self.cells.set_memory_budget(bytes as usize);
        Ok(())
    }
}
