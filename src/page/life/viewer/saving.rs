//! Writing a viewer's document.

use super::Viewer;
use crate::life::format::{self, Format};
use crate::life::{Metadata, Universe};
use crate::page::life::timeline::{Keyframe, Timeline};
use crate::page::life::{Document, Result, SavedKeyframe, SavedScript};
use num_bigint::BigUint;
use std::collections::hash_map::Entry;

/// The most unwritten cells in a draft. The frame that shows an edit waits for the draft, so it must be quick.
const MAX_DRAFT_CELLS: u32 = 10_000;
/// A draft goes to web storage, which holds about five times as much.
const MAX_DRAFT_BYTES: usize = 1 << 20;

fn write(keyframe: &Keyframe) -> Result<String> {
    let mut universe = Universe::clone(&keyframe.universe);
    // The document stores the description and the script once, outside its keyframes.
    *universe.metadata_mut() = Metadata::default();
    Ok(format::write_text(&universe, Format::Macrocell, format::MAX_FILE_BYTES)?)
}

impl Viewer {
    /// The document, to be stored. With `present` it holds the present cells too, which may take long to write.
    /// Without, opening it runs to them from an earlier keyframe.
    pub fn document(&mut self, present: bool) -> Result<Document> {
        if present {
            self.timeline.save_cache(&self.universe);
        }
        self.write_keyframes()?;
        let mut document = self.document_of(&self.timeline, &self.universe)?;
        if let Some(generation) = self.restoring() {
            document.generation = Some(generation.to_string());
        }
        Ok(document)
    }

    /// The document, if it is quick to write and small. An error is left for the next save to report.
    pub(in crate::page::life) fn small_document(&mut self) -> Option<Document> {
        let unwritten = self.timeline.saved().filter(|it| !self.written.contains_key(&it.id));
        if unwritten.map(|it| it.universe.cell_count()).sum::<BigUint>() > MAX_DRAFT_CELLS.into() {
            return None;
        }
        self.write_keyframes().ok()?;
        if self.written.values().map(String::len).sum::<usize>() > MAX_DRAFT_BYTES {
            return None;
        }
        self.document(false).ok()
    }

    fn write_keyframes(&mut self) -> Result<()> {
        self.written.retain(|id, _| self.timeline.saved().any(|it| it.id == *id));
        for keyframe in self.timeline.saved() {
            if let Entry::Vacant(entry) = self.written.entry(keyframe.id) {
                entry.insert(write(keyframe)?);
            }
        }
        Ok(())
    }

    pub(in crate::page::life) fn document_of(
        &self,
        timeline: &Timeline,
        universe: &Universe,
    ) -> Result<Document> {
        let saved = |keyframe: &Keyframe| {
            let written = self.written.get(&keyframe.id).cloned();
            let pattern = written.map_or_else(|| write(keyframe), Ok)?;
            let script = SavedScript::of(&keyframe.universe);
            Ok(SavedKeyframe { kind: keyframe.kind, pattern, script })
        };
        Ok(Document {
            keyframes: timeline.saved().map(saved).collect::<Result<_>>()?,
            generation: Some(universe.generation().to_string()),
            end: Some(timeline.end().to_string()),
            about: Some(universe.metadata().into()),
            view: Some(self.camera.view()),
            tracking: Some(self.tracking),
            source: timeline.source,
            has_old_scripts: None,
        })
    }
}
