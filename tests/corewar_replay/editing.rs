//! The page's model of a battle: players, their edits, breakpoints, files and playback.

use zeroplayer::corewar::{Dialect, Variant};
use zeroplayer::page::corewar::{
    BattleAction as Action, BattleEditor, BattleFrame, BattleFrameRequest, BattleRules, Breakpoint,
    ChampionFile, DialectReference, Jump, Offer, Seat, Stop,
};

use crate::{LOOP, STUCK, act, edit, editor, id, named, names, program, samples, shelve};

fn frame(editor: &mut BattleEditor, jumps: &[Jump], play: Option<u32>) -> BattleFrame {
    let request = BattleFrameRequest { jumps: jumps.into(), play, ..Default::default() };
    editor.playback().expect("a battle").frame(request, || false)
}

fn cycle_after(editor: &mut BattleEditor, jumps: &[Jump], play: Option<u32>) -> u32 {
    frame(editor, jumps, play).status.cycle
}

fn paste(text: &str) -> Action {
    Action::Paste { text: text.into(), accept_errors: false }
}

fn open(files: &[(&str, &[u8])], accept_errors: bool) -> Action {
    let file =
        |&(name, bytes): &(&str, &[u8])| ChampionFile { name: name.into(), bytes: bytes.into() };
    Action::Open { files: files.iter().map(file).collect(), accept_errors }
}

fn toggle_line(editor: &mut BattleEditor, line: u32) {
    act(editor, Action::ToggleLine { player: id(editor, 0), line });
}

fn break_lines(editor: &BattleEditor) -> Vec<u32> {
    editor.state().setup.players[0].break_lines.clone().unwrap_or_default()
}

#[test]
fn one_call_seats_a_paste_in_place_of_a_sample_and_then_in_a_new_seat() {
    let mut editor = samples();
    for (name, seated) in [("A", &["A", "Tide"][..]), ("B", &["A", "B"]), ("C", &["A", "B", "C"])] {
        let outcome = editor.apply(paste(&named(name, LOOP).replace('\n', "\r\n"))).unwrap();
        assert!(!outcome.is_prepared);
        assert_eq!(names(&editor), seated);
        assert_eq!(frame(&mut editor, &[], None).status.players.len(), seated.len());
    }
    assert_eq!(editor.state().setup.players[0].source, named("A", LOOP));
    act(&mut editor, paste(&named("D", LOOP)));
    let refusal = editor.apply(paste(&named("E", LOOP))).unwrap_err();
    assert_eq!(refusal.to_string(), "all 4 seats are taken: remove a player");
}

#[test]
fn what_is_refused_changes_nothing() {
    let mut editor = editor(&[("Loop", LOOP)]);
    let (revision, good, bad) = (editor.revision(), named("Good", LOOP), named("Bad", "oops"));
    let files = [("good.s", good.as_bytes()), ("bad.s", bad.as_bytes())];
    let outcome = act(&mut editor, open(&files, false));
    assert!(outcome.message[0].starts_with("bad.s: line 3") && outcome.offer == Some(Offer::Edit));
    assert_eq!(act(&mut editor, paste(&bad)).offer, Some(Offer::Edit));
    assert_eq!(act(&mut editor, open(&[files[0]; 5], false)).offer, Some(Offer::Shelve));
    assert_eq!(act(&mut editor, paste("It is now cycle 1\n")).log, Some(0));
    for player in [id(&editor, 0), 999] {
        act(&mut editor, Action::Remove { player });
        act(&mut editor, Action::Reorder { player, by: 1 });
    }
    assert!(editor.apply(open(&[("cut.cor", b"abc")], false)).is_err());
    assert_eq!((editor.revision(), names(&editor)), (revision, vec!["Loop".into()]));

    let outcome = act(&mut editor, open(&files, true));
    assert_eq!(outcome.player, Some(id(&editor, 1)));
    assert_eq!(editor.state().fault.unwrap(), "Player 2 has errors");
    assert_eq!(frame(&mut editor, &[], None).status.players[1].name, "(has errors)");
}

#[test]
fn the_only_copy_of_a_player_keeps_its_document() {
    let mut editor = editor(&[("Mine", LOOP), ("Shelved", STUCK), ("Other", LOOP)]);
    shelve(&mut editor, &[("a", 1, &named("Shelved", STUCK))]);
    let mut remove = |seat| editor.apply(Action::Remove { player: id(&editor, seat) }).unwrap();
    assert!(!remove(1).is_prepared);
    assert!(remove(0).is_prepared);
    let (documents, _) = editor.revision();
    assert_eq!(names(&editor), ["Mine", "Other"]);
    editor.apply(Action::ShowPrepared).unwrap();
    assert_eq!((editor.revision().0, names(&editor)), (documents + 1, vec!["Other".into()]));
}

#[test]
fn only_other_code_or_other_rules_start_the_battle_again() {
    let mut editor = editor(&[("Loop", LOOP)]);
    cycle_after(&mut editor, &[Jump::Seek(500)], None);
    for source in [format!("# remark\n{}", named("Loop", LOOP)), named("New", LOOP), "?".into()] {
        edit(&mut editor, 0, &source);
        assert_eq!(cycle_after(&mut editor, &[], None), 500);
    }
    assert_eq!(frame(&mut editor, &[], None).status.players[0].name, "New");
    edit(&mut editor, 0, &named("New", STUCK));
    assert_eq!(cycle_after(&mut editor, &[Jump::Step(7)], None), 7);
    let rules = BattleRules { variant: Variant::Championship2018, process_limit: 9 };
    act(&mut editor, Action::SetRules { rules });
    assert_eq!(cycle_after(&mut editor, &[], None), 0);
}

#[test]
fn a_breakpoint_stays_with_its_instruction() {
    let cases: [(&str, &[u32]); 9] = [
        ("ld %0, r2\n\nbeat: live %0\nzjmp %:beat", &[5]),
        ("ld %0, r2\nbeat: live %0\n\nzjmp %:beat", &[4]),
        ("ld %0, r2\nbeat:\n live %0\nzjmp %:beat", &[5]),
        ("ld %0, r2\nbeat: live %12\nzjmp %:beat", &[4]),
        ("beat: live %0\nld %0, r2\nzjmp %:beat", &[3]),
        ("ld %0, r2\nzjmp %:beat\nbeat: live %0", &[5]),
        ("aff r1\naff r2\nagain: live %0 # same\naff r3", &[5]),
        ("ld %0, r2\nzjmp %0", &[]),
        ("ld %0, r2\nzjmp %:beat", &[]),
    ];
    for (code, lines) in cases {
        let mut editor = editor(&[("A", "ld %0, r2\nbeat: live %0\nzjmp %:beat")]);
        toggle_line(&mut editor, 4);
        edit(&mut editor, 0, &named("A", code));
        assert_eq!(break_lines(&editor), lines, "{code}");
    }
}

#[test]
fn a_source_with_errors_stops_on_its_last_good_version_even_once_stored() {
    let mut editor = editor(&[("Loop", LOOP)]);
    // The header has no instruction, so this goes to line 3, and is then cleared.
    for (line, marked) in [(1, &[3][..]), (3, &[]), (5, &[5])] {
        toggle_line(&mut editor, line);
        assert_eq!(break_lines(&editor), marked);
    }
    edit(&mut editor, 0, &named("Loop", &format!("oops\n{LOOP}")));
    let stored = editor.state().setup;
    let mut draft = stored.clone();
    draft.players[0].last_good.as_mut().unwrap().lines.clear();
    for setup in [stored.clone(), draft] {
        let mut editor = BattleEditor::default();
        act(&mut editor, Action::Load { setup: Some(setup), cycle: 20, ids: vec![7, 9] });
        assert_eq!((editor.state().setup, id(&editor, 0)), (stored.clone(), 7));
        assert!(editor.state().battle > 9);
        assert_eq!(cycle_after(&mut editor, &[], None), 20);
        assert_eq!(cycle_after(&mut editor, &[], Some(u32::MAX)), 39);
    }
}

#[test]
fn a_file_that_no_source_gives_fights_until_its_source_is_edited() {
    let mut cor = program(LOOP).champion().to_cor();
    cor.last_chunk_mut::<3>().unwrap().fill(0xff);
    let mut editor = samples();
    assert!(
        act(&mut editor, open(&[("odd.cor", &cor)], false)).message[1].starts_with("odd.cor: ")
    );
    act(&mut editor, Action::Convert { dialect: Dialect::ZeroOneEdu });
    assert_eq!(editor.file(id(&editor, 0), true).unwrap(), cor);
    edit(&mut editor, 0, &named("test", STUCK));
    assert_eq!(editor.file(id(&editor, 0), true).unwrap(), program(STUCK).champion().to_cor());

    let rubbish = Seat { file: Some("cnViYmlzaA==".into()), ..Seat::new(named("Loop", LOOP)) };
    act(&mut editor, Action::Start { players: vec![rubbish], rules: None });
    assert_eq!((editor.state().fault, &editor.state().setup.players[0].file), (None, &None));
}

#[test]
fn mixed_dialects_are_named_and_converted() {
    let mut editor = editor(&[("Loop", LOOP)]);
    act(&mut editor, paste(".name \"Edu\"\n.description \"d\"\nnop r1\n"));
    let mixture = editor.state().mixture.unwrap();
    assert!(mixture.ends_with("player 1 is in École 42's, and player 2 in 01-edu's"));
    assert_eq!(frame(&mut editor, &[], None).status.players[1].name, "(other dialect)");
    assert!(act(&mut editor, Action::Convert { dialect: Dialect::ZeroOneEdu }).is_prepared);
    assert_eq!((editor.state().fault, editor.state().dialect), (None, Dialect::ZeroOneEdu));
}

#[test]
fn jumps_are_made_in_order_and_play_stops_at_a_breakpoint_however_it_is_sliced() {
    let mut editor = editor(&[("Loop", LOOP)]);
    let jumps = [Jump::Step(9), Jump::Seek(100), Jump::Step(-200), Jump::NextInstruction(1)];
    assert_eq!(cycle_after(&mut editor, &jumps, None), 25);
    act(&mut editor, Action::SetBreakpoint { at: Breakpoint::Address(14), is_set: None });
    for cycle in [39, 69] {
        let request = || BattleFrameRequest { play: Some(u32::MAX), ..Default::default() };
        let mut frames = (0..100).map(|_| editor.playback().unwrap().frame(request(), || true));
        let last = frames.find(|frame| frame.has_stopped).unwrap();
        assert_eq!(
            (last.status.cycle, last.stop),
            (cycle, Some(Stop::Instruction { process: 1, address: 14 }))
        );
    }
    assert_eq!(cycle_after(&mut editor, &[Jump::RewindIfOver], None), 69);
    assert_eq!(cycle_after(&mut editor, &[Jump::Seek(u32::MAX), Jump::RewindIfOver], Some(3)), 3);
}

#[test]
fn every_dialect_offers_every_built_in_champion() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/corewar"))
        .unwrap()
        .count();
    for reference in serde_json::to_value(DialectReference::all()).unwrap().as_array().unwrap() {
        let built_ins = reference["builtIns"].as_array().unwrap();
        assert_eq!(built_ins.len(), files);
        for source in built_ins.iter().map(|it| &it["source"]).chain([&reference["template"]]) {
            let assembly = zeroplayer::corewar::assemble(source.as_str().unwrap().as_bytes());
            assert!(assembly.champion.is_some());
            assert_eq!(serde_json::to_value(assembly.dialect).unwrap(), reference["dialect"]);
        }
    }
}
