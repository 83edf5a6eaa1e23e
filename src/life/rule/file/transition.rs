//! The transitions of a `@TABLE`, as they are written.

use arrayvec::ArrayVec;

use super::symmetry::Symmetry;
use crate::life::rule::decision::Offset;

/// A cell and its eight neighbours.
pub(super) const MAX_INPUTS: usize = 9;
/// The most bound variables in a transition: each occurs in at least two entries, counting the new state.
pub(super) const MAX_BOUND: usize = MAX_INPUTS.div_ceil(2);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(state: u8) -> Self {
        let mut set = Self::default();
        set.insert(state);
        set
    }

    pub fn insert(&mut self, state: u8) {
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
    }

    pub fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

/// A variable's states, in the order in which they are tried when it is bound.
pub(super) struct Variable {
    pub values: Vec<u8>,
    pub set: StateSet,
}

/// One entry of a transition: what a cell must be, or what it becomes.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    State(u8),
    /// An index into the table's variables.
    AnyOf(u32),
    /// An index into the transition's bound variables.
    Bound(u8),
}

pub(super) struct Transition {
    /// The centre, and then the neighbours.
    pub inputs: ArrayVec<Entry, MAX_INPUTS>,
    /// Never `AnyOf`.
    pub output: Entry,
    /// The variables that occur more than once, as indices into the table's variables.
    pub bound: ArrayVec<u32, MAX_BOUND>,
}

impl Transition {
    /// The new state when the bound variables have these values.
    pub fn output(&self, values: &[u8]) -> u8 {
        match self.output {
            Entry::State(state) => state,
            Entry::Bound(index) => values[usize::from(index)],
            Entry::AnyOf(_) => 0,
        }
    }
}

/// A whole table. The first transition that matches wins, and with none a cell stays as it is.
pub(super) struct Transitions {
    pub states: u16,
    /// The centre, and then the neighbours.
    pub inputs: Vec<Offset>,
    pub symmetry: Symmetry,
    pub variables: Vec<Variable>,
    pub list: Vec<Transition>,
}

/// Each way to give the bound variables one of their `choices`, in the order in which Golly tries them: the first
/// changes fastest.
pub(super) fn assignments<Choice: AsRef<[u8]>>(
    choices: &[Choice],
) -> impl Iterator<Item = ArrayVec<u8, MAX_BOUND>> {
    let count: u64 = choices.iter().map(|values| values.as_ref().len() as u64).product();
    (0..count).map(|mut number| {
        let pick = |values: &[u8]| {
            let index = number % values.len() as u64;
            number /= values.len() as u64;
            values[index as usize]
        };
        choices.iter().map(AsRef::as_ref).map(pick).collect()
    })
}
