//! Edits of whole regions. Each visits a distinct node once, so its cost follows the tree and not the population.

use super::{MAX_LEVEL, QUARTERS, Tree};
use crate::life::error::{Result, UniverseError};
use crate::life::geometry::{Rect, Symmetry};
use crate::life::store::{Id, LEAF_LEVEL, Leaf, Plane, Quad, Store, column_span};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// What a node becomes: another node, or the join of what four smaller questions give.
enum Rewrite<K> {
    Done(Id),
    Split([K; 4]),
}

/// The memoised recursion behind every edit. `step` must answer `Done` at the leaves.
fn rewrite<K: Copy + Eq + Hash>(
    store: &mut Store,
    key: K,
    level: u32,
    mut step: impl FnMut(&mut Store, K, u32) -> Rewrite<K>,
) -> Result<Tree> {
    fn visit<K: Copy + Eq + Hash>(
        store: &mut Store,
        key: K,
        level: u32,
        step: &mut dyn FnMut(&mut Store, K, u32) -> Rewrite<K>,
        memo: &mut FxHashMap<(K, u32), Id>,
    ) -> Result<Id> {
        let parts = match step(store, key, level) {
            Rewrite::Done(id) => return Ok(id),
            Rewrite::Split(parts) => parts,
        };
        if let Some(&id) = memo.get(&(key, level)) {
            return Ok(id);
        }
        store.check_budget()?;
        // Many questions can have one answer, so the memo can outgrow the tree.
        if memo.len() * size_of::<(K, u32, Id)>() > store.budget() / 4 {
            return Err(store.out_of_memory());
        }
        let mut children = [Id::EMPTY; 4];
        for (child, part) in children.iter_mut().zip(parts) {
            *child = visit(store, part, level - 1, step, memo)?;
        }
        let id = store.join(children);
        memo.insert((key, level), id);
        Ok(id)
    }
    Ok(Tree { root: visit(store, key, level, &mut step, &mut FxHashMap::default())?, level })
}

/// What `Tree::painted` does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paint {
    /// Gives this state to the cells in the area.
    Inside(u8),
    ClearOutside,
}

/// How a node lies against an interval of one axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Overlap {
    None,
    /// Whether the interval's first cell, and its last, fall in the node. With neither, the node is all inside.
    Some {
        first: bool,
        last: bool,
    },
}

/// An interval of one axis, counted from the root's edge: the bits of each end spell its path down the tree.
struct Interval {
    first: BigUint,
    last: BigUint,
}

impl Interval {
    const WHOLE: Overlap = Overlap::Some { first: false, last: false };

    fn in_half(&self, overlap: Overlap, level: u32, half: usize) -> Overlap {
        let Overlap::Some { first, last } = overlap else { return Overlap::None };
        let half_of = |end: &BigUint| usize::from(end.bit(u64::from(level - 1)));
        if (first && half < half_of(&self.first)) || (last && half > half_of(&self.last)) {
            return Overlap::None;
        }
        Overlap::Some {
            first: first && half == half_of(&self.first),
            last: last && half == half_of(&self.last),
        }
    }

    fn in_leaf(&self, overlap: Overlap) -> u16 {
        let Overlap::Some { first, last } = overlap else { return 0 };
        column_span(
            if first { within_leaf(&self.first) } else { 0 },
            if last { within_leaf(&self.last) } else { 15 },
        )
    }
}

fn within_leaf(offset: &BigUint) -> u32 {
    offset.iter_u32_digits().next().unwrap_or(0) % 16
}

/// The least level whose root reaches `distance` cells from the origin.
fn level_spanning<'a>(distances: impl IntoIterator<Item = &'a BigInt>) -> Result<u32> {
    let bits = distances.into_iter().map(BigInt::bits).max().unwrap_or(0);
    if bits < MAX_LEVEL.into() { Ok(bits as u32 + 1) } else { Err(UniverseError::TooLarge) }
}

impl Tree {
    pub fn painted(mut self, store: &mut Store, area: &Rect, paint: Paint) -> Result<Tree> {
        if matches!(paint, Paint::Inside(1..)) {
            self = self.grown_to(
                store,
                level_spanning([&area.left, &area.top, &area.right, &area.bottom])?,
            )?;
        }
        let extent = self.extent();
        let Some(area) = area.intersection(&extent) else {
            return Ok(if paint == Paint::ClearOutside { Tree::EMPTY } else { self });
        };
        let offset = |place: &BigInt| (place - &extent.left).into_parts().1;
        let columns = Interval { first: offset(&area.left), last: offset(&area.right) };
        let rows = Interval { first: offset(&area.top), last: offset(&area.bottom) };
        let both_ends = Overlap::Some { first: true, last: true };
        rewrite(
            store,
            (self.root, both_ends, both_ends),
            self.level,
            |store, (id, across, down), level| {
                let outside = across == Overlap::None || down == Overlap::None;
                let inside = across == Interval::WHOLE && down == Interval::WHOLE;
                match paint {
                    Paint::Inside(_) if outside => Rewrite::Done(id),
                    Paint::Inside(0) if inside || id.is_empty() => Rewrite::Done(Id::EMPTY),
                    Paint::ClearOutside if outside || id.is_empty() => Rewrite::Done(Id::EMPTY),
                    Paint::ClearOutside if inside => Rewrite::Done(id),
                    _ if level == LEAF_LEVEL => {
                        let mut leaf = store.leaf(id);
                        for y in 0..16 {
                            let covered = if rows.in_leaf(down) >> y & 1 == 1 {
                                columns.in_leaf(across)
                            } else {
                                0
                            };
                            match paint {
                                Paint::Inside(state) => leaf.paint(covered, y, state),
                                Paint::ClearOutside => leaf.paint(!covered, y, 0),
                            }
                        }
                        Rewrite::Done(store.add_leaf(&leaf.0))
                    }
                    _ => {
                        // What is painted over does not matter, and forgetting it makes all such nodes one question.
                        let children = store.children(if inside { Id::EMPTY } else { id });
                        Rewrite::Split(std::array::from_fn(|quarter| {
                            let (column, row) = QUARTERS[quarter];
                            (
                                children[quarter],
                                columns.in_half(across, level, column),
                                rows.in_half(down, level, row),
                            )
                        }))
                    }
                }
            },
        )
    }

    pub fn translated(self, store: &mut Store, dx: &BigInt, dy: &BigInt) -> Result<Tree> {
        if self.root.is_empty() || (dx.bits() == 0 && dy.bits() == 0) {
            return Ok(self);
        }
        // The result is a window, one level down, on the tree with a wide enough margin.
        let level = self.level.max(level_spanning([dx, dy])?) + 1;
        let wide = self.grown_to(store, level + 1)?;
        let offset = |shift: &BigInt| ((BigInt::from(1) << (level - 1)) - shift).into_parts().1;
        let (x, y) = (offset(dx), offset(dy));
        rewrite(store, store.children(wide.root), level, |store, quad: Quad, level| {
            let aligned = |offset: &BigUint| {
                offset.trailing_zeros().is_none_or(|zeros| zeros >= level.into())
            };
            if quad == [Id::EMPTY; 4] || (aligned(&x) && aligned(&y)) {
                return Rewrite::Done(quad[0]);
            }
            if level == LEAF_LEVEL {
                return Rewrite::Done(store.leaf_window(quad, within_leaf(&x), within_leaf(&y)));
            }
            let parts = quad.map(|id| store.children(id));
            let part = |x: usize, y: usize| parts[x / 2 + y / 2 * 2][x % 2 + y % 2 * 2];
            let (left, top) =
                (usize::from(x.bit((level - 1).into())), usize::from(y.bit((level - 1).into())));
            Rewrite::Split(
                QUARTERS.map(|(x, y)| QUARTERS.map(|(dx, dy)| part(left + x + dx, top + y + dy))),
            )
        })
    }

    pub fn transformed(self, store: &mut Store, symmetry: Symmetry) -> Result<Tree> {
        let order = match symmetry {
            Symmetry::FlipX => [1, 0, 3, 2],
            Symmetry::FlipY => [2, 3, 0, 1],
            Symmetry::Transpose => [0, 2, 1, 3],
        };
        let reflect = |plane: &Plane| -> Plane {
            std::array::from_fn(|y| match symmetry {
                Symmetry::FlipX => plane[y].reverse_bits(),
                Symmetry::FlipY => plane[15 - y],
                Symmetry::Transpose => (0..16).map(|x| (plane[x] >> y & 1) << x).sum(),
            })
        };
        rewrite(store, self.root, self.level, |store, id, level| match level {
            _ if id.is_empty() => Rewrite::Done(id),
            LEAF_LEVEL => {
                let mut leaf = store.leaf(id);
                leaf.0[..store.plane_count()].iter_mut().for_each(|plane| *plane = reflect(plane));
                Rewrite::Done(store.add_leaf(&leaf.0))
            }
            _ => Rewrite::Split(order.map(|quarter| store.children(id)[quarter])),
        })
    }

    /// This tree with the cells of `top`, where they are not 0.
    pub fn overlaid(self, store: &mut Store, top: Tree) -> Result<Tree> {
        let level = self.level.max(top.level);
        let roots = (self.grown_to(store, level)?.root, top.grown_to(store, level)?.root);
        rewrite(store, roots, level, |store, (below, above), level| match level {
            _ if above.is_empty() => Rewrite::Done(below),
            _ if below.is_empty() || below == above => Rewrite::Done(above),
            LEAF_LEVEL => {
                let (below, above, hidden) =
                    (store.leaf(below), store.leaf(above), store.occupied(above));
                let planes: [Plane; 8] = std::array::from_fn(|bit| {
                    std::array::from_fn(|y| below.0[bit][y] & !hidden[y] | above.0[bit][y])
                });
                Rewrite::Done(store.add_leaf(&planes))
            }
            _ => Rewrite::Split(std::array::from_fn(|i| {
                (store.children(below)[i], store.children(above)[i])
            })),
        })
    }

    /// A copy, in `store`, of this tree of `source`, less the cells whose state is `states` or more.
    pub fn copied(self, source: &Store, store: &mut Store, states: u16) -> Result<Tree> {
        rewrite(store, self.root, self.level, |store, id, level| match level {
            _ if id.is_empty() => Rewrite::Done(id),
            LEAF_LEVEL => {
                let mut leaf = source.leaf(id);
                if 1 << source.plane_count() > states {
                    drop_states_from(&mut leaf, states);
                }
                Rewrite::Done(store.add_leaf(&leaf.0))
            }
            _ => Rewrite::Split(source.children(id)),
        })
    }
}

fn drop_states_from(leaf: &mut Leaf, states: u16) {
    for y in 0..16 {
        let surplus =
            (0..16).filter(|&x| u16::from(leaf.state(x, y)) >= states).map(|x| 1 << x).sum();
        leaf.paint(surplus, y, 0);
    }
}

impl Store {
    /// The leaf whose top left cell is at `(x, y)` in a square of four leaves.
    pub fn leaf_window(&mut self, quad: Quad, x: u32, y: u32) -> Id {
        let mut leaf = Leaf::default();
        for bit in 0..self.plane_count() {
            let [nw, ne, sw, se] = quad.map(|id| self.leaf_plane(id, bit));
            let mut rows = [0; 32];
            for row in 0..16 {
                rows[row] = ((u32::from(nw[row]) | u32::from(ne[row]) << 16) >> x) as u16;
                rows[row + 16] = ((u32::from(sw[row]) | u32::from(se[row]) << 16) >> x) as u16;
            }
            leaf.0[bit].copy_from_slice(&rows[y as usize..][..16]);
        }
        self.add_leaf(&leaf.0)
    }
}
