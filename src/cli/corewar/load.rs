//! Reading champions from files.

use std::path::{Path, PathBuf};

use super::diagnostics;
use crate::cli::Failure;
use crate::cli::terminal::{printable, report_error};
use crate::corewar::{Champion, ChampionError, MAX_SOURCE_SIZE, assemble};
use crate::files::read_capped;

/// Reads a `.cor` file, of any size of code.
pub(super) fn read_cor(path: &Path) -> Result<Champion, Failure> {
    // No source assembles to as much as twice its size.
    let file = read_capped(path, 2 * MAX_SOURCE_SIZE)?;
    Champion::from_cor(&file).map_err(|error| refusal(path, &error))
}

/// Reads champions that are fit to fight, from `.s` and `.cor` files. Every bad file is reported.
pub(super) fn read_fighters(paths: &[PathBuf]) -> Result<Vec<Champion>, Failure> {
    let mut champions = Vec::new();
    for path in paths {
        match read_fighter(path) {
            Ok(champion) => champions.push(champion),
            Err(Failure::Input(message)) => report_error(message),
            Err(failure) => return Err(failure),
        }
    }
    if champions.len() == paths.len() { Ok(champions) } else { Err(Failure::Status(1)) }
}

fn read_fighter(path: &Path) -> Result<Champion, Failure> {
    let champion = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("s")) {
        diagnostics::report(path, &assemble(&read_capped(path, MAX_SOURCE_SIZE)?))?.clone()
    } else {
        read_cor(path)?
    };
    champion.check_size().map_err(|error| refusal(path, &error))?;
    Ok(champion)
}

fn refusal(path: &Path, error: &ChampionError) -> Failure {
    Failure::Input(format!("File {} {error}", printable(&path.to_string_lossy())))
}
