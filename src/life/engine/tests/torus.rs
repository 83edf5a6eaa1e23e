//! HashLife on tori and tubes, and the laps that are left out there.

use super::{Cells, Choice, GLIDER, Rig, for_all, glider, steps, strategies};
use crate::life::Rule;
use proptest::prelude::*;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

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
