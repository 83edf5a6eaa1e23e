//! JavaScript's values to and from Rust's, with an error for any that would be rounded or wrapped.

use js_sys::{BigInt, Reflect, Uint8Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::life::Rect;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** A rectangle of cells, edges included. */
export interface Area { left: bigint | number; top: bigint | number; right: bigint | number; bottom: bigint | number }
";

/// The smallest rectangle around the cells, edges included.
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

impl From<Rect> for Bounds {
    fn from(area: Rect) -> Self {
        let edges = [area.left, area.top, area.right, area.bottom];
        let [left, top, right, bottom] = edges.map(|edge| bigint(&edge.to_string()).into());
        Self { left, top, right, bottom }
    }
}

#[wasm_bindgen]
extern "C" {
    // These only name types for TypeScript. At run time they may hold anything, so the functions below check them.
    #[wasm_bindgen(typescript_type = "bigint | number")]
    pub type Whole;
    #[wasm_bindgen(typescript_type = "string | Uint8Array")]
    pub type TextOrBytes;
    #[wasm_bindgen(typescript_type = "Area")]
    pub type Area;

    #[wasm_bindgen(js_name = BigInt)]
    pub(super) fn bigint(decimal: &str) -> BigInt;
    #[wasm_bindgen(js_name = String)]
    fn text_of(value: &JsValue) -> String;
}

pub(super) fn unexpected(value: &JsValue, expected: &str) -> JsError {
    JsError::new(&format!("expected {expected}, not {}", text_of(value)))
}

/// Takes a number or a bigint.
pub(super) fn whole<T: std::str::FromStr>(value: &JsValue, expected: &str) -> Result<T, JsError> {
    let exact = value.is_bigint() || js_sys::Number::is_safe_integer(value);
    let parsed = exact.then(|| text_of(value).parse().ok()).flatten();
    parsed.ok_or_else(|| unexpected(value, expected))
}

pub(super) fn coordinate(value: &JsValue) -> Result<i64, JsError> {
    match value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 9e15) {
        Some(number) => Ok(number as i64),
        None => whole(value, "a coordinate that is a whole number of at most 64 bits"),
    }
}

pub(super) fn field(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub(super) fn area(value: &JsValue) -> Result<Rect, JsError> {
    let edge = |key| -> Result<crate::life::BigInt, _> {
        whole(&field(value, key), &format!("a whole number as the {key} edge"))
    };
    Ok(Rect::new(edge("left")?, edge("top")?, edge("right")?, edge("bottom")?))
}

/// The bytes of a string, a `Uint8Array` or an `ArrayBuffer`.
pub(super) fn bytes(value: &JsValue) -> Result<Vec<u8>, JsError> {
    if value.is_instance_of::<js_sys::ArrayBuffer>() {
        return Ok(Uint8Array::new(value).to_vec());
    }
    let bytes = value.as_string().map(String::into_bytes);
    let bytes = bytes.or_else(|| Some(value.dyn_ref::<Uint8Array>()?.to_vec()));
    bytes.ok_or_else(|| unexpected(value, "a string or a Uint8Array"))
}

pub(super) fn text(value: &JsValue) -> Result<String, JsError> {
    Ok(encoding_rs::UTF_8.decode(&bytes(value)?).0.into_owned())
}
