//! The universe: cells, a rule and a generation.

mod anchor;
mod build;
#[cfg(test)]
mod deferred_tests;
mod evolve;
mod gliders;
mod lock;
mod pastes;
mod periods;
mod regions;
pub(crate) mod rle;
mod schedule;
#[cfg(test)]
mod tests;

use super::engine::{EngineSelector, Moment};
use super::error::{Result, UniverseError};
use super::geometry::Rect;
use super::rule::Rule;
use super::store::Store;
use super::tree::{OddCounts, Paint, Patches, Tree};
pub(crate) use anchor::Anchor;
pub(crate) use build::{Builder, TreeBuilder};
pub use evolve::Evolution;
use lock::{Lock, lock, lock_both};
use num_bigint::{BigInt, BigUint};
pub(crate) use pastes::{Stamp, TimedPaste, Times, TruthTable};
pub use regions::PasteMode;
pub(crate) use schedule::Schedule;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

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
    engine: Option<EngineSelector>,
    patches: Patches,
    odd_counts: OddCounts,
    period_search: Option<periods::PeriodSearch>,
}

impl Workspace {
    /// Puts in the store any cells that the engine has kept to itself. Every use of the store starts with it.
    fn export_deferred(&mut self) {
        if let Some(engine) = &mut self.engine {
            engine.export_deferred(&mut self.store);
        }
    }
}

/// A Life universe: unbounded, unless its rule names a grid. `x` grows rightwards and `y` downwards.
///
/// Cloning takes a snapshot, in constant time and space. Snapshots share their cells and the engines' memos. They can
/// be sent to other threads, but share one lock; only universes that were created separately run in parallel.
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
    workspace: Arc<Lock<Workspace>>,
    now: Moment,
    rule: Rule,
    metadata: Arc<Metadata>,
    anchor: Anchor,
    schedule: Option<Arc<Schedule>>,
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
        let (patches, odd_counts) = Default::default();
        let workspace = Workspace { store, engine: None, patches, odd_counts, period_search: None };
        let workspace = Arc::new(RefCell::new(workspace).into());
        let (metadata, anchor) = Default::default();
        Self { workspace, now, rule, metadata, anchor, schedule: None }
    }

    /// The rule, with the grid if there is one.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Changes the rule. Cells outside its grid are dropped, and states are [converted](Rule::state_for).
    ///
    /// # Errors
    /// If the copy of the cells does not fit in the memory budget.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule == self.rule {
            return Ok(());
        }
        let old = std::mem::replace(self, self.under(rule)?);
        if Arc::strong_count(&old.workspace) > 1 {
            old.release_memory();
        }
        Ok(())
    }

    /// Under History and Super, the live cells alone, in the two-state rule. Under any other, a snapshot.
    ///
    /// # Errors
    /// As for [`set_rule`](Self::set_rule).
    pub fn live_cells(&self) -> Result<Universe> {
        match self.rule.base().filter(|_| self.rule.family().has_marks()) {
            Some(base) => self.under(base),
            None => Ok(self.clone()),
        }
    }

    fn under(&self, rule: Rule) -> Result<Universe> {
        let mut changed = Self::with_rule(rule);
        changed.set_memory_budget(self.read(|_, store| store.budget()));
        (changed.now.generation, changed.metadata) =
            (self.generation().clone(), self.metadata.clone());
        (changed.anchor, changed.schedule) = (self.anchor.clone(), self.schedule.clone());
        changed.overlaid(self)
    }

    /// How many generations have passed.
    pub fn generation(&self) -> &BigUint {
        &self.now.generation
    }

    /// Renumbers the current generation, leaving the cells as they are. A script's [clock](Self::clock) runs on.
    pub fn set_generation(&mut self, generation: BigUint) {
        let clock = if self.has_script() { self.clock() } else { BigUint::ZERO };
        self.anchor.start = BigInt::from(generation.clone()) - BigInt::from(clock);
        self.now.generation = generation;
    }

    /// The name, author and comments.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The name, author and comments, to change.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        Arc::make_mut(&mut self.metadata)
    }

    /// How many cells are [alive](Rule::is_alive).
    pub fn population(&self) -> BigUint {
        if !self.rule.family().has_marks() {
            return self.cell_count();
        }
        self.with_workspace(|Workspace { store, odd_counts, .. }| odd_counts.of(store, self.tree()))
    }

    /// How many cells are in a state other than 0. Only under History and Super is that more than the population.
    pub fn cell_count(&self) -> BigUint {
        self.write(Tree::population)
    }

    /// The greatest state that any cell has.
    pub(crate) fn highest_state(&self) -> u8 {
        self.read(Tree::highest_state)
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.tree().root.is_empty()
    }

    /// The smallest rectangle around the cells that are not in state 0, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.read(Tree::bounds)
    }

    /// A cell's state. 0 is empty space, and in a two-state rule 1 is alive.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.read(|tree, store| tree.get(store, x, y))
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
        if self.rule.grid().is_some_and(|grid| !grid.contains(x, y)) {
            return Err(UniverseError::OutsideGrid { x, y });
        }
        *self = self.edited(|tree, store| tree.with_cell(store, x, y, state))?;
        Ok(())
    }

    /// Whether the two have the same cells in the same places. Between snapshots of one universe it takes no time.
    pub fn same_cells(&self, other: &Universe) -> bool {
        let _both = lock_both([&self.workspace, &other.workspace]);
        if Arc::ptr_eq(&self.workspace, &other.workspace) {
            return self.tree() == other.tree();
        }
        self.read(|tree, store| other.read(|theirs, source| tree.matches(store, theirs, source)))
    }

    /// Limits the memory that this universe and its snapshots take together, which is 2 GiB to begin with. Near the
    /// limit the engine drops its memos, and so slows down; the results are the same.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.write(|_, store| store.set_budget(bytes));
    }

    /// How many nodes it and its snapshots have made and not yet freed.
    pub(crate) fn node_count(&self) -> usize {
        self.read(|_, store| store.len())
    }

    /// Frees the engines and their memos, and every node that no snapshot has.
    pub(crate) fn release_memory(&self) {
        self.with_workspace(|workspace| {
            (workspace.engine, workspace.period_search) = (None, None);
            workspace.store.set_external_bytes(0);
            workspace.store.compact();
        });
    }

    fn check_state(&self, state: u8) -> Result<()> {
        let states = self.rule.states();
        let exists = u16::from(state) < states;
        if exists { Ok(()) } else { Err(UniverseError::NoSuchState { state, states }) }
    }

    /// The tree's ids are valid only while this thread holds the workspace's lock.
    fn tree(&self) -> Tree {
        if self.now.cells.is_deferred() {
            self.with_workspace(|_| ());
        }
        self.now.cells.tree()
    }

    fn with_workspace<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> T {
        let workspace = lock(&self.workspace);
        let workspace = &mut *workspace.borrow_mut();
        workspace.export_deferred();
        work(workspace)
    }

    fn read<T>(&self, read: impl FnOnce(Tree, &Store) -> T) -> T {
        let workspace = lock(&self.workspace);
        // A read inside another cannot do this, and need not.
        _ = workspace.try_borrow_mut().map(|mut workspace| workspace.export_deferred());
        read(self.tree(), &workspace.borrow().store)
    }

    fn write<T>(&self, write: impl FnOnce(Tree, &mut Store) -> T) -> T {
        self.with_workspace(|workspace| write(self.tree(), &mut workspace.store))
    }

    /// A snapshot with other cells, which `edit` must keep on the grid.
    fn edited(&self, mut edit: impl FnMut(Tree, &mut Store) -> Result<Tree>) -> Result<Universe> {
        let mut edited = self.clone();
        edited.now.cells = self.write(|tree, store| {
            store.retrying_after_gc(|store| Ok(edit(tree, store)?.trimmed(store).pinned(store)))
        })?;
        Ok(edited)
    }

    /// The part of `area` that is on the grid.
    fn on_grid(&self, area: Rect) -> Rect {
        self.rule.grid().iter().fold(area, |area, grid| grid.clip(area))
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
