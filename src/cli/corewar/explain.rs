//! `corewar --explain`: each player's post-mortem and profile.

use std::io::{self, Write};

use super::arguments::Arguments;
use super::{load, play};
use crate::cli::terminal::printable;
use crate::cli::{Failure, output};
use crate::corewar::{LineProfile, LoopProfile, PlayerReport, PostMortem, Program, explain};

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let programs = load::read_programs(&arguments.players()?)?;
    let report = explain(&programs, arguments.settings()).map_err(load::mismatch)?;
    output::print(|out| match arguments.json {
        true => output::write_json(out, &report),
        false => write_report(out, &report, &programs),
    })?;
    report.halt.map_or(Ok(()), |halt| Err(play::halted(halt, report.cycles)))
}

fn write_report(out: &mut impl Write, report: &PostMortem, programs: &[Program]) -> io::Result<()> {
    let winner = report.winner.map(|number| &report.players[usize::from(number - 1)]);
    let result =
        winner.map_or("Nobody won".into(), |it| format!("Player {} ({}) won", it.number, it.name));
    let headline = format!("{result} after {} cycles. {}", report.cycles, report.verdict);
    writeln!(out, "{}", printable(&headline))?;
    for (player, program) in report.players.iter().zip(programs) {
        write_findings(out, player)?;
        write_profile(out, player, program)?;
    }
    Ok(())
}

fn write_findings(out: &mut impl Write, player: &PlayerReport) -> io::Result<()> {
    writeln!(out, "\nPlayer {} ({})", player.number, printable(&player.name))?;
    let (own, nobody) = (player.lives[usize::from(player.number)], player.lives[0]);
    let others = player.lives.iter().sum::<u64>() - own - nobody;
    writeln!(
        out,
        "  Lives run: {own} for itself, {others} for other players, {nobody} for nobody."
    )?;
    for finding in &player.findings {
        writeln!(out, "  Cycle {}: {}", finding.cycle, printable(&finding.text))?;
    }
    Ok(())
}

fn write_profile(out: &mut impl Write, player: &PlayerReport, program: &Program) -> io::Result<()> {
    if player.profile.lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n   Line         Runs         Cycles    By others  Instruction")?;
    let instructions = program.instructions(program.champion().dialect().unwrap_or_default());
    for (profile, (_, instruction)) in player.profile.lines.iter().zip(instructions) {
        let LineProfile { line, runs, cycles, foreign_runs, .. } = profile;
        writeln!(out, "  {line:>5} {runs:>12} {cycles:>14} {foreign_runs:>12}  {instruction}")?;
    }
    for LoopProfile { first_line, last_line, cost, passes, has_live } in &player.profile.loops {
        let live = if *has_live { "" } else { ", with no `live`" };
        write!(out, "  Loop of lines {first_line} to {last_line}: {cost} cycles a pass{live}")?;
        writeln!(out, "; passes: {passes}.")?;
    }
    Ok(())
}
