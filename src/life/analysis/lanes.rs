//! Finds the objects that another may meet, without comparing every pair.
//!
//! Seen from objects of one velocity, those of another all fly the same way. So places are measured across that
//! direction, which gives an object's lane, and along it. An object can meet only those in its lane that it has not
//! left behind. They are looked up in a tree of bounding boxes, over the objects in the order of their lanes.

use super::cells::Extent;
use super::object::Object;
use super::topology::Topology;

/// The least and the greatest place across the direction of flight, and the same along it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bounds([[i128; 2]; 2]);

impl Bounds {
    fn union(self, other: Self) -> Self {
        let (own, other) = (self.0, other.0);
        Self(
            [0, 1].map(|axis| [own[axis][0].min(other[axis][0]), own[axis][1].max(other[axis][1])]),
        )
    }

    fn overlaps(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| own[0] <= other[1] && other[0] <= own[1])
    }
}

pub(super) struct Lanes {
    topology: Topology,
    /// The direction of flight, which is rightwards if there is none.
    direction: (i128, i128),
    /// How far along it an object has come since time 0, or `None` if it keeps its place among these objects.
    travelled: Option<i128>,
    /// The objects' indices, in the order of their lanes.
    members: Vec<usize>,
    /// Entry `i` holds entries `2 * i` and `2 * i + 1`. The second half has each object's own bounds.
    tree: Vec<Bounds>,
}

impl Lanes {
    /// Indexes the `members` of `objects`, which share a period and a shift, for those that move as `flier` does. All have their phase
    /// 0 at the time `epoch`.
    pub fn new(
        flier: &Object,
        objects: &[Object],
        members: &[usize],
        epoch: u64,
        topology: Topology,
    ) -> Self {
        let first = &objects[members[0]];
        let (own, others) = (i128::from(flier.period()), i128::from(first.period()));
        let closing = |shift: i64, theirs: i64, side: Option<i64>| match side {
            Some(_) => 0,
            None => i128::from(shift) * others - i128::from(theirs) * own,
        };
        let dx = closing(flier.shift.0, first.shift.0, topology.width());
        let dy = closing(flier.shift.1, first.shift.1, topology.height());
        let travelled = ((dx, dy) != (0, 0)).then(|| {
            let scaled = (dx * dx + dy * dy).checked_mul(epoch.into());
            scaled.map_or(i128::MAX, |scaled| scaled / (own * others) + 1)
        });
        let direction = if travelled.is_some() { (dx, dy) } else { (1, 0) };
        let mut lanes = Self { topology, direction, travelled, members: vec![], tree: vec![] };
        let mut sorted: Vec<_> =
            members.iter().map(|&it| (lanes.bounds(&objects[it], 0), it)).collect();
        sorted.sort_unstable();
        lanes.members = sorted.iter().map(|it| it.1).collect();
        lanes.tree = sorted.iter().chain(&sorted).map(|it| it.0).collect();
        for entry in (1..members.len()).rev() {
            lanes.tree[entry] = lanes.tree[2 * entry].union(lanes.tree[2 * entry + 1]);
        }
        lanes
    }

    /// The bounds of an envelope with a margin. Along a bounded side of the grid, all places count as one.
    fn bounds(&self, object: &Object, margin: i64) -> Bounds {
        let Extent { left, top, right, bottom } = object.envelope;
        let ends = |first: i64, last: i64, side: Option<i64>| match side {
            Some(_) => [0; 2],
            None => [first - margin, last + margin].map(i128::from),
        };
        let columns = ends(left, right, self.topology.width());
        let rows = ends(top, bottom, self.topology.height());
        let (dx, dy) = self.direction;
        Bounds([(-dy, dx), (dx, dy)].map(|(per_column, per_row)| {
            let (x, y) = (columns.map(|x| x * per_column), rows.map(|y| y * per_row));
            [x[0].min(x[1]) + y[0].min(y[1]), x[0].max(x[1]) + y[0].max(y[1])]
        }))
    }

    /// The objects that `flier` may be near at any time from 0 on, and how many boxes were looked at to find them.
    pub fn in_the_way_of(&self, flier: &Object) -> (Vec<usize>, usize) {
        // This is the slack of `Object::times_near`.
        let mut path = self.bounds(flier, self.topology.reach() + 1);
        if let Some(travelled) = self.travelled {
            path.0[1] = [path.0[1][0].saturating_sub(travelled), i128::MAX];
        }
        let (mut found, mut to_visit, mut visits) = (Vec::new(), vec![1], 0);
        while let Some(entry) = to_visit.pop() {
            visits += 1;
            match usize::checked_sub(entry, self.members.len()) {
                _ if !self.tree[entry].overlaps(path) => {}
                Some(member) => found.push(self.members[member]),
                None => to_visit.extend([2 * entry, 2 * entry + 1]),
            }
        }
        (found, visits)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::sample::select;

    use super::super::cells::ListedCell;
    use super::*;
    use crate::life::Rule;
    use crate::life::engine::tests::for_all;

    #[test]
    fn no_object_that_comes_near_is_missed() {
        let kind = || (1usize..5, -2i64..3, -2i64..3);
        let place = || (-40i64..40, -40i64..40, 0i64..9, 0i64..9);
        let grid = select(vec!["", "", ":T200,0", ":T0,200", ":T200,200"]);
        let case = (kind(), kind(), place(), vec(place(), 1..40), 0u64..80, grid);
        for_all(500, case, |(ours, theirs, start, places, epoch, grid)| {
            let object = |(period, dx, dy), (x, y, width, height)| {
                let corners = [(x, y), (x + width, y + height)];
                let cells = corners.map(|(x, y)| ListedCell { x, y, state: 1 });
                Object::new(vec![cells.to_vec(); period], (dx, dy))
            };
            let rule: Rule = format!("B3/S23{grid}").parse().expect("a valid rule");
            let (topology, flier) = (Topology { grid: rule.grid(), range: 1 }, object(ours, start));
            let others: Vec<Object> = places.iter().map(|&place| object(theirs, place)).collect();
            let lanes =
                Lanes::new(&flier, &others, &Vec::from_iter(0..others.len()), epoch, topology);
            let (found, _) = lanes.in_the_way_of(&flier);
            for (index, other) in others.iter().enumerate() {
                let near = flier.times_near(other, (0, 0), topology);
                let matters = !near.is_empty() && *near.end() >= -i128::from(epoch);
                assert!(!matters || found.contains(&index));
            }
        });
    }
}
