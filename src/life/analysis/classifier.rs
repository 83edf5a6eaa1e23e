//! Classifies the ash (the settled debris) of a soup that the search has run. It counts objects as Identify's census
//! does, but caches the result for each shape.

use std::rc::Rc;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::cells::{ListedCell, Shift, clusters};
use super::census::Tally;
use super::context::{Context, STAGE_BUDGET, Successor};
use super::object::{Object, isolate};
use super::split::split;
use crate::life::job::complete;
use crate::life::{Rule, Universe, UniverseError};

/// The cache of shapes is cleared when it holds more cells than this.
const MAX_REMEMBERED_CELLS: usize = 1 << 19;
const MEMORY_BUDGET: usize = 32 << 20;

/// A cluster of cells that is periodic when alone.
pub(crate) struct Cluster {
    object: Object,
    /// The apgcode of each object in the cluster.
    pub apgcodes: Vec<Rc<str>>,
}

impl Cluster {
    pub(crate) fn period(&self) -> u64 {
        self.object.period()
    }

    /// Whether it moves, at no more than c/2, and all its phases fit in a square of this side.
    pub(crate) fn is_slow_ship_within(&self, side: u64) -> bool {
        let ((dx, dy), (width, height)) = (self.object.shift, self.object.envelope.size());
        self.object.moves()
            && 2 * dx.abs().max(dy.abs()) <= self.period() as i64
            && width.max(height) <= side
    }

    pub(crate) fn cells_after(&self, time: i64, offset: Shift) -> impl Iterator<Item = ListedCell> {
        self.object.cells_after(time).map(move |cell| cell.moved(offset))
    }

    /// The centre of its envelope after `time` generations.
    pub(crate) fn middle_after(&self, time: i64) -> Shift {
        let Object { shift: (dx, dy), envelope, .. } = self.object;
        let moved = |shift: i64| (shift * time).div_euclid(self.period() as i64);
        let (x, y) =
            (envelope.left.midpoint(envelope.right), envelope.top.midpoint(envelope.bottom));
        (x + moved(dx), y + moved(dy))
    }

    /// Its population after `time` generations, which may be negative.
    pub(crate) fn population_after(&self, time: i64) -> u64 {
        self.object.phases[time.rem_euclid(self.object.period() as i64) as usize].len() as u64
    }
}

pub(crate) enum Ash {
    /// The ash consists of these clusters, which will never touch.
    Settled(Vec<Rc<Cluster>>),
    /// Two clusters may collide, but not within this many generations.
    Converging(u64),
    /// It has not settled, or needs a longer trace to show that it has.
    Unproven,
}

pub(crate) struct Classifier {
    context: Context,
    /// Each shape's cluster, or else the number of generations in which it did not recur.
    /// A shape is its cells at the origin, [`packed`] and sorted.
    known: FxHashMap<Vec<u64>, Result<Rc<Cluster>, u64>>,
    /// The shape that is being looked up, kept so that finding a known one allocates nothing.
    key: Vec<u64>,
    remembered_cells: usize,
}

impl Classifier {
    /// The rule must have no grid, and a background that stays dead.
    pub(crate) fn new(rule: &Rule, successor: Option<Successor>) -> Self {
        let mut plane = Universe::with_rule(rule.clone());
        plane.set_memory_budget(MEMORY_BUDGET);
        let mut context = Context::new(&plane, Rc::default(), STAGE_BUDGET);
        context.successor = successor;
        Self { context, known: FxHashMap::default(), key: Vec::new(), remembered_cells: 0 }
    }

    /// The cells of each cluster of a trace, which lists in reading order every position that holds a cell within some
    /// generations, with its present state.
    pub(crate) fn separate(&self, trace: &[ListedCell]) -> Vec<Vec<ListedCell>> {
        let mut clusters = clusters(trace, self.context.topology.reach());
        clusters.iter_mut().for_each(|cells| cells.retain(|cell| cell.state != 0));
        clusters
    }

    /// Decides whether ash has settled, from the clusters of its trace over the next `length` generations. Neither the
    /// cache nor the order of the clusters and their cells affects the answer.
    pub(crate) fn examine(
        &mut self,
        clusters: Vec<Vec<ListedCell>>,
        length: u64,
    ) -> Result<Ash, UniverseError> {
        let (topology, mut placed) = (self.context.topology, Vec::with_capacity(clusters.len()));
        for cells in clusters {
            let Some(found) = self.cluster(&cells, 2 * length)? else { return Ok(Ash::Unproven) };
            placed.push(found);
        }
        // The trace covers a whole period of such objects, so it already shows that they never touch one another.
        let is_contained = |object: &Object| !object.moves() && object.period() <= length;
        let (mut meeting, mut is_proven) = (None, true);
        for (cluster, (x, y)) in placed.iter().filter(|it| !is_contained(&it.0.object)) {
            let (own, (dx, dy)) = (cluster.object.envelope.moved((*x, *y)), cluster.object.shift);
            let is_left_behind = |(other, offset): &&(Rc<Cluster>, Shift)| {
                let it = other.object.envelope.moved(*offset);
                let gap =
                    |shift: i64, ahead: i64, behind: i64| if shift >= 0 { ahead } else { behind };
                let across = gap(dx, own.left - it.right, it.left - own.right);
                let down = gap(dy, own.top - it.bottom, it.top - own.bottom);
                !other.object.moves() && across.max(down) > topology.reach() + 1
            };
            for (other, (other_x, other_y)) in placed.iter().filter(|it| !is_left_behind(it)) {
                let (own, other, offset) =
                    (&cluster.object, &other.object, (other_x - x, other_y - y));
                let near = own.times_near(other, offset, topology);
                if near.is_empty() || (offset == (0, 0) && std::ptr::eq(own, other)) {
                } else if own.has_velocity_of(other) {
                    is_proven &= own.period().lcm(&other.period()) <= length;
                } else if *near.end() >= length.into() {
                    meeting = meeting.into_iter().chain([*near.start().max(&0) as u64]).min();
                }
            }
        }
        Ok(match meeting {
            Some(time) => Ash::Converging(time),
            None if is_proven => Ash::Settled(placed.into_iter().map(|it| it.0).collect()),
            None => Ash::Unproven,
        })
    }

    /// The cluster that these cells form, in whatever order they come, and its offset, if they recur within `longest` generations.
    pub(crate) fn cluster(
        &mut self,
        cells: &[ListedCell],
        longest: u64,
    ) -> Result<Option<(Rc<Cluster>, Shift)>, UniverseError> {
        let shift = self.context.shift_to_origin(cells);
        self.key.clear();
        self.key.extend(cells.iter().map(|cell| packed(cell.moved(shift))));
        self.key.sort_unstable();
        let known = match self.known.get(&self.key) {
            Some(Ok(cluster)) => Some(cluster.clone()),
            Some(&Err(tried)) if tried >= longest => None,
            _ => {
                let key = self.key.clone();
                let mut shape: Vec<_> = cells.iter().map(|cell| cell.moved(shift)).collect();
                shape.sort_unstable();
                let found = self.learn(&shape, longest)?.map(Rc::new);
                if self.remembered_cells > MAX_REMEMBERED_CELLS {
                    (self.known, self.remembered_cells) = Default::default();
                }
                let phases = found.iter().flat_map(|it| &it.object.phases);
                self.remembered_cells += shape.len() + phases.map(Vec::len).sum::<usize>();
                self.known.insert(key, found.clone().ok_or(longest));
                found
            }
        };
        Ok(known.filter(|it| it.period() <= longest).map(|it| (it, (-shift.0, -shift.1))))
    }

    fn learn(
        &mut self,
        shape: &[ListedCell],
        longest: u64,
    ) -> Result<Option<Cluster>, UniverseError> {
        let context = &self.context;
        let found = complete(context.budgeted(async {
            let Some(object) = isolate(context, shape, longest).await? else { return Ok(None) };
            let pieces = split(context, &object).await?;
            let is_whole = pieces.len() == 1;
            let apgcode = if is_whole { Tally::of(context, &object).await?.apgcode } else { None };
            Ok(Some((object, pieces, apgcode)))
        }))?;
        let Some((object, pieces, apgcode)) = found.flatten() else { return Ok(None) };
        if pieces.len() == 1 {
            return Ok(apgcode.map(|it| Cluster { object, apgcodes: vec![it.into()] }));
        }
        let mut apgcodes = Vec::new();
        for piece in pieces {
            let Some((piece, _)) = self.cluster(&piece, object.period())? else { return Ok(None) };
            apgcodes.extend_from_slice(&piece.apgcodes);
        }
        Ok(Some(Cluster { object, apgcodes }))
    }
}

/// A cell of a shape at the origin, in one word. No cluster comes near 2^28 cells across.
fn packed(ListedCell { x, y, state }: ListedCell) -> u64 {
    (y as u64) << 36 | (x as u64) << 8 | u64::from(state)
}
