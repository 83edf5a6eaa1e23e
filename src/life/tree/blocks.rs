//! Exact populations of the blocks of an area, whose side need not be a power of two.

use super::{QUARTERS, Tree};
use crate::life::error::{Result, UniverseError};
use crate::life::geometry::Rect;
use crate::life::store::{Id, LEAF_LEVEL, Store, column_span};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

/// Part of a node: the first column and row in it, and the first past it.
type Part = [i128; 4];

struct Counter<'a> {
    store: &'a mut Store,
    counts: &'a mut [u64],
    width: i128,
    height: i128,
    side: i128,
    blocks_across: usize,
    large_populations: FxHashMap<Id, BigUint>,
    parts: FxHashMap<(Id, Part), u64>,
}

impl Counter<'_> {
    /// Adds a node, whose top left cell is at `(x, y)` in the area, to the blocks that it touches.
    fn add(&mut self, id: Id, level: u32, x: i128, y: i128) {
        let size = 1i128 << level;
        if id.is_empty() || x >= self.width || y >= self.height || x + size <= 0 || y + size <= 0 {
            return;
        }
        if level > LEAF_LEVEL && size > self.side {
            for (child, (column, row)) in self.store.children(id).into_iter().zip(QUARTERS) {
                let (dx, dy) = (column as i128 * size / 2, row as i128 * size / 2);
                self.add(child, level - 1, x + dx, y + dy);
            }
            return;
        }
        let side = self.side;
        let blocks = |start: i128, limit: i128| {
            (start.max(0) / side..=((start + size).min(limit) - 1) / side).map(move |block| {
                (block as usize, block * side - start, ((block + 1) * side).min(limit) - start)
            })
        };
        let columns = blocks(x, self.width);
        for (row, top, bottom) in blocks(y, self.height) {
            for (column, left, right) in columns.clone() {
                let cells = self.count(id, level, [left, top, right, bottom]);
                let count = &mut self.counts[row * self.blocks_across + column];
                *count = count.saturating_add(cells);
            }
        }
    }

    fn count(&mut self, id: Id, level: u32, part: Part) -> u64 {
        let size = 1i128 << level;
        let part @ [left, top, right, bottom] = part.map(|edge| edge.clamp(0, size));
        if id.is_empty() || left == right || top == bottom {
            return 0;
        }
        if level == LEAF_LEVEL {
            let columns = column_span(left as u32, right as u32 - 1);
            let rows = &self.store.occupied(id)[top as usize..bottom as usize];
            return rows.iter().map(|row| u64::from((row & columns).count_ones())).sum();
        }
        if part == [0, 0, size, size] {
            let population = self.store.population(id, level, &mut self.large_populations);
            return population.to_u64().unwrap_or(u64::MAX);
        }
        if let Some(&count) = self.parts.get(&(id, part)) {
            return count;
        }
        let mut count = 0u64;
        for (child, (column, row)) in self.store.children(id).into_iter().zip(QUARTERS) {
            let (x, y) = (column as i128 * size / 2, row as i128 * size / 2);
            let part = [left - x, top - y, right - x, bottom - y];
            count = count.saturating_add(self.count(child, level - 1, part));
        }
        // A long edge through a repeating pattern cuts the same large nodes again and again.
        if level > 7 {
            self.parts.insert((id, part), count);
        }
        count
    }
}

impl Tree {
    /// The population of each block of `side` cells square, counted from the area's corner and cut at its edges.
    pub fn count_blocks(
        self,
        store: &mut Store,
        area: &Rect,
        side: u64,
        counts: &mut Vec<u64>,
    ) -> Result<()> {
        let cells = |length: BigUint| {
            length.to_i128().filter(|&cells| cells < 1 << 120).ok_or(UniverseError::TooLarge)
        };
        let (width, height, side) =
            (cells(area.width())?, cells(area.height())?, i128::from(side.max(1)));
        let blocks = |cells: i128| usize::try_from((cells + side - 1) / side).ok();
        let (blocks_across, total) = (blocks(width).zip(blocks(height)))
            .and_then(|(across, down)| Some((across, across.checked_mul(down)?)))
            .filter(|&(_, total)| total <= store.budget() / size_of::<u64>())
            .ok_or_else(|| store.out_of_memory())?;
        counts.clear();
        counts.resize(total, 0);
        let (level, nodes) = self.cover(store, area);
        let (large_populations, parts) = Default::default();
        let mut counter =
            Counter { store, counts, width, height, side, blocks_across, large_populations, parts };
        for (x, y, id) in nodes {
            if let (Some(x), Some(y)) = (x.to_i128(), y.to_i128()) {
                counter.add(id, level, x, y);
            }
        }
        Ok(())
    }
}
