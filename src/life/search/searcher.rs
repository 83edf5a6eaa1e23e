//! Runs soups, one after another.

use std::rc::Rc;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::census::MAX_SAMPLES;
use super::engine::{self, INTERVAL, SoupEngine};
use super::{
    Census, CensusObject, LongLivedSoup, MAX_SEED_BYTES, MAX_SOUP_NUMBER, SearchError, Seeds,
    SoupSymmetry,
};
use crate::life::analysis::{Ash, Classifier, Verdict, identify_within, names_of};
use crate::life::{Rule, UniverseError};

/// Longer periods of the population, up to `MAX_LAG` samples, are looked for only once in this many samples.
const LAG_SEARCH_INTERVAL: usize = 16;
const MAX_LAG: usize = 128;
/// Past either of these, a soup goes to Identify.
const MAX_GENERATIONS: u64 = 1 << 16;
const MAX_TRACE: u64 = 1 << 11;
/// The effort of each stage of Identify, which is about half a second.
const IDENTIFY_BUDGET: u64 = 500_000_000;

/// The apgcode of each object that a soup left, and when it settled.
struct Settled {
    apgcodes: Vec<Rc<str>>,
    generations: u64,
}

/// Searches on one thread. For several, give each its own, and [merge](Census::merge) their censuses.
pub struct Searcher {
    empty: Census,
    engine: Box<dyn SoupEngine>,
    classifier: Classifier,
}

impl Searcher {
    /// Compiles the rule.
    ///
    /// # Errors
    /// As for [`Census::new`].
    pub fn new(rule: &Rule, symmetry: SoupSymmetry) -> Result<Self, SearchError> {
        let empty = Census::new(rule, symmetry)?;
        let (engine, classifier) = engine::for_rule(rule);
        Ok(Self { empty, engine, classifier })
    }

    /// The census of these seeds, or of the first of them if `should_stop`, asked after each soup, says so.
    ///
    /// # Errors
    /// If the seeds are past their limits, or memory runs out.
    pub fn search(
        &mut self,
        seeds: &Seeds,
        mut should_stop: impl FnMut() -> bool,
    ) -> Result<Census, SearchError> {
        seeds.check()?;
        let (mut found, mut count) = (self.empty.clone(), 0);
        let mut objects = FxHashMap::<Rc<str>, (u64, Vec<String>)>::default();
        for number in seeds.from..seeds.end() {
            let seed = format!("{}{number}", seeds.seed);
            if let Some(Settled { apgcodes, generations }) = self.settle(&seed)? {
                for apgcode in apgcodes {
                    let (count, samples) = objects.entry(apgcode).or_default();
                    *count += 1;
                    if samples.len() < MAX_SAMPLES && samples.last() != Some(&seed) {
                        samples.push(seed.clone());
                    }
                }
                let place = found.longest.partition_point(|it| it.generations >= generations);
                found.longest.insert(place, LongLivedSoup { seed, generations });
                found.longest.truncate(MAX_SAMPLES);
            } else {
                found.unsettled.push(seed);
            }
            count += 1;
            if should_stop() {
                break;
            }
        }
        found.ranges.push(Seeds { count, ..seeds.clone() });
        found.objects.extend(objects.into_iter().map(|(apgcode, (count, samples))| {
            let name = names_of(self.empty.rule(), &apgcode).map(|names| names.0.to_owned());
            CensusObject { apgcode: apgcode.to_string(), name, count, samples }
        }));
        let mut census = self.empty.clone();
        census.merge(found)?;
        Ok(census)
    }

    fn settle(&mut self, seed: &str) -> Result<Option<Settled>, UniverseError> {
        let engine = &mut self.engine;
        let mut populations =
            vec![engine.start(&self.empty.symmetry().cells(self.empty.rule(), seed))?];
        // A first trace of two generations is enough for nearly all ash.
        let (mut trace, mut not_before) = (2, 0);
        for generation in (0..MAX_GENERATIONS).step_by(INTERVAL as usize) {
            if engine.is_exhausted() || trace > MAX_TRACE {
                break;
            }
            if generation >= not_before
                && let Some(lag) = repeats(&populations)
            {
                let period = lag as u64 * INTERVAL;
                let length = if lag == 1 { trace } else { trace.max(period) };
                let Some(clusters) = engine.clusters(length, &self.classifier)? else {
                    return Ok(None);
                };
                match self.classifier.examine(clusters, length)? {
                    Ash::Settled(objects) => {
                        let is_final = |&(sample, &population): &(usize, &u64)| {
                            let since = (sample as u64 * INTERVAL) as i64 - generation as i64;
                            objects.iter().map(|it| it.population_after(since)).sum::<u64>()
                                == population
                        };
                        let unsettled =
                            populations.iter().enumerate().rev().skip_while(is_final).count();
                        let apgcodes =
                            objects.iter().flat_map(|it| it.apgcodes.iter().cloned()).collect();
                        let generations = unsettled as u64 * INTERVAL;
                        return Ok(Some(Settled { apgcodes, generations }));
                    }
                    Ash::Converging(time) => not_before = generation.saturating_add(time),
                    Ash::Unproven => {
                        trace = (2 * length).next_multiple_of(INTERVAL);
                        not_before = generation + trace;
                    }
                }
            }
            let Some(population) = engine.advance(&mut self.classifier)? else { return Ok(None) };
            populations.push(population);
        }
        // Under linear growth, the population about doubles each time the time doubles.
        let [now, half, quarter] =
            [1, 2, 4].map(|part| populations[(populations.len() - 1) / part]);
        let is_growing = 10 * now >= 17 * half && 10 * half >= 17 * quarter;
        if is_growing { Ok(None) } else { self.identify(seed) }
    }

    fn identify(&self, seed: &str) -> Result<Option<Settled>, UniverseError> {
        let soup = self.empty.symmetry().soup(self.empty.rule(), seed)?;
        let report = identify_within(&soup, IDENTIFY_BUDGET)?;
        let generation = match &report.verdict {
            Verdict::DiesOut { generation } => generation.to_u64(),
            _ if report.census.is_empty() => None,
            Verdict::Settles { generation, .. } => generation.to_u64(),
            _ => Some(0),
        };
        let objects = report.census.iter().flat_map(|it| {
            std::iter::repeat_n(it.apgcode.as_deref().map(Rc::from), it.count as usize)
        });
        let settled = generation.zip(objects.collect());
        Ok(settled.map(|(generation, apgcodes)| Settled {
            apgcodes,
            generations: generation.next_multiple_of(INTERVAL),
        }))
    }
}

impl Seeds {
    /// Checks that they are within the limits.
    ///
    /// # Errors
    /// [`SearchError::Seeds`] if not.
    pub fn check(&self) -> Result<(), SearchError> {
        let is_within = self.seed.len() <= MAX_SEED_BYTES && self.end() <= MAX_SOUP_NUMBER;
        if is_within { Ok(()) } else { Err(SearchError::Seeds) }
    }
}

/// The period, in samples, with which the latest populations have repeated.
fn repeats(populations: &[u64]) -> Option<usize> {
    let longest = if populations.len().is_multiple_of(LAG_SEARCH_INTERVAL) { MAX_LAG } else { 1 };
    (1..=longest.min(populations.len() / 3)).find(|&lag| {
        let recent = &populations[populations.len() - 3 * lag..];
        recent.iter().zip(&recent[lag..]).rev().all(|(before, after)| before == after)
    })
}
