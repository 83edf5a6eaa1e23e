//! A file's patterns and rules, for the page to choose from.

use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::values::bytes;
use crate::life::{RuleFile, format};
use crate::page::life::check_rule_file;

#[derive(Serialize, Tsify)]
pub struct FileContents {
    patterns: Vec<PatternEntry>,
    rules: Vec<RuleEntry>,
}

#[derive(Serialize, Tsify)]
struct PatternEntry {
    label: String,
    /// In UTF-8.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    text: JsValue,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct RuleEntry {
    name: String,
    text: String,
    /// Why it does not work.
    fault: Option<String>,
}

/// Undoes gzip, zip and the encoding, and finds the patterns among a post's blocks of code.
/// Building a rule can be slow, so the texts in `checked` are not checked again.
#[wasm_bindgen]
pub fn unpack(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] file: &JsValue,
    name: &str,
    checked: Vec<String>,
) -> Result<Ts<FileContents>, JsError> {
    let mut contents = format::unpack(&bytes(file)?)?;
    RuleFile::answer_to(name, &mut contents.rules);
    let patterns = contents.patterns.into_iter().map(|entry| PatternEntry {
        text: Uint8Array::from(entry.text.as_bytes()).into(),
        warnings: entry.warnings.iter().map(ToString::to_string).collect(),
        label: entry.label,
    });
    let rules = contents.rules.into_iter().filter_map(|file| {
        let fault = (!checked.contains(&file.text)).then(|| check_rule_file(&file).err()).flatten();
        let fault = fault.map(|it| it.to_string());
        Some(RuleEntry { name: file.name()?.to_owned(), text: file.text, fault })
    });
    Ok(FileContents { patterns: patterns.collect(), rules: rules.collect() }.into_ts()?)
}
