//! The quadtree that holds a universe's cells, and everything that can be done to it without knowing the rule.

mod blocks;
mod build;
mod edit;
mod exchange;
mod live;
mod measure;
mod raster;
mod runs;

pub(crate) use super::error::MAX_LEVEL;
use super::error::{Result, UniverseError};
use super::geometry::Rect;
use super::store::{Id, LEAF_LEVEL, Pin, Quad, Store};
pub(crate) use blocks::Threshold;
pub(crate) use build::{Canvas, assemble};
pub(crate) use edit::Paint;
pub(crate) use exchange::{Importer, TreeNode};
pub(crate) use live::OddCounts;
use num_bigint::BigInt;
pub(crate) use raster::Patches;
use rustc_hash::FxHashSet;

/// A root is never smaller than this, so its quarters are at least the squares that steppers export.
pub(crate) const MIN_LEVEL: u32 = 7;

/// A node placed with its centre at the origin: its top left cell is at `-2^(level - 1)` on both axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    pub root: Id,
    pub level: u32,
}

/// A tree that garbage collection keeps.
#[derive(Clone)]
pub(crate) struct PinnedTree(Pin);

impl PinnedTree {
    /// One whose cells an engine still holds. It cannot be read until it has been filled in, which its clones see too.
    pub fn deferred(store: &mut Store) -> Self {
        Self(store.pin(Id::EMPTY))
    }

    pub fn is_deferred(&self) -> bool {
        self.0.level() == 0
    }

    pub fn fill_in(&self, tree: Tree) {
        self.0.set(tree.root);
        self.0.set_level(tree.level);
    }

    pub fn is_shared_only_with(&self, other: &Self) -> bool {
        self.0.is_shared_only_with(&other.0)
    }

    pub fn tree(&self) -> Tree {
        debug_assert!(!self.is_deferred(), "deferred cells were read");
        Tree { root: self.0.get(), level: self.0.level() }
    }
}

/// The column and the row, 0 or 1, of each quarter in a `Quad`.
pub(crate) const QUARTERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// The four quarters that meet in the middle of four squares.
#[inline(always)]
pub(crate) fn inner([nw, ne, sw, se]: [Quad; 4]) -> Quad {
    [nw[3], ne[2], sw[1], se[0]]
}

impl Tree {
    pub const EMPTY: Tree = Tree { root: Id::EMPTY, level: MIN_LEVEL };

    pub fn pinned(self, store: &mut Store) -> PinnedTree {
        let pinned = PinnedTree::deferred(store);
        pinned.fill_in(self);
        pinned
    }

    /// The same cells with an empty margin all round.
    pub fn grown(self, store: &mut Store) -> Result<Tree> {
        if self.level >= MAX_LEVEL {
            return Err(UniverseError::TooLarge);
        }
        let children = store.children(self.root);
        let quarters = std::array::from_fn(|quarter| {
            let mut quad = [Id::EMPTY; 4];
            quad[3 - quarter] = children[quarter];
            store.join(quad)
        });
        Ok(Tree { root: store.join(quarters), level: self.level + 1 })
    }

    pub fn grown_to(mut self, store: &mut Store, level: u32) -> Result<Tree> {
        while self.level < level {
            self = self.grown(store)?;
        }
        Ok(self)
    }

    /// The one form of these cells with the smallest root. Equal patterns of one store have equal trimmed trees.
    pub fn trimmed(mut self, store: &mut Store) -> Tree {
        while self.level > MIN_LEVEL {
            let quads = store.children(self.root).map(|child| store.children(child));
            let middle = inner(quads);
            let occupied = |ids: &[Id]| ids.iter().filter(|id| !id.is_empty()).count();
            if occupied(quads.as_flattened()) > occupied(&middle) {
                break;
            }
            self = Tree { root: store.join(middle), level: self.level - 1 };
        }
        self
    }

    /// The square that the root covers.
    pub fn extent(self) -> Rect {
        let half = BigInt::from(1) << (self.level - 1);
        Rect::new(-&half, -&half, &half - 1, &half - 1)
    }

    /// The node of a level below the root's whose top left cell is `(x, y) * 2^level`.
    fn node_at(self, store: &Store, level: u32, x: &BigInt, y: &BigInt) -> Id {
        let depth = u64::from(self.level - level);
        let half = BigInt::from(1) << (depth - 1);
        let offset =
            |place: &BigInt| (place + &half).to_biguint().filter(|offset| offset.bits() <= depth);
        let (Some(x), Some(y)) = (offset(x), offset(y)) else { return Id::EMPTY };
        let quarter = |bit| usize::from(x.bit(bit)) + 2 * usize::from(y.bit(bit));
        (0..depth).rev().fold(self.root, |id, bit| store.children(id)[quarter(bit)])
    }

    /// The nodes that cover an area, and their level: that of a square large enough to hold it, or at most that of the
    /// root's quarters. Each comes with the position of its top left cell, relative to the area's.
    fn cover(self, store: &Store, area: &Rect) -> (u32, Vec<(BigInt, BigInt, Id)>) {
        let bits = area.width().max(area.height()).bits();
        let level = bits.clamp(LEAF_LEVEL.into(), u64::from(self.level - 1)) as u32;
        let Some(seen) = area.intersection(&self.extent()) else { return (level, Vec::new()) };
        let nodes = QUARTERS.iter().filter_map(|&(column, row)| {
            let (x, y) = ((&seen.left >> level) + column, (&seen.top >> level) + row);
            let id = self.node_at(store, level, &x, &y);
            let (left, top) = (x << level, y << level);
            (!id.is_empty() && left <= seen.right && top <= seen.bottom)
                .then(|| (left - &area.left, top - &area.top, id))
        });
        (level, nodes.collect())
    }

    /// Whether a trimmed tree of another store has the same cells as this one.
    pub fn matches(self, store: &Store, other: Tree, other_store: &Store) -> bool {
        if self.level != other.level {
            return false;
        }
        let mut compared = FxHashSet::default();
        let mut to_compare = vec![(self.root, other.root, self.level)];
        while let Some((ours, theirs, level)) = to_compare.pop() {
            if ours.is_empty() != theirs.is_empty()
                || (level == LEAF_LEVEL && store.leaf(ours) != other_store.leaf(theirs))
            {
                return false;
            }
            if level > LEAF_LEVEL && !ours.is_empty() && compared.insert((ours, theirs)) {
                let pairs = store.children(ours).into_iter().zip(other_store.children(theirs));
                to_compare.extend(pairs.map(|(ours, theirs)| (ours, theirs, level - 1)));
            }
        }
        true
    }

    /// The least level whose root reaches the cell.
    fn level_reaching(x: i64, y: i64) -> u32 {
        let magnitude = |place: i64| if place < 0 { !place } else { place };
        65 - (magnitude(x) | magnitude(y)).leading_zeros()
    }

    /// Which quarter of a node of `level` in this tree holds the cell.
    fn quarter_holding(self, level: u32, x: i64, y: i64) -> usize {
        // Counting from the root's corner and not its centre flips the top bit.
        let side = |place: i64| {
            (place >> (level - 1).min(63) & 1) as usize ^ usize::from(level == self.level)
        };
        side(x) + 2 * side(y)
    }

    /// The leaf that holds a cell.
    pub fn leaf_at(self, store: &Store, x: i64, y: i64) -> Id {
        if Self::level_reaching(x, y) > self.level {
            return Id::EMPTY;
        }
        let levels = (LEAF_LEVEL + 1..=self.level).rev();
        levels.fold(self.root, |id, level| store.children(id)[self.quarter_holding(level, x, y)])
    }

    pub fn get(self, store: &Store, x: i64, y: i64) -> u8 {
        store.leaf(self.leaf_at(store, x, y)).state(x as usize % 16, y as usize % 16)
    }

    pub fn with_cell(self, store: &mut Store, x: i64, y: i64, state: u8) -> Result<Tree> {
        let tree = self.grown_to(store, Self::level_reaching(x, y))?;
        let mut id = tree.root;
        let mut path = Vec::with_capacity(tree.level as usize);
        for level in (LEAF_LEVEL + 1..=tree.level).rev() {
            let (quad, quarter) = (store.children(id), tree.quarter_holding(level, x, y));
            path.push((quad, quarter));
            id = quad[quarter];
        }
        let mut leaf = store.leaf(id);
        leaf.paint(1 << (x & 15), y as usize % 16, state);
        id = store.add_leaf(&leaf.0);
        for (mut quad, quarter) in path.into_iter().rev() {
            quad[quarter] = id;
            id = store.join(quad);
        }
        store.check_budget()?;
        Ok(Tree { root: id, ..tree })
    }
}
