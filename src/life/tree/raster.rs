//! Pictures of a tree. The walk stops at nodes the size of a sample, so the population does not enter the cost.

use super::{QUARTERS, Tree};
use crate::life::error::{Result, UniverseError};
use crate::life::geometry::{Rect, Window};
use crate::life::store::{Id, LEAF_LEVEL, Store, column_span};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

/// A patch is a node 16 samples square. Each distinct one is drawn once a picture, and copied after that.
const PATCH_LEVELS: u32 = 4;
type Patch = [[u8; 16]; 16];

/// The shade of a sample with this share of its cells alive. Rounding up keeps a lone cell from vanishing.
fn shade(density: f32) -> u8 {
    1 + (density * 254.0) as u8
}

struct Painter<'a> {
    store: &'a mut Store,
    window: &'a Window,
    samples: &'a mut [u8],
    patches: Vec<Patch>,
    patch_numbers: FxHashMap<Id, usize>,
}

impl Painter<'_> {
    /// Draws a node whose top left sample is at `(x, y)`.
    fn draw(&mut self, id: Id, level: u32, x: i64, y: i64) {
        let levels = level.saturating_sub(self.window.scale);
        let side = 1i64 << levels;
        let (width, height) = (i64::from(self.window.width), i64::from(self.window.height));
        if id.is_empty() || x >= width || y >= height || x + side <= 0 || y + side <= 0 {
            return;
        }
        if levels > PATCH_LEVELS {
            for (child, (column, row)) in self.store.children(id).into_iter().zip(QUARTERS) {
                self.draw(
                    child,
                    level - 1,
                    x + column as i64 * side / 2,
                    y + row as i64 * side / 2,
                );
            }
            return;
        }
        let number = *self.patch_numbers.entry(id).or_insert_with(|| {
            let mut patch = Patch::default();
            fill_patch(self.store, &mut patch, id, level, self.window.scale, (0, 0));
            self.patches.push(patch);
            self.patches.len() - 1
        });
        let columns = (-x).max(0) as usize..side.min(width - x) as usize;
        for row in (-y).max(0)..side.min(height - y) {
            let start = ((y + row) * width + x.max(0)) as usize;
            let source = &self.patches[number][row as usize];
            // A copy of known length is one vector move.
            if columns.len() == 16 {
                self.samples[start..][..16].copy_from_slice(source);
            } else {
                self.samples[start..][..columns.len()].copy_from_slice(&source[columns.clone()]);
            }
        }
    }
}

fn fill_patch(
    store: &mut Store,
    patch: &mut Patch,
    id: Id,
    level: u32,
    scale: u32,
    (x, y): (usize, usize),
) {
    if id.is_empty() {
    } else if level <= scale {
        let density = store.mass(id, level).density(level);
        // A quarter of the root can be smaller than a sample, whose other cells are then dead.
        patch[y][x] = shade(density * 0.25f32.powi((scale - level) as i32));
    } else if level > LEAF_LEVEL {
        let half = 1 << (level - 1 - scale);
        for (child, (column, row)) in store.children(id).into_iter().zip(QUARTERS) {
            fill_patch(store, patch, child, level - 1, scale, (x + column * half, y + row * half));
        }
    } else if scale == 0 {
        for bit in 0..store.plane_count() {
            for (samples, row) in patch.iter_mut().zip(store.leaf_plane(id, bit)) {
                let [left, right] = row.to_le_bytes().map(|cells| spread(cells) << bit);
                *samples =
                    (u128::from_le_bytes(*samples) | u128::from(left) | u128::from(right) << 64)
                        .to_le_bytes();
            }
        }
    } else {
        let side = 1 << scale;
        for (samples, rows) in patch[y..].iter_mut().zip(store.occupied(id).chunks_exact(side)) {
            // Stacked four to a word, the rows of a sample are counted in one or two operations.
            let stack =
                |rows: &[u16]| rows.iter().fold(0, |word, &row| word << 16 | u64::from(row));
            let (upper, lower) = (stack(&rows[..side / 2]), stack(&rows[side / 2..]));
            for (column, sample) in samples[x..][..16 >> scale].iter_mut().enumerate() {
                let mask = (((1 << side) - 1) * 0x0001_0001_0001_0001u64) << (column * side);
                let cells = (upper & mask).count_ones() + (lower & mask).count_ones();
                *sample = (cells.min(1) + ((cells * 254) >> (2 * scale))) as u8;
            }
        }
    }
}

/// Eight bits as eight bytes, the lowest first.
fn spread(bits: u8) -> u64 {
    let picked = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (picked + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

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
                self.add(
                    child,
                    level - 1,
                    x + column as i128 * size / 2,
                    y + row as i128 * size / 2,
                );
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
            return self
                .store
                .population(id, level, &mut self.large_populations)
                .to_u64()
                .unwrap_or(u64::MAX);
        }
        if let Some(&count) = self.parts.get(&(id, part)) {
            return count;
        }
        let count = self.store.children(id).into_iter().zip(QUARTERS).fold(
            0u64,
            |count, (child, (column, row))| {
                let (x, y) = (column as i128 * size / 2, row as i128 * size / 2);
                count.saturating_add(self.count(
                    child,
                    level - 1,
                    [left - x, top - y, right - x, bottom - y],
                ))
            },
        );
        // A long edge through a repeating pattern cuts the same large nodes again and again.
        if level > 7 {
            self.parts.insert((id, part), count);
        }
        count
    }
}

impl Tree {
    /// One byte a sample: a state at scale 0, and otherwise 0 for empty or a shade from 1 to 255.
    pub fn rasterise(self, store: &mut Store, window: &Window, samples: &mut Vec<u8>) {
        samples.clear();
        samples.resize(window.width as usize * window.height as usize, 0);
        let edge = |start: &BigInt, samples: u32| (start + samples) << window.scale;
        let (right, bottom) =
            (edge(&window.left, window.width) - 1, edge(&window.top, window.height) - 1);
        let (level, nodes) = self
            .cover(store, &Rect::new(edge(&window.left, 0), edge(&window.top, 0), right, bottom));
        let mut painter = Painter {
            store,
            window,
            samples,
            patches: Vec::new(),
            patch_numbers: FxHashMap::default(),
        };
        for (x, y, id) in nodes {
            if let (Some(x), Some(y)) = ((x >> window.scale).to_i64(), (y >> window.scale).to_i64())
            {
                painter.draw(id, level, x, y);
            }
        }
    }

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
