//! The wording of the reference's output.

use crate::support::{champion, output, raw};

/// The lines between the introduction and the winner.
fn lines(code: &str, mask: u32) -> Vec<String> {
    let text = output(&[champion(code)], mask, None);
    let lines: Vec<_> = text.lines().map(String::from).collect();
    lines[2..lines.len() - 1].to_vec()
}

#[test]
fn a_quiet_battle_has_an_introduction_and_a_winner() {
    assert_eq!(
        output(&[champion("live %-1"), raw(&[])], 0, None),
        "Introducing contestants...\n\
         * Player 1, weighing 5 bytes, \"test\" (\"\") !\n\
         * Player 2, weighing 0 bytes, \"test\" (\"\") !\n\
         Contestant 1, \"test\", has won !\n"
    );
}

#[test]
fn each_operation_has_its_own_wording() {
    for (code, expected) in [
        ("live %-7", "live -7"),
        ("ld 0, r2", "ld 47185920 r2"),
        ("lld 0, r2", "lld 3536 r2"),
        ("st r1, r3", "st r1 3"),
        ("st r2, -600", "st r2 -600"),
        ("sub r1, r2, r3", "sub r1 r2 r3"),
        ("xor r1, %5, r3", "xor -1 5 r3"),
        ("zjmp %-600", "zjmp -600 FAILED"),
        ("fork %-600", "fork -600 (-88)"),
        ("lfork %-600", "lfork -600 (-600)"),
        (
            "ldi r1, %-600, r2",
            "ldi -1 -600 r2\n       | -> load from -1 + -600 = -601 (with pc and mod -89)",
        ),
        (
            "lldi r1, %-600, r2",
            "lldi -1 -600 r2\n       | -> load from -1 + -600 = -601 (with pc -601)",
        ),
        (
            "sti r2, r1, %600",
            "sti r2 -1 600\n       | -> store to -1 + 600 = 599 (with pc and mod 87)",
        ),
    ] {
        let log = lines(code, 4).join("\n") + "\n";
        assert!(log.starts_with(&format!("P    1 | {expected}\n")), "{code}: {log}");
    }
}

#[test]
fn an_instruction_logs_its_text_then_its_live_or_aff_then_its_advance() {
    assert_eq!(
        lines("live %-1 / ld %321, r2 / aff r2 / aff r0 / st r1, 1", 21)[..10],
        [
            "P    1 | live -1",
            "Player 1 (test) is said to be alive",
            "ADV 5 (0x0000 -> 0x0005) 01 ff ff ff ff ",
            "P    1 | ld 321 r2",
            "ADV 7 (0x0005 -> 0x000c) 02 90 00 00 01 41 02 ",
            "Aff: A",
            "ADV 3 (0x000c -> 0x000f) 10 40 02 ",
            "ADV 3 (0x000f -> 0x0012) 10 40 00 ",
            "P    1 | st r1 1",
            "ADV 5 (0x0012 -> 0x0017) 03 ff ff ff ff ",
        ]
    );
}

#[test]
fn a_taken_jump_has_no_advance_and_an_advance_is_not_wrapped() {
    let log = lines("ld %16777216, r2 / st r2, -9 / ld %0, r2 / zjmp %-21", 20);
    assert_eq!(log[6], "P    1 | zjmp -21 OK");
    assert!(log[8].starts_with("ADV 5 (0x0ffe -> 0x1003) 01 "), "{}", log[8]);
}

#[test]
fn deaths_come_newest_first_and_before_the_drop_of_the_period() {
    let code = format!("{} / fork %99", ["live %0"; 21].join(" / "));
    let log = lines(&code, 10);
    assert_eq!(log[1535..1537], ["It is now cycle 1536", "Cycle to die is now 1486"]);
    assert_eq!(
        log[log.len() - 2..],
        [
            "Process 2 hasn't lived for 2812 cycles (CTD 1486)",
            "Process 1 hasn't lived for 2812 cycles (CTD 1486)",
        ]
    );
}

#[test]
fn a_dump_has_rows_that_end_in_a_space() {
    let text = output(&[champion("live %-1")], 0, Some(0));
    let rows: Vec<_> = text.lines().skip(2).collect();
    assert_eq!(rows[0], format!("0x0000 : 01 ff ff ff ff {}", "00 ".repeat(59)));
    assert_eq!((rows.len(), &rows[63][..9]), (64, "0x0fc0 : "));
}
