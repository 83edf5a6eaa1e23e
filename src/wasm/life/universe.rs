//! The npm package's `Universe`.

use std::cell::RefCell;

use js_sys::{Array, BigInt, Uint8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::values::{
    self, Area, Bounds, TextOrBytes, Whole, bigint, bytes, coordinate, text, unexpected, whole,
};
use crate::life::analysis::{self, Identification};
use crate::life::format::{self, Format, ReadOptions, Warning};
use crate::life::{self, BigUint, PasteMode, Rect, Rule, Turn};

/// A picture of a rectangle.
#[derive(Serialize, Tsify)]
pub struct Raster {
    width: u32,
    height: u32,
    /// Row by row: a state at scale 0, and otherwise 0 for empty or a density from 1 to 255.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    samples: JsValue,
}

fn read_options(rule_files: Option<Vec<JsValue>>) -> Result<ReadOptions, JsError> {
    let rule_files = rule_files.iter().flatten().map(text).collect::<Result<_, _>>()?;
    Ok(ReadOptions { rule_files, ..ReadOptions::default() })
}

fn read_rule(rule: &JsValue, rule_files: Option<Vec<JsValue>>) -> Result<Rule, JsError> {
    Ok(format::read_rule(&text(rule)?, &read_options(rule_files)?)?)
}

fn state(value: &JsValue) -> Result<u8, JsError> {
    whole(value, "a state from 0 to 255")
}

fn offset(value: &JsValue) -> Result<life::BigInt, JsError> {
    whole(value, "a whole number of cells")
}

fn messages(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

/// Cells under a rule. `x` grows rightwards and `y` downwards.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Universe {
    /// In a `RefCell` so that a universe can be pasted into itself.
    pub(super) cells: RefCell<life::Universe>,
    source: Option<Format>,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Universe {
    /// An empty universe, under B3/S23 unless a rule is given. It may name one of `ruleFiles`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "string | Uint8Array")] rule: JsValue,
        #[wasm_bindgen(js_name = ruleFiles, unchecked_optional_param_type = "(string | Uint8Array)[]")]
        rule_files: Option<Vec<JsValue>>,
    ) -> Result<Universe, JsError> {
        let is_default = rule.is_undefined() || rule.is_null();
        let rule = if is_default { Rule::default() } else { read_rule(&rule, rule_files)? };
        let cells = life::Universe::with_rule(rule).into();
        Ok(Self { cells, source: None, warnings: Vec::new() })
    }

    /// Reads a pattern in any format, even gzipped or in a zip. Throws an `Error` that names the line and the cause.
    pub fn open(
        pattern: &TextOrBytes,
        #[wasm_bindgen(js_name = ruleFiles, unchecked_optional_param_type = "(string | Uint8Array)[]")]
        rule_files: Option<Vec<JsValue>>,
    ) -> Result<Universe, JsError> {
        let loaded = format::read_with(&bytes(pattern)?, &read_options(rule_files)?)?;
        let (source, warnings) = (Some(loaded.format), messages(&loaded.warnings));
        Ok(Self { cells: loaded.universe.into(), source, warnings })
    }

    /// A copy that goes its own way. It takes no time, since the two share their cells.
    #[wasm_bindgen(js_name = clone)]
    pub fn snapshot(&self) -> Universe {
        self.clone()
    }

    /// The lesser problems that the last `open` or `save` met.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// The pattern as a file, in RLE unless a format is given. `source` stands in for the format that it was opened from.
    pub fn save(
        &mut self,
        format: Option<Ts<Format>>,
        source: Option<Ts<Format>>,
    ) -> Result<Vec<u8>, JsError> {
        let format = format.map(|it| it.to_rust()).transpose()?.unwrap_or(Format::Rle);
        let (bytes, warnings) =
            format::write_to_vec(&self.cells.borrow(), format, self.source_or(source)?)?;
        self.warnings = messages(&warnings);
        Ok(bytes)
    }

    /// What `save` would lose.
    pub fn losses(
        &self,
        format: Ts<Format>,
        source: Option<Ts<Format>>,
    ) -> Result<Vec<String>, JsError> {
        let (format, source) = (format.to_rust()?, self.source_or(source)?);
        Ok(messages(&format::losses(&self.cells.borrow(), format, source)?))
    }

    fn source_or(&self, given: Option<Ts<Format>>) -> Result<Option<Format>, JsError> {
        Ok(given.map(|it| it.to_rust()).transpose()?.or(self.source))
    }

    /// Runs any number of generations, on whichever engine suits the pattern.
    pub fn advance(&mut self, generations: &Whole) -> Result<(), JsError> {
        let generations: BigUint = whole(generations, "a bigint of 0 or more generations")?;
        Ok(self.cells.get_mut().advance(generations)?)
    }

    /// The number of live cells.
    pub fn population(&self) -> BigInt {
        bigint(&self.cells.borrow().population().to_string())
    }

    /// The present generation.
    pub fn generation(&self) -> BigInt {
        bigint(&self.cells.borrow().generation().to_string())
    }

    /// The rule in its canonical spelling, with its grid.
    pub fn rule(&self) -> String {
        self.cells.borrow().rule().to_string()
    }

    /// Changes the rule. Cells outside its grid, or in a state that it does not have, are dropped.
    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(
        &mut self,
        rule: &TextOrBytes,
        #[wasm_bindgen(js_name = ruleFiles, unchecked_optional_param_type = "(string | Uint8Array)[]")]
        rule_files: Option<Vec<JsValue>>,
    ) -> Result<(), JsError> {
        Ok(self.cells.get_mut().set_rule(read_rule(rule, rule_files)?)?)
    }

    /// `undefined` if the universe is empty.
    pub fn bounds(&self) -> Result<Option<Ts<Bounds>>, JsError> {
        Ok(self.cells.borrow().bounds().map(|area| Bounds::from(area).into_ts()).transpose()?)
    }

    /// A cell's state: 0 is dead.
    pub fn get(&self, x: &Whole, y: &Whole) -> Result<u8, JsError> {
        Ok(self.cells.borrow().get(coordinate(x)?, coordinate(y)?))
    }

    /// Sets a cell's state.
    pub fn set(
        &mut self,
        x: &Whole,
        y: &Whole,
        #[wasm_bindgen(js_name = state, unchecked_param_type = "number")] value: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self.cells.get_mut().set(coordinate(x)?, coordinate(y)?, state(value)?)?)
    }

    /// Each cell whose state is not 0, or each in `area`, in reading order.
    #[wasm_bindgen(unchecked_return_type = "[x: number, y: number, state: number][]")]
    pub fn cells(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Area")] area: JsValue,
    ) -> Result<Array, JsError> {
        const MAX_CELLS: u32 = 1 << 24;
        let part = self.cells.borrow().cropped(&self.area_or_bounds(&area)?)?;
        let Some(Rect { left, top, right, bottom }) = part.bounds() else {
            return Ok(Array::new());
        };
        if part.cell_count() > MAX_CELLS.into() {
            return Err(JsError::new("over 2^24 cells are too many to list: give a smaller area"));
        }
        if [left, top, right, bottom].iter().any(|edge| edge.bits() > f64::MANTISSA_DIGITS.into()) {
            return Err(JsError::new(
                "a number cannot hold a coordinate beyond 2^53: translate first",
            ));
        }
        let triple = |(x, y, state): (i64, i64, u8)| {
            Array::of3(&(x as f64).into(), &(y as f64).into(), &state.into())
        };
        Ok(part.cells()?.map(triple).collect())
    }

    /// Sets many cells, to state 1 where none is given. After an error, none is changed.
    #[wasm_bindgen(js_name = setCells)]
    pub fn set_cells(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Iterable<readonly (bigint | number)[]>")]
        cells: &JsValue,
    ) -> Result<(), JsValue> {
        let items = js_sys::try_iter(cells)?.ok_or_else(|| unexpected(cells, "a list of cells"))?;
        let mut list = Vec::new();
        for item in items {
            let item = item?;
            let cell = item.dyn_ref::<Array>().ok_or_else(|| unexpected(&item, "[x, y, state]"))?;
            let state = if cell.length() > 2 { state(&cell.get(2))? } else { 1 };
            list.push((coordinate(&cell.get(0))?, coordinate(&cell.get(1))?, state));
        }
        Ok(self.cells.borrow_mut().set_cells(list).map_err(JsError::from)?)
    }

    /// Drops the cells outside `area`.
    pub fn crop(&mut self, area: &Area) -> Result<(), JsError> {
        Ok(self.cells.get_mut().crop(&values::area(area)?)?)
    }

    /// Moves every cell. On a torus they wrap; leaving any other grid is an error.
    pub fn translate(&mut self, dx: &Whole, dy: &Whole) -> Result<(), JsError> {
        Ok(self.cells.get_mut().translate(offset(dx)?, offset(dy)?)?)
    }

    /// Rotates or reflects the cells about (0, 0).
    pub fn turn(&mut self, turn: Ts<Turn>) -> Result<(), JsError> {
        Ok(self.cells.get_mut().turn(turn.to_rust()?)?)
    }

    /// Pastes the cells of `other`, moved by `(x, y)`. The mode is "or" unless one is given.
    pub fn paste(
        &self,
        other: &Universe,
        x: &Whole,
        y: &Whole,
        mode: Option<Ts<PasteMode>>,
    ) -> Result<(), JsError> {
        let mode = mode.map(|it| it.to_rust()).transpose()?.unwrap_or(PasteMode::Or);
        let other = other.cells.borrow().clone();
        Ok(self.cells.borrow_mut().paste(&other, offset(x)?, offset(y)?, mode)?)
    }

    /// A picture of `area`, or of all cells, with a sample for each `2^scale` cells square.
    pub fn raster(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Area")] area: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] scale: JsValue,
    ) -> Result<Ts<Raster>, JsError> {
        let scale = if scale.is_undefined() { 0 } else { whole(&scale, "a scale of 0 or more")? };
        let life::Raster { width, height, samples } =
            self.cells.borrow().raster(&self.area_or_bounds(&area)?, scale)?;
        Ok(Raster { width, height, samples: Uint8Array::from(&samples[..]).into() }.into_ts()?)
    }

    fn area_or_bounds(&self, area: &JsValue) -> Result<Rect, JsError> {
        if !area.is_undefined() {
            return values::area(area);
        }
        Ok(self.cells.borrow().bounds().unwrap_or_else(|| Rect::new(0, 0, -1, -1)))
    }

    /// What the pattern is, or what it turns into.
    pub fn identify(&self) -> Result<Ts<Identification>, JsError> {
        Ok(Identification::from(&analysis::identify(&self.cells.borrow())?).into_ts()?)
    }

    /// Limits the engine's memory. Less makes it slower, and `advance` throws if the cells alone do not fit.
    #[wasm_bindgen(js_name = setMemoryBudget)]
    pub fn set_memory_budget(&mut self, bytes: f64) -> Result<(), JsError> {
        if bytes.is_nan() || bytes < 0.0 {
            return Err(JsError::new(&format!("expected a number of bytes, not {bytes}")));
        }
        self.cells.get_mut().set_memory_budget(bytes as usize);
        Ok(())
    }
}
