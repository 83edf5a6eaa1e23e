//! Tiles: the engine for chaos, where nothing repeats and remembering is a waste, and for bounded grids.
//!
//! The plane is cut into tiles of 64x64 cells, and only those with something in or beside them exist. A tile is four
//! bands of 16 rows, each a strip for the kernel.
//!
//! What is left is to sweep as few bands as possible. Each tile keeps two generations, and the next overwrites the
//! one before last. If that changes nothing, in a band or along the edges that face it, then the step after would only
//! write what is there already. So the band sleeps, at no cost, until a change on a neighbour's edge wakes it. That
//! covers still lifes and period 2, which is nearly all that a soup leaves behind.
//!
//! A bounded grid is the same, with a ring of ghost cells just outside it. They are never computed, but follow the
//! cells that they stand for. Plane, torus, Klein bottle and sphere differ only in which cells those are.

mod border;
mod convert;
mod sweep;

use crate::life::grid::Grid;
use crate::life::kernel::{Kernel, Vector};
use crate::life::store::Id;
use border::{Border, Coverage};
use rustc_hash::FxHashMap;
use sweep::Changes;

/// A tile is a node of this level.
pub(super) const TILE_LEVEL: u32 = 6;

/// 64x64 bits, in bands of 16 rows. Vector `i` of a band holds its rows `i` and `i + 8`, each with its leftmost cell
/// in the lowest bit.
type Bitmap = [Vector; TILE_VECTORS];
pub(super) const TILE_VECTORS: usize = 32;
const BANDS: usize = 4;
const ALL_BANDS: u8 = 15;

/// The tile that stands in for every missing one: always empty, and never stepped.
const MISSING: usize = 0;

/// The steps to a tile's neighbours, in reading order. Direction `7 - d` is opposite to `d`.
const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

struct Tile {
    /// In tiles from the origin.
    place: (i64, i64),
    neighbours: [u32; 8],
    coverage: Coverage,
    /// Each generation as a node of the store, or `Id::UNKNOWN` if it has changed since it was exported.
    nodes: [Id; 2],
}

pub(super) struct Tiles {
    tiles: Vec<Tile>,
    /// By phase, then tile, then plane. With dying states, a plane of the cells in state 1 comes before the bits.
    bitmaps: [Vec<Bitmap>; 2],
    plane_count: usize,
    numbers: FxHashMap<(i64, i64), u32>,
    spare: Vec<usize>,
    /// One bit a tile: those to compute in the next step, and the emptied set of the last step.
    awake: Vec<u64>,
    rested: Vec<u64>,
    /// For each tile, the bands to compute: in the next step if it is from phase 0, and if from phase 1.
    awake_bands: Vec<[u8; 2]>,
    /// Which of the two `wake` adds to.
    waking: usize,
    /// The tiles as loaded. Their older generation is not a real one, so they cannot sleep after the first step.
    fresh: Vec<usize>,
    /// Which of a tile's two generations is the current one.
    phase: usize,
    border: Option<Border>,
    scratch: Vec<Bitmap>,
    /// Empty tiles are dropped when there are this many tiles.
    prune_at: usize,
    /// The store's count of collections when `Tile::nodes` were written.
    collections: u64,
}

impl Tiles {
    fn new(state_bits: usize, grid: Option<Grid>, collections: u64) -> Self {
        let plane_count = if state_bits == 1 { 1 } else { 1 + state_bits };
        let missing = Tile {
            place: (0, 0),
            neighbours: [0; 8],
            coverage: Coverage::None,
            nodes: [Id::EMPTY; 2],
        };
        Self {
            tiles: vec![missing],
            bitmaps: [0, 1].map(|_| vec![Bitmap::default(); plane_count]),
            plane_count,
            numbers: FxHashMap::default(),
            spare: Vec::new(),
            awake: vec![0],
            rested: vec![0],
            awake_bands: vec![[0; 2]],
            waking: 0,
            fresh: Vec::new(),
            phase: 0,
            border: grid.map(Border::new),
            scratch: vec![Bitmap::default(); plane_count],
            prune_at: 64,
            collections,
        }
    }

    /// About what a tile takes, under a rule whose states have this many bits.
    pub fn bytes_each(state_bits: usize) -> usize {
        2 * size_of::<Bitmap>() * if state_bits == 1 { 1 } else { 1 + state_bits }
            + 2 * size_of::<Tile>()
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Whether every generation from now on repeats the one before last.
    pub fn is_asleep(&self) -> bool {
        self.fresh.is_empty() && self.awake.iter().all(|&word| word == 0)
    }

    /// One generation, from an `odd` one or not. Returns how many tiles were awake, counting a band as a quarter.
    pub fn step(&mut self, kernel: &Kernel, odd: bool) -> f64 {
        std::mem::swap(&mut self.awake, &mut self.rested);
        self.waking = self.phase ^ 1;
        let mut stepped = 0;
        for word in 0..self.rested.len() {
            let mut tiles = std::mem::take(&mut self.rested[word]);
            while tiles != 0 {
                let tile = word * 64 + tiles.trailing_zeros() as usize;
                let bands = std::mem::take(&mut self.awake_bands[tile][self.phase % 2]);
                stepped += bands.count_ones();
                self.step_tile(tile, bands, kernel, odd);
                tiles &= tiles - 1;
            }
        }
        self.phase ^= 1;
        self.refresh_corners();
        for tile in std::mem::take(&mut self.fresh) {
            self.wake(tile, ALL_BANDS);
        }
        if self.len() >= self.prune_at {
            self.prune();
        }
        f64::from(stepped) / BANDS as f64
    }

    fn planes(&self, tile: usize, phase: usize) -> &[Bitmap] {
        &self.bitmaps[phase][tile * self.plane_count..][..self.plane_count]
    }

    fn planes_mut(&mut self, tile: usize, phase: usize) -> &mut [Bitmap] {
        &mut self.bitmaps[phase][tile * self.plane_count..][..self.plane_count]
    }

    #[inline(always)]
    fn wake(&mut self, tile: usize, bands: u8) {
        self.awake[tile / 64] |= 1 << (tile % 64);
        self.awake_bands[tile][self.waking % 2] |= bands;
    }

    /// Wakes every band that can see a change in a tile.
    #[inline(always)]
    fn announce(&mut self, tile: usize, changes: Changes) {
        self.wake(tile, changes.at_home());
        let mut abroad = changes.abroad();
        while abroad != 0 {
            let direction = abroad.trailing_zeros() as usize / 8 % 8;
            let bands = (abroad >> (8 * direction)) as u8;
            abroad &= !(0xff << (8 * direction));
            match self.tiles[tile].neighbours[direction] as usize {
                MISSING => self.wake_new_neighbour(tile, direction, bands),
                neighbour => self.wake(neighbour, bands),
            }
        }
    }

    #[inline(never)]
    fn wake_new_neighbour(&mut self, tile: usize, direction: usize, bands: u8) {
        let ((x, y), (dx, dy)) = (self.tiles[tile].place, DIRECTIONS[direction]);
        if self.coverage((x + dx, y + dy)) != Coverage::None {
            let neighbour = self.tile_at((x + dx, y + dy));
            self.wake(neighbour, bands);
        }
    }

    fn coverage(&self, place: (i64, i64)) -> Coverage {
        self.border.as_ref().map_or(Coverage::Interior, |border| border.coverage(place))
    }

    /// The tile at a place, made empty if there is none.
    fn tile_at(&mut self, place @ (x, y): (i64, i64)) -> usize {
        if let Some(&tile) = self.numbers.get(&place) {
            return tile as usize;
        }
        let neighbours =
            DIRECTIONS.map(|(dx, dy)| self.numbers.get(&(x + dx, y + dy)).copied().unwrap_or(0));
        let new = Tile { place, neighbours, coverage: self.coverage(place), nodes: [Id::EMPTY; 2] };
        let tile = self.spare.pop().unwrap_or(self.tiles.len());
        if tile < self.tiles.len() {
            self.tiles[tile] = new;
        } else {
            self.tiles.push(new);
            self.awake_bands.push([0; 2]);
            self.bitmaps.iter_mut().for_each(|bitmaps| {
                bitmaps.resize((tile + 1) * self.plane_count, Bitmap::default())
            });
            self.awake.resize(tile / 64 + 1, 0);
            self.rested.resize(tile / 64 + 1, 0);
        }
        self.numbers.insert(place, tile as u32);
        self.point_neighbours_to(tile, tile);
        tile
    }

    fn point_neighbours_to(&mut self, tile: usize, target: usize) {
        for (direction, neighbour) in self.tiles[tile].neighbours.into_iter().enumerate() {
            if neighbour as usize != MISSING {
                self.tiles[neighbour as usize].neighbours[7 - direction] = target as u32;
            }
        }
    }

    /// Drops the tiles that are asleep and empty, which is just what a missing tile is taken to be.
    fn prune(&mut self) {
        let is_idle = |&tile: &usize| {
            let mut bitmaps = self.planes(tile, 0).iter().chain(self.planes(tile, 1));
            self.awake[tile / 64] >> (tile % 64) & 1 == 0
                && bitmaps.all(|bitmap| *bitmap == Bitmap::default())
        };
        for tile in
            self.numbers.values().map(|&tile| tile as usize).filter(is_idle).collect::<Vec<_>>()
        {
            self.point_neighbours_to(tile, MISSING);
            self.numbers.remove(&self.tiles[tile].place);
            self.spare.push(tile);
        }
        self.prune_at = self.len() + self.len() / 2 + 64;
    }
}

/// The rows of a bitmap, in the order of its lanes.
fn rows(bitmap: &Bitmap) -> &[u64; 64] {
    bytemuck::cast_ref(bitmap)
}

fn rows_mut(bitmap: &mut Bitmap) -> &mut [u64; 64] {
    bytemuck::cast_mut(bitmap)
}

/// Where row `y` is among `rows`.
const fn lane_of(y: usize) -> usize {
    y / 16 * 16 + y % 8 * 2 + y / 8 % 2
}
