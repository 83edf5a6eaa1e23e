//! A script that is saved in the middle of its run goes on as it would have.

use proptest::collection::vec;
use proptest::prelude::*;
use zeroplayer::life::format::{Format, ReadOptions, losses, read_with, write_with_source};
use zeroplayer::life::script::Script;
use zeroplayer::life::{Turn, Universe, UniverseError};

use crate::random::config;
use crate::{load, save, warnings};

fn body(states: u8) -> impl Strategy<Value = String> {
    let tags = if states == 2 { "bbo" } else { &"..ABCDEF"[..usize::from(states) + 1] };
    let row = vec(prop::sample::select(tags.chars().collect::<Vec<_>>()), 1..5);
    vec(row.prop_map(String::from_iter), 1..4).prop_map(|rows| rows.join("$") + "!")
}

fn command(states: u8) -> impl Strategy<Value = String> {
    let cells = prop_oneof![body(states), "(g|h)(\\[[1-3]\\])?"];
    let place = "-?[0-9] -?[0-9]( (FLIP|FLIPX|FLIPY|SWAPXY|SWAPXYFLIP|RCW|RCCW))?";
    prop_oneof![
        6 => (cells, place, "( [XY]T( -?[0-5] [0-9]){1,3})?")
            .prop_map(|(cells, place, salvo)| format!("PASTE {cells} {place}{salvo}")),
        3 => "PASTET 1?[0-9]( ([1-9]|r)){0,3}",
        2 => "PASTET EVERY [1-9]( [0-9]( [23][0-9])?)?",
        2 => "PASTEMODE (OR|XOR|AND|COPY|DIFF|ZERO|NOT|1[0-5]|[0-9])",
        1 => "PASTEDELTA -?[0-3] -?[0-3]",
        1 => "[XY]OFFSET -?[0-4]|KILLGLIDERS|\\]\\] and \\[\\[",
        1 => "RANDOMIZE2? RANDSEED [a-z]{3} RANDWIDTH [3-8] RANDHEIGHT [3-8]",
    ]
}

/// An RLE file with a script, under one of these rules.
fn scripted(rules: &'static [(&'static str, u8)]) -> impl Strategy<Value = String> {
    prop::sample::select(rules).prop_flat_map(|(rule, states)| {
        let extension = "(#CXRLE( Pos=-?[0-5],-?[0-5])?( Gen=[0-9]{1,2})?\n)?";
        (extension, vec(body(states), 3), vec(command(states), 1..9)).prop_map(move |(extension, bodies, commands)| {
            let [g, h, own] = &bodies[..] else { unreachable!() };
            let commands = commands.join("\n#C ");
            format!("{extension}#C [[ RLE g {g} RLE h {h} 2 -1 RCW RECIPE r 3 5 {commands} ]]\nx = 0, y = 0, rule = {rule}\n{own}")
        })
    })
}

const ANY_RULE: [(&str, u8); 9] = [
    ("B3/S23", 2),
    ("B3/S23:T31,24", 2),
    ("B36/S23:P25,30", 2),
    ("B2/S34H", 2),
    ("LifeHistory", 7),
    ("LifeSuper", 7),
    ("LifeInvestigator", 7),
    ("345/2/4:T30,30", 4),
    ("WireWorld", 4),
];

fn run(mut universe: Universe, generations: u32) -> Universe {
    universe.advance(generations).expect("it is small");
    universe
}

fn listed(universe: &Universe) -> Vec<(i64, i64, u8)> {
    universe.cells().expect("it is small").collect()
}

/// Saves and reopens. The cells are put back where they were, since plaintext holds no position.
fn reopened(universe: &Universe, format: Format) -> Universe {
    let mut text = Vec::new();
    let lost = write_with_source(universe, format, Some(format), &mut text).expect("it is small");
    assert!(!lost.iter().any(|it| it.is_loss()), "{lost:?}");
    let mut opened = load(&text).universe;
    if let Some((area, Format::Cells)) = universe.bounds().map(|area| (area, format)) {
        opened.translate(area.left, area.top).expect("the plane has room");
    }
    opened
}

fn check(universe: &Universe, formats: &[Format]) {
    let expected = listed(&run(universe.clone(), 25));
    for &format in formats {
        let again = reopened(&run(reopened(universe, format), 6), format);
        assert_eq!(listed(&run(again, 19)), expected, "{}", save(universe, format).0);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_exact_formats_go_on_under_any_rule(text in scripted(&ANY_RULE), time in 0..20u32) {
        let loaded = load(&text);
        prop_assert!(!loaded.warnings.iter().any(|it| it.to_string().contains("script")), "{:?}", loaded.warnings);
        check(&run(loaded.universe, time), &[Format::Rle, Format::Macrocell]);
    }

    #[test]
    fn every_format_with_comments_goes_on(text in scripted(&ANY_RULE[..1]), time in 0..20u32) {
        let universe = run(load(&text).universe, time);
        check(&universe, &[Format::Cells, Format::Life105, Format::Life106]);
        for format in [Format::Life106, Format::Matrix, Format::Apgcode] {
            let says_so = losses(&universe, format, None)?.iter().any(|it| it.is_loss() && it.to_string().contains("script"));
            prop_assert_eq!(says_so, universe.has_pastes_ahead());
        }
    }

    #[test]
    fn a_script_moves_with_the_cells_and_the_generation(
        text in scripted(&ANY_RULE[..1]),
        time in 0..12u32,
        turn in prop::sample::select(&[Turn::Clockwise, Turn::Half, Turn::FlipX, Turn::Transpose][..]),
        (dx, dy, generation) in (-50..50, -50..50, 0..99u8),
    ) {
        let change = |mut universe: Universe| {
            universe.translate(dx, dy).unwrap();
            universe.turn(turn).unwrap();
            universe.set_generation(generation.into());
            universe
        };
        let universe = run(load(&text).universe, time);
        let changed = change(universe.clone());
        prop_assert_eq!(listed(&run(changed.clone(), 20)), listed(&change(run(universe, 20))));
        check(&changed, &[Format::Rle, Format::Macrocell, Format::Cells]);
    }

    #[test]
    fn a_script_on_a_torus_moves_with_the_cells_or_the_move_is_refused(
        (x, y, drift, last) in (-12..12i32, -12..12i32, -1..2, 1..12),
        (dx, dy) in (-9..9i32, -9..9i32),
        turn in prop::sample::select(vec![Turn::Clockwise, Turn::Anticlockwise, Turn::FlipX]),
    ) {
        let text = format!("#C [[ PASTET EVERY 3 1 {last} PASTEDELTA {drift} 0 PASTE 2o$obo! {x} {y} ]]\nx = 3, y = 1, rule = B3/S23:T20,20\n3o!");
        let change = |mut universe: Universe| {
            universe.turn(turn).and_then(|()| universe.translate(dx, dy)).map(|()| universe)
        };
        let universe = load(&text).universe;
        // Once the pastes are over, nothing stands in the way.
        let expected = change(run(universe.clone(), 20))?;
        match change(universe) {
            Ok(changed) => prop_assert_eq!(listed(&run(changed, 20)), listed(&expected)),
            Err(error) => {
                prop_assert_eq!(error, UniverseError::PasteCrossesEdge);
                prop_assert!(x.abs().max(y.abs()) + dx.abs().max(dy.abs()) > 4, "it is far from the edge");
            }
        }
    }

    #[test]
    fn a_script_goes_on_after_a_change_of_rule(text in scripted(&ANY_RULE[3..]), time in 0..12u32) {
        let mut universe = run(load(&text).universe, time);
        universe.set_rule("B36/S23".parse()?)?;
        check(&universe, &[Format::Rle, Format::Macrocell]);
    }
}

#[test]
fn a_saved_script_counts_as_lifeviewer_does() {
    let saved = |text: &str, time| save(&run(load(text).universe, time), Format::Rle).0;
    let text = "#CXRLE Pos=10,20 Gen=7\n#C [[ RECIPE r 40 40 PASTET 0 r PASTE o! 3 4 RCW STOP 60 LOOP 20 ]]\n2o$2o!";
    assert!(
        saved(text, 50)
            .contains("[[ RECIPE r 40 40 PASTET 30 PASTE o! 3 4 RCW STOP 10 LOOP OFF ]]")
    );
    // On a grid, pastes count from half the body's size up and to the left of its middle.
    let text = "#C [[ PASTET 9 PASTE o! 8 8 ]]\nx = 8, y = 6, rule = B3/S23:T40,40\n2o6b$2o4$!";
    assert!(saved(text, 2).contains("[[ PASTET 7 PASTE o! 5 6 ]]"), "{}", saved(text, 2));
    let untouched = "#C [[ RECIPE r 4   PASTET 3 r PASTE o! 1 1 XT 2 9 ]]\n";
    assert!(saved(&format!("{untouched}2o$2o!"), 0).starts_with(untouched));
}

#[test]
fn labels_and_waypoints_go_on_after_a_save() {
    let text = "#C [[ T 10 X 1 PAUSE 3 T 50 X 2 LABELT 4 30 0 LABELTRACK 1/2 0 LABEL 0 1 8 \"a\"\n\
        #C LABELT 0 5 0 LABEL 0 0 8 \"over\" POLYLINE 0 0 1 1 8 ]]\n2o$2o!";
    let opened = reopened(&run(load(text).universe, 20), Format::Rle);
    let Script { waypoints, annotations, .. } = Script::of_universe(&opened);
    let stops: Vec<_> = waypoints.iter().map(|it| (it.generation, it.pause, it.x)).collect();
    assert_eq!(stops[1..], [(0.0, 0.0, Some(1.0)), (0.0, 0.0, None), (30.0, 0.0, Some(2.0))]);
    assert_eq!((annotations[0].at, annotations[0].time), ((8.0, 1.0), Some((0.0, 10.0, 0.0))));
    assert_eq!(annotations[1].time, Some((0.0, 0.0, 1.0)));
}

#[test]
fn a_script_keeps_its_place_among_cells_that_are_read_onto_a_grid() {
    let text = b"#C [[ PASTET 1 PASTE 2o$2o! 6 0 ]]\nx = 4, y = 2\n2o$2o2b!";
    let mut options = ReadOptions::default();
    options.rule = Some("B3/S23:T40,40".into());
    let columns =
        |it: Universe| listed(&run(it, 1))[..4].iter().map(|cell| cell.0).collect::<Vec<_>>();
    assert_eq!(columns(read_with(text, &options).unwrap().universe), [-2, -1, 4, 5]);
}

#[test]
fn pastes_that_are_called_off_are_not_saved() {
    let mut universe =
        load("#C [[ PASTET 5 PASTE 2o$2o! 9 9 KILLGLIDERS ZOOM 4 ]]\n2o$2o!").universe;
    universe.clear_pastes();
    assert!(save(&universe, Format::Rle).0.contains("[[ ZOOM 4 ]]"));
}

/// Each file was saved by version 1, which also ran it on for 30 generations.
#[test]
fn files_of_version_1_keep_their_future() {
    for (saved, later) in [
        (include_str!("version-1/life.mc"), include_str!("version-1/life-later.rle")),
        (include_str!("version-1/wire.mc"), include_str!("version-1/wire-later.rle")),
        (include_str!("version-1/start.rle"), include_str!("version-1/start-later.rle")),
    ] {
        let loaded = load(saved);
        assert_eq!(warnings(&loaded), [""; 0]);
        assert_eq!(
            listed(&run(loaded.universe.clone(), 30)),
            listed(&load(later).universe),
            "{saved}"
        );
        check(&loaded.universe, &[Format::Rle, Format::Macrocell]);
    }
    let universe = load(include_str!("version-1/life.mc")).universe;
    assert_eq!(Script::of_universe(&universe).annotations[0].at, (-2.0, 6.0));
    assert!(universe.metadata().description().ends_with(": KILLGLIDERS XOFFSET 3"));
}
