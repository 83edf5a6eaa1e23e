//! Trees from scattered cells, bottom up.

use super::{MIN_LEVEL, Paint, Tree};
use crate::life::error::{Result, UniverseError};
use crate::life::geometry::Rect;
use crate::life::store::{Id, LEAF_LEVEL, Plane, Quad, Store, column_span, paint_row};
use rustc_hash::FxHashMap;

/// From this length on, a run is cheaper to paint on the finished tree than leaf by leaf.
const LONG_RUN: u64 = 1 << 14;

/// Roughly what a leaf takes in `Canvas::places` and `Canvas::numbers`.
const PLACE_BYTES: usize = 64;

/// The tree of nodes of one level, each given with its position in units of its own side.
pub(crate) fn assemble(
    store: &mut Store,
    mut level: u32,
    mut nodes: Vec<((i64, i64), Id)>,
) -> Result<Tree> {
    let at_origin = |place: i64| (-1..=0).contains(&place);
    while level + 1 < MIN_LEVEL || !nodes.iter().all(|&((x, y), _)| at_origin(x) && at_origin(y)) {
        let mut parents: FxHashMap<(i64, i64), Quad> = FxHashMap::default();
        parents.reserve(nodes.len() / 3);
        for ((x, y), id) in nodes.drain(..) {
            parents.entry((x >> 1, y >> 1)).or_default()[((x & 1) + 2 * (y & 1)) as usize] = id;
        }
        for (place, quad) in parents {
            store.check_budget()?;
            nodes.push((place, store.join(quad)));
        }
        level += 1;
    }
    let mut quad = [Id::EMPTY; 4];
    for ((x, y), id) in nodes {
        quad[(x + 1 + 2 * (y + 1)) as usize] = id;
    }
    Ok(Tree { root: store.join(quad), level: level + 1 }.trimmed(store))
}

/// Leaves that are not yet in the store, on which runs of cells are painted in any order.
#[derive(Default)]
pub(crate) struct Canvas {
    /// The leaves' places and planes, in the order of their first use.
    places: Vec<(i64, i64)>,
    planes: Vec<Plane>,
    numbers: FxHashMap<(i64, i64), usize>,
    /// The leaf that was used last. A file's next run is usually in that or the next.
    last: usize,
    long_runs: Vec<(Rect, u8)>,
    plane_count: usize,
    budget: usize,
}

impl Canvas {
    pub fn new(store: &Store) -> Self {
        Self { plane_count: store.plane_count(), budget: store.budget(), ..Self::default() }
    }

    /// Paints the cells `first..=last` of row `y`.
    #[inline]
    pub fn paint(&mut self, mut first: i64, last: i64, y: i64, state: u8) -> Result<()> {
        if last.abs_diff(first) >= LONG_RUN {
            self.long_runs.push((Rect::new(first, y, last, y), state));
            return self.check_budget();
        }
        loop {
            let end = last.min(first | 15);
            self.paint_in_leaf(first, y, column_span(first as u32 % 16, end as u32 % 16), state)?;
            if end == last {
                return Ok(());
            }
            first = end + 1;
        }
    }

    /// Gives state 1 to the cell at `x + i` for each bit `i` of `cells`.
    pub fn paint_live(&mut self, mut x: i64, y: i64, cells: u64) -> Result<()> {
        let mut cells = u128::from(cells) << (x & 15);
        while cells != 0 {
            if cells as u16 != 0 {
                self.paint_in_leaf(x, y, cells as u16, 1)?;
            }
            (x, cells) = (x.wrapping_add(16), cells >> 16);
        }
        Ok(())
    }

    /// Paints `columns` of row `y` in the leaf that holds `(x, y)`.
    #[inline(always)]
    fn paint_in_leaf(&mut self, x: i64, y: i64, columns: u16, state: u8) -> Result<()> {
        let place = (x >> LEAF_LEVEL, y >> LEAF_LEVEL);
        self.last += usize::from(self.places.get(self.last) != Some(&place));
        if self.places.get(self.last) != Some(&place) {
            self.move_to(place)?;
        }
        let start = self.last * self.plane_count;
        paint_row(&mut self.planes[start..][..self.plane_count], columns, y as usize % 16, state);
        Ok(())
    }

    #[inline(never)]
    fn move_to(&mut self, place: (i64, i64)) -> Result<()> {
        self.last = *self.numbers.entry(place).or_insert(self.places.len());
        if self.last == self.places.len() {
            self.places.push(place);
            self.planes.resize(self.places.len() * self.plane_count, Plane::default());
        }
        self.check_budget()
    }

    /// Allows half the budget, since the tree has yet to be built alongside these leaves.
    fn check_budget(&self) -> Result<()> {
        let loose = size_of_val(&self.planes[..]) + self.places.len() * PLACE_BYTES;
        let fits = loose + size_of_val(&self.long_runs[..]) <= self.budget / 2;
        if fits { Ok(()) } else { Err(UniverseError::OutOfMemory { budget: self.budget }) }
    }

    pub fn into_tree(self, store: &mut Store) -> Result<Tree> {
        drop(self.numbers);
        let leaves = self.planes.chunks(self.plane_count).map(|planes| store.add_leaf(planes));
        let leaves = self.places.into_iter().zip(leaves).collect();
        drop(self.planes);
        let mut tree = assemble(store, LEAF_LEVEL, leaves)?;
        for (run, state) in self.long_runs {
            let _pin = store.pin(tree.root);
            store.run_gc(&Vec::new, &mut || false)?;
            tree = tree.painted(store, &run, Paint::Inside(state))?;
        }
        Ok(tree)
    }
}
