//! Short runs, whose cells stay in a stepper until they are asked for.

use super::Universe;
use crate::life::engine::tests::for_all;
use crate::life::{BigUint, format};
use proptest::collection::vec;
use proptest::prelude::*;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn soup(rule: &str) -> Universe {
    let mut random = fastrand::Rng::with_seed(7);
    let row = |_| {
        (0..300).map(|_| if random.bool() { 'o' } else { 'b' }).chain(['$']).collect::<String>()
    };
    let text =
        format!("x = 300, y = 300, rule = {rule}\n{}!", (0..300).map(row).collect::<String>());
    format::read(text.as_bytes()).expect("a pattern").universe
}

#[test]
fn single_generations_add_hardly_more_nodes_than_one_run() {
    let nodes = |calls: u32| {
        let mut universe = soup("B3/S23");
        (0..calls).for_each(|_| universe.advance(200 / calls).unwrap());
        universe.read(|_, store| store.len())
    };
    assert!(nodes(200) < 2 * nodes(1), "{} and {}", nodes(200), nodes(1));
}

#[test]
fn every_snapshot_has_its_own_generation_whenever_it_is_read() {
    let rules =
        prop::sample::select(vec!["B3/S23", "B34/S34:K310*,300", "345/2/4", "R2,C2,S6-9,B7-8"]);
    for_all(16, (rules, vec((0u8..8, 1u32..40), 1..14)), |(rule, actions)| {
        let (mut universe, mut snapshots) = (soup(rule), Vec::new());
        for (action, generations) in actions {
            let before = universe.generation().clone();
            match action {
                0 => snapshots.push(universe.clone()),
                1 => _ = universe.population(),
                2 => _ = universe.evolve().unwrap(),
                3 => _ = universe.advance_toward(&(&before + 9 * generations), || true).unwrap(),
                4 => universe = snapshots.first().cloned().unwrap_or(universe),
                _ => universe.advance(generations % 4).unwrap(),
            }
            assert!(action == 4 || *universe.generation() >= before);
        }
        snapshots.push(universe);
        let start = soup(rule);
        for snapshot in snapshots.iter().rev() {
            let mut expected = start.clone();
            expected.advance(BigUint::clone(snapshot.generation())).unwrap();
            assert!(snapshot.same_cells(&expected));
        }
    });
}
