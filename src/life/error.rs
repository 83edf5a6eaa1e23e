//! Why a universe refuses to do something.

use super::tree::{MAX_LEVEL, MAX_LISTED_CELLS};

/// Why a [`Universe`](super::Universe) refused an operation. The universe is still whole and usable.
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
