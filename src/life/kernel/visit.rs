//! Overwrites some blocks of a column with their next generation, and finds the blocks that are next to a change.

use super::Vector;
use super::column::{BLOCKS, BlockSet, Column, OWN_COLUMNS};
use crate::life::bits::ones;
use bytemuck::cast;
use wide::i8x16;

/// The cells of a column that may change.
pub(crate) type Mask = [Vector; BLOCKS];

/// Some blocks of one column that are to be computed, and the blocks that their changes wake.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visit {
    pub blocks: BlockSet,
    /// The numbers of the column to the west, of its own and of the one to the east. All three differ.
    pub columns: [usize; 3],
    /// The number of its [`Mask`].
    pub mask: usize,
    /// The blocks that were woken in each of `columns`.
    pub woken: [WakeSet; 3],
}

impl Visit {
    #[inline(always)]
    pub fn own(&self) -> usize {
        self.columns[1]
    }

    /// Overwrites each block with what `lives` gives for it, and updates the copies in the columns to the west and
    /// east.
    #[inline(always)]
    pub fn overwrite(
        &mut self,
        columns: &mut [Column],
        mask: &Mask,
        mut lives: impl FnMut(usize) -> Vector,
    ) {
        let Ok([west, own, east]) = columns.get_disjoint_mut(self.columns) else {
            unreachable!("a column and its two neighbours are three columns")
        };
        let [mut in_west, mut at_home, mut in_east] = [WakeSet::default(); 3];
        for block in ones(self.blocks) {
            let changes = (lives(block) ^ own.blocks[block]) & mask[block];
            let first_column = changes << OWN_COLUMNS;
            own.blocks[block] ^= changes;
            west.blocks[block] ^= first_column;
            east.blocks[block] ^= changes >> OWN_COLUMNS;
            let [west_rows, east_rows] = top_bits(first_column, changes + changes);
            let [rows, _] = top_bits(-changes, -changes);
            in_west.add(block, west_rows);
            at_home.add(block, rows);
            in_east.add(block, east_rows);
        }
        self.woken = [in_west, at_home, in_east];
    }
}

/// The blocks that are woken by changes in a column's rows. Bit 0 is the last block of the column above, then come the
/// column's own, and then the first of the column below.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct WakeSet(u64);

/// For each set of changed rows in a block, three bits: whether they wake the block above, itself and the one below.
pub(super) static REACH: [u8; 256] = {
    let (mut reach, mut rows) = ([0; 256], 1);
    while rows < 256 {
        reach[rows] = (rows & 1 | 2 | rows >> 7 << 2) as u8;
        rows += 1;
    }
    reach
};

/// The top bit of each row of `low`, and then of `high`.
#[inline(always)]
pub(crate) fn top_bits(low: Vector, high: Vector) -> [u8; 2] {
    (i8x16::from_i16x16_saturate(cast([low, high])).to_bitmask() as u16).to_le_bytes()
}

impl WakeSet {
    /// Adds the changes in some rows of a block.
    #[inline(always)]
    pub fn add(&mut self, block: usize, rows: u8) {
        self.0 |= u64::from(REACH[usize::from(rows)]) << block;
    }

    /// Adds these blocks, but not their neighbours.
    #[inline(always)]
    pub fn add_own(&mut self, blocks: BlockSet) {
        self.0 |= u64::from(blocks) << 1;
    }

    #[inline(always)]
    pub fn own(self) -> BlockSet {
        (self.0 >> 1) as BlockSet
    }

    #[inline(always)]
    pub fn reaches_above(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub fn reaches_below(self) -> bool {
        self.0 >> (BLOCKS + 1) != 0
    }
}
