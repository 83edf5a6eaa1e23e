//! What every stage of Identify needs: it runs universes, lists their cells, and stops a stage that
//! has used up its budget of effort.

use std::cell::Cell;
use std::rc::Rc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::cells::{Extent, ListedCell, Shift};
use super::topology::Topology;
use super::walls::Walls;
use crate::life::job::{Effort, Meter};
use crate::life::universe::Builder;
use crate::life::{Rect, Rule, Tiling, Universe, UniverseError};

/// The default limit on the effort of each stage.
pub(crate) const STAGE_BUDGET: Effort = 6_000_000_000;
/// Times and coordinates stay below this, so that sums of a few of them cannot overflow.
pub(super) const MAX_OFFSET: u64 = 1 << 60;
/// The cells of a larger population are never listed.
const MAX_LISTED_CELLS: usize = 1 << 18;
/// Up to this many cells, setting them one by one is quicker than making a second store to build them in.
const MAX_CELLS_SET_SINGLY: usize = 64;
/// The effort of listing or sorting one cell, or of examining its neighbours.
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
pub(super) struct Snapshot {
    pub universe: Universe,
    pub time: u64,
}

/// Gives the generation after some cells, both in reading order. On small objects it is quicker than a universe.
pub(crate) type Successor = Rc<dyn Fn(&[ListedCell]) -> Vec<ListedCell>>;

/// Cells that run on their own on the unbounded plane.
pub(super) enum Isolated {
    OnUniverse(Box<Universe>),
    Listed(Vec<ListedCell>, Successor),
}

#[derive(Clone)]
pub(super) struct Context {
    pub topology: Topology,
    pub walls: Walls,
    pub successor: Option<Successor>,
    /// An empty, unbounded universe with the pattern's rule and generation.
    plane: Universe,
    /// The origin for listed cells' coordinates, since the pattern may lie beyond 64 bits.
    origin: (BigInt, BigInt),
    meter: Rc<Meter>,
    budget: Effort,
    limit: Cell<Effort>,
}

impl Context {
    pub(super) fn new(universe: &Universe, meter: Rc<Meter>, budget: Effort) -> Self {
        let rule = universe.rule();
        let topology = Topology { grid: rule.grid(), range: rule.range().into() };
        let mut plane = match topology.grid {
            None => universe.cleared(),
            Some(_) => Universe::with_rule(rule.clone().with_grid(None)),
        };
        plane.set_generation(universe.generation().clone());
        meter.progress.set(0);
        let (walls, successor, origin, limit) = Default::default();
        Self { topology, walls, successor, plane, origin, meter, budget, limit }.near(universe)
    }

    /// Moves the origin of listed cells to the top left of `universe`.
    pub(super) fn near(mut self, universe: &Universe) -> Self {
        if let Some(bounds) = universe.bounds().filter(|_| self.topology.grid.is_none()) {
            // Even coordinates keep each triangle the same way up.
            self.origin = (bounds.left >> 1 << 1, bounds.top >> 1 << 1);
        }
        self
    }

    /// The pattern's rule, without its grid.
    pub(super) fn rule(&self) -> &Rule {
        self.plane.rule()
    }

    /// Every period is a multiple of this: 2 if the background flashes, as it can under B0.
    pub(super) fn background_period(&self) -> u64 {
        self.rule().background().period()
    }

    /// Whether the generation `time` after the pattern's own is odd.
    pub(super) fn is_odd(&self, time: u64) -> bool {
        self.plane.generation().bit(0) != (time % 2 == 1)
    }

    /// Whether a pattern acts the same after this shift. An odd one turns triangles upside down.
    pub(super) fn is_invariant_under(&self, (dx, dy): Shift) -> bool {
        self.rule().tiling() != Tiling::Triangular || (dx + dy) % 2 == 0
    }

    /// The shift that turns `from` into `to`, if that is the same object `lag` generations on.
    pub(super) fn recurrence(
        &self,
        from: &[ListedCell],
        to: &[ListedCell],
        lag: u64,
    ) -> Option<Shift> {
        let shift = from.first()?.shift_to(*to.first()?);
        let is_possible =
            lag.is_multiple_of(self.background_period()) && self.is_invariant_under(shift);
        (is_possible && from.iter().map(|cell| cell.moved(shift)).eq(to.iter().copied()))
            .then_some(shift)
    }

    /// As [`recurrence`](Self::recurrence), on a plain torus. An object that wraps around has no definite first cell,
    /// so each cell of `to` is tried as the image of the first of `from`. Of several shifts that fit, it gives the
    /// shortest.
    pub(super) async fn recurrence_on_torus(
        &self,
        from: &[ListedCell],
        to: &[ListedCell],
        lag: u64,
    ) -> Result<Option<Shift>, Stop> {
        let Some(first) = from
            .first()
            .filter(|_| from.len() == to.len() && lag.is_multiple_of(self.background_period()))
        else {
            return Ok(None);
        };
        let to = self.topology.wrapped(to.iter().copied());
        let mut shifts: Vec<Shift> =
            to.iter().map(|&cell| self.topology.shortest(first.shift_to(cell))).collect();
        // An agar (a pattern that tiles the plane) also matches at large shifts, so drop those faster than light.
        let reach = lag.saturating_mul(self.rule().range().into());
        shifts.retain(|&(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()) <= reach);
        shifts.sort_unstable_by_key(|&(dx, dy)| {
            (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()), dx, dy)
        });
        for shift in shifts.into_iter().filter(|&it| self.is_invariant_under(it)) {
            let has_image = |cell: &&ListedCell| {
                let place = self.topology.wrap(cell.x + shift.0, cell.y + shift.1);
                place.is_some_and(|(x, y)| to.binary_search(&ListedCell { x, y, ..**cell }).is_ok())
            };
            let matched = from.iter().take_while(has_image).count();
            self.charge(matched + 1).await?;
            if matched == from.len() {
                return Ok(Some(shift));
            }
        }
        Ok(None)
    }

    /// The shift that takes a shape as near to (0, 0) as it can go without a negative coordinate.
    pub(super) fn shift_to_origin(&self, cells: &[ListedCell]) -> Shift {
        let (left, top) = Extent::of(cells.iter().copied()).map_or((0, 0), |it| (it.left, it.top));
        (i64::from(!self.is_invariant_under((left, top))) - left, -top)
    }

    /// The same shape, moved by [`shift_to_origin`](Self::shift_to_origin).
    pub(super) fn at_origin(&self, cells: &[ListedCell]) -> Vec<ListedCell> {
        let shift = self.shift_to_origin(cells);
        cells.iter().map(|cell| cell.moved(shift)).collect()
    }

    /// A universe with only these cells, on the unbounded plane.
    fn universe_of(&self, cells: &[ListedCell]) -> Result<Universe, Stop> {
        if cells.len() > MAX_CELLS_SET_SINGLY {
            let mut builder = Builder::new(self.rule().clone());
            cells.iter().try_for_each(|cell| builder.run(cell.x, cell.y, 1, cell.state))?;
            return Ok(self.plane.overlaid(&builder.finish()?)?);
        }
        let mut universe = self.plane.clone();
        for cell in cells {
            universe.set(cell.x, cell.y, cell.state)?;
        }
        Ok(universe)
    }

    /// Runs a stage with a fresh budget. Returns `None` if the budget runs out.
    pub(super) async fn budgeted<T>(
        &self,
        work: impl Future<Output = Result<T, Stop>>,
    ) -> Result<Option<T>, UniverseError> {
        self.limit.set(self.meter.spent() + self.budget);
        match work.await {
            Ok(answer) => Ok(Some(answer)),
            Err(Stop::Exhausted) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    pub(super) fn furthest(&self) -> u64 {
        self.meter.progress.get()
    }

    /// Charges the effort of working on this many cells, and stops the stage if its budget is used up.
    pub(super) async fn charge(&self, cells: usize) -> Result<(), Stop> {
        self.meter.spend(cells as Effort * CELL_EFFORT).await;
        if self.meter.spent() > self.limit.get() { Err(Stop::Exhausted) } else { Ok(()) }
    }

    /// Advances a universe, and tells `progress` how many generations remain.
    pub(super) async fn run(
        &self,
        universe: &mut Universe,
        generations: impl Into<BigUint>,
        progress: impl Fn(BigUint),
    ) -> Result<(), Stop> {
        let target = universe.generation() + generations.into();
        loop {
            let is_there = self.meter.approach(universe, &target).await?;
            progress(&target - universe.generation());
            self.charge(0).await?;
            if is_there {
                return Ok(());
            }
        }
    }

    pub(super) async fn advance(
        &self,
        snapshot: &mut Snapshot,
        generations: u64,
    ) -> Result<(), Stop> {
        let time = snapshot.time.saturating_add(generations);
        if time > MAX_OFFSET {
            return Err(Stop::Exhausted);
        }
        snapshot.time = time;
        let progress = |to_go: BigUint| {
            self.meter.progress.set(self.furthest().max(time - to_go.to_u64().unwrap_or(time)));
        };
        self.run(&mut snapshot.universe, generations, progress).await
    }

    pub(super) async fn later(
        &self,
        snapshot: &Snapshot,
        generations: u64,
    ) -> Result<Snapshot, Stop> {
        let mut later = snapshot.clone();
        self.advance(&mut later, generations).await?;
        Ok(later)
    }

    /// The cells in reading order, unless they are too many or too far out to list.
    pub(super) async fn cells(&self, universe: &Universe) -> Result<Option<Vec<ListedCell>>, Stop> {
        self.cells_from(&self.origin, universe).await
    }

    pub(super) fn alone(&self, cells: &[ListedCell]) -> Result<Isolated, Stop> {
        Ok(match &self.successor {
            Some(successor) => Isolated::Listed(cells.to_vec(), successor.clone()),
            None => Isolated::OnUniverse(Box::new(self.universe_of(cells)?)),
        })
    }

    /// Advances cells from [`alone`](Self::alone) by one generation, and lists them.
    pub(super) async fn step(&self, alone: &mut Isolated) -> Result<Option<Vec<ListedCell>>, Stop> {
        match alone {
            Isolated::OnUniverse(universe) => {
                self.run(universe, 1_u8, drop).await?;
                self.cells_from(&Default::default(), universe).await
            }
            Isolated::Listed(cells, successor) => {
                *cells = successor(cells);
                self.charge(cells.len()).await?;
                Ok((cells.len() <= MAX_LISTED_CELLS).then(|| cells.clone()))
            }
        }
    }

    async fn cells_from(
        &self,
        origin: &(BigInt, BigInt),
        universe: &Universe,
    ) -> Result<Option<Vec<ListedCell>>, Stop> {
        let Some(bounds) = universe.bounds() else { return Ok(Some(Vec::new())) };
        let population = universe.population().to_usize().filter(|&n| n <= MAX_LISTED_CELLS);
        let (Some(population), Some(Extent { left, top, .. })) =
            (population, extent_from(origin, &bounds))
        else {
            return Ok(None);
        };
        let mut cells = Vec::with_capacity(population);
        universe.for_each_run(&bounds, |run| {
            let (x, y, state) = (left + run.x as i64, top + run.y as i64, run.state);
            cells.extend((x..x + run.length as i64).map(|x| ListedCell { x, y, state }));
        })?;
        self.charge(population).await?;
        Ok(Some(cells))
    }

    /// A box of the universe in the coordinates of listed cells, unless it is too far out.
    pub(super) fn extent(&self, rect: &Rect) -> Option<Extent> {
        extent_from(&self.origin, rect)
    }

    /// Converts a box from the coordinates of listed cells to the universe's own.
    pub(super) fn rect(&self, extent: Extent) -> Rect {
        let (x, y) = &self.origin;
        Rect::new(x + extent.left, y + extent.top, x + extent.right, y + extent.bottom)
    }
}

fn extent_from((x, y): &(BigInt, BigInt), rect: &Rect) -> Option<Extent> {
    let near = |offset: BigInt| offset.to_i64().filter(|n| n.unsigned_abs() <= MAX_OFFSET);
    let (left, right) = (near(&rect.left - x)?, near(&rect.right - x)?);
    Some(Extent { left, right, top: near(&rect.top - y)?, bottom: near(&rect.bottom - y)? })
}
