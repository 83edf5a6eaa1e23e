//! HashLife's base case for the rules that are looked up cell by cell.
//!
//! Lookups are far slower than logic on vectors, so it pays to memoise much smaller squares. The step runs on a second
//! form of the tree, in the same store, whose leaves are 4x4 cells of a byte each. A leaf is four blocks of 2x2
//! cells, and each block is the size of an id. So the base case has the same shape as the step above it: four blocks
//! decide the block at their centre for one generation, and a cache remembers that.

use super::leaves::{LEAF_WORK, LeafBatch, Leaves};
use super::squares::{overlapping, straddling};
use crate::life::engine::block_cache::{BLOCK_WORK, BlockCache};
use crate::life::error::Result;
use crate::life::kernel::{Block, Lookup, Patch};
use crate::life::plane::{Plane, States};
use crate::life::store::{Id, LEAF_LEVEL, Nodes, Quad, Store};
use crate::life::tree::{QUARTERS, Tree, inner};
use bytemuck::cast;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The conversion caches are cleared when they have this many entries.
const MAX_PAIRS: usize = 1 << 19;

/// A leaf's blocks, each disguised as an id. The other half of its slot is unused.
#[inline(always)]
fn blocks(store: &Store, leaf: Id) -> Quad {
    cast::<Plane, [Quad; 2]>(*store.plane(leaf))[0]
}

#[inline(always)]
fn leaf_of(blocks: Quad) -> Plane {
    cast([blocks, Quad::default()])
}

/// The block at the centre of four.
#[inline(always)]
fn centre(blocks: Quad) -> Id {
    let [nw, ne, sw, se]: [Block; 4] = cast(blocks);
    cast([nw[3], ne[2], sw[1], se[0]])
}

pub(in crate::life::engine) struct ByteLeaves {
    next_blocks: BlockCache,
    futures: Vec<Plane>,
    /// Caches of the conversion from the usual form to this one, and back. They are valid until a garbage collection.
    imported: FxHashMap<Id, Id>,
    exported: FxHashMap<Id, Id>,
    collections: u64,
}

/// Four blocks' cells, row by row.
fn to_patch(blocks: [u8; 16]) -> Patch {
    let [a, b, c, d, e, f, g, h]: [u16; 8] = cast(blocks);
    cast([a, c, b, d, e, g, f, h])
}

impl ByteLeaves {
    pub fn new(lookup: Arc<Lookup>) -> Self {
        let (futures, imported, exported, collections) = Default::default();
        Self {
            next_blocks: BlockCache::new(lookup, to_patch),
            futures,
            imported,
            exported,
            collections,
        }
    }

    /// The block at the centre of four, a generation later.
    #[inline(always)]
    fn next_block(&mut self, blocks: Quad) -> Id {
        cast(self.next_blocks.next(cast(blocks)))
    }

    /// The middle of four leaves after up to two generations.
    #[inline(never)]
    fn advance_square(&mut self, leaves @ [nw, ne, sw, se]: [Quad; 4], generations: u32) -> Quad {
        if generations == 0 {
            return inner(leaves);
        }
        let [north, west, middle, east, south] = straddling(leaves);
        let mut nine = [Id::EMPTY; 9];
        for (block, four) in nine.iter_mut().zip([nw, north, ne, west, middle, east, sw, south, se])
        {
            *block = if generations == 2 { self.next_block(four) } else { centre(four) };
        }
        let [nw, ne, sw, se] = overlapping(nine);
        [self.next_block(nw), self.next_block(ne), self.next_block(sw), self.next_block(se)]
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

/// Where a block's top left cell is among 16x16, from the quarter that it is in at each of three levels.
fn corner_of(quarters: [(usize, usize); 3]) -> (usize, usize) {
    quarters.into_iter().fold((0, 0), |(x, y), (column, row)| (2 * (x + column), 2 * (y + row)))
}

fn split_leaf(store: &mut Store, leaf: Id) -> Id {
    let states = store.states(leaf);
    let quarters = QUARTERS.map(|quarter| {
        let leaves = QUARTERS.map(|leaf| {
            let blocks: [Block; 4] = QUARTERS.map(|block| {
                let (x, y) = corner_of([quarter, leaf, block]);
                QUARTERS.map(|(column, row)| states[y + row][x + column])
            });
            store.intern(&leaf_of(cast(blocks)))
        });
        store.join(leaves)
    });
    store.join(quarters)
}

fn merge_leaf(store: &mut Store, node: Id) -> Id {
    let mut states = States::default();
    for (id, quarter) in store.children(node).into_iter().zip(QUARTERS) {
        for (id, leaf) in store.children(id).into_iter().zip(QUARTERS) {
            for (cells, block) in cast::<_, [Block; 4]>(blocks(store, id)).into_iter().zip(QUARTERS)
            {
                let (x, y) = corner_of([quarter, leaf, block]);
                states[y][x..x + 2].copy_from_slice(&cells[..2]);
                states[y + 1][x..x + 2].copy_from_slice(&cells[2..]);
            }
        }
    }
    store.add_states(&states)
}

impl Leaves for ByteLeaves {
    fn level(&self) -> u32 {
        2
    }

    fn advance(&mut self, store: &mut Store, batch: LeafBatch) -> u64 {
        let LeafBatch { quads, generations, futures, .. } = batch;
        store.prefetch(quads.as_flattened());
        self.futures.clear();
        for &[nw, ne, sw, se] in quads {
            let leaves =
                [blocks(store, nw), blocks(store, ne), blocks(store, sw), blocks(store, se)];
            let future = leaf_of(self.advance_square(leaves, generations));
            self.futures.push(future);
        }
        store.intern_all(&self.futures, futures);
        let lookups = self.next_blocks.take_work() / quads.len() as f64;
        LEAF_WORK + (BLOCK_WORK * if generations == 2 { 13.0 } else { 4.0 } + lookups) as u64
    }

    fn import(&mut self, store: &mut Store, tree: Tree) -> Result<Tree> {
        self.convert_tree(store, tree, true)
    }

    fn export(&mut self, store: &mut Store, tree: Tree) -> Result<Tree> {
        self.convert_tree(store, tree, false)
    }
}
