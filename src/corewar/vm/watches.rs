//! Which of a cycle's provisional turns depend on each cell.

use crate::corewar::rules::MEM_SIZE;

const END: u32 = u32::MAX;

struct Watch {
    turn: u32,
    next: u32,
    address: u16,
}

/// A linked list for each cell, so that a write finds just the turns that it disturbs.
pub(super) struct Watches {
    heads: Box<[u32; MEM_SIZE]>,
    watches: Vec<Watch>,
}

impl Default for Watches {
    fn default() -> Self {
        Self { heads: Box::new([END; MEM_SIZE]), watches: Vec::new() }
    }
}

impl Watches {
    #[inline]
    pub fn add(&mut self, turn: u32, address: u16, length: u8) {
        for address in address..address + u16::from(length) {
            let address = address % MEM_SIZE as u16;
            let index = self.watches.len() as u32;
            let next = std::mem::replace(&mut self.heads[usize::from(address)], index);
            self.watches.push(Watch { turn, next, address });
        }
    }

    /// Removes one of the turns that depend on a cell.
    #[inline]
    pub fn pop(&mut self, address: u16) -> Option<u32> {
        let head = &mut self.heads[usize::from(address) % MEM_SIZE];
        let watch = self.watches.get(*head as usize)?;
        *head = watch.next;
        Some(watch.turn)
    }

    pub fn clear(&mut self) {
        for watch in self.watches.drain(..) {
            self.heads[usize::from(watch.address) % MEM_SIZE] = END;
        }
    }
}
