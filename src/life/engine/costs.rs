//! The cost model by which the selector chooses between memoising (HashLife) and stepping (tiles).
//!
//! The cost of stepping is predictable: a fixed amount for each square and generation. That of memoising is not, and it
//! starts slowly even where it will win by a factor of a million. So memoising goes first, and its excess is counted:
//! its work, less what stepping would have spent on the same generations. The selector switches when the excess passes
//! a tolerance. Only an obvious soup is stepped from the start.
//!
//! A stepper's cells are turned back into nodes every so often, and the store then tells how many of their leaves it
//! has never seen. Many mean chaos. Few mean that the pattern has begun to repeat itself, and memoising is tried again.

use super::stepper::TRIAL_GENERATIONS;
use super::task::{CONVERSION_WORK, Progress};

/// Warming the memos for a square costs as much as this many new leaves do in a generation.
const WARM_UP_LEAVES: f64 = 160.0;

/// The share of the whole run that a try of memoising may waste: by default, and if it is promising. It is if the pattern
/// looks repetitive, or if memoising is at most so many times as slow as stepping, as it is while it warms up.
const DEFAULT_SHARE: f64 = 1.0 / 128.0;
const PROMISING_SHARE: f64 = 1.0 / 4.0;
const WARM_UP_SLOWDOWN: f64 = 4.0;

/// The most that a default try may waste: enough to memoise a large construction, or far less on a likely soup.
const TOLERANCE: f64 = 100e6;
const SOUP_TOLERANCE: f64 = 5e6;

/// The most that a try may waste only because memoising seems to be warming up.
const WARM_UP_TOLERANCE: f64 = 25e6;

/// A pattern counts as a soup once memoising has made this many new leaves per square.
const SOUP_LEAVES_PER_SQUARE: f64 = 128.0;

/// Limits on a trial of stepping: its share of the work so far, and its own work, since it cannot be paused.
const TRIAL_SHARE: f64 = 1.0 / 16.0;
const MAX_TRIAL_WORK: f64 = 6e6;

/// The inputs for estimating what stepping would cost.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub squares: f64,
    pub work_per_square: f64,
    pub work_per_new_leaf: f64,
    pub generations_left: f64,
}

impl Forecast {
    fn warm_up_work(self) -> f64 {
        self.squares * WARM_UP_LEAVES * self.work_per_new_leaf
    }
}

#[derive(Default)]
pub(super) struct Costs {
    /// The work of both engines so far.
    spent: f64,
    /// The work of memoising, less what stepping would have taken.
    excess: f64,
    /// The excess at which the engines are next compared, which is called a review.
    review_at: f64,
    /// The generations that memoising has covered since the last review.
    generations: f64,
    /// The work of memoising in its latest try, and what stepping would have spent in its place.
    tried: f64,
    spared: f64,
    /// The leaves that memoising has made in its latest try.
    new_leaves: f64,
    /// The work that stepping has done since it took over, and how much it does before memoising may be tried.
    turn: f64,
    turn_length: f64,
    /// The share of the squares that were awake in the stepper's last generation.
    activity: f64,
    /// The value of `spent` when `activity` was measured.
    activity_seen_at: f64,
    /// Whether the last export had so few new leaves that memoising should be the faster.
    looks_repetitive: bool,
    /// What is left of `WARM_UP_TOLERANCE`. Each try that fails halves it.
    warm_up: f64,
    /// The pattern's squares when they were last counted, and the work of loading them after edits in this turn.
    squares: f64,
    reloading: f64,
}

impl Costs {
    pub fn new() -> Self {
        Self { review_at: 1e5, activity: 1.0, warm_up: WARM_UP_TOLERANCE, ..Self::default() }
    }

    /// The work of both engines so far.
    pub fn spent(&self) -> u64 {
        self.spent as u64
    }

    pub fn record_export(&mut self, forecast: Forecast, new_leaves: f64) {
        self.spent += forecast.squares * CONVERSION_WORK;
        self.looks_repetitive =
            new_leaves * forecast.work_per_new_leaf < self.work_per_generation(forecast);
    }

    /// Notes that cells were edited between two runs. A stepper must then load them all again, while memoising
    /// loses only the nodes around the edit. Returns whether stepping has lost enough to try memoising.
    pub fn record_edit(&mut self, is_stepping: bool) -> bool {
        let reload = 2.0 * self.squares * CONVERSION_WORK;
        if is_stepping {
            self.spent += reload;
            self.reloading += reload;
        } else {
            self.excess = (self.excess - reload).max(0.0);
        }
        is_stepping && self.reloading > self.turn_length.max(self.turn / 2.0)
    }

    /// How much memoising may do before a review is due.
    pub fn allowance(&self) -> f64 {
        self.review_at - self.excess
    }

    pub fn is_review_due(&self) -> bool {
        self.allowance() < 1.0
    }

    pub fn record_memoising(&mut self, work: f64, generations: f64, new_leaves: f64) {
        self.new_leaves += new_leaves;
        self.spent += work;
        self.excess += work;
        self.tried += work;
        self.generations += generations;
    }

    pub fn record_stepping(&mut self, progress: &Progress, forecast: Forecast) {
        self.spent += progress.work;
        self.turn += progress.work;
        self.squares = forecast.squares;
        self.record_activity(progress.work_per_generation, forecast);
    }

    /// Whether to measure the activity again: the last figure is old, and a trial is cheap next to the work so far.
    pub fn wants_trial(&self, forecast: Forecast) -> bool {
        let trial = forecast.squares
            * (CONVERSION_WORK + f64::from(TRIAL_GENERATIONS) * forecast.work_per_square);
        trial < MAX_TRIAL_WORK && self.spent > 2.0 * self.activity_seen_at + trial / TRIAL_SHARE
    }

    pub fn record_activity(&mut self, work_per_generation: f64, forecast: Forecast) {
        self.activity_seen_at = self.spent;
        let awake = work_per_generation / forecast.work_per_square;
        self.activity = awake / forecast.squares.max(1.0);
    }

    /// With more squares than this, merely loading a stepper would cost far more than the excess.
    pub fn squares_worth_counting(&self) -> u64 {
        (self.excess * 4.0 / CONVERSION_WORK) as u64 + 1
    }

    /// Postpones the review, for when stepping is impossible or far too costly to start.
    pub fn put_off_review(&mut self) {
        self.review_at = self.review_at.max(self.excess) * 2.0;
    }

    /// Whether to switch from memoising, which is in the middle of a step of `step` generations, to stepping.
    pub fn review(&mut self, forecast: Forecast, step: f64) -> bool {
        self.squares = forecast.squares;
        let per_generation = self.work_per_generation(forecast);
        let spared = std::mem::take(&mut self.generations) * per_generation;
        (self.excess, self.spared) = ((self.excess - spared).max(0.0), self.spared + spared);
        let mut tolerance = self.tolerance(forecast);
        let while_warming_up = WARM_UP_SLOWDOWN * (self.spared + step / 2.0 * per_generation);
        if self.tried < while_warming_up + forecast.warm_up_work() {
            tolerance = tolerance.max(self.promising_tolerance(forecast));
        }
        let limit = tolerance + step * per_generation + 2.0 * forecast.squares * CONVERSION_WORK;
        if self.excess < limit {
            // Counting nodes is expensive, so compare the engines less often.
            self.review_at = limit
                .min(self.excess * 4.0 + 1e7)
                .max(self.excess + 1e5 + forecast.squares * 2.0 * CONVERSION_WORK);
            return false;
        }
        self.turn_length = (self.excess * 1.25).max(self.turn_length * 2.0);
        self.warm_up /= 2.0;
        self.looks_repetitive = false;
        (self.turn, self.reloading) = (0.0, 0.0);
        true
    }

    /// Whether stepping has run for long enough, and enough of the run is left, to try memoising again. A pattern of
    /// long period keeps making new leaves, so memoising is sometimes tried even if the pattern looks chaotic.
    pub fn wants_memoising(&self, forecast: Forecast) -> bool {
        let patience = if self.looks_repetitive { 1.0 } else { 8.0 };
        self.turn >= self.turn_length * patience
            && self.tolerance(forecast).max(self.promising_tolerance(forecast))
                > forecast.warm_up_work() / 2.0
    }

    /// Starts with stepping, for as long as if memoising had been tried on the soup and had lost.
    pub fn start_on_soup(&mut self) {
        (self.turn_length, self.warm_up) = (SOUP_TOLERANCE, 0.0);
    }

    pub fn start_memoising(&mut self) {
        (self.new_leaves, self.tried, self.spared) = (0.0, 0.0, 0.0);
        (self.excess, self.review_at, self.generations) = (0.0, 1e5, 0.0);
    }

    fn work_per_generation(&self, forecast: Forecast) -> f64 {
        forecast.squares * self.activity * forecast.work_per_square
    }

    /// The work of stepping to the end. A run that has been advanced frame by frame is assumed to last as long again.
    fn horizon(&self, forecast: Forecast) -> f64 {
        (self.work_per_generation(forecast) * forecast.generations_left).max(self.turn)
    }

    /// The excess that is allowed while memoising is not much slower than stepping.
    fn promising_tolerance(&self, forecast: Forecast) -> f64 {
        self.warm_up.min(self.horizon(forecast) * PROMISING_SHARE)
    }

    /// The excess that is allowed, however slow memoising is.
    fn tolerance(&self, forecast: Forecast) -> f64 {
        let horizon = self.horizon(forecast);
        if self.looks_repetitive {
            let enough = self.turn.max(forecast.warm_up_work() * 4.0);
            enough.clamp(horizon * DEFAULT_SHARE, horizon * PROMISING_SHARE)
        } else {
            let is_soup = self.new_leaves > forecast.squares * SOUP_LEAVES_PER_SQUARE;
            let most = if is_soup { SOUP_TOLERANCE } else { TOLERANCE };
            (horizon * DEFAULT_SHARE).min((self.turn / 16.0).max(most))
        }
    }
}
