//! The rule as logic on vectors of cells, 128 at a time. Both engines compute with it and nothing else.
//!
//! `adders` counts neighbours, which is all that Life needs. For any other rule, `synthesis` finds a small network
//! of gates and `circuit` runs it. `leaf` and `column` lay the cells out, for HashLife and for tiles.

/// Runs the body for eight indices, without a loop. In a wasm loop every address costs an addition, where straight
/// code has it folded into the load.
macro_rules! unrolled {
    ($index:ident => $body:block) => { unrolled!($index, $body, 0 1 2 3 4 5 6 7) };
    ($index:ident, $body:block, $($value:literal)*) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}

mod adders;
mod ageing;
mod circuit;
mod column;
mod leaf;
mod synthesis;

use super::rule::Rule;
pub(crate) use ageing::{Ageing, alive};
use circuit::Circuit;
pub(crate) use circuit::{BATCH, Wire};
pub(crate) use column::{BLOCK_ROWS, BLOCKS, BlockSet, Column, each_block};

const _: () = assert!(cfg!(target_endian = "little"), "lanes are regrouped by casting");

/// In each row, the leftmost cell is the lowest bit.
pub(crate) type Vector = wide::u16x8;

const CENTRE: u16 = 1 << 4;
const ALL_NINE: u16 = 511;

/// Whether even and odd generations follow different rules, so that equal cells can have different futures.
pub(crate) fn alternates(rule: &Rule) -> bool {
    rule.lives(0) && !rule.lives(ALL_NINE)
}

pub(crate) struct Kernel {
    /// For stepping from even generations, and from odd ones if that differs.
    even: Circuit,
    odd: Option<Circuit>,
    states: u16,
    /// For a rule with dying states.
    pub ageing: Option<Ageing>,
}

impl Kernel {
    /// Under B0 empty space would light up, so each cell is kept as its difference from the background.
    pub fn new(rule: &Rule) -> Self {
        let inverted = |cells: u16| rule.lives(cells ^ ALL_NINE);
        let (even, odd) = match (rule.lives(0), alternates(rule)) {
            (false, _) => (Circuit::new(&|cells| rule.lives(cells)), None),
            (true, false) => (Circuit::new(&|cells| !inverted(cells)), None),
            (true, true) => {
                (Circuit::new(&|cells| !rule.lives(cells)), Some(Circuit::new(&inverted)))
            }
        };
        let states = rule.states();
        Self { even, odd, states, ageing: (states > 2).then(|| Ageing::new(states)) }
    }

    pub fn alternates(&self) -> bool {
        self.odd.is_some()
    }

    /// Whether `Column::life` is all there is to the rule.
    pub fn is_life(&self) -> bool {
        self.even.is_life() && self.odd.is_none() && self.ageing.is_none()
    }

    /// About how many picoseconds a vector takes. The engines are compared by such estimates, not by a clock.
    pub fn cost(&self) -> u64 {
        let logic = if self.even.is_life() { 2500 } else { 3000 + 500 * self.even.len() as u64 };
        logic + if self.ageing.is_some() { 2000 * u64::from(self.states.ilog2()) } else { 0 }
    }

    fn circuit(&self, odd: bool) -> &Circuit {
        self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even)
    }
}
