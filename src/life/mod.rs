//! Conway's Life and its relatives.

mod grid;
mod rule;

pub use grid::Grid;
pub use rule::{Neighbourhood, Rule, RuleError};
