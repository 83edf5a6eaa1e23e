//! Which blocks are awake.

use crate::life::kernel::BlockSet;

/// A set of blocks, in which a tile with none costs only a bit.
#[derive(Clone, Default)]
pub(super) struct AwakeBlocks {
    tiles: Vec<u64>,
    blocks: Vec<BlockSet>,
}

impl AwakeBlocks {
    pub fn grow_to(&mut self, tiles: usize) {
        self.tiles.resize(tiles.div_ceil(64), 0);
        self.blocks.resize(tiles, 0);
    }

    /// The cursor at which `pop` has taken every tile.
    pub fn end(&self) -> usize {
        self.tiles.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.iter().all(|&word| word == 0)
    }

    #[inline(always)]
    pub fn blocks(&self, tile: usize) -> BlockSet {
        self.blocks[tile]
    }

    #[inline(always)]
    pub fn add(&mut self, tile: usize, blocks: BlockSet) {
        self.blocks[tile] |= blocks;
        self.tiles[tile / 64] |= u64::from(blocks != 0) << (tile % 64);
    }

    pub fn remove(&mut self, tile: usize) {
        self.blocks[tile] = 0;
        self.tiles[tile / 64] &= !(1 << (tile % 64));
    }

    /// Removes the first tile, and returns it with its blocks. `cursor` is the first word of `tiles` that may be
    /// non-zero.
    #[inline(always)]
    pub fn pop(&mut self, cursor: &mut usize) -> Option<(usize, BlockSet)> {
        while *self.tiles.get(*cursor)? == 0 {
            *cursor += 1;
        }
        let word = &mut self.tiles[*cursor];
        let tile = *cursor * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some((tile, std::mem::take(&mut self.blocks[tile])))
    }
}
