//! Skips whole periods of a run on the unbounded plane, where HashLife cannot: under Larger than Life, and under a
//! script's `KILLGLIDERS`. It is enough that the same cells recur in another place.

use num_bigint::{BigInt, BigUint};

use super::{Moment, Rect, Result, Universe};
use crate::life::geometry::Point;
use crate::life::rule::{Family, Tiling};

/// Under Larger than Life, a shorter run than this is simply stepped.
const MIN_SEARCHED_RUN: u32 = 1 << 9;

/// There are at least `2^this` generations between two looks at the cells, unless gliders are erased.
const MIN_STRIDE_BITS: u64 = 4;

/// Brent's cycle detection. It is kept from one call to the next, since a run may pause long before it repeats.
pub(super) struct PeriodSearch {
    /// Where the last call ended. If the next starts from any other state, the search starts again.
    last: Moment,
    /// The state that later generations are compared with, and its bounding box.
    earlier: Moment,
    earlier_box: Option<Rect>,
    /// For how many generations `earlier` is kept.
    span: u64,
}

impl Universe {
    /// Whether a run to `limit` should go by [`step_skipping_periods`](Self::step_skipping_periods).
    pub(super) fn seeks_periods(&self, limit: &BigUint) -> bool {
        self.kills_gliders()
            || self.rule.family() == Family::LargerThanLife
                && self.rule.grid().is_none()
                && *limit >= self.generation() + MIN_SEARCHED_RUN
    }

    /// The generations between two looks at the cells. A look takes them out of the engine, so looks get rarer as the
    /// search goes on, and are rare for a large pattern. Any period is still found, as a multiple of the stride.
    fn stride(&self, search: &PeriodSearch) -> u64 {
        if self.kills_gliders() {
            return 1;
        }
        let for_size = self.cell_count().bits().saturating_sub(4);
        1 << u64::from(search.span.ilog2() / 2).max(for_size).clamp(MIN_STRIDE_BITS, 32)
    }

    /// Runs for a stride, erases any gliders that are leaving, and skips any whole periods that end by `limit`.
    /// Returns whether the stride was finished before a pause.
    pub(super) fn step_skipping_periods(
        &mut self,
        limit: &BigUint,
        should_pause: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let kept = self.with_workspace(|workspace| workspace.period_search.take());
        let mut search = kept.filter(|it| self.is_at(&it.last)).unwrap_or_else(|| PeriodSearch {
            last: self.now.clone(),
            earlier: self.now.clone(),
            earlier_box: self.bounds(),
            span: 1,
        });
        let (stride, start) = (self.stride(&search), &search.earlier.generation);
        let stop = start + ((self.generation() - start) / stride + 1u8) * stride;
        let mut next = self.clone();
        let is_finished = next.run_engine(limit.min(&stop), should_pause)?;
        if is_finished {
            if next.kills_gliders() {
                next = next.without_leaving_gliders()?;
            }
            next.skip_periods(&mut search, limit)?;
        }
        search.last = next.now.clone();
        self.with_workspace(|workspace| workspace.period_search = Some(search));
        *self = next;
        Ok(is_finished)
    }

    fn skip_periods(&mut self, search: &mut PeriodSearch, limit: &BigUint) -> Result<()> {
        let (period, bounds) = (self.generation() - &search.earlier.generation, self.bounds());
        if let Some((dx, dy)) = self.shift_since(search, bounds.as_ref())? {
            let laps = (limit - self.generation()) / &period;
            let [x, y] = [dx, dy].map(|cells| cells * BigInt::from(laps.clone()));
            self.now.cells = self.translated(&x, &y)?.now.cells;
            self.now.generation += laps * &period;
            (search.earlier, search.earlier_box) = (self.now.clone(), self.bounds());
        } else if period >= search.span.into() {
            (search.earlier, search.earlier_box) = (self.now.clone(), bounds);
            search.span *= 2;
        }
        Ok(())
    }

    fn is_at(&self, moment: &Moment) -> bool {
        moment.generation == *self.generation() && self.read(|tree, _| tree == moment.cells.tree())
    }

    /// The translation from the search's `earlier` cells to these, if they differ by nothing else.
    fn shift_since(&self, search: &PeriodSearch, bounds: Option<&Rect>) -> Result<Option<Point>> {
        // Where the background flashes, the same cells have another future after an odd number of steps.
        if self.generation().bit(0) != search.earlier.generation.bit(0) {
            return Ok(None);
        }
        let (Some(then), Some(now)) = (&search.earlier_box, bounds) else {
            return Ok((search.earlier_box.as_ref() == bounds).then(Point::default));
        };
        let Some(shift) = then.shift_to(now) else { return Ok(None) };
        // An odd shift turns triangles upside down.
        if self.rule.tiling() == Tiling::Triangular && shift.0.bit(0) != shift.1.bit(0) {
            return Ok(None);
        }
        let earlier = Universe { now: search.earlier.clone(), ..self.clone() };
        Ok(earlier.translated(&shift.0, &shift.1)?.same_cells(self).then_some(shift))
    }
}
