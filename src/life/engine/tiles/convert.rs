//! Converts between tiles and the quadtree. A leaf is two blocks high, and lies across two tiles.

use super::{CURRENT, HEIGHT, OWN_CELLS, Place, TOP, Tile, Tiles, WIDTH};
use crate::life::engine::edges::Edges;
use crate::life::engine::task::SQUARE_LEVEL;
use crate::life::error::Result;
use crate::life::grid::Grid;
use crate::life::kernel::{BLOCK_ROWS, BLOCKS, Kernel, Vector};
use crate::life::store::{Id, LEAF_LEVEL, MAX_PLANES, Nodes, Plane, Quad, Store};
use crate::life::tree::{QUARTERS, Tree};
use bytemuck::cast;

const SQUARE_BLOCKS: usize = (1 << SQUARE_LEVEL) / BLOCK_ROWS;

/// The tile that holds the top left cell of a leaf, the block in that, and the bit in its rows.
fn locate_leaf((x, y): Place) -> (Place, usize, u32) {
    let (left, top) = (x << LEAF_LEVEL, (y << LEAF_LEVEL) - TOP);
    let block = top.rem_euclid(HEIGHT) as usize / BLOCK_ROWS;
    ((left.div_euclid(WIDTH), top.div_euclid(HEIGHT)), block, left.rem_euclid(WIDTH) as u32 + 1)
}

/// The squares that hold a tile's `touched` blocks of a phase. It clears `touched`.
fn take_touched(tile: &mut Tile, (x, y): Place, phase: usize) -> impl Iterator<Item = Place> {
    let blocks = std::mem::take(&mut tile.touched[phase]);
    let columns = (x * WIDTH) >> SQUARE_LEVEL..=(x * WIDTH + WIDTH - 1) >> SQUARE_LEVEL;
    let rows =
        (0..BLOCKS / SQUARE_BLOCKS).filter(move |row| (blocks >> (row * SQUARE_BLOCKS)) as u8 != 0);
    rows.flat_map(move |row| {
        columns.clone().map(move |x| (x, ((TOP + y * HEIGHT) >> SQUARE_LEVEL) + row as i64))
    })
}

impl Tiles {
    /// `None` if that would take more than `limit` tiles.
    #[inline(never)]
    pub fn from_tree(
        kernel: &Kernel,
        store: &Store,
        tree: Tree,
        grid: Option<Grid>,
        limit: usize,
    ) -> Option<Self> {
        let mut tiles = Self::new(kernel.state_bits(), Edges::new(grid));
        for (place @ (x, y), square) in tree.nodes_of(store, SQUARE_LEVEL) {
            if tiles.tiles.count() > limit {
                return None;
            }
            tiles.squares[0].insert(store, place, square);
            for (quarter, (left, top)) in store.children(square).into_iter().zip(QUARTERS) {
                let leaves = store.children(quarter).into_iter().zip(QUARTERS);
                for (leaf, (column, row)) in leaves.filter(|(leaf, _)| !leaf.is_empty()) {
                    let place =
                        (4 * x + (2 * left + column) as i64, 4 * y + (2 * top + row) as i64);
                    tiles.load_leaf(kernel, store, leaf, place);
                }
            }
        }
        tiles.add_ghosts();
        Some(tiles)
    }

    #[inline(never)]
    fn load_leaf(&mut self, kernel: &Kernel, store: &Store, leaf: Id, place: Place) {
        let ((x, y), first_block, bit) = locate_leaf(place);
        let planes = cast::<_, [[Vector; 2]; MAX_PLANES]>(store.leaf(leaf).0);
        for (side, half) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mut bits = [Vector::default(); MAX_PLANES];
            let bits = &mut bits[..kernel.plane_count()];
            for (bits, plane) in bits.iter_mut().zip(&planes) {
                let moved = if side == 0 {
                    plane[half] << bit
                } else {
                    plane[half] >> (WIDTH as u32 - bit)
                };
                *bits = moved & Vector::splat(OWN_CELLS);
            }
            if bits.iter().any(|&bits| bits != Vector::default()) {
                let (tile, block) = (self.tile_at((x + side, y)), first_block + half);
                self.flip(tile, CURRENT, block, kernel.alive(bits));
                self.awake.add(tile, 1 << block);
                let first = self.states_of(tile).start + block * self.state_bits;
                let states = &mut self.cells[CURRENT].states[first..][..self.state_bits];
                states.iter_mut().zip(bits).for_each(|(states, bits)| *states |= *bits);
            }
        }
    }

    /// Invalidates the squares of an empty tile that is being dropped. Squares that were already empty are unaffected.
    pub(super) fn forget_squares(&mut self, tile: usize, place: Place) {
        for (phase, squares) in self.squares.iter_mut().enumerate() {
            take_touched(&mut self.tiles[tile], place, phase)
                .for_each(|square| squares.invalidate_if_listed(square));
        }
    }

    /// The current generation. A square that has slept since the last call costs almost nothing.
    pub fn export(&mut self, store: &mut Store) -> Result<Tree> {
        let mut squares = std::mem::take(&mut self.squares[self.phase]);
        for (tile, place) in self.tiles.placed_mut() {
            take_touched(tile, place, self.phase).for_each(|square| squares.invalidate(square));
        }
        let planes = &mut vec![Plane::default(); 16 * store.plane_count()];
        let build = |store: &mut Store, place| self.square(store, place, planes);
        let tree = squares.export(store, SQUARE_LEVEL, build);
        self.squares[self.phase] = squares;
        tree
    }

    /// `planes` is room for those of its leaves.
    #[inline(never)]
    fn square(&self, store: &mut Store, (x, y): Place, planes: &mut [Plane]) -> Id {
        let count = store.plane_count();
        for column in 0..4 {
            let ((x, y), first_block, bit) = locate_leaf((4 * x + column as i64, 4 * y));
            let [west, east] = [x, x + 1].map(|x| self.tiles.number_at((x, y)));
            for row in 0..4 {
                let leaf = 4 * (row / 2 * 2 + column / 2) + row % 2 * 2 + column % 2;
                // Super's leaves have more planes than tiles use. The others stay empty.
                let planes = &mut planes[leaf * count..][..self.state_bits.max(1)];
                for (index, plane) in planes.iter_mut().enumerate() {
                    *plane = cast([0, 1].map(|half| {
                        let cells =
                            |tile| self.own_cells(tile, first_block + 2 * row + half, index);
                        let [west, east] =
                            [west, east].map(|tile| tile.map(cells).unwrap_or_default());
                        west >> bit | east << (WIDTH as u32 - bit)
                    }));
                }
            }
        }
        let (mut leaves, mut quarters) = ([Id::EMPTY; 16 * MAX_PLANES], Quad::default());
        store.add_leaves(planes, &mut leaves);
        store.intern_all::<Quad>(leaves[..16].as_chunks().0, &mut quarters);
        store.join(quarters)
    }

    /// One bit of the states in a block, without copies or ghosts.
    #[inline(always)]
    fn own_cells(&self, tile: usize, block: usize, bit: usize) -> Vector {
        let cells = &self.cells[CURRENT];
        match self.state_bits {
            0 => cells.alive[tile].blocks[block] & self.mask(tile)[block],
            bits => cells.states[(tile * BLOCKS + block) * bits + bit],
        }
    }
}
