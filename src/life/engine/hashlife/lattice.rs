//! HashLife without its upper levels, for a machine that is busy in a few places and never repeats itself as a whole.
//!
//! There each large node is new, is worked out once and is never asked for again, while small ones recur all the time.
//! So the plane is kept as a flat lattice of nodes of one level, and run like an automaton whose cells are those nodes.
//! Each four of them leap to the node at their centre. That gives a second lattice, shifted by half a node, whose leaps
//! give the first again. Only the nodes next to a change since two leaps before are looked up.

use super::recursion::Recursion;
use crate::life::bits::ones;
use crate::life::engine::tile_map::{Neighbours, Place, TileMap};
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
    neighbours: Neighbours,
}

impl Tile {
    fn new(_: Place) -> Self {
        Self { halves: Default::default(), neighbours: Neighbours::NONE }
    }
}

impl AsMut<Neighbours> for Tile {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Neighbours {
        &mut self.neighbours
    }
}

pub(super) struct Lattice {
    tiles: TileMap<Tile>,
    /// For each lattice, the tiles that have leaps awake.
    awake: [Vec<u32>; 2],
    /// The level of its nodes.
    level: u32,
    /// How many leaps the whole lattice has made.
    pub leaps: u64,
    /// The work of looking in the cache, and of finding in the store what is not there.
    pub work: [i64; 2],
}

impl Lattice {
    pub fn new(store: &Store, tree: Tree, level: u32) -> Self {
        let (tiles, awake) = (TileMap::new(Vec::new()), Default::default());
        let mut lattice = Self { tiles, awake, level, leaps: 0, work: [0; 2] };
        for ((x, y), node) in tree.nodes_of(store, level) {
            let place = (x.div_euclid(SIDE as i64), y.div_euclid(SIDE as i64));
            let tile = lattice.tiles.find_or_add(place, Tile::new);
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
            let mut work = [VISIT_WORK, 0];
            let outcome = self.leap_tile(recursion, height, (tile, from), &mut work);
            self.work = [self.work[0] + work[0], self.work[1] + work[1]];
            recursion.work -= work[0] + work[1];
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
        [lookups, misses]: &mut [i64; 2],
    ) -> Option<()> {
        let to = 1 - from;
        for y in ones((self.tiles[tile as usize].halves[from].awake_rows >> 1) as u16) {
            for x in ones((self.tiles[tile as usize].halves[from].awake[y + 1] >> 1) as u16) {
                let halves = &self.tiles[tile as usize].halves;
                let (upper, lower) = (&halves[from].nodes[y], &halves[from].nodes[y + 1]);
                let quad = [upper[x], upper[x + 1], lower[x], lower[x + 1]];
                *lookups += LOOKUP_WORK;
                let leap = match recursion.cache.leaps.get(quad) {
                    (leap, true) => leap,
                    _ => {
                        *misses += MISS_WORK;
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
            let neighbour = self.tiles.neighbour(tile, (column, row), Tile::new);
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
}
