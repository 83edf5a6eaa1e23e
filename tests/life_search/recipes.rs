//! The manual's recipes for many machines, run as they are printed but for their size.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

use assert_cmd::cargo::cargo_bin;
use tempfile::tempdir;
use zeroplayer::life::search::Census;

/// The block of commands that has `word` in it.
fn recipe(word: &str) -> &'static str {
    let mut blocks = include_str!("../../docs/search.md").split("\n\n");
    blocks.find(|block| block.starts_with("    ") && block.contains(word)).expect("a recipe")
}

fn run(script: &str, folder: &Path) -> String {
    let programs = cargo_bin!("life").parent().expect("a folder").display();
    let stand_ins = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/life_search/stand-ins");
    let output = Command::new("sh")
        .args(["-ec", script])
        .env_clear()
        .env("PATH", format!("{programs}:{stand_ins}:{}", env!("PATH")))
        .envs([("HOME", folder), ("TMPDIR", folder)])
        .current_dir(folder)
        .output()
        .expect("a shell");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).expect("text")
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_brings_every_machines_soups_home() {
    let root = tempdir().unwrap();
    let [home, alpha, beta] = ["home", "alpha", "beta"].map(|name| root.path().join(name));
    [&home, &alpha, &beta].into_iter().try_for_each(fs::create_dir).unwrap();
    fs::write(home.join("machines"), "1/alpha\n1/beta\n").unwrap();
    let merged = run(&recipe("parallel").replace("000000", "0"), &home);
    assert_eq!(merged, run("life --search 1000 --seed mine_", &home));
    assert!(alpha.join("visited").exists() && beta.join("visited").exists());
}

#[test]
fn slurm_keeps_what_was_counted_by_the_time_limit() {
    let folder = tempdir().unwrap();
    let wait = "until [ $(ls | grep -c ^ended-) = 2 ]; do sleep 0.1; done";
    run(&format!("{}\n{wait}", recipe("sbatch").replace("0-99", "0-2")), folder.path());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let census: Census = serde_json::from_str(&read("all.json")).unwrap();
    let starts = census.ranges().iter().map(|range| range.from);
    let tasks: Vec<u64> = starts.filter(|from| from % 100_000_000 == 0).collect();
    assert_eq!(tasks, [0, 100_000_000, 200_000_000]);
    assert!(read("all.log").contains("to mine_99999999\n"), "{}", read("all.log"));
}
