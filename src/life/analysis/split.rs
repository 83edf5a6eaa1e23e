//! Splits a pseudo-object into the parts that evolve the same way without one another. The two blocks of a bi-block do,
//! and the four quarters of a pulsar do not.
//!
//! Cells that are neighbours in space or time form an island. Islands can affect each other only by preventing a birth
//! between them. An island that would cause that birth alone must be joined to another, and where there is a choice,
//! each is tried (`partition`). Ties between the finest splits are broken by the parts' sizes and codes, so the result
//! does not depend on phase or orientation.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::cells::{Groups, ListedCell, Scanner};
use super::code::canonical_form;
use super::context::{Context, Stop};
use super::object::{Object, isolate};
use super::partition::{self, Group, Grouping, Trial};

/// An empty position that has neighbours in several islands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Contact {
    /// Whether its generation is odd, which matters where the background flashes.
    is_odd: bool,
    position: (i64, i64),
    /// Each neighbour with its island, in reading order.
    neighbours: Vec<(ListedCell, u32)>,
}

impl Contact {
    /// The parts that have neighbours here.
    fn parts(&self) -> Vec<u32> {
        let mut parts: Vec<u32> = self.neighbours.iter().map(|it| it.1).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// If `group` alone would cause a birth here, the other parts that have neighbours here.
    fn needed_by(&self, context: &Context, group: &[u32]) -> Option<Vec<u32>> {
        let is_own = |part: &u32| group.binary_search(part).is_ok();
        let state = |x, y| {
            let found = self.neighbours.binary_search_by_key(&(y, x), |it| (it.0.y, it.0.x));
            found
                .ok()
                .map(|it| self.neighbours[it])
                .filter(|it| is_own(&it.1))
                .map_or(0, |it| it.0.state)
        };
        let is_needy = !self.neighbours.iter().all(|it| is_own(&it.1))
            && context.rule().next_state(self.is_odd, self.position, state) != 0;
        is_needy.then(|| self.parts().into_iter().filter(|part| !is_own(part)).collect())
    }
}

/// Splits phase 0 into as many parts as possible. It stops as `Exhausted` if there are too many groupings to try.
pub(super) async fn split(
    context: &Context,
    object: &Object,
) -> Result<Vec<Vec<ListedCell>>, Stop> {
    let (islands, sizes) = islands(context, object).await?;
    if sizes.len() == 1 {
        return Ok(vec![object.phases[0].clone()]);
    }
    let mut contacts = contacts(context, object, &islands).await?;
    let mut parts = Groups::new(sizes.len());
    let has_choices = join_forced(context, &mut contacts, &mut parts).await?;
    let gather = |parts: &mut Groups| {
        let mut pieces = vec![Piece::default(); sizes.len()];
        for (&cell, &island) in object.phases[0].iter().zip(&islands[0]) {
            pieces[parts.find(island) as usize].cells.push(cell);
        }
        (0..)
            .zip(&sizes)
            .for_each(|(island, size)| pieces[parts.find(island) as usize].size += size);
        pieces
    };
    if has_choices {
        let mut pieces = gather(&mut parts);
        for (index, contact) in contacts.iter().enumerate() {
            contact.parts().into_iter().for_each(|part| pieces[part as usize].contacts.push(index));
        }
        let needs = |group: &Group| {
            let own = || group.iter().flat_map(|&it| &pieces[it as usize].contacts);
            let needed = own().filter_map(|&it| contacts[it].needed_by(context, group));
            (needed.min_by_key(Vec::len).unwrap_or_default(), own().count())
        };
        for trial in partition::finest(context, 0..pieces.len() as u32, needs).await? {
            for group in preferred(context, object.period(), &pieces, trial).await? {
                group.iter().for_each(|&piece| parts.join(group[0], piece));
            }
        }
    }
    Ok(gather(&mut parts).into_iter().map(|it| it.cells).filter(|it| !it.is_empty()).collect())
}

/// Islands that must be in one part.
#[derive(Clone, Default)]
struct Piece {
    /// In phase 0.
    cells: Vec<ListedCell>,
    /// Its number of cells, summed over all phases.
    size: usize,
    /// Indices of the contacts next to it.
    contacts: Vec<usize>,
}

/// Of equally fine groupings, the one with the smallest parts, and then with the first apgcodes.
async fn preferred(
    context: &Context,
    period: u64,
    pieces: &[Piece],
    trial: Trial,
) -> Result<Grouping, Stop> {
    let with_singles = |mut grouping: Grouping| {
        let is_single = |piece: &&u32| !grouping.iter().any(|group| group.contains(piece));
        let singles: Grouping =
            trial.touched.iter().filter(is_single).map(|&it| vec![it]).collect();
        grouping.extend(singles);
        let size = |group: &Group| group.iter().map(|&it| pieces[it as usize].size).sum::<usize>();
        let mut sizes: Vec<usize> = grouping.iter().map(size).collect();
        sizes.sort_unstable();
        (sizes, grouping)
    };
    let mut tied: Vec<_> = trial.best.into_iter().map(with_singles).collect();
    tied.sort_unstable();
    tied.truncate(tied.partition_point(|it| it.0 == tied[0].0));
    if let [(_, only)] = &tied[..] {
        return Ok(only.clone());
    }
    let (mut codes, mut ranked) = (FxHashMap::<&Group, Option<String>>::default(), Vec::new());
    for (_, grouping) in &tied {
        for group in grouping {
            if !codes.contains_key(group) {
                let mut cells: Vec<_> =
                    group.iter().flat_map(|&it| pieces[it as usize].cells.clone()).collect();
                cells.sort_unstable();
                let code = match isolate(context, &cells, period).await? {
                    Some(part) => canonical_form(context, &part).await?.map(|it| it.0),
                    None => None,
                };
                codes.insert(group, code);
            }
        }
        context.charge(grouping.len()).await?;
        let mut own: Vec<_> =
            grouping.iter().filter_map(|group| codes.get(group).cloned()).collect();
        own.sort_unstable();
        ranked.push((own, grouping));
    }
    Ok(ranked.into_iter().min().map(|it| it.1.clone()).unwrap_or_default())
}

/// Makes the joins for which there is no choice, and relabels the contacts' neighbours with their parts' numbers.
/// Returns whether any part remains that has a choice of joins.
async fn join_forced(
    context: &Context,
    contacts: &mut [Contact],
    parts: &mut Groups,
) -> Result<bool, Stop> {
    loop {
        let (mut has_choices, mut has_joined) = (false, false);
        for contact in &mut *contacts {
            contact.neighbours.iter_mut().for_each(|it| it.1 = parts.find(it.1));
            let dependency = |part| Some((part, contact.needed_by(context, &[part])?));
            match contact.parts().into_iter().find_map(dependency) {
                Some((part, others)) if others.len() == 1 => {
                    parts.join(part, others[0]);
                    has_joined = true;
                }
                dependency => has_choices |= dependency.is_some(),
            }
            context.charge(contact.neighbours.len()).await?;
        }
        if !has_joined {
            return Ok(has_choices);
        }
    }
}

/// The columns of a neighbourhood in one of its rows.
fn columns(context: &Context, dy: i64) -> RangeInclusive<i64> {
    let (range, shape) = (context.topology.range, context.rule().neighbourhood());
    let reaches = |dx| range > 1 || shape.contains(dx, dy);
    -range * i64::from(reaches(-1))..=range * i64::from(reaches(1))
}

/// The island number of each cell of each phase, and each island's cell count over all phases.
async fn islands(context: &Context, object: &Object) -> Result<(Vec<Vec<u32>>, Vec<usize>), Stop> {
    // The cells of all phases are numbered in one sequence.
    let total: usize = object.phases.iter().map(Vec::len).sum();
    let (mut groups, mut first, range) = (Groups::new(total), 0, context.topology.range);
    for (time, cells) in (1..).zip(&object.phases) {
        let next: Vec<ListedCell> = object.cells_after(time).collect();
        for (others, first_other) in [(cells, first), (&next, (first + cells.len()) % total)] {
            let mut scanner = Scanner::new(-range..=range, |dy| columns(context, dy));
            for (member, &cell) in (first as u32..).zip(cells) {
                for other in scanner.ends(others, cell) {
                    groups.join(member, (first_other + other) as u32);
                }
            }
        }
        first += cells.len();
        context.charge(cells.len() * range as usize).await?;
    }
    let (mut numbers, mut sizes, mut members) = (FxHashMap::default(), Vec::new(), 0..);
    let mut island = |member| {
        let number = *numbers.entry(groups.find(member)).or_insert(sizes.len());
        sizes.resize(numbers.len(), 0);
        sizes[number] += 1;
        number as u32
    };
    let phases = object.phases.iter();
    let islands =
        phases.map(|it| members.by_ref().take(it.len()).map(&mut island).collect()).collect();
    Ok((islands, sizes))
}

async fn contacts(
    context: &Context,
    object: &Object,
    islands: &[Vec<u32>],
) -> Result<Vec<Contact>, Stop> {
    let (range, mut contacts) = (context.topology.range, Vec::new());
    for (time, (cells, islands)) in (0..).zip(object.phases.iter().zip(islands)) {
        let mut positions = FxHashMap::<_, Vec<(ListedCell, u32)>>::default();
        for (&cell, &island) in cells.iter().zip(islands) {
            context.charge(4 * (range * range) as usize).await?;
            for dy in -range..=range {
                for dx in columns(context, dy) {
                    positions.entry((cell.x + dx, cell.y + dy)).or_default().push((cell, island));
                }
            }
        }
        let shared =
            positions.into_iter().filter(|(_, cells)| cells.iter().any(|it| it.1 != cells[0].1));
        contacts.extend(shared.map(|(position, neighbours)| Contact {
            is_odd: context.is_odd(time),
            position,
            neighbours,
        }));
    }
    // Sort, since a hash map's order differs between builds, and drop the contacts that recur in several phases.
    contacts.sort_unstable();
    contacts.dedup();
    Ok(contacts)
}
