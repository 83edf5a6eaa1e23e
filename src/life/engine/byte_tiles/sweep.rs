//! One generation: the tiles that are awake are stepped, and the changes at their edges are passed on.

use super::blocks::CHANGE_WORK;
use super::segments::{SEGMENT_WORK, segments_of};
use super::{BLOCKS, ByteTiles, Tile};
use crate::life::engine::block_cache::BLOCK_WORK;
use crate::life::kernel::{Lookup, Trie};

/// The estimated nanoseconds to visit a tile.
const VISIT_WORK: f64 = 25.0;

/// A tile with fewer rows of blocks awake is stepped by blocks, which saves counting them.
const MIN_ROWS_FOR_SEGMENTS: u32 = 5;

/// The rule's trie, if segments would step this tile faster than blocks.
#[inline(always)]
fn trie_for<'a>(lookup: &'a Lookup, tile: &Tile) -> Option<&'a Trie> {
    if tile.awake_rows.count_ones() < MIN_ROWS_FOR_SEGMENTS {
        return None;
    }
    let (mut blocks, mut segments) = (0, 0);
    for &row in &tile.awake[2..][..BLOCKS] {
        blocks += ((row >> 2) as u16).count_ones();
        segments += segments_of((row >> 2) as u16).count_ones();
    }
    lookup.trie().filter(|rule| {
        f64::from(segments) * (rule.work + SEGMENT_WORK)
            < f64::from(blocks) * (BLOCK_WORK + CHANGE_WORK / 2.0)
    })
}

impl ByteTiles {
    /// Returns the estimated nanoseconds.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> f64 {
        let (mut work, mut still_awake) = (0.0, 0);
        for index in 0..self.awake.len() {
            let number = self.awake[index];
            let tile = &mut self.tiles[number as usize];
            work += VISIT_WORK
                + match trie_for(&self.lookup, tile) {
                    Some(rule) => self.by_segments.step(rule, tile),
                    None => self.by_blocks.step(tile),
                };
            tile.has_changed |= tile.awake_rows != 0;
            if tile.changed_rows != 0 {
                self.at_edges.push(number);
            }
            self.awake[still_awake] = number;
            still_awake += usize::from(tile.awake_rows != 0);
        }
        self.awake.truncate(still_awake);
        if !self.at_edges.is_empty() {
            work += self.pass_on_changes();
        }
        if self.tiles.is_due_for_pruning() {
            self.prune();
        }
        work + self.by_blocks.cache.take_work()
    }
}
