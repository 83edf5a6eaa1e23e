//! Expresses a neighbourhood's count as a few taps: weighted reads from a table of running sums.
//!
//! Let each cell of a table be a running sum along some direction. A weighted count of the cells is then a weighted
//! count of the table, with each weight replaced by its difference from the next along that direction, and those
//! differences are zero wherever the weights are constant. Summed along rows and columns, a square of any size leaves
//! four taps. Diamonds and hexagons leave a few more with the diagonals, and a circle about as many as its outline.

use crate::life::geometry::offsets_within;
use crate::life::rule::Larger;

/// How far beyond the shape a tap can lie: one cell for each running sum.
const MARGIN: i64 = 5;

/// The directions of the running sums that may follow the one along rows: each goes down a row, and this far right.
const SLANTS: [i64; 4] = [0, 0, 1, -1];

/// What a running sum costs, in taps.
const TAPS_PER_SUM: usize = 3;

pub(super) struct Tap {
    pub dx: i64,
    pub dy: i64,
    pub weight: i64,
}

pub(super) struct Stencil {
    pub slants: Vec<i64>,
    /// For the cells whose coordinates have an even sum, and for the others if they differ.
    pub taps: Vec<Vec<Tap>>,
}

/// The weights of a shape, with a margin around them.
#[derive(Clone)]
struct Weights {
    width: usize,
    values: Vec<i32>,
}

impl Weights {
    fn differenced(mut self, dx: i64, dy: i64) -> Self {
        let step = (dy * self.width as i64 + dx) as usize;
        for index in step..self.values.len() {
            self.values[index - step] -= self.values[index];
        }
        self
    }

    /// The subset of `slants` that needs the fewest taps, with its cost.
    fn best_slants(&self, slants: &[i64]) -> (usize, Vec<i64>) {
        let Some((&slant, others)) = slants.split_first() else {
            return (self.values.iter().filter(|&&weight| weight != 0).count(), Vec::new());
        };
        let (cost, mut chosen) = self.clone().differenced(slant, 1).best_slants(others);
        chosen.push(slant);
        self.best_slants(others).min((cost + TAPS_PER_SUM, chosen))
    }
}

impl Stencil {
    pub fn new(rule: &Larger, parities: usize) -> Self {
        let (across, down) = (rule.reach().0 + MARGIN, rule.reach().1 + MARGIN);
        let offsets = || offsets_within((across, down));
        let along_rows = |parity| {
            let values =
                offsets().map(|(dx, dy)| rule.weight(parity == 1, dx, dy) as i32).collect();
            Weights { width: 2 * across as usize + 1, values }.differenced(1, 0)
        };
        let shapes: Vec<Weights> = (0..parities).map(along_rows).collect();
        let (_, slants) = shapes[0].best_slants(&SLANTS);
        let taps_of = |shape: Weights| {
            let shape = slants.iter().fold(shape, |shape, &slant| shape.differenced(slant, 1));
            let taps = offsets().zip(shape.values).filter(|&(_, weight)| weight != 0);
            taps.map(|((dx, dy), weight)| Tap { dx, dy, weight: weight.into() }).collect()
        };
        Self { taps: shapes.into_iter().map(taps_of).collect(), slants }
    }
}
