//! The engines that compute every generation, on a working copy of the cells.
//!
//! A [`Stepper`] is such a copy. [`Stepwise`] makes an engine of it, and decides when the tree is brought up to date.

use super::task::{
    CONVERSION_WORK, Engine, Progress, SQUARE_LEVEL, Task, WORK_PER_POLL, approximately,
};
use crate::life::error::{Result, UniverseError};
use crate::life::store::Store;
use crate::life::tree::Tree;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// The deepest tree that a stepper is given, which keeps every coordinate well within 64 bits.
pub(super) const MAX_STEPPED_LEVEL: u32 = 60;

/// To show progress, a stepper exports its cells once it has done this many times the work of an export.
const WORK_PER_EXPORT: f64 = 128.0;

/// With less work than this left, there are no more exports until the target.
const MIN_WORK_LEFT: f64 = 50e6;

/// A smaller pattern is always exported at the target, since putting that off would cost as much.
const MIN_DEFERRED_SQUARES: f64 = 16.0;

/// The estimated nanoseconds of a generation in which nothing is awake.
const GENERATION_WORK: f64 = 25.0;

/// The length of a trial run, which is enough for whatever is at rest to fall asleep.
pub(super) const TRIAL_GENERATIONS: u32 = 4;

pub(super) trait Stepper: Send {
    /// Works on the step from an `odd` generation or an even one, and adds the estimated nanoseconds to `work`.
    /// Returns whether the step is complete: a slow one is done in parts, so that the caller can pause.
    fn step(&mut self, odd: bool, work: &mut f64) -> Result<bool>;

    /// Whether every generation from now on repeats the one before last.
    fn is_asleep(&self) -> bool;

    /// How many squares' worth of cells are changing, if its work does not tell.
    fn changing_squares(&self) -> Option<f64> {
        None
    }

    /// The memory that it takes. Past [`max_bytes`] it is exported and dropped.
    fn bytes(&self) -> usize;

    /// About how many squares an export has to look at.
    fn square_count(&self) -> usize;

    /// The current generation. It is never asked for in the middle of a step.
    fn export(&mut self, store: &mut Store) -> Result<Tree>;
}

/// A stepper may use half the memory budget.
pub(super) fn max_bytes(store: &Store) -> usize {
    store.budget() / 2
}

/// Refuses a tree that no stepper could hold. Each needs at least one bit for each cell of each square.
pub(super) fn can_step(store: &Store, tree: Tree) -> Result<()> {
    let limit = max_bytes(store) as u64 >> (2 * SQUARE_LEVEL - 3);
    if tree.level > MAX_STEPPED_LEVEL {
        return Err(UniverseError::TooLarge);
    }
    if tree.count_nodes(store, SQUARE_LEVEL, limit) >= limit {
        return Err(store.out_of_memory());
    }
    Ok(())
}

/// Makes a stepper's copy of a tree, or fails if that would exceed [`max_bytes`].
type Load = dyn Fn(&Store, Tree) -> Result<Box<dyn Stepper>> + Send;

pub(super) struct Stepwise {
    name: &'static str,
    load: Box<Load>,
    stepper: Option<Box<dyn Stepper>>,
    /// How many generations the stepper is ahead of the task, and the work that those took.
    lead: u64,
    lead_work: f64,
    /// The work so far on a generation that is not complete.
    step_work: Option<f64>,
    /// The work of the latest generation that is complete.
    work_per_generation: f64,
    is_export_wanted: bool,
}

impl Stepwise {
    pub fn new(
        name: &'static str,
        load: impl Fn(&Store, Tree) -> Result<Box<dyn Stepper>> + Send + 'static,
    ) -> Self {
        let load = Box::new(load);
        let (stepper, lead, lead_work, step_work, is_export_wanted) = Default::default();
        Self {
            name,
            load,
            stepper,
            lead,
            lead_work,
            step_work,
            work_per_generation: 0.0,
            is_export_wanted,
        }
    }

    /// Asks it to bring the tree up to date at the end of its next generation.
    pub fn export_soon(&mut self) {
        self.is_export_wanted = true;
    }

    fn load(&self, store: &Store, tree: Tree) -> Result<Box<dyn Stepper>> {
        can_step(store, tree)?;
        (self.load)(store, tree)
    }
}

impl Engine for Stepwise {
    fn name(&self) -> &'static str {
        self.name
    }

    #[inline(never)]
    fn run(&mut self, task: &mut Task, _work: f64) -> Result<Option<Progress>> {
        if !task.store.run_gc_early(task.should_pause)? {
            return Ok(None);
        }
        let mut stepper =
            self.stepper.take().map_or_else(|| self.load(task.store, task.tree()), Ok)?;
        let remaining = task.remaining();
        let stop_at = remaining.to_u64().unwrap_or(u64::MAX);
        let stop_at = if self.is_export_wanted { stop_at.min(self.lead + 1) } else { stop_at };
        let mut progress =
            Progress { squares: stepper.square_count() as f64, ..Progress::default() };
        let (starts_odd, ends_odd) = (task.now.generation.bit(0), remaining.bit(0));
        // Whether the cells are now what they will be at the target.
        let is_settled =
            |stepper: &dyn Stepper, lead: u64| stepper.is_asleep() && ends_odd == (lead % 2 == 1);
        while progress.work < WORK_PER_POLL {
            let begun = self.step_work.take();
            let mut work = begun.unwrap_or(GENERATION_WORK);
            if begun.is_none() && (self.lead >= stop_at || is_settled(&*stepper, self.lead)) {
                break;
            }
            if stepper.step(starts_odd ^ (self.lead % 2 == 1), &mut work)? {
                (self.lead, self.work_per_generation) = (self.lead + 1, work);
            } else {
                self.step_work = Some(work);
            }
            progress.work += work - begun.unwrap_or(0.0);
            // If every turn ended in the middle of a generation, none could export.
            if begun.is_some() && self.step_work.is_none() {
                break;
            }
        }
        self.lead_work += progress.work;
        progress.work_per_generation = self.work_per_generation;
        progress.changing_squares = stepper.changing_squares();

        let is_settled = self.lead <= stop_at && is_settled(&*stepper, self.lead);
        let is_too_large = stepper.bytes() > max_bytes(task.store);
        let is_stale = self.lead_work > WORK_PER_EXPORT * progress.squares * CONVERSION_WORK;
        let work_left =
            (approximately(&remaining) - self.lead as f64) * progress.work_per_generation;
        let is_there = self.lead >= stop_at;
        // An export that is put off must not fail. It cannot make more than a node for every four bytes.
        progress.is_deferred = is_there
            && task.may_defer
            && !(is_stale || is_settled || self.is_export_wanted)
            && progress.squares >= MIN_DEFERRED_SQUARES
            && task.store.len() + stepper.bytes() / 4 < task.store.capacity() / 4;
        if self.step_work.is_none()
            && !progress.is_deferred
            && (is_settled || is_there || is_too_large || is_stale && work_left > MIN_WORK_LEFT)
        {
            let planes_before = task.store.planes_added();
            let tree = task.store.retrying_after_gc(|store| stepper.export(store))?;
            progress.new_leaves = (task.store.planes_added() - planes_before) as f64;
            task.move_on(tree, if is_settled { remaining } else { BigUint::from(self.lead) });
            (self.lead, self.lead_work, self.is_export_wanted) = (0, 0.0, false);
            if is_too_large && task.now.generation < *task.target {
                return Err(task.store.out_of_memory());
            }
        }
        self.stepper = Some(stepper);
        Ok(Some(progress))
    }

    fn measure(&self, task: &Task) -> Option<f64> {
        let (mut stepper, mut work) = (self.load(task.store, task.tree()).ok()?, 0.0);
        for generation in 0..TRIAL_GENERATIONS {
            let odd = task.now.generation.bit(0) ^ (generation % 2 == 1);
            work = GENERATION_WORK;
            while !stepper.step(odd, &mut work).ok()? {}
        }
        Some(work)
    }

    fn lead(&self) -> u64 {
        self.lead + u64::from(self.step_work.is_some())
    }

    fn bytes(&self) -> usize {
        self.stepper.as_ref().map_or(0, |stepper| stepper.bytes())
    }

    fn stop(&mut self) {
        (self.stepper, self.lead, self.lead_work, self.step_work) = (None, 0, 0.0, None);
        self.is_export_wanted = false;
    }
}
