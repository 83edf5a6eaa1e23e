//! One generation: the blocks that are awake go through the kernel in batches, and their changes wake others.

use super::wake::MAX_BATCH_TILES;
use super::{CURRENT, EAST, OLDER, Tiles, WEST};
use crate::life::bits::ones;
use crate::life::kernel::{
    BATCH_BLOCKS, BLOCKS, BlockBatch, BlockSet, Column, History, Kernel, StateLogic, Vector, Visit,
    with_widest_vectors,
};

/// The room in which a generation is worked out. It is kept, since clearing it would take longer than a small pattern.
pub(super) struct Room {
    visits: [Visit; MAX_BATCH_TILES],
    blocks: BlockBatch,
}

impl Room {
    pub fn new() -> Box<Self> {
        Box::new(Self { visits: [Visit::default(); _], blocks: bytemuck::Zeroable::zeroed() })
    }
}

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

/// Gives `commit` the results that have been computed for a batch.
fn listed(lives: &[Vector]) -> impl Fn(&Column, usize, usize) -> Vector {
    |_, _, slot| lives[slot]
}

impl Tiles {
    /// One generation, from an `odd` one or not. Returns what that cost, in blocks.
    pub(super) fn step(&mut self, kernel: &Kernel, room: &mut Room, odd: bool) -> usize {
        if std::mem::take(&mut self.is_fresh) {
            self.due.clone_from(&self.awake);
        } else {
            std::mem::swap(&mut self.awake, &mut self.due);
        }
        let (mut cursor, mut cost) = (0, 0);
        while cursor < self.due.end() {
            let (batch, blocks) = self.next_batch(&mut room.visits, &mut cursor);
            self.step_batch(kernel, odd, batch, &mut room.blocks);
            self.wake(batch);
            cost += blocks + BLOCKS_PER_VISIT * batch.len();
        }
        self.cells.swap(CURRENT, OLDER);
        self.phase ^= 1;
        if self.border.edges.has_ghosts() {
            self.refresh_corners();
        }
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
    fn step_batch(
        &mut self,
        kernel: &Kernel,
        odd: bool,
        batch: &mut [Visit],
        room: &mut BlockBatch,
    ) {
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
        let lives = room.step(kernel, odd, &self.cells[CURRENT].alive, batch);
        // The common cases, History and two-bit Generations, step their states in the same pass as the commit.
        match (&kernel.ageing, self.state_bits, self.border.edges.has_ghosts()) {
            (Some(ageing), 2, false) => return self.commit::<2, _>(batch, ageing, listed(lives)),
            (Some(ageing), ..) => self.age(ageing, batch, lives),
            (None, 0, _) => {}
            (None, _, false) => return self.commit::<3, _>(batch, &History, listed(lives)),
            (None, _, true) => self.age(&History, batch, lives),
        }
        if self.border.edges.has_ghosts() {
            self.update_ghosts(batch, lives);
        }
        self.commit::<0, _>(batch, &History, listed(lives));
    }

    /// Takes tiles that are due until another might not fit in a batch, and counts their blocks.
    #[inline(never)]
    fn next_batch<'a>(
        &mut self,
        room: &'a mut [Visit],
        cursor: &mut usize,
    ) -> (&'a mut [Visit], usize) {
        let (mut length, mut count, mut at) = (0, 0, *cursor);
        while length < room.len()
            && count <= BATCH_BLOCKS - BLOCKS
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
    fn age(&mut self, logic: &impl StateLogic, batch: &[Visit], lives: &mut [Vector]) {
        let bits = self.state_bits;
        let mut slot = 0;
        for &Visit { columns: [_, tile, _], blocks, mask, .. } in batch {
            let inside = &self.border.masks[mask];
            let [current, older] = &mut self.cells;
            let current = &current.states[tile * BLOCKS * bits..][..BLOCKS * bits];
            let older = &mut older.states[tile * BLOCKS * bits..][..BLOCKS * bits];
            let mut changed = 0;
            for block in ones(blocks) {
                let (states, older) =
                    (&current[block * bits..][..bits], &mut older[block * bits..][..bits]);
                let (alive, has_aged) =
                    age_block(logic, states, older, lives[slot] & inside[block]);
                lives[slot] = alive;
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
