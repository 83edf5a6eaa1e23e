//! Changing the rule and the grid, a part at a time.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::Editor;
use super::history::Change;
use crate::life::{
    Family, Grid, MAX_SIDE, Rect, Rule, Topology, Universe, format, parse_count, script,
};
use crate::page::life::position::{self, Position};
use crate::page::life::{KeyframeKind, PageError, Result};

/// A new grid is at least this wide and high.
const USUAL_SIZE: (u32, u32) = (96, 64);
/// For a larger pattern, a side is rounded up to a multiple of this, with at least this many cells to spare.
const SIDE_STEP: u32 = 16;

/// The kinds of grid that the page offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the names are the grids' own")]
pub enum GridShape {
    Unbounded,
    HorizontalTube,
    VerticalTube,
    ShiftedTorus,
    Torus,
    Plane,
    KleinBottle,
    CrossSurface,
    Sphere,
}

/// The extra states that a two-state rule can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the names are those of the families")]
pub enum ExtraStates {
    None,
    History,
    Super,
    Investigator,
}

const FAMILIES: [(ExtraStates, Family); 4] = [
    (ExtraStates::None, Family::LifeLike),
    (ExtraStates::History, Family::History),
    (ExtraStates::Super, Family::Super),
    (ExtraStates::Investigator, Family::Investigator),
];

/// A change of one part of the rule. The other parts stay.
#[derive(Clone, Debug, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RuleChange {
    /// The rule and its grid, in any notation.
    Whole(String),
    /// The rule alone. Extra states stay if it can have them.
    Automaton(String),
    /// Converts to or from History, Super or Investigator.
    ExtraStates(ExtraStates),
    /// The kind of grid, in a size that holds the pattern.
    Shape(GridShape),
    /// The grid's width, as typed.
    Width(String),
    /// The grid's height, as typed.
    Height(String),
}

/// A rule as the page's form shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RuleForm {
    /// The rule without its grid and extra states.
    pub automaton: String,
    /// Missing if the rule can have none.
    pub extra_states: Option<ExtraStates>,
    /// The kind of grid.
    pub shape: GridShape,
    /// Missing if the grid has no width to set.
    pub width: Option<u32>,
    /// Missing if the grid has no height to set.
    pub height: Option<u32>,
}

impl RuleForm {
    pub(super) fn of(rule: &Rule) -> Self {
        let shape = rule.grid().map_or(GridShape::Unbounded, |grid| match grid.topology() {
            Topology::Plane => GridShape::Plane,
            Topology::Torus { .. } if grid.width().is_none() => GridShape::HorizontalTube,
            Topology::Torus { .. } if grid.height().is_none() => GridShape::VerticalTube,
            Topology::Torus { shift_x: 0, shift_y: 0 } => GridShape::Torus,
            Topology::Torus { .. } => GridShape::ShiftedTorus,
            Topology::Klein { .. } => GridShape::KleinBottle,
            Topology::CrossSurface => GridShape::CrossSurface,
            Topology::Sphere => GridShape::Sphere,
        });
        let own = FAMILIES.iter().find(|(_, family)| *family == rule.family());
        Self {
            automaton: rule.base().unwrap_or_else(|| rule.clone()).with_grid(None).to_string(),
            extra_states: own.map(|it| it.0).filter(|_| rule.with_family(Family::History).is_ok()),
            shape,
            width: rule.grid().and_then(|grid| grid.width()),
            height: rule.grid().and_then(|it| it.height()).filter(|_| shape != GridShape::Sphere),
        }
    }
}

/// A grid of this size. A shift that does not fit the size is reduced or dropped.
fn sized(topology: Topology, width: u32, height: u32) -> Result<Grid> {
    let within =
        |shift: i32, side: u32| shift.checked_rem(side as i32).filter(|_| width.min(height) > 0);
    let topology = match topology {
        Topology::Torus { shift_x, shift_y } => Topology::Torus {
            shift_x: within(shift_x, width).unwrap_or(0),
            shift_y: within(shift_y, height).unwrap_or(0),
        },
        Topology::Klein { mirrors_x, shifted } => {
            let twisted = if mirrors_x { width } else { height };
            Topology::Klein { mirrors_x, shifted: shifted && twisted.is_multiple_of(2) }
        }
        other => other,
    };
    Ok(Grid::checked(width, if topology == Topology::Sphere { width } else { height }, topology)?)
}

/// Keeps the sides that the present grid has, and makes the others long enough for the pattern.
fn grid_for(shape: GridShape, universe: &Universe) -> Result<Option<Grid>> {
    let (grid, bounds) = (universe.rule().grid(), universe.bounds());
    let side = |kept: Option<u32>, extent: fn(&Rect) -> BigUint, usual: u32| {
        let needed = bounds.as_ref().map_or(Some(0), |bounds| extent(bounds).to_u32());
        let padded =
            needed.and_then(|it| it.checked_add(SIDE_STEP)?.checked_next_multiple_of(SIDE_STEP));
        kept.unwrap_or(padded.unwrap_or(u32::MAX).clamp(usual, MAX_SIDE))
    };
    let width = side(grid.and_then(|grid| grid.width()), Rect::width, USUAL_SIZE.0);
    let height = side(grid.and_then(|grid| grid.height()), Rect::height, USUAL_SIZE.1);
    let torus = Topology::Torus { shift_x: 0, shift_y: 0 };
    let (topology, width, height) = match shape {
        GridShape::Unbounded => return Ok(None),
        GridShape::HorizontalTube => (torus, 0, height),
        GridShape::VerticalTube => (torus, width, 0),
        GridShape::ShiftedTorus => (Topology::Torus { shift_x: 1, shift_y: 0 }, width, height),
        GridShape::Torus => (torus, width, height),
        GridShape::Plane => (Topology::Plane, width, height),
        GridShape::KleinBottle => {
            (Topology::Klein { mirrors_x: true, shifted: false }, width, height)
        }
        GridShape::CrossSurface => (Topology::CrossSurface, width, height),
        GridShape::Sphere => (Topology::Sphere, width.max(height), height),
    };
    sized(topology, width, height).map(Some)
}

/// The universe under another rule, and how many live cells that drops. A pattern that lies off the new grid is
/// first moved to its middle.
pub(super) fn converted(universe: &Universe, rule: &Rule) -> Result<(Universe, BigUint)> {
    let mut changed = universe.clone();
    let bounds = universe.bounds();
    if let Some(bounds) = bounds.filter(|it| position::on_grid(rule, it).as_ref() != Some(it)) {
        let Position { x, y } = position::middle(&position::grid_across(rule, &bounds))
            .minus(&position::middle(&bounds));
        changed = position::unbounded(universe)?.translated(&x, &y)?;
    }
    changed.set_rule(rule.clone())?;
    script::adopt_rule(&mut changed)?;
    let dropped = dropped_cells(universe, &changed);
    Ok((changed, dropped))
}

/// How many cells a conversion has dropped. Marks count as cells only if the family is the same.
fn dropped_cells(before: &Universe, after: &Universe) -> BigUint {
    let is_same_family = before.rule().family() == after.rule().family();
    let count = if is_same_family { Universe::cell_count } else { Universe::population };
    let (before, after) = (count(before), count(after));
    &before - after.min(before.clone())
}

/// Whether the conversion removed the marks of History and its like, which are not counted as live cells.
fn loses_marks(before: &Universe, after: &Universe) -> Result<bool> {
    if before.rule().base().is_none() || after.rule().family() == before.rule().family() {
        return Ok(false);
    }
    let mut back = after.clone();
    back.set_rule(before.rule().clone())?;
    Ok(!back.same_cells(before))
}

impl Editor {
    fn changed_rule(&self, change: &RuleChange) -> Result<Rule> {
        let rule = self.universe().rule();
        let parse = |text: &str| format::read_rule(text, &self.read_options());
        let resized = |width: Option<&str>, height: Option<&str>| {
            let Some(grid) = rule.grid() else { return Ok(rule.clone()) };
            let side = |typed: Option<&str>, kept: Option<u32>| match typed {
                Some(text) => match parse_count(text)?.to_u32().unwrap_or(u32::MAX) {
                    0 => Err(PageError::EmptySide),
                    side => Ok(side),
                },
                None => Ok(kept.unwrap_or(0)),
            };
            let (width, height) = (side(width, grid.width())?, side(height, grid.height())?);
            Ok(rule.clone().with_grid(Some(sized(grid.topology(), width, height)?)))
        };
        match change {
            RuleChange::Whole(text) => Ok(parse(text)?),
            RuleChange::Automaton(text) => {
                let chosen = parse(text)?.with_grid(rule.grid());
                let marked = rule.base().and_then(|_| chosen.with_family(rule.family()).ok());
                Ok(marked.unwrap_or(chosen))
            }
            RuleChange::ExtraStates(states) => {
                let family = FAMILIES.iter().find(|it| it.0 == *states);
                Ok(rule.with_family(family.map_or(Family::LifeLike, |it| it.1))?)
            }
            RuleChange::Shape(shape) => {
                Ok(rule.clone().with_grid(grid_for(*shape, self.universe())?))
            }
            RuleChange::Width(text) => resized(Some(text), None),
            RuleChange::Height(text) => resized(None, Some(text)),
        }
    }

    /// Changes the rule. If that would drop live cells and `may_drop` is not set, it does nothing and returns how
    /// many. A drag that is under way goes on.
    pub fn change_rule(&mut self, change: &RuleChange, may_drop: bool) -> Result<Option<BigUint>> {
        let rule = self.changed_rule(change)?;
        if rule == *self.universe().rule() {
            return Ok(None);
        }
        let is_regridded = rule.grid().is_some() && rule.grid() != self.universe().rule().grid();
        if is_regridded {
            self.release()?;
        }
        self.commit_stroke();
        let (universe, dropped) = converted(self.universe(), &rule)?;
        let floating = self.floating.as_ref().map(|it| it.under_rule(&rule)).transpose()?;
        // Lifted cells are still in the universe, and have been counted there.
        let pasted = self.floating.iter().zip(&floating).filter(|(it, _)| it.source.is_none());
        let total =
            &dropped + pasted.map(|(a, b)| dropped_cells(&a.cells, &b.cells)).sum::<BigUint>();
        if total.bits() > 0 && !may_drop {
            return Ok(Some(total));
        }
        let lifted = floating.as_ref().and_then(|floating| floating.source.as_ref());
        let draft = lifted.map(|area| super::wrapping::clear(&universe, area)).transpose()?;
        if dropped.bits() > 0 || loses_marks(self.universe(), &universe)? {
            self.keep_copy();
        }
        self.commit_as(KeyframeKind::Rule, Change::Rule, universe);
        self.floating = floating;
        self.set_draft(draft);
        if is_regridded {
            self.selection = None;
            self.viewer.fit();
            self.update_pointer();
        }
        Ok(None)
    }

    /// A Reset that goes back past a change of rule or grid applies the present ones to the earlier cells, as an
    /// edit. Returns whether it did. If that would drop cells it does nothing, and Reset shows the earlier rule.
    pub(super) fn reset_under_present_rule(&mut self) -> Result<bool> {
        let rule = self.universe().rule();
        let keyframe = self.viewer.reset_keyframe().filter(|it| it.universe.rule() != rule);
        let Some(earlier) = keyframe.map(|it| self.viewer.with_present_metadata(it)) else {
            return Ok(false);
        };
        let (universe, dropped) = converted(&earlier, rule)?;
        if dropped.bits() > 0 {
            return Ok(false);
        }
        if loses_marks(&earlier, &universe)? {
            self.keep_copy();
        }
        self.commit_as(KeyframeKind::Rule, Change::Reset, universe);
        Ok(true)
    }

    /// The user's rule files, and the one that came with the pattern.
    pub(super) fn read_options(&self) -> format::ReadOptions {
        let mut options = self.viewer.read_options.clone();
        options.rule_files.extend(self.universe().rule().file().map(str::to_owned));
        options
    }
}
