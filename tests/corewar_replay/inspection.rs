//! What the debugger tells of cells, processes, files and results.

use zeroplayer::corewar::{Champion, Dialect, Levels, Program};
use zeroplayer::page::corewar::{Draft, LastWrite, Move, Origin, is_log};

use crate::{LOOP, STUCK, program, replay, source};

#[test]
fn a_cell_has_its_instruction_its_line_and_its_last_write() {
    let mut replay = replay(&[LOOP]);
    let origin = Origin { player: 1, line: 5, address: 14, is_intact: true };
    assert_eq!(replay.cell(14).instruction.unwrap(), "live %0");
    assert_eq!((replay.cell(18).origin, replay.cell(18).last_write), (Some(origin), None));

    replay.go(Move::Seek(25));
    assert_eq!(replay.cell(14).instruction.unwrap(), "live %-1");
    assert_eq!(replay.cell(18).origin, Some(Origin { is_intact: false, ..origin }));
    assert_eq!(replay.cell(18).last_write, Some(LastWrite { cycle: 25, process: 1, pc: 0 }));
    assert_eq!(replay.cell(22).origin, None);
}

#[test]
fn a_line_is_gone_with_its_opcode() {
    let mut replay = replay(&["st r2, 5\nlive %-1"]);
    replay.go(Move::Seek(5));
    assert_eq!(replay.cell(9).origin, None);
}

#[test]
fn a_process_in_enemy_code_is_on_the_enemys_line() {
    let mut replay = replay(&["lfork %2055", LOOP]);
    replay.go(Move::Seek(1000));
    let child = replay.process(3).unwrap();
    assert_eq!(
        (replay.battle().process_at(2055), replay.battle().process_at(2056)),
        (Some(3), None)
    );
    assert_eq!((child.player, child.registers[0]), (1, -1));
    assert_eq!(child.origin.map(|origin| (origin.player, origin.line)), Some((2, 4)));
}

#[test]
fn of_many_processes_on_a_cell_the_newest_is_named() {
    let mut replay = replay(&["ld %0, r2\nbreed: live %0\nfork %:breed\nzjmp %:breed"]);
    replay.go(Move::Seek(6000));
    let newest_first = replay.processes(None, 0, usize::MAX);
    assert!(newest_first.len() > 100);
    for address in 0..20 {
        let first = newest_first.iter().find(|process| process.pc == address);
        assert_eq!(replay.battle().process_at(address), first.map(|process| process.number));
    }
}

#[test]
fn the_whole_log_can_be_asked_for() {
    let mut replay = replay(&[LOOP]);
    replay.go(Move::Seek(100));
    let excerpt = replay.log(Levels::CYCLES, usize::MAX, || false);
    assert_eq!((excerpt.lines.len(), excerpt.is_whole), (100, true));
}

#[test]
fn history_ends_at_the_cycle_shown() {
    let mut replay = replay(&["st r1, 100\nfork %0", LOOP]);
    replay.survey(|| false);
    replay.go(Move::Seek(900));
    let history = replay.history();
    let (first, last) = (history[0], history[history.len() - 1]);
    assert_eq!((first.cycle, first.territory, first.processes), (0, [8, 22, 0, 0], [1, 1, 0, 0]));
    assert_eq!((last.cycle, last.territory, last.processes), (900, [12, 22, 0, 0], [2, 1, 0, 0]));
    assert!(history.is_sorted_by(|one, next| one.cycle < next.cycle));
}

#[test]
fn aff_is_gathered_into_a_text() {
    let mut replay = replay(&["ld %104, r2\naff r2\nld %10, r2\naff r2\nld %105, r2\naff r2"]);
    replay.go(Move::Seek(100));
    assert_eq!(replay.printed(10, || false), "h\ni");
    assert_eq!(replay.printed(2, || false), "\ni");
}

#[test]
fn the_verdict_sets_the_last_lives_side_by_side() {
    let verdict = |codes: &[&str]| {
        let codes: Vec<_> = codes.iter().map(|code| format!("{code}\n{STUCK}")).collect();
        let mut replay = replay(&codes.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(replay.battle().verdict(), None);
        replay.go(Move::Seek(u32::MAX));
        replay.battle().verdict().unwrap()
    };
    assert_eq!(
        verdict(&["aff r1\nlive %-1", "live %-2", "aff r1"]),
        "Last reported alive in cycle 12; test in cycle 10; test never."
    );
    assert!(verdict(&["live %-1", "live %-2"]).ends_with("test earlier in cycle 10."));
    assert!(verdict(&["aff r1", "aff r1"]).starts_with("Nobody was ever reported alive"));
}

#[test]
fn files_become_drafts_that_say_whether_they_are_faithful() {
    let windows = format!("\u{feff}{}", source(LOOP).replace('\n', "\r\n"));
    let draft = Draft::read(windows.as_bytes(), "", Dialect::Ecole42).unwrap();
    assert_eq!((draft.source, draft.is_faithful), (source(LOOP), true));

    let champion = program(LOOP).champion().clone();
    let draft = Draft::read(&champion.to_cor(), "", Dialect::Ecole42).unwrap();
    assert!(draft.is_faithful);
    assert_eq!(Program::read(draft.source.as_bytes()).unwrap().champion(), &champion);

    let draft = Draft::read(
        &Champion::new(b"odd", b"", &[0xff, 1, 0, 0, 0, 1]).to_cor(),
        "",
        Dialect::Ecole42,
    )
    .unwrap();
    assert_eq!((draft.is_faithful, draft.omissions.len()), (false, 1));
    let latin =
        Draft::read(b".name \"\xe9\"\n.comment \"\"\nlive %1\n", "", Dialect::Ecole42).unwrap();
    assert!(latin.omissions[0].starts_with("line 1") && !latin.is_faithful);
}

#[test]
fn files_that_cannot_fight_say_why() {
    let refusal = |file: &[u8]| Program::read(file).unwrap_err().to_string();
    assert!(refusal(source("lve %1").as_bytes()).starts_with("line 3, column 1"));
    assert!(refusal(source(&"live %1\n".repeat(137)).as_bytes()).contains("685 bytes > 682"));
    let cor = program(LOOP).champion().to_cor();
    assert!(refusal(&cor[..100]).contains("too small"));
    assert!(Draft::read(&cor[..cor.len() - 1], "", Dialect::Ecole42).is_err());
    assert!(Draft::read(b"", "", Dialect::Ecole42).is_err());
}

#[test]
fn a_file_is_told_by_its_name_or_else_by_its_start() {
    let error = Draft::read(&[b' '; 3000], "a.COR", Dialect::Ecole42).unwrap_err();
    assert!(error.to_string().contains("starts with the bytes 00 ea 83 f3"));

    let utf16: Vec<_> =
        "\u{feff}It is now cycle 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for log in [&b"\n0x0000 : 01 00"[..], b"Player 1 (x) won", &utf16] {
        assert!(is_log(log, "pasted") && !is_log(log, "a.s"));
    }
    assert!(is_log(b"", "a.log.gz"));
    assert!(!is_log(format!("# the winner\n{}", source(LOOP)).as_bytes(), "pasted"));
}
