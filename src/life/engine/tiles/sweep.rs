//! One generation: the blocks that are awake go through the kernel in batches, and their changes wake others.

use super::wake::MAX_BATCH_TILES;
use super::{CURRENT, EAST, OLDER, Tiles, WEST};
use crate::life::kernel::{
    BLOCKS, BlockSet, Column, History, Kernel, StateLogic, Vector, Visit, each_block,
    with_widest_vectors,
};
use std::cell::Cell;

/// Life needs no buffer for results, so its batches can be as long as the first-level cache allows.
const MAX_LIFE_BATCH: usize = 512;

/// The overhead of visiting a tile, as the equivalent number of blocks.
const BLOCKS_PER_VISIT: usize = 6;

/// Overwrites a block's `older` states with those that follow `states`. Returns the live cells, and whether
/// anything has changed.
#[inline(always)]
fn age_block(
    logic: &impl StateLogic,
    states: &[Vector],
    older: &mut [Vector],
    lives: Vector,
) -> (Vector, bool) {
    let mut changes = Vector::default();
    let overwrite = |bit: usize, next| changes |= std::mem::replace(&mut older[bit], next) ^ next;
    let alive = logic.step(states, lives, overwrite);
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
        let (mut room, mut cursor, mut cost) = ([Visit::default(); MAX_BATCH_TILES], 0, 0);
        let size =
            if self.runs_plain_life(kernel) { MAX_LIFE_BATCH } else { kernel.batch_size(odd) };
        while let (batch @ [_, ..], blocks) = self.next_batch(&mut room, size, &mut cursor) {
            self.step_batch(kernel, odd, batch);
            self.wake(batch);
            cost += blocks + BLOCKS_PER_VISIT * batch.len();
        }
        self.cells.swap(CURRENT, OLDER);
        self.phase ^= 1;
        self.refresh_corners();
        if self.tiles.is_due_for_pruning() {
            self.prune();
        }
        cost
    }

    /// Whether Life is computed and committed in one pass. Ghosts rule that out, as they need the results first.
    fn runs_plain_life(&self, kernel: &Kernel) -> bool {
        kernel.is_life() && !self.border.edges.has_ghosts()
    }

    #[inline(always)]
    fn step_batch(&mut self, kernel: &Kernel, odd: bool, batch: &mut [Visit]) {
        #[cfg(all(target_arch = "wasm32", feature = "js"))]
        if self.state_bits == 0 && !self.border.edges.has_ghosts() {
            let ([current, older], masks) = (&mut self.cells, &self.border.masks);
            if kernel.overwrite_columns(odd, &current.alive, &mut older.alive, masks, batch) {
                return;
            }
        }
        if self.runs_plain_life(kernel) {
            return self.commit::<0, _>(
                batch,
                &History,
                #[inline(always)]
                |column, block, _| column.life(block),
            );
        }
        let lives = kernel.step_columns(odd, &self.cells[CURRENT].alive, batch);
        let computed = |_: &Column, _, slot: usize| lives[slot].get();
        // The common cases, History and two-bit Generations, step their states in the same pass as the commit.
        match (&kernel.ageing, self.state_bits, self.border.edges.has_ghosts()) {
            (Some(ageing), 2, false) => return self.commit::<2, _>(batch, ageing, computed),
            (Some(ageing), ..) => self.age(ageing, batch, lives),
            (None, 0, _) => {}
            (None, _, false) => return self.commit::<3, _>(batch, &History, computed),
            (None, _, true) => self.age(&History, batch, lives),
        }
        if self.border.edges.has_ghosts() {
            self.update_ghosts(batch, lives);
        }
        self.commit::<0, _>(batch, &History, computed);
    }

    /// Takes tiles that are due until another might not fit in `size` blocks, and counts their blocks.
    #[inline(never)]
    fn next_batch<'a>(
        &mut self,
        room: &'a mut [Visit],
        size: usize,
        cursor: &mut usize,
    ) -> (&'a mut [Visit], usize) {
        let (mut length, mut count, mut at) = (0, 0, *cursor);
        while length < room.len()
            && count <= size - BLOCKS
            && let Some((number, blocks)) = self.due.pop(&mut at)
        {
            let tile = &mut self.tiles[number];
            let blocks = blocks & self.border.shapes[tile.shape as usize].blocks;
            tile.touched[(self.phase ^ 1) % 2] |= blocks;
            let visit = &mut room[length];
            visit.columns =
                [tile.neighbours[WEST] as usize, number, tile.neighbours[EAST] as usize];
            (visit.blocks, visit.mask) = (blocks, tile.shape as usize);
            length += 1;
            count += blocks.count_ones() as usize;
        }
        *cursor = at;
        (&mut room[..length], count)
    }

    /// Steps the states of a batch, and leaves in `lives` only the cells that are alive.
    #[inline(never)]
    fn age(&mut self, logic: &impl StateLogic, batch: &[Visit], lives: &[Cell<Vector>]) {
        let bits = self.state_bits;
        let mut slot = 0;
        for &Visit { columns: [_, tile, _], blocks, mask, .. } in batch {
            let inside = &self.border.masks[mask];
            let [current, older] = &mut self.cells;
            let current = &current.states[tile * BLOCKS * bits..][..BLOCKS * bits];
            let older = &mut older.states[tile * BLOCKS * bits..][..BLOCKS * bits];
            let mut changed = 0;
            for block in each_block(blocks) {
                let (states, older) =
                    (&current[block * bits..][..bits], &mut older[block * bits..][..bits]);
                let (alive, has_aged) =
                    age_block(logic, states, older, lives[slot].get() & inside[block]);
                lives[slot].set(alive);
                changed |= BlockSet::from(has_aged) << block;
                slot += 1;
            }
            self.awake.add(tile, changed);
        }
    }

    /// Overwrites the older generation of a batch, with its copies, and records the blocks next to a change. `lives` is
    /// given a block's column, its index in the column and its index in the batch. Unless `BITS` is 0, `logic` also
    /// steps states of that many bits.
    #[inline(never)]
    fn commit<const BITS: usize, L: StateLogic>(
        &mut self,
        batch: &mut [Visit],
        logic: &L,
        lives: impl Fn(&Column, usize, usize) -> Vector,
    ) {
        with_widest_vectors(
            #[inline(always)]
            || self.commit_inline::<BITS, L>(batch, logic, lives),
        );
    }

    #[inline(always)]
    fn commit_inline<const BITS: usize, L: StateLogic>(
        &mut self,
        batch: &mut [Visit],
        logic: &L,
        lives: impl Fn(&Column, usize, usize) -> Vector,
    ) {
        let mut slot = 0;
        let [current, older] = &mut self.cells;
        for visit in batch {
            let (tile, inside) = (visit.own(), &self.border.masks[visit.mask]);
            let states = &current.states[tile * BLOCKS * BITS..][..BLOCKS * BITS];
            let older_states = &mut older.states[tile * BLOCKS * BITS..][..BLOCKS * BITS];
            let (current, mut aged) = (&current.alive[tile], 0);
            visit.overwrite(
                &mut older.alive,
                inside,
                #[inline(always)]
                |block| {
                    let lives = lives(current, block, slot);
                    slot += 1;
                    if BITS == 0 {
                        return lives;
                    }
                    let (states, older) = (
                        &states[block * BITS..][..BITS],
                        &mut older_states[block * BITS..][..BITS],
                    );
                    let (alive, has_aged) = age_block(logic, states, older, lives & inside[block]);
                    aged |= BlockSet::from(has_aged) << block;
                    alive
                },
            );
            visit.woken[1].add_own(aged);
        }
    }
}
