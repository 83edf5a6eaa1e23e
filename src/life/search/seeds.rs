//! Ranges of seeds.

use std::fmt;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

/// The seeds that are `seed` followed by `from`, `from + 1` and so on, in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Seeds {
    /// What every seed starts with.
    pub seed: String,
    /// The first number.
    pub from: u64,
    /// How many there are.
    pub count: u64,
}

impl Seeds {
    /// The number after the last.
    pub(crate) fn end(&self) -> u64 {
        self.from.saturating_add(self.count)
    }

    /// Whether a seed is in both. Their prefixes may differ: `a1` with the number 0 is the same seed as `a` with 10.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let (short, long) =
            if self.seed.len() <= other.seed.len() { (self, other) } else { (other, self) };
        let Some(digits) = long.seed.strip_prefix(&short.seed) else { return false };
        if digits.is_empty() {
            return short.from.max(long.from) < short.end().min(long.end());
        }
        let Some(lead) =
            digits.parse::<u64>().ok().filter(|it| *it > 0 && it.to_string() == digits)
        else {
            return false;
        };
        (1..=20).any(|length| {
            let unit = BigUint::from(10_u8).pow(length);
            let least = if length == 1 { BigUint::ZERO } else { &unit / 10_u8 };
            let (start, end) = (least.max(long.from.into()), unit.clone().min(long.end().into()));
            (&unit * lead + start).max(short.from.into())
                < (unit * lead + end).min(short.end().into())
        })
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}{1} to {0}{2}", self.seed, self.from, self.end().saturating_sub(1))
    }
}
