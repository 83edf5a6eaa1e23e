//! Conway's Life and its relatives.

pub mod analysis;
pub mod film;
pub mod format;
mod grid;
mod rule;
#[doc(hidden)]
pub mod workbench;

pub use grid::Grid;
pub use rule::{Neighbourhood, Rule, RuleError};

mod engine;
mod error;
mod geometry;
mod kernel;
mod overlay;
mod store;
mod tree;
mod universe;

pub use error::UniverseError;
pub use geometry::Rect;
pub(crate) use geometry::{Run, Symmetry, Window};
pub use num_bigint::{BigInt, BigUint};
pub(crate) use tree::TreeNode;
pub(crate) use universe::{Builder, TreeBuilder};
pub use universe::{Evolution, Metadata, Universe};
