//! The rule as logic on vectors of cells, 128 at a time. Both engines compute with it and nothing else.
//!
//! Cells come in *strips*. Each lane of a vector holds a row, and the same lane of the next vector holds the row
//! below. So the neighbours to the side are a shift away, those above and below are simply other vectors, and
//! nothing has to cross between lanes.

mod circuit;
mod leaf;
mod synthesis;

use super::rule::Rule;
use circuit::Circuit;

const _: () = assert!(cfg!(target_endian = "little"), "lanes are regrouped by casting");

pub(crate) type Vector = wide::u64x2;

/// The most vectors that a strip can have.
pub(crate) const MAX_STRIP: usize = 32;

/// A vector of cells, and the same moved so that each bit holds its cell's neighbour to one side.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub west: Vector,
    pub centre: Vector,
    pub east: Vector,
}

/// A count of up to three, for each cell.
#[derive(Clone, Copy)]
struct Sum {
    ones: Vector,
    twos: Vector,
}

#[inline(always)]
fn add_two(a: Vector, b: Vector) -> Sum {
    Sum { ones: a ^ b, twos: a & b }
}

impl Sum {
    /// Adds one more bit to a sum of two.
    #[inline(always)]
    fn plus(self, bit: Vector) -> Sum {
        Sum { ones: self.ones ^ bit, twos: self.twos | self.ones & bit }
    }
}

/// The live neighbours of each cell in a vector, row by row.
#[derive(Clone, Copy)]
struct Neighbours {
    above: Sum,
    beside: Sum,
    below: Sum,
}

impl Neighbours {
    #[inline(always)]
    fn ones(self) -> Sum {
        add_two(self.above.ones, self.below.ones).plus(self.beside.ones)
    }

    /// The binary digits of the count, lowest first.
    #[inline(always)]
    fn count(self) -> [Vector; 4] {
        let (ones, twos) =
            (self.ones(), add_two(self.above.twos, self.below.twos).plus(self.beside.twos));
        let carry = twos.ones & ones.twos;
        [ones.ones, twos.ones ^ ones.twos, twos.twos ^ carry, twos.twos & carry]
    }

    /// B3/S23. The count is 2 or 3 when exactly one of its four twos is there: an odd number, and not three.
    #[inline(always)]
    fn life(self, centre: Vector) -> Vector {
        let (ones, a, b, c) = (self.ones(), self.above.twos, self.below.twos, self.beside.twos);
        (a ^ b ^ c ^ ones.twos) & ((a | b) ^ (c | ones.twos)) & (ones.ones | centre)
    }
}

/// Walks down a strip of `N` vectors, summing each row once. `row` also gives the row above the strip, as number 0,
/// and the one below it, as number `N + 1`.
#[inline(always)]
fn walk<const N: usize>(
    row: impl Fn(usize) -> Row,
    mut visit: impl FnMut(usize, Vector, Neighbours),
) {
    let sums = |index| {
        let row = row(index);
        let beside = add_two(row.west, row.east);
        (row.centre, beside, beside.plus(row.centre))
    };
    let (_, _, mut above) = sums(0);
    let mut current = sums(1);
    for index in 0..N {
        let next = sums(index + 2);
        visit(index, current.0, Neighbours { above, beside: current.1, below: next.2 });
        (above, current) = (current.2, next);
    }
}

enum Logic {
    Life,
    Circuit(Circuit),
}

impl Logic {
    /// `lives` takes the nine cells as `Rule::lives` does, and must leave empty space empty.
    fn new(lives: impl Fn(u16) -> bool) -> Self {
        let is_life = |cells: u16| {
            cells.count_ones() == 3 || (cells.count_ones() == 4 && cells & CENTRE != 0)
        };
        if (0..512).all(|cells| lives(cells) == is_life(cells)) {
            Logic::Life
        } else {
            Logic::Circuit(Circuit::new(lives))
        }
    }
}

const CENTRE: u16 = 1 << 4;
const ALL_NINE: u16 = 511;

/// Whether even and odd generations follow different rules, so that equal cells can have different futures.
pub(crate) fn alternates(rule: &Rule) -> bool {
    rule.lives(0) && !rule.lives(ALL_NINE)
}

pub(crate) struct Kernel {
    /// For stepping from even generations, and from odd ones if that differs.
    even: Logic,
    odd: Option<Logic>,
    states: u16,
}

impl Kernel {
    /// Under B0 empty space would light up, so each cell is kept as its difference from the background.
    pub fn new(rule: &Rule) -> Self {
        let inverted = |cells: u16| rule.lives(cells ^ ALL_NINE);
        let (even, odd) = match (rule.lives(0), alternates(rule)) {
            (false, _) => (Logic::new(|cells| rule.lives(cells)), None),
            (true, false) => (Logic::new(|cells| !inverted(cells)), None),
            (true, true) => (Logic::new(|cells| !rule.lives(cells)), Some(Logic::new(inverted))),
        };
        Self { even, odd, states: rule.states() }
    }

    pub fn alternates(&self) -> bool {
        self.odd.is_some()
    }

    pub fn has_dying_states(&self) -> bool {
        self.states > 2
    }

    /// About how many picoseconds a vector takes. The engines are compared by such estimates, not by a clock.
    pub fn cost(&self) -> u64 {
        let logic = match &self.even {
            Logic::Life => 3000,
            Logic::Circuit(circuit) => 4000 + 400 * circuit.len() as u64,
        };
        logic + if self.has_dying_states() { 2000 * u64::from(self.states.ilog2()) } else { 0 }
    }

    /// Tells `visit` which cells of each vector of a strip are born or survive. The rows are as for `walk`.
    #[inline(always)]
    pub fn apply<const N: usize>(
        &self,
        odd: bool,
        row: impl Fn(usize) -> Row,
        mut visit: impl FnMut(usize, Vector),
    ) {
        match self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even) {
            Logic::Life => {
                walk::<N>(row, |index, centre, neighbours| visit(index, neighbours.life(centre)))
            }
            Logic::Circuit(circuit) => {
                circuit
                    .run::<N>(row)
                    .iter()
                    .enumerate()
                    .for_each(|(index, lives)| visit(index, lives.get()));
            }
        }
    }

    /// One generation of a Generations rule. `planes` starts with the cells in state 1, followed by the bits of the
    /// state. `next` has the same shape, and comes with the verdict of `apply` in its first plane.
    #[inline]
    pub fn age<const N: usize>(&self, planes: &[[Vector; N]], next: &mut [[Vector; N]]) {
        let ([alive, bits @ ..], [lives, next_bits @ ..]) = (planes, next) else { return };
        let mut carry = [Vector::default(); N];
        for bit in bits {
            carry.iter_mut().zip(bit).for_each(|(occupied, &bit)| *occupied |= bit);
        }
        // Every cell counts up by one, unless it is empty and stays so, or is alive and survives.
        for i in 0..N {
            lives[i] &= alive[i] | !carry[i];
            carry[i] ^= lives[i];
        }
        for (bit, next_bit) in bits.iter().zip(next_bits.iter_mut()) {
            for i in 0..N {
                next_bit[i] = bit[i] ^ carry[i];
                carry[i] &= bit[i];
            }
        }
        if !self.states.is_power_of_two() {
            // No lesser state has all the bits of the count of states, so those alone show a cell that reached it.
            let mut expired = [!Vector::default(); N];
            for (_, next_bit) in
                next_bits.iter().enumerate().filter(|(bit, _)| self.states >> bit & 1 == 1)
            {
                expired.iter_mut().zip(next_bit).for_each(|(expired, &bit)| *expired &= bit);
            }
            for next_bit in next_bits {
                next_bit.iter_mut().zip(&expired).for_each(|(bit, &expired)| *bit &= !expired);
            }
        }
    }
}

/// Fills in the first of `planes`, the cells in state 1, from the others, which are the bits of the state.
pub(crate) fn find_alive<const N: usize>(planes: &mut [[Vector; N]]) {
    let [alive, lowest, higher @ ..] = planes else { return };
    *alive = std::array::from_fn(|i| higher.iter().fold(lowest[i], |alive, bit| alive & !bit[i]));
}
