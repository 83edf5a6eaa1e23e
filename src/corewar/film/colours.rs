//! How a cell is coloured in a picture of the arena, on the page and in a GIF.

use crate::animation::Colour;
use crate::corewar::{OWNER_COLOURS, occupied_colour};

/// The colours of an owner's cells, as red, green and blue.
#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct OwnerColours {
    pub text: [u8; 3],
    /// Faint, but enough to make territory plain from afar.
    pub ground: [u8; 3],
    /// The ground under a process, where the text is black.
    pub occupied: [u8; 3],
}

const EMPTY_GROUND: Colour = [0x0b, 0x0d, 0x11];

impl OwnerColours {
    /// Nobody's, then those of players 1 to 4.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).zip(OWNER_COLOURS).map(|(owner, colour)| {
            let (text, ground) = match owner {
                // Empty memory is most of the arena, and should not outshine the fight.
                0 => (colour.map(|channel| channel / 5 * 3), EMPTY_GROUND),
                _ => (colour, colour.map(|channel| channel / 5 + 6)),
            };
            Self { text, ground, occupied: occupied_colour(owner) }
        })
    }
}
