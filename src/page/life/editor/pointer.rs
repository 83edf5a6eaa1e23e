//! The cell that a tool would act on, and what moves it.

use super::Editor;
use crate::page::life::position::Position;
use crate::page::life::{Point, Result};

/// How far an arrow key pans, in CSS pixels.
const ARROW_PIXELS: f64 = 48.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Input {
    #[default]
    None,
    Mouse(Point),
    Keyboard,
}

#[derive(Debug, Default)]
pub(super) struct Pointer {
    pub cell: Position,
    pub input: Input,
}

impl Pointer {
    pub fn is_shown(&self) -> bool {
        !matches!(self.input, Input::None)
    }

    pub fn is_keyboard(&self) -> bool {
        matches!(self.input, Input::Keyboard)
    }
}

impl Editor {
    /// Finds the cell under the mouse again, since the camera may have moved while the mouse has not.
    pub(super) fn update_pointer(&mut self) {
        if let (Input::Mouse(at), None) = (self.pointer.input, &self.gesture) {
            self.pointer.cell = self.viewer.projection().cell_at(at);
        }
    }

    pub(super) fn hover(&mut self, at: Point) -> Result<()> {
        self.pointer.input = Input::Mouse(at);
        self.move_pointer(self.viewer.projection().cell_at(at))
    }

    pub(super) fn leave(&mut self) {
        if matches!(self.pointer.input, Input::Mouse(_)) {
            self.pointer.input = Input::None;
        }
    }

    /// Puts the pointer in the middle of the canvas, unless it is shown.
    pub(super) fn centre_hidden_pointer(&mut self) {
        if !self.pointer.is_shown() {
            self.pointer.cell = self.viewer.camera.centre_cell();
        }
    }

    pub(super) fn arrow(&mut self, x: i32, y: i32) -> Result<()> {
        if self.floating.is_some() || self.pointer.is_keyboard() {
            self.pointer.input = Input::Keyboard;
            let cell = self.pointer.cell.offset(x.into(), y.into());
            self.viewer.camera.keep_in_view(&cell.area());
            return self.move_pointer(cell);
        }
        if self.selection.is_some() {
            return self.nudge(x.into(), y.into());
        }
        let pixels = -ARROW_PIXELS * self.viewer.camera.viewport.ratio;
        self.viewer.pan(Point { x: f64::from(x) * pixels, y: f64::from(y) * pixels });
        self.update_pointer();
        Ok(())
    }
}
