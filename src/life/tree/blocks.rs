//! Which blocks of an area have enough cells to be lit. A block's side need not be a power of two.
//!
//! The tree is walked down to nodes no larger than a block, which the blocks' edges cut into a few parts. A part's
//! population comes from those of the rectangles that reach from the node's top left to the part's corners. Such a
//! rectangle is some whole nodes, some that one edge cuts, and a single path down to the corner. Along an edge a
//! repeating pattern has the same nodes cut in the same place, so those are memoised, and a block costs about as much
//! as that path.

use super::{QUARTERS, Tree};
use crate::life::geometry::Rect;
use crate::life::store::{Id, LEAF_LEVEL, Store};
use num_bigint::{BigInt, BigUint};
use num_traits::{NumAssignRef, NumRef, ToPrimitive};
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::{Range, Shl};

/// The memo of cut nodes is emptied at this size.
const MAX_CUTS: usize = 1 << 18;

/// Positions and populations, in the narrowest type that holds a few blocks' cells.
trait Number:
    Clone
    + Ord
    + Hash
    + NumRef
    + NumAssignRef
    + Shl<u32, Output = Self>
    + ToPrimitive
    + TryFrom<BigInt>
    + From<u32>
{
    fn of(number: impl Into<BigInt>) -> Self {
        Self::try_from(number.into()).ok().expect("a type that is wide enough")
    }
}

impl Number for i64 {}
impl Number for i128 {}
impl Number for BigInt {}

/// The edges of the blocks along one axis, from 0 to the area's length.
struct Edges<N>(Vec<N>);

impl<N: Number> Edges<N> {
    fn new(length: BigUint, side: &N) -> Self {
        let length = N::of(length);
        let starts = std::iter::successors(Some(N::zero()), |start| Some(start.clone() + side));
        let mut edges: Vec<N> = starts.take_while(|start| *start < length).collect();
        edges.push(length);
        Self(edges)
    }

    fn all(&self) -> Range<usize> {
        0..self.0.len() - 1
    }

    /// Those of `blocks` that overlap the cells from `start` to before `end`.
    fn overlapping(&self, blocks: &Range<usize>, start: &N, end: &N) -> Range<usize> {
        let first = self.0[blocks.start + 1..=blocks.end].partition_point(|edge| edge <= start);
        let count = self.0[blocks.clone()].partition_point(|edge| edge < end);
        blocks.start + first..blocks.start + count
    }

    /// An edge's distance from the start of a node, as far as the node goes.
    fn within(&self, edge: usize, start: &N, size: &N) -> N {
        (self.0[edge].clone() - start).clamp(N::zero(), size.clone())
    }
}

/// A node, with the place of its top left cell in the area and the blocks that it overlaps.
struct Placed<N> {
    id: Id,
    level: u32,
    corner: [N; 2],
    blocks: [Range<usize>; 2],
}

struct Counter<'a, N> {
    store: &'a mut Store,
    side: N,
    /// Across, and down.
    edges: [Edges<N>; 2],
    large_populations: FxHashMap<Id, BigUint>,
    /// The answers of `before` for rectangles that are as wide or as tall as their node.
    cuts: FxHashMap<(Id, N, N), N>,
    /// The nodes that have been cut, which is the measure of the work.
    visits: u64,
}

impl<N: Number> Counter<'_, N> {
    /// Visits the parts of a node that are no larger than a block, or are leaves. It overlaps only blocks `among` these.
    fn walk(
        &mut self,
        (id, level, corner): (Id, u32, [N; 2]),
        among: &[Range<usize>; 2],
        visit: &mut impl FnMut(&mut Self, Placed<N>),
    ) {
        if id.is_empty() {
            return;
        }
        let size = N::one() << level;
        let blocks = [0, 1].map(|axis| {
            self.edges[axis].overlapping(
                &among[axis],
                &corner[axis],
                &(size.clone() + &corner[axis]),
            )
        });
        if blocks.iter().any(Range::is_empty) {
        } else if level == LEAF_LEVEL || size <= self.side {
            visit(self, Placed { id, level, corner, blocks });
        } else {
            for (child, (column, row)) in self.store.children(id).into_iter().zip(QUARTERS) {
                let moved = |half: usize, start: &N| (N::from(half as u32) << (level - 1)) + start;
                let corner = [moved(column, &corner[0]), moved(row, &corner[1])];
                self.walk((child, level - 1, corner), &blocks, visit);
            }
        }
    }

    fn population(&mut self, id: Id, level: u32) -> N {
        match self.store.cached_population(id, level).exact() {
            Some(population) => population.into(),
            None => N::of(self.store.population(id, level, &mut self.large_populations)),
        }
    }

    /// The cells of a node that are left of column `x` and above row `y`. Neither is past the node's end.
    fn before(&mut self, id: Id, level: u32, x: N, y: N) -> N {
        if id.is_empty() || x <= N::zero() || y <= N::zero() {
            return N::zero();
        }
        let size = N::one() << level;
        if x == size && y == size {
            return self.population(id, level);
        }
        self.visits += 1;
        if level == LEAF_LEVEL {
            let [x, y] = [x, y].map(|it| it.to_usize().unwrap_or(0));
            return count_in_leaf(&self.store.occupied(id)[..y], 0..x).into();
        }
        let key = (x == size || y == size).then(|| (id, x.clone(), y.clone()));
        if let Some(count) = key.as_ref().and_then(|key| self.cuts.get(key)) {
            return count.clone();
        }
        let half = N::one() << (level - 1);
        let [across, down] = [x, y].map(|it| [it.clone().min(half.clone()), it - &half]);
        let mut count = N::zero();
        for (child, (column, row)) in self.store.children(id).into_iter().zip(QUARTERS) {
            count += self.before(child, level - 1, across[column].clone(), down[row].clone());
        }
        if self.cuts.len() == MAX_CUTS {
            self.cuts.clear();
        }
        self.cuts.extend(key.map(|key| (key, count.clone())));
        count
    }

    /// Adds a node's cells to the count of each block that it overlaps.
    fn add(&mut self, node: &Placed<N>, counts: &mut [N]) {
        let Placed { id, level, corner: [x, y], blocks: [columns, rows] } = node;
        let (size, stride) = (N::one() << *level, self.edges[0].all().len());
        if *level == LEAF_LEVEL {
            let span = |axis: usize, block: usize| {
                let edge =
                    |edge| self.edges[axis].within(edge, &node.corner[axis], &size).to_usize();
                edge(block).unwrap_or(0)..edge(block + 1).unwrap_or(0)
            };
            let cells = self.store.occupied(*id);
            for row in rows.clone() {
                let cells = &cells[span(1, row)];
                for column in columns.clone() {
                    counts[row * stride + column] += N::from(count_in_leaf(cells, span(0, column)));
                }
            }
            return;
        }
        // The node is no larger than a block, so three edges in each direction enclose it.
        let mut before: [[N; 3]; 3] = [(); 3].map(|()| [(); 3].map(|()| N::zero()));
        for (j, row) in (rows.start..=rows.end).enumerate() {
            let down = self.edges[1].within(row, y, &size);
            for (i, column) in (columns.start..=columns.end).enumerate() {
                let across = self.edges[0].within(column, x, &size);
                before[j][i] = self.before(*id, *level, across, down.clone());
                if i > 0 && j > 0 {
                    let left = before[j][i - 1].clone() - &before[j - 1][i - 1];
                    counts[(row - 1) * stride + column - 1] +=
                        before[j][i].clone() - &before[j - 1][i] - left;
                }
            }
        }
    }
}

fn count_in_leaf(rows: &[u16], columns: Range<usize>) -> u32 {
    let mask = ((1_u32 << columns.end) - (1 << columns.start)) as u16;
    rows.iter().map(|row| u32::from((row & mask).count_ones() as u16)).sum()
}

/// How many cells a block needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Threshold {
    Any,
    OverHalf,
}

impl Tree {
    /// Sets `lit` to 1 for each block of `side` cells square that passes the threshold, and to 0 for the others. Blocks
    /// are counted from the area's corner and cut at its edges, and `lit` has one for each. Returns the nodes it cut.
    pub fn light_blocks(
        self,
        store: &mut Store,
        area: &Rect,
        side: &BigUint,
        threshold: Threshold,
        lit: &mut [u8],
    ) -> u64 {
        let light = match (2 * side.bits() + 4).max(area.width().max(area.height()).bits() + 2) {
            ..64 => Self::light_blocks_in::<i64>,
            64..128 => Self::light_blocks_in::<i128>,
            _ => Self::light_blocks_in::<BigInt>,
        };
        light(self, store, area, side, threshold, lit)
    }

    fn light_blocks_in<N: Number>(
        self,
        store: &mut Store,
        area: &Rect,
        side: &BigUint,
        threshold: Threshold,
        lit: &mut [u8],
    ) -> u64 {
        let side = N::of(side.clone());
        let edges = [area.width(), area.height()].map(|length| Edges::new(length, &side));
        let all = edges.each_ref().map(Edges::all);
        let [widths, heights] = edges.each_ref().map(|Edges(edges)| {
            edges.windows(2).map(|ends| ends[1].clone() - &ends[0]).collect::<Vec<N>>()
        });
        let judge = |counts: &[N], lit: &mut [u8]| {
            let areas =
                heights.iter().flat_map(|down| widths.iter().map(move |it| it.clone() * down));
            for ((lit, count), area) in lit.iter_mut().zip(counts).zip(areas) {
                let needed = if threshold == Threshold::Any { N::zero() } else { area };
                *lit &= u8::from(count.clone() << 1 > needed);
            }
        };
        let (level, nodes) = self.cover(store, area);
        let nodes: Vec<_> =
            nodes.into_iter().map(|(x, y, id)| (id, level, [x, y].map(N::of))).collect();
        let has_cuts = side >= N::one() << (LEAF_LEVEL + 1);
        let (large_populations, cuts) = Default::default();
        let mut counter = Counter { store, side, edges, large_populations, cuts, visits: 0 };
        let blocks_of = |node: &Placed<N>| {
            let ([columns, rows], stride) = (node.blocks.clone(), widths.len());
            rows.flat_map(move |row| columns.clone().map(move |column| row * stride + column))
        };
        let mut counts = vec![N::zero(); lit.len()];
        lit.fill(1);
        // Most patterns are sparse, so that a block stays dark even if it is given the whole of every node it overlaps.
        if has_cuts {
            for node in &nodes {
                counter.walk(node.clone(), &all, &mut |counter, node| {
                    let population = counter.population(node.id, node.level);
                    blocks_of(&node).for_each(|block| counts[block] += &population);
                });
            }
            judge(&counts, lit);
            counts.fill(N::zero());
        }
        for node in nodes.into_iter().filter(|_| lit.contains(&1)) {
            counter.walk(node, &all, &mut |counter, node| {
                if blocks_of(&node).any(|block| lit[block] == 1) {
                    counter.add(&node, &mut counts);
                }
            });
        }
        judge(&counts, lit);
        counter.visits
    }
}
