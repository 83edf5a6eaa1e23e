//! One step, as a value that can be paused.
//!
//! A node costs ten lookups in a table far larger than the cache, and little else. Written as a recursion, each
//! lookup waits for the one before, and the processor stands idle nine tenths of the time. So the work goes by
//! batches instead: hundreds of nodes of one level pass through each stage together, and whatever they need from the
//! level below becomes that level's batch. Their misses are independent, and overlap.
//!
//! That leaves no call stack, only one `Frame` a level. To pause, or to let the store collect, is simply to return. Where
//! batches are too small to be worth it, a list is tried by [recursion](super::recursion) first.

use super::buffer::Buffer;
use super::joiner::Joiner;
use super::leaves::{LeafBatch, Leaves, Stride, Workers};
use super::pairs::{unzip, zip};
use super::recursion::{LeapCache, MAX_HEIGHT, Recursion};
use super::squares::{NODE_WORK, overlapping, saving, straddling};
use crate::life::store::{Id, Memo, Nodes, Quad, Store};
use crate::life::tree::{Tree, inner};

/// The highest level that is sampled, so that positions within a sample fit in 64 bits.
const MAX_SAMPLE_LEVEL: u32 = 60;

/// Recursion is used if batches have had fewer nodes than this on average. One turn in so many runs them to find out.
const MIN_BATCH: usize = 6;
const TURNS_PER_SURVEY: u32 = 16;

/// The recursion's cache should stay in the processor's second-level cache.
const CACHED_LEAPS: usize = 1 << 14;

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
    nodes: Buffer<Id>,
    batch: std::ops::Range<usize>,
    stage: Stage,
    /// The nine overlapping squares of each node in the batch, or in the next stage its four.
    parts: Buffer<Id>,
    /// The parts' futures. `gaps` has the indices of those that are unknown, which the level below is computing.
    futures: Buffer<Id>,
    gaps: Buffer<u32>,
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
    joiner: Joiner,
    pub cache: LeapCache,
    turns: u32,
    /// The batches since the last survey began, and their nodes.
    batches: usize,
    batched_nodes: usize,
    /// The children of a batch's nodes, their own children, and the squares that are made of those.
    children: Buffer<Quad>,
    grandchildren: Buffer<Quad>,
    quads: Buffer<Quad>,
    ids: Buffer<Id>,
    workers: Option<Box<dyn Workers>>,
}

impl Step {
    pub fn new(leaf_level: u32, stride: Stride, workers: Option<Box<dyn Workers>>) -> Self {
        let (frames, children, grandchildren, quads, ids) = Default::default();
        let base = leaf_level + 1;
        Self {
            stride,
            is_on_pairs: false,
            frames,
            base,
            level: base,
            top: base,
            joiner: Joiner::new(),
            cache: LeapCache::new(CACHED_LEAPS),
            turns: 0,
            batches: 0,
            batched_nodes: 0,
            children,
            grandchildren,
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
            .for_each(|top| _ = top.parts.resize(0));
        (self.top, self.level) = (level + 1, level + 1);
        let count = self.frames.len().max((self.top + 1 - self.base) as usize);
        self.frames.resize_with(count, Frame::default);
        self.frame().parts.set(nodes);
        self.descend(store);
    }

    /// The futures that were asked for, once the step is done.
    pub fn answers(&self, store: &Store, futures: &mut Buffer<Id>) {
        let (memo, top) =
            (self.stride.memo(self.top - 1), &self.frames[(self.top - self.base) as usize]);
        futures.fill_from(&top.parts, |&id| [store.recall(id, memo)]);
    }

    /// The pairs that it is `Asking` for, and their level. The caller removes those that it answers with `remember`.
    pub fn asked(&mut self) -> (&mut Buffer<Id>, u32) {
        let level = self.level;
        (&mut self.frame().nodes, level)
    }

    #[inline(always)]
    pub fn remember(&self, store: &mut impl Nodes, nodes: &[Id], level: u32, futures: &[Id]) {
        let memo = self.stride.memo(level);
        for (&id, &future) in nodes.iter().zip(futures) {
            store.remember(id, memo, future);
        }
    }

    /// The nodes whose memos the step will read later, which garbage collection must keep.
    pub fn in_use(&self) -> impl Iterator<Item = Id> {
        let shared = self.workers.as_ref().map_or(Vec::new(), |workers| workers.in_use());
        self.frames.iter().flat_map(|frame| &*frame.parts).copied().chain(shared)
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
        self.joiner.drop_stale(store);
        let is_survey = self.turns.is_multiple_of(TURNS_PER_SURVEY);
        if is_survey {
            (self.batches, self.batched_nodes) = (0, 0);
        }
        let may_recurse = !self.is_on_pairs && self.batched_nodes < MIN_BATCH * self.batches;
        self.turns = self.turns.wrapping_add(1);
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
                Stage::Nothing => {
                    if !(may_recurse && self.recurse(store, leaves, work)) {
                        *work -= self.start_batch(store, leaves) as i64;
                    }
                }
                Stage::Nine => {
                    self.fetch_futures(store);
                    self.ask_for_four(store);
                }
                Stage::Four => {
                    self.fetch_futures(store);
                    let fours =
                        self.frames[(self.level - self.base) as usize].futures.as_chunks().0;
                    *work -= (NODE_WORK / 2 * fours.len() as u64) as i64;
                    self.joiner.join_all(store, fours, &mut self.ids);
                    if self.is_on_pairs {
                        zip(store, &mut self.joiner, &mut self.ids, &mut self.quads);
                    }
                    self.finish_batch(store);
                }
            }
        }
        Status::Done
    }

    #[inline(always)]
    fn frame(&mut self) -> &mut Frame {
        &mut self.frames[(self.level - self.base) as usize]
    }

    /// Tries to finish a list of leaps by recursion, and returns whether it did.
    #[inline(never)]
    fn recurse<N: Nodes>(
        &mut self,
        store: &mut N,
        leaves: &mut impl FnMut(&mut N, LeafBatch) -> u64,
        work: &mut i64,
    ) -> bool {
        let height = self.level - self.base;
        let frame = &mut self.frames[height as usize];
        if self.stride.memo(self.level) != Memo::Leap || !(1..=MAX_HEIGHT).contains(&height) {
            return false;
        }
        let mut recursion = Recursion::new(store, leaves, &mut self.cache, self.base, *work);
        while let Some(&id) = frame.nodes.get(frame.batch.end)
            && recursion.leap(id, height).is_some()
        {
            frame.batch = frame.batch.end..frame.batch.end + 1;
        }
        *work = recursion.work;
        frame.batch.end == frame.nodes.len()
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
            self.ids.set(nodes);
            unzip(store, &mut self.ids);
            nodes = &self.ids;
        }
        let count = nodes.len();
        (self.batches, self.batched_nodes) = (self.batches + 1, self.batched_nodes + count);
        list_children(store, nodes, &mut self.children);
        if self.level == self.base {
            let (quads, futures) = (&self.children, self.ids.resize(count));
            let generations = 1 << self.stride.exponent.min(self.base - 2);
            let work_each =
                leaves(store, LeafBatch { quads, generations, odd: self.stride.odd, futures });
            self.finish_batch(store);
            return work_each * count as u64;
        }
        list_children(store, self.children.as_flattened(), &mut self.grandchildren);
        if self.stride.memo(self.level) == Memo::Leap {
            self.cache.count(self.level - self.base, count);
            self.ask_for_nine(store);
        } else {
            self.find_centres(store, leaves);
            self.ask_for_four(store);
        }
        NODE_WORK / 2 * count as u64
    }

    /// Requests the futures of each node's nine squares. Four of them are its children.
    #[inline(never)]
    fn ask_for_nine(&mut self, store: &mut impl Nodes) {
        self.quads.fill_from(self.grandchildren.as_chunks().0, |&corners| straddling(corners));
        self.joiner.join_all(store, &self.quads, &mut self.ids);
        let frame = &mut self.frames[(self.level - self.base) as usize];
        let nines = frame.parts.resize(9 * self.children.len()).as_chunks_mut().0;
        for ((nine, &[nw, ne, sw, se]), five) in
            nines.iter_mut().zip(&*self.children).zip(self.ids.as_chunks().0)
        {
            let &[north, west, centre, east, south] = five;
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
        frame.stage = Stage::Nine;
        self.descend(store);
    }

    /// For a step that is shorter than a leap, takes the centres of each node's nine squares as their futures.
    #[inline(never)]
    fn find_centres<N: Nodes>(
        &mut self,
        store: &mut N,
        leaves: &mut impl FnMut(&mut N, LeafBatch) -> u64,
    ) {
        self.quads.fill_from(self.grandchildren.as_chunks().0, |&corners @ [nw, ne, sw, se]| {
            let [north, west, centre, east, south] = straddling(corners);
            [nw, north, ne, west, centre, east, sw, south, se]
        });
        let centres = &mut self.frames[(self.level - self.base) as usize].futures;
        if self.level == self.base + 1 && !self.is_on_pairs {
            let (quads, futures) = (&self.quads, centres.resize(self.quads.len()));
            leaves(store, LeafBatch { quads, generations: 0, odd: false, futures });
        } else {
            list_children(store, self.quads.as_flattened(), &mut self.grandchildren);
            self.quads.fill_from(self.grandchildren.as_chunks().0, |&corners| [inner(corners)]);
            self.joiner.join_all(store, &self.quads, centres);
        }
    }

    /// Requests the futures of each node's four squares, which are made from the futures of its nine.
    #[inline(never)]
    fn ask_for_four(&mut self, store: &mut impl Nodes) {
        let frame = &mut self.frames[(self.level - self.base) as usize];
        self.quads.fill_from(frame.futures.as_chunks().0, |&nine| overlapping(nine));
        self.joiner.join_all(store, &self.quads, &mut frame.parts);
        frame.stage = Stage::Four;
        self.descend(store);
    }

    /// Hands the parts whose futures are unknown to the level below, each of them once.
    #[inline(never)]
    fn descend(&mut self, store: &mut impl Nodes) {
        let (memo, clock) = (self.stride.memo(self.level - 1), store.clock());
        let saving = saving(self.level - 1 - self.base);
        let [.., below, frame] = &mut self.frames[..=(self.level - self.base) as usize] else {
            return;
        };
        if self.is_on_pairs && self.level < self.top {
            zip(store, &mut self.joiner, &mut frame.parts, &mut self.quads);
        }
        // Until the store's clock first ticks, every memo counts as just used.
        let count = match (memo, clock) {
            (Memo::Leap, 0) => frame.read_futures(|id| store.recall(id, Memo::Leap)),
            _ => frame.read_futures(|id| store.consult(id, memo, clock, saving)),
        };
        if count > 0 {
            let parts = &*frame.parts;
            below.nodes.fill_from(&frame.gaps, |&place| [parts[place as usize]]);
            if count > 1 {
                let distinct = store.drop_repeats(&mut below.nodes, memo);
                below.nodes.resize(distinct);
            }
            below.batch = 0..0;
            let is_taken =
                self.workers.as_mut().is_some_and(|it| it.take(&below.nodes, self.level - 1));
            if is_taken {
                below.nodes.resize(0);
            }
            below.stage = if self.is_on_pairs || is_taken { Stage::Listed } else { Stage::Nothing };
            self.level -= 1;
        }
    }

    /// Fills the gaps in the parts' futures.
    #[inline(always)]
    fn fetch_futures(&mut self, store: &impl Nodes) {
        let memo = self.stride.memo(self.level - 1);
        let frame = &mut self.frames[(self.level - self.base) as usize];
        let (parts, futures) = (&*frame.parts, &mut *frame.futures);
        for &place in &*frame.gaps {
            futures[place as usize] = store.recall(parts[place as usize], memo);
        }
        if self.is_on_pairs {
            unzip(store, &mut frame.futures);
        }
    }

    /// Writes the futures in `ids` to the batch's memos.
    #[inline(always)]
    fn finish_batch(&mut self, store: &mut impl Nodes) {
        let frame = &self.frames[(self.level - self.base) as usize];
        self.remember(store, &frame.nodes[frame.batch.clone()], self.level, &self.ids);
        let frame = self.frame();
        frame.stage = Stage::Nothing;
        frame.parts.resize(0);
    }

    /// [`zip`], with this step's cache.
    pub fn zip(&mut self, store: &mut impl Nodes, ids: &mut Buffer<Id>) {
        self.joiner.drop_stale(store);
        zip(store, &mut self.joiner, ids, &mut self.quads);
    }
}

impl Frame {
    /// Reads the parts' futures, lists the gaps, and returns how many there are.
    #[inline(never)]
    fn read_futures(&mut self, mut future_of: impl FnMut(Id) -> Id) -> usize {
        let parts = &*self.parts;
        let (futures, gaps) = (self.futures.resize(parts.len()), self.gaps.resize(parts.len()));
        let mut count = 0;
        for place in 0..parts.len() {
            let future = future_of(parts[place]);
            (futures[place], gaps[count]) = (future, place as u32);
            count += usize::from(future == Id::UNKNOWN);
        }
        self.gaps.resize(count).len()
    }
}

#[inline(never)]
fn list_children(store: &impl Nodes, nodes: &[Id], children: &mut Buffer<Quad>) {
    children.fill_from(nodes, |&id| [store.children(id)]);
}
