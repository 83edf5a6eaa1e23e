use crate::support::Folder;

#[test]
fn sources_are_assembled_in_order_until_an_invalid_one() {
    let folder = Folder::new();
    folder.champion("bad", "stii r1, %1, %1\n\tld r1, r2");
    folder.write("bad.cor", "kept");
    let outcome = folder.run("asm idle.s bad.s once.s");
    assert_eq!((outcome.status, outcome.out.as_str()), (1, "Writing output program to idle.cor\n"));
    assert_eq!(folder.read("idle.cor").unwrap()[2192..], [16, 0x40, 1]);
    assert_eq!((folder.read("bad.cor").unwrap(), folder.read("once.cor")), (b"kept".into(), None));
    for words in [
        "bad.s:3:1",
        "3 | stii r1, %1, %1\n  | ^^^^\n",
        "did you mean `sti`?",
        "bad.s:4:5",
        "2 errors",
    ] {
        assert!(outcome.err.contains(words), "{words}: {}", outcome.err);
    }
}

#[test]
fn a_windows_file_gets_a_warning_or_with_strict_an_error() {
    let folder = Folder::new();
    folder.write("dos.s", "\u{feff}.name \"d\"\r\n.comment \"\"\r\naff r1");
    folder.assert_refuses("asm --strict dos.s", 1, "CRLF");
    assert_eq!(folder.read("dos.cor"), None);
    let outcome = folder.run("asm dos.s");
    assert_eq!((outcome.status, outcome.err.matches("warning:").count()), (0, 3));
}

#[test]
fn a_listing_writes_no_file() {
    let folder = Folder::new();
    assert!(folder.output("asm -a idle.s").contains("Program size : 3 bytes"));
    assert_eq!(folder.read("idle.cor"), None);
}

#[test]
fn a_bad_name_or_flag_is_refused() {
    let folder = Folder::new();
    folder.assert_refuses("asm idle.txt", 1, "idle.txt: a source's name must end in .s");
    folder.assert_refuses("asm gone.s", 1, "gone.s: ");
    folder.assert_refuses("asm -x idle.s", 2, "-x");
    folder.assert_refuses("asm", 2, "Examples:");
}

#[test]
fn a_diagnostic_sends_no_escape_to_the_terminal() {
    let folder = Folder::new();
    folder.champion("escape", "live \x1b[2J\u{9b} # \x1b]0;title\x07");
    let outcome = folder.run("asm escape.s");
    assert!(outcome.status == 1 && !outcome.err.contains(['\x1b', '\x07', '\u{9b}']));
}

#[test]
fn a_disassembly_assembles_to_the_same_file_or_says_why_not() {
    let folder = Folder::new();
    folder.output("asm bomb.s");
    folder.write("again.s", folder.output("asm --disassemble bomb.cor"));
    folder.output("asm --strict again.s");
    let mut file = folder.read("bomb.cor").unwrap();
    assert_eq!(folder.read("again.cor").unwrap(), file);

    file[2192 + 15] = 0xff;
    folder.write("odd.cor", file);
    let outcome = folder.run("asm --disassemble odd.cor");
    assert!(outcome.status == 1 && outcome.err.contains("odd.cor: no source gives bytes 15 to 17"));
    assert!(outcome.out.contains("#   ff ff f8"));
}
