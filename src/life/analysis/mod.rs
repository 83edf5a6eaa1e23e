//! Identify: what a pattern is, or what it turns into.
//!
//! The pattern is watched a generation at a time, with ever longer leaps in between (`watch`).
//! It has settled when the whole of it recurs, or when it falls into periodic objects (`tracker`)
//! that can be shown never to meet (`constellation`). Bisection then finds the generation at which
//! that began (`settling`), and the objects are split, coded and counted (`specimen`, `census`).
//! A pattern that grows for ever is known by its population (`growth`).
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
mod conclusion;
mod constellation;
mod growth;
mod job;
mod lab;
mod motion;
mod physics;
mod report;
mod settling;
mod space;
mod specimen;
mod tracker;
mod watch;

use std::task::Poll;

pub use census::Tally;
pub(super) use conclusion::report;
pub(super) use job::{Job, Meter};
pub(super) use report::Cycle;
pub use report::{Report, Verdict};

use super::{Universe, UniverseError};

/// Identifies a pattern in one go. The effort is limited, so this always returns.
///
/// # Errors
/// If the engine runs out of memory or room.
pub fn identify(universe: &Universe) -> Result<Report, UniverseError> {
    let mut identifier = Identifier::new(universe);
    loop {
        if let Poll::Ready(report) = identifier.resume(|| false)? {
            return Ok(report);
        }
    }
}

/// [`identify`] in instalments. It works on a snapshot, and is cancelled by dropping it.
pub struct Identifier(Job<Report, UniverseError>);

impl Identifier {
    /// Gets ready, without doing any of the work.
    pub fn new(universe: &Universe) -> Self {
        let universe = universe.clone();
        Self(Job::new(move |meter| {
            let universe = universe.clone();
            async move { report(&universe, meter).await }
        }))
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
        self.0.meter().furthest.get()
    }
}
