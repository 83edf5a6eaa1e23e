//! Bit-sliced adders that count neighbours: each binary digit of the counts is one vector.

use std::ops::{BitAnd, BitOr, BitXor};

use super::Vector;

/// Cells side by side, a bit each.
pub(crate) trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
}

impl Word for Vector {}
impl Word for u32 {}

/// A count of up to three, for each cell.
#[derive(Clone, Copy)]
pub(crate) struct Sum<W = Vector> {
    pub ones: W,
    pub twos: W,
}

impl<W: Word> Sum<W> {
    #[inline(always)]
    pub fn of(a: W, b: W) -> Self {
        Sum { ones: a ^ b, twos: a & b }
    }

    /// Adds one more bit to a sum of two.
    #[inline(always)]
    pub fn plus(self, bit: W) -> Self {
        Sum { ones: self.ones ^ bit, twos: self.twos | self.ones & bit }
    }
}

/// The neighbours of a vector of cells. It is always inlined, so whatever a rule does not use is optimised away.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<W = Vector> {
    /// By row, then column: the cells themselves are in the middle.
    pub cells: [[W; 3]; 3],
    /// The eight neighbours, counted in three parts.
    pub sums: [Sum<W>; 3],
}

impl<W: Word> Surroundings<W> {
    /// Takes the rows above, level and below. `row` gives a word's western neighbours, itself and its eastern ones.
    #[inline(always)]
    pub fn of_rows([north, centre, south]: [W; 3], row: impl Fn(W) -> [W; 3]) -> Self {
        let two = Sum::of(north, south);
        let Sum { ones, twos } = two.plus(centre);
        let ([west_ones, _, east_ones], [west_twos, _, east_twos]) = (row(ones), row(twos));
        let sums = [
            Sum { ones: west_ones, twos: west_twos },
            Sum { ones: east_ones, twos: east_twos },
            two,
        ];
        Self { cells: [row(north), row(centre), row(south)], sums }
    }

    /// The binary digits of the count of neighbours, lowest first.
    #[inline(always)]
    pub fn count(self) -> [W; 4] {
        let [a, b, c] = self.sums;
        let ones = Sum::of(a.ones, b.ones).plus(c.ones);
        let twos = Sum::of(a.twos, b.twos).plus(c.twos);
        let carry = twos.ones & ones.twos;
        [ones.ones, twos.ones ^ ones.twos, twos.twos ^ carry, twos.twos & carry]
    }

    /// B3/S23. The count is 2 or 3 when exactly one of the four twos bits is set: an odd number of them, and not three.
    #[inline(always)]
    pub fn life(self) -> W {
        let [a, b, c] = self.sums;
        let ones = Sum::of(a.ones, b.ones).plus(c.ones);
        let (a, b, c, d) = (a.twos, b.twos, c.twos, ones.twos);
        (a ^ b ^ c ^ d) & ((a | b) ^ (c | d)) & (ones.ones | self.cells[1][1])
    }
}
