//! HashLife on several threads against tiles.

use super::super::hashlife::ThreadedLeaves;
use super::super::{EngineSelector, HashLife, Kernel, PlaneLeaves, Streams, engines_for};
use super::{Choice, Rig, for_all, soup, strategies};
use crate::life::store::LEAF_LEVEL;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// Each uses threads for far shorter lists than the real policy does.
const COUNTS: [fn(usize, u32) -> usize; 3] =
    [|_, _| 2, |nodes, _| nodes.min(5), |nodes, level| if level < 8 { 1 + nodes % 3 } else { 1 }];

fn threaded(rule: &str, side: i64, count: usize, on_pairs: bool) -> Rig {
    let mut ours = Rig::new(rule, &soup(side), Choice::Tiles);
    let kernel = Kernel::new(ours.rule.life_like().expect("a Life-like rule"));
    let streams = on_pairs.then(|| Streams::always(kernel.clone()));
    let leaves = ThreadedLeaves::with_count(PlaneLeaves::new(kernel), COUNTS[count]);
    let mut engines = engines_for(&ours.rule);
    engines.memoising = Some(Box::new(HashLife::new(leaves, streams, &ours.rule)));
    engines.stepping = None;
    ours.engine = EngineSelector::with(engines, None);
    ours
}

fn check(rule: &str, side: i64, count: usize, on_pairs: bool, budget: usize, steps: Vec<u64>) {
    let mut tiles = Rig::new(rule, &soup(side), Choice::Tiles);
    let mut ours = threaded(rule, side, count, on_pairs);
    ours.store.set_budget(budget);
    for step in steps {
        tiles.advance(step, false).expect("room to run");
        ours.advance(step, step % 2 == 0).expect("room to run");
        let tree = ours.now.cells.tree();
        assert!(tree.matches(&ours.store, tiles.now.cells.tree(), &tiles.store), "{rule}");
        // If the threads had interned a square twice, rebuilding the tree would give another id.
        let mut nodes = vec![tree.root];
        for _ in LEAF_LEVEL..tree.level {
            assert!(nodes.iter().all(|&id| ours.store.join(ours.store.children(id)) == id));
            nodes = nodes.iter().flat_map(|&id| ours.store.children(id)).collect();
            nodes.retain(|id| !id.is_empty());
        }
    }
}

#[test]
fn threads_give_the_same_cells_in_any_two_state_rule() {
    let rules = strategies::rule().prop_filter("two states", |rule| rule.matches('/').count() < 2);
    let steps = vec(prop_oneof![1u64..8, 8u64..70], 1..4);
    for_all(40, (rules, 20i64..120, 0..COUNTS.len(), steps), |(rule, side, count, steps)| {
        check(&rule, side, count, false, 1 << 30, steps);
    });
}

#[test]
fn threads_give_the_same_cells_through_collections_and_under_streamlife() {
    let budgets = select(vec![1 << 19, 1 << 21, 1 << 30]);
    let cases = (30i64..90, 0..COUNTS.len(), any::<bool>(), budgets, vec(1u64..1500, 2));
    for_all(16, cases, |(side, count, on_pairs, budget, steps)| {
        check("B3/S23", side, count, on_pairs, budget, steps);
    });
}

#[test]
fn the_budget_may_shrink_while_threads_are_in_the_middle_of_a_list() {
    let (mut ours, target) = (threaded("B3/S23", 512, 0, false), 128u8.into());
    let mut pauses = 0;
    while !ours.toward(&target, true).unwrap() {
        pauses += 1;
        ours.store.set_budget(if pauses % 2 == 1 { 4 << 20 } else { 1 << 30 });
    }
    let expected = Rig::new("B3/S23", &soup(512), Choice::Tiles).after(target);
    assert!(pauses > 2 && ours.cells() == expected);
}
