//! The cells as square tiles of bit planes, and rectangles copied out of them.

use std::ops::Range;

use crate::life::engine::tile_map::{NodeCache, Place, TileMap};
use crate::life::error::Result;
use crate::life::grid::{Grid, Topology};
use crate::life::store::{Id, LEAF_LEVEL, MAX_PLANES, Plane, Store};
use crate::life::tree::{QUARTERS, Tree};

#[derive(Clone)]
pub(super) struct Area {
    pub columns: Range<i64>,
    pub rows: Range<i64>,
}

impl Area {
    pub fn grown(&self, across: i64, down: i64) -> Self {
        let grow = |range: &Range<i64>, by| range.start - by..range.end + by;
        Self { columns: grow(&self.columns, across), rows: grow(&self.rows, down) }
    }

    pub fn joined(&self, other: &Self) -> Self {
        let join = |a: &Range<i64>, b: &Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: join(&self.columns, &other.columns), rows: join(&self.rows, &other.rows) }
    }
}

pub(super) fn length(range: &Range<i64>) -> usize {
    (range.end - range.start) as usize
}

/// A rectangle of cells: row by row, each word of 64 cells with its bit planes side by side.
#[derive(Default)]
pub(super) struct Bitmap {
    pub words: Vec<u64>,
    /// The words from one row to the next.
    pub stride: usize,
}

#[derive(Default)]
struct Tile {
    /// Laid out as a `Bitmap`.
    words: Box<[u64]>,
    /// Whether its cells have changed since they were last exported.
    has_changed: bool,
}

pub(super) struct Cells {
    /// A tile is `2^level` cells square.
    level: u32,
    pub plane_count: usize,
    grid: Option<Grid>,
    tiles: TileMap<Tile>,
    nodes: NodeCache,
}

impl Cells {
    pub fn new(level: u32, plane_count: usize, grid: Option<Grid>) -> Self {
        let (tiles, nodes) = (TileMap::new(Vec::new()), NodeCache::default());
        Self { level, plane_count, grid, tiles, nodes }
    }

    pub fn area(&self) -> usize {
        self.tiles.count() << (2 * self.level)
    }

    fn tile_length(&self) -> usize {
        self.plane_count << (2 * self.level - 6)
    }

    /// The tile that holds a cell, and where in that the planes of its word start.
    fn locate(&self, x: i64, y: i64) -> (Place, usize) {
        let within = |coordinate: i64| coordinate as usize & ((1 << self.level) - 1);
        let word = (within(y) << (self.level - 6)) + within(x) / 64;
        ((x >> self.level, y >> self.level), word * self.plane_count)
    }

    fn stride(&self) -> usize {
        self.plane_count << (self.level - 6)
    }

    /// The words of a cell's tile, from the cell's word on, for writing. The tile is added if it is missing.
    fn words_from(&mut self, x: i64, y: i64) -> &mut [u64] {
        let ((place, start), length) = (self.locate(x, y), self.tile_length());
        let empty = || Tile { words: vec![0; length].into(), has_changed: true };
        let tile = self.tiles.number_at(place).unwrap_or_else(|| self.tiles.insert(place, empty()));
        self.tiles[tile].has_changed = true;
        &mut self.tiles[tile].words[start..]
    }

    /// Splits a range at the edges of tiles and of the grid. Gives each part's start, and its cells after wrapping.
    fn parts(&self, range: Range<i64>, inside: Option<Range<i64>>) -> Vec<(i64, Range<i64>)> {
        let inside = inside.unwrap_or(i64::MIN / 2..i64::MAX / 2);
        let wraps = self.grid.is_some_and(|grid| grid.topology() != Topology::Plane);
        let Range { mut start, end } =
            if wraps { range } else { range.start.max(inside.start)..range.end.min(inside.end) };
        let mut parts = Vec::new();
        while start < end {
            let first = inside.start + (start - inside.start).rem_euclid(inside.end - inside.start);
            let last = (first + end - start)
                .min(inside.end)
                .min(((first >> self.level) + 1) << self.level);
            parts.push((start, first..last));
            start += last - first;
        }
        parts
    }

    /// Splits an area into parts of one tile each, after wrapping. `visit` gets each part's offset, tile and cells.
    pub fn for_each_part(&self, area: &Area, mut visit: impl FnMut((i64, i64), Place, Area)) {
        let across = self.parts(area.columns.clone(), self.grid.and_then(|grid| grid.columns()));
        for (top, rows) in self.parts(area.rows.clone(), self.grid.and_then(|grid| grid.rows())) {
            for (left, columns) in &across {
                let (place, _) = self.locate(columns.start, rows.start);
                let corner = (left - area.columns.start, top - area.rows.start);
                visit(corner, place, Area { columns: columns.clone(), rows: rows.clone() });
            }
        }
    }

    /// Copies out an area that is a whole number of words wide.
    #[inline(never)]
    pub fn read(&self, area: &Area, bitmap: &mut Bitmap) {
        let planes = self.plane_count;
        bitmap.stride = length(&area.columns) / 64 * planes;
        bitmap.words.clear();
        bitmap.words.resize(bitmap.stride * length(&area.rows), 0);
        self.for_each_part(area, |(left, top), place, Area { columns, rows }| {
            let Some(tile) = self.tiles.number_at(place).map(|it| &self.tiles[it].words) else {
                return;
            };
            let mut x = columns.start;
            while x < columns.end {
                // Copy as many columns as lie within one word of both the source and the target.
                let to_x = (left + x - columns.start) as usize;
                let (from_bit, to_bit) = (x as usize % 64, to_x % 64);
                let count = (64 - from_bit.max(to_bit)).min((columns.end - x) as usize);
                let (mask, from) = (u64::MAX >> (64 - count), self.locate(x, rows.start).1);
                let to = top as usize * bitmap.stride + to_x / 64 * planes;
                for plane in 0..planes {
                    let sources = tile[from + plane..].iter().step_by(self.stride());
                    let targets = bitmap.words[to + plane..].iter_mut().step_by(bitmap.stride);
                    for (target, source) in targets.zip(sources).take(length(&rows)) {
                        *target |= (source >> from_bit & mask) << to_bit;
                    }
                }
                x += count as i64;
            }
        });
    }

    /// XORs a bitmap into the cells at `(x, y)`. It must lie in one tile, and `x` must start a word.
    pub fn flip(&mut self, x: i64, y: i64, flips: &Bitmap) {
        let (stride, (place, _)) = (self.stride(), self.locate(x, y));
        let rows = self.words_from(x, y).chunks_mut(stride).zip(flips.words.chunks(flips.stride));
        for (row, flips) in rows {
            row.iter_mut().zip(flips).for_each(|(word, flips)| *word ^= flips);
        }
        // A tile can take a megabyte, so an empty one is freed at once.
        if let Some(tile) = self.tiles.number_at(place)
            && self.tiles[tile].words.iter().all(|&word| word == 0)
        {
            self.tiles[tile] = Tile::default();
            self.tiles.remove(tile);
            self.nodes.invalidate_if_listed(place);
        }
    }

    /// Adds a leaf whose top left cell is at `(x, y)`.
    pub fn add_leaf(&mut self, x: i64, y: i64, leaf: &[Plane]) {
        let stride = self.stride();
        for (row, words) in self.words_from(x, y).chunks_mut(stride).take(16).enumerate() {
            for (word, plane) in words.iter_mut().zip(leaf) {
                *word |= u64::from(plane[row]) << (x & 63);
            }
        }
    }

    pub fn export(&mut self, store: &mut Store) -> Result<Tree> {
        let mut nodes = std::mem::take(&mut self.nodes);
        for (tile, place) in self.tiles.placed_mut() {
            if std::mem::take(&mut tile.has_changed) {
                nodes.invalidate(place);
            }
        }
        let tree = nodes.export(store, self.level, |store, place| {
            let tile = self.tiles.number_at(place).map(|it| &self.tiles[it].words);
            tile.map_or(Id::EMPTY, |words| self.node(store, words, self.level, (0, 0)))
        });
        self.nodes = nodes;
        tree
    }

    /// The node of this `level` whose top left cell is at `(x, y)` within a tile.
    #[inline(never)]
    fn node(&self, store: &mut Store, words: &[u64], level: u32, (x, y): Place) -> Id {
        if level > LEAF_LEVEL {
            let half = |count: usize| (count as i64) << (level - 1);
            let quarters = QUARTERS.map(|(column, row)| (x + half(column), y + half(row)));
            let children = quarters.map(|corner| self.node(store, words, level - 1, corner));
            return if children == [Id::EMPTY; 4] { Id::EMPTY } else { store.join(children) };
        }
        let (start, mut leaf) = (self.locate(x, y).1, [Plane::default(); MAX_PLANES]);
        let leaf = &mut leaf[..self.plane_count];
        for (bit, plane) in leaf.iter_mut().enumerate() {
            let word = |row: usize| words[start + row * self.stride() + bit];
            *plane = std::array::from_fn(|row| (word(row) >> (x % 64)) as u16);
        }
        let is_empty = leaf.iter().all(|plane| *plane == Plane::default());
        if is_empty { Id::EMPTY } else { store.add_leaf(leaf) }
    }
}
