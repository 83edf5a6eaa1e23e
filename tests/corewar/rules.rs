//! Each rule of the VM, pinned by a champion written for it.

use zeroplayer::corewar::{
    Battle, BattleError, ChampionError, Halt, OPERATIONS, Opcode, Process, Settings, Variant,
};

use crate::support::{after, battle, champion, raw};

fn first(battle: &Battle) -> Process {
    battle.process(1).expect("process 1 is alive")
}

/// Process 1 once a short champion has run.
fn outcome(code: &str) -> Process {
    first(&after(500, &[code]))
}

fn word(battle: &Battle, address: usize) -> i32 {
    i32::from_be_bytes(std::array::from_fn(|offset| battle.memory()[(address + offset) % 4096]))
}

fn play_raw(cycle: u32, code: &[u8]) -> Battle {
    let mut battle = battle(&[raw(code)]);
    battle.run_until(cycle, &mut ());
    battle
}

#[test]
fn players_start_evenly_spaced_with_minus_their_number_in_r1() {
    let battle = after(0, &["live %1"; 3]);
    let starts = battle.processes(None, 0, 9).into_iter();
    let starts: Vec<_> = starts.map(|it| (it.number, it.pc, it.registers[0], it.carry)).collect();
    assert_eq!(starts, [(3, 2730, -3, false), (2, 1365, -2, false), (1, 0, -1, false)]);
    assert_eq!(battle.owners()[1364..1371], [0, 2, 2, 2, 2, 2, 0]);
}

#[test]
fn a_battle_takes_one_to_four_champions_of_at_most_682_bytes() {
    let refusal = |champions: &[_]| Battle::new(champions, Settings::default()).err();
    assert_eq!(refusal(&[]), Some(BattleError::PlayerCount(0)));
    assert_eq!(refusal(&vec![raw(&[]); 5]), Some(BattleError::PlayerCount(5)));
    assert_eq!(refusal(&[raw(&[0; 682])]), None);
    let too_large = BattleError::Champion(2, ChampionError::TooLarge(683));
    assert_eq!(refusal(&[raw(&[]), raw(&[0; 683])]), Some(too_large));
}

#[test]
fn each_operation_runs_in_the_last_of_its_cycles() {
    let costs = [10, 5, 5, 10, 10, 6, 6, 6, 20, 25, 25, 800, 10, 50, 1000, 2];
    for (operation, cost) in OPERATIONS.iter().zip(costs) {
        let code = [operation.opcode as u8];
        let waiting = first(&play_raw(cost - 1, &code));
        assert_eq!((waiting.pc, waiting.pending, waiting.wait), (0, Some(operation.opcode), 1));
        let done = first(&play_raw(cost, &code));
        assert!(done.pc > 0 && done.pending.is_none(), "{}", operation.name);
    }
}

#[test]
fn a_byte_that_is_no_opcode_costs_one_cycle() {
    assert_eq!(first(&play_raw(3, &[0, 17, 255, 1])).pc, 3);
}

#[test]
fn a_bad_pcode_is_skipped_by_the_sizes_that_it_gives() {
    // A direct has 4 bytes in `st`, and 2 in `sti`.
    for (code, cycle, length) in [([3, 0xa0], 5, 10), ([11, 0xa8], 25, 8), ([4, 0], 10, 2)] {
        assert_eq!(first(&play_raw(cycle, &code)).pc, length);
    }
}

#[test]
fn the_unused_bits_of_a_pcode_are_ignored() {
    let process = first(&play_raw(5, &[2, 0x9f, 0, 0, 0, 9, 2]));
    assert_eq!((process.pc, process.registers[1]), (7, 9));
}

#[test]
fn a_bad_register_leaves_even_the_carry_alone() {
    for register in ["r0", "r17"] {
        let process = first(&after(5, &[&format!("ld %0, {register}")]));
        assert_eq!((process.pc, process.carry), (7, false));
    }
}

#[test]
fn arithmetic_wraps_at_32_bits() {
    let registers = outcome(
        "ld %2147483647, r2 / sub r2, r1, r3 / add r3, r1, r4 / and r2, %-256, r5 / \
         or %12, %10, r6 / xor %12, %10, r7 / st r7, r8",
    )
    .registers;
    assert_eq!(registers[2..8], [i32::MIN, i32::MAX, 0x7fff_ff00, 14, 6, 6]);
}

#[test]
fn the_carry_tells_whether_a_result_is_zero() {
    let zeros =
        ["ld %0, r2", "add r2, r2, r2", "sub r1, r1, r2", "and r1, %0, r2", "or r2, r2, r2"];
    for code in zeros.into_iter().chain(["xor r1, r1, r2", "lld %0, r2", "lldi %99, %0, r2"]) {
        assert!(outcome(code).carry, "{code}");
        assert!(!outcome(&format!("{code} / ld %1, r2")).carry, "{code}");
    }
}

#[test]
fn ldi_st_sti_and_aff_leave_the_carry_alone() {
    for code in ["ldi %99, %0, r2", "st r2, r3", "st r2, 99", "sti r2, %99, %0", "aff r2"] {
        assert!(!outcome(code).carry, "{code}");
    }
    assert!(outcome("ld %0, r2 / ldi %0, %0, r2 / st r1, r3").carry);
}

#[test]
fn the_reach_keeps_its_sign_and_limits_a_sum_as_a_whole() {
    assert_eq!(word(&after(5, &["st r1, -600"]), 4096 - 88), -1);
    assert_eq!(word(&after(5, &["st r1, 600"]), 88), -1);
    assert_eq!(word(&after(25, &["sti r1, %600, %-100"]), 500), -1);
    assert_eq!(outcome("ld 512, r2").registers[1], 0x02d0_0200);
    assert_eq!(outcome("ldi %500, %12, r2").registers[1], 0x0aa4_01f4);
}

#[test]
fn accesses_wrap_round_the_arena_byte_by_byte() {
    let battle = after(20, &["st r1, -2 / ld -8, r2"]);
    assert_eq!((word(&battle, 4094), first(&battle).registers[1]), (-1, 0x00ff_ffff));
    assert_eq!(battle.owners()[4093..], [0, 1, 1]);
}

#[test]
fn zjmp_jumps_only_with_the_carry_and_within_reach() {
    assert_eq!(first(&after(20, &["zjmp %100"])).pc, 3);
    assert_eq!(first(&after(25, &["ld %0, r2 / zjmp %-520"])).pc, 4095);
}

#[test]
fn lld_and_lldi_reach_anywhere_and_differ_in_the_2018_variant() {
    let loaded = |code: &str, variant| {
        let champions = [champion(code), raw(&[0xff, 0x80, 0, 0x10, 7])];
        let settings = Settings { variant, ..Settings::default() };
        let mut battle = Battle::new(&champions, settings).unwrap();
        battle.run_until(50, &mut ());
        first(&battle).registers[1]
    };
    let whole = 0x8000_1007_u32 as i32;
    assert_eq!(loaded("lld 2049, r2", Variant::Reference), -0x8000);
    assert_eq!(loaded("lld 2049, r2", Variant::Championship2018), whole);
    assert_eq!(loaded("lldi %2000, %49, r2", Variant::Reference), whole);
    // Within reach, the indirect 2304 finds 0. Out of reach, 2049 finds a word that comes to 7.
    assert_eq!(loaded("lldi 2304, %2049, r2", Variant::Reference), whole);
    assert_eq!(loaded("lldi 2049, %2042, r2", Variant::Championship2018), whole);
    assert_ne!(loaded("lldi 2049, %2042, r2", Variant::Reference), whole);
}

#[test]
fn the_opcode_is_latched_but_the_arguments_are_read_at_the_end() {
    let battle = after(825, &["ld %0, r2 / fork %:b / a: zjmp %7 / b: st r1, :a"]);
    assert_eq!((battle.memory()[10], first(&battle).pc), (0xff, 9));
}

#[test]
fn the_next_opcode_is_fetched_in_the_next_cycle() {
    let battle = after(11, &["ld %16777216, r2 / st r2, 5"]);
    assert_eq!(first(&battle).pending, Some(Opcode::Live));
    assert_eq!(first(&after(10, &["live %0 / live %0"])).pending, None);
}

#[test]
fn a_child_copies_its_parent_and_fetches_in_the_next_cycle() {
    let code = "a: live %0 / ld %7, r9 / ld %0, r2 / fork %:a";
    let born = after(820, &["zjmp %0", code]);
    let (parent, child) = (born.process(2).unwrap(), born.process(3).unwrap());
    assert_eq!((child.pc, child.pending, child.player), (2048, None, 2));
    assert_eq!((child.registers, child.carry, child.last_live), (parent.registers, true, 10));
    assert_eq!(after(821, &[code]).process(2).unwrap().pending, Some(Opcode::Live));
    assert_eq!((born.status().lives, born.process_counts()), (1, [1, 2, 0, 0]));
}

#[test]
fn fork_is_limited_in_reach_and_lfork_is_not() {
    assert_eq!(after(800, &["fork %1000"]).process(2).unwrap().pc, 488);
    assert_eq!(after(1000, &["lfork %-1000"]).process(2).unwrap().pc, 3096);
}

#[test]
fn the_newest_process_plays_first() {
    let born = after(800, &["fork %0", "fork %0"]);
    assert_eq!([3, 4].map(|number| born.process(number).unwrap().player), [2, 1]);
    // Both write cell 100 in cycle 810, and the older writes last.
    let written = after(810, &["fork %:b / ld %1, r2 / st r2, 90 / b: ld %2, r2 / st r2, 78"]);
    assert_eq!(word(&written, 100), 1);
}

#[test]
fn a_write_is_seen_by_the_older_processes_in_the_same_cycle() {
    let seen = |code, reader| after(805, &[code]).process(reader).unwrap().registers[1];
    assert_eq!(seen("fork %:b / ld 97, r2 / b: st r1, 92", 1), -1);
    assert_eq!(seen("fork %:b / st r1, 97 / b: ld 92, r2", 2), 0);
}

#[test]
fn a_cell_belongs_to_the_player_whose_descendant_wrote_it() {
    let battle = after(1005, &["zjmp %0 / st r2, 100", "lfork %2051"]);
    assert_eq!(battle.owners()[102..108], [0, 2, 2, 2, 2, 0]);
}

#[test]
fn the_winner_is_the_last_player_reported_alive() {
    let winner = |codes: &[&str]| after(u32::MAX, codes).winner();
    assert_eq!(winner(&["live %1", "live %2", "live %-4"]), Some(3), "nobody, so the last");
    assert_eq!(winner(&["live %-1", "live %-2"]), Some(1), "the older plays later");
    assert_eq!(winner(&["aff r1", "live %-2 / live %-1"]), Some(1), "though long dead");
    assert_eq!(after(100, &["live %-1"]).winner(), None);
}

#[test]
fn a_process_dies_at_a_check_unless_it_lived_within_the_period() {
    assert_eq!(after(u32::MAX, &["zjmp %0"]).cycle(), 1536);
    // Process 1 lives in cycle 10 and in the one given, and sleeps in `lfork`s otherwise.
    let outlasts_the_second_check = |cycle: usize| {
        let (live, lfork) = ([1, 0, 0, 0, 0], [15, 4, 0]);
        let code = [&live[..], &lfork, &vec![0; cycle - 1020], &live, &lfork, &lfork].concat();
        play_raw(3072, &code).process(1).is_some()
    };
    assert!(!outlasts_the_second_check(1536));
    assert!(outlasts_the_second_check(1537));
}

#[test]
fn twenty_one_lives_shorten_the_period_whoever_they_name() {
    let period = |lives| after(1536, &[&vec!["live %9"; lives].join(" / ")]).status().cycle_to_die;
    assert_eq!((period(20), period(21)), (1536, 1486));
}

#[test]
fn ten_checks_shorten_the_period_anyway() {
    let slow = "ld %0, r2 / a: live %0 / lldi %99, %0, r2 / zjmp %:a";
    let status = |cycle| after(cycle, &[slow]).status();
    assert_eq!((status(15359).cycle_to_die, status(15359).checks), (1536, 9));
    assert_eq!((status(15360).cycle_to_die, status(15360).checks), (1486, 0));
}

#[test]
fn once_the_period_is_negative_one_more_cycle_runs() {
    let code = "ld %0, r2 / a: live %0 / zjmp %:a";
    let end = after(u32::MAX, &[code]);
    let before = after(end.cycle() - 1, &[code]).status();
    assert_eq!((before.cycle_to_die, before.processes), (-14, 1));
    assert_eq!(after(end.cycle() - 2, &[code]).status().cycle_to_die, 36);
}

#[test]
fn the_process_limit_stops_a_battle_before_it_is_passed() {
    let bomb = [champion("ld %0, r2 / a: live %0 / fork %:a / zjmp %:a")];
    let mut battle =
        Battle::new(&bomb, Settings { process_limit: 100, ..Settings::default() }).unwrap();
    assert_eq!(battle.run(), Err(Halt::ProcessLimit(100)));
    assert!((50..=100).contains(&battle.process_count()));
    assert!(battle.is_over() && battle.winner().is_none());
    assert_eq!(battle.processes(None, 0, usize::MAX).len(), battle.process_count() as usize);
}

#[test]
fn a_budget_interrupts_a_run_and_a_clone_goes_on_alike() {
    let mut battle = after(0, &["ld %0, r2 / a: live %-1 / st r1, 90 / fork %:a / zjmp %:a"]);
    battle.run_within(5000, 1000, &mut ());
    assert!((1..1000).contains(&battle.cycle()));
    let mut clone = battle.clone();
    battle.run_until(5000, &mut ());
    clone.run_until(5000, &mut ());
    assert_eq!(battle.snapshot(), clone.snapshot());
    let all = battle.processes(None, 0, usize::MAX);
    assert_eq!(battle.processes(Some(1), 3, 5), all[3..8]);
    assert_eq!(battle.processes(Some(2), 0, 5), []);
}
