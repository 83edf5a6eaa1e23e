//! Every change that the user can make to a battle, and what comes of one.

use serde::{Deserialize, Serialize};

use super::breakpoints::Breakpoint;
use super::draft::ChampionFile;
use super::library::NamedChampion;
use super::setup::{BattleRules, Seat, Setup, ShelfLink};
use crate::corewar::Dialect;

/// `player` is a player's id, which outlasts a move to another seat. An action on a player who
/// has gone does nothing.
#[derive(Clone, Debug, Deserialize, tsify::Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BattleAction {
    /// Shows a stored battle, or else the samples. After a worker's death, `ids` are those that
    /// the page knows: the players' and then the battle's.
    Load { setup: Option<Setup>, cycle: u32, ids: Vec<u32> },
    /// Starts a new battle, under a contest's rules or else the user's.
    Start { players: Vec<Seat>, rules: Option<BattleRules> },
    /// Starts a new battle of the champions among some files.
    Open { files: Vec<ChampionFile>, accept_errors: bool },
    /// Seats a source in place of a sample, or else after the last player.
    Paste { text: String, accept_errors: bool },
    /// Seats a champion in place of a player, or after the last.
    Seat { index: usize, champion: Seat },
    /// Gives a champion the source that the tuner has found: in its seat, or else in a new battle.
    Revise { champion: NamedChampion, source: String },
    /// The last player stays.
    Remove { player: u32 },
    /// Swaps a player with the one this many seats away.
    Reorder { player: u32, by: isize },
    /// Rewrites every source that is in another dialect.
    Convert { dialect: Dialect },
    /// Shows the battle that the last action has prepared: see [`ActionOutcome::is_prepared`].
    ShowPrepared,
    /// Gives a player the text that is now in the editor.
    Edit { player: u32, source: String },
    /// Changes the user's rules, which also replace a replay's.
    SetRules { rules: BattleRules },
    /// Sets or clears the breakpoint on a line of source.
    ToggleLine { player: u32, line: u32 },
    /// Sets or clears a breakpoint, or else toggles it.
    SetBreakpoint { at: Breakpoint, is_set: Option<bool> },
    /// Tells what is on the shelf now. That is no edit.
    SetShelf { champions: Vec<NamedChampion> },
    /// Tells that a player has been stored on the shelf.
    Shelved { player: u32, link: ShelfLink },
}

/// What the user can do about files or a text that were not seated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Offer {
    /// Repeat the action, and accept the errors.
    Edit,
    Shelve,
}

#[derive(Debug, Default, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ActionOutcome {
    /// The action leads to a new document, so nothing has changed yet. The page saves the present
    /// one, and then sends [`BattleAction::ShowPrepared`].
    pub is_prepared: bool,
    /// Whether the battle that is being left was typed in, so that the user may look for it.
    pub leaves_edits: bool,
    /// The player to show in the editor.
    pub player: Option<u32>,
    /// The index of a file that is a VM's output, or 0 if the pasted text is.
    pub log: Option<usize>,
    /// A sentence for the user, and then its details. It is a warning, unless there is an offer.
    pub message: Vec<String>,
    pub offer: Option<Offer>,
}
