//! The `asm` program.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use super::{diagnostics, load};
use crate::cli::terminal::{printable, report_error};
use crate::cli::{self, Failure};
use crate::corewar::{MAX_SOURCE_SIZE, assemble, assemble_strictly, disassemble, to_text};
use crate::files::{OutputFile, read_capped};

/// Assembles Corewar champions, to the same bytes as École 42's asm.
#[derive(Parser)]
#[command(name = "asm", version, arg_required_else_help = true, args_override_self = true)]
#[command(after_help = "Examples:
  asm imp.s dwarf.s            write imp.cor and dwarf.cor
  asm -a imp.s                 show each instruction's address and bytes
  asm --strict imp.s           refuse whatever the school's asm refuses
  asm --disassemble imp.cor    print a source that gives imp.cor")]
struct Arguments {
    /// Print an annotated listing instead of writing a .cor file
    #[arg(short = 'a')]
    annotate: bool,
    /// Refuse CRLF, a byte-order mark, no-break spaces and a missing final newline
    #[arg(long)]
    strict: bool,
    /// Print the source of a .cor file
    #[arg(long, value_name = "FILE.cor", conflicts_with_all = ["annotate", "strict", "sources"])]
    disassemble: Option<PathBuf>,
    /// Each becomes a .cor file beside it; the first invalid one stops the run
    #[arg(value_name = "FILE.s", required_unless_present = "disassemble")]
    sources: Vec<PathBuf>,
}

/// Runs `asm` with the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    cli::run(|| match &arguments.disassemble {
        Some(path) => print_source(path),
        None => arguments.sources.iter().try_for_each(|path| assemble_file(path, &arguments)),
    })
}

fn assemble_file(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let destination = match path.extension() {
        Some(extension) if extension == "s" => path.with_extension("cor"),
        _ if path.file_name().is_some_and(|name| name == ".s") => path.with_file_name(".cor"),
        _ => return Err(Failure::at(path.display(), "a source's name must end in .s")),
    };
    let source = read_capped(path, MAX_SOURCE_SIZE)?;
    let assembly = if arguments.strict { assemble_strictly(&source) } else { assemble(&source) };
    let champion = diagnostics::report(path, &assembly)?;
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.annotate {
        assembly.write_listing(&mut out)?;
    } else {
        let mut file = OutputFile::create(&destination)?;
        file.write_all(&champion.to_cor())?;
        file.commit()?;
        let name = destination.as_os_str().as_encoded_bytes();
        out.write_all(&[b"Writing output program to ", name, b"\n"].concat())?;
    }
    match out.flush() {
        // The files are the result, and the rest of them are still wanted.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe && !arguments.annotate => Ok(()),
        outcome => Ok(outcome?),
    }
}

fn print_source(path: &Path) -> Result<(), Failure> {
    let disassembly = disassemble(&load::read_cor(path)?);
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        for line in to_text(&disassembly.source).lines() {
            writeln!(out, "{}", printable(line))?;
        }
    } else {
        out.write_all(&disassembly.source)?;
    }
    if disassembly.problems.is_empty() {
        return Ok(());
    }
    for problem in &disassembly.problems {
        report_error(format_args!("{}: {problem}", path.display()));
    }
    Err(Failure::at(path.display(), "the source above does not assemble to the same file"))
}
