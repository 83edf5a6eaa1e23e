//! The Corewar page's model.
//!
//! [`BattleEditor`] holds the document on screen: who plays, under which rules, and where play
//! stops. The page sends it a [`BattleAction`] and gets back the whole [`BattleState`], and asks
//! it for frames of the battle, which a [`Replay`] can wind to any cycle. A [`Contest`] plays many
//! battles away from the arena.

#![allow(missing_docs, reason = "only the page uses these types, and most fields need no words")]

mod action;
mod archive;
mod breakpoints;
mod changes;
mod contest;
mod cursor;
mod draft;
mod editor;
mod field;
mod inspection;
mod library;
mod log;
mod moved_lines;
mod playback;
mod player;
mod reference;
mod replay;
mod setup;
mod shelf;
mod stepping;

pub use action::{ActionOutcome, BattleAction, Offer};
pub use archive::Sample;
pub use breakpoints::{Breakpoint, Breakpoints, Stop, Watch};
pub use contest::{Contest, ContestRecord, ContestStep};
pub use cursor::LastWrite;
pub use draft::{ChampionFile, Draft, is_log};
pub use editor::{BattleEditor, BattleState};
pub use field::{ContestField, ContestKind, ContestPlan, Lineup};
pub use inspection::{CellReport, Origin, ProcessReport};
pub use library::NamedChampion;
pub use log::{Excerpt, LogLine};
pub use playback::{BattleFrame, BattleFrameRequest, Jump, Playback};
pub use reference::DialectReference;
pub use replay::{Move, Replay};
pub use setup::{BattleRules, Refusal, Seat, Setup, ShelfLink};
pub use shelf::{ShelfImport, ShelfSave};
