//! École 42's Corewar: an assembler, a disassembler and a VM that match the school's own.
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
mod operation;
pub(crate) mod palette;
pub mod replay;
mod rules;
mod snapshot;
mod tournament;
mod vm;

pub use assembler::{
    Assembly, Diagnostic, MAX_SOURCE_SIZE, Severity, SourceLine, assemble, assemble_strictly,
};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use champion::to_text;
pub use champion::{Champion, ChampionError};
pub use compare::{Agreement, Comparer, Difference, DumpCycles, Involved, Verdict};
pub use disassembler::{Disassembly, disassemble};
pub use frame::FrameError;
pub use instruction::{Argument, Fault, Instruction};
pub use log::{Levels, Log};
pub use operation::{ArgumentKind, OPERATIONS, Opcode, Operation};
pub use palette::OWNER_COLOURS;
pub use rules::{
    CHAMP_MAX_SIZE, CYCLE_DELTA, CYCLE_TO_DIE, IDX_MOD, MAX_CHECKS, MAX_PLAYERS, MEM_SIZE,
    NBR_LIVE, REG_NUMBER, Settings, Variant,
};
pub use snapshot::{Cell, PlayerStatus, Snapshot, Status};
pub use tournament::{Bout, Standing, Tournament};
pub use vm::{Battle, BattleError, Death, Effect, Executed, Halt, Observer, Process};
