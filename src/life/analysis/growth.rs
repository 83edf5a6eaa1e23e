//! Patterns that never settle because they grow: guns, puffers and breeders.
//!
//! Their population, sampled once a period, is a polynomial in time. One is fitted to an observation, and then checked
//! for long enough that any two parts of the pattern could have collided.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::context::{Context, MAX_OFFSET, Snapshot, Stop};
use super::observation::Observation;
use super::source::{self, Source};

/// The polynomial must hold for this many generations per cell of the pattern's width.
const GENERATIONS_PER_CELL: u64 = 64;

pub(super) struct Growth {
    /// The period of the population's growth.
    pub period: u64,
    pub is_quadratic: bool,
    pub source: Option<Source>,
}

pub(super) enum Trend {
    None,
    Holds(Growth),
    /// The population left the polynomial, at or before this snapshot.
    Breaks(Snapshot),
}

pub(super) async fn trend(
    context: &Context,
    observation: &Observation,
    now: &Snapshot,
) -> Result<Trend, Stop> {
    let first = BigInt::from(observation.populations[0].clone());
    let gain = |population: &BigUint| BigInt::from(population.clone()) - &first;
    let populations: Option<Vec<i128>> =
        observation.populations.iter().map(|it| gain(it).to_i64().map(i128::from)).collect();
    let Some(populations) = populations.filter(|_| !context.topology.is_finite()) else {
        return Ok(Trend::None);
    };
    let Some((degree, period)) = fit(&populations) else { return Ok(Trend::None) };

    // Extrapolate from the observation's last samples, by Newton's forward difference formula.
    let base = populations.len() - 1 - degree * period;
    let [start, rate, bend] = [0, 1, 2]
        .map(|order| (order <= degree).then(|| difference(&populations, base, order, period)));
    let expected = |laps: &BigUint| {
        let n = BigInt::from(laps + degree);
        start.unwrap_or(0) + &n * rate.unwrap_or(0) + &n * (&n - 1) / 2 * bend.unwrap_or(0)
    };
    let period = period as u64;
    let enough = (span(context, now) * GENERATIONS_PER_CELL).max((now.time * 4).into());
    let (mut universe, mut laps) = (now.universe.clone(), BigUint::ZERO);
    while &laps * period < enough {
        let leap = laps.clone().max(1_u8.into());
        context.run(&mut universe, &leap * period, drop).await?;
        laps += leap;
        if gain(&universe.population()) != expected(&laps) {
            let time = (laps * period + now.time).to_u64().filter(|&time| time <= MAX_OFFSET);
            return Ok(Trend::Breaks(Snapshot { universe, time: time.ok_or(Stop::Exhausted)? }));
        }
    }
    let source = match &observation.separation {
        _ if degree > 1 => None,
        Some(separation) => source::among(context, separation, period, None).await?,
        None => source::in_large(context, now, period).await?,
    };
    Ok(Trend::Holds(Growth { period, is_quadratic: degree == 2, source }))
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

/// An upper bound on the distance between two parts of the pattern that could meet.
fn span(context: &Context, now: &Snapshot) -> BigUint {
    let pattern = now.universe.bounds().map(|bounds| bounds.width().max(bounds.height()));
    let grid = context.topology.width().max(context.topology.height()).unwrap_or(0).unsigned_abs();
    pattern.unwrap_or_default().max(grid.into())
}
