//! The ring of ghost cells around a bounded grid, as a list of copies between the words of sheets.
//!
//! The list is made cell by cell, so it serves every way of joining the edges. Copies that follow one another are
//! merged, which leaves few unless an edge is twisted.

use super::SIDE;
use crate::life::engine::tile_map::Place;
use crate::life::grid::Grid;
use crate::life::kernel::Sheet;
use std::ops::Range;

/// A word, as an index among those of all the sheets, and a bit of it.
pub(super) type Bit = (usize, u32);

/// Copies some bits of each of some consecutive words.
struct Run {
    from: usize,
    to: usize,
    length: usize,
    /// How far the bits are rotated to the left, and which are then written.
    rotation: u32,
    mask: u16,
}

pub(super) struct Ghosts(Vec<Run>);

impl Ghosts {
    /// `locate` finds a cell of the grid or of the ring. The first sheet must stay empty.
    pub fn new(
        grid: Grid,
        [columns, rows]: &[Range<i64>; 2],
        locate: impl Fn(Place) -> Bit,
    ) -> Self {
        let mut ghosts = Self(Vec::new());
        let mut add = |ghost: Place| {
            let to @ (word, bit) = locate(ghost);
            let dead = (word % Sheet::WORDS, bit);
            ghosts.add(grid.wrap(ghost.0, ghost.1).map_or(dead, &locate), to);
        };
        for x in [columns.start - 1, columns.end] {
            (rows.start - 1..=rows.end).for_each(|y| add((x, y)));
        }
        for y in [rows.start - 1, rows.end] {
            // Cells that are 16 apart share a word.
            for first in columns.clone().take(16) {
                (first..columns.end).step_by(16).for_each(|x| add((x, y)));
            }
        }
        ghosts
    }

    fn add(&mut self, (from, from_bit): Bit, (to, to_bit): Bit) {
        let (rotation, mask) = (to_bit.wrapping_sub(from_bit) % 16, 1 << to_bit);
        match self.0.last_mut().filter(|last| last.rotation == rotation) {
            Some(last) if (last.from, last.to, last.length) == (from, to, 1) => last.mask |= mask,
            Some(last)
                if (last.from + last.length, last.to + last.length, last.mask)
                    == (from, to, mask) =>
            {
                last.length += 1;
            }
            _ => self.0.push(Run { from, to, length: 1, rotation, mask }),
        }
    }

    #[inline(always)]
    pub fn copy(&self, sheets: &mut [Sheet]) {
        let words: &mut [u16] = bytemuck::cast_slice_mut(sheets);
        let mut cells = [0; SIDE as usize];
        for &Run { from, to, length, rotation, mask } in &self.0 {
            let blend =
                |ghosts: u16, cells: u16| ghosts & !mask | cells.rotate_left(rotation) & mask;
            if length == 1 {
                words[to] = blend(words[to], words[from]);
                continue;
            }
            // A run is no longer than a column, since there is a gap after each.
            cells[..length].copy_from_slice(&words[from..][..length]);
            for (ghosts, &cells) in words[to..][..length].iter_mut().zip(&cells) {
                *ghosts = blend(*ghosts, cells);
            }
        }
    }
}
