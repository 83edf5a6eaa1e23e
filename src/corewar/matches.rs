//! Two-player battles as plain data, so that any thread or worker can play them.

use serde::{Deserialize, Serialize};

use super::champion::Champion;
use super::rules::Settings;
use super::vm::{Battle, BattleError};

/// How a two-player battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Bout {
    /// Player 1 or 2, or 0 if nobody wins, as in 01-edu's dialect when nobody lives. There is none
    /// if the battle had too many processes to finish.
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
        battle.ignore_owners();
        Ok(Self { winner: battle.run().ok(), cycles: battle.cycle() })
    }
}

/// A battle that a [`Schedule`] wants played.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Match {
    pub(crate) id: usize,
    pub(crate) codes: [Vec<u8>; 2],
    pub(crate) settings: Settings,
    /// The work after which the battle is abandoned, in the units of [`Battle::run_within`].
    pub(crate) budget: Option<u32>,
}

/// The result of a [`Match`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct MatchResult {
    pub(crate) id: usize,
    pub(crate) bout: Bout,
    pub(crate) is_over_budget: bool,
    /// For each player, the cycle in which it was last reported alive.
    pub(crate) last_lives: [u32; 2],
}

impl Match {
    /// Plays it.
    pub fn play(&self) -> Result<MatchResult, BattleError> {
        self.play_while(|_| true)
    }

    /// Like [`play`](Self::play), but asks about every 10 ms whether to go on. If stopped, it counts as over budget.
    pub fn play_while(
        &self,
        mut should_go_on: impl FnMut(&Battle) -> bool,
    ) -> Result<MatchResult, BattleError> {
        const SLICE: u32 = 1_000_000;
        let champions = self.codes.each_ref().map(|code| Champion::new(b"", b"", code));
        let mut battle = Battle::new(&champions, self.settings)?;
        battle.ignore_owners();
        let mut slices = self.budget.map_or(u32::MAX, |budget| budget.div_ceil(SLICE));
        while slices > 0 && !battle.is_over() && should_go_on(&battle) {
            battle.run_within(u32::MAX, SLICE.into(), &mut ());
            slices -= 1;
        }
        let winner = (battle.process_count() == 0).then(|| battle.leader());
        let players = battle.status().players;
        Ok(MatchResult {
            id: self.id,
            bout: Bout { winner, cycles: battle.cycle() },
            is_over_budget: !battle.is_over(),
            last_lives: [players[0].last_live, players[1].last_live],
        })
    }
}

/// The settings for matches among these champions, if every pair of them can fight.
pub(crate) fn settings_for(
    champions: &[Champion],
    settings: Settings,
) -> Result<Settings, BattleError> {
    let dialect = settings.dialect_of(champions)?;
    for champion in champions {
        champion
            .check(dialect)
            .map_err(|error| BattleError::Entrant(champion.display_name(), error))?;
    }
    Ok(Settings { dialect: Some(dialect), ..settings })
}

/// Hands out matches, and takes their results in any order.
pub trait Schedule {
    /// The next match to play. After `None`, recording an outstanding result may still bring more.
    fn next_match(&mut self) -> Option<Match>;

    /// Takes the result of one of its matches.
    fn record(&mut self, result: MatchResult);

    /// How many battles are done, and how many there are in all. They are equal at the end.
    fn progress(&self) -> (usize, usize);
}
