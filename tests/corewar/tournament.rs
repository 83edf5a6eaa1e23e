use zeroplayer::corewar::{
    Bout, Champion, Change, Dialect, Outcome, Results, Schedule, Settings, Tournament,
    TournamentSchedule,
};

use crate::support::{champion, play_all, raw};

#[test]
fn champions_rank_by_wins_and_a_battle_over_the_limit_counts_for_nobody() {
    let champions = [
        "aff r1",
        "sti r1, %:a, %1 / a: live %0",
        "aff r2",
        "ld %0, r2 / a: live %0 / fork %:a / zjmp %:a",
    ]
    .map(champion);
    let settings = Settings { process_limit: 50, ..Settings::default() };
    let mut tournament = Tournament::new(champions.len());
    assert_eq!(tournament.pairings().count(), 12);
    for (first, second) in tournament.pairings() {
        let bout = Bout::play(&champions[first], &champions[second], settings).unwrap();
        tournament.record(first, second, bout);
    }
    assert_eq!(tournament.bout(0, 2), Some(Bout { winner: Some(2), cycles: 1536 }));
    let rows = tournament.ranking().into_iter();
    let rows: Vec<_> =
        rows.map(|it| (it.rank, it.entrant, it.wins, it.losses, it.unfinished)).collect();
    assert_eq!(rows, [(1, 1, 4, 0, 2), (2, 0, 1, 3, 2), (2, 2, 1, 3, 2), (4, 3, 0, 0, 6)]);
}

fn gauntlet(champions: &[Champion], files: &[&str], dialect: Dialect) -> Results {
    let settings = Settings { dialect: Some(dialect), ..Settings::default() };
    let mut schedule = TournamentSchedule::gauntlet(champions, settings).expect("a valid field");
    play_all(&mut schedule);
    schedule.results(&files.iter().map(|&file| file.into()).collect::<Vec<_>>())
}

#[test]
fn a_gauntlet_plays_both_seats_and_tells_what_an_edit_has_changed() {
    let [idle, once, twice] =
        ["aff r1", "sti r1, %:a, %1 / a: live %0", "sti r1, %:a, %1 / live %0 / a: live %0"]
            .map(champion);
    let before = gauntlet(
        &[idle.clone(), twice.clone(), idle.clone()],
        &["a", "twice", "idle"],
        Dialect::Ecole42,
    );
    let outcomes: Vec<_> =
        before.battles.iter().map(|it| (it.players, it.outcome_for(0))).collect();
    assert_eq!(
        outcomes,
        [
            ([0, 1], Outcome::Lost),
            ([0, 2], Outcome::Lost),
            ([1, 0], Outcome::Lost),
            ([2, 0], Outcome::Won)
        ]
    );

    let after = gauntlet(&[once, idle, twice], &["b", "idle", "twice"], Dialect::Ecole42);
    assert_eq!(
        after.changes_since(&before),
        [Change { players: [0, 1], before: Outcome::Lost, after: Outcome::Won }]
    );
}

#[test]
fn a_battle_that_nobody_wins_is_a_draw() {
    let results = gauntlet(&[raw(&[]), raw(&[])], &[], Dialect::ZeroOneEdu);
    assert_eq!((results.ranking[0].draws, results.battles[0].outcome_for(0)), (2, Outcome::Drawn));
}

#[test]
fn a_battle_that_is_not_done_on_its_first_try_is_put_off_to_the_end() {
    let mut schedule =
        TournamentSchedule::round_robin(&[raw(&[]), raw(&[])], Settings::default()).unwrap();
    let heavy = schedule.next_match().unwrap();
    schedule.record(heavy.play_while(|_| false).unwrap());
    let next = schedule.next_match().unwrap();
    schedule.record(next.play().unwrap());
    assert_eq!((schedule.progress(), schedule.tournament().bout(0, 1)), ((1, 2), None));
    play_all(&mut schedule);
    assert_eq!(schedule.tournament().bout(0, 1), Some(Bout { winner: Some(2), cycles: 1536 }));
}
