//! Trees as a list of numbered nodes with 8x8 leaves, which is how macrocell files hold them.

use super::{MAX_LEVEL, MIN_LEVEL, QUARTERS, Tree};
use crate::life::error::{Result, UniverseError};
use crate::life::plane::States;
use crate::life::store::{Id, LEAF_LEVEL, Leaf, Quad, Store};
use rustc_hash::FxHashMap;

pub(crate) enum TreeNode {
    /// The states of 8x8 cells, row by row.
    Leaf(Box<[u8; 64]>),
    /// The numbers of four earlier nodes, with 0 for an empty one.
    Branch { level: u32, children: [u32; 4] },
}

/// An 8x8 node is kept as the top left quarter of a leaf.
const SMALL_LEVEL: u32 = LEAF_LEVEL - 1;

pub(crate) struct Importer {
    /// By number, starting with the empty node.
    nodes: Vec<Id>,
    last_level: u32,
}

impl Importer {
    pub fn new() -> Self {
        Self { nodes: vec![Id::EMPTY], last_level: MIN_LEVEL }
    }

    /// Returns the node's number.
    pub fn push(&mut self, store: &mut Store, node: TreeNode) -> Result<u32> {
        let (id, level) = match node {
            TreeNode::Leaf(small) => {
                let mut states = States::default();
                for (row, small) in states.iter_mut().zip(small.chunks_exact(8)) {
                    row[..8].copy_from_slice(small);
                }
                (store.add_states(&states), SMALL_LEVEL)
            }
            TreeNode::Branch { level, .. } if level > MAX_LEVEL => {
                return Err(UniverseError::TooLarge);
            }
            TreeNode::Branch { level, children } => {
                let quad = children.map(|number| self.nodes[number as usize]);
                let join = if level == LEAF_LEVEL { merge_small } else { Store::join };
                (join(store, quad), level)
            }
        };
        store.check_budget()?;
        self.nodes.push(id);
        self.last_level = level;
        Ok(self.nodes.len() as u32 - 1)
    }

    /// The tree whose root is the last node.
    pub fn into_tree(self, store: &mut Store) -> Result<Tree> {
        let root = self.nodes.last().copied().unwrap_or_default();
        if self.last_level > LEAF_LEVEL {
            return Tree { root, level: self.last_level }.grown_to(store, MIN_LEVEL);
        }
        let corner = store.join([Id::EMPTY, Id::EMPTY, Id::EMPTY, root]);
        let back = (-1i32 << (self.last_level - 1)).into();
        Tree { root: corner, level: LEAF_LEVEL + 1 }
            .grown_to(store, MIN_LEVEL)?
            .translated(store, &back, &back)
    }
}

fn merge_small(store: &mut Store, quad: Quad) -> Id {
    let mut leaf = Leaf::default();
    for (bit, plane) in leaf.0[..store.plane_count()].iter_mut().enumerate() {
        for (id, (column, row)) in quad.into_iter().zip(QUARTERS) {
            for (merged, small) in plane[8 * row..][..8].iter_mut().zip(store.leaf_plane(id, bit)) {
                *merged |= small << (8 * column);
            }
        }
    }
    store.add_leaf(&leaf.0)
}

struct Exporter<'a> {
    store: &'a Store,
    visit: &'a mut dyn FnMut(TreeNode),
    numbers: FxHashMap<Id, u32>,
    small_numbers: FxHashMap<[u8; 64], u32>,
    count: u32,
}

impl Exporter<'_> {
    fn emit(&mut self, node: TreeNode) -> u32 {
        (self.visit)(node);
        self.count += 1;
        self.count
    }

    fn number(&mut self, id: Id, level: u32) -> u32 {
        if let Some(&number) = self.numbers.get(&id) {
            return number;
        }
        let children = if level == LEAF_LEVEL {
            let leaf = self.store.leaf(id);
            QUARTERS.map(|(x, y)| {
                self.small_number(std::array::from_fn(|i| leaf.state(8 * x + i % 8, 8 * y + i / 8)))
            })
        } else {
            self.store.children(id).map(|child| self.number(child, level - 1))
        };
        let number = self.emit(TreeNode::Branch { level, children });
        self.numbers.insert(id, number);
        number
    }

    fn small_number(&mut self, states: [u8; 64]) -> u32 {
        if let Some(&number) = self.small_numbers.get(&states) {
            return number;
        }
        let number = self.emit(TreeNode::Leaf(Box::new(states)));
        self.small_numbers.insert(states, number);
        number
    }
}

impl Tree {
    /// Visits each distinct node that is not empty, children first. They are numbered from 1 in that order.
    pub fn export(self, store: &Store, visit: &mut dyn FnMut(TreeNode)) {
        let numbers = FxHashMap::from_iter([(Id::EMPTY, 0)]);
        let small_numbers = FxHashMap::from_iter([([0; 64], 0)]);
        Exporter { store, visit, numbers, small_numbers, count: 0 }.number(self.root, self.level);
    }
}
