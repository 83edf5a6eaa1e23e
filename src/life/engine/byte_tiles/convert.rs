//! Converts between byte tiles and the quadtree. A tile is a node of four leaves.

use super::{ByteTiles, LEVEL, ROW, Tile};
use crate::life::error::Result;
use crate::life::kernel::{SEGMENT_WIDTH, segment_at};
use crate::life::plane::pack;
use crate::life::store::{Id, Store};
use crate::life::tree::{QUARTERS, Tree};

impl Tile {
    #[inline(never)]
    fn load(&mut self, store: &Store, node: Id) {
        let leaves = store.children(node).into_iter().zip(QUARTERS);
        for (leaf, (column, row)) in leaves.filter(|(leaf, _)| !leaf.is_empty()) {
            let states = store.states(leaf);
            for start in (0..16).map(|index| index / 2 * 32 + index % 2 * SEGMENT_WIDTH) {
                let place = (16 * column + start % 16, 16 * row + start / 16);
                self.write_segment(place, segment_at::<16>(states.as_flattened(), start));
            }
        }
    }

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
                let [columns, rows] = self.on_grid;
                for (y, cells) in planes.iter_mut().flat_map(|plane| plane.iter_mut().enumerate()) {
                    *cells &= (columns >> left) as u16 * (rows >> (top + y) & 1) as u16;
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
            let tile = &mut self.tiles[number as usize];
            let was_asleep = tile.awake_rows == 0;
            tile.load(store, node);
            if was_asleep && tile.awake_rows != 0 {
                self.awake.push(number);
            }
            self.at_edges.push(number);
            self.pass_on_changes();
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
