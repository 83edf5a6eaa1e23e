//! A ranking, a gauntlet or a tuning: it hands out matches, which any worker can play.

use serde::{Deserialize, Serialize};

use super::field::{ContestKind, Lineup};
use super::library::NamedChampion;
use super::player::Player;
use super::setup::Refusal;
use crate::corewar::{
    Change, Match, MatchResult, Results, Schedule, TournamentSchedule, TuneOptions, TuneReport,
    Tuner, assemble,
};

/// A contest that is over or was cancelled, as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize, tsify::Tsify)]
pub struct ContestRecord {
    pub lineup: Lineup,
    pub played: usize,
    pub total: usize,
    /// Of a ranking or a gauntlet.
    #[serde(default)]
    pub results: Option<Results>,
    /// Those of the challenger's last other version, under the same rules.
    #[serde(default)]
    pub baseline: Option<Results>,
    /// What differs from the baseline, if the two have an opponent in common.
    #[serde(default)]
    pub changes: Option<Vec<Change>>,
    #[serde(default)]
    pub tuning: Option<TuneReport>,
}

#[derive(Debug, Serialize, tsify::Tsify)]
pub struct ContestStep {
    /// With none now, a result that is still out may bring more.
    pub next: Option<Match>,
    pub played: usize,
    pub total: usize,
}

enum Job {
    Tournament(TournamentSchedule),
    Tuning(Box<Tuner>),
}

pub struct Contest {
    lineup: Lineup,
    job: Job,
    /// Each champion that cannot fight and so was dropped, with the reason.
    pub left_out: Vec<String>,
}

impl Contest {
    /// `seed` is the tuner's.
    pub fn new(mut lineup: Lineup, seed: u32) -> Result<Self, Refusal> {
        let (mut champions, mut left_out) = (Vec::new(), Vec::new());
        lineup.entrants.retain(|entrant| {
            let player = Player::new(entrant.seat());
            let champion = match player.analysis.dialect {
                dialect if dialect == lineup.dialect => player.current().cloned(),
                other => Err(format!("it is in {other}'s dialect")),
            };
            let admitted = champion.map(|champion| champions.push(champion));
            admitted.map_err(|reason| left_out.push(format!("{}: {reason}", entrant.name))).is_ok()
        });
        if champions.len() < 2 {
            return Err("it takes two champions that can fight".into());
        }
        let settings = lineup.rules.settings(lineup.dialect);
        let job = match lineup.kind {
            ContestKind::Ranking => {
                Job::Tournament(TournamentSchedule::round_robin(&champions, settings)?)
            }
            ContestKind::Gauntlet => {
                Job::Tournament(TournamentSchedule::gauntlet(&champions, settings)?)
            }
            ContestKind::Tuner => {
                let assembly = assemble(lineup.entrants[0].source.as_bytes());
                let options = TuneOptions { seed, ..TuneOptions::default() };
                Job::Tuning(Box::new(Tuner::new(assembly, &champions[1..], settings, options)?))
            }
        };
        Ok(Self { lineup, job, left_out })
    }

    /// Takes the result of a worker's last match, and gives it the next.
    pub fn step(&mut self, result: Option<MatchResult>) -> ContestStep {
        let schedule: &mut dyn Schedule = match &mut self.job {
            Job::Tournament(tournament) => tournament,
            Job::Tuning(tuner) => tuner.as_mut(),
        };
        if let Some(result) = result {
            schedule.record(result);
        }
        let (played, total) = schedule.progress();
        ContestStep { next: schedule.next_match(), played, total }
    }

    /// Ends the tuner's search with the best values so far. They are still to be scored.
    pub fn end_search(&mut self) {
        if let Job::Tuning(tuner) = &mut self.job {
            tuner.stop();
        }
    }

    /// The result so far. `last` is the last record of the same kind.
    pub fn record(&self, last: Option<ContestRecord>) -> ContestRecord {
        let keys: Vec<_> = self.lineup.entrants.iter().map(NamedChampion::key).collect();
        let ((played, total), results, tuning) = match &self.job {
            Job::Tournament(it) => (it.progress(), Some(it.results(&keys)), None),
            Job::Tuning(it) => (it.progress(), None, Some(it.report())),
        };
        let shares_opponent = |earlier: &&Results| {
            earlier.entrants.iter().skip(1).any(|opponent| keys[1..].contains(&opponent.file))
        };
        let baseline = last.and_then(|last| self.baseline(last));
        let compared = results.as_ref().zip(baseline.as_ref().filter(shares_opponent));
        let changes = compared.map(|(now, earlier)| now.changes_since(earlier));
        let lineup = self.lineup.clone();
        ContestRecord { lineup, played, total, results, baseline, changes, tuning }
    }

    /// A gauntlet is compared only with one of the same champion, under the same rules.
    fn baseline(&self, last: ContestRecord) -> Option<Results> {
        let (now, then) = (&self.lineup, &last.lineup);
        let (challenger, earlier) = (now.entrants.first()?, then.entrants.first()?);
        let is_comparable = now.kind == ContestKind::Gauntlet
            && (now.kind, now.rules, now.dialect) == (then.kind, then.rules, then.dialect)
            && challenger.is_version_of(earlier);
        let results = if challenger.has_text_of(earlier) { last.baseline } else { last.results };
        results.filter(|_| is_comparable)
    }
}
