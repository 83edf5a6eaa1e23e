//! Moving along the timeline. An action only names the generation to reach; [`Viewer::work`] gets there in slices.
//! Edits on the way are replayed, however the generation is reached.

use num_bigint::BigUint;
use serde::Deserialize;

use super::Viewer;
use crate::life::{Universe, UniverseError, parse_count};
use crate::page::life::timeline::Keyframe;
use crate::page::life::{PageError, Result};

/// The timeline slider's position is rounded to this many bits.
const SCRUB_BITS: u32 = 32;

/// A move along the timeline. Counts are text, as [`parse_count`] reads it.
#[derive(Clone, Debug, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Seek {
    /// Runs this many generations, as one frame of playing.
    Play(String),
    /// Goes back to the start, as one frame of playing.
    Loop,
    /// Runs this many generations beyond those already asked for.
    Step(String),
    /// Goes back one generation.
    StepBack,
    /// Goes to a generation, or with a leading sign that far from this one.
    GoTo(String),
    /// Goes this far along the timeline, from 0 to 1.
    Scrub(f64),
    /// Goes back to the last edit of the cells, or else to the start.
    Reset,
}

impl Seek {
    pub(in crate::page::life) fn is_playing(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Loop)
    }
}

/// A run that is under way.
pub(super) struct Advance {
    pub from: BigUint,
    pub to: BigUint,
    /// Whether it runs to the generation at which a stored document was saved.
    is_restoring: bool,
}

impl Viewer {
    /// Whether there is a generation still to be reached.
    pub fn is_busy(&self) -> bool {
        self.advance.is_some()
    }

    /// Runs toward the generation asked for, until it is reached or `should_pause` says so. An error ends the run.
    pub fn work(&mut self, should_pause: impl FnMut() -> bool) -> Result<()> {
        self.work_freeing(should_pause, || false)
    }

    /// When memory runs out, `free` may release some, and says whether it did.
    pub(in crate::page::life) fn work_freeing(
        &mut self,
        should_pause: impl FnMut() -> bool,
        free: impl FnOnce() -> bool,
    ) -> Result<()> {
        let Some(advance) = &self.advance else { return Ok(()) };
        let before = self.universe.generation().clone();
        let outcome = self.universe.advance_toward(&advance.to, should_pause);
        if *self.universe.generation() != before {
            self.invalidate();
            self.timeline.extend_to(self.universe.generation());
        }
        match outcome {
            Ok(false) => {}
            Ok(true) => {
                self.timeline.record_arrival(&self.universe);
                self.advance = None;
            }
            Err(UniverseError::OutOfMemory { .. }) if self.timeline.drop_cache() || free() => {}
            Err(error) => {
                self.pause();
                return Err(error.into());
            }
        }
        Ok(())
    }

    /// The generation that is being run to, or else the present one.
    pub(in crate::page::life) fn destination(&self) -> &BigUint {
        self.advance.as_ref().map_or(self.universe.generation(), |advance| &advance.to)
    }

    pub(in crate::page::life) fn pause(&mut self) {
        self.is_playing = false;
        self.advance = None;
    }

    /// The generation that a step counts from. Quick presses add up, so it is the destination, except while playing.
    fn origin(&self) -> &BigUint {
        if self.is_playing { self.universe.generation() } else { self.destination() }
    }

    /// The keyframe that Reset goes to: the last edit of the cells before the destination.
    pub(in crate::page::life) fn reset_keyframe(&self) -> Option<&Keyframe> {
        self.timeline.cell_edits().rfind(|edit| edit.generation() < self.destination())
    }

    /// The generation that a move leads to, or `None` if there is nothing to do.
    pub(in crate::page::life) fn target(&self, seek: &Seek) -> Result<Option<BigUint>> {
        let (now, start) = (self.universe.generation(), self.timeline.first().generation());
        Ok(match seek {
            Seek::Play(_) if self.is_busy() => None,
            Seek::Play(count) => Some(now + parse_count(count)?),
            Seek::Loop => Some(start.clone()),
            Seek::Step(count) => Some(self.origin() + parse_count(count)?),
            Seek::StepBack => (self.origin() > start).then(|| self.origin() - 1u8),
            Seek::Reset => self.reset_keyframe().map(|edit| edit.generation().clone()),
            Seek::Scrub(fraction) => {
                let parts = (fraction.clamp(0.0, 1.0) * f64::from(SCRUB_BITS).exp2()).round();
                let length = self.timeline.end() - start;
                Some(start + ((length * parts as u64 + (1u64 << (SCRUB_BITS - 1))) >> SCRUB_BITS))
            }
            Seek::GoTo(text) => {
                let text = text.trim();
                let to = match (text.strip_prefix('+'), text.strip_prefix(['-', '−'])) {
                    (Some(count), _) => Some(now + parse_count(count)?),
                    (_, Some(count)) => {
                        Some(parse_count(count)?).filter(|it| it <= now).map(|it| now - it)
                    }
                    _ => Some(parse_count(text)?),
                };
                let to = to.filter(|to| to >= start);
                Some(to.ok_or_else(|| PageError::BeforeStart(start.clone()))?)
            }
        })
    }

    pub(in crate::page::life) fn seek(&mut self, seek: &Seek, to: BigUint) {
        self.is_playing = seek.is_playing();
        self.start_advance(to, false);
    }

    pub(in crate::page::life) fn restore_generation(&mut self, to: BigUint) {
        if to != *self.universe.generation() {
            self.start_advance(to, true);
        }
    }

    /// The generation of a stored document, while it is being run to.
    pub(in crate::page::life) fn restoring(&self) -> Option<&BigUint> {
        self.advance.as_ref().filter(|advance| advance.is_restoring).map(|advance| &advance.to)
    }

    fn start_advance(&mut self, to: BigUint, is_restoring: bool) {
        let (keyframe, now) = (self.timeline.before(&to), self.universe.generation());
        if to < *now || keyframe.generation() > now {
            self.show(self.with_present_metadata(keyframe));
        }
        let from = self.universe.generation().clone();
        self.advance = Some(Advance { from, to, is_restoring });
    }

    /// A keyframe's cells with the present name and comments, which belong to the whole timeline.
    pub(in crate::page::life) fn with_present_metadata(&self, keyframe: &Keyframe) -> Universe {
        let mut universe = Universe::clone(&keyframe.universe);
        universe.metadata_mut().clone_from(self.universe.metadata());
        universe
    }
}
