//! Running, going back, and undo.

use zeroplayer::life::format::read;
use zeroplayer::life::workbench::{About, Action, Opening, Tool, Turn, parse_count};

use crate::{Bench, GLIDER, GUN, random};

type Change = Box<dyn Fn(&mut Bench)>;

const R_PENTOMINO: &str = "b2o$2o$bo!";

#[test]
fn counts_are_read_exactly() {
    for (text, expected) in [
        ("0", "0"),
        (" 1,000,000 ", "1000000"),
        ("1 000", "1000"),
        ("1e30", "1000000000000000000000000000000"),
        ("1.25E+3", "1250"),
        ("2^40", "1099511627776"),
        ("3 * 2**10 + 1", "3073"),
    ] {
        assert_eq!(parse_count(text).unwrap().to_string(), expected);
    }
    for text in [
        "", "ten", "1.5", "1.000", "1,5e3", "1.25e1", "2^", "e5", "-1", "2^3^4", "1e-3", "0x10",
        "１",
    ] {
        assert!(
            parse_count(text).unwrap_err().to_string().starts_with("expected a whole number"),
            "{text}"
        );
    }
    for text in ["2^1001", "1e999999999999", "9^4000000000", "2^900*2^900", &"9".repeat(100_000)] {
        assert!(parse_count(text).unwrap_err().to_string().contains("too large"));
    }
}

#[test]
fn any_generation_of_a_played_run_comes_back_exactly() {
    let mut bench = Bench::new(R_PENTOMINO);
    (0..900).for_each(|_| bench.act(Action::Play("1".into())));
    let mut seed = 3;
    for _ in 0..30 {
        let generation = random(&mut seed, 900);
        bench.act(Action::Scrub((generation + 1) as f64 / 900.0));
        bench.act(Action::StepBack);
        let mut straight = read(R_PENTOMINO.as_bytes()).unwrap().universe;
        straight.advance(generation).unwrap();
        assert_eq!(bench.generation(), generation.to_string());
        assert!(bench.0.universe().same_cells(&straight));
    }
    assert_eq!(bench.0.status().end, "900");
}

#[test]
fn the_timeline_replays_an_edit_until_the_run_takes_another_course() {
    let mut bench = Bench::new(GLIDER);
    bench.go_to("10");
    bench.drag(Tool::Rectangle, &[(-9, -9), (-8, -8)]);
    bench.go_to("20");
    bench.act(Action::Reset);
    assert_eq!((bench.generation(), bench.cells().len()), ("0".into(), 5));
    bench.act(Action::Scrub(0.75));
    assert_eq!((bench.generation(), bench.cells().len()), ("15".into(), 9));
    bench.go_to("-6");
    bench.act(Action::Step("3".into()));
    assert_eq!((bench.0.status().end, bench.cells().len()), ("12".into(), 5));
}

#[test]
fn going_before_the_start_is_refused() {
    let mut bench = Bench::new("#CXRLE Gen=100\nx = 3, y = 1\n3o!");
    for text in ["99", "-1", "-500"] {
        assert!(bench.refusal(Action::GoTo(text.into())).contains("starts at generation 100"));
    }
    bench.act(Action::StepBack);
    assert_eq!(bench.generation(), "100");
}

#[test]
fn a_paused_journey_stays_where_it_got_to() {
    let mut bench = Bench::empty("B3/S23:T256,256");
    bench.act(Action::Fill { percent: 35, seed: 1 });
    bench.0.apply(Action::GoTo("1e9".into())).unwrap();
    while bench.generation() == "0" {
        bench.0.work(|| true).unwrap();
    }
    assert!(bench.0.status().progress.is_some_and(|done| done > 0.0 && done < 1.0));
    bench.act(Action::Pause);
    let status = bench.0.status();
    assert_eq!((status.progress, status.destination), (None, status.generation));
}

#[test]
fn undo_and_redo_walk_through_every_kind_of_change() {
    let about = About { name: "Mine".into(), author: String::new(), comments: "One\nTwo".into() };
    let act =
        |action: Action| Box::new(move |bench: &mut Bench| bench.act(action.clone())) as Change;
    let changes: [Change; 12] = [
        Box::new(|bench: &mut Bench| bench.drag(Tool::Line, &[(-9, -9), (-3, -9)])),
        Box::new(|bench: &mut Bench| (0..5).for_each(|_| bench.act(Action::Play("2".into())))),
        act(Action::SelectAll),
        act(Action::Turn(Turn::Clockwise)),
        act(Action::Fill { percent: 50, seed: 2 }),
        act(Action::SetRule("B36/S23".into())),
        act(Action::Describe(about)),
        act(Action::Step("1".into())),
        act(Action::ClearInside),
        act(Action::Reset),
        Box::new(|bench: &mut Bench| drop(bench.0.open(GUN.as_bytes(), &Opening::default()))),
        act(Action::Clear),
    ];
    let mut bench = Bench::new(GLIDER);
    let state = |bench: &Bench| {
        let status = bench.0.status();
        (bench.cells(), status.generation, status.rule, status.selection, bench.0.about())
    };
    let mut states = vec![state(&bench)];
    for change in &changes {
        change(&mut bench);
        assert_ne!(Some(&state(&bench)), states.last());
        states.push(state(&bench));
    }
    for expected in states.iter().rev().skip(1) {
        bench.act(Action::Undo);
        assert_eq!(state(&bench), *expected);
    }
    assert_eq!(bench.0.status().undo, None);
    for expected in &states[1..] {
        bench.act(Action::Redo);
        assert_eq!(state(&bench), *expected);
    }
}

#[test]
fn a_bad_file_or_rule_changes_nothing() {
    let mut bench = Bench::new(GLIDER);
    let before = bench.0.status();
    assert!(bench.0.open(b"x = 3, y = 3\nbo$2b?!", &Opening::default()).is_err());
    assert!(bench.0.paste(b"x = 0, y = 0\n!").is_err());
    assert!(bench.refusal(Action::SetRule("WireWorld".into())).contains("WireWorld"));
    assert_eq!(bench.0.status(), before);
}

#[test]
fn running_out_of_memory_stops_the_run_and_keeps_the_pattern() {
    let mut bench = Bench::empty("B2/S");
    bench.act(Action::Fill { percent: 30, seed: 1 });
    bench.act(Action::LimitMemory(2));
    bench.0.apply(Action::GoTo("1e6".into())).unwrap();
    let error = std::iter::repeat_with(|| bench.0.work(|| false)).find_map(Result::err).unwrap();
    assert!(error.to_string().starts_with("out of memory"));
    assert!(!bench.0.is_busy() && !bench.0.universe().is_empty());
    bench.act(Action::Undo);
    assert_eq!(bench.generation(), "0");
}
