//! The hash table that finds a node by its content.

use super::node::{Plane, Quad};

const MIN_ENTRIES: usize = 1 << 8;

/// Open addressing with linear probing. An entry is a slot number, with a few bits of the hash above it so that a
/// probe seldom has to fetch a node that is not the one wanted. 0 is a free entry.
pub(super) struct Index {
    entries: Vec<u32>,
    /// The length that `entries` has once it is ready.
    size: usize,
    pub len: usize,
}

/// Slot numbers fit in this many bits, which bounds a store at 8 GiB.
pub(super) const SLOT_BITS: u32 = 28;
const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;

impl Index {
    pub fn new() -> Self {
        Self { entries: vec![0; MIN_ENTRIES], size: MIN_ENTRIES, len: 0 }
    }

    /// Probes grow long: a larger table would pay for itself.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.len > self.size / 2
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len > self.size / 4 * 3
    }

    /// Forgets every entry and makes room for `len` of them. `clear_some` has to finish the job.
    pub fn restart(&mut self) {
        let size = (self.len * 2 + 1).next_power_of_two().max(self.size);
        if size != self.size {
            // The old table goes first, so that the two never take memory together.
            self.entries = Vec::new();
            self.entries.reserve_exact(size);
            self.size = size;
        }
        self.entries.clear();
    }

    /// Clears up to `count` more entries. Returns whether the table was ready already.
    pub fn clear_some(&mut self, count: usize) -> bool {
        let cleared = self.entries.len();
        self.entries.resize((cleared + count).min(self.size), 0);
        cleared == self.size
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.size - 1)
    }

    #[inline(always)]
    fn tag(hash: u64) -> u32 {
        hash as u32 & !SLOT_MASK
    }

    /// The slot that a search for `hash` would look at first, or 0. It does not branch, so several can be in flight.
    #[inline(always)]
    pub fn first_guess(&self, hash: u64) -> usize {
        let entry = self.entries[self.home(hash)] ^ Self::tag(hash);
        if entry <= SLOT_MASK { entry as usize } else { 0 }
    }

    /// The slot that `matches`, or else the position at which to `fill` it in.
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut position = self.home(hash);
        loop {
            let entry = self.entries[position];
            if entry == 0 {
                return Err(position);
            }
            let slot = entry ^ Self::tag(hash);
            if slot <= SLOT_MASK && matches(slot as usize) {
                return Ok(slot as usize);
            }
            position = (position + 1) & (self.size - 1);
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, position: usize, hash: u64, slot: usize) {
        self.entries[position] = Self::tag(hash) | slot as u32;
    }

    /// Enters a slot that `len` already counts.
    #[inline(always)]
    pub fn restore(&mut self, hash: u64, slot: usize) {
        if let Err(position) = self.find(hash, |_| false) {
            self.fill(position, hash, slot);
        }
    }
}

const MULTIPLIERS: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0xd6e8_feb8_6659_fd93, 0xa076_1d64_78bd_642f];

/// Folds the high half down and multiplies again, so that every bit of the input reaches every bit that is used.
#[inline(always)]
fn scramble(sum: u64) -> u64 {
    (sum ^ sum >> 32).wrapping_mul(MULTIPLIERS[2])
}

#[inline(always)]
pub(super) fn hash_quad([nw, ne, sw, se]: Quad) -> u64 {
    let north = u64::from(nw.0) | u64::from(ne.0) << 32;
    let south = u64::from(sw.0) | u64::from(se.0) << 32;
    scramble(
        north
            .wrapping_mul(MULTIPLIERS[0])
            .wrapping_add(south.wrapping_mul(MULTIPLIERS[1]).rotate_left(29)),
    )
}

#[inline(always)]
pub(super) fn hash_plane(plane: &Plane) -> u64 {
    let words: [u64; 4] = bytemuck::cast(*plane);
    // A product keeps a word's high bits high. The rotations stop those of different words from cancelling.
    let product = |i: usize| words[i].wrapping_mul(MULTIPLIERS[i]).rotate_left(16 * i as u32);
    scramble(product(0).wrapping_add(product(1)).wrapping_add(product(2)).wrapping_add(product(3)))
}
