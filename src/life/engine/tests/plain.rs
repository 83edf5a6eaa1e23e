//! The oracle: one cell at a time, with no cleverness.

use crate::life::Rule;
use rustc_hash::{FxHashMap, FxHashSet};

pub type Cells = FxHashMap<(i64, i64), u8>;

/// The next generation, by the rule's own definition of a cell's step.
pub fn step(rule: &Rule, cells: &Cells, generation: u64) -> Cells {
    let state = |x, y| {
        let cell = rule.grid().map_or(Some((x, y)), |grid| grid.wrap(x, y));
        cell.and_then(|cell| cells.get(&cell).copied()).unwrap_or(0)
    };
    let next = |cell| (cell, rule.next_state(generation % 2 == 1, cell, state));
    candidates(rule, cells).into_iter().map(next).filter(|&(_, state)| state != 0).collect()
}

/// Every cell that could be in the next generation.
fn candidates(rule: &Rule, cells: &Cells) -> FxHashSet<(i64, i64)> {
    let axis = |range: Option<std::ops::Range<i64>>, place: fn(&(i64, i64)) -> i64| {
        let places = || cells.keys().map(place);
        range.unwrap_or(places().min().unwrap_or(0) - 1..places().max().unwrap_or(0) + 2)
    };
    let Some(grid) = rule.grid() else {
        let around = |&(x, y): &(i64, i64)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1));
        return cells.keys().flat_map(around).collect();
    };
    let rows = axis(grid.rows(), |cell| cell.1);
    axis(grid.columns(), |cell| cell.0).flat_map(|x| rows.clone().map(move |y| (x, y))).collect()
}
