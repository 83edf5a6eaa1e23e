//! What a rule's states are called, and how they are drawn.

use std::sync::Arc;

pub(super) type Rgb = [u8; 3];

/// The background that the authors of rule files choose their colours for, unless they name one.
pub(super) const DARK_GREY: Rgb = [48; 3];

/// The sides that icons usually have.
const SIDES: [usize; 3] = [7, 15, 31];

/// A square picture of a state, for cells that are drawn large.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    pub(super) side: usize,
    /// Row by row. Black is the background.
    pub(super) pixels: Arc<[Rgb]>,
    /// Whether its pixels are shades of the state's own colour.
    pub(super) is_tinted: bool,
}

impl Icon {
    /// Its width and its height, in pixels.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The red, green and blue of a pixel, for a state of this `colour` on this `background`.
    ///
    /// # Panics
    /// If the pixel is outside the icon.
    pub fn pixel(&self, x: usize, y: usize, colour: [u8; 3], background: [u8; 3]) -> [u8; 3] {
        match self.pixels[y * self.side..][..self.side][x] {
            [0, 0, 0] => background,
            [shade, ..] if self.is_tinted => blend(background, colour, shade.into(), 255),
            pixel => pixel,
        }
    }

    /// An icon in each of the usual sizes, of the shape where `covers(x, y)` is true. Both run from -1 to 1.
    pub(super) fn sizes_of(covers: impl Fn(f32, f32) -> bool) -> Vec<Self> {
        let draw = |side: usize| {
            let place = |index: usize| (2 * index + 1) as f32 / side as f32 - 1.0;
            let is_covered = |index| covers(place(index % side), place(index / side));
            let pixels = (0..side * side).map(|index| [255 * u8::from(is_covered(index)); 3]);
            Self { side, pixels: pixels.collect(), is_tinted: true }
        };
        SIDES.map(draw).into()
    }
}

pub(super) fn circle(x: f32, y: f32) -> bool {
    x * x + y * y <= 0.9
}

pub(super) fn diamond(x: f32, y: f32) -> bool {
    x.abs() + y.abs() <= 0.95
}

/// Icons of an arrow that points along `(dx, dy)`.
pub(super) fn arrows((dx, dy): (i8, i8)) -> Vec<Icon> {
    let (dx, dy) = (f32::from(dx), f32::from(dy));
    Icon::sizes_of(|x, y| {
        let (ahead, aside) = (x * dx + y * dy, (x * dy - y * dx).abs());
        if ahead < -0.01 { aside < 0.22 } else { ahead + aside <= 0.9 }
    })
}

/// The colour that lies `part / whole` of the way from one to the other.
pub(super) fn blend(from: Rgb, to: Rgb, part: usize, whole: usize) -> Rgb {
    std::array::from_fn(|channel| {
        let (from, to) = (usize::from(from[channel]), usize::from(to[channel]));
        ((from * (whole - part) + to * part + whole / 2) / whole) as u8
    })
}

/// One state's name, colour and icons. Whatever is missing comes from the rule's family, or else from the theme.
#[derive(Clone, Default)]
pub(super) struct Look {
    pub name: Option<String>,
    pub colour: Option<Rgb>,
    /// One for each size.
    pub icons: Vec<Icon>,
}

impl Look {
    pub fn new(name: impl Into<String>, colour: Rgb, icons: Vec<Icon>) -> Self {
        Self { name: Some(name.into()), colour: Some(colour), icons }
    }

    /// The largest icon that fits in `side` pixels, or else the smallest.
    pub fn icon(&self, side: usize) -> Option<&Icon> {
        let fitting = self.icons.iter().filter(|icon| icon.side <= side);
        fitting.max_by_key(|icon| icon.side).or(self.icons.iter().min_by_key(|icon| icon.side))
    }
}
