//! A round robin: every pair of champions, in both seat orders. The caller plays the bouts, on
//! whatever threads or workers it has.

use std::cmp::Reverse;

use super::champion::Champion;
use super::rules::Settings;
use super::vm::{Battle, BattleError};

/// How a battle of two ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bout {
    /// Player 1 or 2, or nobody if the battle had too many processes to finish.
    pub winner: Option<u8>,
    /// Cycles played.
    pub cycles: u32,
}

impl Bout {
    /// Plays a battle to its end.
    pub fn play(
        first: &Champion,
        second: &Champion,
        settings: Settings,
    ) -> Result<Self, BattleError> {
        let mut battle = Battle::new(&[first.clone(), second.clone()], settings)?;
        Ok(Self { winner: battle.run().ok(), cycles: battle.cycle() })
    }
}

/// A champion's place in a tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Standing {
    /// The champion's index among the entrants.
    pub entrant: usize,
    /// From 1. Champions with as many wins share a rank.
    pub rank: usize,
    /// Bouts won.
    pub wins: u32,
    /// Bouts lost.
    pub losses: u32,
    /// Bouts with no winner.
    pub unfinished: u32,
}

/// The results so far. Entrants are known by their indices.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// By player 1, then by player 2.
    bouts: Vec<Vec<Option<Bout>>>,
}

impl Tournament {
    /// A tournament in which nothing is played yet.
    pub fn new(entrants: usize) -> Self {
        Self { bouts: vec![vec![None; entrants]; entrants] }
    }

    /// Every bout to play, as its player 1 and its player 2.
    pub fn pairings(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let entrants = self.bouts.len();
        let all = (0..entrants).flat_map(move |first| (0..entrants).map(move |it| (first, it)));
        all.filter(|(first, second)| first != second)
    }

    /// Notes the result of one of the [`pairings`](Self::pairings). Any other pair is ignored.
    pub fn record(&mut self, first: usize, second: usize, bout: Bout) {
        if first != second
            && let Some(slot) = self.bouts.get_mut(first).and_then(|row| row.get_mut(second))
        {
            *slot = Some(bout);
        }
    }

    /// The result of a pairing, once recorded.
    pub fn bout(&self, first: usize, second: usize) -> Option<Bout> {
        *self.bouts.get(first)?.get(second)?
    }

    /// All entrants, most wins first, and otherwise in their own order.
    pub fn ranking(&self) -> Vec<Standing> {
        let blank = |entrant| Standing { entrant, ..Standing::default() };
        let mut standings: Vec<_> = (0..self.bouts.len()).map(blank).collect();
        for (first, second) in self.pairings() {
            let Some(bout) = self.bout(first, second) else { continue };
            for (seat, entrant) in [(1, first), (2, second)] {
                let standing = &mut standings[entrant];
                match bout.winner {
                    Some(winner) if winner == seat => standing.wins += 1,
                    Some(_) => standing.losses += 1,
                    None => standing.unfinished += 1,
                }
            }
        }
        standings.sort_by_key(|standing| Reverse(standing.wins));
        let mut rank = 1;
        for tie in standings.chunk_by_mut(|one, other| one.wins == other.wins) {
            tie.iter_mut().for_each(|standing| standing.rank = rank);
            rank += tie.len();
        }
        standings
    }
}
