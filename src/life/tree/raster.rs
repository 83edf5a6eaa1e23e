//! Rasterises a tree. The walk stops at nodes the size of a sample, so the cost does not depend on the population.

use super::{QUARTERS, Tree};
use crate::life::geometry::Window;
use crate::life::store::{Id, LEAF_LEVEL, Store};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

/// A patch is a node 16 samples square. Each distinct one is drawn once, and copied after that.
const PATCH_LEVELS: u32 = 4;
type Patch = [[u8; 16]; 16];

/// No more than this many, which take 4 MiB, are carried from one picture to the next.
const MAX_PATCHES: usize = 1 << 14;

/// The patches of one store's latest pictures. The next picture is likely to show mostly the same nodes.
#[derive(Default)]
pub(crate) struct Patches {
    drawn: Vec<Patch>,
    numbers: FxHashMap<Id, usize>,
    scale: u32,
    /// The store's count of garbage collections when the patches were drawn.
    collections: u64,
}

impl Patches {
    fn drop_stale(&mut self, store: &Store, scale: u32) {
        let collections = store.collections();
        if (scale, collections) != (self.scale, self.collections) || self.drawn.len() > MAX_PATCHES
        {
            self.drawn.clear();
            self.numbers.clear();
            (self.scale, self.collections) = (scale, collections);
        }
    }

    fn of(&mut self, store: &mut Store, id: Id, level: u32) -> &Patch {
        let number = *self.numbers.entry(id).or_insert_with(|| {
            let mut patch = Patch::default();
            fill_patch(store, &mut patch, id, level, self.scale, (0, 0));
            self.drawn.push(patch);
            self.drawn.len() - 1
        });
        &self.drawn[number]
    }
}

/// The shade of a sample with this share of its cells alive. Rounding up keeps a lone cell from vanishing.
fn shade(density: f32) -> u8 {
    1 + (density * 254.0) as u8
}

struct Painter<'a> {
    store: &'a mut Store,
    window: &'a Window,
    samples: &'a mut [u8],
    patches: &'a mut Patches,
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
                let (dx, dy) = (column as i64 * side / 2, row as i64 * side / 2);
                self.draw(child, level - 1, x + dx, y + dy);
            }
            return;
        }
        let patch = self.patches.of(self.store, id, level);
        if side == 16 && x >= 0 && y >= 0 && x + side <= width && y + side <= height {
            let rows = self.samples[(y * width + x) as usize..].chunks_mut(width as usize);
            // A copy of known length is one vector move.
            return rows.zip(patch).for_each(|(row, source)| row[..16].copy_from_slice(source));
        }
        let columns = (-x).max(0) as usize..side.min(width - x) as usize;
        for row in (-y).max(0)..side.min(height - y) {
            let start = ((y + row) * width + x.max(0)) as usize;
            self.samples[start..][..columns.len()]
                .copy_from_slice(&patch[row as usize][columns.clone()]);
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
        let density = store.cached_population(id, level).density(level);
        // A quarter of the root can be smaller than a sample, whose other cells are then dead.
        patch[y][x] = shade(density * 0.25f32.powi((scale - level) as i32));
    } else if level > LEAF_LEVEL {
        let half = 1 << (level - 1 - scale);
        for (child, (column, row)) in store.children(id).into_iter().zip(QUARTERS) {
            fill_patch(store, patch, child, level - 1, scale, (x + column * half, y + row * half));
        }
    } else if scale == 0 {
        *patch = store.states(id);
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

impl Tree {
    /// One byte a sample: a state at scale 0, and otherwise 0 for empty or a shade from 1 to 255.
    pub fn rasterise(
        self,
        store: &mut Store,
        patches: &mut Patches,
        window: &Window,
        samples: &mut Vec<u8>,
    ) {
        samples.clear();
        samples.resize(window.width as usize * window.height as usize, 0);
        let (level, nodes) = self.cover(store, &window.area());
        patches.drop_stale(store, window.scale);
        let mut painter = Painter { store, window, samples, patches };
        for (x, y, id) in nodes {
            if let (Some(x), Some(y)) = ((x >> window.scale).to_i64(), (y >> window.scale).to_i64())
            {
                painter.draw(id, level, x, y);
            }
        }
    }
}
