//! Identify: what a pattern is, or what it turns into.
//!
//! The pattern is observed a generation at a time, with ever longer leaps in between
//! (`outcome`). It has settled when the whole of it recurs, or when it falls into periodic
//! objects (`tracker`) that can be shown never to meet (`constellation`, `lanes`). Bisection then finds the
//! generation at which that began (`settling`, `encounter`), and the objects are split, coded, named and counted
//! (`split`, `code`, `names`, `census`). A pattern that grows for ever is known by its population (`growth`),
//! and is a gun or a puffer if one part of it makes the rest (`source`).
//! History and Super are identified by their live cells (`walls`).
//!
//! ```
//! use zeroplayer::life::analysis::identify;
//!
//! let r_pentomino = zeroplayer::life::format::read(b"b2o$2o$bo!")?.universe;
//! let report = identify(&r_pentomino)?;
//! assert_eq!(report.headline(), "Settles at generation 1103");
//! assert_eq!((report.census[0].count, report.census[0].label()), (8, "blocks"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod census;
mod classifier;
mod code;
mod conclusion;
mod constellation;
mod context;
mod encounter;
mod growth;
mod lanes;
mod motion;
mod names;
mod object;
mod observation;
mod outcome;
mod partition;
mod report;
mod rule_range;
mod settling;
mod source;
mod split;
mod statistics;
mod summary;
mod topology;
mod tracker;
mod walls;

use std::task::Poll;

pub(crate) use cells::ListedCell;
pub use census::Tally;
pub(crate) use classifier::{Ash, Classifier, Cluster};
pub(super) use conclusion::{apgcode_of, report};
pub(super) use context::STAGE_BUDGET;
pub(crate) use context::Successor;
pub(crate) use names::names_of;
pub(super) use report::Cycle;
pub use report::{Report, Verdict};
pub use rule_range::RuleRange;
pub use statistics::Statistics;
#[cfg(feature = "npm")]
pub(crate) use summary::Identification;

use super::job::{Effort, Job, complete};
use super::{Universe, UniverseError};

/// Identifies a pattern in one go. The effort is limited, so this always returns.
///
/// # Errors
/// If the engine runs out of memory or room.
pub fn identify(universe: &Universe) -> Result<Report, UniverseError> {
    identify_within(universe, STAGE_BUDGET)
}

/// [`identify`] with another limit on the effort of each stage.
pub(crate) fn identify_within(
    universe: &Universe,
    budget: Effort,
) -> Result<Report, UniverseError> {
    complete(report(universe.clone(), Default::default(), budget))
}

/// A resumable [`identify`]. It works on a snapshot, and is cancelled by dropping it.
pub struct Identifier(Job<Report, UniverseError>);

impl Identifier {
    /// Takes the snapshot. No work is done until [`resume`](Self::resume).
    pub fn new(universe: &Universe) -> Self {
        let universe = universe.clone();
        Self(Job::new(move |meter| report(universe.clone(), meter, STAGE_BUDGET)))
    }

    /// Works until the report is ready or `should_pause`, asked every few milliseconds, says so.
    ///
    /// # Errors
    /// If the engine runs out of memory or room.
    pub fn resume(
        &mut self,
        should_pause: impl FnMut() -> bool,
    ) -> Result<Poll<Report>, UniverseError> {
        self.0.resume(should_pause)
    }

    /// How far the pattern has been run so far.
    pub fn generations_run(&self) -> u64 {
        self.0.meter().progress.get()
    }
}
