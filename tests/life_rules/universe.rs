//! A universe's states under a change of rule, and its generations one by one.

use std::collections::HashSet;

use zeroplayer::life::{BigUint, Turn, Universe};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn built(rule: &str, cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Universe {
    let mut universe = Universe::with_rule(rule.parse().expect("a valid rule"));
    universe.set_cells(cells).expect("states that the rule has");
    universe
}

fn alive(places: impl IntoIterator<Item = (i64, i64)>) -> Universe {
    built("Life", places.into_iter().map(|(x, y)| (x, y, 1)))
}

fn row(rule: &str, states: impl IntoIterator<Item = u8>) -> Universe {
    built(rule, (0..).zip(states).map(|(x, state)| (x, 0, state)))
}

#[test]
fn evolve_many_stops_at_the_first_state_that_recurs() {
    let outline = |universe: &Universe, steps| {
        let evolution = universe.evolve_many(steps).unwrap();
        (evolution.states.len(), evolution.loops_to)
    };
    // A blinker, and a lone cell that dies at once: A, B, C, B, C...
    let settling = alive([(-1, 0), (0, 0), (1, 0), (10, 0)]);
    let outlines = [0, 2, 3, usize::MAX].map(|steps| outline(&settling, steps));
    assert_eq!(outlines, [(1, None), (3, None), (3, Some(1)), (3, Some(1))]);
    let states = settling.evolve_many(3).unwrap().states;
    assert!(states[0].same_cells(&settling));
    assert!(states[1].same_cells(&alive([(0, -1), (0, 0), (0, 1)])));
    assert!(states[2].same_cells(&alive([(-1, 0), (0, 0), (1, 0)])));

    assert_eq!(outline(&Universe::new(), 5), (1, Some(0)));
    let mut glider = alive(GLIDER);
    assert_eq!(outline(&glider, 1000), (1001, None));
    glider.set_rule("B3/S23:T8,8".parse().unwrap()).unwrap();
    assert_eq!(outline(&glider, 1000), (32, Some(0)));
}

#[test]
fn evolving_through_pastes_takes_its_locks_in_order() {
    let text = b"#C [[ PASTET 2 PASTE 3o! 10 0 ]]\nx = 2, y = 2\n2o$2o!";
    let block = zeroplayer::life::format::read(text).expect("a pattern").universe;
    let evolution = block.evolve_many(9).expect("it is small");
    assert_eq!((evolution.states.len(), evolution.loops_to), (4, Some(2)));
}

#[test]
fn a_change_of_rule_converts_the_states() {
    for (from, to, before, after) in [
        ("LifeHistory", "Life", [1, 2, 3, 4, 5, 6], [1, 0, 1, 0, 1, 0]),
        ("LifeHistory", "LifeSuper", [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]),
        ("LifeHistory", "LifeInvestigator", [1, 2, 3, 4, 5, 6], [1, 0, 1, 0, 1, 3]),
        ("LifeHistory", "345/2/4", [1, 2, 3, 4, 5, 6], [1, 0, 1, 0, 1, 0]),
        ("LifeSuper", "B36/S23History", [3, 6, 7, 8, 24, 25], [3, 6, 1, 0, 0, 1]),
        ("LifeInvestigator", "LifeHistory", [1, 2, 3, 4, 5, 20], [1, 0, 6, 0, 0, 0]),
        ("345/2/4", "LifeHistory", [1, 2, 3, 1, 2, 3], [1, 0, 0, 1, 0, 0]),
        ("345/2/9", "345/2/4", [1, 2, 3, 4, 5, 8], [1, 2, 3, 0, 0, 0]),
    ] {
        let mut universe = row(from, before);
        universe.set_rule(to.parse().unwrap()).unwrap();
        assert_eq!([0, 1, 2, 3, 4, 5].map(|x| universe.get(x, 0)), after, "{from} to {to}");
    }
}

#[test]
fn the_population_of_history_is_its_live_cells() {
    let marks = row("LifeSuper", 1..26);
    assert_eq!((marks.population(), marks.cell_count()), (13u8.into(), 25u8.into()));
    assert_eq!(marks.live_cells().unwrap().cell_count(), 13u8.into());
    let mut glider = built("LifeHistory", GLIDER.map(|(x, y)| (x, y, 1)));
    glider.advance(1u128 << 100).unwrap();
    assert_eq!(glider.population(), 5u8.into());
    assert!(glider.cell_count() > (1u128 << 99).into());
}

#[test]
fn turns_and_flips_keep_every_state() {
    let mut turned = row("345/2/256", 1..=255);
    turned.turn(Turn::Transpose).unwrap();
    turned.turn(Turn::FlipY).unwrap();
    assert!((1..=255).all(|state| turned.get(0, 1 - i64::from(state)) == state));
}

#[test]
fn the_gosper_gun_has_its_exact_population_at_generation_ten_to_the_thirty() {
    let file = include_bytes!("../../patterns/life/gosper-glider-gun.rle");
    let mut gun = zeroplayer::life::format::read(file).unwrap().universe;
    let mut cells: HashSet<_> = gun.cells().unwrap().map(|(x, y, _)| (x, y)).collect();
    for _ in 0..100 {
        let around = |&(x, y): &(i64, i64)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1));
        let state = |x, y| u8::from(cells.contains(&(x, y)));
        let lives = |&cell: &(i64, i64)| gun.rule().next_state(false, cell, state) == 1;
        cells = cells.iter().flat_map(around).filter(lives).collect();
    }
    // Every 30 generations add a glider of five cells, and 10^30 - 100 is a multiple of 30.
    let generation = BigUint::from(10u8).pow(30);
    gun.advance(generation.clone()).unwrap();
    assert_eq!(gun.population(), (generation - 100u8) / 30u8 * 5u8 + cells.len());
}
