//! One generation: the blocks that are awake go through the kernel in batches, and their changes wake others.

use super::agenda::{Audience, top_bits};
use super::{CURRENT, EAST, NORTH, OLDER, SOUTH, Tiles, WEST, WIDTH};
use crate::life::kernel::{
    Ageing, BATCH, BLOCK_ROWS, BLOCKS, BlockSet, Column, Kernel, Vector, Wire, each_block,
};

/// Tiles, each with the blocks to compute.
type Batch = [(usize, BlockSet)];

/// Turning to another tile takes about as long as computing this many blocks.
const BLOCKS_PER_VISIT: usize = 6;

/// Overwrites a block's `older` states with those that follow `states`. Returns the cells in state 1, and whether
/// anything has changed.
#[inline(always)]
fn age_block(
    ageing: &Ageing,
    states: &[Vector],
    older: &mut [Vector],
    lives: Vector,
) -> (Vector, bool) {
    let mut changes = Vector::default();
    let overwrite = |bit: usize, next| changes |= std::mem::replace(&mut older[bit], next) ^ next;
    let alive = ageing.step(states, lives, overwrite);
    (alive, changes != Vector::default())
}

impl Tiles {
    /// One generation, from an `odd` one or not. Returns what that cost, in blocks.
    pub fn step(&mut self, kernel: &Kernel, odd: bool) -> usize {
        if std::mem::take(&mut self.is_fresh) {
            self.due.clone_from(&self.awake);
        } else {
            std::mem::swap(&mut self.awake, &mut self.due);
        }
        let (mut room, mut cursor, mut cost) = ([(0, 0); BATCH - BLOCKS], 0, 0);
        while let (batch @ [_, ..], blocks) = self.next_batch(&mut room, &mut cursor) {
            self.step_batch(kernel, odd, batch);
            cost += blocks + BLOCKS_PER_VISIT * batch.len();
        }
        self.cells.swap(CURRENT, OLDER);
        self.phase ^= 1;
        self.refresh_corners();
        if self.len() >= self.prune_at {
            self.prune();
        }
        cost
    }

    #[inline(always)]
    fn step_batch(&mut self, kernel: &Kernel, odd: bool, batch: &Batch) {
        if kernel.is_life() && !self.border.has_ghosts() {
            return self.commit::<0>(batch, None, |column, block, _| column.life(block));
        }
        let lives = kernel.step_columns(odd, &self.cells[CURRENT].alive, batch);
        let computed = |_: &Column, _, slot: usize| lives[slot].get();
        if let Some(ageing) = &kernel.ageing {
            // Three or four states are the commonest case, and gain much from being done in one pass.
            if self.state_bits == 2 && !self.border.has_ghosts() {
                return self.commit::<2>(batch, Some(ageing), computed);
            }
            self.age(ageing, batch, lives);
        }
        if self.border.has_ghosts() {
            self.update_ghosts(batch, lives);
        }
        self.commit::<0>(batch, None, computed);
    }

    /// Takes tiles that are due until another might not fit, and counts their blocks.
    #[inline(never)]
    fn next_batch<'a>(&mut self, room: &'a mut Batch, cursor: &mut usize) -> (&'a Batch, usize) {
        let (mut length, mut count, mut at) = (0, 0, *cursor);
        while length < room.len()
            && count <= BATCH - BLOCKS
            && let Some((number, blocks)) = self.due.pop(&mut at)
        {
            let tile = &mut self.tiles[number];
            let blocks = blocks & self.border.shapes[tile.shape as usize].blocks;
            tile.touched[(self.phase ^ 1) % 2] |= blocks;
            room[length] = (number, blocks);
            length += 1;
            count += blocks.count_ones() as usize;
        }
        *cursor = at;
        (&room[..length], count)
    }

    /// Steps the states of a batch, and leaves in `lives` only the cells that are not dying.
    #[inline(never)]
    fn age(&mut self, ageing: &Ageing, batch: &Batch, lives: &Wire) {
        let bits = self.state_bits;
        let mut slot = 0;
        for &(tile, blocks) in batch {
            let inside = &self.border.shapes[self.tiles[tile].shape as usize].inside;
            let [current, older] = &mut self.cells;
            let current = &current.states[tile * BLOCKS * bits..][..BLOCKS * bits];
            let older = &mut older.states[tile * BLOCKS * bits..][..BLOCKS * bits];
            let mut changed = 0;
            for block in each_block(blocks) {
                let (states, older) =
                    (&current[block * bits..][..bits], &mut older[block * bits..][..bits]);
                let (alive, has_aged) =
                    age_block(ageing, states, older, lives[slot].get() & inside[block]);
                lives[slot].set(alive);
                changed |= BlockSet::from(has_aged) << block;
                slot += 1;
            }
            self.awake.add(tile, changed);
        }
    }

    /// Overwrites the older generation of a batch, with its copies, and wakes the blocks that can see a change.
    /// `lives` is given a block's column, its number in that and its number in the batch. Unless `BITS` is 0,
    /// states of that many bits are stepped on the way.
    #[inline(never)]
    fn commit<const BITS: usize>(
        &mut self,
        batch: &Batch,
        ageing: Option<&Ageing>,
        lives: impl Fn(&Column, usize, usize) -> Vector,
    ) {
        let mut slot = 0;
        for &(number, blocks) in batch {
            let tile = &self.tiles[number];
            let inside = &self.border.shapes[tile.shape as usize].inside;
            let (west, east) = (tile.neighbours[WEST] as usize, tile.neighbours[EAST] as usize);
            let [current, older] = &mut self.cells;
            let states = &current.states[number * BLOCKS * BITS..][..BLOCKS * BITS];
            let older_states = &mut older.states[number * BLOCKS * BITS..][..BLOCKS * BITS];
            let current = &current.alive[number];
            let mut aged = 0;
            let Ok([west_cells, cells, east_cells]) =
                older.alive.get_disjoint_mut([west, number, east])
            else {
                unreachable!("a tile and its two neighbours are three tiles")
            };
            let [mut in_west, mut at_home, mut in_east] = [Audience::default(); 3];
            for block in each_block(blocks) {
                let mut lives = lives(current, block, slot);
                if let Some(ageing) = ageing.filter(|_| BITS > 0) {
                    let (states, older) = (
                        &states[block * BITS..][..BITS],
                        &mut older_states[block * BITS..][..BITS],
                    );
                    let (alive, has_aged) = age_block(ageing, states, older, lives & inside[block]);
                    lives = alive;
                    aged |= BlockSet::from(has_aged) << block;
                }
                let changes = (lives ^ cells.blocks[block]) & inside[block];
                let first_column = changes << WIDTH as u32;
                cells.blocks[block] ^= changes;
                west_cells.blocks[block] ^= first_column;
                east_cells.blocks[block] ^= changes >> WIDTH as u32;
                let [west_rows, east_rows] = top_bits(first_column, changes + changes);
                let [rows, _] = top_bits(-changes, -changes);
                in_west.add(block, west_rows);
                at_home.add(block, rows);
                in_east.add(block, east_rows);
                slot += 1;
            }
            self.awake.add(west, in_west.own());
            self.awake.add(number, at_home.own() | aged);
            self.awake.add(east, in_east.own());
            let is_missing = self.awake.blocks(WEST) | self.awake.blocks(EAST) != 0;
            if is_missing | at_home.reaches_above() | at_home.reaches_below() {
                self.pass_on(number, in_west, at_home, in_east);
            }
        }
    }

    /// The rarer part of a commit: changes that show in a missing tile, or in the tiles above or below.
    #[inline(never)]
    fn pass_on(&mut self, tile: usize, in_west: Audience, at_home: Audience, in_east: Audience) {
        for (side, audience) in [(WEST, in_west), (EAST, in_east)] {
            if self.awake.blocks(side) != 0 {
                self.awake.remove(side);
                let new = self.neighbour(tile, side);
                self.cells[OLDER].alive.swap(new, side);
                self.awake.add(new, audience.own());
            }
            self.copy_end_rows(self.tiles[tile].neighbours[side] as usize, OLDER, audience);
        }
        self.copy_end_rows(tile, OLDER, at_home);
    }

    /// Brings the copies of a tile's first and last row up to date, if `audience` says that they have changed.
    #[inline(always)]
    fn copy_end_rows(&mut self, tile: usize, generation: usize, audience: Audience) {
        if audience.reaches_above() {
            let north = self.neighbour(tile, NORTH);
            let columns = &mut self.cells[generation].alive;
            columns[north].below[0] = columns[tile].blocks[0].as_array()[0];
            self.awake.add(north, 1 << (BLOCKS - 1));
        }
        if audience.reaches_below() {
            let south = self.neighbour(tile, SOUTH);
            let columns = &mut self.cells[generation].alive;
            columns[south].above[BLOCK_ROWS - 1] =
                columns[tile].blocks[BLOCKS - 1].as_array()[BLOCK_ROWS - 1];
            self.awake.add(south, 1);
        }
    }

    /// Flips some of a block's own cells, with their copies, and wakes the blocks that can see them.
    #[inline(never)]
    pub(super) fn flip(&mut self, tile: usize, generation: usize, block: usize, cells: Vector) {
        self.flip_bits(tile, generation, block, cells);
        for (side, copies) in [(WEST, cells << WIDTH as u32), (EAST, cells >> WIDTH as u32)] {
            if copies != Vector::default() {
                let neighbour = self.neighbour(tile, side);
                self.flip_bits(neighbour, generation, block, copies);
            }
        }
    }

    fn flip_bits(&mut self, tile: usize, generation: usize, block: usize, bits: Vector) {
        self.cells[generation].alive[tile].blocks[block] ^= bits;
        let mut audience = Audience::default();
        audience.add(block, top_bits(bits | -bits, bits)[0]);
        self.awake.add(tile, audience.own());
        self.copy_end_rows(tile, generation, audience);
    }
}
