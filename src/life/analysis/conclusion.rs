//! From a pattern's fate to its report.

use std::rc::Rc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::cells::{Extent, Shift};
use super::census::{self, Tally};
use super::constellation::common_period;
use super::growth::{Engine, Growth};
use super::job::Meter;
use super::lab::{Lab, Moment, Stop};
use super::report::{Cycle, Report, Verdict};
use super::settling::first_settled;
use super::specimen::isolate;
use super::watch::{Fate, Recurrence, Watch, fate};
use crate::life::{Universe, UniverseError};

pub(crate) async fn report(universe: &Universe, meter: Rc<Meter>) -> Result<Report, UniverseError> {
    let mut report = Report {
        verdict: Verdict::Empty,
        name: None,
        apgcode: None,
        bounds: universe.bounds(),
        population: universe.population(),
        final_population: None,
        census: Vec::new(),
        envelope: None,
        cycle: None,
    };
    if universe.is_empty() {
        return Ok(report);
    }
    let lab = Lab::new(universe, meter);
    let start = Moment { universe: universe.clone(), time: 0 };
    let fate = lab.stage(fate(&lab, &start)).await?;
    report.verdict = Verdict::Unknown { generations: lab.furthest() };
    match fate {
        Some(Fate::Grows(growth)) => describe_growth(&lab, growth, &mut report),
        Some(Fate::Settled(watch)) => {
            if let Some(settled) = lab.stage(first_settled(&lab, &start, &watch)).await? {
                describe_ending(&lab, &watch, &settled, &mut report);
                lab.stage(describe_objects(&lab, &watch, &settled, &mut report)).await?;
            }
        }
        None => {}
    }
    Ok(report)
}

fn describe_growth(lab: &Lab, growth: Growth, report: &mut Report) {
    let Growth { period, is_quadratic, engine } = growth;
    let Some(Engine { period, shift, time, extent }) = engine else {
        report.verdict = Verdict::Growing { period, is_quadratic };
        report.cycle =
            Some(Cycle { start: 0, period, shift: (0, 0), focus: report.bounds.clone() });
        return;
    };
    report.verdict = match shift {
        (0, 0) => Verdict::Gun { period },
        _ => Verdict::Puffer { period, shift },
    };
    report.cycle = Some(Cycle { start: time, period, shift, focus: Some(lab.rect(extent)) });
}

/// What stays together in a settled universe.
struct Core {
    period: BigUint,
    /// `None` if it moves, and its period is too long for 64 bits.
    shift: Option<Shift>,
    /// Where it is when it settles, unless it is everything.
    part: Option<Extent>,
}

impl Core {
    fn of(watch: &Watch, time: u64) -> Self {
        let from_objects = watch.scattered().map(|(review, _)| {
            let constellation = &review.constellation;
            let core = constellation.core();
            let period = common_period(&core);
            let shift = core.first().filter(|it| it.moves()).map_or(Some((0, 0)), |it| {
                let laps = (&period / it.period()).to_i64()?;
                Some((it.shift.0.checked_mul(laps)?, it.shift.1.checked_mul(laps)?))
            });
            let since = time as i64 - constellation.epoch as i64;
            let cells = core.iter().flat_map(|object| object.cells_after(since));
            let part = Extent::of(cells).filter(|_| core.len() < constellation.objects.len());
            Self { period, shift, part }
        });
        match (from_objects, watch.recurrence) {
            // On a torus a spaceship also recurs, which is the less useful thing to say of it.
            (Some(core), Some(_)) if core.shift != Some((0, 0)) => core,
            (_, Some(Recurrence { period, shift })) => {
                Self { period: period.into(), shift: Some(shift), part: None }
            }
            (core, None) => core.expect("a settled pattern scatters or recurs"),
        }
    }
}

fn describe_ending(lab: &Lab, watch: &Watch, settled: &Moment, report: &mut Report) {
    let generation = settled.universe.generation().clone();
    if settled.universe.is_empty() {
        report.verdict = Verdict::DiesOut { generation };
        return;
    }
    let Core { period, shift, part } = Core::of(watch, settled.time);
    report.final_population = (settled.time > 0).then(|| settled.universe.population());
    report.cycle = period.to_u64().zip(shift).and_then(|(period, shift)| {
        let focus = part.map(|extent| lab.rect(extent));
        round_the_grid(lab, Cycle { start: settled.time, period, shift, focus })
    });
    report.verdict = match (shift, period.to_u64()) {
        _ if settled.time > 0 || part.is_some() => Verdict::Settles { generation, period },
        (Some((0, 0)), _) if period.is_one() => Verdict::StillLife,
        (Some((0, 0)), _) => Verdict::Oscillator { period },
        (Some(shift), Some(period)) => Verdict::Spaceship { period, shift },
        _ => Verdict::Settles { generation, period },
    };
}

/// A window cannot follow a spaceship across an edge, so the cycle lasts until it has come round.
fn round_the_grid(lab: &Lab, cycle: Cycle) -> Option<Cycle> {
    let (width, height, (dx, dy)) = (lab.space.width(), lab.space.height(), cycle.shift);
    let laps_along = |shift: i64, side: Option<i64>| side.map_or(1, |side| side / side.gcd(&shift));
    let laps = laps_along(dx, width).lcm(&laps_along(dy, height));
    let left = |shift: i64, side: Option<i64>| side.map_or(shift.checked_mul(laps), |_| Some(0));
    let period = cycle.period.checked_mul(laps.unsigned_abs())?;
    Some(Cycle { period, shift: (left(dx, width)?, left(dy, height)?), ..cycle })
}

async fn describe_objects(
    lab: &Lab,
    watch: &Watch,
    settled: &Moment,
    report: &mut Report,
) -> Result<(), Stop> {
    let Some(review) = &watch.review else { return Ok(()) };
    let longest = review.constellation.watched.max(watch.recurrence.map_or(0, |it| it.period));
    report.census = census::take(lab, review, longest).await?;
    let period = match &report.verdict {
        Verdict::StillLife => 1,
        Verdict::Oscillator { period } => period.to_u64().unwrap_or(0),
        Verdict::Spaceship { period, .. } => *period,
        _ => return Ok(()),
    };
    if let Some(cells) = lab.cells(&settled.universe).await?
        && let Some(whole) = isolate(lab, &lab.space.rejoined(cells), period).await?
    {
        report.envelope = (!whole.moves()).then(|| whole.envelope.size());
        let (_, Tally { name, apgcode, .. }) = Tally::of(lab, &whole).await?;
        (report.name, report.apgcode) = (name, apgcode);
    }
    Ok(())
}
