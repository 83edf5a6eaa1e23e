//! A script's `KILLGLIDERS`: after each generation, the gliders that are leaving the pattern are erased.
//!
//! Whether a glider is erased depends on the cells alone, and not on the time or the size of the steps. So a saved
//! file goes on as a straight run would, and once the cells repeat, whole periods can be skipped.

use num_bigint::BigInt;

use super::pastes::TruthTable;
use super::{Rect, Result, Universe};
use crate::life::geometry::{Point, Transform, Window, offsets_within};

/// The two shapes of a glider that flies down and to the right, as cells about the middle of its box.
const SHAPES: [[(i64, i64); 5]; 2] =
    [[(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)], [(-1, -1), (1, -1), (0, 0), (1, 0), (0, 1)]];
/// A glider counts as leaving once everything within this distance is gliders that fly the same way. Nearer to a
/// reaction, it could still be caught. Getting this far takes it at most four generations a cell.
const CLEARANCE: i64 = 14;
/// The radius that is read around a cell at the edge: enough to hold whole gliders at the rim of the clearance.
const REACH: i64 = CLEARANCE + 4;

fn square(radius: i64) -> impl Iterator<Item = (i64, i64)> {
    offsets_within((radius, radius))
}

/// The cells within `REACH` of one, row by row.
struct Surroundings(Vec<u8>);

impl Surroundings {
    fn is_alive(&self, (x, y): (i64, i64)) -> bool {
        self.0[((y + REACH) * (2 * REACH + 1) + x + REACH) as usize] > 0
    }

    /// The middle and the heading of the glider that this live cell belongs to, if nothing touches it.
    fn glider_of(&self, cell: (i64, i64)) -> Option<((i64, i64), (i64, i64))> {
        square(1).find_map(|(dx, dy)| {
            let middle = (cell.0 + dx, cell.1 + dy);
            let is_alive = |(x, y): (i64, i64)| self.is_alive((middle.0 + x, middle.1 + y));
            (square(2).filter(|&it| is_alive(it)).count() == 5).then_some(())?;
            let fits = |turn: &Transform| {
                SHAPES.iter().any(|it| it.iter().all(|&it| is_alive(turn.apply(it))))
            };
            Some((middle, Transform::all().find(fits)?.apply((1, 1))))
        })
    }
}

impl Universe {
    /// The universe without its marks: only the live cells, in state 1. It shares the store.
    fn unmarked(&self) -> Result<Universe> {
        if !self.rule.family().has_marks() {
            return Ok(self.clone());
        }
        self.edited(|tree, store| tree.merged(store, tree, tree, &|state, _| state % 2))
    }

    pub(super) fn without_leaving_gliders(self) -> Result<Universe> {
        let live = self.unmarked()?;
        let Some(Rect { left, top, right, bottom }) = &live.bounds() else { return Ok(self) };
        let mut result = self;
        for (edge, outward) in [
            ([left, top, right, top], (0, -1)),
            ([left, bottom, right, bottom], (0, 1)),
            ([left, top, left, bottom], (-1, 0)),
            ([right, top, right, bottom], (1, 0)),
        ] {
            let [left, top, right, bottom] = edge.map(BigInt::clone);
            let (edge, mut starts) = (Rect { left, top, right, bottom }, Vec::new());
            live.for_each_run(&edge, |run| {
                starts.extend((run.length <= 3).then_some((run.x, run.y)))
            })?;
            for (x, y) in starts {
                let cell = (&edge.left + x, &edge.top + y);
                let Some((area, heading)) = live.leaving_glider(cell, outward) else { continue };
                let glider = live.cropped(&area)?;
                if glider.flies(heading)? {
                    result = result.merged(&glider, &area, TruthTable::DIFF)?;
                }
            }
        }
        Ok(result)
    }

    /// The box and the heading of a glider that holds this cell of the edge, and is leaving.
    fn leaving_glider(&self, (x, y): Point, outward: (i64, i64)) -> Option<(Rect, (i64, i64))> {
        let (side, mut around) = (2 * REACH as u32 + 1, Surroundings(Vec::new()));
        let window =
            Window { left: &x - REACH, top: &y - REACH, scale: 0, width: side, height: side };
        self.rasterise(&window, &mut around.0);
        let (middle, heading) = around.glider_of((0, 0))?;
        let mut others = square(CLEARANCE).filter(|&cell| around.is_alive(cell));
        let is_leaving = heading.0 * outward.0 + heading.1 * outward.1 > 0
            && others.all(|cell| around.glider_of(cell).is_some_and(|it| it.1 == heading));
        is_leaving.then(|| {
            (Rect::new(middle.0, middle.1, middle.0, middle.1).moved(&x, &y).grown(1), heading)
        })
    }

    /// Whether these cells move as a glider does. Under many rules its shape does something else.
    fn flies(&self, (dx, dy): (i64, i64)) -> Result<bool> {
        let mut later = self.clone();
        later.run_engine(&(self.generation() + 4u8), &mut || false)?;
        Ok(later.unmarked()?.same_cells(&self.translated(&dx.into(), &dy.into())?))
    }
}
