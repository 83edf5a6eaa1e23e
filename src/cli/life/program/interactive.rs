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
use super::saving::Pattern;
use crate::cli::Failure;
use crate::cli::output::unless_closed;
use crate::cli::terminal::{printable, report_error, warn};
use crate::life::format::read_text;
use crate::life::parse_count;

/// The default pattern. It repeats for ever, on the largest torus that fits 80x24 with two columns to a cell.
const EXAMPLE: &str = "#N Queen bee shuttle and spaceship
#CXRLE Pos=-15,-7
x = 26, y = 14, rule = B3/S23:T38,18
13bo$11bobo$10bobo$4b2o3bo2bo11b2o$4b2o4bobo11b2o$11bobo$13bo4$o2bo$4bo$o3bo$b4o!";

const HELP: &str = "\
Commands:
  tick [N]    run N generations, or 1, and show the field; t is short for it
  dump FILE   save the universe as .rle, .cells, .lif or .mc, with .gz if wanted
  help        show this list
  exit        leave
";

/// Longer than any path, so a longer line is not a command.
const MAX_LINE_BYTES: u64 = 1 << 16;

enum Command<'a> {
    Tick(BigUint),
    Dump(Option<&'a Path>),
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
            ("dump", "") => Ok(Self::Dump(None)),
            ("dump", path) => Ok(Self::Dump(Some(Path::new(unquoted(path))))),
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

struct Stepper<'a> {
    pattern: Pattern<'a>,
    field: Field,
    /// Set by Ctrl-C at a terminal, where it stops a long tick rather than the program.
    is_interrupted: Arc<AtomicBool>,
}

pub(super) fn run(path: Option<&Path>, arguments: &Arguments) -> Result<(), Failure> {
    let pattern = match path {
        Some(path) => arguments.load(path)?,
        None => {
            let loaded = read_text(EXAMPLE, &arguments.read_options());
            let loaded = loaded.map_err(Failure::usage)?;
            Pattern { loaded, path, format: arguments.format }
        }
    };
    let file_name = path.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let field =
        Field::new(pattern.loaded.universe.metadata().name.as_deref().unwrap_or(&file_name));
    let mut stepper = Stepper { pattern, field, is_interrupted: Arc::default() };
    stepper.show()?;
    if !io::stdin().is_terminal() {
        // The exit status lets a shell script tell that a command, such as a dump, failed.
        let all_worked = stepper.execute(Source::Pipe)?;
        return if all_worked { Ok(()) } else { Err(Failure::Status(1)) };
    }
    writeln!(io::stdout(), "Enter ticks once. Commands: tick [N], dump FILE, help, exit.")?;
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&stepper.is_interrupted))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&stepper.is_interrupted))?;
    stepper.execute(Source::Keyboard(Box::new(DefaultEditor::new()?))).map(drop)
}

/// Ignores a closed pipe, so that a later `dump` is still made.
fn print(text: &str) -> Result<(), Failure> {
    Ok(unless_closed(io::stdout().write_all(text.as_bytes()))?)
}

impl Stepper<'_> {
    /// Carries out commands until the last, and tells whether all of them worked.
    fn execute(&mut self, mut source: Source) -> Result<bool, Failure> {
        let (mut all_worked, mut missed_a_tick) = (true, false);
        while let Some(line) = source.next_line()? {
            let command = Command::parse(line.trim());
            let may_be_tick = matches!(command, Ok(Command::Tick(_)) | Err(_));
            let outcome = match command {
                _ if line.trim().is_empty() => Ok(()),
                Ok(Command::Exit) => break,
                Ok(Command::Tick(generations)) => self.tick(&generations),
                Ok(Command::Dump(None)) => {
                    print(HELP).and(Err(Failure::Input("dump needs the name of a file".into())))
                }
                // After a failed tick, a script would save the wrong generation. A person sees the error.
                Ok(Command::Dump(Some(path)))
                    if missed_a_tick && matches!(source, Source::Pipe) =>
                {
                    Err(Failure::at(path.display(), "not saved, because an earlier command failed"))
                }
                Ok(Command::Dump(Some(path))) => self.dump(path),
                Ok(Command::Help) => print(HELP),
                Err(message) => print(HELP).and(Err(Failure::Input(message))),
            };
            match outcome {
                Err(Failure::Input(message)) => {
                    report_error(message);
                    (all_worked, missed_a_tick) = (false, missed_a_tick || may_be_tick);
                }
                outcome => outcome?,
            }
        }
        Ok(all_worked)
    }

    fn tick(&mut self, generations: &BigUint) -> Result<(), Failure> {
        let is_interrupted = || self.is_interrupted.load(Ordering::Relaxed);
        self.is_interrupted.store(false, Ordering::Relaxed);
        super::advance(&mut self.pattern.loaded.universe, generations, is_interrupted)?;
        if is_interrupted() {
            warn("stopped early");
        }
        self.show()
    }

    fn dump(&self, path: &Path) -> Result<(), Failure> {
        match self.pattern.destination(path).and_then(|it| self.pattern.save(path, it)) {
            // A wrong name is one failed command, and does not end the program.
            Err(Failure::Usage(message)) => return Err(Failure::Input(message)),
            Err(Failure::ClosedPipe) => return Err(Failure::at(path.display(), "nobody reads it")),
            outcome => outcome?,
        }
        let (generation, path) =
            (self.pattern.loaded.universe.generation(), path.to_string_lossy());
        print(&format!("Saved generation {generation} to {}\n", printable(&path)))
    }

    fn show(&mut self) -> Result<(), Failure> {
        print(&self.field.draw(&self.pattern.loaded.universe))
    }
}
