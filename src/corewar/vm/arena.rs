//! The circular memory, and who owns each of its cells.

use crate::corewar::instruction::WINDOW;
use crate::corewar::rules::MEM_SIZE;

/// A byte for each cell. The first are repeated after the last, so that no read has to wrap.
#[derive(Clone)]
pub(super) struct Ring([u8; MEM_SIZE + WINDOW]);

impl Ring {
    pub fn cells(&self) -> &[u8; MEM_SIZE] {
        self.0.first_chunk().expect("the ring covers the arena")
    }

    #[inline(always)]
    pub fn read<const N: usize>(&self, address: u16) -> &[u8; N] {
        const { assert!(N <= WINDOW) };
        let rest = &self.0[usize::from(address) % MEM_SIZE..];
        rest.first_chunk().expect("a window follows every address")
    }

    /// Writes `bytes`, and returns what was there.
    #[inline(always)]
    pub fn replace<const N: usize>(&mut self, address: u16, bytes: [u8; N]) -> [u8; N] {
        let (old, start) = (*self.read(address), usize::from(address) % MEM_SIZE);
        self.0[start..start + N].copy_from_slice(&bytes);
        if start < WINDOW {
            self.0.copy_within(..WINDOW, MEM_SIZE);
        } else if start + N > MEM_SIZE {
            self.0.copy_within(MEM_SIZE.., 0);
        }
        old
    }

    /// Writes the bits of a big-endian word that are set in `mask`.
    #[inline(always)]
    pub fn blend(&mut self, address: u16, word: u32, mask: u32) {
        let old = u32::from_be_bytes(*self.read(address));
        self.replace(address, (old & !mask | word & mask).to_be_bytes());
    }
}

#[derive(Clone)]
pub(super) struct Arena {
    pub bytes: Ring,
    pub owners: Ring,
}

impl Arena {
    pub fn new() -> Self {
        Self { bytes: Ring([0; MEM_SIZE + WINDOW]), owners: Ring([0; MEM_SIZE + WINDOW]) }
    }
}
