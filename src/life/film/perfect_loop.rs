//! The options for a film whose last frame runs straight on into its first.

use std::rc::Rc;
use std::task::Poll;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::bounds::bounds_over;
use super::{FilmError, GifOptions, alone, moved, progress};
use crate::animation::{GifError, check_size};
use crate::life::analysis::{Cycle, STAGE_BUDGET, Verdict, report};
use crate::life::job::{Job, Meter};
use crate::life::{Rect, Universe};

/// The margin, in cells, around a pattern that repeats as a whole.
const MARGIN: u32 = 2;
/// The least margin around a gun or a puffer, to show its output.
const STREAM_MARGIN: u32 = 12;
/// A bounded side up to this long is shown whole.
const MAX_WHOLE_SIDE: i64 = 1024;
/// Generations to wait per cell of the region's side, so that streams fill it and stray spaceships leave it.
const WAIT_PER_CELL: u32 = 32;
/// The most periods of a gun or puffer that are tried for a loop, since its output may have a longer period.
const MAX_LAPS: u64 = 240;

/// Identifies a pattern, and finds the [`GifOptions`] that show one period of it. The region follows a
/// spaceship or a puffer, and filming waits until a methuselah has settled or a gun's stream has
/// crossed the picture.
pub struct PerfectLoop(pub(crate) Job<GifOptions, FilmError>);

impl PerfectLoop {
    /// Sets up a search for a loop in `region`, or with `None` in a region that fits. The frames will be `step`
    /// generations apart, or the nearest number below that divides the period.
    pub fn new(universe: &Universe, region: Option<Rect>, step: u64) -> Self {
        let universe = universe.clone();
        Self(Job::new(move |meter| find(meter, universe.clone(), region.clone(), None, step)))
    }

    /// Sets up a search for the loop of the cells in `selection`, as if there were no others. The region is the
    /// selection, widened if some phase would not fit.
    pub fn of_selection(universe: &Universe, selection: Rect, step: u64) -> Self {
        let universe = universe.clone();
        Self(Job::new(move |meter| {
            find(meter, universe.clone(), Some(selection.clone()), Some(selection.clone()), step)
        }))
    }

    /// Works until the options are known or `should_pause` says so.
    ///
    /// # Errors
    /// [`FilmError::NoLoop`] if nothing repeats, or if the engine runs out of memory or room.
    pub fn resume(
        &mut self,
        should_pause: impl FnMut() -> bool,
    ) -> Result<Poll<GifOptions>, FilmError> {
        self.0.resume(should_pause)
    }
}

async fn find(
    meter: Rc<Meter>,
    mut universe: Universe,
    region: Option<Rect>,
    selection: Option<Rect>,
    step: u64,
) -> Result<GifOptions, FilmError> {
    if region.as_ref().is_some_and(|it| it.right < it.left || it.bottom < it.top) {
        return Err(FilmError::EmptyRegion);
    }
    if let Some(selection) = &selection {
        universe = alone(&universe, selection)?;
    }
    if universe.has_pastes_ahead() {
        return Err(FilmError::NoLoop("the pattern's script changes cells later"));
    }
    let report = report(universe.clone(), meter.clone(), STAGE_BUDGET).await?;
    let cycle = report.cycle.ok_or(FilmError::NoLoop(match report.verdict {
        Verdict::Empty => "there are no cells",
        Verdict::DiesOut { .. } => "the pattern dies out",
        Verdict::Unknown { .. } => "the pattern was not seen to repeat",
        _ => "the period is too long",
    }))?;
    meter.advance(&mut universe, cycle.start).await?;
    let Cycle { start, period, shift, .. } = cycle;
    let chosen = region.map(|region| moved(&region, &progress(shift, start, period)));
    // The live cells may repeat before the marks that they leave do.
    let leaves_marks = universe.rule().family().has_marks();
    let (region, source) = match (&cycle.focus, chosen) {
        (Some(focus), chosen) => {
            let margin = (focus.width().max(focus.height()) / 3_u8).max(STREAM_MARGIN.into());
            (chosen.unwrap_or_else(|| framed(&universe, focus.clone(), margin.into())), Some(focus))
        }
        (None, Some(region)) if selection.is_none() => (region, None),
        (None, chosen) => {
            let (frames, step) = divide(period, step)?;
            let subject = if shift == (0, 0) { universe.clone() } else { universe.live_cells()? };
            let swept = bounds_over(meter.clone(), subject, frames, step, shift).await?;
            let swept = swept.ok_or(FilmError::EmptyRegion)?;
            match chosen {
                Some(selection) => (selection.union(swept), None),
                None => (framed(&universe, swept, MARGIN.into()), None),
            }
        }
    };
    if source.is_none() && !leaves_marks {
        let ((frames, step), lead_in) = (divide(period, step)?, start.into());
        return Ok(GifOptions { region, frames, step, lead_in, drift: Some(shift), selection });
    }
    let with_source = source.into_iter().cloned().fold(region.clone(), Rect::union);
    let found = loop_in_part(&meter, universe, &cycle, with_source, region, step).await?;
    Ok(GifOptions { selection, ..found })
}

/// The loop in a region of a universe that does not repeat as a whole.
async fn loop_in_part(
    meter: &Meter,
    mut universe: Universe,
    &Cycle { start, period, shift, .. }: &Cycle,
    with_source: Rect,
    region: Rect,
    step: u64,
) -> Result<GifOptions, FilmError> {
    let too_long = || FilmError::NoLoop("the period is too long");
    let wait = with_source.width().max(with_source.height()) * WAIT_PER_CELL / period + 1_u8;
    let wait = wait.to_u64().ok_or(FilmError::NoLoop("the region is too far from the pattern"))?;
    let lead_in = BigUint::from(wait) * period;
    meter.advance(&mut universe, lead_in.clone()).await?;
    let region = moved(&region, &progress(shift, wait, 1));
    let first = universe.cropped(&region)?;
    if first.is_empty() {
        return Err(FilmError::NoLoop("nothing stays in the region"));
    }
    for laps in 1..=MAX_LAPS {
        meter.advance(&mut universe, period).await?;
        let drift = progress(shift, laps, 1);
        let last = universe.cropped(&moved(&region, &drift))?;
        if last.same_cells(&first.translated(&drift.0, &drift.1)?) {
            let (frames, step) = divide(period.checked_mul(laps).ok_or_else(too_long)?, step)?;
            let drift = Some(drift.0.to_i64().zip(drift.1.to_i64()).ok_or_else(too_long)?);
            let lead_in = lead_in + start;
            return Ok(GifOptions { region, frames, step, lead_in, drift, selection: None });
        }
    }
    Err(FilmError::NoLoop("what is in the region does not repeat"))
}

/// The fewest frames, and their step, that fill a period with steps no longer than `wanted`.
fn divide(period: u64, wanted: u64) -> Result<(u32, BigUint), GifError> {
    let mut frames = period.div_ceil(wanted.max(1));
    loop {
        check_size(1, 1, frames)?;
        if period.is_multiple_of(frames) {
            return Ok((frames as u32, (period / frames).into()));
        }
        frames += 1;
    }
}

/// A box with a margin round it, or the whole of a grid that is small enough.
fn framed(universe: &Universe, rect: Rect, margin: BigInt) -> Rect {
    let grid = universe.rule().grid();
    let along = |start: BigInt, end: BigInt, side: Option<std::ops::Range<i64>>| match side {
        Some(side) if side.end - side.start <= MAX_WHOLE_SIDE => {
            (side.start.into(), (side.end - 1).into())
        }
        _ => (start - &margin, end + &margin),
    };
    let (left, right) = along(rect.left, rect.right, grid.and_then(|grid| grid.columns()));
    let (top, bottom) = along(rect.top, rect.bottom, grid.and_then(|grid| grid.rows()));
    Rect { left, top, right, bottom }
}
