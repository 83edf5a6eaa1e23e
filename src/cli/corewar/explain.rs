//! `corewar --explain`: each player's post-mortem and profile.

use std::io::{self, Write};

use super::arguments::Arguments;
use super::{load, play};
use crate::cli::terminal::printable;
use crate::cli::{Failure, output};
use crate::corewar::{Instruction, MEM_SIZE, PlayerReport, PostMortem, Program, explain};

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let programs = load::read_programs(&arguments.players()?)?;
    let report = explain(&programs, arguments.settings()).map_err(load::mismatch)?;
    let mut out = output::stdout();
    let printed = if arguments.json {
        output::write_json(&mut out, &report)
    } else {
        write_report(&mut out, &report, &programs)
    };
    output::unless_closed(printed.and_then(|()| out.flush()))?;
    report.halt.map_or(Ok(()), |halt| Err(play::halted(halt, report.cycles)))
}

fn write_report(out: &mut impl Write, report: &PostMortem, programs: &[Program]) -> io::Result<()> {
    let winner = report.winner.map(|number| &report.players[usize::from(number - 1)]);
    let result =
        winner.map_or("Nobody won".into(), |it| format!("Player {} ({}) won", it.number, it.name));
    writeln!(
        out,
        "{}",
        printable(&format!("{result} after {} cycles. {}", report.cycles, report.verdict))
    )?;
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
    let (champion, mut memory) = (program.champion(), [0; MEM_SIZE]);
    memory[..champion.code().len()].copy_from_slice(champion.code());
    writeln!(
        out,
        "\n  {:>5} {:>12} {:>14} {:>12}  Instruction",
        "Line", "Runs", "Cycles", "By others"
    )?;
    for (line, source) in player.profile.lines.iter().zip(program.lines()) {
        let instruction =
            Instruction::at(&memory, source.address, champion.dialect().unwrap_or_default());
        write!(
            out,
            "  {:>5} {:>12} {:>14} {:>12}",
            line.line, line.runs, line.cycles, line.foreign_runs
        )?;
        writeln!(out, "  {}", instruction.map(|it| it.to_string()).unwrap_or_default())?;
    }
    for it in &player.profile.loops {
        let live = if it.has_live { "" } else { ", with no `live`" };
        write!(
            out,
            "  Loop of lines {} to {}: {} cycles a pass{live}",
            it.first_line, it.last_line, it.cost
        )?;
        writeln!(out, "; passes: {}.", it.passes)?;
    }
    Ok(())
}
