//! The first generation from which a settled pattern is nothing but its final objects.

use super::constellation::Constellation;
use super::lab::{Lab, Moment, Stop};
use super::watch::Watch;

pub(super) async fn first_settled(
    lab: &Lab,
    start: &Moment,
    watch: &Watch,
) -> Result<Moment, Stop> {
    let Some((review, encounters)) = watch.scattered() else {
        let recurrence = watch.recurrence.expect("a settled pattern scatters or recurs");
        let recurs = async |moment: &Moment| {
            let later = lab.later(moment, recurrence.period).await?;
            recurrence.carries(&moment.universe, &later.universe)
        };
        return bisect(lab, start.clone(), watch.time, recurs).await;
    };
    let constellation = &review.constellation;
    let is_final = async |moment: &Moment| matches(lab, constellation, moment).await;
    let mut earliest = start.clone();
    // A passing spaceship can disturb something that then recovers, which bisection may miss.
    'search: loop {
        let first = bisect(lab, earliest, constellation.epoch, &is_final).await?;
        let mut now = first.clone();
        for times in encounters {
            while now.time <= *times.end() {
                let leap = times.start().saturating_sub(now.time) + 1;
                lab.advance(&mut now, leap).await?;
                if !is_final(&now).await? {
                    earliest = now;
                    continue 'search;
                }
            }
        }
        return Ok(first);
    }
}

async fn matches(lab: &Lab, constellation: &Constellation, moment: &Moment) -> Result<bool, Stop> {
    let expected = constellation.cells_at(moment.time, lab.space);
    lab.handle(expected.len()).await?;
    Ok(moment.universe.population() == expected.len().into()
        && lab.cells(&moment.universe).await? == Some(expected))
}

/// The first moment from `low` at which something holds, given that it does at time `high`.
async fn bisect(
    lab: &Lab,
    mut low: Moment,
    mut high: u64,
    holds: impl AsyncFn(&Moment) -> Result<bool, Stop>,
) -> Result<Moment, Stop> {
    if holds(&low).await? {
        return Ok(low);
    }
    while high - low.time > 1 {
        // HashLife is quickest at leaps of a power of two.
        let middle = lab.later(&low, 1 << (high - low.time - 1).ilog2()).await?;
        if holds(&middle).await? {
            high = middle.time;
        } else {
            low = middle;
        }
    }
    lab.later(&low, 1).await
}
