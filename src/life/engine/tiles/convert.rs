//! Between tiles and the quadtree.

use super::{Changes, TILE_LEVEL, Tiles, lane_of, rows, rows_mut};
use crate::life::error::Result;
use crate::life::grid::Grid;
use crate::life::kernel::find_alive;
use crate::life::store::{Id, MAX_PLANES, Plane, Store};
use crate::life::tree::{QUARTERS, Tree, assemble};

/// The column and row, counted in leaves, of a tile's grandchild.
fn leaf_place(quarter: usize, part: usize) -> (usize, usize) {
    (2 * QUARTERS[quarter].0 + QUARTERS[part].0, 2 * QUARTERS[quarter].1 + QUARTERS[part].1)
}

impl Tiles {
    /// A tree can become tiles if it is at most this deep, which keeps every coordinate well within 64 bits.
    pub const MAX_LEVEL: u32 = 60;

    pub fn from_tree(store: &Store, tree: Tree, grid: Option<Grid>) -> Self {
        let mut tiles = Self::new(store.plane_count(), grid, store.collections());
        let corner = -1 << (tree.level - TILE_LEVEL - 1);
        tiles.load(store, tree.root, tree.level, (corner, corner));
        for tile in tiles.fresh.clone() {
            // An earlier tile may have put ghosts in this one.
            let mut cells = tiles.planes(tile, 0)[0];
            (0..64).for_each(|y| {
                rows_mut(&mut cells)[lane_of(y)] &= tiles.tiles[tile].coverage.row(y)
            });
            tiles.announce(tile, Changes::of(&cells));
            tiles.toggle_ghosts(tile, &cells, 0);
        }
        tiles.refresh_corners();
        tiles
    }

    fn load(&mut self, store: &Store, id: Id, level: u32, (x, y): (i64, i64)) {
        if id.is_empty() {
            return;
        }
        if level > TILE_LEVEL {
            let half = 1 << (level - TILE_LEVEL - 1);
            for (child, (column, row)) in store.children(id).into_iter().zip(QUARTERS) {
                self.load(
                    store,
                    child,
                    level - 1,
                    (x + column as i64 * half, y + row as i64 * half),
                );
            }
            return;
        }
        let tile = self.tile_at((x, y));
        self.tiles[tile].nodes[0] = id;
        self.fresh.push(tile);
        let first_bit = self.plane_count - store.plane_count();
        let planes = self.planes_mut(tile, 0);
        for (bit, bitmap) in planes[first_bit..].iter_mut().enumerate() {
            for (quarter, child) in store.children(id).into_iter().enumerate() {
                for (part, leaf) in store
                    .children(child)
                    .into_iter()
                    .enumerate()
                    .filter(|(_, leaf)| !leaf.is_empty())
                {
                    let (column, row) = leaf_place(quarter, part);
                    for (y, &cells) in store.leaf_plane(leaf, bit).iter().enumerate() {
                        rows_mut(bitmap)[lane_of(16 * row + y)] |=
                            u64::from(cells) << (16 * column);
                    }
                }
            }
        }
        find_alive(planes);
    }

    /// The current generation. A tile that has not changed since the last call costs almost nothing.
    pub fn export(&mut self, store: &mut Store) -> Result<Tree> {
        if std::mem::replace(&mut self.collections, store.collections()) != store.collections() {
            self.tiles.iter_mut().for_each(|tile| tile.nodes = [Id::UNKNOWN; 2]);
        }
        let mut nodes = Vec::with_capacity(self.len());
        for tile in 0..self.tiles.len() {
            if self.tiles[tile].nodes[self.phase] == Id::UNKNOWN {
                store.check_budget()?;
                self.tiles[tile].nodes[self.phase] = self.node(store, tile);
            }
            let tile = &self.tiles[tile];
            nodes.extend(
                Some((tile.place, tile.nodes[self.phase])).filter(|(_, id)| !id.is_empty()),
            );
        }
        assemble(store, TILE_LEVEL, nodes)
    }

    fn node(&self, store: &mut Store, tile: usize) -> Id {
        let masks: [u64; 64] = std::array::from_fn(|y| self.tiles[tile].coverage.row(y));
        let bits = &self.planes(tile, self.phase)[self.plane_count - store.plane_count()..];
        let mut planes = [Plane::default(); MAX_PLANES];
        let mut quads = [[Id::EMPTY; 4]; 4];
        for (index, leaf) in quads.as_flattened_mut().iter_mut().enumerate() {
            let (column, row) = leaf_place(index / 4, index % 4);
            for (plane, bitmap) in planes.iter_mut().zip(bits) {
                let cells = |y: usize| rows(bitmap)[lane_of(y)] & masks[y];
                *plane = std::array::from_fn(|y| (cells(16 * row + y) >> (16 * column)) as u16);
            }
            *leaf = store.add_leaf(&planes);
        }
        let quarters = quads.map(|quad| store.join(quad));
        store.join(quarters)
    }
}
