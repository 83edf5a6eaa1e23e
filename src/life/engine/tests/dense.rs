//! The dense engine, and the switches between it and tiles.

use super::{Cells, Choice, Rig, for_all, glider, kernel_of, soup, steps, strategies};
use crate::life::engine::dense::tile_work;
use crate::life::{BigUint, Rule};
use proptest::prelude::*;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// There is no dense engine on a processor for which rules are not compiled.
fn is_available() -> bool {
    kernel_of(&Rule::default(), 1).as_ref().and_then(tile_work).is_some()
}

fn rule() -> impl Strategy<Value = String> {
    let marked = strategies::marked().prop_filter("marks", |rule| !rule.ends_with("Investigator"));
    prop_oneof![5 => strategies::rule(), 2 => marked]
}

/// With no state that is a wall in History.
fn without_walls(cells: Cells) -> Cells {
    cells.into_iter().map(|(place, state)| (place, 1 + (state - 1) % 5)).collect()
}

#[test]
fn it_equals_the_plain_stepper_on_the_plane() {
    // Two patterns far apart put the seams between tiles anywhere in them.
    let cases = (rule(), strategies::pattern(), 150i64..420, 150i64..420, steps());
    for_all(if is_available() { 40 } else { 0 }, cases, |(rule, cells, dx, dy, steps)| {
        let moved = cells.iter().map(|(&(x, y), &state)| ((x + dx, y - dy), state));
        let cells = without_walls(moved.chain(cells.clone()).collect());
        Rig::new(&rule, &cells, Choice::Dense).check_against_plain(&steps, false);
    });
}

#[test]
fn it_equals_the_plain_stepper_on_every_finite_grid() {
    let grid =
        strategies::grid().prop_filter("finite", |it| !it.contains("T0") && !it.ends_with(",0"));
    for_all(if is_available() { 60 } else { 0 }, (rule(), grid, steps()), |(rule, grid, steps)| {
        Rig::new(&(rule + &grid), &soup(136), Choice::Dense).check_against_plain(&steps, false);
    });
}

#[test]
fn it_equals_tiles_on_grids_of_several_tiles() {
    let side = || prop_oneof![254i32..259, 380i32..388, 510i32..515];
    let grid = strategies::grid_of(side(), side())
        .prop_filter("finite", |it| !it.contains("T0") && !it.ends_with(",0"));
    let rim: Cells =
        soup(516).into_iter().filter(|((x, y), _)| x.abs().max(y.abs()) % 64 > 58).collect();
    for_all(if is_available() { 20 } else { 0 }, (rule(), grid), |(rule, grid)| {
        let [dense, tiles] = [Choice::Dense, Choice::Tiles]
            .map(|it| Rig::new(&format!("{rule}{grid}"), &rim, it).after(70u8));
        assert!(dense == tiles);
    });
}

#[test]
fn tiles_are_added_before_the_pattern_reaches_them_and_dropped_behind_it() {
    let rules = [("B2/S", soup(6), 300u32), ("/2/256", soup(6), 300), ("B3/S23", glider(0), 5000)];
    for (rule, cells, generations) in rules.into_iter().filter(|_| is_available()) {
        let mut rig = Rig::new(rule, &cells, Choice::Dense);
        assert!(
            rig.after(generations) == Rig::new(rule, &cells, Choice::Tiles).after(generations),
            "{rule}"
        );
    }
}

#[test]
fn it_takes_over_while_most_cells_are_changing() {
    // Seeds explodes from a few cells, and Life's soup dies down to ash and gliders.
    let runs =
        [("B2/S", 6, 1200u32, ["Tiles", "Dense"]), ("B3/S23", 400, 6000, ["Dense", "Tiles"])];
    for (rule, side, generations, expected) in runs.into_iter().filter(|_| is_available()) {
        let (mut rig, mut names) = (Rig::new(rule, &soup(side), Choice::Stepping), Vec::new());
        while !rig.toward(&BigUint::from(generations), true).unwrap() {
            names.extend(rig.engine.engine_name());
        }
        names.dedup();
        assert_eq!(names, expected);
        assert!(rig.cells() == Rig::new(rule, &soup(side), Choice::Tiles).after(generations));
    }
}

#[test]
fn a_run_whose_generations_are_done_in_parts_still_shows_its_progress() {
    let mut rig = Rig::new("B3/S23:T8000,8000", &glider(0), Choice::Dense);
    let target = BigUint::from(1u32 << 20);
    while is_available() && rig.now.generation == BigUint::ZERO {
        assert_eq!(rig.toward(&target, true), Ok(false));
        assert!(rig.engine.work_spent() < 1_000_000_000);
    }
}
