//! Each built-in champion does what its comments say.

use zeroplayer::corewar::{Battle, Settings, assemble};

use crate::{battle, built_in};

/// None of their battles should come near it.
const FEW_PROCESSES: u32 = 20_000;

fn names() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns/corewar"));
    let stem = |entry: std::fs::DirEntry| Some(entry.path().file_stem()?.to_str()?.to_owned());
    folder.expect("the champions' folder").flatten().filter_map(stem).collect()
}

fn at_cycle(cycle: u32, names: &[&str]) -> Battle {
    let programs: Vec<_> = names.iter().map(|name| built_in(name)).collect();
    let mut battle =
        battle(&programs, Settings { process_limit: FEW_PROCESSES, ..Settings::default() });
    battle.run_until(cycle, &mut ());
    battle
}

fn winner(names: &[&str]) -> Option<u8> {
    at_cycle(u32::MAX, names).winner()
}

fn beats_from_both_seats(champion: &str, enemy: &str) -> bool {
    winner(&[champion, enemy]) == Some(1) && winner(&[enemy, champion]) == Some(2)
}

fn last_live(battle: &Battle, player: usize) -> u32 {
    battle.status().players[player - 1].last_live
}

fn territory(battle: &Battle, player: u8) -> usize {
    battle.owners().iter().filter(|&&owner| owner == player).count()
}

#[test]
fn all_assemble_without_a_warning() {
    assert!(names().len() >= 8);
    for name in names() {
        let path = format!("{}/patterns/corewar/{name}.s", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(assemble(&std::fs::read(path).unwrap()).diagnostics, [], "{name}");
    }
}

#[test]
fn ember_lives_on_in_its_children() {
    let battle = at_cycle(50_000, &["ember"]);
    assert!(battle.process(1).is_none());
    assert!(last_live(&battle, 1) > 49_000);
}

#[test]
fn pulse_lives_every_30_cycles_in_any_seat() {
    let lives = |cycle| last_live(&at_cycle(cycle, &["pulse", "pulse", "pulse"]), 3);
    assert_eq!([lives(1000), lives(1029), lives(1030)], [1000, 1000, 1030]);
}

#[test]
fn swarm_has_256_voices_and_the_last_word() {
    assert_eq!(at_cycle(15_000, &["swarm"]).process_count(), 256);
    assert!(beats_from_both_seats("swarm", "pulse"));
}

#[test]
fn cuckoo_has_the_enemy_sign_for_it() {
    let battle = at_cycle(20_000, &["cuckoo", "pulse"]);
    assert!(battle.process(2).is_some() && last_live(&battle, 2) < 1100);
    assert!(beats_from_both_seats("cuckoo", "swarm"));
}

#[test]
fn scout_finds_its_neighbour_in_every_seating_and_cuckoo_does_not() {
    for players in 2..=4 {
        let battle = at_cycle(3000, &["scout", "pulse", "pulse", "pulse"][..players]);
        assert!(last_live(&battle, 2) < 1300, "{players} players");
    }
    assert!(last_live(&at_cycle(1500, &["cuckoo", "pulse", "pulse"]), 2) > 1400);
}

#[test]
fn nomads_fifth_copy_lands_on_the_enemy() {
    const CAMP: usize = 21;
    let battle = at_cycle(9000, &["nomad"]);
    let camp = |moves: usize| &battle.memory()[CAMP + 406 * moves..][..45];
    assert!((1..=5).all(|moves| camp(moves) == camp(0)));
    assert_eq!(at_cycle(7500, &["nomad", "pulse"]).owners()[2048 + 14..][..8], [1; 8]);
}

#[test]
fn mortar_shells_the_enemy_to_nothing() {
    let battle = at_cycle(20_000, &["mortar", "swarm"]);
    assert_eq!((territory(&battle, 2), &battle.memory()[2048..][..128]), (0, &[0; 128][..]));
    assert!(beats_from_both_seats("mortar", "swarm"));
}

#[test]
fn tide_paves_the_whole_arena() {
    assert_eq!(territory(&at_cycle(14_000, &["tide", "pulse"]), 1), 4096);
    assert!(beats_from_both_seats("tide", "pulse"));
}

#[test]
fn rampart_stops_a_crawler_and_hides_its_opening() {
    assert!(beats_from_both_seats("rampart", "tide"));
    assert_eq!(at_cycle(200, &["rampart"]).memory()[..7], [0; 7]);
}

#[test]
fn hydra_reaches_the_enemy_in_four_leaps_and_beats_all_the_others() {
    assert!(at_cycle(2900, &["hydra", "pulse"]).owners()[2048..][..682].contains(&1));
    for name in names().iter().filter(|&name| name != "hydra") {
        assert!(beats_from_both_seats("hydra", name), "{name}");
    }
}
