//! The running sums against counting each cell's neighbours one by one.

use proptest::collection::vec;
use proptest::prelude::*;
use rustc_hash::FxHashSet;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::stencil::Stencil;
use crate::life::engine::tests::{Cells, fitted, for_all};
use crate::life::grid::Topology;
use crate::life::rule::Automaton;
use crate::life::{BigUint, Rule, Universe};

fn plain_step(rule: &Rule, cells: &Cells, odd: bool) -> Cells {
    let wrap = |at: i64, range: Option<std::ops::Range<i64>>| {
        range.map_or(at, |range| {
            range.start + (at - range.start).rem_euclid(range.end - range.start)
        })
    };
    let place = |x, y| match rule.grid() {
        Some(grid) if grid.topology() != Topology::Plane => {
            (wrap(x, grid.columns()), wrap(y, grid.rows()))
        }
        _ => (x, y),
    };
    let reach = || -i64::from(rule.range())..=rule.range().into();
    let near = cells.keys().flat_map(|&(x, y)| {
        reach().flat_map(move |dy| reach().map(move |dx| place(x + dx, y + dy)))
    });
    let mut places: FxHashSet<_> = near.collect();
    places.retain(|&(x, y)| rule.grid().is_none_or(|grid| grid.contains(x, y)));
    let state = |x, y| cells.get(&place(x, y)).copied().unwrap_or(0);
    let next = places.into_iter().map(|at| (at, rule.next_state(odd, at, state)));
    next.filter(|&(_, state)| state != 0).collect()
}

fn check(rule: &Rule, cells: Cells, steps: &[u8]) {
    let (mut cells, mut universe) = (fitted(rule, cells), Universe::with_rule(rule.clone()));
    for (&(x, y), &state) in &cells {
        universe.set(x, y, state).expect("a cell on the grid");
    }
    let mut odd = false;
    for &step in steps {
        universe.advance(step).expect("room to run");
        for _ in 0..step {
            (cells, odd) = (plain_step(rule, &cells, odd), !odd);
        }
        assert_eq!(universe.population(), BigUint::from(cells.len()), "{rule}");
        assert!(cells.iter().all(|(&(x, y), &state)| universe.get(x, y) == state), "{rule}");
    }
}

fn rule() -> impl Strategy<Value = String> {
    let shape = prop_oneof![
        6 => (1..5, "[MNC2BD+X*#HA3LG]"),
        1 => (Just(2), "@[0-9a-f]{6}[HL]?"),
        1 => (Just(1), "W[0-39a]{9}[HL]?"),
    ];
    let span = || (0..6, 0..4).prop_map(|(least, more)| format!("{least}-{}", least + more));
    let counts = || vec(span(), 1..3).prop_map(|spans| spans.join(","));
    let small_grid = ":[TP](0|3|17|64|70),(5|31|130)";
    let grid = prop_oneof![Just(String::new()), small_grid, Just(":T514,0".to_owned())];
    let states = prop_oneof![3 => Just(2), 2 => 3..10, 1 => Just(256)];
    let weighted = ("([08][0-3]){9}", "[0-2]{3}", counts())
        .prop_map(|(cells, states, counts)| format!("R1,C3,S{counts},B1-4,NW{cells},{states}"));
    let plain = (shape, states, counts(), counts()).prop_map(
        |((range, shape), states, survival, birth)| {
            format!("R{range},C{states},S{survival},B{birth},N{shape}")
        },
    );
    ((prop_oneof![8 => plain, 1 => weighted], grid).prop_map(|(rule, grid)| rule + &grid))
        .prop_filter("births in empty space need two states", |text| text.parse::<Rule>().is_ok())
}

#[test]
fn every_shape_matches_a_plain_count() {
    // Positions from which the cells cross the edges of words, tiles and grids.
    let corner = || prop::sample::select(vec![-260i64, -68, -36, -5, 28, 58, 251]);
    let state = prop_oneof![5 => Just(1), 1 => 1u8..=255];
    let soup = (corner(), corner(), vec((0i64..9, 0i64..9, state), 0..50));
    for_all(250, (rule(), vec(soup, 1..3)), |(rule, soups)| {
        let soups = soups.iter().flat_map(|(left, top, cells)| {
            cells.iter().map(move |&(x, y, state)| ((left + x, top + y), state))
        });
        let centre = (0..30).map(|index| ((index * 7 % 6 - 3, index * index % 7 - 3), 1));
        check(&rule.parse().expect("a valid rule"), soups.chain(centre).collect(), &[1, 3]);
    });
}

#[test]
fn counts_beyond_16_and_32_bits_are_exact() {
    for (rule, total) in [
        ("R130,C2,S{},B,NM", 261 * 261 - 1),
        ("R20,C2,S{},B,NG", 21i64.pow(4)),
        ("R300,C2,S{},B,NG", 301i64.pow(4)),
    ] {
        for (count, survivors) in [(total, 4u8), (total % (1 << 16), 0), (total - 1, 0)] {
            let text = format!("{rule}:T2,2").replace("{}", &count.to_string());
            let mut universe = Universe::with_rule(text.parse().expect("a valid rule"));
            let cells = (0..4).map(|cell| (cell % 2 - 1, cell / 2 - 1, 1));
            universe.set_cells(cells).expect("cells on the grid");
            universe.advance(1u8).expect("room to run");
            assert_eq!(universe.population(), survivors.into(), "{rule} with {count}");
        }
    }
}

#[test]
fn taps_do_not_grow_with_the_area() {
    for shape in "MNC2BD+X*#HA3LG".chars() {
        let rule: Rule = format!("R60,C2,S1,B1,N{shape}").parse().expect("a valid rule");
        let Automaton::Larger(larger) = rule.automaton() else { panic!("{rule} has range 60") };
        let taps = Stencil::new(larger, 1).taps[0].len();
        let most = if "C2GBD".contains(shape) { 10 * 60 } else { 70 };
        assert!(taps <= most, "{taps} taps for {shape}");
    }
}
