//! The parts of a step that depend on the rule: the base case, and any threads for long lists of nodes.

use crate::life::error::Result;
use crate::life::store::{Id, Memo, Quad, Store};
use crate::life::tree::Tree;

/// The estimated nanoseconds to find four leaves' node and to store a plane of their future, apart from the rule.
pub(super) const LEAF_WORK: u64 = 190;

/// A step of `2^exponent` generations. Only a single generation may start from an `odd` one, where that matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::engine) struct Stride {
    pub exponent: u32,
    pub odd: bool,
}

impl Stride {
    pub fn memo(self, level: u32) -> Memo {
        let tag = 1 + 2 * self.exponent as u16 + u16::from(self.odd);
        if level - 2 <= self.exponent { Memo::Leap } else { Memo::Hop { tag } }
    }
}

/// A request to the base case: for each four leaves, the leaf at their centre after some generations, or after none.
pub(in crate::life::engine) struct LeafBatch<'a> {
    pub quads: &'a [Quad],
    pub generations: u32,
    /// Whether the first generation is an odd one.
    pub odd: bool,
    pub futures: &'a mut [Id],
}

/// The base case: what is done with the smallest nodes.
pub(in crate::life::engine) trait Leaves: Send {
    fn level(&self) -> u32;

    /// Fills `batch.futures`, and returns the estimated work for each four leaves.
    fn advance(&mut self, store: &mut Store, batch: LeafBatch) -> u64;

    /// Converts a tree from the store's usual leaves to this base case's own.
    fn import(&mut self, _store: &mut Store, tree: Tree) -> Result<Tree> {
        Ok(tree)
    }

    fn export(&mut self, _store: &mut Store, tree: Tree) -> Result<Tree> {
        Ok(tree)
    }

    fn workers(&self, _stride: Stride) -> Option<Box<dyn Workers>> {
        None
    }
}

/// Threads that find the futures of a long list of nodes, and write them to the memos.
pub(in crate::life::engine) trait Workers: Send {
    /// Takes on the nodes if there are enough, and returns whether it did. The caller keeps them from being collected.
    fn take(&mut self, nodes: &[Id], level: u32) -> bool;

    fn is_done(&self) -> bool;

    /// Returns the work of all the threads.
    fn run_round(&mut self, store: &mut Store) -> i64;

    /// As [`Step::in_use`](super::step::Step::in_use), over all the threads.
    fn in_use(&self) -> Vec<Id>;
    fn sample(&self, level: u32) -> Option<Tree>;
}
