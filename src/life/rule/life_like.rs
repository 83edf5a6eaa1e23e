//! Life-like and Generations rules. Every notation is read into the same table of 512 transitions, so two spellings
//! of a rule are equal, and the engines need to know of no notation.

use super::behaviour::{Background, Behaviour, Family, Neighbourhood};
use super::transitions::{ALL_NINE, Transitions};
use super::{counts, map};
use std::fmt;

impl Behaviour for Transitions {
    fn family(&self) -> Family {
        if self.states == 2 { Family::LifeLike } else { Family::Generations }
    }

    fn states(&self) -> u16 {
        self.states
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    fn next_state(&self, x: i64, y: i64, cell: &dyn Fn(i64, i64) -> u8) -> u8 {
        let is_alive = |place: i64| u16::from(cell(x + place % 3 - 1, y + place / 3 - 1) == 1);
        match cell(x, y) {
            0 | 1 if self.lives((0..9).fold(0, |cells, place| cells << 1 | is_alive(place))) => 1,
            0 => 0,
            ageing => ((u16::from(ageing) + 1) % self.states) as u8,
        }
    }

    fn background(&self) -> Background {
        Background::of(self.lives(0), self.lives(ALL_NINE))
    }
}

/// Spelt with neighbour counts if they can express the rule, and otherwise as `MAP`.
impl fmt::Display for Transitions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counts::spell(self).unwrap_or_else(|| map::spell(self)))
    }
}
