//! The universe: cells, a rule and a generation.

mod build;
mod evolve;
mod regions;
#[cfg(test)]
mod tests;

use super::engine::{Engine, Moment};
use super::error::{Result, UniverseError};
use super::geometry::Rect;
use super::rule::Rule;
use super::store::Store;
use super::tree::{Paint, Patches, Tree};
pub(crate) use build::{Builder, TreeBuilder};
pub use evolve::Evolution;
use num_bigint::BigUint;
use std::cell::{Ref, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;

/// What a pattern file says about its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found it, and perhaps when.
    pub author: Option<String>,
    /// Any other remarks, a line each.
    pub comments: Vec<String>,
}

/// What a universe shares with its snapshots.
struct Workspace {
    store: Store,
    /// Made on the first step, since compiling a rule takes a moment.
    engine: Option<Engine>,
    patches: Patches,
}

/// A Life universe: unbounded, unless its rule names a grid. `x` grows rightwards and `y` downwards.
///
/// Cloning takes a snapshot, in constant time and space. Snapshots share their cells and all that has been learnt
/// about their future, which ties them to one thread.
///
/// ```
/// use zeroplayer::life::Universe;
///
/// let mut universe = Universe::new();
/// for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
///     universe.set(x, y, 1)?;
/// }
/// universe.advance(4_000_000_000u64)?;
/// assert_eq!(universe.population(), 5u8.into());
/// assert_eq!(universe.get(1_000_000_001, 1_000_000_000), 1);
/// # Ok::<(), zeroplayer::life::UniverseError>(())
/// ```
#[derive(Clone)]
pub struct Universe {
    workspace: Rc<RefCell<Workspace>>,
    now: Moment,
    rule: Rc<Rule>,
    metadata: Rc<Metadata>,
}

impl Default for Universe {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Universe"))
            .field("rule", &self.rule.to_string())
            .field("generation", self.generation())
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}

impl Universe {
    /// An empty universe under Conway's rule, B3/S23.
    pub fn new() -> Self {
        Self::with_rule(Rule::default())
    }

    /// An empty universe.
    ///
    /// ```
    /// use zeroplayer::life::Universe;
    ///
    /// let universe = Universe::with_rule("B36/S23:T100,80".parse()?);
    /// assert!(universe.is_empty());
    /// # Ok::<(), zeroplayer::life::RuleError>(())
    /// ```
    pub fn with_rule(rule: Rule) -> Self {
        let mut store = Store::new(rule.states());
        let now = Moment { cells: Tree::EMPTY.pinned(&mut store), generation: BigUint::ZERO };
        let workspace =
            Rc::new(RefCell::new(Workspace { store, engine: None, patches: Patches::default() }));
        Self { workspace, now, rule: Rc::new(rule), metadata: Rc::default() }
    }

    /// The rule, with the grid if there is one.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule. Cells outside its grid, or in a state that it does not have, are dropped.
    ///
    /// # Errors
    /// If the copy of the cells does not fit in the memory budget.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule == *self.rule {
            return Ok(());
        }
        let mut changed = Self::with_rule(rule);
        changed.set_memory_budget(self.store().budget());
        (changed.now.generation, changed.metadata) =
            (self.generation().clone(), self.metadata.clone());
        let old = std::mem::replace(self, changed.overlaid(self)?);
        if Rc::strong_count(&old.workspace) > 1 {
            old.release_memory();
        }
        Ok(())
    }

    /// How many generations have passed.
    pub fn generation(&self) -> &BigUint {
        &self.now.generation
    }

    /// Renumbers the current generation, leaving the cells as they are.
    pub fn set_generation(&mut self, generation: BigUint) {
        self.now.generation = generation;
    }

    /// The name, author and comments.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The name, author and comments, to change.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        Rc::make_mut(&mut self.metadata)
    }

    /// How many cells are in a state other than 0.
    pub fn population(&self) -> BigUint {
        self.tree().population(&mut self.store_mut())
    }

    /// Whether every cell is dead.
    pub fn is_empty(&self) -> bool {
        self.tree().root.is_empty()
    }

    /// The smallest rectangle around the population, if there is any.
    pub fn bounds(&self) -> Option<Rect> {
        self.tree().bounds(&self.store())
    }

    /// A cell's state: 0 is dead, 1 is alive, and higher states are dying.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.tree().get(&self.store(), x, y)
    }

    /// Sets a cell's state. Only the cells that are alive cost anything, however far apart they are.
    ///
    /// ```
    /// use zeroplayer::life::Universe;
    ///
    /// let (least, most) = (i32::MIN.into(), i32::MAX.into());
    /// let mut universe = Universe::new();
    /// for (x, y) in [(least, least), (most, least), (least, most), (most, most)] {
    ///     universe.set(x, y, 1)?;
    /// }
    /// assert_eq!((universe.get(most, least), universe.get(0, 0)), (1, 0));
    /// # Ok::<(), zeroplayer::life::UniverseError>(())
    /// ```
    ///
    /// # Errors
    /// If the rule has no such state, the cell is outside a bounded grid, or memory runs out.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.check_state(state)?;
        let is_within = |range: Option<std::ops::Range<i64>>, place| {
            range.is_none_or(|range| range.contains(&place))
        };
        if self
            .rule
            .grid()
            .is_some_and(|grid| !is_within(grid.columns(), x) || !is_within(grid.rows(), y))
        {
            return Err(UniverseError::OutsideGrid { x, y });
        }
        *self = self.edited(|tree, store| tree.with_cell(store, x, y, state))?;
        Ok(())
    }

    /// Whether the two have the same cells in the same places. Between snapshots of one universe it takes no time.
    pub fn same_cells(&self, other: &Universe) -> bool {
        if Rc::ptr_eq(&self.workspace, &other.workspace) {
            return self.tree() == other.tree();
        }
        self.tree().matches(&self.store(), other.tree(), &other.store())
    }

    /// Limits the memory that this universe and its snapshots take together, which is 2 GiB to begin with. Near the
    /// limit the engine forgets what it has learnt, and so slows down; the results are the same.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.store_mut().set_budget(bytes);
    }

    /// Gives back all that the engines have learnt, for a universe that is kept but not likely to run again.
    pub(crate) fn release_memory(&self) {
        let workspace = &mut *self.workspace.borrow_mut();
        workspace.engine = None;
        workspace.store.lend(0);
        workspace.store.compact();
    }

    fn check_state(&self, state: u8) -> Result<()> {
        let states = self.rule.states();
        if u16::from(state) < states {
            Ok(())
        } else {
            Err(UniverseError::NoSuchState { state, states })
        }
    }

    fn tree(&self) -> Tree {
        self.now.cells.tree()
    }

    fn store(&self) -> Ref<'_, Store> {
        Ref::map(self.workspace.borrow(), |workspace| &workspace.store)
    }

    fn store_mut(&self) -> RefMut<'_, Store> {
        RefMut::map(self.workspace.borrow_mut(), |workspace| &mut workspace.store)
    }

    /// A snapshot with other cells, which `edit` must keep on the grid.
    fn edited(&self, mut edit: impl FnMut(Tree, &mut Store) -> Result<Tree>) -> Result<Universe> {
        let mut store = self.store_mut();
        let tree = store.with_room(|store| Ok(edit(self.tree(), store)?.trimmed(store)))?;
        let mut edited = self.clone();
        edited.now.cells = tree.pinned(&mut store);
        Ok(edited)
    }

    /// The part of `area` that is on the grid.
    fn on_grid(&self, mut area: Rect) -> Rect {
        if let Some(columns) = self.rule.grid().and_then(|grid| grid.columns()) {
            (area.left, area.right) =
                (area.left.max(columns.start.into()), area.right.min((columns.end - 1).into()));
        }
        if let Some(rows) = self.rule.grid().and_then(|grid| grid.rows()) {
            (area.top, area.bottom) =
                (area.top.max(rows.start.into()), area.bottom.min((rows.end - 1).into()));
        }
        area
    }

    /// Drops the cells that are outside a bounded grid.
    fn clipped(self) -> Result<Universe> {
        if self.rule.grid().is_none() {
            return Ok(self);
        }
        self.edited(|tree, store| {
            tree.painted(store, &self.on_grid(tree.extent()), Paint::ClearOutside)
        })
    }
}
