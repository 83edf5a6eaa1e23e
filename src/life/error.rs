//! Why a rule or an operation on a universe is refused, and the limits that the messages name.

use std::fmt::Display;

/// The deepest tree. It bounds the depth of recursion, which a browser's stack must hold.
pub(crate) const MAX_LEVEL: u32 = 1024;

/// The most cells that are listed one by one. More would make a file of gigabytes, where macrocell could be tiny.
pub(crate) const MAX_LISTED_CELLS: u32 = 1 << 29;

/// How much of a rule an error quotes: enough to recognise it, without flooding the message.
const QUOTED_CHARACTERS: usize = 140;

/// A rule or grid that is misspelt or not supported. The message quotes it and gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run \"{text}\": {cause}")]
pub struct RuleError {
    text: String,
    cause: String,
}

impl RuleError {
    pub(crate) fn new(text: impl Display, cause: impl Display) -> Self {
        let text = text.to_string().chars().take(QUOTED_CHARACTERS).collect();
        Self { text, cause: cause.to_string() }
    }
}

/// Why a `Universe` refused an operation. The universe is still whole and usable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UniverseError {
    /// The cells themselves, with every cache emptied, do not fit in the memory budget.
    #[error("out of memory: the pattern needs more than the budget of {} MiB", budget.div_ceil(1 << 20))]
    OutOfMemory {
        /// The budget, in bytes.
        budget: usize,
    },
    /// The pattern, or the room that it could grow into, is too wide.
    #[error("too large: a universe spans at most 2^{MAX_LEVEL} cells, and a step stays below 2^{} generations", MAX_LEVEL - 3)]
    TooLarge,
    /// The cell is not on the rule's bounded grid.
    #[error("the cell ({x}, {y}) is outside the grid")]
    OutsideGrid {
        /// The cell's column.
        x: i64,
        /// The cell's row.
        y: i64,
    },
    /// The rule's family cannot run on the rule's grid.
    #[error("{0}")]
    UnsupportedGrid(&'static str),
    /// Moving the cells would take some of them off a grid on which they cannot wrap.
    #[error("cells would leave the grid")]
    LeavesGrid,
    /// Moving the cells would take one of their script's pastes across the edge of a bounded grid.
    #[error("a paste of the script would cross the grid's edge, where it does not wrap")]
    PasteCrossesEdge,
    /// The picture asked for is too large.
    #[error("a picture has at most 2^28 samples: take a smaller area or a larger scale")]
    TooManySamples,
    /// The rule has fewer states.
    #[error("there is no state {state}: the rule's states are 0 to {}", states - 1)]
    NoSuchState {
        /// The state asked for.
        state: u8,
        /// How many states the rule has.
        states: u16,
    },
    /// The operation would list the cells one by one, and there are too many or they lie too far apart.
    #[error(
        "the pattern is too large to list cell by cell (over {MAX_LISTED_CELLS} cells, or over 2^63 across): \
         save it as macrocell (.mc), or take a smaller part"
    )]
    TooManyCells,
}

pub(crate) type Result<T> = std::result::Result<T, UniverseError>;
