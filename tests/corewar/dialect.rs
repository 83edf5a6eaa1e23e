//! 01-edu's grammar, rules and output, and what happens where the dialects meet.

use zeroplayer::corewar::{
    Battle, Champion, Comparer, Dialect, DumpCycles, Levels, Process, Settings, Verdict, assemble,
    assemble_strictly, assemble_with, convert,
};

use crate::support::{battle, champion, output, raw};

const HEADER: &str = ".name \"n\"\n.description \"d\"\n";

fn edu(code: &str) -> Champion {
    let source = format!("{HEADER}{}", code.replace(" / ", "\n"));
    assemble_strictly(source.as_bytes()).into_champion().expect("a valid source")
}

fn after(cycle: u32, champion: Champion) -> Battle {
    let mut battle = battle(&[champion.with_dialect(Dialect::ZeroOneEdu)]);
    battle.run_until(cycle, &mut ());
    battle
}

fn outcome(code: &str) -> Process {
    after(200, edu(code)).process(1).expect("process 1 is alive")
}

fn refusal(source: &str) -> String {
    assemble_strictly(source.as_bytes()).into_champion().expect_err("an error").to_string()
}

#[test]
fn a_description_selects_the_dialect_and_its_grammar() {
    for (code, bytes) in [
        ("", &[][..]),
        ("nop r+16\r\n", &[16, 0x40, 16]),
        ("a:\x0c ld\x0b+007 ,r001# \0", &[2, 0xd0, 0, 7, 1]),
        ("live %-2147483648", &[1, 0x80, 0, 0, 0]),
    ] {
        assert_eq!(
            (edu(code).code(), edu(code).dialect()),
            (bytes, Some(Dialect::ZeroOneEdu)),
            "{code}"
        );
    }
    let quoted = b"# .description\n.name \"\n.description\"\n.comment \"\"\nlive %1\n";
    assert_eq!(assemble(quoted).into_champion().unwrap().dialect(), Some(Dialect::Ecole42));
}

#[test]
fn what_01edu_refuses_is_an_error_with_its_cause() {
    let large = "zjmp %0\n".repeat(228);
    for (code, words) in [
        ("aff r1", "`nop`"),
        ("live%1", "needs a space"),
        ("a:live %1", "needs a space"),
        ("live %1 ; remark", "starts with `#`"),
        ("live %1\n5", "line 4"),
        ("nop r0", "no register `r0`"),
        ("nop r17", "no register `r17`"),
        ("a:\na:", "already defined"),
        ("live %2147483648", "32-bit"),
        (&large, "684 bytes"),
    ] {
        let message = refusal(&format!("{HEADER}{code}"));
        assert!(message.contains(words), "{code}: {message}");
    }
    for (source, words) in [
        (".description \"d\"\n.name \"n\"\n", "has it first"),
        (".name \"\"\n.description \"d\"\n", "is empty"),
        (".name \"é\"\n.description \"d\"\n", "not ASCII"),
        (".name \"n\"\n.description \"a\nb\"\n", "same line"),
        ("\u{feff}.name \"n\"\n.description \"d\"\n", "byte-order mark"),
    ] {
        assert!(refusal(source).contains(words), "{source}: {}", refusal(source));
    }
    let forced = assemble_with(HEADER.as_bytes(), Some(Dialect::Ecole42), false);
    assert!(forced.into_champion().unwrap_err().message.contains("01-edu's dialect"));
}

#[test]
fn a_source_for_epitech_is_named_as_such() {
    for code in [".extend\nlive %1\n", "a: .code 01 ff\n"] {
        assert!(
            refusal(&format!(".name \"n\"\n.comment \"\"\n{code}")).contains("Epitech"),
            "{code}"
        );
    }
}

#[test]
fn a_source_converts_both_ways_to_the_same_code() {
    let source =
        ".comment \"\"; c\r\n.name\"é\r\nb\"\r\na:live%4294967297\r\na: aff r01\r\n5\r\nld";
    let converted = convert(source.as_bytes(), Dialect::ZeroOneEdu).unwrap();
    assert_eq!(
        converted,
        ".name \"e b\"# c\n.description \"-\"\na: live %1\n nop r1\n# 5\n# ld\n# The name was: é b\n"
    );
    let code = |source: &str| {
        assemble_strictly(source.as_bytes()).into_champion().unwrap().code().to_vec()
    };
    assert_eq!(code(&converted), assemble(source.as_bytes()).code);

    for body in ["", "ld +7, r001\nnop r+2"] {
        let source = format!("{HEADER}{body}");
        let converted = convert(source.as_bytes(), Dialect::Ecole42).unwrap();
        assert!(converted.contains(".comment") && code(&converted) == code(&source), "{converted}");
    }
}

#[test]
fn dialects_do_not_mix_and_a_cor_file_takes_that_of_the_sources() {
    let error = |champions: &[_], dialect| {
        Battle::new(champions, Settings { dialect, ..Settings::default() })
            .err()
            .unwrap()
            .to_string()
    };
    assert_eq!(
        error(&[champion("a:"), edu("")], None),
        "the dialects are mixed: \"n\" is written for 01-edu's Corewar, and \"test\" for École 42's"
    );
    assert!(error(&[edu("")], Some(Dialect::Ecole42)).ends_with("set to École 42's"));
    assert!(error(&[Champion::new(b"\xe9", b"", &[]), edu("")], None).contains("not UTF-8"));
    assert_eq!(battle(&[raw(&[]), edu("")]).dialect(), Dialect::ZeroOneEdu);
}

#[test]
fn a_pcode_is_read_up_to_its_first_00() {
    for (code, cycle, pc) in [([2, 0x94], 5, 8), ([4, 0x44], 10, 3)] {
        assert_eq!(after(cycle, raw(&code)).process(1).unwrap().pc, pc);
    }
    assert_eq!(after(10, raw(&[4, 0x57, 1, 1, 2])).process(1).unwrap().registers[1], -2);
}

#[test]
fn an_indirect_has_two_bytes_and_lldi_leaves_the_carry() {
    assert_eq!(outcome("ld 512, r2").registers[1], 0x02d0);
    assert_eq!(outcome("or 512, %0, r2").registers[1], 0);
    assert_eq!(outcome("or 4096, %0, r2").registers[1], 0x07e4);
    assert!(!outcome("lldi %99, %0, r2").carry);
}

#[test]
fn only_a_live_for_a_player_saves_a_process_and_a_child_must_run_its_own() {
    let mut nameless = after(0, edu("live %1"));
    assert_eq!((nameless.run(), nameless.winner(), nameless.cycle()), (Ok(0), None, 1537));
    assert!(nameless.verdict().unwrap().contains("nobody wins"));
    let forked = after(1537, edu("live %-1 / fork %100"));
    assert!(forked.process(1).is_some() && forked.process(2).is_none());
}

#[test]
fn the_output_has_01edu_s_words() {
    let zeros = " 00".repeat(27);
    assert_eq!(
        output(&[edu("live %-1")], 1, Some(19)),
        format!(
            "For this match the players will be:\nPlayer 1 (5 bytes): n (d)\ncycle 10: Player 1 (n) is alive\n\
             00000000  01 ff ff ff ff{zeros}\n...\n\ncycle 20: The winner is player 1: n!\n"
        )
    );
    let log = output(&[edu("ld %0, r2 / a: live %-1 / zjmp %:a")], 1, None);
    assert!(log.contains("\ncycle 1537: Cycles to die decreased: 1536 -> 1486\n"));
    assert!(output(&[edu("")], 1, None).ends_with("\ncycle 1537: Nobody wins!\n"));
}

#[test]
fn its_logs_and_dumps_can_be_compared() {
    let players = [edu("live %-1 / st r1, 100 / live %-2"), edu("st r1, -3")];
    let compare = |log: &str| {
        let mut comparer = Comparer::new(&battle(&players), Levels::NONE, DumpCycles::Unknown);
        comparer.push(log.as_bytes());
        comparer.finish()
    };
    for (mask, dump) in [(1, None), (1, Some(0)), (1, Some(20)), (1, Some(9000)), (31, Some(20))] {
        let log = output(&players, mask, dump);
        assert!(matches!(compare(&log), Verdict::Same(_)), "{mask} {dump:?}: {}", compare(&log));
    }
    let log = output(&players, 1, Some(20));
    for (right, wrong, words) in [
        ("cycle 10", "cycle 11", "expected:     cycle 10: Player 1"),
        ("00 ff ff ff ff 00", "00 ff ff ff 00 00", "last write:   `st r1, 100`"),
        ("player 1: n", "player 2: n", "expected:     cycle 21: The winner is player 1"),
    ] {
        let verdict = compare(&log.replace(right, wrong)).to_string();
        assert!(verdict.contains(words), "{verdict}");
    }
}
