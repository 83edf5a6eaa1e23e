//! How a script's coordinates relate to the cells of its file, by LifeViewer's rules.

use num_bigint::BigInt;

use super::placement::place;
use crate::life::geometry::Point;
use crate::life::script::{Opening, Origins};
use crate::life::{Grid, Rect, Universe, UniverseError};

/// How RLE or a picture has placed its cells. The other formats give each cell its own coordinates.
#[derive(Clone)]
pub(super) struct Layout {
    /// The body's top left cell.
    pub corner: Point,
    /// The size by which it was centred on a grid, unless the file gives its position.
    pub centred: Option<(u64, u64)>,
    /// The width and height of the body, with its dead cells.
    pub rectangle: (u64, u64),
}

impl Layout {
    /// The body's rectangle, if that is the size by which it was placed.
    pub fn area(&self) -> Option<Rect> {
        let (width, height) = self.centred.filter(|&size| size == self.rectangle)?;
        let (left, top) = self.corner.clone();
        (width > 0 && height > 0)
            .then(|| Rect::new(left.clone(), top.clone(), left + width - 1, top + height - 1))
    }
}

/// The origins of a script's coordinates in an RLE file, on this grid and with a body of this size.
pub(super) fn origins(grid: Option<Grid>, (width, height): (u64, u64)) -> Origins {
    let middle = |side: u64| -BigInt::from(if grid.is_some() { side / 2 } else { 0 });
    Origins { pastes: (middle(width), middle(height)), annotations: Point::default() }
}

/// Carries out a script's soup and offset on a file's cells, and returns the origins of its coordinates. The script was
/// written for `own_grid`, and keeps its position relative to the cells if they are read onto another `grid`.
pub(super) fn start(
    opening: &Opening,
    universe: &mut Universe,
    mut layout: Option<Layout>,
    [own_grid, grid]: [Option<Grid>; 2],
) -> Result<Origins, UniverseError> {
    let placed = |grid, (width, height)| -> Point {
        let (x, y) = place(grid, width, height);
        (x.into(), y.into())
    };
    if let Some((soup, size)) = opening.soup(universe.rule())? {
        let position = layout.take().filter(|it| it.centred.is_none()).map(|it| it.corner);
        let centred = position.is_none().then_some(size);
        let corner = position.unwrap_or_else(|| placed(grid, size));
        *universe = universe.cleared().overlaid(&soup.translated(&corner.0, &corner.1)?)?;
        layout = Some(Layout { corner, centred, rectangle: size });
    }
    if own_grid.is_none() || layout.as_ref().is_none_or(|it| it.centred.is_none()) {
        *universe = universe.translated(&opening.offset().0, &opening.offset().1)?;
    }
    let Some(Layout { corner, centred, rectangle }) = layout else { return Ok(Origins::default()) };
    let own_corner = centred.map_or(corner.clone(), |size| placed(own_grid, size));
    let Origins { pastes, annotations } = origins(own_grid, rectangle);
    let moved = |(x, y): Point| (x + &corner.0 - &own_corner.0, y + &corner.1 - &own_corner.1);
    Ok(Origins { pastes: moved(pastes), annotations: moved(annotations) })
}
