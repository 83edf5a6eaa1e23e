//! The dying states of a Generations rule.

use super::adders::Word;
use std::ops::Not;

/// A vector of cells that are really there, unlike the signals of a program that is being written.
pub(crate) trait Bits: Word + Default + Not<Output = Self> {}

impl<W: Word + Default + Not<Output = W>> Bits for W {}

/// How a rule with more than two states updates each cell, given the result of its two-state rule.
pub(crate) trait StateLogic {
    /// One generation. `lives` is the two-state rule's result, and `bits` are the bits of the cells' states. It passes
    /// each bit of the next states to `put`, and returns the cells that count as neighbours in the next generation.
    fn step<W: Bits>(&self, bits: &[W], lives: W, put: impl FnMut(usize, W)) -> W;
}

#[derive(Clone)]
pub(crate) struct Ageing {
    last_state: u16,
}

impl Ageing {
    pub(super) fn new(states: u16) -> Self {
        Self { last_state: states - 1 }
    }
}

impl StateLogic for Ageing {
    #[inline(always)]
    fn step<W: Bits>(&self, bits: &[W], lives: W, mut put: impl FnMut(usize, W)) -> W {
        let mut dying = W::default();
        for &bit in &bits[1..] {
            dying = dying | bit;
        }
        // A cell is in the last state if it has all of that state's bits, since no lower state does.
        let mut expiring = bits[bits.len() - 1];
        for (index, &bit) in bits[..bits.len() - 1].iter().enumerate() {
            if self.last_state >> index & 1 == 1 {
                expiring = expiring & bit;
            }
        }
        let alive = lives & !dying;
        // Every cell counts up by one, unless it is empty and stays so, or is alive and survives.
        let mut carry = (bits[0] | dying) ^ alive;
        for (index, &bit) in bits.iter().enumerate() {
            put(index, (bit ^ carry) & !expiring);
            carry = carry & bit;
        }
        alive
    }
}
