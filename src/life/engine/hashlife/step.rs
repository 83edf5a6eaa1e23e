//! One step, as a value that can be paused.
//!
//! A node costs ten lookups in a table far larger than the cache, and little else. Written as a recursion, each
//! lookup waits for the one before, and the processor stands idle nine tenths of the time. So the work goes by
//! batches instead: hundreds of nodes of one level pass through each stage together, and whatever they need from the
//! level below becomes that level's batch. Their misses are independent, and overlap.
//!
//! That leaves no call stack, only one `Frame` a level. To pause, or to let the store collect, is simply to return.

use super::leaves::{LeafBatch, Leaves, Stride, Workers};
use crate::life::store::{Id, Memo, Nodes, Plane, Quad, Store};
use crate::life::tree::{Tree, inner};

/// The highest level that is sampled, so that positions within a sample fit in 64 bits.
const MAX_SAMPLE_LEVEL: u32 = 60;

/// The estimated nanoseconds for a node above the base.
const NODE_WORK: u64 = 250;

/// The worth of a memo hit, by level from the base. Higher memos save more work, but keep larger trees alive.
const SAVINGS: [u8; 3] = [1, 4, 16];

/// What a frame's batch is waiting for from the level below.
#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Nothing,
    /// Waiting for the caller to see the list of pairs, or for the workers to finish the list.
    Listed,
    Nine,
    Four,
}

/// The state of the step at one level, in place of a stack frame.
#[derive(Default)]
struct Frame {
    /// The nodes whose futures the level above wants. Those before `batch` are done.
    nodes: Vec<Id>,
    batch: std::ops::Range<usize>,
    stage: Stage,
    /// The nine overlapping squares of each node in the batch, or in the next stage its four.
    parts: Vec<Id>,
    /// The parts' futures. `gaps` has the indices of those that are unknown, which the level below is computing.
    futures: Vec<Id>,
    gaps: Vec<u32>,
}

/// Why a step has returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Done,
    /// Its allowance of work is used up, or the store needs garbage collection.
    Paused,
    /// A step on pairs has listed those whose futures it needs. The caller may answer any of them directly.
    Asking,
}

/// A step in progress. Its ids stay valid as long as every garbage collection is given `in_use` as roots.
pub(super) struct Step {
    pub stride: Stride,
    /// Whether its nodes are StreamLife's pairs: one node from each of two layers, each split and joined as usual.
    is_on_pairs: bool,
    /// By level, from `base` to the one above the nodes that were asked for. Those below `level` are idle.
    frames: Vec<Frame>,
    base: u32,
    level: u32,
    /// The level of the frame whose `parts` are the nodes that were asked for.
    top: u32,
    squares: Vec<Quad>,
    quads: Vec<Quad>,
    ids: Vec<Id>,
    workers: Option<Box<dyn Workers>>,
}

impl Step {
    pub fn new(leaf_level: u32, stride: Stride, workers: Option<Box<dyn Workers>>) -> Self {
        let (frames, squares, quads, ids) = Default::default();
        let base = leaf_level + 1;
        Self {
            stride,
            is_on_pairs: false,
            frames,
            base,
            level: base,
            top: base,
            squares,
            quads,
            ids,
            workers,
        }
    }

    /// A step on pairs. The caller must answer all the pairs of level `base` itself.
    pub fn on_pairs(base: u32, stride: Stride) -> Self {
        Self { is_on_pairs: true, ..Self::new(base - 1, stride, None) }
    }

    /// Starts computing the futures of some nodes of one level. The previous request must be done.
    pub fn ask(&mut self, store: &mut impl Nodes, nodes: &[Id], level: u32) {
        self.frames
            .iter_mut()
            .skip((self.top - self.base) as usize)
            .take(1)
            .for_each(|top| top.parts.clear());
        (self.top, self.level) = (level + 1, level + 1);
        let count = self.frames.len().max((self.top + 1 - self.base) as usize);
        self.frames.resize_with(count, Frame::default);
        self.frame().parts.extend(nodes);
        self.descend(store);
    }

    /// The futures that were asked for, once the step is done.
    pub fn answers(&self, store: &Store, futures: &mut Vec<Id>) {
        let (memo, top) =
            (self.stride.memo(self.top - 1), &self.frames[(self.top - self.base) as usize]);
        futures.clear();
        futures.extend(top.parts.iter().map(|&id| store.recall(id, memo)));
    }

    /// The pairs that it is `Asking` for, and their level. The caller removes those that it answers with `remember`.
    pub fn asked(&mut self) -> (&mut Vec<Id>, u32) {
        let level = self.level;
        (&mut self.frame().nodes, level)
    }

    pub fn remember(&self, store: &mut impl Nodes, nodes: &[Id], level: u32, futures: &[Id]) {
        let memo = self.stride.memo(level);
        nodes.iter().zip(futures).for_each(|(&id, &future)| store.remember(id, memo, future));
    }

    /// The nodes whose memos the step will read later, which garbage collection must keep.
    pub fn in_use(&self) -> impl Iterator<Item = Id> {
        let shared = self.workers.as_ref().map_or(Vec::new(), |workers| workers.in_use());
        self.frames.iter().flat_map(|frame| &frame.parts).copied().chain(shared)
    }

    /// A node that is being worked on, from the lowest busy level that is at least `level`.
    pub fn sample(&self, level: u32) -> Option<Tree> {
        if let Some(sample) = self.workers.as_ref().and_then(|workers| workers.sample(level)) {
            return Some(sample);
        }
        let level = Some(level.max(self.level + 1))
            .filter(|&level| level < self.top.min(MAX_SAMPLE_LEVEL))?;
        let frame = &self.frames[(level - self.base) as usize];
        Some(Tree { root: frame.nodes[frame.batch.start.midpoint(frame.batch.end)], level })
    }

    /// Works for as long as `work` is positive, and takes the estimated nanoseconds off it.
    pub fn run(&mut self, store: &mut Store, leaves: &mut dyn Leaves, work: &mut i64) -> Status {
        loop {
            while let Some(workers) = self.workers.as_mut().filter(|it| !it.is_done()) {
                if *work <= 0 || store.needs_gc() {
                    return Status::Paused;
                }
                *work -= workers.run_round(store);
            }
            let status = self.run_on(store, &mut |store, batch| leaves.advance(store, batch), work);
            if status != Status::Asking || self.is_on_pairs {
                return status;
            }
        }
    }

    /// The same without running the workers. It returns `Asking` when they have taken a list.
    #[inline(never)]
    pub fn run_on<N: Nodes>(
        &mut self,
        store: &mut N,
        leaves: &mut impl FnMut(&mut N, LeafBatch) -> u64,
        work: &mut i64,
    ) -> Status {
        while self.level < self.top {
            if *work <= 0 || store.needs_gc() {
                return Status::Paused;
            }
            let Frame { stage, ref nodes, ref batch, .. } = *self.frame();
            match stage {
                Stage::Listed => {
                    self.frame().stage = Stage::Nothing;
                    return Status::Asking;
                }
                Stage::Nothing if batch.end == nodes.len() => self.level += 1,
                Stage::Nothing => *work -= self.start_batch(store, leaves) as i64,
                Stage::Nine => {
                    self.fetch_futures(store);
                    self.ask_for_four(store);
                }
                Stage::Four => {
                    self.fetch_futures(store);
                    self.quads.clear();
                    self.quads.extend_from_slice(self.ids.as_chunks().0);
                    *work -= (NODE_WORK / 2 * self.quads.len() as u64) as i64;
                    store.intern_all(&self.quads, &mut self.ids);
                    if self.is_on_pairs {
                        zip(store, &mut self.ids, &mut self.quads);
                    }
                    self.finish_batch(store);
                }
            }
        }
        Status::Done
    }

    fn frame(&mut self) -> &mut Frame {
        &mut self.frames[(self.level - self.base) as usize]
    }

    /// Starts the next batch of the current level, and returns the estimated work.
    fn start_batch<N: Nodes>(
        &mut self,
        store: &mut N,
        leaves: &mut impl FnMut(&mut N, LeafBatch) -> u64,
    ) -> u64 {
        let frame = &mut self.frames[(self.level - self.base) as usize];
        frame.batch = frame.batch.end..frame.nodes.len().min(frame.batch.end + store.batch_size());
        let mut nodes = &frame.nodes[frame.batch.clone()];
        if self.is_on_pairs {
            nodes.clone_into(&mut self.ids);
            unzip(store, &mut self.ids);
            nodes = &self.ids;
        }
        self.quads.clear();
        self.quads.extend(nodes.iter().map(|&id| store.children(id)));
        let count = self.quads.len() as u64;
        if self.level == self.base {
            let generations = 1 << self.stride.exponent.min(self.base - 2);
            let work_each = leaves(store, self.leaf_batch(generations));
            self.finish_batch(store);
            return work_each * count;
        }
        self.squares.clear();
        self.squares.extend(self.quads.as_flattened().iter().map(|&id| store.children(id)));
        if self.stride.memo(self.level) == Memo::Leap {
            self.ask_for_nine(store);
        } else {
            self.list_nine();
            if self.level == self.base + 1 && !self.is_on_pairs {
                leaves(store, self.leaf_batch(0));
            } else {
                self.find_centres(store);
            }
            self.ask_for_four(store);
        }
        NODE_WORK / 2 * count
    }

    /// The base case's request for `quads`, whose answers go in `ids`.
    fn leaf_batch(&mut self, generations: u32) -> LeafBatch<'_> {
        let Self { quads, ids: futures, stride, .. } = self;
        LeafBatch { quads, generations, odd: stride.odd, futures }
    }

    /// Requests the futures of each node's nine squares, given its children in `quads` and grandchildren in `squares`.
    fn ask_for_nine(&mut self, store: &mut impl Nodes) {
        let frame = &mut self.frames[(self.level - self.base) as usize];
        frame.parts.resize(9 * self.quads.len(), Id::EMPTY);
        let nines = frame.parts.as_chunks_mut::<9>().0;
        for (nine, &corners) in nines.iter_mut().zip(&self.quads) {
            [nine[0], nine[2], nine[6], nine[8]] = corners;
        }
        self.quads.resize(5 * nines.len(), Quad::default());
        for (five, &corners) in
            self.quads.as_chunks_mut().0.iter_mut().zip(self.squares.as_chunks().0)
        {
            *five = straddling(corners);
        }
        store.intern_all(&self.quads, &mut self.ids);
        for (nine, &five) in nines.iter_mut().zip(self.ids.as_chunks().0) {
            [nine[1], nine[3], nine[4], nine[5], nine[7]] = five;
        }
        frame.stage = Stage::Nine;
        self.descend(store);
    }

    /// Puts each node's nine in `quads`, from its grandchildren in `squares`.
    fn list_nine(&mut self) {
        self.quads.clear();
        for &corners @ [nw, ne, sw, se] in self.squares.as_chunks().0 {
            let [north, west, centre, east, south] = straddling(corners);
            self.quads.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
    }

    /// Puts the centres of `quads` in `ids`.
    fn find_centres(&mut self, store: &mut impl Nodes) {
        self.quads.iter_mut().for_each(|quad| *quad = inner(quad.map(|id| store.children(id))));
        store.intern_all(&self.quads, &mut self.ids);
    }

    /// Requests the futures of each node's four squares, which are made from its nine results in `ids`.
    fn ask_for_four(&mut self, store: &mut impl Nodes) {
        self.quads.resize(self.ids.len() / 9 * 4, Quad::default());
        for (four, &nine) in self.quads.as_chunks_mut().0.iter_mut().zip(self.ids.as_chunks().0) {
            *four = overlapping(nine);
        }
        let frame = &mut self.frames[(self.level - self.base) as usize];
        store.intern_all(&self.quads, &mut frame.parts);
        frame.stage = Stage::Four;
        self.descend(store);
    }

    /// Hands the parts whose futures are unknown to the level below, each of them once.
    fn descend(&mut self, store: &mut impl Nodes) {
        let (memo, clock) = (self.stride.memo(self.level - 1), store.clock());
        let saving = SAVINGS[((self.level - 1 - self.base) as usize).min(SAVINGS.len() - 1)];
        let [.., below, frame] = &mut self.frames[..=(self.level - self.base) as usize] else {
            return;
        };
        if self.is_on_pairs && self.level < self.top {
            zip(store, &mut frame.parts, &mut self.quads);
        }
        let consult = |&id: &Id| store.consult(id, memo, clock, saving);
        frame.futures.clear();
        frame.futures.extend(frame.parts.iter().map(consult));
        frame.gaps.resize(frame.parts.len(), 0);
        let mut count = 0;
        for (place, &future) in (0..).zip(&frame.futures) {
            frame.gaps[count] = place;
            count += usize::from(future == Id::UNKNOWN);
        }
        frame.gaps.truncate(count);
        if count > 0 {
            below.nodes.clear();
            below.nodes.extend(frame.gaps.iter().map(|&place| frame.parts[place as usize]));
            store.drop_repeats(&mut below.nodes, memo);
            below.batch = 0..0;
            let is_taken =
                self.workers.as_mut().is_some_and(|it| it.take(&mut below.nodes, self.level - 1));
            below.stage = if self.is_on_pairs || is_taken { Stage::Listed } else { Stage::Nothing };
            self.level -= 1;
        }
    }

    /// Puts the futures of the parts in `ids`.
    fn fetch_futures(&mut self, store: &impl Nodes) {
        let memo = self.stride.memo(self.level - 1);
        let frame = &mut self.frames[(self.level - self.base) as usize];
        for &place in &frame.gaps {
            let id = frame.parts[place as usize];
            frame.futures[place as usize] = store.recall(id, memo);
        }
        std::mem::swap(&mut self.ids, &mut frame.futures);
        if self.is_on_pairs {
            unzip(store, &mut self.ids);
        }
    }

    /// Writes the futures in `ids` to the batch's memos.
    fn finish_batch(&mut self, store: &mut impl Nodes) {
        let frame = &self.frames[(self.level - self.base) as usize];
        self.remember(store, &frame.nodes[frame.batch.clone()], self.level, &self.ids);
        self.frame().stage = Stage::Nothing;
        self.frame().parts.clear();
    }
}

/// Turns `ids`, a list of first-layer nodes followed by as many of the second, into pairs. `quads` is scratch space.
pub(super) fn zip(store: &mut impl Nodes, ids: &mut Vec<Id>, quads: &mut Vec<Quad>) {
    // No real node has both a plane and branches as children, so this mark keeps a pair's memos apart from any node's.
    let mark = store.intern::<Plane>(&[1; 16]);
    let (first, second) = ids.split_at(ids.len() / 2);
    let pair = |(&a, &b): (&Id, &Id)| [a, b, if a.max(b).is_empty() { a } else { mark }, Id::EMPTY];
    quads.clear();
    quads.extend(first.iter().zip(second).map(pair));
    store.intern_all(quads, ids);
}

/// The reverse of `zip`.
pub(super) fn unzip(store: &impl Nodes, ids: &mut Vec<Id>) {
    ids.extend_from_within(..);
    let half = ids.len() / 2;
    let (first, second) = ids.split_at_mut(half);
    for (a, b) in first.iter_mut().zip(second) {
        [*a, *b, ..] = store.children(*a);
    }
}

/// The five squares that lie across the seams between four: north, west, centre, east and south.
#[inline(always)]
pub(super) fn straddling([nw, ne, sw, se]: [Quad; 4]) -> [Quad; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        inner([nw, ne, sw, se]),
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}

/// The four 2x2 squares in a 3x3 one.
#[inline(always)]
fn overlapping([a, b, c, d, e, f, g, h, i]: [Id; 9]) -> [Quad; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}
