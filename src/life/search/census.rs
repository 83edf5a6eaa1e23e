//! What a search has found. Censuses add up in any order, to the same result.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{MAX_SEED_BYTES, MAX_SOUP_NUMBER, SearchError, Seeds, SoupSymmetry, check_rule};
use crate::life::analysis::{identify, names_of};
use crate::life::codec::{read::read_text, reader::ReadOptions};
use crate::life::{Family, Rule};

/// The seeds kept for each object, and of the longest-lived soups.
pub(super) const MAX_SAMPLES: usize = 10;

/// The objects that some soups have left. It serialises as `life --search --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Census {
    rule: Rule,
    symmetry: SoupSymmetry,
    pub(super) objects: Vec<CensusObject>,
    pub(super) unsettled: Vec<String>,
    pub(super) longest: Vec<LongLivedSoup>,
    pub(super) ranges: Vec<Seeds>,
}

/// One kind of object in a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CensusObject {
    /// Its canonical code.
    pub apgcode: String,
    /// What it is called, if it is well known.
    #[serde(default)]
    pub name: Option<String>,
    /// How many were found.
    pub count: u64,
    /// The first ten seeds that left one.
    pub samples: Vec<String>,
}

/// A soup that took long to settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LongLivedSoup {
    /// Its seed.
    pub seed: String,
    /// When its population settled, rounded up to a multiple of 12.
    pub generations: u64,
}

impl CensusObject {
    /// Its name, or else what its code says of it.
    pub fn label(&self) -> String {
        let prefix = self.apgcode.split('_').next().and_then(|it| it.split_at_checked(2));
        self.name.clone().unwrap_or_else(|| match prefix {
            Some(("xs", "1")) => "still life of 1 cell".into(),
            Some(("xs", cells)) => format!("still life of {cells} cells"),
            Some(("xp", period)) => format!("period {period} oscillator"),
            Some(("xq", period)) => format!("period {period} spaceship"),
            _ => "other object".into(),
        })
    }
}

/// A sort key that orders the seeds of a range by their numbers.
fn seed_order(seed: &str) -> (usize, &str) {
    (seed.len(), seed)
}

impl Census {
    /// A census of no soups.
    ///
    /// # Errors
    /// Unless the rule is a Life-like, Generations or Larger than Life one, with no B0 and no grid.
    pub fn new(rule: &Rule, symmetry: SoupSymmetry) -> Result<Self, SearchError> {
        check_rule(rule)?;
        let (objects, unsettled, longest, ranges) = Default::default();
        Ok(Self { rule: rule.clone(), symmetry, objects, unsettled, longest, ranges })
    }

    /// The rule that the soups ran in.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The soups' symmetry.
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// How many soups were run, whether or not they settled.
    pub fn soups(&self) -> u64 {
        self.ranges.iter().map(|range| range.count).sum()
    }

    /// The objects, commonest first.
    pub fn objects(&self) -> &[CensusObject] {
        &self.objects
    }

    /// The seeds of the soups that grow or were not seen to settle. Nothing in them is counted.
    pub fn unsettled(&self) -> &[String] {
        &self.unsettled
    }

    /// The ten soups that lived longest, longest first.
    pub fn longest(&self) -> &[LongLivedSoup] {
        &self.longest
    }

    /// The seeds that were run.
    pub fn ranges(&self) -> &[Seeds] {
        &self.ranges
    }

    /// The ranges of seeds that were skipped between two ranges with the same prefix.
    pub fn gaps(&self) -> impl Iterator<Item = Seeds> {
        let pairs = self.ranges.windows(2).filter(|pair| pair[0].seed == pair[1].seed);
        pairs.map(|pair| Seeds {
            from: pair[0].end(),
            count: pair[1].from - pair[0].end(),
            ..pair[0].clone()
        })
    }

    /// Adds another census.
    ///
    /// # Errors
    /// If it has another rule or symmetry, or a seed is in both. This one is then unchanged.
    pub fn merge(&mut self, other: Self) -> Result<(), SearchError> {
        let kind = |census: &Self| format!("{} with symmetry {}", census.rule, census.symmetry);
        if (&self.rule, self.symmetry) != (&other.rule, other.symmetry) {
            return Err(SearchError::Different { own: kind(self), other: kind(&other) });
        }
        let total =
            |census: &Self| census.objects.iter().map(|it| u128::from(it.count)).sum::<u128>();
        let soups: u128 =
            self.ranges.iter().chain(&other.ranges).map(|it| u128::from(it.count)).sum();
        if soups.max(total(self) + total(&other)) > u64::MAX.into() {
            return Err(SearchError::Invalid("its counts are too large"));
        }
        let mut ranges = [&self.ranges[..], &other.ranges].concat();
        ranges.retain(|range| range.count > 0);
        ranges.sort_unstable();
        ranges.dedup_by(|next, range| {
            let follows = next.seed == range.seed && next.from == range.end();
            range.count += if follows { next.count } else { 0 };
            follows
        });
        for (index, range) in ranges.iter().enumerate() {
            // Once sorted, the ranges that could overlap this one follow it: their prefixes start with its own.
            let mut related =
                ranges[index + 1..].iter().take_while(|it| it.seed.starts_with(&range.seed));
            if let Some(clash) = related.find(|it| it.overlaps(range)) {
                return Err(SearchError::Overlap(range.clone(), clash.clone()));
            }
        }
        self.ranges = ranges;

        let mut objects = FxHashMap::<String, CensusObject>::default();
        for object in self.objects.drain(..).chain(other.objects) {
            match objects.get_mut(&object.apgcode) {
                Some(known) => {
                    known.count += object.count;
                    known.samples.extend(object.samples);
                }
                None => drop(objects.insert(object.apgcode.clone(), object)),
            }
        }
        self.objects.extend(objects.into_values());
        self.objects.sort_unstable_by(|a, b| (b.count, &a.apgcode).cmp(&(a.count, &b.apgcode)));
        for samples in self.objects.iter_mut().map(|object| &mut object.samples) {
            samples.sort_by(|a, b| seed_order(a).cmp(&seed_order(b)));
            samples.truncate(MAX_SAMPLES);
        }
        for seed in other.unsettled {
            let place = self.unsettled.partition_point(|it| seed_order(it) < seed_order(&seed));
            self.unsettled.insert(place, seed);
        }
        self.longest.extend(other.longest);
        self.longest
            .sort_by_cached_key(|it| (Reverse(it.generations), it.seed.len(), it.seed.clone()));
        self.longest.truncate(MAX_SAMPLES);
        Ok(())
    }
}

/// Version 2 differs only in the apgcodes of Larger than Life with 4 or more states, so any other census stays at 1.
fn version_for(rule: &Rule) -> u32 {
    1 + u32::from(rule.family() == Family::LargerThanLife && rule.states() >= 4)
}

/// Converts an apgcode of version 1, whose layers were the bits of the states, to the present canonical code.
fn recoded(rule: &Rule, apgcode: &str) -> Option<String> {
    let options =
        ReadOptions { rule: Some(rule.to_string()), is_version_1: true, ..ReadOptions::default() };
    identify(&read_text(apgcode, &options).ok()?.universe).ok()?.apgcode
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    rule: String,
    symmetry: String,
    soups: u64,
    objects: Vec<CensusObject>,
    unsettled: Vec<String>,
    longest: Vec<LongLivedSoup>,
    ranges: Vec<Seeds>,
}

impl From<Census> for Stored {
    fn from(census: Census) -> Self {
        let (soups, rule, symmetry) =
            (census.soups(), census.rule.to_string(), census.symmetry.to_string());
        let version = version_for(&census.rule);
        let Census { objects, unsettled, longest, ranges, .. } = census;
        Self { version, rule, symmetry, soups, objects, unsettled, longest, ranges }
    }
}

impl TryFrom<Stored> for Census {
    type Error = SearchError;

    fn try_from(stored: Stored) -> Result<Self, SearchError> {
        let Stored { version, rule, symmetry, soups, mut objects, mut unsettled, longest, ranges } =
            stored;
        if ranges.iter().any(|it| it.end() > MAX_SOUP_NUMBER || it.seed.len() > MAX_SEED_BYTES) {
            return Err(SearchError::Invalid("its seeds are past the limits"));
        }
        let mut census = Self::new(&rule.parse()?, symmetry.parse()?)?;
        if !(1..=version_for(&census.rule)).contains(&version) {
            return Err(SearchError::Invalid("its version is not one that this release knows"));
        }
        for object in &mut objects {
            if version < version_for(&census.rule) {
                let code = recoded(&census.rule, &object.apgcode);
                object.apgcode = code
                    .ok_or(SearchError::Invalid("one of its apgcodes is no object of its rule"))?;
            }
            object.name = names_of(&census.rule, &object.apgcode).map(|names| names.0.to_owned());
        }
        unsettled.sort_by(|a, b| seed_order(a).cmp(&seed_order(b)));
        census.merge(Self { objects, unsettled, longest, ranges, ..census.clone() })?;
        if census.soups() != soups {
            return Err(SearchError::Invalid("its ranges do not add up to its soups"));
        }
        Ok(census)
    }
}
