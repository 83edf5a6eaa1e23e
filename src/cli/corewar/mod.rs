//! The `corewar` program, and in [`asm`] its assembler.

mod arguments;
pub mod asm;
mod check;
mod compare;
mod connect;
mod diagnostics;
mod dialect;
mod explain;
mod gauntlet;
mod listen;
mod load;
mod matches;
mod memory;
mod play;
mod server;
mod shell;
mod tournament;
mod tune;
mod view;

use std::process::ExitCode;

use arguments::Arguments;

use crate::cli::{self, Failure};
use crate::corewar::Battle;

/// Runs `corewar` with the process's arguments.
pub fn main() -> ExitCode {
    cli::run(|| {
        let arguments = Arguments::from_command_line()?;
        arguments.threads.apply();
        if let Some(address) = &arguments.listen {
            return listen::run(address);
        }
        if let Some(command) = &arguments.check_asm {
            return check::assembler::run(command, &arguments);
        }
        if let Some(command) = &arguments.check_vm {
            return check::vm::run(command, &arguments);
        }
        if arguments.tournament {
            return tournament::run(&arguments);
        }
        if arguments.gauntlet {
            return gauntlet::run(&arguments);
        }
        if arguments.tune {
            return tune::run(&arguments);
        }
        if arguments.explain {
            return explain::run(&arguments);
        }
        let champions = load::read_champions(&arguments.players()?)?;
        let mut battle = Battle::new(&champions, arguments.settings()).map_err(load::mismatch)?;
        if let Some(log) = &arguments.compare {
            return compare::run(log, &battle, &arguments);
        }
        if arguments.visual {
            view::watch_battle(&mut battle)?;
        } else {
            play::run(&mut battle, &arguments)?;
        }
        conclude(&battle, &arguments)
    })
}

fn conclude(battle: &Battle, arguments: &Arguments) -> Result<(), Failure> {
    match (battle.halt(), battle.winner()) {
        (Some(halt), _) => Err(play::halted(halt, battle.cycle())),
        (None, Some(winner)) if arguments.winner_status => Err(Failure::Status(42 + winner)),
        _ => Ok(()),
    }
}
