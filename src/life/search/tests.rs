//! The field against the plain stepper. These run in wasm too, where the vector code is not the native one.

use proptest::prelude::*;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::field::Field;
use super::rows::SIDE;
use super::{Searcher, Seeds, SoupSymmetry, check_rule};
use crate::life::Rule;
use crate::life::analysis::{Classifier, ListedCell};
use crate::life::engine::tests::{Cells, fitted, for_all, plain, strategies};
use crate::life::kernel::Kernel;

/// A rule that can be searched, and cells for it. Life has code of its own, so it comes up often.
fn rule_and_cells() -> impl Strategy<Value = (Rule, Cells)> {
    let rule = prop_oneof![Just("B3/S23".to_owned()), strategies::rule()]
        .prop_map(|rule| rule.parse::<Rule>().expect("a valid rule"))
        .prop_filter("no B0", |rule| check_rule(rule).is_ok());
    (rule, strategies::pattern()).prop_map(|(rule, cells)| (rule.clone(), fitted(&rule, cells)))
}

fn listed(cells: &Cells) -> Vec<ListedCell> {
    let mut list: Vec<_> =
        cells.iter().map(|(&(x, y), &state)| ListedCell { x, y, state }).collect();
    list.sort_unstable();
    list
}

fn field_with(rule: &Rule, cells: &Cells) -> Field {
    let mut field = Field::new(Kernel::new(rule.life_like().expect("a Life-like rule")));
    field.start(&[]);
    field.toggle(listed(cells));
    field
}

fn sorted(mut clusters: Vec<Vec<ListedCell>>) -> Vec<Vec<ListedCell>> {
    clusters.iter_mut().for_each(|cells| cells.sort_unstable());
    clusters.sort_unstable();
    clusters
}

/// Runs both for some generations, then compares their populations and their clusters over a trace of this `length`.
fn compare_after(field: &mut Field, rule: &Rule, cells: &mut Cells, generations: u64, length: u64) {
    field.advance(generations);
    (0..generations).for_each(|_| *cells = plain::step(rule, cells, 0));
    assert_eq!(field.population(), cells.len() as u64);
    let (mut trace, mut ahead) = (cells.clone(), cells.clone());
    for _ in 0..length {
        ahead = plain::step(rule, &ahead, 0);
        ahead.keys().for_each(|&place| _ = trace.entry(place).or_insert(0));
    }
    let expected = Classifier::new(rule, None).separate(&listed(&trace));
    assert_eq!(sorted(field.clusters(length)), sorted(expected));
}

#[test]
fn a_field_has_the_plain_steppers_cells_and_clusters() {
    for_all(48, (rule_and_cells(), 0..8_u64, 1..4_u64), |((rule, mut cells), steps, trace)| {
        let mut field = field_with(&rule, &cells);
        // The second round shows that looking ahead has changed nothing.
        for _ in 0..2 {
            compare_after(&mut field, &rule, &mut cells, 2 * steps, 2 * trace);
        }
    });
}

/// Hundreds of tiles, which sleep and wake, and which lie far enough apart to share their folded positions.
#[test]
fn a_wide_field_has_the_plain_steppers_cells_and_empty_space() {
    let corners = prop::collection::vec((-1500..1500_i64, -1500..1500_i64), 40);
    for_all(2, (corners, any::<u64>()), |(corners, seed)| {
        let (rule, mut random) = (Rule::default(), fastrand::Rng::with_seed(seed));
        let squares =
            corners.iter().flat_map(|&(x, y)| (0..36).map(move |it| (x + it % 6, y + it / 6)));
        let mut cells: Cells = squares.filter(|_| random.bool()).map(|place| (place, 1)).collect();
        let mut field = field_with(&rule, &cells);
        for _ in 0..3 {
            compare_after(&mut field, &rule, &mut cells, 36, 2);
            field.population();
            for _ in 0..500 {
                let (x, y) = (random.i64(-1500..1500), random.i64(-1500..1500));
                let is_near = |a: i64, b: i64| a.div_euclid(SIDE).abs_diff(b.div_euclid(SIDE)) <= 1;
                let is_taken = cells.keys().any(|it| is_near(it.0, x) && is_near(it.1, y));
                assert_eq!(field.is_empty_round((x, y)), !is_taken);
            }
        }
    });
}

#[test]
fn a_successor_is_the_plain_steppers_next_generation() {
    for_all(48, rule_and_cells(), |(rule, mut cells)| {
        let mut field = field_with(&rule, &cells);
        for _ in 0..3 {
            let successor = field.successor(&listed(&cells));
            cells = plain::step(&rule, &cells, 0);
            assert_eq!(successor, listed(&cells));
        }
    });
}

/// The rule's objects can be split in many ways.
#[test]
fn every_build_finds_the_same_census() {
    let mut searcher =
        Searcher::new(&"B2/S013V".parse().unwrap(), SoupSymmetry::default()).unwrap();
    let seeds = Seeds { seed: "zeroplayer_".into(), from: 0, count: 200 };
    let census = searcher.search(&seeds, || false).unwrap();
    let objects: u64 = census.objects().iter().map(|it| it.count).sum();
    assert_eq!((census.objects().len(), objects), (246, 3338));
}
