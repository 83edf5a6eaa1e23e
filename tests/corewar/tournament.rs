use zeroplayer::corewar::{Bout, Settings, Tournament};

use crate::support::champion;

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
