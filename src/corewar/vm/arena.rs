//! The circular memory, and who owns each of its cells.

use crate::corewar::instruction::WINDOW;
use crate::corewar::rules::MEM_SIZE;

#[derive(Clone)]
pub(super) struct Arena {
    /// The first bytes are repeated after the last, so that no read has to wrap.
    bytes: [u8; MEM_SIZE + WINDOW],
    owners: [u8; MEM_SIZE],
}

impl Arena {
    pub fn new() -> Self {
        Self { bytes: [0; MEM_SIZE + WINDOW], owners: [0; MEM_SIZE] }
    }

    pub fn bytes(&self) -> &[u8; MEM_SIZE] {
        self.bytes.first_chunk().expect("the bytes cover the arena")
    }

    pub fn owners(&self) -> &[u8; MEM_SIZE] {
        &self.owners
    }

    #[inline(always)]
    pub fn read<const N: usize>(&self, address: u16) -> &[u8; N] {
        const { assert!(N <= WINDOW) };
        let rest = &self.bytes[usize::from(address) % MEM_SIZE..];
        rest.first_chunk().expect("a window follows every address")
    }

    /// Writes one cell, and tells whether its byte or its owner is now another.
    #[inline(always)]
    pub fn write(&mut self, address: u16, byte: u8, owner: u8) -> bool {
        let address = usize::from(address) % MEM_SIZE;
        if self.bytes[address] == byte && self.owners[address] == owner {
            return false;
        }
        self.bytes[address] = byte;
        self.owners[address] = owner;
        if address < WINDOW {
            self.bytes[MEM_SIZE + address] = byte;
        }
        true
    }
}
