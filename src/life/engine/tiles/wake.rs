//! Propagates changes: to the set of awake blocks, to the copies of a tile's first and last rows, and to new tiles.

use super::{EAST, NORTH, OLDER, SENTINELS, SOUTH, Tiles, WEST};
use crate::life::bits::ones;
use crate::life::kernel::{BLOCK_ROWS, BLOCKS, OWN_COLUMNS, Vector, Visit, WakeSet, top_bits};

pub(super) const MAX_BATCH_TILES: usize = 96;

impl Tiles {
    /// Wakes the blocks next to a batch's changes. The rare cases are listed first and handled afterwards, since a
    /// branch for them in the main loop would often be mispredicted.
    #[inline(never)]
    pub(super) fn wake(&mut self, batch: &[Visit]) {
        let (mut rare, mut count) = ([0_u8; MAX_BATCH_TILES], 0);
        for (index, Visit { columns, woken, .. }) in batch.iter().enumerate() {
            for (&tile, woken) in columns.iter().zip(woken) {
                self.awake.add(tile, woken.own());
            }
            let is_missing = |side: usize| (columns[side] < SENTINELS) & (woken[side].own() != 0);
            rare[count] = index as u8;
            count += usize::from(
                is_missing(0) | is_missing(2) | woken[1].reaches_above() | woken[1].reaches_below(),
            );
        }
        self.awake.remove(WEST);
        self.awake.remove(EAST);
        for &index in &rare[..count] {
            self.propagate(&batch[usize::from(index)]);
        }
    }

    /// Propagates the changes that reach a missing tile, or the tiles above or below.
    #[inline(always)]
    fn propagate(&mut self, visit: &Visit) {
        for (side, index) in [(WEST, 0), (EAST, 2)] {
            let (mut tile, woken) = (visit.columns[index], visit.woken[index]);
            if (tile < SENTINELS) & (woken.own() != 0) {
                tile = self.add_copies(visit, side);
                self.awake.add(tile, woken.own());
            }
            self.copy_end_rows(tile, OLDER, woken);
        }
        self.copy_end_rows(visit.own(), OLDER, visit.woken[1]);
    }

    /// Adds a missing neighbour, gives it the copies that were written to the sentinel, and returns it.
    #[inline(never)]
    fn add_copies(&mut self, visit: &Visit, side: usize) -> usize {
        let neighbour = self.neighbour(visit.own(), side);
        let columns = &mut self.cells[OLDER].alive;
        for block in ones(visit.blocks) {
            let cells = columns[visit.own()].blocks[block] & self.border.masks[visit.mask][block];
            columns[neighbour].blocks[block] |=
                if side == WEST { cells << OWN_COLUMNS } else { cells >> OWN_COLUMNS };
        }
        neighbour
    }

    /// Brings the copies of a tile's first and last row up to date, if `woken` says that they have changed.
    #[inline(always)]
    fn copy_end_rows(&mut self, tile: usize, generation: usize, woken: WakeSet) {
        if woken.reaches_above() {
            let north = self.neighbour(tile, NORTH);
            let columns = &mut self.cells[generation].alive;
            columns[north].below[0] = columns[tile].blocks[0].as_array()[0];
            self.awake.add(north, 1 << (BLOCKS - 1));
        }
        if woken.reaches_below() {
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
        for (side, copies) in [(WEST, cells << OWN_COLUMNS), (EAST, cells >> OWN_COLUMNS)] {
            if copies != Vector::default() {
                let neighbour = self.neighbour(tile, side);
                self.flip_bits(neighbour, generation, block, copies);
            }
        }
    }

    fn flip_bits(&mut self, tile: usize, generation: usize, block: usize, bits: Vector) {
        self.cells[generation].alive[tile].blocks[block] ^= bits;
        let mut woken = WakeSet::default();
        woken.add(block, top_bits(bits | -bits, bits)[0]);
        self.awake.add(tile, woken.own());
        self.copy_end_rows(tile, generation, woken);
    }
}
