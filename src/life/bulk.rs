//! The public methods that list and edit many cells at once.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::codec::placement::{is_inside, wrapped_onto};
use super::{Builder, PasteMode, Rect, Run, Turn, Universe, UniverseError, Window};

const MAX_SAMPLES: u64 = 1 << 28;

/// A picture of a rectangle, from [`Universe::raster`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    /// Samples in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Row by row: a state at scale 0, and otherwise 0 for empty or a density from 1 to 255.
    pub samples: Vec<u8>,
}

impl Universe {
    /// Each `(x, y, state)` whose state is not 0, in reading order.
    ///
    /// ```
    /// use zeroplayer::life::{Turn, Universe};
    ///
    /// let mut universe = Universe::new();
    /// universe.set_cells([(1, 0, 1), (2, 0, 1)])?;
    /// universe.turn(Turn::Clockwise)?;
    /// universe.translate(10, 0)?;
    /// assert!(universe.cells()?.eq([(10, 1, 1), (10, 2, 1)]));
    /// # Ok::<(), zeroplayer::life::UniverseError>(())
    /// ```
    ///
    /// # Errors
    /// If there are too many to list, or one lies beyond 64 bits.
    pub fn cells(&self) -> Result<impl Iterator<Item = (i64, i64, u8)> + use<>, UniverseError> {
        let (mut runs, mut corner) = (Vec::<Run>::new(), (0, 0));
        if let Some(area) = self.bounds() {
            let small = |edge: &BigInt| edge.to_i64().ok_or(UniverseError::TooManyCells);
            small(&area.right).and(small(&area.bottom))?;
            corner = (small(&area.left)?, small(&area.top)?);
            let mut has_room = true;
            self.for_each_run(&area, |run| {
                has_room = has_room && runs.try_reserve(1).is_ok();
                runs.extend(has_room.then_some(run));
            })?;
            has_room.then_some(()).ok_or(UniverseError::TooManyCells)?;
        }
        Ok(runs.into_iter().flat_map(move |Run { x, y, length, state }| {
            let y = corner.1.wrapping_add_unsigned(y);
            (x..x + length).map(move |x| (corner.0.wrapping_add_unsigned(x), y, state))
        }))
    }

    /// The [`cells`](Self::cells) that lie in `area`.
    ///
    /// # Errors
    /// As for [`cells`](Self::cells).
    pub fn cells_in(
        &self,
        area: &Rect,
    ) -> Result<impl Iterator<Item = (i64, i64, u8)> + use<>, UniverseError> {
        self.cropped(area)?.cells()
    }

    /// Sets each `(x, y, state)`, where the state may be 0. If a cell is given twice, the later state wins.
    ///
    /// # Errors
    /// As for [`set`](Self::set). No cell is then changed.
    pub fn set_cells(
        &mut self,
        cells: impl IntoIterator<Item = (i64, i64, u8)>,
    ) -> Result<(), UniverseError> {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_key(|&(x, y, _)| (y, x));
        let [mut painted, mut cleared] = [(); 2].map(|()| Builder::new(self.rule().clone()));
        for same in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (x, y, state) = same[same.len() - 1];
            if self.rule().grid().is_some_and(|grid| !grid.contains(x, y)) {
                return Err(UniverseError::OutsideGrid { x, y });
            }
            painted.run(x, y, 1, state.max(1))?;
            cleared.run(x, y, u64::from(state == 0), 1)?;
        }
        *self = self.overlaid(&painted.finish()?)?.combined(&cleared.finish()?, PasteMode::Xor)?;
        Ok(())
    }

    /// Drops the cells outside `area`.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn crop(&mut self, area: &Rect) -> Result<(), UniverseError> {
        *self = self.cropped(area)?;
        Ok(())
    }

    /// Moves every cell, and its script's pastes and labels with them. On a torus the cells wrap.
    ///
    /// # Errors
    /// If a cell would leave any other bounded grid, a paste that is still to come would cross any grid's edge, or
    /// memory runs out. No cell is then moved.
    pub fn translate(
        &mut self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
    ) -> Result<(), UniverseError> {
        self.rearrange(|cells| cells.translated(&dx.into(), &dy.into()))
    }

    /// Rotates or reflects the cells, and its script's pastes and labels with them. The states stay as they are.
    ///
    /// # Errors
    /// As for [`translate`](Self::translate).
    pub fn turn(&mut self, turn: Turn) -> Result<(), UniverseError> {
        self.rearrange(|cells| cells.turned(turn.into()))
    }

    fn rearrange(
        &mut self,
        change: impl FnOnce(Self) -> Result<Self, UniverseError>,
    ) -> Result<(), UniverseError> {
        let mut cells = self.clone();
        cells.set_rule(self.rule().clone().with_grid(None))?;
        cells = change(cells)?;
        if let Some(grid) = self.rule().grid().filter(|&grid| !is_inside(&cells, grid)) {
            if !grid.is_plain_torus() {
                return Err(UniverseError::LeavesGrid);
            }
            cells = wrapped_onto(cells, grid)?;
        }
        let mut moved = self.cleared().overlaid(&cells)?;
        // Without a script the anchor stays, so that one added later counts from the universe's own origin.
        if self.has_script() {
            moved.set_anchor(cells.anchor().clone());
        }
        // Pastes do not wrap, even on a torus. Moving one over the edge would lose or gain some of its cells.
        if self.rule().grid().is_some()
            && !moved.paste_areas_on_grid().eq(self.paste_areas_on_grid())
        {
            return Err(UniverseError::PasteCrossesEdge);
        }
        *self = moved;
        Ok(())
    }

    /// A picture of `area` from its top left, with one sample for each `2^scale` cells square.
    ///
    /// # Errors
    /// If it would have more than 2^28 samples, or memory runs out.
    pub fn raster(&self, area: &Rect, scale: u32) -> Result<Raster, UniverseError> {
        let samples = |cells: super::BigUint| match cells.bits() {
            0 => Some(0),
            _ => (((cells - 1u8) >> scale) + 1u8).to_u32(),
        };
        let (width, height) = (samples(area.width()).zip(samples(area.height())))
            .filter(|&(width, height)| u64::from(width) * u64::from(height) <= MAX_SAMPLES)
            .ok_or(UniverseError::TooManySamples)?;
        let mut part = self.cropped(area)?;
        part.set_rule(self.rule().clone().with_grid(None))?;
        let (left, top, mut samples) = (BigInt::ZERO, BigInt::ZERO, Vec::new());
        let window = Window { left, top, scale: scale.min(1024), width, height };
        part.translated(&-&area.left, &-&area.top)?.rasterise(&window, &mut samples);
        Ok(Raster { width, height, samples })
    }
}
