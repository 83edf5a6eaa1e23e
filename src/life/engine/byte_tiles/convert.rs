//! Converts between byte tiles and the quadtree. A tile is a node of four leaves.

use super::{ByteTiles, LEVEL, ROW, Tile};
use crate::life::error::Result;
use crate::life::plane::pack;
use crate::life::store::{Id, Store};
use crate::life::tree::{QUARTERS, Tree};

impl Tile {
    /// Its own cells, without ghosts.
    #[inline(never)]
    fn to_node(&self, store: &mut Store) -> Id {
        let leaves = QUARTERS.map(|(column, row)| {
            let (left, top) = (16 * column, 16 * row);
            let states = std::array::from_fn(|y| {
                self.cells[(top + y + 1) * ROW + left + 1..].as_chunks().0[0]
            });
            let mut planes = pack(&states, store.plane_count());
            if self.has_ghosts {
                for (y, cells) in planes.iter_mut().flat_map(|plane| plane.iter_mut().enumerate()) {
                    *cells &= (self.columns >> left) as u16 * (self.rows >> (top + y) & 1) as u16;
                }
            }
            store.add_leaf(&planes)
        });
        store.join(leaves)
    }
}

impl ByteTiles {
    /// Refuses a tree that would take more than `limit` tiles.
    pub(super) fn import(&mut self, store: &Store, tree: Tree, limit: usize) -> Result<()> {
        for (place, node) in tree.nodes_of(store, LEVEL) {
            if self.tiles.count() > limit {
                return Err(store.out_of_memory());
            }
            let number = self.tile_at(place);
            for (leaf, (column, row)) in store.children(node).into_iter().zip(QUARTERS) {
                if !leaf.is_empty() {
                    let states = store.states(leaf);
                    let cells = states.as_flattened().iter().enumerate();
                    for (index, &state) in cells.filter(|(_, state)| **state != 0) {
                        self.set(number, 16 * column + index % 16, 16 * row + index / 16, state);
                    }
                }
            }
            self.nodes.insert(store, place, node);
        }
        Ok(())
    }

    /// The current generation. A tile that has not changed since the last call costs almost nothing.
    pub(super) fn export_tree(&mut self, store: &mut Store) -> Result<Tree> {
        for (tile, place) in self.tiles.placed_mut() {
            if std::mem::take(&mut tile.has_changed) {
                self.nodes.invalidate(place);
            }
        }
        self.nodes.export(store, LEVEL, |store, place| {
            self.tiles.number_at(place).map_or(Id::EMPTY, |tile| self.tiles[tile].to_node(store))
        })
    }
}
