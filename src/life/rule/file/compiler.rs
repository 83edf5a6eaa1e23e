//! Turns a table's transitions into a decision tree, without listing neighbourhoods or permutations.
//!
//! What a transition still requires of the unread cells is a `Condition`, and reading a cell reduces it to smaller
//! ones. So a table is a nondeterministic automaton, and its tree comes from the subset construction: a node stands for
//! the transitions that can still match, in order. Under `permute` a condition is a multiset, and a cell may meet any
//! member of it, so eight neighbours make at most 256 conditions where they have 40,320 orders.

use rustc_hash::FxHashMap;

use super::symmetry::Symmetry;
use super::transition::{Entry, StateSet, Transitions, assignments};
use crate::life::rule::decision::{DecisionTree, Offset, TreeBuilder};

/// The compiler's allowance of steps. A table that needs more runs on a `Matcher`, which is slower the more transitions
/// there are, so a long table is allowed more. The base covers the hardest of Golly's tables, and the maximum is about
/// a second's work.
const BASE_STEPS: usize = 8_000_000;
const STEPS_PER_TRANSITION: usize = 50_000;
const MAX_STEPS: usize = 300_000_000;

/// The steps charged for making a condition or a node, and for storing one number. These charges bound the memory.
const STEPS_PER_OBJECT: usize = 200;
const STEPS_PER_NUMBER: usize = 8;

/// The steps have run out.
struct TooLarge;

type Result<T> = std::result::Result<T, TooLarge>;

/// `None` if the tree would take too long to make.
pub(super) fn compile(table: &Transitions) -> Option<DecisionTree> {
    let allowed = table.list.len().saturating_mul(STEPS_PER_TRANSITION).saturating_add(BASE_STEPS);
    let mut compiler = Compiler::new(table.states, allowed.min(MAX_STEPS));
    let variable = |&index: &u32| &table.variables[index as usize];
    for transition in &table.list {
        let choices: Vec<_> = transition.bound.iter().map(|it| &variable(it).values).collect();
        for values in assignments(&choices) {
            let set = |entry: &Entry| match entry {
                Entry::State(state) => StateSet::of(*state),
                Entry::AnyOf(index) => variable(index).set,
                Entry::Bound(index) => StateSet::of(values[usize::from(*index)]),
            };
            let inputs: Vec<_> = transition.inputs.iter().map(set).collect();
            compiler.add(&inputs, &table.symmetry, transition.output(&values)).ok()?;
        }
    }
    compiler.finish(table.inputs.clone()).ok()
}

type SetId = u32;
type ConditionId = u32;

/// The id of the set of all states, and of the empty condition, which is always met.
const ANY: SetId = 0;
const MET: ConditionId = 0;

struct Condition {
    /// If the next cell is in the set, the other condition is what remains.
    steps: Vec<(SetId, ConditionId)>,
    is_certain: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Shape {
    Then(SetId, ConditionId),
    AnyOrder(Vec<SetId>),
}

/// A transition that can still match, and the state that it gives.
type Candidate = (ConditionId, u8);

#[derive(Default)]
struct Compiler {
    states: u16,
    sets: Vec<StateSet>,
    set_ids: FxHashMap<StateSet, SetId>,
    conditions: Vec<Condition>,
    condition_ids: FxHashMap<Shape, ConditionId>,
    transitions: Vec<Candidate>,
    nodes: FxHashMap<Vec<Candidate>, u32>,
    builder: TreeBuilder,
    /// For each condition, the `steps` at which it was last put in a list of candidates.
    listed_at: Vec<usize>,
    steps: usize,
    allowed_steps: usize,
}

impl Compiler {
    fn new(states: u16, allowed_steps: usize) -> Self {
        let mut any = StateSet::default();
        (0..states).for_each(|state| any.insert(state as u8));
        Self {
            states,
            sets: vec![any],
            set_ids: [(any, ANY)].into_iter().collect(),
            conditions: vec![Condition { steps: Vec::new(), is_certain: true }],
            allowed_steps,
            ..Self::default()
        }
    }

    /// Adds a transition, after all the earlier ones. The first of its `inputs` is the centre.
    fn add(&mut self, inputs: &[StateSet], symmetry: &Symmetry, output: u8) -> Result<()> {
        let mut ring: Vec<SetId> = inputs.iter().map(|&set| self.set_id(set)).collect();
        let centre = ring.remove(0);
        let conditions = match symmetry {
            Symmetry::Orders(orders) => (orders.iter())
                .map(|order| order.iter().rfold(MET, |rest, &index| self.then(ring[index], rest)))
                .collect(),
            Symmetry::AnyOrder => {
                ring.sort_unstable();
                vec![self.any_order(ring)]
            }
        };
        for condition in conditions {
            let condition = self.then(centre, condition);
            self.transitions.push((condition, output));
            self.spend(STEPS_PER_NUMBER * inputs.len())?;
        }
        Ok(())
    }

    fn finish(mut self, inputs: Vec<Offset>) -> Result<DecisionTree> {
        // Where nothing matches, a cell stays as it is.
        let mut anything = vec![self.sets[ANY as usize]; inputs.len()];
        for state in (0..self.states).map(|state| state as u8) {
            anything[0] = StateSet::of(state);
            self.add(&anything, &Symmetry::AnyOrder, state)?;
        }
        self.listed_at = vec![0; self.conditions.len()];
        let transitions = std::mem::take(&mut self.transitions);
        let root = self.node(inputs.len(), transitions)?;
        Ok(self.builder.finish(self.states, inputs, root))
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps > self.allowed_steps { Err(TooLarge) } else { Ok(()) }
    }

    fn set_id(&mut self, set: StateSet) -> SetId {
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    fn condition(
        &mut self,
        shape: Shape,
        steps: impl FnOnce(&mut Self) -> Vec<(SetId, ConditionId)>,
    ) -> ConditionId {
        if let Some(&known) = self.condition_ids.get(&shape) {
            return known;
        }
        let steps = steps(self);
        let is_certain =
            matches!(steps[..], [(ANY, rest)] if self.conditions[rest as usize].is_certain);
        let id = self.conditions.len() as ConditionId;
        self.steps += STEPS_PER_OBJECT * steps.len();
        self.conditions.push(Condition { steps, is_certain });
        self.condition_ids.insert(shape, id);
        id
    }

    fn then(&mut self, first: SetId, rest: ConditionId) -> ConditionId {
        self.condition(Shape::Then(first, rest), |_| vec![(first, rest)])
    }

    /// The condition that the remaining cells match `sets`, which must be sorted, in any order.
    fn any_order(&mut self, sets: Vec<SetId>) -> ConditionId {
        if sets.is_empty() {
            return MET;
        }
        self.condition(Shape::AnyOrder(sets.clone()), |compiler| {
            let distinct =
                (0..sets.len()).filter(|&index| index == 0 || sets[index - 1] != sets[index]);
            let without = |index: usize| [&sets[..index], &sets[index + 1..]].concat();
            distinct.map(|index| (sets[index], compiler.any_order(without(index)))).collect()
        })
    }

    /// The node at which `depth` cells are left to read. With none left, the new state.
    fn node(&mut self, depth: usize, candidates: Vec<Candidate>) -> Result<u32> {
        if depth == 0 {
            return Ok(candidates[0].1.into());
        }
        if let Some(&known) = self.nodes.get(&candidates) {
            return Ok(known);
        }
        let steps: Vec<(SetId, Candidate)> = (candidates.iter())
            .flat_map(|&(condition, output)| {
                let steps = self.conditions[condition as usize].steps.iter();
                steps.map(move |&(set, rest)| (set, (rest, output)))
            })
            .collect();
        let classes = self.classes(steps.iter().map(|&(set, _)| set).collect())?;
        let mut entries: Vec<u32> = Vec::with_capacity(classes.len());
        for (state, &first_alike) in classes.iter().enumerate() {
            let entry = match entries.get(first_alike) {
                Some(&entry) => entry,
                None => {
                    let remaining = self.remaining(&steps, state as u8)?;
                    self.node(depth - 1, remaining)?
                }
            };
            entries.push(entry);
        }
        self.spend(STEPS_PER_OBJECT + STEPS_PER_NUMBER * (candidates.len() + entries.len()))?;
        let node = self.builder.add(depth, entries);
        self.nodes.insert(candidates, node);
        Ok(node)
    }

    /// Groups the states that none of these sets tells apart. Returns the lowest state of each state's group.
    fn classes(&mut self, mut sets: Vec<SetId>) -> Result<Vec<usize>> {
        sets.sort_unstable();
        sets.dedup();
        let mut classes = vec![0; self.states.into()];
        self.spend(sets.len() * classes.len())?;
        let mut firsts = vec![[None; 2]; classes.len()];
        for set in sets.into_iter().map(|set| &self.sets[set as usize]) {
            firsts.fill([None; 2]);
            for (state, class) in classes.iter_mut().enumerate() {
                *class =
                    *firsts[*class][usize::from(set.contains(state as u8))].get_or_insert(state);
            }
        }
        Ok(classes)
    }

    /// The candidates that remain after a cell in this state, normalised so that most equivalent lists are equal.
    fn remaining(&mut self, steps: &[(SetId, Candidate)], state: u8) -> Result<Vec<Candidate>> {
        self.spend(steps.len())?;
        let mut remaining: Vec<Candidate> = Vec::new();
        for &(set, (condition, output)) in steps {
            let listed_at = &mut self.listed_at[condition as usize];
            if !self.sets[set as usize].contains(state) || *listed_at == self.steps {
                continue;
            }
            *listed_at = self.steps;
            if self.conditions[condition as usize].is_certain {
                // It always matches, so drop the later candidates, and those just before with the same output.
                while remaining.pop_if(|last| last.1 == output).is_some() {}
                remaining.push((condition, output));
                break;
            }
            remaining.push((condition, output));
        }
        remaining.chunk_by_mut(|a, b| a.1 == b.1).for_each(<[_]>::sort_unstable);
        Ok(remaining)
    }
}
