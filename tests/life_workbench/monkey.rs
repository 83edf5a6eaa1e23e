//! Actions in orders that no test thought of.

use zeroplayer::life::workbench::{Action, Brush, Point, Tool, Tracking, Turn};

use crate::{Bench, GLIDER, random};

const RULES: [&str; 6] =
    ["B3/S23", "B3/S23:T20,12", "345/2/4:P30,0", "B2/S34H", "B03/S23", "B3/S23:S9"];
const TOOLS: [Tool; 5] = [Tool::Pencil, Tool::Eraser, Tool::Line, Tool::Rectangle, Tool::Select];
const TURNS: [Turn; 4] = [Turn::Clockwise, Turn::Anticlockwise, Turn::FlipX, Turn::FlipY];

fn any_action(seed: &mut u64) -> Action {
    let mut below = |limit: usize| random(seed, limit as u64) as usize;
    let at = Point { x: below(800) as f64, y: below(600) as f64 };
    let brush = Brush { tool: TOOLS[below(5)], state: below(6) as u8 };
    match below(33) {
        0..=4 => Action::Hover(at),
        5..=7 => Action::Press(brush),
        8..=10 => Action::Release,
        11 => Action::Enter(brush),
        12 => Action::Arrow { x: below(9) as i32 - 4, y: below(9) as i32 - 4 },
        13 => Action::Zoom { factor: [0.7, 1.5][below(2)], about: at },
        14 => Action::Track([Tracking::Off, Tracking::Fit, Tracking::Follow][below(3)]),
        15 => Action::Interrupt,
        16 => Action::Escape,
        17 => Action::SelectAll,
        18 => Action::ClearInside,
        19 => Action::ClearOutside,
        20 => Action::Turn(TURNS[below(4)]),
        21 => Action::Fill { percent: 40, seed: 1 },
        22 => Action::SetRule(RULES[below(6)].into()),
        23 => Action::Undo,
        24 => Action::Redo,
        25 => Action::Play("2".into()),
        26 => Action::Step("1".into()),
        27 => Action::StepBack,
        28 => Action::Scrub(below(11) as f64 / 10.0),
        29 => Action::Reset,
        30 => Action::Pause,
        31 => Action::Trails([0, 40, 255][below(3)]),
        _ => Action::Clear,
    }
}

#[test]
fn undo_leads_back_to_the_start_after_any_actions() {
    for mut seed in 0..60 {
        let case = seed;
        let mut bench = Bench::new(GLIDER);
        let start = bench.0.universe().clone();
        for _ in 0..120 {
            // A refusal is as good an outcome as any, and a run may be left half done.
            let _ = bench.0.apply(any_action(&mut seed));
            match random(&mut seed, 20) {
                0 => drop(bench.0.paste(GLIDER.as_bytes()).unwrap()),
                1..=3 => {}
                _ => bench.0.work(|| false).unwrap(),
            }
            bench.0.scene(&mut Vec::new());
            assert!((0.0..=1.0).contains(&bench.0.status().position), "case {case}");
        }
        while bench.0.status().undo.is_some() {
            bench.act(Action::Undo);
        }
        assert!(bench.0.universe().same_cells(&start), "case {case}");
        assert_eq!((bench.generation(), bench.0.status().rule), ("0".into(), "B3/S23".into()));
    }
}
