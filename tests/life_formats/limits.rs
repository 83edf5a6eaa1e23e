//! Tiny files that stand for huge patterns, and the limits on files.

use std::fmt::Write;

use zeroplayer::life::format::{Format, WriteError, write};
use zeroplayer::life::{BigInt, BigUint, Universe};

use crate::{gzip, load, refusal, save, warnings};

const LISTING_FORMATS: [Format; 6] =
    [Format::Rle, Format::Cells, Format::Life105, Format::Life106, Format::Matrix, Format::Apgcode];

/// A macrocell file for a square of side `2^level`, with one cell in each 8x8.
fn lattice(level: u32) -> String {
    (4..=level).fold("[M2]\n*$\n".to_owned(), |mut text, level| {
        writeln!(text, "{level} {0} {0} {0} {0}", level - 3).expect("it is in memory");
        text
    })
}

fn assert_refused(universe: &Universe, format: Format) {
    let mut text = Vec::new();
    let error = write(universe, format, &mut text).expect_err("it is too large");
    assert!(
        matches!(error, WriteError::TooLarge(_)) && error.to_string().contains(".mc"),
        "{error}"
    );
    assert!(text.is_empty(), "{format} was begun");
}

#[test]
fn a_vast_macrocell_stays_a_tree() {
    let universe = load(lattice(53)).universe;
    assert_eq!(universe.population(), BigUint::from(1u8) << 100);
    LISTING_FORMATS.into_iter().for_each(|format| assert_refused(&universe, format));
    let again = load(save(&universe, Format::Macrocell).0).universe;
    assert_eq!((again.population(), again.bounds()), (universe.population(), universe.bounds()));
}

#[test]
fn far_corners_cost_nothing_where_the_format_can_skip() {
    let text = "#CXRLE Pos=-2147483648,-2147483648\no4294967294bo4294967295$o4294967294bo!";
    let universe = load(text).universe;
    for format in [Format::Rle, Format::Life105, Format::Life106, Format::Macrocell] {
        let text = save(&universe, format).0;
        let again = load(&text).universe;
        assert!(text.len() < 4000, "{format}");
        assert_eq!(
            (again.population(), again.get(i32::MAX.into(), i32::MIN.into())),
            (4u8.into(), 1)
        );
    }
    for format in [Format::Cells, Format::Matrix, Format::Apgcode] {
        assert_refused(&universe, format);
    }
}

#[test]
fn a_huge_run_is_read_without_listing_it() {
    let universe = load("1000000000000000000o!").universe;
    assert_eq!(universe.population(), BigUint::from(10u8).pow(18));
    assert_refused(&universe, Format::Rle);
    assert_refused(&load("x = 1, y = 1, rule = Life:T2000000000\no!").universe, Format::Matrix);
}

#[test]
fn a_position_may_be_beyond_64_bits() {
    let far = BigInt::from(10u8).pow(50);
    let universe = load(format!("#CXRLE Pos=-{far},{far}\no!")).universe;
    let again = load(save(&universe, Format::Rle).0).universe;
    assert_eq!(again.bounds().map(|area| (area.left, area.top)), Some((-far.clone(), far)));
    assert_refused(&universe, Format::Life106);
}

#[test]
fn each_limit_is_named() {
    let layered = (0..4).fold(b"o!".to_vec(), |bytes, _| gzip(&bytes));
    assert!(refusal(layered).contains("more than 3 times"));
    for (text, limit) in [
        ("1000000000000000001b!".to_owned(), "10^18"),
        ("99999999999999999999999999o!".to_owned(), "10^18"),
        ("999999999999999999$".repeat(2), "10^18"),
        ("#Life 1.06\n0 -9223372036854775808".to_owned(), "10^18"),
        ("#Life 1.05\n#P 9223372036854775807 0\n**".to_owned(), "10^18"),
        (lattice(1025), "1024"),
        (format!("x = 1, y = 1, rule = B{}\no!", "3".repeat(16_000)), "16000 characters"),
        (format!("#CXRLE Pos=0,1{}\no!", "0".repeat(400)), "2^1024"),
        (format!("#CXRLE Gen={}\no!", "9".repeat(100_001)), "100,000 digits"),
    ] {
        assert!(refusal(&text).contains(limit), "{}", refusal(&text));
    }
}

#[test]
fn a_gzip_bomb_is_stopped() {
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(513);
    assert!(refusal(bomb).contains("512 MiB once decompressed"));
}

#[test]
fn floods_of_lines_give_few_warnings() {
    let repeats = load(format!("#N a\n#R B3/S23\n#S 5\n{}", "1 1\n".repeat(1001)));
    assert_eq!(warnings(&repeats)[20..], ["line 25: this cell is repeated, as are 979 more"]);
    let comments = load("#C\n".repeat(100_002) + "o!");
    assert_eq!(comments.universe.metadata().comments.len(), 100_000);
    assert_eq!(comments.warnings[0].line(), Some(100_001));
}

#[test]
fn a_line_of_very_many_keys_is_read_in_one_go() {
    let text = format!(
        "#CXRLE {}\nx = 1, y = 1 {}\no!",
        "Gen=7 ".repeat(100_000),
        "rule=/2 ".repeat(2000)
    );
    let universe = load(text).universe;
    assert_eq!((universe.generation(), &*universe.rule().to_string()), (&7u8.into(), "B2/S"));
}

#[test]
fn the_deepest_tree_is_read_and_written() {
    let universe = load(lattice(1022)).universe;
    assert_eq!(load(save(&universe, Format::Macrocell).0).universe.bounds(), universe.bounds());
}
