//! The selection, and what is done to its cells. On a grid with joined edges it may reach over one.

use super::Editor;
use super::clipboard::add_description;
use super::drawing::Gesture;
use super::floating::Floating;
use super::history::Change;
use super::wrapping::{self, Pasted};
use crate::life::{PasteMode, Rect, Turn, Universe};
use crate::page::life::position::{self, Position};
use crate::page::life::{PageError, Result, Tracking};

/// The box that a click selects grows at most this many times. Along a stream of gliders it would go on for ever.
const MAX_OBJECT_ROUNDS: usize = 4096;

/// The selected cells after the last turn, nudge or step, and the universe without them. The next such edit starts from
/// these, so that the selection does not pick up cells that it passes over.
pub(super) struct Placed {
    cells: Floating,
    at: Position,
    under: Universe,
    /// The universe and selection after that edit. If either has changed since, this record is out of date.
    result: Universe,
    selection: Option<Rect>,
}

impl Editor {
    pub(super) fn selected(&self) -> Result<Rect> {
        self.selection.clone().ok_or(PageError::NoSelection)
    }

    /// The selection, or the one that is being dragged out.
    pub(super) fn shown_selection(&self) -> Option<Rect> {
        match &self.gesture {
            Some(Gesture::Marquee { from, moved: true }) => Some(from.spanning(&self.pointer.cell)),
            Some(Gesture::Move) if self.draft.is_some() => None,
            _ => self.selection.clone(),
        }
    }

    pub(super) fn is_on_selection(&self) -> bool {
        let (rule, cell) = (self.universe().rule(), self.pointer.cell.area());
        let mut pieces = self.selection.iter().flat_map(|area| wrapping::pieces(rule, area));
        pieces.any(|piece| position::contains(&piece.area, &cell))
    }

    pub(super) fn select(&mut self, area: Option<Rect>) {
        if area != self.selection {
            self.record(Change::Select);
            self.selection = area;
        }
    }

    pub(super) fn select_all(&mut self) -> Result<()> {
        self.release()?;
        self.floating = None;
        self.select(self.universe().bounds());
        Ok(())
    }

    pub(super) fn find(&mut self, area: Rect) -> Result<()> {
        /// Cells shown on each side.
        const SURROUNDINGS: u8 = 20;
        self.release()?;
        self.floating = None;
        self.viewer.tracking = Tracking::Off;
        self.viewer.camera.fit(&area.grown(SURROUNDINGS));
        self.select(Some(area));
        Ok(())
    }

    pub(super) fn shrink(&mut self) -> Result<()> {
        self.release()?;
        self.select(wrapping::cut_out(self.universe(), &self.selected()?)?.bounds());
        Ok(())
    }

    /// Selects the object at the pointer: the box around its cells, and any others that share a neighbour with them.
    pub(super) fn select_object(&mut self) -> Result<()> {
        let universe = self.universe();
        let near =
            |area: &Rect, reach: i64| universe.cropped(&area.grown(reach)).map(|it| it.bounds());
        let mut object =
            near(&self.pointer.cell.area(), 1 << self.viewer.camera.sample_size().scale.min(32))?;
        for _ in 0..MAX_OBJECT_ROUNDS {
            let Some(area) = &object else { break };
            let larger = near(area, 2 * i64::from(universe.rule().range()))?;
            if larger == object {
                break;
            }
            object = larger;
        }
        self.select(object);
        Ok(())
    }

    pub(super) fn clear_inside(&mut self) -> Result<()> {
        self.release()?;
        self.commit(Change::Clear, wrapping::clear(self.universe(), &self.selected()?)?);
        Ok(())
    }

    pub(super) fn clear_outside(&mut self) -> Result<()> {
        self.release()?;
        self.commit(Change::Crop, wrapping::crop(self.universe(), &self.selected()?)?.universe);
        Ok(())
    }

    /// The selected cells, and the universe without them.
    fn split(&self) -> Result<(Floating, Universe)> {
        let (area, universe) = (self.selected()?, self.universe());
        let mut cells = Floating::new(wrapping::cut_out(universe, &area)?, area.clone());
        let rest = wrapping::clear(universe, &area)?;
        cells.source = Some(area);
        Ok((cells, rest))
    }

    pub(super) fn lift(&mut self) -> Result<()> {
        let (mut cells, rest) = self.split()?;
        cells.grip = self.pointer.cell.clone();
        self.floating = Some(cells);
        self.set_draft(Some(rest));
        Ok(())
    }

    /// The universe with the floating cells put down at the pointer.
    pub(super) fn with_floating(&self, floating: &Floating) -> Result<Pasted> {
        let at = &self.pointer.cell;
        match &floating.source {
            Some(source) => {
                floating.put_on(&wrapping::clear(self.universe(), source)?, at, PasteMode::Or)
            }
            None => floating.put_on(self.universe(), at, self.paste_mode),
        }
    }

    /// The selection for `area`. One that lies wholly beyond a joined edge is wrapped onto the grid.
    fn selection_of(&self, area: Rect) -> Option<Rect> {
        match &wrapping::pieces(self.universe().rule(), &area)[..] {
            [] => None,
            [only] => Some(only.area.clone()),
            _ => Some(area),
        }
    }

    pub(super) fn put_down(&mut self) -> Result<()> {
        let Some(floating) = self.floating.clone() else { return Ok(()) };
        self.cancel_gesture();
        let Pasted { mut universe, .. } = self.with_floating(&floating)?;
        self.floating = None;
        if floating.source.is_none() {
            add_description(universe.metadata_mut(), floating.cells.metadata());
            self.commit(Change::Paste, universe);
            self.selection = None;
        } else if floating.grip == self.pointer.cell && universe.same_cells(self.universe()) {
            // A click, and no move.
            if self.pointer.cell.state_in(&universe) != 0 && !self.pointer.is_keyboard() {
                self.select_object()?;
            }
        } else {
            self.commit(Change::Move, universe);
            self.selection = self.selection_of(floating.area_at(&self.pointer.cell));
        }
        Ok(())
    }

    /// Transforms the floating cells, or else transforms and moves the selected ones. Fails rather than drop cells.
    fn transform(
        &mut self,
        change: Change,
        (x, y): (i64, i64),
        transform: impl FnOnce(&Floating) -> Result<Floating>,
    ) -> Result<()> {
        if let Some(floating) = &self.floating {
            self.floating = Some(transform(floating)?);
            self.floating_revision += 1;
            return Ok(());
        }
        self.release()?;
        let is_current = |placed: &&Placed| {
            placed.selection == self.selection
                && placed.result.rule() == self.universe().rule()
                && placed.result.generation() == self.universe().generation()
                && placed.result.same_cells(self.universe())
        };
        let (mut cells, at, mut under) = match self.placed.as_ref().filter(is_current) {
            Some(placed) => (placed.cells.clone(), placed.at.clone(), placed.under.clone()),
            None => self.split().map(|(cells, rest)| (cells.clone(), cells.grip, rest))?,
        };
        under.metadata_mut().clone_from(self.universe().metadata());
        let middle = position::middle(&cells.area);
        let mut at = cells.offset(&at).plus(&middle).offset(x, y);
        cells.grip = middle;
        let cells = transform(&cells)?;
        let mut pasted = cells.put_on(&under, &at, PasteMode::Or)?;
        if pasted.dropped.bits() > 0 && matches!(change, Change::Rotate | Change::Flip) {
            at = at.plus(&position::onto_grid(under.rule(), &cells.area_at(&at)));
            pasted = cells.put_on(&under, &at, PasteMode::Or)?;
        }
        if pasted.dropped.bits() > 0 {
            return Err(PageError::WouldDrop(pasted.dropped));
        }
        self.commit(change, pasted.universe);
        self.selection = self.selection_of(cells.area_at(&at));
        let (result, selection) = (self.universe().clone(), self.selection.clone());
        // Start afresh after wrapping: past a twisted edge, the old coordinates would reverse the arrow keys.
        let is_unmoved = selection == Some(cells.area_at(&at));
        self.placed = is_unmoved.then_some(Placed { cells, at, under, result, selection });
        Ok(())
    }

    pub(super) fn turn(&mut self, turn: Turn) -> Result<()> {
        let is_flip = matches!(turn, Turn::FlipX | Turn::FlipY | Turn::Transpose);
        let change = if is_flip { Change::Flip } else { Change::Rotate };
        self.transform(change, (0, 0), |cells| cells.turned(turn))
    }

    pub(super) fn nudge(&mut self, x: i64, y: i64) -> Result<()> {
        self.transform(Change::Nudge, (x, y), |cells| Ok(cells.clone()))
    }

    pub(super) fn step_inside(&mut self, back: bool) -> Result<()> {
        self.transform(Change::StepPart, (0, 0), |cells| cells.stepped(back))
    }

    pub(super) fn step_outside(&mut self) -> Result<()> {
        self.release()?;
        let (cells, mut rest) = self.split()?;
        rest.clear_pastes();
        let rest = self.universe().cleared().overlaid(&rest.evolve()?)?;
        self.commit(Change::StepPart, cells.put_on(&rest, &cells.grip, PasteMode::Or)?.universe);
        Ok(())
    }
}
