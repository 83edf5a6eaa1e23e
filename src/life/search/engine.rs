//! Runs a soup until it can be classified: on a `field` if the rule has a range of 1, and otherwise on a universe.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::escapees::{self, Escapees};
use super::field::Field;
use crate::life::analysis::{Classifier, ListedCell, Successor};
use crate::life::error::Result;
use crate::life::kernel::Kernel;
use crate::life::{Rule, Universe};

/// Generations from one count of the population to the next. The commonest periods divide it.
pub(super) const INTERVAL: u64 = escapees::INTERVAL;

/// A soup with more cells, or more tiles that are changing, is taken to grow for ever.
const MAX_POPULATION: u64 = 1 << 15;
const MAX_AWAKE_TILES: usize = 1 << 10;
/// About a quarter of a second's work.
const MAX_TILE_UPDATES: u64 = 1 << 21;
const MAX_CELL_UPDATES: u64 = 1 << 24;
/// With a longer range the population is checked every generation, as a soup could fill a vast area in one interval.
const MAX_UNWATCHED_RANGE: u32 = 10;
const MEMORY_BUDGET: usize = 64 << 20;

/// A method returns `None` when the soup has grown too large.
pub(super) trait SoupEngine {
    /// Starts again from these live cells, and returns the population.
    fn start(&mut self, cells: &[(i64, i64)]) -> Result<u64>;

    /// Runs for an [`INTERVAL`], and returns the population.
    fn advance(&mut self, classifier: &mut Classifier) -> Result<Option<u64>>;

    /// Whether the soup has used up its allowance of work, which is counted and not timed, and so is deterministic.
    fn is_exhausted(&self) -> bool;

    /// Looks ahead by an even number of generations, and groups the present cells so that in that time no two groups
    /// have a neighbour in common. The groups and their cells are in no particular order.
    fn clusters(
        &mut self,
        generations: u64,
        classifier: &Classifier,
    ) -> Result<Option<Vec<Vec<ListedCell>>>>;
}

/// An engine for the rule's soups, and a classifier for their ash.
pub(super) fn for_rule(rule: &Rule) -> (Box<dyn SoupEngine>, Classifier) {
    if let Some(transitions) = rule.life_like() {
        let kernel = Kernel::new(transitions);
        let (field, scratch) = (Field::new(kernel.clone()), RefCell::new(Field::new(kernel)));
        let successor: Successor = Rc::new(move |cells| scratch.borrow_mut().successor(cells));
        let engine = OnField { field, escapees: Escapees::default() };
        return (Box::new(engine), Classifier::new(rule, Some(successor)));
    }
    let mut universe = Universe::with_rule(rule.clone());
    universe.set_memory_budget(MEMORY_BUDGET);
    (Box::new(OnUniverse { universe, updates: 0 }), Classifier::new(rule, None))
}

struct OnField {
    field: Field,
    escapees: Escapees,
}

impl SoupEngine for OnField {
    fn start(&mut self, cells: &[(i64, i64)]) -> Result<u64> {
        self.escapees = Escapees::default();
        self.field.start(cells);
        Ok(self.field.population())
    }

    fn advance(&mut self, classifier: &mut Classifier) -> Result<Option<u64>> {
        self.field.advance(INTERVAL);
        let population = self.escapees.update(&mut self.field, classifier)?;
        let fits = population <= MAX_POPULATION && self.field.awake_tiles() <= MAX_AWAKE_TILES;
        Ok(fits.then_some(population))
    }

    fn is_exhausted(&self) -> bool {
        self.field.updates >= MAX_TILE_UPDATES
    }

    fn clusters(
        &mut self,
        generations: u64,
        _: &Classifier,
    ) -> Result<Option<Vec<Vec<ListedCell>>>> {
        self.escapees.put_back(&mut self.field);
        Ok(Some(self.field.clusters(generations)))
    }
}

struct OnUniverse {
    universe: Universe,
    /// The sum of the populations of all generations so far.
    updates: u64,
}

fn population(universe: &Universe) -> u64 {
    universe.population().try_into().unwrap_or(u64::MAX)
}

impl SoupEngine for OnUniverse {
    fn start(&mut self, cells: &[(i64, i64)]) -> Result<u64> {
        (self.universe, self.updates) = (self.universe.cleared(), 0);
        self.universe.set_cells(cells.iter().map(|&(x, y)| (x, y, 1)))?;
        Ok(population(&self.universe))
    }

    fn advance(&mut self, _: &mut Classifier) -> Result<Option<u64>> {
        let step = if self.universe.rule().range() > MAX_UNWATCHED_RANGE { 1 } else { INTERVAL };
        for _ in 0..INTERVAL / step {
            self.universe.advance(step)?;
            match population(&self.universe) {
                population @ ..=MAX_POPULATION => self.updates += step * population,
                _ => return Ok(None),
            }
        }
        Ok(Some(population(&self.universe)))
    }

    fn is_exhausted(&self) -> bool {
        self.updates >= MAX_CELL_UPDATES
    }

    fn clusters(
        &mut self,
        generations: u64,
        classifier: &Classifier,
    ) -> Result<Option<Vec<Vec<ListedCell>>>> {
        let mut ahead = self.universe.clone();
        let mut states: FxHashMap<_, _> =
            ahead.cells()?.map(|(x, y, state)| ((x, y), state)).collect();
        for _ in 0..generations {
            ahead.advance(1_u8)?;
            let population = population(&ahead);
            if population > MAX_POPULATION {
                return Ok(None);
            }
            ahead.cells()?.for_each(|(x, y, _)| _ = states.entry((x, y)).or_insert(0));
            self.updates += population;
        }
        let mut cells: Vec<_> =
            states.into_iter().map(|((x, y), state)| ListedCell { x, y, state }).collect();
        cells.sort_unstable();
        Ok(Some(classifier.separate(&cells)))
    }
}
