//! The edges of a bounded grid, as a stepper sees them.
//!
//! Just outside the grid is a ring of ghost cells. They are never computed, but are copies of the cells across the
//! joined edge. Plane, torus, Klein bottle and sphere differ only in which cells those are.

use super::tile_map::Place;
use crate::life::grid::Grid;
use std::ops::Range;

/// The range of an unbounded axis, which reaches far beyond any tile.
const ENDLESS: Range<i64> = i64::MIN / 2..i64::MAX / 2;

#[derive(Clone)]
pub(super) struct Edges {
    /// `None` on the unbounded plane, and where the edges are not joined.
    joined: Option<Grid>,
    pub columns: Range<i64>,
    pub rows: Range<i64>,
    /// The four ghosts at the grid's corners, each with the cell that it copies.
    pub corners: Vec<[Place; 2]>,
}

impl Edges {
    pub fn new(grid: Option<Grid>) -> Self {
        let (columns, rows) =
            (grid.and_then(|grid| grid.columns()), grid.and_then(|grid| grid.rows()));
        let mut corners = Vec::new();
        if let (Some(grid), Some(columns), Some(rows)) = (grid, &columns, &rows) {
            let ghosts =
                [columns.start - 1, columns.end].map(|x| [(x, rows.start - 1), (x, rows.end)]);
            let with_source = |&(x, y): &Place| Some([(x, y), grid.wrap(x, y)?]);
            corners.extend(ghosts.as_flattened().iter().filter_map(with_source));
        }
        let (columns, rows) = (columns.unwrap_or(ENDLESS), rows.unwrap_or(ENDLESS));
        let joined = grid.filter(|grid| grid.wrap(columns.end, rows.end).is_some());
        Self { joined, columns, rows, corners }
    }

    pub fn has_ghosts(&self) -> bool {
        self.joined.is_some()
    }

    /// The ghost that copies a cell whose side `(dx, dy)` is on the edge. It is found by crossing the edge to the
    /// neighbouring cell, and stepping back from there without wrapping.
    pub fn ghost_of(&self, (x, y): Place, (dx, dy): Place) -> Option<Place> {
        let grid = self.joined.as_ref()?;
        let (x, y) = grid.wrap(x + dx, y + dy)?;
        Some(if grid.is_sphere() { (x + dy, y + dx) } else { (x - dx, y - dy) })
    }

    /// Calls `add` with each ghost that copies a cell.
    pub fn find_ghosts(&self, cell @ (x, y): Place, mut add: impl FnMut(Place)) {
        for side @ (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            if !self.columns.contains(&(x + dx)) || !self.rows.contains(&(y + dy)) {
                self.ghost_of(cell, side).into_iter().for_each(&mut add);
            }
        }
        self.corners.iter().filter(|corner| corner[1] == cell).for_each(|corner| add(corner[0]));
    }
}
