//! Skips laps on a tube, where ships fly off both ways for ever, so that the whole pattern never recurs.
//!
//! The pattern is cut into parts at gaps too wide for anything to cross in a lap. If a lap only moves each part along the
//! tube, and no gap narrows, then so does every lap after it. A lap is a multiple of the tube's girth, which brings
//! diagonal ships back to their rows.

use super::task::{Moment, Task};
use crate::life::error::Result;
use crate::life::geometry::Transform;
use crate::life::grid::{Grid, Topology};
use crate::life::store::Store;
use crate::life::tree::{Paint, Tree};
use num_bigint::{BigInt, BigUint};

/// A lap is the girth times one of these. The longer ones fit more periods, but need wider gaps.
const LAP_FACTORS: [u64; 3] = [24, 120, 840];

/// A lap is tried once the run has lasted this many, by when gliders have left such a gap, and if as many are left.
const MIN_LAPS: u64 = 12;

/// The search for gaps gives up after looking at this many stretches of the tube.
const MAX_STRETCHES: usize = 64;

pub(super) struct TubeLaps {
    girth: u64,
    is_upright: bool,
    /// The start and the length of the lap that is being tried.
    trial: Option<(Moment, u64)>,
    /// The generation of the first visit, and how long after it the last trial began.
    first: Option<BigUint>,
    last_trial: BigUint,
}

impl TubeLaps {
    pub fn of(grid: Grid) -> Option<Self> {
        let girth = grid
            .width()
            .xor(grid.height())
            .filter(|_| matches!(grid.topology(), Topology::Torus { .. }))?;
        let is_upright = grid.width().is_some();
        Some(Self {
            girth: girth.into(),
            is_upright,
            trial: None,
            first: None,
            last_trial: BigUint::ZERO,
        })
    }

    pub fn restart(&mut self) {
        (self.trial, self.first, self.last_trial) = Default::default();
    }

    /// The end of the lap that is being tried.
    pub fn next_stop(&self) -> Option<BigUint> {
        self.trial.as_ref().map(|(start, lap)| &start.generation + *lap)
    }

    /// Skips ahead at the end of a lap that shows it can. A lap is tried each time that the run has doubled in length.
    pub fn visit(&mut self, task: &mut Task) -> Result<()> {
        let generation = &task.now.generation;
        if let Some((start, lap)) =
            self.trial.take_if(|(start, lap)| &start.generation + *lap <= *generation)
        {
            let (laps, now) = (task.remaining() / lap, task.tree());
            if &start.generation + lap == *generation {
                let skip = |store: &mut Store| {
                    self.after_laps(store, [start.cells.tree(), now], lap, &laps)
                };
                if let Some(tree) = task.store.retrying_after_gc(skip)? {
                    task.move_on(tree, laps * lap);
                }
            }
        } else if self.trial.is_none() {
            let elapsed = generation - &*self.first.get_or_insert_with(|| generation.clone());
            let fits = |lap: &u64| (&elapsed).min(&task.remaining()) >= &(MIN_LAPS * lap).into();
            let lap = LAP_FACTORS.map(|factor| factor * self.girth).into_iter().rfind(fits);
            if let Some(lap) = lap.filter(|_| elapsed >= &self.last_trial * 2u8) {
                (self.trial, self.last_trial) = (Some((task.now.clone(), lap)), elapsed);
            }
        }
        Ok(())
    }

    /// The cells some `laps` after the end of one, if its start and end show what they are.
    fn after_laps(
        &self,
        store: &mut Store,
        ends: [Tree; 2],
        lap: u64,
        laps: &BigUint,
    ) -> Result<Option<Tree>> {
        let laid_flat = |store: &mut Store, tree: Tree| match self.is_upright {
            true => tree.transformed(store, Transform::TRANSPOSE),
            false => Ok(tree),
        };
        let (mut rest, end) = (laid_flat(store, ends[0])?, laid_flat(store, ends[1])?);
        let (mut future, mut last_shift, mut stretches) = (Tree::EMPTY, None, 0);
        while let Some(bounds) = rest.bounds(store) {
            let (left, mut right) = (bounds.left.clone(), bounds.left);
            while let Some(next) =
                between(store, rest, &right + 1, &right + 2 * lap + 2)?.bounds(store)
            {
                (right, stretches) = (next.right, stretches + 1);
                if stretches > MAX_STRETCHES {
                    return Ok(None);
                }
            }
            let part = between(store, rest, left.clone(), right.clone())?;
            let moved = between(store, end, &left - lap, &right + lap)?;
            let Some(shift) = moved.bounds(store).map(|it| it.left - left) else { return Ok(None) };
            stretches += 1;
            if stretches > MAX_STRETCHES
                || last_shift.replace(shift.clone()).is_some_and(|last| last > shift)
                || part.translated(store, &shift, &BigInt::ZERO)?.trimmed(store) != moved
            {
                return Ok(None);
            }
            let moved =
                moved.translated(store, &(shift * BigInt::from(laps.clone())), &BigInt::ZERO)?;
            future = future.overlaid(store, moved)?;
            rest = between(store, rest, right + 1, bounds.right + 1)?;
        }
        Ok(Some(laid_flat(store, future)?.trimmed(store)))
    }
}

/// The cells of the columns from `left` to `right`.
#[inline(never)]
fn between(store: &mut Store, tree: Tree, left: BigInt, right: BigInt) -> Result<Tree> {
    let mut area = tree.extent();
    (area.left, area.right) = (left, right);
    Ok(tree.painted(store, &area, Paint::ClearOutside)?.trimmed(store))
}
