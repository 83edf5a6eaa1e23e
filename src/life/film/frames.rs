//! The pictures of a film, one at a time.

use std::ops::Range;
use std::task::Poll;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::layout::Layout;
use super::sampler::Sampler;
use super::{Colour, FilmError, Look, Take, moved, progress};
use crate::life::Universe;
use crate::life::overlay::overlay;

/// One of a GIF's 256 colours is kept for transparency.
const COLOURS_WITH_TRAIL: usize = 255;

/// The pictures of a film, unencoded, as a preview needs them.
pub struct Frames {
    universe: Universe,
    take: Take,
    layout: Layout,
    keep_lone_cells: bool,
    palette: Vec<Colour>,
    /// The part of the palette that trails use.
    trail: Range<usize>,
    /// The number of the picture being made, and its generation.
    index: u64,
    generation: BigUint,
    /// Pictures made but not shown, so that a loop begins with the trails that it ends with.
    rehearsals: u64,
    /// The rows of this picture that have been read so far.
    samples: Vec<u8>,
    last_samples: Vec<u8>,
    pixels: Vec<u8>,
}

impl Frames {
    /// Gets ready, without running the universe.
    ///
    /// # Errors
    /// If the take or the look makes no sense, or the film is too large for a GIF.
    pub fn new(universe: &Universe, take: &Take, look: &Look) -> Result<Self, FilmError> {
        let layout = Layout::new(take, look)?;
        let mut palette = state_colours(&look.palette, universe.rule().states().into());
        let states = palette.len();
        palette.extend(look.trail.iter().take(COLOURS_WITH_TRAIL.saturating_sub(states)));
        let trail = states..palette.len();
        Ok(Self {
            universe: universe.clone(),
            take: take.clone(),
            layout,
            keep_lone_cells: look.keep_lone_cells,
            palette,
            index: 0,
            generation: universe.generation() + &take.lead_in,
            rehearsals: if take.drift.is_some() { trail.len() as u64 } else { 0 },
            trail,
            samples: Vec::new(),
            last_samples: Vec::new(),
            pixels: Vec::new(),
        })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.layout.size()
    }

    /// The colours that pixels stand for.
    pub fn palette(&self) -> &[Colour] {
        &self.palette
    }

    /// The next picture, as palette indices row by row, or `None` after the last.
    ///
    /// # Errors
    /// If the engine runs out of memory or room.
    pub fn next_frame(
        &mut self,
        mut should_pause: impl FnMut() -> bool,
    ) -> Result<Poll<Option<&[u8]>>, FilmError> {
        while self.index < u64::from(self.take.frames) + self.rehearsals {
            if !self.universe.advance_toward(&self.generation, &mut should_pause)?
                || !self.sample(&mut should_pause)?
            {
                return Ok(Poll::Pending);
            }
            self.add_trails();
            std::mem::swap(&mut self.samples, &mut self.last_samples);
            self.samples.clear();
            self.index += 1;
            self.generation += &self.take.step;
            if self.index > self.rehearsals {
                return Ok(Poll::Ready(Some(
                    self.layout.draw(&self.last_samples, &mut self.pixels),
                )));
            }
        }
        Ok(Poll::Ready(None))
    }

    /// How far the region has moved by a picture.
    fn offset(&self, index: u64) -> (BigInt, BigInt) {
        progress(self.take.drift.unwrap_or_default(), index, self.take.frames.into())
    }

    /// Goes on reading the picture, and says whether it is complete.
    fn sample(&mut self, mut should_pause: impl FnMut() -> bool) -> Result<bool, FilmError> {
        let sampler = Sampler {
            universe: &self.universe,
            region: &moved(&self.take.region, &self.offset(self.index)),
            layout: &self.layout,
            keep_lone_cells: self.keep_lone_cells,
        };
        loop {
            sampler.extend(&mut self.samples)?;
            if self.samples.len() == self.layout.columns * self.layout.rows {
                return Ok(true);
            }
            if should_pause() {
                return Ok(false);
            }
        }
    }

    /// Gives each dead sample the trail colour after the one that it had in the last picture.
    fn add_trails(&mut self) {
        if self.trail.is_empty() || self.index == 0 {
            return;
        }
        let (now, before) = (self.offset(self.index), self.offset(self.index - 1));
        let block = BigInt::from(self.layout.block.clone());
        let samples = |cells: BigInt| (cells / &block).to_isize().unwrap_or(isize::MAX);
        let shift = (samples(now.0 - before.0), samples(now.1 - before.1));
        let fade = |last: u8, sample: u8| {
            let next = self.trail.start.max(usize::from(last) + 1);
            if sample == 0 && last > 0 && self.trail.contains(&next) { next as u8 } else { sample }
        };
        let columns = self.layout.columns;
        overlay((&self.last_samples, columns), (&mut self.samples, columns), shift, fade);
    }
}

fn state_colours(given: &[Colour], states: usize) -> Vec<Colour> {
    let (dead, alive) = (given[0], given[1]);
    let faded = |state: usize| {
        let (age, life) = (state - 1, states - 1);
        [0, 1, 2].map(|channel| {
            let (from, to) = (usize::from(alive[channel]), usize::from(dead[channel]));
            ((from * (life - age) + to * age) / life) as u8
        })
    };
    (0..states).map(|state| given.get(state).copied().unwrap_or_else(|| faded(state))).collect()
}
