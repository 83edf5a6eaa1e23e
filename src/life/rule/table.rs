//! Rule tables: the family of rules that have a name and are defined transition by transition.

use std::fmt;

use super::behaviour::{Behaviour, Family, Neighbourhood};
use super::decision::{NE, NW};
use super::file::Function;

pub(crate) struct Table {
    pub(super) name: String,
    pub function: Function,
}

impl Behaviour for Table {
    fn family(&self) -> Family {
        Family::Table
    }

    fn states(&self) -> u16 {
        self.function.states()
    }

    fn neighbourhood(&self) -> Neighbourhood {
        match [NW, NE].map(|corner| self.function.inputs().contains(&corner)) {
            [_, true] => Neighbourhood::Moore,
            [true, false] => Neighbourhood::Hexagonal,
            [false, false] => Neighbourhood::VonNeumann,
        }
    }

    fn next_state(&self, x: i64, y: i64, cell: &dyn Fn(i64, i64) -> u8) -> u8 {
        self.function.next_state(|(dx, dy)| cell(x + i64::from(dx), y + i64::from(dy)))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
