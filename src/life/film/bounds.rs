//! The region that a whole film needs.

use std::rc::Rc;
use std::task::Poll;

use num_bigint::BigUint;

use super::sweeper::Sweeper;
use super::{FilmError, moved, progress};
use crate::life::job::{Job, Meter};
use crate::life::{Rect, Universe};

/// Finds the smallest region that holds every cell of every frame.
pub struct BoundsSearch(pub(crate) Job<Option<Rect>, FilmError>);

impl BoundsSearch {
    /// Sets up a search over this many frames, `step` generations apart.
    pub fn new(universe: &Universe, frames: u32, step: BigUint) -> Self {
        let universe = universe.clone();
        Self(Job::new(move |meter| {
            bounds_over(meter, universe.clone(), frames, step.clone(), (0, 0))
        }))
    }

    /// Works until the region is known or `should_pause` says so. It is `None` if there are no cells.
    ///
    /// # Errors
    /// If the engine runs out of memory or room.
    pub fn resume(
        &mut self,
        should_pause: impl FnMut() -> bool,
    ) -> Result<Poll<Option<Rect>>, FilmError> {
        self.0.resume(should_pause)
    }
}

/// The smallest starting region that holds every cell of every frame, as it moves by `drift` over the film.
pub(super) async fn bounds_over(
    meter: Rc<Meter>,
    mut universe: Universe,
    frames: u32,
    step: BigUint,
    drift: (i64, i64),
) -> Result<Option<Rect>, FilmError> {
    let (mut region, mut sweeper) = (universe.bounds(), Sweeper::default());
    for frame in 1..frames {
        meter.advance(&mut universe, step.clone()).await?;
        sweeper.after_frame(&universe);
        let Some(bounds) = universe.bounds() else { break };
        let (dx, dy) = progress(drift, frame.into(), frames.into());
        region = region.map(|region| region.union(moved(&bounds, &(-dx, -dy))));
    }
    Ok(region)
}
