//! Sets of cells.

use crate::corewar::instruction::WINDOW;
use crate::corewar::rules::MEM_SIZE;

/// A byte for each cell, non-zero if it is in the set, so that one 128-bit load tests a whole instruction. The first
/// bytes are repeated after the last, so that no load has to wrap.
pub(super) struct CellSet {
    flags: Box<[u8; MEM_SIZE + WINDOW]>,
    /// The addresses inserted at. Most cycles have few, and clearing visits only these.
    used: Vec<u16>,
}

impl Default for CellSet {
    fn default() -> Self {
        Self { flags: Box::new([0; MEM_SIZE + WINDOW]), used: Vec::new() }
    }
}

/// `MASKS[n]` has its `n` lowest bytes set.
static MASKS: [u128; WINDOW] = {
    let (mut masks, mut length) = ([0; WINDOW], 0);
    while length < WINDOW {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

impl CellSet {
    #[inline]
    pub fn clear(&mut self) {
        for start in self.used.drain(..) {
            self.flags[usize::from(start) % MEM_SIZE..][..WINDOW].fill(0);
        }
    }

    /// Whether nothing has been inserted since it was cleared.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// Adds `length` cells from `address`.
    #[inline(always)]
    pub fn insert(&mut self, address: u16, length: u8) {
        self.insert_bytes(address, MASKS[usize::from(length) % WINDOW]);
    }

    /// Adds each of the 4 cells from `address` at which `old` and `new` differ.
    #[inline(always)]
    pub fn insert_changed(&mut self, address: u16, old: [u8; 4], new: [u8; 4]) {
        self.insert_bytes(address, (u32::from_le_bytes(old) ^ u32::from_le_bytes(new)).into());
    }

    #[inline(always)]
    fn insert_bytes(&mut self, address: u16, bytes: u128) {
        let start = usize::from(address) % MEM_SIZE;
        let flags = self.window(address) | bytes;
        self.flags[start..start + WINDOW].copy_from_slice(&flags.to_le_bytes());
        self.used.push(address);
        if !(WINDOW..=MEM_SIZE - WINDOW).contains(&start) {
            self.sync_wraparound(start < WINDOW);
        }
    }

    #[cold]
    fn sync_wraparound(&mut self, is_start_newer: bool) {
        match is_start_newer {
            true => self.flags.copy_within(..WINDOW - 1, MEM_SIZE),
            false => self.flags.copy_within(MEM_SIZE..MEM_SIZE + WINDOW - 1, 0),
        }
        self.used.extend([0, MEM_SIZE as u16 - 1]);
    }

    pub fn remove(&mut self, cell: u16) {
        let cell = usize::from(cell) % MEM_SIZE;
        self.flags[cell] = 0;
        if cell < WINDOW {
            self.flags[MEM_SIZE + cell] = 0;
        }
    }

    /// Whether any of `length` cells from `address` is in the set.
    #[inline(always)]
    pub fn intersects(&self, address: u16, length: u8) -> bool {
        self.window(address) & MASKS[usize::from(length) % WINDOW] != 0
    }

    /// The first of `length` cells from `address` that is in the set.
    #[inline(always)]
    pub fn first(&self, address: u16, length: u8) -> Option<u16> {
        let found = self.window(address) & MASKS[usize::from(length) % WINDOW];
        (found != 0).then(|| address + (found.trailing_zeros() / 8) as u16)
    }

    #[inline(always)]
    fn window(&self, address: u16) -> u128 {
        let rest = &self.flags[usize::from(address) % MEM_SIZE..];
        u128::from_le_bytes(*rest.first_chunk().expect("a window follows every address"))
    }
}
