//! Sets of cells, as bits.

use crate::corewar::rules::MEM_SIZE;

const WORDS: usize = MEM_SIZE / 64;

/// A bit for each of the 4 bytes that differ, from the lowest bit up.
#[inline(always)]
pub(super) fn differences(old: [u8; 4], new: [u8; 4]) -> u32 {
    let flipped = u32::from_le_bytes(old) ^ u32::from_le_bytes(new);
    (0..4).map(|index| u32::from(flipped >> (8 * index) & 0xff != 0) << index).sum()
}

pub(super) struct CellSet {
    words: [u64; WORDS],
    /// A bit for each word that may not be 0. Most cycles touch one or two, and pay for no more.
    used: u64,
}

impl Default for CellSet {
    fn default() -> Self {
        Self { words: [0; WORDS], used: 0 }
    }
}

impl CellSet {
    #[inline]
    pub fn clear(&mut self) {
        bits(std::mem::take(&mut self.used)).for_each(|word| self.words[word] = 0);
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        bits(self.used & other.used).any(|word| self.words[word] & other.words[word] != 0)
    }

    /// Adds the cells whose distances from `address` are the bits of `pattern`.
    #[inline(always)]
    pub fn insert(&mut self, address: u16, pattern: u32) {
        let (word, bit) = (usize::from(address) / 64, address % 64);
        self.words[word % WORDS] |= u64::from(pattern) << bit;
        self.words[(word + 1) % WORDS] |= u64::from(pattern) >> 1 >> (63 - bit);
        self.used |= 3u64.rotate_left(word as u32);
    }

    pub fn remove(&mut self, cell: u16) {
        self.words[usize::from(cell) / 64 % WORDS] &= !(1 << (cell % 64));
    }

    /// A bit for each of `length` cells from `address` that is in the set.
    #[inline(always)]
    pub fn among(&self, address: u16, length: u8) -> u64 {
        let (word, bit) = (usize::from(address) / 64, address % 64);
        let bits =
            self.words[word % WORDS] >> bit | self.words[(word + 1) % WORDS] << 1 << (63 - bit);
        bits & ((1 << length) - 1)
    }
}

#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
