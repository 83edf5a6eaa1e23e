//! Selecting, moving, turning, pasting and filling.

use zeroplayer::life::Turn;
use zeroplayer::page::life::{About, Edit, Seek, Tool};

use crate::{Bench, Do, GLIDER, GUN, cells};

#[test]
fn moving_takes_only_the_selected_cells_and_is_one_step_of_undo() {
    let mut bench = Bench::new("2o3bo!");
    bench.drag(Tool::Select, &[(-1, -1), (2, 1)]);
    bench.drag(Tool::Select, &[(0, 0), (5, 0), (0, 7)]);
    assert_eq!(bench.cells(), cells(&[(0, 7), (1, 7), (5, 0)]));
    bench.act(Do::Undo);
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
        bench.act(Edit::SelectAll);
        bench.act(Edit::Turn(turn));
        assert_eq!(bench.cells(), cells(&expected), "{turn:?}");
    }
}

#[test]
fn four_turns_end_where_they_began_whatever_the_sides() {
    for pattern in [GUN, "2o$o!", "4o$o!", "3o$o!"] {
        let mut bench = Bench::new(pattern);
        let before = bench.cells();
        bench.act(Edit::SelectAll);
        (0..4).for_each(|_| bench.act(Edit::Turn(Turn::Clockwise)));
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
    assert_eq!(text, "x = 6, y = 6, rule = B36/S23\n$2bo$3bo$b3o2$6b!\n");

    let mut bench = Bench::empty("B3/S23");
    bench.0.paste(&text, false).unwrap();
    assert_eq!(bench.0.status().foreign_rule.as_deref(), Some("B36/S23"));
    assert!(bench.cells().is_empty());
    bench.drag(Tool::Pencil, &[(-8, 2)]);
    assert_eq!(bench.cells(), cells(&[(-9, 0), (-8, 1), (-10, 2), (-9, 2), (-8, 2)]));
    assert_eq!(bench.0.viewer_status().rule, "B3/S23");
}

#[test]
fn a_vast_selection_turns_but_is_refused_as_text_or_soup() {
    let mut bench = Bench::new(GUN);
    bench.go_to("1e30");
    let population = bench.0.viewer_status().population;
    bench.act(Edit::SelectAll);
    assert!(bench.0.copy().unwrap_err().to_string().contains("macrocell"));
    assert!(bench.refusal(Edit::Fill { percent: 50, seed: 1 }).contains("at most 16777216 cells"));
    bench.act(Edit::Turn(Turn::FlipX));
    assert_eq!(bench.0.viewer_status().population, population);
}

#[test]
fn a_fill_depends_only_on_its_seed_and_keeps_to_the_selection() {
    let soup = |seed| {
        let mut bench = Bench::new("o!");
        bench.drag(Tool::Select, &[(1, 1), (40, 40)]);
        bench.act(Edit::Fill { percent: 25, seed });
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
    bench.act(Do::Rule("B3/S23:T10,10".into()));
    assert_eq!(bench.cells(), cells(&[(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]));
}

#[test]
fn whatever_happens_during_a_move_no_cell_is_lost() {
    let about = About { name: "Mine".into(), ..About::default() };
    let interruptions: [Do; 9] = [
        Edit::Describe(about).into(),
        Do::Rule("B36/S23".into()),
        Do::Rule("B3/S23:T40,40".into()),
        Seek::Play("4".into()).into(),
        Seek::Step("4".into()).into(),
        Edit::SelectAll.into(),
        Edit::Cancel.into(),
        Edit::Turn(Turn::FlipX).into(),
        Do::Undo,
    ];
    for (case, interruption) in interruptions.into_iter().enumerate() {
        let mut bench = Bench::new(GLIDER);
        bench.act(Edit::SelectAll);
        bench.hover((1, 1));
        bench.press(Tool::Select);
        bench.hover((4, 1));
        assert_eq!(
            bench.reloaded().cells(),
            Bench::new(GLIDER).cells(),
            "a save has the lifted cells"
        );
        bench.act(interruption);
        bench.hover((11, 1));
        bench.act(Edit::Release);
        assert_eq!(bench.population(), "5", "case {case}");
        if case < 2 {
            assert!(bench.cells().contains(&(11, 0)), "the move goes on, in case {case}");
        }
    }
}

#[test]
fn a_stroke_goes_on_through_a_change_of_name_or_rule() {
    let mut bench = Bench::empty("B3/S23");
    bench.hover((0, 0));
    bench.press(Tool::Pencil);
    bench.act(Do::Rule("B36/S23".into()));
    bench.hover((2, 0));
    bench.act(Edit::Describe(About { name: "Mine".into(), ..About::default() }));
    bench.hover((4, 0));
    bench.act(Edit::Release);
    let universe = bench.0.universe();
    assert_eq!((bench.cells().len(), universe.rule().to_string()), (5, "B36/S23".into()));
    assert_eq!(universe.metadata().name.as_deref(), Some("Mine"));
}

#[test]
fn an_empty_universe_keeps_its_rule_for_a_paste_that_names_none() {
    let mut bench = Bench::empty("B36/S23:T20,20");
    assert!(
        bench.0.paste(&format!("x = 3, y = 3, rule = B3/S23\n{GLIDER}"), true).unwrap().should_open
    );
    assert!(
        !bench
            .0
            .paste(&format!("#CXRLE Pos=90,0\nx = 3, y = 3\n{GLIDER}"), true)
            .unwrap()
            .should_open
    );
    assert_eq!(
        (bench.population(), bench.0.viewer_status().rule),
        ("5".into(), "B36/S23:T20,20".into())
    );
    assert!(Bench::empty("B3/S23").0.paste(GLIDER, true).unwrap().should_open);
}
