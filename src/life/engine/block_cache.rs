//! Remembers what 4x4 cells have made of the block of 2x2 at their centre, under a rule that is looked up.
//!
//! Most patterns have few different such squares, and the cache answers for four cells in less time than the rule for one.

use super::quad_cache::QuadCache;
use crate::life::kernel::{Block, Lookup, Patch};
use bytemuck::cast;
use std::sync::Arc;

const ENTRIES: usize = 1 << 16;

/// The estimated nanoseconds for a block that is in the cache.
pub(super) const BLOCK_WORK: f64 = if cfg!(target_arch = "wasm32") { 8.0 } else { 6.0 };

pub(super) struct BlockCache {
    lookup: Arc<Lookup>,
    cache: QuadCache,
    /// Puts the bytes of a key in the order of a patch.
    to_patch: fn([u8; 16]) -> Patch,
    misses: u32,
}

impl BlockCache {
    pub fn new(lookup: Arc<Lookup>, to_patch: fn([u8; 16]) -> Patch) -> Self {
        Self { lookup, cache: QuadCache::new(ENTRIES), to_patch, misses: 0 }
    }

    /// The block at the centre of 4x4 cells, a generation later.
    #[inline(always)]
    pub fn next(&mut self, key: [u32; 4]) -> Block {
        match self.cache.get(cast(key)) {
            (block, true) => cast(block),
            _ => self.look_up(key[0], key[1], key[2], key[3]),
        }
    }

    /// It takes the key in parts, which keeps the caller's copy in registers.
    #[cold]
    #[inline(never)]
    fn look_up(&mut self, a: u32, b: u32, c: u32, d: u32) -> Block {
        let block = self.lookup.next(&(self.to_patch)(cast([a, b, c, d])));
        self.cache.grow_if_busy();
        self.cache.put(cast([a, b, c, d]), cast(block));
        self.misses += 1;
        block
    }

    /// The estimated nanoseconds of the lookups since the last call.
    #[inline(always)]
    pub fn take_work(&mut self) -> f64 {
        f64::from(std::mem::take(&mut self.misses)) * self.lookup.work
    }
}
