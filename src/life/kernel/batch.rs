//! Runs a rule's circuit on a batch of visits to columns.

use super::adders::{Source, Surroundings};
use super::column::{Column, each_block};
use super::visit::Visit;
use super::{Kernel, Vector};
use std::cell::Cell;

/// Some blocks of some columns.
struct Chosen<'a> {
    columns: &'a [Column],
    visits: &'a [Visit],
}

impl Source for Chosen<'_> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(usize, Surroundings)) -> usize {
        let mut count = 0;
        for chosen in self.visits {
            let column = &self.columns[chosen.own()];
            for block in each_block(chosen.blocks) {
                visit(count, column.surroundings(block));
                count += 1;
            }
        }
        count
    }
}

impl Kernel {
    /// The most blocks that `step_columns` takes.
    pub fn batch_size(&self, odd: bool) -> usize {
        self.circuit(odd).batch_size()
    }

    /// The cells that are born or survive, in the visited blocks of `columns`.
    #[inline(always)]
    pub fn step_columns(&self, odd: bool, columns: &[Column], visits: &[Visit]) -> &[Cell<Vector>] {
        #[cfg(all(target_arch = "wasm32", feature = "js"))]
        if let Some(generated) = &self.circuit(odd).generated {
            return generated.step(columns, visits);
        }
        self.circuit(odd).run(Chosen { columns, visits })
    }

    /// [`Visit::overwrite`] for each visit, with the generation after `current`, in one pass of generated code.
    /// Returns false, and does nothing, if there is no such code.
    #[cfg(all(target_arch = "wasm32", feature = "js"))]
    pub fn overwrite_columns(
        &self,
        odd: bool,
        current: &[Column],
        older: &mut [Column],
        masks: &[super::Mask],
        visits: &mut [Visit],
    ) -> bool {
        let generated = self.circuit(odd).generated.as_ref();
        generated.map(|it| it.overwrite(current, older, masks, visits)).is_some()
    }
}
