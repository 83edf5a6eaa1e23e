//! Tiles: the engine for chaos, where nothing repeats and memoising is a waste, and for bounded grids.
//!
//! Even in chaos most of the plane is quiet at any moment, so the work is cut as finely as a vector allows: into
//! blocks of 14x8 cells. Each keeps two generations, and the next overwrites the one before last. If that changes
//! nothing, in a block or next to it, then the step after would only write what is there already. So the block
//! sleeps, at no cost, until a change wakes it. That covers still lifes and period 2, nearly all that a soup leaves.
//!
//! A tile is a column of 32 blocks, and exists only if there is something in or beside it. Its rows have 16 bits: the
//! two to spare are copies of the cells to the west and east, and it has copies of the rows above and below too. Every
//! write to a cell also updates its copies. So computing a block takes three loads from one place, and waking its
//! neighbours is setting bits in three words. Neither has a branch that could be mispredicted.

mod awake;
#[cfg(feature = "threads")]
pub(super) mod bands;
mod border;
mod convert;
mod sweep;
mod wake;

use super::edges::Edges;
use super::stepper::{Stepper, max_bytes};
use super::tile_map::{NodeCache, Place, TileMap};
use crate::life::error::Result;
use crate::life::grid::Grid;
use crate::life::kernel::{BLOCK_ROWS, BLOCKS, BlockSet, Column, Kernel, OWN_COLUMNS, Vector};
use crate::life::store::Store;
use crate::life::tree::Tree;
use awake::AwakeBlocks;
use border::Border;
use bytemuck::Zeroable;
use sweep::Room;

/// About how many blocks cover a square, and the estimated nanoseconds to commit one, on top of the kernel's.
const BLOCKS_PER_SQUARE: f64 = 36.0;
const COMMIT_WORK: f64 = 4.0;

/// A tile's own cells are in bits 1 to `WIDTH` of its rows.
const WIDTH: i64 = OWN_COLUMNS as i64;
const HEIGHT: i64 = (BLOCKS * BLOCK_ROWS) as i64;
/// The first row of the tiles at `y = 0`. A seam at the origin would double the tiles of most small patterns.
const TOP: i64 = -HEIGHT / 2;
const OWN_CELLS: u16 = ((1 << OWN_COLUMNS) - 1) << 1;

/// A tile's neighbours. Direction `d ^ 1` is opposite to `d`.
const DIRECTIONS: [(i64, i64); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const WEST: usize = 0;
const EAST: usize = 1;
const NORTH: usize = 2;
const SOUTH: usize = 3;

/// The first two tiles are sentinels for missing neighbours: one for west and north, one for east and south. What is
/// written to them is never read. A tile that turns out to be needed takes its copies from the cells themselves.
const SENTINELS: usize = 2;

#[derive(Clone, Default)]
struct Tile {
    neighbours: [u32; 4],
    /// Its number in `Border::shapes`.
    shape: u32,
    /// By phase, the blocks that have been computed since the last export of that phase.
    touched: [BlockSet; 2],
}

/// One of the two generations.
struct Cells {
    /// The cells that count as neighbours, by tile.
    alive: Vec<Column>,
    /// With more than two states: the bits of the states, by tile, then block.
    states: Vec<Vector>,
}

pub(super) struct Tiles {
    tiles: TileMap<Tile>,
    /// The current generation, and the one before.
    cells: [Cells; 2],
    /// The parity of the number of steps. Data indexed by phase follows its generation when `cells` are swapped.
    phase: usize,
    /// How many vectors a block has in `Cells::states`.
    state_bits: usize,
    /// The blocks to compute in the next step, and in this one.
    awake: AwakeBlocks,
    due: AwakeBlocks,
    /// True until the first step. The older generation is not yet real then, so no block may fall asleep.
    is_fresh: bool,
    border: Border,
    /// By phase, the squares as they were last exported.
    squares: [NodeCache; 2],
}

/// Indices of `Tiles::cells`.
const CURRENT: usize = 0;
const OLDER: usize = 1;

/// Tiles, with the kernel that steps them.
pub(super) struct TileStepper {
    kernel: Kernel,
    tiles: Tiles,
    room: Box<Room>,
    /// The estimated nanoseconds for a block.
    block_work: f64,
}

impl TileStepper {
    pub fn new(kernel: &Kernel, store: &Store, tree: Tree, grid: Option<Grid>) -> Result<Self> {
        let limit = max_bytes(store) / Tiles::bytes_each(kernel);
        let tiles =
            Tiles::from_tree(kernel, store, tree, grid, limit).ok_or(store.out_of_memory())?;
        Ok(Self::of(kernel, tiles))
    }

    fn of(kernel: &Kernel, tiles: Tiles) -> Self {
        let block_work = Tiles::work_per_square(kernel) / BLOCKS_PER_SQUARE;
        Self { kernel: kernel.clone(), tiles, room: Room::new(), block_work }
    }

    /// One generation. Returns its work.
    fn run(&mut self, odd: bool) -> f64 {
        self.tiles.step(&self.kernel, &mut self.room, odd) as f64 * self.block_work
    }
}

impl Stepper for TileStepper {
    fn step(&mut self, odd: bool, work: &mut f64) -> Result<bool> {
        *work += self.run(odd);
        Ok(true)
    }

    fn is_asleep(&self) -> bool {
        self.tiles.awake.is_empty()
    }

    fn bytes(&self) -> usize {
        self.tiles.tiles.count() * Tiles::bytes_each(&self.kernel)
    }

    fn square_count(&self) -> usize {
        self.tiles.squares[0].len().max(self.tiles.squares[1].len())
    }

    fn export(&mut self, store: &mut Store) -> Result<Tree> {
        self.tiles.export(store)
    }
}

impl Tiles {
    pub fn load(
        kernel: &Kernel,
        store: &Store,
        tree: Tree,
        grid: Option<Grid>,
    ) -> Result<Box<dyn Stepper>> {
        let stepper = TileStepper::new(kernel, store, tree, grid)?;
        // Wrapped grids run on one thread: a band copies only its adjacent columns.
        #[cfg(feature = "threads")]
        if !stepper.tiles.border.edges.has_ghosts() {
            return Ok(Box::new(bands::Bands::new(stepper)));
        }
        Ok(Box::new(stepper))
    }

    /// The nanoseconds that a generation of this much work takes, on the threads that it would get.
    pub fn time_for(work: f64, grid: Option<Grid>) -> f64 {
        #[cfg(feature = "threads")]
        if !Edges::new(grid).has_ghosts() {
            return work / bands::count_for(work) as f64;
        }
        _ = grid;
        work
    }

    pub fn work_per_square(kernel: &Kernel) -> f64 {
        BLOCKS_PER_SQUARE * (kernel.cost() as f64 / 1000.0 + COMMIT_WORK)
    }

    fn new(state_bits: usize, edges: Edges) -> Self {
        let mut tiles = Self {
            tiles: TileMap::new(vec![Tile::default(); SENTINELS]),
            cells: [0, 1].map(|_| Cells { alive: Vec::new(), states: Vec::new() }),
            phase: 0,
            state_bits,
            awake: AwakeBlocks::default(),
            due: AwakeBlocks::default(),
            is_fresh: true,
            border: Border { edges, shapes: Vec::new(), masks: Vec::new() },
            squares: Default::default(),
        };
        tiles.grow_arrays();
        tiles
    }

    /// The approximate size of a tile.
    pub fn bytes_each(kernel: &Kernel) -> usize {
        let states = kernel.state_bits() * BLOCKS * size_of::<Vector>();
        2 * (size_of::<Column>() + states + size_of::<Tile>())
    }

    /// The range of `Cells::states` that belongs to a tile.
    fn states_of(&self, tile: usize) -> std::ops::Range<usize> {
        let length = BLOCKS * self.state_bits;
        tile * length..(tile + 1) * length
    }

    /// Lengthens the arrays that are indexed by tile number to match the map.
    #[inline(never)]
    fn grow_arrays(&mut self) {
        let slots = self.tiles.len();
        let states = self.states_of(slots).start;
        for cells in &mut self.cells {
            cells.alive.resize(slots, Column::zeroed());
            cells.states.resize(states, Vector::default());
        }
        self.awake.grow_to(slots);
        self.due.grow_to(slots);
    }

    /// The tile at a place. An empty one is added if there is none.
    #[inline(never)]
    fn tile_at(&mut self, place: Place) -> usize {
        self.tiles.number_at(place).unwrap_or_else(|| self.add_tile(place))
    }

    #[inline(never)]
    fn add_tile(&mut self, place @ (x, y): Place) -> usize {
        let neighbours = std::array::from_fn(|direction| {
            let (dx, dy) = DIRECTIONS[direction];
            self.tiles.number_at((x + dx, y + dy)).unwrap_or(direction % SENTINELS) as u32
        });
        let shape = self.border.shape_at(place);
        let tile = self.tiles.insert(place, Tile { neighbours, shape, touched: [0; 2] });
        self.grow_arrays();
        self.point_neighbours(tile, |_| tile);
        tile
    }

    /// A tile's neighbour. An empty one is added if there is none.
    #[inline(always)]
    fn neighbour(&mut self, tile: usize, direction: usize) -> usize {
        match self.tiles[tile].neighbours[direction] as usize {
            0..SENTINELS => {
                let ((x, y), (dx, dy)) = (self.tiles.place(tile), DIRECTIONS[direction]);
                self.tile_at((x + dx, y + dy))
            }
            neighbour => neighbour,
        }
    }

    /// Makes each neighbour's link back to this tile point to `target`, which is given the link's direction.
    fn point_neighbours(&mut self, tile: usize, target: impl Fn(usize) -> usize) {
        for (direction, neighbour) in self.tiles[tile].neighbours.into_iter().enumerate() {
            if neighbour as usize >= SENTINELS {
                self.tiles[neighbour as usize].neighbours[direction ^ 1] =
                    target(direction ^ 1) as u32;
            }
        }
    }

    /// Drops the tiles that are asleep and empty, since a missing tile is treated the same way.
    #[inline(never)]
    fn prune(&mut self) {
        let length = BLOCKS * self.state_bits;
        let is_idle = |tile: usize, _: &Tile| {
            let is_empty = |Cells { alive, states }: &Cells| {
                alive[tile] == Column::zeroed()
                    && states[tile * length..][..length].iter().all(|&bits| bits == Vector::ZERO)
            };
            self.awake.blocks(tile) == 0 && self.cells.iter().all(is_empty)
        };
        for (tile, place) in self.tiles.prune(is_idle) {
            self.forget_squares(tile, place);
            self.point_neighbours(tile, |direction| direction % SENTINELS);
        }
    }
}
