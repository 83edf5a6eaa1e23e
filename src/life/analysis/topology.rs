//! What a bounded grid changes about where cells are and how things can move.

use std::ops::Range;

use super::cells::{Extent, ListedCell, Shift};
use crate::life::Grid;

#[derive(Clone, Copy)]
pub(super) struct Topology {
    pub grid: Option<Grid>,
    /// The rule's range.
    pub range: i64,
}

impl Topology {
    /// Cells that are further apart than this have no neighbour in common.
    pub(super) fn reach(self) -> i64 {
        2 * self.range
    }

    pub(super) fn width(self) -> Option<i64> {
        self.grid?.width().map(i64::from)
    }

    pub(super) fn height(self) -> Option<i64> {
        self.grid?.height().map(i64::from)
    }

    pub(super) fn is_finite(self) -> bool {
        self.width().is_some() && self.height().is_some()
    }

    pub(super) fn is_plain_torus(self) -> bool {
        self.grid.is_some_and(|grid| grid.is_plain_torus())
    }

    /// Whether an object can move in this direction for ever, without meeting a dead or twisted edge.
    pub(super) fn is_open_to(self, (dx, dy): Shift) -> bool {
        (dx == 0 || self.width().is_none()) && (dy == 0 || self.height().is_none())
            || self.is_plain_torus()
    }

    /// Whether a cell could share a neighbour with one across an edge.
    pub(super) fn is_near_edge(self, cell: ListedCell) -> bool {
        let is_near = |side: Option<Range<i64>>, position: i64| {
            side.is_some_and(|side| {
                !(side.start + self.reach()..side.end - self.reach()).contains(&position)
            })
        };
        self.grid
            .is_some_and(|grid| is_near(grid.columns(), cell.x) || is_near(grid.rows(), cell.y))
    }

    /// The place on the grid that a position stands for.
    pub(super) fn wrap(self, x: i64, y: i64) -> Option<(i64, i64)> {
        self.grid.map_or(Some((x, y)), |grid| grid.wrap(x, y))
    }

    /// The cells that are on the grid or can be brought onto it, in reading order.
    pub(super) fn wrapped(self, cells: impl Iterator<Item = ListedCell>) -> Vec<ListedCell> {
        let on_grid =
            |cell: ListedCell| self.wrap(cell.x, cell.y).map(|(x, y)| ListedCell { x, y, ..cell });
        let mut cells: Vec<ListedCell> = cells.filter_map(on_grid).collect();
        cells.sort_unstable();
        cells
    }

    /// A box with its top left corner brought onto the grid.
    pub(super) fn on_grid(self, extent: Extent) -> Extent {
        let corner = self.wrap(extent.left, extent.top);
        corner.map_or(extent, |(x, y)| extent.moved((x - extent.left, y - extent.top)))
    }

    /// The shortest shift that comes to the same on a plain torus.
    pub(super) fn shortest(self, (dx, dy): Shift) -> Shift {
        let along = |shift: i64, side: Option<i64>| match side {
            Some(side) if self.is_plain_torus() => (shift + side / 2).rem_euclid(side) - side / 2,
            _ => shift,
        };
        (along(dx, self.width()), along(dy, self.height()))
    }

    /// Unwraps an object that lies across joined edges, by continuing it past the right or bottom edge.
    pub(super) fn rejoined(self, mut cells: Vec<ListedCell>) -> Vec<ListedCell> {
        let Some(grid) = self.grid.filter(|grid| !grid.is_sphere()) else { return cells };
        if let Some(columns) = grid.columns()
            && let Some(cut) = cut(cells.iter().map(|cell| cell.x), &columns, self.reach())
        {
            for cell in cells.iter_mut().filter(|cell| cell.x < cut) {
                if let Some((_, y)) = grid.wrap(columns.start - 1, cell.y) {
                    (cell.x, cell.y) = (cell.x + columns.end - columns.start, y);
                }
            }
        }
        if let Some(rows) = grid.rows()
            && let Some(cut) = cut(cells.iter().map(|cell| cell.y), &rows, self.reach())
        {
            for cell in cells.iter_mut().filter(|cell| cell.y < cut) {
                let Some((inside, _)) = grid.wrap(cell.x, rows.start) else { continue };
                if let Some((x, _)) = grid.wrap(inside, rows.start - 1) {
                    (cell.x, cell.y) = (x + cell.x - inside, cell.y + rows.end - rows.start);
                }
            }
        }
        cells.sort_unstable();
        cells
    }
}

/// Where the widest gap between `positions` ends, if it is wider than the one across the edge.
fn cut(positions: impl Iterator<Item = i64>, side: &Range<i64>, reach: i64) -> Option<i64> {
    let mut positions: Vec<i64> = positions.collect();
    positions.sort_unstable();
    let across_edge = positions.first()? - side.start + side.end - positions.last()?;
    let (gap, end) = positions.windows(2).map(|pair| (pair[1] - pair[0], pair[1])).max()?;
    (gap > across_edge.max(reach)).then_some(end)
}
