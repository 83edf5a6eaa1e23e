//! The outcome of a comparison, and its text.

use std::fmt;

use crate::corewar::instruction::Instruction;
use crate::corewar::log::Levels;
use crate::corewar::vm::Executed;

/// An instruction that is involved in a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Involved {
    /// The cycle in which it runs.
    pub cycle: u32,
    /// The process that runs it.
    pub process: u32,
    /// Its address.
    pub pc: u16,
    /// The instruction.
    pub instruction: Instruction,
}

impl From<&Executed<'_>> for Involved {
    fn from(&Executed { cycle, process, pc, instruction, .. }: &Executed<'_>) -> Self {
        Self { cycle, process, pc, instruction }
    }
}

/// Where a log first goes wrong. It displays as a report of several lines, which quote the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The cycle.
    pub cycle: u32,
    /// The log's line, from 1.
    pub line: u64,
    /// In a dump, the address of the first wrong byte.
    pub address: Option<u16>,
    /// What should be there.
    pub expected: String,
    /// What is there.
    pub found: String,
    /// The instruction that gives the expected line, or that last wrote the byte.
    pub involved: Option<Involved>,
    /// Anything more to know, as a sentence.
    pub note: Option<String>,
}

/// A summary of a log that matches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// Its lines.
    pub lines: u64,
    /// The cycle that it goes up to.
    pub cycle: u32,
    /// Its kinds of line.
    pub levels: Levels,
    /// Its dumps.
    pub dumps: u32,
    /// Whether the last dump's cycle was unknown, so that the first cycle with that arena was assumed.
    pub is_cycle_guessed: bool,
}

/// The outcome of a comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The log is what the reference would print.
    Same(Agreement),
    /// It is not.
    Different(Box<Difference>),
    /// It cannot be judged, for this reason.
    Undecided(String),
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same(Agreement { lines, cycle, levels, dumps, is_cycle_guessed }) => {
                let aff = if levels.intersects(Levels::AFF) { " -a" } else { "" };
                let plural = if *lines == 1 { "" } else { "s" };
                write!(out, "No difference in {lines} line{plural}, up to cycle {cycle}")?;
                match dumps {
                    0 => write!(out, " (-v {}{aff})", levels.mask()),
                    1 => write!(out, " (-v {}{aff}, 1 dump)", levels.mask()),
                    _ => write!(out, " (-v {}{aff}, {dumps} dumps)", levels.mask()),
                }?;
                let guess = "\nThe dump's cycle was not stated: this is the first that gives it.";
                out.write_str(if *is_cycle_guessed { guess } else { "" })
            }
            Self::Different(difference) => difference.fmt(out),
            Self::Undecided(reason) => out.write_str(reason),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "First difference in cycle {}, at line {}", self.cycle, self.line)?;
        if let Some(address) = self.address {
            write!(out, ", address {address:#06x}")?;
        }
        write!(out, "\n  expected:     {}\n  found:        {}", self.expected, self.found)?;
        if let Some(Involved { cycle, process, pc, instruction }) = self.involved {
            let label = if self.address.is_some() { "last write: " } else { "instruction:" };
            write!(out, "\n  {label}  `{instruction}` at {pc:#06x}, ")?;
            write!(out, "run by process {process} in cycle {cycle}")?;
            if let Some(fault) = instruction.fault {
                write!(out, " (no effect: {fault})")?;
            }
        }
        self.note.iter().try_for_each(|note| write!(out, "\n  note:         {note}"))
    }
}
