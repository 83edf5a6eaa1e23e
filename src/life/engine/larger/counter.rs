//! Counts neighbours for 64 cells at a time, and finds which of them are born and which survive.

use std::ops::Range;

use super::cells::Bitmap;
use super::lanes::Count;
use super::stencil::Stencil;
use crate::life::rule::{Counts, Larger, Tiling};

/// The least and the greatest possible count, with the states' weights shifted so that state 0 adds nothing.
fn count_limits(rule: &Larger) -> (i64, i64) {
    let weights = || rule.state_weights.iter().map(|weight| weight - rule.state_weights[0]);
    let (lightest, heaviest) = (weights().fold(0, i64::min), weights().fold(0, i64::max));
    let (across, down) = rule.reach();
    let offsets = (-down..=down).flat_map(|dy| (-across..=across).map(move |dx| (dx, dy)));
    offsets.map(|(dx, dy)| rule.weight(false, dx, dy)).fold((0, 0), |(least, greatest), weight| {
        let (a, b) = (weight * lightest, weight * heaviest);
        (least + a.min(b), greatest + a.max(b))
    })
}

/// Counts in one type, which the rest of the engine need not know.
pub(super) trait Counter: Send {
    /// The cells that are summed to the left of the counted ones (a multiple of 8), and above them. Each running sum
    /// needs one more than the shape reaches. To the right and below, the reach is enough.
    fn margin(&self) -> (usize, usize);

    /// The estimated nanoseconds for summing a word of cells, and for deciding one.
    fn work_per_word(&self) -> (f64, f64);

    /// Takes the running sums of `columns` of a bitmap. They start a byte, and begin with the margin.
    fn sum(&mut self, bitmap: &Bitmap, planes: usize, columns: Range<usize>);

    /// How many rows of a rectangle this wide one call of `decide` covers, and how many bits apart they are.
    fn rows_per_word(&self, width: usize) -> (usize, usize);

    /// Which cells of a word have a count for a birth, and which for a survival. Words and rows are numbered from
    /// inside the margin, and the word's first cell has coordinates with an `odd` sum or an even one.
    fn decide(&self, word: usize, row: usize, odd: bool, is_background_alive: bool) -> (u64, u64);
}

/// The counter with the narrowest type that holds the rule's counts.
pub(super) fn counter_for(rule: &Larger) -> Box<dyn Counter> {
    let limits @ (least, greatest) = count_limits(rule);
    match greatest - least {
        ..=0xFF => Box::new(CounterIn::<i8>::new(rule, limits)),
        0x100..=0xFFFF => Box::new(CounterIn::<i16>::new(rule, limits)),
        0x1_0000..=0xFFFF_FFFF => Box::new(CounterIn::<i32>::new(rule, limits)),
        _ => Box::new(CounterIn::<i64>::new(rule, limits)),
    }
}

/// A range of counts. Adding `shift` maps its start to the type's minimum, so that one comparison with `last` tells
/// whether a count is in it.
struct Interval<T: Count> {
    shift: T::Vector,
    last: T::Vector,
}

/// The running sums of a byte's bits, in the first 8 of as many numbers as the longest vector has, and their total.
struct ByteSums<T: Count> {
    running: [T; 16],
    total: T::Vector,
}

/// Taps as offsets into `CounterIn::sums`. Most weights are 1 or -1, which need no multiplication.
#[derive(Default)]
struct Taps<T> {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    scaled: Vec<(usize, T)>,
}

struct CounterIn<T: Count> {
    stencil: Stencil,
    margin: (usize, usize),
    work_per_word: (f64, f64),
    /// Each state's weight, or `None` in the usual case that only state 1 counts, with weight 1.
    state_weights: Option<Vec<T>>,
    /// The counts for a birth and for a survival, under a dead background and under a live one.
    intervals: [[Vec<Interval<T>>; 2]; 2],
    byte_sums: Box<[ByteSums<T>; 256]>,
    sums: Vec<T>,
    /// The cells in state 1, in the row that is being summed.
    live: Vec<u64>,
    /// The length of a row of `sums`, which `taps` are made for.
    stride: usize,
    taps: Vec<Taps<T>>,
}

impl<T: Count> CounterIn<T> {
    fn new(rule: &Larger, (least, greatest): (i64, i64)) -> Self {
        // Cells are stored as their difference from the background, so under a live background the counts are reversed.
        let stored = |counts: &Counts, background: usize| {
            let base = rule.state_weights[background] * rule.total_weight;
            let ends = counts.iter().map(|counts| match background {
                0 => (counts.start() - base, counts.end() - base),
                _ => (base - counts.end(), base - counts.start()),
            });
            let ends = ends.map(|(low, high)| (low.max(least), high.min(greatest)));
            let interval = |(low, high)| Interval {
                shift: T::wrapped(T::MIN.wrapping_sub(low)).splat(),
                last: T::wrapped(T::MIN + (high - low)).splat(),
            };
            ends.filter(|(low, high)| low <= high).map(interval).collect()
        };
        let weights = rule.state_weights.iter().map(|weight| weight - rule.state_weights[0]);
        let is_plain =
            weights.clone().enumerate().all(|(state, weight)| weight == i64::from(state == 1));
        let (across, down) = rule.reach();
        let byte_sum =
            |byte: usize, bit: usize| T::wrapped((byte % (2 << bit)).count_ones().into());
        let stencil = Stencil::new(rule, if rule.tiling() == Tiling::Triangular { 2 } else { 1 });
        let (slants, taps) = (stencil.slants.len(), stencil.taps.iter().flatten().count());
        let vectors = size_of::<T>() as f64;
        Self {
            stencil,
            margin: ((across as usize + 2).next_multiple_of(8), down as usize + slants),
            work_per_word: ((2 + slants) as f64 * vectors, (8 + taps) as f64 * vectors),
            state_weights: (!is_plain).then(|| weights.map(T::wrapped).collect()),
            intervals: [0, 1].map(|background| {
                [&rule.birth, &rule.survival].map(|counts| stored(counts, background))
            }),
            byte_sums: Box::new(std::array::from_fn(|byte| ByteSums {
                running: std::array::from_fn(|bit| byte_sum(byte, bit)),
                total: byte_sum(byte, 7).splat(),
            })),
            sums: Vec::new(),
            live: Vec::new(),
            stride: 0,
            taps: Vec::new(),
        }
    }

    fn place_taps(&mut self) {
        self.taps.resize_with(self.stencil.taps.len(), Taps::default);
        for (placed, taps) in self.taps.iter_mut().zip(&self.stencil.taps) {
            placed.added.clear();
            placed.subtracted.clear();
            placed.scaled.clear();
            for tap in taps {
                let (x, y) = (self.margin.0 as i64 + tap.dx, self.margin.1 as i64 + tap.dy);
                let place = y as usize * self.stride + x as usize;
                match tap.weight {
                    1 => placed.added.push(place),
                    -1 => placed.subtracted.push(place),
                    weight => placed.scaled.push((place, T::wrapped(weight))),
                }
            }
        }
    }
}

impl<T: Count> Counter for CounterIn<T> {
    fn margin(&self) -> (usize, usize) {
        self.margin
    }

    fn work_per_word(&self) -> (f64, f64) {
        self.work_per_word
    }

    fn sum(&mut self, bitmap: &Bitmap, planes: usize, columns: Range<usize>) {
        // A row that is a little longer than it need be costs less than placing the taps again.
        let width = columns.len().next_multiple_of(8);
        if !(width..=width + 8).contains(&self.stride) {
            self.stride = width;
            self.place_taps();
        }
        let length = bitmap.words.len() / bitmap.stride * self.stride;
        // `decide` always reads a whole word, which may run past the last row.
        if self.sums.len() < length + 2 * 64 {
            self.sums.resize(length + 2 * 64, T::wrapped(0));
        }
        for (index, mut row) in bitmap.words.chunks(bitmap.stride).enumerate() {
            let sums = &mut self.sums[index * self.stride..];
            if let Some(weights) = &self.state_weights {
                sum_states(row, planes, columns.start, weights, &mut sums[..width]);
                continue;
            }
            if planes > 1 {
                self.live.clear();
                self.live.extend(row.chunks_exact(planes).map(in_state_one));
                row = &self.live;
            }
            let bytes = &bytemuck::cast_slice(row)[columns.start / 8..][..width / 8];
            sum_bits(bytes, &self.byte_sums, sums);
        }
        for &slant in &self.stencil.slants {
            sum_down(&mut self.sums[..length], (self.stride as i64 + slant) as usize);
        }
    }

    fn rows_per_word(&self, width: usize) -> (usize, usize) {
        let is_narrow = width + self.stride <= 64 && self.taps.len() == 1;
        (if is_narrow { (64 - width) / self.stride + 1 } else { 1 }, self.stride)
    }

    fn decide(&self, word: usize, row: usize, odd: bool, is_background_alive: bool) -> (u64, u64) {
        let sums = &self.sums[row * self.stride + word * 64..];
        let [births, survivals] = &self.intervals[usize::from(is_background_alive)];
        let (mut born, mut survive) = (0, 0);
        // The cells that the first taps are for. The second, if there are any, are for the others.
        let mut cells =
            if self.taps.len() == 1 { u64::MAX } else { 0x5555_5555_5555_5555 << u8::from(odd) };
        for taps in &self.taps {
            for first in (0..64).step_by(T::VECTORS * T::LANES) {
                let counts = &sum_taps(&sums[first..], taps)[..T::VECTORS];
                born |= within(counts, births) << first & cells;
                survive |= within(counts, survivals) << first & cells;
            }
            cells = !cells;
        }
        (born, survive)
    }
}

pub(super) fn in_state_one(planes: &[u64]) -> u64 {
    planes[1..].iter().fold(planes[0], |cells, plane| cells & !plane)
}

/// A vector of 16 numbers spills over into those of the next byte, which are written later, or past the row.
#[inline(never)]
fn sum_bits<T: Count>(bytes: &[u8], byte_sums: &[ByteSums<T>; 256], sums: &mut [T]) {
    let mut before = T::wrapped(0).splat();
    for (index, &byte) in bytes.iter().enumerate() {
        let ByteSums { running, total } = &byte_sums[usize::from(byte)];
        let sums = &mut sums[8 * index..8 * index + 16];
        for vector in 0..8_usize.div_ceil(T::LANES) {
            let at = vector * T::LANES;
            T::store(T::load(&running[at..]) + before, &mut sums[at..]);
        }
        before = before + *total;
    }
}

fn sum_states<T: Count>(row: &[u64], planes: usize, first: usize, weights: &[T], sums: &mut [T]) {
    let mut total = T::wrapped(0);
    for (x, sum) in (first..).zip(sums) {
        let bits = row[x / 64 * planes..][..planes].iter().rev();
        let state = bits.fold(0, |state, plane| state << 1 | (plane >> (x % 64) & 1) as usize);
        total = total.plus(weights[state]);
        *sum = total;
    }
}

/// Adds to each number the one that is `step` before it. Sums that wrap past a row's end cancel out in the taps too.
fn sum_down<T: Count>(sums: &mut [T], step: usize) {
    sums.chunks_mut(step).reduce(|above, row| {
        add_row(row, above);
        row
    });
}

#[inline(never)]
fn add_row<T: Count>(row: &mut [T], above: &[T]) {
    for index in 0..row.len().min(above.len()) {
        row[index] = row[index].plus(above[index]);
    }
}

/// The counts of the cells in the first `T::VECTORS` vectors.
#[inline(always)]
fn sum_taps<T: Count>(sums: &[T], taps: &Taps<T>) -> [T::Vector; 8] {
    let (mut all, length) = ([T::wrapped(0).splat(); 8], T::VECTORS * T::LANES);
    let counts = &mut all[..T::VECTORS];
    for &place in &taps.added {
        let sums = &sums[place..][..length];
        for (index, count) in counts.iter_mut().enumerate() {
            *count = *count + T::load(&sums[index * T::LANES..]);
        }
    }
    for &place in &taps.subtracted {
        let sums = &sums[place..][..length];
        for (index, count) in counts.iter_mut().enumerate() {
            *count = *count - T::load(&sums[index * T::LANES..]);
        }
    }
    for &(place, weight) in &taps.scaled {
        let (sums, weight) = (&sums[place..][..length], weight.splat());
        for (index, count) in counts.iter_mut().enumerate() {
            *count = *count + T::load(&sums[index * T::LANES..]) * weight;
        }
    }
    all
}

/// A bit for each count that is in one of the intervals.
#[inline(always)]
fn within<T: Count>(counts: &[T::Vector], intervals: &[Interval<T>]) -> u64 {
    let mut cells = 0;
    for &Interval { shift, last } in intervals {
        let mut outside = 0;
        for (index, &count) in counts.iter().enumerate() {
            outside |= T::greater(count + shift, last) << (index * T::LANES);
        }
        cells |= outside ^ u64::MAX >> (64 - T::VECTORS * T::LANES);
    }
    cells
}
