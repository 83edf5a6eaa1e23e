//! The dying states of a Generations rule.

use super::Vector;
use crate::life::plane::MAX_PLANES;

/// How a rule with more than two states updates each cell, given the result of its two-state rule.
pub(crate) trait StateLogic {
    /// One generation. `lives` is the two-state rule's result, and `bits` are the bits of the cells' states. It passes
    /// each bit of the next states to `put`, and returns the cells that count as neighbours in the next generation.
    fn step(&self, bits: &[Vector], lives: Vector, put: impl FnMut(usize, Vector)) -> Vector;
}

#[derive(Clone)]
pub(crate) struct Ageing {
    /// For each bit of a state: all ones where the last state lacks that bit.
    lacking: [Vector; MAX_PLANES],
}

impl Ageing {
    pub(super) fn new(states: u16) -> Self {
        let lacks = |bit: usize| Vector::splat(((states - 1) >> bit & 1).wrapping_sub(1));
        Self { lacking: std::array::from_fn(lacks) }
    }
}

impl StateLogic for Ageing {
    #[inline(always)]
    fn step(&self, bits: &[Vector], lives: Vector, mut put: impl FnMut(usize, Vector)) -> Vector {
        let dying = bits[1..].iter().fold(Vector::default(), |dying, &bit| dying | bit);
        // A cell is in the last state if it has all of that state's bits, since no lower state does.
        let expiring = (bits.iter().zip(self.lacking))
            .fold(dying, |expiring, (&bit, lacking)| expiring & (bit | lacking));
        let alive = lives & !dying;
        // Every cell counts up by one, unless it is empty and stays so, or is alive and survives.
        let mut carry = (bits[0] | dying) ^ alive;
        for (index, &bit) in bits.iter().enumerate() {
            put(index, (bit ^ carry) & !expiring);
            carry &= bit;
        }
        alive
    }
}
