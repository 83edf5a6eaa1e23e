//! Rectangles that reach over the joined edges of a bounded grid. Such a rectangle is cut into pieces, and each is
//! moved and mirrored onto the grid as a spaceship that crossed the edge would be.

use num_bigint::{BigInt, BigUint};

use crate::life::{Grid, PasteMode, Rect, Rule, Topology, Transform, Universe};
use crate::page::life::Result;
use crate::page::life::position::{self, Position};

/// The most edge crossings for one rectangle. Pieces that are still off the grid after that are dropped.
const MAX_CROSSINGS: usize = 1024;

#[derive(Clone)]
enum Step {
    Reflect(Transform),
    Move(Position),
}

/// Where [`Universe::transformed`] takes the cells of `area`.
pub(super) fn reflected(area: Rect, transform: Transform) -> Rect {
    let [dx, dy] = [transform.flips_x, transform.flips_y].map(BigInt::from);
    area.turned(transform).moved(&-dx, &-dy)
}

impl Step {
    fn area(&self, area: Rect) -> Rect {
        match self {
            Self::Reflect(transform) => reflected(area, *transform),
            Self::Move(by) => area.moved(&by.x, &by.y),
        }
    }

    fn cells(&self, cells: &Universe) -> Result<Universe> {
        Ok(match self {
            Self::Reflect(transform) => cells.transformed(*transform)?,
            Self::Move(by) => cells.translated(&by.x, &by.y)?,
        })
    }

    fn inverse(&self) -> Step {
        match self {
            Self::Reflect(transform) => Self::Reflect(transform.inverse()),
            Self::Move(by) => Self::Move(Position::default().minus(by)),
        }
    }
}

/// A part of a rectangle, and the moves and reflections that have brought it to `area`.
pub(super) struct Piece {
    pub area: Rect,
    steps: Vec<Step>,
}

impl Piece {
    fn then(mut self, step: Step) -> Piece {
        self.area = step.area(self.area);
        match (self.steps.last_mut(), step) {
            (Some(Step::Move(so_far)), Step::Move(by)) => *so_far = so_far.plus(&by),
            (_, step) => self.steps.push(step),
        }
        self
    }

    fn source(&self) -> Rect {
        self.steps.iter().rev().fold(self.area.clone(), |area, step| step.inverse().area(area))
    }
}

/// The steps that bring cells onto the grid from beyond its top or bottom edge (`is_row`), or else its left or right
/// one. `sign` is -1 for the top and the left.
fn crossing(grid: Grid, is_row: bool, sign: i64) -> Option<Vec<Step>> {
    let side = |length: Option<u32>| i64::from(length.unwrap_or(0));
    let (width, height) = (side(grid.width()), side(grid.height()));
    let (length, depth) = if is_row { (width, height) } else { (height, width) };
    let slide = |along: i64, across: i64| {
        let (x, y) = if is_row { (along, across) } else { (across, along) };
        Step::Move(Position::default().offset(x, y))
    };
    let (mirror, fold) = if is_row {
        (Transform::FLIP_X, Transform::FLIP_Y)
    } else {
        (Transform::FLIP_Y, Transform::FLIP_X)
    };
    // A flip mirrors about -1/2, but an odd side is centred on 0, so it needs a shift of 1 as well.
    let mirrored = |shift| vec![Step::Reflect(mirror), slide(length % 2 - shift, -sign * depth)];
    Some(match grid.topology() {
        Topology::Plane => return None,
        Topology::Torus { shift_x, shift_y } => {
            vec![slide(sign * i64::from(if is_row { shift_x } else { shift_y }), -sign * depth)]
        }
        Topology::Klein { mirrors_x, shifted } if mirrors_x == is_row => mirrored(shifted.into()),
        Topology::Klein { .. } => vec![slide(0, -sign * depth)],
        Topology::CrossSurface => mirrored(0),
        Topology::Sphere => vec![
            Step::Reflect(fold),
            slide(0, sign * depth + depth % 2),
            Step::Reflect(Transform::TRANSPOSE),
        ],
    })
}

/// The pieces of `area`, each on the rule's grid. Parts beyond an edge that is not joined are left out.
pub(super) fn pieces(rule: &Rule, area: &Rect) -> Vec<Piece> {
    let mut pending = vec![Piece { area: area.clone(), steps: Vec::new() }];
    let Some(grid) = rule.grid() else { return pending };
    let (mut found, mut crossings) = (Vec::new(), 0);
    while let Some(Piece { area, steps }) = pending.pop() {
        let Rect { left, top, right, bottom } = position::grid_across(rule, &area);
        let piece = |edges: [&BigInt; 4]| {
            let [left, top, right, bottom] = edges.map(BigInt::clone);
            let area = Rect { left, top, right, bottom }.intersection(&area)?;
            Some(Piece { area, steps: steps.clone() })
        };
        found.extend(piece([&left, &top, &right, &bottom]));
        for (beyond, is_row, sign) in [
            (piece([&area.left, &area.top, &area.right, &(&top - 1)]), true, -1),
            (piece([&area.left, &(&bottom + 1), &area.right, &area.bottom]), true, 1),
            (piece([&area.left, &top, &(&left - 1), &bottom]), false, -1),
            (piece([&(&right + 1), &top, &area.right, &bottom]), false, 1),
        ] {
            let way = beyond.zip(crossing(grid, is_row, sign));
            if let Some((beyond, steps)) = way.filter(|_| crossings < MAX_CROSSINGS) {
                crossings += 1;
                pending.push(steps.into_iter().fold(beyond, Piece::then));
            }
        }
    }
    found
}

/// The cells of `area` on the unbounded plane. Parts that wrap over an edge are unwrapped, to make one rectangle.
pub(super) fn cut_out(universe: &Universe, area: &Rect) -> Result<Universe> {
    let mut cells = position::unbounded(&universe.cleared())?;
    cells.clear_pastes();
    for piece in pieces(universe.rule(), area) {
        let part = cells.cleared().overlaid(&universe.cropped(&piece.area)?)?;
        let part = piece.steps.iter().rev().try_fold(part, |it, step| step.inverse().cells(&it))?;
        cells = cells.overlaid(&part)?;
    }
    Ok(cells)
}

pub(super) fn clear(universe: &Universe, area: &Rect) -> Result<Universe> {
    let mut pieces = pieces(universe.rule(), area).into_iter();
    Ok(pieces.try_fold(universe.clone(), |rest, piece| rest.filled(&piece.area, 0))?)
}

/// The universe with only the cells of `area`.
pub(super) fn crop(universe: &Universe, area: &Rect) -> Result<Pasted> {
    paste(&universe.cleared(), &cut_out(universe, area)?, area, PasteMode::Or)
}

pub(super) struct Pasted {
    pub universe: Universe,
    /// The pasted cells alone, on the grid.
    pub cells: Universe,
    /// How many fell off the grid, or onto each other.
    pub dropped: BigUint,
}

/// Pastes `cells`, which lie in `area` on the unbounded plane.
pub(super) fn paste(
    under: &Universe,
    cells: &Universe,
    area: &Rect,
    mode: PasteMode,
) -> Result<Pasted> {
    let (mut wrapped, mut covered) = (under.cleared(), under.cleared());
    for piece in pieces(under.rule(), area) {
        let part = cells.cropped(&piece.source())?;
        wrapped =
            wrapped.overlaid(&piece.steps.iter().try_fold(part, |it, step| step.cells(&it))?)?;
        if matches!(mode, PasteMode::Xor | PasteMode::And) {
            covered = covered.overlaid(&under.cropped(&piece.area)?)?;
        }
    }
    let universe = match mode {
        PasteMode::Or => under.overlaid(&wrapped)?,
        PasteMode::Copy => clear(under, area)?.overlaid(&wrapped)?,
        PasteMode::Xor | PasteMode::And => {
            clear(under, area)?.overlaid(&covered.combined(&wrapped, mode)?)?
        }
    };
    let (before, after) = (cells.cell_count(), wrapped.cell_count());
    Ok(Pasted { universe, dropped: &before - after.min(before.clone()), cells: wrapped })
}
