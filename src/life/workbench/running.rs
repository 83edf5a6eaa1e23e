//! Moving through time. An action only names the generation to reach; [`Workbench::work`] gets there in slices.

use num_bigint::BigUint;

use super::history::Change;
use super::{Result, Workbench, WorkbenchError, parse_count};
use crate::life::UniverseError;

/// The timeline's slider is read to one part in `2^this`.
const SCRUB_BITS: u32 = 32;

pub(super) struct Journey {
    pub from: BigUint,
    pub to: BigUint,
}

impl Workbench {
    /// Whether there is a generation still to be reached.
    pub fn is_busy(&self) -> bool {
        self.journey.is_some()
    }

    /// Runs toward the generation asked for, until it is reached or `should_pause` says so. An error ends the run.
    pub fn work(&mut self, should_pause: impl FnMut() -> bool) -> Result<()> {
        let Some(journey) = &self.journey else { return Ok(()) };
        let (universe, timeline) = (&mut self.state.universe, &mut self.state.timeline);
        let before = universe.generation().clone();
        let outcome = universe.advance_toward(&journey.to, should_pause);
        if *universe.generation() != before {
            self.revision = self.revision.wrapping_add(1);
            timeline.extend_to(universe.generation());
        }
        match outcome {
            Ok(false) => {}
            Ok(true) => {
                timeline.record_arrival(universe);
                self.journey = None;
            }
            Err(UniverseError::OutOfMemory { .. }) if timeline.shed() || self.history.shed() => {}
            Err(error) => {
                self.pause();
                return Err(error.into());
            }
        }
        Ok(())
    }

    pub(super) fn limit_memory(&mut self, mebibytes: u32) {
        let bytes = (mebibytes as usize).saturating_mul(1 << 20);
        self.memory_budget = Some(bytes);
        self.state.universe.set_memory_budget(bytes);
    }

    /// The generation that is being run to, or else the present one.
    pub(super) fn destination(&self) -> &BigUint {
        self.journey.as_ref().map_or(self.universe().generation(), |journey| &journey.to)
    }

    pub(super) fn pause(&mut self) {
        self.playing = false;
        self.journey = None;
    }

    /// Lets undo return here. Unlike an edit, a run leaves a paste floating.
    fn depart(&mut self, change: Change) {
        self.interrupt();
        let floating = self.floating.take();
        self.checkpoint(change);
        self.floating = floating;
    }

    fn run_to(&mut self, to: BigUint) {
        let from = self.universe().generation().clone();
        self.state.timeline.branch_at(&from);
        self.journey = Some(Journey { from, to });
    }

    pub(super) fn play(&mut self, generations: BigUint) {
        if self.gesture.is_some() || self.is_busy() {
            return;
        }
        if !self.playing {
            self.depart(Change::Run);
            self.playing = true;
        }
        self.run_to(self.universe().generation() + generations);
    }

    pub(super) fn step(&mut self, generations: BigUint) {
        let from = if self.playing { self.universe().generation() } else { self.destination() };
        let to = from + generations;
        self.depart(Change::Step);
        self.run_to(to);
    }

    /// Goes to a generation of the run as it happened, edits included.
    fn seek(&mut self, change: Change, to: BigUint) {
        self.depart(change);
        let (mark, now) = (self.state.timeline.before(&to), self.universe().generation());
        if to < *now || mark.generation() > now {
            let mut universe = mark.clone();
            universe.metadata_mut().clone_from(self.universe().metadata());
            self.show(universe);
        }
        self.journey = Some(Journey { from: self.universe().generation().clone(), to });
    }

    fn first_generation(&self) -> &BigUint {
        self.state.timeline.start().generation()
    }

    pub(super) fn step_back(&mut self) {
        let from = if self.playing { self.universe().generation() } else { self.destination() };
        if from > self.first_generation() {
            self.seek(Change::Step, from - 1u8);
        }
    }

    pub(super) fn reset(&mut self) {
        if self.destination() != self.first_generation() {
            self.seek(Change::Reset, self.first_generation().clone());
        }
    }

    pub(super) fn scrub(&mut self, fraction: f64) {
        let length = self.state.timeline.end() - self.first_generation();
        let parts = (fraction.clamp(0.0, 1.0) * f64::from(SCRUB_BITS).exp2()).round() as u64;
        let distance = (length * parts + (1u64 << (SCRUB_BITS - 1))) >> SCRUB_BITS;
        self.seek(Change::Scrub, self.first_generation() + distance);
    }

    pub(super) fn go_to(&mut self, text: &str) -> Result<()> {
        let (text, now) = (text.trim(), self.universe().generation());
        let to = match (text.strip_prefix('+'), text.strip_prefix(['-', '−'])) {
            (Some(count), _) => Some(now + parse_count(count)?),
            (_, Some(count)) => {
                Some(parse_count(count)?).filter(|count| count <= now).map(|count| now - count)
            }
            _ => Some(parse_count(text)?),
        };
        let start = self.first_generation();
        let to = to
            .filter(|to| to >= start)
            .ok_or_else(|| WorkbenchError::BeforeStart(start.clone()))?;
        self.seek(Change::Run, to);
        Ok(())
    }
}
