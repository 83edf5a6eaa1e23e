use std::collections::BTreeMap;
use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeroplayer::life::Rule;
use zeroplayer::life::analysis::{Verdict, identify};
use zeroplayer::life::search::{Census, Searcher, Seeds, SoupSymmetry};

fn searcher(rule: &str, symmetry: &str) -> Searcher {
    Searcher::new(&rule.parse().expect("a rule"), symmetry.parse().expect("a symmetry"))
        .expect("a plain rule")
}

fn search(searcher: &mut Searcher, seed: &str, from: u64, count: u64) -> Census {
    searcher.search(&Seeds { seed: seed.into(), from, count }, || false).expect("a census")
}

fn counts(census: &Census) -> BTreeMap<String, u64> {
    census.objects().iter().map(|it| (it.apgcode.clone(), it.count)).collect()
}

fn identified(
    rule: &Rule,
    symmetry: SoupSymmetry,
    seed: &str,
    generations: u32,
) -> (Verdict, BTreeMap<String, u64>) {
    let mut soup = symmetry.soup(rule, seed).expect("a soup");
    soup.advance(generations).expect("enough memory");
    let report = identify(&soup).expect("enough memory");
    (
        report.verdict,
        report.census.into_iter().map(|it| (it.apgcode.expect("a code"), it.count)).collect(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        // CI tries more: see .ci/checks.mk.
        cases: 40,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_soup_has_the_census_that_identify_gives(
        rule in prop::sample::select(vec![
            "B3/S23", "B36/S23", "B36/S125", "B368/S245", "B3678/S34678", "B3/S2-i34q", "B2-a/S12",
            "B2/S34H", "B3/S0234V", "B2/S013V", "B2/S013V", "23/3/3", "345/3/6", "Bosco", "R2,C0,S6-9,B7-8", "R2,C3,S5-9,B7-8",
        ]),
        symmetry in prop::sample::select(Vec::from_iter(SoupSymmetry::all())),
        number in 0..1_000_000_u64,
    ) {
        let census = search(&mut searcher(rule, &symmetry.to_string()), "p", number, 1);
        prop_assume!(census.unsettled().is_empty());
        let (verdict, objects) = identified(census.rule(), symmetry, &format!("p{number}"), 0);
        prop_assert_eq!(counts(&census), objects);
        if let Verdict::Settles { generation, .. } | Verdict::DiesOut { generation } = verdict {
            prop_assert!(census.longest()[0].generations < u64::try_from(generation).unwrap() + 12);
        }
    }
}

/// apgsearch drops escaping gliders, so its table is wrong where two of them meet later.
#[test]
#[ignore = "needs ../shared"]
fn recorded_soups_have_their_census_or_a_long_run_shows_why_not() {
    let table =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/life/soups.tsv"))
            .unwrap();
    let (mut searcher, mut different) = (searcher("B3/S23", "C1"), 0);
    for (number, line) in (0..).zip(table.lines().skip(1)) {
        let (seed, objects) = line.split_once('\t').unwrap();
        let objects = objects.split_whitespace().map(|it| it.split_once(':').unwrap());
        let recorded: BTreeMap<_, _> =
            objects.map(|(code, count)| (code.to_owned(), count.parse().unwrap())).collect();
        let found = counts(&search(&mut searcher, "zeroplayer_", number, 1));
        if found != recorded {
            different += 1;
            assert_eq!(
                found,
                identified(&Rule::default(), SoupSymmetry::default(), seed, 1 << 20).1,
                "{seed}"
            );
        }
    }
    println!("{different} soups differ");
    assert!(different <= table.lines().count() / 200);
}

#[test]
fn censuses_add_up_in_any_order() {
    let whole = search(&mut searcher("B3/S23", "C1"), "a", 95, 300);
    let mut sum = search(&mut searcher("B3/S23", "C1"), "a", 300, 95);
    for (from, count) in [(95, 10), (200, 100), (105, 95)] {
        sum.merge(search(&mut searcher("B3/S23", "C1"), "a", from, count)).unwrap();
    }
    assert_eq!(sum, whole);
    assert_eq!(
        serde_json::from_str::<Census>(&serde_json::to_string(&sum).unwrap()).unwrap(),
        whole
    );
}

#[test]
fn no_seed_is_counted_twice_however_it_is_spelt() {
    let mut searcher = searcher("B/S", "C1");
    for (seed, from, count, overlaps) in [
        ("a", 0, 15, false),
        ("a", 0, 16, true),
        ("a", 124, 1, true),
        ("a", 125, 9, false),
        ("a1", 4, 1, false),
        ("a1", 5, 1, true),
        ("a1", 24, 9, true),
        ("a1", 25, 9, false),
        ("a12", 5, 9, false),
        ("a0", 15, 9, false),
        ("b", 15, 9, false),
        ("", 15, 9, false),
    ] {
        let (own, other) =
            (search(&mut searcher, "a", 15, 110), search(&mut searcher, seed, from, count));
        assert_eq!(own.clone().merge(other.clone()).is_err(), overlaps, "{seed} {from}");
        assert_eq!(other.clone().merge(own).is_err(), overlaps, "{seed} {from}");
    }
}

#[test]
fn a_census_of_version_1_is_read() {
    let census: Census = serde_json::from_str(include_str!("version-1.json")).unwrap();
    assert_eq!(census, search(&mut searcher("B36/S23", "C2_4"), "v", 3, 4));
}

#[test]
fn a_census_of_version_1_gets_catagolues_layers_for_larger_than_life() {
    let stored = include_str!("version-1-larger.json");
    let census: Census = serde_json::from_str(stored).unwrap();
    assert_eq!(counts(&census), counts(&search(&mut searcher("345/3/6", "C1"), "v", 0, 4)));
    assert!(census.objects().iter().any(|it| !stored.contains(&format!("\"{}\"", it.apgcode))));
    assert_eq!(serde_json::to_value(&census).unwrap()["version"], 2);
}
