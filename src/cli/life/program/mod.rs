//! The `life` program: runs, converts and identifies patterns, or steps through one on screen.

mod arguments;
mod field;
mod interactive;
mod saving;
mod view;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::search;
use crate::cli::terminal::{progress_bar, warn};
use crate::cli::{self, Failure, output};
use crate::life::{Universe, UniverseError, analysis};
use arguments::{Arguments, Task};

/// How often the progress bar moves. A run shorter than this shows none.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    arguments.threads.apply();
    cli::run(|| match arguments.task()? {
        Task::Search(count, rule) => {
            search::search(&arguments.search, count, &rule, arguments.json)
        }
        Task::Merge => search::merge(&arguments.search.merge, arguments.json),
        Task::Interactive(path) => interactive::run(path, &arguments),
        Task::Offline(path) => run_offline(path, &arguments),
        Task::Identify(path) => {
            let universe = arguments.load(path)?.loaded.universe;
            if universe.has_pastes_ahead() {
                warn("what the script pastes or erases later is left out");
            }
            let report =
                analysis::identify(&universe).map_err(|e| Failure::at(path.display(), e))?;
            let mut out = output::stdout();
            if arguments.json {
                output::write_json(&mut out, &report)
            } else {
                write!(out, "{report}")
            }?;
            Ok(out.flush()?)
        }
    })
}

fn run_offline(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let mut pattern = arguments.load(path)?;
    // Check the output before the run, so that a misspelt folder does not waste it.
    let destination = arguments.output().map(|path| pattern.destination(path)).transpose()?;
    advance(&mut pattern.loaded.universe, &arguments.iterations(), || false)
        .map_err(|error| Failure::at(path.display(), error))?;
    match arguments.output().zip(destination) {
        Some((path, destination)) => pattern.save(path, destination),
        None => pattern.print(),
    }
}

/// Runs `generations` on, behind a progress bar, unless `should_stop` ends it sooner.
fn advance(
    universe: &mut Universe,
    generations: &BigUint,
    should_stop: impl Fn() -> bool,
) -> Result<(), UniverseError> {
    const STEPS: u64 = 1000;
    let start = universe.generation().clone();
    let target = &start + generations;
    let mut bar = None;
    loop {
        let deadline = Instant::now() + PROGRESS_INTERVAL;
        let should_pause = || should_stop() || Instant::now() >= deadline;
        if universe.advance_toward(&target, should_pause)? || should_stop() {
            return Ok(());
        }
        let done = (universe.generation() - &start) * STEPS / generations;
        let bar = bar.get_or_insert_with(|| progress_bar(STEPS, "of the generations"));
        bar.set_position(done.to_u64().unwrap_or(STEPS));
    }
}
