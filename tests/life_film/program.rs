use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::{TempDir, tempdir};

use crate::Played;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

fn folder() -> TempDir {
    let folder = tempdir().expect("a folder");
    fs::write(folder.path().join("file.rle"), GLIDER).expect("a file");
    folder
}

/// The exit status, standard output and standard error.
fn life_gif(folder: impl AsRef<Path>, arguments: &str) -> (i32, Vec<u8>, String) {
    let mut command = cargo_bin_cmd!("life_gif");
    let output = command.current_dir(folder).args(arguments.split(' ')).output().expect("a run");
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    (output.status.code().expect("a status"), output.stdout, errors)
}

#[test]
fn extensions_are_added_and_a_short_delay_is_explained() {
    let folder = folder();
    let (status, _, errors) = life_gif(&folder, "file 0 0 20 20 100 1 1 1 out");
    assert!(status == 0 && errors.contains("20 ms is written"), "{errors}");
    let played = Played::from(&fs::read(folder.path().join("out.gif")).unwrap());
    assert_eq!((played.size, played.delays), ((21, 21), vec![2; 100]));
}

#[test]
fn rows_come_before_columns_and_may_be_negative() {
    let folder = folder();
    let (status, _, errors) = life_gif(&folder, "file.rle -1 -2 2 3 2 1 4 50 a.gif");
    assert_eq!((status, errors.as_str()), (0, ""));
    let played = Played::from(&fs::read(folder.path().join("a.gif")).unwrap());
    assert_eq!(played.text(0), "...... ...#.. ....#. ..###.");
    assert_eq!(played.text(1), "...... ...... ....#. .....#");
}

#[cfg(unix)]
#[test]
fn the_gif_can_go_to_standard_output() {
    let folder = folder();
    let (_, gif, _) = life_gif(&folder, "file 0 0 2 2 1 1 1 50 /dev/stdout");
    assert_eq!(Played::from(&gif).text(0), ".#. ..# ###");
}

#[test]
fn a_refusal_names_its_cause_and_leaves_every_file_alone() {
    let folder = folder();
    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1, rule = B9\no!").unwrap();
    fs::write(folder.path().join("out.gif"), "old").unwrap();
    for (arguments, expected_status, cause) in [
        ("missing 0 0 9 9 5 1 1 50 out", 1, "missing"),
        ("bad 0 0 9 9 5 1 1 50 out", 1, "bad.rle: line 1"),
        ("file 0 0 9 9 5 1 1 50 nowhere/out", 1, "nowhere"),
        ("file 0 0 9 9 5 1 1 50 file.rle", 1, "replace one of the inputs"),
        ("file 0 0 9 9 5 1 1 50 x.mp4", 2, "another format's extension"),
        ("file 0 0 9 9 5 1 1 50", 2, "<GIF>"),
        ("file 0 0.5 9 9 5 1 1 50 out", 2, "<LEFT>"),
        ("file 0 0 9 9 0 1 1 50 out", 2, "<FRAMES>"),
        ("file 0 0 9 9 5 0 1 50 out", 2, "zoom must be"),
        ("file 0 0 9 9 5 -2 1 50 out", 2, "zoom must be"),
        ("file 0 0 9 9 5 NaN 1 50 out", 2, "zoom must be"),
        ("file 0 0 9 9 5 1 -1 50 out", 2, "<SPEED>"),
        ("file 0 0 9 9 5 1 1 -5 out", 2, "delay must be"),
        ("file 0 0 9 9 5 1 1 700000 out", 2, "delay must be"),
        ("file 0 0 0 65535 5 1 1 50 out", 2, "65535 pixels across"),
        ("file 0 0 9 99999999999999999999999 5 1 1 50 out", 2, "65535 pixels across"),
        ("file 0 0 9 9 5 1e300 1 50 out", 2, "65535 pixels across"),
        ("file 0 0 19999 19999 5 1 1 50 out", 2, "20000 x 20000 pixels"),
        ("file 0 0 9 9 99999999999 1 1 50 out", 2, "1000000 frames"),
        ("file 0 0 9999 9999 1000 1 1 50 out", 2, "pixels in all"),
    ] {
        let (status, output, errors) = life_gif(&folder, arguments);
        assert!(errors.contains(cause) && output.is_empty(), "{arguments}: {errors}");
        assert_eq!(status, expected_status, "{arguments}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("out.gif")).unwrap(), "old");
    assert_eq!(fs::read_to_string(folder.path().join("file.rle")).unwrap(), GLIDER);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn options_choose_the_colours_the_bounds_and_the_length() {
    let folder = folder();
    let play = |options: &str| {
        assert_eq!(life_gif(&folder, &format!("file 0 0 0 0 41 1 1 50 out {options}")).2, "");
        Played::from(&fs::read(folder.path().join("out.gif")).unwrap())
    };
    let cells = |film: &Played, frame| film.text(frame).matches('#').count();
    let bounded = play("--auto-bounds");
    assert_eq!((bounded.pictures.len(), cells(&bounded, 0), cells(&bounded, 40)), (41, 5, 5));
    let looped = play("--auto-bounds --perfect-loop");
    assert_eq!((looped.pictures.len(), cells(&looped, 0), cells(&looped, 3)), (4, 5, 5));
    assert_eq!(play("--theme Blueprint").pictures[0], [[0x12, 0x3a, 0x6b]]);
}

#[test]
fn the_edges_may_come_in_either_order() {
    let folder = folder();
    let [down, up] = ["-1 -2 7 9", "7 9 -1 -2"].map(|edges| {
        assert_eq!(life_gif(&folder, &format!("file {edges} 5 1 1 50 out")).0, 0);
        fs::read(folder.path().join("out.gif")).unwrap()
    });
    assert_eq!(down, up);
}

#[test]
fn the_examples_in_the_help_work() {
    let folder = folder();
    let help = String::from_utf8(life_gif(&folder, "--help").1).unwrap();
    let examples: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("  life_gif ")).collect();
    assert_eq!(examples.len(), 4);
    for example in examples {
        let file = Path::new(example.split(' ').next().unwrap()).with_extension("rle");
        fs::copy(crate::library_path(file.to_str().unwrap()), folder.path().join(file)).unwrap();
        let (status, _, errors) = life_gif(&folder, example);
        assert_eq!((status, errors.as_str()), (0, ""), "{example}");
    }
}
