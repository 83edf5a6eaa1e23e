//! Cells that float under the pointer while they are pasted or moved.

use std::cell::OnceCell;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::wrapping::{self, Pasted};
use crate::life::{PasteMode, Rect, Rule, Turn, Universe};
use crate::page::life::position::{self, Position};
use crate::page::life::{PageError, Result};

/// The longest period that is looked for to step back, and the most cells that are stepped meanwhile.
const STEP_BACK_EFFORT: Effort = Effort { generations: 4096, cells: 1 << 25 };
/// The limits for finding a spaceship's lane. That runs on every paste and move, so they are small.
const LANE_EFFORT: Effort = Effort { generations: 128, cells: 1 << 16 };

struct Effort {
    generations: u32,
    cells: u64,
}

/// The period and displacement of cells that repeat.
#[derive(Clone)]
pub(super) struct Cycle {
    pub period: u32,
    pub shift: Position,
    /// The generation before the first recurrence.
    last_phase: Universe,
    /// The least `x * dy - y * dx` over the corners of every phase, for the direction `(dx, dy)` in lowest terms.
    lane: BigInt,
}

impl Cycle {
    fn find(cells: &Universe, effort: &Effort) -> Result<Option<Cycle>> {
        let Some(first) = cells.bounds() else { return Ok(None) };
        let (mut phase, mut boxes, mut spent) = (cells.clone(), vec![first.clone()], BigUint::ZERO);
        for period in 1..=effort.generations {
            spent += phase.population();
            if spent > effort.cells.into() {
                break;
            }
            let next = phase.evolve()?;
            let Some(bounds) = next.bounds() else { break };
            let shift = position::corner(&bounds).minus(&position::corner(&first));
            if u64::from(period).is_multiple_of(cells.rule().background().period())
                && first.moved(&shift.x, &shift.y) == bounds
                && cells.translated(&shift.x, &shift.y)?.same_cells(&next)
            {
                let mut cycle = Cycle { period, shift, last_phase: phase, lane: BigInt::ZERO };
                let corners = boxes.iter().flat_map(position::corners);
                cycle.lane = corners.map(|corner| cycle.across(&corner)).min().unwrap_or_default();
                return Ok(Some(cycle));
            }
            boxes.push(bounds);
            phase = next;
        }
        Ok(None)
    }

    fn across(&self, at: &Position) -> BigInt {
        let divisor = self.shift.x.gcd(&self.shift.y).max(1.into());
        (&at.x * &self.shift.y - &at.y * &self.shift.x) / divisor
    }

    /// The lane: a number for each of a spaceship's parallel paths. It stays the same as the ship moves.
    pub fn lane(&self, offset: &Position) -> BigInt {
        &self.lane + self.across(offset)
    }
}

/// Cells being pasted or moved. They are on the unbounded plane, in their own coordinates.
#[derive(Clone)]
pub(super) struct Floating {
    pub cells: Universe,
    pub area: Rect,
    /// The cell, in those coordinates, that stays under the pointer.
    pub grip: Position,
    /// The selection that they were lifted from. The universe keeps them there until they are put down.
    pub source: Option<Rect>,
    /// The rule that pasted cells came with, if it is not the universe's.
    pub foreign_rule: Option<Rule>,
    /// Pasted cells before conversion to the universe's rule, so that a change of rule can restore lost states.
    unconverted: Option<Universe>,
    /// The cells and area before each forward step, so that it can be taken back.
    earlier: Vec<(Universe, Rect)>,
    motion: OnceCell<Option<Cycle>>,
}

impl Floating {
    /// `cells` must be on the unbounded plane. The middle of `area` goes under the pointer.
    pub fn new(cells: Universe, area: Rect) -> Self {
        let (grip, motion) = (position::middle(&area), OnceCell::new());
        Self {
            cells,
            area,
            grip,
            source: None,
            foreign_rule: None,
            unconverted: None,
            earlier: Vec::new(),
            motion,
        }
    }

    fn with_cells(&self, cells: Universe, area: Rect) -> Self {
        let (grip, source) = (self.grip.clone(), self.source.clone());
        Self { grip, source, foreign_rule: self.foreign_rule.clone(), ..Self::new(cells, area) }
    }

    /// Converted to the rule that they will be put down under.
    pub fn under_rule(&self, rule: &Rule) -> Result<Self> {
        let (own, rule) = (self.cells.rule().clone(), rule.clone().with_grid(None));
        let cells = self.unconverted.as_ref().unwrap_or(&self.cells);
        let mut converted = self.with_cells(cells.clone(), self.area.clone());
        converted.unconverted = self.source.is_none().then(|| cells.clone());
        converted.foreign_rule = Some(self.foreign_rule.clone().unwrap_or(own))
            .filter(|made_for| *made_for != rule && self.source.is_none());
        converted.cells.set_rule(rule)?;
        Ok(converted)
    }

    /// The translation from the cells' own coordinates to the universe's, with the pointer at this cell.
    pub fn offset(&self, pointer: &Position) -> Position {
        pointer.minus(&self.grip)
    }

    pub fn area_at(&self, pointer: &Position) -> Rect {
        let Position { x, y } = self.offset(pointer);
        self.area.moved(&x, &y)
    }

    /// The cells' period and displacement, if they are a spaceship.
    pub fn motion(&self) -> Option<&Cycle> {
        let find = || Cycle::find(&self.cells.live_cells().ok()?, &LANE_EFFORT).ok().flatten();
        self.motion.get_or_init(find).as_ref().filter(|cycle| cycle.shift != Position::default())
    }

    /// Turned and held by the middle. Four quarter turns, or two flips, end where they began.
    pub fn turned(&self, turn: Turn) -> Result<Self> {
        let transform = turn.into();
        let cells = self.cells.transformed(transform)?;
        let area = wrapping::reflected(self.area.clone(), transform);
        let unconverted =
            self.unconverted.as_ref().map(|it| it.transformed(transform)).transpose()?;
        Ok(Self { grip: position::middle(&area), unconverted, ..self.with_cells(cells, area) })
    }

    /// Under History and its like, cells without marks are stepped in the base rule, so that they leave no trail.
    fn to_step(&self) -> Result<Universe> {
        let live = self.cells.live_cells()?;
        let mut unmarked = live.clone();
        unmarked.set_rule(self.cells.rule().clone())?;
        Ok(if unmarked.same_cells(&self.cells) { live } else { self.cells.clone() })
    }

    /// A generation later, or earlier. The area grows to hold the cells; a paste without a margin shrinks too.
    pub fn stepped(&self, back: bool) -> Result<Self> {
        let mut earlier = self.earlier.clone();
        let mut cells = if !back {
            earlier.push((self.cells.clone(), self.area.clone()));
            self.to_step()?.evolve()?
        } else if let Some((cells, area)) = earlier.pop() {
            return Ok(Self { earlier, ..self.with_cells(cells, area) });
        } else {
            let cycle = Cycle::find(&self.to_step()?, &STEP_BACK_EFFORT)?;
            let Cycle { shift, last_phase, .. } =
                cycle.ok_or(PageError::NotPeriodic(STEP_BACK_EFFORT.generations))?;
            last_phase.translated(&-shift.x, &-shift.y)?
        };
        cells.set_rule(self.cells.rule().clone())?;
        let keeps_area = self.source.is_some() || self.cells.bounds().as_ref() != Some(&self.area);
        let area = match cells.bounds() {
            Some(bounds) if keeps_area => bounds.union(self.area.clone()),
            bounds => bounds.unwrap_or_else(|| self.area.clone()),
        };
        Ok(Self { earlier, ..self.with_cells(cells, area) })
    }

    /// Puts the cells down at the pointer.
    pub fn put_on(&self, under: &Universe, pointer: &Position, mode: PasteMode) -> Result<Pasted> {
        let Position { x, y } = self.offset(pointer);
        wrapping::paste(under, &self.cells.translated(&x, &y)?, &self.area_at(pointer), mode)
    }
}
