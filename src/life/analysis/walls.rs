//! History and Super are identified by their live cells. Walls are the only other state that affects those, so a
//! pattern with walls is run as Investigator, which has walls but leaves no trails.

use num_bigint::BigUint;

use super::cells::ListedCell;
use crate::life::{Family, Universe, UniverseError};

/// A wall's state under Investigator.
const WALL: u8 = 3;

/// The wall cells of a universe, which are run but not counted. Under most rules there are none.
#[derive(Clone, Default)]
pub(super) struct Walls {
    pub count: BigUint,
}

impl Walls {
    /// The universe that Identify should run, and its walls. `live` is `universe` with only its live cells.
    pub(super) fn of(
        universe: &Universe,
        live: &Universe,
    ) -> Result<(Universe, Self), UniverseError> {
        if universe.rule() != live.rule()
            && let Ok(rule) = universe.rule().with_family(Family::Investigator)
        {
            let mut walled = universe.clone();
            walled.set_rule(rule)?;
            let count = walled.population() - live.population();
            if count > BigUint::ZERO {
                return Ok((walled, Self { count }));
            }
        }
        Ok((live.clone(), Self::default()))
    }

    pub(super) fn is_live(&self, cell: &ListedCell) -> bool {
        cell.state != WALL || self.count == BigUint::ZERO
    }
}
