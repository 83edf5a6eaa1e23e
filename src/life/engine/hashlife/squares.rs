//! What every way of stepping shares: how a node is cut into squares, and what it costs and saves.

use crate::life::store::{Id, Quad};
use crate::life::tree::inner;

/// The estimated nanoseconds for a node above the base.
pub(super) const NODE_WORK: u64 = 280;

/// The worth of a memo hit at this height above the base. Higher memos save more work, but keep larger trees alive.
#[inline(always)]
pub(super) fn saving(height: u32) -> u8 {
    1 << (2 * height.min(2))
}

/// The five squares that lie across the seams between four: north, west, centre, east and south.
#[inline(always)]
pub(super) fn straddling([nw, ne, sw, se]: [Quad; 4]) -> [Quad; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        inner([nw, ne, sw, se]),
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}

/// The four 2x2 squares in a 3x3 one.
#[inline(always)]
pub(super) fn overlapping([a, b, c, d, e, f, g, h, i]: [Id; 9]) -> [Quad; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}
