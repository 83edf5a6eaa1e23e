//! A report as plain data, for JSON and JavaScript.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

use super::motion::speed;
use super::{Report, Statistics, Verdict};

const VERSION: u32 = 1;

/// A whole number, as decimal text if it is too large for JavaScript to hold exactly.
#[derive(Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(untagged)]
enum WholeNumber {
    Small(i64),
    Large(String),
}

fn whole(number: impl Into<BigInt>) -> WholeNumber {
    let number = number.into();
    match number.to_i64().filter(|small| small.unsigned_abs() < 1 << f64::MANTISSA_DIGITS) {
        Some(small) => WholeNumber::Small(small),
        None => WholeNumber::Large(number.to_string()),
    }
}

/// What Identify found. A key that does not apply has no value.
#[derive(Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Identification {
    version: u32,
    kind: PatternKind,
    headline: String,
    period: Option<WholeNumber>,
    /// The cells moved in a period, rightwards and downwards.
    shift: Option<(i64, i64)>,
    speed: Option<String>,
    /// The generation at which it dies out or settles.
    generation: Option<WholeNumber>,
    name: Option<String>,
    apgcode: Option<String>,
    population: WholeNumber,
    final_population: Option<WholeNumber>,
    /// The left, top, right and bottom, edges included.
    bounds: Option<[WholeNumber; 4]>,
    statistics: Option<Statistics>,
    census: Vec<CensusRow>,
    /// The census is empty because the objects could not be told apart.
    census_given_up: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
enum PatternKind {
    Empty,
    #[serde(rename = "dies out")]
    DiesOut,
    #[serde(rename = "still life")]
    StillLife,
    Oscillator,
    Spaceship,
    Settles,
    Gun,
    Puffer,
    #[serde(rename = "linear growth")]
    LinearGrowth,
    #[serde(rename = "quadratic growth")]
    QuadraticGrowth,
    Unknown,
}

#[derive(Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
struct CensusRow {
    apgcode: Option<String>,
    name: Option<String>,
    count: u64,
}

impl From<&Report> for Identification {
    fn from(report: &Report) -> Self {
        use PatternKind as Kind;
        let big = |&period: &u64| Some(BigUint::from(period));
        let (kind, period, generation) = match &report.verdict {
            Verdict::Empty => (Kind::Empty, None, None),
            Verdict::DiesOut { generation } => (Kind::DiesOut, None, Some(generation)),
            Verdict::StillLife => (Kind::StillLife, big(&1), None),
            Verdict::Oscillator { period } => (Kind::Oscillator, Some(period.clone()), None),
            Verdict::Spaceship { period, .. } => (Kind::Spaceship, big(period), None),
            Verdict::Settles { generation, period } => {
                (Kind::Settles, Some(period.clone()), Some(generation))
            }
            Verdict::Gun { period } => (Kind::Gun, big(period), None),
            Verdict::Puffer { period, .. } => (Kind::Puffer, big(period), None),
            Verdict::Growing { period, is_quadratic: false } => {
                (Kind::LinearGrowth, big(period), None)
            }
            Verdict::Growing { period, is_quadratic: true } => {
                (Kind::QuadraticGrowth, big(period), None)
            }
            Verdict::Unknown { .. } => (Kind::Unknown, None, None),
        };
        let motion = report.verdict.motion();
        let edges = report.bounds.clone().map(|it| [it.left, it.top, it.right, it.bottom]);
        let census = report.census.iter().map(|tally| CensusRow {
            apgcode: tally.apgcode.clone(),
            name: tally.name.map(str::to_owned),
            count: tally.count,
        });
        Self {
            version: VERSION,
            kind,
            headline: report.headline(),
            period: period.map(whole),
            shift: motion.map(|it| it.0),
            speed: motion.map(|(shift, period)| speed(shift, period)),
            generation: generation.cloned().map(whole),
            name: report.name.map(str::to_owned),
            apgcode: report.apgcode.clone(),
            population: whole(report.population.clone()),
            final_population: report.final_population.clone().map(whole),
            bounds: edges.map(|it| it.map(whole)),
            statistics: report.statistics.clone(),
            census: census.collect(),
            census_given_up: report.has_given_up_census,
        }
    }
}

/// As `life --identify --json` prints it.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Identification::from(self).serialize(serializer)
    }
}
