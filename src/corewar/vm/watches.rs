//! For each cell, the open turns (see `ordered`) that read it, or that write it.

use super::cells::CellSet;
use crate::corewar::rules::MEM_SIZE;

const END: u32 = u32::MAX;

struct Watch {
    turn: u32,
    next: u32,
    cell: u16,
}

/// A linked list for each cell, so that a turn visits only the turns that conflict with it.
pub(super) struct Watches {
    /// The cells whose lists are not empty.
    watched: CellSet,
    heads: Box<[u32; MEM_SIZE]>,
    watches: Vec<Watch>,
}

impl Default for Watches {
    fn default() -> Self {
        Self { watched: CellSet::default(), heads: Box::new([END; MEM_SIZE]), watches: Vec::new() }
    }
}

impl Watches {
    #[inline(always)]
    pub fn add(&mut self, turn: u32, address: u16, length: u8) {
        self.watched.insert(address, length);
        let first = self.watches.len() as u32;
        self.watches.extend((0..length).map(|distance| {
            let cell = (address + u16::from(distance)) % MEM_SIZE as u16;
            let head = &mut self.heads[usize::from(cell)];
            Watch { turn, next: std::mem::replace(head, first + u32::from(distance)), cell }
        }));
    }

    /// The first of these cells that is watched.
    #[inline(always)]
    pub fn first(&self, address: u16, length: u8) -> Option<u16> {
        self.watched.first(address, length)
    }

    /// Removes one of the turns that watch a cell.
    pub fn pop(&mut self, cell: u16) -> Option<u32> {
        let head = &mut self.heads[usize::from(cell) % MEM_SIZE];
        let Some(watch) = self.watches.get(*head as usize) else {
            self.watched.remove(cell);
            return None;
        };
        *head = watch.next;
        Some(watch.turn)
    }

    pub fn clear(&mut self) {
        self.watched.clear();
        for watch in self.watches.drain(..) {
            self.heads[usize::from(watch.cell) % MEM_SIZE] = END;
        }
    }
}
