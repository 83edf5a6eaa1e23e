//! Steps the states of a rule that has more than two, in planes that each hold one bit of many cells' states.

use super::{History, Kernel, StateLogic, Wide, with_widest_vectors};
use crate::life::plane::MAX_PLANES;

/// Some vectors of the planes of states. Each plane is `stride` vectors after the one before. If there are more
/// vectors of cells than that, the next `stride` have their planes after the last of these.
pub(crate) struct StatePlanes<'a> {
    pub vectors: &'a mut [Wide],
    pub stride: usize,
}

impl Kernel {
    /// Overwrites the states with the next. `lives` comes as the two-state rule's result for the same cells, and is
    /// left as the cells that count as neighbours.
    #[inline(never)]
    pub fn step_states(&self, states: StatePlanes, lives: &mut [Wide]) {
        with_widest_vectors(
            #[inline(always)]
            || match (&self.ageing, self.plane_count()) {
                // A fixed count keeps the bits in registers.
                (Some(ageing), 2) => step_all(ageing, 2, states, lives),
                (Some(ageing), 3) => step_all(ageing, 3, states, lives),
                (Some(ageing), count) => step_all(ageing, count, states, lives),
                (None, _) => step_all(&History, 3, states, lives),
            },
        );
    }
}

#[inline(always)]
fn step_all(logic: &impl StateLogic, count: usize, states: StatePlanes, lives: &mut [Wide]) {
    let (StatePlanes { vectors, stride }, mut bits) = (states, [Wide::default(); MAX_PLANES]);
    for (vectors, lives) in vectors.chunks_mut(count * stride).zip(lives.chunks_mut(stride)) {
        for (index, lives) in lives.iter_mut().enumerate() {
            for bit in 0..count {
                bits[bit] = vectors[bit * stride + index];
            }
            *lives = logic.step(
                &bits[..count],
                *lives,
                #[inline(always)]
                |bit, next| vectors[bit * stride + index] = next,
            );
        }
    }
}
