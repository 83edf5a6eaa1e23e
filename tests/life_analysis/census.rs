use std::collections::BTreeMap;
use std::task::Poll;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeroplayer::life::analysis::{Identifier, Tally, Verdict};
use zeroplayer::life::{Rect, Universe};

use crate::{census_of, from_library, in_rule, pattern, report};

#[test]
fn objects_that_do_not_need_each_other_are_counted_apart() {
    for (body, name, census) in [
        ("2ob2o$2ob2o!", Some("bi-block"), "2 blocks"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", Some("traffic light"), "4 blinkers"),
        ("7o!", None, "4 beehives"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", None, "4 blocks"),
        ("bo5bo$2bo5bo$3o3b3o!", None, "2 gliders"),
        ("2o$o2bo$2b2o!", Some("aircraft carrier"), "1 aircraft carrier"),
        ("2o$2o$2b2o$2b2o!", Some("beacon"), "1 beacon"),
        ("2o$2o2$4o$o2bo!", Some("block on table"), "1 block on table"),
    ] {
        let report = report(&pattern(body));
        assert_eq!((report.name, census_of(&report).as_str()), (name, census), "{body}");
    }
}

#[test]
fn a_shuttle_is_one_object_with_its_blocks() {
    assert_eq!(census_of(&report(&from_library("twin-bees-shuttle"))), "1 twin bees shuttle");
}

#[test]
fn the_acorn_leaves_its_known_ash() {
    assert_eq!(
        census_of(&report(&from_library("acorn"))),
        "41 blinkers, 34 blocks, 30 beehives, 13 gliders, 8 boats, 5 loaves, 3 ships, 2 barges, \
         2 ponds, 1 mango"
    );
}

#[test]
fn an_object_with_no_name_is_described_and_coded() {
    let report = report(&pattern("xs9_31248go"));
    assert_eq!(census_of(&report), "1 still life of 9 cells");
    assert_eq!(report.census[0].apgcode.as_deref(), Some("xs9_31248go"));
}

#[test]
fn hexagonal_objects_are_alike_in_all_six_directions() {
    let dominoes = in_rule("B/S1H", "2o4bo4bo$6bo5bo!");
    assert_eq!(census_of(&report(&dominoes)), "3 still lifes of 2 cells");
}

#[test]
fn dying_cells_count_under_generations_rules() {
    let report = report(&pattern("x = 12, y = 2, rule = /2/3\nAB8.BA$AB8.BA!"));
    assert_eq!(census_of(&report), "2 c orthogonal spaceships of 4 cells");
    assert_eq!(report.census[0].apgcode.as_deref(), Some("xq1_03_3"));
}

#[test]
fn a_part_keeps_only_the_neighbours_that_it_needs() {
    for body in ["b2ob2o$b2ob2o2$ob3obo$2obob2o!", "2obob2o$ob3obo2$b2ob2o$b2ob2o!"] {
        let report = report(&pattern(body));
        let codes: Vec<_> =
            report.census.iter().map(|it| (it.count, it.apgcode.as_deref().unwrap())).collect();
        assert_eq!(codes, [(1, "xs4_33"), (1, "xs14_3123qp3")]);
    }
}

#[test]
fn objects_that_read_alike_have_different_codes() {
    let report = report(&in_rule("B/S1", "2o4bo$7bo!"));
    let codes: Vec<_> = report.census.iter().map(|it| it.apgcode.as_deref().unwrap()).collect();
    assert_eq!(codes, ["xs2_12", "xs2_3"]);
    assert_eq!(report.census[1].cells, [(0, 0, 1), (0, 1, 1)]);
}

#[test]
fn each_object_is_in_its_place_when_the_pattern_settles() {
    for mut universe in [from_library("acorn"), pattern("b2o$2o$bo!"), pattern("7o!")] {
        let report = report(&universe);
        let Verdict::Settles { generation, .. } = report.verdict else { panic!() };
        universe.advance(generation).unwrap();
        for tally in report.census {
            assert_eq!(tally.places.len() as u64, tally.count);
            for Rect { left, top, right, bottom } in tally.places {
                let [left, top, right, bottom] =
                    [left, top, right, bottom].map(|it| i64::try_from(it).unwrap());
                let cells = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
                assert_eq!(
                    cells.filter(|&(x, y)| universe.get(x, y) == 1).count(),
                    tally.cells.len()
                );
            }
        }
    }
}

#[test]
fn larger_than_life_is_coded_in_the_layers_of_generations() {
    for rule in ["345/2/4", "R1,C4,S3-5,B2"] {
        let ship = pattern(&format!("x = 3, y = 2, rule = {rule}\nCBA$CBA!"));
        assert_eq!(report(&ship).apgcode.as_deref(), Some("xq1_11_66_22"), "{rule}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(2108),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_census_is_the_same_in_all_eight_orientations(
        rule in prop::sample::select(vec![
            "B2/S013V", "B2/S013V", "B2/S013V", "B3/S0234V", "B3/S23", "B36/S125",
            "B3/S2-i34q", "B2-a/S12", "345/3/6", "R2,C0,S6-9,B7-8", "B2/S013V:T17,17", "B3/S23:P15,15",
        ]),
        cells in prop::collection::vec((-7..8_i64, -7..8_i64), 40..160),
    ) {
        let censuses = (0..8).map(|way| {
            let mut soup = Universe::with_rule(rule.parse().unwrap());
            for &(x, y) in &cells {
                let (x, y) = (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y });
                let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
                soup.set(x, y, 1).unwrap();
            }
            let report = report(&soup);
            // An object that needs its grid is coded as it lies.
            let code = |it: &Tally| it.apgcode.clone().filter(|code| !code.starts_with("xp0_"));
            let mut counts = BTreeMap::new();
            report.census.iter().for_each(|it| *counts.entry(code(it)).or_insert(0) += it.count);
            (counts, report.has_given_up_census)
        });
        let censuses: Vec<_> = censuses.collect();
        for census in &censuses {
            prop_assert_eq!(census, &censuses[0]);
        }
    }
}

#[test]
fn a_fleet_takes_effort_in_proportion_to_its_size() {
    let effort = |gliders: i64| {
        // Gliders in one lane, with as many blocks in the next, and as many more behind them.
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let blocks = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter();
        let cells = (1..=gliders).map(|index| 12 * index).flat_map(|at| {
            let blocks = blocks
                .clone()
                .flat_map(move |(x, y)| [(at + x + 14, at + y - 4, 1), (x - at, y - at, 1)]);
            glider.into_iter().map(move |(x, y)| (at + x, at + y, 1)).chain(blocks)
        });
        let mut fleet = Universe::new();
        fleet.set_cells(cells).expect("cells on the plane");
        let mut pauses = 0;
        let outcome = Identifier::new(&fleet).resume(|| {
            pauses += 1;
            false
        });
        let Ok(Poll::Ready(report)) = outcome else { panic!("nothing stops it") };
        assert_eq!(census_of(&report), format!("{} blocks, {gliders} gliders", 2 * gliders));
        pauses
    };
    let (small, large) = (effort(500), effort(2000));
    assert!(large < 5 * small, "{small} and {large} pauses");
}

#[test]
fn a_long_stream_that_grazes_a_block_is_identified() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let stream =
        (2..2002).flat_map(|index| glider.map(|(x, y)| (x - 10 * index, y - 10 * index, 1)));
    let mut universe = Universe::new();
    universe.set_cells(stream.chain([(7, 0, 1), (8, 0, 1), (7, 1, 1), (8, 1, 1)])).expect("room");
    assert_eq!(census_of(&report(&universe)), "2000 gliders, 1 block");
}
