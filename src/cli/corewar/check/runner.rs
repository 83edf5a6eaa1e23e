//! Running a command under a time limit, with no shell.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use wait_timeout::ChildExt;

use super::report::{Kind, Problem};
use crate::cli::Failure;

/// At least this many bytes are kept from the end of each output, which is where a dump and a winner are.
const KEPT_OUTPUT: usize = 1 << 20;
/// How soon an interrupt is noticed.
const POLL: Duration = Duration::from_millis(50);

pub(super) struct Runner {
    /// The program and the arguments that the user gave for it.
    pub words: Vec<String>,
    time_limit: Duration,
    is_interrupted: Arc<AtomicBool>,
}

impl Runner {
    /// `command` is a program's path, or a command line with shell quoting but no pipes, variables or redirections.
    pub fn new(command: &str, time_limit: Duration) -> Result<Self, Failure> {
        let words = if Path::new(command).is_file() {
            Some(vec![command.into()])
        } else {
            shlex::split(command)
        };
        let Some(words) = words.filter(|words| !words.is_empty()) else {
            return Err(Failure::Usage(format!(
                "`{command}` is empty, or has a quote that is not closed"
            )));
        };
        // Each run has its own process group, which Ctrl-C does not reach, so we catch the signal and kill it.
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        Ok(Self { words, time_limit, is_interrupted })
    }

    /// Runs a program with its arguments, and then kills any processes that it has left behind.
    /// Returns its standard output and error, unless it crashes or hangs.
    pub fn run(&self, words: &[OsString]) -> Result<[String; 2], Problem> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| {
            let is_here = Path::new(&words[0]).is_file() && error.kind() == io::ErrorKind::NotFound;
            let hint = if is_here { " (for a program in this folder, start with ./)" } else { "" };
            Failure::at(words[0].display(), format!("cannot run it: {error}{hint}"))
        })?;
        let outputs = [read_end(child.stdout.take()), read_end(child.stderr.take())];
        let status = self.wait(&mut child);
        kill(&mut child);
        if self.is_interrupted.load(Ordering::Relaxed) {
            return Err(Failure::Status(128 + SIGINT as u8).into());
        }
        let found =
            |kind, line| Problem::Found { kind, lines: vec![line], command: words.to_vec() };
        let limit = self.time_limit;
        let hang = format!("it was still running after {limit:?} (--time-limit sets that)");
        let status = status?.ok_or_else(|| found(Kind::Hang, hang))?;
        if let Some(how) = crash(status) {
            return Err(found(Kind::Crash, how));
        }
        // Time-limited, because a child that has left the process group could hold a pipe open for ever.
        Ok(outputs.map(|output| output.recv_timeout(limit).unwrap_or_default()))
    }

    fn wait(&self, child: &mut Child) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        while start.elapsed() < self.time_limit && !self.is_interrupted.load(Ordering::Relaxed) {
            if let Some(status) = child.wait_timeout(POLL)? {
                return Ok(Some(status));
            }
        }
        Ok(None)
    }
}

fn kill(child: &mut Child) {
    // These fail only if nothing is left to kill.
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    _ = child.kill();
    _ = child.wait();
}

/// Reads a pipe on a thread of its own, so that a full one never blocks the command.
fn read_end(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<String> {
    let (sender, text) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut pipe, mut kept) = (pipe?, Vec::new());
        while let Ok(1..) = pipe.by_ref().take(KEPT_OUTPUT as u64).read_to_end(&mut kept) {
            kept.drain(..kept.len().saturating_sub(KEPT_OUTPUT));
        }
        sender.send(String::from_utf8_lossy(&kept).into_owned()).ok()
    });
    text
}

/// How the program crashed, if it did. Other exit statuses are not failures: École 42's VM exits with 42 + the winner.
fn crash(status: ExitStatus) -> Option<String> {
    Some(match status.code() {
        None => format!("it was ended by {status}"),
        Some(101) => "it exited with status 101, as a Rust program does when it panics".into(),
        Some(code @ 129..160) => {
            format!("it exited with status {code}, as a shell does after signal {}", code - 128)
        }
        Some(_) => return None,
    })
}
