//! Runs a table by trying its transitions in turn, for one whose decision tree would be too large.
//!
//! Nothing is expanded. A bound variable can only have a state that one of the cells has, and under `permute` the
//! neighbours are paired with the entries, so memory is proportional to the length of the table.

use arrayvec::ArrayVec;

use super::symmetry::Symmetry;
use super::transition::{Entry, MAX_BOUND, MAX_INPUTS, Transition, Transitions, assignments};
use crate::life::rule::decision::Offset;

/// A transition's index, and a bit mask of the states that it names, which is enough to reject most transitions.
#[derive(Clone, Copy)]
struct Listed {
    named: u64,
    index: usize,
}

pub(crate) struct Matcher {
    table: Transitions,
    /// The transitions for each state of the centre, in order, and last those whose centre is a variable.
    by_centre: Vec<Vec<Listed>>,
}

fn summary(states: impl Iterator<Item = u8>) -> u64 {
    states.fold(0, |bits, state| bits | 1 << (state % 64))
}

/// Whether each entry can be matched with a different cell. An entry is a bit mask of the cells that it accepts.
fn can_pair(entries: &[u8], taken: u8) -> bool {
    let Some((accepted, others)) = entries.split_first() else { return true };
    (0..8)
        .map(|cell| 1 << cell)
        .any(|cell| accepted & !taken & cell != 0 && can_pair(others, taken | cell))
}

impl Matcher {
    pub(super) fn new(table: Transitions) -> Self {
        let mut by_centre = vec![Vec::new(); usize::from(table.states) + 1];
        let state =
            |entry: &Entry| if let Entry::State(state) = entry { Some(*state) } else { None };
        for (index, Transition { inputs, .. }) in table.list.iter().enumerate() {
            let centre = state(&inputs[0]).map_or(table.states, u16::from);
            by_centre[usize::from(centre)]
                .push(Listed { named: summary(inputs[1..].iter().filter_map(state)), index });
        }
        Self { table, by_centre }
    }

    pub fn states(&self) -> u16 {
        self.table.states
    }

    /// The centre, and then the neighbours.
    pub fn inputs(&self) -> &[Offset] {
        &self.table.inputs
    }

    /// `cells` are the states of the [`inputs`](Self::inputs).
    pub fn next_state(&self, cells: &[u8]) -> u8 {
        let present = summary(cells[1..].iter().copied());
        let mut first: Option<(usize, u8)> = None;
        for list in [usize::from(cells[0]), usize::from(self.table.states)] {
            let earlier = self.by_centre[list]
                .iter()
                .take_while(|it| first.is_none_or(|first| it.index < first.0));
            let mut candidates = earlier.filter(|it| it.named & !present == 0);
            first = candidates
                .find_map(|it| Some((it.index, self.apply(&self.table.list[it.index], cells)?)))
                .or(first);
        }
        first.map_or(cells[0], |(_, state)| state)
    }

    /// The new state, if the transition matches.
    fn apply(&self, transition: &Transition, cells: &[u8]) -> Option<u8> {
        let variable = |index: u32| &self.table.variables[index as usize];
        let matches = |is_bound_to: &dyn Fn(usize, u8) -> bool| {
            self.matches(transition, cells, |entry, state| match entry {
                Entry::State(own) => own == state,
                Entry::AnyOf(index) => variable(index).set.contains(state),
                Entry::Bound(index) => is_bound_to(index.into(), state),
            })
        };
        // A quick rejection: most transitions fail even if each use of a bound variable may take a different value.
        if !matches(&|index, state| variable(transition.bound[index]).set.contains(state)) {
            return None;
        }
        let present = |&index: &u32| {
            variable(index).values.iter().copied().filter(|it| cells.contains(it)).collect()
        };
        let choices: ArrayVec<ArrayVec<u8, MAX_INPUTS>, MAX_BOUND> =
            transition.bound.iter().map(present).collect();
        let values = assignments(&choices)
            .find(|values| values.is_empty() || matches(&|index, state| values[index] == state))?;
        Some(transition.output(&values))
    }

    fn matches(
        &self,
        transition: &Transition,
        cells: &[u8],
        accepts: impl Fn(Entry, u8) -> bool,
    ) -> bool {
        let (ring, neighbours) = (&transition.inputs[1..], &cells[1..]);
        accepts(transition.inputs[0], cells[0])
            && match &self.table.symmetry {
                Symmetry::Orders(orders) => orders.iter().any(|order| {
                    order.iter().zip(neighbours).all(|(&index, &state)| accepts(ring[index], state))
                }),
                Symmetry::AnyOrder => {
                    let accepted = |&entry: &Entry| {
                        neighbours
                            .iter()
                            .fold(0, |bits, &it| bits << 1 | u8::from(accepts(entry, it)))
                    };
                    // Matching the most constrained entries first keeps backtracking short.
                    let mut entries = ArrayVec::<u8, MAX_INPUTS>::new();
                    for bits in ring.iter().map(accepted) {
                        let before =
                            entries.partition_point(|it| it.count_ones() <= bits.count_ones());
                        entries.insert(before, bits);
                    }
                    can_pair(&entries, 0)
                }
            }
    }
}
