//! What the page shows around its canvas. Big numbers are decimals.

use serde::Serialize;

use super::history::Change;
use super::looking::Driver;
use super::place::share;
use super::{Tracking, View, Workbench};
use crate::life::Rect;

/// The workbench's figures and modes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WorkbenchStatus {
    /// The present generation.
    pub generation: String,
    /// The number of cells that are not dead.
    pub population: String,
    /// The rule, with its grid.
    pub rule: String,
    /// How many states the rule has.
    pub states: u16,
    /// Whether the rule is drawn on hexagons.
    pub hexagonal: bool,
    /// The timeline's first generation.
    pub start: String,
    /// The timeline's last generation.
    pub end: String,
    /// The generation being run to, or else the present one.
    pub destination: String,
    /// How far along the timeline the destination is, from 0 to 1.
    pub position: f64,
    /// How much of the way to the destination is done, from 0 to 1, while there is a way to go.
    pub progress: Option<f64>,
    /// What undo would take back.
    pub undo: Option<String>,
    /// What redo would do again.
    pub redo: Option<String>,
    /// The selection's width and height.
    pub selection: Option<(String, String)>,
    /// The width and height of the floating cells.
    pub floating: Option<(String, String)>,
    /// The rule that the floating cells came with, if it is another.
    pub foreign_rule: Option<String>,
    /// The cell under the pointer.
    pub pointer: Option<(String, String)>,
    /// Whether the keyboard moves the pointer.
    pub keyboard: bool,
    /// Whether the pointer is on the selection.
    pub on_selection: bool,
    /// Whether a tool is down.
    pub pressed: bool,
    /// How the camera keeps up with the pattern.
    pub tracking: Tracking,
    /// Where the camera is.
    pub view: View,
    /// Changes whenever the user changes the pattern.
    pub edits: u32,
    /// The same for as long as the timeline is.
    pub run: u32,
    /// How many times undo's history was dropped to make room.
    pub times_forgotten: u32,
}

fn size(area: &Rect) -> (String, String) {
    (area.width().to_string(), area.height().to_string())
}

impl Workbench {
    /// The figures and modes as they are now.
    pub fn status(&self) -> WorkbenchStatus {
        let (universe, timeline, pointer) = (self.universe(), &self.state.timeline, &self.pointer);
        let (now, start) = (universe.generation(), timeline.start().generation());
        let label = |change: Option<Change>| change.map(|change| change.label().to_owned());
        let pointing = !matches!(pointer.driver, Driver::Nothing);
        WorkbenchStatus {
            generation: now.to_string(),
            population: universe.population().to_string(),
            rule: universe.rule().to_string(),
            states: universe.rule().states(),
            hexagonal: self.camera.hexagonal,
            start: start.to_string(),
            end: timeline.end().to_string(),
            destination: self.destination().to_string(),
            position: share(&(self.destination() - start), &(timeline.end() - start)).min(1.0),
            progress: self
                .journey
                .as_ref()
                .map(|journey| share(&(now - &journey.from), &(&journey.to - &journey.from))),
            undo: label(self.history.next_undo()),
            redo: label(self.history.next_redo()),
            selection: self.shown_selection().as_ref().map(size),
            floating: self.floating.as_ref().map(|floating| size(&floating.area)),
            foreign_rule: self
                .floating
                .as_ref()
                .and_then(|floating| Some(floating.foreign_rule.as_ref()?.to_string())),
            pointer: pointing.then(|| (pointer.cell.x.to_string(), pointer.cell.y.to_string())),
            keyboard: matches!(pointer.driver, Driver::Keyboard),
            on_selection: self.is_on_selection(),
            pressed: self.gesture.is_some(),
            tracking: self.tracking,
            view: self.camera.view(),
            edits: self.edits,
            run: timeline.number,
            times_forgotten: self.history.times_forgotten,
        }
    }
}
