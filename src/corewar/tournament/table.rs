//! The table of a round robin or of a gauntlet, in which each pair plays in both seat orders.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::corewar::matches::Bout;

/// A champion's place in a tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Standing {
    /// The champion's index among the entrants.
    pub entrant: usize,
    /// From 1. Champions with as many wins share a rank.
    pub rank: usize,
    /// Battles won.
    pub wins: u32,
    /// Battles lost.
    pub losses: u32,
    /// Battles that nobody won, which only 01-edu's dialect has.
    #[serde(default)]
    pub draws: u32,
    /// Battles that had too many processes to finish.
    pub unfinished: u32,
}

/// The results so far. Entrants are known by their indices.
#[derive(Clone, Debug)]
pub struct Tournament {
    entrants: usize,
    is_gauntlet: bool,
    bouts: BTreeMap<(usize, usize), Bout>,
}

impl Tournament {
    /// A round robin in which nothing is played yet.
    pub fn new(entrants: usize) -> Self {
        Self { entrants, is_gauntlet: false, bouts: BTreeMap::new() }
    }

    /// A gauntlet in which nothing is played yet: entrant 0 meets each of the others.
    pub fn gauntlet(entrants: usize) -> Self {
        Self { is_gauntlet: true, ..Self::new(entrants) }
    }

    /// Every battle to play, as its player 1 and its player 2.
    pub fn pairings(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Self { entrants, is_gauntlet, .. } = *self;
        let row = move |first| {
            let opponents = if is_gauntlet && first > 0 { 1 } else { entrants };
            (0..opponents).map(move |second| (first, second))
        };
        (0..entrants).flat_map(row).filter(|(first, second)| first != second)
    }

    /// Notes the result of one of the [`pairings`](Self::pairings). Any other pair is ignored.
    pub fn record(&mut self, first: usize, second: usize, bout: Bout) {
        let is_played = !self.is_gauntlet || first.min(second) == 0;
        if first != second && first.max(second) < self.entrants && is_played {
            self.bouts.insert((first, second), bout);
        }
    }

    /// The result of a pairing, once recorded.
    pub fn bout(&self, first: usize, second: usize) -> Option<Bout> {
        self.bouts.get(&(first, second)).copied()
    }

    /// All entrants, most wins first, and otherwise in their own order.
    pub fn ranking(&self) -> Vec<Standing> {
        let blank = |entrant| Standing { entrant, ..Standing::default() };
        let mut standings: Vec<_> = (0..self.entrants).map(blank).collect();
        for (&(first, second), bout) in &self.bouts {
            for (seat, entrant) in [(1, first), (2, second)] {
                let standing = &mut standings[entrant];
                match bout.winner {
                    Some(winner) if winner == seat => standing.wins += 1,
                    Some(0) => standing.draws += 1,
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
