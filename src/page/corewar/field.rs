//! Who can enter a contest, and whether a contest's result still holds.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::editor::BattleEditor;
use super::library::{NamedChampion, built_ins};
use super::player::Player;
use super::setup::{BattleRules, Refusal};
use crate::corewar::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ContestKind {
    Ranking,
    Gauntlet,
    Tuner,
}

/// All that a contest's result depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct Lineup {
    pub kind: ContestKind,
    /// Except in a ranking, the first is the challenger.
    pub entrants: Vec<NamedChampion>,
    /// The keys of the candidates that were neither on the shelf nor built in.
    pub unshelved: Vec<String>,
    pub rules: BattleRules,
    pub dialect: Dialect,
}

/// What the Rank tab is set to.
#[derive(Clone, Debug, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ContestPlan {
    pub kind: ContestKind,
    /// A player's id.
    pub challenger: u32,
    /// The keys of the unticked candidates, so that any new one is ticked.
    pub left_out: Vec<String>,
    /// Those of the results that the tab holds, one of each kind at most.
    pub earlier: Vec<Lineup>,
}

#[derive(Debug, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ContestCandidate {
    pub key: String,
    pub name: String,
    pub is_on_shelf: bool,
}

#[derive(Debug, Serialize, tsify::Tsify)]
pub struct ContestField {
    /// Without the challenger and its other versions, except in a ranking.
    pub candidates: Vec<ContestCandidate>,
    /// Why the earlier result of this kind would not come out the same now.
    pub stale: Option<String>,
}

impl BattleEditor {
    pub fn field(&self, plan: &ContestPlan) -> Result<ContestField, Refusal> {
        let candidate = |champion: NamedChampion| ContestCandidate {
            key: champion.key(),
            is_on_shelf: self.shelf.find(&champion).is_some(),
            name: champion.name,
        };
        let earlier = plan.earlier.iter().find(|lineup| lineup.kind == plan.kind);
        Ok(ContestField {
            candidates: self.candidates(plan)?.into_iter().map(candidate).collect(),
            stale: earlier.and_then(|lineup| self.why_stale(lineup)),
        })
    }

    /// The lineup of a contest that starts now.
    pub fn lineup(&self, plan: &ContestPlan) -> Result<Lineup, Refusal> {
        let left_out: HashSet<_> = plan.left_out.iter().collect();
        let mut entrants = self.candidates(plan)?;
        entrants.retain(|champion| !left_out.contains(&champion.key()));
        if plan.kind != ContestKind::Ranking {
            let challenger = self.player(plan.challenger)?;
            let name = &challenger.analysis.name;
            challenger.current().map_err(|error| format!("{name} has errors: {error}"))?;
            self.mixture().map_or(Ok(()), Err)?;
            entrants.insert(0, challenger.champion());
        }
        let unshelved = self.unshelved(plan).into_iter().filter(|it| self.shelf.find(it).is_none());
        let unshelved = unshelved.map(|it| it.key()).collect();
        let (kind, rules, dialect) = (plan.kind, self.document.rules, self.dialect());
        Ok(Lineup { kind, entrants, unshelved, rules, dialect })
    }

    /// Everyone who could enter, each text once.
    fn candidates(&self, plan: &ContestPlan) -> Result<Vec<NamedChampion>, Refusal> {
        let library = self.shelf.0.iter().cloned().chain(built_ins(self.dialect()));
        let mut keys = HashSet::new();
        let mut all: Vec<_> = library.chain(self.unshelved(plan)).collect();
        all.retain(|champion| keys.insert(champion.key()));
        if plan.kind != ContestKind::Ranking {
            let challenger = self.player(plan.challenger)?.champion();
            // A namesake in another seat is plainly meant as an opponent.
            let is_own = |it: &NamedChampion| {
                let is_namesake = self.seated().any(|seated| seated.has_text_of(it));
                it.has_text_of(&challenger) || (it.is_version_of(&challenger) && !is_namesake)
            };
            all.retain(|champion| !is_own(champion));
        }
        Ok(all)
    }

    /// The players, and the earlier entrants that were only seated, so that a replay drops none.
    fn unshelved(&self, plan: &ContestPlan) -> Vec<NamedChampion> {
        let kept = plan.earlier.iter().flat_map(|lineup| {
            let was_unshelved = |it: &&NamedChampion| lineup.unshelved.contains(&it.key());
            let challengers = usize::from(lineup.kind != ContestKind::Ranking);
            let entrants = lineup.entrants.iter().skip(challengers).filter(was_unshelved);
            entrants.filter(|entrant| !self.has_changed(entrant, lineup)).cloned()
        });
        self.seated().chain(kept).collect()
    }

    fn seated(&self) -> impl Iterator<Item = NamedChampion> {
        self.document.players.iter().map(Player::champion)
    }

    fn why_stale(&self, lineup: &Lineup) -> Option<String> {
        if (lineup.rules, lineup.dialect) != (self.document.rules, self.dialect()) {
            return Some("The rules have changed since.".into());
        }
        let changed = lineup.entrants.iter().find(|entrant| self.has_changed(entrant, lineup))?;
        Some(format!("{} has changed since.", changed.name))
    }

    /// Whether a newer version of an entrant is seated or on the shelf, and it is not seated itself.
    fn has_changed(&self, entrant: &NamedChampion, lineup: &Lineup) -> bool {
        let is_new_version = |other: &NamedChampion| {
            other.is_version_of(entrant)
                && !lineup.entrants.iter().any(|known| known.has_text_of(other))
                && !lineup.unshelved.contains(&other.key())
        };
        let is_saved_over = |entry: &NamedChampion| match (&entrant.shelved, &entry.shelved) {
            (Some(then), Some(now)) => then.id == now.id && then.revision < now.revision,
            _ => false,
        };
        !self.seated().any(|seated| seated.has_text_of(entrant))
            && (self.seated().any(|seated| is_new_version(&seated))
                || self.shelf.0.iter().any(|entry| is_saved_over(entry) && is_new_version(entry)))
    }
}
