//! Finds the few generations at which objects that passed each other may have had an effect.
//!
//! Looking at the universe costs as much as all its objects, so a stream that passes a block cannot be looked at for
//! each of its gliders. Small objects are checked in pairs, from their phases.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::cells::ListedCell;
use super::context::{Context, Stop};
use super::object::Object;
use crate::life::geometry::offsets_within;

/// The most cells in a phase of an object that is checked against another cell by cell.
const MAX_PAIRED_CELLS: usize = 64;

/// Two objects of a constellation, by their indices, and the times at which they may have been close enough to touch.
pub(super) struct Encounter {
    pub objects: [usize; 2],
    pub times: RangeInclusive<u64>,
}

/// The times from `start` on, earliest first, at which the next generation may not be that of each object alone. The
/// objects have their phase 0 at `epoch`.
pub(super) async fn doubtful_times(
    context: &Context,
    (objects, epoch): (&[Object], u64),
    encounters: &[Encounter],
    start: u64,
) -> Result<Vec<RangeInclusive<u64>>, Stop> {
    let (mut doubtful, mut touched) = (Vec::new(), FxHashSet::default());
    let is_plain = context.topology.grid.is_none() && context.topology.range == 1;
    for encounter in encounters.iter().filter(|it| *it.times.end() >= start) {
        let pair = encounter.objects.map(|index| &objects[index]);
        if !is_plain || pair.iter().any(|it| it.phases[0].len() > MAX_PAIRED_CELLS) {
            doubtful.push(encounter.times.clone());
            continue;
        }
        for time in start.max(*encounter.times.start())..=*encounter.times.end() {
            let since = time as i64 - epoch as i64;
            let cells = pair.map(|it| it.cells_after(since).collect::<Vec<_>>());
            let shared = shared_neighbours(&cells);
            context.charge(1 + cells[0].len() * cells[1].len() / 16 + shared.len()).await?;
            if shared.is_empty() {
                continue;
            }
            // A third object at the same place touches one of these two, at another velocity.
            let is_first = encounter.objects.map(|index| touched.insert((index, time)));
            let next = pair.map(|it| it.cells_after(since + 1).collect::<Vec<_>>());
            let is_unaffected = |&(x, y): &(i64, i64)| {
                let state = |x, y| state_at(&cells, x, y).unwrap_or(0);
                state_at(&cells, x, y).is_some()
                    && state_at(&next, x, y)
                        == Some(context.rule().next_state(context.is_odd(time), (x, y), state))
            };
            if is_first != [true; 2] || !shared.iter().all(is_unaffected) {
                doubtful.push(time..=time);
            }
        }
    }
    doubtful.sort_by_cached_key(|times| *times.start());
    Ok(doubtful)
}

/// The positions that are at or beside a cell of each list.
fn shared_neighbours([ours, theirs]: &[Vec<ListedCell>; 2]) -> Vec<(i64, i64)> {
    let is_near = |x: i64, y: i64, reach| {
        theirs.iter().any(|it| it.x.abs_diff(x).max(it.y.abs_diff(y)) <= reach)
    };
    let near = ours.iter().filter(|cell| is_near(cell.x, cell.y, 2));
    let around = near.flat_map(|it| offsets_within((1, 1)).map(|(dx, dy)| (it.x + dx, it.y + dy)));
    around.filter(|&(x, y)| is_near(x, y, 1)).collect()
}

/// The state at a position, or `None` if both lists have a cell there.
fn state_at(lists: &[Vec<ListedCell>; 2], x: i64, y: i64) -> Option<u8> {
    let mut cells = lists.iter().flatten().filter(|cell| (cell.x, cell.y) == (x, y));
    let state = cells.next().map_or(0, |cell| cell.state);
    cells.next().is_none().then_some(state)
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use proptest::collection::vec;

    use super::super::constellation::Constellation;
    use super::super::context::STAGE_BUDGET;
    use super::super::object::isolate;
    use super::*;
    use crate::life::Universe;
    use crate::life::engine::tests::for_all;
    use crate::life::job::complete;

    #[test]
    fn every_time_at_which_objects_affect_each_other_is_doubtful() {
        const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        const SHAPES: [&[(i64, i64)]; 3] =
            [&[(0, 0), (1, 0), (0, 1), (1, 1)], &[(0, 0), (1, 0), (2, 0)], &GLIDER];
        let context = Context::new(&Universe::new(), Rc::default(), STAGE_BUDGET);
        let check = async |others: Vec<(usize, i64, i64)>| {
            let mut objects = Vec::new();
            for (index, (shape, x, y)) in [(2, 0, 0)].into_iter().chain(others).enumerate() {
                // Each of the gliders flies its own way.
                let (across, down) = [(1, 1), (-1, 1), (1, -1)][index];
                let cell = |&(dx, dy): &(i64, i64)| ListedCell {
                    x: x + across * dx,
                    y: y + down * dy,
                    state: 1,
                };
                let mut cells: Vec<_> = SHAPES[shape].iter().map(cell).collect();
                cells.sort_unstable();
                objects.extend(isolate(&context, &cells, 4).await?);
            }
            let pairs = [[0, 1], [0, 2], [1, 2]].into_iter().filter(|it| it[1] < objects.len());
            let encounters: Vec<_> =
                pairs.map(|objects| Encounter { objects, times: 0..=30 }).collect();
            let doubtful = doubtful_times(&context, (&objects, 0), &encounters, 0).await?;
            let constellation = Constellation { objects, epoch: 0, observed: 0 };
            for time in (0..=30).filter(|time| !doubtful.iter().any(|it| it.contains(time))) {
                let mut alone = context.alone(&constellation.cells_at(time, context.topology))?;
                let expected = constellation.cells_at(time + 1, context.topology);
                assert_eq!(context.step(&mut alone).await?, Some(expected));
            }
            Ok(())
        };
        for_all(150, vec((0usize..3, -2i64..12, -2i64..12), 1..3), |others| {
            assert!(matches!(complete(context.budgeted(check(others))), Ok(Some(()))));
        });
    }
}
