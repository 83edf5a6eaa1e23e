//! The engine for Larger than Life.
//!
//! A generation is computed in rectangles, at most one for each tile: the cells within range of the last changes. Each
//! is copied out with a margin and turned into running (prefix) sums, from which the `stencil` gets any cell's count in
//! a few reads, called taps. So under most shapes a cell costs the same at any range, and at worst as much as the
//! shape's outline. The changes are applied only once every rectangle has been read.
//!
//! A small pattern is one rectangle, wherever the tiles' edges fall, and is copied out so that it starts a word.

mod cells;
mod counter;
mod lanes;
mod stencil;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::selector::Engines;
use super::stepper::{Stepper, Stepwise, max_bytes};
use super::task::{SQUARE_LEVEL, WORK_PER_POLL};
use super::tile_map::Place;
use crate::life::error::{Result, UniverseError};
use crate::life::grid::Grid;
use crate::life::rule::{Background, Larger, larger};
use crate::life::store::{LEAF_LEVEL, MAX_PLANES, Store};
use crate::life::tree::Tree;
use cells::{Area, Bitmap, Cells, length};
use counter::{Counter, counter_for, in_state_one};

/// Tiles are at least `2^this` cells square, and at least twice the range, so that margins are a small part.
const MIN_TILE_LEVEL: u32 = 8;

/// The estimated nanoseconds of overhead for each rectangle.
const RECTANGLE_WORK: f64 = 200.0;

/// Changes that all lie within a square of this side are worked on as one rectangle.
const SMALL_SIDE: usize = 128;

/// HashLife assumes a range of 1, so this is the family's only engine.
pub(super) fn engines(rule: &Larger, grid: Option<Grid>) -> Engines {
    let rule = rule.clone();
    let engine = Stepwise::new("Running sums", move |store, tree| load(&rule, store, tree, grid));
    let stepping = Some(Box::new(engine) as _);
    Engines {
        memoising: None,
        stepping,
        work_per_square: 0.0,
        bytes_per_square: 1,
        work_per_new_leaf: 0.0,
    }
}

fn load(rule: &Larger, store: &Store, tree: Tree, grid: Option<Grid>) -> Result<Box<dyn Stepper>> {
    grid.map_or(Ok(()), larger::check_grid).map_err(UniverseError::UnsupportedGrid)?;
    RunningSums::load(rule, store, tree, grid)
}

/// A rectangle whose rows are being worked out.
struct Rectangle {
    area: Area,
    /// The column at which its first word starts.
    left: i64,
    /// The bits that change, for the rows so far.
    flips: Bitmap,
    rows_done: usize,
    /// The bounding box of the cells that changed, or may yet change.
    active: Option<Area>,
}

struct RunningSums {
    cells: Cells,
    counter: Box<dyn Counter>,
    reach: (i64, i64),
    states: u16,
    background: Background,
    /// The part of each tile that may change in the next step, unless that is in `queue` already.
    awake: FxHashMap<Place, Area>,
    /// The step in progress: the areas still to do, the current one, the cells around that, and the finished ones.
    queue: Vec<Area>,
    current: Option<Rectangle>,
    window: Bitmap,
    done: Vec<Rectangle>,
    /// A bitmap for the next rectangle, so that a small pattern's step allocates nothing.
    spare: Bitmap,
}

impl RunningSums {
    fn load(
        rule: &Larger,
        store: &Store,
        tree: Tree,
        grid: Option<Grid>,
    ) -> Result<Box<dyn Stepper>> {
        let level = ((2 * rule.reach().0 as u32).next_power_of_two().ilog2()).max(MIN_TILE_LEVEL);
        let mut engine = Self {
            cells: Cells::new(level, store.plane_count(), grid),
            counter: counter_for(rule),
            reach: rule.reach(),
            states: rule.states,
            background: rule.background(),
            awake: FxHashMap::default(),
            queue: Vec::new(),
            current: None,
            window: Bitmap::default(),
            done: Vec::new(),
            spare: Bitmap::default(),
        };
        for ((column, row), leaf) in tree.nodes_of(store, LEAF_LEVEL) {
            let (x, y) = (column << LEAF_LEVEL, row << LEAF_LEVEL);
            engine.cells.add_leaf(x, y, &store.leaf(leaf).0[..store.plane_count()]);
            engine.wake_around(&Area { columns: x..x + 16, rows: y..y + 16 });
            if engine.bytes() > max_bytes(store) {
                return Err(store.out_of_memory());
            }
        }
        Ok(Box::new(engine))
    }

    fn wake_around(&mut self, changed: &Area) {
        self.cells.parts(&changed.grown(self.reach.0, self.reach.1)).for_each(
            |(_, place, part)| {
                self.awake
                    .entry(place)
                    .and_modify(|area| *area = area.joined(&part))
                    .or_insert(part);
            },
        );
    }

    /// The window's margin to the left of a rectangle, in words.
    fn margin_words(&self) -> usize {
        self.counter.margin().0.div_ceil(64)
    }

    /// Copies out the cells around an area, and sums them.
    fn begin(&mut self, area: Area, work: &mut f64) -> Rectangle {
        let (planes, (before, above)) = (self.cells.plane_count, self.counter.margin());
        // Words that line up with the tiles' are the quickest to copy, but a narrow rectangle must not straddle two.
        let is_narrow = length(&area.columns) <= SMALL_SIDE;
        let left = if is_narrow { area.columns.start } else { area.columns.start & !63 };
        let around = Area {
            columns: left - before as i64..area.columns.end + self.reach.0,
            rows: area.rows.start - above as i64..area.rows.end + self.reach.1,
        };
        let indent = 64 * self.margin_words() - before;
        let columns = indent..indent + length(&around.columns);
        self.window.reset(columns.end.div_ceil(64) * planes, length(&around.rows));
        self.cells.read(&around, indent, &mut self.window);
        let words = (columns.len() * length(&around.rows)).div_ceil(64);
        *work += RECTANGLE_WORK + words as f64 * self.counter.work_per_word().0;
        self.counter.sum(&self.window, planes, columns);
        let mut flips = std::mem::take(&mut self.spare);
        flips.reset(length(&(left..area.columns.end)).div_ceil(64) * planes, length(&area.rows));
        Rectangle { area, left, flips, rows_done: 0, active: None }
    }

    /// Works out more rows of the rectangle, for about `allowance` of work. Returns the work that it did.
    #[inline(never)]
    fn advance_rows(&self, rectangle: &mut Rectangle, odd: bool, allowance: f64) -> f64 {
        let Rectangle { area, left, flips, rows_done, active } = rectangle;
        let (planes, width) = (self.cells.plane_count, length(&(*left..area.columns.end)));
        let (rows_per_word, row_bits) = self.counter.rows_per_word(width);
        let work_per_row =
            width.div_ceil(64) as f64 * self.counter.work_per_word().1 / rows_per_word as f64;
        let count = ((allowance / work_per_row) as usize + 1).min(length(&area.rows) - *rows_done);
        let rows = *rows_done..*rows_done + count;
        *rows_done = rows.end;
        let [now, next] =
            [odd, !odd].map(|odd| u64::from(self.background.is_alive_at(odd)).wrapping_neg());
        let corner = self.counter.margin().1 * self.window.stride + self.margin_words() * planes;
        for word in 0..width.div_ceil(64) {
            let x = *left + 64 * word as i64;
            let from = |column: i64| u64::MAX.unbounded_shl((column - x).max(0) as u32);
            let inside = from(area.columns.start) & !from(area.columns.end);
            let (mut born, mut survive, mut rows_decided) = (0_u64, 0_u64, 0);
            let (mut unsettled_columns, mut top, mut bottom) = (0, i64::MAX, 0);
            for row in rows.clone() {
                let y = area.rows.start + row as i64;
                if rows_decided == 0 {
                    (born, survive) = self.counter.decide(word, row, (x + y) & 1 == 1, now != 0);
                    rows_decided = rows_per_word;
                } else {
                    (born, survive) = (born >> row_bits, survive >> row_bits);
                }
                rows_decided -= 1;
                let old = &self.window.words[corner + row * self.window.stride + word * planes..];
                let flips = &mut flips.words[row * flips.stride + word * planes..];
                let unsettled = if planes == 1 {
                    let new = ((old[0] ^ now) & survive | !(old[0] ^ now) & born) ^ next;
                    flips[0] = (old[0] ^ new) & inside;
                    // Where the background flashes, cells that stay as they are may still change a generation later.
                    flips[0] | old[0] & (now ^ next) & inside
                } else {
                    let mut new = [0; MAX_PLANES];
                    age(&old[..planes], born, survive, self.states, &mut new);
                    (0..planes).fold(0, |cells, plane| {
                        flips[plane] = (old[plane] ^ new[plane]) & inside;
                        cells | flips[plane]
                    })
                };
                if unsettled != 0 {
                    unsettled_columns |= unsettled;
                    (top, bottom) = (top.min(y), y);
                }
            }
            if unsettled_columns != 0 {
                let columns = x + i64::from(unsettled_columns.trailing_zeros())
                    ..x + 64 - i64::from(unsettled_columns.leading_zeros());
                let part = Area { columns, rows: top..bottom + 1 };
                *active = Some(active.as_ref().map_or(part.clone(), |active| active.joined(&part)));
            }
        }
        count as f64 * work_per_row
    }

    /// Makes the changes of the finished rectangles, and wakes the cells around them.
    fn commit(&mut self) {
        let changes = self.done.iter().filter_map(|it| it.active.clone());
        let whole = changes.reduce(|all, it| all.joined(&it)).map(|all| {
            let is_small = length(&all.columns).max(length(&all.rows)) <= SMALL_SIDE;
            Some(all.grown(self.reach.0, self.reach.1))
                .filter(|area| is_small && self.cells.grid.is_none_or(|grid| area.is_within(grid)))
        });
        self.queue.extend(whole.flatten());
        while let Some(Rectangle { area, left, flips, active, .. }) = self.done.pop() {
            if let Some(active) = active {
                self.cells.flip((left, area.rows.start), &flips, &active);
                if self.queue.is_empty() {
                    self.wake_around(&active);
                }
            }
            self.spare = flips;
        }
        self.cells.prune();
    }
}

/// The next states of 64 cells under a rule with dying states.
fn age(old: &[u64], born: u64, survive: u64, states: u16, new: &mut [u64; MAX_PLANES]) {
    let occupied = old.iter().fold(0, |cells, plane| cells | plane);
    let alive = !occupied & born | in_state_one(old) & survive;
    let in_last_state = (old.iter().enumerate()).fold(u64::MAX, |cells, (bit, &plane)| {
        cells & if (states - 1) >> bit & 1 == 1 { plane } else { !plane }
    });
    let ageing = occupied & !alive & !in_last_state;
    let mut carry = ageing;
    for (new, old) in new.iter_mut().zip(old) {
        (*new, carry) = ((old ^ carry) & ageing, old & carry);
    }
    new[0] |= alive;
}

impl Stepper for RunningSums {
    fn step(&mut self, odd: bool, work: &mut f64) -> Result<bool> {
        if !self.awake.is_empty() {
            self.queue.extend(self.awake.drain().map(|(_, area)| area));
        }
        let pause_at = *work + WORK_PER_POLL;
        while let Some(mut rectangle) =
            self.current.take().or_else(|| self.queue.pop().map(|area| self.begin(area, work)))
        {
            if *work < pause_at {
                *work += self.advance_rows(&mut rectangle, odd, pause_at - *work);
            }
            if rectangle.rows_done < length(&rectangle.area.rows) {
                self.current = Some(rectangle);
                return Ok(false);
            }
            self.done.extend(rectangle.active.is_some().then_some(rectangle));
        }
        self.commit();
        Ok(true)
    }

    fn is_asleep(&self) -> bool {
        self.awake.is_empty() && self.queue.is_empty() && self.current.is_none()
    }

    /// The tiles, and as much again for a step's changes.
    fn bytes(&self) -> usize {
        2 * self.cells.area() / 8 * self.cells.plane_count
    }

    fn square_count(&self) -> usize {
        self.cells.area() >> (2 * SQUARE_LEVEL)
    }

    fn export(&mut self, store: &mut Store) -> Result<Tree> {
        self.cells.export(store)
    }
}
