//! Finds the separate objects in a running universe.
//!
//! Two cells belong together if they ever share a neighbour, and a cell belongs with its parents.
//! Whatever is left apart after some generations has had no effect on the rest in that time, so a
//! part that comes back to its own shape is a true still life, oscillator or spaceship. The first
//! half of the time watched only ties sparks to their source; periods are sought in the second.

use rustc_hash::FxHashMap;

use super::cells::{AROUND, Cell, Groups, translation};
use super::constellation::{Constellation, Object};
use super::lab::{Lab, Moment, Stop};
use super::space::{REACH, Space};

/// The first review looks for periods up to this, and each later one for twice as long.
const FIRST_SPAN: u64 = 8;
/// Enough to know everything common in ash, the pentadecathlon included.
const ASSURED_GENERATIONS: u64 = 32;
/// Cells times generations, which bounds both time and memory.
pub(super) const MAX_TRACKED_CELLS: usize = 1 << 22;

/// One generation's cells in reading order, each with its group.
type Frame = Vec<(Cell, u32)>;

/// How the universe at one moment falls into parts.
pub(super) struct Review {
    pub moment: Moment,
    pub constellation: Constellation,
    /// The parts for which no period was found.
    pub restless: Vec<Vec<Cell>>,
}

pub(super) struct Tracker {
    groups: Groups,
    /// Near the edges of a bounded grid, the group that has a say in each position.
    over_edges: FxHashMap<(i64, i64), u32>,
    /// The generations since `halfway`.
    frames: Vec<Frame>,
    halfway: Option<Moment>,
    age: u64,
    tracked: usize,
    budget: usize,
}

impl Tracker {
    /// Past the first few generations, it stops once it has tracked `budget` cells.
    pub(super) fn new(budget: usize) -> Self {
        let (groups, over_edges) = (Groups::new(0), FxHashMap::default());
        Self { groups, over_edges, frames: Vec::new(), halfway: None, age: 0, tracked: 0, budget }
    }

    pub(super) fn is_active(&self) -> bool {
        self.tracked <= MAX_TRACKED_CELLS
            && (self.age <= ASSURED_GENERATIONS || self.tracked <= self.budget)
    }

    pub(super) fn stop(&mut self) {
        *self = Self { tracked: usize::MAX, ..Self::new(0) };
    }

    /// Takes in the next generation. Each time that the time watched doubles, there is a review.
    pub(super) async fn observe(
        &mut self,
        lab: &Lab,
        now: &Moment,
    ) -> Result<Option<Review>, Stop> {
        let cells = if self.is_active() { lab.cells(&now.universe).await? } else { None };
        let Some(cells) = cells else {
            self.stop();
            return Ok(None);
        };
        let frame = self.label(lab.space, &cells);
        self.frames.push(frame);
        lab.handle(cells.len()).await?;
        let mut review = None;
        if self.age >= FIRST_SPAN && self.age.is_power_of_two() {
            if let Some(moment) = self.halfway.replace(now.clone()) {
                review = Some(self.review(lab, moment).await?);
            }
            self.frames.drain(..self.frames.len() - 1);
        }
        self.age += 1;
        self.tracked += cells.len();
        Ok(review)
    }

    /// Gives each cell its parents' group, and joins the groups of cells that share a neighbour.
    fn label(&mut self, space: Space, cells: &[Cell]) -> Frame {
        let previous = self.frames.last().map_or(&[][..], Vec::as_slice);
        let mut frame = Frame::with_capacity(cells.len());
        let (mut parents, mut neighbours) = ([0; 3], [0; 3]);
        for &cell in cells {
            // All of a cell's parents are in one group already.
            let parent = (-1..=1)
                .zip(&mut parents)
                .find_map(|(dy, cursor)| row_near(previous, cursor, cell.moved((0, dy)), 1).next());
            let parent = parent.or_else(|| self.over_edges.get(&(cell.x, cell.y)).copied());
            let group = parent.unwrap_or_else(|| self.groups.add());
            for (dy, cursor) in (-REACH..=0).zip(&mut neighbours) {
                for other in row_near(&frame, cursor, cell.moved((0, dy)), REACH) {
                    self.groups.join(group, other);
                }
            }
            frame.push((cell, group));
        }
        self.over_edges.clear();
        for &(cell, group) in frame.iter().filter(|(cell, _)| space.is_near_edge(*cell)) {
            for position in
                AROUND.iter().filter_map(|(dx, dy)| space.wrap(cell.x + dx, cell.y + dy))
            {
                self.groups.join(group, *self.over_edges.entry(position).or_insert(group));
            }
        }
        frame
    }

    async fn review(&mut self, lab: &Lab, moment: Moment) -> Result<Review, Stop> {
        // For each part still without a period, its phases so far.
        let mut open = FxHashMap::<u32, Vec<Vec<Cell>>>::default();
        let mut objects = Vec::new();
        for (lag, frame) in (0..).zip(&self.frames) {
            let mut slices = FxHashMap::<u32, Vec<Cell>>::default();
            for &(cell, group) in frame {
                let group = self.groups.find(group);
                if lag == 0 || open.contains_key(&group) {
                    slices.entry(group).or_default().push(cell);
                }
            }
            for (group, slice) in slices {
                let slice =
                    if lab.space.is_plain_torus() { lab.space.rejoined(slice) } else { slice };
                let mut phases = open.remove(&group).unwrap_or_default();
                let first = phases.first().filter(|_| lag % lab.physics.beat() == 0);
                if let Some(shift) = first.and_then(|first| translation(first, &slice)) {
                    objects.push(Object::new(phases, lab.space.shortest(shift)));
                } else {
                    phases.push(slice);
                    open.insert(group, phases);
                }
            }
            lab.handle(frame.len()).await?;
        }
        let constellation =
            Constellation { objects, epoch: moment.time, watched: self.frames.len() as u64 - 1 };
        let restless = open.into_values().filter_map(|phases| phases.into_iter().next()).collect();
        Ok(Review { moment, constellation, restless })
    }
}

/// The groups of the cells in `centre`'s row that are within `reach` of it. The centres must come
/// in reading order, since `cursor` only goes forward.
fn row_near<'a>(
    frame: &'a [(Cell, u32)],
    cursor: &mut usize,
    centre: Cell,
    reach: i64,
) -> impl Iterator<Item = u32> + use<'a> {
    let Cell { x, y, .. } = centre;
    *cursor +=
        frame[*cursor..].iter().take_while(|(cell, _)| (cell.y, cell.x) < (y, x - reach)).count();
    let near =
        frame[*cursor..].iter().take_while(move |(cell, _)| cell.y == y && cell.x <= x + reach);
    near.map(|&(_, group)| group)
}
