//! Separates the ash on a [field](super::field) into clusters, by a flood fill over the bits of its tiles.

use super::rows::{Bits, EMPTY, OWN, OWN_COLUMNS, SIDE};
use crate::life::bits::ones;

/// A cell, by its tile's number and by its row and column there.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub tile: usize,
    pub row: usize,
    pub column: usize,
}

/// Calls `visit` with each group of cells that is more than two cells from all others. `around` gives the numbers of
/// the 3x3 tiles round a tile, in reading order.
pub(super) fn each_cluster<'a>(
    tiles: &[Bits],
    around: impl Fn(usize) -> &'a [u32; 9],
    mut visit: impl FnMut(&[Spot]),
) {
    // The cells that no cluster has taken. A tile's borders show its neighbours' cells, some of which may be taken.
    let mut left = vec![EMPTY; tiles.len()];
    let rows: Vec<u32> = tiles.iter().map(Bits::rows_with_cells).collect();
    for tile in (0..tiles.len()).filter(|&tile| rows[tile] != 0) {
        left[tile].gather(|place| &tiles[around(tile)[place] as usize]);
    }
    let mut cluster = Vec::new();
    for (tile, &rows) in rows.iter().enumerate() {
        for row in ones(rows) {
            while left[tile][row] & OWN_COLUMNS != 0 {
                let column = (left[tile][row] & OWN_COLUMNS).trailing_zeros() as usize;
                left[tile][row] ^= 1 << column;
                cluster.clear();
                cluster.push(Spot { tile, row, column });
                flood(&mut cluster, &mut left, &around);
                visit(&cluster);
            }
        }
    }
}

/// Moves cells from `left` to the cluster for as long as any is within two cells of it.
fn flood<'a>(cluster: &mut Vec<Spot>, left: &mut [Bits], around: impl Fn(usize) -> &'a [u32; 9]) {
    let mut next = 0;
    while let Some(&Spot { tile, row, column }) = cluster.get(next) {
        next += 1;
        // The 5x5 cells round it, a byte to each row.
        let (top, first, mut near) = (row - 2, column - 2, 0_u64);
        for (down, cells) in left[tile][top..top + 5].iter_mut().enumerate() {
            near |= u64::from(*cells >> first & 31) << (8 * down);
            *cells &= !(31 << first);
        }
        for bit in ones(near) {
            let (row, column) = (top + bit / 8, first + bit % 8);
            if OWN.contains(&row) && OWN.contains(&column) {
                cluster.push(Spot { tile, row, column });
                continue;
            }
            let ((down, row), (across, column)) = (in_neighbour(row), in_neighbour(column));
            let tile = around(tile)[3 * down + across] as usize;
            if left[tile][row] >> column & 1 == 1 {
                left[tile][row] ^= 1 << column;
                cluster.push(Spot { tile, row, column });
            }
        }
    }
}

/// Which of three tiles side by side owns a row or column of the middle one, and which it is there.
fn in_neighbour(line: usize) -> (usize, usize) {
    let (side, from_first) = (SIDE as usize, line + SIDE as usize - OWN.start);
    (from_first / side, from_first % side + OWN.start)
}
