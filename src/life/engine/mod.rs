//! The engines, which advance a tree by some generations.
//!
//! The quadtree is the canonical form of a pattern. An engine may hold a working copy, which it keeps between calls for
//! as long as the next call carries on from where the last one stopped. This module says which engines run which rules,
//! and the `selector` chooses between them.

mod byte_tiles;
mod costs;
mod cycles;
mod edges;
mod hashlife;
mod larger;
mod selector;
mod stepper;
mod task;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tile_map;
mod tiles;
mod torus;

use super::error::Result;
use super::kernel::{Kernel, Lookup, MarkedLookup, MatcherLookup, TreeLookup};
use super::rule::{Automaton, DecisionTree, Family, Function, Marked, Rule, WALL};
use super::store::Store;
use super::tree::Tree;
use byte_tiles::ByteTiles;
use hashlife::bytes::{self, ByteLeaves};
use hashlife::{HashLife, PlaneLeaves, Streams};
pub(crate) use selector::EngineSelector;
use selector::Engines;
use stepper::{Stepper, Stepwise};
use task::Engine;
pub(crate) use task::Moment;
use tiles::Tiles;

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
        Automaton::Table(function) => match function {
            Function::Tree(tree) => match tree.inputs.len() {
                3 => for_table::<3>(rule, tree),
                5 => for_table::<5>(rule, tree),
                7 => for_table::<7>(rule, tree),
                _ => for_table::<9>(rule, tree),
            },
            Function::Matcher(matcher) => {
                let [in_leaves, in_tiles] =
                    MatcherLookup::for_rows(matcher, [bytes::ROW, byte_tiles::ROW]);
                on_bytes(rule, in_leaves, in_tiles)
            }
        },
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
        bytes_per_square: 2 * Tiles::bytes_each(kernel.plane_count()),
        memoising: Some(Box::new(memoising)),
        stepping: tiles(rule, move |store, tree| Tiles::load(&kernel, store, tree, grid)),
    }
}

/// The engines for rules that are looked up cell by cell. Each needs a lookup made for its own row length.
fn on_bytes<L: Lookup>(rule: &Rule, in_leaves: impl Lookup, in_tiles: L) -> Engines {
    let copy = rule.clone();
    Engines {
        work_per_square: ByteTiles::work_per_square::<L>(),
        bytes_per_square: byte_tiles::BYTES_PER_SQUARE,
        memoising: Some(Box::new(HashLife::new(ByteLeaves::new(in_leaves), None, rule))),
        stepping: tiles(rule, move |store, tree| ByteTiles::load(&in_tiles, &copy, store, tree)),
    }
}

fn for_table<const INPUTS: usize>(rule: &Rule, tree: &DecisionTree) -> Engines {
    let [in_leaves, in_tiles] = TreeLookup::<INPUTS>::for_rows(tree, [bytes::ROW, byte_tiles::ROW]);
    on_bytes(rule, in_leaves, in_tiles)
}

/// History runs on bit planes, but bit-plane tiles cannot run walls. Super can use them while its states are History's.
fn for_marked(rule: &Rule, marked: Marked) -> Engines {
    let in_tiles = MarkedLookup::<{ byte_tiles::ROW }>(marked);
    let looked_up = on_bytes(rule, MarkedLookup::<{ bytes::ROW }>(marked), in_tiles.clone());
    if rule.family() == Family::Investigator {
        return looked_up;
    }
    let (kernel, copy) = (Kernel::with_history(&marked.base), rule.clone());
    let mut engines = on_planes(rule, kernel.clone());
    engines.stepping = tiles(rule, move |store, tree| match tree.highest_state(store) {
        ..WALL => Tiles::load(&kernel, store, tree, copy.grid()),
        _ => ByteTiles::load(&in_tiles, &copy, store, tree),
    });
    if rule.family() == Family::Super {
        engines.memoising = looked_up.memoising;
    }
    engines
}

fn tiles(
    rule: &Rule,
    load: impl Fn(&Store, Tree) -> Result<Box<dyn Stepper>> + Send + 'static,
) -> Option<Box<dyn Engine>> {
    Some(Box::new(Stepwise::new("Tiles", rule.grid().is_some(), load)))
}
