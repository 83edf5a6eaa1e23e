//! A step on a [`Lattice`], which goes on for as long as the [`Planner`] finds that its height suits.

use super::lattice::Lattice;
use super::leaves::{LeafBatch, Leaves};
use super::planner::{FlatPlan, Planner, Tally, has_room};
use super::recursion::{LeapCache, Recursion};
use super::squares::NODE_WORK;
use crate::life::store::Store;
use crate::life::tree::Tree;

/// A lattice has little else to keep in the processor's caches, and a miss in this one is one wait for memory and not two.
const CACHED_LEAPS: usize = 1 << 18;

/// To show progress, a step ends once the work so far is this many times what it was at its start.
const MAX_GROWTH: f64 = 5.0;

pub(super) struct FlatStep {
    plan: FlatPlan,
    pub lattice: Lattice,
    pub cache: LeapCache,
    /// It ends when the planner has spent this much. Once its end has been set, this is `None`.
    max_spent: Option<f64>,
}

impl FlatStep {
    /// The tree must be in the form that the leaves have. The step before may hand on its `cache`.
    pub fn new(
        store: &Store,
        tree: Tree,
        plan: FlatPlan,
        planner: &Planner,
        cache: Option<LeapCache>,
    ) -> Self {
        Self {
            plan,
            lattice: Lattice::new(store, tree, plan.level),
            cache: cache.unwrap_or_else(|| LeapCache::new(CACHED_LEAPS)),
            max_spent: Some(MAX_GROWTH * planner.spent),
        }
    }

    /// The generations that it has made, and the most that it may.
    pub fn generations(&self) -> [u64; 2] {
        [self.lattice.leaps, self.plan.leaps].map(|leaps| leaps << (self.plan.level - 1))
    }

    /// Works for as long as `work` is positive, and returns whether the step is done.
    pub fn run(
        &mut self,
        store: &mut Store,
        leaves: &mut dyn Leaves,
        planner: &mut Planner,
        work: &mut i64,
    ) -> bool {
        let ([before, _], base) = (self.generations(), leaves.level() + 1);
        let leaves = &mut |store: &mut Store, batch: LeafBatch| leaves.advance(store, batch);
        let mut recursion = Recursion::new(store, leaves, &mut self.cache, base, *work);
        let (lattice, FlatPlan { height, leaps, .. }) = (&mut self.lattice, self.plan);
        while lattice.leaps < leaps && lattice.leap(&mut recursion, height).is_some() {
            if lattice.is_asleep() {
                lattice.leaps = leaps;
            }
        }
        let spent = (std::mem::replace(work, recursion.work) - *work) as f64;
        let [lookups, misses] = std::mem::take(&mut lattice.work).map(|work| work as f64);
        let top_nodes = std::mem::take(&mut self.cache.counts)[height as usize];
        let top_level = misses + f64::from(top_nodes) * NODE_WORK as f64;
        let generations = (self.generations()[0] - before) as f64;
        let suits = planner.record(height, Tally { generations, work: spent, lookups, top_level });
        let has_room = has_room(store) && self.lattice.bytes() < store.budget() / 8;
        if self.max_spent.take_if(|most| !suits || !has_room || planner.spent > *most).is_some() {
            self.end_soon();
        }
        self.lattice.leaps == self.plan.leaps
    }

    /// Stops where a round number of leaps is left. Larger nodes are then met at the same phases as before.
    fn end_soon(&mut self) {
        let unit = 1 << (self.lattice.leaps / 8).max(4).ilog2();
        // A leap that is under way has to be finished.
        let left = (self.plan.leaps - self.lattice.leaps).saturating_sub(1);
        self.plan.leaps -= left - left % unit;
    }
}
