//! Lets several threads fill the arena at once.

use super::{Arena, CHUNK_SLOTS, Id, Slot};
use std::sync::atomic::AtomicU32;

pub type SharedChunk = [[AtomicU32; 8]; CHUNK_SLOTS];

/// Slots that only one thread will fill.
pub struct FreeSlots {
    /// For each word of the slot set: its first slot, and a bit for each that is free. The lowest slots come last.
    words: Vec<(usize, u64)>,
    len: usize,
}

impl FreeSlots {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn first(&self) -> usize {
        let (start, free) = self.words[self.words.len() - 1];
        start + free.trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn drop_first(&mut self) {
        self.len -= 1;
        self.words.pop_if(|(_, free)| {
            *free &= *free - 1;
            *free == 0
        });
    }
}

impl Arena {
    /// Finds `count` disjoint sets of at least `len` free slots each. They stay free until `take` is called.
    pub fn free_slots(&mut self, count: usize, len: usize) -> Vec<FreeSlots> {
        while self.cursor + 1 < self.taken.0.len() && self.taken.0[self.cursor] == u64::MAX {
            self.cursor += 1;
        }
        let mut word = self.cursor;
        let set = |_| {
            let mut slots = FreeSlots { words: Vec::new(), len: 0 };
            while slots.len < len {
                if word == self.taken.0.len() {
                    self.add_chunk();
                }
                let free = !self.taken.0[word];
                slots.words.extend((free != 0).then_some((64 * word, free)));
                (slots.len, word) = (slots.len + free.count_ones() as usize, word + 1);
            }
            slots.words.reverse();
            slots
        };
        (0..count).map(set).collect()
    }

    #[inline(always)]
    pub fn take(&mut self, id: Id) {
        self.taken.insert(id.slot());
        if id.is_plane() {
            self.planes.insert(id.slot());
        }
    }

    pub fn shared(&mut self) -> Vec<&SharedChunk> {
        fn share(chunk: &mut [Slot; CHUNK_SLOTS]) -> &SharedChunk {
            // SAFETY: a slot is eight `u32`s, which atomics match in size and in their valid values, and it is
            // aligned more strictly. The borrow is exclusive, so nothing reaches the chunk in another way meanwhile.
            unsafe { &*std::ptr::from_mut(chunk).cast() }
        }
        self.chunks.iter_mut().map(|chunk| share(chunk)).collect()
    }
}
