//! One generation: the cells that are awake are looked up, and their changes wake others.

use super::{ByteTiles, LEVEL, MISSING, Place, ROW, SIDE, Tile};
use crate::life::kernel::{Lookup, patch};

/// Room for all of a tile's changes.
type Changes = [[u8; 4]; SIDE * SIDE];

impl Tile {
    /// Looks up the cells that are awake, puts them to sleep and lists their changes. Returns both counts.
    #[inline(never)]
    fn find_changes(&mut self, lookup: &impl Lookup, changes: &mut Changes) -> (usize, usize) {
        let (mut lookups, mut count) = (0, 0);
        let mut rows = (std::mem::take(&mut self.awake_rows) >> 2) as u32 & self.rows;
        while rows != 0 {
            let y = rows.trailing_zeros() as usize % SIDE;
            rows &= rows - 1;
            let mut columns = (std::mem::take(&mut self.awake[y + 2]) >> 2) as u32 & self.columns;
            lookups += columns.count_ones() as usize;
            while columns != 0 {
                let x = columns.trailing_zeros() as usize % SIDE;
                columns &= columns - 1;
                let patch = patch(&self.cells, y * ROW + x);
                let state = lookup.next(patch);
                changes[count % (SIDE * SIDE)] = [state, y as u8, x as u8, 0];
                count += usize::from(state != patch[ROW + 1]);
            }
        }
        (lookups, count)
    }

    /// Writes a cell or a copy, with (0, 0) in the ring of copies, and wakes it and its neighbours.
    #[inline(always)]
    fn put(&mut self, x: usize, y: usize, state: u8, reach: [u64; 3]) {
        self.cells[y * ROW + x] = state;
        self.awake[y] |= reach[0] << x;
        self.awake[y + 1] |= reach[1] << x;
        self.awake[y + 2] |= reach[2] << x;
        self.awake_rows |= 0b111 << y;
    }

    /// Applies the changes. Those whose cells have copies or ghosts move to the front, and their number is returned.
    #[inline(never)]
    fn change(&mut self, changes: &mut [[u8; 4]], reach: [u64; 3]) -> usize {
        let mut count = 0;
        for index in 0..changes.len() {
            let change @ [state, y, x, _] = changes[index];
            let (x, y) = (usize::from(x) % SIDE, usize::from(y) % SIDE);
            self.put(x + 1, y + 1, state, reach);
            changes[count] = change;
            count += usize::from(((x + 1) % SIDE < 2) | ((y + 1) % SIDE < 2) | self.has_ghosts);
        }
        self.has_changed = true;
        count
    }
}

impl ByteTiles {
    /// Returns how many cells it looked up, and how many changed.
    pub(super) fn step(&mut self, lookup: &impl Lookup) -> (usize, usize) {
        let (mut lookups, mut end) = (0, 0);
        self.changed.clear();
        for number in self.awake.drain(..) {
            if self.changes.len() < end + SIDE * SIDE {
                self.changes.resize(end + SIDE * SIDE, [0; 4]);
            }
            let room = &mut self.changes[end..].as_chunks_mut().0[0];
            let (looked_up, count) = self.tiles[number as usize].find_changes(lookup, room);
            (lookups, end) = (lookups + looked_up, end + count);
            if count > 0 {
                self.changed.push((number, end));
            }
        }
        self.make_changes();
        if self.tiles.is_due_for_pruning() {
            self.prune();
        }
        (lookups, end)
    }

    #[inline(never)]
    fn make_changes(&mut self) {
        let mut start = 0;
        for index in 0..self.changed.len() {
            let (number, end) = self.changed[index];
            self.wake(number);
            let count =
                self.tiles[number as usize].change(&mut self.changes[start..end], self.reach);
            for index in start..start + count {
                let [state, y, x, _] = self.changes[index];
                self.propagate(number, x.into(), y.into(), state);
            }
            start = end;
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

    /// Sets one of a tile's own cells, with its copies and ghosts.
    pub(super) fn set(&mut self, number: u32, x: usize, y: usize, state: u8) {
        let reach = self.reach;
        self.wake(number).put(x + 1, y + 1, state, reach);
        self.propagate(number, x, y, state);
    }

    #[inline(always)]
    fn propagate(&mut self, number: u32, x: usize, y: usize, state: u8) {
        self.set_copies(number, x, y, state);
        if self.tiles[number as usize].has_ghosts {
            let (left, top) = self.tiles.place(number as usize);
            self.set_ghosts(((left << LEVEL) + x as i64, (top << LEVEL) + y as i64), state);
        }
    }

    #[inline(always)]
    fn set_copies(&mut self, number: u32, x: usize, y: usize, state: u8) {
        // 0 for the neighbour before, 2 for the one after, and 1 for neither.
        let side = |place: usize| usize::from(place > 0) + usize::from(place == SIDE - 1);
        let (column, row) = (side(x), side(y));
        if column != 1 {
            self.set_copy(number, (column, 1), (x, y), state);
        }
        if row != 1 {
            self.set_copy(number, (1, row), (x, y), state);
            if column != 1 {
                self.set_copy(number, (column, row), (x, y), state);
            }
        }
    }

    #[inline(always)]
    fn set_copy(&mut self, number: u32, side: (usize, usize), (x, y): (usize, usize), state: u8) {
        let ((column, row), reach) = (side, self.reach);
        let mut neighbour = self.tiles[number as usize].neighbours[3 * row + column];
        if neighbour == MISSING {
            let (left, top) = self.tiles.place(number as usize);
            neighbour = self.tile_at((left + column as i64 - 1, top + row as i64 - 1));
            self.tiles[number as usize].neighbours[3 * row + column] = neighbour;
        }
        let (x, y) = (x + 1 + SIDE - column * SIDE, y + 1 + SIDE - row * SIDE);
        self.wake(neighbour).put(x, y, state, reach);
    }

    #[inline(never)]
    fn set_ghosts(&mut self, cell: Place, state: u8) {
        let (mut ghosts, mut count) = ([(0, 0); 8], 0);
        self.edges.find_ghosts(cell, |ghost| {
            ghosts[count] = ghost;
            count += 1;
        });
        for &(x, y) in &ghosts[..count] {
            let (number, reach) = (self.tile_at((x >> LEVEL, y >> LEVEL)), self.reach);
            let (x, y) = (x as usize % SIDE, y as usize % SIDE);
            self.wake(number).put(x + 1, y + 1, state, reach);
            self.set_copies(number, x, y, state);
        }
    }
}
