//! Running the cases on all cores, and printing their results.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::cli::corewar::shell::command_line;
use crate::cli::terminal::{printable, progress_bar};
use crate::cli::{Failure, output};

/// After this many hangs the other cases are skipped, since each would probably use up the time limit too.
const MAX_HANGS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Difference,
    Crash,
    Hang,
}

/// Why a case does not pass.
pub(super) enum Problem {
    Found {
        kind: Kind,
        lines: Vec<String>,
        command: Vec<OsString>,
    },
    /// The check itself cannot go on.
    Fatal(Failure),
}

impl<E: Into<Failure>> From<E> for Problem {
    fn from(error: E) -> Self {
        Self::Fatal(error.into())
    }
}

impl Problem {
    pub fn difference(lines: Vec<String>, command: Vec<OsString>) -> Self {
        Self::Found { kind: Kind::Difference, lines, command }
    }
}

/// One test case.
pub(super) struct Case<T> {
    pub name: String,
    /// The rule that it is about, if it is one of the built-in suite.
    pub rule: Option<String>,
    pub input: T,
}

/// Judges each case, or `only` one, in a folder of its own. The folders of failed cases are kept, so that their
/// commands can be repeated. Any failure gives status 1.
pub(super) fn run<T: Sync>(
    mut cases: Vec<Case<T>>,
    only: Option<&str>,
    judge: impl Fn(&T, &Path) -> Result<(), Problem> + Sync,
) -> Result<(), Failure> {
    if let Some(only) = only {
        let names: Vec<_> = cases.iter().map(|case| case.name.clone()).collect();
        cases.retain(|case| case.name == only);
        if cases.is_empty() {
            let names = names.join(", ");
            return Err(Failure::Usage(format!("--only {only}: the cases are {names}")));
        }
    }
    let scratch = tempfile::Builder::new().prefix("corewar-check-").tempdir()?;
    let (bar, hangs) = (progress_bar(cases.len() as u64, "of the cases"), AtomicUsize::new(0));
    let try_case = |(index, case): (usize, &Case<T>)| {
        if hangs.load(Ordering::Relaxed) >= MAX_HANGS {
            return Ok(None);
        }
        let folder = scratch.path().join((index + 1).to_string());
        std::fs::create_dir(&folder)?;
        let verdict = judge(&case.input, &folder);
        bar.inc(1);
        match verdict {
            Ok(()) => std::fs::remove_dir_all(folder)?,
            Err(Problem::Fatal(failure)) => return Err(failure),
            Err(Problem::Found { kind: Kind::Hang, .. }) => {
                _ = hangs.fetch_add(1, Ordering::Relaxed)
            }
            Err(_) => {}
        }
        Ok(Some(verdict))
    };
    let one_at_a_time = cases.par_iter().enumerate().with_max_len(1);
    let verdicts = one_at_a_time.map(try_case).collect::<Result<Vec<_>, Failure>>()?;
    drop(bar);

    let has_passed = verdicts.iter().all(|verdict| matches!(verdict, Some(Ok(()))));
    let text = describe(&cases, &verdicts, (!has_passed).then(|| scratch.keep()));
    output::print(|out| text.iter().try_for_each(|line| writeln!(out, "{}", printable(line))))?;
    if has_passed { Ok(()) } else { Err(Failure::Status(1)) }
}

fn describe<T>(
    cases: &[Case<T>],
    verdicts: &[Option<Result<(), Problem>>],
    kept: Option<PathBuf>,
) -> Vec<String> {
    let (mut text, mut counts) = (Vec::new(), [0; 4]);
    for (case, verdict) in cases.iter().zip(verdicts) {
        if let Some(Err(Problem::Found { kind, lines, command })) = verdict {
            counts[*kind as usize] += 1;
            let heading = ["DIFFERS", "CRASHES", "HANGS"][*kind as usize];
            text.push(format!("{heading:<8} {}", case.name));
            let rule = case.rule.iter().map(|rule| format!("rule: {rule}"));
            let repeat = format!("repeat: {}", command_line(command));
            text.extend(
                rule.chain(lines.iter().cloned()).chain([repeat]).map(|line| format!("    {line}")),
            );
        } else if verdict.is_some() {
            counts[3] += 1;
            text.push(format!("{:<8} {}", "passes", case.name));
        }
    }
    let [differences, crashes, hangs, passes] = counts;
    text.push(String::new());
    text.push(format!("{passes} passed, {differences} differed, {crashes} crashed, {hangs} hung."));
    if let skipped @ 1.. = verdicts.iter().filter(|verdict| verdict.is_none()).count() {
        text.push(format!("After so many hangs, the other {skipped} were not run."));
    }
    if let Some(folder) = kept {
        text.push(format!("The files of the failed cases are kept in {}", folder.display()));
    }
    text
}
