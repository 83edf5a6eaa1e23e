//! Decides which engine runs.
//!
//! The cost of tiles is predictable: so much for each square and generation. HashLife's is not, and it starts slowly
//! even where it will win by a factor of a million. So HashLife runs on credit. It earns what tiles would have spent
//! on the generations that it covers, and loses its turn when its debt outgrows a grace. Only an obvious soup goes
//! to tiles without that trial.
//!
//! Tiles are turned back into nodes every so often, and the store then tells how many of their leaves it has never
//! seen. Many mean chaos. Few mean that the pattern has begun to repeat itself, and HashLife gets another try.
//!
//! All amounts are estimated nanoseconds, so a run takes the same course on every machine. Tiles are measured by the
//! squares of 64x64 cells that they cover.

/// What it takes to turn a square's tiles into nodes, or back.
pub(super) const CONVERSION_WORK: f64 = 800.0;

/// What HashLife spends each generation for each leaf that is new, and to get to know a square that is not.
const NOVELTY_WORK: f64 = 250.0;
const WARM_UP_WORK: f64 = 40e3;

/// The share of the whole run that a try of HashLife may waste: blindly, and when the signs are good.
const BLIND_SHARE: f64 = 1.0 / 128.0;
const HOPEFUL_SHARE: f64 = 1.0 / 2.0;

/// The most that a blind try may waste: enough to learn a large construction, or far less on what looks like a soup.
const GRACE: f64 = 100e6;
const SOUP_GRACE: f64 = 5e6;

/// A soup gives HashLife this many new leaves a square within a few dozen generations.
const SOUP_LEAVES_PER_SQUARE: f64 = 128.0;

/// What tiles would cost, as far as is known.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub squares: f64,
    pub work_per_square: f64,
    pub generations_left: f64,
}

pub(super) struct Referee {
    /// The work of both engines so far.
    spent: f64,
    /// HashLife's work, less what it has earned.
    debt: f64,
    /// The debt at which it is next looked at.
    audit_at: f64,
    /// The generations that HashLife has covered since then.
    unpaid_generations: f64,
    /// The leaves that HashLife has made in its latest try.
    new_leaves: u64,
    /// The work of the tiles in their latest turn, and how much they get.
    turn: f64,
    turn_length: f64,
    /// The share of the squares that were awake when tiles last ran.
    activity: f64,
    /// Whether the tiles last showed so few new leaves that HashLife should be the faster.
    is_hopeful: bool,
}

impl Referee {
    pub fn new() -> Self {
        Self {
            spent: 0.0,
            debt: 0.0,
            audit_at: 1e5,
            unpaid_generations: 0.0,
            new_leaves: 0,
            turn: 0.0,
            turn_length: 0.0,
            activity: 1.0,
            is_hopeful: false,
        }
    }

    /// The work of both engines so far.
    pub fn spent(&self) -> u64 {
        self.spent as u64
    }

    pub fn record_export(&mut self, forecast: Forecast, new_leaves: u64) {
        self.spent += forecast.squares * CONVERSION_WORK;
        self.is_hopeful = new_leaves as f64 * NOVELTY_WORK < self.work_per_generation(forecast);
    }

    /// How much HashLife may do before an audit is due.
    pub fn allowance(&self) -> u64 {
        (self.audit_at - self.debt) as u64
    }

    pub fn record_hashlife(&mut self, work: u64, generations: f64, new_leaves: u64) {
        self.new_leaves += new_leaves;
        self.spent += work as f64;
        self.debt += work as f64;
        self.unpaid_generations += generations;
    }

    pub fn record_tiles(&mut self, work: f64, activity: f64) {
        self.spent += work;
        self.turn += work;
        self.activity = activity;
    }

    /// With more squares than this, merely making their tiles would cost far more than HashLife owes.
    pub fn squares_worth_counting(&self) -> u64 {
        (self.debt * 4.0 / CONVERSION_WORK) as u64 + 1
    }

    /// Puts the audit off, when tiles are out of the question.
    pub fn extend_credit(&mut self) {
        self.audit_at = self.audit_at.max(self.debt) * 2.0;
    }

    /// Whether HashLife, which is in the middle of a step of `step` generations, should give way.
    pub fn audit(&mut self, forecast: Forecast, step: f64) -> bool {
        let per_generation = self.work_per_generation(forecast);
        self.debt =
            (self.debt - std::mem::take(&mut self.unpaid_generations) * per_generation).max(0.0);
        let limit =
            self.grace(forecast) + step * per_generation + 2.0 * forecast.squares * CONVERSION_WORK;
        if self.debt < limit {
            // Counting the squares is work too, so audits keep their distance.
            self.audit_at =
                limit.min(self.debt * 4.0 + 1e7).max(self.debt + 1e5 + forecast.squares * 100.0);
            return false;
        }
        self.turn_length = (self.debt * 2.0).max(self.turn_length * 2.0);
        self.is_hopeful = false;
        self.turn = 0.0;
        true
    }

    /// Whether the tiles have had their turn, with enough ahead for another try of HashLife to pay. A pattern of long
    /// period shows new leaves for a long time, so now and then HashLife is tried against the signs.
    pub fn wants_hashlife(&self, forecast: Forecast) -> bool {
        let patience = if self.is_hopeful { 1.0 } else { 8.0 };
        self.turn >= self.turn_length * patience
            && self.grace(forecast) > forecast.squares * WARM_UP_WORK / 2.0
    }

    /// Gives tiles the first turn, as long as if HashLife had been tried on the soup.
    pub fn start_on_soup(&mut self) {
        self.turn_length = SOUP_GRACE;
    }

    pub fn start_hashlife(&mut self) {
        self.new_leaves = 0;
        (self.debt, self.audit_at, self.unpaid_generations) = (0.0, 1e5, 0.0);
    }

    fn work_per_generation(&self, forecast: Forecast) -> f64 {
        forecast.squares * self.activity * forecast.work_per_square
    }

    /// A run that has been long in coming, a frame at a time, is likely to go on as long again.
    fn grace(&self, forecast: Forecast) -> f64 {
        let horizon =
            (self.work_per_generation(forecast) * forecast.generations_left).max(self.turn);
        if self.is_hopeful {
            let enough = self.turn.max(forecast.squares * WARM_UP_WORK * 4.0);
            enough.clamp(horizon * BLIND_SHARE, horizon * HOPEFUL_SHARE)
        } else {
            let is_soup = self.new_leaves as f64 > forecast.squares * SOUP_LEAVES_PER_SQUARE;
            (horizon * BLIND_SHARE).min((self.turn / 16.0).max(if is_soup {
                SOUP_GRACE
            } else {
                GRACE
            }))
        }
    }
}
