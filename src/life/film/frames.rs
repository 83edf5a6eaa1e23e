//! The pictures of a film, one at a time.

use std::ops::Range;
use std::task::Poll;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::captions::Captions;
use super::palette::{MAX_COLOURS, state_colours};
use super::pixel_grid::PixelGrid;
use super::sampler::Sampler;
use super::sprites::Sprites;
use super::sweeper::Sweeper;
use super::{Colour, FilmError, GifOptions, GifStyle, alone, moved, progress};
use crate::life::Universe;
use crate::life::overlay::overlay;

/// The pictures of a film, unencoded, as a preview needs them.
pub struct Frames {
    universe: Universe,
    sweeper: Sweeper,
    options: GifOptions,
    grid: PixelGrid,
    sprites: Sprites,
    captions: Option<Captions>,
    keep_lone_cells: bool,
    palette: Vec<Colour>,
    /// The part of the palette that trails use.
    trail: Range<usize>,
    /// The number of the picture being made, and its generation.
    index: u64,
    generation: BigUint,
    /// How many pictures are made but not shown, so that a loop's first frame already has its trails.
    warm_up: u64,
    /// The rows of this picture that have been read so far.
    samples: Vec<u8>,
    last_samples: Vec<u8>,
    pixels: Vec<u8>,
}

impl Frames {
    /// Sets up the film, without running the universe.
    ///
    /// # Errors
    /// If the options or the style make no sense, or the film is too large for a GIF.
    pub fn new(
        universe: &Universe,
        options: &GifOptions,
        style: &GifStyle,
    ) -> Result<Self, FilmError> {
        let grid = PixelGrid::new(universe.rule(), options, style)?;
        let mut palette = state_colours(&style.palette, universe.rule());
        let states = palette.len();
        palette.extend(style.trail.iter().take(MAX_COLOURS.saturating_sub(states)));
        let trail = states..palette.len();
        let sprites = Sprites::new(&grid, universe.rule(), style, &mut palette);
        let captions = Captions::new(universe, style, &grid, &mut palette);
        Ok(Self {
            universe: match &options.selection {
                Some(selection) => alone(universe, selection)?,
                None => universe.clone(),
            },
            sweeper: Sweeper::default(),
            sprites,
            captions,
            options: options.clone(),
            grid,
            keep_lone_cells: style.keep_lone_cells,
            palette,
            index: 0,
            generation: universe.generation() + &options.lead_in,
            warm_up: if options.drift.is_some() { trail.len() as u64 } else { 0 },
            trail,
            samples: Vec::new(),
            last_samples: Vec::new(),
            pixels: Vec::new(),
        })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.grid.size()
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
        while self.index < u64::from(self.options.frames) + self.warm_up {
            if !self.universe.advance_toward(&self.generation, &mut should_pause)?
                || !self.sample(&mut should_pause)
            {
                return Ok(Poll::Pending);
            }
            self.add_trails();
            std::mem::swap(&mut self.samples, &mut self.last_samples);
            self.samples.clear();
            self.index += 1;
            self.sweeper.after_frame(&self.universe);
            self.generation += &self.options.step;
            if self.index > self.warm_up {
                let region = moved(&self.options.region, &self.offset(self.index - 1));
                let is_odd = (&region.left + &region.top).bit(0);
                let picture =
                    self.sprites.draw(&self.grid, &self.last_samples, is_odd, &mut self.pixels);
                return Ok(Poll::Ready(Some(match &mut self.captions {
                    Some(captions) => captions.draw(picture, &self.grid, &region, &self.universe),
                    None => picture,
                })));
            }
        }
        Ok(Poll::Ready(None))
    }

    /// How far the region has drifted by picture `index`.
    fn offset(&self, index: u64) -> (BigInt, BigInt) {
        progress(self.options.drift.unwrap_or_default(), index, self.options.frames.into())
    }

    /// Samples more rows of the picture, and returns whether it is complete.
    fn sample(&mut self, mut should_pause: impl FnMut() -> bool) -> bool {
        let sampler = Sampler {
            universe: &self.universe,
            region: &moved(&self.options.region, &self.offset(self.index)),
            grid: &self.grid,
            keep_lone_cells: self.keep_lone_cells,
        };
        loop {
            sampler.extend(&mut self.samples);
            if self.samples.len() == self.grid.columns * self.grid.rows {
                return true;
            }
            if should_pause() {
                return false;
            }
        }
    }

    /// Gives each dead sample the trail colour after the one that it had in the last picture.
    fn add_trails(&mut self) {
        if self.trail.is_empty() || self.index == 0 {
            return;
        }
        let (now, before) = (self.offset(self.index), self.offset(self.index - 1));
        let block = BigInt::from(self.grid.block.clone());
        let samples = |cells: BigInt| (cells / &block).to_isize().unwrap_or(isize::MAX);
        let shift = (samples(now.0 - before.0), samples(now.1 - before.1));
        let fade = |last: u8, sample: u8| {
            let next = self.trail.start.max(usize::from(last) + 1);
            if sample == 0 && last > 0 && self.trail.contains(&next) { next as u8 } else { sample }
        };
        let columns = self.grid.columns;
        overlay((&self.last_samples, columns), (&mut self.samples, columns), shift, fade);
    }
}
