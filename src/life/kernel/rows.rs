//! The layout in which most engines hand cells to a rule: three arrays of rows of 32 cells.

use super::Vector;
use super::adders::Surroundings;
use bytemuck::cast;
use wide::u32x4;

/// Visits the first `count` vectors of cells, given the rows above, level and below.
#[inline(always)]
pub(super) fn each_vector(
    [above, level, below]: [&[u32]; 3],
    count: usize,
    mut visit: impl FnMut(usize, Surroundings),
) {
    let (above, level) = (&above.as_chunks::<4>().0[..count], &level.as_chunks::<4>().0[..count]);
    let below = &below.as_chunks::<4>().0[..count];
    let across = |cells: Vector| {
        let cells: u32x4 = cast(cells);
        cast([cells + cells, cells, cells >> 1u32])
    };
    for index in 0..count {
        let rows = [cast(above[index]), cast(level[index]), cast(below[index])];
        visit(index, Surroundings::of_rows(rows, across));
    }
}
