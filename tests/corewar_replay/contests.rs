//! The shelf, who enters a contest, and which results are compared.

use zeroplayer::corewar::Dialect;
use zeroplayer::page::corewar::{
    BattleAction as Action, BattleEditor, BattleRules, ChampionFile, Contest, ContestKind,
    ContestPlan, ContestRecord, NamedChampion, ShelfLink,
};

use crate::{LOOP, STUCK, act, edit, editor, id, named, names, shelve};

/// Lives once, in its own name.
const ONCE: &str = "st r1, 6\nlive %0\nld %0, r2\nzjmp %0";
/// Lives once, later than that.
const SLOW: &str = "sti r1, %:beat, %1\nld %0, r2\nbeat: live %0\nzjmp %0";

/// The first player is the challenger, and the built-in champions are left out.
fn plan(editor: &BattleEditor, kind: ContestKind, earlier: &[&ContestRecord]) -> ContestPlan {
    let earlier = earlier.iter().map(|record| record.lineup.clone()).collect();
    let mut plan = ContestPlan { kind, challenger: id(editor, 0), left_out: vec![], earlier };
    let others =
        editor.field(&plan).expect("a field").candidates.into_iter().filter(|it| !it.is_on_shelf);
    plan.left_out = others.take(10).map(|it| it.key).collect();
    plan
}

fn entrants(editor: &BattleEditor, kind: ContestKind, earlier: &[&ContestRecord]) -> Vec<String> {
    let lineup = editor.lineup(&plan(editor, kind, earlier)).expect("a lineup");
    lineup.entrants.into_iter().map(|entrant| entrant.name).collect()
}

/// The record goes through JSON, as it does through a reload.
fn play(editor: &BattleEditor, kind: ContestKind, last: Option<&ContestRecord>) -> ContestRecord {
    let lineup = editor.lineup(&plan(editor, kind, last.as_slice())).expect("a lineup");
    let (mut contest, mut result) = (Contest::new(lineup, 1).expect("two entrants"), None);
    while let Some(next) = contest.step(result).next {
        result = next.play().ok();
    }
    let json = serde_json::to_string(&contest.record(last.cloned())).expect("plain data");
    serde_json::from_str(&json).expect("what was written")
}

fn stale(editor: &BattleEditor, record: &ContestRecord) -> Option<String> {
    editor.field(&plan(editor, record.lineup.kind, &[record])).expect("a field").stale
}

fn start(editor: &mut BattleEditor, players: &[NamedChampion]) {
    act(
        editor,
        Action::Start { players: players.iter().map(NamedChampion::seat).collect(), rules: None },
    );
}

/// The name that the first player would be stored under, and the id of the entry that it replaces.
fn saved_as(editor: &BattleEditor) -> (String, Option<String>) {
    let champion = editor.plan_shelf_save(id(editor, 0)).expect("a player").champion;
    (champion.name, champion.shelved.map(|link| link.id))
}

#[test]
fn no_version_of_the_challenger_joins_its_gauntlet() {
    let mut editor = editor(&[("Mine", LOOP), ("Slow", SLOW)]);
    shelve(&mut editor, &[("a", 1, &named("Mine", LOOP))]);
    for name in ["Mine", "Renamed"] {
        edit(&mut editor, 0, &named(name, &format!("{LOOP}\naff r1")));
        assert_eq!(entrants(&editor, ContestKind::Gauntlet, &[]), [name, "Slow"]);
    }
    assert_eq!(entrants(&editor, ContestKind::Ranking, &[]), ["Mine", "Renamed", "Slow"]);
    // A newer file from the user's own editor has no link to the shelf.
    start(
        &mut editor,
        &[named("Mine", ONCE), named("Slow", SLOW)].map(|it| NamedChampion::new(&it)),
    );
    assert_eq!(entrants(&editor, ContestKind::Gauntlet, &[]), ["Mine", "Slow"]);
}

#[test]
fn a_namesake_on_the_shelf_or_in_another_seat_is_an_opponent() {
    let mut editor = editor(&[("zork", LOOP), ("zork", SLOW)]);
    shelve(&mut editor, &[("a", 1, &named("zork", LOOP)), ("b", 1, &named("zork", STUCK))]);
    assert_eq!(entrants(&editor, ContestKind::Gauntlet, &[]).len(), 3);
}

#[test]
fn a_gauntlet_is_compared_only_with_the_same_champion_under_the_same_rules() {
    let mut editor = editor(&[("Mine", ONCE), ("Slow", SLOW)]);
    let gauntlet = |editor: &BattleEditor, last| play(editor, ContestKind::Gauntlet, last);
    let changes = |record: &ContestRecord| record.changes.as_ref().map(Vec::len);
    let first = gauntlet(&editor, None);
    assert_eq!((changes(&first), changes(&gauntlet(&editor, Some(&first)))), (None, None));
    edit(&mut editor, 0, &named("Mine", LOOP));
    assert_eq!(stale(&editor, &first).unwrap(), "Mine has changed since.");
    let second = gauntlet(&editor, Some(&first));
    assert_eq!((changes(&second), changes(&gauntlet(&editor, Some(&second)))), (Some(2), Some(2)));
    assert_eq!(stale(&editor, &second), None);

    edit(&mut editor, 0, &named("Other", LOOP));
    assert_eq!(changes(&gauntlet(&editor, Some(&first))), None);
    edit(&mut editor, 0, &named("Mine", LOOP));
    edit(&mut editor, 1, &named("Slow", STUCK));
    assert_eq!(changes(&gauntlet(&editor, Some(&first))), None, "no opponent is the same");
    edit(&mut editor, 1, &named("Slow", SLOW));
    act(
        &mut editor,
        Action::SetRules { rules: BattleRules { process_limit: 5, ..Default::default() } },
    );
    assert_eq!(stale(&editor, &second).unwrap(), "The rules have changed since.");
    for last in [&first, &second] {
        assert_eq!(changes(&gauntlet(&editor, Some(last))), None);
    }
}

#[test]
fn a_replay_drops_no_entrant_and_outdates_nothing() {
    let mut editor = editor(&[("A", LOOP), ("B", SLOW), ("C", ONCE)]);
    let mut ranking = play(&editor, ContestKind::Ranking, None);
    for _ in 0..2 {
        start(&mut editor, &ranking.lineup.entrants[..2]);
        assert_eq!((names(&editor).len(), stale(&editor, &ranking)), (2, None));
        ranking = play(&editor, ContestKind::Ranking, Some(&ranking));
        assert_eq!((ranking.played, ranking.total), (6, 6));
    }
    edit(&mut editor, 0, &named("A", STUCK));
    assert_eq!(entrants(&editor, ContestKind::Ranking, &[&ranking]), ["A", "B", "C"]);
}

#[test]
fn a_result_is_outdated_by_a_save_over_an_entrant_and_loses_a_deleted_one() {
    let mut editor = editor(&[("A", LOOP), ("B", SLOW)]);
    shelve(&mut editor, &[("c", 1, &named("C", ONCE))]);
    let ranking = play(&editor, ContestKind::Ranking, None);
    shelve(&mut editor, &[("c", 2, &named("C", STUCK))]);
    assert_eq!(stale(&editor, &ranking).unwrap(), "C has changed since.");
    shelve(&mut editor, &[]);
    assert_eq!(entrants(&editor, ContestKind::Ranking, &[&ranking]), ["A", "B"]);
}

#[test]
fn draws_are_counted_and_champions_that_cannot_fight_are_named() {
    let mut editor = editor(&[("A", STUCK), ("B", STUCK)]);
    act(&mut editor, Action::Convert { dialect: Dialect::ZeroOneEdu });
    shelve(&mut editor, &[("c", 1, &named("C", LOOP))]);
    let standing = play(&editor, ContestKind::Ranking, None).results.unwrap().ranking[0];
    assert_eq!((standing.wins, standing.losses, standing.draws), (0, 0, 2));
    let lineup = editor.lineup(&plan(&editor, ContestKind::Ranking, &[])).unwrap();
    assert_eq!(Contest::new(lineup, 1).unwrap().left_out, ["C: it is in École 42's dialect"]);
}

#[test]
fn a_save_replaces_the_entry_after_a_rename_a_tuning_a_conversion_or_an_undo() {
    let mut editor = editor(&[("Mine", LOOP)]);
    shelve(&mut editor, &[("a", 1, &named("Mine", LOOP))]);
    let replaces = |name: &str| (name.to_owned(), Some("a".to_owned()));
    edit(&mut editor, 0, &named("Renamed", LOOP));
    assert_eq!(saved_as(&editor), replaces("Renamed"));

    let champion = editor.plan_shelf_save(id(&editor, 0)).unwrap().champion;
    for code in ["in its seat", "in a new battle"] {
        let source = named("Mine", &format!("{LOOP} # {code}"));
        act(&mut editor, Action::Revise { champion: champion.clone(), source });
        assert_eq!(saved_as(&editor), replaces("Mine"));
    }
    act(&mut editor, Action::Convert { dialect: Dialect::ZeroOneEdu });
    assert_eq!(saved_as(&editor), replaces("Mine"));

    // A save and its undo leave the first text at revision 3. Another tab could have done that too.
    shelve(&mut editor, &[("a", 3, &named("Mine", LOOP))]);
    assert_eq!(saved_as(&editor), ("Mine (2)".into(), None));
    let (player, link) = (id(&editor, 0), ShelfLink { id: "a".into(), revision: 3 });
    act(&mut editor, Action::Shelved { player, link });
    assert_eq!(saved_as(&editor), replaces("Mine"));
}

#[test]
fn another_champion_written_over_a_shelved_one_does_not_replace_it() {
    let mut editor = editor(&[("Mine", LOOP)]);
    shelve(&mut editor, &[("a", 1, &named("Mine", LOOP))]);
    edit(&mut editor, 0, &named("Other", ONCE));
    assert_eq!(saved_as(&editor), ("Other".into(), None));
}

#[test]
fn an_import_skips_twins_numbers_namesakes_and_names_bad_files() {
    let mut editor = editor(&[("A", LOOP)]);
    shelve(&mut editor, &[("a", 1, &named("zork", LOOP))]);
    let texts = [named("zork", LOOP), named("zork", SLOW), named("zork", SLOW), String::new()];
    let import = editor
        .plan_shelf_import(&texts.map(|it| ChampionFile { name: "a.s".into(), bytes: it.into() }));
    assert_eq!(import.champions.iter().map(|it| &it.name).collect::<Vec<_>>(), ["zork (2)"]);
    assert!(import.failures[0].starts_with("could not open a.s: line 1"));
}
