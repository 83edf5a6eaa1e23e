use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeroplayer::life::Universe;
use zeroplayer::life::analysis::Verdict;

use crate::{GLIDER, census_of, in_rule, report};

#[test]
fn a_glider_is_a_spaceship_wherever_it_is_on_a_torus() {
    let mut universe = in_rule("B3/S23:T12,10", GLIDER);
    for _ in 0..20 {
        let report = report(&universe);
        assert_eq!(report.verdict, Verdict::Spaceship { period: 4, shift: (1, 1) });
        assert_eq!(report.name, Some("glider"));
        universe.advance(3_u8).unwrap();
    }
}

#[test]
fn a_spaceship_that_reaches_round_its_torus_has_its_true_speed() {
    let mut universe = crate::pattern("x = 5, y = 5, rule = B3/S23:T5,5\n3obo2$2bobo$3obo$2bobo!");
    for _ in 0..10 {
        assert_eq!(report(&universe).verdict, Verdict::Spaceship { period: 2, shift: (0, 2) });
        universe.advance(1_u8).unwrap();
    }
}

#[test]
fn a_glider_ends_as_a_block_at_a_wall() {
    let report = report(&in_rule("B3/S23:P200,200", GLIDER));
    assert!(matches!(report.verdict, Verdict::Settles { .. }));
    assert_eq!(census_of(&report), "1 block");
}

#[test]
fn an_object_across_joined_edges_is_one_object() {
    for (rule, cells) in [
        ("B3/S23:T20,20", [(-10, -10), (9, -10), (-10, 9), (9, 9)]),
        ("B3/S23:K20*,20", [(3, -10), (4, -10), (-4, 9), (-5, 9)]),
        ("B3/S23:T20,20+3", [(9, 0), (9, 1), (-10, 3), (-10, 4)]),
    ] {
        let mut universe = Universe::with_rule(rule.parse().unwrap());
        cells.into_iter().for_each(|(x, y)| universe.set(x, y, 1).unwrap());
        assert_eq!(census_of(&report(&universe)), "1 block", "{rule}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1103),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// On a small grid the truth can be had by listing states until one recurs.
    #[test]
    fn a_soup_settles_when_its_first_recurring_state_appears(
        rule in prop::sample::select(vec!["B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H", "23/3/3", "B017/S01"]),
        grid in prop::sample::select(vec!["T14,12", "P13,15", "K12*,14", "C12,12", "S13", "T12+3,12"]),
        cells in prop::collection::vec((-5..5_i64, -5..5_i64), 20..60),
    ) {
        let mut universe = Universe::with_rule(format!("{rule}:{grid}").parse().unwrap());
        cells.into_iter().for_each(|(x, y)| universe.set(x, y, 1).unwrap());
        let evolution = universe.evolve_many(2000).unwrap();
        prop_assume!(evolution.loops_to.is_some());
        let start = evolution.loops_to.unwrap();
        let period = evolution.states.len() - start;
        let is_dead = evolution.states[start].is_empty();
        let has_spaceship = |report: &zeroplayer::life::analysis::Report| {
            report.census.iter().any(|it| it.label().contains("spaceship") || it.label().contains("glider"))
        };

        let report = report(&universe);
        match &report.verdict {
            Verdict::DiesOut { generation } => {
                let first_empty = evolution.states.iter().position(Universe::is_empty);
                prop_assert_eq!(Some(generation.clone()), first_empty.map(Into::into));
            }
            Verdict::Settles { generation, period: found } => {
                prop_assert_eq!((generation, is_dead), (&start.into(), false));
                prop_assert!(*found == period.into() || has_spaceship(&report));
            }
            Verdict::StillLife => prop_assert_eq!((start, period), (0, 1)),
            Verdict::Oscillator { period: found } => prop_assert_eq!((start, found), (0, &period.into())),
            other => prop_assert!(false, "{other:?}"),
        }
    }
}
