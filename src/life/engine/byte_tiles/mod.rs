//! Byte tiles: the stepper for rules that are looked up cell by cell.
//!
//! Most cells of a circuit are at rest, so only the blocks of 2x2 cells next to a change are awake. Where those are few
//! they are looked up as `blocks`, and otherwise in whole `segments` of rows.
//!
//! A tile is 32x32 cells of a byte each, inside a ring of copies of its neighbours' cells. A generation first steps
//! each tile's own cells, and then updates the copies, and the ghost cells on a bounded grid.

mod blocks;
mod convert;
mod copies;
mod segments;
mod sweep;
mod tile;

use super::block_cache::BLOCK_WORK;
use super::edges::Edges;
use super::stepper::{Stepper, max_bytes};
use super::tile_map::{Neighbours, NodeCache, TileMap};
use crate::life::error::Result;
use crate::life::kernel::Lookup;
use crate::life::rule::Rule;
use crate::life::store::Store;
use crate::life::tree::Tree;
use blocks::{ByBlocks, CHANGE_WORK};
use segments::BySegments;
use std::sync::Arc;
use tile::Tile;

const LEVEL: u32 = 5;
const SIDE: usize = 1 << LEVEL;

/// The length of a tile's rows, copies included.
const ROW: usize = SIDE + 2;

/// How many blocks lie along a side.
const BLOCKS: usize = SIDE / 2;

/// The memory for a 64x64 square: four tiles, and their entries in the maps.
pub(super) const BYTES_PER_SQUARE: usize = 4 * (size_of::<Tile>() + 96);

/// Even in a busy circuit, only about a fifth of a square's blocks are awake.
pub(super) const WORK_PER_SQUARE: f64 = 200.0 * (BLOCK_WORK + CHANGE_WORK / 2.0);

pub(super) struct ByteTiles {
    lookup: Arc<Lookup>,
    by_blocks: ByBlocks,
    by_segments: BySegments,
    tiles: TileMap<Tile>,
    /// The tiles that have cells awake.
    awake: Vec<u32>,
    /// The tiles that have changes to pass on.
    at_edges: Vec<u32>,
    edges: Edges,
    nodes: NodeCache,
}

impl Stepper for ByteTiles {
    fn step(&mut self, _odd: bool, work: &mut f64) -> Result<bool> {
        *work += self.sweep();
        Ok(true)
    }

    fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    fn bytes(&self) -> usize {
        self.tiles.count() * BYTES_PER_SQUARE / 4
    }

    fn square_count(&self) -> usize {
        self.tiles.count().div_ceil(4)
    }

    fn export(&mut self, store: &mut Store) -> Result<Tree> {
        self.export_tree(store)
    }
}

impl ByteTiles {
    pub fn load(
        lookup: &Arc<Lookup>,
        rule: &Rule,
        store: &Store,
        tree: Tree,
    ) -> Result<Box<dyn Stepper>> {
        let mut tiles = Self {
            lookup: lookup.clone(),
            by_blocks: ByBlocks::new(lookup.clone(), rule.neighbourhood()),
            by_segments: BySegments::new(),
            tiles: TileMap::new(Vec::new()),
            awake: Vec::new(),
            at_edges: Vec::new(),
            edges: Edges::new(rule.grid()),
            nodes: NodeCache::default(),
        };
        tiles.import(store, tree, max_bytes(store) / BYTES_PER_SQUARE * 4)?;
        Ok(Box::new(tiles))
    }

    /// The tile at a place. An empty one is added if there is none.
    fn tile_at(&mut self, place: (i64, i64)) -> u32 {
        self.tiles.find_or_add(place, Tile::maker(&self.edges))
    }

    /// Drops the tiles that are asleep and empty, since a missing tile is treated the same way.
    #[inline(never)]
    fn prune(&mut self) {
        for (_, place) in self.tiles.prune(|_, tile| tile.awake_rows == 0 && tile.cells == [0; _]) {
            self.nodes.invalidate_if_listed(place);
        }
        self.tiles.iter_mut().for_each(|tile| tile.neighbours = Neighbours::NONE);
    }
}
