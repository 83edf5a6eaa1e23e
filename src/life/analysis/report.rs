//! What Identify found, as data and in words.

use std::fmt;

use num_bigint::BigUint;
use num_traits::One;

use super::census::Tally;
use super::motion::{heading, speed};
use super::statistics::Statistics;
use crate::life::Rect;

/// What kind of thing a pattern is. A `generation` is the universe's own number for it, and a
/// `shift` is the cells moved in one period, rightwards and downwards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described once, above")]
pub enum Verdict {
    /// There are no cells.
    Empty,
    /// This is the first generation with no cells.
    DiesOut { generation: BigUint },
    /// Nothing ever changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator { period: BigUint },
    /// It comes back somewhere else.
    Spaceship { period: u64, shift: (i64, i64) },
    /// From this generation on there are only periodic objects that leave each other alone. The
    /// period is that of the ones that stay behind.
    Settles { generation: BigUint, period: BigUint },
    /// It grows steadily from a source that stays in place.
    Gun { period: u64 },
    /// It grows steadily from a source that moves.
    Puffer { period: u64, shift: (i64, i64) },
    /// It grows steadily in some other way, or as the square of time.
    Growing { period: u64, is_quadratic: bool },
    /// Nothing was proved in this many generations, after which the effort limit was reached.
    Unknown { generations: u64 },
}

impl Verdict {
    /// The shift and the period of a spaceship or a puffer.
    pub(super) fn motion(&self) -> Option<((i64, i64), u64)> {
        match *self {
            Self::Spaceship { shift, period } | Self::Puffer { shift, period } => {
                Some((shift, period))
            }
            _ => None,
        }
    }
}

/// The generations and the camera movement with which a film of the pattern loops.
#[derive(Clone, Debug)]
pub(crate) struct Cycle {
    /// How many generations pass before the loop starts.
    pub start: u64,
    pub period: u64,
    pub shift: (i64, i64),
    /// The bounding box of the repeating part at `start`, or `None` if the whole universe repeats.
    pub focus: Option<Rect>,
}

/// All that Identify found. It displays as `life --identify` prints it, and serialises as
/// `--json` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What kind of thing the pattern is.
    pub verdict: Verdict,
    /// What a well-known still life, oscillator or spaceship is called.
    pub name: Option<&'static str>,
    /// The canonical code of a still life, oscillator or spaceship: see [`Tally::apgcode`].
    pub apgcode: Option<String>,
    /// The bounding box of the pattern as it was given.
    pub bounds: Option<Rect>,
    /// Its population as it was given.
    pub population: BigUint,
    /// Its population once it has settled, if that is later.
    pub final_population: Option<BigUint>,
    /// The objects that are left in the end, commonest first. It is empty if the pattern does not
    /// settle, or if the counting was given up.
    pub census: Vec<Tally>,
    /// Whether the pattern settles, but its objects were too many, or too entangled, to tell apart.
    pub has_given_up_census: bool,
    /// The statistics of a still life, oscillator or spaceship, unless it is too large.
    pub statistics: Option<Statistics>,
    /// The size of the box that holds every phase.
    pub(super) envelope: Option<(u64, u64)>,
    pub(crate) cycle: Option<Cycle>,
}

impl Report {
    /// The verdict in one sentence, such as "Oscillator with period 3".
    pub fn headline(&self) -> String {
        let moving =
            |&shift, &period| format!("moving {} at {}", heading(shift), speed(shift, period));
        match &self.verdict {
            Verdict::Empty => "Empty".into(),
            Verdict::DiesOut { generation } => format!("Dies out at generation {generation}"),
            Verdict::StillLife => "Still life".into(),
            Verdict::Oscillator { period } => format!("Oscillator with period {period}"),
            Verdict::Spaceship { period, shift } => {
                format!("Spaceship with period {period}, {}", moving(shift, period))
            }
            Verdict::Settles { .. } if self.final_population.is_none() => {
                "Already settled into objects that move apart".into()
            }
            Verdict::Settles { generation, .. } => format!("Settles at generation {generation}"),
            Verdict::Gun { period } => format!("Gun with period {period}"),
            Verdict::Puffer { period, shift } => {
                format!("Puffer with period {period}, {}", moving(shift, period))
            }
            Verdict::Growing { period, is_quadratic } => {
                let how = if *is_quadratic { "quadratically" } else { "linearly" };
                format!("Grows {how}, with period {period}")
            }
            Verdict::Unknown { generations } => {
                format!("Not identified: no period found in {generations} generations")
            }
        }
    }

    /// The other findings, apart from the census, as the labels and values of a table.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let size = self.bounds.as_ref().map(|bounds| (bounds.width(), bounds.height()));
        let envelope = self.envelope.filter(|&(w, h)| size != Some((w.into(), h.into())));
        let bounds = self.bounds.as_ref().map(|bounds| {
            let Rect { left, top, .. } = bounds;
            format!("{} x {}, top left at ({left}, {top})", bounds.width(), bounds.height())
        });
        let shift = self.verdict.motion().map(|it| it.0);
        let final_period = match &self.verdict {
            Verdict::Settles { period, .. } if !period.is_one() => Some(period),
            _ => None,
        };
        let facts = [
            ("Name", self.name.map(str::to_owned)),
            ("apgcode", self.apgcode.clone()),
            ("Population", Some(self.population.to_string())),
            ("Bounding box", bounds),
            ("Over all phases", envelope.map(|(width, height)| format!("{width} x {height}"))),
            ("Shift per period", shift.map(|(dx, dy)| format!("({dx}, {dy})"))),
            ("Final population", self.final_population.as_ref().map(BigUint::to_string)),
            ("Final period", final_period.map(BigUint::to_string)),
            (
                "Census",
                self.has_given_up_census.then(|| "gave up telling the objects apart".into()),
            ),
        ];
        let facts = facts.into_iter().chain(self.statistics.iter().flat_map(figures));
        facts.filter_map(|(label, value)| Some((label, value?))).collect()
    }
}

fn figures(statistics: &Statistics) -> Vec<(&'static str, Option<String>)> {
    let Statistics { heat, min_population: min, max_population: max, .. } = statistics;
    let share = |share: Option<f64>| share.map(|it| format!("{it:.2}"));
    let changes = *heat > 0.0;
    let mut figures = vec![
        ("Population range", changes.then(|| format!("{min} to {max}"))),
        ("Mod", statistics.modulus.filter(|_| changes).map(|it| it.to_string())),
        ("Heat", changes.then(|| format!("{heat:.1}"))),
        ("Volatility", share(statistics.volatility)),
        ("At full period", share(statistics.strict_volatility)),
    ];
    figures.extend(statistics.rule_ranges.iter().map(|range| {
        let label = if range.kind == "isotropic" { "Isotropic rules" } else { "Rules" };
        (label, Some(format!("{} to {}", range.min, range.max)))
    }));
    figures
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        for (label, value) in self.facts() {
            writeln!(f, "  {:<17} {value}", format!("{label}:"))?;
        }
        if let Some(map) = self.statistics.as_ref().and_then(Statistics::period_map_text) {
            writeln!(f, "Each cell's period")?;
            map.lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        let Some(commonest) = self.census.first() else { return Ok(()) };
        let digits = commonest.count.to_string().len();
        let letters = self.census.iter().map(|it| it.label().len()).max().unwrap_or(0);
        writeln!(f, "Census")?;
        for tally in &self.census {
            let (count, label) = (tally.count, tally.label());
            let apgcode = tally.apgcode.as_deref().unwrap_or_default();
            let row = format!("  {count:>digits$} {label:<letters$}  {apgcode}");
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}
