//! Each engine against the plain stepper. These run in wasm too, where the vector code is not the native one.

#[cfg(feature = "threads")]
mod bands;
mod dense;
mod families;
mod flat;
pub(crate) mod plain;
pub(crate) mod strategies;
mod streams;
#[cfg(feature = "threads")]
mod threaded;
mod torus;

use super::density::dense_engine;
use super::selector::is_soup;
use super::{
    EngineSelector, HashLife, Kernel, Moment, PlaneLeaves, Streams, Tiles, engines_for, tiles,
};
use crate::life::error::Result;
use crate::life::rule::{Automaton, WALL};
use crate::life::store::Store;
use crate::life::tree::Tree;
use crate::life::{BigUint, Rule, UniverseError};
use num_traits::ToPrimitive;
pub(crate) use plain::Cells;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let rng_seed = RngSeed::Fixed(1970);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        check(value);
        Ok(())
    });
    assert!(outcome.is_ok(), "{outcome:?}");
}

/// The cells that are on the rule's grid, with their states wrapped round to those that it has.
pub(crate) fn fitted(rule: &Rule, mut cells: Cells) -> Cells {
    cells.retain(|&(x, y), _| rule.grid().is_none_or(|grid| grid.contains(x, y)));
    cells.values_mut().for_each(|state| *state = 1 + (*state - 1) % (rule.states() - 1) as u8);
    cells
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    HashLife,
    StreamLife,
    Tiles,
    Dense,
    /// Tiles or the dense engine, whichever suits.
    Stepping,
    Automatic,
}

/// The kernel that steps cells up to this state, unless they are looked up.
fn kernel_of(rule: &Rule, highest_state: u8) -> Option<Kernel> {
    match rule.automaton() {
        Automaton::LifeLike(table) | Automaton::Wolfram(table) => Some(Kernel::new(table)),
        Automaton::Marked(marked) if rule.family().has_marks() && highest_state < WALL => {
            Some(Kernel::with_history(&marked.base))
        }
        _ => None,
    }
}

/// An engine with its store, without a `Universe` in between.
struct Rig {
    rule: Rule,
    store: Store,
    engine: EngineSelector,
    now: Moment,
}

impl Rig {
    fn new(rule: &str, cells: &Cells, choice: Choice) -> Self {
        Self::with_rule(rule.parse().expect("a valid rule"), cells, choice)
    }

    fn with_rule(rule: Rule, cells: &Cells, choice: Choice) -> Self {
        let mut store = Store::new(rule.states());
        let mut tree = Tree::EMPTY;
        for ((x, y), state) in fitted(&rule, cells.clone()) {
            tree = tree.with_cell(&mut store, x, y, state).expect("room for a cell");
        }
        let mut engines = engines_for(&rule);
        match choice {
            Choice::HashLife => engines.stepping = None,
            Choice::StreamLife => {
                let kernel = Kernel::new(rule.life_like().expect("a Life-like rule"));
                let streams = Some(Streams::always(kernel.clone()));
                let hashlife = HashLife::new(PlaneLeaves::new(kernel), streams, &rule);
                engines.memoising = Some(Box::new(hashlife));
                engines.stepping = None;
            }
            Choice::Tiles | Choice::Dense | Choice::Stepping => engines.memoising = None,
            Choice::Automatic => {}
        }
        let (grid, kernel) = (rule.grid(), kernel_of(&rule, tree.highest_state(&store)));
        match (choice, kernel) {
            (Choice::Tiles, Some(kernel)) => {
                engines.stepping =
                    tiles(move |store, tree| Tiles::load(&kernel, store, tree, grid));
            }
            (Choice::Dense, Some(kernel)) => {
                engines.stepping = Some(Box::new(dense_engine(kernel, grid)))
            }
            _ => {}
        }
        let engine = EngineSelector::with(engines, grid);
        let cells = tree.trimmed(&mut store).pinned(&mut store);
        let now = Moment { cells, generation: BigUint::ZERO };
        Self { rule, store, engine, now }
    }

    fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        let tree = self.now.cells.tree();
        let Some(bounds) = tree.bounds(&self.store) else { return cells };
        let (left, top) =
            bounds.left.to_i64().zip(bounds.top.to_i64()).expect("a pattern near the origin");
        tree.for_each_run(&self.store, &bounds, &mut |run| {
            let (x, y) = (left + run.x as i64, top + run.y as i64);
            cells.extend((x..x + run.length as i64).map(|x| ((x, y), run.state)));
        });
        cells
    }

    /// Runs until the first pause or the target, and returns whether it got there.
    fn toward(&mut self, target: &BigUint, always_pause: bool) -> Result<bool> {
        let outcome =
            self.engine.advance(&mut self.store, &mut self.now, target, &mut || always_pause);
        self.engine.export_deferred(&mut self.store);
        outcome
    }

    fn advance(&mut self, generations: impl Into<BigUint>, always_pause: bool) -> Result<()> {
        let target = &self.now.generation + generations.into();
        while !self.toward(&target, always_pause)? {}
        assert_eq!(self.now.generation, target);
        Ok(())
    }

    /// The cells after a run without pauses.
    fn after(&mut self, generations: impl Into<BigUint>) -> Cells {
        self.advance(generations, false).expect("room to run");
        self.cells()
    }

    fn check_against_plain(&mut self, steps: &[u64], always_pause: bool) {
        let (mut expected, mut generation) = (self.cells(), 0);
        for &step in steps {
            self.advance(step, always_pause).expect("room to run");
            for _ in 0..step {
                expected = plain::step(&self.rule, &expected, generation);
                generation += 1;
            }
            assert!(self.cells() == expected, "{} differs at generation {generation}", self.rule);
        }
    }
}

fn steps() -> impl Strategy<Value = Vec<u64>> {
    vec(prop_oneof![0u64..4, 4u64..20, Just(16), Just(32)], 1..4)
}

fn soup(side: i64) -> Cells {
    let mut noise = 1u64;
    let mut coin = || {
        noise = noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        noise >> 63 == 1
    };
    let cell = |i| ((i % side - side / 2, i / side - side / 2), 1);
    (0..side * side).filter(|_| coin()).map(cell).collect()
}

/// A glider that goes south-east.
pub(crate) const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// A glider that has gone this many cells from the origin.
fn glider(distance: i64) -> Cells {
    GLIDER.into_iter().map(|(x, y)| ((x + distance, y + distance), 1)).collect()
}

#[test]
fn each_engine_equals_the_plain_stepper_on_the_plane() {
    let choice = select(vec![Choice::HashLife, Choice::HashLife, Choice::Tiles, Choice::Automatic]);
    let cases = (strategies::rule(), strategies::pattern(), steps(), choice, any::<bool>());
    for_all(240, cases, |(rule, cells, steps, choice, always_pause)| {
        Rig::new(&rule, &cells, choice).check_against_plain(&steps, always_pause);
    });
}

#[test]
fn tiles_equal_the_plain_stepper_on_every_grid() {
    let edges = (0i64..2).prop_map(|thin| {
        soup(136).into_iter().filter(move |((x, y), _)| thin == 0 || (x + y) % 16 < 3)
    });
    let cells = prop_oneof![strategies::pattern(), edges.prop_map(Cells::from_iter)];
    let cases = (strategies::rule(), strategies::grid(), cells, steps());
    for_all(150, cases, |(rule, grid, cells, steps)| {
        Rig::new(&(rule + &grid), &cells, Choice::Tiles).check_against_plain(&steps, false);
    });
}

#[test]
fn a_grid_may_end_where_a_tile_does() {
    let ends: Cells = soup(32).into_keys().map(|(x, y)| ((x, y + 117 * y.signum()), 1)).collect();
    for_all(60, (strategies::rule(), strategies::grid_on_seams()), |(rule, grid)| {
        Rig::new(&(rule + &grid), &ends, Choice::Tiles).check_against_plain(&[1, 12], false);
    });
}

/// On bit planes, byte tiles and running sums. The glider's tiles are dropped behind it, and their slots used again.
#[test]
fn a_tile_that_is_dropped_leaves_nothing_in_the_export() {
    let block = [(-9, 0), (-8, 0), (-9, 1), (-8, 1)].map(|cell| (cell, 1));
    let cells: Cells = glider(0).into_iter().chain(block).collect();
    for rule in ["B3/S23", "LifeInvestigator", "R1,C2,S2-3,B3"] {
        Rig::new(rule, &cells, Choice::Tiles).check_against_plain(&[1, 5001, 300, 5000, 2], false);
    }
}

#[test]
fn tiles_that_fall_asleep_wake_when_they_must() {
    for_all(16, (strategies::grid(), strategies::pattern()), |(grid, cells)| {
        Rig::new(&format!("B3/S23{grid}"), &cells, Choice::Tiles)
            .check_against_plain(&[151, 2, 150], false);
    });
}

#[test]
fn hashlife_equals_the_plain_stepper_through_collections() {
    let collections = std::cell::Cell::new(0);
    let cases = (strategies::rule(), strategies::pattern(), vec(20u64..40, 2), any::<bool>());
    for_all(60, cases, |(rule, cells, steps, always_pause)| {
        let mut rig = Rig::new(&rule, &cells, Choice::HashLife);
        rig.store.set_budget(40_000 * rig.store.plane_count());
        rig.check_against_plain(&steps, always_pause);
        collections.set(collections.get() + rig.store.collections());
    });
    assert!(collections.get() > 50, "only {} collections", collections.get());
}

#[test]
fn long_runs_agree_whatever_the_engine_the_budget_and_the_pauses() {
    let rules = select(vec!["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "23/36/3"]);
    for_all(10, (rules, 30i64..90, 1000u64..6000), |(rule, side, generations)| {
        let expected = Rig::new(rule, &soup(side), Choice::Tiles).after(generations);
        for (choice, budget) in
            [(Choice::HashLife, 1 << 30), (Choice::HashLife, 1 << 19), (Choice::Automatic, 1 << 21)]
        {
            let mut other = Rig::new(rule, &soup(side), choice);
            other.store.set_budget(budget);
            other.advance(generations, true).expect("room to run");
            assert!(other.cells() == expected, "{choice:?} in {budget} bytes");
        }
    });
}

#[test]
fn a_long_step_pauses_often_and_can_be_abandoned() {
    let mut rig = Rig::new("B3/S23", &soup(256), Choice::HashLife);
    let target = BigUint::from(1u8) << 20;
    for _ in 0..20 {
        assert_eq!(rig.toward(&target, true), Ok(false));
    }
    let expected = Rig::new("B3/S23", &soup(256), Choice::Tiles).after(&rig.now.generation + 2u8);
    rig.advance(2u8, true).unwrap();
    assert!(rig.cells() == expected);
}

#[test]
fn a_soup_starts_on_tiles_and_its_ash_ends_on_hashlife() {
    let mut rig = Rig::new("B3/S23", &soup(400), Choice::Automatic);
    let (target, mut used_tiles) = (BigUint::from(1u8) << 30, false);
    while !rig.toward(&target, true).unwrap() {
        used_tiles |= rig.engine.engine_name() == Some("Tiles");
    }
    assert_eq!((used_tiles, rig.engine.engine_name()), (true, Some("HashLife")));
    assert!(rig.cells() == Rig::new("B3/S23", &soup(400), Choice::HashLife).after(target));
}

#[test]
fn only_a_soup_goes_straight_to_tiles() {
    let goes = |cells: Cells| {
        let rig = Rig::new("B3/S23", &cells, Choice::Automatic);
        is_soup(&rig.store, rig.now.cells.tree())
    };
    let dust = soup(256).into_iter().filter(|((x, y), _)| x % 3 == 0 && y % 3 == 0);
    let agar = (0..1 << 16).map(|i| ((i % 256, i / 256 * 2), 1));
    assert!(goes(soup(256)));
    assert!(!goes(dust.collect()) && !goes(agar.collect()));
}

#[test]
fn a_torus_reaches_any_generation() {
    // A glider moves a cell every four generations, and 10^30 / 4 leaves 16 when divided by 24.
    let mut rig = Rig::new("B3/S23:T24,24", &glider(0), Choice::Automatic);
    assert_eq!(rig.after(BigUint::from(10u8).pow(30)), glider(-8));
}

#[test]
fn a_glider_goes_round_a_huge_torus() {
    let mut rig = Rig::new("B3/S23:T2000000000,2000000000", &glider(0), Choice::Automatic);
    assert_eq!(rig.after(8_000_000_004u64), glider(1));
}

#[test]
fn outgrowing_the_budget_is_an_error_that_leaves_a_true_generation() {
    for (rule, choice) in [
        ("B2/S", Choice::Automatic),
        ("B2/S", Choice::HashLife),
        ("B2/S:T9000,9000", Choice::Automatic),
    ] {
        let mut rig = Rig::new(rule, &soup(16), choice);
        rig.store.set_budget(200_000);
        let outcome = rig.advance(100_000u32, false);
        assert_eq!(outcome, Err(UniverseError::OutOfMemory { budget: 200_000 }));
        let expected = Rig::new(rule, &soup(16), Choice::Tiles).after(rig.now.generation.clone());
        assert!(rig.now.generation > 50u8.into() && rig.cells() == expected);
    }
}
