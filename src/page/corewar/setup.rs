//! A battle as it is stored and shared, and why a change to one may be refused.

use serde::{Deserialize, Serialize};

use super::breakpoints::Breakpoints;
use crate::corewar::{Dialect, Settings, Variant};

/// What the page tells the user when it refuses something: a sentence without its capital.
pub type Refusal = Box<dyn std::error::Error>;

/// A champion on the shelf, as it was when it was last read or written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct ShelfLink {
    pub id: String,
    pub revision: u32,
}

/// The last version of a source that assembled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct LastGood {
    pub source: String,
    #[serde(default)]
    pub file: Option<String>,
    /// Each of its lines of code that is still in the source, and the line that it is on now.
    pub lines: Vec<(u32, u32)>,
}

/// A player, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Seat {
    pub source: String,
    /// The file itself in base64, where the source does not give the same bytes.
    #[serde(default)]
    pub file: Option<String>,
    #[serde(default)]
    pub break_lines: Option<Vec<u32>>,
    /// What fights while the source has errors.
    #[serde(default)]
    pub last_good: Option<LastGood>,
    /// The champion on the shelf that this one came from, or was saved as.
    #[serde(default)]
    pub shelved: Option<ShelfLink>,
    /// Set on a first visit's players until they are edited. A pasted champion replaces one.
    #[serde(default)]
    pub is_sample: Option<bool>,
}

impl Seat {
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }
}

/// What the user chooses about a battle. The sources decide its dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BattleRules {
    pub variant: Variant,
    pub process_limit: u32,
}

impl Default for BattleRules {
    /// The limit is lower than the programs', since a browser tab has less memory.
    fn default() -> Self {
        Self { variant: Variant::Reference, process_limit: 2_000_000 }
    }
}

impl BattleRules {
    pub(super) fn settings(self, dialect: Dialect) -> Settings {
        let Self { variant, process_limit } = self;
        Settings { dialect: Some(dialect), variant, process_limit }
    }
}

/// A battle's document, less the view that the page keeps beside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub players: Vec<Seat>,
    pub variant: Variant,
    pub process_limit: u32,
    /// A replay runs under its contest's rules, and leaves the user's own as they are.
    #[serde(default)]
    pub replay_rules: Option<BattleRules>,
    #[serde(default)]
    pub stops: Option<Breakpoints>,
}
