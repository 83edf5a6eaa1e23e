//! `--compare` and `--tournament`.

use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::Folder;

#[test]
fn compare_accepts_a_right_log_and_places_a_wrong_one() {
    let folder = Folder::new();
    let log = folder.output("corewar -v 21 -s 1000 once.s idle.s");
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(log.as_bytes()).unwrap();
    folder.write("right.gz", gzip.finish().unwrap());
    for flags in ["", "-s 1000 "] {
        let report = folder.output(&format!("corewar {flags}--compare right.gz once.s idle.s"));
        assert!(report.starts_with("No difference") && report.contains("-v 21"), "{report}");
    }

    folder.write("wrong", log.replace("live -1", "live \x1b[1m1"));
    let outcome = folder.run("corewar --compare wrong once.s idle.s");
    assert_eq!(outcome.status, 1);
    for words in [
        "in cycle 35",
        "expected:     P    1 | live -1",
        "live \\u{1b}[1m1",
        "`live %-1` at 0x0007",
    ] {
        assert!(outcome.out.contains(words), "{words}: {}", outcome.out);
    }
    folder.assert_refuses("corewar --compare gone once.s", 1, "gone: ");
}

#[test]
fn a_tournament_prints_a_ranking_and_a_matrix() {
    let folder = Folder::new();
    folder.write("odd.s", ".name \"\x1b[2J\"\n.comment \"\"\naff r1\n");
    assert_eq!(
        folder.output("corewar --tournament --max-processes 99 odd.s bomb.s once.s"),
        "Rank  Wins  Losses  Unfinished  File    Name\n   \
            1     2       0           2  once.s  once\n   \
            2     0       2           2  odd.s   \\u{1b}[2J\n   \
            2     0       0           4  bomb.s  bomb\n\n\
         Each row against each column, as player 1 and then as player 2.\n\
         W won, L lost, ? had too many processes to finish.\n\n             \
         1  2  3\n \
         1  once.s  -- WW ??\n \
         2  odd.s   LL -- ??\n \
         3  bomb.s  ?? ?? --\n"
    );
    folder.assert_refuses("corewar --tournament once.s", 2, "at least 2");
}

#[test]
fn a_tournament_prints_versioned_json() {
    let output = Folder::new().output("corewar --tournament --json idle.s once.s");
    let results: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(results["version"], 1);
    assert_eq!(results["entrants"][1], json!({ "file": "once.s", "name": "once" }));
    let best = json!({ "entrant": 1, "rank": 1, "wins": 2, "losses": 0, "unfinished": 0 });
    assert_eq!(results["ranking"][0], best);
    assert_eq!(results["battles"][1]["players"], json!([1, 0]));
    assert_eq!(results["battles"][1]["winner"], 1);
}
