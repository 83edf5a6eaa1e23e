//! Copying and pasting, and the parts of the universe that the page saves or sends to another worker.

use serde::{Deserialize, Serialize};

use super::floating::Floating;
use super::history::Change;
use super::rule_change::converted;
use super::{Editor, wrapping};
use crate::life::format::{self, Format};
use crate::life::{Metadata, Rect, Rule, Universe};
use crate::page::life::{PageError, Point, Result, position};

/// The longest text that is copied. Browsers stall on a much longer one.
const MAX_COPIED_BYTES: usize = 64 << 20;

/// A part of the pattern that can be saved, or sent to another worker.
#[derive(Clone, Copy, Debug, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    /// The universe.
    Whole,
    /// The selected cells, where they are.
    Selection,
    /// The cells on the canvas, where they are.
    View,
    /// The universe as it would be with the floating cells put down.
    WithFloating,
}

/// What became of a paste.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Pasted {
    /// The universe is empty, so nothing was pasted: the caller should open the text as a document.
    pub should_open: bool,
    /// The text's warnings.
    pub warnings: Vec<String>,
}

/// Adds a pasted pattern's description to a universe's own. A second name or author becomes a comment.
pub(super) fn add_description(own: &mut Metadata, pasted: &Metadata) {
    for (field, text) in [(&mut own.name, &pasted.name), (&mut own.author, &pasted.author)] {
        if field.is_none() {
            field.clone_from(text);
        } else if field != text {
            own.comments.extend(text.clone());
        }
    }
    if !own.comments.ends_with(&pasted.comments) {
        own.comments.extend_from_slice(&pasted.comments);
    }
}

impl Editor {
    /// The rectangle that a part takes up, if it has one.
    pub fn region(&self, part: Part) -> Option<Rect> {
        let size = self.viewer.camera.viewport.size;
        match part {
            Part::Whole | Part::WithFloating => self.part(part).ok()?.bounds(),
            Part::Selection => self.selection.clone(),
            Part::View => {
                let (first, last) = (Point::default(), Point { x: size.x - 1.0, y: size.y - 1.0 });
                Some(self.viewer.projection().area_between(first, last))
            }
        }
    }

    /// A part as a file.
    pub fn save(&self, part: Part, format: Format) -> Result<String> {
        Ok(format::write_text(&self.part(part)?, format, format::MAX_FILE_BYTES)?)
    }

    fn part(&self, part: Part) -> Result<Universe> {
        let universe = self.universe();
        Ok(match (part, &self.floating) {
            (Part::WithFloating, Some(floating)) => self.with_floating(floating)?.universe,
            (Part::Whole | Part::WithFloating, _) => universe.clone(),
            (Part::Selection | Part::View, _) => {
                let area = self.region(part).ok_or(PageError::NoSelection)?;
                let mut part = wrapping::crop(universe, &area)?.cells;
                // Drop the comments, since a script in them would paste cells from outside the part.
                part.metadata_mut().comments.clear();
                part
            }
        })
    }

    /// The selection, empty margin included, as RLE with only a header, ready for Golly or a forum.
    pub fn copy(&mut self) -> Result<String> {
        self.release()?;
        let area = self.selected()?;
        let cells = wrapping::cut_out(self.universe(), &area)?;
        Ok(format::write_rle_area(&cells, area, MAX_COPIED_BYTES)?)
    }

    /// Floats a pattern under the pointer, until a press puts it down.
    ///
    /// With `may_open`, an empty universe is filled at once if the user has chosen a rule or a grid that the text does
    /// not contradict. Otherwise the result says that the text should be opened.
    pub fn paste(&mut self, text: &str, may_open: bool) -> Result<Pasted> {
        let rule = self.universe().rule().clone();
        let loaded = format::read_text(text, &self.read_options())?;
        let mut warnings: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
        let is_empty = may_open && self.universe().is_empty() && self.selection.is_none();
        let own_rule = loaded.universe.rule();
        let suits = !loaded.names_rule || *own_rule == rule.clone().with_grid(None);
        if is_empty && (!suits || rule == Rule::default() || (rule == *own_rule)) {
            return Ok(Pasted { should_open: true, warnings });
        }
        let bounds = loaded.universe.bounds().ok_or(PageError::NothingToPaste)?;
        let area = loaded.area.map_or(bounds.clone(), |area| area.union(bounds));
        let mut cells = position::unbounded(&loaded.universe)?;
        cells.set_generation(self.universe().generation().clone());
        self.release()?;
        // Two scripts cannot share one clock and origin.
        if is_empty && !self.universe().has_script() {
            let (mut universe, dropped) = converted(&cells, &rule)?;
            if dropped.bits() == 0 {
                let own = self.universe().metadata().clone();
                let pasted = std::mem::replace(universe.metadata_mut(), own);
                add_description(universe.metadata_mut(), &pasted);
                self.commit(Change::Paste, universe);
                self.floating = None;
                self.viewer.fit();
                return Ok(Pasted { should_open: false, warnings });
            }
        }
        // A paste into an empty universe brings its description, but not its script: the cells may yet be turned.
        let mut about = if is_empty { cells.metadata().clone() } else { Metadata::default() };
        about.comments = about.description().lines().map(str::to_owned).collect();
        *cells.metadata_mut() = about;
        cells.clear_pastes();
        let count = cells.cell_count();
        let mut floating = Floating::new(cells, area).under_rule(&rule)?;
        floating.foreign_rule.take_if(|_| !loaded.names_rule);
        let lost = count - floating.cells.cell_count();
        if lost.bits() > 0 {
            let rule = floating.cells.rule();
            warnings.push(format!(
                "{lost} of its cells are in states that {rule} lacks, and will be left out"
            ));
        }
        self.centre_hidden_pointer();
        self.floating = Some(floating);
        self.floating_revision += 1;
        Ok(Pasted { should_open: false, warnings })
    }
}
