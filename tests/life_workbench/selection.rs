//! Selecting, moving, turning, pasting and filling.

use zeroplayer::life::workbench::{Action, Tool, Turn};

use crate::{Bench, GLIDER, GUN, cells};

#[test]
fn moving_takes_only_the_selected_cells_and_is_one_step_of_undo() {
    let mut bench = Bench::new("2o3bo!");
    bench.drag(Tool::Select, &[(-1, -1), (2, 1)]);
    bench.drag(Tool::Select, &[(0, 0), (5, 0), (0, 7)]);
    assert_eq!(bench.cells(), cells(&[(0, 7), (1, 7), (5, 0)]));
    bench.act(Action::Undo);
    assert_eq!(bench.cells(), cells(&[(0, 0), (1, 0), (5, 0)]));
    assert_eq!(bench.0.status().selection, Some(("4".into(), "3".into())));
}

#[test]
fn each_turn_goes_the_right_way() {
    for (turn, expected) in [
        (Turn::Clockwise, [(0, 0), (0, 1), (2, 1), (0, 2), (1, 2)]),
        (Turn::Anticlockwise, [(1, 0), (2, 0), (0, 1), (2, 1), (2, 2)]),
        (Turn::FlipX, [(1, 0), (0, 1), (0, 2), (1, 2), (2, 2)]),
        (Turn::FlipY, [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]),
    ] {
        let mut bench = Bench::new(GLIDER);
        bench.act(Action::SelectAll);
        bench.act(Action::Turn(turn));
        assert_eq!(bench.cells(), cells(&expected), "{turn:?}");
    }
}

#[test]
fn four_turns_end_where_they_began_whatever_the_sides() {
    for pattern in [GUN, "2o$o!", "4o$o!", "3o$o!"] {
        let mut bench = Bench::new(pattern);
        let before = bench.cells();
        bench.act(Action::SelectAll);
        (0..4).for_each(|_| bench.act(Action::Turn(Turn::Clockwise)));
        assert_eq!(bench.cells(), before);
    }
}

#[test]
fn a_copy_is_plain_rle_and_pastes_under_the_pointer() {
    let mut bench = Bench::new(
        "#N Two\n#CXRLE Pos=4,4 Gen=9\nx = 9, y = 3, rule = B36/S23:T40,40\nbo6bo$2bo$3o!",
    );
    bench.drag(Tool::Select, &[(3, 3), (8, 8)]);
    let text = bench.0.copy().unwrap();
    assert_eq!(text, "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n");

    let mut bench = Bench::empty("B3/S23");
    bench.0.paste(text.as_bytes()).unwrap();
    assert_eq!(bench.0.status().foreign_rule.as_deref(), Some("B36/S23"));
    assert!(bench.cells().is_empty());
    bench.drag(Tool::Pencil, &[(-9, 1)]);
    assert_eq!(bench.cells(), cells(&[(-9, 0), (-8, 1), (-10, 2), (-9, 2), (-8, 2)]));
    assert_eq!(bench.0.status().rule, "B3/S23");
}

#[test]
fn a_vast_selection_turns_but_is_refused_as_text_or_soup() {
    let mut bench = Bench::new(GUN);
    bench.go_to("1e30");
    let population = bench.0.status().population;
    bench.act(Action::SelectAll);
    assert!(bench.0.copy().unwrap_err().to_string().contains("macrocell"));
    assert!(
        bench.refusal(Action::Fill { percent: 50, seed: 1 }).contains("at most 16777216 cells")
    );
    bench.act(Action::Turn(Turn::FlipX));
    assert_eq!(bench.0.status().population, population);
}

#[test]
fn a_fill_depends_only_on_its_seed_and_keeps_to_the_selection() {
    let soup = |seed| {
        let mut bench = Bench::new("o!");
        bench.drag(Tool::Select, &[(1, 1), (40, 40)]);
        bench.act(Action::Fill { percent: 25, seed });
        bench.cells()
    };
    assert_eq!(soup(5), soup(5));
    assert_ne!(soup(5), soup(6));
    assert!((340..460).contains(&soup(5).len()));
    let outside: Vec<_> = soup(5)
        .into_iter()
        .filter(|(x, y)| !(1..=40).contains(x) || !(1..=40).contains(y))
        .collect();
    assert_eq!(outside, [(0, 0)]);
}

#[test]
fn a_pattern_that_lies_off_a_new_grid_moves_onto_it() {
    let mut bench = Bench::new("#CXRLE Pos=500,500\nx = 3, y = 3\nbo$2bo$3o!");
    bench.act(Action::SetRule("B3/S23:T10,10".into()));
    assert_eq!(bench.cells(), cells(&[(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]));
}
