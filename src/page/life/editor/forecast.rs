//! What the pattern would become with a floating spaceship put down where it is.

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

use super::Editor;
use super::floating::{Cycle, Floating};
use crate::life::{PasteMode, Universe};
use crate::page::life::position::Position;

/// Generations allowed for a reaction, once the spaceship has crossed the pattern. It is a multiple of the common
/// periods, so that untouched oscillators are forecast in their present phase.
const REACTION: u64 = 840;
/// A spaceship is followed for at most this many cells.
const MAX_DISTANCE: u64 = 1 << 12;
/// A forecast is abandoned after this many slices of work, each of a few milliseconds.
const MAX_SLICES: u32 = 200;

/// What a forecast was computed from. It is out of date once any of these changes.
#[derive(PartialEq)]
struct Inputs {
    revision: u32,
    offset: Position,
    mode: PasteMode,
}

pub(super) struct Forecast {
    inputs: Inputs,
    cells: Universe,
    /// `None` once it has been given up.
    universe: Option<Universe>,
    target: BigUint,
    slices: u32,
}

impl Forecast {
    fn is_running(&self) -> bool {
        self.universe.as_ref().is_some_and(|it| *it.generation() < self.target)
    }
}

impl Editor {
    /// The spaceship to forecast for. While the pattern plays, there is none.
    fn spaceship(&self) -> Option<(&Floating, &Cycle)> {
        let floating = self.floating.as_ref().filter(|_| !self.viewer.is_playing)?;
        Some((floating, floating.motion()?))
    }

    fn inputs(&self, floating: &Floating) -> Inputs {
        let offset = floating.offset(&self.pointer.cell);
        Inputs { revision: self.viewer.revision, offset, mode: self.paste_mode }
    }

    fn current_forecast(&self) -> Option<&Forecast> {
        let (floating, _) = self.spaceship()?;
        let forecast = self.forecast.as_ref().filter(|it| it.inputs == self.inputs(floating));
        forecast.filter(|it| it.cells.same_cells(&floating.cells))
    }

    pub(super) fn is_forecasting(&self) -> bool {
        self.spaceship().is_some() && self.current_forecast().is_none_or(Forecast::is_running)
    }

    /// The finished forecast.
    pub(super) fn forecast(&self) -> Option<&Universe> {
        self.current_forecast().filter(|it| !it.is_running())?.universe.as_ref()
    }

    fn new_forecast(&self, floating: &Floating, motion: &Cycle) -> Forecast {
        let ship = floating.area_at(&self.pointer.cell);
        let all = self.shown().bounds().map_or(ship.clone(), |it| it.union(ship));
        let distance = all.width().max(all.height()).to_u64().unwrap_or(u64::MAX).min(MAX_DISTANCE);
        let speed: BigInt = motion.shift.x.abs().max(motion.shift.y.abs());
        let crossing = distance * u64::from(motion.period) / speed.to_u64().unwrap_or(1);
        Forecast {
            inputs: self.inputs(floating),
            cells: floating.cells.clone(),
            universe: self.with_floating(floating).ok().map(|pasted| pasted.universe),
            target: self.universe().generation() + (crossing.div_ceil(REACTION) + 1) * REACTION,
            slices: 0,
        }
    }

    pub(super) fn work_on_forecast(&mut self, should_pause: impl FnMut() -> bool) {
        if self.current_forecast().is_none() {
            self.forecast = self.spaceship().map(|(ship, motion)| self.new_forecast(ship, motion));
        }
        let Some(forecast) = self.forecast.as_mut().filter(|it| it.is_running()) else { return };
        let Some(universe) = &mut forecast.universe else { return };
        forecast.slices += 1;
        if forecast.slices > MAX_SLICES
            || universe.advance_toward(&forecast.target, should_pause).is_err()
        {
            forecast.universe = None;
        } else if *universe.generation() == forecast.target {
            forecast.universe = universe.live_cells().ok();
        }
    }
}
