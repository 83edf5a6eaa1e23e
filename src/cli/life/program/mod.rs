//! The `life` program: runs, converts and identifies patterns, or steps through one on screen.

mod arguments;
mod field;
mod interactive;
mod view;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::cli::terminal::{printable, progress_bar, warn};
use crate::cli::{self, Failure};
use crate::life::format::{self, Destination, Format, Loaded, read_file};
use crate::life::{Universe, UniverseError, analysis};
use arguments::{Arguments, Task};

/// How often the progress bar moves. A run shorter than this shows none.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    cli::run(|| match arguments.task()? {
        Task::Interactive(path) => interactive::run(path, &arguments),
        Task::Offline(path) => run_offline(path, &arguments),
        Task::Identify(path) => {
            let universe = load(path, &arguments)?.universe;
            let report =
                analysis::identify(&universe).map_err(|e| Failure::at(path.display(), e))?;
            Ok(write!(io::stdout(), "{report}")?)
        }
    })
}

fn load(path: &Path, arguments: &Arguments) -> Result<Loaded, Failure> {
    let loaded = read_file(path, &arguments.overrides())?;
    for warning in &loaded.warnings {
        warn(format_args!("{}: {warning}", path.display()));
    }
    Ok(loaded)
}

fn run_offline(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let Loaded { mut universe, format, .. } = load(path, arguments)?;
    // Before the run, so that a misspelt folder does not waste it.
    let output = arguments.output().map(|path| Ok((path, Destination::create(path)?)));
    let output = output.transpose().map_err(|error: io::Error| Failure::from(error))?;
    advance(&mut universe, &arguments.iterations(), || false)
        .map_err(|error| Failure::at(path.display(), error))?;
    match output {
        Some((path, destination)) => save(&universe, path, destination, arguments.format, format),
        None => print(&universe, arguments.format.unwrap_or(format)),
    }
}

/// Saves in the format that was asked for, or else the extension's, or else the input's.
fn save(
    universe: &Universe,
    path: &Path,
    destination: Destination,
    asked: Option<Format>,
    input: Format,
) -> Result<(), Failure> {
    let format = asked.or(destination.implied_format()).unwrap_or(input);
    for warning in destination.save(universe, format)? {
        warn(format_args!("{}: {warning}", path.display()));
    }
    Ok(())
}

fn print(universe: &Universe, format: Format) -> Result<(), Failure> {
    let mut shown = universe.clone();
    if io::stdout().is_terminal() {
        let notes = shown.metadata_mut();
        for text in notes.name.iter_mut().chain(&mut notes.author).chain(&mut notes.comments) {
            *text = printable(text);
        }
    }
    format::write(&shown, format, io::stdout().lock())?.into_iter().for_each(warn);
    Ok(())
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
