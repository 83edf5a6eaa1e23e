//! The Life page without the page: a universe with a camera, drawing tools, a selection, a timeline and undo.
//!
//! The page sends [`Action`]s, calls [`Workbench::work`] while a run is under way, and draws each [`Scene`].

mod action;
mod camera;
mod clipboard;
mod drawing;
mod expression;
mod history;
mod looking;
mod place;
mod projection;
mod running;
mod scene;
mod selection;
mod status;
mod timeline;
mod trails;

pub use action::{About, Action, Brush, Opening, Point, Tool, Tracking, Turn, View, Viewport};
pub use clipboard::{Part, Region, WholeFormat, save};
pub use expression::parse_count;
pub use scene::{Layout, Scene, Span};
pub use status::WorkbenchStatus;

use num_bigint::BigUint;

use super::format::{self, ReadError, WriteError};
use super::{Metadata, Rect, Rule, RuleError, Universe, UniverseError};
use camera::Camera;
use drawing::Gesture;
use history::{Change, History};
use looking::Pointer;
use running::Journey;
use selection::Floating;
use timeline::Timeline;

/// Why the workbench refused an action. It is left as it was.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum WorkbenchError {
    #[error(transparent)]
    Universe(#[from] UniverseError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("expected a whole number, such as 5000, 1e12 or 2^40")]
    NotACount,
    #[error("that number is too large: the most is 2^{}", expression::MOST_BITS)]
    CountTooLarge,
    #[error("this run starts at generation {0}, and Life cannot run backwards")]
    BeforeStart(BigUint),
    #[error("zoom in to draw: from here a pixel covers too many cells")]
    TooFarToDraw,
    #[error("a random fill covers at most {} cells: select a smaller area", selection::MOST_FILLED)]
    FillTooLarge,
    #[error("select something first")]
    NoSelection,
    #[error("there are no live cells in it")]
    NothingToPaste,
    #[error(
        "that would be over {0} MiB of text: save the pattern as macrocell (.mc), or take a smaller part"
    )]
    TextTooLong(usize),
    #[error("each edge of the region must be a whole number")]
    NotARegion,
}

type Result<T> = std::result::Result<T, WorkbenchError>;

/// All that undo brings back.
#[derive(Clone)]
struct State {
    universe: Universe,
    selection: Option<Rect>,
    timeline: Timeline,
}

/// See the [module](self).
pub struct Workbench {
    state: State,
    history: History,
    camera: Camera,
    tracking: Tracking,
    pointer: Pointer,
    gesture: Option<Gesture>,
    floating: Option<Floating>,
    journey: Option<Journey>,
    /// Whether the run that is playing already has its entry in the history.
    playing: bool,
    /// Counts the changes that the user made, as opposed to those that time made.
    edits: u32,
    /// Counts the timelines begun, so that each has its own number.
    runs: u32,
    /// Counts every change to the cells.
    revision: u32,
    sampled: Option<scene::Sampled>,
    trail_length: u8,
    trails: trails::Trails,
    /// In bytes, if the user has set one.
    memory_budget: Option<usize>,
}

impl Default for Workbench {
    fn default() -> Self {
        let universe = Universe::new();
        Self {
            state: State { timeline: Timeline::new(0, &universe), universe, selection: None },
            history: History::default(),
            camera: Camera::default(),
            tracking: Tracking::Off,
            pointer: Pointer::default(),
            gesture: None,
            floating: None,
            journey: None,
            playing: false,
            edits: 0,
            runs: 0,
            revision: 0,
            sampled: None,
            trail_length: 0,
            trails: trails::Trails::default(),
            memory_budget: None,
        }
    }
}

impl Workbench {
    /// The universe as it is now.
    pub fn universe(&self) -> &Universe {
        &self.state.universe
    }

    /// Does one thing that the user asked for.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Resize(viewport) => self.resize(viewport),
            Action::Pan(by) => self.pan(by),
            Action::Zoom { factor, about } => self.zoom(factor, about),
            Action::Trails(length) => self.set_trail_length(length),
            Action::Fit => self.fit(),
            Action::Track(tracking) => self.track(tracking),
            Action::Hover(at) => self.hover(at)?,
            Action::Leave => self.leave(),
            Action::Arrow { x, y } => self.arrow(x, y)?,
            Action::Enter(brush) => self.enter(brush)?,
            Action::Press(brush) => self.press(brush)?,
            Action::Release => self.release()?,
            Action::Interrupt => self.interrupt(),
            Action::Escape => self.escape(),
            Action::SelectAll => self.select_all(),
            Action::ClearInside => self.clear_inside()?,
            Action::ClearOutside => self.clear_outside()?,
            Action::Turn(turn) => self.turn(turn)?,
            Action::Fill { percent, seed } => self.fill(percent, seed)?,
            Action::Clear => {
                self.begin(Change::Clear, Universe::with_rule(self.universe().rule().clone()))
            }
            Action::SetRule(text) => self.set_rule(text.parse()?)?,
            Action::Describe(about) => self.describe(about),
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Play(count) => self.play(parse_count(&count)?),
            Action::Pause => self.pause(),
            Action::GoTo(text) => self.go_to(&text)?,
            Action::Step(count) => self.step(parse_count(&count)?),
            Action::StepBack => self.step_back(),
            Action::Scrub(fraction) => self.scrub(fraction),
            Action::Reset => self.reset(),
            Action::LimitMemory(mebibytes) => self.limit_memory(mebibytes),
        }
        Ok(())
    }

    /// Replaces the universe with a file's. Returns the file's warnings.
    pub fn open(&mut self, bytes: &[u8], opening: &Opening) -> Result<Vec<String>> {
        let format::Loaded { mut universe, warnings, .. } = format::read(bytes)?;
        let start = opening.start.as_ref().map(|text| format::read(text.as_bytes())).transpose()?;
        if universe.metadata().name.is_none() {
            universe.metadata_mut().name.clone_from(&opening.name);
        }
        match start.filter(|start| start.universe.generation() < universe.generation()) {
            Some(start) => {
                self.begin(Change::Open, start.universe);
                self.show(universe);
                self.state.timeline.record_edit(&self.state.universe);
            }
            None => self.begin(Change::Open, universe),
        }
        if opening.afresh {
            self.history = History::default();
        }
        if opening.view.as_ref().and_then(|view| self.camera.restore(view)).is_none() {
            self.fit();
        }
        Ok(warnings.iter().map(ToString::to_string).collect())
    }

    /// The pattern's name, author and comments.
    pub fn about(&self) -> About {
        About::of(self.universe())
    }

    fn describe(&mut self, about: About) {
        if about == self.about() {
            return;
        }
        self.checkpoint(Change::Describe);
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let comments = about.comments.trim_end().lines().map(str::to_owned).collect();
        *self.state.universe.metadata_mut() =
            Metadata { name: filled(&about.name), author: filled(&about.author), comments };
        self.edits += 1;
    }

    /// A pattern that lies off a new grid is first moved to its middle, to lose as few cells as possible.
    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule == *self.universe().rule() {
            return Ok(());
        }
        let mut changed = self.universe().clone();
        let regridded = rule.grid().is_some() && rule.grid() != changed.rule().grid();
        if let Some(bounds) =
            changed.bounds().filter(|bounds| place::on_grid(&rule, bounds).as_ref() != Some(bounds))
        {
            let middle = place::middle(&bounds);
            changed.set_rule(changed.rule().clone().with_grid(None))?;
            changed = changed.translated(&-middle.x, &-middle.y)?;
        }
        changed.set_rule(rule)?;
        self.edit(Change::Rule, changed);
        if regridded {
            self.state.selection = None;
            self.fit();
        }
        Ok(())
    }

    /// Starts a new timeline, as one step of the history.
    fn begin(&mut self, change: Change, universe: Universe) {
        self.state.universe.release_memory();
        self.checkpoint(change);
        self.runs += 1;
        self.edits += 1;
        self.state.timeline = Timeline::new(self.runs, &universe);
        self.state.selection = None;
        self.show(universe);
    }

    /// Changes the cells, as one step of the history.
    fn edit(&mut self, change: Change, universe: Universe) {
        self.checkpoint(change);
        self.amend(universe);
    }

    /// Changes the cells within the history's current step.
    fn amend(&mut self, universe: Universe) {
        self.edits += 1;
        self.state.timeline.record_edit(&universe);
        self.show(universe);
    }

    fn show(&mut self, universe: Universe) {
        self.camera.hexagonal = universe.rule().neighbourhood() == super::Neighbourhood::Hexagonal;
        self.state.universe = universe;
        if let Some(bytes) = self.memory_budget {
            self.state.universe.set_memory_budget(bytes);
        }
        self.revision = self.revision.wrapping_add(1);
    }

    /// Ends whatever is under way, and lets undo return here.
    fn checkpoint(&mut self, change: Change) {
        self.pause();
        self.gesture = None;
        self.floating = None;
        self.history.record(change, &self.state, self.camera.view());
    }

    /// Undo or redo. Either only calls off a drag or a paste, if there is one.
    fn travel(&mut self, step: fn(&mut History, &mut State, View) -> Option<View>) {
        if self.gesture.is_some() || self.floating.is_some() {
            return self.escape();
        }
        self.pause();
        let left = self.state.clone();
        if let Some(view) = step(&mut self.history, &mut self.state, self.camera.view()) {
            self.camera.restore(&view);
        }
        if left.timeline.number != self.state.timeline.number {
            left.universe.release_memory();
        }
        self.edits += 1;
        self.show(self.universe().clone());
    }
}
