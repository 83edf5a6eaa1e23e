//! Undo and redo. Each entry is a whole snapshot, which costs only the nodes that no other shares.

use std::collections::VecDeque;

use super::{State, View};

const MOST_ENTRIES: usize = 1000;

/// What an entry takes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Open,
    Clear,
    Crop,
    Draw,
    Erase,
    Select,
    Move,
    Paste,
    Rotate,
    Flip,
    Fill,
    Rule,
    Describe,
    Run,
    Step,
    Scrub,
    Reset,
}

impl Change {
    /// Completes "Undo ...".
    pub fn label(self) -> &'static str {
        match self {
            Self::Open => "opening",
            Self::Clear => "clearing",
            Self::Crop => "clearing outside",
            Self::Draw => "drawing",
            Self::Erase => "erasing",
            Self::Select => "selecting",
            Self::Move => "moving",
            Self::Paste => "pasting",
            Self::Rotate => "rotating",
            Self::Flip => "flipping",
            Self::Fill => "filling",
            Self::Rule => "the change of rule",
            Self::Describe => "the description",
            Self::Run => "running",
            Self::Step => "stepping",
            Self::Scrub => "scrubbing",
            Self::Reset => "resetting",
        }
    }
}

struct Entry {
    change: Change,
    state: State,
    view: View,
}

impl Entry {
    /// Exchanges the entry's state for the present one. Returns the view to go to, if the change moved the camera.
    fn exchange(&mut self, state: &mut State, view: View) -> Option<View> {
        std::mem::swap(&mut self.state, state);
        let view = std::mem::replace(&mut self.view, view);
        matches!(self.change, Change::Open | Change::Rule).then_some(view)
    }
}

#[derive(Default)]
pub(super) struct History {
    past: VecDeque<Entry>,
    future: Vec<Entry>,
    /// The future that the last entry cut off, which returns if that entry is retracted.
    cut_off: Vec<Entry>,
    /// How many times entries were dropped to make room.
    pub times_forgotten: u32,
}

impl History {
    /// Remembers the state before a change. A drag along the timeline is one change.
    pub fn record(&mut self, change: Change, state: &State, view: View) {
        self.cut_off = std::mem::take(&mut self.future);
        if change == Change::Scrub && self.next_undo() == Some(change) {
            return;
        }
        if self.past.len() == MOST_ENTRIES {
            self.past.pop_front();
        }
        self.past.push_back(Entry { change, state: state.clone(), view });
    }

    /// Takes back the last change as if it had never been begun.
    pub fn retract(&mut self, state: &mut State) {
        if let Some(entry) = self.past.pop_back() {
            *state = entry.state;
            self.future = std::mem::take(&mut self.cut_off);
        }
    }

    pub fn undo(&mut self, state: &mut State, view: View) -> Option<View> {
        self.future.push(self.past.pop_back()?);
        self.future.last_mut()?.exchange(state, view)
    }

    pub fn redo(&mut self, state: &mut State, view: View) -> Option<View> {
        self.past.push_back(self.future.pop()?);
        self.past.back_mut()?.exchange(state, view)
    }

    pub fn next_undo(&self) -> Option<Change> {
        self.past.back().map(|entry| entry.change)
    }

    pub fn next_redo(&self) -> Option<Change> {
        self.future.last().map(|entry| entry.change)
    }

    /// Frees memory: first what can be computed again, then all but the last entry. Returns whether it freed any.
    pub fn shed(&mut self) -> bool {
        self.cut_off.clear();
        let entries = self.past.iter_mut().chain(&mut self.future);
        if entries.map(|entry| entry.state.timeline.shed()).filter(|&freed| freed).count() > 0 {
            return true;
        }
        let spare = self.past.len().saturating_sub(1);
        self.past.drain(..spare);
        self.times_forgotten += u32::from(spare > 0);
        spare > 0
    }
}
