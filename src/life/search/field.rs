//! The plane that soups run on, under a rule of range 1. It is made for small, short-lived chaos: it memoises nothing,
//! and restarts cheaply.
//!
//! The plane is cut into tiles of 28 x 28 cells. A tile takes a border of two cells from its
//! neighbours and runs for two generations. If it is then unchanged, as are the near edges of its
//! neighbours, it sleeps: so still lifes and blinkers cost nothing.
//!
//! A step is four short passes over the tiles that are awake: gather their borders, run a generation, run another and
//! store it, and wake. One long pass is slower, since the processor cannot overlap one tile's work with the next's.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::other_rules::{run_generations, run_two_states};
use super::rows::{BORDER, Bits, Changes, EMPTY, SIDE, count, occupied, padded};
use super::separation::{Spot, each_cluster};
use super::tile_set::TileSet;
use crate::life::analysis::ListedCell;
use crate::life::bits::ones;
use crate::life::engine::tile_map::TileMap;
use crate::life::kernel::{Kernel, with_widest_vectors};

/// A tile with more cells is not taken for one spaceship.
const MAX_LONE_POPULATION: u32 = 16;
/// A tile's own index among the 3x3 tiles around it, in reading order.
const CENTRE: usize = 4;
/// The sentinel tile that stands for every missing one. It is always empty.
const NONE: u32 = 0;
/// The sentinel that is woken in place of a tile that may sleep, which saves an unpredictable branch.
const NOBODY: u32 = 1;
const SENTINELS: usize = 2;
/// Cells are moved by this as they are put on an empty field, so that a 16 x 16 square is centred in one tile.
const MARGIN: i64 = 6;
/// The side, in tiles, of `Field::folded`.
const FOLD: usize = 32;

#[derive(Clone, Copy, Default)]
struct Tile {
    around: [u32; 9],
    /// Its population at the last count.
    population: u32,
    /// Whether the last two counts were the same.
    is_steady: bool,
}

pub(super) struct Field {
    kernel: Kernel,
    planes: usize,
    tiles: TileMap<Tile, (i32, i32)>,
    /// Each tile's planes in turn, with empty borders.
    bits: Vec<Bits>,
    awake: TileSet,
    /// The tiles that have changed since the last count.
    uncounted: TileSet,
    /// The tiles that had changed at the last count.
    counted: Vec<u32>,
    /// How many tiles had cells at the last count, by their positions modulo `FOLD`. It answers most questions about
    /// empty space without a lookup in `tiles`.
    folded: [[u32; FOLD]; FOLD],
    /// The tiles that are being run.
    running: Vec<u32>,
    /// How each of them has changed.
    changes: Vec<Changes>,
    /// Their planes with borders, between two planes of padding.
    work: Vec<Bits>,
    /// One plane for each of them, padded likewise. After a step it has the live cells of the middle generation.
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
            tiles: TileMap::new(vec![Tile::default(); SENTINELS]),
            bits: Vec::new(),
            awake: TileSet::default(),
            uncounted: TileSet::default(),
            counted: Vec::new(),
            folded: [[0; FOLD]; FOLD],
            running: Vec::new(),
            changes: Vec::new(),
            work: Vec::new(),
            spare: Vec::new(),
            population: 0,
            generation: 0,
            updates: 0,
        }
    }

    /// Starts again from these live cells.
    pub(super) fn start(&mut self, cells: &[(i64, i64)]) {
        self.clear();
        self.toggle(cells.iter().map(|&(x, y)| ListedCell {
            x: x + MARGIN,
            y: y + MARGIN,
            state: 1,
        }));
    }

    fn clear(&mut self) {
        self.tiles.clear(SENTINELS);
        self.bits.clear();
        self.bits.resize(SENTINELS * self.planes, EMPTY);
        self.awake.clear();
        self.uncounted.clear();
        self.make_room_for(NOBODY);
        (self.population, self.generation, self.updates) = (0, 0, 0);
        self.folded.as_flattened_mut().fill(0);
    }

    /// The generation after these cells, in reading order. It replaces whatever the field held.
    pub(super) fn successor(&mut self, cells: &[ListedCell]) -> Vec<ListedCell> {
        self.clear();
        self.toggle(cells.iter().map(|cell| cell.moved((MARGIN, MARGIN))));
        self.step(1);
        let mut next = Vec::with_capacity(2 * cells.len());
        self.running.iter().for_each(|&tile| self.list(tile as usize, &mut next));
        next.iter_mut().for_each(|cell| *cell = cell.moved((-MARGIN, -MARGIN)));
        next.sort_unstable();
        next
    }

    /// Adds these cells where there are none, or removes them where they are.
    pub(super) fn toggle(&mut self, cells: impl IntoIterator<Item = ListedCell>) {
        let mut changed: Vec<((i32, i32), u32, Bits)> = Vec::new();
        for ListedCell { x, y, state } in cells {
            let position = tile_of((x, y));
            let index = changed.iter().rposition(|it| it.0 == position).unwrap_or_else(|| {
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
        self.running.clear();
        self.running.extend(changed.iter().map(|it| it.1));
        self.changes.clear();
        self.changes.extend(changed.iter().map(|it| Changes::of(&it.2)));
        self.wake();
    }

    fn add(&mut self, position @ (x, y): (i32, i32)) -> u32 {
        let number = self.tiles.insert(position, Tile::default()) as u32;
        self.make_room_for(number);
        let at = |place: usize| (x + place as i32 % 3 - 1, y + place as i32 / 3 - 1);
        let around = from_fn(|place| self.tiles.number_at(at(place)).map_or(NONE, |it| it as u32));
        self.tiles[number as usize].around = around;
        self.bits.resize(self.bits.len() + self.planes, EMPTY);
        for (place, other) in around.into_iter().enumerate().filter(|it| it.1 != NONE) {
            self.tiles[other as usize].around[8 - place] = number;
        }
        number
    }

    fn make_room_for(&mut self, tile: u32) {
        self.awake.make_room_for(tile);
        self.uncounted.make_room_for(tile);
    }

    /// Wakes the running tiles that have changed, and the neighbours that their changes can reach.
    #[inline(always)]
    fn wake(&mut self) {
        let (tiles, mut wake, mut recount) =
            (&*self.tiles, self.awake.adder(), self.uncounted.adder());
        let changes = &self.changes[..self.running.len()];
        for (index, &tile) in self.running.iter().enumerate() {
            let (around, changes) = (&tiles[tile as usize].around, changes[index]);
            let woken =
                |place: usize| select_unpredictable(changes.reach(place), around[place], NOBODY);
            recount(woken(CENTRE));
            for place in 0..9 {
                wake(woken(place));
            }
        }
        drop((wake, recount));
        self.awake.remove(NOBODY);
        if self.awake.remove(NONE) {
            self.wake_missing();
        }
    }

    /// Adds the tiles that changes can reach and that do not exist yet.
    #[cold]
    fn wake_missing(&mut self) {
        for index in 0..self.running.len() {
            let (tile, changes) = (self.running[index] as usize, self.changes[index]);
            let (around, (x, y)) = (self.tiles[tile].around, self.tiles.place(tile));
            let mut missing = 0;
            for (place, other) in around.into_iter().enumerate() {
                missing |= u32::from((other == NONE) & changes.reach(place)) << place;
            }
            for place in ones(missing) {
                let added = self.add((x + place as i32 % 3 - 1, y + place as i32 / 3 - 1));
                self.awake.adder()(added);
            }
        }
    }

    /// Runs for an even number of generations.
    pub(super) fn advance(&mut self, generations: u64) {
        let is_life = self.kernel.is_life();
        with_widest_vectors(
            #[inline(always)]
            || {
                for _ in 0..generations / 2 {
                    if is_life {
                        self.step_life();
                    } else {
                        self.step(2);
                    }
                }
            },
        );
    }

    /// Two generations of B3/S23.
    #[inline(always)]
    fn step_life(&mut self) {
        self.gather(1);
        let (work, spare, bits) = (&self.work[..], &mut self.spare[..], &mut self.bits[..]);
        for (index, middle) in spare[1..][..self.running.len()].iter_mut().enumerate() {
            middle.set_to_life(padded(work, 1 + index));
        }
        let changes = &mut self.changes[..self.running.len()];
        for (index, &tile) in self.running.iter().enumerate() {
            changes[index] = bits[tile as usize].replace_by_life(padded(spare, 1 + index));
        }
        self.wake();
    }

    /// Two generations of any rule. After a step of only one, the field can be read but not run on.
    #[inline(always)]
    fn step(&mut self, generations: u32) {
        let planes = self.planes;
        self.gather(planes);
        for _ in 0..generations {
            self.run_once();
        }
        for (index, (&tile, changes)) in self.running.iter().zip(&mut self.changes).enumerate() {
            *changes = Changes::default();
            for plane in 0..planes {
                let next = &self.work[1 + index * planes + plane];
                *changes = changes.with(self.bits[tile as usize * planes + plane].replace(next));
            }
        }
        self.wake();
    }

    /// Begins a step: copies the tiles that are awake to `work`, with their borders.
    #[inline(always)]
    fn gather(&mut self, planes: usize) {
        self.awake.drain_into(&mut self.running);
        self.generation += 2;
        self.updates += self.running.len() as u64;
        let needed = self.running.len() * planes + 2;
        if self.work.len() < needed {
            self.work.resize(needed, EMPTY);
            self.spare.resize(needed, EMPTY);
        }
        if self.changes.len() < self.running.len() {
            self.changes.resize(self.running.len(), Changes::default());
        }
        let (tiles, bits, work) = (&*self.tiles, &self.bits[..], &mut self.work[..]);
        for (index, &tile) in self.running.iter().enumerate() {
            let around = &tiles[tile as usize].around;
            for plane in 0..planes {
                work[1 + index * planes + plane].gather(
                    #[inline(always)]
                    |place| &bits[around[place] as usize * planes + plane],
                );
            }
        }
    }

    /// One generation of `work`, under any rule.
    #[inline(never)]
    fn run_once(&mut self) {
        let (kernel, tiles) = (&self.kernel, self.running.len());
        if self.planes > 1 {
            let work = &mut self.work[1..][..tiles * self.planes];
            return run_generations(kernel, work, &mut self.spare);
        }
        run_two_states(kernel, &self.work[..tiles + 2], &mut self.spare[1..]);
        std::mem::swap(&mut self.work, &mut self.spare);
    }

    pub(super) fn awake_tiles(&self) -> usize {
        self.awake.len()
    }

    /// How many cells are not dead.
    pub(super) fn population(&mut self) -> u64 {
        self.uncounted.remove(NOBODY);
        with_widest_vectors(
            #[inline(always)]
            || {
                self.uncounted.drain_into(&mut self.counted);
                for index in 0..self.counted.len() {
                    self.recount(self.counted[index] as usize);
                }
            },
        );
        self.population
    }

    #[inline(always)]
    fn recount(&mut self, number: usize) {
        let population = count(&self.bits[number * self.planes..][..self.planes]);
        let ((x, y), tile) = (self.tiles.place(number), &mut self.tiles[number]);
        let folded = &mut self.folded[y as usize % FOLD][x as usize % FOLD];
        *folded = *folded + u32::from(population > 0) - u32::from(tile.population > 0);
        self.population = self.population + u64::from(population) - u64::from(tile.population);
        (tile.is_steady, tile.population) = (population == tile.population, population);
    }

    /// Candidates for lone spaceships: the cells of each changing tile whose population was small and steady at the
    /// last count, and whose neighbours were empty.
    pub(super) fn lone_groups(&self) -> Vec<Vec<ListedCell>> {
        let mut groups = Vec::new();
        for number in self.counted.iter().map(|&it| it as usize) {
            let tile = &self.tiles[number];
            let around =
                || tile.around.iter().map(|&it| self.tiles[it as usize].population).sum::<u32>();
            if tile.is_steady & (1..=MAX_LONE_POPULATION).contains(&tile.population)
                && around() == tile.population
            {
                let mut cells = Vec::with_capacity(tile.population as usize);
                self.list(number, &mut cells);
                groups.push(cells);
            }
        }
        groups
    }

    fn list(&self, tile: usize, cells: &mut Vec<ListedCell>) {
        let occupied = occupied(&self.bits[tile * self.planes..][..self.planes]);
        for row in ones(occupied.rows_with_cells()) {
            for column in ones(occupied[row]) {
                cells.push(self.cell(Spot { tile, row, column }));
            }
        }
    }

    #[inline]
    fn cell(&self, Spot { tile, row, column }: Spot) -> ListedCell {
        let (x, y) = self.tiles.place(tile);
        let planes = self.bits[tile * self.planes..][..self.planes].iter().rev();
        ListedCell {
            x: i64::from(x) * SIDE + column as i64 - BORDER,
            y: i64::from(y) * SIDE + row as i64 - BORDER,
            state: planes.fold(0, |state, bits| state << 1 | (bits[row] >> column & 1) as u8),
        }
    }

    /// Whether a cell's tile and all the tiles around it were empty at the last count.
    pub(super) fn is_empty_round(&self, cell: (i64, i64)) -> bool {
        let (x, y) = tile_of(cell);
        let folded = |x: i32, y: i32| self.folded[y as usize % FOLD][x as usize % FOLD];
        let row = |y: i32| folded(x - 1, y) | folded(x, y) | folded(x + 1, y);
        let is_empty = |x: i32, y: i32| {
            folded(x, y) == 0
                || self.tiles.number_at((x, y)).is_none_or(|it| self.tiles[it].population == 0)
        };
        row(y - 1) | row(y) | row(y + 1) == 0
            || (0..9).all(|place| is_empty(x + place % 3 - 1, y + place / 3 - 1))
    }

    fn wake_all(&mut self) {
        (SENTINELS as u32..self.tiles.len() as u32).for_each(self.awake.adder());
    }

    /// As [`SoupEngine::clusters`](super::engine::SoupEngine::clusters).
    pub(super) fn clusters(&mut self, generations: u64) -> Vec<Vec<ListedCell>> {
        let trace = self.trace(generations);
        let mut clusters = Vec::new();
        let around = |tile: usize| &self.tiles[tile].around;
        each_cluster(&trace, around, |spots| {
            let mut cells = Vec::with_capacity(spots.len());
            cells.extend(spots.iter().map(|&spot| self.cell(spot)).filter(|cell| cell.state != 0));
            clusters.push(cells);
        });
        clusters
    }

    /// For each tile, the positions that have a cell now or within an even number of generations.
    fn trace(&mut self, generations: u64) -> Vec<Bits> {
        // Even a tile that sleeps may look different in odd generations.
        self.wake_all();
        let (first, generation) = (self.bits.clone(), self.generation);
        let mut trace: Vec<Bits> = first.chunks(self.planes).map(occupied).collect();
        for _ in 0..generations / 2 {
            self.advance(2);
            trace.resize(self.tiles.len(), EMPTY);
            // A cell that is dying in the middle generation is in the trace already.
            for (&tile, middle) in self.running.iter().zip(&self.spare[1..]) {
                trace[tile as usize].include(middle);
                for bits in &self.bits[tile as usize * self.planes..][..self.planes] {
                    trace[tile as usize].include(bits);
                }
            }
        }
        self.bits[..first.len()].copy_from_slice(&first);
        self.bits[first.len()..].fill(EMPTY);
        self.generation = generation;
        self.wake_all();
        trace
    }
}

fn tile_of((x, y): (i64, i64)) -> (i32, i32) {
    (x.div_euclid(SIDE) as i32, y.div_euclid(SIDE) as i32)
}
