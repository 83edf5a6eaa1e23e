//! The `life` program, run as a user would run it.
#![cfg(not(target_arch = "wasm32"))]

mod files;
mod guard;
mod interactive;
mod offline;
mod saving;

use std::path::PathBuf;

const GLIDER: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

/// A scratch folder that holds `glider.rle`.
struct Folder(tempfile::TempDir);

struct Outcome {
    status: i32,
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().expect("a scratch folder"));
        folder.write("glider.rle", GLIDER);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).expect("the folder is writable");
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect("the file was written")
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_life"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run_with_input(&self, arguments: &str, input: &str) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.write_stdin(input).output().expect("the program starts");
        let text = |bytes| String::from_utf8(bytes).expect("it prints text");
        let status = output.status.code().expect("it was not killed");
        Outcome { status, out: text(output.stdout), errors: text(output.stderr) }
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.run_with_input(arguments, "")
    }

    /// The output of a run that must succeed.
    fn output(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "{}", outcome.errors);
        outcome.out
    }
}
