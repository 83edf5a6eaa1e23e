//! Wolfram's one-dimensional rules, such as `W110`. Each row follows from the one above, and then stays.

use super::behaviour::{Behaviour, Family, Neighbourhood};
use super::error::RuleFault;
use super::transitions::{CENTRE, Transitions};
use std::fmt;

pub(crate) struct Wolfram {
    number: u8,
    pub transitions: Transitions,
}

impl Wolfram {
    /// Reads what follows the `W`.
    pub(super) fn parse(digits: &str) -> Result<Self, RuleFault> {
        let number = digits.parse().ok().filter(|number| number % 2 == 0);
        let number: u8 = number.ok_or(RuleFault::Wolfram)?;
        let lives = |cells: u16| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1;
        Ok(Self { number, transitions: Transitions::new(Neighbourhood::Moore, 2, lives) })
    }
}

impl Behaviour for Wolfram {
    fn family(&self) -> Family {
        Family::Wolfram
    }

    fn states(&self) -> u16 {
        2
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Moore
    }

    fn next_state(&self, x: i64, y: i64, cell: &dyn Fn(i64, i64) -> u8) -> u8 {
        self.transitions.next_state(x, y, cell)
    }
}

impl fmt::Display for Wolfram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "W{}", self.number)
    }
}
