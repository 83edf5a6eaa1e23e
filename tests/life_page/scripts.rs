//! A script's clock and origin along a timeline.

use zeroplayer::page::life::{About, Document, Edit, KeyframeKind, SavedKeyframe, Tool};

use crate::{Bench, Do};

const BLOCKS: &str =
    "#CXRLE Pos=40,40 Gen=100\n#C [[ PASTET 20 PASTE 2o$2o! 46 40 LABEL 40 40 8 \"a\" ]]\n2o$2o!";

#[test]
fn a_new_grid_and_an_edit_keep_the_script_on_its_cells_also_after_a_reload() {
    let mut bench = Bench::new(BLOCKS);
    bench.go_to("105");
    bench.act(Do::Rule("B3/S23:T30,30".into()));
    let label =
        |bench: &mut Bench| bench.0.scene(&mut Vec::new()).script.unwrap().annotations[0].at;
    let &(x, y) = bench.cells().first().unwrap();
    assert_eq!(label(&mut bench), (x as f64, y as f64));
    bench.go_to("110");
    bench.drag(Tool::Pencil, &[(-9, -9)]);
    for mut bench in [bench.reloaded(), bench] {
        bench.go_to("119");
        assert_eq!((bench.population(), bench.0.viewer_status().clock), ("4".into(), "19".into()));
        bench.go_to("120");
        assert_eq!(bench.cells().last(), Some(&(x + 7, y + 1)));
        bench.go_to("101");
        assert_eq!(label(&mut bench), (40.0, 40.0));
    }
}

#[test]
fn making_generation_0_does_not_repeat_or_lose_pastes() {
    let mut bench = Bench::new("#C [[ PASTEMODE XOR PASTET 5 10 PASTE 2o$2o! 9 0 ]]\n2o$2o!");
    bench.go_to("8");
    bench.act(Edit::MakeGenerationZero);
    for mut bench in [bench.reloaded(), bench] {
        for (generation, population) in [("6", "8"), ("7", "4"), ("30", "4")] {
            bench.go_to(generation);
            assert_eq!(bench.population(), population);
        }
    }
}

#[test]
fn what_is_typed_for_the_start_acts_at_once_and_only_once() {
    let mut bench = Bench::new("2o$2o!");
    bench.go_to("8");
    let comments = "[[ PASTEMODE XOR PASTE 2o$2o! 9 0 ]]".into();
    bench.act(Edit::Describe(About { comments, ..About::default() }));
    for _ in 0..2 {
        bench.act(Edit::ApplyScript);
        assert_eq!((bench.population(), bench.reloaded().population()), ("8".into(), "8".into()));
    }
}

#[test]
fn a_soup_without_a_seed_is_stored_as_it_came_out() {
    let mut bench = Bench::new("[M2]\n#C [[ RANDOMIZE ]]\n*$\n4 0 0 0 1\n");
    assert!(bench.cells().len() > 1000);
    assert_eq!(bench.reloaded().cells(), bench.cells());
}

#[test]
fn a_link_and_a_document_of_version_2_keep_their_future() {
    let link =
        "#CXRLE Pos=10,20 Gen=50\n#C [[ PASTET 20 40 PASTE 2o$2o! 5 0 ]]\nx = 2, y = 2\n2o$2o!\n";
    let stored = "[M2] (zeroplayer 0.1.0)\n#R B3/S23\n#G 50\n#C [[ PASTET 20 40 PASTE 2o$2o! 15 20 ]]\n**$**$\n4 0 0 0 1\n";
    for pattern in [link, stored] {
        let keyframes = vec![SavedKeyframe {
            kind: KeyframeKind::Cells,
            pattern: pattern.into(),
            script: None,
        }];
        let mut bench = Bench::restored(Document {
            keyframes,
            has_old_scripts: Some(true),
            ..Document::default()
        });
        for mut bench in [bench.reloaded(), bench] {
            bench.go_to("59");
            assert_eq!(bench.population(), "4");
            bench.go_to("60");
            assert_eq!(bench.cells().last(), Some(&(16, 21)));
        }
    }
}
