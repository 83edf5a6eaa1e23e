//! Conway's Life and its relatives.
#![cfg_attr(not(feature = "page"), allow(unused, reason = "some items serve only the page"))]

pub mod analysis;
pub mod film;
pub mod format;
mod grid;
mod rule;
pub mod script;
pub mod search;
pub mod words;

pub use grid::Grid;
pub(crate) use grid::{MAX_SIDE, Topology};
pub use rule::{Background, Family, Icon, NamedRule, Neighbourhood, Rule, RuleFile, Tiling};

mod bits;
mod bulk;
mod codec;
mod count;
mod engine;
mod error;
mod file;
mod geometry;
mod job;
mod kernel;
pub(crate) mod overlay;
mod plane;
mod store;
#[cfg(feature = "threads")]
mod threads;
mod tree;
mod universe;

pub use bulk::Raster;
pub use count::{CountError, parse_count};
pub use error::{RuleError, UniverseError};
pub use geometry::{Rect, Turn};
pub(crate) use geometry::{Run, Transform, Window};
pub use num_bigint::{BigInt, BigUint};
#[cfg(feature = "threads")]
pub use threads::set_threads;
pub(crate) use tree::TreeNode;
pub(crate) use universe::{Anchor, Builder, TreeBuilder};
pub use universe::{Evolution, Metadata, PasteMode, Universe};
