//! Steps a pattern on tiles or on the dense engine, by how much of it is changing.

use super::dense::{self, Dense, Plan};
use super::stepper::{Stepper, Stepwise, can_step, max_bytes};
use super::task::{CONVERSION_WORK, Engine, Progress, SQUARE_LEVEL, Task, approximately};
use super::tiles::Tiles;
use crate::life::error::Result;
use crate::life::grid::Grid;
use crate::life::kernel::Kernel;
use crate::life::rule::WALL;

/// The other engine must seem this many times as fast, which keeps a close case from switching back and forth.
const MIN_GAIN: f64 = 1.2;

/// Tiles visit about this many blocks for each that is changing, counting the overhead of their visits.
const VISITED_PER_CHANGING: f64 = 1.6;

/// Before the engines are compared, one has done this many times the work of a conversion. It doubles every time.
const PATIENCE: std::ops::RangeInclusive<f64> = 2.0..=256.0;

/// The least that a square of the dense engine can cost, as a share of one on tiles. It spares compiling the rule.
const LEAST_DENSE_SHARE: f64 = 1.0 / 32.0;

pub(super) struct ByDensity {
    tiles: Stepwise,
    dense: Stepwise,
    kernel: Kernel,
    grid: Option<Grid>,
    is_dense: bool,
    /// Whether the engine that runs next has yet to load the cells.
    is_fresh: bool,
    /// The work since the engines were last compared.
    turn: f64,
    patience: f64,
}

impl ByDensity {
    pub fn new(tiles: Stepwise, kernel: Kernel, grid: Option<Grid>) -> Self {
        let (dense, patience) = (dense_engine(kernel.clone(), grid), *PATIENCE.start());
        Self { tiles, dense, kernel, grid, is_dense: false, is_fresh: true, turn: 0.0, patience }
    }

    fn running(&self) -> &Stepwise {
        if self.is_dense { &self.dense } else { &self.tiles }
    }

    fn switch(&mut self) {
        self.stop();
        (self.is_dense, self.is_fresh) = (!self.is_dense, false);
    }

    /// The work of a generation on the dense engine, if that can run the task's cells.
    #[inline(never)]
    fn dense_work(&self, task: &Task) -> Option<f64> {
        let (store, tree) = (&*task.store, task.tree());
        can_step(store, tree).ok()?;
        let plan = Plan::new(store, tree, self.grid)?;
        let has_walls = self.kernel.has_history() && tree.highest_state(store) >= WALL;
        let fits = !has_walls && plan.bytes(&self.kernel) < max_bytes(store) as u64 / 2;
        Some(plan.tiles as f64 * fits.then(|| dense::tile_work(&self.kernel))??)
    }

    /// Whether the dense engine would beat tiles that do this much work in a generation.
    fn is_dense_faster(&self, task: &Task, work: f64) -> bool {
        self.dense_work(task)
            .is_some_and(|dense| dense * MIN_GAIN < Tiles::time_for(work, self.grid))
    }

    /// Whether the other engine may be faster, as far as can be told without the tree.
    fn is_in_doubt(&self, task: &Task, progress: &Progress) -> bool {
        let (work, per_square) =
            (progress.work_per_generation, Tiles::work_per_square(&self.kernel));
        if self.is_dense {
            let on_tiles =
                |squares| Tiles::time_for(squares * VISITED_PER_CHANGING * per_square, self.grid);
            return progress
                .changing_squares
                .is_some_and(|squares| on_tiles(squares) * MIN_GAIN < work);
        }
        // A run that is advanced frame by frame is assumed to last as long again.
        let ahead = (approximately(&task.remaining()) * work).max(self.turn);
        let tiles = (progress.squares / 16.0).ceil();
        ahead > 4.0 * progress.squares * CONVERSION_WORK
            && work > tiles * 16.0 * per_square * LEAST_DENSE_SHARE
            && dense::tile_work(&self.kernel).is_some_and(|each| tiles * each * MIN_GAIN < work)
    }
}

pub(super) fn dense_engine(kernel: Kernel, grid: Option<Grid>) -> Stepwise {
    Stepwise::new("Dense", move |store, tree| {
        Ok(Box::new(Dense::load(&kernel, store, tree, grid)?) as Box<dyn Stepper>)
    })
}

impl Engine for ByDensity {
    fn name(&self) -> &'static str {
        self.running().name()
    }

    fn run(&mut self, task: &mut Task, work: f64) -> Result<Option<Progress>> {
        if std::mem::take(&mut self.is_fresh)
            && (self.is_dense || task.tree().looks_random(task.store))
        {
            let squares =
                task.tree().count_nodes(task.store, SQUARE_LEVEL, task.store.len() as u64);
            self.is_dense =
                self.is_dense_faster(task, squares as f64 * Tiles::work_per_square(&self.kernel));
        }
        let engine = if self.is_dense { &mut self.dense } else { &mut self.tiles };
        let progress = match engine.run(task, work) {
            Ok(Some(progress)) => progress,
            // Tiles need less memory.
            Err(_) if self.is_dense => {
                self.switch();
                return Ok(Some(Progress::default()));
            }
            outcome => return outcome,
        };
        self.turn += progress.work;
        if self.turn > self.patience * progress.squares * CONVERSION_WORK
            && self.is_in_doubt(task, &progress)
        {
            if self.lead() > 0 {
                if self.is_dense { &mut self.dense } else { &mut self.tiles }.export_soon();
            } else {
                (self.turn, self.patience) = (0.0, PATIENCE.end().min(2.0 * self.patience));
                if self.is_dense || self.is_dense_faster(task, progress.work_per_generation) {
                    self.switch();
                }
            }
        }
        Ok(Some(progress))
    }

    fn measure(&self, task: &Task) -> Option<f64> {
        let work = self.tiles.measure(task)?;
        let squares = task.tree().count_nodes(task.store, SQUARE_LEVEL, u64::MAX) as f64;
        let is_busy = work > squares.max(16.0) * Tiles::work_per_square(&self.kernel) / 4.0;
        Some(is_busy.then(|| self.dense_work(task)).flatten().map_or(work, |dense| dense.min(work)))
    }

    fn lead(&self) -> u64 {
        self.running().lead()
    }

    fn bytes(&self) -> usize {
        self.running().bytes()
    }

    fn stop(&mut self) {
        self.tiles.stop();
        self.dense.stop();
        self.is_fresh = true;
    }
}
