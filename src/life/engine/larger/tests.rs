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
fn a_small_pattern_is_exact_wherever_it_lies() {
    let corner = || prop::sample::select(vec![-258i64, -66, -9, -3, 0, 28, 60, 253]);
    let soup = (corner(), corner(), vec((0i64..7, 0i64..7, 1u8..3), 0..30));
    let wide = "R[78],C2,S[4-9]-2[0-9],B[7-9]-1[0-4],N[MNC]";
    for_all(60, (prop_oneof![9 => rule(), 1 => wide], soup), |(rule, (left, top, cells))| {
        let cells = cells.iter().map(|&(x, y, state)| ((left + x, top + y), state));
        check(&rule.parse().expect("a valid rule"), cells.collect(), &[3, 1]);
    });
}

#[test]
fn a_small_pattern_costs_the_same_at_the_corner_of_four_tiles() {
    let work = |(x, y): (i64, i64)| {
        let mut blinker = Universe::with_rule("R1,C2,S2-3,B3,NM".parse().expect("a valid rule"));
        blinker.set_cells((-1..=1).map(|dx| (x + dx, y, 1))).expect("cells on the plane");
        blinker.advance(200u8).expect("room to run");
        blinker.work_spent()
    };
    assert!(work((0, 0)) < 2 * work((100, 100)));
}

#[test]
fn skipping_periods_gives_the_cells_of_short_runs() {
    let soup = vec((0i64..6, 0i64..6), 0..30);
    let rule = "R[12],C[23],S[23]-[34],B[34],N[MNHL]|R1,C2,S1-2,B0-1,NN";
    for_all(60, (rule, soup, 600u32..700), |(rule, soup, length)| {
        let mut long = Universe::with_rule(rule.parse().expect("a valid rule"));
        long.set_cells(soup.iter().map(|&(x, y)| (x, y, 1))).expect("cells on the plane");
        long.advance(30u8).expect("room to run");
        if long.population() < 60u8.into() {
            let (mut short, target) = (long.clone(), long.generation() + length);
            while !long.advance_toward(&target, || true).expect("room to run") {}
            [length - 300, 300].into_iter().for_each(|it| short.advance(it).expect("room to run"));
            assert!(long.same_cells(&short), "{rule}");
        }
    });
}

#[test]
fn an_oscillator_or_a_spaceship_costs_the_same_for_any_length_of_run() {
    const BOSCO: &str = "6bo$4b5o$2b5ob2o$b5o3b2o$b4o5bo$4o5b3o$b4o3b3o$b5ob4o$2b8o$3b7o$4b5o!";
    for (rule, body, period, shift) in [
        ("R1,C2,S2-3,B3,NM", "3o!", 2, 0),
        ("R1,C2,S2-3,B3,NM", "bo$2bo$3o!", 4, 1),
        ("R5,C2,S33-57,B34-45,NM", BOSCO, 166, 0),
    ] {
        let text = format!("x = 0, y = 0, rule = {rule}\n{body}");
        let start = crate::life::format::read(text.as_bytes()).expect("a pattern").universe;
        let (mut end, laps) = (start.clone(), 1_000_000_000_007u64);
        end.advance(laps * period).expect("room to run");
        let distance = (laps * shift).into();
        assert!(end.same_cells(&start.translated(&distance, &distance).expect("room")), "{body}");
        assert!(end.work_spent() < 30_000_000, "{body}");
    }
}

#[test]
fn counts_beyond_8_16_and_32_bits_are_exact() {
    for (rule, total) in [
        ("R8,C2,S{},B,NM", 17 * 17 - 1),
        ("R130,C2,S{},B,NM", 261 * 261 - 1),
        ("R20,C2,S{},B,NG", 21i64.pow(4)),
        ("R300,C2,S{},B,NG", 301i64.pow(4)),
    ] {
        for (count, survivors) in [total, total % (1 << 8), total % (1 << 16), total - 1]
            .map(|count| (count, 4 * u8::from(count == total)))
        {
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
