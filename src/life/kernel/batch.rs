//! Runs a rule on a batch of visits to columns.

use super::column::Column;
use super::visit::Visit;
use super::{Kernel, Vector, Wide};
use crate::life::bits::ones;
use bytemuck::{Pod, Zeroable, cast_mut, cast_slice};

/// The most blocks in a batch, which should stay in the first-level cache.
pub(crate) const BATCH_BLOCKS: usize = 256;

const BLOCKS_PER_WIDE: usize = size_of::<Wide>() / size_of::<Vector>();

type Blocks = [Wide; BATCH_BLOCKS / BLOCKS_PER_WIDE];

/// The room in which a batch is computed. The blocks lie apart, so they are copied together to fill wide vectors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BlockBatch {
    /// For each block, the rows above, level and below.
    rows: [Blocks; 3],
    lives: Blocks,
}

impl BlockBatch {
    /// The cells that are born or survive, in the visited blocks of `columns`.
    #[inline(never)]
    pub fn step(
        &mut self,
        kernel: &Kernel,
        odd: bool,
        columns: &[Column],
        visits: &[Visit],
    ) -> &mut [Vector] {
        let [above, level, below]: &mut [[Vector; BATCH_BLOCKS]; 3] = cast_mut(&mut self.rows);
        let mut count = 0;
        for visit in visits {
            let column = &columns[visit.own()];
            for block in ones(visit.blocks) {
                let slot = count % BATCH_BLOCKS;
                [above[slot], level[slot], below[slot]] = column.rows_around(block);
                count += 1;
            }
        }
        // Two rows of 16 cells are taken as one of 32. That spoils only their first and last cells, which are discarded.
        let rows = [cast_slice(above), cast_slice(level), cast_slice(below)];
        kernel.circuit(odd).step_rows(rows, &mut self.lives[..count.div_ceil(BLOCKS_PER_WIDE)]);
        cast_mut::<_, [Vector; BATCH_BLOCKS]>(&mut self.lives)
    }
}

#[cfg(all(target_arch = "wasm32", feature = "js"))]
impl Kernel {
    /// [`Visit::overwrite`] for each visit, with the generation after `current`, in one pass of generated code.
    /// Returns false, and does nothing, if there is no such code.
    pub fn overwrite_columns(
        &self,
        odd: bool,
        current: &[Column],
        older: &mut [Column],
        masks: &[super::Mask],
        visits: &mut [Visit],
    ) -> bool {
        self.circuit(odd)
            .visit_loop()
            .map(|it| it.overwrite(current, older, masks, visits))
            .is_some()
    }
}
