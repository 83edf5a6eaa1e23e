//! The plane that soups run on, under a rule of range 1. It is made for small, short-lived chaos: it memoises nothing,
//! and restarts cheaply.
//!
//! The plane is cut into tiles of 28 x 28 cells. A tile takes a border of two cells from its
//! neighbours and runs for two generations. If it is then unchanged, as are the near edges of its
//! neighbours, it sleeps: so still lifes and blinkers cost nothing.

use std::array::from_fn;

use bytemuck::cast;

use super::rows::{
    BORDER, Bits, EAST_EDGE, EMPTY, ROWS, SIDE, Tiles, WEST_EDGE, count, inside, joined, occupied,
    run_life,
};
use crate::life::analysis::ListedCell;
use crate::life::engine::tile_map::TileMap;
use crate::life::kernel::{BATCH, Kernel, StateLogic, Vector};
use crate::life::plane::MAX_PLANES;

/// A tile with more cells is not taken for one spaceship.
const MAX_LONE_POPULATION: u32 = 16;
/// A tile's own index among the 3x3 tiles around it, in reading order.
const CENTRE: usize = 4;
/// The sentinel tile that stands for every missing one. It is always empty.
const NONE: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Tile {
    around: [u32; 9],
    /// Its population at the last count.
    population: u32,
    is_awake: bool,
    is_uncounted: bool,
    /// Whether the last two counts were the same.
    is_steady: bool,
}

pub(super) struct Field {
    kernel: Kernel,
    planes: usize,
    tiles: TileMap<Tile, (i32, i32)>,
    /// Each tile's planes in turn, with empty borders.
    bits: Vec<Bits>,
    awake: Vec<u32>,
    uncounted: Vec<u32>,
    /// The tiles that had changed at the last count.
    counted: Vec<u32>,
    /// The least and the greatest x of any tile, and then y.
    extent: [i32; 4],
    /// The tiles that are being run.
    running: Vec<u32>,
    /// Their planes with borders, between two planes of padding. `spare` is a second buffer of the same shape.
    work: Vec<Bits>,
    spare: Vec<Bits>,
    population: u64,
    pub generation: u64,
    /// How many times a tile has been run, which measures the effort spent.
    pub updates: u64,
}

impl Field {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self {
            planes: kernel.plane_count(),
            kernel,
            tiles: TileMap::new(vec![Tile { is_awake: true, ..Tile::default() }]),
            bits: Vec::new(),
            awake: Vec::new(),
            uncounted: Vec::new(),
            counted: Vec::new(),
            extent: [0; 4],
            running: Vec::new(),
            work: Vec::new(),
            spare: Vec::new(),
            population: 0,
            generation: 0,
            updates: 0,
        }
    }

    /// Starts again from these live cells.
    pub(super) fn start(&mut self, cells: &[(i64, i64)]) {
        self.tiles.clear(1);
        self.bits.clear();
        self.bits.resize(self.planes, EMPTY);
        self.awake.clear();
        self.uncounted.clear();
        (self.population, self.generation, self.updates) = (0, 0, 0);
        self.extent = [0; 4];
        // The offset centres a 16 x 16 soup in one tile.
        self.toggle(cells.iter().map(|&(x, y)| ListedCell { x: x + 6, y: y + 6, state: 1 }));
    }

    /// Adds these cells where there are none, or removes them where they are.
    pub(super) fn toggle(&mut self, cells: impl IntoIterator<Item = ListedCell>) {
        let mut changed: Vec<((i32, i32), u32, Bits)> = Vec::new();
        for ListedCell { x, y, state } in cells {
            let position = tile_of((x, y));
            let index = changed.iter().position(|it| it.0 == position).unwrap_or_else(|| {
                let number = self
                    .tiles
                    .number_at(position)
                    .map_or_else(|| self.add(position), |it| it as u32);
                changed.push((position, number, EMPTY));
                changed.len() - 1
            });
            let (_, tile, changes) = &mut changed[index];
            let (bit, row) =
                (1 << (x.rem_euclid(SIDE) + BORDER), (y.rem_euclid(SIDE) + BORDER) as usize);
            let changes = &mut changes[row];
            // A cell that is given twice counts once.
            for plane in
                (0..self.planes).filter(|plane| *changes & bit == 0 && state >> plane & 1 == 1)
            {
                self.bits[*tile as usize * self.planes + plane][row] ^= bit;
            }
            *changes |= bit;
        }
        changed.iter().for_each(|(_, tile, changes)| self.mark_changed(*tile, changes));
    }

    fn add(&mut self, position @ (x, y): (i32, i32)) -> u32 {
        let number = self.tiles.insert(position, Tile::default()) as u32;
        let [left, right, top, bottom] = self.extent;
        self.extent = [left.min(x), right.max(x), top.min(y), bottom.max(y)];
        let at = |place: usize| (x + place as i32 % 3 - 1, y + place as i32 / 3 - 1);
        let around = from_fn(|place| self.tiles.number_at(at(place)).map_or(NONE, |it| it as u32));
        self.tiles[number as usize].around = around;
        self.bits.resize(self.bits.len() + self.planes, EMPTY);
        for (place, other) in around.into_iter().enumerate().filter(|it| it.1 != NONE) {
            self.tiles[other as usize].around[8 - place] = number;
        }
        number
    }

    #[inline]
    fn neighbour(&mut self, tile: u32, place: usize) -> u32 {
        match self.tiles[tile as usize].around[place] {
            NONE => {
                let (x, y) = self.tiles.place(tile as usize);
                self.add((x + place as i32 % 3 - 1, y + place as i32 / 3 - 1))
            }
            found => found,
        }
    }

    /// Wakes a tile, and the neighbours that are next to its `changes`.
    #[inline(always)]
    fn mark_changed(&mut self, tile: u32, changes: &Bits) {
        let anywhere = changes.iter().fold(0, |all, it| all | it);
        if anywhere == 0 {
            return;
        }
        let (top, bottom) = (changes[2] | changes[3], changes[28] | changes[29]);
        let sides = |row: u32| {
            u32::from(row & WEST_EDGE != 0)
                | u32::from(row != 0) << 1
                | u32::from(row & EAST_EDGE != 0) << 2
        };
        let mut places = (sides(top) | sides(anywhere) << 3 | sides(bottom) << 6) | 1 << CENTRE;
        if !std::mem::replace(&mut self.tiles[tile as usize].is_uncounted, true) {
            self.uncounted.push(tile);
        }
        while places != 0 {
            let other = self.neighbour(tile, places.trailing_zeros() as usize);
            // Branch-free, since whether a tile is already awake is unpredictable.
            let was_awake = std::mem::replace(&mut self.tiles[other as usize].is_awake, true);
            self.awake.push(other);
            self.awake.truncate(self.awake.len() - usize::from(was_awake));
            places &= places - 1;
        }
    }

    /// Runs for an even number of generations.
    pub(super) fn advance(&mut self, generations: u64) {
        for _ in 0..generations / 2 {
            if self.kernel.is_life() {
                step_life(self);
            } else {
                self.gather(self.planes);
                self.run_once();
                self.run_once();
                self.store(self.planes);
            }
        }
    }

    /// Copies the tiles that are awake to `work`, with their borders.
    #[inline(always)]
    fn gather(&mut self, planes: usize) {
        std::mem::swap(&mut self.awake, &mut self.running);
        self.awake.clear();
        let needed = self.running.len() * planes + 2;
        if self.work.len() < needed {
            self.work.resize(needed, EMPTY);
            self.spare.resize(needed, EMPTY);
        }
        for (index, &tile) in self.running.iter().enumerate() {
            let tile = &mut self.tiles[tile as usize];
            tile.is_awake = false;
            for plane in 0..planes {
                let bits = |place: usize| &self.bits[tile.around[place] as usize * planes + plane];
                let three = |first: usize| (bits(first), bits(first + 1), bits(first + 2));
                let (north, level, south) = (three(0), three(3), three(6));
                let whole = &mut self.work[1 + index * planes + plane];
                let mut rows = EMPTY;
                for (row, cells) in rows.iter_mut().enumerate() {
                    *cells = joined(level, row);
                }
                *whole = rows;
                (whole[0], whole[1]) = (joined(north, 28), joined(north, 29));
                (whole[30], whole[31]) = (joined(south, 2), joined(south, 3));
            }
        }
    }

    /// One generation of `work`, under any rule.
    #[inline(never)]
    fn run_once(&mut self) {
        let (planes, tiles) = (self.planes, self.running.len());
        if self.kernel.is_life() {
            run_life(&self.work, &mut self.spare, tiles);
            return std::mem::swap(&mut self.work, &mut self.spare);
        }
        let states = |tile: &[Bits], vector: usize| {
            let mut states = [Vector::ZERO; MAX_PLANES];
            for (state, bits) in states.iter_mut().zip(tile) {
                *state = cast::<_, [Vector; 8]>(*bits)[vector];
            }
            states
        };
        let work = &mut self.work[1..][..tiles * planes];
        for (tile, live) in work.chunks(planes).zip(&mut self.spare[1..]) {
            *live = if planes == 1 {
                tile[0]
            } else {
                cast(from_fn::<_, 8, _>(|it| self.kernel.alive(&states(tile, it)[..planes])))
            };
        }
        for (first, batch) in (0..).step_by(BATCH / 8).zip(work.chunks_mut(BATCH / 8 * planes)) {
            let lives = self
                .kernel
                .circuit(false)
                .run(Tiles(&self.spare[first..][..batch.len() / planes + 2]));
            for (tile, lives) in batch.chunks_mut(planes).zip(lives.chunks(8)) {
                for (vector, lives) in lives.iter().enumerate() {
                    let before = states(tile, vector);
                    let mut put = |plane: usize, bits: Vector| {
                        tile[plane].as_chunks_mut::<4>().0[vector] = cast(bits)
                    };
                    match &self.kernel.ageing {
                        Some(ageing) => drop(ageing.step(&before[..planes], lives.get(), put)),
                        None => put(0, lives.get()),
                    }
                }
            }
        }
    }

    /// Copies the tiles back from `work`, and wakes those that changed with their neighbours.
    #[inline(always)]
    fn store(&mut self, planes: usize) {
        for index in 0..self.running.len() {
            let (tile, mut changes) = (self.running[index], EMPTY);
            for plane in 0..planes {
                let new = inside(&self.work[1 + index * planes + plane]);
                let old = std::mem::replace(&mut self.bits[tile as usize * planes + plane], new);
                for row in 0..ROWS {
                    changes[row] |= old[row] ^ new[row];
                }
            }
            self.mark_changed(tile, &changes);
        }
        self.generation += 2;
        self.updates += self.running.len() as u64;
    }

    pub(super) fn awake_tiles(&self) -> usize {
        self.awake.len()
    }

    /// How many cells are not dead.
    pub(super) fn population(&mut self) -> u64 {
        std::mem::swap(&mut self.counted, &mut self.uncounted);
        self.uncounted.clear();
        for &number in &self.counted {
            let population = count(&self.bits[number as usize * self.planes..][..self.planes]);
            let tile = &mut self.tiles[number as usize];
            self.population = self.population + u64::from(population) - u64::from(tile.population);
            tile.is_steady = population == tile.population;
            (tile.population, tile.is_uncounted) = (population, false);
        }
        self.population
    }

    /// Candidates for lone spaceships: the cells of each changing tile whose population was small and steady at the
    /// last count, and whose neighbours were empty.
    pub(super) fn lone_groups(&self) -> Vec<Vec<ListedCell>> {
        let mut groups = Vec::new();
        for number in self.counted.iter().map(|&it| it as usize) {
            let (tile, first) = (&self.tiles[number], number * self.planes);
            let around =
                || tile.around.iter().map(|&it| self.tiles[it as usize].population).sum::<u32>();
            if tile.is_steady
                && (1..=MAX_LONE_POPULATION).contains(&tile.population)
                && around() == tile.population
            {
                let (planes, mut cells) = (&self.bits[first..][..self.planes], Vec::new());
                list(self.tiles.place(number), &occupied(planes), planes, &mut cells);
                groups.push(cells);
            }
        }
        groups
    }

    /// Whether a cell's tile and all the tiles around it were empty at the last count.
    pub(super) fn is_empty_round(&self, cell: (i64, i64)) -> bool {
        let ((x, y), [left, right, top, bottom]) = (tile_of(cell), self.extent);
        let columns = (x - 1).max(left)..=(x + 1).min(right);
        let rows = (y - 1).max(top)..=(y + 1).min(bottom);
        let tiles =
            rows.flat_map(|y| columns.clone().filter_map(move |x| self.tiles.number_at((x, y))));
        tiles.into_iter().all(|tile| self.tiles[tile].population == 0)
    }

    fn wake_all(&mut self) {
        self.awake.clear();
        self.awake.extend(1..self.tiles.len() as u32);
        self.tiles.iter_mut().for_each(|tile| tile.is_awake = true);
    }

    /// As [`SoupEngine::trace`](super::engine::SoupEngine::trace).
    pub(super) fn trace(&mut self, generations: u64) -> Vec<ListedCell> {
        // Even a tile that sleeps may look different in odd generations.
        self.wake_all();
        let generation = self.generation;
        let (first, mut traces) = (self.bits.clone(), Vec::new());
        for _ in 0..generations / 2 {
            self.gather(self.planes);
            traces.resize(self.tiles.len(), EMPTY);
            for generation in 0..3 {
                if generation > 0 {
                    self.run_once();
                }
                for (&tile, planes) in self.running.iter().zip(self.work[1..].chunks(self.planes)) {
                    traces[tile as usize] = occupied(&[traces[tile as usize], occupied(planes)]);
                }
            }
            self.store(self.planes);
        }
        let mut cells = Vec::new();
        for (number, trace) in traces.iter().enumerate() {
            let planes =
                first.get(number * self.planes..(number + 1) * self.planes).unwrap_or_default();
            list(self.tiles.place(number), &inside(trace), planes, &mut cells);
        }
        self.bits.fill(EMPTY);
        self.bits[..first.len()].copy_from_slice(&first);
        self.generation = generation;
        self.wake_all();
        cells.sort_unstable_by_key(|cell| cell.y << 32 | i64::from(cell.x as u32 ^ 1 << 31));
        cells
    }
}

fn tile_of((x, y): (i64, i64)) -> (i32, i32) {
    (x.div_euclid(SIDE) as i32, y.div_euclid(SIDE) as i32)
}

/// Lists the `chosen` cells of a tile in reading order.
fn list((x, y): (i32, i32), chosen: &Bits, planes: &[Bits], cells: &mut Vec<ListedCell>) {
    if *chosen == EMPTY {
        return;
    }
    let (left, top) = (i64::from(x) * SIDE - BORDER, i64::from(y) * SIDE - BORDER);
    for row in 0..32 {
        let word = |bits: &Bits| bits[row];
        let mut columns = word(chosen);
        while columns != 0 {
            let column = columns.trailing_zeros();
            let state = planes
                .iter()
                .rev()
                .fold(0, |state, it| state << 1 | (word(it) >> column & 1) as u8);
            cells.push(ListedCell { x: left + i64::from(column), y: top + row as i64, state });
            columns &= columns - 1;
        }
    }
}

/// Two generations of B3/S23. AVX-512 was measured, and is no faster.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1"))]
fn step_life(field: &mut Field) {
    field.gather(1);
    run_life(&field.work, &mut field.spare, field.running.len());
    run_life(&field.spare, &mut field.work, field.running.len());
    field.store(1);
}
