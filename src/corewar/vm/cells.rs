//! Sets of cells, as bits.

use crate::corewar::rules::MEM_SIZE;

const WORDS: usize = MEM_SIZE / 64;

/// A bit for each of the 4 bytes that differ, from the lowest bit up.
#[inline(always)]
pub(super) fn differences(old: [u8; 4], new: [u8; 4]) -> u32 {
    let flipped = u32::from_le_bytes(old) ^ u32::from_le_bytes(new);
    (0..4).map(|index| u32::from(flipped >> (8 * index) & 0xff != 0) << index).sum()
}

pub(super) struct CellSet([u64; WORDS]);

impl Default for CellSet {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl CellSet {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (ours, theirs)| shared | ours & theirs) != 0
    }

    /// Adds the cells whose distances from `address` are the bits of `pattern`.
    #[inline(always)]
    pub fn insert(&mut self, address: u16, pattern: u32) {
        let (word, bit) = (usize::from(address) / 64, address % 64);
        self.0[word % WORDS] |= u64::from(pattern) << bit;
        self.0[(word + 1) % WORDS] |= u64::from(pattern) >> 1 >> (63 - bit);
    }

    pub fn remove(&mut self, cell: u16) {
        self.0[usize::from(cell) / 64 % WORDS] &= !(1 << (cell % 64));
    }

    /// A bit for each of `length` cells from `address` that is in the set.
    #[inline(always)]
    pub fn among(&self, address: u16, length: u8) -> u64 {
        let (word, bit) = (usize::from(address) / 64, address % 64);
        let bits = self.0[word % WORDS] >> bit | self.0[(word + 1) % WORDS] << 1 << (63 - bit);
        bits & ((1 << length) - 1)
    }
}
