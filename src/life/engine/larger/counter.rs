//! Counts neighbours for 64 cells at a time, and finds which of them are born and which survive.

use super::cells::Bitmap;
use super::lanes::Count;
use super::stencil::{MARGIN, Stencil};
use crate::life::rule::{Counts, Larger, Tiling};

/// The least and the greatest possible count, with the states' weights shifted so that state 0 adds nothing.
pub(super) fn count_limits(rule: &Larger) -> (i64, i64) {
    let weights = || rule.state_weights.iter().map(|weight| weight - rule.state_weights[0]);
    let (lightest, heaviest) = (weights().fold(0, i64::min), weights().fold(0, i64::max));
    let (across, down) = rule.reach();
    let offsets = (-down..=down).flat_map(|dy| (-across..=across).map(move |dx| (dx, dy)));
    offsets.map(|(dx, dy)| rule.weight(false, dx, dy)).fold((0, 0), |(least, greatest), weight| {
        let (a, b) = (weight * lightest, weight * heaviest);
        (least + a.min(b), greatest + a.max(b))
    })
}

/// A range of counts. Adding `shift` maps its start to the type's minimum, so that one comparison with `last` tells
/// whether a count is in it.
struct Interval<T> {
    shift: T,
    last: T,
}

/// Taps as offsets into `Counter::sums`. Most weights are 1 or -1, which need no multiplication.
struct Taps<T> {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    scaled: Vec<(usize, T)>,
}

pub(super) struct Counter<T> {
    stencil: Stencil,
    /// The margin around the counted cells: to each side (a multiple of 8), and above and below.
    pub margin: (usize, usize),
    /// Each state's weight, or `None` in the usual case that only state 1 counts, with weight 1.
    state_weights: Option<Vec<T>>,
    /// The counts for a birth and for a survival, under a dead background and under a live one.
    intervals: [[Vec<Interval<T>>; 2]; 2],
    /// The running sums of each byte's bits.
    byte_sums: Box<[[T; 8]; 256]>,
    sums: Vec<T>,
    /// The length of a row of `sums`, which `taps` are made for.
    stride: usize,
    taps: Vec<Taps<T>>,
}

impl<T: Count> Counter<T> {
    pub fn new(rule: &Larger) -> Self {
        let (least, greatest) = count_limits(rule);
        // Cells are stored as their difference from the background, so under a live background the counts are reversed.
        let stored = |counts: &Counts, background: usize| {
            let base = rule.state_weights[background] * rule.total_weight;
            let ends = counts.iter().map(|counts| match background {
                0 => (counts.start() - base, counts.end() - base),
                _ => (base - counts.end(), base - counts.start()),
            });
            let ends = ends.map(|(low, high)| (low.max(least), high.min(greatest)));
            let interval = |(low, high)| Interval {
                shift: T::wrapped(T::MIN.wrapping_sub(low)),
                last: T::wrapped(T::MIN + (high - low)),
            };
            ends.filter(|(low, high)| low <= high).map(interval).collect()
        };
        let weights = rule.state_weights.iter().map(|weight| weight - rule.state_weights[0]);
        let is_plain =
            weights.clone().enumerate().all(|(state, weight)| weight == i64::from(state == 1));
        let (across, down) = rule.reach();
        let byte_sum =
            |byte: usize, bit: usize| T::wrapped((byte % (2 << bit)).count_ones().into());
        Self {
            stencil: Stencil::new(rule, if rule.tiling() == Tiling::Triangular { 2 } else { 1 }),
            margin: (((across + MARGIN) as usize).next_multiple_of(8), (down + MARGIN) as usize),
            state_weights: (!is_plain).then(|| weights.map(T::wrapped).collect()),
            intervals: [0, 1].map(|background| {
                [&rule.birth, &rule.survival].map(|counts| stored(counts, background))
            }),
            byte_sums: Box::new(std::array::from_fn(|byte| {
                std::array::from_fn(|bit| byte_sum(byte, bit))
            })),
            sums: Vec::new(),
            stride: 0,
            taps: Vec::new(),
        }
    }

    /// The estimated nanoseconds for summing a word of cells, and for deciding one.
    pub fn work_per_word(&self) -> (f64, f64) {
        let taps: usize = self.stencil.taps.iter().map(Vec::len).sum();
        let vectors = size_of::<T>() as f64;
        ((2 + self.stencil.slants.len()) as f64 * vectors, (8 + taps) as f64 * vectors)
    }

    /// Takes the running sums of a bitmap, leaving out `skipped` bytes at each end of a row.
    pub fn sum(&mut self, bitmap: &Bitmap, planes: usize, skipped: usize) {
        let stride = bitmap.stride / planes * 64 - 2 * 8 * skipped;
        if stride != self.stride {
            self.stride = stride;
            self.place_taps();
        }
        self.sums.resize(bitmap.words.len() / bitmap.stride * stride, T::wrapped(0));
        let mut live = Vec::new();
        for (row, sums) in bitmap.words.chunks(bitmap.stride).zip(self.sums.chunks_mut(stride)) {
            match &self.state_weights {
                Some(weights) => sum_states(row, planes, 8 * skipped, weights, sums),
                None => {
                    live.clear();
                    live.extend(row.chunks_exact(planes).map(in_state_one));
                    sum_bits(&bytemuck::cast_slice(&live)[skipped..], &self.byte_sums, sums);
                }
            }
        }
        for &slant in &self.stencil.slants {
            sum_down(&mut self.sums, (stride as i64 + slant) as usize);
        }
    }

    fn place_taps(&mut self) {
        let taps = self.stencil.taps.iter().map(|taps| {
            let mut placed = Taps { added: Vec::new(), subtracted: Vec::new(), scaled: Vec::new() };
            for tap in taps {
                let (x, y) = (self.margin.0 as i64 + tap.dx, self.margin.1 as i64 + tap.dy);
                let place = y as usize * self.stride + x as usize;
                match tap.weight {
                    1 => placed.added.push(place),
                    -1 => placed.subtracted.push(place),
                    weight => placed.scaled.push((place, T::wrapped(weight))),
                }
            }
            placed
        });
        self.taps = taps.collect();
    }

    /// Which cells of a word have a count for a birth, and which for a survival. Words and rows are numbered from
    /// inside the margin, and the word's first cell has coordinates with an `odd` sum or an even one.
    #[inline]
    pub fn decide(
        &self,
        word: usize,
        row: usize,
        odd: bool,
        is_background_alive: bool,
    ) -> [u64; 2] {
        let sums = &self.sums[row * self.stride + word * 64..];
        let intervals = &self.intervals[usize::from(is_background_alive)];
        let of_even = decide(sums, &self.taps[0], intervals);
        let Some(taps) = self.taps.get(1) else { return of_even };
        let (of_odd, even_cells) =
            (decide(sums, taps, intervals), 0x5555_5555_5555_5555 << u8::from(odd));
        [0, 1].map(|kind| of_even[kind] & even_cells | of_odd[kind] & !even_cells)
    }
}

pub(super) fn in_state_one(planes: &[u64]) -> u64 {
    planes[1..].iter().fold(planes[0], |cells, plane| cells & !plane)
}

#[inline(never)]
fn sum_bits<T: Count>(bytes: &[u8], byte_sums: &[[T; 8]; 256], sums: &mut [T]) {
    let mut total = T::wrapped(0);
    for (sums, &byte) in sums.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
        let within = &byte_sums[usize::from(byte)];
        for vector in 0..8 / T::LANES {
            let at = vector * T::LANES;
            T::store(T::load(&within[at..]) + total.splat(), &mut sums[at..]);
        }
        total = total.plus(within[7]);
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

/// Sums the taps for 64 cells, eight vectors at a time so that the counts stay in registers.
#[inline(never)]
fn decide<T: Count>(sums: &[T], taps: &Taps<T>, intervals: &[Vec<Interval<T>>; 2]) -> [u64; 2] {
    let mut cells = [0; 2];
    for block in 0..8 / T::LANES {
        let first = block * 8 * T::LANES;
        let mut counts = [T::wrapped(0).splat(); 8];
        for &place in &taps.added {
            let sums = &sums[first + place..][..8 * T::LANES];
            for (index, count) in counts.iter_mut().enumerate() {
                *count = *count + T::load(&sums[index * T::LANES..]);
            }
        }
        for &place in &taps.subtracted {
            let sums = &sums[first + place..][..8 * T::LANES];
            for (index, count) in counts.iter_mut().enumerate() {
                *count = *count - T::load(&sums[index * T::LANES..]);
            }
        }
        for &(place, weight) in &taps.scaled {
            let (sums, weight) = (&sums[first + place..][..8 * T::LANES], weight.splat());
            for (index, count) in counts.iter_mut().enumerate() {
                *count = *count + T::load(&sums[index * T::LANES..]) * weight;
            }
        }
        for kind in 0..2 {
            for Interval { shift, last } in &intervals[kind] {
                let (shift, last, mut outside) = (shift.splat(), last.splat(), 0);
                for (index, &count) in counts.iter().enumerate() {
                    outside |= T::greater(count + shift, last) << (index * T::LANES);
                }
                cells[kind] |= (outside ^ u64::MAX >> (64 - 8 * T::LANES)) << first;
            }
        }
    }
    cells
}
