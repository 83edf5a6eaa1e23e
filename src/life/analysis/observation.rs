//! Watches consecutive generations for a recurrence and for separate objects, and records the populations.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::cells::Shift;
use super::constellation::Forecast;
use super::context::{Context, Snapshot, Stop};
use super::encounter::Encounter;
use super::tracker::{MAX_TRACKED_CELLS, Separation, Tracker};
use crate::life::{Rect, Universe};

/// The whole universe comes back, perhaps moved.
#[derive(Clone, Copy)]
pub(super) struct Recurrence {
    pub period: u64,
    pub shift: Shift,
}

impl Recurrence {
    pub(super) fn carries(self, before: &Universe, after: &Universe) -> Result<bool, Stop> {
        Ok(match self.shift {
            _ if before.population() != after.population() => false,
            (0, 0) => before.same_cells(after),
            (dx, dy) => before.translated(&dx.into(), &dy.into())?.same_cells(after),
        })
    }
}

/// What one observation saw. The universe has settled if it recurs or its objects stay apart.
#[derive(Default)]
pub(super) struct Observation {
    /// When the observation began.
    pub time: u64,
    pub recurrence: Option<Recurrence>,
    pub separation: Option<Separation>,
    /// Set only if every cell of the separation belongs to a periodic object.
    forecast: Option<Forecast>,
    pub populations: Vec<BigUint>,
}

impl Observation {
    /// If the objects are proved to stay apart, the separation that shows it and their past encounters.
    pub(super) fn separated(&self) -> Option<(&Separation, &[Encounter])> {
        match (&self.separation, &self.forecast) {
            (Some(separation), Some(Forecast::Apart(encounters))) => Some((separation, encounters)),
            _ => None,
        }
    }

    pub(super) fn is_converging(&self) -> bool {
        matches!(self.forecast, Some(Forecast::Converging))
    }

    /// Steps one generation at a time, for `length` generations or until the outcome is clear.
    pub(super) async fn run(
        context: &Context,
        now: &mut Snapshot,
        length: u64,
        mut tracker: Tracker,
    ) -> Result<Self, Stop> {
        let (anchor, anchor_bounds) = (now.universe.clone(), now.universe.bounds());
        let populations = vec![anchor.population()];
        let mut observation = Self { time: now.time, populations, ..Self::default() };

        tracker.observe(context, now).await?;
        for lag in 1..=length {
            context.advance(now, 1).await?;
            observation.populations.push(now.universe.population());
            if observation.recurrence.is_none()
                && lag % context.background_period() == 0
                && observation.populations.first() == observation.populations.last()
                && let Some(shift) = displacement(context, anchor_bounds.as_ref(), &now.universe)
            {
                let recurrence = Recurrence { period: lag, shift };
                observation.recurrence =
                    recurrence.carries(&anchor, &now.universe)?.then_some(recurrence);
            }
            if let Some(separation) = tracker.observe(context, now).await? {
                observation.forecast = match separation.aperiodic.is_empty() {
                    true => Some(separation.constellation.forecast(context).await?),
                    false => None,
                };
                observation.separation = Some(separation);
                if observation.is_converging() {
                    tracker.stop();
                }
            }
            // On a torus, objects may keep converging and always miss, so there the observation goes on.
            let must_wait = observation.is_converging() && context.topology.grid.is_none();
            let has_recurred = observation.recurrence.is_some() && !tracker.is_active();
            if must_wait || has_recurred || observation.separated().is_some() {
                break;
            }
        }
        Ok(observation)
    }

    /// Once the universe's period is known, tracks it for two periods, which finds objects of longer period.
    pub(super) async fn track_longer(
        &mut self,
        context: &Context,
        now: &mut Snapshot,
    ) -> Result<(), Stop> {
        let (Some(recurrence), Some(separation)) = (self.recurrence, &self.separation) else {
            return Ok(());
        };
        let span = recurrence.period.next_power_of_two();
        let cells = self.populations[0].to_u64().unwrap_or(u64::MAX).saturating_mul(2 * span);
        let is_worth_it =
            separation.constellation.observed < span && cells <= MAX_TRACKED_CELLS as u64;
        if is_worth_it && !separation.aperiodic.is_empty() {
            context.advance(now, now.time % 2).await?;
            let closer = Self::run(context, now, 2 * span, Tracker::new(MAX_TRACKED_CELLS)).await?;
            (self.separation, self.forecast) = (closer.separation, closer.forecast);
        }
        Ok(())
    }
}

/// How far the bounding box has moved, if its size is unchanged and the grid and the tiling allow that shift.
fn displacement(context: &Context, before: Option<&Rect>, now: &Universe) -> Option<Shift> {
    let (Some(before), Some(after)) = (before, now.bounds()) else { return Some((0, 0)) };
    let (dx, dy) = before.shift_to(&after)?;
    let (dx, dy) = (dx.to_i64()?, dy.to_i64()?);
    let is_free = (dx == 0 || context.topology.width().is_none())
        && (dy == 0 || context.topology.height().is_none());
    (is_free && context.is_invariant_under((dx, dy))).then_some((dx, dy))
}
