//! A battle with the reference's text output.

use std::io::{self, Read, Write};

use super::arguments::Arguments;
use super::connect::Viewer;
use crate::cli::{Failure, output};
use crate::corewar::{Battle, Dialect, Halt, Levels, Log, Observer};

/// Plays to the end, or to the final dump.
pub(super) fn run(battle: &mut Battle, arguments: &Arguments) -> Result<(), Failure> {
    let mut viewer = arguments.connect.as_deref().map(Viewer::connect).transpose()?;
    let always = if battle.dialect() == Dialect::ZeroOneEdu { Levels::LIVES } else { Levels::NONE };
    let log = Log::new(output::stdout(), arguments.levels() | always, battle);
    match play(battle, log, &mut viewer, arguments) {
        // The log's pipe has closed, but the exit status or the viewer still needs the rest of the battle.
        Err(Failure::ClosedPipe) if arguments.winner_status || viewer.is_some() => {
            play(battle, Log::new(io::sink(), Levels::NONE, battle), &mut viewer, arguments)
        }
        outcome => outcome,
    }
}

fn play(
    battle: &mut Battle,
    mut log: Log<impl Write>,
    viewer: &mut Option<Viewer>,
    arguments: &Arguments,
) -> Result<(), Failure> {
    log.introduce();
    log.flush()?;
    let dump = arguments.dump(battle.dialect());
    let (last_cycle, row_length) = dump.unwrap_or((u32::MAX, 0));
    while !log.should_pause() {
        let cycle = battle.cycle();
        if let Some(viewer) = viewer {
            viewer.send(battle)?;
        }
        if battle.is_over() || cycle == last_cycle {
            // 01-edu's VM prints the dump even if the battle ended before the dump's cycle.
            let has_ended = battle.dialect() == Dialect::ZeroOneEdu && battle.process_count() == 0;
            if dump.is_some() && !arguments.trace && (!battle.is_over() || has_ended) {
                log.dump(battle, row_length);
            }
            log.announce(battle);
            break;
        }
        let mut next_stop = if viewer.is_some() { cycle + 1 } else { last_cycle };
        if let Some(period) = arguments.step {
            if cycle.is_multiple_of(period) {
                log.dump(battle, 64);
                log.flush()?;
                // Wait for Enter. As in the reference, the battle just goes on if the input has ended.
                _ = io::stdin().read(&mut [0]);
            }
            next_stop = next_stop.min((cycle - cycle % period).saturating_add(period));
        }
        battle.run_until(next_stop, &mut log);
    }
    Ok(log.flush()?)
}

/// The failure of a battle that could not be played to its end.
pub(super) fn halted(halt: Halt, cycle: u32) -> Failure {
    let hint = if matches!(halt, Halt::ProcessLimit(_)) {
        " (--max-processes sets the limit)"
    } else {
        ""
    };
    Failure::Input(format!("stopped in cycle {cycle}, with no winner: {halt}{hint}"))
}
