//! Seeded random rules, grids and cells.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zeroplayer::life::{Rule, Universe};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..Config::default() }
}

/// Neighbour counts up to `most`, each included two times in five.
fn counts(most: usize) -> impl Strategy<Value = String> {
    vec(prop::bool::weighted(0.4), most + 1).prop_map(|chosen| {
        ('0'..).zip(chosen).filter_map(|(digit, is_chosen)| is_chosen.then_some(digit)).collect()
    })
}

const HENSEL_LIST: &str = "0?(1[ce])?(2-?[aceikn]{1,3})?(3(-?[aceijknqry]{1,5})?)?\
    (4-?[aceijknqrtwyz]{1,7})?(5-?[aceijknqry]{1,5})?(6-?[aceikn]{1,3})?(7[ce])?8?";

/// Births, survivals and a neighbourhood suffix.
fn lists() -> impl Strategy<Value = (String, String, &'static str)> {
    prop_oneof![
        (counts(8), counts(8), Just("")),
        (counts(6), counts(6), Just("H")),
        (counts(4), counts(4), Just("V")),
        (HENSEL_LIST, HENSEL_LIST, Just("")),
    ]
}

/// A rule of any family. Hexagonal MAP rules have more than two states, as bgolly needs.
pub fn rule() -> impl Strategy<Value = String> {
    let states = || prop_oneof![3..9u16, 9..=256u16];
    prop_oneof![
        4 => lists().prop_map(|(birth, survival, suffix)| format!("B{birth}/S{survival}{suffix}")),
        2 => (lists(), states()).prop_map(|((birth, survival, suffix), states)| {
            format!("{survival}/{}/{states}{suffix}", birth.trim_start_matches('0'))
        }),
        1 => "MAP([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{5})[AQgw]",
        1 => ("MAP[A-Za-f]([A-Za-z0-9+/]{84}|[A-Za-z0-9+/]{20}|[A-Za-z0-9+/]{4})A", states())
            .prop_map(|(map, states)| format!("{map}/{states}")),
    ]
}

/// The suffix for a grid of any topology, or for none.
pub fn grid() -> impl Strategy<Value = String> {
    (0..17, 2..40u32, 2..40u32, -9..10i32).prop_map(|(kind, w, h, shift)| match kind {
        0 => format!(":P{w},{h}"),
        1 => format!(":P0,{h}"),
        2 => format!(":T{w},{h}"),
        3 => format!(":T{w},0"),
        4 => format!(":T0,{h}"),
        5 => format!(":T{w}{shift:+},{h}"),
        6 => format!(":T{w},{h}{shift:+}"),
        7 => format!(":K{w}*,{h}"),
        8 => format!(":K{w},{h}*"),
        9 => format!(":K{w}*{shift:+},{h}"),
        10 => format!(":K{w},{h}*+1"),
        11 => format!(":C{w},{h}"),
        12 => format!(":S{w}"),
        _ => String::new(),
    })
}

/// Runs of cells within `reach` of the origin: x, y, length, and a number that picks the state.
pub fn runs(reach: i64, most: usize) -> impl Strategy<Value = Vec<(i64, i64, i64, u8)>> {
    vec((-reach..reach, -reach..reach, 1..5i64, prop_oneof![Just(0), any::<u8>()]), 0..most)
}

/// A universe with those of the cells that lie on its grid.
pub fn universe(rule: &str, runs: &[(i64, i64, i64, u8)]) -> Universe {
    let rule: Rule = rule.parse().expect("the rule is valid");
    let mut universe = Universe::with_rule(rule.clone().with_grid(None));
    for &(left, y, length, pick) in runs {
        let state = 1 + (u16::from(pick) % (rule.states() - 1)) as u8;
        (left..left + length).for_each(|x| universe.set(x, y, state).expect("the state exists"));
    }
    universe.set_rule(rule).expect("the pattern is small");
    universe
}
