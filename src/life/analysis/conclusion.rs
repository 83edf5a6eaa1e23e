//! From a pattern's outcome to its report.

use std::rc::Rc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::cells::{Extent, Shift};
use super::census::{self, Tally};
use super::code::canonical_form;
use super::constellation::common_period;
use super::context::{Context, STAGE_BUDGET, Snapshot, Stop};
use super::growth::Growth;
use super::object::{Alone, in_place, isolate, run_alone};
use super::observation::{Observation, Recurrence};
use super::outcome::{Outcome, outcome};
use super::report::{Cycle, Report, Verdict};
use super::settling::first_settled;
use super::source::Source;
use super::statistics::Statistics;
use super::walls::Walls;
use crate::life::job::{Effort, Meter};
use crate::life::{Universe, UniverseError};

/// A pattern that is run for this many generations, and is still within an object's limit on cells, is a small one.
const TRIAL_LENGTH: u64 = 1 << 10;

pub(crate) async fn report(
    mut universe: Universe,
    meter: Rc<Meter>,
    budget: Effort,
) -> Result<Report, UniverseError> {
    universe.clear_pastes();
    let live = universe.live_cells()?;
    let mut report = Report {
        verdict: Verdict::Empty,
        name: None,
        apgcode: None,
        bounds: live.bounds(),
        population: universe.population(),
        final_population: None,
        census: Vec::new(),
        has_given_up_census: false,
        statistics: None,
        envelope: None,
        cycle: None,
    };
    if live.is_empty() {
        return Ok(report);
    }
    let (universe, walls) = Walls::of(&universe, &live)?;
    let mut context = Context::new(&universe, meter, budget);
    context.walls = walls;
    let start = Snapshot { universe, time: 0 };
    let outcome = context.budgeted(outcome(&context, &start)).await?;
    report.verdict = Verdict::Unknown { generations: context.furthest() };
    match outcome {
        Some(Outcome::Grows(growth)) => describe_growth(growth, &mut report),
        Some(Outcome::Settled(observation)) => {
            if let Some(settled) =
                context.budgeted(first_settled(&context, &start, &observation)).await?
            {
                describe_ending(&context, &observation, &settled, &mut report);
                let counting = count_objects(&context, &observation, &settled);
                let census = context.budgeted(counting).await?.flatten();
                report.has_given_up_census =
                    census.is_none() && !matches!(report.verdict, Verdict::DiesOut { .. });
                report.census = census.unwrap_or_default();
                context.budgeted(describe_whole(&context, &settled, &mut report)).await?;
            }
        }
        None => {}
    }
    Ok(report)
}

/// The `apgcode` of the pattern's report. Only a pattern that recurs as a whole has one, so the fate of any other is
/// not looked for unless it is small.
pub(crate) async fn apgcode_of(mut universe: Universe) -> Result<Option<String>, UniverseError> {
    universe.clear_pastes();
    let (walled, walls) = Walls::of(&universe, &universe.live_cells()?)?;
    let context = Context::new(&walled, Rc::default(), STAGE_BUDGET);
    let shortcut = context.budgeted(async {
        let Some(cells) = context.cells(&walled).await? else { return Ok(Some(None)) };
        if !walls.count.is_zero() {
            return Ok(None);
        }
        Ok(match run_alone(&context, &context.topology.rejoined(cells), TRIAL_LENGTH).await? {
            Alone::NeverAnObject => Some(None),
            Alone::Recur(whole) if context.topology.grid.is_none() => {
                Some(canonical_form(&context, &whole).await?.map(|it| it.0))
            }
            Alone::Recur(_) | Alone::Undecided => None,
        })
    });
    match shortcut.await?.flatten() {
        Some(apgcode) => Ok(apgcode),
        None => Ok(report(universe, Rc::default(), STAGE_BUDGET).await?.apgcode),
    }
}

fn describe_growth(growth: Growth, report: &mut Report) {
    let Growth { period, is_quadratic, source } = growth;
    let Some(Source { period, shift, time, bounds }) = source else {
        report.verdict = Verdict::Growing { period, is_quadratic };
        report.cycle =
            Some(Cycle { start: 0, period, shift: (0, 0), focus: report.bounds.clone() });
        return;
    };
    report.verdict = match shift {
        (0, 0) => Verdict::Gun { period },
        _ => Verdict::Puffer { period, shift },
    };
    report.cycle = Some(Cycle { start: time, period, shift, focus: Some(bounds) });
}

/// The part of a settled universe that stays together, while any spaceships leave it.
struct Remainder {
    period: BigUint,
    /// `None` if it moves, and its period is too long for 64 bits.
    shift: Option<Shift>,
    /// Its bounding box when the universe settles, or `None` if it is the whole universe.
    part: Option<Extent>,
}

impl Remainder {
    fn of(observation: &Observation, walls: &Walls, time: u64) -> Self {
        let from_objects = observation.separated().map(|(separation, _)| {
            let constellation = &separation.constellation;
            let objects: Vec<_> =
                constellation.objects.iter().filter(|it| it.has_live_cells(walls)).collect();
            // The remainder is the stationary objects or, if there are none, those that move with the largest.
            let leader = objects.iter().max_by_key(|it| {
                let (across, down) = (it.shift.0.abs(), it.shift.1.abs());
                (!it.moves(), it.phases[0].len(), it.period(), across.max(down), across.min(down))
            });
            let mut remainder = objects.to_vec();
            remainder.retain(|it| leader.is_some_and(|leader| it.has_velocity_of(leader)));
            let period = common_period(&remainder);
            let shift = remainder.first().filter(|it| it.moves()).map_or(Some((0, 0)), |it| {
                let laps = (&period / it.period()).to_i64()?;
                Some((it.shift.0.checked_mul(laps)?, it.shift.1.checked_mul(laps)?))
            });
            let since = time as i64 - constellation.epoch as i64;
            let cells = remainder.iter().flat_map(|object| object.cells_after(since));
            let part = Extent::of(cells).filter(|_| remainder.len() < objects.len());
            Self { period, shift, part }
        });
        match (from_objects, observation.recurrence) {
            // On a torus a spaceship also counts as an oscillator, but it is more useful to report it as a spaceship.
            (Some(remainder), Some(_)) if remainder.shift != Some((0, 0)) => remainder,
            (_, Some(Recurrence { period, shift })) => {
                Self { period: period.into(), shift: Some(shift), part: None }
            }
            (remainder, None) => remainder.expect("a settled pattern separates or recurs"),
        }
    }
}

fn describe_ending(
    context: &Context,
    observation: &Observation,
    settled: &Snapshot,
    report: &mut Report,
) {
    let generation = settled.universe.generation().clone();
    let population = settled.universe.population() - &context.walls.count;
    if population.is_zero() {
        report.verdict = Verdict::DiesOut { generation };
        return;
    }
    let Remainder { period, shift, part } =
        Remainder::of(observation, &context.walls, settled.time);
    report.final_population = (settled.time > 0).then_some(population);
    report.cycle = period.to_u64().zip(shift).and_then(|(period, shift)| {
        let focus = part.map(|extent| context.rect(extent));
        round_the_grid(context, Cycle { start: settled.time, period, shift, focus })
    });
    report.verdict = match (shift, period.to_u64()) {
        _ if settled.time > 0 || part.is_some() => Verdict::Settles { generation, period },
        (Some((0, 0)), _) if period.is_one() => Verdict::StillLife,
        (Some((0, 0)), _) => Verdict::Oscillator { period },
        (Some(shift), Some(period)) => Verdict::Spaceship { period, shift },
        _ => Verdict::Settles { generation, period },
    };
}

/// On a torus the camera cannot follow a spaceship across an edge, so the cycle is extended until the ship is back.
fn round_the_grid(context: &Context, cycle: Cycle) -> Option<Cycle> {
    let (width, height, (dx, dy)) =
        (context.topology.width(), context.topology.height(), cycle.shift);
    let laps_along = |shift: i64, side: Option<i64>| side.map_or(1, |side| side / side.gcd(&shift));
    let laps = laps_along(dx, width).lcm(&laps_along(dy, height));
    let left = |shift: i64, side: Option<i64>| side.map_or(shift.checked_mul(laps), |_| Some(0));
    let period = cycle.period.checked_mul(laps.unsigned_abs())?;
    Some(Cycle { period, shift: (left(dx, width)?, left(dy, height)?), ..cycle })
}

async fn count_objects(
    context: &Context,
    observation: &Observation,
    settled: &Snapshot,
) -> Result<Option<Vec<Tally>>, Stop> {
    let Some(separation) = &observation.separation else { return Ok(None) };
    let recurrence = observation.recurrence.map_or(0, |it| it.period);
    let longest = separation.constellation.observed.max(recurrence);
    census::take(context, separation, longest, settled.time).await
}

/// Names and measures a still life, an oscillator or a spaceship.
async fn describe_whole(
    context: &Context,
    settled: &Snapshot,
    report: &mut Report,
) -> Result<(), Stop> {
    let period = match &report.verdict {
        Verdict::StillLife => Some(1),
        Verdict::Oscillator { period } => period.to_u64(),
        Verdict::Spaceship { period, .. } => Some(*period),
        _ => None,
    };
    let (Some(period), Some(mut cells)) = (period, context.cells(&settled.universe).await?) else {
        return Ok(());
    };
    cells.retain(|cell| context.walls.is_live(cell) || report.verdict.motion().is_none());
    let alone = isolate(context, &context.topology.rejoined(cells), period).await?;
    let mut alone =
        alone.filter(|it| it.period() == period).and_then(|it| it.without(&context.walls));
    if context.topology.grid.is_some()
        && let Some(whole) = &alone
    {
        // On the unbounded plane the cells may have the same period but other phases, so compare the two.
        let seen = in_place(context, settled, period + 1).await?;
        let acts_alike = seen.is_none_or(|seen| seen.is_made_of(&[whole], (0, 0), context));
        alone = alone.filter(|_| acts_alike);
    }
    if let Some(whole) = alone {
        report.envelope = (!whole.moves()).then(|| whole.envelope.size());
        let Tally { name, apgcode, .. } = Tally::of(context, &whole).await?;
        (report.name, report.apgcode) = (name, apgcode);
        report.statistics = Some(Statistics::of(context, &whole, true).await?);
    } else if context.topology.grid.is_some()
        && report.verdict.motion().is_none()
        && let Some(whole) =
            in_place(context, settled, period).await?.and_then(|it| it.without(&context.walls))
    {
        report.statistics = Some(Statistics::of(context, &whole, false).await?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::life::engine::tests::for_all;
    use crate::life::job::complete;

    #[test]
    fn the_shortcut_to_an_apgcode_agrees_with_the_report() {
        let rule = "B3/S23|B3/S23:T8,8|B3/S23:P5,5|B3/S23History|B/S01234|B01245/S0125:T8,8";
        for_all(60, (rule, vec((-2i64..2, -1i64..2), 1..9)), |(rule, cells)| {
            let mut universe = Universe::with_rule(rule.parse().expect("a valid rule"));
            universe.set_cells(cells.iter().map(|&(x, y)| (x, y, 1))).expect("cells on the grid");
            universe.advance(cells.len()).expect("room to run");
            let report = complete(report(universe.clone(), Rc::default(), STAGE_BUDGET / 100));
            let apgcode = complete(apgcode_of(universe)).expect("room to run");
            assert_eq!(apgcode, report.expect("room to run").apgcode);
        });
    }

    #[test]
    fn a_large_soup_is_not_run_far_for_its_apgcode() {
        let (mut soup, mut random) = (Universe::new(), fastrand::Rng::with_seed(1));
        let cells = (0..160_000).map(|it| (it % 400, it / 400, random.u8(0..2)));
        soup.set_cells(cells).expect("cells on the plane");
        assert_eq!(complete(apgcode_of(soup.clone())).expect("room to run"), None);
        assert!(soup.work_spent() < 50_000_000, "{}", soup.work_spent());
    }
}
