//! A still life, oscillator or spaceship, apart from its universe.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::cells::{Extent, ListedCell, Shift};
use super::context::{Context, Snapshot, Stop};
use super::topology::Topology;
use super::walls::Walls;

/// The limit on an object's cells, summed over all its phases.
const MAX_OBJECT_CELLS: usize = 1 << 20;

pub(super) struct Object {
    pub phases: Vec<Vec<ListedCell>>,
    /// How far it goes in a period.
    pub shift: Shift,
    /// The bounding box of all phases, in a frame of reference that moves with the object from phase 0.
    pub envelope: Extent,
}

impl Object {
    pub(super) fn new(phases: Vec<Vec<ListedCell>>, shift: Shift) -> Self {
        let period = phases.len() as i64;
        let in_place = (0..).zip(&phases).flat_map(|(time, phase)| {
            let back = (-(shift.0 * time).div_euclid(period), -(shift.1 * time).div_euclid(period));
            phase.iter().map(move |cell| cell.moved(back))
        });
        let envelope = Extent::of(in_place).expect("an object has cells");
        Self { phases, shift, envelope }
    }

    pub(super) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub(super) fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    pub(super) fn has_velocity_of(&self, other: &Self) -> bool {
        let (own, others) = (self.period() as i64, other.period() as i64);
        (self.shift.0 * others, self.shift.1 * others) == (other.shift.0 * own, other.shift.1 * own)
    }

    pub(super) fn has_live_cells(&self, walls: &Walls) -> bool {
        self.phases[0].iter().any(|cell| walls.is_live(cell))
    }

    /// The object without its wall cells, or `None` if it has no others.
    pub(super) fn without(mut self, walls: &Walls) -> Option<Self> {
        self.phases.iter_mut().for_each(|phase| phase.retain(|cell| walls.is_live(cell)));
        (!self.phases[0].is_empty()).then(|| Self::new(self.phases, self.shift))
    }

    /// Its cells `time` generations after phase 0. `time` may be negative.
    pub(super) fn cells_after(&self, time: i64) -> impl Iterator<Item = ListedCell> {
        let (laps, phase) = time.div_mod_floor(&(self.period() as i64));
        let shift = (self.shift.0 * laps, self.shift.1 * laps);
        self.phases[phase as usize].iter().map(move |cell| cell.moved(shift))
    }

    /// Whether `parts`, run on the unbounded plane and moved by `offset`, give the phases that this object has on its
    /// grid. They do not if it interacts with itself across an edge, or depends on a dead edge.
    pub(super) fn is_made_of(&self, parts: &[&Self], offset: Shift, context: &Context) -> bool {
        let longest = parts.iter().map(|it| it.period()).max().unwrap_or(0);
        (0..=longest.min(self.period()) as i64).all(|time| {
            let theirs =
                parts.iter().flat_map(|it| it.cells_after(time)).map(|cell| cell.moved(offset));
            let own = self.cells_after(time).filter(|cell| context.walls.is_live(cell));
            context.topology.wrapped(theirs) == context.topology.wrapped(own)
        })
    }

    /// A range that includes every time at which the two are close enough to touch. `other` is moved by `offset`.
    pub(super) fn times_near(
        &self,
        other: &Self,
        offset: Shift,
        topology: Topology,
    ) -> RangeInclusive<i128> {
        const ALWAYS: (i128, i128) = (i128::MIN, i128::MAX);
        let (own, others) = (i128::from(self.period()), i128::from(other.period()));
        // An envelope moves in whole cells, so it can be one away from where its speed puts it.
        let slack = i128::from(topology.reach()) + i128::from(self.moves() || other.moves());
        let along =
            |(start, end, shift): (i64, i64, i64), to: (i64, i64, i64), side: Option<i64>| {
                let closing = i128::from(shift) * others - i128::from(to.2) * own;
                let least = (i128::from(to.0 - end) - slack) * own * others;
                let most = (i128::from(to.1 - start) + slack) * own * others;
                match closing.signum() {
                    _ if side.is_some() => ALWAYS,
                    0 if (least..=most).contains(&0) => ALWAYS,
                    0 => (1, 0),
                    1 => (Integer::div_ceil(&least, &closing), Integer::div_floor(&most, &closing)),
                    _ => (Integer::div_ceil(&most, &closing), Integer::div_floor(&least, &closing)),
                }
            };
        let across = |it: &Self, dx| (it.envelope.left + dx, it.envelope.right + dx, it.shift.0);
        let down = |it: &Self, dy| (it.envelope.top + dy, it.envelope.bottom + dy, it.shift.1);
        let x = along(across(self, 0), across(other, offset.0), topology.width());
        let y = along(down(self, 0), down(other, offset.1), topology.height());
        x.0.max(y.0)..=x.1.min(y.1)
    }
}

/// What cells do on their own.
pub(super) enum Alone {
    Recur(Object),
    /// They die, or their phases have too many cells for an object.
    NeverAnObject,
    Undecided,
}

/// Runs cells alone on the unbounded plane, for at most `longest` generations.
pub(super) async fn run_alone(
    context: &Context,
    cells: &[ListedCell],
    longest: u64,
) -> Result<Alone, Stop> {
    let (mut universe, mut phases) = (context.alone(cells)?, vec![cells.to_vec()]);
    let mut total = cells.len();
    for time in 1..=longest {
        let Some(next) = context.step(&mut universe).await? else {
            return Ok(Alone::NeverAnObject);
        };
        if let Some(shift) = context.recurrence(cells, &next, time) {
            return Ok(Alone::Recur(Object::new(phases, shift)));
        }
        total += next.len();
        if next.is_empty() || total > MAX_OBJECT_CELLS {
            return Ok(Alone::NeverAnObject);
        }
        phases.push(next);
    }
    Ok(Alone::Undecided)
}

/// The object that cells are alone, if they recur within `longest` generations.
pub(super) async fn isolate(
    context: &Context,
    cells: &[ListedCell],
    longest: u64,
) -> Result<Option<Object>, Stop> {
    let Alone::Recur(object) = run_alone(context, cells, longest).await? else { return Ok(None) };
    Ok(Some(object))
}

/// The phases of a whole universe that oscillates, as they are on its grid.
pub(super) async fn in_place(
    context: &Context,
    start: &Snapshot,
    period: u64,
) -> Result<Option<Object>, Stop> {
    let (mut now, mut phases, mut total) = (start.clone(), Vec::new(), 0);
    for _ in 0..period {
        let cells = context.cells(&now.universe).await?;
        let Some(cells) = cells.filter(|it| total + it.len() <= MAX_OBJECT_CELLS) else {
            return Ok(None);
        };
        total += cells.len();
        phases.push(cells);
        context.advance(&mut now, 1).await?;
    }
    Ok(Some(Object::new(phases, (0, 0))))
}
