//! Hands out a search's soups to its runners, which are threads or a page's workers.
//!
//! The first soups are a trial, which tells whether the rule is explosive. Later soups' results are held back until the
//! trial has been passed, so that the outcome is the same for any number of runners.

use super::{Census, SearchError, Seeds};

const TRIAL_SOUPS: u64 = 16;

/// A runner's last batch, which decides the size of its next.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Batch {
    /// How many soups it had, or 0 if the runner has run none.
    pub soups: u64,
    /// How long it took.
    pub seconds: f64,
}

/// Hands out seeds in batches, and takes their censuses in any order.
pub(crate) struct Schedule {
    census: Census,
    /// All the seeds that are to be run.
    seeds: Seeds,
    /// The seeds below this have been counted or handed out.
    next: u64,
    /// Censuses that wait for the end of the trial.
    held: Vec<Census>,
}

impl Schedule {
    /// Goes on from a census, which may hold some of the seeds already.
    pub fn new(census: Census, seeds: Seeds) -> Result<Self, SearchError> {
        seeds.check()?;
        Ok(Self { census, next: seeds.from, seeds, held: Vec::new() })
    }

    pub fn census(&self) -> &Census {
        &self.census
    }

    fn trial(&self) -> Seeds {
        Seeds { count: self.seeds.count.min(TRIAL_SOUPS), ..self.seeds.clone() }
    }

    /// The census's ranges that have this search's seed prefix.
    fn counted(&self) -> impl Iterator<Item = &Seeds> {
        self.census.ranges().iter().filter(|range| range.seed == self.seeds.seed)
    }

    /// Whether the trial is over. It fails if half of its soups did not settle, and at least three.
    fn has_passed_trial(&self) -> Result<bool, SearchError> {
        let trial = self.trial();
        if !self.counted().any(|range| range.from <= trial.from && range.end() >= trial.end()) {
            return Ok(false);
        }
        let number = |seed: &String| seed.strip_prefix(&trial.seed)?.parse::<u64>().ok();
        // The seeds are in order, so those of the trial come first.
        let numbers =
            self.census.unsettled().iter().filter_map(number).skip_while(|&it| it < trial.from);
        match numbers.take_while(|&it| it < trial.end()).count() {
            unsettled if unsettled >= 3 && 2 * unsettled as u64 >= trial.count => {
                let rule = self.census.rule().to_string();
                Err(SearchError::Explosive { rule, unsettled, soups: trial.count })
            }
            _ => Ok(true),
        }
    }

    /// The seeds for one of so many `runners` to run next, in about `seconds`. `None` once all are handed out.
    ///
    /// # Errors
    /// [`SearchError::Explosive`] once the trial has failed.
    pub fn claim(
        &mut self,
        last: Batch,
        seconds: f64,
        runners: u64,
    ) -> Result<Option<Seeds>, SearchError> {
        let is_in_trial = !self.has_passed_trial()?;
        let (mut from, mut end) = (self.next, self.seeds.end());
        for range in self.counted() {
            (from, end) = if range.from <= from {
                (from.max(range.end()), end)
            } else {
                (from, end.min(range.from))
            };
        }
        if from >= end {
            return Ok(None);
        }
        let fitting =
            if is_in_trial { 1 } else { (last.soups as f64 * seconds / last.seconds) as u64 };
        // Batches shrink towards the end, so that the runners finish together.
        let share = (self.seeds.end() - from) / (4 * runners);
        let count = fitting.min(2 * last.soups).min(share).clamp(1, end - from);
        self.next = from + count;
        Ok(Some(Seeds { from, count, ..self.seeds.clone() }))
    }

    /// Makes the seeds that were handed out but not counted available again.
    pub fn release(&mut self) {
        (self.next, self.held) = (self.seeds.from, Vec::new());
    }

    /// Takes the census of a batch.
    ///
    /// # Errors
    /// As for [`claim`](Self::claim), or if its seeds have been counted already.
    pub fn add(&mut self, found: Census) -> Result<(), SearchError> {
        let trial_end = self.trial().end();
        if found.ranges().iter().all(|range| range.end() <= trial_end) {
            self.census.merge(found)?;
        } else {
            self.held.push(found);
        }
        if self.has_passed_trial()? {
            self.held.drain(..).try_for_each(|held| self.census.merge(held))?;
        }
        Ok(())
    }
}
