//! What the tools do between a press and a release. The run waits meanwhile, so that a stroke stays whole.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::history::Change;
use super::looking::Driver;
use super::place::{self, Cell};
use super::{Brush, Result, Tool, Workbench, WorkbenchError};
use crate::life::{Builder, Rect, Universe, Window};

/// The pencil and the line set cells one by one, so they need samples of at most `2^this` cells a side.
const FARTHEST_SCALE: u32 = 5;
/// Longer than any line across a canvas at that scale.
const LONGEST_LINE: i64 = 1 << 19;

pub(super) enum Gesture {
    /// Each square of `2^scale` cells that the pointer crosses takes the state.
    Stroke {
        state: u8,
        scale: u32,
    },
    /// A line or a rectangle, shown but not drawn until the release.
    Shape {
        tool: Tool,
        from: Cell,
        state: u8,
    },
    Marquee {
        from: Cell,
        moved: bool,
    },
    /// Holding the floating cells, which were lifted from the selection or else pasted.
    Carry {
        lifted: bool,
    },
}

/// The steps from one sample to another.
fn path(from: &Cell, to: &Cell, scale: u32) -> Result<impl Iterator<Item = (i64, i64)> + use<>> {
    let distance = |from: &BigInt, to: &BigInt| {
        let samples: BigInt = (to >> scale) - (from >> scale);
        samples
            .to_i64()
            .filter(|far| far.unsigned_abs() <= LONGEST_LINE as u64)
            .ok_or(WorkbenchError::TooFarToDraw)
    };
    Ok(place::line(distance(&from.x, &to.x)?, distance(&from.y, &to.y)?))
}

fn state_at(universe: &Universe, cell: &Cell) -> u8 {
    let mut sample = Vec::new();
    universe.rasterise(
        &Window { left: cell.x.clone(), top: cell.y.clone(), scale: 0, width: 1, height: 1 },
        &mut sample,
    );
    sample[0]
}

/// Gives a state to the square of `2^scale` cells at a position counted in such squares.
fn dab(universe: &mut Universe, square: &Cell, scale: u32, state: u8) -> Result<()> {
    let (first, beyond) = (square, square.offset(1, 1));
    let area = Rect::new(
        &first.x << scale,
        &first.y << scale,
        (beyond.x << scale) - 1,
        (beyond.y << scale) - 1,
    );
    match (place::on_grid(universe.rule(), &area), square.narrow()) {
        (None, _) => {}
        (Some(_), Some((x, y))) if scale == 0 => universe.set(x, y, state)?,
        (Some(area), _) => *universe = universe.filled(&area, state)?,
    }
    Ok(())
}

impl Workbench {
    pub(super) fn enter(&mut self, brush: Brush) -> Result<()> {
        if self.gesture.is_some() {
            return self.release();
        }
        if self.floating.is_none() && !matches!(self.pointer.driver, Driver::Keyboard) {
            self.summon_pointer();
            self.pointer.driver = Driver::Keyboard;
            return Ok(());
        }
        self.press(brush)?;
        let clicks =
            matches!(self.gesture, Some(Gesture::Stroke { .. } | Gesture::Carry { lifted: false }));
        if clicks { self.release() } else { Ok(()) }
    }

    pub(super) fn press(&mut self, Brush { tool, state }: Brush) -> Result<()> {
        self.interrupt();
        let from = self.pointer.cell.clone();
        let state = u16::from(state).clamp(1, self.universe().rule().states() - 1) as u8;
        let scale = match self.pointer.driver {
            Driver::Keyboard => 0,
            _ => self.camera.lens().scale,
        };
        let gesture = match tool {
            _ if self.floating.is_some() => Gesture::Carry { lifted: false },
            Tool::Pencil | Tool::Line if scale > FARTHEST_SCALE => {
                return Err(WorkbenchError::TooFarToDraw);
            }
            Tool::Pencil if scale == 0 && state_at(self.universe(), &from) == state => {
                Gesture::Stroke { state: 0, scale }
            }
            Tool::Pencil => Gesture::Stroke { state, scale: 0 },
            Tool::Eraser => Gesture::Stroke { state: 0, scale },
            Tool::Line | Tool::Rectangle => Gesture::Shape { tool, from: from.clone(), state },
            Tool::Select if self.is_on_selection() => {
                self.lift()?;
                Gesture::Carry { lifted: true }
            }
            Tool::Select => Gesture::Marquee { from: from.clone(), moved: false },
        };
        match gesture {
            Gesture::Stroke { state: 0, .. } => self.checkpoint(Change::Erase),
            Gesture::Stroke { .. } => self.checkpoint(Change::Draw),
            _ => self.journey = None,
        }
        self.gesture = Some(gesture);
        self.move_pointer(from)
    }

    pub(super) fn move_pointer(&mut self, to: Cell) -> Result<()> {
        let last = std::mem::replace(&mut self.pointer.cell, to.clone());
        match &mut self.gesture {
            &mut Some(Gesture::Stroke { state, scale }) => {
                let mut universe = self.state.universe.clone();
                let first = Cell { x: &last.x >> scale, y: &last.y >> scale };
                path(&last, &to, scale)?
                    .try_for_each(|(x, y)| dab(&mut universe, &first.offset(x, y), scale, state))?;
                self.amend(universe);
            }
            Some(Gesture::Marquee { from, moved }) => *moved |= *from != to,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn release(&mut self) -> Result<()> {
        let shape = self.shape();
        match self.gesture.take() {
            Some(Gesture::Shape { .. }) => {
                if let Some(shape) = shape? {
                    self.edit(Change::Draw, self.universe().overlaid(&shape)?);
                }
            }
            Some(Gesture::Marquee { from, moved }) => {
                let area = moved.then(|| from.spanning(&self.pointer.cell));
                self.select(area.and_then(|area| place::on_grid(self.universe().rule(), &area)));
            }
            Some(Gesture::Carry { lifted }) => self.put_down(lifted)?,
            Some(Gesture::Stroke { .. }) | None => {}
        }
        Ok(())
    }

    pub(super) fn interrupt(&mut self) {
        let gesture = self.gesture.take();
        if let Some(Gesture::Stroke { .. } | Gesture::Carry { lifted: true }) = gesture {
            self.history.retract(&mut self.state);
            self.floating = None;
            self.edits += 1;
            self.show(self.universe().clone());
        }
    }

    pub(super) fn escape(&mut self) {
        if self.gesture.is_some() {
            self.interrupt();
        } else if self.floating.is_some() {
            self.floating = None;
        } else if self.state.selection.is_some() {
            self.select(None);
        } else {
            self.pointer.driver = Driver::Nothing;
        }
    }

    /// The cells of the line or rectangle that is being dragged out.
    pub(super) fn shape(&self) -> Result<Option<Universe>> {
        let Some(Gesture::Shape { tool, from, state }) = &self.gesture else { return Ok(None) };
        let (to, rule) = (&self.pointer.cell, self.universe().rule().clone().with_grid(None));
        if *tool == Tool::Line {
            let mut line = Builder::new(rule);
            path(from, to, 0)?.try_for_each(|(x, y)| line.run(x, y, 1, *state))?;
            return Ok(Some(line.finish()?.translated(&from.x, &from.y)?));
        }
        let corners = [
            from,
            &Cell { x: to.x.clone(), y: from.y.clone() },
            to,
            &Cell { x: from.x.clone(), y: to.y.clone() },
        ];
        let mut outline = self.universe().cleared();
        for (side, corner) in corners.iter().enumerate() {
            outline = outline.filled(&corner.spanning(corners[(side + 1) % 4]), *state)?;
        }
        Ok(Some(outline))
    }
}
