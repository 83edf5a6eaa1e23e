//! The names of rules, and the families that do not run.

use zeroplayer::life::Rule;
use zeroplayer::life::format::read;

use crate::{GLIDER, cells, load, refusal, warnings};

fn glider_in(rule: &str) -> String {
    format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!")
}

/// Whether they give the same cells from one soup. One rule can have several spellings.
fn act_alike(first: &Rule, second: &Rule) -> bool {
    let [first, second] = [first, second].map(|rule| {
        let mut soup =
            zeroplayer::life::search::SoupSymmetry::default().soup(rule, "a").expect("it fits");
        soup.advance(3u8).expect("it is small");
        soup
    });
    first.same_cells(&second)
}

#[test]
fn every_name_of_the_forums_is_its_rule_or_says_why_not() {
    for line in include_str!("../../src/life/rule/forum_names.tsv").lines() {
        let (name, spelling) = line.split_once('\t').unwrap();
        match (read(glider_in(name).as_bytes()), spelling.parse::<Rule>()) {
            (Ok(loaded), Ok(rule)) => {
                let own = loaded.universe.rule();
                let differs = *own != rule && !act_alike(own, &rule);
                assert_eq!(cells(&loaded.universe), GLIDER, "{name}");
                assert_eq!(warnings(&loaded).concat().contains(spelling), differs, "{name}");
                assert_eq!(differs, ["Bugs", "Majority"].contains(&name), "{name}");
            }
            (Err(error), Err(_)) => {
                assert!(error.to_string().ends_with("are not supported"), "{error}")
            }
            (opened, rule) => panic!("{name}: {opened:?}, {rule:?}"),
        }
    }
}

#[test]
fn a_name_keeps_its_signs_digits_and_blanks() {
    for (name, rule) in [
        ("Conway--", "B3/S2-ei3"),
        ("conway++:T9,9", "B3/S234c:T9,9"),
        ("replicator  2", "B1357/S02468"),
        ("Replicator 2History", "B1357/S02468History"),
        ("9:43 at Knight:P9,9", "237/34578/4:P9,9"),
        ("Day-and-Night", "B3678/S34678"),
        ("Brian’s Brain", "/2/3"),
    ] {
        for text in [glider_in(name), glider_in(name).replace('\n', " ")] {
            let universe = load(&text).universe;
            assert_eq!(
                (universe.rule().to_string(), cells(&universe).len()),
                (rule.into(), 5),
                "{text}"
            );
        }
    }
    for name in ["Seeds 2", "Conway+", "HighLife-", "Life A", "Replicator 3"] {
        assert!(
            refusal(glider_in(name)).contains(&format!("\"{name}\": no rule of that name")),
            "{name}"
        );
    }
    assert!(refusal(glider_in("BOATLIFE")).contains("BoatLife or boatLife"));
    assert_eq!(cells(&load("x = 13, y = 1, rule = B3/S23 12\nbo!").universe), [(12, 0)]);
}

#[test]
fn a_rule_file_comes_before_a_name() {
    for name in ["Sand", "Bugs", "SimpleHistory"] {
        let table = "@TABLE\nn_states:9\nneighborhood:Moore\nsymmetries:none";
        let loaded = load(format!("{}\n@RULE {name}\n{table}", glider_in(name)));
        assert_eq!((loaded.universe.rule().states(), warnings(&loaded)), (9, vec![]));
    }
}

#[test]
fn a_family_that_does_not_run_is_named() {
    for (rule, family) in [
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T8,8", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("Critters", "Margolus"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "PCA"),
        ("B4/S345L", "triangular"),
        ("345/4x/5LV", "triangular"),
        ("B4/S345L/5", "triangular"),
        ("B1/S12HT", "tripod"),
        ("B2o/S2-p34HHistory", "isotropic hexagonal"),
        ("HexLife", "isotropic hexagonal"),
        ("Hex Life", "isotropic hexagonal"),
        ("B3/S23|HighLife", "alternating"),
        ("W45", "odd Wolfram"),
        ("g4r2b4b0a00s406891z", "Catagolue"),
        ("r5b34t45s34t58", "Catagolue"),
        ("R2,C2,S1-2,B2-4,NFE4", "corners"),
        ("b3s23d", "deficient"),
        ("B3/S23/F1/K2/L3", "BSFKL"),
    ] {
        let said = refusal(glider_in(rule));
        assert!(said.contains(family) && said.ends_with("are not supported"), "{said}");
    }
}
