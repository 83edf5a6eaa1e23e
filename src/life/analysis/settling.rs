//! The first generation from which a settled pattern is nothing but its final objects.

use super::constellation::Constellation;
use super::context::{Context, Snapshot, Stop};
use super::encounter::doubtful_times;
use super::observation::Observation;

pub(super) async fn first_settled(
    context: &Context,
    start: &Snapshot,
    observation: &Observation,
) -> Result<Snapshot, Stop> {
    let Some((separation, encounters)) = observation.separated() else {
        let recurrence = observation.recurrence.expect("a settled pattern separates or recurs");
        let recurs = async |snapshot: &Snapshot| {
            let later = context.later(snapshot, recurrence.period).await?;
            recurrence.carries(&snapshot.universe, &later.universe)
        };
        return bisect(context, start.clone(), observation.time, recurs).await;
    };
    let constellation = &separation.constellation;
    let is_final = async |snapshot: &Snapshot| matches(context, constellation, snapshot).await;
    let mut first = bisect(context, start.clone(), constellation.epoch, &is_final).await?;
    // A passing spaceship can disturb something that then recovers, which bisection may miss.
    let objects = (&constellation.objects[..], constellation.epoch);
    let doubtful = doubtful_times(context, objects, encounters, first.time).await?;
    'search: loop {
        let mut now = first.clone();
        for times in &doubtful {
            while now.time <= *times.end() {
                let leap = times.start().saturating_sub(now.time) + 1;
                context.advance(&mut now, leap).await?;
                if !is_final(&now).await? {
                    first = bisect(context, now, constellation.epoch, &is_final).await?;
                    continue 'search;
                }
            }
        }
        return Ok(first);
    }
}

async fn matches(
    context: &Context,
    constellation: &Constellation,
    snapshot: &Snapshot,
) -> Result<bool, Stop> {
    let expected = constellation.cells_at(snapshot.time, context.topology);
    context.charge(expected.len()).await?;
    Ok(snapshot.universe.population() == expected.len().into()
        && context.cells(&snapshot.universe).await? == Some(expected))
}

/// The earliest snapshot from `low` on for which `holds` is true. It must be true at time `high`.
async fn bisect(
    context: &Context,
    mut low: Snapshot,
    mut high: u64,
    holds: impl AsyncFn(&Snapshot) -> Result<bool, Stop>,
) -> Result<Snapshot, Stop> {
    if holds(&low).await? {
        return Ok(low);
    }
    while high - low.time > 1 {
        // HashLife is quickest at leaps of a power of two.
        let middle = context.later(&low, 1 << (high - low.time - 1).ilog2()).await?;
        if holds(&middle).await? {
            high = middle.time;
        } else {
            low = middle;
        }
    }
    context.later(&low, 1).await
}
