//! Rasterises a tree. The walk stops at nodes the size of a sample, so the cost does not depend on the population.

use super::{QUARTERS, Tree};
use crate::life::geometry::Window;
use crate::life::store::{Id, LEAF_LEVEL, Plane, Store};
use bytemuck::cast;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use wide::{u8x16, u16x8};

/// A patch is a node 16 samples square. Each distinct one is drawn once, and copied after that.
const PATCH_LEVELS: u32 = 4;
type Patch = [[u8; 16]; 16];

/// No more than this many, which take 4 MiB, are carried from one picture to the next.
const MAX_PATCHES: usize = 1 << 14;

/// For samples of 2, 4 and 8 cells, what moves each one's part of a leaf's row to the top of the word.
const FIELDS: [[u16; 8]; 3] = [
    [1 << 14, 1 << 12, 1 << 10, 1 << 8, 1 << 6, 1 << 4, 1 << 2, 1],
    [1 << 12, 1 << 8, 1 << 4, 1, 0, 0, 0, 0],
    [1 << 8, 1, 0, 0, 0, 0, 0, 0],
];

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
        shade_leaf(store.occupied(id), scale, &mut patch[y..], x);
    }
}

/// Adds a leaf's samples at a scale from 1 to 3 to some rows that are still empty there, from column `x` on.
#[inline(always)]
fn shade_leaf(cells: Plane, scale: u32, rows: &mut [[u8; 16]], x: usize) {
    // Each row's cells are first counted in fields as wide as a sample.
    let mut halves: [u16x8; 2] = cast(cells);
    for (round, mask) in (0..scale).zip([0x5555, 0x3333, 0x0f0f].map(u16x8::splat)) {
        halves.iter_mut().for_each(|it| *it = (*it & mask) + (*it >> (1u32 << round) & mask));
    }
    // A multiplication then moves each lane's own field to its top.
    let (side, multipliers) = (1u32 << scale, u16x8::from_array(FIELDS[scale as usize - 1]));
    let field = |&row: &u16| (u16x8::splat(row) * multipliers) >> (16 - side);
    for (samples, counts) in rows.iter_mut().zip(cast::<_, Plane>(halves).chunks(side as usize)) {
        let cells = counts.iter().map(field).fold(u16x8::ZERO, |sum, count| sum + count);
        let shades = cells.min(u16x8::ONE) + ((cells * u16x8::splat(254)) >> (2 * scale));
        let [shades, _]: [u64; 2] = cast(u8x16::narrow_i16x8(cast(shades), cast(shades)));
        let samples = &mut samples.as_chunks_mut().0[x / 8 % 2];
        *samples = (u64::from_le_bytes(*samples) | shades << (x % 8 * 8)).to_le_bytes();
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
