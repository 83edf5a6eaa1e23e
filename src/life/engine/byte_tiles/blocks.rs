//! Steps a tile in which few cells are awake, by looking up each block of 2x2 in a cache.

use super::{BLOCKS, ROW, Tile};
use crate::life::bits::ones;
use crate::life::engine::block_cache::{BLOCK_WORK, BlockCache};
use crate::life::kernel::{Block, Lookup};
use crate::life::rule::Neighbourhood;
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;

/// The estimated nanoseconds to apply a block's change.
pub(super) const CHANGE_WORK: f64 = 8.0;

/// A block's next states.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
struct Change {
    cells: Block,
    column: u8,
    row: u8,
    /// A bit for each of its cells that changes.
    changed: u16,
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

/// A bit for each byte in which two words differ.
#[inline(always)]
fn differing(a: u32, b: u32) -> u16 {
    let high_bits = ((((a ^ b) & 0x7f7f_7f7f) + 0x7f7f_7f7f) | (a ^ b)) & 0x8080_8080;
    (high_bits.wrapping_mul(0x0020_4081) >> 28) as u16
}

/// The cells of a block that are in some of a tile's columns and rows.
#[inline(always)]
fn cells_in([columns, rows]: [u32; 2], Change { column, row, .. }: Change) -> u16 {
    let (columns, rows) = (columns >> (2 * column % 32), rows >> (2 * row % 32));
    (columns & 0b11) as u16 * [0, 0b0001, 0b0100, 0b0101][rows as usize & 0b11]
}

/// Where the 4x4 cells around a block start.
#[inline(always)]
fn corner(column: usize, row: usize) -> usize {
    2 * (row % BLOCKS) * ROW + 2 * (column % BLOCKS)
}

pub(super) struct ByBlocks {
    pub cache: BlockCache,
    /// The cells of the first and last of 4x4 that can affect the centre. Leaving out the others helps the cache.
    corner_masks: [u32; 2],
    changes: Box<[Change; BLOCKS * BLOCKS]>,
}

impl ByBlocks {
    pub fn new(lookup: Arc<Lookup>, neighbourhood: Neighbourhood) -> Self {
        let corner_masks = match neighbourhood {
            Neighbourhood::Moore => [u32::MAX; 2],
            Neighbourhood::Hexagonal => [0x00ff_ffff, 0xffff_ff00],
            Neighbourhood::VonNeumann => [0x00ff_ff00; 2],
        };
        let cache = BlockCache::new(lookup, |rows| rows);
        Self { cache, corner_masks, changes: bytemuck::zeroed_box() }
    }

    /// Steps the tile's own cells, and returns the estimated nanoseconds.
    #[inline(always)]
    pub fn step(&mut self, tile: &mut Tile) -> f64 {
        let (lookups, count) = self.find_changes(tile);
        if count > 0 {
            let changes = &mut self.changes[..count];
            if !tile.is_all_on_grid() {
                clip(tile, changes);
            }
            apply(tile, changes);
        }
        f64::from(lookups) * BLOCK_WORK + f64::from(count as u32) * CHANGE_WORK
    }

    /// Looks up the blocks that are awake, puts them to sleep and lists their changes. Returns both counts.
    #[inline(never)]
    fn find_changes(&mut self, tile: &mut Tile) -> (u32, usize) {
        let (mut lookups, mut count, [first, last]) = (0, 0, self.corner_masks);
        for row in ones(tile.take_awake_rows()) {
            for column in ones(tile.take_awake(row)) {
                let cells = |y: usize| {
                    u32::from_le_bytes(tile.cells[corner(column, row) + y * ROW..].as_chunks().0[0])
                };
                let (upper, lower) = (cells(1), cells(2));
                let next = self.cache.next([cells(0) & first, upper, lower, cells(3) & last]);
                let changed =
                    differing(u32::from_le_bytes(next), upper >> 8 & 0xffff | lower >> 8 << 16);
                self.changes[count % (BLOCKS * BLOCKS)] =
                    Change { cells: next, column: column as u8, row: row as u8, changed };
                count += usize::from(changed != 0);
                lookups += 1;
            }
        }
        (lookups, count)
    }
}

/// Takes back the changes to cells that are off the grid.
#[inline(never)]
fn clip(tile: &Tile, changes: &mut [Change]) {
    for change in changes {
        let first = corner(change.column.into(), change.row.into()) + ROW + 1;
        for cell in ones(change.changed & !cells_in(tile.on_grid, *change)) {
            change.cells[cell % 4] = tile.cells[first + cell / 2 * ROW + cell % 2];
            change.changed ^= 1 << cell;
        }
    }
}

#[inline(never)]
fn apply(tile: &mut Tile, changes: &[Change]) {
    for &change @ Change { cells, column, row, changed } in changes {
        let (x, y) = (usize::from(column) % BLOCKS, usize::from(row) % BLOCKS);
        for (row, &cells) in (1..).zip(cells.as_chunks::<2>().0) {
            tile.cells[corner(x, y) + row * ROW + 1..].as_chunks_mut().0[0] = cells;
        }
        tile.wake_around(x, y, WOKEN[usize::from(changed % 16)]);
        if changed & !cells_in(tile.inner, change) != 0 {
            tile.changed[2 * y] |= u32::from(changed & 0b11) << (2 * x);
            tile.changed[2 * y + 1] |= u32::from(changed >> 2) << (2 * x);
            tile.changed_rows |= 0b11 << (2 * y);
        }
    }
}
