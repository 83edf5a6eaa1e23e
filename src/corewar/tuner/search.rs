//! The search, as a [`Schedule`].
//!
//! The opponents are split in two: a training half to tune against, and a held-out half that only scores the result.
//! Each round mutates the best values so far into several candidates. All of them play a sample of the training
//! battles, the best few play the rest, and the winner may become the new best. A round is judged only when all its
//! results are in, so the outcome depends on the seed and not on the threads.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::marks::{Mark, TuneError, find_marks};
use crate::corewar::assembler::Assembly;
use crate::corewar::champion::Champion;
use crate::corewar::matches::{Match, MatchResult, Schedule, settings_for};
use crate::corewar::rules::Settings;
use crate::corewar::vm::BattleError;

const CANDIDATES: usize = 16;
const FINALISTS: usize = 3;
/// A sample is a quarter of the training battles, but at least this many.
const MIN_SAMPLE: usize = 8;
const MAX_OPPONENTS: usize = 10_000;
const MAX_ROUNDS: u32 = 10_000;
/// A training battle that needs more work than this counts as lost, so that it cannot stall the search.
const BUDGET: u32 = 3_000_000;

/// What can be chosen about a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(default)]
pub struct TuneOptions {
    /// The same seed, source and opponents give the same result.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub seed: u32,
    /// How many rounds, at most 10,000. Each tries 16 sets of values.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub rounds: u32,
}

impl Default for TuneOptions {
    fn default() -> Self {
        Self { seed: 1, rounds: 12 }
    }
}

/// The champion as it was and as tuned, against some opponents in both seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Comparison {
    /// Indices among the opponents given.
    pub opponents: Vec<usize>,
    /// How many battles: two for each opponent.
    pub battles: usize,
    /// The battles won with the original values.
    pub before: usize,
    /// The battles won with the tuned values.
    pub after: usize,
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TuneReport {
    /// The version of this format: 1.
    pub version: u32,
    /// The search's seed.
    pub seed: u32,
    /// Sets of values tried, besides the source's own.
    pub tried: usize,
    /// The marked numbers.
    pub marks: Vec<Mark>,
    /// The best value of each.
    pub values: Vec<i32>,
    /// The score against the training opponents.
    pub tuned_against: Comparison,
    /// The score against the held-out opponents. Missing until the search ends, or if there is only one opponent.
    pub held_out: Option<Comparison>,
    /// The source with those values.
    pub source: String,
}

/// The wins and, to break ties, the sum of the thousandths of each battle for which it stayed alive.
type Score = (usize, u32);

#[derive(Clone)]
struct Candidate {
    values: Vec<i32>,
    /// By battle. Battle `n` is against opponent `n / 2` of [`Tuner::order`], in seat `n % 2`.
    scores: Vec<Option<Score>>,
}

impl Candidate {
    fn score(&self, battles: impl IntoIterator<Item = usize>) -> Score {
        let scores = battles.into_iter().filter_map(|battle| self.scores[battle]);
        scores.fold((0, 0), |sum, score| (sum.0 + score.0, sum.1 + score.1))
    }
}

enum Stage {
    /// The candidates play all the training battles.
    Final,
    /// The candidates play this sample of the training battles.
    Sample(Vec<usize>),
    HeldOut,
}

// Fixed indices in `Tuner::candidates`.
const ORIGINAL: usize = 0;
const BEST: usize = 1;

/// A search for better values of a source's [marks](find_marks).
pub struct Tuner {
    assembly: Assembly,
    marks: Vec<Mark>,
    opponents: Vec<Champion>,
    /// The opponents' indices, those to tune against first.
    order: Vec<usize>,
    /// The number of training battles.
    training: usize,
    settings: Settings,
    options: TuneOptions,
    random: Rng,
    tried: BTreeSet<Vec<i32>>,
    candidates: Vec<Candidate>,
    stage: Stage,
    round: u32,
    /// This stage's matches, each a candidate and a battle; then how many were handed out, and how many have results.
    matches: Vec<(usize, usize)>,
    handed_out: usize,
    recorded: usize,
    /// How many matches the earlier stages had.
    earlier: usize,
}

impl Tuner {
    /// A search that has not begun.
    pub fn new(
        assembly: Assembly,
        opponents: &[Champion],
        settings: Settings,
        mut options: TuneOptions,
    ) -> Result<Self, TuneError> {
        let champion = assembly.clone().into_champion()?;
        let marks = find_marks(&assembly)?;
        if marks.is_empty() {
            return Err(TuneError::NoMarks);
        }
        if !(1..MAX_OPPONENTS).contains(&opponents.len()) {
            return Err(BattleError::EntrantCount(opponents.len() + 1, MAX_OPPONENTS).into());
        }
        let settings = settings_for(&[&[champion], opponents].concat(), settings)?;
        options.rounds = options.rounds.min(MAX_ROUNDS);
        let mut random = Rng::with_seed(options.seed.into());
        let (order, tuned_against) = split(opponents, &mut random);
        let values: Vec<_> = marks.iter().map(|mark| mark.value).collect();
        let original = Candidate { values: values.clone(), scores: vec![None; 2 * order.len()] };
        let mut tuner = Self {
            assembly,
            marks,
            opponents: opponents.to_vec(),
            order,
            training: 2 * tuned_against,
            settings,
            options,
            random,
            tried: BTreeSet::from([values]),
            candidates: vec![original; 2],
            stage: Stage::Final,
            round: 0,
            matches: Vec::new(),
            handed_out: 0,
            recorded: 0,
            earlier: 0,
        };
        tuner.begin(Stage::Final, ORIGINAL..BEST);
        Ok(tuner)
    }

    /// Ends the search with the best values so far. The held-out battles are still to be played.
    pub fn stop(&mut self) {
        self.options.rounds = self.round;
        // In round 0 the source's own values are still being scored.
        if self.round > 0 && !matches!(self.stage, Stage::HeldOut) {
            self.begin_held_out();
        }
    }

    /// What has been found so far.
    pub fn report(&self) -> TuneReport {
        let compare = |battles: Range<usize>| {
            let mut opponents = self.order[battles.start / 2..battles.end / 2].to_vec();
            opponents.sort_unstable();
            let best = if self.is_improved() { BEST } else { ORIGINAL };
            let [before, after] =
                [ORIGINAL, best].map(|it| self.candidates[it].score(battles.clone()).0);
            Comparison { opponents, battles: battles.len(), before, after }
        };
        let held_out = self.training..2 * self.order.len();
        let is_scored = matches!(self.stage, Stage::HeldOut) && self.recorded == self.matches.len();
        TuneReport {
            version: 1,
            seed: self.options.seed,
            tried: self.tried.len() - 1,
            marks: self.marks.clone(),
            values: self.best_values().to_vec(),
            tuned_against: compare(0..self.training),
            held_out: (is_scored && !held_out.is_empty()).then(|| compare(held_out)),
            source: String::from_utf8_lossy(&self.source()).into_owned(),
        }
    }

    /// The source with the best values so far, and every other byte as it was.
    pub fn source(&self) -> Vec<u8> {
        let mut text = self.assembly.text.clone();
        for (mark, &value) in self.marks.iter().zip(self.best_values()).rev() {
            if value != mark.value {
                text.splice(mark.digits.clone(), value.to_string().bytes());
            }
        }
        text
    }

    /// Staying alive for longer guides the search, but only more wins are worth a new source.
    fn is_improved(&self) -> bool {
        let wins = |index: usize| self.candidates[index].score(0..self.training).0;
        wins(BEST) > wins(ORIGINAL)
    }

    fn best_values(&self) -> &[i32] {
        &self.candidates[if self.is_improved() { BEST } else { ORIGINAL }].values
    }

    fn sample_size(&self) -> usize {
        (self.training / 4).max(MIN_SAMPLE).min(self.training)
    }

    /// Starts a stage, in which these candidates play each of its battles that they have not played yet.
    fn begin(&mut self, stage: Stage, candidates: Range<usize>) {
        let battles = match &stage {
            Stage::Final => (0..self.training).collect(),
            Stage::Sample(battles) => battles.clone(),
            Stage::HeldOut => (self.training..2 * self.order.len()).collect(),
        };
        self.earlier += self.matches.len();
        let all = candidates.flat_map(|index| battles.iter().map(move |&battle| (index, battle)));
        self.matches = all
            .filter(|&(index, battle)| self.candidates[index].scores[battle].is_none())
            .collect();
        (self.stage, self.handed_out, self.recorded) = (stage, 0, 0);
    }

    fn begin_held_out(&mut self) {
        self.begin(Stage::HeldOut, ORIGINAL..if self.is_improved() { BEST + 1 } else { BEST });
    }

    /// Judges the stage that has ended, and starts the next that has anything to play.
    fn advance(&mut self) {
        while self.recorded == self.matches.len() {
            match &self.stage {
                Stage::Sample(battles) => {
                    let score = |it: &Candidate| Reverse(it.score(battles.iter().copied()));
                    self.candidates[BEST + 1..].sort_by_key(score);
                    self.candidates.truncate(BEST + 1 + FINALISTS);
                    self.begin(Stage::Final, BEST + 1..self.candidates.len());
                }
                Stage::Final => {
                    // Ties go to the newest candidate, so the search keeps moving when scores do not improve.
                    let best = self.candidates.iter().max_by_key(|it| it.score(0..self.training));
                    let best =
                        best.filter(|_| self.round > 0).unwrap_or(&self.candidates[ORIGINAL]);
                    self.candidates[BEST] = best.clone();
                    self.candidates.truncate(BEST + 1);
                    self.begin_round();
                }
                Stage::HeldOut => return,
            }
        }
    }

    fn begin_round(&mut self) {
        const ATTEMPTS: usize = 50 * CANDIDATES;
        for _ in 0..if self.round < self.options.rounds { ATTEMPTS } else { 0 } {
            let values = mutate(&self.candidates[BEST].values, &self.marks, &mut self.random);
            if self.tried.insert(values.clone()) {
                self.candidates
                    .push(Candidate { values, scores: vec![None; 2 * self.order.len()] });
            }
            if self.candidates.len() > BEST + CANDIDATES {
                break;
            }
        }
        if self.candidates.len() == BEST + 1 {
            return self.begin_held_out();
        }
        self.round += 1;
        let mut battles: Vec<_> = (0..self.training).collect();
        battles.sort_by_cached_key(|_| self.random.u32(..));
        battles.truncate(self.sample_size());
        self.begin(Stage::Sample(battles), BEST + 1..self.candidates.len());
    }
}

impl Schedule for Tuner {
    fn next_match(&mut self) -> Option<Match> {
        let &(candidate, battle) = self.matches.get(self.handed_out)?;
        let mut code = self.assembly.code.clone();
        for (mark, value) in self.marks.iter().zip(&self.candidates[candidate].values) {
            code[mark.bytes.clone()].copy_from_slice(&value.to_be_bytes()[4 - mark.bytes.len()..]);
        }
        let mut codes = [code, self.opponents[self.order[battle / 2]].code().to_vec()];
        codes.rotate_right(battle % 2);
        let (id, budget) =
            (self.earlier + self.handed_out, (battle < self.training).then_some(BUDGET));
        self.handed_out += 1;
        Some(Match { id, codes, settings: self.settings, budget })
    }

    fn record(&mut self, MatchResult { id, bout, last_lives, .. }: MatchResult) {
        // Ignore a late result from a stage that `stop` has abandoned.
        let Some(&(candidate, battle)) = self.matches.get(id.wrapping_sub(self.earlier)) else {
            return;
        };
        let score = match bout.winner {
            Some(winner) if usize::from(winner) == battle % 2 + 1 => (1, 1000),
            Some(_) => (0, 1000 * last_lives[battle % 2] / bout.cycles.max(1)),
            None => (0, 0),
        };
        if self.candidates[candidate].scores[battle].replace(score).is_none() {
            self.recorded += 1;
            self.advance();
        }
    }

    fn progress(&self) -> (usize, usize) {
        let finals = FINALISTS * (self.training - self.sample_size());
        let rounds = (self.options.rounds - self.round) as usize
            * (CANDIDATES * self.sample_size() + finals);
        let held_out = 2 * (2 * self.order.len() - self.training);
        let later = match self.stage {
            Stage::Sample(_) => finals + rounds + held_out,
            Stage::Final => rounds + held_out,
            Stage::HeldOut => 0,
        };
        (self.earlier + self.recorded, self.earlier + self.matches.len() + later)
    }
}

/// The opponents in a random order, and how many of the first are for training. Opponents with the same code stay in
/// the same half, or the held-out score would be too high.
fn split(opponents: &[Champion], random: &mut Rng) -> (Vec<usize>, usize) {
    let mut order: Vec<_> = (0..opponents.len()).collect();
    order.sort_by_key(|&index| opponents[index].code());
    let mut alike: Vec<_> =
        order.chunk_by(|&a, &b| opponents[a].code() == opponents[b].code()).collect();
    alike.sort_by_cached_key(|_| random.u32(..));
    (alike.concat(), alike[..alike.len().div_ceil(2)].concat().len())
}

/// Changes one value, and each other with a small chance. A change is a uniform draw, or a step of a random size.
fn mutate(values: &[i32], marks: &[Mark], random: &mut Rng) -> Vec<i32> {
    let count = marks.len() as u32;
    let chosen = random.u32(..count);
    let change = |(index, (mark, &value)): (u32, (&Mark, &i32))| {
        if index != chosen && random.u32(..count.max(2)) != 0 {
            return value;
        }
        let (low, step) = (i64::from(mark.low), i64::from(mark.step));
        let last = (i64::from(mark.high) - low) / step;
        let place = if random.bool() {
            random.i64(0..=last)
        } else {
            let reach = 1 << random.u32(..=last.max(1).ilog2());
            ((i64::from(value) - low) / step + random.i64(-reach..=reach)).clamp(0, last)
        };
        (low + place * step) as i32
    };
    (0..).zip(marks.iter().zip(values)).map(change).collect()
}
