//! Soup search: runs random starts until they settle, and counts the objects that are left.
//!
//! A soup runs on an `engine` until its population repeats. Identify's classifier then tries to prove that it consists
//! of objects that never meet. The few soups that this leaves undecided go to Identify itself. Escaping spaceships are
//! set aside but never deleted (`escapees`).
//!
//! ```
//! use zeroplayer::life::Rule;
//! use zeroplayer::life::search::{Searcher, Seeds, SoupSymmetry};
//!
//! let mut searcher = Searcher::new(&Rule::default(), SoupSymmetry::default())?;
//! let census = searcher.search(&Seeds { seed: "k_".into(), from: 0, count: 100 }, || false)?;
//! assert!(census.objects()[..2].iter().any(|object| object.label() == "block"));
//! # Ok::<(), zeroplayer::life::search::SearchError>(())
//! ```

mod census;
mod engine;
mod escapees;
mod field;
mod other_rules;
mod rows;
pub(crate) mod schedule;
mod searcher;
mod seeds;
mod separation;
mod soup;
#[cfg(test)]
mod tests;
mod tile_set;

pub use census::{Census, CensusObject, LongLivedSoup};
pub use searcher::Searcher;
pub use seeds::Seeds;
pub use soup::SoupSymmetry;

use super::{Background, Rule, RuleError, UniverseError};

/// Seeds' numbers stay below this, so that JavaScript holds them exactly.
pub(crate) const MAX_SOUP_NUMBER: u64 = 1 << 53;
const MAX_SEED_BYTES: usize = 200;

/// Why a search could not be made, or a census read or added.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The rule is of a kind that cannot be searched.
    #[error("{rule} cannot be searched: {reason}")]
    Unsupported {
        /// The rule.
        rule: String,
        /// Why it cannot be searched.
        reason: &'static str,
    },
    /// Half of the soups or more grow without end.
    #[error("{rule} is explosive: {unsettled} of the first {soups} soups grew without settling")]
    Explosive {
        /// The rule.
        rule: String,
        /// How many soups did not settle.
        unsettled: usize,
        /// How many were run.
        soups: u64,
    },
    /// There is no symmetry of that name. It holds the valid names.
    #[error("the symmetry must be one of {0}")]
    Symmetry(String),
    /// The seeds are past their limits.
    #[error("a seed's text has at most {MAX_SEED_BYTES} bytes, and its number stays below 2^53")]
    Seeds,
    /// Two censuses differ in their rule or symmetry.
    #[error("a census of {other} cannot be added to one of {own}")]
    Different {
        /// The rule and symmetry of the census that was added to.
        own: String,
        /// Those of the other.
        other: String,
    },
    /// Some soups would be counted twice.
    #[error("the seeds {0} overlap the seeds {1}")]
    Overlap(Seeds, Seeds),
    /// A stored census contradicts itself, or is of another version.
    #[error("this is not a census that can be read: {0}")]
    Invalid(&'static str),
    /// A stored census has a rule that cannot be read.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The engine ran out of memory or room.
    #[error(transparent)]
    Universe(#[from] UniverseError),
}

fn check_rule(rule: &Rule) -> Result<(), SearchError> {
    let reason = if !rule.family().is_birth_and_survival() {
        "a search needs a Life-like, Generations or Larger than Life rule"
    } else if rule.background() != Background::Dead {
        "under B0, empty space comes alive"
    } else if rule.grid().is_some() {
        "soups run on the unbounded plane, so leave out the grid"
    } else {
        return Ok(());
    };
    Err(SearchError::Unsupported { rule: rule.to_string(), reason })
}
