//! `corewar --tournament`: plays the bouts on all cores, and prints the results.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use ratatui::text::Span;
use serde_json::json;

use super::arguments::Arguments;
use super::load;
use crate::cli::Failure;
use crate::cli::terminal::{printable, progress_bar};
use crate::corewar::{Bout, Champion, Settings, Tournament};

const JSON_VERSION: u32 = 1;

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let paths = arguments.entrants();
    if paths.len() < 2 {
        return Err(Failure::Usage("a tournament takes at least 2 champions".into()));
    }
    let champions = load::read_fighters(paths)?;
    let tournament = play(&champions, arguments.settings())?;
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.json {
        writeln!(out, "{:#}", to_json(&tournament, paths, &champions))?;
    } else {
        write_ranking(&mut out, &tournament, paths, &champions)?;
        write_matrix(&mut out, &tournament, paths)?;
    }
    Ok(out.flush()?)
}

fn play(champions: &[Champion], settings: Settings) -> Result<Tournament, Failure> {
    let mut tournament = Tournament::new(champions.len());
    let bar = progress_bar(tournament.pairings().count() as u64, "of the battles");
    let pairings = Mutex::new(tournament.pairings());
    let next = || pairings.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let sender = sender.clone();
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((first, second)) = next() {
                    let bout = Bout::play(&champions[first], &champions[second], settings);
                    _ = sender.send((first, second, bout));
                }
            })?;
        }
        drop(sender);
        for (first, second, bout) in results {
            tournament.record(first, second, bout?);
            bar.inc(1);
        }
        Ok(tournament)
    })
}

fn to_json(
    tournament: &Tournament,
    paths: &[PathBuf],
    champions: &[Champion],
) -> serde_json::Value {
    let entrants = paths.iter().zip(champions).map(
        |(path, champion)| json!({ "file": path.to_string_lossy(), "name": champion.display_name() }),
    );
    let battles = tournament.pairings().filter_map(|(first, second)| {
        let Bout { winner, cycles } = tournament.bout(first, second)?;
        let winner = winner.map(|seat| if seat == 1 { first } else { second });
        Some(json!({ "players": [first, second], "winner": winner, "cycles": cycles }))
    });
    json!({
        "version": JSON_VERSION,
        "entrants": entrants.collect::<Vec<_>>(),
        "ranking": tournament.ranking(),
        "battles": battles.collect::<Vec<_>>(),
    })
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
    writeln!(out, "W won, L lost, ? had too many processes to finish.\n")?;
    write!(out, "{:width$}  {heading} ", "")?;
    (1..=order.len()).try_for_each(|column| write!(out, " {column:>width$}"))?;
    for (place, &row) in (1..).zip(&order) {
        write!(out, "\n{place:>width$}  {} ", files[row])?;
        for &column in &order {
            let letter = |bout: Option<Bout>, seat| match bout.map(|bout| bout.winner) {
                None => '-',
                Some(None) => '?',
                Some(Some(winner)) if winner == seat => 'W',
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
