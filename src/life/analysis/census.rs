//! Counting what a pattern leaves behind, by name.

use rustc_hash::FxHashMap;

use super::cells::{Cell, at_origin, clusters};
use super::constellation::Object;
use super::lab::{Lab, Stop};
use super::motion::speed;
use super::specimen::{canonical_code, isolate, split};
use super::tracker::Review;
use crate::life::Neighbourhood;

/// Lines of apgcode, name and plural.
const NAMES: &str = include_str!("names.tsv");

/// One line of a census: so many of one kind of object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many there are.
    pub count: u64,
    /// What the object is called, if it is well known.
    pub name: Option<&'static str>,
    /// Its canonical apgcode. There is none under a rule of more than two states, for a vast
    /// object, or for one that depends on the edges of its grid.
    pub apgcode: Option<String>,
    singular: String,
    plural: String,
}

impl Tally {
    /// What goes after the count: "loaf", "blocks" or "still lifes of 14 cells".
    pub fn label(&self) -> &str {
        if self.count == 1 { &self.singular } else { &self.plural }
    }

    /// One of `object`, with a key that only the same kind of object has.
    pub(super) async fn of(lab: &Lab, object: &Object) -> Result<(String, Self), Stop> {
        let code = canonical_code(lab, object).await?;
        let apgcode = code.clone().filter(|_| lab.physics.rule.states() == 2);
        let is_square = lab.physics.rule.neighbourhood() == Neighbourhood::Moore;
        let names = apgcode.as_deref().filter(|_| is_square).and_then(names_of);
        let (singular, plural) = match names {
            Some((name, plural)) => (name.to_owned(), plural.to_owned()),
            None => (describe(object, ""), describe(object, "s")),
        };
        let key = code.unwrap_or_else(|| singular.clone());
        Ok((key, Self { count: 1, name: names.map(|(name, _)| name), apgcode, singular, plural }))
    }

    fn other() -> (String, Self) {
        let (singular, plural) = ("other object".into(), "other objects".into());
        (String::new(), Self { count: 1, name: None, apgcode: None, singular, plural })
    }
}

fn names_of(apgcode: &str) -> Option<(&'static str, &'static str)> {
    NAMES.lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix('\t')?.split_once('\t'))
}

fn describe(object: &Object, s: &str) -> String {
    let kind = match object.period() {
        period if object.moves() => format!("{} spaceship", speed(object.shift, period)),
        1 => "still life".into(),
        period => format!("period {period} oscillator"),
    };
    match object.phases.iter().map(Vec::len).min().unwrap_or(0) {
        1 => format!("{kind}{s} of 1 cell"),
        cells => format!("{kind}{s} of {cells} cells"),
    }
}

/// Counts the objects of a settled universe, none with a period above `longest`. Commonest first.
pub(super) async fn take(lab: &Lab, review: &Review, longest: u64) -> Result<Vec<Tally>, Stop> {
    let objects = review.constellation.objects.iter().map(|object| (&object.phases[0], true));
    let mut shapes = FxHashMap::<(Vec<Cell>, bool), u64>::default();
    for (part, is_whole) in objects.chain(review.restless.iter().map(|part| (part, false))) {
        *shapes.entry((at_origin(lab.space.rejoined(part.clone())), is_whole)).or_default() += 1;
        lab.handle(part.len()).await?;
    }
    let mut kinds = FxHashMap::<String, Tally>::default();
    for ((shape, is_whole), count) in shapes {
        let tallies = match analyse(lab, &shape, longest).await? {
            Some(tallies) => tallies,
            None if is_whole => vec![Tally::other()],
            // This is a piece of some machine, and what look like objects may be other pieces.
            None => return Ok(Vec::new()),
        };
        for (key, tally) in tallies {
            kinds.entry(key).or_insert(Tally { count: 0, ..tally }).count += count;
        }
    }
    let mut census: Vec<Tally> = kinds.into_values().collect();
    census.sort_by_cached_key(|it| {
        (u64::MAX - it.count, it.name.is_none(), it.singular.to_lowercase(), it.apgcode.clone())
    });
    Ok(census)
}

/// The objects that a shape consists of, unless it is not periodic when alone.
async fn analyse(
    lab: &Lab,
    shape: &[Cell],
    longest: u64,
) -> Result<Option<Vec<(String, Tally)>>, Stop> {
    // On a bounded grid, a spaceship is tied to everything that it has brushed past.
    let pieces = match isolate(lab, shape, longest).await? {
        Some(object) => split(lab, &object).await?,
        None => clusters(shape),
    };
    let mut tallies = Vec::new();
    for piece in pieces {
        let Some(object) = isolate(lab, &piece, longest).await? else {
            return Ok(None);
        };
        tallies.push(Tally::of(lab, &object).await?);
    }
    Ok(Some(tallies))
}
