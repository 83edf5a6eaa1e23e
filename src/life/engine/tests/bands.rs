//! Compares tiles split into bands with tiles in one piece.

use super::super::tiles::{TileStepper, bands::Bands};
use super::super::{EngineSelector, engines_for, tiles};
use super::{Choice, Rig, for_all, kernel_of, soup, strategies};
use proptest::collection::vec;
use proptest::prelude::*;

/// The last one varies from round to round, so that bands are split and joined all the time.
const COUNTS: [fn(f64) -> usize; 4] = [|_| 2, |_| 3, |_| 8, |work| 1 + work as usize % 4];

fn in_bands(rule: &str, side: i64, count_for: fn(f64) -> usize) -> Rig {
    let mut rig = Rig::new(rule, &soup(side), Choice::Tiles);
    let kernel = kernel_of(&rig.rule, 1).expect("a rule that is logic");
    let (mut engines, grid) = (engines_for(&rig.rule), rig.rule.grid());
    engines.memoising = None;
    engines.stepping = tiles(move |store, tree| {
        Ok(Box::new(Bands::with_count(TileStepper::new(&kernel, store, tree, grid)?, count_for)))
    });
    rig.engine = EngineSelector::with(engines, grid);
    rig
}

fn check(rule: &str, side: i64, count: usize, steps: Vec<u64>) {
    let (mut whole, mut cut) = (in_bands(rule, side, |_| 1), in_bands(rule, side, COUNTS[count]));
    for step in steps {
        cut.advance(step, true).expect("room to run");
        assert!(whole.after(step) == cut.cells(), "{rule} differs at {}", cut.now.generation);
    }
}

#[test]
fn bands_give_the_same_cells_in_any_rule() {
    let steps = vec(prop_oneof![1u64..8, 38u64..130], 1..4);
    let cases = (strategies::rule(), 20i64..200, 0..COUNTS.len(), steps);
    for_all(60, cases, |(rule, side, count, steps)| check(&rule, side, count, steps));
}

#[test]
fn bands_give_the_same_cells_as_a_soup_falls_asleep() {
    let rules = prop::sample::select(vec!["B3/S23", "B3/S23:P150,300", "LifeHistory", "23/36/3"]);
    let cases = (rules, 60i64..280, 0..COUNTS.len(), vec(1u64..1500, 3));
    for_all(24, cases, |(rule, side, count, steps)| check(rule, side, count, steps));
}
