//! Skips whole periods (laps) of a run that repeats itself. A finite grid must return to an earlier state, and on a
//! torus or a tube it is enough that the same cells recur in another place.

use super::task::{Moment, Task};
use super::torus::Torus;
use crate::life::error::Result;
use crate::life::grid::Grid;
use crate::life::store::Store;
use crate::life::tree::Tree;
use num_bigint::{BigInt, BigUint};

/// A moving pattern is translated only if that skips at least this many laps.
const MIN_LAPS: u32 = 16;

/// Brent's cycle detection: the run is compared with an earlier moment, which is replaced at doubling intervals.
pub(super) struct CycleFinder {
    torus: Option<Torus>,
    earlier: Option<Moment>,
    visits: u64,
}

impl CycleFinder {
    pub fn new(grid: Grid) -> Self {
        Self { torus: Torus::of(grid), earlier: None, visits: 0 }
    }

    pub fn restart(&mut self) {
        (self.earlier, self.visits) = (None, 0);
    }

    /// An extra generation to stop at. Steps of powers of two would miss those at which a ship has circled the torus.
    pub fn next_stop(&self, task: &Task) -> Option<BigUint> {
        let lap = self.torus.as_ref()?.lap()?;
        let laps = (task.remaining() - 1u8) / lap;
        (laps >= MIN_LAPS.into()).then(|| task.target - laps * lap)
    }

    /// Looks for a cycle, and skips ahead if there is one. Call it whenever the task has advanced.
    pub fn visit(&mut self, task: &mut Task) -> Result<()> {
        if let Some(earlier) = &self.earlier {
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
        self.visits += 1;
        if self.visits.is_power_of_two() {
            self.earlier = Some(task.now.clone());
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
