//! Byte tiles: the stepper for rules that are looked up cell by cell.
//!
//! A lookup is costly and most cells of a circuit are at rest, so only the cells next to a change are looked up. A
//! generation first lists the changes and then applies them, which wakes their neighbours for the next.
//!
//! A tile is 32x32 cells of a byte each, inside a ring of copies of its neighbours' cells. Every write to a cell also
//! updates its copies, and its ghost cells on a bounded grid.

mod convert;
mod sweep;

use super::edges::Edges;
use super::stepper::{Stepper, max_bytes};
use super::tile_map::{NodeCache, Place, TileMap};
use crate::life::error::Result;
use crate::life::kernel::Lookup;
use crate::life::rule::{Neighbourhood, Rule};
use crate::life::store::Store;
use crate::life::tree::Tree;

const LEVEL: u32 = 5;
const SIDE: usize = 1 << LEVEL;

/// The length of a tile's rows, copies included.
pub(super) const ROW: usize = SIDE + 2;

/// The memory for a 64x64 square: four tiles, and their entries in the maps.
pub(super) const BYTES_PER_SQUARE: usize = 4 * (size_of::<Tile>() + 96);

/// The estimated nanoseconds to apply one change, and to visit one tile.
const CHANGE_WORK: f64 = 4.0;
const VISIT_WORK: f64 = 20.0;

const MISSING: u32 = u32::MAX;

struct Tile {
    /// Row by row, with padding so that the last cell's patch is in bounds.
    cells: [u8; 1216],
    /// A bit for each cell to look up, with the tile's own from row 2 and bit 2. `awake_rows` has a bit for each row.
    awake: [u64; SIDE + 4],
    awake_rows: u64,
    /// A bit for each of its columns, and of its rows, that is on the grid.
    columns: u32,
    rows: u32,
    has_ghosts: bool,
    /// The numbers of the 3x3 tiles around it, or `MISSING` until they are first needed. The middle one is not used.
    neighbours: [u32; 9],
    /// Whether its cells have changed since they were last exported.
    has_changed: bool,
}

pub(super) struct ByteTiles {
    tiles: TileMap<Tile>,
    /// The tiles that have cells awake.
    awake: Vec<u32>,
    /// A generation's changes, each a state, a row and a column. `changed` has each tile and the end of its changes.
    changes: Vec<[u8; 4]>,
    changed: Vec<(u32, usize)>,
    /// The neighbourhood as three bits for each of three rows: the cells that a change wakes.
    reach: [u64; 3],
    edges: Edges,
    nodes: NodeCache,
}

struct ByteStepper<L> {
    lookup: L,
    tiles: ByteTiles,
}

impl<L: Lookup> Stepper for ByteStepper<L> {
    fn step(&mut self, _odd: bool, work: &mut f64) -> Result<bool> {
        let visits = self.tiles.awake.len();
        let (lookups, changes) = self.tiles.step(&self.lookup);
        *work +=
            lookups as f64 * L::WORK + changes as f64 * CHANGE_WORK + visits as f64 * VISIT_WORK;
        Ok(true)
    }

    fn is_asleep(&self) -> bool {
        self.tiles.awake.is_empty()
    }

    fn bytes(&self) -> usize {
        self.tiles.tiles.count() * BYTES_PER_SQUARE / 4 + size_of_val(&self.tiles.changes[..])
    }

    fn square_count(&self) -> usize {
        self.tiles.tiles.count().div_ceil(4)
    }

    fn export(&mut self, store: &mut Store) -> Result<Tree> {
        self.tiles.export(store)
    }
}

impl ByteTiles {
    pub fn load(
        lookup: &impl Lookup,
        rule: &Rule,
        store: &Store,
        tree: Tree,
    ) -> Result<Box<dyn Stepper>> {
        let mut tiles = Self {
            tiles: TileMap::new(Vec::new()),
            awake: Vec::new(),
            changes: Vec::new(),
            changed: Vec::new(),
            reach: match rule.neighbourhood() {
                Neighbourhood::Moore => [0b111, 0b111, 0b111],
                Neighbourhood::Hexagonal => [0b011, 0b111, 0b110],
                Neighbourhood::VonNeumann => [0b010, 0b111, 0b010],
            },
            edges: Edges::new(rule.grid()),
            nodes: NodeCache::default(),
        };
        tiles.import(store, tree, max_bytes(store) / BYTES_PER_SQUARE * 4)?;
        Ok(Box::new(ByteStepper { lookup: lookup.clone(), tiles }))
    }

    /// Even in a busy circuit, only about an eighth of a square's cells are awake.
    pub fn work_per_square<L: Lookup>() -> f64 {
        512.0 * (L::WORK + CHANGE_WORK / 4.0)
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
