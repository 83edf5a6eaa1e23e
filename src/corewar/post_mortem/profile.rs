//! Where a champion's cycles go.

use serde::Serialize;

use super::recorder::{Recorder, Runs};
use crate::corewar::operation::Opcode;
use crate::corewar::program::Program;
use crate::corewar::rules::near;
use crate::corewar::vm::Battle;

/// How often a source's lines ran where they were loaded. Copies elsewhere are not counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Profile {
    /// Each line that holds an instruction.
    pub lines: Vec<LineProfile>,
    /// Each jump or fork back to an earlier line, or to its own.
    pub loops: Vec<LoopProfile>,
}

/// A line in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LineProfile {
    /// From 1.
    pub line: usize,
    /// The cycles of one run.
    pub cost: u16,
    /// Runs by the player's own processes.
    pub runs: u64,
    /// The cycles of those runs.
    pub cycles: u64,
    /// Runs by other players' processes.
    pub foreign_runs: u64,
}

/// A loop in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LoopProfile {
    /// The line that it goes back to.
    pub first_line: usize,
    /// The line of its jump or fork.
    pub last_line: usize,
    /// The cycles of one pass through every line of it.
    pub cost: u32,
    /// How often the player's own processes took its jump or fork.
    pub passes: u64,
    /// Whether one of its lines is a `live`.
    pub has_live: bool,
}

impl Profile {
    pub(super) fn new(program: &Program, start: u16, recorder: &Recorder, battle: &Battle) -> Self {
        let (code, source) = (program.champion().code(), program.lines());
        let mut profile = Self { lines: Vec::new(), loops: Vec::new() };
        for (line, instruction) in program.instructions(battle.dialect()) {
            let Runs { own: runs, foreign: foreign_runs, taken } =
                recorder.runs[usize::from(start) + line.address];
            let cost = instruction.operation().cycles;
            let cycles = runs * u64::from(cost);
            profile.lines.push(LineProfile { line: line.line, cost, runs, cycles, foreign_runs });

            let offset = match instruction.opcode {
                Opcode::Zjmp | Opcode::Fork => near(instruction.encoded[0]),
                Opcode::Lfork => instruction.encoded[0],
                _ => continue,
            };
            let target = line.address.checked_add_signed(offset as isize).filter(|_| offset <= 0);
            let Some(first) = source.iter().position(|it| Some(it.address) == target) else {
                continue;
            };
            let body = first..profile.lines.len();
            profile.loops.push(LoopProfile {
                first_line: source[first].line,
                last_line: line.line,
                cost: profile.lines[body.clone()].iter().map(|it| u32::from(it.cost)).sum(),
                passes: taken,
                has_live: source[body].iter().any(|it| code[it.address] == Opcode::Live as u8),
            });
        }
        profile
    }
}
