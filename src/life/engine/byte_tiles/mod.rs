//! Byte tiles: the stepper for rules that are looked up cell by cell.
//!
//! Most cells of a circuit are at rest, so only the blocks of 2x2 cells next to a change are looked up, through a cache.
//! A generation first lists the changes and then applies them, which wakes their neighbours for the next.
//!
//! A tile is 32x32 cells of a byte each, inside a ring of copies of its neighbours' cells. Every write to a cell also
//! updates its copies, and its ghost cells on a bounded grid.

mod convert;
mod sweep;

use super::block_cache::{BLOCK_WORK, BlockCache};
use super::edges::Edges;
use super::stepper::{Stepper, max_bytes};
use super::tile_map::{NodeCache, Place, TileMap};
use crate::life::error::Result;
use crate::life::kernel::{Block, Lookup};
use crate::life::rule::{Neighbourhood, Rule};
use crate::life::store::Store;
use crate::life::tree::Tree;
use std::sync::Arc;

const LEVEL: u32 = 5;
const SIDE: usize = 1 << LEVEL;

/// The length of a tile's rows, copies included.
const ROW: usize = SIDE + 2;

/// How many blocks lie along a side.
const BLOCKS: usize = SIDE / 2;

/// The memory for a 64x64 square: four tiles, and their entries in the maps.
pub(super) const BYTES_PER_SQUARE: usize = 4 * (size_of::<Tile>() + 96);

/// The estimated nanoseconds to apply a block's change, and to visit one tile.
const CHANGE_WORK: f64 = 8.0;
const VISIT_WORK: f64 = 25.0;

/// Even in a busy circuit, only about a fifth of a square's blocks are awake.
pub(super) const WORK_PER_SQUARE: f64 = 200.0 * (BLOCK_WORK + CHANGE_WORK / 2.0);

const MISSING: u32 = u32::MAX;

struct Tile {
    /// Row by row.
    cells: [u8; ROW * ROW],
    /// A bit for each block to look up, with the tile's own from row 2 and bit 2. `awake_rows` has a bit for each row.
    awake: [u32; BLOCKS + 4],
    awake_rows: u32,
    /// A bit for each of its columns, and of its rows, that is on the grid.
    columns: u32,
    rows: u32,
    has_ghosts: bool,
    /// The numbers of the 3x3 tiles around it, or `MISSING` until they are first needed. The middle one is not used.
    neighbours: [u32; 9],
    /// Whether its cells have changed since they were last exported.
    has_changed: bool,
}

/// A block's next states.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Change {
    cells: Block,
    column: u8,
    row: u8,
    /// A bit for each of its cells that changes.
    changed: u8,
}

pub(super) struct ByteTiles {
    next_blocks: BlockCache,
    tiles: TileMap<Tile>,
    /// The tiles that have cells awake.
    awake: Vec<u32>,
    /// A generation's changes. `changed` has each tile and the end of its changes.
    changes: Vec<Change>,
    changed: Vec<(u32, usize)>,
    /// The cells of the first and last of 4x4 that can affect the centre. Leaving out the others helps the cache.
    corner_masks: [u32; 2],
    edges: Edges,
    nodes: NodeCache,
}

impl Stepper for ByteTiles {
    fn step(&mut self, _odd: bool, work: &mut f64) -> Result<bool> {
        let visits = self.awake.len();
        let (blocks, changes) = self.sweep();
        *work +=
            blocks as f64 * BLOCK_WORK + changes as f64 * CHANGE_WORK + visits as f64 * VISIT_WORK;
        *work += self.next_blocks.take_work();
        Ok(true)
    }

    fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    fn bytes(&self) -> usize {
        self.tiles.count() * BYTES_PER_SQUARE / 4 + size_of_val(&self.changes[..])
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
            next_blocks: BlockCache::new(lookup.clone(), |rows| rows),
            tiles: TileMap::new(Vec::new()),
            awake: Vec::new(),
            changes: Vec::new(),
            changed: Vec::new(),
            corner_masks: match rule.neighbourhood() {
                Neighbourhood::Moore => [u32::MAX; 2],
                Neighbourhood::Hexagonal => [0x00ff_ffff, 0xffff_ff00],
                Neighbourhood::VonNeumann => [0x00ff_ff00; 2],
            },
            edges: Edges::new(rule.grid()),
            nodes: NodeCache::default(),
        };
        tiles.import(store, tree, max_bytes(store) / BYTES_PER_SQUARE * 4)?;
        Ok(Box::new(tiles))
    }

    /// The tile at a place. An empty one is added if there is none.
    #[inline(never)]
    fn tile_at(&mut self, place @ (x, y): Place) -> u32 {
        self.tiles.number_at(place).unwrap_or_else(|| {
            let Edges { columns, rows, .. } = &self.edges;
            // Masks of the columns and rows that are on the grid, including the ring of copies.
            let [columns, rows] = [(columns, x), (rows, y)].map(|(range, place)| {
                let before =
                    |end: i64| (1 << (end + 1 - (place << LEVEL)).clamp(0, ROW as i64)) - 1;
                before(range.end) ^ before(range.start)
            });
            let tile = Tile {
                cells: [0; _],
                awake: [0; _],
                awake_rows: 0,
                columns: (columns >> 1) as u32,
                rows: (rows >> 1) as u32,
                has_ghosts: self.edges.has_ghosts() && columns & rows != (1u64 << ROW) - 1,
                neighbours: [MISSING; 9],
                has_changed: false,
            };
            self.tiles.insert(place, tile)
        }) as u32
    }

    /// Drops the tiles that are asleep and empty, since a missing tile is treated the same way.
    #[inline(never)]
    fn prune(&mut self) {
        for (_, place) in self.tiles.prune(|_, tile| tile.awake_rows == 0 && tile.cells == [0; _]) {
            self.nodes.invalidate_if_listed(place);
        }
        self.tiles.iter_mut().for_each(|tile| tile.neighbours = [MISSING; 9]);
    }
}
