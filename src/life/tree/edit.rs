//! Edits of whole regions. Each visits a distinct node once, so its cost follows the tree and not the population.

use super::{MAX_LEVEL, QUARTERS, Tree};
use crate::life::error::{Result, UniverseError};
use crate::life::geometry::{Rect, Transform};
use crate::life::plane::{States, pack, unpack};
use crate::life::store::{Id, LEAF_LEVEL, Leaf, Plane, Quad, Store, column_span};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// What a key is rewritten to: a finished node, or four keys for the quarters that are joined.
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
        // Many keys can give the same node, so the memo can outgrow the tree.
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

/// Rewrites several trees into one, node by node. `finish` gives `None` to go on to the nodes' quarters.
fn combine<const N: usize>(
    store: &mut Store,
    trees: [Tree; N],
    mut finish: impl FnMut(&mut Store, [Id; N], u32) -> Option<Id>,
) -> Result<Tree> {
    let level = trees.iter().fold(0, |level, tree| tree.level.max(level));
    let mut roots = [Id::EMPTY; N];
    for (root, tree) in roots.iter_mut().zip(trees) {
        *root = tree.grown_to(store, level)?.root;
    }
    rewrite(store, roots, level, |store, ids, level| match finish(store, ids, level) {
        Some(id) => Rewrite::Done(id),
        None => Rewrite::Split(std::array::from_fn(|i| ids.map(|id| store.children(id)[i]))),
    })
}

/// The cells of the leaf `above`, and those of `below` that they do not hide.
fn overlaid_leaf(store: &Store, below: Id, above: Id) -> [Plane; 8] {
    let (hidden, below, above) = (store.occupied(above), store.leaf(below).0, store.leaf(above).0);
    std::array::from_fn(|bit| std::array::from_fn(|y| below[bit][y] & !hidden[y] | above[bit][y]))
}

/// What `Tree::painted` does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paint {
    /// Gives this state to the cells in the area.
    Inside(u8),
    ClearOutside,
}

/// How a node overlaps an interval of one axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Overlap {
    None,
    /// Whether the interval's first cell, and its last, fall in the node. With neither, the node is all inside.
    Some {
        first: bool,
        last: bool,
    },
}

/// An interval of one axis, counted from the root's edge, so that the bits of each end are its path down the tree.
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
            let level = level_spanning([&area.left, &area.top, &area.right, &area.bottom])?;
            self = self.grown_to(store, level)?;
        }
        let extent = self.extent();
        let Some(area) = area.intersection(&extent) else {
            return Ok(if paint == Paint::ClearOutside { Tree::EMPTY } else { self });
        };
        let offset = |place: &BigInt| (place - &extent.left).into_parts().1;
        let columns = Interval { first: offset(&area.left), last: offset(&area.right) };
        let rows = Interval { first: offset(&area.top), last: offset(&area.bottom) };
        let both_ends = Overlap::Some { first: true, last: true };
        let root = (self.root, both_ends, both_ends);
        rewrite(store, root, self.level, |store, (id, across, down), level| {
            let outside = across == Overlap::None || down == Overlap::None;
            let inside = across == Interval::WHOLE && down == Interval::WHOLE;
            match paint {
                Paint::Inside(_) if outside => Rewrite::Done(id),
                Paint::Inside(0) if inside || id.is_empty() => Rewrite::Done(Id::EMPTY),
                Paint::ClearOutside if outside || id.is_empty() => Rewrite::Done(Id::EMPTY),
                Paint::ClearOutside if inside => Rewrite::Done(id),
                _ if level == LEAF_LEVEL => {
                    let mut leaf = store.leaf(id);
                    let (columns, rows) = (columns.in_leaf(across), rows.in_leaf(down));
                    for y in 0..16 {
                        let covered = if rows >> y & 1 == 1 { columns } else { 0 };
                        match paint {
                            Paint::Inside(state) => leaf.paint(covered, y, state),
                            Paint::ClearOutside => leaf.paint(!covered, y, 0),
                        }
                    }
                    Rewrite::Done(store.add_leaf(&leaf.0))
                }
                _ => {
                    // Treat cells that are painted over as empty, so that all such nodes have one key.
                    let children = store.children(if inside { Id::EMPTY } else { id });
                    Rewrite::Split(std::array::from_fn(|quarter| {
                        let (column, row) = QUARTERS[quarter];
                        let across = columns.in_half(across, level, column);
                        (children[quarter], across, rows.in_half(down, level, row))
                    }))
                }
            }
        })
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
        let zeros = [&x, &y].map(|offset| offset.trailing_zeros().unwrap_or(u64::MAX));
        let is_aligned = |level: u32| zeros.map(|zeros| zeros >= level.into());
        rewrite(store, store.children(wide.root), level, |store, quad: Quad, level| {
            if quad == [Id::EMPTY; 4] || is_aligned(level) == [true; 2] {
                return Rewrite::Done(quad[0]);
            }
            if level == LEAF_LEVEL {
                return Rewrite::Done(store.leaf_window(quad, within_leaf(&x), within_leaf(&y)));
            }
            let parts = quad.map(|id| store.children(id));
            let part = |x: usize, y: usize| parts[x / 2 + y / 2 * 2][x % 2 + y % 2 * 2];
            let (left, top) =
                (usize::from(x.bit((level - 1).into())), usize::from(y.bit((level - 1).into())));
            // Clearing the parts that the window does not reach makes more keys equal.
            let [across, down] = is_aligned(level - 1).map(|is_aligned| usize::from(!is_aligned));
            Rewrite::Split(QUARTERS.map(|(x, y)| {
                QUARTERS.map(|(dx, dy)| match dx <= across && dy <= down {
                    true => part(left + x + dx, top + y + dy),
                    false => Id::EMPTY,
                })
            }))
        })
    }

    /// Fills the root's square by repeating the rows near the middle every `period` rows. Those must already repeat,
    /// above and below the middle, for at least a leaf's height and the period rounded up to a power of two.
    pub fn repeated_down(self, store: &mut Store, period: u32) -> Result<Tree> {
        let (period, band) =
            (u64::from(period), period.next_power_of_two().ilog2().max(LEAF_LEVEL));
        let powers = std::iter::successors(Some(1 % period), |power| Some(2 * power % period));
        let powers: Vec<u64> = powers.take(self.level as usize).collect();
        let [nw, ne, sw, se] = store.children(self.root);
        let halves = [[Id::EMPTY, Id::EMPTY, nw, ne], [sw, se, Id::EMPTY, Id::EMPTY]];
        let [above, below] = halves.map(|quad| store.join(quad));
        // A key is two nodes, one above the other, and the row of the upper at which the result starts. Above level
        // `band`, they are the two beside the middle line, and the row refers to their parts of level `band`.
        let row = (powers[band as usize] + period - powers[self.level as usize - 1]) % period;
        rewrite(store, (above, below, row), self.level, |store, (above, below, row), level| {
            if above.max(below).is_empty() || (row == 0 && level <= band) {
                return Rewrite::Done(above);
            }
            if level == LEAF_LEVEL {
                let quad = [above, Id::EMPTY, below, Id::EMPTY];
                return Rewrite::Done(store.leaf_window(quad, 0, row as u32));
            }
            let (above, below) = (store.children(above), store.children(below));
            Rewrite::Split(QUARTERS.map(|(column, half)| {
                let stack = [above[column], above[2 + column], below[column], below[2 + column]];
                if level > band {
                    let row = (row + half as u64 * powers[level as usize - 1]) % period;
                    return (stack[1], stack[2], row);
                }
                let first = half + (row >> (level - 1)) as usize;
                (stack[first], stack[first + 1], row % (1 << (level - 1)))
            }))
        })
    }

    /// Rotates or reflects about the root's centre, so that a flip takes `x` to `-1 - x`.
    pub fn transformed(self, store: &mut Store, transform: Transform) -> Result<Tree> {
        let Transform { transposes, flips_x, flips_y } = transform;
        let order = QUARTERS.map(|(column, row)| {
            let (column, row) = (column ^ usize::from(flips_x), row ^ usize::from(flips_y));
            if transposes { 2 * column + row } else { 2 * row + column }
        });
        let reflect = |plane: &Plane| -> Plane {
            std::array::from_fn(|y| {
                let y = if flips_y { 15 - y } else { y };
                let column = || (0..16).map(|x| (plane[x] >> y & 1) << x).sum();
                let row = if transposes { column() } else { plane[y] };
                if flips_x { row.reverse_bits() } else { row }
            })
        };
        rewrite(store, self.root, self.level, |store, id, level| match level {
            _ if id.is_empty() || transform == Transform::IDENTITY => Rewrite::Done(id),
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
        combine(store, [self, top], |store, [below, above], level| match level {
            _ if above.is_empty() => Some(below),
            _ if below.is_empty() || below == above => Some(above),
            LEAF_LEVEL => Some(store.add_leaf(&overlaid_leaf(store, below, above))),
            _ => None,
        })
    }

    /// The cells whose states are the same in both trees if `same` is set. Otherwise the rest, with `top`'s in front.
    pub fn compared(self, store: &mut Store, top: Tree, same: bool) -> Result<Tree> {
        combine(store, [self, top], |store, [below, above], level| match level {
            _ if below == above => Some(if same { below } else { Id::EMPTY }),
            _ if above.is_empty() => Some(if same { above } else { below }),
            _ if below.is_empty() => Some(if same { below } else { above }),
            LEAF_LEVEL => {
                let planes = overlaid_leaf(store, below, above);
                let (below, above) = (store.leaf(below).0, store.leaf(above).0);
                let kept: Plane = std::array::from_fn(|y| {
                    let differ = (0..8).fold(0, |row, bit| row | (below[bit][y] ^ above[bit][y]));
                    if same { !differ } else { differ }
                });
                let planes = planes.map(|plane| std::array::from_fn(|y| plane[y] & kept[y]));
                Some(store.add_leaf(&planes))
            }
            _ => None,
        })
    }

    /// Where `mask` is not 0, each cell becomes `merge(state in top, its own state)`.
    pub fn merged(
        self,
        store: &mut Store,
        top: Tree,
        mask: Tree,
        merge: &dyn Fn(u8, u8) -> u8,
    ) -> Result<Tree> {
        let keeps_empty = merge(0, 0) == 0;
        combine(store, [self, top, mask], |store, ids @ [below, above, mask], level| match level {
            _ if mask.is_empty() || keeps_empty && below.max(above).is_empty() => Some(below),
            LEAF_LEVEL => {
                let [mut cells, above, mask] = ids.map(|id| store.states(id));
                let others = above.as_flattened().iter().zip(mask.as_flattened());
                for (cell, (&above, &mask)) in cells.as_flattened_mut().iter_mut().zip(others) {
                    *cell = if mask == 0 { *cell } else { merge(above, *cell) };
                }
                Some(store.add_states(&cells))
            }
            _ => None,
        })
    }

    /// A copy, in `store`, of this tree of `source`, with each state replaced by its entry in `states`.
    pub fn copied(self, source: &Store, store: &mut Store, states: &[u8]) -> Result<Tree> {
        let is_same = states.iter().enumerate().all(|(old, &new)| old == usize::from(new));
        rewrite(store, self.root, self.level, |store, id, level| match level {
            _ if id.is_empty() => Rewrite::Done(id),
            LEAF_LEVEL if is_same => Rewrite::Done(store.add_leaf(&source.leaf(id).0)),
            LEAF_LEVEL => {
                let new = source.states(id).map(|row| row.map(|old| states[usize::from(old)]));
                Rewrite::Done(store.add_states(&new))
            }
            _ => Rewrite::Split(source.children(id)),
        })
    }
}

impl Store {
    /// The states of a leaf's cells.
    pub fn states(&self, leaf: Id) -> States {
        unpack(&self.leaf(leaf).0[..self.plane_count()])
    }

    /// The leaf whose cells have these states.
    pub fn add_states(&mut self, states: &States) -> Id {
        self.add_leaf(&pack(states, self.plane_count()))
    }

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
