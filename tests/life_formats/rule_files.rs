//! Rule files in patterns and archives.

use std::io::{Cursor, Write};

use zeroplayer::life::format::{Format, ReadOptions, read_with, unpack};

use crate::{gzip, load, refusal, save, states, warnings};

/// Under it, a lone cell in state 1 takes the state `next`.
fn rule(next: u8) -> String {
    format!(
        "@RULE Tick\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\nvar a{{0,2}}\n1,a,0,0,0,{next}\n"
    )
}

const PATTERN: &str = "x = 1, y = 1, rule = Tick\nA!\n";

fn next_state(bytes: impl AsRef<[u8]>, own_rules: &[String]) -> u8 {
    let mut options = ReadOptions::default();
    options.rule_files = own_rules.to_vec();
    let loaded = read_with(bytes.as_ref(), &options).expect("the rule is there");
    loaded.universe.evolve().expect("it is small").get(0, 0)
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).expect("a new name");
        archive.write_all(bytes).expect("it is in memory");
    }
    archive.finish().expect("it is in memory").into_inner()
}

#[test]
fn the_nearest_file_gives_the_rule() {
    let users = [rule(3)];
    assert_eq!(next_state(PATTERN, &users), 3);
    assert_eq!(next_state(PATTERN.to_owned() + &rule(2), &users), 2);
    assert_eq!(
        next_state(format!("[code]{}[/code] runs [code]{PATTERN}[/code]", rule(2)), &users),
        2
    );
    let archive = zip(&[("a/p.rle", PATTERN.as_bytes()), ("b/Tick.rule", rule(2).as_bytes())]);
    assert_eq!(next_state(archive, &users), 2);
    assert!(refusal(rule(2)).contains("a rule file, not a pattern"));
    assert!(refusal(PATTERN.to_owned() + &rule(9)).contains("line 9"));
}

#[test]
fn a_saved_file_carries_its_rule() {
    let universe = load(PATTERN.to_owned() + &rule(2)).universe;
    for format in [Format::Rle, Format::Macrocell, Format::Life105, Format::Life106] {
        let again = load(save(&universe, format).0).universe;
        assert_eq!(
            (again.rule(), again.metadata()),
            (universe.rule(), universe.metadata()),
            "{format}"
        );
        assert_eq!(states(&again), states(&universe));
    }
    assert!(
        !save(&load("x = 1, y = 1, rule = WireWorld\nA!").universe, Format::Rle).0.contains('@')
    );
}

#[test]
fn an_archive_offers_its_patterns_and_nothing_else() {
    let archive = zip(&[
        ("README.txt", b"Try x = 3, y = 1 3o!"),
        ("__MACOSX/._a.rle", b"o!"),
        ("draw.lua", b"x = 1, y = 1\no!"),
        ("logo.png", b"\x89PNG\0\0\r"),
        ("notes.txt", b"Nothing here."),
        ("in/a.rle.gz", &gzip(b"2o!")),
        ("Tick.rule", rule(2).as_bytes()),
    ]);
    let contents = unpack(&archive).unwrap();
    let labels: Vec<_> = contents.patterns.iter().map(|entry| &entry.label).collect();
    assert_eq!(labels, ["in/a.rle.gz", "README.txt"]);
    assert_eq!(contents.rules[0].name(), Some("Tick"));
    assert_eq!(warnings(&load(&archive)), ["of the archive's 2 patterns, in/a.rle.gz was taken"]);
    assert!(refusal(&archive[..archive.len() / 2]).contains("zip archive cannot be read"));
    assert!(refusal(zip(&[("a.txt", b"Hello")])).contains("no pattern"));
    let lone_rule = unpack(rule(2).as_bytes()).unwrap();
    assert_eq!((lone_rule.patterns.len(), lone_rule.rules.len()), (0, 1));
}

#[test]
fn archives_have_limits() {
    let names: Vec<_> = (0..10_001).map(|number| format!("{number}/")).collect();
    let entries: Vec<_> = names.iter().map(|name| (&**name, &b""[..])).collect();
    assert!(refusal(zip(&entries)).contains("10,000 entries"));
    // The size that its directory states is enough for a refusal.
    let mut archive = zip(&[("a.rle", b"o!")]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[directory + 27] = 0x40;
    assert!(refusal(archive).contains("512 MiB once decompressed"));
}

#[test]
fn a_rule_answers_to_the_name_of_its_file() {
    let renamed = rule(2).replace("@RULE Tick", "@RULE Other");
    assert_eq!(
        next_state(zip(&[("p.rle", PATTERN.as_bytes()), ("a/Tick.rule", renamed.as_bytes())]), &[]),
        2
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("p.rle", PATTERN), ("Tick.rule", &renamed)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let universe = zeroplayer::life::Universe::load(folder.path().join("p.rle")).unwrap();
    assert_eq!(next_state(save(&universe, Format::Rle).0, &[]), 2);
}
