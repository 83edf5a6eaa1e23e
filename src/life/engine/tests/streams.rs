//! StreamLife, on streams of ships that pass, graze and collide.

use super::{Cells, Choice, GLIDER, Rig, for_all, steps, strategies};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// A lightweight spaceship that goes east.
const SPACESHIP: &[(i64, i64)] =
    &[(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)];

/// Streams along one axis, each with its lane, whether it goes backwards, and the gaps between its ships.
fn streams(is_diagonal: bool, streams: &[(i64, bool, Vec<i64>)], orientation: u8) -> Cells {
    let mut cells = Cells::default();
    for (lane, is_backward, gaps) in streams {
        let (sign, mut along) = (if *is_backward { -1 } else { 1 }, 0);
        for gap in gaps {
            along -= gap;
            for (x, y) in if is_diagonal { &GLIDER } else { SPACESHIP } {
                let (x, y) =
                    (sign * (x + along), sign * (y + along * i64::from(is_diagonal)) + lane);
                let (x, y) = if orientation & 1 == 0 { (x, y) } else { (y, x) };
                let flip =
                    |place: i64, bit: u8| if orientation & bit == 0 { place } else { -place };
                cells.insert((flip(x, 2), flip(y, 4)), 1);
            }
        }
    }
    cells
}

#[test]
fn streams_that_pass_or_collide_evolve_as_on_tiles() {
    let lane = prop_oneof![-45i64..45, -200i64..200];
    let stream = (lane, any::<bool>(), vec(9i64..60, 1..25));
    let rules = select(vec!["B3/S23", "B3/S23", "B36/S23", "B3/S23:T3000,2001"]);
    let (lanes, budgets) = (vec(stream, 2..5), select(vec![1 << 20, 1 << 30]));
    let cases = (rules, any::<bool>(), lanes, 0u8..8, vec(1u64..3000, 1..3), budgets);
    for_all(120, cases, |(rule, is_diagonal, lanes, orientation, steps, budget)| {
        let cells = streams(is_diagonal, &lanes, orientation);
        let (mut tiles, mut ours) =
            (Rig::new(rule, &cells, Choice::Tiles), Rig::new(rule, &cells, Choice::StreamLife));
        ours.store.set_budget(if rule.contains(':') { 1 << 30 } else { budget });
        for step in steps {
            ours.advance(step, step % 2 == 0).unwrap();
            assert!(ours.cells() == tiles.after(step));
        }
    });
}

#[test]
fn every_distance_between_two_streams_is_right() {
    for (is_diagonal, lane) in (0..90).map(|case| (case % 2 == 0, case / 2)) {
        let lanes = [(3, false, vec![23; 6]), (3 + lane, true, vec![37; 6])];
        let cells = streams(is_diagonal, &lanes, lane as u8);
        let after = |choice| Rig::new("B3/S23", &cells, choice).after(1024u32);
        assert!(after(Choice::StreamLife) == after(Choice::Tiles), "{lane} lanes apart");
    }
}

#[test]
fn it_equals_the_plain_stepper_in_any_two_state_rule() {
    for_all(60, (strategies::rule(), strategies::pattern(), steps()), |(rule, cells, steps)| {
        let parsed: crate::life::Rule = rule.parse().unwrap();
        if parsed.states() == 2 && parsed.background().period() == 1 {
            Rig::new(&rule, &cells, Choice::StreamLife).check_against_plain(&steps, true);
        }
    });
}

#[test]
fn passing_streams_get_it_in_every_orientation_and_it_pays() {
    let gaps =
        |seed: i64| (0..1200).map(|ship: i64| 20 + (ship * ship * seed + ship / 7) % 97).collect();
    for (is_diagonal, orientation) in (0..8).map(|it| (true, it)).chain([(false, 0), (false, 1)]) {
        let cells =
            streams(is_diagonal, &[(33, false, gaps(5)), (103, true, gaps(11))], orientation);
        let mut rig = Rig::new("B3/S23", &cells, Choice::Automatic);
        assert_eq!(rig.after(1u32 << 17).len(), cells.len());
        assert_eq!(rig.engine.engine_name(), Some("StreamLife"));
        // Estimated nanoseconds, which do not depend on the machine. HashLife alone takes more.
        assert!(rig.engine.work_spent() < 300_000_000, "{}", rig.engine.work_spent());
    }
}
