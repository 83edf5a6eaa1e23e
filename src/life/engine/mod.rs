//! Moves a tree through time, on whichever engine is doing better.
//!
//! The quadtree is the one true form of a pattern. Tiles are a working copy, kept between calls for as long as the
//! next call carries on from where the last one stopped.

mod hashlife;
mod referee;
#[cfg(test)]
pub(crate) mod tests;
mod tiles;

use super::error::{Result, UniverseError};
use super::grid::Grid;
use super::kernel::Kernel;
use super::rule::Rule;
use super::store::Store;
use super::tree::{MAX_LEVEL, PinnedTree, Tree};
use hashlife::{Step, Stride};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use referee::{CONVERSION_WORK, Forecast, Referee};
use tiles::{SQUARE_LEVEL, Tiles};

/// HashLife's first step. Each one that it finishes lets the next be twice as long, which shows progress and gives
/// the referee something to judge.
const FIRST_EXPONENT: u32 = 3;

/// HashLife knows no edges. On a bounded grid it runs only while they are at least `2^this` cells away.
const LEAST_CLEARANCE: u32 = 7;

/// The estimated nanoseconds between questions to the caller.
const WORK_PER_POLL: f64 = 4e5;

/// Tiles do this many times the work of an export between two, unless the caller is waiting for one.
const SHOWING_RATIO: f64 = 128.0;

/// With no more estimated nanoseconds than this to go, there is nothing to gain from an export on the way.
const LAST_STRETCH: f64 = 50e6;

/// About how many blocks cover a square, and the estimated nanoseconds for each beside the kernel's.
const SQUARE_BLOCKS: f64 = 36.0;
const COMMIT_WORK: f64 = 4.0;

/// On a long run over a bounded grid, the tiles are compared with an earlier state every so many generations.
const RECURRENCE_STRIDE: u64 = 256;
const LONG_RUN: u64 = 1 << 16;

/// Cells at a generation.
#[derive(Clone)]
pub(crate) struct Moment {
    pub cells: PinnedTree,
    pub generation: BigUint,
}

/// An earlier moment of the run, for Brent's way of finding a cycle.
struct Landmark {
    moment: Moment,
    visits: u64,
}

pub(crate) struct Engine {
    kernel: Kernel,
    grid: Option<Grid>,
    /// False only in the tests, which hold each engine to account alone.
    may_switch: bool,
    referee: Referee,
    on_tiles: bool,
    longest_exponent: u32,
    /// Where the last call ended. `step`, `tiles` and `landmark` belong to the run that led there.
    head: Option<Moment>,
    step: Option<Step>,
    /// The store's count of collections, as of the last one that spared `step`.
    step_collections: u64,
    tiles: Option<Tiles>,
    /// How many generations the tiles are ahead of `head`, and the work that those took.
    lead: u64,
    lead_work: f64,
    landmark: Option<Landmark>,
}

/// One call of `Engine::advance`.
struct Task<'a> {
    store: &'a mut Store,
    now: &'a mut Moment,
    target: &'a BigUint,
    should_pause: &'a mut dyn FnMut() -> bool,
}

impl Task<'_> {
    fn remaining(&self) -> BigUint {
        self.target - &self.now.generation
    }

    fn move_on(&mut self, tree: Tree, generations: BigUint) {
        self.now.cells = tree.pinned(self.store);
        self.now.generation += generations;
    }
}

/// Whether to carry on, or to return to a caller who wants a pause.
type Proceed = bool;

fn approximately(generations: &BigUint) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX).min(1e30)
}

impl Engine {
    pub fn new(rule: &Rule) -> Self {
        Self {
            kernel: Kernel::new(rule),
            grid: rule.grid(),
            may_switch: true,
            referee: Referee::new(),
            on_tiles: false,
            longest_exponent: FIRST_EXPONENT,
            head: None,
            step: None,
            step_collections: 0,
            tiles: None,
            lead: 0,
            lead_work: 0.0,
            landmark: None,
        }
    }

    /// Moves `now` towards `target`, and returns whether it got there.
    pub fn advance(
        &mut self,
        store: &mut Store,
        now: &mut Moment,
        target: &BigUint,
        should_pause: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let carries_on = self.head.take().is_some_and(|head| {
            head.cells.tree() == now.cells.tree()
                && head.generation == now.generation
                && head.generation + self.lead <= *target
        });
        if !carries_on {
            self.drop_tiles(store);
            (self.step, self.landmark) = (None, None);
        }
        if self.may_switch && self.work_spent() == 0 && is_soup(store, now.cells.tree()) {
            self.on_tiles = true;
            self.referee.start_on_soup();
        }
        let mut task = Task { store, now, target, should_pause };
        while task.now.generation < *target {
            if task.now.cells.tree().root.is_empty() {
                task.now.generation = target.clone();
            } else if task.remaining().bits() > u64::from(MAX_LEVEL - 3) {
                return Err(UniverseError::TooLarge);
            } else if !self.take_turn(&mut task).inspect_err(|_| self.drop_tiles(task.store))? {
                break;
            }
        }
        self.head = Some(now.clone());
        Ok(now.generation >= *target)
    }

    /// Estimated nanoseconds, over all calls.
    pub fn work_spent(&self) -> u64 {
        self.referee.spent()
    }

    fn take_turn(&mut self, task: &mut Task) -> Result<Proceed> {
        let generation = task.now.generation.clone();
        let proceed = match self.longest_safe_exponent(task).filter(|_| !self.on_tiles) {
            Some(longest) => self.run_hashlife(task, longest)?,
            None => self.run_tiles(task)?,
        };
        if self.grid.is_some() && task.now.generation != generation {
            self.skip_cycles(task);
        }
        Ok(proceed && (task.now.generation == *task.target || !(task.should_pause)()))
    }

    /// The longest step that HashLife can take without meeting an edge of the grid, if it can take any.
    fn longest_safe_exponent(&self, task: &Task) -> Option<u32> {
        let Some(grid) = self.grid else { return Some(MAX_LEVEL) };
        let bounds = task.now.cells.tree().bounds(task.store)?;
        let gaps = |range: Option<std::ops::Range<i64>>, first: BigInt, last: BigInt| {
            range.map(|range| (first - range.start).min(range.end - 1 - last).bits())
        };
        let across = gaps(grid.columns(), bounds.left, bounds.right);
        let bits = across.into_iter().chain(gaps(grid.rows(), bounds.top, bounds.bottom)).min()?;
        (bits as u32).checked_sub(1).filter(|&exponent| exponent >= LEAST_CLEARANCE)
    }

    /// Works on a step for a moment, starting one if need be.
    #[inline(never)]
    fn run_hashlife(&mut self, task: &mut Task, longest: u32) -> Result<Proceed> {
        self.drop_tiles(task.store);
        let odd = self.kernel.alternates() && task.now.generation.bit(0);
        // The shortest steps go first, while the pattern is young and small.
        let lowest_bit = task.remaining().trailing_zeros().unwrap_or(0) as u32;
        let exponent = if odd { 0 } else { lowest_bit.min(longest).min(self.longest_exponent) };
        let stride = Stride { exponent, odd };
        self.step.take_if(|step| {
            step.stride != stride || self.step_collections != task.store.collections()
        });
        let in_use = || self.step.iter().flat_map(Step::in_use).collect();
        let is_ready = task.store.keep_up(&in_use, task.should_pause)?;
        self.step_collections = task.store.collections();
        if !is_ready {
            return Ok(false);
        }
        let step = match &mut self.step {
            Some(step) => step,
            none => {
                // The result is the middle half, and the pattern can grow by the length of the step on every side.
                let tree = task.now.cells.tree();
                let top = tree.grown_to(task.store, (tree.level + 2).max(exponent + 3))?;
                none.insert(Step::new(task.store, top, stride))
            }
        };
        let (work_before, planes_before) = (step.work, task.store.planes_added());
        let future = step.run(
            task.store,
            &self.kernel,
            work_before + self.referee.allowance().clamp(1, WORK_PER_POLL as u64),
        );
        let generations = BigUint::from(1u8) << exponent;
        let (done, pending) = if future.is_some() {
            (approximately(&generations), 0.0)
        } else {
            (0.0, approximately(&generations))
        };
        self.referee.record_hashlife(
            step.work - work_before,
            done,
            task.store.planes_added() - planes_before,
        );
        if let Some(future) = future {
            let future = future.trimmed(task.store);
            task.move_on(future, generations);
            (self.step, self.longest_exponent) = (None, self.longest_exponent.max(exponent + 1));
        }
        self.on_tiles = self.referee.allowance() == 0 && self.audit(task, pending);
        Ok(true)
    }

    /// Whether to change from HashLife to tiles.
    fn audit(&mut self, task: &Task, step: f64) -> bool {
        let tree = task.now.cells.tree();
        let limit = self.referee.squares_worth_counting().min(most_tiles(task.store) as u64 / 2);
        let is_possible = self.may_switch && tree.level <= Tiles::MAX_LEVEL;
        let squares =
            if is_possible { tree.count_nodes(task.store, SQUARE_LEVEL, limit) } else { limit };
        if squares >= limit {
            self.referee.extend_credit();
            return false;
        }
        self.referee.audit(self.forecast(task, squares as usize), step)
    }

    fn forecast(&self, task: &Task, squares: usize) -> Forecast {
        let work_per_square = SQUARE_BLOCKS * (self.kernel.cost() as f64 / 1000.0 + COMMIT_WORK);
        Forecast {
            squares: squares as f64,
            work_per_square,
            generations_left: approximately(&task.remaining()),
        }
    }

    fn drop_tiles(&mut self, store: &mut Store) {
        (self.tiles, self.lead, self.lead_work) = (None, 0, 0.0);
        store.lend(0);
    }

    /// Steps the tiles for a moment, and brings the tree up to date if there is a reason to.
    #[inline(never)]
    fn run_tiles(&mut self, task: &mut Task) -> Result<Proceed> {
        self.step = None;
        if !task.store.tidy_up(task.should_pause)? {
            return Ok(false);
        }
        let mut tiles = match self.tiles.take() {
            Some(tiles) => tiles,
            None => match self.make_tiles(task) {
                Err(_) if self.on_tiles => return Ok(self.hand_over_to_hashlife()),
                tiles => tiles?,
            },
        };
        let remaining = task.remaining();
        let stop_at = match remaining.to_u64() {
            Some(remaining) if remaining < LONG_RUN || self.grid.is_none() => remaining,
            _ if self.grid.is_none() => u64::MAX,
            _ => RECURRENCE_STRIDE,
        };
        let forecast = self.forecast(task, tiles.square_count());
        let (mut work, mut awake) = (0.0, 0.0);
        while self.lead < stop_at && work < WORK_PER_POLL && !tiles.is_asleep() {
            let odd = task.now.generation.bit(0) ^ (self.lead % 2 == 1);
            awake = tiles.step(&self.kernel, odd) as f64 / SQUARE_BLOCKS;
            work += awake * forecast.work_per_square + 50.0;
            self.lead += 1;
        }
        self.lead_work += work;
        self.referee.record_tiles(work, f64::max(awake, 0.25) / forecast.squares.max(1.0));
        let mut generations = BigUint::from(self.lead);
        if tiles.is_asleep() {
            if remaining.bit(0) != generations.bit(0) {
                tiles.step(&self.kernel, false);
            }
            generations = remaining.clone();
        }
        let is_too_large = tiles.len() > most_tiles(task.store);

        let work_left =
            (forecast.generations_left - self.lead as f64) * awake * forecast.work_per_square;
        let is_worth_showing = stop_at != RECURRENCE_STRIDE
            && work_left > LAST_STRETCH
            && self.lead_work > SHOWING_RATIO * forecast.squares * CONVERSION_WORK;
        if generations == remaining || self.lead >= stop_at || is_too_large || is_worth_showing {
            let planes_before = task.store.planes_added();
            let tree = task.store.with_room(|store| tiles.export(store))?;
            self.referee.record_export(forecast, task.store.planes_added() - planes_before);
            task.move_on(tree, generations);
            (self.lead, self.lead_work) = (0, 0.0);
            if is_too_large || (self.may_switch && self.referee.wants_hashlife(forecast)) {
                self.hand_over_to_hashlife();
            }
        }
        if !is_too_large {
            task.store.lend(tiles.len() * Tiles::bytes_each(task.store.plane_count()));
            self.tiles = Some(tiles);
        }
        Ok(true)
    }

    fn make_tiles(&self, task: &Task) -> Result<Tiles> {
        let (tree, limit) = (task.now.cells.tree(), most_tiles(task.store) as u64);
        if tree.level > Tiles::MAX_LEVEL {
            return Err(UniverseError::TooLarge);
        }
        if tree.count_nodes(task.store, SQUARE_LEVEL, limit) >= limit {
            return Err(task.store.out_of_memory());
        }
        Tiles::from_tree(task.store, tree, self.grid, limit as usize)
            .ok_or(task.store.out_of_memory())
    }

    fn hand_over_to_hashlife(&mut self) -> Proceed {
        (self.on_tiles, self.longest_exponent) = (false, FIRST_EXPONENT);
        self.referee.start_hashlife();
        true
    }

    /// A finite grid must come round to a state that it has been in, and from then on whole laps can be left out.
    fn skip_cycles(&mut self, task: &mut Task) {
        let visits = self.landmark.as_ref().map_or(1, |landmark| landmark.visits + 1);
        if let Some(landmark) = &mut self.landmark {
            landmark.visits = visits;
            let lap = &task.now.generation - &landmark.moment.generation;
            if landmark.moment.cells.tree() == task.now.cells.tree() && !lap.bit(0) {
                task.now.generation = task.target - task.remaining() % lap;
            }
        }
        if visits.is_power_of_two() {
            self.landmark = Some(Landmark { moment: task.now.clone(), visits });
        }
    }
}

/// Random cells, and not many copies of them: those would be more squares than the store has nodes for.
fn is_soup(store: &Store, tree: Tree) -> bool {
    let limit = store.len() as u64 / 4;
    tree.level <= Tiles::MAX_LEVEL
        && tree.looks_random(store)
        && tree.count_nodes(store, SQUARE_LEVEL, limit) < limit
}

/// Tiles may have half the budget.
fn most_tiles(store: &Store) -> usize {
    store.budget() / 2 / Tiles::bytes_each(store.plane_count())
}
