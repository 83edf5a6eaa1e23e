//! Stepping through a pattern by commands, typed or piped in.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use num_bigint::BigUint;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use signal_hook::consts::SIGINT;

use super::arguments::Arguments;
use super::field::Field;
use crate::cli::Failure;
use crate::cli::terminal::{printable, report_error, warn};
use crate::life::Universe;
use crate::life::format::{Destination, Format, Loaded, read_with};
use crate::life::workbench::parse_count;

/// It repeats for ever, on the largest torus that fits 80x24 with two columns to a cell.
const EXAMPLE: &str = "#N Queen bee shuttle and spaceship
#CXRLE Pos=-15,-7
x = 26, y = 14, rule = B3/S23:T38,18
13bo$11bobo$10bobo$4b2o3bo2bo11b2o$4b2o4bobo11b2o$11bobo$13bo4$o2bo$4bo$o3bo$b4o!";

const HELP: &str = "\
Commands:
  tick [N]    run N generations, or 1, and show the field; t is short for it
  dump FILE   save the universe as .rle, .cells, .lif or .mc, with .gz if wanted
  help        show this list
  exit        leave";

/// Longer than any path, so a longer line is not a command.
const MAX_LINE_BYTES: u64 = 1 << 16;

enum Command<'a> {
    Tick(BigUint),
    Dump(&'a Path),
    Help,
    Exit,
}

impl<'a> Command<'a> {
    fn parse(line: &'a str) -> Result<Self, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("tick" | "t", "") => Ok(Self::Tick(1u8.into())),
            ("tick" | "t", count) if !count.contains(char::is_whitespace) => {
                parse_count(count).map(Self::Tick).map_err(|error| error.to_string())
            }
            ("dump", "") => Err("dump needs the name of a file".into()),
            ("dump", path) => Ok(Self::Dump(Path::new(unquoted(path)))),
            ("help" | "?", _) => Ok(Self::Help),
            ("exit" | "quit", "") => Ok(Self::Exit),
            _ => Err(format!("\"{}\" is not a command", line.chars().take(60).collect::<String>())),
        }
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// Where the commands come from.
enum Source {
    Keyboard(Box<DefaultEditor>),
    Pipe,
}

impl Source {
    /// The next line, or `None` at the end.
    fn next_line(&mut self) -> Result<Option<String>, Failure> {
        let Self::Keyboard(editor) = self else {
            let mut line = Vec::new();
            io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
            if line.len() as u64 == MAX_LINE_BYTES {
                return Err(Failure::at("standard input", "a line is too long to be a command"));
            }
            let text = String::from_utf8_lossy(&line);
            return Ok((!line.is_empty()).then(|| text.trim_start_matches('\u{feff}').to_owned()));
        };
        match editor.readline("life> ") {
            Ok(line) if line.trim().is_empty() => Ok(Some("tick".to_owned())),
            Ok(line) => {
                editor.add_history_entry(&line)?;
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

struct Stepper {
    universe: Universe,
    field: Field,
    input_format: Format,
    asked_format: Option<Format>,
    /// Set by Ctrl-C at a terminal, where it stops a long tick rather than the program.
    is_interrupted: Arc<AtomicBool>,
}

pub(super) fn run(path: Option<&Path>, arguments: &Arguments) -> Result<(), Failure> {
    let Loaded { universe, format, .. } = match path {
        Some(path) => super::load(path, arguments)?,
        None => read_with(EXAMPLE.as_bytes(), &arguments.overrides())?,
    };
    let file_name = path.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let mut stepper = Stepper {
        field: Field::new(universe.metadata().name.as_deref().unwrap_or(&file_name)),
        universe,
        input_format: format,
        asked_format: arguments.format,
        is_interrupted: Arc::default(),
    };
    stepper.show()?;
    if !io::stdin().is_terminal() {
        // A script must be able to tell that a dump was not made.
        let all_worked = stepper.obey(Source::Pipe)?;
        return if all_worked { Ok(()) } else { Err(Failure::Status(1)) };
    }
    writeln!(io::stdout(), "Enter ticks once. Commands: tick [N], dump FILE, help, exit.")?;
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&stepper.is_interrupted))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&stepper.is_interrupted))?;
    stepper.obey(Source::Keyboard(Box::new(DefaultEditor::new()?))).map(drop)
}

impl Stepper {
    /// Carries out commands until the last, and tells whether every valid one worked.
    fn obey(&mut self, mut source: Source) -> Result<bool, Failure> {
        let mut all_worked = true;
        while let Some(line) = source.next_line()? {
            let outcome = match Command::parse(line.trim()) {
                _ if line.trim().is_empty() => Ok(()),
                Ok(Command::Exit) => break,
                Ok(Command::Tick(generations)) => self.tick(&generations),
                Ok(Command::Dump(path)) => self.dump(path),
                other => {
                    other.err().into_iter().for_each(report_error);
                    writeln!(io::stdout(), "{HELP}").map_err(Failure::from)
                }
            };
            match outcome {
                Err(Failure::Input(message)) => {
                    report_error(message);
                    all_worked = false;
                }
                outcome => outcome?,
            }
        }
        Ok(all_worked)
    }

    fn tick(&mut self, generations: &BigUint) -> Result<(), Failure> {
        let is_interrupted = || self.is_interrupted.load(Ordering::Relaxed);
        self.is_interrupted.store(false, Ordering::Relaxed);
        super::advance(&mut self.universe, generations, is_interrupted)?;
        if is_interrupted() {
            warn("stopped early");
        }
        self.show()
    }

    fn dump(&self, path: &Path) -> Result<(), Failure> {
        let destination = Destination::create(path)?;
        super::save(&self.universe, path, destination, self.asked_format, self.input_format)?;
        let (generation, path) = (self.universe.generation(), printable(&path.to_string_lossy()));
        Ok(writeln!(io::stdout(), "Saved generation {generation} to {path}")?)
    }

    fn show(&mut self) -> Result<(), Failure> {
        Ok(io::stdout().write_all(self.field.draw(&self.universe).as_bytes())?)
    }
}
