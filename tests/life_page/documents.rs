//! What is stored, and what comes back.

use zeroplayer::page::life::{About, Document, Edit, KeyframeKind, SavedKeyframe, Seek, Tool};

use crate::{Bench, Do, GLIDER, GUN};

/// A block, a second one drawn at generation 100, and a change of rule at 150.
fn edited_along_the_way() -> Bench {
    let mut bench = Bench::new("2o$2o!");
    bench.go_to("100");
    bench.drag(Tool::Rectangle, &[(9, 9), (10, 10)]);
    bench.go_to("150");
    bench.act(Do::Rule("B36/S23".into()));
    bench.go_to("200");
    bench
}

#[test]
fn a_document_shows_the_same_past() {
    for present in [false, true] {
        let mut bench = edited_along_the_way();
        let about =
            About { name: "Żółw".into(), author: "Me".into(), comments: "#N a\n\n b".into() };
        bench.act(Edit::Describe(about.clone()));
        bench.go_to("180");
        let document = bench.0.document(present).unwrap();
        assert_eq!(document.keyframes.len(), 3 + usize::from(present));
        let mut restored = Bench::restored(document.clone());
        assert_eq!(restored.0.document(false).unwrap(), document);
        for (generation, population, rule) in [
            ("149", "8", "B3/S23"),
            ("99", "4", "B3/S23"),
            ("100", "8", "B3/S23"),
            ("199", "8", "B36/S23"),
        ] {
            restored.go_to(generation);
            assert_eq!(
                (restored.population(), restored.0.viewer_status().rule),
                (population.into(), rule.into())
            );
            assert_eq!(About::from(restored.0.universe().metadata()), about);
        }
        assert_eq!(restored.0.viewer_status().end, "200");
    }
}

#[test]
fn a_document_that_is_saved_on_the_way_to_its_generation_keeps_it() {
    let mut bench = Bench::new(GUN);
    bench.go_to("1e6");
    let document = bench.0.document(false).unwrap();
    bench.0.restore(document, None).unwrap();
    assert_eq!(bench.generation(), "0");
    assert_eq!(bench.0.document(false).unwrap().generation.as_deref(), Some("1000000"));
}

#[test]
fn an_edit_in_the_past_sets_the_later_edits_aside() {
    let mut bench = edited_along_the_way();
    assert_eq!(bench.0.take_replaced().unwrap(), None);
    bench.go_to("50");
    bench.drag(Tool::Eraser, &[(0, 0), (1, 0), (1, 1), (0, 1)]);
    bench.go_to("200");
    assert_eq!(bench.population(), "0");
    let mut earlier = Bench::restored(bench.0.take_replaced().unwrap().unwrap());
    earlier.go_to("200");
    assert_eq!(earlier.population(), "8");
    assert_eq!(bench.0.take_replaced().unwrap(), None);
}

#[test]
fn a_draft_is_the_document_unless_storing_it_would_lose_later_edits() {
    let mut bench = edited_along_the_way();
    assert_eq!(bench.0.draft(), Some(bench.0.document(false).unwrap()));
    bench.go_to("50");
    bench.drag(Tool::Eraser, &[(0, 0)]);
    assert_eq!(bench.0.draft(), None);
    assert!(bench.0.take_replaced().unwrap().is_some());
    assert_eq!(Bench::restored(bench.0.draft().unwrap()).population(), "3");
}

#[test]
fn a_pattern_that_is_slow_to_write_or_too_long_has_no_draft() {
    for (side, is_short) in [(300, true), (3000, false)] {
        let mut bench = Bench::empty(&format!("B3/S23:T{side},{side}"));
        bench.act(Edit::Fill { percent: 50, seed: 1 });
        assert_eq!(bench.0.draft(), None);
        let written = bench.0.document(false).unwrap();
        assert_eq!(bench.0.draft(), is_short.then_some(written));
    }
}

#[test]
fn only_a_change_of_the_document_counts_as_an_edit() {
    let mut bench = Bench::new(GLIDER);
    let harmless: [Do; 6] = [
        Seek::Step("5".into()).into(),
        Edit::SelectAll.into(),
        Do::Undo,
        Do::Undo,
        Do::Redo,
        Seek::Reset.into(),
    ];
    harmless.into_iter().for_each(|action| bench.act(action));
    bench.0.open(GUN, None).unwrap();
    assert!(bench.0.other_document(false).is_some() && bench.0.other_document(true).is_none());
    bench.act(Do::Undo);
    assert_eq!(bench.0.edits(), 0);
    bench.drag(Tool::Pencil, &[(9, 9)]);
    bench.act(Do::Undo);
    assert_eq!(bench.0.edits(), 2);
}

#[test]
fn a_damaged_document_is_refused() {
    let mut bench = Bench::new(GLIDER);
    let whole = bench.0.document(false).unwrap();
    let unreadable = SavedKeyframe {
        kind: KeyframeKind::Cells,
        pattern: "x = 1, y = 1\n?!".into(),
        script: None,
    };
    for damaged in [
        Document::default(),
        Document { keyframes: vec![unreadable], ..whole.clone() },
        Document { generation: Some("soon".into()), ..whole },
    ] {
        assert!(bench.0.restore(damaged, None).is_err());
    }
    assert_eq!(bench.population(), "5");
}
