//! No false success, and no input lost to its own result.

use std::process::Stdio;

use crate::{Folder, GLIDER};

#[test]
fn less_never_replaces_the_input() {
    let folder = Folder::new();
    for (text, options) in [
        ("x = 30, y = 1\n30o!", "--rule B3/S23:T10,10"),
        ("x = 30, y = 1\n30o!", "--size 10x10"),
        ("x = 2, y = 1, rule = LifeHistory\nAD!", "--rule B3/S23"),
        ("x = 2, y = 1, rule = /2/3\nAB!", "--format life106"),
        ("x = 2, y = 1, rule = B36/S23\n2o!", "--format cells"),
        ("x = 2, y = 1, rule = B3/S23:T9,9\n2o!", "--format cells"),
        ("[code]2o![/code][code]3o![/code]", ""),
    ] {
        folder.write("a", text);
        for outcome in [
            folder.run(&format!("a {options} -o ./a")),
            folder.run_with_input(&format!("a {options}"), "dump a\n"),
        ] {
            assert_eq!((outcome.status, &*folder.read("a")), (1, text), "{options}");
            assert!(outcome.errors.contains("save under another name"), "{}", outcome.errors);
        }
        folder.output(&format!("a {options} -o b"));
    }
    folder.output("glider.rle --rule LifeHistory -i 4 -o glider.rle");
    let marked = folder.read("glider.rle");
    folder.output("glider.rle -o glider.rle");
    assert!(marked.contains('B') && folder.read("glider.rle") == marked, "{marked}");
}

#[test]
fn a_script_with_a_failed_tick_saves_nothing() {
    let folder = Folder::new();
    for command in ["tick 1O0", "tikc 100", "tick 2^1021"] {
        let outcome =
            folder.run_with_input("glider.rle", &format!("{command}\ntick\ndump r.rle\n"));
        assert_eq!((outcome.status, folder.path("r.rle").exists()), (1, false), "{command}");
    }
    assert!(folder.output("glider.rle -i 2^1020+2^1019").contains("Gen=168"));
}

#[test]
fn a_closed_output_does_not_skip_a_dump() {
    let folder = Folder::new();
    folder.write("script", "tick 4\nhelp\ndump r.rle\ndump s.rle\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let script = Stdio::from(std::fs::File::open(folder.path("script")).unwrap());
    assert!(folder.command("glider.rle").stdin(script).stdout(writer).status().unwrap().success());
    assert!(folder.read("s.rle").contains("Gen=4"));
}

#[test]
fn life_106_keeps_only_its_own_descriptions() {
    let folder = Folder::new();
    folder.write("a.rle", "#O Guy, 1969\n#C Period 4\no!");
    let outcome = folder.run("a.rle -o a.lif");
    assert!(
        outcome.errors.contains("leaves out the author and the comments"),
        "{}",
        outcome.errors
    );
    assert_eq!(folder.read("a.lif"), "#Life 1.06\n#R B3/S23\n0 0\n");
    folder.write("b.lif", "#Life 1.06\n#D Period 4\n#R B3/S23\n0 0\n");
    assert_eq!(folder.output("b.lif -i 0"), folder.read("b.lif"));
}

#[test]
fn rule_files_are_found_beside_the_pattern_and_then_in_folders() {
    let folder = Folder::new();
    let rule = |next| {
        format!(
            "@RULE Tick\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{next}"
        )
    };
    folder.write("a.rle", "x = 1, y = 1, rule = Tick\nA!");
    let outcome = folder.run("a.rle -i 1");
    assert!(outcome.status == 1 && outcome.errors.contains("its .rule file"), "{}", outcome.errors);
    std::fs::create_dir(folder.path("rules")).unwrap();
    folder.write("rules/Tick.rule", &rule(3));
    assert!(folder.output("a.rle -i 1 --rules . --rules rules").contains("\nC!\n\n@RULE Tick"));
    assert!(folder.output("glider.rle -i 0 --rule Tick --rules rules").contains("@RULE Tick"));
    folder.write("Tick.rule", &rule(2));
    assert!(folder.output("a.rle -i 1 --rules rules").contains("\nB!"));
    assert_eq!(folder.run("a.rle -i 1 --rules absent").status, 2);
}

#[cfg(unix)]
#[test]
fn a_dash_is_standard_input() {
    assert_eq!(Folder::new().run_with_input("- -i 0", GLIDER).out, GLIDER);
}

#[cfg(unix)]
#[test]
fn the_owner_is_kept_and_the_folder_is_blamed() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = Folder::new();
    // Only root can give a file away; anybody else's stays their own.
    let _ = chown(folder.path("glider.rle"), Some(4321), Some(4321));
    let owner = || folder.path("glider.rle").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    folder.output("glider.rle -i 4 -o glider.rle");
    assert_eq!(owner(), before);
    assert!(folder.run("glider.rle -o absent/a.rle").errors.contains("in the folder \"absent\""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_save_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write("line.rle", "200000000o!");
    folder.write("old.cells", "OO");
    let mut child = folder.command("line.rle -o old.cells").spawn().unwrap();
    let counters = format!("/proc/{}/io", child.id());
    while std::fs::read_to_string(&counters).is_ok_and(|text| text.contains("wchar: 0\n")) {
        std::thread::yield_now();
    }
    assert_eq!(child.kill().and_then(|()| child.wait()).unwrap().code(), None);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 3);
    assert_eq!(folder.read("old.cells"), "OO");
}

#[test]
#[ignore = "needs script"]
fn escapes_never_reach_a_terminal() {
    let folder = Folder::new();
    folder.write("evil.rle", "#N \x1b]0;title\x07\no!");
    for output in ["-", "/dev/stdout", "/dev/tty"] {
        let command = format!("'{}' evil.rle -o {output}", env!("CARGO_BIN_EXE_life"));
        let mut script = std::process::Command::new("script");
        script.args(["-qec", &command, "/dev/null"]).current_dir(&folder.0).stdin(Stdio::null());
        let shown = String::from_utf8(script.output().unwrap().stdout).unwrap();
        assert!(shown.contains("#N \\u{1b}]0;title\\u{7}"), "{shown:?}");
    }
}
