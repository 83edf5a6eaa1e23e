//! Changes that could lose some of the user's work, and must not do so unasked.

use zeroplayer::life::{PasteMode, Turn};
use zeroplayer::page::life::{About, Action, Edit, GridShape, Point, RuleChange, Seek, Tool};

use crate::{Bench, Do, GLIDER, GUN, cells};

const DESCRIBED: &str = "#N Glider\n#O Guy\n#C Found in 1969.\n";
const WIRE: &str = "x = 6, y = 1, rule = WireWorld\nBA4C!";

impl Bench {
    fn about(&self) -> About {
        self.0.universe().metadata().into()
    }

    fn describe(&mut self, name: &str, comments: &str) {
        let (name, comments) = (name.into(), comments.into());
        self.act(Edit::Describe(About { name, comments, ..About::default() }));
    }

    pub fn replaced(&mut self) -> Option<Bench> {
        self.0.take_replaced().expect("a document that can be written").map(Bench::restored)
    }
}

#[test]
fn reset_goes_back_to_the_earlier_rule_if_the_present_one_would_drop_cells() {
    let far_apart = "x = 403, y = 413\nbo$2bo$3o408$400b3o$400bo$401bo!";
    for (pattern, generation, change) in [
        (far_apart, "720", RuleChange::Shape(GridShape::Torus)),
        ("x = 5, y = 1, rule = 345/2/4\nC3.B!", "9", RuleChange::Automaton("B3/S23".into())),
    ] {
        let mut bench = Bench::new(pattern);
        let start = bench.0.universe().clone();
        bench.go_to(generation);
        assert_eq!(bench.0.change_rule(&change, false).unwrap(), None);
        let changed = bench.0.universe().clone();
        bench.act(Seek::Reset);
        assert!(bench.0.universe().same_cells(&start), "{change:?}");
        assert_eq!(bench.0.universe().rule(), start.rule());
        bench.go_to(generation);
        assert_eq!(bench.0.universe().rule(), changed.rule());
        assert!(bench.replaced().is_none());
    }
}

#[test]
fn any_edit_before_a_change_of_rule_keeps_a_copy() {
    let edits: [fn(&mut Bench); 3] = [
        |bench| bench.drag(Tool::Pencil, &[(-9, -9)]),
        |bench| bench.act(Do::Rule("B38/S23".into())),
        |bench| {
            bench.go_to("50");
            bench.act(Do::Rule("B38/S23".into()));
            bench.act(Seek::Reset);
        },
    ];
    for edit in edits {
        let mut bench = Bench::new(GLIDER);
        bench.go_to("40");
        bench.act(Do::Rule("B36/S23".into()));
        bench.act(Seek::StepBack);
        edit(&mut bench);
        let mut earlier = bench.replaced().expect("a copy");
        earlier.go_to("40");
        assert_eq!(earlier.0.viewer_status().rule, "B36/S23");
    }
}

#[test]
fn an_edit_before_a_typed_script_keeps_a_copy() {
    let mut bench = Bench::new("2o$2o!");
    bench.go_to("8");
    bench.describe("", "[[ PASTET 20 PASTE 2o$2o! 9 0 ]]");
    bench.act(Edit::ApplyScript);
    bench.act(Seek::StepBack);
    bench.drag(Tool::Pencil, &[(-9, -9)]);
    let mut earlier = bench.replaced().expect("a copy");
    earlier.go_to("20");
    assert_eq!(earlier.population(), "8");
}

#[test]
fn a_paste_into_an_empty_grid_brings_its_description_and_script() {
    let script = "#C [[ PASTET 8 PASTE 2o$2o! 84 0 ]]";
    let text = format!("#CXRLE Pos=90,0\n{DESCRIBED}{script}\nx = 2, y = 2\n2o$2o!");
    let mut bench = Bench::empty("B3/S23:T20,20");
    assert!(!bench.0.paste(&text, true).unwrap().should_open);
    for mut bench in [bench.reloaded(), bench] {
        let About { name, author, comments } = bench.about();
        assert_eq!((&*name, &*author), ("Glider", "Guy"));
        assert!(comments.starts_with("Found in 1969.\n[[ PASTET"), "{comments}");
        let &(x, y) = bench.cells().first().unwrap();
        bench.go_to("8");
        assert_eq!(bench.cells().first(), Some(&(x - 6, y)));
    }
}

#[test]
fn a_pasted_description_joins_an_empty_universe_s_own_and_no_other() {
    let wide = "x = 22, y = 1\n2o18b2o!";
    for (body, floats) in [(GLIDER, false), (wide, true)] {
        let mut bench = Bench::empty("B3/S23:T20,20");
        bench.describe("Mine", "A torus.");
        bench.0.paste(&format!("{DESCRIBED}{body}"), true).unwrap();
        assert_eq!(bench.0.status().floating.is_some(), floats);
        if floats {
            bench.drag(Tool::Pencil, &[(0, 0)]);
        }
        let (name, author) = ("Mine".into(), "Guy".into());
        let both = About { name, author, comments: "A torus.\nGlider\nFound in 1969.".into() };
        assert_eq!(bench.about(), both);
        bench.0.paste("#N Block\n2o$2o!", true).unwrap();
        bench.drag(Tool::Pencil, &[(5, 5)]);
        assert_eq!(bench.about(), both);
        (0..2).for_each(|_| bench.act(Do::Undo));
        assert_eq!(bench.about().comments, "A torus.");
    }
}

#[test]
fn a_copy_and_its_paste_keep_the_empty_margin() {
    for (from, to) in [((-2, -1), (5, 4)), ((0, 0), (2, 3)), ((-1, 0), (3, 2)), ((0, -3), (2, 2))] {
        let mut bench = Bench::new(GLIDER);
        bench.drag(Tool::Select, &[from, to]);
        let text = bench.0.copy().unwrap();
        let size = bench.0.status().selection;
        bench.act(Edit::Fill { percent: 100, seed: 1 });
        assert_eq!(bench.0.paste(&text, false).unwrap().warnings, [""; 0]);
        assert_eq!(bench.0.status().floating, size, "{text}");
        bench.act(Edit::PasteMode(PasteMode::Copy));
        let middle = |first: i64, last: i64| (first + last + 1) >> 1;
        bench.drag(Tool::Pencil, &[(middle(from.0, to.0), middle(from.1, to.1))]);
        assert_eq!(bench.cells(), Bench::new(GLIDER).cells(), "{text}");
    }
}

#[test]
fn a_paste_counts_the_cells_that_the_rule_has_no_state_for() {
    let mut bench = Bench::new("o!");
    let warnings = bench.0.paste(WIRE, true).unwrap().warnings;
    assert_eq!(warnings, ["5 of its cells are in states that B3/S23 lacks, and will be left out"]);
    assert_eq!(
        bench.0.paste("x = 2, y = 1, rule = WireWorld\n2A!", true).unwrap().warnings.len(),
        0
    );
}

#[test]
fn floating_cells_come_back_with_their_rule_and_are_counted_when_it_goes() {
    let mut bench = Bench::empty("B3/S23");
    bench.0.paste(WIRE, false).unwrap();
    bench.act(Edit::Turn(Turn::FlipX));
    bench.act(Do::Rule("WireWorld".into()));
    let life = RuleChange::Whole("B3/S23".into());
    assert_eq!(bench.0.change_rule(&life, false).unwrap(), Some(5u8.into()));
    bench.drag(Tool::Pencil, &[(3, 0)]);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| bench.0.universe().get(x, 0)), [3, 3, 3, 3, 1, 2]);
}

#[test]
fn undo_leads_from_a_stored_document_to_the_one_before() {
    let stored = Bench::new(GUN).0.document(false).unwrap();
    let mut bench = Bench::new("o!");
    assert_eq!(bench.0.status().undo, None);
    bench.drag(Tool::Pencil, &[(9, 9)]);
    bench.0.restore(stored, None).unwrap();
    assert!(bench.0.other_document(false).is_some());
    bench.act(Do::Undo);
    assert_eq!(bench.cells(), cells(&[(0, 0), (9, 9)]));
    bench.act(Do::Undo);
    assert_eq!(bench.cells(), cells(&[(0, 0)]));
}

#[test]
fn undo_does_not_lead_to_an_outdated_state_of_a_reopened_document() {
    let changes: [fn(&mut Bench); 4] = [
        |other_tab| other_tab.go_to("5"),
        |other_tab| other_tab.drag(Tool::Pencil, &[(-9, -9)]),
        |other_tab| other_tab.describe("Renamed", ""),
        |other_tab| other_tab.act(Do::Rule("B36/S23".into())),
    ];
    for (case, change) in changes.into_iter().enumerate() {
        let mut bench = Bench::new(GLIDER);
        bench.drag(Tool::Pencil, &[(9, 9)]);
        let (first, mut other_tab) = (bench.0.viewer().timeline_id(), bench.reloaded());
        change(&mut other_tab);
        bench.0.open(GUN, None).unwrap();
        bench.0.restore(other_tab.0.document(true).unwrap(), None).unwrap();
        bench.0.forget_outdated(&[first]);
        bench.act(Do::Undo);
        assert_eq!(bench.population(), "36");
        assert_eq!(bench.0.other_document(false), (case == 0).then_some(first), "case {case}");
    }
}

#[test]
fn clearing_leaves_a_view_to_draw_in() {
    let zoom = |factor| Action::Zoom { factor, about: Point { x: 0.0, y: 0.0 } };
    for rule in ["B3/S23", "B3/S23:T20,20", "B3/S23:T1000,1000", "B3/S23:T0,30"] {
        for action in [zoom(1e-9), zoom(0.03), Action::Pan(Point { x: 0.0, y: 1e5 })] {
            let mut bench = Bench::empty(rule);
            bench.act(action);
            bench.act(Do::Clear);
            assert!(bench.0.viewer_status().view.zoom >= 2.0, "{rule}");
            bench.drag(Tool::Pencil, &[(0, 0)]);
            assert_eq!(bench.population(), "1", "{rule}");
        }
    }
    let mut bench = Bench::new(GLIDER);
    bench.act(zoom(0.5));
    let view = bench.0.viewer_status().view;
    bench.act(Do::Clear);
    assert_eq!(bench.0.viewer_status().view, view);
}

#[test]
fn applying_the_same_script_again_is_no_edit() {
    let mut bench = Bench::new("#C [[ PASTET 20 PASTE 2o$2o! 9 0 ]]\n2o$2o!");
    bench.go_to("8");
    let before = (bench.0.edits(), bench.0.viewer_status().last_edit);
    bench.act(Edit::ApplyScript);
    assert_eq!((bench.0.edits(), bench.0.viewer_status().last_edit), before);
}
