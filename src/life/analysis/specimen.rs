//! One object, taken out of its universe: its period, the objects that it is really made of, and
//! the code that it has whatever its phase and orientation.

use super::cells::{Cell, Groups, at_origin, translation};
use super::constellation::Object;
use super::lab::{Lab, Stop};
use super::physics::{CENTRE, Surroundings};
use crate::life::format::apgcode;

/// Cells times generations in one object.
const MAX_SPECIMEN_CELLS: usize = 1 << 20;
/// A code spells out the gaps in its bounding box too.
const MAX_CODED_SIDE: u64 = 1 << 12;
/// Stepping a cell takes about as long as listing this many.
const STEP_EFFORT: usize = 4;

/// Runs cells alone on the unbounded plane, to see if they come back within `longest` generations.
pub(super) async fn isolate(
    lab: &Lab,
    cells: &[Cell],
    longest: u64,
) -> Result<Option<Object>, Stop> {
    let mut phases = vec![cells.to_vec()];
    let mut total = cells.len();
    for time in 0..longest {
        let next = lab.physics.step(&phases[time as usize], time);
        lab.handle(next.len() * STEP_EFFORT).await?;
        if (time + 1) % lab.physics.beat() == 0
            && let Some(shift) = translation(cells, &next)
        {
            return Ok(Some(Object::new(phases, shift)));
        }
        total += next.len();
        if next.is_empty() || total > MAX_SPECIMEN_CELLS {
            break;
        }
        phases.push(next);
    }
    Ok(None)
}

/// Splits an object into the parts that would do just the same without one another, as the two
/// blocks of a bi-block would and the four quarters of a pulsar would not.
pub(super) async fn split(lab: &Lab, object: &Object) -> Result<Vec<Vec<Cell>>, Stop> {
    // The cells of all phases are numbered in one sequence.
    let total: usize = object.phases.iter().map(Vec::len).sum();
    let mut groups = Groups::new(total);
    let mut meetings = Vec::new();
    let mut first = 0;
    for (time, cells) in (0..).zip(&object.phases) {
        let next: Vec<Cell> = object.cells_after(time as i64 + 1).collect();
        let first_of_next = (first + cells.len() as u32) % total as u32;
        for ((x, y), around) in lab.physics.surroundings(cells) {
            let state = lab.physics.outcome(cells, &around, time, |_| true);
            let child = next.binary_search(&Cell { x, y, state }).ok();
            // A live cell belongs with all its parents, and a dying one with its former self.
            let parents = if state == 1 { &around[..] } else { &around[CENTRE..=CENTRE] };
            for (child, parent) in child.into_iter().cycle().zip(parents.iter().flatten()) {
                groups.join(first_of_next + child as u32, first + parent);
            }
            if state != 1 && around.iter().flatten().count() > 1 {
                meetings.push(Meeting { time, first, around, state });
            }
        }
        first += cells.len() as u32;
        lab.handle(cells.len() * STEP_EFFORT).await?;
    }
    // Joining two parts can make a third one necessary.
    loop {
        let before = meetings.len();
        meetings.retain(|meeting| !meeting.join_if_needed(lab, object, &mut groups));
        lab.handle(before).await?;
        if meetings.len() == before {
            return Ok(groups.partition(&object.phases[0]));
        }
    }
}

/// A position that several cells have a say in, and that does not come alive.
struct Meeting {
    time: u64,
    /// The number of the first cell of this phase.
    first: u32,
    around: Surroundings,
    state: u8,
}

impl Meeting {
    /// Joins the parts that meet here if one of them alone would have brought about something else.
    fn join_if_needed(&self, lab: &Lab, object: &Object, groups: &mut Groups) -> bool {
        let cells = &object.phases[self.time as usize];
        let parts = self.around.map(|index| index.map(|index| groups.find(self.first + index)));
        let differs = |&part: &u32| {
            let is_own = |place: usize| parts[place] == Some(part);
            let alone = lab.physics.outcome(cells, &self.around, self.time, is_own);
            alone != if is_own(CENTRE) { self.state } else { 0 }
        };
        let Some(needy) = parts.into_iter().flatten().find(differs) else { return false };
        parts.into_iter().flatten().for_each(|part| groups.join(needy, part));
        true
    }
}

/// The shortest apgcode over all phases and all orientations that the rule allows. With more than
/// two states it ends with the states, and serves only to tell objects apart.
pub(super) async fn canonical_code(lab: &Lab, object: &Object) -> Result<Option<String>, Stop> {
    let (width, height) = object.envelope.size();
    if width.max(height) > MAX_CODED_SIDE {
        return Ok(None);
    }
    let mut best: Option<String> = None;
    for (_, phase) in (0..).zip(&object.phases).filter(|(t, _)| !lab.physics.is_flashing_at(*t)) {
        for orientation in &lab.physics.orientations {
            let turned = phase.iter().map(|&cell| {
                let (x, y) = orientation.apply(cell.x - phase[0].x, cell.y - phase[0].y);
                Cell { x, y, ..cell }
            });
            let code = encode(&at_origin(turned.collect()));
            lab.handle(phase.len() + code.len()).await?;
            if best.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
                best = Some(code);
            }
        }
    }
    let prefix = match object.period() {
        period if object.moves() => format!("xq{period}"),
        1 => format!("xs{}", object.phases[0].len()),
        period => format!("xp{period}"),
    };
    Ok(best.map(|code| format!("{prefix}_{code}")))
}

fn encode(cells: &[Cell]) -> String {
    let mut code = apgcode::encode(cells.iter().map(|cell| (cell.x as u64, cell.y as u64)));
    if cells.iter().any(|cell| cell.state > 1) {
        code.extend(cells.iter().map(|cell| char::from(cell.state)));
    }
    code
}
