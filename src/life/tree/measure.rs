//! Population, bounding box and other measures of a tree.

use super::{QUARTERS, Tree};
use crate::life::geometry::Rect;
use crate::life::store::{Id, LEAF_LEVEL, Plane, Store};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

/// For `Tree::looks_random`. Ash and circuitry have a few dozen cells in a leaf at most.
const SAMPLES: usize = 32;
const CROWDED_LEAF: u32 = 48;

/// A node's population in 32 bits: exact below 2^31, and above that only the share of cells that are alive, which is
/// all that shading needs.
#[derive(Clone, Copy)]
pub(super) struct Population(u32);

impl Population {
    const INEXACT: u32 = 1 << 31;

    pub fn exact(self) -> Option<u32> {
        (self.0 < Self::INEXACT).then_some(self.0)
    }

    pub fn density(self, level: u32) -> f32 {
        match self.exact() {
            // The second factor is 2^(-2 * level), or 0 where that is too small for a float.
            Some(population) => {
                population as f32 * f32::from_bits(127u32.saturating_sub(2 * level) << 23)
            }
            None => f32::from_bits(self.0 - Self::INEXACT),
        }
    }
}

pub(super) fn count_cells(plane: Plane) -> u32 {
    bytemuck::cast::<Plane, [u64; 4]>(plane).iter().map(|word| word.count_ones()).sum()
}

impl Store {
    #[inline]
    pub(super) fn cached_population(&mut self, id: Id, level: u32) -> Population {
        if level == LEAF_LEVEL {
            return Population(count_cells(self.occupied(id)));
        }
        match self.branch(id).population {
            0 if !id.is_empty() => self.count_population(id, level),
            cached => Population(cached),
        }
    }

    fn count_population(&mut self, id: Id, level: u32) -> Population {
        let parts = self.children(id).map(|child| self.cached_population(child, level - 1));
        let sum: u64 = parts.iter().map(|part| u64::from(part.0)).sum();
        let population = if sum < Population::INEXACT.into() {
            sum as u32
        } else {
            Population::INEXACT
                | (parts.iter().map(|part| part.density(level - 1)).sum::<f32>() / 4.0).to_bits()
        };
        self.branch_mut(id).population = population;
        Population(population)
    }

    pub(super) fn population(
        &mut self,
        id: Id,
        level: u32,
        large: &mut FxHashMap<Id, BigUint>,
    ) -> BigUint {
        if let Some(population) = self.cached_population(id, level).exact() {
            return population.into();
        }
        if let Some(population) = large.get(&id) {
            return population.clone();
        }
        let children = self.children(id).into_iter();
        let population: BigUint =
            children.map(|child| self.population(child, level - 1, large)).sum();
        large.insert(id, population.clone());
        population
    }
}

/// One side of the bounding box, and how to search a node for it.
struct Side {
    /// The quarters along this side, and the other two.
    near: [usize; 2],
    far: [usize; 2],
    /// How far in from this side of a leaf its first cell is.
    gap: fn(Plane) -> u32,
}

fn columns(plane: Plane) -> u16 {
    plane.iter().fold(0, |columns, row| columns | row)
}

fn rows(plane: Plane) -> u16 {
    plane.iter().rev().fold(0, |rows, &row| rows << 1 | u16::from(row != 0))
}

const SIDES: [Side; 4] = [
    Side { near: [0, 2], far: [1, 3], gap: |plane| columns(plane).trailing_zeros() },
    Side { near: [0, 1], far: [2, 3], gap: |plane| rows(plane).trailing_zeros() },
    Side { near: [1, 3], far: [0, 2], gap: |plane| columns(plane).leading_zeros() },
    Side { near: [2, 3], far: [0, 1], gap: |plane| rows(plane).leading_zeros() },
];

impl Tree {
    pub fn population(self, store: &mut Store) -> BigUint {
        store.population(self.root, self.level, &mut FxHashMap::default())
    }

    pub fn bounds(self, store: &Store) -> Option<Rect> {
        if self.root.is_empty() {
            return None;
        }
        let [left, top, right, bottom] =
            SIDES.each_ref().map(|side| num_bigint::BigInt::from(self.gap(store, side)));
        let all = self.extent();
        Some(Rect::new(all.left + left, all.top + top, all.right - right, all.bottom - bottom))
    }

    /// How far in from a side of the root the first cell is. Each level's distinct outermost nodes decide one bit.
    fn gap(self, store: &Store, side: &Side) -> BigUint {
        let mut gap = BigUint::ZERO;
        let mut outermost = vec![self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let occupied = |quarters: [usize; 2]| -> Vec<Id> {
                let children = outermost
                    .iter()
                    .flat_map(|&id| quarters.map(|quarter| store.children(id)[quarter]));
                children.filter(|id| !id.is_empty()).collect()
            };
            let near = occupied(side.near);
            gap.set_bit(level.into(), near.is_empty());
            outermost = if near.is_empty() { occupied(side.far) } else { near };
            outermost.sort_unstable();
            outermost.dedup();
        }
        gap + outermost.iter().map(|&leaf| (side.gap)(store.occupied(leaf))).min().unwrap_or(0)
    }

    /// The greatest state that any cell has.
    pub fn highest_state(self, store: &Store) -> u8 {
        let mut nodes = vec![self.root];
        for _ in LEAF_LEVEL..self.level {
            nodes = nodes.iter().flat_map(|&id| store.children(id)).collect();
            nodes.sort_unstable();
            nodes.dedup();
        }
        nodes.into_iter().flat_map(|id| store.states(id)).flatten().max().unwrap_or(0)
    }

    /// Nodes of `level` that are not empty, each at the end of a random path. They are the same on every call.
    pub fn random_nodes(self, store: &Store, level: u32) -> impl Iterator<Item = Id> {
        let mut noise = 1u32;
        std::iter::repeat_with(move || {
            (level..self.level).fold(self.root, |id, _| {
                noise = noise.wrapping_mul(747_796_405).wrapping_add(1);
                let mut children = store.children(id);
                children.rotate_left((noise >> 30) as usize);
                children.into_iter().find(|child| !child.is_empty()).unwrap_or(id)
            })
        })
    }

    /// Whether nearly all of a sample of the leaves are crowded, and unlike each other.
    pub fn looks_random(self, store: &Store) -> bool {
        let is_crowded = |&leaf: &Id| count_cells(store.occupied(leaf)) >= CROWDED_LEAF;
        let crowded: FxHashSet<Id> =
            self.random_nodes(store, LEAF_LEVEL).take(SAMPLES).filter(is_crowded).collect();
        crowded.len() > SAMPLES / 4 * 3
    }

    /// The nodes of `level` that are not empty, each with its position in units of its own side. The tree must be
    /// small enough for those to fit.
    pub fn nodes_of(self, store: &Store, level: u32) -> impl Iterator<Item = ((i64, i64), Id)> {
        let half = 1 << (self.level - level - 1);
        let mut to_visit = vec![(self, (-half, -half))];
        std::iter::from_fn(move || {
            loop {
                let (node, (x, y)) = to_visit.pop()?;
                if node.level == level {
                    return Some(((x, y), node.root));
                }
                let half = 1 << (node.level - level - 1);
                let quarters = store.children(node.root).into_iter().zip(QUARTERS).rev();
                for (root, (column, row)) in quarters.filter(|(root, _)| !root.is_empty()) {
                    let place = (x + column as i64 * half, y + row as i64 * half);
                    to_visit.push((Tree { root, level: node.level - 1 }, place));
                }
            }
        })
    }

    /// How many nodes of `level` are not empty, counting repeats. It stops counting soon after `limit`.
    pub fn count_nodes(self, store: &Store, level: u32, limit: u64) -> u64 {
        let mut count = 0;
        let mut to_visit = vec![self];
        while let Some(node) = to_visit.pop().filter(|_| count < limit) {
            let children = store.children(node.root).into_iter().filter(|id| !id.is_empty());
            if node.level == level + 1 {
                count += children.count() as u64;
            } else {
                to_visit.extend(children.map(|root| Tree { root, level: node.level - 1 }));
            }
        }
        count
    }
}
