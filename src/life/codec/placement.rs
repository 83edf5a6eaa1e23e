//! Where a file's cells go.

use num_bigint::BigInt;
use num_traits::Euclid;

use crate::life::{Grid, Rect, Universe, UniverseError};

/// Where the top left of a picture of this size goes, when the file gives no position.
pub(super) fn place(grid: Option<Grid>, width: u64, height: u64) -> (i64, i64) {
    let fits =
        |length: u64, side: Option<u32>| (1..=side.unwrap_or(u32::MAX).into()).contains(&length);
    if grid.is_some_and(|grid| fits(width, grid.width()) && fits(height, grid.height())) {
        (-((width / 2) as i64), -((height / 2) as i64))
    } else {
        corner_of(grid)
    }
}

/// The grid's top left cell; 0 along an unbounded axis.
pub(super) fn corner_of(grid: Option<Grid>) -> (i64, i64) {
    let start = |range: Option<std::ops::Range<i64>>| range.map_or(0, |range| range.start);
    grid.map_or((0, 0), |grid| (start(grid.columns()), start(grid.rows())))
}

pub(crate) fn is_inside(universe: &Universe, grid: Grid) -> bool {
    universe.bounds().is_none_or(|bounds| grid.clip(bounds.clone()) == bounds)
}

/// Wraps every cell onto a torus the size of `grid`.
///
/// The pattern is repeatedly folded by moving its far half onto its near half, so no cell is ever listed.
pub(crate) fn wrapped_onto(mut universe: Universe, grid: Grid) -> Result<Universe, UniverseError> {
    for (is_across, range) in [(true, grid.columns()), (false, grid.rows())] {
        let Some(range) = range else { continue };
        let side = BigInt::from(range.end - range.start);
        let turn_of = |position: &BigInt| (position - range.start).div_euclid(&side);
        while let Some(bounds) = universe.bounds() {
            let Rect { left, top, right, bottom } = &bounds;
            let (low, high) = if is_across { (left, right) } else { (top, bottom) };
            let (first, last) = (turn_of(low), turn_of(high));
            let back = |part: &Universe, turns: &BigInt| {
                let shift = -turns * &side;
                let (dx, dy) = if is_across { (shift, 0.into()) } else { (0.into(), shift) };
                part.translated(&dx, &dy)
            };
            if first == last {
                universe = back(&universe, &first)?;
                break;
            }
            let half: BigInt = (last - &first + 1) / 2;
            let cut = (first + &half) * &side + range.start;
            let mut far = bounds.clone();
            *(if is_across { &mut far.left } else { &mut far.top }) = cut;
            universe =
                universe.filled(&far, 0)?.overlaid(&back(&universe.cropped(&far)?, &half)?)?;
        }
    }
    Ok(universe)
}
