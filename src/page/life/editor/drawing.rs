//! What the tools do between a press and a release. The run is paused meanwhile, so a stroke lands in one generation.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::history::Change;
use super::pointer::Input;
use super::{Brush, Editor, Tool};
use crate::life::{Builder, PasteMode, Universe, Window};
use crate::page::life::position::{self, Position};
use crate::page::life::{PageError, Result};

/// The pencil and the line set single cells, so they are refused when a pixel is more than `2^this` cells wide.
const MAX_SCALE: u32 = 5;
/// Longer than any line across a canvas at that scale.
const MAX_LINE: i64 = 1 << 19;

pub(super) enum Gesture {
    /// A freehand stroke. In the draft, each square of `2^scale` cells that the pointer crosses is set to `state`.
    Stroke { state: u8, scale: u32 },
    /// A line or a rectangle.
    Shape { tool: Tool, from: Position, state: u8 },
    /// Fills on release.
    Flood { state: u8 },
    /// Drags out a selection.
    Marquee { from: Position, moved: bool },
    /// Holds the floating cells, which were lifted from the selection or else pasted.
    Move,
    /// The view is too far out to draw. The error waits for the release, since the press may be the start of a pinch.
    TooFar,
}

/// The offsets along a line between two cells, counted in squares of `2^scale` cells.
fn path(
    from: &Position,
    to: &Position,
    scale: u32,
) -> Result<impl Iterator<Item = (i64, i64)> + use<>> {
    let distance = |from: &BigInt, to: &BigInt| {
        let samples: BigInt = (to >> scale) - (from >> scale);
        let is_near = |samples: &i64| samples.unsigned_abs() <= MAX_LINE as u64;
        samples.to_i64().filter(is_near).ok_or(PageError::TooFarToDraw)
    };
    Ok(position::line(distance(&from.x, &to.x)?, distance(&from.y, &to.y)?))
}

/// Gives a state to the square of `2^scale` cells at a position counted in such squares.
fn set_square(universe: &mut Universe, square: &Position, scale: u32, state: u8) -> Result<()> {
    let Position { x: left, y: top } = square.clone();
    let area = position::area_of(&Window { left, top, scale, width: 1, height: 1 });
    match (position::on_grid(universe.rule(), &area), square.narrow()) {
        (None, _) => {}
        (Some(_), Some((x, y))) if scale == 0 => universe.set(x, y, state)?,
        (Some(area), _) => *universe = universe.filled(&area, state)?,
    }
    Ok(())
}

impl Editor {
    pub(super) fn enter(&mut self, brush: Brush) -> Result<()> {
        if self.gesture.is_some() {
            return self.release();
        }
        if self.floating.is_none() && !self.pointer.is_keyboard() {
            self.centre_hidden_pointer();
            self.pointer.input = Input::Keyboard;
            return Ok(());
        }
        let is_pasting = self.floating.is_some();
        self.press(brush)?;
        let clicks = matches!(self.gesture, Some(Gesture::Stroke { .. } | Gesture::Flood { .. }));
        if clicks || is_pasting { self.release() } else { Ok(()) }
    }

    pub(super) fn press(&mut self, Brush { tool, state }: Brush) -> Result<()> {
        // A click during a move by the keyboard puts the cells down there.
        if matches!(self.gesture, Some(Gesture::Move)) {
            return Ok(());
        }
        self.release()?;
        let from = self.pointer.cell.clone();
        let state = u16::from(state).min(self.universe().rule().states() - 1) as u8;
        let scale =
            if self.pointer.is_keyboard() { 0 } else { self.viewer.camera.sample_size().scale };
        self.gesture = Some(match tool {
            _ if self.floating.is_some() => Gesture::Move,
            Tool::Pencil | Tool::Line | Tool::Flood if scale > MAX_SCALE => Gesture::TooFar,
            Tool::Pencil if scale == 0 && from.state_in(self.universe()) == state => {
                Gesture::Stroke { state: 0, scale }
            }
            Tool::Pencil => Gesture::Stroke { state, scale: 0 },
            Tool::Eraser => Gesture::Stroke { state: 0, scale },
            Tool::Line | Tool::Rectangle => Gesture::Shape { tool, from: from.clone(), state },
            Tool::Flood => Gesture::Flood { state },
            Tool::Select if self.is_on_selection() => {
                self.lift()?;
                Gesture::Move
            }
            Tool::Select => Gesture::Marquee { from: from.clone(), moved: false },
        });
        self.move_pointer(from)
    }

    pub(super) fn move_pointer(&mut self, to: Position) -> Result<()> {
        let last = std::mem::replace(&mut self.pointer.cell, to.clone());
        match &mut self.gesture {
            &mut Some(Gesture::Stroke { state, scale }) => {
                let mut draft = self.shown().clone();
                let first = Position { x: &last.x >> scale, y: &last.y >> scale };
                path(&last, &to, scale)?.try_for_each(|(x, y)| {
                    set_square(&mut draft, &first.offset(x, y), scale, state)
                })?;
                self.set_draft(Some(draft));
            }
            Some(Gesture::Marquee { from, moved }) => *moved |= *from != to,
            _ => {}
        }
        Ok(())
    }

    /// What the canvas shows.
    pub(super) fn shown(&self) -> &Universe {
        self.draft.as_ref().unwrap_or(self.universe())
    }

    pub(super) fn set_draft(&mut self, draft: Option<Universe>) {
        if draft.is_some() || self.draft.is_some() {
            self.draft = draft;
            self.viewer.invalidate();
        }
    }

    /// Commits the stroke so far as an edit, without ending the gesture.
    pub(super) fn commit_stroke(&mut self) {
        let Some(Gesture::Stroke { state, .. }) = self.gesture else { return };
        let Some(mut draft) = self.draft.take() else { return };
        draft.metadata_mut().clone_from(self.universe().metadata());
        self.commit(if state == 0 { Change::Erase } else { Change::Draw }, draft);
    }

    /// Ends the gesture, if there is one, and keeps what it did.
    pub(super) fn release(&mut self) -> Result<()> {
        self.commit_stroke();
        let shape = self.shape();
        match self.gesture.take() {
            Some(Gesture::Shape { state, .. }) => {
                if let Some(shape) = shape? {
                    self.commit(Change::Draw, self.with_shape(&shape, state)?);
                }
            }
            Some(Gesture::Flood { state }) => self.flood(state)?,
            Some(Gesture::Marquee { from, moved: true }) => {
                let area = from.spanning(&self.pointer.cell);
                self.select(position::on_grid(self.universe().rule(), &area));
            }
            Some(Gesture::Marquee { moved: false, .. }) => self.select_object()?,
            Some(Gesture::Move) => self.put_down()?,
            Some(Gesture::TooFar) => return Err(PageError::TooFarToDraw),
            Some(Gesture::Stroke { .. }) | None => {}
        }
        Ok(())
    }

    /// The universe with a shape drawn on it. An erasing shape (state 0) is built in state 1, and XORed away.
    fn with_shape(&self, shape: &Universe, state: u8) -> Result<Universe> {
        let drawn = self.universe().overlaid(shape)?;
        Ok(if state == 0 { drawn.combined(shape, PasteMode::Xor)? } else { drawn })
    }

    /// Ends the gesture, if there is one, as if it had never begun.
    pub(super) fn cancel_gesture(&mut self) {
        self.gesture = None;
        self.floating.take_if(|floating| floating.source.is_some());
        self.set_draft(None);
    }

    pub(super) fn escape(&mut self) {
        if self.gesture.is_some() {
            self.cancel_gesture();
        } else if self.floating.is_some() {
            self.floating = None;
        } else if self.selection.is_some() {
            self.select(None);
        } else {
            self.pointer.input = Input::None;
        }
    }

    /// The cells of the line or rectangle that is being dragged out.
    pub(super) fn shape(&self) -> Result<Option<Universe>> {
        let Some(Gesture::Shape { tool, from, state }) = &self.gesture else { return Ok(None) };
        let (to, rule) = (&self.pointer.cell, self.universe().rule().clone().with_grid(None));
        let state = u16::from(*state).clamp(1, rule.states() - 1) as u8;
        if *tool == Tool::Line {
            let mut line = Builder::new(rule);
            path(from, to, 0)?.try_for_each(|(x, y)| line.run(x, y, 1, state))?;
            return Ok(Some(line.finish()?.translated(&from.x, &from.y)?));
        }
        let corners = position::corners(&from.spanning(to));
        let mut outline = self.universe().cleared();
        for (side, corner) in corners.iter().enumerate() {
            outline = outline.filled(&corner.spanning(&corners[(side + 1) % 4]), state)?;
        }
        Ok(Some(outline))
    }
}
