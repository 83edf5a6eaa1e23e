//! The arena's colours, the same on the page, in a GIF and in the terminal.

use super::rules::MAX_PLAYERS;

/// Red, green and blue by owner: grey for nobody's cells, then players 1 to 4.
///
/// The players' colours are from Okabe and Ito's palette, which stays distinct under the common
/// kinds of colour blindness. All are light enough to read on black, and to carry black text.
pub const OWNER_COLOURS: [[u8; 3]; MAX_PLAYERS + 1] = [
    [0x80, 0x86, 0x90],
    [0x56, 0xb4, 0xe9],
    [0xe6, 0x9f, 0x00],
    [0x00, 0x9e, 0x73],
    [0xcc, 0x79, 0xa7],
];

/// The background of a cell under a process, whose text is then black.
pub(crate) fn occupied_colour(owner: u8) -> [u8; 3] {
    match OWNER_COLOURS.get(usize::from(owner)) {
        Some(&colour) if owner != 0 => colour,
        _ => [0xff; 3],
    }
}

/// The colours of an owner's cells, as red, green and blue.
#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub(crate) struct OwnerColours {
    pub text: [u8; 3],
    /// The background: faint, but enough to show territory at a glance.
    pub ground: [u8; 3],
    /// The background of a cell that a process is on, where the text is black.
    pub occupied: [u8; 3],
}

const EMPTY_GROUND: [u8; 3] = [0x0b, 0x0d, 0x11];

impl OwnerColours {
    /// The colours of unowned cells, then those of players 1 to 4.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).zip(OWNER_COLOURS).map(|(owner, colour)| {
            let (text, ground) = match owner {
                // Empty memory is most of the arena, so it is dimmer than the players' cells.
                0 => (colour.map(|channel| channel / 5 * 3), EMPTY_GROUND),
                _ => (colour, colour.map(|channel| channel / 5 + 6)),
            };
            Self { text, ground, occupied: occupied_colour(owner) }
        })
    }
}
