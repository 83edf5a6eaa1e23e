//! Running, going back, and undo.

use zeroplayer::life::format::read;
use zeroplayer::life::{Turn, parse_count};
use zeroplayer::page::life::{About, Action, Edit, Seek, Tool};

use crate::{Bench, Do, GLIDER, GUN, random};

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
    for text in ["2^1021", "1e999999999999", "9^4000000000", "2^900*2^900", &"9".repeat(100_000)] {
        assert!(parse_count(text).unwrap_err().to_string().contains("too large"));
    }
}

#[test]
fn any_generation_of_a_played_run_comes_back_exactly() {
    let mut bench = Bench::new(R_PENTOMINO);
    (0..900).for_each(|_| bench.act(Seek::Play("1".into())));
    let mut seed = 3;
    for _ in 0..30 {
        let generation = random(&mut seed, 900);
        bench.act(Seek::Scrub((generation + 1) as f64 / 900.0));
        bench.act(Seek::StepBack);
        let mut straight = read(R_PENTOMINO.as_bytes()).unwrap().universe;
        straight.advance(generation).unwrap();
        assert_eq!(bench.generation(), generation.to_string());
        assert!(bench.0.universe().same_cells(&straight));
    }
    assert_eq!(bench.0.viewer_status().end, "900");
}

#[test]
fn an_edit_is_replayed_however_its_generation_is_reached() {
    let mut bench = Bench::new(GLIDER);
    bench.go_to("10");
    bench.drag(Tool::Rectangle, &[(-9, -9), (-8, -8)]);
    bench.go_to("20");
    bench.act(Seek::Scrub(0.75));
    assert_eq!((bench.generation(), bench.cells().len()), ("15".into(), 9));
    for onward in [Seek::Step("3".into()), Seek::Play("3".into())] {
        bench.go_to("9");
        assert_eq!(bench.cells().len(), 5);
        bench.act(onward);
        assert_eq!((bench.0.viewer_status().end, bench.cells().len()), ("20".into(), 9));
    }
}

#[test]
fn reset_goes_to_the_last_edit_and_keeps_the_rule_and_the_grid() {
    let mut bench = Bench::new(GLIDER);
    bench.go_to("10");
    bench.drag(Tool::Rectangle, &[(-9, -9), (-8, -8)]);
    bench.go_to("20");
    bench.act(Do::Rule("B36/S23:T40,40".into()));
    bench.go_to("30");
    for (generation, population) in [("10", "9"), ("0", "5")] {
        assert_eq!(bench.0.take_replaced().unwrap(), None);
        bench.act(Seek::Reset);
        assert_eq!(
            (bench.generation(), bench.population()),
            (generation.into(), population.into())
        );
        assert_eq!(bench.0.viewer_status().rule, "B36/S23:T40,40");
    }
    assert_eq!(Bench::restored(bench.0.take_replaced().unwrap().unwrap()).population(), "9");
}

#[test]
fn a_press_that_is_called_off_lets_a_run_go_on() {
    let mut bench = Bench::new(GLIDER);
    bench.send(Seek::GoTo("1000".into())).unwrap();
    bench.press(Tool::Pencil);
    bench.act(Edit::Cancel);
    assert_eq!((bench.generation(), bench.population()), ("1000".into(), "5".into()));
}

#[test]
fn going_before_the_start_is_refused() {
    let mut bench = Bench::new("#CXRLE Gen=100\nx = 3, y = 1\n3o!");
    for text in ["99", "-1", "-500"] {
        assert!(bench.refusal(Seek::GoTo(text.into())).contains("starts at generation 100"));
    }
    bench.act(Seek::StepBack);
    assert_eq!(bench.generation(), "100");
}

#[test]
fn a_paused_run_stays_where_it_got_to() {
    let mut bench = Bench::empty("B3/S23:T256,256");
    bench.act(Edit::Fill { percent: 35, seed: 1 });
    bench.send(Seek::GoTo("1e9".into())).unwrap();
    while bench.generation() == "0" {
        bench.0.work(|| true).unwrap();
    }
    assert!(bench.0.viewer_status().progress.is_some_and(|done| done > 0.0 && done < 1.0));
    bench.act(Action::Pause);
    let status = bench.0.viewer_status();
    assert_eq!((status.progress, status.destination), (None, status.generation));
}

#[test]
fn undo_and_redo_walk_through_every_kind_of_change() {
    let about = About { name: "Mine".into(), author: String::new(), comments: "One\nTwo".into() };
    let act = |action: Do| Box::new(move |bench: &mut Bench| bench.act(action.clone())) as Change;
    let changes: [Change; 12] = [
        Box::new(|bench: &mut Bench| bench.drag(Tool::Line, &[(-9, -9), (-3, -9)])),
        Box::new(|bench: &mut Bench| (0..5).for_each(|_| bench.act(Seek::Play("2".into())))),
        act(Edit::SelectAll.into()),
        act(Edit::Turn(Turn::Clockwise).into()),
        act(Edit::Fill { percent: 50, seed: 2 }.into()),
        act(Do::Rule("B36/S23".into())),
        act(Edit::Describe(about).into()),
        act(Seek::Step("1".into()).into()),
        act(Edit::ClearInside.into()),
        act(Seek::Reset.into()),
        Box::new(|bench: &mut Bench| drop(bench.0.open(GUN, None))),
        act(Do::Clear),
    ];
    let mut bench = Bench::new(GLIDER);
    let state = |bench: &Bench| {
        let (status, about) = (bench.0.viewer_status(), About::from(bench.0.universe().metadata()));
        (bench.cells(), status.generation, status.rule, bench.0.status().selection, about)
    };
    let mut states = vec![state(&bench)];
    for change in &changes {
        change(&mut bench);
        assert_ne!(Some(&state(&bench)), states.last());
        states.push(state(&bench));
    }
    for expected in states.iter().rev().skip(1) {
        bench.act(Do::Undo);
        assert_eq!(state(&bench), *expected);
    }
    assert_eq!(bench.0.status().undo, None);
    for expected in &states[1..] {
        bench.act(Do::Redo);
        assert_eq!(state(&bench), *expected);
    }
}

#[test]
fn a_bad_file_or_rule_changes_nothing() {
    let mut bench = Bench::new(GLIDER);
    let before = (bench.0.viewer_status(), bench.0.status());
    assert!(bench.0.open("x = 3, y = 3\nbo$2b?!", None).is_err());
    assert!(bench.0.paste("x = 0, y = 0\n!", false).is_err());
    assert!(bench.refusal(Do::Rule("NoSuchRule".into())).contains("NoSuchRule"));
    assert_eq!((bench.0.viewer_status(), bench.0.status()), before);
}

#[test]
fn running_out_of_memory_stops_the_run_and_keeps_the_pattern() {
    let mut bench = Bench::empty("B2/S");
    bench.act(Edit::Fill { percent: 30, seed: 1 });
    bench.act(Action::LimitMemory(2));
    bench.send(Seek::GoTo("1e6".into())).unwrap();
    let error = std::iter::repeat_with(|| bench.0.work(|| false)).find_map(Result::err).unwrap();
    assert!(error.to_string().starts_with("out of memory"));
    assert!(!bench.0.is_busy() && !bench.0.universe().is_empty());
    bench.act(Do::Undo);
    assert_eq!(bench.generation(), "0");
}
