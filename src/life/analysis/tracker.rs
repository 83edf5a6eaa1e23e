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

/// The first review looks for periods up to this, and each later one for twice as long.
const FIRST_SPAN: u64 = 8;
/// Cells times generations, which bounds both time and memory.
const MAX_TRACKED_CELLS: usize = 1 << 22;
/// Cells labelled between two chances to pause.
const BATCH: usize = 4096;

/// How the universe at one moment falls into parts.
pub(super) struct Review {
    pub moment: Moment,
    pub constellation: Constellation,
    /// The parts for which no period was found.
    pub restless: Vec<Vec<Cell>>,
}

pub(super) struct Tracker {
    groups: Groups,
    /// The group that has a say in each position of the next generation.
    influence: FxHashMap<(i64, i64), u32>,
    /// The generations since `halfway`, each cell with its group.
    frames: Vec<Vec<(Cell, u32)>>,
    halfway: Option<Moment>,
    age: u64,
    tracked: usize,
}

impl Tracker {
    pub(super) fn new() -> Self {
        let (groups, influence) = (Groups::new(0), FxHashMap::default());
        Self { groups, influence, frames: Vec::new(), halfway: None, age: 0, tracked: 0 }
    }

    pub(super) fn is_active(&self) -> bool {
        self.tracked <= MAX_TRACKED_CELLS
    }

    pub(super) fn stop(&mut self) {
        *self = Self { tracked: usize::MAX, ..Self::new() };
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
        let frame = self.label(lab, &cells).await?;
        self.frames.push(frame);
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

    async fn label(&mut self, lab: &Lab, cells: &[Cell]) -> Result<Vec<(Cell, u32)>, Stop> {
        let inherited = |&cell: &Cell| match self.influence.get(&(cell.x, cell.y)) {
            Some(&group) => (cell, group),
            None => (cell, self.groups.add()),
        };
        let frame: Vec<_> = cells.iter().map(inherited).collect();
        self.influence.clear();
        for batch in frame.chunks(BATCH) {
            for &(cell, group) in batch {
                for (dx, dy) in AROUND {
                    if let Some(position) = lab.space.wrap(cell.x + dx, cell.y + dy) {
                        self.groups.join(group, *self.influence.entry(position).or_insert(group));
                    }
                }
            }
            lab.handle(batch.len()).await?;
        }
        Ok(frame)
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
            lab.handle(frame.len() / 2).await?;
        }
        let constellation =
            Constellation { objects, epoch: moment.time, watched: self.frames.len() as u64 - 1 };
        let restless = open.into_values().filter_map(|phases| phases.into_iter().next()).collect();
        Ok(Review { moment, constellation, restless })
    }
}
