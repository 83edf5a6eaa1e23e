//! Listing the cells of a tree, in reading order.

use super::Tree;
use crate::life::error::{MAX_LISTED_CELLS, Result, UniverseError};
use crate::life::geometry::{Rect, Run};
use crate::life::store::{Id, LEAF_LEVEL, Store};
use num_traits::ToPrimitive;

/// Equal nodes side by side. Positions are counted from the area's corner and wrap: a node may start outside the
/// area, but its cells never do.
#[derive(Clone, Copy)]
struct Stretch {
    x: u64,
    id: Id,
    count: u64,
}

/// The non-empty nodes of one level in a row. Equal neighbours share a stretch, so even a very long line is short.
type Band = Vec<Stretch>;

fn extend(band: &mut Band, level: u32, next: Stretch) {
    match band.last_mut() {
        _ if next.id.is_empty() => {}
        Some(last) if last.id == next.id && last.x.wrapping_add(last.count << level) == next.x => {
            last.count += next.count
        }
        _ => band.push(next),
    }
}

struct Lister<'a> {
    store: &'a Store,
    visit: &'a mut dyn FnMut(Run),
    /// The last run, which the next leaf may yet extend.
    open: Option<Run>,
}

impl Lister<'_> {
    fn list(&mut self, band: &Band, level: u32, y: u64) {
        if level == LEAF_LEVEL {
            return self.list_leaves(band, y);
        }
        let half = 1u64 << (level - 1);
        for (quarter, y) in [(0, y), (2, y.wrapping_add(half))] {
            let mut halves = Band::new();
            for &Stretch { x, id, count } in band {
                let pair = &self.store.children(id)[quarter..][..2];
                let (parts, each) =
                    if pair[0] == pair[1] { (1, 2 * count) } else { (2 * count, 1) };
                for part in 0..parts {
                    let (x, id) = (x.wrapping_add(part * half), pair[part as usize % 2]);
                    extend(&mut halves, level - 1, Stretch { x, id, count: each });
                }
            }
            if !halves.is_empty() {
                self.list(&halves, level - 1, y);
            }
        }
    }

    fn list_leaves(&mut self, band: &Band, top: u64) {
        let store = self.store;
        for row in 0..16 {
            let y = top.wrapping_add(row as u64);
            for &Stretch { x: start, id: leaf, count } in band {
                let planes = || {
                    (0..store.plane_count()).map(|bit| u32::from(store.leaf_plane(leaf, bit)[row]))
                };
                let occupied = planes().fold(0, |cells, plane| cells | plane);
                for index in (0..count).take_while(|_| occupied != 0) {
                    let (left, mut cells) = (start.wrapping_add(index << LEAF_LEVEL), occupied);
                    while cells != 0 {
                        let x = cells.trailing_zeros();
                        let state = planes()
                            .rev()
                            .fold(0, |state, plane| state << 1 | (plane >> x & 1) as u8);
                        let like_first =
                            |plane: u32| if plane >> x & 1 == 1 { plane } else { !plane };
                        let alike = planes().map(like_first).fold(cells, |all, plane| all & plane);
                        let length = (alike >> x).trailing_ones();
                        cells &= u32::MAX << (x + length);
                        let x = left.wrapping_add(x.into());
                        self.add(Run { x, y, length: length.into(), state });
                    }
                }
            }
        }
    }

    fn add(&mut self, run: Run) {
        match &mut self.open {
            Some(open)
                if (open.x + open.length, open.y, open.state) == (run.x, run.y, run.state) =>
            {
                open.length += run.length;
            }
            open => open.replace(run).into_iter().for_each(&mut self.visit),
        }
    }
}

impl Tree {
    /// Refuses a tree that `for_each_run` should not be given.
    pub fn check_listable(self, store: &mut Store, area: &Rect) -> Result<()> {
        let population = store.cached_population(self.root, self.level).exact();
        let is_listable = population.is_some_and(|cells| cells <= MAX_LISTED_CELLS)
            && area.width().max(area.height()).bits() < 64;
        if is_listable { Ok(()) } else { Err(UniverseError::TooManyCells) }
    }

    /// Visits the runs of a tree that has no cell outside `area`, with positions counted from the area's corner.
    pub fn for_each_run(self, store: &Store, area: &Rect, visit: &mut dyn FnMut(Run)) {
        let (level, nodes) = self.cover(store, area);
        let wrapped = |place: &num_bigint::BigInt| place.to_i128().unwrap_or(0) as u64;
        let mut lister = Lister { store, visit, open: None };
        for row in nodes.chunk_by(|a, b| a.1 == b.1) {
            let band = row.iter().map(|(x, _, id)| Stretch { x: wrapped(x), id: *id, count: 1 });
            lister.list(&band.collect(), level, wrapped(&row[0].1));
        }
        lister.open.into_iter().for_each(lister.visit);
    }
}
