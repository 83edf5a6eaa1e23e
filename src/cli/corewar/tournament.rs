//! `corewar --tournament`: a ranking and a results matrix.

use std::io::{self, Write};
use std::path::PathBuf;

use ratatui::text::Span;

use super::arguments::Arguments;
use super::matches::OnInterrupt;
use super::{load, matches};
use crate::cli::terminal::printable;
use crate::cli::{Failure, output};
use crate::corewar::{Bout, Champion, Tournament, TournamentSchedule};

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let paths = &arguments.champions;
    if paths.len() < 2 {
        return Err(Failure::Usage("a tournament takes at least 2 champions".into()));
    }
    let champions = load::read_champions(paths)?;
    let mut schedule = TournamentSchedule::round_robin(&champions, arguments.settings())
        .map_err(load::mismatch)?;
    let ending = matches::play(&mut schedule, OnInterrupt::Abandon)?;
    let mut out = output::stdout();
    if arguments.json {
        output::write_json(&mut out, &schedule.results(&arguments.entrant_names()))?;
    } else {
        write_ranking(&mut out, schedule.tournament(), paths, &champions)?;
        write_matrix(&mut out, schedule.tournament(), paths)?;
    }
    out.flush()?;
    ending
}

fn write_ranking(
    out: &mut impl Write,
    tournament: &Tournament,
    paths: &[PathBuf],
    champions: &[Champion],
) -> io::Result<()> {
    let (heading, files) = file_column("File", paths);
    writeln!(out, "Rank  Wins  Losses  Unfinished  {heading}  Name")?;
    for standing in tournament.ranking() {
        let name = printable(&champions[standing.entrant].display_name());
        write!(out, "{:>4}  {:>4}  {:>6}", standing.rank, standing.wins, standing.losses)?;
        writeln!(out, "  {:>10}  {}  {name}", standing.unfinished, files[standing.entrant])?;
    }
    Ok(())
}

fn write_matrix(
    out: &mut impl Write,
    tournament: &Tournament,
    paths: &[PathBuf],
) -> io::Result<()> {
    let order: Vec<_> = tournament.ranking().iter().map(|standing| standing.entrant).collect();
    let (heading, files) = file_column("", paths);
    let width = order.len().to_string().len().max(2);
    writeln!(out, "\nEach row against each column, as player 1 and then as player 2.")?;
    let has_draws = tournament.ranking().iter().any(|standing| standing.draws > 0);
    let draws = if has_draws { " = nobody won," } else { "" };
    writeln!(out, "W won, L lost,{draws} ? had too many processes to finish.\n")?;
    write!(out, "{:width$}  {heading} ", "")?;
    (1..=order.len()).try_for_each(|column| write!(out, " {column:>width$}"))?;
    for (place, &row) in (1..).zip(&order) {
        write!(out, "\n{place:>width$}  {} ", files[row])?;
        for &column in &order {
            let letter = |bout: Option<Bout>, seat| match bout.map(|bout| bout.winner) {
                None => '-',
                Some(None) => '?',
                Some(Some(winner)) if winner == seat => 'W',
                Some(Some(0)) => '=',
                Some(Some(_)) => 'L',
            };
            let (home, away) = (tournament.bout(row, column), tournament.bout(column, row));
            write!(out, " {:>width$}", format!("{}{}", letter(home, 1), letter(away, 2)))?;
        }
    }
    writeln!(out)
}

/// A heading and the files' names, padded to one width on a terminal.
fn file_column(heading: &str, paths: &[PathBuf]) -> (String, Vec<String>) {
    let names: Vec<_> = paths.iter().map(|path| printable(&path.to_string_lossy())).collect();
    let width_of = |text: &str| Span::raw(text).width();
    let width = names.iter().map(|name| width_of(name)).fold(heading.len(), usize::max);
    let pad = |text: &str| format!("{text}{}", " ".repeat(width - width_of(text)));
    (pad(heading), names.iter().map(|name| pad(name)).collect())
}
