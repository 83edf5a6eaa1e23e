//! The two forms in which a table can be run.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::matcher::Matcher;
use crate::life::rule::decision::{DecisionTree, NE, NW, Offset};
use crate::life::rule::family::Neighbourhood;

/// How a table's next states are found.
pub(crate) enum Function {
    Tree(DecisionTree),
    /// Slower, but for a table of any size.
    Matcher(Arc<Matcher>),
}

impl Function {
    pub fn inputs(&self) -> &[Offset] {
        match self {
            Self::Tree(tree) => &tree.inputs,
            Self::Matcher(matcher) => matcher.inputs(),
        }
    }

    pub fn next_state(&self, cell: impl Fn(Offset) -> u8) -> u8 {
        match self {
            Self::Tree(tree) => tree.next_state(cell),
            Self::Matcher(matcher) => matcher
                .next_state(&self.inputs().iter().map(|&it| cell(it)).collect::<ArrayVec<_, 9>>()),
        }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match [NW, NE].map(|corner| self.inputs().contains(&corner)) {
            [_, true] => Neighbourhood::Moore,
            [true, false] => Neighbourhood::Hexagonal,
            [false, false] => Neighbourhood::VonNeumann,
        }
    }

    pub fn states(&self) -> u16 {
        match self {
            Self::Tree(tree) => tree.states,
            Self::Matcher(matcher) => matcher.states(),
        }
    }
}
