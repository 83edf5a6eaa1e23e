//! Patterns that never settle because they grow: guns, puffers and breeders.
//!
//! Their population, sampled once a period, is a polynomial. That is looked for in a watch, then
//! held against the universe until anything in it has had ample time to run into anything else.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::cells::{Cell, Extent, Shift, clusters};
use super::lab::{HORIZON, Lab, Moment, Stop};
use super::specimen::isolate;
use super::tracker::Review;
use super::watch::Watch;

/// A trend must hold for this many generations for each cell of the pattern's width.
const GENERATIONS_PER_CELL: u64 = 64;
/// The population cannot see symmetry, so an engine's period may be up to this many of its own.
const PERIOD_MULTIPLE: u64 = 4;
/// Enough to know the usual spaceships in a stream.
const LONGEST_STREAM_PERIOD: u64 = 16;

pub(super) struct Growth {
    /// The period of the population's growth.
    pub period: u64,
    pub is_quadratic: bool,
    pub engine: Option<Engine>,
}

/// The one part of a growing pattern that makes the rest: a gun if it stands still, else a puffer.
pub(super) struct Engine {
    pub period: u64,
    pub shift: Shift,
    pub time: u64,
    /// Where it is at that time.
    pub extent: Extent,
}

pub(super) enum Trend {
    None,
    Holds(Growth),
    /// The growth was regular, but by this moment something has happened to it.
    Breaks(Moment),
}

pub(super) async fn trend(lab: &Lab, watch: &Watch, now: &Moment) -> Result<Trend, Stop> {
    let populations: Option<Vec<i128>> =
        watch.populations.iter().map(|population| population.to_u64().map(i128::from)).collect();
    let Some(populations) = populations.filter(|_| !lab.space.is_finite()) else {
        return Ok(Trend::None);
    };
    let Some((degree, period)) = fit(&populations) else { return Ok(Trend::None) };

    // Newton's formula, from the last samples of the watch.
    let base = populations.len() - 1 - degree * period;
    let [start, rate, bend] = [0, 1, 2]
        .map(|order| (order <= degree).then(|| difference(&populations, base, order, period)));
    let expected = |laps: u64| {
        let n = BigInt::from(laps) + degree;
        start.unwrap_or(0) + &n * rate.unwrap_or(0) + &n * (&n - 1) / 2 * bend.unwrap_or(0)
    };
    let period = period as u64;
    let (mut future, mut laps) = (now.clone(), 0);
    while laps * period < span(lab, now).saturating_mul(GENERATIONS_PER_CELL).max(now.time * 4) {
        let leap = laps.max(1);
        lab.advance(&mut future, leap * period).await?;
        laps += leap;
        if BigInt::from(future.universe.population()) != expected(laps) {
            return Ok(Trend::Breaks(future));
        }
    }
    let engine = match &watch.review {
        Some(review) if degree == 1 => engine(lab, review, period).await?,
        _ => None,
    };
    Ok(Trend::Holds(Growth { period, is_quadratic: degree == 2, engine }))
}

/// The lowest degree, and then the shortest period, at which the populations grow as a polynomial.
fn fit(populations: &[i128]) -> Option<(usize, usize)> {
    [1, 2].into_iter().find_map(|degree| {
        let fits = |&period: &usize| {
            let mut starts = 0..populations.len() - (degree + 1) * period;
            starts.all(|start| difference(populations, start, degree + 1, period) == 0)
        };
        let period = (1..=populations.len() / (degree + 2)).find(fits)?;
        (difference(populations, 0, degree, period) > 0).then_some((degree, period))
    })
}

fn difference(values: &[i128], start: usize, order: usize, lag: usize) -> i128 {
    match order.checked_sub(1) {
        None => values[start],
        Some(lower) => {
            difference(values, start + lag, lower, lag) - difference(values, start, lower, lag)
        }
    }
}

/// The furthest that anything could have to go to meet something else.
fn span(lab: &Lab, now: &Moment) -> u64 {
    let pattern = now.universe.bounds().map(|bounds| bounds.width().max(bounds.height()));
    let grid = lab.space.width().max(lab.space.height()).unwrap_or(0).unsigned_abs();
    pattern.and_then(|cells| cells.to_u64()).unwrap_or(HORIZON).max(grid)
}

/// Looks for the first period after which the restless cells are back: either all in place, or
/// those that are not in place all moved alike.
async fn engine(lab: &Lab, review: &Review, growth_period: u64) -> Result<Option<Engine>, Stop> {
    let cells_after =
        async |time| lab.cells(&lab.later(&review.moment, time).await?.universe).await;
    let longest = growth_period * PERIOD_MULTIPLE;
    let (Some(first), Some(last)) = (cells_after(0).await?, cells_after(longest).await?) else {
        return Ok(None);
    };
    let mut restless = review.restless.concat();
    restless.sort_unstable();
    let periods = (1..=longest).filter(|&period| longest.is_multiple_of(period));
    for period in periods.filter(|period| period % lab.physics.beat() == 0) {
        let Some(next) = cells_after(period).await? else { break };
        let gone: Vec<Cell> =
            restless.iter().filter(|cell| next.binary_search(cell).is_err()).copied().collect();
        let (body, shift) = match Extent::of(gone.iter().copied()) {
            // Cells that only ever pile up are no gun.
            None if period == 1 => break,
            None => (&restless, Some((0, 0))),
            Some(extent) => {
                let is_carried = |later: &[Cell], (dx, dy): Shift, laps: i64| {
                    let (there, back) = ((dx * laps, dy * laps), (-dx * laps, -dy * laps));
                    let is_inside = |cell: &Cell| extent.contains(*cell);
                    gone.iter().all(|cell| later.binary_search(&cell.moved(there)).is_ok())
                        && (later.iter().map(|cell| cell.moved(back)).filter(is_inside))
                            .eq(first.iter().copied().filter(is_inside))
                };
                let shift = next.iter().map(|&cell| gone[0].shift_to(cell)).find(|&shift| {
                    shift.0.abs().max(shift.1.abs()) <= period as i64
                        && is_carried(&next, shift, 1)
                        && is_carried(&last, shift, (longest / period) as i64)
                });
                (&gone, shift)
            }
        };
        if let Some(shift) = shift {
            let (time, extent) =
                (review.moment.time, without_stream(lab, body, period, shift).await?);
            return Ok(extent.map(|extent| Engine { period, shift, time, extent }));
        }
    }
    Ok(None)
}

/// The box round an engine, leaving out the spaceships that are on their way from it.
async fn without_stream(
    lab: &Lab,
    cells: &[Cell],
    period: u64,
    (dx, dy): Shift,
) -> Result<Option<Extent>, Stop> {
    let mut body = Vec::new();
    for cluster in clusters(cells) {
        let is_leaving = isolate(lab, &cluster, LONGEST_STREAM_PERIOD).await?.is_some_and(|ship| {
            let (own, engines) = (ship.period() as i64, period as i64);
            ship.moves() && (ship.shift.0 * engines, ship.shift.1 * engines) != (dx * own, dy * own)
        });
        if !is_leaving {
            body.extend(cluster);
        }
    }
    Ok(Extent::of(body).or(Extent::of(cells.iter().copied())))
}
