//! The edge of a bounded grid, and the ghost cells beyond it.

use super::{Bitmap, Changes, TILE_LEVEL, Tiles, lane_of, rows, rows_mut};
use crate::life::grid::Grid;
use crate::life::kernel::Vector;
use std::ops::Range;

/// The columns and rows of a tile that are on the grid, one bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Inside {
    columns: u64,
    rows: u64,
}

impl Inside {
    fn row(self, y: usize) -> u64 {
        self.columns & (self.rows >> y & 1).wrapping_neg()
    }
}

/// How much of a tile is on the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coverage {
    /// All, and none of it at the grid's edge.
    Interior,
    Rim(Inside),
    None,
}

impl Coverage {
    /// The cells of row `y` that are on the grid.
    pub fn row(self, y: usize) -> u64 {
        match self {
            Coverage::Interior => u64::MAX,
            Coverage::Rim(inside) => inside.row(y),
            Coverage::None => 0,
        }
    }
}

pub(super) struct Border {
    grid: Grid,
    columns: Range<i64>,
    rows: Range<i64>,
    /// The four ghosts at the grid's corners, each with the cell that it stands for.
    corners: Vec<[(i64, i64); 2]>,
}

/// Far beyond any tile, for an axis that has no end.
const ENDLESS: Range<i64> = i64::MIN / 2..i64::MAX / 2;

impl Border {
    pub fn new(grid: Grid) -> Self {
        let mut corners = Vec::new();
        if let (Some(columns), Some(rows)) = (grid.columns(), grid.rows()) {
            let ghosts =
                [columns.start - 1, columns.end].map(|x| [(x, rows.start - 1), (x, rows.end)]);
            corners.extend(
                ghosts.as_flattened().iter().filter_map(|&(x, y)| Some([(x, y), grid.wrap(x, y)?])),
            );
        }
        Self {
            grid,
            columns: grid.columns().unwrap_or(ENDLESS),
            rows: grid.rows().unwrap_or(ENDLESS),
            corners,
        }
    }

    pub fn coverage(&self, (x, y): (i64, i64)) -> Coverage {
        let (left, top) = (x << TILE_LEVEL, y << TILE_LEVEL);
        let before = |end: i64, start: i64| ((1u128 << (end - start).clamp(0, 64)) - 1) as u64;
        let within =
            |range: &Range<i64>, start: i64| before(range.end, start) & !before(range.start, start);
        let clear_of_ends =
            |range: &Range<i64>, start: i64| range.start < start && start + 64 < range.end;
        let inside = Inside { columns: within(&self.columns, left), rows: within(&self.rows, top) };
        if inside.columns == 0 || inside.rows == 0 {
            Coverage::None
        } else if clear_of_ends(&self.columns, left) && clear_of_ends(&self.rows, top) {
            Coverage::Interior
        } else {
            Coverage::Rim(inside)
        }
    }

    /// The ghost that stands for a cell whose side `(dx, dy)` is on the edge. Edges are joined both ways: step
    /// across to the cell beyond, and the ghost is what that one sees when it looks back.
    fn ghost_of(&self, (x, y): (i64, i64), (dx, dy): (i64, i64)) -> Option<(i64, i64)> {
        let (x, y) = self.grid.wrap(x + dx, y + dy)?;
        Some(if self.grid.is_sphere() { (x + dy, y + dx) } else { (x - dx, y - dy) })
    }
}

fn tile_of((x, y): (i64, i64)) -> (i64, i64) {
    (x >> TILE_LEVEL, y >> TILE_LEVEL)
}

impl Tiles {
    /// Overwrites the older generation of a tile at the edge, on the grid only, and passes the changes to the ghosts.
    #[inline(never)]
    pub(super) fn commit_rim(&mut self, tile: usize, inside: Inside) -> Changes {
        let mut edges = Changes::default();
        for (older, next) in self.bitmaps[self.phase ^ 1][tile * self.plane_count..]
            .iter_mut()
            .zip(&mut self.scratch)
        {
            if inside.rows != u64::MAX {
                for y in (0..64).filter(|y| inside.rows >> y & 1 == 0) {
                    rows_mut(next)[lane_of(y)] = rows(older)[lane_of(y)];
                }
            }
            edges = edges.union(exchange(older, next, Vector::splat(inside.columns)));
        }
        if edges.own != 0 {
            let changes = self.scratch[0];
            self.toggle_ghosts(tile, &changes, self.phase ^ 1);
        }
        edges
    }

    /// Flips the ghosts of those cells of a tile that are in `changes`.
    pub(super) fn toggle_ghosts(&mut self, tile: usize, changes: &Bitmap, phase: usize) {
        let Some(border) = &self.border else { return };
        let (x, y) = self.tiles[tile].place;
        let (left, top) = (x << TILE_LEVEL, y << TILE_LEVEL);
        let sides = [
            (border.columns.start - left, (-1, 0)),
            (border.columns.end - 1 - left, (1, 0)),
            (border.rows.start - top, (0, -1)),
            (border.rows.end - 1 - top, (0, 1)),
        ];
        for (line, outwards) in sides.into_iter().filter(|(line, _)| (0..64).contains(line)) {
            let is_row = outwards.0 == 0;
            let mut cells = if is_row {
                rows(changes)[lane_of(line as usize)]
            } else {
                column(changes, line as u32)
            };
            while cells != 0 {
                let along = i64::from(cells.trailing_zeros());
                cells &= cells - 1;
                let cell =
                    if is_row { (left + along, top + line) } else { (left + line, top + along) };
                match self.border.as_ref().and_then(|border| border.ghost_of(cell, outwards)) {
                    Some(ghost) => self.toggle(ghost, phase),
                    None => break,
                }
            }
        }
    }

    /// A corner's cell may be anywhere along an edge, so the corners look for themselves.
    pub(super) fn refresh_corners(&mut self) {
        for corner in 0..4 {
            let Some(&[ghost, cell]) =
                self.border.as_ref().and_then(|border| border.corners.get(corner))
            else {
                return;
            };
            if self.is_alive(ghost) != self.is_alive(cell) {
                self.toggle(ghost, self.phase);
            }
        }
    }

    fn is_alive(&self, cell @ (x, y): (i64, i64)) -> bool {
        self.numbers.get(&tile_of(cell)).is_some_and(|&tile| {
            let bitmap = &self.planes(tile as usize, self.phase)[0];
            rows(bitmap)[lane_of(y as usize % 64)] >> (x & 63) & 1 == 1
        })
    }

    fn toggle(&mut self, ghost @ (x, y): (i64, i64), phase: usize) {
        let tile = self.tile_at(tile_of(ghost));
        let (row, bit) = (y as usize % 64, 1 << (x & 63));
        rows_mut(&mut self.planes_mut(tile, phase)[0])[lane_of(row)] ^= bit;
        let if_in = |edge: usize| if row % 16 == edge { bit } else { 0 };
        self.announce(tile, Changes::in_band(row / 16, bit, if_in(0), if_in(15)));
    }
}

/// Copies `columns` from `next` to `older`, and leaves the changes in `next`.
#[inline(never)]
fn exchange(older: &mut Bitmap, next: &mut Bitmap, columns: Vector) -> Changes {
    for (older, next) in older.iter_mut().zip(&mut *next) {
        *next = (*older ^ *next) & columns;
        *older ^= *next;
    }
    Changes::of(next)
}

/// Column `x` of a bitmap, with the top row in the lowest bit.
fn column(bitmap: &Bitmap, x: u32) -> u64 {
    bitmap.as_chunks::<8>().0.iter().rev().fold(0, |column, band| {
        let add_rows =
            |halves: Vector, &rows: &Vector| (halves + halves) | rows >> x & Vector::splat(1);
        let [upper, lower] = band.iter().rev().fold(Vector::default(), add_rows).to_array();
        column << 16 | lower << 8 | upper
    })
}
