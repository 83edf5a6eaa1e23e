//! Running, converting and identifying.

use crate::{Folder, GLIDER};

#[test]
fn it_runs_and_saves_in_silence() {
    let folder = Folder::new();
    let outcome = folder.run("--input glider.rle --iterations 4 --output out.rle");
    assert_eq!((outcome.status, &*outcome.out, &*outcome.errors), (0, "", ""));
    assert_eq!(folder.read("out.rle"), format!("#CXRLE Pos=1,1 Gen=4\n{GLIDER}"));
    let far = folder.output("-I out.rle -i 2^100");
    assert!(far.contains(&format!("Pos={0},{0} ", (1u128 << 98) + 1)), "{far}");
}

#[test]
fn the_format_follows_the_option_then_the_extension_then_the_input() {
    let folder = Folder::new();
    folder.write("plain.txt", "!Name: Glider\n.O\n..O\nOOO\n");
    for (output, start) in [
        ("a.rle", "#N Glider"),
        ("a.cells", "!Name"),
        ("a.lif", "#Life 1.06"),
        ("a.LIFE", "#Life 1.06"),
        ("a.mc", "[M2]"),
        ("a.txt", "!Name"),
        ("a", "!Name"),
        ("b.lif --format life105", "#Life 1.05"),
        ("b.txt --format matrix", "3 3"),
        ("c.txt --format apgcode", "xq4_153"),
    ] {
        folder.output(&format!("-I plain.txt -i 0 -o {output}"));
        assert!(folder.read(output.split(' ').next().unwrap()).starts_with(start), "{output}");
    }
    folder.output("-I plain.txt -i 0 -o a.mc.gz");
    assert!(std::fs::read(folder.path("a.mc.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_eq!(folder.output("-I a.mc.gz -i 0"), folder.read("a.mc"));
}

#[test]
fn a_rule_option_keeps_the_grid_and_rescues_an_unknown_name() {
    let folder = Folder::new();
    folder.write("named.rle", "x = 1, y = 1, rule = MyLife:T8,8\no!");
    assert_eq!(folder.run("named.rle -i 0").status, 1);
    for (option, rule) in [("23/36", "B36/S23:T8,8"), ("B2/S:P5", "B2/S:P5,5"), ("B2/S:T0", "B2/S")]
    {
        let text = folder.output(&format!("named.rle -i 0 --rule {option}"));
        assert!(text.contains(&format!("rule = {rule}\n")), "{text}");
    }
}

#[test]
fn a_size_option_wraps_cells_onto_a_torus() {
    let folder = Folder::new();
    folder.write("far.lif", "#Life 1.06\n#N a\n#R B3/S23\n-1 0\n12 7\n");
    folder.write("far.rle", "#CXRLE Pos=-6,0\nx = 0, y = 0\no1000000000002bo7$o!");
    let cells = |file| {
        let outcome = folder.run(&format!("{file} -i 0 --size 10x6 --format life106"));
        assert_eq!(outcome.errors, "");
        outcome.out.split_once("#S 10 6\n").unwrap().1.to_owned()
    };
    assert_eq!(cells("far.lif"), "9 0\n2 1\n");
    assert_eq!(cells("far.rle"), "2 3\n9 3\n9 4\n");
    let [start, lap] =
        [0, 32].map(|n| folder.output(&format!("glider.rle --size 8x8 -i {n} --format life106")));
    assert_eq!(start, lap);
}

#[test]
fn warnings_name_the_file_and_the_run_goes_on() {
    let folder = Folder::new();
    folder.write("cut.rle", "x = 3, y = 1, rule = B36/S23\n3o");
    let outcome = folder.run("cut.rle -i 1 -o out.cells");
    assert_eq!((outcome.status, &*folder.read("out.cells")), (0, "O\nO\nO\n"));
    assert!(
        outcome.errors.starts_with("warning: cut.rle: line 2: the final !"),
        "{}",
        outcome.errors
    );
    assert!(outcome.errors.contains("warning: out.cells: the plaintext format holds no rule"));
}

#[test]
fn bad_input_is_status_1_and_bad_usage_is_2() {
    let folder = Folder::new();
    folder.write("bad.rle", "x = 1, y = 1, rule = \x1b[31mRed\no!");
    for (arguments, status, message) in [
        ("-I absent.rle -i 1", 1, "absent.rle: No such file"),
        ("-I bad.rle -i 1", 1, "bad.rle: line 1, column 22: cannot run \"\\u{1b}[31mRed\""),
        ("-I glider.rle -i 1 -o absent/out.rle", 1, "absent/out.rle"),
        ("-I glider.rle -i 2^2000", 2, "'2^2000'"),
        ("-I glider.rle -i -1", 2, "'-1'"),
        ("-I glider.rle -i 9^999999999", 2, "'9^999999999'"),
        ("-i 1", 2, "no pattern"),
        ("--identify", 2, "no pattern"),
        ("glider.rle --size 0x5", 2, "a size is"),
        ("glider.rle --rule Sedes", 2, "\"Sedes\""),
        ("glider.rle --format gif", 2, "macrocell"),
        ("--frobnicate", 2, "Usage"),
    ] {
        let outcome = folder.run(arguments);
        assert_eq!((outcome.status, &*outcome.out), (status, ""), "{arguments}");
        assert!(outcome.errors.contains(message), "{}", outcome.errors);
    }
}

#[test]
fn it_identifies_and_helps() {
    let folder = Folder::new();
    assert!(folder.output("--identify glider.rle").contains("xq4_153"));
    assert!(folder.output("--help").contains("Examples:"));
}
