//! Speeds and directions, in Life's usual notation.

use num_integer::Integer;

use super::cells::Shift;

/// Such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`, where c is a cell a generation.
pub(super) fn speed((dx, dy): Shift, period: u64) -> String {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    let common = dx.gcd(&dy).gcd(&period);
    let (major, minor, period) = (dx.max(dy) / common, dx.min(dy) / common, period / common);
    let cells = if major == 1 { String::new() } else { major.to_string() };
    let per = if period == 1 { String::new() } else { format!("/{period}") };
    match minor {
        0 => format!("{cells}c{per} orthogonal"),
        _ if minor == major => format!("{cells}c{per} diagonal"),
        _ => format!("({major},{minor})c{per} oblique"),
    }
}

/// A point of the compass, with north at the top of the screen.
pub(super) fn heading((dx, dy): Shift) -> String {
    let across = if dx > 0 { "east" } else { "west" };
    let down = if dy > 0 { "south" } else { "north" };
    match (dx.abs(), dy.abs()) {
        (_, 0) => across.into(),
        (0, _) => down.into(),
        (x, y) if x == y => format!("{down}-{across}"),
        (x, y) => format!("{}-{down}-{across}", if x > y { across } else { down }),
    }
}
