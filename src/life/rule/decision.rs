//! A transition function of the 3x3 cells as a decision tree, which is how nearly every rule table is run.

use rustc_hash::{FxHashMap, FxHashSet};

/// A cell's place relative to the centre: right, and down.
pub(crate) type Offset = (i8, i8);

pub(super) const CENTRE: Offset = (0, 0);
pub(super) const N: Offset = (0, -1);
pub(super) const NE: Offset = (1, -1);
pub(super) const E: Offset = (1, 0);
pub(super) const SE: Offset = (1, 1);
pub(super) const S: Offset = (0, 1);
pub(super) const SW: Offset = (-1, 1);
pub(super) const W: Offset = (-1, 0);
pub(super) const NW: Offset = (-1, -1);

/// Start at `root`, and take `node = nodes[node + state]` for the state of each input in turn. The last lookup gives
/// the new state. Equal subtrees are kept once.
#[derive(Clone)]
pub(crate) struct DecisionTree {
    pub states: u16,
    pub inputs: Vec<Offset>,
    pub root: u32,
    pub nodes: Vec<u32>,
}

impl DecisionTree {
    pub fn next_state(&self, cell: impl Fn(Offset) -> u8) -> u8 {
        let follow = |node: u32, &input| self.nodes[node as usize + usize::from(cell(input))];
        self.inputs.iter().fold(self.root, follow) as u8
    }

    /// Whether any neighbours take a cell out of state 0.
    pub fn has_births(&self) -> bool {
        let mut reached = FxHashSet::from_iter([self.root]);
        for &input in &self.inputs {
            let states = if input == CENTRE { 1 } else { usize::from(self.states) };
            reached = reached
                .iter()
                .flat_map(|&node| &self.nodes[node as usize..][..states])
                .copied()
                .collect();
        }
        reached.iter().any(|&state| state != 0)
    }

    /// Builds the tree of a rule that is given as code. `sense(centre, index, state)` reduces the state of
    /// `neighbours[index]` to what the rule depends on, so `next` is called once for each combination of those values,
    /// and not of all states.
    pub(super) fn from_fn<T: Copy + PartialEq>(
        states: u16,
        neighbours: &[Offset],
        sense: impl Fn(u8, usize, u8) -> T,
        next: impl Fn(u8, &[T]) -> u8,
    ) -> Self {
        let mut builder = TreeBuilder::default();
        let all_states = || (0..states).map(|state| state as u8);
        let mut subtree = |centre| {
            let senses = |index| all_states().map(|state| sense(centre, index, state)).collect();
            let senses: Vec<Vec<T>> = (0..neighbours.len()).map(senses).collect();
            builder.add_all(&senses, &mut Vec::new(), &|sensed| next(centre, sensed))
        };
        let entries = all_states().map(&mut subtree).collect();
        let root = builder.add(neighbours.len() + 1, entries);
        builder.finish(states, [&[CENTRE], neighbours].concat(), root)
    }
}

#[derive(Default)]
pub(super) struct TreeBuilder {
    nodes: Vec<u32>,
    known: FxHashMap<(usize, Vec<u32>), u32>,
}

impl TreeBuilder {
    /// The node with `depth` inputs left to read. At depth 1 its entries are states, and above it nodes.
    pub fn add(&mut self, depth: usize, entries: Vec<u32>) -> u32 {
        *self.known.entry((depth, entries)).or_insert_with_key(|(_, entries)| {
            self.nodes.extend(entries);
            (self.nodes.len() - entries.len()) as u32
        })
    }

    pub fn finish(self, states: u16, inputs: Vec<Offset>, root: u32) -> DecisionTree {
        DecisionTree { states, inputs, root, nodes: self.nodes }
    }

    /// The subtree for the inputs that follow those in `sensed`.
    fn add_all<T: Copy + PartialEq>(
        &mut self,
        senses: &[Vec<T>],
        sensed: &mut Vec<T>,
        next: &dyn Fn(&[T]) -> u8,
    ) -> u32 {
        let Some(by_state) = senses.get(sensed.len()) else { return next(sensed).into() };
        let mut entries: Vec<u32> = Vec::with_capacity(by_state.len());
        for (state, sense) in by_state.iter().enumerate() {
            let entry = match by_state[..state].iter().position(|earlier| earlier == sense) {
                Some(alike) => entries[alike],
                None => {
                    sensed.push(*sense);
                    let subtree = self.add_all(senses, sensed, next);
                    sensed.pop();
                    subtree
                }
            };
            entries.push(entry);
        }
        self.add(senses.len() - sensed.len(), entries)
    }
}
