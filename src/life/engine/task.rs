//! What an engine is asked to do, and how it answers.
//!
//! Work is counted in estimated nanoseconds and never read from a clock, so a run on one thread is deterministic.

use crate::life::error::Result;
use crate::life::store::Store;
use crate::life::tree::{PinnedTree, Tree};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// The work between two calls of `should_pause`.
pub(super) const WORK_PER_POLL: f64 = 4e5;

/// A pattern's size is counted in its nodes of this level that are not empty, called squares.
pub(super) const SQUARE_LEVEL: u32 = 6;

/// The work of converting one square from nodes to a stepper's cells, or back.
pub(super) const CONVERSION_WORK: f64 = 800.0;

/// Cells at a generation.
#[derive(Clone)]
pub(crate) struct Moment {
    pub cells: PinnedTree,
    pub generation: BigUint,
}

/// A request to move `now` towards `target`.
pub(super) struct Task<'a> {
    pub store: &'a mut Store,
    pub now: &'a mut Moment,
    pub target: &'a BigUint,
    pub should_pause: &'a mut dyn FnMut() -> bool,
    /// Whether a stepper that reaches the target may leave `now` as it is, and keep the cells until they are asked for.
    pub may_defer: bool,
}

impl Task<'_> {
    pub fn tree(&self) -> Tree {
        self.now.cells.tree()
    }

    pub fn remaining(&self) -> BigUint {
        self.target - &self.now.generation
    }

    pub fn move_on(&mut self, tree: Tree, generations: BigUint) {
        self.now.cells = tree.pinned(self.store);
        self.now.generation += generations;
    }
}

pub(super) fn approximately(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX).min(1e30)
}

/// What an engine did in one turn.
#[derive(Default)]
pub(super) struct Progress {
    pub work: f64,
    /// The generations of a step that it has begun and not finished.
    pub pending: f64,
    /// Whether it has reached the target, but has not exported the cells.
    pub is_deferred: bool,
    /// About how many 16x16 leaves were new to the store.
    pub new_leaves: f64,
    /// From a stepper: the size of the pattern, and the work of its latest generation.
    pub squares: f64,
    pub work_per_generation: f64,
    /// From the dense engine: how many squares' worth of cells are changing, once it knows.
    pub changing_squares: Option<f64>,
}

/// One way to advance a pattern. It keeps its state from turn to turn, until it is told to `stop`.
pub(super) trait Engine: Send {
    /// The name that is shown to users.
    fn name(&self) -> &'static str;

    /// Whether it can advance the pattern from its present state.
    fn can_run(&self, _task: &Task) -> bool {
        true
    }

    /// Does about this much work, and advances the task if it has a result. `None` if the caller asked for a pause.
    fn run(&mut self, task: &mut Task, work: f64) -> Result<Option<Progress>>;

    /// Estimates the work of one generation with a short trial run, if it can. The task is not changed.
    fn measure(&self, _task: &Task) -> Option<f64> {
        None
    }

    /// How many generations its own cells are ahead of the task's.
    fn lead(&self) -> u64 {
        0
    }

    /// The memory that it holds outside the store.
    fn bytes(&self) -> usize;

    /// Drops any step in progress, and any working copy of the cells.
    fn stop(&mut self);

    /// Tells it that another engine has run for a while, so what it assumed about the pattern may no longer hold.
    fn start_afresh(&mut self) {}
}
