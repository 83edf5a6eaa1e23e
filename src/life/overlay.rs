//! Merges one picture into the next, so that trails stay on their cells while a window moves.

/// Gives each sample of `new` that was also in `old` the value `merge(old, new)`. A picture is its samples, row by
/// row, and its width. The corner of `new` lies `(dx, dy)` samples from that of `old`.
pub(crate) fn overlay(
    (old, old_width): (&[u8], usize),
    (new, new_width): (&mut [u8], usize),
    (dx, dy): (isize, isize),
    merge: impl Fn(u8, u8) -> u8,
) {
    let [(old_left, new_left), (old_top, new_top)] =
        [dx, dy].map(|shift| (shift.max(0).unsigned_abs(), shift.min(0).unsigned_abs()));
    if old_left >= old_width || new_left >= new_width {
        return;
    }
    let old_rows = old.chunks_exact(old_width).skip(old_top);
    for (old, new) in old_rows.zip(new.chunks_exact_mut(new_width).skip(new_top)) {
        for (&old, new) in old[old_left..].iter().zip(&mut new[new_left..]) {
            *new = merge(old, *new);
        }
    }
}
