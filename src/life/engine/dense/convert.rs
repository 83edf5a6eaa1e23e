//! Converts between the dense engine's tiles and the quadtree. A tile is 4x4 squares, and 16x16 leaves.

use super::ghosts::Ghosts;
use super::plan::{Plan, tile_work};
use super::{Dense, SENTINELS, SIDE, Tile};
use crate::life::engine::stepper::max_bytes;
use crate::life::engine::task::SQUARE_LEVEL;
use crate::life::engine::tile_map::{Place, TileMap};
use crate::life::error::{Result, UniverseError};
use crate::life::grid::Grid;
use crate::life::kernel::{Kernel, Sheet};
use crate::life::store::{Id, Nodes, Plane, Quad, Store};
use crate::life::tree::{QUARTERS, Tree, assemble};
use bytemuck::Zeroable;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The quarters of a square array of nodes' parents, row by row.
#[inline(never)]
fn quads(nodes: &[Id], side: usize) -> Vec<Quad> {
    let quad = |parent: usize| {
        let corner = parent / (side / 2) * 2 * side + parent % (side / 2) * 2;
        QUARTERS.map(|(column, row)| nodes[corner + row * side + column])
    };
    (0..nodes.len() / 4).map(quad).collect()
}

/// The children of a square array of nodes, row by row.
#[inline(never)]
fn children(store: &Store, nodes: &[Id], side: usize) -> Vec<Id> {
    let child = |child: usize| {
        let (x, y) = (child % (2 * side), child / (2 * side));
        store.children(nodes[y / 2 * side + x / 2])[y % 2 * 2 + x % 2]
    };
    (0..4 * nodes.len()).map(child).collect()
}

/// Which of the 16 cells from `first` on are in a range.
fn mask(range: &Range<usize>, first: usize) -> u16 {
    let before = |end: usize| ((1u32 << end.saturating_sub(first).min(16)) - 1) as u16;
    before(range.end) & !before(range.start)
}

impl Dense {
    pub fn load(kernel: &Kernel, store: &Store, tree: Tree, grid: Option<Grid>) -> Result<Self> {
        let (plan, tile_work) =
            Plan::new(store, tree, grid).zip(tile_work(kernel)).ok_or(UniverseError::TooLarge)?;
        if plan.bytes(kernel) > max_bytes(store) as u64 {
            return Err(store.out_of_memory());
        }
        let mut dense = Self {
            kernel: kernel.clone(),
            origin: plan.origin,
            tiles: TileMap::new(vec![Tile::default(); SENTINELS]),
            computed: Vec::new(),
            done: 0,
            alive: [0, 1].map(|_| vec![Sheet::zeroed(); SENTINELS]),
            states: Vec::new(),
            state_bits: kernel.state_bits(),
            ghosts: None,
            steps: 0,
            tile_work,
            changing: None,
            sampled: 0,
        };
        if let Some((grid, sides)) = plan.bounds {
            dense.cover(grid, sides);
        }
        let (left, top) = (plan.origin.0 >> SQUARE_LEVEL, plan.origin.1 >> SQUARE_LEVEL);
        let mut squares = FxHashMap::<Place, [Id; 16]>::default();
        for ((x, y), square) in tree.nodes_of(store, SQUARE_LEVEL) {
            let (x, y) = (x - left, y - top);
            squares.entry((x >> 2, y >> 2)).or_default()[((y & 3) * 4 + (x & 3)) as usize] = square;
        }
        for (place, squares) in squares {
            let tile = dense.tiles.number_at(place).unwrap_or_else(|| dense.add_whole_tile(place));
            dense.load_tile(store, tile, &children(store, &children(store, &squares, 4), 8));
        }
        dense.link();
        Ok(dense)
    }

    /// Adds the tiles of a bounded grid and of its ghosts.
    #[inline(never)]
    fn cover(&mut self, grid: Grid, sides: [Range<i64>; 2]) {
        let (left, top) = self.origin;
        let [columns, rows] = [(&sides[0], left), (&sides[1], top)]
            .map(|(side, start)| side.start - start..side.end - start);
        let places = |side: &Range<i64>| (side.start - 1).div_euclid(SIDE)..=side.end / SIDE;
        let within = |side: &Range<i64>, place: i64| {
            let [start, end] =
                [side.start, side.end].map(|it| (it - place * SIDE).clamp(0, SIDE) as usize);
            start..end
        };
        for y in places(&rows) {
            places(&columns)
                .for_each(|x| _ = self.add_tile((x, y), [within(&columns, x), within(&rows, y)]));
        }
        let locate = |(x, y): Place| {
            let (x, y) = (x - left, y - top);
            let tile =
                self.tiles.number_at((x.div_euclid(SIDE), y.div_euclid(SIDE))).unwrap_or_default();
            let (word, bit) =
                Sheet::locate(x.rem_euclid(SIDE) as usize, y.rem_euclid(SIDE) as usize);
            (tile * Sheet::WORDS + word, bit)
        };
        self.ghosts = Some(Ghosts::new(grid, &sides, locate));
    }

    #[inline(never)]
    fn load_tile(&mut self, store: &Store, tile: usize, leaves: &[Id]) {
        let states = &mut self.states[tile * self.state_bits..][..self.state_bits];
        let alive = &mut self.alive[0][tile];
        for bit in 0..self.kernel.plane_count() {
            for (row, leaves) in leaves.as_chunks::<16>().0.iter().enumerate() {
                let planes = leaves.map(|leaf| *store.leaf_plane(leaf, bit));
                states.get_mut(bit).unwrap_or(alive).set_leaves(row, &planes);
            }
        }
        if !states.is_empty() {
            for (index, alive) in Sheet::OWN.zip(alive.own_vectors()) {
                let bits: arrayvec::ArrayVec<_, 8> =
                    states.iter().map(|it| it.vectors()[index]).collect();
                *alive = self.kernel.alive(&bits);
            }
        }
    }

    pub(super) fn to_tree(&self, store: &mut Store) -> Result<Tree> {
        let (left, top) = (self.origin.0 >> SQUARE_LEVEL, self.origin.1 >> SQUARE_LEVEL);
        let (mut squares, mut planes, mut ids) =
            (Vec::new(), Vec::new(), vec![Id::EMPTY; 256 * self.kernel.plane_count()]);
        for &tile in &self.computed {
            store.check_budget()?;
            self.list_planes(tile, &mut planes);
            store.intern_all(&planes, &mut ids);
            if self.state_bits > 0 {
                for leaf in 0..256 {
                    let planes: arrayvec::ArrayVec<_, 8> =
                        ids[leaf..].iter().step_by(256).copied().collect();
                    ids[leaf] = store.join_planes(&planes);
                }
            }
            for side in [16, 8] {
                store.intern_all(&quads(&ids[..side * side], side), &mut ids);
            }
            let (x, y) = self.tiles.place(tile);
            let placed = (0..16)
                .zip(&ids)
                .map(|(at, &id)| ((left + 4 * x + at % 4, top + 4 * y + at / 4), id));
            squares.extend(placed.filter(|(_, id)| !id.is_empty()));
        }
        assemble(store, SQUARE_LEVEL, squares)
    }

    /// Lists a tile's cells that are on the grid: by bit, then row, then column of leaves.
    #[inline(never)]
    fn list_planes(&self, tile: usize, planes: &mut Vec<Plane>) {
        planes.clear();
        for bit in 0..self.kernel.plane_count() {
            let sheet =
                self.states.get(tile * self.state_bits + bit).unwrap_or(&self.alive[0][tile]);
            (0..16).for_each(|row| planes.extend_from_slice(&sheet.leaves(row)));
        }
        let Tile { columns, rows, .. } = &self.tiles[tile];
        if columns.len() * rows.len() < (SIDE * SIDE) as usize {
            for (leaf, plane) in planes.iter_mut().enumerate() {
                let (columns, rows) =
                    (mask(columns, leaf % 16 * 16), mask(rows, leaf / 16 % 16 * 16));
                (0..16).for_each(|y| plane[y] &= columns * (rows >> y & 1));
            }
        }
    }
}
