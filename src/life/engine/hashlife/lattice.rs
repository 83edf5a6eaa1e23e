//! HashLife without its upper levels, for a machine that is busy in a few places and never repeats itself as a whole.
//!
//! There each large node is new, is worked out once and is never asked for again, while small ones recur all the time.
//! So the plane is kept as a flat lattice of nodes of one level, and run like an automaton whose cells are those nodes.
//! Each four of them leap to the node at their centre. That gives a second lattice, shifted by half a node, whose leaps
//! give the first again. Only the nodes next to a change since two leaps before are looked up.

use super::recursion::Recursion;
use crate::life::engine::tile_map::{Place, TileMap};
use crate::life::error::Result;
use crate::life::store::{Id, Store};
use crate::life::tree::{Tree, assemble};

/// A tile is this many levels above the lattice's nodes.
pub(super) const TILE_LEVELS: u32 = 4;
const SIDE: usize = 1 << TILE_LEVELS;

/// The estimated nanoseconds to visit a tile, to look up a node in the cache, and to find one that is not there.
const VISIT_WORK: i64 = 20;
const LOOKUP_WORK: i64 = 6;
const MISS_WORK: i64 = 80;

const MISSING: u32 = u32::MAX;

/// A tile's part of one of the two lattices.
#[derive(Default)]
struct Half {
    /// Its own nodes, and copies of its neighbours': after them in the first lattice, and before them in the second.
    /// The four from any row and column on leap to the other lattice's own node of that row and column.
    nodes: [[Id; SIDE + 1]; SIDE + 1],
    /// A bit for each of those leaps that may have changed, from row 1 and bit 1. `awake_rows` has a bit for each row.
    awake: [u32; SIDE + 2],
    awake_rows: u32,
}

struct Tile {
    halves: [Half; 2],
    /// The numbers of the 3x3 tiles around it, or `MISSING` until they are first needed.
    neighbours: [u32; 9],
}

pub(super) struct Lattice {
    tiles: TileMap<Tile>,
    /// For each lattice, the tiles that have leaps awake.
    awake: [Vec<u32>; 2],
    /// The level of its nodes.
    level: u32,
    /// How many leaps the whole lattice has made, and their work apart from that of computing any new ones.
    pub leaps: u64,
    pub work: i64,
}

impl Lattice {
    pub fn new(store: &Store, tree: Tree, level: u32) -> Self {
        let (tiles, awake) = (TileMap::new(Vec::new()), Default::default());
        let mut lattice = Self { tiles, awake, level, leaps: 0, work: 0 };
        for ((x, y), node) in tree.nodes_of(store, level) {
            let tile = lattice.tile_at((x.div_euclid(SIDE as i64), y.div_euclid(SIDE as i64)));
            let (x, y) = (x as usize % SIDE, y as usize % SIDE);
            lattice.set(tile, 0, x, y, node);
            // The second lattice starts empty. If it stays so here, the node must still be replaced.
            lattice.put(tile, 1, x, y, Id::EMPTY);
        }
        lattice
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tiles[..])
    }

    /// Whether every leap from now on repeats the one before last.
    pub fn is_asleep(&self) -> bool {
        self.awake.iter().all(Vec::is_empty)
    }

    /// The cells, after an even number of leaps.
    pub fn to_tree(&self, store: &mut Store) -> Result<Tree> {
        let mut nodes = Vec::new();
        for (tile, (left, top)) in self.tiles.placed() {
            for (y, row) in (top * SIDE as i64..).zip(&self.tiles[tile].halves[0].nodes[..SIDE]) {
                let row =
                    (left * SIDE as i64..).zip(&row[..SIDE]).filter(|(_, node)| !node.is_empty());
                nodes.extend(row.map(|(x, &node)| ((x, y), node)));
            }
        }
        assemble(store, self.level, nodes)
    }

    /// Works on the next leap, whose squares are at this `height` above the base. `None` if the recursion has given up,
    /// and then another call carries on.
    #[inline(never)]
    pub fn leap(&mut self, recursion: &mut Recursion<Store>, height: u32) -> Option<()> {
        let from = (self.leaps % 2) as usize;
        while let Some(&tile) = self.awake[from].last() {
            let mut work = VISIT_WORK;
            let outcome = self.leap_tile(recursion, height, (tile, from), &mut work);
            (self.work, recursion.work) = (self.work + work, recursion.work - work);
            outcome?;
            self.awake[from].pop();
            if recursion.work < 0 {
                return None;
            }
        }
        self.leaps += 1;
        Some(())
    }

    #[inline(always)]
    fn leap_tile(
        &mut self,
        recursion: &mut Recursion<Store>,
        height: u32,
        (tile, from): (u32, usize),
        work: &mut i64,
    ) -> Option<()> {
        let to = 1 - from;
        let mut rows = (self.tiles[tile as usize].halves[from].awake_rows >> 1) as u16;
        while rows != 0 {
            let y = rows.trailing_zeros() as usize % SIDE;
            rows &= rows - 1;
            let mut columns = (self.tiles[tile as usize].halves[from].awake[y + 1] >> 1) as u16;
            while columns != 0 {
                let x = columns.trailing_zeros() as usize % SIDE;
                columns &= columns - 1;
                let halves = &self.tiles[tile as usize].halves;
                let (upper, lower) = (&halves[from].nodes[y], &halves[from].nodes[y + 1]);
                let quad = [upper[x], upper[x + 1], lower[x], lower[x + 1]];
                *work += LOOKUP_WORK;
                let leap = match recursion.cache.leaps.get(quad) {
                    (leap, true) => leap,
                    _ => {
                        *work += MISS_WORK;
                        recursion.leap_of(quad, height)?
                    }
                };
                if leap != halves[to].nodes[y + to][x + to] {
                    self.set(tile, to, x, y, leap);
                }
            }
            self.tiles[tile as usize].halves[from].awake[y + 1] = 0;
        }
        self.tiles[tile as usize].halves[from].awake_rows = 0;
        Some(())
    }

    /// Sets one of a tile's own nodes, and its copies.
    #[inline(always)]
    fn set(&mut self, tile: u32, half: usize, x: usize, y: usize, node: Id) {
        self.put(tile, half, x + half, y + half, node);
        let edge = half * (SIDE - 1);
        if (x == edge) | (y == edge) {
            self.set_copies(tile, half, (x, y), node);
        }
    }

    #[inline(never)]
    fn set_copies(&mut self, tile: u32, half: usize, (x, y): (usize, usize), node: Id) {
        // Along one axis: which of three tiles gets the node, and where. The second is `None` unless it is at the edge.
        let places = |own: usize| {
            [
                Some((1, own + half)),
                (own == half * (SIDE - 1)).then_some((2 * half, SIDE * (1 - half))),
            ]
        };
        let (columns, rows) = (places(x), places(y));
        for (column, row) in [(1, 0), (0, 1), (1, 1)] {
            let Some(((column, x), (row, y))) = columns[column].zip(rows[row]) else { continue };
            let mut neighbour = self.tiles[tile as usize].neighbours[3 * row + column];
            if neighbour == MISSING {
                let (left, top) = self.tiles.place(tile as usize);
                neighbour = self.tile_at((left + column as i64 - 1, top + row as i64 - 1));
                self.tiles[tile as usize].neighbours[3 * row + column] = neighbour;
            }
            self.put(neighbour, half, x, y, node);
        }
    }

    /// Writes a node or a copy, and wakes the four leaps that it is part of.
    #[inline(always)]
    fn put(&mut self, tile: u32, half: usize, x: usize, y: usize, node: Id) {
        let Half { nodes, awake, awake_rows } = &mut self.tiles[tile as usize].halves[half];
        if *awake_rows == 0 {
            self.awake[half].push(tile);
        }
        nodes[y][x] = node;
        awake[y] |= 0b11 << x;
        awake[y + 1] |= 0b11 << x;
        *awake_rows |= 0b11 << y;
    }

    /// The tile at a place. An empty one is added if there is none.
    #[inline(never)]
    fn tile_at(&mut self, place: Place) -> u32 {
        let new = || Tile { halves: Default::default(), neighbours: [MISSING; 9] };
        self.tiles.number_at(place).unwrap_or_else(|| self.tiles.insert(place, new())) as u32
    }
}
