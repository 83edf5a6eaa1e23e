//! Counting neighbours, a bit of the count to a vector.

use super::Vector;

/// A count of up to three, for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub ones: Vector,
    pub twos: Vector,
}

impl Sum {
    #[inline(always)]
    pub fn of(a: Vector, b: Vector) -> Sum {
        Sum { ones: a ^ b, twos: a & b }
    }

    /// Adds one more bit to a sum of two.
    #[inline(always)]
    pub fn plus(self, bit: Vector) -> Sum {
        Sum { ones: self.ones ^ bit, twos: self.twos | self.ones & bit }
    }
}

/// What a rule may ask about a vector of cells. Whatever it does not ask is never computed.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// By row, then column: the cells themselves are in the middle.
    pub cells: [[Vector; 3]; 3],
    /// The eight neighbours, counted in three parts.
    pub sums: [Sum; 3],
}

impl Surroundings {
    /// The binary digits of the count of neighbours, lowest first.
    #[inline(always)]
    pub fn count(self) -> [Vector; 4] {
        let [a, b, c] = self.sums;
        let ones = Sum::of(a.ones, b.ones).plus(c.ones);
        let twos = Sum::of(a.twos, b.twos).plus(c.twos);
        let carry = twos.ones & ones.twos;
        [ones.ones, twos.ones ^ ones.twos, twos.twos ^ carry, twos.twos & carry]
    }

    /// B3/S23. The count is 2 or 3 when exactly one of its four twos is there: an odd number, and not three.
    #[inline(always)]
    pub fn life(self) -> Vector {
        let [a, b, c] = self.sums;
        let ones = Sum::of(a.ones, b.ones).plus(c.ones);
        let (a, b, c, d) = (a.twos, b.twos, c.twos, ones.twos);
        (a ^ b ^ c ^ d) & ((a | b) ^ (c | d)) & (ones.ones | self.cells[1][1])
    }
}

/// Cells in some layout that shows each vector's surroundings.
pub(super) trait Source {
    /// Visits the vectors in order, numbered from 0, and returns how many there are.
    fn each(self, visit: impl FnMut(usize, Surroundings)) -> usize;
}
