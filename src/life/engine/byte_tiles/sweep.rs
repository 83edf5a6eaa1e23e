//! One generation: the blocks that are awake are looked up, and their changes wake others.

use super::{BLOCKS, ByteTiles, Change, LEVEL, MISSING, Place, ROW, SIDE, Tile};
use crate::life::engine::block_cache::BlockCache;

/// Room for all of a tile's changes.
type Changes = [Change; BLOCKS * BLOCKS];

/// A bit for each byte in which two words differ.
#[inline(always)]
fn differing(a: u32, b: u32) -> u8 {
    let high_bits = ((((a ^ b) & 0x7f7f_7f7f) + 0x7f7f_7f7f) | (a ^ b)) & 0x8080_8080;
    (high_bits.wrapping_mul(0x0020_4081) >> 28) as u8
}

/// For the changed cells of a block, four bits for each of three rows of blocks that see them, and then for those rows.
/// In each, the block itself is bit 2.
static WOKEN: [[u8; 4]; 16] = {
    let (mut woken, mut changed, seen) = ([[0; 4]; 16], 0, [0, 0b0110, 0b1100, 0b1110]);
    while changed < 16 {
        let (upper, lower) = (seen[changed % 4], seen[changed / 4]);
        woken[changed] =
            [upper, upper | lower, lower, seen[(upper != 0) as usize + 2 * (lower != 0) as usize]];
        changed += 1;
    }
    woken
};

/// The cells of a block that are in some of a tile's columns and rows.
#[inline(always)]
fn cells_in(columns: u32, rows: u32, Change { column, row, .. }: Change) -> u8 {
    let (columns, rows) = (columns >> (2 * column % 32), rows >> (2 * row % 32));
    (columns & 0b11) as u8 * [0, 0b0001, 0b0100, 0b0101][rows as usize & 0b11]
}

impl Tile {
    /// Where the 4x4 cells around a block start.
    #[inline(always)]
    fn corner(column: usize, row: usize) -> usize {
        2 * (row % BLOCKS) * ROW + 2 * (column % BLOCKS)
    }

    /// Looks up the blocks that are awake, puts them to sleep and lists their changes. Returns both counts.
    #[inline(never)]
    fn find_changes(
        &mut self,
        cache: &mut BlockCache,
        masks: [u32; 2],
        changes: &mut Changes,
    ) -> (usize, usize) {
        let (mut lookups, mut count) = (0, 0);
        let mut rows = (std::mem::take(&mut self.awake_rows) >> 2) as u16;
        while rows != 0 {
            let row = rows.trailing_zeros() as usize % BLOCKS;
            rows &= rows - 1;
            let mut columns = (std::mem::take(&mut self.awake[row + 2]) >> 2) as u16;
            while columns != 0 {
                let column = columns.trailing_zeros() as usize % BLOCKS;
                columns &= columns - 1;
                let cells = |y: usize| {
                    u32::from_le_bytes(
                        self.cells[Self::corner(column, row) + y * ROW..].as_chunks().0[0],
                    )
                };
                let (upper, lower) = (cells(1), cells(2));
                let next = cache.next([cells(0) & masks[0], upper, lower, cells(3) & masks[1]]);
                let changed =
                    differing(u32::from_le_bytes(next), upper >> 8 & 0xffff | lower >> 8 << 16);
                changes[count % changes.len()] =
                    Change { cells: next, column: column as u8, row: row as u8, changed };
                count += usize::from(changed != 0);
                lookups += 1;
            }
        }
        (lookups, count)
    }

    /// Writes a cell or a copy, with (0, 0) in the ring of copies, and wakes the four blocks that can see it.
    #[inline(always)]
    fn put(&mut self, x: usize, y: usize, state: u8) {
        self.cells[y * ROW + x] = state;
        self.awake[y / 2 + 1] |= 0b110 << (x / 2);
        self.awake[y / 2 + 2] |= 0b110 << (x / 2);
        self.awake_rows |= 0b110 << (y / 2);
    }

    /// Applies the changes. Those that have cells with copies or ghosts move to the front, cut down to those cells, and
    /// their number is returned.
    #[inline(never)]
    fn change(&mut self, changes: &mut [Change]) -> usize {
        self.has_changed = true;
        // The cells that are neither at the tile's edge nor at the grid's.
        let [columns, rows] = [self.columns, self.rows].map(|all| all & all << 1 & all >> 1);
        let mut count = 0;
        for index in 0..changes.len() {
            let change @ Change { cells, column, row, changed } = changes[index];
            let (x, y) = (usize::from(column) % BLOCKS, usize::from(row) % BLOCKS);
            // A cell that does not change is not written: it may be a ghost that has been updated since the lookup.
            for (row, cells) in (1..).zip(cells.as_chunks::<2>().0) {
                let old =
                    &mut self.cells[Self::corner(x, y) + row * ROW + 1..].as_chunks_mut().0[0];
                let mask: u16 =
                    [0, 0x00ff, 0xff00, 0xffff][usize::from(changed) >> (2 * row - 2) & 0b11];
                *old = (u16::from_le_bytes(*old) & !mask | u16::from_le_bytes(*cells) & mask)
                    .to_le_bytes();
            }
            let [above, level, below, woken_rows] = WOKEN[usize::from(changed % 16)];
            self.awake[y + 1] |= u32::from(above) << x;
            self.awake[y + 2] |= u32::from(level) << x;
            self.awake[y + 3] |= u32::from(below) << x;
            self.awake_rows |= u32::from(woken_rows) << y;
            let changed = changed & !cells_in(columns, rows, change);
            changes[count] = Change { changed, ..change };
            count += usize::from(changed != 0);
        }
        count
    }

    /// Drops the changes to cells that are off the grid, and returns how many changes are left.
    #[inline(never)]
    fn clip(&self, changes: &mut [Change]) -> usize {
        let mut count = 0;
        for index in 0..changes.len() {
            let mut change = changes[index];
            change.changed &= cells_in(self.columns, self.rows, change);
            changes[count] = change;
            count += usize::from(change.changed != 0);
        }
        count
    }
}

impl ByteTiles {
    /// Returns how many blocks it looked up, and how many changed.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> (usize, usize) {
        let (mut lookups, mut end) = (0, 0);
        self.changed.clear();
        for &number in &self.awake {
            if self.changes.len() < end + BLOCKS * BLOCKS {
                self.changes.resize(end + BLOCKS * BLOCKS, Change::default());
            }
            let (tile, room) =
                (&mut self.tiles[number as usize], &mut self.changes[end..].as_chunks_mut().0[0]);
            let (looked_up, mut count) =
                tile.find_changes(&mut self.next_blocks, self.corner_masks, room);
            if tile.columns & tile.rows != u32::MAX {
                count = tile.clip(&mut room[..count]);
            }
            (lookups, end) = (lookups + looked_up, end + count);
            if count > 0 {
                self.changed.push((number, end));
            }
        }
        self.awake.clear();
        self.make_changes();
        if self.tiles.is_due_for_pruning() {
            self.prune();
        }
        (lookups, end)
    }

    #[inline(always)]
    fn make_changes(&mut self) {
        let mut start = 0;
        for index in 0..self.changed.len() {
            let (number, end) = self.changed[index];
            self.wake(number);
            let count = self.tiles[number as usize].change(&mut self.changes[start..end]);
            for index in start..start + count {
                self.propagate_block(number, self.changes[index]);
            }
            start = end;
        }
    }

    /// Updates the copies and ghosts of a block's changed cells.
    #[inline(never)]
    fn propagate_block(&mut self, number: u32, Change { cells, column, row, mut changed }: Change) {
        while changed != 0 {
            let cell = changed.trailing_zeros() as usize % 4;
            changed &= changed - 1;
            self.propagate(
                number,
                2 * usize::from(column) + cell % 2,
                2 * usize::from(row) + cell / 2,
                cells[cell],
            );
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
        self.wake(number).put(x + 1, y + 1, state);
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
        let (column, row) = side;
        let mut neighbour = self.tiles[number as usize].neighbours[3 * row + column];
        if neighbour == MISSING {
            let (left, top) = self.tiles.place(number as usize);
            neighbour = self.tile_at((left + column as i64 - 1, top + row as i64 - 1));
            self.tiles[number as usize].neighbours[3 * row + column] = neighbour;
        }
        let (x, y) = (x + 1 + SIDE - column * SIDE, y + 1 + SIDE - row * SIDE);
        self.wake(neighbour).put(x, y, state);
    }

    #[inline(never)]
    fn set_ghosts(&mut self, cell: Place, state: u8) {
        let (mut ghosts, mut count) = ([(0, 0); 8], 0);
        self.edges.find_ghosts(cell, |ghost| {
            ghosts[count] = ghost;
            count += 1;
        });
        for &(x, y) in &ghosts[..count] {
            let number = self.tile_at((x >> LEVEL, y >> LEVEL));
            let (x, y) = (x as usize % SIDE, y as usize % SIDE);
            self.wake(number).put(x + 1, y + 1, state);
            self.set_copies(number, x, y, state);
        }
    }
}
