//! The rule as logic on vectors of cells, 128 at a time. It is pure: cells in, cells out, and no store.
//!
//! `adders` counts neighbours, which is all that Life needs. For any other rule, `synthesis` finds a small network of
//! gates. A `circuit` runs those as `compiled` code or, failing that, in the `interpreter`. `leaf` lays the cells out for
//! HashLife, `strips` for the dense engine, and `column` for tiles, which run in a `batch` of `visit`s. `ageing` and
//! `history` add further `states`. `bytes` looks up the rules that are not expressed as logic, and `trie` does that
//! for many cells at once.

/// Unrolls the body for eight indices. In a wasm loop every address costs an addition, whereas unrolled code has it as
/// a constant offset in the load.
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
mod batch;
mod bytes;
mod circuit;
mod column;
mod compiled;
mod history;
mod interpreter;
mod leaf;
mod rows;
mod states;
mod strips;
mod synthesis;
mod trie;
mod visit;
mod widest;

use super::rule::{ALL_NINE, Neighbourhood, Transitions};
pub(crate) use adders::Surroundings;
pub(crate) use ageing::{Ageing, Bits, StateLogic};
pub(crate) use batch::{BATCH_BLOCKS, BlockBatch};
pub(crate) use bytes::{Block, Lookup, Patch};
pub(crate) use circuit::Circuit;
pub(crate) use column::{BLOCK_ROWS, BLOCKS, BlockSet, Column, OWN_COLUMNS};
pub(crate) use history::History;
pub(crate) use leaf::{GROUP, LeafSquares, Rows};
pub(crate) use states::StatePlanes;
pub(crate) use strips::{SHEET_LEVEL, Sheet};
pub(crate) use trie::{SEGMENT_WIDTH, Segment, Trie, Walks, segment_at};
pub(crate) use visit::{Mask, Visit, WakeSet, top_bits};
pub(crate) use widest::{Wide, with_widest_vectors};

const _: () = assert!(cfg!(target_endian = "little"), "lanes are regrouped by casting");

/// In each row, the leftmost cell is the lowest bit.
pub(crate) type Vector = wide::u16x8;

/// A compiled rule. It holds scratch space, so each user needs its own clone.
#[derive(Clone)]
pub(crate) struct Kernel {
    /// For stepping from even generations, and from odd ones if that differs.
    even: Circuit,
    odd: Option<Circuit>,
    states: u16,
    /// For a rule with dying states.
    pub ageing: Option<Ageing>,
    /// For History, the neighbourhood in which a wall kills cells.
    history: Option<Neighbourhood>,
}

impl Kernel {
    /// Compiles a rule to work on cells as they are stored: as their difference from the background.
    pub fn new(rule: &Transitions) -> Self {
        let (background, states) = (rule.background(), rule.states);
        let circuit = |odd: bool| {
            let flip = if background.is_alive_at(odd) { ALL_NINE } else { 0 };
            Circuit::new(&|cells| rule.lives(cells ^ flip) != background.is_alive_at(!odd))
        };
        let odd = (background.period() == 2).then(|| circuit(true));
        let ageing = (states > 2).then(|| Ageing::new(states));
        Self { even: circuit(false), odd, states, ageing, history: None }
    }

    /// For the seven states of History over a two-state rule.
    pub fn with_history(base: &Transitions) -> Self {
        Self { states: 7, history: Some(base.neighbourhood), ..Self::new(base) }
    }

    pub fn has_history(&self) -> bool {
        self.history.is_some()
    }

    /// The cells that count as neighbours, from the bits of the states.
    #[inline(always)]
    pub fn alive<W: Bits>(&self, bits: &[W]) -> W {
        let dying = if self.has_history() { &[] } else { &bits[1..] };
        dying.iter().fold(bits[0], |alive, &bit| alive & !bit)
    }

    /// How many bits a state has.
    pub fn plane_count(&self) -> usize {
        (self.states - 1).ilog2() as usize + 1
    }

    /// How many bits a cell needs apart from the one that says whether it counts as a neighbour.
    pub fn state_bits(&self) -> usize {
        if self.states > 2 { self.plane_count() } else { 0 }
    }

    /// Whether the rule is plain B3/S23, which `Column::life` computes.
    pub fn is_life(&self) -> bool {
        self.even.is_life() && self.odd.is_none() && self.states == 2
    }

    /// About how many picoseconds a vector takes. The engines are compared by such estimates, not by a clock.
    pub fn cost(&self) -> u64 {
        self.even.cost() + self.states_cost()
    }

    /// What the states add to that.
    pub fn states_cost(&self) -> u64 {
        (self.state_bits() * 1000 * size_of::<Vector>() / size_of::<Wide>()) as u64
    }

    #[inline(always)]
    pub fn circuit(&self, odd: bool) -> &Circuit {
        self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even)
    }
}
