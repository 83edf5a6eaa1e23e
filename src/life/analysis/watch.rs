//! The search for a pattern's fate: watch closely for a while, leap ahead, and watch for longer.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::cells::Shift;
use super::constellation::Outlook;
use super::growth::{self, Growth, Trend};
use super::lab::{Lab, Moment, Stop};
use super::tracker::{MAX_TRACKED_CELLS, Review, Tracker};
use crate::life::{Rect, Universe};

const SHORTEST_WATCH: u64 = 64;
const LONGEST_WATCH: u64 = 1 << 20;
/// Tracking this many cells costs about as much as running the universe for a generation.
const TRACKED_CELLS_PER_GENERATION: usize = 192;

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

/// What one watch saw. The universe has settled if it recurs or its objects stay apart.
pub(super) struct Watch {
    /// When the watch began.
    pub time: u64,
    pub recurrence: Option<Recurrence>,
    pub review: Option<Review>,
    /// Known if the review accounts for every cell.
    outlook: Option<Outlook>,
    pub populations: Vec<BigUint>,
}

impl Watch {
    /// If the objects are proved to stay apart, the review that shows it and their past encounters.
    pub(super) fn scattered(&self) -> Option<(&Review, &[RangeInclusive<u64>])> {
        match (&self.review, &self.outlook) {
            (Some(review), Some(Outlook::Clear(encounters))) => Some((review, encounters)),
            _ => None,
        }
    }

    fn is_converging(&self) -> bool {
        matches!(self.outlook, Some(Outlook::Converging))
    }

    /// Goes a generation at a time, until that has nothing more to show or `length` is up.
    async fn keep(
        lab: &Lab,
        now: &mut Moment,
        length: u64,
        mut tracker: Tracker,
    ) -> Result<Self, Stop> {
        let (anchor, anchor_bounds) = (now.universe.clone(), now.universe.bounds());
        let populations = vec![anchor.population()];
        let mut watch =
            Self { time: now.time, recurrence: None, review: None, outlook: None, populations };

        tracker.observe(lab, now).await?;
        for lag in 1..=length {
            lab.advance(now, 1).await?;
            watch.populations.push(now.universe.population());
            if watch.recurrence.is_none()
                && lag % lab.physics.beat() == 0
                && watch.populations.first() == watch.populations.last()
                && let Some(shift) = displacement(lab, anchor_bounds.as_ref(), &now.universe)
            {
                let recurrence = Recurrence { period: lag, shift };
                watch.recurrence =
                    recurrence.carries(&anchor, &now.universe)?.then_some(recurrence);
            }
            if let Some(review) = tracker.observe(lab, now).await? {
                watch.outlook = match review.restless.is_empty() {
                    true => Some(review.constellation.outlook(lab).await?),
                    false => None,
                };
                watch.review = Some(review);
                if watch.is_converging() {
                    tracker.stop();
                }
            }
            // Round a bounded grid, things may converge for ever and always miss.
            let must_wait = watch.is_converging() && lab.space.0.is_none();
            let has_recurred = watch.recurrence.is_some() && !tracker.is_active();
            if must_wait || has_recurred || watch.scattered().is_some() {
                break;
            }
        }
        Ok(watch)
    }

    /// Once the period is known, tracks for as long as it takes to find every object.
    async fn look_closer(&mut self, lab: &Lab, now: &mut Moment) -> Result<(), Stop> {
        let (Some(recurrence), Some(review)) = (self.recurrence, &self.review) else {
            return Ok(());
        };
        let span = recurrence.period.next_power_of_two();
        let cells = self.populations[0].to_u64().unwrap_or(u64::MAX).saturating_mul(2 * span);
        let is_worth_it = review.constellation.watched < span && cells <= MAX_TRACKED_CELLS as u64;
        if is_worth_it && !review.restless.is_empty() {
            lab.advance(now, now.time % 2).await?;
            let closer = Self::keep(lab, now, 2 * span, Tracker::new(MAX_TRACKED_CELLS)).await?;
            (self.review, self.outlook) = (closer.review, closer.outlook);
        }
        Ok(())
    }
}

/// How far the bounding box has moved, if it is the same size and free to move so.
fn displacement(lab: &Lab, before: Option<&Rect>, now: &Universe) -> Option<Shift> {
    let (Some(before), Some(after)) = (before, now.bounds()) else { return Some((0, 0)) };
    let moved = |start: BigInt, end: BigInt| if start == end { start.to_i64() } else { None };
    let dx = moved(after.left - &before.left, after.right - &before.right)?;
    let dy = moved(after.top - &before.top, after.bottom - &before.bottom)?;
    let is_free =
        (dx == 0 || lab.space.width().is_none()) && (dy == 0 || lab.space.height().is_none());
    is_free.then_some((dx, dy))
}

pub(super) enum Fate {
    Settled(Box<Watch>),
    Grows(Growth),
}

pub(super) async fn fate(lab: &Lab, start: &Moment) -> Result<Fate, Stop> {
    // Leaping is far cheaper than watching, though less so on a bounded grid.
    let leap_ratio = if lab.space.0.is_some() { 4 } else { 16 };
    let mut now = start.clone();
    let mut patience = SHORTEST_WATCH;
    loop {
        let length = (patience / leap_ratio).clamp(SHORTEST_WATCH, LONGEST_WATCH);
        let tracker = Tracker::new(length as usize * TRACKED_CELLS_PER_GENERATION);
        let mut watch = Watch::keep(lab, &mut now, length, tracker).await?;
        if watch.recurrence.is_some() {
            watch.look_closer(lab, &mut now).await?;
        }
        if watch.recurrence.is_some() || watch.scattered().is_some() {
            return Ok(Fate::Settled(Box::new(watch)));
        }
        match growth::trend(lab, &watch, &now).await? {
            Trend::Holds(growth) => return Ok(Fate::Grows(growth)),
            Trend::Breaks(moment) => now = moment,
            Trend::None => {}
        }
        if lab.space.0.is_some() || !watch.is_converging() {
            patience = patience.saturating_mul(2);
        }
        // Watches begin at even times, so that a flashing background is always in the same phase.
        let leap = (watch.time * 2).max(now.time.next_multiple_of(2)) - now.time;
        lab.advance(&mut now, leap).await?;
    }
}
