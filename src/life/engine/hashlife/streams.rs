//! StreamLife, after an idea of Adam P. Goucher's.
//!
//! Where two streams of ships pass each other, every offset between them is a new node, so HashLife's work is the
//! product of their lengths. Yet each stream alone costs next to nothing. So the pattern is kept as the union of two
//! layers: ships that go backwards along their axis, and all the rest.
//!
//! The step runs on pairs of nodes, one from each layer. Two kinds of pair are settled, meaning answered directly by
//! plain HashLife. One is streams that provably do not touch, whose layers are advanced separately. The other is any
//! pair of the lowest level: its union is advanced, and the result goes in the layer for its direction. That is what
//! sorts the ships into layers.

use super::buffer::Buffer;
use super::lanes::{Directions, Lanes, leap};
use super::leaves::{Leaves, Stride};
use super::pairs::unzip;
use super::step::{Status, Step};
use crate::life::error::Result;
use crate::life::kernel::Kernel;
use crate::life::store::{Id, LEAF_LEVEL, Quad, Store};
use crate::life::tree::{PinnedTree, QUARTERS, Tree};

/// The lowest level of pairs. A higher one leaves more to plain HashLife, but cannot sort streams that are close.
const PAIR_LEVEL: u32 = 6;

/// From this level up a stream is shifted instead of advanced. That works only for a node's longest step, so a shorter
/// step is split down to the level at which it is the longest.
const SHIFT_LEVEL: u32 = 11;

/// How many nodes `Lanes` may examine for each pair and for each list of pairs, and the estimated nanoseconds for one.
const LOOKS_PER_PAIR: usize = 8;
const LOOKS_PER_LIST: usize = 4096;
const LOOK_WORK: u64 = 150;

/// HashLife's work is sampled at nodes of at least this level, of which this many squares are looked at.
pub(super) const SAMPLE_LEVEL: u32 = 8;
const SAMPLE_SQUARES: usize = 48;

/// The work between two samples. The share of them that show passing streams is averaged over about this many.
const WORK_PER_SAMPLE: f64 = 1e6;
const SAMPLES: f64 = 64.0;

/// A pair costs over twice as much as a node, so the streams must be most of the work.
const MIN_SHARE: f64 = 0.82;

/// A lower share is enough if nearly the whole pattern is passing streams (a tape), as it grows with the step.
const MIN_SHARE_OF_TAPE: f64 = 0.025;

/// StreamLife is given up after this much work without a pair of passing streams.
const MAX_IDLE_WORK: f64 = 200e6;

fn is_backward(directions: Directions) -> bool {
    directions >> 4 != 0 && directions & 0xf == 0
}

/// The state that is kept between steps: the nodes' lanes, and whether StreamLife is worth running.
pub(in crate::life::engine) struct Streams {
    pub(super) lanes: Lanes,
    pub(super) is_on: bool,
    /// The share of HashLife's work that goes on passing streams.
    share: f64,
    /// The work since the last sample or, while it is on, since the last pair of passing streams.
    work: f64,
    /// The last step's result: the union, and its two layers.
    sorted: Option<[PinnedTree; 3]>,
}

impl Streams {
    pub fn new(kernel: Kernel) -> Self {
        Self { lanes: Lanes::new(kernel), is_on: false, share: 0.0, work: 0.0, sorted: None }
    }

    /// For the tests, which run each engine alone.
    #[cfg(test)]
    pub fn always(kernel: Kernel) -> Self {
        Self { is_on: true, ..Self::new(kernel) }
    }

    /// Records work on the pattern `whole`, with a `sample` node of it. Returns whether StreamLife switched on or off.
    pub(super) fn record(
        &mut self,
        store: &Store,
        work: f64,
        whole: Tree,
        sample: Option<Tree>,
    ) -> bool {
        self.work += work;
        if self.work < if self.is_on { MAX_IDLE_WORK } else { WORK_PER_SAMPLE } {
            return false;
        }
        let passes =
            !self.is_on && sample.is_some_and(|node| self.has_passing_streams(store, node));
        self.share += (f64::from(u8::from(passes)) - self.share) / SAMPLES;
        self.work = 0.0;
        let changes = self.is_on
            || self.share > MIN_SHARE
            || (passes && self.share > MIN_SHARE_OF_TAPE && self.is_tape(store, whole));
        if changes {
            (self.is_on, self.share, self.sorted) = (!self.is_on, 0.0, None);
            self.lanes.forget();
        }
        changes
    }

    /// Whether a node seems to have ships that go both ways along one axis, and nothing else.
    fn has_passing_streams(&mut self, store: &Store, node: Tree) -> bool {
        let (mut axes, mut seen) = (0xf, 0);
        let leaves = node.nodes_of(store, LEAF_LEVEL).take(SAMPLE_SQUARES);
        for square in leaves.filter_map(|(place, leaf)| square_around(store, node, place, leaf)) {
            let directions = self.lanes.directions_of_square(store, square);
            axes &= directions | directions >> 4;
            if axes == 0 {
                return false;
            }
            seen |= if directions.is_power_of_two() { directions } else { 0 };
        }
        seen & seen >> 4 != 0
    }

    /// Whether nine tenths of a pattern are ships on one axis, with many that go each way.
    fn is_tape(&mut self, store: &Store, whole: Tree) -> bool {
        let squares = whole.random_nodes(store, LEAF_LEVEL + 1).take(SAMPLE_SQUARES);
        let all: Vec<_> = squares
            .map(|square| self.lanes.directions_of_square(store, store.children(square)))
            .collect();
        let share = |test: &dyn Fn(Directions) -> bool| {
            all.iter().filter(|&&directions| test(directions)).count() as f64 / all.len() as f64
        };
        (0..4).map(|axis| 1 << axis).any(|forward: Directions| {
            share(&|it| it & (forward | forward << 4) != 0) >= 0.9
                && share(&|it| it == forward).min(share(&|it| it == forward << 4)) >= 0.1
        })
    }

    /// The nodes whose plain futures are the two layers of this pair's future, if it can be settled at once.
    fn settle(
        &mut self,
        store: &mut Store,
        pair: Id,
        level: u32,
        is_leap: bool,
    ) -> Option<[Id; 2]> {
        if level >= SHIFT_LEVEL && !is_leap {
            return None;
        }
        let [mut a, mut b, ..] = store.children(pair);
        let mut directions = 0;
        if !a.is_empty() && !b.is_empty() {
            directions = self.lanes.directions(store, a, level).unwrap_or(0);
            if directions != 0 {
                directions &= self.lanes.directions(store, b, level).unwrap_or(0).rotate_left(4);
            }
            let axis = directions.trailing_zeros() as usize % 4;
            if directions != 0 && self.lanes.are_apart(store, [a, b], level, axis) {
                self.work = 0.0;
            } else if level > PAIR_LEVEL {
                return None;
            } else {
                directions = 0;
            }
        }
        if directions == 0 {
            (a, b) = (union(store, a, b, level), Id::EMPTY);
            directions = self.lanes.directions(store, a, level).unwrap_or(0);
        }
        if directions == 0 && level > PAIR_LEVEL {
            return None;
        }
        if level >= SHIFT_LEVEL {
            let first = directions.trailing_zeros() as usize;
            for (node, direction) in [(a, first), (b, first ^ 4)] {
                if store.branch(node).leap == Id::UNKNOWN {
                    store.branch_mut(node).leap = leap(store, node, direction);
                }
            }
        }
        Some(if is_backward(directions) { [b, a] } else { [a, b] })
    }
}

/// Four leaves with a leaf's first live cell near their centre, for testing its motion. `None` at `node`'s edge.
fn square_around(store: &Store, node: Tree, (x, y): (i64, i64), leaf: Id) -> Option<Quad> {
    let (row, cells) = store.plane(leaf).iter().enumerate().find(|(_, cells)| **cells != 0)?;
    let (left, top) = (x - i64::from(cells.trailing_zeros() < 8), y - i64::from(row < 8));
    let half = 1 << (node.level - LEAF_LEVEL - 1);
    let leaf_at = |(column, row)| {
        node.leaf_at(store, (left + column as i64) << LEAF_LEVEL, (top + row as i64) << LEAF_LEVEL)
    };
    (left.min(top) >= -half && left.max(top) + 1 < half).then(|| QUARTERS.map(leaf_at))
}

/// The union of two nodes. They are small, so the result is not memoised.
fn union(store: &mut Store, a: Id, b: Id, level: u32) -> Id {
    if a.is_empty() || b.is_empty() {
        a.max(b)
    } else if level == LEAF_LEVEL {
        let (a, b) = (store.plane(a), store.plane(b));
        let both = std::array::from_fn(|y| a[y] | b[y]);
        store.add_leaf(&[both])
    } else {
        let (a, b) = (store.children(a), store.children(b));
        let quarters = std::array::from_fn(|i| union(store, a[i], b[i], level - 1));
        store.join(quarters)
    }
}

/// StreamLife's step: a step on pairs, with a plain step that answers those that can be settled.
pub(super) struct PairStep {
    pub pairs: Step,
    /// The pairs that the plain step is working for, and their level.
    settling: Vec<Id>,
    level: u32,
}

impl PairStep {
    pub fn new(store: &mut Store, streams: &Streams, top: Tree, stride: Stride) -> Result<Self> {
        let mut root = Buffer::default();
        root.set(&[top.root, Id::EMPTY]);
        if let Some([union, layers @ ..]) = &streams.sorted
            && union.tree() == top.trimmed(store)
        {
            for (root, layer) in root.iter_mut().zip(layers) {
                *root = layer.tree().grown_to(store, top.level)?.root;
            }
        }
        let mut pairs = Step::on_pairs(PAIR_LEVEL, stride);
        pairs.zip(store, &mut root);
        pairs.ask(store, &root, top.level);
        Ok(Self { pairs, settling: Vec::new(), level: 0 })
    }

    /// Does about this much work, and returns whether the step is done.
    pub fn run(
        &mut self,
        store: &mut Store,
        plain: &mut Step,
        leaves: &mut dyn Leaves,
        streams: &mut Streams,
        work: &mut i64,
    ) -> bool {
        let mut ids = Buffer::default();
        streams.lanes.drop_stale(store);
        loop {
            if !self.settling.is_empty() {
                if plain.run(store, leaves, work) != Status::Done {
                    return false;
                }
                plain.answers(store, &mut ids);
                self.pairs.zip(store, &mut ids);
                self.pairs.remember(store, &self.settling, self.level, &ids);
                self.settling.clear();
            }
            match self.pairs.run(store, leaves, work) {
                Status::Asking => self.settle_listed(store, plain, streams, work),
                status => return status == Status::Done,
            }
        }
    }

    /// Hands the requested pairs that can be settled directly to the plain step.
    #[inline(never)]
    fn settle_listed(
        &mut self,
        store: &mut Store,
        plain: &mut Step,
        streams: &mut Streams,
        work: &mut i64,
    ) {
        let exponent = self.pairs.stride.exponent;
        let (pairs, level) = self.pairs.asked();
        let (allowance, count) = (LOOKS_PER_LIST + LOOKS_PER_PAIR * pairs.len(), pairs.len());
        streams.lanes.allowance = allowance;
        let mut layers = [Vec::new(), Vec::new()];
        let mut unsettled = 0;
        for index in 0..count {
            let pair = pairs[index];
            if let Some(nodes) = streams.settle(store, pair, level, level - 2 <= exponent) {
                layers.iter_mut().zip(nodes).for_each(|(layer, node)| layer.push(node));
                self.settling.push(pair);
            } else {
                (pairs[unsettled], unsettled) = (pair, unsettled + 1);
            }
        }
        pairs.resize(unsettled);
        *work -= (LOOK_WORK * (count + allowance - streams.lanes.allowance) as u64) as i64;
        self.level = level;
        plain.ask(store, &layers.concat(), level);
    }

    /// The union of the layers, once the step is done.
    pub fn result(&self, store: &mut Store, streams: &mut Streams, level: u32) -> Result<Tree> {
        let mut roots = Buffer::default();
        self.pairs.answers(store, &mut roots);
        unzip(store, &mut roots);
        let [a, b] =
            [roots[0], roots[1]].map(|root| Tree { root, level }.trimmed(store).pinned(store));
        let union = store.retrying_after_gc(|store| a.tree().overlaid(store, b.tree()))?;
        streams.sorted = Some([union.pinned(store), a, b]);
        Ok(union)
    }
}
