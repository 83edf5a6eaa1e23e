//! Undo and redo. Each entry is a whole snapshot, which is cheap because snapshots share their unchanged nodes.

use std::collections::VecDeque;

use crate::life::{Metadata, Rect, Universe};
use crate::page::life::timeline::Timeline;
use crate::page::life::{About, SavedScript, View};

const MAX_ENTRIES: usize = 1000;

/// The kind of change that an entry undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Open,
    New,
    Clear,
    Crop,
    Draw,
    Erase,
    Select,
    Move,
    Nudge,
    Paste,
    Rotate,
    Flip,
    Fill,
    Rule,
    Describe,
    Renumber,
    Run,
    Step,
    StepPart,
    Scrub,
    Reset,
}

impl Change {
    /// Completes "Undo ...".
    pub fn label(self) -> &'static str {
        match self {
            Self::Open => "opening",
            Self::New | Self::Clear => "clearing",
            Self::Crop => "clearing outside",
            Self::Draw => "drawing",
            Self::Erase => "erasing",
            Self::Select => "selecting",
            Self::Move | Self::Nudge => "moving",
            Self::Paste => "pasting",
            Self::Rotate => "rotating",
            Self::Flip => "flipping",
            Self::Fill => "filling",
            Self::Rule => "the change of rule",
            Self::Describe => "the description",
            Self::Renumber => "renumbering",
            Self::Run => "running",
            Self::Step | Self::StepPart => "stepping",
            Self::Scrub => "scrubbing",
            Self::Reset => "resetting",
        }
    }

    pub fn moves_camera(self) -> bool {
        matches!(self, Self::Open | Self::New | Self::Rule)
    }

    /// Whether a series of them, such as keystrokes, is undone as one.
    fn merges(self) -> bool {
        matches!(self, Self::Scrub | Self::Describe | Self::Nudge)
    }
}

/// All that undo brings back.
#[derive(Clone)]
pub(super) struct State {
    pub universe: Universe,
    pub selection: Option<Rect>,
    pub timeline: Timeline,
    pub view: View,
}

impl State {
    pub fn is_same_moment(&self, other: &State) -> bool {
        self.timeline.has_same_edits(&other.timeline)
            && self.universe.generation() == other.universe.generation()
    }

    /// Whether both have the same description and edits, even if one was read back from storage.
    fn has_same_content(&self, other: &State) -> bool {
        let stored = |state: &State| Metadata::from(&About::from(state.universe.metadata()));
        let (own, others) = (self.timeline.edits(), other.timeline.edits());
        stored(self) == stored(other)
            && self.timeline.edits().count() == other.timeline.edits().count()
            && own.zip(others).all(|(a, b)| {
                let (a, b) = (&*a.universe, &*b.universe);
                (a.generation(), a.rule(), SavedScript::of(a))
                    == (b.generation(), b.rule(), SavedScript::of(b))
                    && a.same_cells(b)
            })
    }
}

#[derive(Default)]
pub(super) struct History {
    past: VecDeque<(Change, State)>,
    future: Vec<(Change, State)>,
    /// How many times entries were dropped to make room.
    pub times_forgotten: u32,
}

impl History {
    /// Remembers the state before a change.
    pub fn record(&mut self, change: Change, state: State) {
        let continues = self.future.is_empty() && self.next_change(false) == Some(change);
        self.future.clear();
        if continues && change.merges() {
            return;
        }
        if self.past.len() == MAX_ENTRIES {
            self.past.pop_front();
        }
        self.past.push_back((change, state));
    }

    /// Undo, or redo: takes the present state, and gives the one to go to.
    pub fn exchange(&mut self, redo: bool, present: State) -> Option<(Change, State)> {
        let (change, state) = if redo { self.future.pop() } else { self.past.pop_back() }?;
        if redo {
            self.past.push_back((change, present));
        } else {
            self.future.push((change, present));
        }
        Some((change, state))
    }

    /// Drops the entries of these timelines, unless the newest of them has the content of `present`.
    pub fn forget_outdated(&mut self, timelines: &[u32], present: &State) {
        let is_among = |entry: &(Change, State)| timelines.contains(&entry.1.timeline.id);
        let newest = self.past.iter().rfind(|entry| is_among(entry));
        if newest.is_some_and(|entry| !entry.1.has_same_content(present)) {
            self.past.retain(|entry| !is_among(entry));
        }
    }

    fn next(&self, redo: bool) -> Option<&(Change, State)> {
        if redo { self.future.last() } else { self.past.back() }
    }

    pub fn next_change(&self, redo: bool) -> Option<Change> {
        self.next(redo).map(|entry| entry.0)
    }

    pub fn peek(&self, redo: bool) -> Option<&State> {
        self.next(redo).map(|entry| &entry.1)
    }

    /// Drops the entries' cached keyframes or, if none is left, all but the last undo. Returns whether it freed
    /// anything.
    pub fn free_memory(&mut self) -> bool {
        let entries = self.past.iter_mut().chain(&mut self.future);
        if entries.map(|entry| entry.1.timeline.drop_cache()).filter(|&freed| freed).count() > 0 {
            return true;
        }
        let spare = self.past.len().saturating_sub(1);
        self.past.drain(..spare);
        self.times_forgotten += u32::from(spare > 0);
        spare > 0
    }
}
