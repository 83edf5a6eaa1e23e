//! The engines, which advance a tree by some generations.
//!
//! The quadtree is the canonical form of a pattern. An engine may hold a working copy, which it keeps between calls for
//! as long as the next call carries on from where the last one stopped. This module says which engines run which rules,
//! and the `selector` chooses between them.

mod block_cache;
mod byte_tiles;
mod costs;
mod cycles;
mod dense;
mod density;
mod edges;
mod hashlife;
mod larger;
mod quad_cache;
mod selector;
mod stepper;
mod task;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tile_map;
mod tiles;
mod torus;
mod tube;

use super::error::Result;
use super::kernel::{Kernel, Lookup};
use super::rule::{Automaton, Family, Marked, Rule, WALL};
use super::store::Store;
use super::tree::Tree;
use byte_tiles::ByteTiles;
use density::ByDensity;
use hashlife::bytes::ByteLeaves;
use hashlife::{HashLife, PlaneLeaves, Streams};
pub(crate) use selector::EngineSelector;
use selector::Engines;
use std::sync::Arc;
use stepper::{Stepper, Stepwise};
use task::Engine;
pub(crate) use task::Moment;
use tiles::Tiles;

/// The estimated nanoseconds that HashLife spends in a generation on a new 16x16 leaf, with each of its base cases.
const NEW_PLANE_LEAF_WORK: f64 = 250.0;
const NEW_BYTE_LEAF_WORK: f64 = 2000.0;

impl EngineSelector {
    pub fn new(rule: &Rule) -> Self {
        Self::with(engines_for(rule), rule.grid())
    }
}

fn engines_for(rule: &Rule) -> Engines {
    match rule.automaton() {
        Automaton::LifeLike(table) | Automaton::Wolfram(table) => {
            on_planes(rule, Kernel::new(table))
        }
        Automaton::Marked(marked) => for_marked(rule, *marked),
        Automaton::Larger(larger) => larger::engines(larger, rule.grid()),
        Automaton::Table(function) => on_bytes(rule, Lookup::of_table(function).into()),
    }
}

/// The engines for rules that are computed as logic on bit planes.
fn on_planes(rule: &Rule, kernel: Kernel) -> Engines {
    let grid = rule.grid();
    let has_streams = rule.states() == 2 && rule.background().period() == 1;
    let streams = has_streams.then(|| Streams::new(kernel.clone()));
    let memoising = match PlaneLeaves::new(kernel.clone()) {
        #[cfg(feature = "threads")]
        leaves if rule.states() == 2 => {
            HashLife::new(hashlife::ThreadedLeaves::new(leaves), streams, rule)
        }
        leaves => HashLife::new(leaves, streams, rule),
    };
    Engines {
        work_per_square: Tiles::work_per_square(&kernel),
        bytes_per_square: 2 * Tiles::bytes_each(&kernel),
        work_per_new_leaf: NEW_PLANE_LEAF_WORK,
        memoising: Some(Box::new(memoising)),
        stepping: by_density(rule, kernel.clone(), move |store, tree| {
            Tiles::load(&kernel, store, tree, grid)
        }),
    }
}

/// The engines for rules that are looked up cell by cell.
fn on_bytes(rule: &Rule, lookup: Arc<Lookup>) -> Engines {
    let copy = rule.clone();
    Engines {
        work_per_square: byte_tiles::WORK_PER_SQUARE,
        bytes_per_square: byte_tiles::BYTES_PER_SQUARE,
        work_per_new_leaf: NEW_BYTE_LEAF_WORK,
        memoising: Some(Box::new(HashLife::new(ByteLeaves::new(lookup.clone()), None, rule))),
        stepping: tiles(move |store, tree| ByteTiles::load(&lookup, &copy, store, tree)),
    }
}

/// History runs on bit planes, but bit-plane tiles cannot run walls. Super can use them while its states are History's.
fn for_marked(rule: &Rule, marked: Marked) -> Engines {
    let lookup = Arc::new(Lookup::of_marked(marked));
    let looked_up = on_bytes(rule, lookup.clone());
    if rule.family() == Family::Investigator {
        return looked_up;
    }
    let (kernel, copy) = (Kernel::with_history(&marked.base), rule.clone());
    let mut engines = on_planes(rule, kernel.clone());
    engines.stepping =
        by_density(rule, kernel.clone(), move |store, tree| match tree.highest_state(store) {
            ..WALL => Tiles::load(&kernel, store, tree, copy.grid()),
            _ => ByteTiles::load(&lookup, &copy, store, tree),
        });
    if rule.family() == Family::Super {
        engines.memoising = looked_up.memoising;
        engines.work_per_new_leaf = looked_up.work_per_new_leaf;
    }
    engines
}

/// Tiles, and the dense engine for when most of their cells are changing.
fn by_density(
    rule: &Rule,
    kernel: Kernel,
    load_tiles: impl Fn(&Store, Tree) -> Result<Box<dyn Stepper>> + Send + 'static,
) -> Option<Box<dyn Engine>> {
    let tiles = Stepwise::new("Tiles", load_tiles);
    Some(Box::new(ByDensity::new(tiles, kernel, rule.grid())))
}

fn tiles(
    load: impl Fn(&Store, Tree) -> Result<Box<dyn Stepper>> + Send + 'static,
) -> Option<Box<dyn Engine>> {
    Some(Box::new(Stepwise::new("Tiles", load)))
}
