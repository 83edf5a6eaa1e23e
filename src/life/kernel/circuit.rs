//! A two-state rule's logic, in each of the forms in which it is run. A form is made when it is first needed.

use super::compiled::Loop;
use super::interpreter::Interpreter;
use super::rows::each_vector;
use super::strips::{self, StripLoop};
use super::synthesis::Logic;
use super::{Vector, Wide};
use bytemuck::{cast_slice, cast_slice_mut};
use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

/// The estimated picoseconds for a vector: of Life, and to interpret the adders and each gate.
const LIFE_COST: u64 = 2000;
const ADDERS_COST: u64 = 3000;
const GATE_COST: u64 = 300;

/// What the clones of a circuit share.
struct Compiled {
    logic: Logic,
    rows: OnceLock<Option<Loop>>,
    strips: OnceLock<Option<StripLoop>>,
    #[cfg(all(target_arch = "wasm32", feature = "js"))]
    visits: OnceLock<Option<super::compiled::VisitLoop>>,
}

#[derive(Clone)]
pub(crate) struct Circuit {
    compiled: Arc<Compiled>,
    interpreter: OnceCell<Interpreter>,
}

impl Circuit {
    /// `lives` takes the nine cells as `Transitions::lives` does, and must leave empty space empty.
    pub fn new(lives: &dyn Fn(u16) -> bool) -> Self {
        let compiled = Compiled {
            logic: Logic::new(lives),
            rows: OnceLock::new(),
            strips: OnceLock::new(),
            #[cfg(all(target_arch = "wasm32", feature = "js"))]
            visits: OnceLock::new(),
        };
        Self { compiled: Arc::new(compiled), interpreter: OnceCell::new() }
    }

    #[inline(always)]
    pub fn is_life(&self) -> bool {
        matches!(self.compiled.logic, Logic::Life)
    }

    /// Life is compiled only for the sake of wider vectors.
    #[inline(always)]
    fn row_loop(&self) -> Option<&Loop> {
        let is_wanted = size_of::<Wide>() > size_of::<Vector>() || !self.is_life();
        let Compiled { logic, rows, .. } = Some(&*self.compiled).filter(|_| is_wanted)?;
        rows.get_or_init(|| Loop::for_rows(logic)).as_ref()
    }

    pub fn strip_loop(&self) -> Option<&StripLoop> {
        self.compiled.strips.get_or_init(|| strips::compile(&self.compiled.logic)).as_ref()
    }

    #[cfg(all(target_arch = "wasm32", feature = "js"))]
    #[inline(always)]
    pub(super) fn visit_loop(&self) -> Option<&super::compiled::VisitLoop> {
        let Compiled { logic, visits, .. } = Some(&*self.compiled).filter(|_| !self.is_life())?;
        visits.get_or_init(|| super::compiled::VisitLoop::new(logic)).as_ref()
    }

    /// About how many picoseconds `step_rows` takes for 128 cells.
    pub fn cost(&self) -> u64 {
        match (self.row_loop(), &self.compiled.logic) {
            (Some(compiled), _) => compiled.cost(),
            (None, Logic::Life) => LIFE_COST,
            (None, Logic::Gates { gates, .. }) => ADDERS_COST + GATE_COST * gates.len() as u64,
        }
    }

    /// Fills `lives` with the cells that are born or survive, given the rows above, level and below. The first and last
    /// cell of each row come out wrong.
    #[inline(always)]
    pub fn step_rows(&self, rows: [&[u32]; 3], lives: &mut [Wide]) {
        match self.row_loop() {
            Some(compiled) => compiled.run(rows.map(cast_slice), lives, lives.len()),
            None => self.step_uncompiled(rows, cast_slice_mut(lives)),
        }
    }

    #[inline(never)]
    pub(super) fn step_uncompiled(&self, rows: [&[u32]; 3], lives: &mut [Vector]) {
        match self.compiled.logic {
            Logic::Life => each_vector(
                rows,
                lives.len(),
                #[inline(always)]
                |index, surroundings| lives[index] = surroundings.life(),
            ),
            Logic::Gates { ref gates, result } => {
                self.interpreter.get_or_init(|| Interpreter::new(gates, result)).run(rows, lives);
            }
        }
    }
}
