//! The Corewar page's model, winding a battle back and forth, the debugger, the battle GIF, and the built-in champions.

mod champions;
mod contests;
mod debugging;
mod editing;
mod film;
mod inspection;
mod seeking;

use zeroplayer::corewar::{Battle, Champion, Program, Settings};
use zeroplayer::page::corewar::{
    ActionOutcome, BattleAction, BattleEditor, NamedChampion, Replay, Seat, ShelfLink,
};

/// A source whose code starts on line 3.
fn source(code: &str) -> String {
    named("test", code)
}

fn named(name: &str, code: &str) -> String {
    format!(".name \"{name}\"\n.comment \"\"\n{code}\n")
}

/// Applies an action, and moves on to a new document if it leads to one, as the page does.
fn act(editor: &mut BattleEditor, action: BattleAction) -> ActionOutcome {
    let outcome = editor.apply(action).expect("a valid action");
    if outcome.is_prepared {
        editor.apply(BattleAction::ShowPrepared).expect("a prepared battle");
    }
    outcome
}

fn samples() -> BattleEditor {
    let mut editor = BattleEditor::default();
    act(&mut editor, BattleAction::Load { setup: None, cycle: 0, ids: vec![] });
    editor
}

/// Each player is a name and its code.
fn editor(players: &[(&str, &str)]) -> BattleEditor {
    let players = players.iter().map(|(name, code)| Seat::new(named(name, code))).collect();
    let mut editor = samples();
    act(&mut editor, BattleAction::Start { players, rules: None });
    editor
}

fn id(editor: &BattleEditor, seat: usize) -> u32 {
    editor.state().players[seat].0
}

fn names(editor: &BattleEditor) -> Vec<String> {
    editor.state().players.into_iter().map(|(_, analysis)| analysis.name).collect()
}

fn edit(editor: &mut BattleEditor, seat: usize, source: &str) {
    act(editor, BattleAction::Edit { player: id(editor, seat), source: source.into() });
}

/// Each entry is an id, a revision and a source.
fn shelve(editor: &mut BattleEditor, entries: &[(&str, u32, &str)]) {
    let entry = |&(id, revision, source): &(&str, u32, &str)| NamedChampion {
        shelved: Some(ShelfLink { id: id.into(), revision }),
        ..NamedChampion::new(source)
    };
    act(editor, BattleAction::SetShelf { champions: entries.iter().map(entry).collect() });
}

fn program(code: &str) -> Program {
    Program::read(source(code).as_bytes()).expect("a valid source")
}

fn replay(codes: &[&str]) -> Replay {
    let programs = codes.iter().map(|code| program(code)).collect();
    Replay::new(programs, Settings::default()).expect("one to four players")
}

fn built_in(name: &str) -> Program {
    let path = format!("{}/patterns/corewar/{name}.s", env!("CARGO_MANIFEST_DIR"));
    Program::read(&std::fs::read(path).expect("a built-in champion")).expect("a valid source")
}

fn battle(programs: &[Program], settings: Settings) -> Battle {
    let champions: Vec<Champion> = programs.iter().map(|it| it.champion().clone()).collect();
    Battle::new(&champions, settings).expect("one to four players")
}

/// Runs `sti` in cycle 25, `ld` in 30, then `live` (line 5, address 14) in 40, 70, 100...
const LOOP: &str = "sti r1, %:beat, %1\nld %0, r2\nbeat: live %0\nzjmp %:beat";
/// Jumps on the spot, and so dies at the first check without running anyone else's code.
const STUCK: &str = "ld %0, r2\nzjmp %0";
