//! Corewar as École 42 and 01-edu define it: an assembler and a VM that match the schools' own, "the reference".
//!
//! ```
//! use zeroplayer::corewar::{Battle, Settings, assemble};
//!
//! let source = ".name \"once\"\n.comment \"\"\nlive %-1\n";
//! let champion = assemble(source.as_bytes()).into_champion()?;
//! let mut battle = Battle::new(&[champion], Settings::default())?;
//! assert_eq!(battle.run()?, 1);
//! assert_eq!(battle.cycle(), 3072);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembler;
mod champion;
mod compare;
mod disassembler;
pub mod film;
mod frame;
mod instruction;
mod log;
mod matches;
mod operation;
pub(crate) mod palette;
mod post_mortem;
mod program;
mod rules;
mod snapshot;
mod tournament;
mod tuner;
mod vm;

pub use assembler::{
    Assembly, Diagnostic, MAX_SOURCE_SIZE, Severity, SourceLine, assemble, assemble_strictly,
    assemble_with, convert, convert_with_changes,
};
pub use champion::{Champion, ChampionError};
#[cfg(feature = "page")]
pub(crate) use compare::starts_like_log;
pub use compare::{Agreement, Comparer, Difference, DumpCycles, Involved, Verdict};
pub use disassembler::{Disassembly, disassemble};
pub use frame::FrameError;
pub use instruction::{Argument, Fault, Instruction};
pub use log::{Levels, Log};
pub use matches::{Bout, Match, MatchResult, Schedule};
pub use operation::{ArgumentKind, OPERATIONS, Opcode, Operation};
pub use palette::OWNER_COLOURS;
pub use post_mortem::{
    Finding, FindingKind, LineProfile, LoopProfile, PlayerReport, PostMortem, Profile, explain,
};
pub use program::{Line, Program, ProgramError};
pub use rules::{
    CHAMP_MAX_SIZE, CYCLE_DELTA, CYCLE_TO_DIE, Dialect, IDX_MOD, MAX_CHECKS, MAX_PLAYERS, MEM_SIZE,
    NBR_LIVE, REG_NUMBER, Settings, Variant,
};
pub use snapshot::{ArenaCell, PlayerStatus, Snapshot, Status};
pub use tournament::{
    Change, Entrant, Outcome, PlayedBattle, Results, Standing, Tournament, TournamentSchedule,
};
pub use tuner::{Comparison, Mark, TuneError, TuneOptions, TuneReport, Tuner, find_marks};
pub use vm::{Battle, BattleError, Death, Effect, Executed, Halt, Observer, Process, Removed};
