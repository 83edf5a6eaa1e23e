//! Which tiles a pattern would need on the dense engine, and what they would cost.

use super::SIDE;
use crate::life::engine::task::SQUARE_LEVEL;
use crate::life::engine::tile_map::Place;
use crate::life::grid::Grid;
use crate::life::kernel::{Kernel, Sheet, Vector, Wide};
use crate::life::store::Store;
use crate::life::tree::Tree;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;
use std::ops::Range;

const SQUARE: i64 = 1 << SQUARE_LEVEL;

/// The estimated nanoseconds for a tile's halo and upkeep, with vectors of 128 bits and with wider ones.
const HALO_WORK: f64 = if size_of::<Wide>() == size_of::<Vector>() { 300.0 } else { 180.0 };

/// The estimated nanoseconds for a generation of a tile. `None` if the rule cannot be compiled.
pub(in crate::life::engine) fn tile_work(kernel: &Kernel) -> Option<f64> {
    let [even, odd] = [false, true].map(|odd| kernel.circuit(odd).strip_loop());
    let cost = even?.cost().midpoint(odd?.cost()) + kernel.states_cost();
    Some(HALO_WORK + (SIDE * SIDE / 128) as f64 * cost as f64 / 1000.0)
}

pub(super) fn tile_bytes(kernel: &Kernel) -> usize {
    (2 + kernel.state_bits()) * size_of::<Sheet>()
}

pub(in crate::life::engine) struct Plan {
    /// The top left cell of the tile at (0, 0). It is the corner of a square.
    pub(super) origin: Place,
    /// The columns and rows of a bounded grid.
    pub(super) bounds: Option<(Grid, [Range<i64>; 2])>,
    /// How many tiles would be computed.
    pub tiles: u64,
    /// How many would be kept, counting those that hold only ghosts.
    kept: u64,
}

impl Plan {
    /// `None` on a grid that is bounded in only one direction. The tree must be small enough for a stepper.
    pub fn new(store: &Store, tree: Tree, grid: Option<Grid>) -> Option<Self> {
        let Some(grid) = grid else { return Self::on_plane(store, tree) };
        let sides = [grid.columns()?, grid.rows()?];
        let [left, top] = sides.each_ref().map(|side| side.start & -SQUARE);
        let [across, down] =
            [sides[0].end - left, sides[1].end - top].map(|it| ((it + SIDE - 1) / SIDE) as u64);
        let (tiles, kept) = (across * down, (across + 2) * (down + 2));
        Some(Self { origin: (left, top), bounds: Some((grid, sides)), tiles, kept })
    }

    fn on_plane(store: &Store, tree: Tree) -> Option<Self> {
        let bounds = tree.bounds(store)?;
        // The pattern goes in the middle of as few tiles as hold it.
        let start = |first: &BigInt, last: &BigInt| {
            let (first, last) = first.to_i64().zip(last.to_i64())?;
            let width = (last - first + SQUARE + SIDE) & -SIDE;
            Some((first.midpoint(last) - width / 2 + SQUARE / 2) & -SQUARE)
        };
        let origin @ (left, top) =
            start(&bounds.left, &bounds.right).zip(start(&bounds.top, &bounds.bottom))?;
        let mut places = FxHashSet::default();
        for ((x, y), _) in tree.nodes_of(store, SQUARE_LEVEL) {
            places.insert((
                (x * SQUARE - left).div_euclid(SIDE),
                (y * SQUARE - top).div_euclid(SIDE),
            ));
        }
        // Some more are kept ready around them.
        let tiles = places.len() as u64 * 5 / 4;
        Some(Self { origin, bounds: None, tiles, kept: tiles })
    }

    pub fn bytes(&self, kernel: &Kernel) -> u64 {
        self.kept.saturating_mul(tile_bytes(kernel) as u64)
    }
}
