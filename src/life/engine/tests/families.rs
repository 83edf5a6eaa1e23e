//! Tests of the families with more than two states, and of rule tables.

use super::{Cells, Choice, Rig, for_all, soup, steps, strategies};
use crate::life::Rule;
use proptest::prelude::*;
use proptest::sample::select;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// Half of the patterns use only the states below History's wall, since those run on bit planes.
fn pattern() -> impl Strategy<Value = Cells> {
    (strategies::pattern(), select(vec![5, 255])).prop_map(|(cells, highest)| {
        cells.into_iter().map(|(place, state)| (place, 1 + (state - 1) % highest)).collect()
    })
}

#[test]
fn each_engine_equals_the_plain_stepper_on_the_plane() {
    let choice = select(vec![Choice::HashLife, Choice::Tiles]);
    let cases = (strategies::other_family(), pattern(), steps(), choice, any::<bool>());
    for_all(200, cases, |(rule, cells, steps, choice, always_pause)| {
        Rig::with_rule(rule, &cells, choice).check_against_plain(&steps, always_pause);
    });
}

#[test]
fn every_grid_equals_the_plain_stepper() {
    let cases = (strategies::other_family(), strategies::grid(), pattern(), steps());
    for_all(150, cases, |(rule, grid, cells, steps)| {
        let grid = format!("Life{grid}").parse::<Rule>().unwrap().grid();
        Rig::with_rule(rule.with_grid(grid), &cells, Choice::Automatic)
            .check_against_plain(&steps, false);
    });
}

/// A full soup is awake all over, so its tiles are stepped by segments and not by blocks.
#[test]
fn a_busy_rule_table_equals_the_plain_stepper() {
    let grid = prop::option::of(strategies::grid_of(20..70, 20..70));
    let cases = (strategies::decision_tree(), grid, prop::collection::vec(1u8.., 97));
    for_all(40, cases, |(rule, grid, states)| {
        let grid = grid.and_then(|grid| format!("Life{grid}").parse::<Rule>().unwrap().grid());
        let cells = soup(66).into_keys().zip(states.into_iter().cycle()).collect();
        Rig::with_rule(rule.with_grid(grid), &cells, Choice::Tiles)
            .check_against_plain(&[1, 5], false);
    });
}

#[test]
fn long_runs_agree_through_collections_and_pruning() {
    for (rule, wall) in
        [("LifeHistory", 1), ("LifeHistory", 6), ("LifeSuper", 9), ("LifeInvestigator", 3)]
    {
        let mut cells = soup(64);
        cells.insert((40, 0), wall);
        let expected = Rig::new(rule, &cells, Choice::Tiles).after(3000u32);
        for choice in [Choice::HashLife, Choice::Automatic] {
            let mut other = Rig::new(rule, &cells, choice);
            other.store.set_budget(1 << 19);
            other.advance(3000u32, true).unwrap();
            assert!(other.cells() == expected, "{rule} on {choice:?}");
            assert!(other.store.collections() > 0 || matches!(choice, Choice::Automatic), "{rule}");
        }
    }
}
