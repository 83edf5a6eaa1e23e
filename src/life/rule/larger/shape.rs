//! Larger than Life's neighbourhoods, which follow the `N` of a rule.

use crate::life::geometry::offsets_within;
use crate::life::rule::family::Tiling;

/// Whether a shape of range `r` has the cell at `(x, y)`, where neither is beyond its reach.
type Contains = fn(i64, i64, i64) -> bool;

const NAMED: [(char, Tiling, Contains); 14] = [
    ('M', Tiling::Square, |_, _, _| true),
    ('N', Tiling::Square, |r, x, y| x.abs() + y.abs() <= r),
    ('C', Tiling::Square, |r, x, y| x * x + y * y <= r * r + r),
    ('2', Tiling::Square, |r, x, y| x * x + y * y <= r * r),
    ('B', Tiling::Square, |_, x, y| (x + y) % 2 != 0),
    ('D', Tiling::Square, |_, x, y| (x + y) % 2 == 0),
    ('+', Tiling::Square, |_, x, y| x == 0 || y == 0),
    ('X', Tiling::Square, |_, x, y| x.abs() == y.abs()),
    ('*', Tiling::Square, |_, x, y| x == 0 || y == 0 || x.abs() == y.abs()),
    ('#', Tiling::Square, |_, x, y| x.abs() == 1 || y.abs() == 1),
    ('H', Tiling::Hexagonal, |r, x, y| (x - y).abs() <= r),
    ('A', Tiling::Hexagonal, |_, x, y| x == 0 || y == 0 || x == y),
    ('3', Tiling::Hexagonal, |_, x, y| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)),
    ('L', Tiling::Triangular, |r, x, y| x.abs() <= if y < 0 { 2 * r + 1 + y } else { 2 * r - y }),
];

#[derive(Clone)]
enum Weights {
    Named(Contains),
    Gaussian,
    /// Row by row.
    Listed(Vec<i8>),
}

#[derive(Clone)]
pub(super) struct Shape {
    range: i64,
    pub tiling: Tiling,
    weights: Weights,
    /// Whether the shape gives the centre's weight. Otherwise the notation's `M` says whether a cell counts itself.
    pub weighs_centre: bool,
}

impl Shape {
    /// Reads what follows the `N`, in upper case.
    pub fn parse(text: &str, range: i64) -> Result<Self, String> {
        let mut letters = text.chars();
        let (kind, data) = (letters.next(), letters.as_str());
        let (digits, tiling) = match (data.strip_suffix('H'), data.strip_suffix('L')) {
            (Some(digits), _) => (digits, Tiling::Hexagonal),
            (_, Some(digits)) => (digits, Tiling::Triangular),
            _ => (data, Tiling::Square),
        };
        let cells = (2 * range as usize + 1).pow(2);
        let (tiling, weights) = match (kind, NAMED.iter().find(|named| Some(named.0) == kind)) {
            (_, Some(&(_, tiling, contains))) if data.is_empty() => {
                (tiling, Weights::Named(contains))
            }
            (Some('G'), _) if data.is_empty() => (Tiling::Square, Weights::Gaussian),
            (Some('@'), _) => (tiling, Weights::Listed(parse_mask(digits, cells)?)),
            (Some('W'), _) => (tiling, Weights::Listed(parse_weights(digits, cells)?)),
            _ => {
                let names: String = NAMED.iter().flat_map(|named| [named.0, ' ']).collect();
                return Err(format!(
                    "N is followed by one of {names}G, or by @ or W and their digits"
                ));
            }
        };
        Ok(Self { range, tiling, weights, weighs_centre: matches!(kind, Some('G' | 'W')) })
    }

    /// How far it reaches to the side, and up and down. A row of triangles has twice as many cells.
    pub fn reach(&self) -> (i64, i64) {
        let is_wide =
            self.tiling == Tiling::Triangular && matches!(self.weights, Weights::Named(_));
        (self.range << u8::from(is_wide), self.range)
    }

    pub fn weight(&self, x: i64, y: i64) -> i64 {
        let r = self.range;
        match &self.weights {
            _ if x.abs() > self.reach().0 || y.abs() > r => 0,
            Weights::Named(contains) => contains(r, x, y).into(),
            Weights::Gaussian => (r + 1 - x.abs()) * (r + 1 - y.abs()),
            Weights::Listed(weights) => weights[((y + r) * (2 * r + 1) + x + r) as usize].into(),
        }
    }

    pub fn weights(&self) -> impl Iterator<Item = i64> {
        offsets_within(self.reach()).map(|(x, y)| self.weight(x, y))
    }
}

pub(super) fn hex_digits(text: &str) -> Result<Vec<u8>, String> {
    let digit = |letter: char| match letter.to_digit(16) {
        Some(digit) => Ok(digit as u8),
        None => Err(format!("{letter:?} is not a hexadecimal digit")),
    };
    text.chars().map(digit).collect()
}

/// A bit for each cell but the centre.
fn parse_mask(text: &str, cells: usize) -> Result<Vec<i8>, String> {
    let digits = hex_digits(text)?;
    if digits.len() != cells / 4 {
        return Err(format!("at this range N@ takes {} digits, not {}", cells / 4, digits.len()));
    }
    let bits = digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8));
    let mut weights: Vec<i8> = bits.collect();
    weights.insert(cells / 2, 0);
    Ok(weights)
}

/// One or two digits for each cell, whose highest bit is the sign.
fn parse_weights(text: &str, cells: usize) -> Result<Vec<i8>, String> {
    let digits = hex_digits(text)?;
    let (count, doubled) = (digits.len(), 2 * cells);
    if count != cells && count != doubled {
        return Err(format!("at this range NW takes {cells} or {doubled} digits, not {count}"));
    }
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit) as i8;
        if digits[0] < 8 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}
