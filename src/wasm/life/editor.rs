//! The page's handle on its [`life::Editor`].

use js_sys::ArrayBuffer;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::frame::{Frames, LifeFrame};
use crate::life::format::{self, Format, FormatInfo};
use crate::life::{Rule, RuleFile};
use crate::page::life::{
    self, About, Action, Document, Edit, IconSheet, Part, Pasted, Region, RuleChange, Viewport,
};
use crate::wasm::clock::after;

/// See [`life::Editor`].
#[wasm_bindgen]
#[derive(Default)]
pub struct Editor {
    editor: life::Editor,
    frames: Frames,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn apply(&mut self, action: Ts<Action>) -> Result<(), JsError> {
        Ok(self.editor.apply(action.to_rust()?)?)
    }

    pub fn edit(&mut self, edit: Ts<Edit>) -> Result<(), JsError> {
        Ok(self.editor.edit(edit.to_rust()?)?)
    }

    /// Runs for about this long. Returns whether there is more to do.
    pub fn work(&mut self, milliseconds: f64) -> Result<bool, JsError> {
        self.editor.work(after(milliseconds))?;
        Ok(self.editor.is_busy())
    }

    /// `spare` is the buffer of an earlier frame's samples.
    pub fn frame(&mut self, spare: Option<ArrayBuffer>) -> Result<Ts<LifeFrame>, JsError> {
        let scene = self.editor.scene(&mut self.frames.samples);
        let mut frame = self.frames.frame(scene, self.editor.viewer_status(), spare);
        frame.overlay = Some(self.editor.overlay());
        Ok(frame.into_ts()?)
    }

    /// Changes whenever the user changes the document.
    pub fn edits(&self) -> u32 {
        self.editor.edits()
    }

    /// Tells the document from the others that undo can return to.
    pub fn timeline(&self) -> u32 {
        self.editor.viewer().timeline_id()
    }

    /// Returns the name inside each.
    #[wasm_bindgen(js_name = setRuleFiles)]
    pub fn set_rule_files(&mut self, texts: Vec<String>) -> Vec<String> {
        let name = |text| Some(RuleFile::split("", 1, text).first()?.name()?.to_owned());
        let names = texts.iter().map(|text| name(text).unwrap_or_default()).collect();
        self.editor.set_rule_files(texts);
        names
    }

    pub fn rename(&mut self, name: String) -> Result<(), JsError> {
        let about = About { name, ..self.editor.universe().metadata().into() };
        Ok(self.editor.edit(Edit::Describe(about))?)
    }

    /// Returns how many cells it would drop, if that kept it from being made.
    #[wasm_bindgen(js_name = changeRule)]
    pub fn change_rule(
        &mut self,
        change: Ts<RuleChange>,
        may_drop: bool,
    ) -> Result<Option<String>, JsError> {
        Ok(self.editor.change_rule(&change.to_rust()?, may_drop)?.map(|count| count.to_string()))
    }

    #[wasm_bindgen(js_name = otherDocument)]
    pub fn other_document(&self, redo: bool) -> Option<u32> {
        self.editor.other_document(redo)
    }

    pub fn undo(&mut self, redo: bool) {
        self.editor.undo(redo);
    }

    /// `text` is UTF-8, here and in `paste`.
    pub fn open(&mut self, text: &[u8], name: Option<String>) -> Result<Vec<String>, JsError> {
        Ok(self.editor.open(str::from_utf8(text)?, name.as_deref())?)
    }

    pub fn clear(&mut self) {
        self.editor.clear();
    }

    /// `earlier` has the timelines under which the document was shown before.
    pub fn restore(
        &mut self,
        document: Ts<Document>,
        name: Option<String>,
        earlier: &[u32],
    ) -> Result<(), JsError> {
        self.editor.restore(document.to_rust()?, name.as_deref())?;
        self.editor.forget_outdated(earlier);
        Ok(())
    }

    pub fn document(&mut self, present: bool) -> Result<Ts<Document>, JsError> {
        Ok(self.editor.document(present)?.into_ts()?)
    }

    pub fn draft(&mut self) -> Result<Option<Ts<Document>>, JsError> {
        Ok(self.editor.draft().map(|document| document.into_ts()).transpose()?)
    }

    #[wasm_bindgen(js_name = takeReplaced)]
    pub fn take_replaced(&mut self) -> Result<Option<Ts<Document>>, JsError> {
        Ok(self.editor.take_replaced()?.map(|document| document.into_ts()).transpose()?)
    }

    pub fn paste(&mut self, text: &[u8], may_open: bool) -> Result<Ts<Pasted>, JsError> {
        Ok(self.editor.paste(str::from_utf8(text)?, may_open)?.into_ts()?)
    }

    pub fn copy(&mut self) -> Result<String, JsError> {
        Ok(self.editor.copy()?)
    }

    pub fn save(&self, part: Ts<Part>, format: Ts<Format>) -> Result<String, JsError> {
        Ok(self.editor.save(part.to_rust()?, format.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = paletteIcons)]
    pub fn palette_icons(&self) -> Result<Ts<IconSheet>, JsError> {
        Ok(IconSheet::for_palette(self.editor.universe().rule()).into_ts()?)
    }

    pub fn generation(&self) -> String {
        self.editor.universe().generation().to_string()
    }

    pub fn source(&self) -> Result<Option<Ts<Format>>, JsError> {
        Ok(self.editor.viewer().source().map(|format| format.into_ts()).transpose()?)
    }

    /// All of the pattern on a small canvas.
    pub fn thumbnail(&self, viewport: Ts<Viewport>) -> Result<Ts<LifeFrame>, JsError> {
        let (mut viewer, mut frames) =
            (self.editor.viewer().thumbnail(viewport.to_rust()?), Frames::default());
        let scene = viewer.scene(&mut frames.samples);
        Ok(frames.frame(scene, viewer.status(), None).into_ts()?)
    }

    pub fn region(&self, part: Ts<Part>) -> Result<Option<Ts<Region>>, JsError> {
        let region = self.editor.region(part.to_rust()?);
        Ok(region.map(|area| Region::from(&area).into_ts()).transpose()?)
    }
}

/// What the page needs to know before it has a pattern.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LifeFacts {
    /// Each well-known rule's group, name and canonical spelling.
    named_rules: Vec<(&'static str, &'static str, &'static str)>,
    formats: [FormatInfo; Format::ALL.len()],
    max_file_bytes: usize,
}

#[wasm_bindgen(js_name = lifeFacts)]
pub fn life_facts() -> Result<Ts<LifeFacts>, JsError> {
    let named_rules = Rule::named().map(|it| (it.group, it.name, it.rule)).collect();
    Ok(LifeFacts {
        named_rules,
        formats: Format::ALL.map(Format::info),
        max_file_bytes: format::MAX_FILE_BYTES,
    }
    .into_ts()?)
}
