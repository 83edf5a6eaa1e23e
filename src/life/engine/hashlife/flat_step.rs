//! A step on a [`Lattice`], and when to take one.
//!
//! A plain step counts the nodes that it works out at each level. A lattice would save those above its own level, and
//! would have to look up at least twice as many as the next level has, since its leaps are half as long. If that promises
//! a gain, the next step is flat. It is cut short if the lookups turn out to cost more than they save. Then a plain step
//! follows again, which notices if the whole pattern has begun to repeat itself.

use super::lattice::{Lattice, TILE_LEVELS};
use super::leaves::{LeafBatch, Leaves};
use super::recursion::{LeapCache, NodeCounts, Recursion};
use super::squares::NODE_WORK;
use crate::life::engine::stepper::MAX_STEPPED_LEVEL;
use crate::life::store::{LEAF_LEVEL, Store};
use crate::life::tree::Tree;
use num_bigint::BigUint;

/// The estimated nanoseconds on a lattice for each node that a plain step would work out or find.
const LOOKUP_WORK: f64 = 24.0;

/// The work of moving one node to a lattice and back, and the share of a step that may go on moving them.
const CONVERSION_WORK: f64 = 400.0;
const CONVERSION_SHARE: f64 = 1.0 / 8.0;

/// The most nodes that are moved, since that cannot be paused.
const MAX_NODES: u64 = 1 << 17;

/// The share of a plain step's work that a flat one must promise to save.
const MIN_GAIN: f64 = 0.3;

/// A plain step is a sample to go by if it has at least this work, and this share of all the work so far.
const MIN_SAMPLE_WORK: f64 = 4e6;
const SAMPLE_SHARE: f64 = 1.0 / 24.0;
const NEXT_SAMPLE_SHARE: f64 = 3.0 * SAMPLE_SHARE;

/// If a generation's work has fallen below this share as the time has doubled, the upper levels are starting to pay.
const MIN_RATE_KEPT: f64 = 0.62;

/// The share of the work that is saved which the lookups may take. It leaves room for plain steps to get faster.
const MAX_LOOKUP_SHARE: f64 = 0.6;

/// As multiples of the work so far: the most for one flat step, and for the rest of a run that is to have any. Only
/// plain steps can finish a far longer run.
const MAX_STEP_WORK: f64 = 4.0;
const MAX_WORK_LEFT: f64 = 48.0;

/// A flat step is cut short once its lookups have cost more than they save, by this share of all the work so far.
const MAX_LOSS: f64 = 1.0 / 48.0;

/// A lattice has little else to keep in the processor's caches, and a miss in this one is one wait for memory and not two.
const CACHED_LEAPS: usize = 1 << 18;

/// A lattice may start with this many tiles, and more while they take about a tenth of the store's memory.
const MIN_TILES: u64 = 2048;
const STORED_NODES_PER_TILE: u64 = 600;

const MIN_LEAPS: u64 = 64;

/// What a plain step has shown.
pub(super) struct Sample {
    pub counts: NodeCounts,
    pub exponent: u32,
    pub work: f64,
    /// The generation at which it began.
    pub generation: f64,
}

#[derive(Default)]
pub(super) struct Planner {
    /// The work of all steps so far.
    pub spent: f64,
    pub sample: Option<Sample>,
    /// By how much the last flat step's lookups exceeded their estimate: oscillators stay awake on a lattice.
    shortfall: f64,
    /// The generation of the first plain step.
    first_generation: Option<f64>,
    /// The work for a generation in an earlier sample, and how long after the first that was.
    earlier: Option<(f64, f64)>,
    /// Whether that work had stopped falling when it was last compared, over a doubling of the time.
    is_steady: bool,
    #[cfg(test)]
    pub forced_height: Option<u32>,
}

/// A flat step that is yet to start.
#[derive(Clone, Copy)]
pub(super) struct FlatPlan {
    /// The level of the lattice's nodes, and how far that is above a leaf's.
    pub level: u32,
    pub height: u32,
    /// An even number.
    pub leaps: u64,
    /// For each leap, the estimate of the lookups' work, and the work that they save.
    pub estimate: f64,
    pub saving: f64,
    /// The exponent for the plain step that follows.
    pub next_exponent: u32,
}

#[cfg(test)]
impl FlatPlan {
    pub fn forced(
        leaf_level: u32,
        height: u32,
        task: &crate::life::engine::task::Task,
    ) -> Option<Self> {
        let level = leaf_level + height;
        let leaps = 2 * u64::try_from(task.remaining() >> level).ok().filter(|&it| it > 0)?;
        Some(Self { level, height, leaps, estimate: 1.0, saving: f64::MAX, next_exponent: 3 })
    }
}

impl Planner {
    fn follow_trend(&mut self, rate: f64, age: f64) {
        if self.earlier.is_none_or(|(_, earlier_age)| age >= 2.0 * earlier_age) {
            let earlier = self.earlier.replace((rate, age));
            self.is_steady =
                earlier.is_some_and(|(earlier_rate, _)| rate >= MIN_RATE_KEPT * earlier_rate);
        }
    }

    /// A flat step of at most `remaining` generations, if the last plain one suggests it.
    pub fn plan(
        &mut self,
        store: &Store,
        tree: Tree,
        leaf_level: u32,
        remaining: f64,
    ) -> Option<FlatPlan> {
        let Sample { counts, exponent, work, generation } = self.sample.take()?;
        let age = generation - *self.first_generation.get_or_insert(generation);
        if work < MIN_SAMPLE_WORK.max(self.spent * SAMPLE_SHARE) {
            return None;
        }
        self.follow_trend(work / f64::from(exponent).exp2(), age);
        if !self.is_steady {
            return None;
        }
        let Forecast { height, lookups, saving, gain } =
            best_height(&counts, LOOKUP_WORK * self.shortfall.max(1.0));
        self.shortfall *= 0.75;
        let level = leaf_level + height;
        let sampled_leaps = 1u64.checked_shl(exponent.checked_sub(level - 1)?)? as f64;
        let leap_work = (work - gain) / sampled_leaps;
        let leaps_left = remaining / f64::from(1 << (level - 1));
        let leaps = round_leaps((MAX_STEP_WORK * self.spent / leap_work) as u64, leaps_left as u64);
        let flat_work = leaps as f64 * leap_work;
        let is_worthwhile = gain > MIN_GAIN * work
            && leaps >= MIN_LEAPS
            && leaps_left * leap_work < MAX_WORK_LEFT * self.spent
            && is_cheap_to_load(store, tree, level, work.min(flat_work) * CONVERSION_SHARE);
        // The next plain step is at least this one's length, and well over the least that makes a sample.
        let next_work = NEXT_SAMPLE_SHARE * (self.spent + flat_work);
        let next_exponent = exponent + ((next_work / work) as u64).max(1).ilog2();
        let [estimate, saving] =
            [lookups * LOOKUP_WORK, saving * MAX_LOOKUP_SHARE].map(|work| work / sampled_leaps);
        is_worthwhile.then_some(FlatPlan { level, height, leaps, estimate, saving, next_exponent })
    }
}

/// What a lattice at some height would have done in place of a plain step.
#[derive(Clone, Copy, Default)]
struct Forecast {
    height: u32,
    lookups: f64,
    /// The work of the nodes above it, and what is left of that after the lookups.
    saving: f64,
    gain: f64,
}

fn best_height(counts: &NodeCounts, lookup_work: f64) -> Forecast {
    let [mut best, mut at] = [Forecast::default(); 2];
    for height in (0..counts.len() - 1).rev() {
        let above = f64::from(counts[height + 1]);
        let (lookups, saving) = (2.0 * at.lookups.max(above), at.saving + above * NODE_WORK as f64);
        at = Forecast {
            height: height as u32,
            lookups,
            saving,
            gain: saving - lookups * lookup_work,
        };
        best = if at.gain > best.gain { at } else { best };
    }
    best
}

/// An even number of leaps: all that are `left` or, if those are more than are `wanted`, a round number. That spares the
/// plain steps that follow from starting with short ones.
fn round_leaps(wanted: u64, left: u64) -> u64 {
    let (leaps, unit) =
        if left <= wanted { (left, 2) } else { (wanted, 1 << (wanted / 8).max(2).ilog2()) };
    leaps - leaps % unit
}

/// Whether a lattice of this level fits, and can be loaded with no more than this `work`.
fn is_cheap_to_load(store: &Store, tree: Tree, level: u32, work: f64) -> bool {
    let max_tiles = MIN_TILES + store.len() as u64 / STORED_NODES_PER_TILE;
    has_room(store)
        && (level + 1..=MAX_STEPPED_LEVEL).contains(&tree.level)
        && count_at_most(store, tree, level, MAX_NODES.min((work / CONVERSION_WORK) as u64))
        && count_at_most(store, tree, level + TILE_LEVELS, max_tiles)
}

/// Whether the tree has no more than about `limit` nodes of a level, which may be below its leaves'.
fn count_at_most(store: &Store, tree: Tree, level: u32, limit: u64) -> bool {
    let limit = limit >> (2 * LEAF_LEVEL.saturating_sub(level));
    tree.level <= level || tree.count_nodes(store, level.max(LEAF_LEVEL), limit) < limit
}

/// A lattice's nodes are not kept from garbage collection, so it must end before one is due.
fn has_room(store: &Store) -> bool {
    store.len() < store.capacity() / 4 * 3
}

pub(super) struct FlatStep {
    pub plan: FlatPlan,
    pub lattice: Lattice,
    cache: LeapCache,
    /// The most that its lookups have saved at any time. A loss is counted from there.
    best_gain: f64,
}

impl FlatStep {
    /// The tree must be in the form that the leaves have.
    pub fn new(store: &Store, tree: Tree, plan: FlatPlan) -> Self {
        Self {
            plan,
            lattice: Lattice::new(store, tree, plan.level),
            cache: LeapCache::new(CACHED_LEAPS),
            best_gain: 0.0,
        }
    }

    pub fn generations(&self) -> BigUint {
        BigUint::from(self.plan.leaps) << (self.plan.level - 1)
    }

    /// Whether it has gained nothing. Its result is then dropped, so that plain steps carry on from a round generation.
    pub fn has_failed(&self, planner: &Planner) -> bool {
        self.best_gain < MAX_LOSS * planner.spent
            && self.plan.saving * (self.lattice.leaps as f64) < self.lattice.work as f64
    }

    /// Works for as long as `work` is positive, and returns whether the step is done. It may end it early.
    pub fn run(
        &mut self,
        store: &mut Store,
        leaves: &mut dyn Leaves,
        planner: &mut Planner,
        work: &mut i64,
    ) -> bool {
        let (max_bytes, base) = (store.budget() / 8, leaves.level() + 1);
        let is_short_of_room = !has_room(store) || self.lattice.bytes() > max_bytes;
        let leaves = &mut |store: &mut Store, batch: LeafBatch| leaves.advance(store, batch);
        let mut recursion = Recursion::new(store, leaves, &mut self.cache, base, *work);
        let (lattice, plan) = (&mut self.lattice, &mut self.plan);
        let gain = plan.saving * lattice.leaps as f64 - lattice.work as f64;
        self.best_gain = self.best_gain.max(gain);
        planner.shortfall = lattice.work as f64 / (plan.estimate * (lattice.leaps + 1) as f64);
        if is_short_of_room
            || self.best_gain - gain > MAX_LOSS * planner.spent + self.best_gain / 4.0
        {
            plan.leaps = plan.leaps.min((lattice.leaps | 1) + 1);
        }
        while lattice.leaps < plan.leaps && lattice.leap(&mut recursion, plan.height).is_some() {
            if lattice.is_asleep() {
                lattice.leaps = plan.leaps;
            }
        }
        *work = recursion.work;
        lattice.leaps == plan.leaps
    }
}
