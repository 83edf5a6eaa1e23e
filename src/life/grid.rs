//! Bounded grids, and how their edges are joined.

use std::fmt;
use std::ops::Range;

use super::error::RuleError;
use super::geometry::Rect;

/// The longest side that a bounded grid can have.
pub(crate) const MAX_SIDE: u32 = 2_000_000_000;
const TOO_LARGE: &str = "a side of a grid is at most 2,000,000,000 cells";

/// A bounded grid: its size, and how its edges are joined. It is written after a rule, as in
/// `B3/S23:T30,20`. The top left cell is (-⌊width / 2⌋, -⌊height / 2⌋).
///
/// ```
/// use zeroplayer::life::{Grid, Rule};
///
/// let rule = Rule::default().with_grid(Some(Grid::torus(30, 20)?));
/// assert_eq!(rule.to_string(), "B3/S23:T30,20");
/// # Ok::<(), zeroplayer::life::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// 0 stands for unbounded, here and in `height`, but never in both.
    width: u32,
    height: u32,
    topology: Topology,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topology {
    Plane,
    /// At most one shift is non-zero, and it is smaller than its side.
    Torus {
        shift_x: i32,
        shift_y: i32,
    },
    /// Either x is mirrored across the top and bottom edges, or y across the other two.
    Klein {
        mirrors_x: bool,
        shifted: bool,
    },
    CrossSurface,
    Sphere,
}

impl Grid {
    /// A grid whose opposite edges are joined. A side of 0 is unbounded, which makes a tube.
    ///
    /// # Errors
    /// If both sides are 0, or one is longer than 2,000,000,000.
    pub fn torus(width: u32, height: u32) -> Result<Self, RuleError> {
        Self::checked(width, height, Topology::Torus { shift_x: 0, shift_y: 0 })
    }

    /// A grid with dead cells all around it. A side of 0 is unbounded, which makes a strip.
    ///
    /// # Errors
    /// If both sides are 0, or one is longer than 2,000,000,000.
    pub fn plane(width: u32, height: u32) -> Result<Self, RuleError> {
        Self::checked(width, height, Topology::Plane)
    }

    pub(crate) fn checked(width: u32, height: u32, topology: Topology) -> Result<Self, RuleError> {
        let grid = Self { width, height, topology };
        match width.max(height) {
            0 => Err(RuleError::new(grid, "a bounded grid needs a side longer than 0")),
            1..=MAX_SIDE => Ok(grid),
            _ => Err(RuleError::new(grid, TOO_LARGE)),
        }
    }

    /// The number of columns, or `None` if there is no end to them.
    pub fn width(&self) -> Option<u32> {
        (self.width > 0).then_some(self.width)
    }

    /// The number of rows, or `None` if there is no end to them.
    pub fn height(&self) -> Option<u32> {
        (self.height > 0).then_some(self.height)
    }

    /// The x coordinates inside the grid.
    pub(crate) fn columns(&self) -> Option<Range<i64>> {
        self.width().map(centred)
    }

    /// The y coordinates inside the grid.
    pub(crate) fn rows(&self) -> Option<Range<i64>> {
        self.height().map(centred)
    }

    /// The part of `area` that is inside the grid.
    pub(crate) fn clip(&self, mut area: Rect) -> Rect {
        if let Some(columns) = self.columns() {
            (area.left, area.right) =
                (area.left.max(columns.start.into()), area.right.min((columns.end - 1).into()));
        }
        if let Some(rows) = self.rows() {
            (area.top, area.bottom) =
                (area.top.max(rows.start.into()), area.bottom.min((rows.end - 1).into()));
        }
        area
    }

    /// Whether the cell is inside the grid.
    pub(crate) fn contains(&self, x: i64, y: i64) -> bool {
        self.columns().is_none_or(|columns| columns.contains(&x))
            && self.rows().is_none_or(|rows| rows.contains(&y))
    }

    pub(crate) fn topology(&self) -> Topology {
        self.topology
    }

    /// Whether it is a torus or a tube with no shift, on which all positions are equivalent.
    pub(crate) fn is_plain_torus(&self) -> bool {
        self.topology == Topology::Torus { shift_x: 0, shift_y: 0 }
    }

    pub(crate) fn is_sphere(&self) -> bool {
        self.topology == Topology::Sphere
    }

    /// The cell that a position just outside the grid wraps to, or `None` if it is always dead. A position inside is
    /// returned as it is.
    #[inline]
    pub(crate) fn wrap(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (x, y) = (x + width / 2, y + height / 2);
        let (past_x, past_y) = (overshoot(x, width), overshoot(y, height));
        let (x, y) = match self.topology {
            _ if past_x == 0 && past_y == 0 => (x, y),
            Topology::Plane => return None,
            Topology::Torus { shift_x, shift_y } => {
                (x + past_y * i64::from(shift_x), y + past_x * i64::from(shift_y))
            }
            Topology::Klein { mirrors_x: true, shifted } if past_y != 0 => {
                (width - 1 - i64::from(shifted) - x, y)
            }
            Topology::Klein { mirrors_x: false, shifted } if past_x != 0 => {
                (x, height - 1 - i64::from(shifted) - y)
            }
            Topology::Klein { .. } => (x, y),
            Topology::CrossSurface | Topology::Sphere if past_x != 0 && past_y != 0 => {
                (x.clamp(0, width - 1), y.clamp(0, height - 1))
            }
            Topology::CrossSurface if past_y != 0 => (width - 1 - x, y),
            Topology::CrossSurface => (x, height - 1 - y),
            Topology::Sphere => (y.clamp(0, width - 1), x.clamp(0, height - 1)),
        };
        Some((reduce(x, width) - width / 2, reduce(y, height) - height / 2))
    }

    /// Reads what follows a rule's colon, in lower case. `t0,0` is the unbounded plane: `None`.
    pub(super) fn parse(text: &str) -> Result<Option<Self>, &'static str> {
        let mut characters = text.chars();
        let letter = characters.next();
        if !matches!(letter, Some('p' | 't' | 'k' | 'c' | 's')) {
            return Err("a grid starts with P, T, K, C or S, as in :T30,20");
        }
        let (across, down) = match characters.as_str().split_once(',') {
            Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
            None => {
                let across = Side::parse(characters.as_str())?;
                (across, Side { length: across.length, twisted: false, shift: 0 })
            }
        };
        let is_open = across.length == 0 || down.length == 0;
        let is_shifted = across.shift != 0 || down.shift != 0;
        let topology = match letter {
            Some('k' | 'c' | 's') if is_open => {
                return Err("only a plane or a torus can have a side of 0");
            }
            Some('k') => Self::klein(across, down)?,
            _ if across.twisted || down.twisted => {
                return Err("only a Klein bottle (K) has a twisted side (*)");
            }
            Some('t') if is_open && is_shifted => return Err("a tube cannot be shifted"),
            Some('t') if across.shift != 0 && down.shift != 0 => {
                return Err("a torus can be shifted along one axis only");
            }
            Some('t') => Topology::Torus { shift_x: across.net_shift(), shift_y: down.net_shift() },
            _ if is_shifted => return Err("only a torus or a Klein bottle can be shifted"),
            Some('s') if across.length != down.length => return Err("a sphere is square"),
            Some('s') => Topology::Sphere,
            Some('c') => Topology::CrossSurface,
            _ => Topology::Plane,
        };
        let (width, height) = (across.length, down.length);
        Ok((width > 0 || height > 0).then_some(Self { width, height, topology }))
    }

    fn klein(across: Side, down: Side) -> Result<Topology, &'static str> {
        let (twisted, straight) = if across.twisted { (across, down) } else { (down, across) };
        if straight.twisted {
            return Err("a Klein bottle has one twisted side; with two, use C");
        }
        if straight.shift != 0 {
            return Err("a Klein bottle's shift goes on its twisted side (*)");
        }
        let shifted = twisted.net_shift() != 0 && twisted.length.is_multiple_of(2);
        Ok(Topology::Klein { mirrors_x: across.twisted, shifted })
    }
}

/// The notation that follows a rule's colon, such as `T30,20`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, topology } = *self;
        match topology {
            Topology::Plane => write!(f, "P{width},{height}"),
            Topology::Torus { shift_x: 0, shift_y: 0 } => write!(f, "T{width},{height}"),
            Topology::Torus { shift_x, shift_y: 0 } => write!(f, "T{width}{shift_x:+},{height}"),
            Topology::Torus { shift_y, .. } => write!(f, "T{width},{height}{shift_y:+}"),
            Topology::Klein { mirrors_x, shifted } => {
                let twist = if shifted { "*+1" } else { "*" };
                let (across, down) = if mirrors_x { (twist, "") } else { ("", twist) };
                write!(f, "K{width}{across},{height}{down}")
            }
            Topology::CrossSurface => write!(f, "C{width},{height}"),
            Topology::Sphere => write!(f, "S{width}"),
        }
    }
}

/// One of the two sizes in a grid's notation, such as `30`, `30*` or `30+5`.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i32,
}

impl Side {
    fn parse(text: &str) -> Result<Self, &'static str> {
        const MALFORMED: &str = "write a grid's size as in :T30,20";
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        if digits.is_empty() {
            return Err(MALFORMED);
        }
        let length = digits.parse().ok().filter(|&length| length <= MAX_SIDE);
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        Ok(Self {
            length: length.ok_or(TOO_LARGE)?,
            twisted: shift.len() < rest.len(),
            shift: if shift.is_empty() { 0 } else { shift.parse().map_err(|_| MALFORMED)? },
        })
    }

    /// The shift modulo the side's length.
    fn net_shift(self) -> i32 {
        self.shift.checked_rem(self.length as i32).unwrap_or(0)
    }
}

fn centred(length: u32) -> Range<i64> {
    let length = i64::from(length);
    -(length / 2)..length - length / 2
}

/// -1 before the start of a side, 1 past its end, and 0 along it.
#[inline]
fn overshoot(position: i64, length: i64) -> i64 {
    if length == 0 { 0 } else { i64::from(position >= length) - i64::from(position < 0) }
}

#[inline]
fn reduce(position: i64, length: i64) -> i64 {
    let nearer = position - overshoot(position, length) * length;
    if overshoot(nearer, length) == 0 { nearer } else { nearer.rem_euclid(length) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_and_corners_are_joined_as_in_golly() {
        // Counted from the top left: above, below, left, right, and the top left corner.
        let outside = [(1, -1), (1, 4), (-1, 1), (4, 1), (-1, -1)];
        for (text, inside) in [
            ("t4,4", [(1, 3), (1, 0), (3, 1), (0, 1), (3, 3)]),
            ("t4+1,4", [(0, 3), (2, 0), (3, 1), (0, 1), (2, 3)]),
            ("t4,4-3", [(1, 3), (1, 0), (3, 0), (0, 2), (3, 2)]),
            ("k4*,4", [(2, 3), (2, 0), (3, 1), (0, 1), (0, 3)]),
            ("k4,4*+1", [(1, 3), (1, 0), (3, 1), (0, 1), (3, 3)]),
            ("c4,4", [(2, 3), (2, 0), (3, 2), (0, 2), (0, 0)]),
            ("s4", [(0, 1), (3, 1), (1, 0), (1, 3), (0, 0)]),
        ] {
            let grid = Grid::parse(text).unwrap().unwrap();
            let wrapped = outside.map(|(x, y)| grid.wrap(x - 2, y - 2));
            assert_eq!(wrapped, inside.map(|(x, y)| Some((x - 2, y - 2))), "{text}");
        }
        let strip = Grid::plane(0, 4).unwrap();
        assert_eq!((strip.wrap(99, 1), strip.wrap(99, 2)), (Some((99, 1)), None));
    }
}
