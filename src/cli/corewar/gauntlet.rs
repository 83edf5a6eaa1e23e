//! `corewar --gauntlet`: one champion against many opponents, with a command to replay each loss.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use super::arguments::Arguments;
use super::matches::OnInterrupt;
use super::{load, matches, shell};
use crate::cli::terminal::printable;
use crate::cli::{Failure, output};
use crate::corewar::{Change, Outcome, Results, TournamentSchedule};

/// The limit on a `--since` file: well above what the largest gauntlet prints.
const MAX_RESULTS_SIZE: usize = 64 << 20;

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.champions.len() < 2 {
        return Err(Failure::Usage("a gauntlet takes a champion and at least 1 opponent".into()));
    }
    let earlier = arguments.since.as_deref().map(read_results).transpose()?;
    let champions = load::read_champions(&arguments.champions)?;
    let mut schedule =
        TournamentSchedule::gauntlet(&champions, arguments.settings()).map_err(load::mismatch)?;
    let ending = matches::play(&mut schedule, OnInterrupt::Abandon)?;
    let results = schedule.results(&arguments.entrant_names());
    let changes = earlier.as_ref().map(|earlier| results.changes_since(earlier));

    let mut out = output::stdout();
    if arguments.json {
        let mut json = serde_json::to_value(&results)?;
        if let Some(changes) = changes {
            json["changes"] = serde_json::to_value(changes)?;
        }
        output::write_json(&mut out, &json)?;
    } else {
        write_losses(&mut out, &results, arguments)?;
        if let Some((changes, earlier)) = changes.zip(earlier) {
            write_changes(&mut out, &changes, &results, &earlier)?;
        }
    }
    out.flush()?;
    ending
}

fn read_results(path: &Path) -> Result<Results, Failure> {
    let file = load::read(path, MAX_RESULTS_SIZE)?;
    let refusal = |cause| {
        Failure::at(path.display(), format!("not what `--gauntlet --json` prints: {cause}"))
    };
    match serde_json::from_str::<Results>(&encoding_rs::UTF_8.decode(&file).0) {
        Ok(results) if results.version == Results::VERSION => Ok(results),
        Ok(results) => Err(refusal(format!("its version is {}", results.version))),
        Err(error) => Err(refusal(error.to_string())),
    }
}

fn write_losses(out: &mut impl Write, results: &Results, arguments: &Arguments) -> io::Result<()> {
    let with = |outcome| results.battles.iter().filter(move |it| it.outcome_for(0) == outcome);
    let (name, wins) = (printable(&results.entrants[0].name), with(Outcome::Won).count());
    writeln!(out, "{name} won {wins} of {} battles.", results.battles.len())?;
    for (outcome, heading) in [
        (Outcome::Lost, "Lost"),
        (Outcome::Drawn, "Won by nobody"),
        (Outcome::Unfinished, "Too many processes to finish"),
    ] {
        if with(outcome).next().is_some() {
            writeln!(out, "\n{heading}: {}", with(outcome).count())?;
        }
        for battle in with(outcome) {
            let mut words = vec!["corewar".into(), "--explain".into()];
            words.extend(arguments.settings_flags());
            words.extend(battle.players.map(|it| shell::file_word(&arguments.champions[it])));
            writeln!(out, "  {}, in cycle {}:", pairing(battle.players, results), battle.cycles)?;
            writeln!(out, "      {}", shell::command_line(words))?;
        }
    }
    if wins < results.battles.len() {
        writeln!(out, "\nTo watch a battle, put --visual in place of --explain.")?;
    }
    Ok(())
}

fn write_changes(
    out: &mut impl Write,
    changes: &[Change],
    results: &Results,
    earlier: &Results,
) -> io::Result<()> {
    let word = |outcome| format!("{outcome:?}").to_lowercase();
    writeln!(out, "\nChanged: {}", changes.len())?;
    for &Change { players, before, after } in changes {
        writeln!(out, "  {}: {}, now {}", pairing(players, results), word(before), word(after))?;
    }
    let known: BTreeSet<_> = earlier.entrants.iter().map(|it| &it.file).collect();
    match results.entrants[1..].iter().filter(|it| !known.contains(&it.file)).count() {
        0 => Ok(()),
        count => writeln!(out, "Opponents whose files the earlier results lack: {count}"),
    }
}

fn pairing([first, second]: [usize; 2], results: &Results) -> String {
    let (seat, opponent) = if first == 0 { (1, second) } else { (2, first) };
    format!("as player {seat} against {}", printable(&results.entrants[opponent].name))
}
