//! Reading champions from files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::diagnostics;
use crate::cli::terminal::{printable, report_error};
use crate::cli::{Failure, guard};
use crate::corewar::{
    BattleError, Champion, ChampionError, MAX_SOURCE_SIZE, Program, ProgramError, assemble,
};

/// Reads a file or, for `-`, standard input. Standard input is cached, since `-` may be given for several players.
pub(super) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    static PIPED: OnceLock<Vec<u8>> = OnceLock::new();
    match PIPED.get() {
        _ if path != "-" => guard::read(path, limit),
        Some(bytes) => Ok(bytes.clone()),
        None => guard::read(path, limit).map(|bytes| PIPED.get_or_init(|| bytes).clone()),
    }
}

/// No source assembles to as much as twice its size.
const MAX_COR_SIZE: usize = 2 * MAX_SOURCE_SIZE;

/// Reads a `.cor` file, of any size of code.
pub(super) fn read_cor(path: &Path) -> Result<Champion, Failure> {
    Champion::from_cor(&read(path, MAX_COR_SIZE)?).map_err(|error| refusal(path, &error))
}

/// Reads champions for a battle from `.s` and `.cor` files. Every bad file is reported.
pub(super) fn read_programs(paths: &[PathBuf]) -> Result<Vec<Program>, Failure> {
    let mut programs = Vec::new();
    for path in paths {
        match read_program(path) {
            Ok(program) => programs.push(program),
            Err(Failure::Input(message)) => report_error(message),
            Err(failure) => return Err(failure),
        }
    }
    if programs.len() == paths.len() { Ok(programs) } else { Err(Failure::Status(1)) }
}

pub(super) fn read_champions(paths: &[PathBuf]) -> Result<Vec<Champion>, Failure> {
    Ok(read_programs(paths)?.iter().map(|program| program.champion().clone()).collect())
}

fn read_program(path: &Path) -> Result<Program, Failure> {
    let is_named_source = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("s"));
    let file = read(path, if is_named_source { MAX_SOURCE_SIZE } else { MAX_COR_SIZE })?;
    let program = if is_named_source || path == "-" && !Champion::is_cor(&file) {
        let assembly = assemble(&file);
        diagnostics::report(path, &assembly)?;
        Program::assembled(assembly)
    } else {
        Champion::from_cor(&file).map_err(ProgramError::from).and_then(Program::unsourced)
    };
    program.map_err(|error| match error {
        ProgramError::Champion(error) => refusal(path, &error),
        error => Failure::at(path.display(), error),
    })
}

fn refusal(path: &Path, error: &ChampionError) -> Failure {
    Failure::Input(format!("File {} {error}", printable(&path.to_string_lossy())))
}

/// The failure when a battle cannot start. For mixed dialects, it says how to convert a source.
pub(super) fn mismatch(error: BattleError) -> Failure {
    let is_mixed = matches!(error, BattleError::MixedDialects { .. });
    let hint =
        if is_mixed { " (`asm --convert` rewrites a source in the other dialect)" } else { "" };
    Failure::Input(printable(&format!("{error}{hint}")))
}
