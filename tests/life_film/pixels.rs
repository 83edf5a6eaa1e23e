use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeroplayer::life::film::{Colour, Export, Look, Take, picture_size};
use zeroplayer::life::{BigInt, Rect, Universe};

use crate::{BLACK, WHITE, from_library, pattern, play};

/// The picture by its definition, a pixel and a cell at a time.
fn plain_picture(universe: &Universe, bounds: [i64; 4], look: &Look) -> Vec<Colour> {
    let [left, top, right, bottom] = bounds;
    let (pixels, cells) = match look.zoom {
        zoom @ 1.0.. => (zoom.round() as usize, 1),
        zoom => (1, zoom.recip().round() as i64),
    };
    let blocks = |first: i64, last: i64| {
        let starts = (first..=last).step_by(cells as usize);
        starts.flat_map(move |start| vec![start..=last.min(start + cells - 1); pixels])
    };
    let mut picture = Vec::new();
    for rows in blocks(top, bottom) {
        for columns in blocks(left, right) {
            let block = rows.clone().flat_map(|y| columns.clone().map(move |x| universe.get(x, y)));
            let (area, alive) = (block.clone().count(), block.filter(|&state| state != 0).count());
            let is_lit = if look.keep_lone_cells { alive > 0 } else { 2 * alive > area };
            picture.push(if is_lit { BLACK } else { WHITE });
        }
    }
    picture
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(89),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_pixel_is_what_a_plain_count_makes_it(
        rule in prop::sample::select(vec!["B3/S23", "B3678/S34678", "B3/S012345678:T50,50"]),
        cells in prop::collection::vec((-20..20_i64, -20..20_i64), 0..1600),
        (left, top, width, height) in (-30..5_i64, -30..5_i64, 0..50_i64, 0..50_i64),
        zoom in prop::sample::select(vec![1.0, 1.4, 1.5, 3.0, 0.9, 0.6, 0.5, 0.34, 0.25, 0.2, 0.14, 0.0625]),
        keep_lone_cells: bool,
        (frames, step) in (1..5_u32, 0..6_u32),
    ) {
        let mut universe = Universe::with_rule(rule.parse().unwrap());
        cells.into_iter().for_each(|(x, y)| universe.set(x, y, 1).unwrap());
        let take = Take::new(Rect::new(left, top, left + width, top + height), frames, step);
        let look = Look { zoom, keep_lone_cells, ..Look::default() };
        let played = play(&universe, &take, &look);
        let (across, down) = picture_size(&take, &look).unwrap();
        prop_assert_eq!(played.size, (across as usize, down as usize));
        prop_assert_eq!(played.pictures.len(), frames as usize);
        for picture in played.pictures {
            prop_assert!(picture == plain_picture(&universe, [left, top, left + width, top + height], &look));
            universe.advance(step).unwrap();
        }
    }
}

#[test]
fn the_majority_is_exact_for_blocks_of_2_to_the_80_cells() {
    // The top left quarter of a square 2^41 cells wide is solid.
    let mut macrocell = format!("[M2]\n{}\n", "********$".repeat(8));
    for level in 4..=40 {
        macrocell += &format!("{level} {0} {0} {0} {0}\n", level - 3);
    }
    let universe = pattern(&(macrocell + "41 38 0 0 0\n"));
    let Rect { left, top, bottom, .. } = universe.bounds().unwrap();
    let look = Look { zoom: 0.5_f64.powi(40), ..Look::default() };
    let half = BigInt::from(1_u64 << 39);
    for (nudge, expected) in [(0, ".."), (1, "#."), (-1, ".#")] {
        let start: BigInt = &left - &half + nudge;
        let region = Rect::new(start.clone(), top.clone(), start + &half * 4 - 1, bottom.clone());
        assert_eq!(play(&universe, &Take::new(region, 1, 0_u8), &look).text(0), expected);
    }
}

#[test]
fn a_lone_cell_shows_however_far_out() {
    for cells_a_pixel in [17, 64, 1000, 3_000_000_007_i64] {
        let mut universe = Universe::new();
        let region = Rect::new(-7, -7, 3 * cells_a_pixel - 8, 3 * cells_a_pixel - 8);
        universe.set(-7, -7, 1).unwrap();
        universe.set(3 * cells_a_pixel - 8, 3 * cells_a_pixel - 8, 1).unwrap();
        let zoom = (cells_a_pixel as f64).recip();
        let look = Look { zoom, keep_lone_cells: true, ..Look::default() };
        assert_eq!(play(&universe, &Take::new(region, 1, 0_u8), &look).text(0), "#.. ... ..#");
    }
}

#[test]
fn states_take_their_colours_or_fade() {
    let universe = pattern("x = 4, y = 1, rule = /2/5\nABCD!");
    let look = Look { palette: vec![[200; 3], BLACK, [9, 8, 7]], ..Look::default() };
    let played = play(&universe, &Take::new(Rect::new(0, 0, 4, 0), 1, 0_u8), &look);
    assert_eq!(played.pictures[0], [BLACK, [9, 8, 7], [100; 3], [150; 3], [200; 3]]);
}

#[test]
fn all_256_states_fit() {
    let universe = pattern("x = 1, y = 1, rule = /2/256\nyN!");
    let played = play(&universe, &Take::new(Rect::new(0, 0, 0, 0), 3, 1_u8), &Look::default());
    assert_eq!(played.pictures, [[[253; 3]], [[254; 3]], [WHITE]]);
}

#[test]
fn a_trail_fades_frame_by_frame() {
    let look = Look { trail: vec![[80; 3], [160; 3]], ..Look::default() };
    let played = play(&pattern("o!"), &Take::new(Rect::new(0, 0, 0, 0), 4, 1_u8), &look);
    assert_eq!(played.pictures, [[BLACK], [[80; 3]], [[160; 3]], [WHITE]]);
}

#[test]
fn hexagonal_rows_are_offset_by_half_a_cell() {
    let look = Look { zoom: 2.0, hexagonal: true, ..Look::default() };
    let played = play(&pattern("o$2o!"), &Take::new(Rect::new(0, 0, 1, 1), 1, 0_u8), &look);
    assert_eq!(played.text(0), ".##.. .##.. ####. ####.");
}

#[test]
fn the_rounding_of_delays_is_carried() {
    let take = Take::new(Rect::new(0, 0, 1, 1), 6, 1_u8);
    for (delay_ms, delays) in
        [(25.0, [3, 2, 3, 2, 3, 2]), (33.3, [3, 4, 3, 3, 4, 3]), (100.0, [10; 6]), (1.0, [2; 6])]
    {
        let look = Look { delay_ms, ..Look::default() };
        assert_eq!(play(&pattern("2o$2o!"), &take, &look).delays, delays);
    }
}

#[test]
fn only_what_changes_is_stored() {
    let take = Take::new(Rect::new(-50, -50, 49, 49), 3, 1_u8);
    let stored = |body| play(&pattern(body), &take, &Look::default()).stored;
    assert_eq!(stored("3o20b2o$23b2o!"), [(100, 100), (3, 3), (3, 3)]);
    assert_eq!(stored("2o$2o!"), [(100, 100), (1, 1), (1, 1)]);
}

#[test]
fn pausing_changes_no_byte() {
    let universe = from_library("acorn");
    let take = Take::new(Rect::new(-400, -400, 400, 400), 4, 900_u32);
    let export = || Export::new(&universe, &take, &Look::default(), Vec::new()).unwrap();
    let (mut paused, mut pauses) = (export(), 0);
    while paused.resume(|| true).unwrap().is_pending() {
        pauses += 1;
    }
    assert!(pauses > 8 && paused.frames_done() == 4);
    assert!(paused.finish().unwrap() == export().finish().unwrap());
}
