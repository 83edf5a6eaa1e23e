//! HashLife's steps on a lattice.

use super::super::{ByteLeaves, EngineSelector, HashLife, Lookup, PlaneLeaves, engines_for};
use super::{Cells, Choice, Rig, for_all, kernel_of, strategies};
use crate::life::Rule;
use crate::life::rule::Automaton;
use proptest::prelude::*;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn always_flat(rule: &Rule, cells: &Cells, height: u32) -> Rig {
    let hashlife = match (rule.automaton(), kernel_of(rule, u8::MAX)) {
        (_, Some(kernel)) => HashLife::new(PlaneLeaves::new(kernel), None, rule),
        (Automaton::Table(table), _) => {
            HashLife::new(ByteLeaves::new(Lookup::of_table(table).into()), None, rule)
        }
        (Automaton::Marked(it), _) => {
            HashLife::new(ByteLeaves::new(Lookup::of_marked(*it).into()), None, rule)
        }
        _ => unreachable!("HashLife does not run {rule}"),
    };
    let (mut rig, mut engines) =
        (Rig::with_rule(rule.clone(), cells, Choice::HashLife), engines_for(rule));
    engines.memoising = Some(Box::new(hashlife.always_flat(height)));
    engines.stepping = None;
    rig.engine = EngineSelector::with(engines, None);
    rig
}

#[test]
fn they_equal_tiles_at_every_level() {
    let rule = prop_oneof![
        strategies::rule().prop_map(|it| it.parse().unwrap()),
        strategies::other_family()
    ];
    let cases = (rule, strategies::pattern(), 0u32..3, 60u32..140, any::<bool>());
    for_all(48, cases, |(rule, cells, height, generations, always_pause)| {
        let mut flat = always_flat(&rule, &cells, height);
        flat.advance(generations, always_pause).unwrap();
        assert!(flat.cells() == Rig::with_rule(rule, &cells, Choice::Tiles).after(generations));
    });
}

/// An ant that turns left, left, right and right on four colours builds an ever larger disc, and never repeats itself.
#[test]
fn a_turmite_needs_far_fewer_nodes_than_in_plain_steps() {
    let heading = |state: usize| (state / 4 + [2, 2, 0, 0][state % 4]) % 4;
    let table = "@TABLE\nn_states:20\nneighborhood:vonNeumann\nsymmetries:none".to_owned();
    let any = |name: char| format!("\nvar {name}={{0,1,2,3}}");
    let mut lines = "abcd".chars().map(any).collect::<String>();
    for state in 4..20 {
        lines += &format!("\n{state},a,b,c,d,{}", (state + 1) % 4);
        let mut around = ["a", "b", "c", "d"].map(str::to_owned);
        around[(heading(state) + 2) % 4] = state.to_string();
        (0..4).for_each(|colour| {
            lines += &format!("\n{colour},{},{}", around.join(","), 4 + 4 * heading(state) + colour)
        });
    }
    let rule = strategies::from_file(table + &lines);
    let ant = Cells::from_iter([((0, 0), 4)]);
    let mut whole = Rig::with_rule(rule.clone(), &ant, Choice::HashLife);
    assert!(
        whole.after(1u32 << 18)
            == Rig::with_rule(rule.clone(), &ant, Choice::Tiles).after(1u32 << 18)
    );
    // Steps this short are never flat.
    let mut plain = Rig::with_rule(rule, &ant, Choice::HashLife);
    (0..1 << 9).for_each(|_| plain.advance(1u32 << 9, false).unwrap());
    assert!(
        3 * whole.store.len() < 2 * plain.store.len(),
        "{} and {}",
        whole.store.len(),
        plain.store.len()
    );
}
