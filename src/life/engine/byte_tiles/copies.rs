//! Passes changes on to the ghost cells across a joined edge, and to the copies in neighbouring tiles.

use super::{ByteTiles, LEVEL, ROW, SIDE, Tile};
use crate::life::bits::ones;
use crate::life::engine::tile_map::Place;
use std::mem::take;

/// The estimated nanoseconds for a tile, for each of its rows that has changed, and for a ghost.
const TILE_WORK: f64 = 20.0;
const ROW_WORK: f64 = 4.0;
const GHOST_WORK: f64 = 30.0;

const LAST: usize = SIDE - 1;

impl ByteTiles {
    /// Passes on the `changed` cells of the tiles in `at_edges`, and returns the estimated nanoseconds.
    #[inline(never)]
    pub(super) fn pass_on_changes(&mut self) -> f64 {
        let mut work = 0.0;
        for index in 0..self.at_edges.len() {
            if self.tiles[self.at_edges[index] as usize].has_ghosts {
                work += self.update_ghosts(self.at_edges[index]);
            }
        }
        while let Some(number) = self.at_edges.pop() {
            work += self.update_copies(number);
        }
        work
    }

    #[inline(never)]
    fn update_ghosts(&mut self, number: u32) -> f64 {
        let (left, top) = self.tiles.place(number as usize);
        let Tile { changed, changed_rows, on_grid: [columns, rows], inner, .. } =
            self.tiles[number as usize];
        let mut work = 0.0;
        for y in ones(rows & changed_rows) {
            let inner = if inner[1] >> y & 1 == 1 { inner[0] } else { 0 };
            for x in ones(changed[y] & columns & !inner) {
                let state = self.tiles[number as usize].cells[(y + 1) * ROW + x + 1];
                self.set_ghosts(((left << LEVEL) + x as i64, (top << LEVEL) + y as i64), state);
                work += GHOST_WORK;
            }
        }
        work
    }

    fn set_ghosts(&mut self, cell: Place, state: u8) {
        let (mut ghosts, mut count) = ([(0, 0); 8], 0);
        self.edges.find_ghosts(cell, |ghost| {
            ghosts[count] = ghost;
            count += 1;
        });
        for &(x, y) in &ghosts[..count] {
            let number = self.tile_at((x >> LEVEL, y >> LEVEL));
            let (x, y, tile) = (x as usize % SIDE, y as usize % SIDE, self.wake(number));
            tile.put(x + 1, y + 1, state);
            tile.changed[y] |= 1 << x;
            let was_listed = tile.changed_rows != 0;
            tile.changed_rows |= 1 << y;
            if !was_listed {
                self.at_edges.push(number);
            }
        }
    }

    #[inline(never)]
    fn update_copies(&mut self, number: u32) -> f64 {
        let tile = &mut self.tiles[number as usize];
        let (top, bottom, rows) =
            (tile.changed[0], tile.changed[LAST], take(&mut tile.changed_rows));
        let (mut left, mut right) = (0, 0);
        for y in ones(rows) {
            let cells = take(&mut tile.changed[y]);
            (left, right) = (left | (cells & 1) << y, right | (cells >> LAST) << y);
        }
        for (side, edge, row, column) in [(0, 0, top, left), (2, LAST, bottom, right)] {
            self.copy(number, (1, side), row, |x| (x, edge));
            self.copy(number, (0, side), row & 1, |_| (0, edge));
            self.copy(number, (2, side), row >> LAST, |_| (LAST, edge));
            self.copy(number, (side, 1), column, |y| (edge, y));
        }
        TILE_WORK + f64::from(rows.count_ones()) * ROW_WORK
    }

    /// Copies the cell at `place` of each bit of `cells` to the tile on one `side`, among the 3x3 around this one.
    #[inline(always)]
    fn copy(
        &mut self,
        number: u32,
        side @ (column, row): (usize, usize),
        cells: u32,
        place: impl Fn(usize) -> (usize, usize),
    ) {
        if cells == 0 {
            return;
        }
        let neighbour = self.tiles.neighbour(number, side, Tile::maker(&self.edges));
        self.wake(neighbour);
        let Ok([tile, neighbour]) =
            self.tiles.get_disjoint_mut([number, neighbour].map(|it| it as usize))
        else {
            unreachable!("a tile is not its own neighbour")
        };
        for (x, y) in ones(cells).map(place) {
            let state = tile.cells[(y + 1) * ROW + x + 1];
            neighbour.put(x + 1 + SIDE - column * SIDE, y + 1 + SIDE - row * SIDE, state);
        }
    }

    /// Adds a tile to the awake list. Call it before waking any of its cells.
    #[inline(always)]
    fn wake(&mut self, number: u32) -> &mut Tile {
        let tile = &mut self.tiles[number as usize];
        if tile.awake_rows == 0 {
            self.awake.push(number);
        }
        tile
    }
}
