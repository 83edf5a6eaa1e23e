//! Actions in orders that no test thought of.

use zeroplayer::life::{PasteMode, Turn};
use zeroplayer::page::life::{Action, Brush, Edit, Point, SavedKeyframe, Seek, Tool, Tracking};

use crate::{Bench, Do, GLIDER, random};

const RULES: [&str; 6] =
    ["B3/S23", "B3/S23:T20,12", "345/2/4:P30,0", "B2/S34H", "B03/S23", "B3/S23:S9"];
const PASTES: [&str; 3] =
    [GLIDER, "#N Margin\nx = 5, y = 3\n$b3o$5b!", "x = 4, y = 1, rule = WireWorld\nBA2C!"];
const TOOLS: [Tool; 6] =
    [Tool::Flood, Tool::Pencil, Tool::Eraser, Tool::Line, Tool::Rectangle, Tool::Select];
const TURNS: [Turn; 4] = [Turn::Clockwise, Turn::Anticlockwise, Turn::FlipX, Turn::FlipY];

fn any_action(seed: &mut u64) -> Do {
    let mut below = |limit: usize| random(seed, limit as u64) as usize;
    let at = Point { x: below(800) as f64, y: below(600) as f64 };
    let brush = Brush { tool: TOOLS[below(6)], state: below(6) as u8 };
    match below(38) {
        0..=4 => Edit::Hover(at).into(),
        5..=7 => Edit::Press(brush).into(),
        8..=10 => Edit::Release.into(),
        11 => Edit::Enter(brush).into(),
        12 => Edit::Arrow { x: below(9) as i32 - 4, y: below(9) as i32 - 4 }.into(),
        13 => Action::Zoom { factor: [0.7, 1.5][below(2)], about: at }.into(),
        14 => Action::Track([Tracking::Off, Tracking::Fit, Tracking::Follow][below(3)]).into(),
        15 => Edit::Cancel.into(),
        16 => Edit::Escape.into(),
        17 => Edit::SelectAll.into(),
        18 => Edit::ClearInside.into(),
        19 => Edit::ClearOutside.into(),
        20 => Edit::Turn(TURNS[below(4)]).into(),
        21 => Edit::Fill { percent: 40, seed: 1 }.into(),
        22 => Do::Rule(RULES[below(6)].into()),
        23 => Do::Undo,
        24 => Do::Redo,
        25 => Seek::Play("2".into()).into(),
        26 => Seek::Step("1".into()).into(),
        27 => Seek::StepBack.into(),
        28 => Seek::Scrub(below(11) as f64 / 10.0).into(),
        29 => Seek::Reset.into(),
        30 => Action::Pause.into(),
        31 => Action::Trails([0, 40, 255][below(3)]).into(),
        32 => Edit::StepInside { back: below(2) == 0 }.into(),
        33 => Edit::StepOutside.into(),
        34 => Edit::Shrink.into(),
        35 => Edit::MakeGenerationZero.into(),
        36 => Edit::PasteMode([PasteMode::Xor, PasteMode::And, PasteMode::Copy][below(3)]).into(),
        _ => Do::Clear,
    }
}

/// The document's edits, each with its generation.
fn edits_of(bench: &mut Bench) -> Vec<(u64, SavedKeyframe)> {
    let generation = |text: &str| text.lines().find_map(|it| it.strip_prefix("#G ")?.parse().ok());
    let keyframes = bench.0.document(false).expect("a document").keyframes.into_iter();
    keyframes.map(|it| (generation(&it.pattern).unwrap_or(0), it)).collect()
}

/// Checks that the action counts as an edit only if it is one, and that later edits are not replaced without a copy.
fn send_and_check(bench: &mut Bench, action: Do, case: u64) {
    while bench.replaced().is_some() {}
    let (count, before) = (bench.0.edits(), edits_of(bench));
    // A refusal is as good an outcome as any, and a run may be left half done.
    let _ = bench.send(action.clone());
    if matches!(action, Do::Undo | Do::Redo | Do::Clear) {
        return;
    }
    let after = edits_of(bench);
    // Renumbering a still life leaves the same keyframe.
    if !matches!(action, Do::Edit(Edit::MakeGenerationZero)) {
        assert_eq!(bench.0.edits() != count, after != before, "case {case}: {action:?}");
    }
    let replaced = before.iter().filter(|it| after.iter().all(|kept| it.0 > kept.0)).count();
    if replaced > usize::from(matches!(action, Do::Apply(Action::Seek(Seek::Reset)))) {
        assert!(bench.replaced().is_some(), "case {case}: {action:?}");
    }
}

#[test]
fn undo_leads_back_to_the_start_after_any_actions() {
    for mut seed in 0..60 {
        let case = seed;
        let mut bench = Bench::new(GLIDER);
        let start = bench.0.universe().clone();
        for _ in 0..120 {
            send_and_check(&mut bench, any_action(&mut seed), case);
            match random(&mut seed, 20) {
                0 => drop(bench.0.paste(PASTES[random(&mut seed, 3) as usize], case % 2 == 0)),
                4 if case % 4 == 0 => {
                    let timeline = bench.0.viewer().timeline_id();
                    let document = bench.0.document(false).unwrap();
                    bench.0.restore(document, None).unwrap();
                    bench.0.forget_outdated(&[timeline]);
                    assert_eq!(bench.0.other_document(false), Some(timeline), "case {case}");
                    while bench.0.viewer().is_busy() {
                        bench.0.work(|| false).unwrap();
                    }
                }
                1..=3 => {}
                _ => bench.0.work(|| false).unwrap(),
            }
            bench.0.scene(&mut Vec::new());
            bench.0.overlay();
            assert!((0.0..=1.0).contains(&bench.0.viewer_status().position), "case {case}");
        }
        let reloaded = bench.reloaded();
        assert!(reloaded.0.universe().same_cells(bench.0.universe()), "case {case}");
        assert_eq!(reloaded.generation(), bench.generation(), "case {case}");
        while bench.0.status().undo.is_some() {
            bench.act(Do::Undo);
        }
        assert!(bench.0.universe().same_cells(&start), "case {case}");
        assert_eq!(
            (bench.generation(), bench.0.viewer_status().rule),
            ("0".into(), "B3/S23".into())
        );
    }
}
