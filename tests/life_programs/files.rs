//! What all four programs promise about output files and pipes.

use std::process::Stdio;

use crate::{Folder, GLIDER};

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("huge.rle", "1000000000000o!");
    let outcome = folder.run("huge.rle -i 0 -o glider.rle");
    assert_eq!((outcome.status, &*folder.read("glider.rle")), (1, GLIDER));
    assert!(outcome.errors.contains("macrocell"), "{}", outcome.errors);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_file_can_be_its_own_successor() {
    let folder = Folder::new();
    folder.output("-I glider.rle -i 4 -o glider.rle");
    assert!(folder.read("glider.rle").ends_with(&format!("Gen=4\n{GLIDER}")));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("vast.rle")).unwrap().set_len((512 << 20) + 1).unwrap();
    let outcome = folder.run("vast.rle -i 0");
    assert_eq!(outcome.status, 1);
    assert!(outcome.errors.contains("limit of 512 MiB"), "{}", outcome.errors);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    folder.write("line.rle", "500000o!");
    for arguments in ["line.rle -i 0 --format life106", "glider.rle"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            folder.command(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let target = folder.path("target.rle");
    folder.write("target.rle", "old");
    std::fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("target.rle", folder.path("link.rle")).unwrap();
    folder.output("glider.rle -i 0 -o link.rle");
    assert!(folder.path("link.rle").is_symlink());
    assert_eq!(folder.read("target.rle"), GLIDER);
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn standard_output_is_written_in_place() {
    let folder = Folder::new();
    assert_eq!(folder.output("glider.rle -i 0 -o /dev/stdout"), GLIDER);
    folder.write("log", "before\n");
    let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
    assert!(
        folder.command("glider.rle -i 0 -o /dev/stdout").stdout(log).status().unwrap().success()
    );
    assert_eq!(folder.read("log"), format!("before\n{GLIDER}"));
}
