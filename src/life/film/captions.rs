//! What is drawn around and over a picture: margins up to an exact size, the generation, and a script's labels.

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::palette::index_of;
use super::pixel_grid::PixelGrid;
use super::{Colour, GifStyle};
use crate::life::script::{Annotation, Script};
use crate::life::{Rect, Universe};

/// The side of a letter, in the font's own pixels.
const LETTER: i64 = 8;
/// The CSS font size that matches the bitmap font at scale 1.
const FONT_SIZE: f64 = 14.0;
const MAX_SCALE: f64 = 8.0;
/// The generation's text grows by one scale step for this many pixels of the frame's shorter side.
const PIXELS_PER_SCALE: usize = 300;

pub(super) struct Captions {
    shows_generation: bool,
    /// The script's labels and arrows, each with its palette index.
    annotations: Vec<(Annotation, u8)>,
    track: (f64, f64),
    ink: u8,
    canvas: Canvas,
}

impl Captions {
    /// `None` if the style asks for none. Their colours are added to `palette`.
    pub(super) fn new(
        universe: &Universe,
        style: &GifStyle,
        grid: &PixelGrid,
        palette: &mut Vec<Colour>,
    ) -> Option<Self> {
        let script = if style.labels { Script::of_universe(universe) } else { Script::default() };
        if style.size.is_none() && !style.generation && script.annotations.is_empty() {
            return None;
        }
        let is_dark = palette[0].iter().map(|&it| u32::from(it)).sum::<u32>() < 384;
        let ink = index_of([if is_dark { 255 } else { 0 }; 3], palette);
        let coloured = |annotation: Annotation| {
            let own = annotation.colour.as_deref().and_then(|it| csscolorparser::parse(it).ok());
            let own = own
                .map(|it| it.to_rgba8())
                .map(|[red, green, blue, _]| index_of([red, green, blue], palette));
            (annotation, own.unwrap_or(ink))
        };
        let annotations = script.annotations.into_iter().map(coloured).collect();
        let (width, height) = grid.size();
        let canvas =
            Canvas { width: width as usize, pixels: vec![0; width as usize * height as usize] };
        let track = script.track.unwrap_or_default();
        Some(Self { shows_generation: style.generation, annotations, track, ink, canvas })
    }

    /// The whole frame for a `picture` of `region`.
    pub(super) fn draw(
        &mut self,
        picture: &[u8],
        grid: &PixelGrid,
        region: &Rect,
        universe: &Universe,
    ) -> &[u8] {
        let (canvas, (left, top)) = (&mut self.canvas, grid.margins());
        canvas.pixels.fill(0);
        let lines = canvas.pixels.chunks_exact_mut(canvas.width).skip(top);
        for (line, row) in lines.zip(picture.chunks_exact(grid.picture_size().0)) {
            line[left..][..row.len()].copy_from_slice(row);
        }
        let float = |number: &BigInt| number.to_f64().unwrap_or(f64::MAX);
        let now = universe.clock().to_f64().unwrap_or(f64::MAX);
        for (annotation, colour) in &self.annotations {
            let (first, last, fade) = annotation.time.unwrap_or((0.0, f64::INFINITY, 0.0));
            let has_faded = fade > 0.0 && now == last;
            if !(first..=last).contains(&now) || has_faded || annotation.opacity <= 0.0 {
                continue;
            }
            let carried = if annotation.follows_camera { now } else { 0.0 };
            let pixel = |(x, y): (f64, f64)| {
                let x = x + annotation.velocity.0 * (now - first) + self.track.0 * carried;
                let y = y + annotation.velocity.1 * (now - first) + self.track.1 * carried;
                grid.middle_of(x - float(&region.left), y - float(&region.top))
            };
            let size = annotation.size
                * if annotation.has_fixed_size { 1.0 } else { grid.zoom() / annotation.zoom };
            let at = pixel(annotation.at);
            if let Some(to) = annotation.to {
                canvas.arrow(at, pixel(to), size.clamp(1.0, MAX_SCALE), *colour);
            } else {
                let scale = (size / FONT_SIZE).round().clamp(1.0, MAX_SCALE) as i64;
                canvas.label(&annotation.text, at, scale, *colour);
            }
        }
        if self.shows_generation {
            let scale = (canvas.width.min(canvas.height()) / PIXELS_PER_SCALE + 1) as i64;
            let corner = (2 * scale, canvas.height() as i64 - (LETTER + 2) * scale);
            canvas.text(&universe.generation().to_string(), corner, scale, self.ink);
        }
        &self.canvas.pixels
    }
}

struct Canvas {
    width: usize,
    pixels: Vec<u8>,
}

impl Canvas {
    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn square(&mut self, (x, y): (i64, i64), side: i64, colour: u8) {
        let within = |start: i64, length: usize| {
            start.clamp(0, length as i64) as usize..(start + side).clamp(0, length as i64) as usize
        };
        for row in within(y, self.height()) {
            self.pixels[row * self.width..][within(x, self.width)].fill(colour);
        }
    }

    /// Draws one line of text, outlined in the background colour so that it can be read over cells.
    fn text(&mut self, text: &str, (left, top): (i64, i64), scale: i64, colour: u8) {
        let starts = (left..self.width as i64 + scale).step_by((LETTER * scale) as usize);
        let letters: Vec<_> =
            starts.zip(text.chars()).filter(|it| it.0 > -2 * LETTER * scale).collect();
        for (edge, colour) in [(scale, 0), (0, colour)] {
            for &(left, letter) in &letters {
                let known =
                    BASIC_FONTS.get(letter).or(LATIN_FONTS.get(letter)).or(GREEK_FONTS.get(letter));
                let rows = known.or(BASIC_FONTS.get('?')).unwrap_or_default();
                let dots = (0..LETTER * LETTER).map(|it| (it % LETTER, it / LETTER));
                for (x, y) in dots.filter(|&(x, y)| rows[y as usize] >> x & 1 == 1) {
                    let corner = (left + x * scale - edge, top + y * scale - edge);
                    self.square(corner, scale + 2 * edge, colour);
                }
            }
        }
    }

    /// Draws lines of text centred on a point.
    fn label(&mut self, text: &str, (x, y): (f64, f64), scale: i64, colour: u8) {
        let (x, y, pitch) = (i64::from(x as i32), i64::from(y as i32), (LETTER + 2) * scale);
        let top = y - text.lines().count() as i64 * pitch / 2 + scale;
        let tops = (top..self.height() as i64 + scale).step_by(pitch as usize);
        for (top, line) in tops.zip(text.lines()) {
            let left = x - line.chars().count() as i64 * LETTER * scale / 2;
            self.text(line, (left, top), scale, colour);
        }
    }

    fn arrow(&mut self, from: (f64, f64), to: (f64, f64), width: f64, colour: u8) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let along = ((from.0 - to.0) / length, (from.1 - to.1) / length);
        let head = (length / 3.0).min(4.0 * width + 6.0);
        // An arrow can be very long, so only its part nearest to the canvas is drawn.
        let (reach, nearest) =
            ((self.width + self.height()) as f64, -to.0 * along.0 - to.1 * along.1);
        for (slant, length) in [(0.0, length), (0.5, head), (-0.5, head)] {
            let start = if slant == 0.0 { (nearest - reach).max(0.0) } else { 0.0 };
            let distances = (0..2 * reach as usize).map(|step| start + step as f64);
            for distance in distances.take_while(|&it| it <= length) {
                let x = to.0 + distance * (along.0 - slant * along.1);
                let y = to.1 + distance * (along.1 + slant * along.0);
                let corner = |it: f64| i64::from((it - width / 2.0).round() as i32);
                self.square((corner(x), corner(y)), width as i64, colour);
            }
        }
    }
}
