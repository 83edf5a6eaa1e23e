//! No input is destroyed or changed in silence, and no failure passes for success.

use crate::support::{Folder, Outcome};

fn with_marked_source() -> Folder {
    let folder = Folder::new();
    folder.champion("marked", "live %1 # tune 1..4");
    folder
}

#[test]
fn the_tuner_replaces_its_own_source_and_no_other_input() {
    let folder = with_marked_source();
    let before = folder.read("once.s");
    folder.assert_refuses(
        "corewar --tune marked.s idle.s once.s -o ./once.s",
        1,
        "one of the inputs",
    );
    folder.assert_refuses(
        "corewar --tune marked.s idle.s -o x.cor",
        2,
        "another format's extension",
    );
    assert_eq!((folder.read("once.s"), folder.read("x.cor")), (before, None));
    folder.output("corewar --tune marked.s idle.s -o marked.s");
}

#[test]
fn a_name_that_conversion_changes_is_reported_and_kept() {
    let folder = Folder::new();
    folder.write("cafe.s", ".name \"Café\"\n.comment \"c\"\nlive %1\n");
    let outcome = folder.run("asm --convert cafe.s");
    assert!(outcome.out.starts_with(".name \"Cafe\"") && outcome.out.contains("was: Café"));
    assert!(outcome.status == 0 && outcome.err.contains("Café"), "{}", outcome.err);
}

#[test]
fn an_explanation_of_a_battle_that_was_stopped_fails() {
    let folder = Folder::new();
    for format in ["", " --json"] {
        let outcome =
            folder.run(&format!("corewar --explain --max-processes 50 bomb.s idle.s{format}"));
        assert!(outcome.status == 1 && !outcome.out.is_empty());
        assert!(outcome.err.contains("--max-processes"), "{}", outcome.err);
    }
}

#[test]
fn the_number_of_threads_changes_no_result() {
    let folder = with_marked_source();
    let [one, five] = [1, 5].map(|n| {
        folder.output(&format!("corewar --tournament --threads {n} idle.s once.s marked.s"))
    });
    assert!(one.contains("once") && one == five);
}

/// Node gives a child a socket, which cannot be opened again as /dev/stdin.
#[cfg(unix)]
#[test]
fn standard_input_may_be_a_socket() {
    use std::io::Write;
    let folder = Folder::new();
    let (mut ours, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    ours.write_all(&folder.read("once.s").unwrap()).unwrap();
    drop(ours);
    let outcome =
        Outcome::of(folder.command("corewar - idle.s").stdin(std::os::fd::OwnedFd::from(theirs)));
    assert_eq!(outcome.out, folder.output("corewar once.s idle.s"));
}
