//! The `asm` program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use super::{diagnostics, load};
use crate::cli::terminal::{report_error, warn};
use crate::cli::{self, Failure, guard, output};
use crate::corewar::{
    Dialect, MAX_SOURCE_SIZE, assemble, assemble_with, convert_with_changes, disassemble,
};
use crate::files::OutputFile;

/// Assembles Corewar champions, to the same bytes as École 42's or 01-edu's assembler.
#[derive(Parser)]
#[command(name = "asm", version, arg_required_else_help = true, args_override_self = true)]
#[command(after_help = "Examples:
  asm imp.s dwarf.s            write imp.cor and dwarf.cor
  asm -a imp.s                 show each instruction's address and bytes
  asm --strict imp.s           refuse whatever the school's asm refuses
  asm --disassemble imp.cor    print a source that gives imp.cor
  asm --convert imp.s          print the source in the other school's dialect")]
struct Arguments {
    /// Print an annotated listing instead of writing a .cor file
    #[arg(short = 'a')]
    annotate: bool,
    /// Refuse CRLF, a byte-order mark, no-break spaces and a missing final newline
    #[arg(long)]
    strict: bool,
    /// The school whose grammar to use [default: 01edu for a source with .description, else 42]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Print a source as the other dialect writes it, or as --dialect does
    #[arg(long, value_name = "FILE.s", conflicts_with_all = ["annotate", "strict", "sources", "disassemble"])]
    convert: Option<PathBuf>,
    /// Print the source of a .cor file
    #[arg(long, value_name = "FILE.cor", conflicts_with_all = ["annotate", "strict", "sources"])]
    disassemble: Option<PathBuf>,
    /// Each becomes a .cor file beside it; the first invalid one stops the run
    #[arg(value_name = "FILE.s", required_unless_present_any = ["disassemble", "convert"])]
    sources: Vec<PathBuf>,
}

/// Runs `asm` with the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    arguments.sources.iter().for_each(|path| guard::protect(path));
    cli::run(|| match (&arguments.disassemble, &arguments.convert) {
        (Some(path), _) => print_source(path, arguments.dialect.unwrap_or_default()),
        (_, Some(path)) => print_converted(path, arguments.dialect),
        _ => arguments.sources.iter().try_for_each(|path| assemble_file(path, &arguments)),
    })
}

fn assemble_file(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let destination = match path.extension() {
        Some(extension) if extension == "s" => path.with_extension("cor"),
        _ if path.file_name().is_some_and(|name| name == ".s") => path.with_file_name(".cor"),
        _ if path == "-" => path.into(),
        _ => return Err(Failure::at(path.display(), "a source's name must end in .s")),
    };
    let source = load::read(path, MAX_SOURCE_SIZE)?;
    let assembly = assemble_with(&source, arguments.dialect, arguments.strict);
    let champion = diagnostics::report(path, &assembly)?;
    if arguments.annotate {
        output::print(|out| assembly.write_listing(out))?;
    } else if path == "-" {
        output::print(|out| out.write_all(&champion.to_cor()))?;
    } else {
        guard::check(&destination, None)?;
        let mut file = OutputFile::create(&destination)?;
        file.write_all(&champion.to_cor())?;
        file.commit()?;
        if assembly.dialect == Dialect::Ecole42 {
            let name = destination.as_os_str().as_encoded_bytes();
            let line = [b"Writing output program to ", name, b"\n"].concat();
            output::print(|out| out.write_all(&line))?;
        }
    }
    Ok(())
}

fn print_converted(path: &Path, dialect: Option<Dialect>) -> Result<(), Failure> {
    let source = load::read(path, MAX_SOURCE_SIZE)?;
    let assembly = assemble(&source);
    diagnostics::report(path, &assembly)?;
    let other =
        if assembly.dialect == Dialect::Ecole42 { Dialect::ZeroOneEdu } else { Dialect::Ecole42 };
    let (converted, changes) = convert_with_changes(&source, dialect.unwrap_or(other))?;
    changes.iter().for_each(|change| warn(format_args!("{}: {change}", path.display())));
    output::print(|out| out.write_all(converted.as_bytes()))?;
    let error = assemble(converted.as_bytes()).into_champion().err();
    error.map_or(Ok(()), |error| Err(Failure::at("the source above still needs a change", error)))
}

fn print_source(path: &Path, dialect: Dialect) -> Result<(), Failure> {
    let disassembly = disassemble(&load::read_cor(path)?.with_dialect(dialect));
    output::print(|out| out.write_all(&disassembly.source))?;
    if disassembly.problems.is_empty() {
        return Ok(());
    }
    for problem in &disassembly.problems {
        report_error(format_args!("{}: {problem}", path.display()));
    }
    Err(Failure::at(path.display(), "the source above does not assemble to the same file"))
}
