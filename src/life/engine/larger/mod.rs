//! The engine for Larger than Life.
//!
//! A generation is computed in rectangles, at most one for each tile: the cells within range of the last changes. Each
//! is copied out with a margin and turned into running (prefix) sums, from which the `stencil` gets any cell's count in
//! a few reads, called taps. So under most shapes a cell costs the same at any range, and at worst as much as the
//! shape's outline. The changes are applied only once every rectangle has been read.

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
use counter::{Counter, count_limits, in_state_one};
use lanes::Count;

/// Tiles are at least `2^this` cells square, and at least twice the range, so that margins are a small part.
const MIN_TILE_LEVEL: u32 = 8;

/// The estimated nanoseconds of overhead for each rectangle.
const RECTANGLE_WORK: f64 = 600.0;

/// HashLife assumes a range of 1, so this is the family's only engine.
pub(super) fn engines(rule: &Larger, grid: Option<Grid>) -> Engines {
    let rule = rule.clone();
    let engine = Stepwise::new("Running sums", grid.is_some(), move |store, tree| {
        load(&rule, store, tree, grid)
    });
    let stepping = Some(Box::new(engine) as _);
    Engines { memoising: None, stepping, work_per_square: 0.0, bytes_per_square: 1 }
}

fn load(rule: &Larger, store: &Store, tree: Tree, grid: Option<Grid>) -> Result<Box<dyn Stepper>> {
    grid.map_or(Ok(()), larger::check_grid).map_err(UniverseError::UnsupportedGrid)?;
    let (least, greatest) = count_limits(rule);
    match greatest - least {
        ..=0xFFFF => RunningSums::<i16>::load(rule, store, tree, grid),
        0x1_0000..=0xFFFF_FFFF => RunningSums::<i32>::load(rule, store, tree, grid),
        _ => RunningSums::<i64>::load(rule, store, tree, grid),
    }
}

/// A rectangle whose rows are being worked out.
struct Rectangle {
    area: Area,
    /// Its first column, rounded down to a whole word.
    left: i64,
    /// The bits that change, for the rows so far.
    flips: Bitmap,
    /// The bounding box of the cells that changed, or may yet change.
    active: Option<Area>,
}

struct RunningSums<T> {
    cells: Cells,
    counter: Counter<T>,
    reach: (i64, i64),
    states: u16,
    background: Background,
    /// The part of each tile that may change in the next step.
    awake: FxHashMap<Place, Area>,
    /// The step in progress: the areas still to do, the current one, the cells around that, and the finished ones.
    queue: Vec<Area>,
    current: Option<Rectangle>,
    window: Bitmap,
    done: Vec<Rectangle>,
}

impl<T: Count> RunningSums<T> {
    fn load(
        rule: &Larger,
        store: &Store,
        tree: Tree,
        grid: Option<Grid>,
    ) -> Result<Box<dyn Stepper>> {
        let level = ((2 * rule.reach().0 as u32).next_power_of_two().ilog2()).max(MIN_TILE_LEVEL);
        let mut engine = Self {
            cells: Cells::new(level, store.plane_count(), grid),
            counter: Counter::new(rule),
            reach: rule.reach(),
            states: rule.states,
            background: rule.background(),
            awake: FxHashMap::default(),
            queue: Vec::new(),
            current: None,
            window: Bitmap::default(),
            done: Vec::new(),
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
        self.cells.for_each_part(&changed.grown(self.reach.0, self.reach.1), |_, place, part| {
            self.awake.entry(place).and_modify(|area| *area = area.joined(&part)).or_insert(part);
        });
    }

    /// The window's margin on each side of a rectangle, in words.
    fn margin_words(&self) -> usize {
        self.counter.margin.0.div_ceil(64)
    }

    /// Copies out the cells around an area, and sums them.
    fn begin(&mut self, area: Area, work: &mut f64) -> Rectangle {
        let (planes, (across, down)) = (self.cells.plane_count, self.counter.margin);
        let columns = area.columns.start & !63..(area.columns.end + 63) & !63;
        let (left, stride) = (columns.start, length(&columns) / 64 * planes);
        let margin = 64 * self.margin_words();
        let window = Area { columns, rows: area.rows.clone() }.grown(margin as i64, down as i64);
        self.cells.read(&window, &mut self.window);
        self.counter.sum(&self.window, planes, (margin - across) / 8);
        *work += RECTANGLE_WORK
            + (self.window.words.len() / planes) as f64 * self.counter.work_per_word().0;
        let flips = Bitmap { words: Vec::with_capacity(stride * length(&area.rows)), stride };
        Rectangle { area, left, flips, active: None }
    }

    /// Works out the rectangle's next row. Returns whether that was its last.
    #[inline(never)]
    fn advance_row(&self, rectangle: &mut Rectangle, odd: bool) -> bool {
        let (planes, Rectangle { area, left, flips, active }) = (self.cells.plane_count, rectangle);
        let row = flips.words.len() / flips.stride;
        let y = area.rows.start + row as i64;
        let start =
            (row + self.counter.margin.1) * self.window.stride + self.margin_words() * planes;
        let [now, next] =
            [odd, !odd].map(|odd| u64::from(self.background.is_alive_at(odd)).wrapping_neg());
        for (word, old) in
            self.window.words[start..][..flips.stride].chunks_exact(planes).enumerate()
        {
            let x = *left + 64 * word as i64;
            let before = |column: i64| u64::MAX.unbounded_shl((column - x).max(0) as u32);
            let inside = before(area.columns.start) & !before(area.columns.end);
            let [born, survive] = self.counter.decide(word, row, y & 1 == 1, now != 0);
            let mut new = [0; MAX_PLANES];
            match old {
                [cells] => new[0] = ((cells ^ now) & survive | !(cells ^ now) & born) ^ next,
                _ => age(old, born, survive, self.states, &mut new),
            }
            // Where the background flashes, cells that stay as they are may still change a generation later.
            let mut unsettled = old[0] & (now ^ next) & inside;
            for (old, new) in old.iter().zip(new) {
                flips.words.push((old ^ new) & inside);
                unsettled |= (old ^ new) & inside;
            }
            if unsettled != 0 {
                let columns = x + i64::from(unsettled.trailing_zeros())
                    ..x + 64 - i64::from(unsettled.leading_zeros());
                let part = Area { columns, rows: y..y + 1 };
                *active = Some(active.as_ref().map_or(part.clone(), |active| active.joined(&part)));
            }
        }
        y + 1 == area.rows.end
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

impl<T: Count> Stepper for RunningSums<T> {
    fn step(&mut self, odd: bool, work: &mut f64) -> Result<bool> {
        self.queue.extend(self.awake.drain().map(|(_, area)| area));
        let (pause_at, work_per_word) = (*work + WORK_PER_POLL, self.counter.work_per_word().1);
        while let Some(mut rectangle) =
            self.current.take().or_else(|| self.queue.pop().map(|area| self.begin(area, work)))
        {
            let work_per_row =
                (rectangle.flips.stride / self.cells.plane_count) as f64 * work_per_word;
            loop {
                if *work >= pause_at {
                    self.current = Some(rectangle);
                    return Ok(false);
                }
                *work += work_per_row;
                if self.advance_row(&mut rectangle, odd) {
                    break;
                }
            }
            self.done.extend(rectangle.active.is_some().then_some(rectangle));
        }
        for Rectangle { area, left, flips, active } in std::mem::take(&mut self.done) {
            self.cells.flip(left, area.rows.start, &flips);
            active.iter().for_each(|active| self.wake_around(active));
        }
        Ok(true)
    }

    fn is_asleep(&self) -> bool {
        self.awake.is_empty() && self.current.is_none()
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
