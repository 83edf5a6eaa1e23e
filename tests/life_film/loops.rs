use std::task::Poll;

use zeroplayer::life::film::{FilmError, Look, PerfectLoop, Survey, Take};
use zeroplayer::life::{Rect, Universe};

use crate::{BLACK, from_library, pattern, play};

fn perfect_loop(universe: &Universe, region: Option<Rect>, step: u64) -> Result<Take, FilmError> {
    let mut search = PerfectLoop::new(universe, region, step);
    loop {
        if let Poll::Ready(take) = search.resume(|| true)? {
            return Ok(take);
        }
    }
}

/// Films the loop twice over, so that the seam is in the middle.
fn assert_seamless(universe: &Universe, take: &Take, look: &Look) {
    let drift = take.drift.map(|(dx, dy)| (2 * dx, 2 * dy));
    let twice = Take { frames: 2 * take.frames, drift, ..take.clone() };
    let pictures = play(universe, &twice, look).pictures;
    let (first, second) = pictures.split_at(take.frames as usize);
    assert!(first == second && first[0].contains(&BLACK), "{:?}", universe.metadata().name);
}

#[test]
fn a_loop_lasts_one_period_and_follows_what_moves() {
    for (name, frames, distance) in [
        ("block", 1, (0, 0)),
        ("pulsar", 3, (0, 0)),
        ("glider", 4, (1, 1)),
        ("sir-robin", 6, (1, 2)),
        ("gosper-glider-gun", 30, (0, 0)),
        ("space-rake", 20, (10, 0)),
        ("blinker-puffer", 8, (4, 0)),
        ("r-pentomino", 2, (0, 0)),
        ("glider-on-a-torus", 1596, (0, 0)),
    ] {
        let universe = from_library(name);
        let take = perfect_loop(&universe, None, 1).unwrap();
        let drift = take.drift.map(|(dx, dy)| (dx.abs(), dy.abs()));
        assert_eq!((take.frames, drift), (frames, Some(distance)), "{name}");
        assert_seamless(&universe, &take, &Look::default());
        assert_seamless(&universe, &take, &Look { trail: vec![[99; 3]; 5], ..Look::default() });
    }
}

#[test]
fn a_fitted_loop_cuts_off_no_cell() {
    let mut ship = from_library("2-engine-cordership");
    let played = play(&ship, &perfect_loop(&ship, None, 1).unwrap(), &Look::default());
    for picture in played.pictures {
        let shown = picture.iter().filter(|&&colour| colour == BLACK).count();
        assert_eq!(ship.population(), shown.into());
        ship.advance(1_u8).unwrap();
    }
}

#[test]
fn a_gun_that_has_run_for_long_is_still_framed_closely() {
    let mut gun = from_library("gosper-glider-gun");
    gun.advance(20_000_u32).unwrap();
    let region = perfect_loop(&gun, None, 1).unwrap().region;
    assert!(region.left < 0.into() && region.right > 35.into() && region.width() < 90_u8.into());
}

#[test]
fn a_chosen_region_waits_for_the_stream_and_the_step_divides_the_period() {
    let gun = from_library("gosper-glider-gun");
    let region = Rect::new(500, 480, 540, 520);
    let take = perfect_loop(&gun, Some(region.clone()), 4).unwrap();
    assert_eq!((&take.region, take.frames, &take.step), (&region, 10, &3_u8.into()));
    assert_seamless(&gun, &take, &Look::default());
}

#[test]
fn there_is_no_loop_in_what_dies() {
    let error = perfect_loop(&from_library("diehard"), None, 1).unwrap_err();
    assert_eq!(error.to_string(), "there is no perfect loop: the pattern dies out");
}

#[test]
fn a_survey_bounds_every_frame() {
    let bounds = |body| Survey::new(&pattern(body), 11, 4_u8.into()).resume(|| false).unwrap();
    assert_eq!(bounds("bo$2bo$3o!"), Poll::Ready(Some(Rect::new(0, 0, 12, 12))));
    assert_eq!(bounds("2o!"), Poll::Ready(Some(Rect::new(0, 0, 1, 0))));
    assert_eq!(bounds("x = 0, y = 0\n!"), Poll::Ready(None));
}
