//! One frame of a film: the arena, the cycle and each player's territory.

use crate::animation::Colour;
use crate::corewar::palette::OwnerColours;
use crate::corewar::rules::{MAX_PLAYERS, MEM_SIZE};
use crate::corewar::vm::Battle;

const COLUMNS: usize = 64;
const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 7;
pub(super) const WIDTH: usize = COLUMNS * CELL_WIDTH;
const ARENA_HEIGHT: usize = MEM_SIZE / COLUMNS * CELL_HEIGHT;
/// Under the arena are the cycle, and a bar of each player's territory.
pub(super) const HEIGHT: usize = ARENA_HEIGHT + 11;
const FOOTER_TOP: usize = ARENA_HEIGHT + 3;
const BAR_LEFT: usize = 32;

const DIGIT_WIDTH: usize = 3;
const DIGIT_HEIGHT: usize = 5;
/// Glyphs of 3 by 5 pixels for the hexadecimal digits. Each octal digit is one row.
const DIGITS: [u16; 16] = [
    0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644,
];

// The palette has black, then three groups of colours, each indexed by owner.
const BLACK: u8 = 0;
const OWNERS: u8 = MAX_PLAYERS as u8 + 1;
const TEXT: u8 = 1;
const GROUND: u8 = TEXT + OWNERS;
const OCCUPIED: u8 = GROUND + OWNERS;

pub(super) fn palette() -> Vec<Colour> {
    let mut colours = vec![[0; 3]];
    colours.extend(OwnerColours::all().map(|owner| owner.text));
    colours.extend(OwnerColours::all().map(|owner| owner.ground));
    colours.extend(OwnerColours::all().map(|owner| owner.occupied));
    colours
}

/// Indices into the [`palette`], row by row.
pub(super) struct Picture(Vec<u8>);

impl Picture {
    pub fn new() -> Self {
        Self(vec![BLACK; WIDTH * HEIGHT])
    }

    pub fn pixels(&self) -> &[u8] {
        &self.0
    }

    pub fn draw(&mut self, battle: &Battle) {
        for (address, cell) in battle.snapshot().cells.iter().enumerate() {
            let (x, y) = (address % COLUMNS * CELL_WIDTH, address / COLUMNS * CELL_HEIGHT);
            let (ground, text) = match cell.occupied {
                true => (OCCUPIED + cell.owner, BLACK),
                false => (GROUND + cell.owner, TEXT + cell.owner),
            };
            self.fill(x, y, CELL_WIDTH, CELL_HEIGHT, ground);
            self.write(x + 1, y + 1, [cell.byte >> 4, cell.byte & 15], text);
        }

        self.fill(0, ARENA_HEIGHT, WIDTH, HEIGHT - ARENA_HEIGHT, BLACK);
        let cycle = battle.cycle().to_string();
        self.write(1, FOOTER_TOP, cycle.bytes().map(|digit| digit - b'0'), OCCUPIED);
        let mut x = BAR_LEFT;
        for (owner, cells) in (1..).zip(battle.territory()) {
            let width = cells as usize * (WIDTH - BAR_LEFT) / MEM_SIZE;
            self.fill(x, FOOTER_TOP, width, DIGIT_HEIGHT, TEXT + owner);
            x += width;
        }
    }

    fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: u8) {
        for row in y..y + height {
            self.0[row * WIDTH + x..][..width].fill(colour);
        }
    }

    fn write(&mut self, x: usize, y: usize, digits: impl IntoIterator<Item = u8>, colour: u8) {
        const PIXELS: usize = DIGIT_WIDTH * DIGIT_HEIGHT;
        for (x, digit) in (x..).step_by(DIGIT_WIDTH + 1).zip(digits) {
            let is_set =
                |pixel: &usize| DIGITS[usize::from(digit)] >> (PIXELS - 1 - pixel) & 1 == 1;
            for pixel in (0..PIXELS).filter(is_set) {
                self.0[(y + pixel / DIGIT_WIDTH) * WIDTH + x + pixel % DIGIT_WIDTH] = colour;
            }
        }
    }
}
