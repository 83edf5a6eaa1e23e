//! The dense engine: for cells that are nearly all changing, where finding out which are not would be a waste.
//!
//! It computes every cell of large tiles, each a [`Sheet`] for each bit of a cell, with the rule compiled into one loop.
//! That is several times as fast as the tiles that follow changes, and close to what the processor can do at all.
//!
//! On the plane, a tile is added before the pattern can reach it. A bounded grid has all its tiles from the start. Their
//! cells beyond its edge are computed like any others but never read, except for the ring of ghosts.

mod convert;
mod ghosts;
mod plan;

use super::stepper::Stepper;
use super::task::WORK_PER_POLL;
use super::tile_map::{Place, TileMap};
use crate::life::error::Result;
use crate::life::kernel::{Kernel, SHEET_LEVEL, Sheet, StatePlanes, with_widest_vectors};
use crate::life::store::Store;
use crate::life::tree::Tree;
use bytemuck::{Zeroable, cast_slice_mut};
use ghosts::Ghosts;
pub(super) use plan::{Plan, tile_work};
use rustc_hash::FxHashSet;
use std::ops::Range;

const SIDE: i64 = 1 << SHEET_LEVEL;

/// Tiles are added and dropped every so many generations. It is the width of a strip, and the height of two bands.
const ROUND: u64 = 16;

/// The share of cells that are changing is sampled every so many generations, from the third on.
const SAMPLE_INTERVAL: u64 = 64;

/// The first two tiles are empty ones that stand for missing neighbours: to the west and north, and the others.
const SENTINELS: usize = 2;

#[derive(Clone, Default)]
struct Tile {
    /// From west to east, and from north to south, with itself in the middle.
    across: [usize; 3],
    down: [usize; 3],
    /// Its columns and rows that are on the grid.
    columns: Range<usize>,
    rows: Range<usize>,
}

pub(super) struct Dense {
    kernel: Kernel,
    /// The top left cell of the tile at (0, 0).
    origin: Place,
    tiles: TileMap<Tile>,
    /// The numbers of the tiles that have cells on the grid, and how many of them this generation has computed.
    computed: Vec<usize>,
    done: usize,
    /// The cells that count as neighbours, by tile: the current generation, and the one before.
    alive: [Vec<Sheet>; 2],
    /// With more than two states, their bits: by tile, then bit.
    states: Vec<Sheet>,
    state_bits: usize,
    /// `None` on the plane.
    ghosts: Option<Ghosts>,
    steps: u64,
    tile_work: f64,
    /// How many blocks of 16x8 cells were changing at the last sample, and so far in one that is being taken.
    changing: Option<u32>,
    sampled: u32,
}

impl Dense {
    #[inline(never)]
    fn add_tile(&mut self, place: Place, [columns, rows]: [Range<usize>; 2]) -> usize {
        let tile = self.tiles.insert(place, Tile { columns, rows, ..Tile::default() });
        for alive in &mut self.alive {
            alive.resize(self.tiles.len(), Sheet::zeroed());
            alive[tile] = Sheet::zeroed();
        }
        self.states.resize(self.tiles.len() * self.state_bits, Sheet::zeroed());
        self.states[tile * self.state_bits..][..self.state_bits].fill(Sheet::zeroed());
        tile
    }

    fn add_whole_tile(&mut self, place: Place) -> usize {
        self.add_tile(place, [0..SIDE as usize, 0..SIDE as usize])
    }

    /// Tells each tile its neighbours, after some have come or gone.
    fn link(&mut self) {
        self.computed.clear();
        for (tile, (x, y)) in self.tiles.placed().collect::<Vec<_>>() {
            let at = |place, missing| self.tiles.number_at(place).unwrap_or(missing);
            let across = [at((x - 1, y), 0), tile, at((x + 1, y), 1)];
            let down = [at((x, y - 1), 0), tile, at((x, y + 1), 1)];
            (self.tiles[tile].across, self.tiles[tile].down) = (across, down);
            if !self.tiles[tile].columns.is_empty() && !self.tiles[tile].rows.is_empty() {
                self.computed.push(tile);
            }
        }
    }

    /// Keeps the tiles that have cells, and those that the cells can reach in a round.
    #[inline(never)]
    fn follow_pattern(&mut self) {
        let (mut wanted, empty) = (FxHashSet::default(), &self.alive[0][0]);
        for (tile, (x, y)) in self.tiles.placed() {
            let bands = self.alive[0][tile].differences(empty);
            let strips = |bands: &[u16]| bands.iter().fold(0, |any, band| any | band);
            let rows = [&bands[..2], &bands[..], &bands[bands.len() - 2..]].map(strips);
            for (dy, strips) in (-1..).zip(rows) {
                let reached = (-1..).zip([strips & 1, strips, strips >> 15]).filter(|it| it.1 != 0);
                wanted.extend(reached.map(|(dx, _)| (x + dx, y + dy)));
            }
            let states = &self.states[tile * self.state_bits..][..self.state_bits];
            if rows[1] == 0 && states.iter().any(|bits| strips(&bits.differences(empty)) != 0) {
                wanted.insert((x, y));
            }
        }
        let unwanted: Vec<_> =
            self.tiles.placed().filter(|(_, place)| !wanted.remove(place)).collect();
        if !unwanted.is_empty() || !wanted.is_empty() {
            unwanted.into_iter().for_each(|(tile, _)| self.tiles.remove(tile));
            wanted.into_iter().for_each(|place| _ = self.add_whole_tile(place));
            self.link();
        }
    }

    /// Brings the ghosts, and every tile's side columns, up to date.
    #[inline(never)]
    fn copy_sides(&mut self) {
        with_widest_vectors(
            #[inline(always)]
            || {
                if let Some(ghosts) = &self.ghosts {
                    ghosts.copy(&mut self.alive[0]);
                }
                for (tile, _) in self.tiles.placed() {
                    if !self.tiles[tile].columns.is_empty() {
                        Sheet::copy_sides(&mut self.alive[0], self.tiles[tile].across);
                    }
                }
            },
        );
    }

    /// Overwrites a tile's older generation with the next.
    #[inline(never)]
    fn step_tile(&mut self, tile: usize, odd: bool) {
        let ([now, next], Tile { down, rows, .. }) = (&mut self.alive, &self.tiles[tile]);
        Sheet::copy_ends(now, *down);
        if let Some(strip_loop) = self.kernel.circuit(odd).strip_loop() {
            strip_loop.step(&now[tile], &mut next[tile], rows.clone());
        }
        if self.state_bits > 0 {
            let states =
                cast_slice_mut(&mut self.states[tile * self.state_bits..][..self.state_bits]);
            let states =
                StatePlanes { vectors: &mut states[Sheet::OWN.start..], stride: Sheet::VECTORS };
            self.kernel.step_states(states, next[tile].own_vectors());
        }
    }

    /// As `step_tile`, and counts the blocks that differ from two generations before, or are dying.
    #[inline(never)]
    fn sample_tile(&mut self, tile: usize, odd: bool) {
        let older = self.alive[1][tile];
        self.step_tile(tile, odd);
        let mut bands = self.alive[1][tile].differences(&older);
        for bit in (1..self.state_bits).filter(|_| self.kernel.ageing.is_some()) {
            let dying = self.states[tile * self.state_bits + bit].differences(&self.alive[0][0]);
            bands.iter_mut().zip(dying).for_each(|(band, dying)| *band |= dying);
        }
        let Tile { columns, rows, .. } = &self.tiles[tile];
        let strips = ((1u32 << (columns.end / 16)) - 1) as u16 & u16::MAX << (columns.start / 16);
        let on_grid = bands.iter().take(rows.end / 8).skip(rows.start / 8);
        self.sampled += on_grid.map(|band| (band & strips).count_ones()).sum::<u32>();
    }
}

impl Stepper for Dense {
    fn step(&mut self, odd: bool, work: &mut f64) -> Result<bool> {
        if self.done == 0 {
            if self.ghosts.is_none() && self.steps.is_multiple_of(ROUND) {
                self.follow_pattern();
            }
            self.copy_sides();
        }
        let end =
            self.computed.len().min(self.done + (WORK_PER_POLL / self.tile_work) as usize + 1);
        let is_sampled = self.steps % SAMPLE_INTERVAL == 2;
        for index in self.done..end {
            let step = if is_sampled { Self::sample_tile } else { Self::step_tile };
            step(self, self.computed[index], odd);
        }
        *work += (end - self.done) as f64 * self.tile_work;
        self.done = if end < self.computed.len() { end } else { 0 };
        if self.done == 0 {
            self.alive.swap(0, 1);
            self.steps += 1;
            if is_sampled {
                self.changing = Some(std::mem::take(&mut self.sampled));
            }
        }
        Ok(self.done == 0)
    }

    fn is_asleep(&self) -> bool {
        self.computed.is_empty()
    }

    fn changing_squares(&self) -> Option<f64> {
        self.changing.map(|blocks| f64::from(blocks) / 32.0)
    }

    fn bytes(&self) -> usize {
        self.tiles.len() * plan::tile_bytes(&self.kernel)
    }

    fn square_count(&self) -> usize {
        self.computed.len() * 16
    }

    fn export(&mut self, store: &mut Store) -> Result<Tree> {
        self.to_tree(store)
    }
}
