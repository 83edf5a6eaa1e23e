//! Which arrangements of 3x3 cells give life. Bits 8 to 0 of one are NW N NE W C E SW S SE, set for a live cell.

use super::error::RuleFault;
use super::family::Neighbourhood;

pub(crate) const CENTRE: u16 = 0b000_010_000;
pub(crate) const ALL_NINE: u16 = 0b111_111_111;

/// A Life-like or Generations rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Transitions {
    table: [u64; 8],
    pub neighbourhood: Neighbourhood,
    pub states: u16,
}

impl Transitions {
    pub fn new(neighbourhood: Neighbourhood, states: u16, lives: impl Fn(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in (0..=ALL_NINE).filter(|&cells| lives(cells)) {
            table[usize::from(cells / 64)] |= 1 << (cells % 64);
        }
        Self { table, neighbourhood, states }
    }

    /// Whether the centre is born or survives. `cells` are true states, not differences from a B0 background.
    #[inline]
    pub fn lives(&self, cells: u16) -> bool {
        self.table[usize::from(cells / 64 % 8)] >> (cells % 64) & 1 == 1
    }
}

/// B3/S23.
pub(crate) fn conway(cells: u16) -> bool {
    cells.count_ones() == 3 || (cells.count_ones() == 4 && cells & CENTRE != 0)
}

/// Reads the last part of a Generations rule.
pub(super) fn parse_states(digits: &str) -> Result<u16, RuleFault> {
    digits.parse().ok().filter(|states| (2..=256).contains(states)).ok_or(RuleFault::States)
}
