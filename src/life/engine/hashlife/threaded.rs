//! Computes the futures of a long list of nodes on several threads. Each has its own step, and they share every memo.

use super::leaves::{LeafBatch, Leaves, Stride, Workers};
use super::planes::PlaneLeaves;
use super::step::{Status, Step};
use crate::life::store::{Id, LEAF_LEVEL, Nodes, Share, Store};
use crate::life::threads::{self, run_in_parallel};
use crate::life::tree::Tree;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};

/// Each thread's work in a round, between two chances to pause. Less would not be worth waking it.
const ROUND_WORK: i64 = 4_000_000;

/// A thread checks whether the round is over after this much work.
const TURN_WORK: i64 = 20_000;

/// Neighbours in a list have much work in common, so a thread takes at least this many.
const MIN_PORTION: usize = 4;

/// The size of list that is worth one thread. A node counts twice as much as one a level lower, up to 128 times a leaf.
const SIZE_PER_THREAD: usize = 1 << 13;

fn threads_for(nodes: usize, level: u32) -> usize {
    match (nodes << (level - LEAF_LEVEL).min(7)) / SIZE_PER_THREAD {
        count @ 2.. if level > LEAF_LEVEL + 1 => count.min(threads::count()),
        _ => 1,
    }
}

/// The leaves of a two-state rule, whose steps use threads.
#[derive(Clone)]
pub(in crate::life::engine) struct ThreadedLeaves {
    leaves: PlaneLeaves,
    /// How many threads suit a list of so many nodes of a level.
    threads_for: fn(usize, u32) -> usize,
}

impl ThreadedLeaves {
    pub fn new(leaves: PlaneLeaves) -> Self {
        Self::with_count(leaves, threads_for)
    }

    pub fn with_count(leaves: PlaneLeaves, threads_for: fn(usize, u32) -> usize) -> Self {
        Self { leaves, threads_for }
    }
}

impl Leaves for ThreadedLeaves {
    fn level(&self) -> u32 {
        LEAF_LEVEL
    }

    fn advance(&mut self, store: &mut Store, batch: LeafBatch) -> u64 {
        self.leaves.advance_two_states(store, batch)
    }

    fn workers(&self, stride: Stride) -> Option<Box<dyn Workers>> {
        let (workers, nodes, level, taken) = Default::default();
        Some(Box::new(List { leaves: self.clone(), stride, workers, nodes, level, taken }))
    }
}

/// Aligned to its own cache lines, since each is written by a different thread.
#[repr(align(128))]
struct Worker {
    step: Step,
    leaves: PlaneLeaves,
    is_idle: bool,
}

struct List {
    leaves: ThreadedLeaves,
    stride: Stride,
    workers: Vec<Worker>,
    nodes: Vec<Id>,
    level: u32,
    /// How many of the nodes have been handed to workers. It may exceed their number.
    taken: AtomicUsize,
}

impl Workers for List {
    fn take(&mut self, nodes: &[Id], level: u32) -> bool {
        let count = (self.leaves.threads_for)(nodes.len(), level);
        if count > 1 {
            self.workers.resize_with(count, || Worker {
                step: Step::new(LEAF_LEVEL, self.stride, None),
                leaves: self.leaves.leaves.clone(),
                is_idle: true,
            });
            (self.nodes, self.level, self.taken) = (nodes.to_vec(), level, 0.into());
        }
        count > 1
    }

    fn is_done(&self) -> bool {
        self.taken.load(Relaxed) >= self.nodes.len() && self.workers.iter().all(|it| it.is_idle)
    }

    fn run_round(&mut self, store: &mut Store) -> i64 {
        let (count, spent) = (self.workers.len(), AtomicI64::new(0));
        let allowed = AtomicI64::new(ROUND_WORK * count as i64);
        let (nodes, level, taken) = (&self.nodes, self.level, &self.taken);
        let next_portion = || {
            // Portions shrink towards the end, so that the threads finish together.
            let left = nodes.len().saturating_sub(taken.load(Relaxed));
            let size = (left / (2 * count)).max(MIN_PORTION);
            nodes.get(taken.fetch_add(size, Relaxed)..)?.chunks(size).next()
        };
        let run = |(Worker { step, leaves, is_idle }, share): (&mut Worker, &mut Share)| {
            while spent.load(Relaxed) < allowed.load(Relaxed) {
                if *is_idle {
                    let Some(portion) = next_portion() else { return };
                    step.ask(share, portion, level);
                }
                let mut work = TURN_WORK;
                let advance = &mut |share: &mut Share, batch: LeafBatch| {
                    leaves.advance_two_states(share, batch)
                };
                *is_idle = step.run_on(share, advance, &mut work) == Status::Done;
                spent.fetch_add(TURN_WORK - work, Relaxed);
                if share.needs_gc() {
                    allowed.store(0, Relaxed);
                }
            }
        };
        store.share(count, |shares| run_in_parallel(self.workers.iter_mut().zip(shares), run));
        spent.into_inner()
    }

    fn in_use(&self) -> Vec<Id> {
        self.workers.iter().filter(|it| !it.is_idle).flat_map(|it| it.step.in_use()).collect()
    }

    fn sample(&self, level: u32) -> Option<Tree> {
        self.workers.iter().find_map(|worker| worker.step.sample(level))
    }
}
