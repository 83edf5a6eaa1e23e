//! HashLife on tori and tubes, and the laps that are left out there.

use super::{Cells, Choice, GLIDER, Rig, for_all, glider, steps, strategies};
use crate::life::Rule;
use proptest::prelude::*;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const R_PENTOMINO: [(i64, i64); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

fn torus() -> impl Strategy<Value = String> {
    strategies::grid().prop_filter("a torus", |grid| grid.starts_with(":T"))
}

#[test]
fn hashlife_equals_the_plain_stepper_on_every_torus() {
    let rule = prop_oneof![strategies::rule(), strategies::marked()];
    for_all(120, (rule, torus(), strategies::pattern(), steps()), |(rule, grid, cells, steps)| {
        Rig::new(&(rule + &grid), &cells, Choice::HashLife).check_against_plain(&steps, false);
    });
}

#[test]
fn long_runs_on_a_torus_agree_with_runs_in_short_steps() {
    let cells = prop_oneof![Just(glider(0)), strategies::pattern()];
    for_all(40, (torus(), cells, 4000u32..9000), |(grid, cells, generations)| {
        let rule = format!("B3/S23{grid}");
        let mut stepped = Rig::new(&rule, &cells, Choice::Tiles);
        (0..generations / 100).for_each(|_| stepped.advance(100u8, false).unwrap());
        let expected = stepped.after(generations % 100);
        for choice in [Choice::HashLife, Choice::Automatic] {
            let mut rig = Rig::new(&rule, &cells, choice);
            rig.advance(generations, true).unwrap();
            assert!(rig.cells() == expected, "{choice:?}");
        }
    });
}

#[test]
fn a_period_of_millions_of_generations_is_found_on_a_klein_bottle() {
    // The glider is back where it began when it has crossed the twisted edge an even number of times, and the other.
    const PERIOD: u64 = 4 * 201 * 2 * 197;
    let rule = "B3/S23:K201*,197";
    let mut rig = Rig::new(rule, &glider(0), Choice::Automatic);
    assert_eq!(
        rig.after(PERIOD * 1_000_003 + 1000),
        Rig::new(rule, &glider(0), Choice::Tiles).after(1000u32)
    );
    assert!(rig.engine.work_spent() < 1000 * PERIOD, "{}", rig.engine.work_spent());
}

#[test]
fn the_parts_of_a_pattern_on_a_tube_are_moved_to_where_they_will_be() {
    let cases = (17u32..60, any::<bool>(), strategies::pattern(), 40_000u32..60_000);
    for_all(12, cases, |(girth, is_upright, cells, generations)| {
        let rule =
            if is_upright { format!("B3/S23:T{girth},0") } else { format!("B3/S23:T0,{girth}") };
        let cells: Cells = cells.into_iter().chain(R_PENTOMINO.map(|cell| (cell, 1))).collect();
        let mut stepped = Rig::new(&rule, &cells, Choice::Tiles);
        // Runs this short end before a lap is tried.
        (0..generations / 2000).for_each(|_| stepped.advance(2000u32, false).unwrap());
        assert!(
            Rig::new(&rule, &cells, Choice::Automatic).after(generations)
                == stepped.after(generations % 2000)
        );
    });
}

#[test]
fn gliders_that_leave_along_a_tube_cost_nothing_once_they_are_apart() {
    let mut rig = Rig::new(
        "B3/S23:T0,301",
        &R_PENTOMINO.map(|cell| (cell, 1)).into_iter().collect(),
        Choice::Automatic,
    );
    assert_eq!(rig.after(10u64.pow(15)).len(), 116);
    assert!(rig.engine.work_spent() < 3_000_000_000, "{}", rig.engine.work_spent());
}

/// How many times a coordinate wraps round an axis, and the coordinate after wrapping.
fn wrapped(place: i128, side: Option<u32>) -> (i128, i64) {
    let Some(side) = side.map(i128::from) else { return (0, place as i64) };
    let turns = (place + side / 2).div_euclid(side);
    (turns, (place - turns * side) as i64)
}

#[test]
fn gliders_reach_any_generation_wherever_the_seams_are() {
    const GENERATIONS: i64 = 1_000_000_000_000_000_004;
    let beside_seam = -1_000_000_000;
    for (grid, (left, top), has_block) in [
        ("T0,100", (0, 0), false),
        ("T0,100", (0, 0), true),
        ("T999983,0", (0, 0), false),
        ("T2000000000,2000000000", (beside_seam, 7), false),
        ("T2000000000,2000000000", (beside_seam, 7), true),
        ("T2000000000,1999999999", (beside_seam, beside_seam + 1), false),
        ("T1000003+77,1000000", (5, 5), false),
        ("T1000003,1000000-31", (5, 5), false),
    ] {
        let rule: Rule = format!("B3/S23:{grid}").parse().unwrap();
        let grid = rule.grid().unwrap();
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| ((beside_seam + x, y - 40), 1));
        let shift_x = if grid.to_string().contains("+77") { 77 } else { 0 };
        let shift_y = if grid.to_string().ends_with("-31") { -31 } else { 0 };
        let after = |distance: i64| -> Cells {
            let moved = |(x, y): (i64, i64)| {
                let (x, y) = (i128::from(left + x + distance), i128::from(top + y + distance));
                let y = y + shift_y * wrapped(x, grid.width()).0;
                let x = x + shift_x * wrapped(y, grid.height()).0;
                ((wrapped(x, grid.width()).1, wrapped(y, grid.height()).1), 1)
            };
            GLIDER.map(moved).into_iter().chain(block.into_iter().filter(|_| has_block)).collect()
        };
        let mut rig = Rig::with_rule(rule, &after(0), Choice::Automatic);
        assert_eq!(rig.after(GENERATIONS as u64), after(GENERATIONS / 4), "{grid}");
        // Estimated nanoseconds, which do not depend on the machine.
        assert!(rig.engine.work_spent() < 500_000_000, "{grid}: {}", rig.engine.work_spent());
    }
}
