//! The rule as logic on vectors of cells, 128 at a time. Both engines compute with it and nothing else.
//!
//! Cells come in *strips*. Each lane of a vector holds a row, and the same lane of the next vector holds the row
//! below. So the neighbours to the side are a shift away, those above and below are simply other vectors, and
//! nothing has to cross between lanes.

/// Runs the body for each index of a strip, without a loop. In a wasm loop every address costs an addition, where
/// straight code has it folded into the load.
macro_rules! unrolled {
    ($index:ident => $body:block) => { unrolled!($index, $body, 0 1 2 3 4 5 6 7) };
    ($index:ident, $body:block, $($value:literal)*) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}
pub(crate) use unrolled;

mod circuit;
mod leaf;
mod synthesis;

use super::rule::Rule;
use circuit::Circuit;

const _: () = assert!(cfg!(target_endian = "little"), "lanes are regrouped by casting");

pub(crate) type Vector = wide::u64x2;

/// The vectors of a strip.
pub(crate) type Block = [Vector; 8];

/// The most strips that are computed together.
pub(crate) const MAX_STRIPS: usize = 4;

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

/// A block of cells, with its surroundings.
pub(crate) trait Strip {
    /// Row 0 is the one above the block, and row 9 the one below it.
    fn row(&self, index: usize) -> Row;
}

/// Walks down a strip, summing each row once.
struct Walk {
    above: Sum,
    centre: Vector,
    beside: Sum,
}

impl Walk {
    #[inline(always)]
    fn new(above: Row, first: Row) -> Self {
        let above = add_two(above.west, above.east).plus(above.centre);
        Self { above, centre: first.centre, beside: add_two(first.west, first.east) }
    }

    /// The cells of the current row and their neighbours. The row `below` becomes the current one.
    #[inline(always)]
    fn step(&mut self, below: Row) -> (Vector, Neighbours) {
        let Self { above, centre, beside } = *self;
        *self = Self {
            above: beside.plus(centre),
            centre: below.centre,
            beside: add_two(below.west, below.east),
        };
        (centre, Neighbours { above, beside, below: self.beside.plus(below.centre) })
    }
}

/// Takes the vectors of a strip's next generation, one by one.
pub(crate) trait Sink {
    fn put(&mut self, index: usize, lives: Vector);
}

impl Sink for Block {
    #[inline(always)]
    fn put(&mut self, index: usize, lives: Vector) {
        self[index] = lives;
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
            Logic::Life => 2500,
            Logic::Circuit(circuit) => 3000 + 500 * circuit.len() as u64,
        };
        logic + if self.has_dying_states() { 2000 * u64::from(self.states.ilog2()) } else { 0 }
    }

    fn logic(&self, odd: bool) -> &Logic {
        self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even)
    }

    /// Starts on up to `MAX_STRIPS` strips, which a circuit does best all at once. `finish` has to follow for each.
    #[inline(always)]
    pub fn start<'a, S: Strip + 'a>(&self, odd: bool, strips: impl Iterator<Item = &'a S>) {
        if let Logic::Circuit(circuit) = self.logic(odd) {
            circuit.run(strips);
        }
    }

    /// Tells `sink` which cells of a strip, the one with this `number` in `start`, are born or survive.
    #[inline(always)]
    pub fn finish(&self, odd: bool, number: usize, strip: &impl Strip, sink: &mut impl Sink) {
        match self.logic(odd) {
            Logic::Life => {
                let mut walk = Walk::new(strip.row(0), strip.row(1));
                unrolled!(index => {
                    let (centre, neighbours) = walk.step(strip.row(index + 2));
                    sink.put(index, neighbours.life(centre));
                });
            }
            Logic::Circuit(circuit) => {
                let lives = circuit.output(number);
                unrolled!(index => { sink.put(index, lives[index].get()) });
            }
        }
    }

    /// One generation of a Generations rule. `planes` starts with the cells in state 1, followed by the bits of the
    /// state. `next` has the same shape, and comes with the verdict of `finish` in its first plane.
    #[inline(never)]
    pub fn age<const N: usize>(&self, planes: &[[Vector; N]], next: &mut [[Vector; N]]) {
        let ([alive, bits @ ..], [lives, next_bits @ ..]) = (planes, next) else { return };
        let mut carry = *alive;
        for bit in bits {
            for i in 0..N {
                carry[i] |= bit[i];
            }
        }
        // Every cell counts up by one, unless it is empty and stays so, or is alive and survives.
        for i in 0..N {
            lives[i] &= alive[i] | !carry[i];
            carry[i] ^= lives[i];
        }
        for (bit, next_bit) in bits.iter().zip(next_bits.iter_mut()) {
            for i in 0..N {
                (next_bit[i], carry[i]) = (bit[i] ^ carry[i], bit[i] & carry[i]);
            }
        }
        if !self.states.is_power_of_two() {
            // No lesser state has all the bits of the count of states, so those alone show a cell that reached it.
            let mut expired = [!Vector::default(); N];
            for (_, next_bit) in
                next_bits.iter().enumerate().filter(|(bit, _)| self.states >> bit & 1 == 1)
            {
                for i in 0..N {
                    expired[i] &= next_bit[i];
                }
            }
            for next_bit in next_bits {
                for i in 0..N {
                    next_bit[i] &= !expired[i];
                }
            }
        }
    }
}

/// Fills in the first of `planes`, the cells in state 1, from the others, which are the bits of the state.
pub(crate) fn find_alive<const N: usize>(planes: &mut [[Vector; N]]) {
    let [alive, lowest, higher @ ..] = planes else { return };
    *alive = std::array::from_fn(|i| higher.iter().fold(lowest[i], |alive, bit| alive & !bit[i]));
}
