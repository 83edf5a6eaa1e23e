//! Runs a pattern on whichever of its rule's engines is doing better.

use super::costs::{Costs, Forecast};
use super::cycles::CycleFinder;
use super::stepper::{MAX_STEPPED_LEVEL, max_bytes};
use super::task::{Engine, Moment, SQUARE_LEVEL, Task, approximately};
use crate::life::error::{MAX_LEVEL, Result, UniverseError};
use crate::life::grid::Grid;
use crate::life::store::Store;
use crate::life::tree::{PinnedTree, Tree};
use num_bigint::BigUint;

/// The engines that can run a rule. At least one of them is there.
pub(super) struct Engines {
    /// HashLife: it memoises results, so its cost cannot be predicted.
    pub memoising: Option<Box<dyn Engine>>,
    /// An engine that computes every generation, and its work and memory for a square that is fully awake.
    pub stepping: Option<Box<dyn Engine>>,
    pub work_per_square: f64,
    pub bytes_per_square: usize,
    /// The work that memoising spends in a generation on each 16x16 leaf that it has never seen.
    pub work_per_new_leaf: f64,
}

pub(crate) struct EngineSelector {
    engines: Engines,
    costs: Costs,
    prefers_stepping: bool,
    /// The engine that ran last.
    name: Option<&'static str>,
    /// Where the last call ended. The engines' state and `cycles` belong to the run that led there.
    head: Option<Moment>,
    cycles: Option<CycleFinder>,
    /// The result of the last call, if its cells are still in the stepper. `head` is then where that last exported.
    deferred: Option<Moment>,
}

impl EngineSelector {
    pub(super) fn with(engines: Engines, grid: Option<Grid>) -> Self {
        let (costs, cycles) = (Costs::new(), grid.map(CycleFinder::new));
        Self {
            engines,
            costs,
            prefers_stepping: false,
            name: None,
            head: None,
            cycles,
            deferred: None,
        }
    }

    /// Estimated nanoseconds, over all calls.
    pub fn work_spent(&self) -> u64 {
        self.costs.spent()
    }

    /// The name of the engine that ran last.
    pub fn engine_name(&self) -> Option<&'static str> {
        self.name
    }

    /// Moves `now` towards `target`, and returns whether it got there.
    ///
    /// For a few generations, exporting a stepper's cells can take far longer than computing them. So the new cells may be
    /// [deferred](PinnedTree::deferred), and if the next call carries on from them they are never exported.
    pub fn advance(
        &mut self,
        store: &mut Store,
        now: &mut Moment,
        target: &BigUint,
        should_pause: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        if now.generation >= *target {
            return Ok(true);
        }
        let is_continued = |it: &mut Moment| {
            it.generation == now.generation && it.cells.is_shared_only_with(&now.cells)
        };
        let exported = self.deferred.take_if(is_continued).and_then(|_| self.head.clone());
        self.export_deferred(store);
        let moment = &mut exported.unwrap_or_else(|| now.clone());
        let mut outcome =
            self.run(&mut Task { store, now: moment, target, should_pause, may_defer: true });
        if moment.generation < now.generation && self.deferred.is_none() {
            // It has stopped with no export since before `now`, and must not go back in time.
            let target = &(&moment.generation + self.lead()).max(now.generation.clone());
            let should_pause = &mut || false;
            outcome = outcome.and(self.run(&mut Task {
                store,
                now: moment,
                target,
                should_pause,
                may_defer: true,
            }));
        }
        *now = self.deferred.as_ref().unwrap_or(moment).clone();
        outcome.map(|()| now.generation >= *target)
    }

    /// Fills in the cells that were deferred, if there are any. Nothing else may change the store before that.
    pub fn export_deferred(&mut self, store: &mut Store) {
        let Some((deferred, mut now)) =
            self.deferred.take().and_then(|it| Some((it, self.head.clone()?)))
        else {
            return;
        };
        let (target, should_pause) = (&deferred.generation, &mut || false);
        let outcome =
            self.run(&mut Task { store, now: &mut now, target, should_pause, may_defer: false });
        outcome.expect("cells are deferred only if the store has room for them");
        deferred.cells.fill_in(now.cells.tree());
    }

    /// How many generations the stepper is ahead of `head`.
    fn lead(&self) -> u64 {
        self.engines.stepping.as_ref().map_or(0, |engine| engine.lead())
    }

    /// Runs until the target, or a pause.
    fn run(&mut self, task: &mut Task) -> Result<()> {
        let (store, now, target) = (&mut *task.store, &*task.now, task.target);
        let lead = self.lead();
        let is_edited = self.head.as_ref().is_some_and(|head| {
            head.generation == now.generation && head.cells.tree() != now.cells.tree()
        });
        if is_edited {
            store.keep_old_hops();
            if self.costs.record_edit(self.prefers_stepping) && self.engines.memoising.is_some() {
                self.prefer_memoising();
            }
        }
        let carries_on = self.head.take().is_some_and(|head| {
            head.cells.tree() == now.cells.tree()
                && head.generation == now.generation
                && head.generation + lead <= *target
        });
        if !carries_on {
            stop(&mut self.engines.memoising);
            stop(&mut self.engines.stepping);
            self.cycles.iter_mut().for_each(CycleFinder::restart);
        }
        if self.work_spent() == 0 && is_soup(store, now.cells.tree()) {
            self.prefers_stepping = true;
            self.costs.start_on_soup();
        }
        while task.now.generation < *target {
            if task.tree().root.is_empty() {
                task.now.generation = target.clone();
            } else if task.remaining().bits() > u64::from(MAX_LEVEL - 3) {
                return Err(UniverseError::TooLarge);
            } else if !self.take_turn(task).inspect_err(|_| task.store.set_external_bytes(0))? {
                break;
            }
        }
        self.head = Some(task.now.clone());
        Ok(())
    }

    /// Runs an engine for about half a millisecond. Returns false if the caller wants a pause, or the cells are deferred.
    fn take_turn(&mut self, task: &mut Task) -> Result<bool> {
        let is_ahead = self.lead() > 0;
        let Engines { memoising, stepping, .. } = &mut self.engines;
        let is_stepping = stepping.is_some()
            && (self.prefers_stepping
                || is_ahead
                || !memoising.as_ref().is_some_and(|it| it.can_run(task)));
        let (running, idle) =
            if is_stepping { (stepping, memoising) } else { (memoising, stepping) };
        stop(idle);
        let engine = running.as_mut().ok_or(UniverseError::TooLarge)?;
        let generation = task.now.generation.clone();
        let next_stop = self.cycles.as_ref().and_then(|it| it.next_stop(task, is_stepping));
        let Task { store, now, target, should_pause, may_defer } = task;
        let may_defer = *may_defer && next_stop.is_none();
        store.set_external_bytes(engine.bytes().min(max_bytes(store)));
        let target = next_stop.as_ref().unwrap_or(target);
        let outcome = engine
            .run(&mut Task { store, now, target, should_pause, may_defer }, self.costs.allowance());
        self.name = Some(engine.name());
        let progress = match outcome.inspect_err(|_| engine.stop()) {
            Ok(Some(progress)) => progress,
            Ok(None) => return Ok(false),
            Err(_) if is_stepping && self.prefers_stepping && idle.is_some() => {
                self.prefer_memoising();
                return Ok(true);
            }
            Err(error) => return Err(error),
        };
        let generations = approximately(&(&task.now.generation - generation));
        if is_stepping {
            let forecast = self.forecast(task, progress.squares);
            self.costs.record_stepping(&progress, forecast);
            if generations > 0.0 {
                self.costs.record_export(forecast, progress.new_leaves);
                if self.costs.wants_memoising(forecast) {
                    self.prefer_memoising();
                }
            }
        } else {
            self.costs.record_memoising(progress.work, generations, progress.new_leaves);
            self.prefers_stepping =
                self.costs.is_review_due() && self.review(task, progress.pending);
        }
        if let Some(cycles) = self.cycles.as_mut().filter(|_| generations > 0.0) {
            let tree = task.tree();
            cycles.visit(task)?;
            if task.tree() != tree {
                stop(&mut self.engines.stepping);
            }
        }
        if progress.is_deferred {
            self.deferred = Some(Moment {
                cells: PinnedTree::deferred(task.store),
                generation: task.target.clone(),
            });
            return Ok(false);
        }
        Ok(task.now.generation == *task.target || !(task.should_pause)())
    }

    fn prefer_memoising(&mut self) {
        self.prefers_stepping = false;
        self.costs.start_memoising();
        self.engines.memoising.iter_mut().for_each(|engine| engine.start_afresh());
    }

    /// Whether to switch from the memoising engine, which is in a step of `pending` generations, to the stepping one.
    fn review(&mut self, task: &Task, pending: f64) -> bool {
        let room = max_bytes(task.store) / self.engines.bytes_per_square;
        let (tree, limit) = (task.tree(), self.costs.squares_worth_counting().min(room as u64));
        let is_possible = self.engines.stepping.is_some() && tree.level <= MAX_STEPPED_LEVEL;
        let squares =
            if is_possible { tree.count_nodes(task.store, SQUARE_LEVEL, limit) } else { limit };
        if squares >= limit {
            self.costs.put_off_review();
            return false;
        }
        let forecast = self.forecast(task, squares as f64);
        let stepping = self.engines.stepping.as_ref().filter(|_| self.costs.wants_trial(forecast));
        if let Some(work) = stepping.and_then(|engine| engine.measure(task)) {
            self.costs.record_activity(work, forecast);
        }
        self.costs.review(forecast, pending)
    }

    fn forecast(&self, task: &Task, squares: f64) -> Forecast {
        let generations_left = approximately(&task.remaining());
        let Engines { work_per_square, work_per_new_leaf, .. } = self.engines;
        Forecast { squares, work_per_square, work_per_new_leaf, generations_left }
    }
}

fn stop(engine: &mut Option<Box<dyn Engine>>) {
    engine.iter_mut().for_each(|engine| engine.stop());
}

/// Whether the cells look random. Many copies of a random patch do not count: they have few nodes for their squares.
pub(super) fn is_soup(store: &Store, tree: Tree) -> bool {
    let limit = store.len() as u64 / 4;
    tree.level <= MAX_STEPPED_LEVEL
        && tree.looks_random(store)
        && tree.count_nodes(store, SQUARE_LEVEL, limit) < limit
}
