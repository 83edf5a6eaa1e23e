//! Finds the separate objects in a running universe.
//!
//! Two cells are in one group if they ever share a neighbour, and a cell is in its parents' group. Groups that are
//! still separate after some generations have not affected each other, so one that returns to its own shape is a true
//! still life, oscillator or spaceship. The first half of the observation only links sparks to their source, and
//! periods are looked for in the second half.

use rustc_hash::FxHashMap;

use super::cells::{Groups, ListedCell, Scanner};
use super::constellation::Constellation;
use super::context::{Context, Snapshot, Stop};
use super::object::Object;
use super::topology::Topology;
use crate::life::geometry::offsets_within;

/// Periods up to this are sought first, and then up to twice as long each time.
const FIRST_SPAN: u64 = 8;
/// Tracking lasts at least this long, which finds every common object in ash, including the pentadecathlon.
const ASSURED_GENERATIONS: u64 = 32;
/// The limit on cells summed over all tracked generations, which bounds both time and memory.
pub(super) const MAX_TRACKED_CELLS: usize = 1 << 22;

/// One generation's cells in reading order, each with its group.
#[derive(Default)]
struct Frame {
    cells: Vec<ListedCell>,
    groups: Vec<u32>,
}

/// A snapshot of the universe, divided into periodic objects and other parts.
pub(super) struct Separation {
    pub snapshot: Snapshot,
    pub constellation: Constellation,
    /// The parts for which no period was found.
    pub aperiodic: Vec<Vec<ListedCell>>,
}

#[derive(Default)]
pub(super) struct Tracker {
    groups: Groups,
    /// Near the edges of a bounded grid, the group that is next to each position.
    over_edges: FxHashMap<(i64, i64), u32>,
    /// The generations since `halfway`.
    frames: Vec<Frame>,
    halfway: Option<Snapshot>,
    age: u64,
    tracked: usize,
    budget: usize,
}

impl Tracker {
    /// Past the first few generations, it stops once it has tracked `budget` cells.
    pub(super) fn new(budget: usize) -> Self {
        Self { budget, ..Self::default() }
    }

    pub(super) fn is_active(&self) -> bool {
        self.tracked <= MAX_TRACKED_CELLS
            && (self.age <= ASSURED_GENERATIONS || self.tracked <= self.budget)
    }

    pub(super) fn stop(&mut self) {
        *self = Self { tracked: usize::MAX, ..Self::default() };
    }

    /// Records the next generation. Returns a separation whenever the number of tracked generations has doubled.
    pub(super) async fn observe(
        &mut self,
        context: &Context,
        now: &Snapshot,
    ) -> Result<Option<Separation>, Stop> {
        let cells = if self.is_active() { context.cells(&now.universe).await? } else { None };
        let weighed = cells.map(|cells| (weight(context.topology, &cells), cells));
        let Some((weight, cells)) = weighed.filter(|it| it.0 <= MAX_TRACKED_CELLS) else {
            self.stop();
            return Ok(None);
        };
        let frame = self.label(context.topology, cells);
        self.frames.push(frame);
        context.charge(weight).await?;
        let mut separation = None;
        if self.age >= FIRST_SPAN && self.age.is_power_of_two() {
            if let Some(snapshot) = self.halfway.replace(now.clone()) {
                separation = Some(self.separate(context, snapshot).await?);
            }
            self.frames.drain(..self.frames.len() - 1);
        }
        self.age += 1;
        self.tracked += weight;
        Ok(separation)
    }

    /// Gives each cell its parents' group, and joins the groups of cells that share a neighbour.
    fn label(&mut self, topology: Topology, cells: Vec<ListedCell>) -> Frame {
        let (range, empty) = (topology.range, Frame::default());
        let previous = self.frames.last().unwrap_or(&empty);
        let mut parents = Scanner::new(-range..=range, |_| -range..=range);
        let inherit = |&cell: &ListedCell| {
            // All of a cell's parents are in one group already.
            let parent = parents.ends(&previous.cells, cell).next().map(|it| previous.groups[it]);
            let parent = parent.or_else(|| self.over_edges.get(&(cell.x, cell.y)).copied());
            parent.unwrap_or_else(|| self.groups.add())
        };
        let groups: Vec<u32> = cells.iter().map(inherit).collect();
        self.groups.join_near(&cells, |index| groups[index], topology.reach());
        self.over_edges.clear();
        for (cell, &group) in cells.iter().zip(&groups).filter(|it| topology.is_near_edge(*it.0)) {
            let around = offsets_within((range, range));
            for position in around.filter_map(|(dx, dy)| topology.wrap(cell.x + dx, cell.y + dy)) {
                self.groups.join(group, *self.over_edges.entry(position).or_insert(group));
            }
        }
        Frame { cells, groups }
    }

    async fn separate(
        &mut self,
        context: &Context,
        snapshot: Snapshot,
    ) -> Result<Separation, Stop> {
        // For each part still without a period, its phases so far.
        let mut open = FxHashMap::<u32, Vec<Vec<ListedCell>>>::default();
        let mut objects = Vec::new();
        for (lag, frame) in (0..).zip(&self.frames) {
            let mut slices = FxHashMap::<u32, Vec<ListedCell>>::default();
            for (&cell, &group) in frame.cells.iter().zip(&frame.groups) {
                let group = self.groups.find(group);
                if lag == 0 || open.contains_key(&group) {
                    slices.entry(group).or_default().push(cell);
                }
            }
            for (group, slice) in slices {
                let mut phases = open.remove(&group).unwrap_or_default();
                let first = phases.first().map_or(&[][..], Vec::as_slice);
                let (shift, slice) = match context.topology.is_plain_torus() {
                    true => (
                        context.recurrence_on_torus(first, &slice, lag).await?,
                        context.topology.rejoined(slice),
                    ),
                    false => (context.recurrence(first, &slice, lag), slice),
                };
                if let Some(shift) = shift {
                    objects.push(Object::new(phases, shift));
                } else {
                    phases.push(slice);
                    open.insert(group, phases);
                }
            }
            context.charge(frame.cells.len()).await?;
        }
        // Sort, since a hash map's order differs between builds.
        objects.sort_unstable_by_key(|object| object.phases[0][0]);
        let constellation =
            Constellation { objects, epoch: snapshot.time, observed: self.frames.len() as u64 - 1 };
        let mut aperiodic: Vec<_> =
            open.into_values().filter_map(|phases| phases.into_iter().next()).collect();
        aperiodic.sort_unstable();
        Ok(Separation { snapshot, constellation, aperiodic })
    }
}

/// The cost of labelling these cells, as the equivalent number of cells at range 1.
fn weight(topology: Topology, cells: &[ListedCell]) -> usize {
    let range = topology.range as usize;
    let near_edges = cells.iter().filter(|&&cell| topology.is_near_edge(cell)).count();
    (cells.len() * range.div_ceil(4)).saturating_add(near_edges.saturating_mul(range * range / 4))
}
