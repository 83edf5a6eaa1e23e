//! The edge of a bounded grid, and the ghost cells beyond it.

use super::{CURRENT, HEIGHT, OLDER, OWN_CELLS, Place, TOP, Tiles, WIDTH};
use crate::life::bits::ones;
use crate::life::engine::edges::Edges;
use crate::life::kernel::{BLOCK_ROWS, BLOCKS, BlockSet, Mask, Vector, Visit, top_bits};
use std::ops::Range;

/// Which part of a tile is on the grid. Only a few shapes occur, so tiles share them.
pub(super) struct Shape {
    /// The grid's columns and rows relative to the tile, clamped to one cell beyond it.
    columns: Range<i64>,
    rows: Range<i64>,
    /// The blocks that have cells on the grid.
    pub blocks: BlockSet,
    /// The blocks that have a cell at the grid's edge.
    rim: BlockSet,
}

impl Shape {
    /// The shape, and the mask of the tile's own cells that are on the grid.
    fn new(columns: Range<i64>, rows: Range<i64>) -> (Self, Mask) {
        let row = columns.clone().fold(0, |row, x| row | 1 << (x + 1)) & OWN_CELLS;
        let is_at_side = columns.start >= 0 || columns.end <= WIDTH;
        let mut inside = [[0; BLOCK_ROWS]; BLOCKS];
        let (mut blocks, mut rim) = (0, 0);
        for y in (0..HEIGHT).filter(|y| row != 0 && rows.contains(y)) {
            let block = y as usize / BLOCK_ROWS;
            inside[block][y as usize % BLOCK_ROWS] = row;
            blocks |= 1 << block;
            rim |= BlockSet::from(is_at_side || y == rows.start || y + 1 == rows.end) << block;
        }
        (Self { columns, rows, blocks, rim }, inside.map(Vector::from_array))
    }
}

pub(super) struct Border {
    pub edges: Edges,
    pub shapes: Vec<Shape>,
    /// For each shape, the tile's own cells that are on the grid.
    pub masks: Vec<Mask>,
}

impl Border {
    /// The number of the shape that a tile has.
    #[inline(never)]
    pub fn shape_at(&mut self, (x, y): Place) -> u32 {
        let seen_from = |range: &Range<i64>, first: i64, length: i64| {
            (range.start - first).clamp(-1, length)..(range.end - first).clamp(0, length + 1)
        };
        let columns = seen_from(&self.edges.columns, x * WIDTH, WIDTH);
        let rows = seen_from(&self.edges.rows, TOP + y * HEIGHT, HEIGHT);
        let known =
            self.shapes.iter().position(|shape| shape.columns == columns && shape.rows == rows);
        known.unwrap_or_else(|| {
            let (shape, mask) = Shape::new(columns, rows);
            self.shapes.push(shape);
            self.masks.push(mask);
            self.shapes.len() - 1
        }) as u32
    }
}

/// A cell's tile, its block in that, and a vector with nothing but the cell.
fn locate((x, y): Place) -> (Place, usize, Vector) {
    let y = y - TOP;
    let row = y.rem_euclid(HEIGHT) as usize;
    let rows = Vector::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
    let cell = rows.simd_eq(Vector::splat((row % BLOCK_ROWS) as u16))
        & Vector::splat(2 << x.rem_euclid(WIDTH));
    ((x.div_euclid(WIDTH), y.div_euclid(HEIGHT)), row / BLOCK_ROWS, cell)
}

impl Tiles {
    #[inline(always)]
    pub(super) fn shape(&self, tile: usize) -> &Shape {
        &self.border.shapes[self.tiles[tile].shape as usize]
    }

    #[inline(always)]
    pub(super) fn mask(&self, tile: usize) -> &Mask {
        &self.border.masks[self.tiles[tile].shape as usize]
    }

    /// Sets the ghosts of the cells that have just been loaded.
    pub(super) fn add_ghosts(&mut self) {
        for tile in super::SENTINELS..self.tiles.len() {
            for block in ones(self.shape(tile).rim) {
                self.flip_ghosts(
                    tile,
                    CURRENT,
                    block,
                    self.cells[CURRENT].alive[tile].blocks[block],
                );
            }
        }
        self.refresh_corners();
    }

    /// Applies a batch's changes to the ghosts. Call it before the batch is committed.
    #[inline(never)]
    pub(super) fn update_ghosts(&mut self, batch: &[Visit], lives: &[Vector]) {
        let mut first = 0;
        for &Visit { columns: [_, tile, _], blocks, .. } in batch {
            for block in ones(blocks & self.shape(tile).rim) {
                let lives = lives[first + (blocks & ((1 << block) - 1)).count_ones() as usize];
                self.flip_ghosts(
                    tile,
                    OLDER,
                    block,
                    lives ^ self.cells[OLDER].alive[tile].blocks[block],
                );
            }
            first += blocks.count_ones() as usize;
        }
    }

    /// Flips the ghosts of some cells of a block.
    fn flip_ghosts(&mut self, tile: usize, generation: usize, block: usize, cells: Vector) {
        let (Shape { columns, rows, .. }, (x, y)) = (self.shape(tile), self.tiles.place(tile));
        let (cells, first_row) = (cells & self.mask(tile)[block], (block * BLOCK_ROWS) as i64);
        let (left, top) = (x * WIDTH, TOP + y * HEIGHT + first_row);
        let sides = [(columns.start, -1), (columns.end - 1, 1)];
        let ends = [(rows.start - first_row, -1), (rows.end - 1 - first_row, 1)];
        for (column, dx) in sides.into_iter().filter(|(column, _)| (0..WIDTH).contains(column)) {
            let [rows, _] = top_bits(cells << (WIDTH - column) as u32, cells);
            for row in ones(rows) {
                self.flip_ghost((left + column, top + row as i64), (dx, 0), generation);
            }
        }
        for (row, dy) in ends.into_iter().filter(|(row, _)| (0..BLOCK_ROWS as i64).contains(row)) {
            for column in ones(cells.as_array()[row as usize] >> 1) {
                self.flip_ghost((left + column as i64, top + row), (0, dy), generation);
            }
        }
    }

    fn flip_ghost(&mut self, cell: Place, outwards: Place, generation: usize) {
        if let Some(ghost) = self.border.edges.ghost_of(cell, outwards) {
            self.flip_cell(ghost, generation);
        }
    }

    /// Updates the four corner ghosts by reading their cells, which on a shifted grid can be anywhere along an edge.
    #[inline(never)]
    pub(super) fn refresh_corners(&mut self) {
        for corner in 0..self.border.edges.corners.len() {
            let [ghost, cell] = self.border.edges.corners[corner];
            if self.is_alive(ghost) != self.is_alive(cell) {
                self.flip_cell(ghost, CURRENT);
            }
        }
    }

    fn is_alive(&self, cell: Place) -> bool {
        let (place, block, cell) = locate(cell);
        let rows = |tile: usize| self.cells[CURRENT].alive[tile].blocks[block];
        self.tiles.number_at(place).is_some_and(|tile| rows(tile) & cell != Vector::default())
    }

    fn flip_cell(&mut self, cell: Place, generation: usize) {
        let (place, block, cell) = locate(cell);
        let tile = self.tile_at(place);
        self.flip(tile, generation, block, cell);
    }
}
