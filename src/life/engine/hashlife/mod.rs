//! HashLife: the engine for patterns that repeat themselves, in space or in time.
//!
//! Nothing in Life travels faster than a cell a generation. So a square of side `2^k` decides its own central
//! quarter for `2^(k-2)` generations, whatever lies around it. The store keeps each distinct square once, so that
//! future need be worked out only once: it is the node's `leap`.
//!
//! To find it, cut the square into nine overlapping squares of half the side, and take their leaps, which cover half
//! the time. Those nine results fit together as four more squares, whose leaps cover the other half and are the four
//! quarters of the answer. At 32x32 this ends, and the kernel runs eight generations by brute force. A shorter step
//! takes the nine centres without advancing them, and is kept in a second memo, the `hop`, tagged with its length.
//! Changing speed therefore loses no leap.

mod buffer;
pub(super) mod bytes;
mod flat_step;
mod joiner;
mod lanes;
mod lattice;
mod leaves;
mod pairs;
mod planes;
mod planner;
mod recursion;
mod squares;
mod step;
mod streams;
#[cfg(feature = "threads")]
mod threaded;

use super::task::{Engine, Progress, Task, WORK_PER_POLL, approximately};
use super::torus::Torus;
use crate::life::error::{MAX_LEVEL, Result};
use crate::life::grid::{Grid, Topology};
use crate::life::rule::Rule;
use crate::life::store::{Id, LEAF_LEVEL, Store};
use crate::life::tree::Tree;
use buffer::Buffer;
use flat_step::FlatStep;
use leaves::{Leaves, Stride};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
pub(super) use planes::PlaneLeaves;
use planner::{Planner, Sample};
use recursion::LeapCache;
use step::{Status, Step};
pub(super) use streams::Streams;
use streams::{PairStep, SAMPLE_LEVEL};
#[cfg(feature = "threads")]
pub(super) use threaded::ThreadedLeaves;

/// The first step is `2^this` generations. Each finished step lets the next be twice as long, which shows progress and
/// gives the selector costs to compare.
const FIRST_EXPONENT: u32 = 3;

/// Every step goes through all of a pattern's nodes, however short it is. So a construction, which is many nodes made
/// of few leaves, starts with a longer one.
fn first_exponent(store: &Store) -> u32 {
    FIRST_EXPONENT + 2 * (store.len() as u64 / (store.planes_added() + 1) + 1).ilog2()
}

/// HashLife does not handle edges. On a bounded grid it runs only while a step of `2^this` cannot reach one.
const MIN_CLEARANCE: u32 = 7;

/// A torus is unrolled only for a run of at least this many generations.
const MIN_UNROLLED_RUN: u32 = 1 << 10;

/// The estimated nanoseconds to unroll a torus and crop it again, and more for each node that this makes.
const UNROLLING_WORK: f64 = 50e3;
const UNROLLING_NODE_WORK: f64 = 300.0;

/// The step that takes the whole pattern to the central quarter of a tree.
struct TopStep {
    plain: Step,
    on_pairs: Option<PairStep>,
    level: u32,
    is_unrolled: bool,
    work: f64,
}

impl TopStep {
    fn in_use(&self) -> impl Iterator<Item = Id> {
        self.plain.in_use().chain(self.on_pairs.iter().flat_map(|step| step.pairs.in_use()))
    }
}

pub(super) struct HashLife {
    leaves: Box<dyn Leaves>,
    /// For the rules that StreamLife can run.
    streams: Option<Streams>,
    grid: Option<Grid>,
    torus: Option<Torus>,
    /// Whether even and odd generations follow different rules.
    alternates: bool,
    longest_exponent: Option<u32>,
    step: Option<TopStep>,
    /// A step on a lattice, in place of `step`.
    flat_step: Option<FlatStep>,
    /// The cache of the last step, if that was flat.
    flat_cache: Option<LeapCache>,
    planner: Planner,
    /// The store's count of garbage collections, as of the last one that kept the nodes of `step`.
    collections: u64,
    /// StreamLife has just been turned on or off, so most of the memos will never be asked for again.
    has_switched: bool,
}

impl HashLife {
    pub fn new(leaves: impl Leaves + 'static, streams: Option<Streams>, rule: &Rule) -> Self {
        Self {
            leaves: Box::new(leaves),
            streams,
            // Edges that are not joined make no difference if nothing is ever born.
            grid: rule
                .grid()
                .filter(|grid| grid.topology() != Topology::Plane || rule.has_births()),
            torus: rule.grid().and_then(Torus::of),
            alternates: rule.background().period() == 2,
            longest_exponent: None,
            step: None,
            flat_step: None,
            flat_cache: None,
            planner: Planner::default(),
            collections: 0,
            has_switched: false,
        }
    }

    /// For the tests: every step that is long enough is flat.
    #[cfg(test)]
    pub fn always_flat(mut self, height: u32) -> Self {
        self.planner.forced_height = Some(height);
        self
    }

    /// The exponent of the longest step that cannot reach an edge of the grid, if there is such a step.
    fn longest_clear_exponent(&self, task: &Task) -> Option<u32> {
        let Some(grid) = self.grid else { return Some(MAX_LEVEL) };
        let bounds = task.tree().bounds(task.store)?;
        let gaps = |range: Option<std::ops::Range<i64>>, first: BigInt, last: BigInt| {
            range.map(|range| (first - range.start).min(range.end - 1 - last).bits())
        };
        let across = gaps(grid.columns(), bounds.left, bounds.right);
        let bits = across.into_iter().chain(gaps(grid.rows(), bounds.top, bounds.bottom)).min()?;
        (bits as u32).checked_sub(1)
    }

    /// The next step's stride, and whether the torus has to be unrolled for it.
    fn plan(&self, task: &Task, allowed: u32) -> (Stride, bool) {
        let odd = self.alternates && task.now.generation.bit(0);
        let clear = self.longest_clear_exponent(task);
        let longest = clear.max(self.torus.as_ref().map(Torus::longest_exponent)).unwrap_or(0);
        // The shortest steps go first, while the pattern is young and small.
        let lowest_bit = task.remaining().trailing_zeros().unwrap_or(0) as u32;
        let exponent = if odd { 0 } else { lowest_bit.min(longest).min(allowed) };
        (Stride { exponent, odd }, Some(exponent) > clear)
    }

    fn start_step(&mut self, task: &mut Task) -> Result<TopStep> {
        let allowed = *self.longest_exponent.get_or_insert_with(|| first_exponent(task.store));
        let (tree, (stride, is_unrolled)) = (task.tree(), self.plan(task, allowed));
        // The result is the middle half, and the pattern can grow by the length of the step on every side.
        let pad = |store: &mut Store, tree: Tree| {
            tree.grown_to(store, (tree.level + 2).max(stride.exponent + 3))
        };
        let top = task.store.retrying_after_gc(|store| {
            let top = match self.torus.as_ref().filter(|_| is_unrolled) {
                Some(torus) => torus.unrolled(store, tree, stride.exponent, pad)?,
                None => pad(store, tree)?,
            };
            self.leaves.import(store, top)
        })?;
        let (mut plain, mut on_pairs) =
            (Step::new(self.leaves.level(), stride, self.leaves.workers(stride)), None);
        if let Some(streams) = self.streams.as_ref().filter(|streams| streams.is_on) {
            on_pairs = Some(PairStep::new(task.store, streams, top, stride)?);
        } else {
            plain.ask(task.store, &[top.root], top.level);
        }
        Ok(TopStep { plain, on_pairs, level: top.level, is_unrolled, work: 0.0 })
    }

    fn finish_step(&mut self, task: &mut Task, step: &TopStep) -> Result<()> {
        let (store, level) = (&mut *task.store, step.level - 1);
        let future = match step.on_pairs.as_ref().zip(self.streams.as_mut()) {
            Some((on_pairs, streams)) => on_pairs.result(store, streams, level)?,
            None => {
                let mut roots = Buffer::default();
                step.plain.answers(store, &mut roots);
                Tree { root: roots[0], level }
            }
        };
        let future = future.trimmed(store);
        let mut future = self.leaves.export(store, future)?;
        if let Some(torus) = self.torus.as_ref().filter(|_| step.is_unrolled) {
            let _pin = future.pinned(store);
            future = store.retrying_after_gc(|store| torus.cropped(store, future))?;
        }
        let exponent = step.plain.stride.exponent;
        let generation = approximately(&task.now.generation);
        task.move_on(future, BigUint::from(1u8) << exponent);
        self.longest_exponent = self.longest_exponent.max(Some(exponent + 1));
        let is_plain = self.grid.is_none() && step.on_pairs.is_none();
        self.planner.sample = is_plain.then_some(Sample {
            counts: step.plain.cache.counts,
            exponent,
            work: step.work,
            generation,
        });
        Ok(())
    }

    /// Starts a flat step if one is due, and works on it if there is one.
    fn run_flat_step(&mut self, task: &mut Task, allowed: i64) -> Result<Option<Progress>> {
        let is_even = !(self.alternates && task.now.generation.bit(0));
        if self.step.is_none()
            && self.flat_step.is_none()
            && is_even
            && let Some(remaining) = task.remaining().to_u64()
            && let Some(plan) =
                self.planner.plan(task.store, task.tree(), self.leaves.level(), remaining)
        {
            let tree = task.tree();
            let tree = task.store.retrying_after_gc(|store| self.leaves.import(store, tree))?;
            self.flat_step =
                Some(FlatStep::new(task.store, tree, plan, &self.planner, self.flat_cache.take()));
            self.collections = task.store.collections();
        }
        let Some(mut step) = self.flat_step.take() else { return Ok(None) };
        let mut left = allowed;
        let is_done = step.run(task.store, &mut *self.leaves, &mut self.planner, &mut left);
        let mut progress = Progress { work: (allowed - left) as f64, ..Progress::default() };
        self.planner.spent += progress.work;
        let [generations, _] = step.generations();
        if !is_done {
            progress.pending = generations as f64;
            self.flat_step = Some(step);
        } else if let Ok(future) = step.lattice.to_tree(task.store) {
            let future = self.leaves.export(task.store, future)?;
            task.move_on(future, generations.into());
            self.longest_exponent = self.longest_exponent.max(generations.checked_ilog2());
            self.flat_cache = Some(step.cache);
        }
        Ok(Some(progress))
    }
}

impl Engine for HashLife {
    fn name(&self) -> &'static str {
        let has_streams = self.streams.as_ref().is_some_and(|streams| streams.is_on);
        if has_streams { "StreamLife" } else { "HashLife" }
    }

    fn can_run(&self, task: &Task) -> bool {
        let can_unroll = |torus: &Torus| {
            torus.longest_exponent() >= MIN_CLEARANCE && task.remaining() >= MIN_UNROLLED_RUN.into()
        };
        self.step.is_some()
            || self.torus.as_ref().is_some_and(can_unroll)
            || self.longest_clear_exponent(task) >= Some(MIN_CLEARANCE)
    }

    #[inline(never)]
    fn run(&mut self, task: &mut Task, work: f64) -> Result<Option<Progress>> {
        // The caller may have resumed with a nearer target, which the paused step would overshoot.
        let fits = |stride: Stride| u64::from(stride.exponent) < task.remaining().bits();
        self.step.take_if(|step| {
            !fits(step.plain.stride) || self.collections != task.store.collections()
        });
        let in_use = || self.step.iter().flat_map(TopStep::in_use).collect();
        let is_ready = if std::mem::take(&mut self.has_switched) {
            task.store.run_gc_early(task.should_pause)?
        } else {
            task.store.run_gc(&in_use, task.should_pause)?
        };
        self.flat_step.take_if(|step| {
            task.remaining() < step.generations()[1].into()
                || self.collections != task.store.collections()
        });
        self.collections = task.store.collections();
        if !is_ready {
            return Ok(None);
        }
        let allowed = work.clamp(1.0, WORK_PER_POLL) as i64;
        if let Some(progress) = self.run_flat_step(task, allowed)? {
            return Ok(Some(progress));
        }
        self.flat_cache = None;
        let (mut progress, nodes_before) = (Progress::default(), task.store.len());
        let mut step = match self.step.take() {
            Some(step) => step,
            None => {
                let step = self.start_step(task)?;
                if step.is_unrolled {
                    let nodes = task.store.len().saturating_sub(nodes_before);
                    progress.work = UNROLLING_WORK + nodes as f64 * UNROLLING_NODE_WORK;
                }
                self.collections = task.store.collections();
                step
            }
        };
        let planes_before = task.store.planes_added();
        let (leaves, mut left) = (&mut *self.leaves, allowed);
        let is_done = match (&mut step.on_pairs, &mut self.streams) {
            (Some(on_pairs), Some(streams)) => {
                on_pairs.run(task.store, &mut step.plain, leaves, streams, &mut left)
            }
            _ => step.plain.run(task.store, leaves, &mut left) == Status::Done,
        };
        progress.work += (allowed - left) as f64;
        (step.work, self.planner.spent) =
            (step.work + progress.work, self.planner.spent + progress.work);
        let smallness = 2 * (LEAF_LEVEL - self.leaves.level());
        progress.new_leaves =
            (task.store.planes_added() - planes_before) as f64 / f64::from(1 << smallness);
        // Switching starts the step again, which cannot pay in a last step that is well under way and of the usual cost.
        let (before, sample) = (self.planner.spent - step.work, step.plain.sample(SAMPLE_LEVEL));
        let is_nearly_done = (before / 16.0..2.0 * before).contains(&step.work)
            && task.remaining() == BigUint::from(1u8) << step.plain.stride.exponent;
        self.has_switched = (self.streams.as_mut().filter(|_| !is_nearly_done))
            .is_some_and(|streams| streams.record(task.store, progress.work, task.tree(), sample));
        if is_done {
            self.finish_step(task, &step)?;
        } else {
            progress.pending = approximately(&(BigUint::from(1u8) << step.plain.stride.exponent));
            self.step = Some(step).filter(|_| !self.has_switched);
        }
        Ok(Some(progress))
    }

    fn bytes(&self) -> usize {
        self.streams.as_ref().map_or(0, |streams| streams.lanes.bytes())
            + self.flat_step.as_ref().map_or(0, |step| step.lattice.bytes())
    }

    fn stop(&mut self) {
        (self.step, self.flat_step, self.flat_cache) = (None, None, None);
    }

    fn start_afresh(&mut self) {
        self.longest_exponent = Some(FIRST_EXPONENT);
        self.planner.start_afresh();
    }
}
