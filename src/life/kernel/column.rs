//! The layout that tiles compute in: a column of rows, each of 16 cells.
//!
//! Any eight consecutive rows are a vector, so the cells above and below take one load, and those to the side one
//! shift. The first and last cell of each row lack a neighbour, so their results are discarded.

use super::Vector;
use super::adders::Surroundings;
use bytemuck::{Pod, Zeroable};

/// A block is the eight rows of one vector.
pub(crate) const BLOCK_ROWS: usize = 8;
pub(crate) const BLOCKS: usize = 32;
/// How many of a row's 16 cells are its own. The first and last are copies of the neighbouring columns' cells.
pub(crate) const OWN_COLUMNS: u32 = 14;

/// A bit for each block of a column.
pub(crate) type BlockSet = u32;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Column {
    /// Copies of the rows above. Only the one next to the blocks is used, and likewise of `below`.
    pub above: [u16; BLOCK_ROWS],
    pub blocks: [Vector; BLOCKS],
    pub below: [u16; BLOCK_ROWS],
}

impl Column {
    /// The eight rows from `first` on, counted from the start of `above`.
    #[inline(always)]
    fn rows(&self, first: usize) -> Vector {
        let rows: &[u16] = bytemuck::cast_slice(std::slice::from_ref(self));
        Vector::from_array(rows[first..][..BLOCK_ROWS].as_chunks().0[0])
    }

    /// A block's next generation under B3/S23.
    #[inline(always)]
    pub fn life(&self, block: usize) -> Vector {
        let row = |cells: Vector| [cells + cells, cells, cells >> 1u32];
        Surroundings::of_rows(self.rows_around(block), row).life()
    }

    /// The cells above a block's, its own and those below.
    #[inline(always)]
    pub(super) fn rows_around(&self, block: usize) -> [Vector; 3] {
        let first = (block + 1) * BLOCK_ROWS;
        [self.rows(first - 1), self.rows(first), self.rows(first + 1)]
    }
}
