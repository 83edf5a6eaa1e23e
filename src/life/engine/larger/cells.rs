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

    /// Whether it lies on the grid without wrapping.
    pub fn is_within(&self, grid: Grid) -> bool {
        let holds = |side: Option<Range<i64>>, range: &Range<i64>| {
            side.is_none_or(|side| side.start <= range.start && range.end <= side.end)
        };
        holds(grid.columns(), &self.columns) && holds(grid.rows(), &self.rows)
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

impl Bitmap {
    /// Empties it, and gives it a new size.
    pub fn reset(&mut self, stride: usize, rows: usize) {
        self.stride = stride;
        self.words.clear();
        self.words.resize(stride * rows, 0);
    }
}

/// XORs a rectangle of cells from some words into others. Each come with their stride, and the rectangle's first column.
#[inline(always)]
fn xor_cells(
    (source, source_stride, mut from): (&[u64], usize, usize),
    (target, target_stride, mut to): (&mut [u64], usize, usize),
    (width, height, planes): (usize, usize, usize),
) {
    let end = from + width;
    while from < end {
        // Take as many columns as lie within one word of both the source and the target.
        let count = (64 - (from % 64).max(to % 64)).min(end - from);
        let mask = u64::MAX >> (64 - count) << (to % 64);
        let turn = to.wrapping_sub(from) as u32 % 64;
        for plane in 0..planes {
            let (mut read, mut written) = (from / 64 * planes + plane, to / 64 * planes + plane);
            for _ in 0..height {
                target[written] ^= source[read].rotate_left(turn) & mask;
                (read, written) = (read + source_stride, written + target_stride);
            }
        }
        (from, to) = (from + count, to + count);
    }
}

/// Splits a range at the edges of tiles and of the grid's `side`. Gives each part's offset, and its cells after wrapping.
#[inline(always)]
fn split(
    range: Range<i64>,
    level: u32,
    side: Option<Range<i64>>,
    wraps: bool,
) -> impl Iterator<Item = (i64, Range<i64>)> + Clone {
    let side = side.unwrap_or(i64::MIN / 2..i64::MAX / 2);
    let Range { mut start, end } =
        if wraps { range.clone() } else { range.start.max(side.start)..range.end.min(side.end) };
    std::iter::from_fn(move || {
        let offset = (start < end).then_some(start - range.start)?;
        let first = match side.contains(&start) {
            true => start,
            false => side.start + (start - side.start).rem_euclid(side.end - side.start),
        };
        let last = (first + end - start).min(side.end).min(((first >> level) + 1) << level);
        start += last - first;
        Some((offset, first..last))
    })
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
    pub grid: Option<Grid>,
    tiles: TileMap<Tile>,
    /// The empty tiles are freed when there are this many in all.
    prune_at: usize,
    nodes: NodeCache,
}

impl Cells {
    pub fn new(level: u32, plane_count: usize, grid: Option<Grid>) -> Self {
        let (tiles, nodes) = (TileMap::new(Vec::new()), NodeCache::default());
        Self { level, plane_count, grid, tiles, prune_at: 0, nodes }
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

    /// Splits an area into parts of one tile each, after wrapping. Gives each part's offset, tile and cells.
    #[inline(always)]
    pub fn parts(&self, area: &Area) -> impl Iterator<Item = (Place, Place, Area)> + use<> {
        let (level, grid, Area { columns, rows }) = (self.level, self.grid, area.clone());
        let wraps = grid.is_some_and(|grid| grid.topology() != Topology::Plane);
        let across = split(columns, level, grid.and_then(|grid| grid.columns()), wraps);
        split(rows, level, grid.and_then(|grid| grid.rows()), wraps).flat_map(move |(top, rows)| {
            across.clone().map(move |(left, columns)| {
                let place = (columns.start >> level, rows.start >> level);
                ((left, top), place, Area { columns, rows: rows.clone() })
            })
        })
    }

    /// Copies an area into an empty bitmap, where it starts at column `indent`.
    #[inline(never)]
    pub fn read(&self, area: &Area, indent: usize, bitmap: &mut Bitmap) {
        let planes = self.plane_count;
        self.parts(area).for_each(|((left, top), place, Area { columns, rows })| {
            let Some(tile) = self.tiles.number_at(place) else { return };
            let source = &self.tiles[tile].words[self.locate(columns.start, rows.start).1..];
            let target = &mut bitmap.words[top as usize * bitmap.stride..];
            let (from, to) = (columns.start as usize % 64, indent + left as usize);
            let size = (length(&columns), length(&rows), planes);
            xor_cells((source, self.stride(), from), (target, bitmap.stride, to), size);
        });
    }

    /// XORs the `changed` part of a bitmap into the cells. The bitmap's top left is at `(x, y)`.
    #[inline(never)]
    pub fn flip(&mut self, (x, y): Place, flips: &Bitmap, changed: &Area) {
        let (planes, stride) = (self.plane_count, self.stride());
        self.parts(changed).for_each(|(_, _, Area { columns, rows })| {
            let source = &flips.words[(rows.start - y) as usize * flips.stride..];
            let target = self.words_from(columns.start, rows.start);
            let (from, to) = ((columns.start - x) as usize, columns.start as usize % 64);
            let size = (length(&columns), length(&rows), planes);
            xor_cells((source, flips.stride, from), (target, stride, to), size);
        });
    }

    /// Frees the empty tiles, if there may be many. A tile can take a megabyte, so this is due early. It is not done
    /// at once, since an oscillator at a tile's edge would then have a new one made in every period.
    pub fn prune(&mut self) {
        if self.tiles.count() >= self.prune_at {
            for (tile, place) in self.tiles.prune(|_, it| it.words.iter().all(|&word| word == 0)) {
                self.tiles[tile] = Tile::default();
                self.nodes.invalidate_if_listed(place);
            }
            self.prune_at = self.tiles.count() + self.tiles.count() / 4 + 4;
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
