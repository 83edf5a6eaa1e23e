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
pub fn occupied_colour(owner: u8) -> [u8; 3] {
    match OWNER_COLOURS.get(usize::from(owner)) {
        Some(&colour) if owner != 0 => colour,
        _ => [0xff; 3],
    }
}
