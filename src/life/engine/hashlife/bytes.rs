//! HashLife's base case for the rules that are looked up cell by cell.
//!
//! Lookups are far slower than logic on vectors, so it pays to memoise much smaller squares. The step runs on a second
//! form of the tree, in the same store, whose leaves are 4x4 cells of a byte each.

use super::leaves::{LeafBatch, Leaves};
use crate::life::error::Result;
use crate::life::kernel::{Lookup, patch};
use crate::life::plane::Plane;
use crate::life::store::{Id, LEAF_LEVEL, Nodes, Store};
use crate::life::tree::{QUARTERS, Tree};
use bytemuck::cast;
use rustc_hash::FxHashMap;

/// The length of the rows that the lookup is given: two leaves.
pub(in crate::life::engine) const ROW: usize = 8;

/// The conversion caches are cleared when they have this many entries.
const MAX_PAIRS: usize = 1 << 19;

/// The four rows of a leaf, and padding to the size of a slot.
type Rows = [[u8; 4]; 8];

fn rows(store: &Store, leaf: Id) -> Rows {
    cast(*store.plane(leaf))
}

pub(in crate::life::engine) struct ByteLeaves<L> {
    lookup: L,
    squares: Vec<Plane>,
    /// Caches of the conversion from the usual form to this one, and back. They are valid until a garbage collection.
    imported: FxHashMap<Id, Id>,
    exported: FxHashMap<Id, Id>,
    collections: u64,
}

impl<L: Lookup> ByteLeaves<L> {
    pub fn new(lookup: L) -> Self {
        let (squares, imported, exported) = Default::default();
        Self { lookup, squares, imported, exported, collections: 0 }
    }

    /// The middle of four leaves after up to two generations.
    #[inline(never)]
    fn advance_square(&self, leaves: &[Plane; 4], generations: u32) -> Plane {
        let mut cells = [[0; 4]; 16 + 32];
        for (&leaf, (column, row)) in leaves.iter().zip(QUARTERS) {
            let rows: Rows = cast(leaf);
            (0..4).for_each(|y| cells[2 * (4 * row + y) + column] = rows[y]);
        }
        let mut middle = Rows::default();
        if generations == 0 {
            for (y, row) in middle[..4].iter_mut().enumerate() {
                row.copy_from_slice(&cells.as_flattened()[(y + 2) * ROW + 2..][..4]);
            }
            return cast(middle);
        }
        if generations == 2 {
            let mut next = [[0; 4]; 16 + 32];
            for y in 0..6 {
                for x in 0..6 {
                    next.as_flattened_mut()[(y + 1) * ROW + x + 1] =
                        self.lookup.next(patch(cells.as_flattened(), y * ROW + x));
                }
            }
            cells = next;
        }
        for (y, row) in middle[..4].iter_mut().enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = self.lookup.next(patch(cells.as_flattened(), (y + 1) * ROW + x + 1));
            }
        }
        cast(middle)
    }

    /// Converts a node to the form with byte leaves if it `imports`, and otherwise back.
    fn convert(&mut self, store: &mut Store, id: Id, level: u32, imports: bool) -> Result<Id> {
        let known = if imports { &self.imported } else { &self.exported };
        if let Some(&other) = known.get(&id).or(id.is_empty().then_some(&id)) {
            return Ok(other);
        }
        let other = match level {
            LEAF_LEVEL if imports => store.check_budget().map(|()| split_leaf(store, id))?,
            LEAF_LEVEL => merge_leaf(store, id),
            _ => {
                let mut children = store.children(id);
                for child in &mut children {
                    *child = self.convert(store, *child, level - 1, imports)?;
                }
                store.join(children)
            }
        };
        let (usual, small) = if imports { (id, other) } else { (other, id) };
        self.imported.insert(usual, small);
        self.exported.insert(small, usual);
        Ok(other)
    }

    fn convert_tree(&mut self, store: &mut Store, tree: Tree, imports: bool) -> Result<Tree> {
        let max_pairs = MAX_PAIRS.min(store.capacity() / 8);
        if self.collections != store.collections() || self.imported.len() > max_pairs {
            (self.imported, self.exported) = Default::default();
            self.collections = store.collections();
        }
        Ok(Tree { root: self.convert(store, tree.root, tree.level, imports)?, ..tree })
    }
}

fn split_leaf(store: &mut Store, leaf: Id) -> Id {
    let states: [[[u8; 4]; 4]; 16] = cast(store.states(leaf));
    let quarters = QUARTERS.map(|(left, top)| {
        let leaves = QUARTERS.map(|(column, row)| {
            let mut rows = Rows::default();
            (0..4).for_each(|y| rows[y] = states[8 * top + 4 * row + y][2 * left + column]);
            store.intern::<Plane>(&cast(rows))
        });
        store.join(leaves)
    });
    store.join(quarters)
}

fn merge_leaf(store: &mut Store, node: Id) -> Id {
    let mut states = [[[0; 4]; 4]; 16];
    for (quarter, (left, top)) in store.children(node).into_iter().zip(QUARTERS) {
        for (leaf, (column, row)) in store.children(quarter).into_iter().zip(QUARTERS) {
            let rows = rows(store, leaf);
            (0..4).for_each(|y| states[8 * top + 4 * row + y][2 * left + column] = rows[y]);
        }
    }
    store.add_states(&cast(states))
}

impl<L: Lookup> Leaves for ByteLeaves<L> {
    fn level(&self) -> u32 {
        2
    }

    fn advance(&mut self, store: &mut Store, batch: LeafBatch) -> u64 {
        let LeafBatch { quads, generations, futures, .. } = batch;
        // Fetching all the leaves first overlaps their cache misses.
        self.squares.clear();
        self.squares.extend(quads.as_flattened().iter().map(|&id| store.plane(id)));
        for index in 0..quads.len() {
            let leaves = &self.squares.as_chunks().0[index];
            self.squares[index] = self.advance_square(leaves, generations);
        }
        store.intern_all(&self.squares[..quads.len()], futures);
        50 + (L::WORK * if generations == 2 { 52.0 } else { 16.0 }) as u64
    }

    fn import(&mut self, store: &mut Store, tree: Tree) -> Result<Tree> {
        self.convert_tree(store, tree, true)
    }

    fn export(&mut self, store: &mut Store, tree: Tree) -> Result<Tree> {
        self.convert_tree(store, tree, false)
    }
}
