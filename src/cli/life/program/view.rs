//! Which part of a universe the terminal shows, and at what scale.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::life::{Grid, Rect, Tiling, Universe, Window};

/// The kinds of character that draw dots, from the largest dots to the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Glyphs {
    /// Two characters to a dot.
    Blocks,
    /// The same, with each row one character to the left of the row above.
    Hexagons,
    /// One character to a dot.
    Triangles,
    /// Two dots to a character.
    HalfBlocks,
    /// Eight dots to a character.
    Braille,
}

impl Glyphs {
    fn largest(tiling: Tiling) -> Self {
        match tiling {
            Tiling::Square => Self::Blocks,
            Tiling::Hexagonal => Self::Hexagons,
            Tiling::Triangular => Self::Triangles,
        }
    }

    /// How many dots fit in so many columns and rows of text.
    fn capacity(self, (columns, rows): (u32, u32)) -> (u32, u32) {
        match self {
            Self::Blocks => (columns / 2, rows),
            Self::Hexagons => (columns.saturating_sub(rows - 1) / 2, rows),
            Self::Triangles => (columns, rows),
            Self::HalfBlocks => (columns, rows * 2),
            Self::Braille => (columns * 2, rows * 4),
        }
    }
}

pub(super) struct View {
    pub(super) glyphs: Glyphs,
    pub(super) window: Window,
}

impl View {
    /// The whole of a bounded grid, if it fits in `room` with dots that are easy to see.
    pub(super) fn of_grid(grid: Grid, tiling: Tiling, room: (u32, u32)) -> Option<Self> {
        let (width, height) = (grid.width()?, grid.height()?);
        let glyphs = [Glyphs::largest(tiling), Glyphs::HalfBlocks].into_iter().find(|glyphs| {
            let (across, down) = glyphs.capacity(room);
            width <= across && height <= down
        })?;
        let (left, top) = (grid.columns()?.start.into(), grid.rows()?.start.into());
        Some(Self { glyphs, window: Window { left, top, scale: 0, width, height } })
    }

    /// The closest view that holds every cell. It stays where `previous` was for as long as it
    /// can, since a view that followed a spaceship would show it standing still.
    pub(super) fn of_cells(universe: &Universe, room: (u32, u32), previous: Option<Self>) -> Self {
        let bounds = universe.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0));
        let fits = |glyphs: Glyphs, scale: u32| {
            let (across, down) = glyphs.capacity(room);
            let span = |low: &BigInt, high: &BigInt| (high >> scale) - (low >> scale);
            span(&bounds.left, &bounds.right) < across.into()
                && span(&bounds.top, &bounds.bottom) < down.into()
        };
        let (mut glyphs, mut scale) = (Glyphs::largest(universe.rule().tiling()), 0);
        while !fits(glyphs, scale) {
            match glyphs {
                Glyphs::Blocks | Glyphs::Hexagons | Glyphs::Triangles => {
                    glyphs = Glyphs::HalfBlocks
                }
                Glyphs::HalfBlocks => glyphs = Glyphs::Braille,
                Glyphs::Braille => scale += 1,
            }
        }
        let (across, down) = glyphs.capacity(room);
        let grid = universe.rule().grid();
        let (columns, rows) = grid.map_or((None, None), |grid| (grid.columns(), grid.rows()));
        let (left, width) = centre([&bounds.left, &bounds.right], columns, scale, across);
        let (top, height) = centre([&bounds.top, &bounds.bottom], rows, scale, down);
        let is_still_good = |view: &Self| {
            let (window, area) = (&view.window, view.window.area());
            (view.glyphs, window.scale, window.width, window.height)
                == (glyphs, scale, width, height)
                && (area.left <= bounds.left && bounds.right <= area.right)
                && (area.top <= bounds.top && bounds.bottom <= area.bottom)
        };
        let fresh = Self { glyphs, window: Window { left, top, scale, width, height } };
        previous.filter(is_still_good).unwrap_or(fresh)
    }
}

/// The start and length, in dots, of a span around `low..=high` that stays within `limits`.
fn centre(
    [low, high]: [&BigInt; 2],
    limits: Option<Range<i64>>,
    scale: u32,
    dots: u32,
) -> (BigInt, u32) {
    let start: BigInt = ((low >> scale) + (high >> scale) + 2 - dots) >> 1;
    let Some(limits) = limits else { return (start, dots) };
    let [first, end] = [limits.start, limits.end - 1].map(|limit| BigInt::from(limit) >> scale);
    let end: BigInt = end + 1;
    let dots = (&end - &first).to_u32().map_or(dots, |all| all.min(dots));
    (start.clamp(first, end - dots), dots)
}
