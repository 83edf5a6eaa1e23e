//! Skips whole periods (laps) of a run that repeats itself. A finite grid must return to an earlier state, and on a
//! torus or a tube it is enough that the same cells recur in another place.

use super::task::{Moment, Task};
use super::torus::Torus;
use super::tube::TubeLaps;
use crate::life::error::Result;
use crate::life::grid::Grid;
use crate::life::store::{Id, Store};
use crate::life::tree::Tree;
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

/// A moving pattern is translated only if that skips at least this many laps.
const MIN_LAPS: u32 = 16;

/// With fewer generations left, a stepper does not stop to be compared.
const MIN_SEARCHED_RUN: u64 = 1 << 11;

/// A stepper stops after a random even number of generations, up to twice this. It grows with the number of visits.
const HALF_STRIDES: std::ops::RangeInclusive<u64> = 64..=2048;

/// The most moments that are remembered together, and the most new nodes that they may keep from being collected.
const MAX_REMEMBERED: usize = 4096;
const MAX_KEPT_NODES: usize = 1 << 18;

/// Brent's cycle detection: the run is compared with some earlier moments, which are replaced at doubling intervals.
///
/// Only the generations at which an engine stops are seen. If those were evenly spaced, a long period would have to pass
/// many times before two of them matched. So the stops are at random, and enough of them are remembered for one to be
/// met again in the next period.
pub(super) struct CycleFinder {
    torus: Option<Torus>,
    tube: Option<TubeLaps>,
    /// The first of the earlier moments, and all of them by their roots.
    earlier: Option<Moment>,
    remembered: FxHashMap<Id, Moment>,
    /// The store's length past which no more are remembered.
    node_limit: usize,
    visits: u64,
}

impl CycleFinder {
    pub fn new(grid: Grid) -> Self {
        let (earlier, remembered, node_limit, visits) = Default::default();
        Self {
            torus: Torus::of(grid),
            tube: TubeLaps::of(grid),
            earlier,
            remembered,
            node_limit,
            visits,
        }
    }

    pub fn restart(&mut self) {
        (self.earlier, self.remembered, self.visits) = Default::default();
        self.tube.iter_mut().for_each(TubeLaps::restart);
    }

    /// An extra generation to stop at. It is the same until the next visit.
    pub fn next_stop(&self, task: &Task, is_stepping: bool) -> Option<BigUint> {
        if let Some(stop) = self.tube.as_ref().and_then(TubeLaps::next_stop) {
            return Some(stop).filter(|stop| stop < task.target);
        }
        if is_stepping {
            let most = (32 * self.visits).clamp(*HALF_STRIDES.start(), *HALF_STRIDES.end());
            let stride = 2 * (1 + fastrand::Rng::with_seed(self.visits).u64(..) % most);
            return (task.remaining() >= stride.max(MIN_SEARCHED_RUN).into())
                .then(|| &task.now.generation + stride);
        }
        // Steps of powers of two would miss the generations at which a ship has circled the torus.
        let lap = self.torus.as_ref()?.lap()?;
        let laps = (task.remaining() - 1u8) / lap;
        (laps >= MIN_LAPS.into()).then(|| task.target - laps * lap)
    }

    /// Looks for a cycle, and skips ahead if there is one. Call it whenever the task has advanced.
    pub fn visit(&mut self, task: &mut Task) -> Result<()> {
        let same =
            self.remembered.get(&task.tree().root).filter(|it| it.cells.tree() == task.tree());
        if let Some(earlier) = same.or(self.earlier.as_ref()) {
            let lap = &task.now.generation - &earlier.generation;
            // A lap of odd length is not skipped, since a flashing background would be in its other phase.
            let laps = if lap.bit(0) { BigUint::ZERO } else { task.remaining() / &lap };
            let (before, now) = (earlier.cells.tree(), task.tree());
            if before == now {
                task.now.generation += laps * lap;
            } else if let Some(torus) = self.torus.as_ref().filter(|_| laps >= MIN_LAPS.into()) {
                let moved = task.store.retrying_after_gc(|store| {
                    let Some((dx, dy)) = displacement(store, before, now)? else { return Ok(None) };
                    let laps = BigInt::from(laps.clone());
                    torus.moved(store, now, (dx * &laps, dy * laps)).map(Some)
                })?;
                moved.into_iter().for_each(|tree| task.move_on(tree, &laps * &lap));
            }
        }
        self.tube.iter_mut().try_for_each(|tube| tube.visit(task))?;
        self.visits += 1;
        if self.visits.is_power_of_two() {
            (self.earlier, self.remembered) = (Some(task.now.clone()), FxHashMap::default());
            self.node_limit = task.store.len() + MAX_KEPT_NODES.min(task.store.capacity() / 16);
        }
        if self.remembered.len() < MAX_REMEMBERED && task.store.len() < self.node_limit {
            self.remembered.insert(task.tree().root, task.now.clone());
        } else {
            self.node_limit = 0;
        }
        Ok(())
    }
}

/// The translation from `before` to `now`, if they differ by nothing else.
fn displacement(store: &mut Store, before: Tree, now: Tree) -> Result<Option<(BigInt, BigInt)>> {
    if before.population(store) != now.population(store) {
        return Ok(None);
    }
    let Some((old, new)) = before.bounds(store).zip(now.bounds(store)) else { return Ok(None) };
    let Some((dx, dy)) = old.shift_to(&new).filter(|_| old != new) else { return Ok(None) };
    let has_moved = before.translated(store, &dx, &dy)?.trimmed(store) == now;
    Ok(has_moved.then_some((dx, dy)))
}
