//! When to step on a lattice, and at which height.
//!
//! A plain step counts the nodes that it works out at each level. A lattice would save those above its own level, and
//! would have to look up at least twice as many as the next level has, since its leaps are half as long. If that promises
//! a gain, flat steps follow. They raise the lattice whenever it spends far more on looking nodes up than on working
//! them out. Plain steps resume if it keeps rising, since the whole pattern is then repeating itself, or if it is no faster.

use super::lattice::TILE_LEVELS;
use super::recursion::{MAX_HEIGHT, NodeCounts};
use super::squares::NODE_WORK;
use crate::life::engine::stepper::MAX_STEPPED_LEVEL;
use crate::life::store::{LEAF_LEVEL, Store};
use crate::life::tree::Tree;
use std::ops::AddAssign;

/// The estimated nanoseconds on a lattice for each node that a plain step would work out or find.
const LOOKUP_WORK: f64 = 24.0;

/// The work of moving one node to a lattice and back, and the share of a step that may go on moving them.
const CONVERSION_WORK: f64 = 400.0;
const CONVERSION_SHARE: f64 = 1.0 / 8.0;

/// The most nodes that are moved, since that cannot be paused.
const MAX_NODES: u64 = 1 << 17;

/// A lattice may start with this many tiles, and more while they take about a tenth of the store's memory.
const MIN_TILES: u64 = 2048;
const STORED_NODES_PER_TILE: u64 = 600;

const MIN_LEAPS: u64 = 64;

/// The share of a plain step's work that a flat one must promise to save.
const MIN_GAIN: f64 = 0.3;

/// A plain step is a sample to go by if it has at least this work, and this share of all the work so far.
const MIN_SAMPLE_WORK: f64 = 4e6;
const SAMPLE_SHARE: f64 = 1.0 / 24.0;

/// If a generation's work has fallen below this share as the time has doubled, the upper levels are starting to pay.
const MIN_RATE_KEPT: f64 = 0.62;

/// As a multiple of the work so far, the most for the rest of a run that is to start on flat steps.
const MAX_WORK_LEFT: f64 = 48.0;

/// A lattice works out one node at a time, so it loses to batches where much is busy. This is the most work for one of its
/// leaps when a series starts, and for as long as that has gained.
const MAX_LEAP_WORK: [f64; 2] = [4e3, 32e3];

/// A flat step's work counts this many times, which leaves room for plain steps to get faster. A series ends when it has
/// lost this share of all the work so far.
const HANDICAP: f64 = 1.3;
const MAX_LOSS: f64 = 1.0 / 16.0;

/// The height is reviewed after this share of all the work so far.
const REVIEW_SHARE: f64 = 1.0 / 16.0;

/// A level higher halves the lookups, and adds at least as many nodes as the top level has. It is raised when lookups
/// are this many times the top level's work.
const RAISE_AT: f64 = 3.0;

/// A series ends when the lattice would be raised this many times in a row.
const MAX_RAISES: u32 = 3;

/// What a plain step has shown.
pub(super) struct Sample {
    pub counts: NodeCounts,
    pub exponent: u32,
    pub work: f64,
    /// The generation at which it began.
    pub generation: f64,
}

/// A flat step that is yet to start.
#[derive(Clone, Copy)]
pub(super) struct FlatPlan {
    /// The level of the lattice's nodes, and how far that is above a leaf's.
    pub level: u32,
    pub height: u32,
    /// The most that it may make: an even number.
    pub leaps: u64,
}

/// What a lattice has done in some time.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub generations: f64,
    pub work: f64,
    /// The parts of the work that went on looking up leaps in the cache, and on the highest nodes that were not there.
    pub lookups: f64,
    pub top_level: f64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.generations += other.generations;
        self.work += other.work;
        self.lookups += other.lookups;
        self.top_level += other.top_level;
    }
}

/// A series of flat steps.
#[derive(Clone, Copy, Default)]
struct Series {
    height: u32,
    work_per_generation: f64,
    /// The same for the plain step before, and the work that has been saved at that rate.
    plain_work_per_generation: f64,
    gain: f64,
    /// The reviews in a row that have raised it.
    raises: u32,
    /// What the steps have done since the last review.
    tally: Tally,
}

#[derive(Default)]
pub(super) struct Planner {
    /// The work of all steps so far.
    pub spent: f64,
    pub sample: Option<Sample>,
    series: Option<Series>,
    /// The work of loading the latest lattice, and of turning it back into a tree.
    conversion: f64,
    /// How many series have been given up. Each makes the next seem less promising.
    failures: u32,
    /// The generation of the first plain step.
    first_generation: Option<f64>,
    /// The work for a generation in an earlier sample, and how long after the first that was.
    earlier: Option<(f64, f64)>,
    /// Whether that work had stopped falling when it was last compared, over a doubling of the time.
    is_steady: bool,
    /// For the tests: every step that is long enough is flat, and starts at this height.
    #[cfg(test)]
    pub forced_height: Option<u32>,
}

impl Planner {
    /// A flat step of at most `remaining` generations, if the steps so far suggest one.
    pub fn plan(
        &mut self,
        store: &Store,
        tree: Tree,
        leaf_level: u32,
        remaining: u64,
    ) -> Option<FlatPlan> {
        let plan = |height| {
            let level = leaf_level + height;
            FlatPlan { level, height, leaps: 2 * (remaining >> level) }
        };
        #[cfg(test)]
        if let Some(height) = self.forced_height {
            return Some(plan(height)).filter(|plan| plan.leaps > 0);
        }
        let series = self.series.take().or_else(|| self.start_series(remaining as f64))?;
        let plan = Some(plan(series.height)).filter(|plan| plan.leaps >= MIN_LEAPS)?;
        let leap_work = series.work_per_generation * f64::from(plan.level - 1).exp2();
        if leap_work > MAX_LEAP_WORK[usize::from(series.gain > 0.0)] {
            return None;
        }
        let work = self.spent.min(series.work_per_generation * remaining as f64);
        let nodes = count_to_load(store, tree, plan.level, work * CONVERSION_SHARE)?;
        (self.series, self.conversion) = (Some(series), nodes as f64 * CONVERSION_WORK);
        Some(plan)
    }

    /// Forgets the trend of the plain steps, since they start short again.
    pub fn start_afresh(&mut self) {
        (self.first_generation, self.earlier, self.sample) = (None, None, None);
    }

    fn start_series(&mut self, remaining: f64) -> Option<Series> {
        let Sample { counts, exponent, work, generation } = self.sample.take()?;
        let age = generation - *self.first_generation.get_or_insert(generation);
        if work < MIN_SAMPLE_WORK.max(self.spent * SAMPLE_SHARE) {
            return None;
        }
        let generations = f64::from(exponent).exp2();
        self.follow_trend(work / generations, age);
        let (height, gain) = best_height(&counts, LOOKUP_WORK * f64::from(self.failures).exp2());
        let series = Series {
            height,
            work_per_generation: (work - gain) / generations,
            plain_work_per_generation: work / generations,
            ..Series::default()
        };
        let is_worthwhile = self.is_steady
            && gain > MIN_GAIN * work
            && remaining * series.work_per_generation < MAX_WORK_LEFT * self.spent;
        is_worthwhile.then_some(series)
    }

    fn follow_trend(&mut self, rate: f64, age: f64) {
        if self.earlier.is_none_or(|(_, earlier_age)| age >= 2.0 * earlier_age) {
            let earlier = self.earlier.replace((rate, age));
            self.is_steady =
                earlier.is_some_and(|(earlier_rate, _)| rate >= MIN_RATE_KEPT * earlier_rate);
        }
    }

    /// Counts a turn of a flat step, and reviews its height if that is due. Returns whether that height still suits.
    pub fn record(&mut self, height: u32, turn: Tally) -> bool {
        let Some(series) = self.series.as_mut().filter(|series| series.height == height) else {
            return false;
        };
        series.tally += turn;
        series.gain += series.plain_work_per_generation * turn.generations - HANDICAP * turn.work;
        if series.tally.work > (self.spent * REVIEW_SHARE).max(2.0 * self.conversion) {
            let Tally { generations, work, lookups, top_level } = std::mem::take(&mut series.tally);
            let rises = lookups > RAISE_AT * top_level;
            series.work_per_generation = work / generations.max(1.0);
            series.height += u32::from(rises);
            series.raises = if rises { series.raises + 1 } else { 0 };
        }
        if series.raises >= MAX_RAISES
            || series.height > MAX_HEIGHT
            || series.gain < -self.spent * MAX_LOSS
        {
            (self.series, self.earlier, self.failures) = (None, None, self.failures + 1);
        }
        self.series.is_some_and(|series| series.height == height)
    }
}

/// The height at which a lattice would have gained most over a plain step, and that gain.
fn best_height(counts: &NodeCounts, lookup_work: f64) -> (u32, f64) {
    let (mut best, mut lookups, mut saving) = ((0, 0.0), 0.0, 0.0);
    for height in (0..counts.len() - 1).rev() {
        let above = f64::from(counts[height + 1]);
        (lookups, saving) = (2.0 * above.max(lookups), saving + above * NODE_WORK as f64);
        let gain = saving - lookups * lookup_work;
        best = if gain > best.1 { (height as u32, gain) } else { best };
    }
    best
}

/// About how many nodes a lattice of this level would load, if it fits and that takes no more than this `work`.
fn count_to_load(store: &Store, tree: Tree, level: u32, work: f64) -> Option<u64> {
    if !has_room(store) || !(level + 1..=MAX_STEPPED_LEVEL).contains(&tree.level) {
        return None;
    }
    let max_tiles = MIN_TILES + store.len() as u64 / STORED_NODES_PER_TILE;
    count_below(store, tree, level + TILE_LEVELS, max_tiles)?;
    count_below(store, tree, level, MAX_NODES.min((work / CONVERSION_WORK) as u64))
}

/// About how many nodes of a level the tree has, if that is below `limit`. The level may be below its leaves'.
fn count_below(store: &Store, tree: Tree, level: u32, limit: u64) -> Option<u64> {
    if tree.level <= level {
        return Some(1);
    }
    let shift = 2 * LEAF_LEVEL.saturating_sub(level);
    let count = tree.count_nodes(store, level.max(LEAF_LEVEL), limit >> shift);
    (count < limit >> shift).then_some(count << shift)
}

/// A lattice's nodes are not kept from garbage collection, so it must end before one is due.
pub(super) fn has_room(store: &Store) -> bool {
    store.len() < store.capacity() / 4 * 3
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heights after each of some reviews, in each of which this share of the work went on lookups.
    fn heights(shares: &[f64], generations: f64) -> Vec<Option<u32>> {
        let series = Series { height: 2, plain_work_per_generation: 1.0, ..Series::default() };
        let mut planner = Planner { spent: 100.0, series: Some(series), ..Planner::default() };
        let review = |&share: &f64| {
            let (height, lookups) = (planner.series?.height, 10.0 * share);
            let tally = Tally { generations, work: 10.0, lookups, top_level: 10.0 - lookups };
            let suits = planner.record(height, tally);
            assert_eq!(suits, planner.series.is_some_and(|series| series.height == height));
            Some(planner.series?.height)
        };
        shares.iter().map(review).collect()
    }

    #[test]
    fn a_lattice_rises_when_it_does_little_but_look_up() {
        assert_eq!(heights(&[0.5, 0.9, 0.9, 0.1, 0.9], 100.0), [2, 3, 4, 4, 5].map(Some));
    }

    #[test]
    fn a_series_ends_if_it_keeps_rising_or_is_no_faster_than_plain_steps() {
        assert_eq!(heights(&[0.9; 3], 100.0), [Some(3), Some(4), None]);
        assert_eq!(heights(&[0.5; 3], 10.0), [Some(2), Some(2), None]);
    }
}
