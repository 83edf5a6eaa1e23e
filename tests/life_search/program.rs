use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::cargo::{cargo_bin, cargo_bin_cmd};
use serde_json::{Value, json};
use tempfile::tempdir;

/// The exit status, standard output and standard error.
fn life(folder: impl AsRef<Path>, arguments: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("life")
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .expect("a run");
    let text = |bytes| String::from_utf8(bytes).expect("text");
    (output.status.code().expect("a status"), text(output.stdout), text(output.stderr))
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).expect("JSON")
}

#[test]
fn a_search_prints_its_census() {
    let census = json(&life(".", "--search 2 --seed zeroplayer_ --from 1 --json").1);
    let head = ["version", "rule", "symmetry", "soups", "unsettled"].map(|key| &census[key]);
    assert_eq!(json!(head), json!([1, "B3/S23", "C1", 2, []]));
    let samples = ["zeroplayer_1", "zeroplayer_2"];
    assert_eq!(
        census["objects"][0],
        json!({"apgcode": "xp2_7", "name": "blinker", "count": 10, "samples": samples})
    );
    assert!(life(".", "--search 2 --from 1").1.contains("10 blinker  xp2_7"));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let [one, five] =
        [1, 5].map(|n| life(".", &format!("--search 400 --rule HighLife --json --threads {n}")));
    assert!(one.0 == 0 && one == five);
}

#[test]
fn an_explosive_rule_is_reported_with_its_seeds() {
    for (rule, least) in [
        ("B2/S", 12),
        ("B34/S34", 12),
        ("12/23/3", 12),
        ("/2/3", 8),
        ("R2,C0,S2-9,B2-5", 16),
        ("R500,C0,S1-9999,B1-999", 16),
    ] {
        let (status, output, errors) = life(".", &format!("--search 100 --rule {rule} --json"));
        assert!(status == 1 && errors.contains(&format!("{rule} is explosive")), "{errors}");
        assert!((least..=16).contains(&json(&output)["unsettled"].as_array().unwrap().len()));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let folder = tempdir().unwrap();
    let save = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let first = life(".", "--search 3 --json").1;
    save("a", &first);
    save("b", &life(".", "--search 3 --from 2 --json").1);
    save("c", &life(".", "--search 3 --from 3 --rule B36/S23 --json").1);
    save("d", &life(".", "--search 3 --from 3 --symmetry d8_1 --json").1);
    save("cut", &first[..100]);
    save("later", &first.replace("\"version\": 1", "\"version\": 3"));
    for (arguments, status, cause) in [
        ("--merge a b", 1, "b: the seeds zeroplayer_0 to zeroplayer_2 overlap"),
        ("--merge a a", 1, "overlap"),
        ("--merge a c", 1, "B36/S23 with symmetry C1 cannot be added"),
        ("--merge a d", 1, "symmetry D8_1 cannot be added"),
        ("--merge a cut", 1, "cut: EOF"),
        ("--merge later", 1, "version"),
        ("--merge missing", 1, "missing"),
        ("--search 5 --rule B03/S23", 2, "B0"),
        ("--search 5 --rule B3/S23:T50,50", 2, "leave out the grid"),
        ("--search 5 --rule WireWorld", 2, "Generations or Larger than Life"),
        ("--search 5 --symmetry C3", 2, "C2_4"),
        ("--search 5 --from 2^53", 2, "2^53"),
        ("--seed x", 2, "--search"),
    ] {
        let outcome = life(&folder, arguments);
        assert!(
            outcome.0 == status && outcome.1.is_empty() && outcome.2.contains(cause),
            "{arguments}: {outcome:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_search_prints_what_it_has_counted() {
    let mut command = Command::new(cargo_bin!("life"));
    let child = command
        .args(["--search", "1e12", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // A tenth of a second of its own time is long after it has begun to listen for signals.
    let ticks = || {
        fs::read_to_string(format!("/proc/{}/stat", child.id()))
            .unwrap()
            .split(' ')
            .nth(13)
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    while ticks() < 10 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    let census: zeroplayer::life::search::Census = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.code() == Some(130) && census.soups() > 0);
}

#[test]
fn a_merge_names_the_gaps_between_ranges() {
    let folder = tempdir().unwrap();
    let part = |from| life(".", &format!("--search 10 --seed s --from {from} --json")).1;
    fs::write(folder.path().join("two"), part(0) + &part(40)).unwrap();
    fs::write(folder.path().join("one"), part(10)).unwrap();
    fs::write(folder.path().join("none"), "").unwrap();
    let (status, output, errors) = life(&folder, "--merge two one none");
    assert!(status == 0 && output.starts_with("Soups: 30 "), "{output}");
    assert!(errors.contains("20 soups are missing") && errors.contains("s20 to s39"), "{errors}");
    assert!(errors.contains("none: the file is empty"), "{errors}");

    fs::write(folder.path().join("rest"), part(30) + &part(20)).unwrap();
    assert_eq!(life(&folder, "--merge two one rest"), life(".", "--search 50 --seed s"));
}
