//! Draws samples as squares, hexagons or triangles, or as their icons.

use std::ops::{Range, RangeInclusive};

use super::palette::index_of;
use super::pixel_grid::{MIN_SHAPED_ZOOM, PixelGrid};
use super::{Colour, GifStyle};
use crate::life::{Rule, Tiling};

/// The zooms at which icons are drawn. The smallest have 7 pixels to a side.
const ICON_ZOOMS: RangeInclusive<usize> = 7..=512;

/// How a cell is drawn in its box.
pub(super) struct Sprites {
    /// The columns of pixels that a cell covers in each row: for an even sum of its coordinates, and for an odd one.
    outlines: [Vec<Range<usize>>; 2],
    /// The pixels of each state that has an icon, row by row.
    icons: Vec<Option<Vec<u8>>>,
    grid_lines: Option<u8>,
}

impl Sprites {
    /// Adds the colours of the `rule`'s icons to `palette`, which starts with those of its states.
    pub(super) fn new(
        grid: &PixelGrid,
        rule: &Rule,
        style: &GifStyle,
        palette: &mut Vec<Colour>,
    ) -> Self {
        let ((width, height), down) = (grid.cell_size(), grid.pitch.1);
        // The pixels left out on each side of a row that is `from_point` below the tip of a point `slope` rows tall.
        let inset = |from_point: usize, slope: usize| {
            (width * (2 * slope).saturating_sub(2 * from_point + 1) + 2 * slope) / (4 * slope)
        };
        let outline = |is_odd: bool| {
            let rows = (0..height).map(|y| match grid.shape() {
                Tiling::Square => 0,
                Tiling::Hexagonal if y < down => inset(y, height - down),
                // The lower edges cover exactly the pixels that the next row's upper edges leave out.
                Tiling::Hexagonal => (width / 2).saturating_sub(inset(y - down, height - down)),
                Tiling::Triangular if is_odd => inset(y, height),
                Tiling::Triangular => width / 2 - inset(y, height),
            });
            rows.map(|inset| inset..width - inset).collect()
        };
        let grid_lines = (style.grid_lines && grid.pitch.0 >= MIN_SHAPED_ZOOM).then(|| {
            let faint =
                |it: usize| ((4 * u16::from(palette[0][it]) + u16::from(palette[1][it])) / 5) as u8;
            index_of([0, 1, 2].map(faint), palette)
        });
        let rule = Some(rule).filter(|_| {
            !style.squares && grid.tiling != Tiling::Triangular && ICON_ZOOMS.contains(&width)
        });
        let mut icon = |state: u16| {
            let icon = rule?.icon(state as u8, width)?;
            let (side, colour, background) = (icon.side(), palette[usize::from(state)], palette[0]);
            let own = (0..side * side)
                .map(|it| index_of(icon.pixel(it % side, it / side, colour, background), palette));
            let own: Vec<u8> = own.collect();
            let scaled = |it: usize, length: usize| (2 * it + 1) * side / (2 * length);
            let pixel = |it| own[scaled(it / width, height) * side + scaled(it % width, width)];
            Some((0..width * height).map(pixel).collect())
        };
        let icons = (0..rule.map_or(0, Rule::states)).map(&mut icon).collect();
        Self { outlines: [false, true].map(outline), icons, grid_lines }
    }

    /// The picture of `samples`. It is drawn in `pixels`, unless each sample is already one pixel. `is_odd` is whether
    /// the first cell's coordinates have an odd sum.
    pub(super) fn draw<'a>(
        &self,
        grid: &PixelGrid,
        samples: &'a [u8],
        is_odd: bool,
        pixels: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        if grid.pitch == (1, 1) && grid.tiling == Tiling::Square {
            return samples;
        }
        let (width, height) = grid.picture_size();
        pixels.clear();
        pixels.resize(width * height, 0);
        for (row, samples) in samples.chunks_exact(grid.columns).enumerate() {
            let start = row * grid.pitch.1 * width + grid.indent(row) as usize;
            for (column, &sample) in
                samples.iter().enumerate().filter(|it| *it.1 != 0 || self.grid_lines.is_some())
            {
                let outline = &self.outlines[(column + row + usize::from(is_odd)) % 2];
                let lines = pixels[start + column * grid.pitch.0..].chunks_mut(width);
                let icon = self.icons.get(usize::from(sample)).and_then(Option::as_ref);
                for (y, (line, columns)) in lines.zip(outline).enumerate() {
                    let mut columns = columns.clone();
                    if let Some(colour) = self.grid_lines {
                        // Grid lines are drawn on each cell's right and lower edges.
                        line[columns.clone()].fill(colour);
                        let below = outline.get(y + 1).unwrap_or(&(0..0));
                        let start = columns.start.max(below.start);
                        columns = start..columns.end.saturating_sub(1).min(below.end).max(start);
                    }
                    let line = &mut line[columns.clone()];
                    match icon {
                        Some(icon) => {
                            line.copy_from_slice(&icon[y * grid.pitch.0..][columns.clone()])
                        }
                        None => line.fill(sample),
                    }
                }
            }
        }
        pixels
    }
}
