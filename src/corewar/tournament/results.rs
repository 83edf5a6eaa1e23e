//! A tournament's results as data, and what differs between two gauntlets.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::table::{Standing, Tournament};
use crate::corewar::matches::Bout;

/// What `corewar --tournament --json` prints. Champions are known by their index in `entrants`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Results {
    /// [`Self::VERSION`].
    pub version: u32,
    /// In the order given.
    pub entrants: Vec<Entrant>,
    /// Best first.
    pub ranking: Vec<Standing>,
    /// Those played so far.
    pub battles: Vec<PlayedBattle>,
}

/// A champion in a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Entrant {
    /// Where it comes from.
    pub file: String,
    /// Its `.name`.
    pub name: String,
}

/// A battle of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayedBattle {
    /// Player 1 and player 2.
    pub players: [usize; 2],
    /// One of them, if the battle was finished and anybody won.
    pub winner: Option<usize>,
    /// Cycles played.
    pub cycles: u32,
    /// Whether it stayed within the limit on processes.
    #[serde(default)]
    pub is_finished: bool,
}

/// How a battle went for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    /// It won.
    Won,
    /// The other won.
    Lost,
    /// Nobody won.
    Drawn,
    /// There were too many processes to finish.
    Unfinished,
}

/// A battle of entrant 0 that no longer ends as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Change {
    /// Player 1 and player 2, among the later entrants.
    pub players: [usize; 2],
    /// How it went for entrant 0.
    pub before: Outcome,
    /// How it goes now.
    pub after: Outcome,
}

impl PlayedBattle {
    /// How it went for one of its players.
    pub fn outcome_for(&self, entrant: usize) -> Outcome {
        match self.winner {
            Some(winner) if winner == entrant => Outcome::Won,
            Some(_) => Outcome::Lost,
            None if self.is_finished => Outcome::Drawn,
            None => Outcome::Unfinished,
        }
    }
}

impl Results {
    /// The version of this layout.
    pub const VERSION: u32 = 1;

    pub(super) fn new(entrants: Vec<Entrant>, tournament: &Tournament) -> Self {
        let battles = tournament.pairings().filter_map(|(first, second)| {
            let Bout { winner: seat, cycles } = tournament.bout(first, second)?;
            let players = [first, second];
            let winner = seat.and_then(|seat| players.get(usize::from(seat).wrapping_sub(1)));
            let is_finished = seat.is_some();
            Some(PlayedBattle { players, winner: winner.copied(), cycles, is_finished })
        });
        let (ranking, battles) = (tournament.ranking(), battles.collect());
        Self { version: Self::VERSION, entrants, ranking, battles }
    }

    /// The battles of entrant 0 that went otherwise in an earlier gauntlet. An opponent is the same
    /// if its file is, wherever it stands in the list.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let earlier: BTreeMap<_, _> = earlier.battles_of_first().collect();
        let changes = self.battles_of_first().filter_map(|(key, battle)| {
            let (before, after) = (earlier.get(&key)?.outcome_for(0), battle.outcome_for(0));
            (before != after).then_some(Change { players: battle.players, before, after })
        });
        changes.collect()
    }

    /// The battles of entrant 0, each keyed by its opponent's file and by entrant 0's seat.
    fn battles_of_first(&self) -> impl Iterator<Item = ((&str, usize), &PlayedBattle)> {
        self.battles.iter().filter_map(|battle| {
            let seat = battle.players.iter().position(|&player| player == 0)?;
            Some(((self.entrants.get(battle.players[1 - seat])?.file.as_str(), seat), battle))
        })
    }
}
