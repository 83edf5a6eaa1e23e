//! What may be overwritten, under which name, and where `-` reads from.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::{Folder, GLIDER};

#[test]
fn a_damaged_file_is_never_replaced_by_what_could_be_read_of_it() {
    let folder = Folder::new();
    folder.write("soup.rle", "b2o$2o$bo!");
    for format in ["mc", "rle"] {
        folder.output(&format!("soup.rle -i 1000 -o whole.{format}"));
        let whole = folder.read(&format!("whole.{format}"));
        let cut = &whole[..=whole[..whole.len() * 3 / 4].rfind('\n').unwrap()];
        folder.write(&format!("cut.{format}"), cut);
        let outcome = folder.run(&format!("cut.{format} -o cut.{format}"));
        assert_eq!((outcome.status, &*folder.read(&format!("cut.{format}"))), (1, cut));
        assert!(outcome.errors.contains("save under another name"), "{}", outcome.errors);
    }
}

#[test]
fn an_input_is_known_under_any_name() {
    let (folder, text) = (Folder::new(), "x = 30, y = 1\n30o!");
    folder.write("a.rle", text);
    fs::hard_link(folder.path("a.rle"), folder.path("linked.rle")).unwrap();
    assert_eq!(folder.run("a.rle --size 10x10 -o linked.rle").status, 1);
    if cfg!(unix) {
        let mut redirected = folder.command("-I - --size 10x10 -o a.rle");
        redirected.stdin(fs::File::open(folder.path("a.rle")).unwrap());
        assert_eq!(redirected.output().unwrap().status.code(), Some(1));
    }
    assert_eq!([folder.read("a.rle"), folder.read("linked.rle")], [text; 2]);
}

#[test]
fn no_output_bears_another_formats_extension() {
    let folder = Folder::new();
    for output in ["x.jpg", "x.GIF", "x.zip", "x.json", "x.png.gz", "x.rle --format cells"] {
        let outcome = folder.run(&format!("glider.rle -i 1 -o {output}"));
        assert_eq!(outcome.status, 2, "{output}");
        assert!(outcome.errors.contains("another format's extension"), "{}", outcome.errors);
    }
    assert_eq!(folder.run_with_input("glider.rle", "dump x.jpg\n").status, 1);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    folder.output("glider.rle -i 1 -o x.out");
}

/// Node gives a child a socket, which cannot be opened again as /dev/stdin.
#[cfg(unix)]
#[test]
fn standard_input_may_be_a_socket() {
    let (mut ours, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    ours.write_all(GLIDER.as_bytes()).unwrap();
    drop(ours);
    let folder = Folder::new();
    let input = Stdio::from(std::os::fd::OwnedFd::from(theirs));
    let output = folder.command("-I - -i 0").stdin(input).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), folder.output("-I glider.rle -i 0"));
}
