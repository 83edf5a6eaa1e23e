//! A battle as a GIF, in the page's colours.

mod picture;

use std::ops::RangeInclusive;

use picture::{HEIGHT, Picture, WIDTH, palette};

use super::vm::Battle;
pub use crate::animation::GifError;
use crate::animation::{Encoder, check_size};

/// The last frame is shown long enough to be read before the GIF loops.
const LAST_FRAME_MS: f64 = 2000.0;

/// Which cycles to film.
#[derive(Clone, Debug, PartialEq)]
pub struct GifOptions {
    /// The cycles of the first and the last frame. Both are clamped to the battle's length.
    pub cycles: RangeInclusive<u32>,
    /// Frames, evenly spaced. There are fewer if there are not as many cycles.
    pub frames: u32,
    /// How long a frame is shown.
    pub delay_ms: f64,
}

/// Records a battle as a GIF. The battle must not be past the first frame's cycle. After each frame, `progress` is
/// called with the number of frames done and the total.
pub fn film(
    mut battle: Battle,
    options: &GifOptions,
    mut progress: impl FnMut(u32, u32),
) -> Result<Vec<u8>, GifError> {
    check_size(WIDTH as u64, HEIGHT as u64, options.frames.into())?;
    battle.run_until(*options.cycles.start(), &mut ());
    let mut ahead = battle.clone();
    ahead.run_until(*options.cycles.end(), &mut ());
    let (first, span) = (battle.cycle(), ahead.cycle() - battle.cycle());
    drop(ahead);

    let frames = options.frames.min(span + 1);
    let mut encoder = Encoder::new(Vec::new(), WIDTH as u32, HEIGHT as u32, &palette())?;
    let mut picture = Picture::new();
    for done in 1..=frames {
        let before_end = u64::from(span) * u64::from(frames - done) / u64::from(frames.max(2) - 1);
        battle.run_until(first + span - before_end as u32, &mut ());
        picture.draw(&battle);
        let delay =
            if done == frames { options.delay_ms.max(LAST_FRAME_MS) } else { options.delay_ms };
        encoder.push(picture.pixels(), delay)?;
        progress(done, frames);
    }
    encoder.finish()
}
