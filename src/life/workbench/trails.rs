//! The marks that cells leave when they die. They fade by generations shown, not by the clock, so that a paused
//! page is still.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::life::Window;

/// Where and when a picture was taken.
pub(super) struct Exposure {
    pub window: Window,
    pub run: u32,
    pub generation: BigUint,
}

#[derive(Default)]
pub(super) struct Trails {
    last: Option<Exposure>,
    /// The last picture, trails included.
    picture: Vec<u8>,
}

/// Along one axis: how many samples two windows share, and the first of those in the old and in the new.
fn overlap(old: (&BigInt, u32), new: (&BigInt, u32)) -> Option<[usize; 3]> {
    let shift = i64::from((new.0 - old.0).to_i32()?);
    let (first, end) = (shift.max(0), i64::from(old.1).min(shift + i64::from(new.1)));
    (first < end).then(|| [end - first, first, first - shift].map(|count| count as usize))
}

impl Trails {
    /// Raises each live sample by `length`. A sample that has just died gets `length`, and one less in each later step.
    pub fn add(&mut self, samples: &mut [u8], length: u8, now: Exposure) {
        for sample in &mut *samples {
            *sample = if *sample == 0 { 0 } else { sample.saturating_add(length) };
        }
        let last = self.last.take().filter(|last| {
            (last.run, last.window.scale) == (now.run, now.window.scale)
                && last.generation <= now.generation
        });
        match last {
            Some(last) if last.generation < now.generation => {
                self.carry_over(&last.window, &now.window, samples, |old| {
                    old.saturating_sub(1).min(length)
                });
            }
            // Without a step, what was alive has been erased, and leaves nothing.
            Some(last) => {
                self.carry_over(&last.window, &now.window, samples, |old| {
                    if old > length { 0 } else { old }
                });
            }
            None => {}
        }
        (*samples).clone_into(&mut self.picture);
        self.last = Some(now);
    }

    /// Keeps the trails on their cells while the camera moves.
    fn carry_over(&self, old: &Window, new: &Window, samples: &mut [u8], fade: impl Fn(u8) -> u8) {
        let across = overlap((&old.left, old.width), (&new.left, new.width));
        let down = overlap((&old.top, old.height), (&new.top, new.height));
        let Some(([width, old_left, new_left], [height, old_top, new_top])) = across.zip(down)
        else {
            return;
        };
        let old_rows = self.picture.chunks(old.width as usize).skip(old_top);
        let new_rows = samples.chunks_mut(new.width as usize).skip(new_top);
        for (old, new) in old_rows.zip(new_rows).take(height) {
            for (&old, new) in old[old_left..][..width].iter().zip(&mut new[new_left..][..width]) {
                // A live sample is above any trail.
                *new = fade(old).max(*new);
            }
        }
    }
}
