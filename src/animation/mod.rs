//! Indexed frames to a looping GIF, for both games.
//!
//! Frames are written as they come, so memory does not grow with their number. Each one after
//! the first holds only the rectangle that changed.

mod delta;

use std::io::{self, Write};

use delta::{Patch, compressed};

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The format stores a side in 16 bits.
const MAX_SIDE: u64 = u16::MAX as u64;
const MAX_FRAME_PIXELS: u64 = 1 << 27;
const MAX_FRAMES: u64 = 1_000_000;
const MAX_TOTAL_PIXELS: u64 = 1 << 36;
const MAX_COLOURS: usize = 256;
/// Browsers treat any shorter delay as 100 ms.
pub(crate) const MIN_DELAY_MS: f64 = 20.0;
/// The format stores a delay in 16 bits, in hundredths of a second.
const MAX_DELAY_MS: f64 = u16::MAX as f64 * 10.0;

/// Why a GIF could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GifError {
    /// There are no pixels or no frames.
    #[error("a GIF needs at least one frame of at least one pixel")]
    Empty,
    /// A side is longer than the format can state.
    #[error(
        "the picture would be more than {MAX_SIDE} pixels across, which a GIF cannot hold; \
         zoom out or choose a smaller region"
    )]
    SideTooLong,
    /// One frame has too many pixels.
    #[error(
        "the picture would be {width} x {height} pixels, and the limit is {MAX_FRAME_PIXELS} \
         pixels a frame; zoom out or choose a smaller region"
    )]
    FrameTooLarge {
        /// In pixels.
        width: u64,
        /// In pixels.
        height: u64,
    },
    /// There are too many frames.
    #[error("the limit is {MAX_FRAMES} frames; take fewer, and more steps in each")]
    TooManyFrames,
    /// All frames together have too many pixels.
    #[error(
        "the frames would have {0} pixels in all, and the limit is {MAX_TOTAL_PIXELS}; \
         take fewer frames, zoom out or choose a smaller region"
    )]
    TooManyPixels(u64),
    /// The palette is empty or too long.
    #[error("a GIF has from 1 to {MAX_COLOURS} colours, not {0}")]
    Palette(usize),
    /// The delay is negative, too long or not a number.
    #[error("the delay must be from 0 to {MAX_DELAY_MS} ms, not {0}")]
    Delay(f64),
    /// The output could not be written.
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl From<gif::EncodingError> for GifError {
    fn from(error: gif::EncodingError) -> Self {
        match error {
            gif::EncodingError::Io(error) => Self::Io(error),
            other => Self::Io(io::Error::other(other)),
        }
    }
}

/// Refuses an animation that is past a limit, before any work is done on it.
pub(crate) fn check_size(width: u64, height: u64, frames: u64) -> Result<(), GifError> {
    if width == 0 || height == 0 || frames == 0 {
        Err(GifError::Empty)
    } else if width.max(height) > MAX_SIDE {
        Err(GifError::SideTooLong)
    } else if width * height > MAX_FRAME_PIXELS {
        Err(GifError::FrameTooLarge { width, height })
    } else if frames > MAX_FRAMES {
        Err(GifError::TooManyFrames)
    } else if width * height * frames > MAX_TOTAL_PIXELS {
        Err(GifError::TooManyPixels(width * height * frames))
    } else {
        Ok(())
    }
}

/// Refuses a delay that the format cannot state.
pub(crate) fn check_delay(delay_ms: f64) -> Result<(), GifError> {
    if (0.0..=MAX_DELAY_MS).contains(&delay_ms) { Ok(()) } else { Err(GifError::Delay(delay_ms)) }
}

/// Writes one looping GIF, a frame at a time.
pub(crate) struct Encoder<W: Write> {
    gif: gif::Encoder<W>,
    width: u16,
    height: u16,
    /// The palette index for transparency: the one after the caller's colours, unless they take all 256.
    transparent: Option<u8>,
    /// What a viewer shows now; empty before the first frame.
    shown: Vec<u8>,
    /// The rounding error in the delays so far, which is carried into the next. It is negative after rounding up.
    carried_microseconds: i64,
}

impl<W: Write> Encoder<W> {
    pub(crate) fn new(
        out: W,
        width: u32,
        height: u32,
        palette: &[Colour],
    ) -> Result<Self, GifError> {
        check_size(width.into(), height.into(), 1)?;
        if !(1..=MAX_COLOURS).contains(&palette.len()) {
            return Err(GifError::Palette(palette.len()));
        }
        let (width, height) = (width as u16, height as u16);
        let transparent = u8::try_from(palette.len()).ok();
        let mut table = palette.concat();
        if transparent.is_some() {
            table.extend(palette[0]);
        }
        let mut gif = gif::Encoder::new(out, width, height, &table)?;
        gif.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { gif, width, height, transparent, shown: Vec::new(), carried_microseconds: 0 })
    }

    /// Adds a frame of palette indices, row by row. A frame that repeats the last is still written.
    pub(crate) fn push(&mut self, pixels: &[u8], delay_ms: f64) -> Result<(), GifError> {
        assert_eq!(pixels.len(), usize::from(self.width) * usize::from(self.height));
        let delay = self.hundredths(delay_ms)?;
        let mut frame = if self.shown.is_empty() {
            compressed(pixels, 0..self.width.into(), 0..self.height.into())
        } else {
            Patch::between(&self.shown, pixels, self.width.into()).compress(self.transparent)
        };
        frame.delay = delay;
        self.gif.write_lzw_pre_encoded_frame(&frame)?;
        pixels.clone_into(&mut self.shown);
        Ok(())
    }

    /// Ends the file and hands back the output, flushed.
    pub(crate) fn finish(self) -> Result<W, GifError> {
        let mut out = self.gif.into_inner()?;
        out.flush()?;
        Ok(out)
    }

    /// Rounds a delay to the format's unit, carrying the difference to the next frame.
    fn hundredths(&mut self, delay_ms: f64) -> Result<u16, GifError> {
        const HUNDREDTH: i64 = 10_000;
        check_delay(delay_ms)?;
        self.carried_microseconds += (delay_ms.max(MIN_DELAY_MS) * 1000.0).round() as i64;
        let hundredths = (self.carried_microseconds + HUNDREDTH / 2) / HUNDREDTH;
        self.carried_microseconds -= hundredths * HUNDREDTH;
        Ok(hundredths as u16)
    }
}
