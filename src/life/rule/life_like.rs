//! Life-like and Generations rules. Every notation is read into the same table of 512 transitions, so two spellings
//! of a rule are equal, and the engines need to know of no notation.

use super::family::Background;
use super::transitions::{ALL_NINE, Transitions};
use super::{counts, map};
use std::fmt;

impl Transitions {
    /// The next state of the centre of 3x3 cells, in reading order.
    pub(super) fn next(&self, cells: [u8; 9]) -> u8 {
        let alive = cells.iter().fold(0, |bits, &state| bits << 1 | u16::from(state == 1));
        match cells[4] {
            0 | 1 if self.lives(alive) => 1,
            0 => 0,
            ageing => ((u16::from(ageing) + 1) % self.states) as u8,
        }
    }

    pub fn background(&self) -> Background {
        Background::of(self.lives(0), self.lives(ALL_NINE))
    }
}

/// Spelt with neighbour counts if they can express the rule, and otherwise as `MAP`.
impl fmt::Display for Transitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counts::spell(self).unwrap_or_else(|| map::spell(self)))
    }
}
