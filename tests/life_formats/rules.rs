//! The spellings of rules and grids.

use zeroplayer::life::{Grid, Neighbourhood, Rule};

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn spellings_become_canonical() {
    let life_with_padding = format!("{LIFE_AS_MAP}==");
    let table: &[(&str, &[&str])] = &[
        ("B3/S23", &["b3/s23", "b3s23", "S23/B3", "s23b3", "B3/S32", "23/3", "B3 S23", "B33_S232"]),
        ("B3/S23", &["Life", "23/3/2", "B3/S23:T0,0", "B3/23"]),
        ("B3/S23", &[LIFE_AS_MAP, &life_with_padding, "B3aceijknqry/S2aceikn3"]),
        ("B23/S3", &["3/23"]),
        ("B2/S", &["B2", "/2", "B2S"]),
        ("B/S", &["/", "B/S"]),
        ("B0123478/S01234678", &["01234678/0123478"]),
        ("B2/S013V", &["b2/s013v", "013/2V"]),
        ("B245/S3H", &["B245/S3h"]),
        ("B2-a/S12", &["B2ceikn/S12", "b2-a_s12", "B2NKIEC/S12"]),
        ("B2ace/S", &["B2-ikn/S"]),
        ("B3/S2-i34q", &["tlife"]),
        ("345/2/4", &["B2/S345/4", "B2/S345/C4", "g4b2s345", "B2S345/G4"]),
        ("/2/3", &["B2/S/3", "Brian's Brain", "BriansBrain", "brian’s_brain"]),
        ("B3678/S34678:T9,9", &["Day & Night:T9", "DayAndNight:T9", "day-night:T9"]),
        ("B36/S125", &["2x2", "2×2"]),
        ("12/34/256H", &["12/34H/256", "B34/S12/C256H"]),
        ("MAPAQIDBA", &["mapAQIDBA=="]),
        ("MAPAQIDBAHistory", &["MAPAQIDBA==history"]),
        ("LifeHistory", &["B3/S23History", "life history", "23/3HISTORY"]),
        ("B36/S23Super:T31,20", &["HighLifeSuper:t31,20"]),
        ("LifeInvestigator", &["StateInvestigator", "b3s23investigator"]),
        ("W110:P9,9", &["w110:p9"]),
        ("MAPAQ/DBA/5", &["MAPAQ/DBA==/5"]),
        ("B36/S23:T31,20", &["23/36 : T31, 20", "B36/S23:T31+31,20"]),
        ("B3/S23:P7,7", &["Life:P7"]),
        ("B3/S23:T0,9", &["Life:T0,9"]),
        ("B3/S23:T10-3,8", &["Life:T10-13,8"]),
        ("B3/S23:K6,4*", &["Life:K6,4"]),
        ("B3/S23:K6*+1,4", &["Life:K6*+3,4", "Life:K6*-1,4"]),
        ("B3/S23:K5*,4", &["Life:K5*+1,4"]),
        ("B3/S23:K6*,4", &["Life:K6*+12,4"]),
        ("B3/S23:C6,4", &["Life:c6,4"]),
        ("B3/S23:S2000000000", &["Life:s2000000000"]),
    ];
    for &(canonical, spellings) in table {
        for spelling in spellings {
            let rule: Rule = spelling.parse().unwrap();
            assert_eq!(rule.to_string(), canonical, "{spelling}");
            assert_eq!(canonical.parse(), Ok(rule), "{spelling}");
        }
    }
}

#[test]
fn other_rules_are_refused_by_name() {
    for (text, cause) in [
        ("", "missing"),
        ("Codd", ".rule file"),
        ("B03/S23Investigator", "without B0"),
        ("LifeHistoryHistory", ".rule file"),
        ("W111", "odd Wolfram rules"),
        ("W256", "even number"),
        ("23", "one list of births"),
        ("B3/B4", "one list of births"),
        ("B9/S23", "9 of its 8"),
        ("B5/S2V", "5 of its 4"),
        ("B2z/S23", "no arrangement 2z"),
        ("B2-/S23", "'-'"),
        ("B3/S23!", "'!'"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("B2a/S2V", "together with"),
        ("345/2/257", "2 to 256"),
        ("345/2/1", "2 to 256"),
        ("345/02/4", "B0"),
        ("345/2/4History", "two-state"),
        ("MAPAQID", "base64"),
        ("MAPAQID?A", "base64"),
        ("B3/S23:X5", "P, T, K, C or S"),
        ("B3/S23:T5,", "size"),
        ("B3/S23:T2000000001,5", "at most"),
        ("B3/S23:T5+1,5+1", "one axis"),
        ("B3/S23:T5+1,0", "tube"),
        ("B3/S23:P5+1,5", "shifted"),
        ("B3/S23:T5*,5", "Klein"),
        ("B3/S23:K4*,4*", "one twisted side"),
        ("B3/S23:K4+1,4*", "twisted side"),
        ("B3/S23:C0,4", "side of 0"),
        ("B3/S23:S4,5", "square"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{text}\"")) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_rule_tells_its_parts() {
    let rule: Rule = "12/34/5H:T0,9".parse().unwrap();
    assert_eq!((rule.states(), rule.neighbourhood()), (5, Neighbourhood::Hexagonal));
    assert_eq!(rule.grid().map(|grid| (grid.width(), grid.height())), Some((None, Some(9))));
    assert!(Grid::torus(0, 0).is_err() && Grid::plane(u32::MAX, 1).is_err());
}

#[test]
fn every_name_gives_its_rule() {
    assert!(Rule::named().count() > 50);
    for named in Rule::named() {
        assert_eq!(named.name.parse::<Rule>().unwrap().to_string(), named.rule);
    }
}

#[test]
fn a_hexagonal_map_orders_its_cells_as_golly_does() {
    // Only bit 64 is set: a birth from the first cell of the order alone.
    for (rule, parent) in
        [("MAPAAAAAAAAAACAAAAAAAAAAA", (0, 1)), ("MAPAAAAAAAAAACAAAAAAAAAAA/3", (-1, -1))]
    {
        let parsed: Rule = rule.parse().unwrap();
        assert_eq!(parsed.next_state(false, (0, 0), |x, y| u8::from((x, y) == parent)), 1);
        assert_eq!(parsed.to_string(), rule);
    }
}
