//! The population under History and Super, where only the odd states are alive. A node's own count includes all states.

use super::Tree;
use super::measure::count_cells;
use crate::life::store::{Id, LEAF_LEVEL, Store};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// No more than this many counts are carried from one call to the next.
const MAX_COUNTS: usize = 1 << 18;

/// From this level on a count may not fit in a word.
const LARGE_LEVEL: u32 = 32;

/// The counts of one store's nodes. The next generation is likely to share most of them.
#[derive(Default)]
pub(crate) struct OddCounts {
    small: FxHashMap<Id, u64>,
    large: FxHashMap<Id, BigUint>,
    /// The store's count of garbage collections when the counts were made.
    collections: u64,
}

impl OddCounts {
    pub fn of(&mut self, store: &Store, tree: Tree) -> BigUint {
        if self.collections != store.collections() || self.small.len() > MAX_COUNTS {
            *self = Self { collections: store.collections(), ..Self::default() };
        }
        self.large.clear();
        self.count_large(store, tree.root, tree.level)
    }

    fn count_large(&mut self, store: &Store, id: Id, level: u32) -> BigUint {
        if level < LARGE_LEVEL || id.is_empty() {
            return self.count(store, id, level).into();
        }
        if let Some(count) = self.large.get(&id) {
            return count.clone();
        }
        let parts = store.children(id).into_iter().map(|id| self.count_large(store, id, level - 1));
        let count: BigUint = parts.sum();
        self.large.insert(id, count.clone());
        count
    }

    fn count(&mut self, store: &Store, id: Id, level: u32) -> u64 {
        if level == LEAF_LEVEL || id.is_empty() {
            return count_cells(*store.leaf_plane(id, 0)).into();
        }
        if let Some(&count) = self.small.get(&id) {
            return count;
        }
        let count = store.children(id).into_iter().map(|id| self.count(store, id, level - 1)).sum();
        self.small.insert(id, count);
        count
    }
}
