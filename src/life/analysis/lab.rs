//! The bench that every stage of Identify works at: it runs universes and lists their cells, and
//! stops a stage that has used up its allowance of effort.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::cells::{Cell, Extent, Shift};
use super::job::{Effort, Meter};
use super::physics::Physics;
use super::space::Space;
use crate::life::{Rect, Universe, UniverseError};

/// The effort that each stage may spend.
const ALLOWANCE: Effort = 6_000_000_000;
/// Times and coordinates stay below this, so that sums of a few of them cannot overflow.
pub(super) const HORIZON: u64 = 1 << 60;
/// Larger populations are only ever looked at as a whole.
const MAX_LISTED_CELLS: usize = 1 << 18;
/// The effort of listing, sorting or looking round one cell.
const CELL_EFFORT: Effort = 80;

/// Why a stage gave no answer.
pub(super) enum Stop {
    Exhausted,
    Failed(UniverseError),
}

impl From<UniverseError> for Stop {
    fn from(error: UniverseError) -> Self {
        Self::Failed(error)
    }
}

/// The universe, `time` generations after the one that is being identified.
#[derive(Clone)]
pub(super) struct Moment {
    pub universe: Universe,
    pub time: u64,
}

pub(super) struct Lab {
    pub space: Space,
    pub physics: Physics,
    /// Listed cells count from here, since the pattern may lie beyond 64-bit coordinates.
    origin: (BigInt, BigInt),
    meter: Rc<Meter>,
    limit: std::cell::Cell<Effort>,
}

impl Lab {
    pub(super) fn new(universe: &Universe, meter: Rc<Meter>) -> Self {
        let space = Space(universe.rule().grid());
        let origin = match universe.bounds() {
            Some(bounds) if space.0.is_none() => (bounds.left, bounds.top),
            _ => Default::default(),
        };
        meter.furthest.set(0);
        let limit = (meter.spent() + ALLOWANCE).into();
        Self { space, physics: Physics::of(universe), origin, meter, limit }
    }

    /// Runs a stage with a fresh allowance. `None` means that it was not enough.
    pub(super) async fn stage<T>(
        &self,
        work: impl Future<Output = Result<T, Stop>>,
    ) -> Result<Option<T>, UniverseError> {
        self.limit.set(self.meter.spent() + ALLOWANCE);
        match work.await {
            Ok(answer) => Ok(Some(answer)),
            Err(Stop::Exhausted) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    pub(super) fn furthest(&self) -> u64 {
        self.meter.furthest.get()
    }

    /// Accounts for work on so many cells.
    pub(super) async fn handle(&self, cells: usize) -> Result<(), Stop> {
        self.meter.spend(cells as Effort * CELL_EFFORT).await;
        if self.meter.spent() > self.limit.get() { Err(Stop::Exhausted) } else { Ok(()) }
    }

    pub(super) async fn advance(&self, moment: &mut Moment, generations: u64) -> Result<(), Stop> {
        moment.time = moment.time.saturating_add(generations);
        if moment.time > HORIZON {
            return Err(Stop::Exhausted);
        }
        let target = moment.universe.generation() + generations;
        loop {
            let is_there = self.meter.approach(&mut moment.universe, &target).await?;
            let to_go = (&target - moment.universe.generation()).to_u64().unwrap_or(generations);
            self.meter.furthest.set(self.furthest().max(moment.time - to_go));
            self.handle(0).await?;
            if is_there {
                return Ok(());
            }
        }
    }

    pub(super) async fn later(&self, moment: &Moment, generations: u64) -> Result<Moment, Stop> {
        let mut later = moment.clone();
        self.advance(&mut later, generations).await?;
        Ok(later)
    }

    /// The cells in reading order, unless they are too many or too far out to list.
    pub(super) async fn cells(&self, universe: &Universe) -> Result<Option<Vec<Cell>>, Stop> {
        let Some(bounds) = universe.bounds() else { return Ok(Some(Vec::new())) };
        let population = universe.population().to_usize().filter(|&n| n <= MAX_LISTED_CELLS);
        let corner = self.locate(&bounds.left, &bounds.top);
        let far_corner = self.locate(&bounds.right, &bounds.bottom);
        let (Some(population), Some((left, top)), Some(_)) = (population, corner, far_corner)
        else {
            return Ok(None);
        };
        let mut cells = Vec::with_capacity(population);
        universe.for_each_run(&bounds, |run| {
            let (x, y, state) = (left + run.x as i64, top + run.y as i64, run.state);
            cells.extend((x..x + run.length as i64).map(|x| Cell { x, y, state }));
        })?;
        self.handle(population).await?;
        Ok(Some(cells))
    }

    fn locate(&self, x: &BigInt, y: &BigInt) -> Option<Shift> {
        let near = |offset: BigInt| offset.to_i64().filter(|n| n.unsigned_abs() <= HORIZON);
        Some((near(x - &self.origin.0)?, near(y - &self.origin.1)?))
    }

    /// A box round listed cells, in the universe's own coordinates.
    pub(super) fn rect(&self, extent: Extent) -> Rect {
        let (x, y) = &self.origin;
        Rect::new(x + extent.left, y + extent.top, x + extent.right, y + extent.bottom)
    }
}
