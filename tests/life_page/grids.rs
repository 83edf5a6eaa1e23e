//! Choosing a grid, and moving cells over its edges.

use zeroplayer::life::Turn;
use zeroplayer::life::format::read;
use zeroplayer::page::life::{Edit, ExtraStates, GridShape, RuleChange, Tool};

use crate::{Bench, GLIDER, GUN};

impl Bench {
    /// The rule afterwards, or how many cells the change would drop.
    fn change_rule(&mut self, change: RuleChange) -> String {
        let dropped = self.0.change_rule(&change, false).expect("a valid rule");
        dropped.map_or_else(|| self.0.viewer_status().rule, |count| format!("drops {count}"))
    }
}

#[test]
fn a_new_grid_holds_the_pattern_and_a_smaller_one_is_asked_about() {
    let mut bench = Bench::new(GUN);
    bench.go_to("3000");
    let population = bench.population();
    for shape in [GridShape::HorizontalTube, GridShape::Torus, GridShape::Sphere, GridShape::Plane]
    {
        assert!(bench.change_rule(RuleChange::Shape(shape)).starts_with("B3/S23:"));
        assert_eq!(bench.population(), population, "{shape:?}");
    }
    let narrow = RuleChange::Width("100".into());
    let warning = bench.change_rule(narrow.clone());
    assert_eq!(bench.population(), population);
    bench.0.change_rule(&narrow, true).unwrap();
    let lost = population.parse::<u32>().unwrap() - bench.population().parse::<u32>().unwrap();
    assert_eq!(warning, format!("drops {lost}"));
    assert_eq!(Bench::restored(bench.0.take_replaced().unwrap().unwrap()).population(), population);
}

#[test]
fn each_part_of_a_rule_changes_alone() {
    let mut bench = Bench::empty("B3/S23:T30+7,20");
    for (change, rule) in [
        (RuleChange::Height("1,000".into()), "B3/S23:T30+7,1000"),
        (RuleChange::Width("5".into()), "B3/S23:T5+2,1000"),
        (RuleChange::Automaton("23/36".into()), "B36/S23:T5+2,1000"),
        (RuleChange::Shape(GridShape::KleinBottle), "B36/S23:K5*,1000"),
        (RuleChange::Shape(GridShape::Unbounded), "B36/S23"),
        (RuleChange::ExtraStates(ExtraStates::History), "B36/S23History"),
        (RuleChange::Automaton("B3/S23".into()), "LifeHistory"),
        (RuleChange::Automaton("WireWorld".into()), "WireWorld"),
    ] {
        assert_eq!(bench.change_rule(change), rule);
    }
}

/// A glider crosses each edge as the engine says that it does, so moving it must give the same cells as running it.
#[test]
fn a_move_over_an_edge_lands_where_a_spaceship_would() {
    for grid in [
        "T20,14",
        "T21+3,14",
        "T20,15-4",
        "K20*,15",
        "K21*,14",
        "K20,14*+1",
        "C21,14",
        "S20",
        "S21",
        "T0,14",
    ] {
        for (body, (x, y)) in [
            (GLIDER, (1, 1)),
            ("3o$o$bo!", (-1, -1)),
            ("bo$o$3o!", (-1, 1)),
            ("3o$2bo$bo!", (1, -1)),
        ] {
            for (left, top) in [(-1 + 6 * x, -1 - 3 * y), (-1 - 6 * x, -1 + 3 * y)] {
                let text =
                    format!("#CXRLE Pos={left},{top}\nx = 3, y = 3, rule = B3/S23:{grid}\n{body}");
                for distance in [3, 4, 5, 7, 8] {
                    let mut bench = Bench::new(&text);
                    bench.act(Edit::SelectAll);
                    bench.drag(
                        Tool::Select,
                        &[(left, top), (left + distance * x, top + distance * y)],
                    );
                    let mut flown = read(text.as_bytes()).unwrap().universe;
                    flown.advance(4 * distance as u64).unwrap();
                    assert!(bench.0.universe().same_cells(&flown), "{text}\nmoved by {distance}");
                }
            }
        }
    }
}

#[test]
fn a_selection_over_an_edge_turns_and_moves_as_one() {
    let mut bench = Bench::new("#CXRLE Pos=-4,3\nx = 8, y = 2, rule = B3/S23:T10,10\n8o$o!");
    let before = bench.cells();
    bench.act(Edit::SelectAll);
    for _ in 0..4 {
        bench.act(Edit::Turn(Turn::Clockwise));
        assert_eq!(bench.population(), "9");
        // Forgets the last turn, so that the next has to gather the pieces.
        bench.act(Edit::ClearOutside);
    }
    assert_eq!(bench.cells(), before);
    bench.act(Edit::Arrow { x: 4, y: 0 });
    assert_eq!(bench.0.overlay().selection.len(), 2);
    assert_eq!(bench.0.copy().unwrap(), "x = 8, y = 2, rule = B3/S23\n8o$o!\n");
    bench.drag(Tool::Select, &[(-5, 3), (1, 3)]);
    assert_eq!(bench.cells(), before);
}

#[test]
fn at_a_dead_edge_a_drop_is_told_beforehand_or_refused() {
    let mut bench = Bench::new("#CXRLE Pos=-4,4\nx = 8, y = 1, rule = B3/S23:P10,10\n8o!");
    bench.act(Edit::SelectAll);
    assert!(bench.refusal(Edit::Arrow { x: 3, y: 0 }).contains("drop 2 of"));
    bench.hover((0, 4));
    bench.press(Tool::Select);
    bench.hover((4, 4));
    assert_eq!(bench.0.overlay().dropped.as_deref(), Some("3"));
    bench.act(Edit::Cancel);
    bench.act(Edit::Turn(Turn::Clockwise));
    assert_eq!(bench.population(), "8");
}
