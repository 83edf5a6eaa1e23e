//! A tile's cells, and which of its blocks are awake.

use super::{BLOCKS, LEVEL, ROW, SIDE};
use crate::life::engine::edges::Edges;
use crate::life::engine::tile_map::{Neighbours, Place};
use std::mem::take;

pub(super) struct Tile {
    /// Row by row.
    pub cells: [u8; ROW * ROW],
    /// A bit for each block to look up, with the tile's own from row 2 and bit 2. `awake_rows` has a bit for each row.
    pub awake: [u32; BLOCKS + 4],
    pub awake_rows: u32,
    /// A bit for each of its columns, and of its rows, that is on the grid.
    pub on_grid: [u32; 2],
    /// Those that are neither at the tile's edge nor at the grid's.
    pub inner: [u32; 2],
    /// By row, the cells whose changes have yet to be passed on. Those that are `inner` may be left out.
    pub changed: [u32; SIDE],
    /// A bit for each row that may have any.
    pub changed_rows: u32,
    pub neighbours: Neighbours,
    pub has_ghosts: bool,
    /// Whether its cells have changed since they were last exported.
    pub has_changed: bool,
}

impl AsMut<Neighbours> for Tile {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Neighbours {
        &mut self.neighbours
    }
}

impl Tile {
    /// What makes an empty tile, at a place.
    pub fn maker(edges: &Edges) -> impl FnOnce(Place) -> Self {
        |(x, y)| {
            // Masks of the columns and rows that are on the grid, including the ring of copies.
            let [columns, rows] = [(&edges.columns, x), (&edges.rows, y)].map(|(range, place)| {
                let before =
                    |end: i64| (1 << (end + 1 - (place << LEVEL)).clamp(0, ROW as i64)) - 1;
                before(range.end) ^ before(range.start)
            });
            let on_grid = [columns, rows].map(|mask: u64| (mask >> 1) as u32);
            Self {
                cells: [0; _],
                awake: [0; _],
                awake_rows: 0,
                on_grid,
                inner: on_grid.map(|all| all & all << 1 & all >> 1),
                changed: [0; _],
                changed_rows: 0,
                neighbours: Neighbours::NONE,
                has_ghosts: edges.has_ghosts() && columns & rows != (1 << ROW) - 1,
                has_changed: false,
            }
        }
    }

    #[inline(always)]
    pub fn is_all_on_grid(&self) -> bool {
        self.on_grid == [u32::MAX; 2]
    }

    /// A bit for each of its own rows of blocks that has some awake. Follow it with `take_awake` for each.
    #[inline(always)]
    pub fn take_awake_rows(&mut self) -> u16 {
        (take(&mut self.awake_rows) >> 2) as u16
    }

    /// A bit for each block of a row that was awake.
    #[inline(always)]
    pub fn take_awake(&mut self, row: usize) -> u16 {
        (take(&mut self.awake[row + 2]) >> 2) as u16
    }

    /// Wakes blocks above, level with and below one. `rows` says which of the three have any. The block is bit 2 of each.
    #[inline(always)]
    pub fn wake_around(&mut self, x: usize, y: usize, [above, level, below, rows]: [u8; 4]) {
        self.awake[y + 1] |= u32::from(above) << x;
        self.awake[y + 2] |= u32::from(level) << x;
        self.awake[y + 3] |= u32::from(below) << x;
        self.awake_rows |= u32::from(rows) << y;
    }

    /// Writes a cell or a copy, with (0, 0) in the ring of copies, and wakes the four blocks that can see it.
    #[inline(always)]
    pub fn put(&mut self, x: usize, y: usize, state: u8) {
        self.cells[y * ROW + x] = state;
        self.awake[y / 2 + 1] |= 0b110 << (x / 2);
        self.awake[y / 2 + 2] |= 0b110 << (x / 2);
        self.awake_rows |= 0b110 << (y / 2);
    }
}
