//! The selection, and the cells that float under the pointer while they are pasted or moved.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::drawing::Gesture;
use super::history::Change;
use super::place::{self, Cell};
use super::{Point, Result, Turn, Workbench, WorkbenchError};
use crate::life::{Builder, Rect, Rule, Symmetry, Universe};

pub(super) const MOST_FILLED: u64 = 1 << 24;

/// Cells on no grid, in coordinates of their own.
#[derive(Clone)]
pub(super) struct Floating {
    pub cells: Universe,
    pub area: Rect,
    /// The cell that the pointer holds.
    grip: Cell,
    /// The rule that pasted cells came with, if it is not the universe's.
    pub foreign_rule: Option<Rule>,
}

impl Floating {
    /// Takes the cells in `area`, to be put down under `rule`.
    pub fn new(source: &Universe, area: Rect, grip: Cell, rule: &Rule) -> Result<Self> {
        let (own, rule) = (source.rule().clone().with_grid(None), rule.clone().with_grid(None));
        let foreign_rule = (own != rule).then_some(own);
        let mut cells = source.cropped(&area)?;
        cells.set_rule(rule)?;
        Ok(Self { cells, area, grip, foreign_rule })
    }

    /// How far the cells are from their own coordinates when the pointer holds them.
    pub fn offset(&self, pointer: &Cell) -> Cell {
        Cell { x: &pointer.x - &self.grip.x, y: &pointer.y - &self.grip.y }
    }

    /// Turned and held by the middle. Four quarter turns, or two flips, end where they began.
    fn turned(&self, turn: Turn) -> Result<Self> {
        let symmetries: &[Symmetry] = match turn {
            Turn::Clockwise => &[Symmetry::Transpose, Symmetry::FlipX],
            Turn::Anticlockwise => &[Symmetry::Transpose, Symmetry::FlipY],
            Turn::FlipX => &[Symmetry::FlipX],
            Turn::FlipY => &[Symmetry::FlipY],
        };
        let mut turned = self.clone();
        for &symmetry in symmetries {
            let Rect { left, top, right, bottom } = turned.area;
            turned.cells = turned.cells.transformed(symmetry)?;
            turned.area = match symmetry {
                Symmetry::FlipX => Rect::new(!right, top, !left, bottom),
                Symmetry::FlipY => Rect::new(left, !bottom, right, !top),
                Symmetry::Transpose => Rect::new(top, left, bottom, right),
            };
        }
        turned.grip = place::middle(&turned.area);
        Ok(turned)
    }

    /// The universe with these cells put down at the pointer, and the area that they took.
    fn landed(&self, pointer: &Cell, universe: &Universe) -> Result<(Universe, Option<Rect>)> {
        let Cell { x, y } = self.offset(pointer);
        let area = place::on_grid(universe.rule(), &place::moved(&self.area, &x, &y));
        Ok((universe.overlaid(&self.cells.translated(&x, &y)?)?, area))
    }
}

/// SplitMix64. A seed must give the same soup in every release.
fn random_numbers(seed: u32) -> impl FnMut() -> u64 {
    let mut state = u64::from(seed);
    move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

impl Workbench {
    pub(super) fn selected(&self) -> Result<Rect> {
        self.state.selection.clone().ok_or(WorkbenchError::NoSelection)
    }

    /// The selection, or the one that is being dragged out.
    pub(super) fn shown_selection(&self) -> Option<Rect> {
        match &self.gesture {
            Some(Gesture::Marquee { from, .. }) => Some(from.spanning(&self.pointer.cell)),
            _ => self.state.selection.clone(),
        }
    }

    pub(super) fn is_on_selection(&self) -> bool {
        self.state
            .selection
            .as_ref()
            .is_some_and(|area| area.intersection(&self.pointer.cell.area()).is_some())
    }

    pub(super) fn select(&mut self, area: Option<Rect>) {
        if area != self.state.selection {
            self.checkpoint(Change::Select);
            self.state.selection = area;
        }
    }

    pub(super) fn select_all(&mut self) {
        self.interrupt();
        self.select(self.universe().bounds());
    }

    pub(super) fn clear_inside(&mut self) -> Result<()> {
        self.edit(Change::Clear, self.universe().filled(&self.selected()?, 0)?);
        Ok(())
    }

    pub(super) fn clear_outside(&mut self) -> Result<()> {
        self.edit(Change::Crop, self.universe().cropped(&self.selected()?)?);
        Ok(())
    }

    /// The selected cells held at `grip`, and the universe without them.
    fn detach(&self, grip: Cell) -> Result<(Floating, Universe)> {
        let (area, universe) = (self.selected()?, self.universe());
        let rest = universe.filled(&area, 0)?;
        Ok((Floating::new(universe, area, grip, universe.rule())?, rest))
    }

    pub(super) fn lift(&mut self) -> Result<()> {
        let (floating, rest) = self.detach(self.pointer.cell.clone())?;
        self.edit(Change::Move, rest);
        self.state.selection = None;
        self.floating = Some(floating);
        Ok(())
    }

    pub(super) fn put_down(&mut self, lifted: bool) -> Result<()> {
        let Some(floating) = self.floating.take() else { return Ok(()) };
        let landed = floating.landed(&self.pointer.cell, self.universe());
        if lifted && landed.is_err() {
            self.gesture = Some(Gesture::Carry { lifted });
            self.interrupt();
        }
        let (universe, area) = landed?;
        if !lifted {
            self.checkpoint(Change::Paste);
        }
        self.amend(universe);
        self.state.selection = area.filter(|_| lifted);
        Ok(())
    }

    pub(super) fn turn(&mut self, turn: Turn) -> Result<()> {
        if let Some(floating) = &mut self.floating {
            *floating = floating.turned(turn)?;
            return Ok(());
        }
        let middle = place::middle(&self.selected()?);
        let (floating, rest) = self.detach(middle.clone())?;
        let (universe, area) = floating.turned(turn)?.landed(&middle, &rest)?;
        self.edit(
            if matches!(turn, Turn::FlipX | Turn::FlipY) { Change::Flip } else { Change::Rotate },
            universe,
        );
        self.state.selection = area;
        Ok(())
    }

    fn middle_of_view(&self) -> Rect {
        let centre = self.camera.centre();
        let at = |share: f64| Point { x: centre.x * share, y: centre.y * share };
        self.projection().area_between(at(0.5), at(1.5))
    }

    pub(super) fn fill(&mut self, percent: u8, seed: u32) -> Result<()> {
        let rule = self.universe().rule();
        let whole_grid = || place::small_grid(rule, MOST_FILLED.isqrt() as u32);
        let area = self
            .state
            .selection
            .clone()
            .or_else(whole_grid)
            .unwrap_or_else(|| self.middle_of_view());
        let side = |length| BigInt::from(length).to_i64().ok_or(WorkbenchError::FillTooLarge);
        let (width, height) = (side(area.width())?, side(area.height())?);
        if width.saturating_mul(height) as u64 > MOST_FILLED {
            return Err(WorkbenchError::FillTooLarge);
        }
        let (mut soup, mut random) =
            (Builder::new(rule.clone().with_grid(None)), random_numbers(seed));
        for index in (0..width * height).filter(|_| random() % 100 < u64::from(percent)) {
            soup.run(index % width, index / width, 1, 1)?;
        }
        let soup = soup.finish()?.translated(&area.left, &area.top)?;
        self.edit(Change::Fill, self.universe().filled(&area, 0)?.overlaid(&soup)?);
        Ok(())
    }
}
