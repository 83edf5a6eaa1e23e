//! Steps a tile in which many cells are awake, by walking the rule's tree for whole segments of 8x2 cells.

use super::{BLOCKS, ROW, SIDE, Tile};
use crate::life::bits::ones;
use crate::life::kernel::{SEGMENT_WIDTH, Segment, Trie, Walks, segment_at};
use bytemuck::cast;
use wide::u8x16;

const BLOCKS_PER_SEGMENT: usize = SEGMENT_WIDTH / 2;
const SEGMENTS: usize = SIDE / SEGMENT_WIDTH * BLOCKS;

/// The estimated nanoseconds to apply a segment's changes.
pub(super) const SEGMENT_WORK: f64 = 9.0;

/// For the changed cells in a row of a segment, the blocks that see them. Its first block is bit 2.
static WOKEN: [u8; 256] = {
    let (mut woken, mut changed) = ([0; 256], 1usize);
    while changed < 256 {
        let cell = changed.trailing_zeros();
        woken[changed] = woken[changed & (changed - 1)] | 0b110 << cell.div_ceil(2);
        changed += 1;
    }
    woken
};

/// For the awake blocks of a row, the first block of each segment that has some.
#[inline(always)]
pub(super) fn segments_of(blocks: u16) -> u16 {
    let pairs = blocks | blocks >> 1;
    (pairs | pairs >> 2) & 0x1111
}

/// Each cell's bit in a row of its segment.
const BITS: u8x16 = u8x16::from_array([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);

pub(super) struct BySegments {
    /// For each segment that is awake, the place of the cell above and to its left.
    corners: [u16; SEGMENTS],
    walks: [Walks; SEGMENTS],
}

impl BySegments {
    pub fn new() -> Self {
        Self { corners: [0; _], walks: [Walks::default(); _] }
    }

    /// Steps the tile's own cells, and returns the estimated nanoseconds.
    #[inline(never)]
    pub fn step(&mut self, rule: &Trie, tile: &mut Tile) -> f64 {
        let mut count = 0;
        for row in ones(tile.take_awake_rows()) {
            let segments = segments_of(tile.take_awake(row));
            for column in (0..BLOCKS).step_by(BLOCKS_PER_SEGMENT) {
                self.corners[count % SEGMENTS] = (2 * (row * ROW + column)) as u16;
                count += usize::from(segments >> column & 1);
            }
        }
        let (corners, walks) = (&self.corners[..count], &mut self.walks[..count]);
        rule.walk::<ROW>(&tile.cells, corners, walks);
        for (&corner, &walks) in corners.iter().zip(&*walks) {
            let place = (usize::from(corner) % ROW, usize::from(corner) / ROW);
            tile.write_segment(place, Trie::states(walks));
        }
        f64::from(count as u32) * (rule.work + SEGMENT_WORK)
    }
}

impl Tile {
    /// Gives new states to the cells of a segment that are on the grid, and wakes the blocks that see a change.
    #[inline(always)]
    pub fn write_segment(&mut self, (x, y): (usize, usize), mut new: Segment) {
        // The masks change nothing, but save bounds checks.
        let (x, y) = (x & (SIDE - SEGMENT_WIDTH), y & (SIDE - 2));
        let first = (y + 1) * ROW + x + 1;
        let old = segment_at::<ROW>(&self.cells, first);
        if !self.is_all_on_grid() {
            let [upper, lower] = [y, y + 1].map(|y| self.on_grid[1] >> y & 1);
            let columns = u8x16::splat((self.on_grid[0] >> x) as u8) & BITS;
            let rows: u8x16 = cast([upper, lower].map(|row| u64::from(row).wrapping_neg()));
            new = (columns.simd_eq(BITS) & rows).select(new, old);
        }
        for (row, cells) in cast::<_, [u64; 2]>(new).into_iter().enumerate() {
            self.cells[first + row * ROW..].as_chunks_mut().0[0] = cells.to_le_bytes();
        }
        let changed = (!old.simd_eq(new).to_bitmask() as u16).to_le_bytes();
        self.changed[y] |= u32::from(changed[0]) << x;
        self.changed[y + 1] |= u32::from(changed[1]) << x;
        self.changed_rows |= 0b11 << y;
        let [upper, lower] = changed.map(|cells| WOKEN[usize::from(cells)]);
        let rows = (u8::from(upper != 0) * 0b0110) | (u8::from(lower != 0) * 0b1100);
        self.wake_around(x / 2, y / 2, [upper, upper | lower, lower, rows]);
    }
}
