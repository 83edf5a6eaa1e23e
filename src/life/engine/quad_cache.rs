//! A small cache of what four ids gave when they were last seen together.

use crate::life::store::{Id, Quad};
use bytemuck::cast;

const FIRST_BITS: u32 = 6;

/// It grows once it has been written this many times for each entry, so a short step does not pay for a large cache.
const WRITES_TO_GROW: usize = 2;

type Entry = (Quad, Id);

/// A direct-mapped cache. Four empty ids must give the empty id, since that is what an unused entry says.
pub(super) struct QuadCache {
    entries: Vec<Entry>,
    /// An entry's number is the top bits of a hash, which is shifted right by this much.
    shift: u32,
    max_entries: usize,
    writes: usize,
}

impl QuadCache {
    pub fn new(max_entries: usize) -> Self {
        Self::with_bits(FIRST_BITS, max_entries)
    }

    #[cold]
    fn with_bits(bits: u32, max_entries: usize) -> Self {
        Self {
            entries: vec![Default::default(); 1 << bits],
            shift: 64 - bits,
            max_entries,
            writes: 0,
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.max_entries);
    }

    /// An id, and whether it is the one for `quad`. There is no branch here that could be mispredicted.
    #[inline(always)]
    pub fn get(&self, quad: Quad) -> (Id, bool) {
        let (seen, id) = self.entries[place(quad, self.shift)];
        let ([a, b], [c, d]): ([u64; 2], [u64; 2]) = (cast(seen), cast(quad));
        (id, (a ^ c) | (b ^ d) == 0)
    }

    #[inline(always)]
    pub fn put(&mut self, quad: Quad, id: Id) {
        self.entries[place(quad, self.shift)] = (quad, id);
        self.writes += 1;
    }

    /// Call it between batches.
    #[inline(always)]
    pub fn grow_if_busy(&mut self) {
        if self.entries.len() < self.max_entries
            && self.writes > WRITES_TO_GROW * self.entries.len()
        {
            *self = Self::with_bits(64 - self.shift + 2, self.max_entries);
        }
    }
}

#[inline(always)]
fn place(quad: Quad, shift: u32) -> usize {
    let [north, south]: [u64; 2] = cast(quad);
    let (north, south) =
        (north.wrapping_mul(0x9e37_79b9_7f4a_7c15), south.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
    (north.wrapping_add(south) >> shift) as usize
}
