//! HashLife: the engine for patterns that repeat themselves, in space or in time.
//!
//! Nothing in Life travels faster than a cell a generation. So a square of side `2^k` decides its own central
//! quarter for `2^(k-2)` generations, whatever lies around it. The store keeps each distinct square once, so that
//! future need be worked out only once: it is the node's `leap`.
//!
//! To find it, cut the square into nine overlapping squares of half the side, and take their leaps, which cover half
//! the time. Those nine results fit together as four more squares, whose leaps cover the other half and are the four
//! quarters of the answer. At 32x32 this ends, and the kernel runs eight generations by brute force. A shorter step
//! takes the nine centres without advancing them, and is kept in a second memo, the `hop`, tagged with its length.
//! Changing speed therefore loses no leap.
//!
//! A node costs ten lookups in a table far larger than the cache, and little else. Written as a recursion, each
//! lookup waits for the one before, and the processor stands idle nine tenths of the time. So the work goes by
//! batches instead: hundreds of nodes of one level pass through each stage together, and whatever they need from the
//! level below becomes that level's batch. Their misses are independent, and overlap.
//!
//! That leaves no call stack, only one `Frame` a level. To pause, or to let the store collect, is simply to return.

use crate::life::kernel::Kernel;
use crate::life::store::{Branch, Id, LEAF_LEVEL, Plane, Quad, Store};
use crate::life::tree::{Tree, inner};

/// The level whose nodes go to the kernel.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// The most nodes in a batch. Fewer when the budget is small, since a collection has to spare every open batch.
const MAX_BATCH: usize = 1024;
const NODES_PER_BATCH_PLACE: usize = 512;

/// The estimated nanoseconds for a node above the kernel.
const NODE_WORK: u64 = 250;

/// What a memo saves, by level from `BASE_LEVEL`. Higher ones save more, but hold on to larger trees.
const SAVINGS: [u8; 3] = [1, 4, 16];

/// What a frame's batch is waiting for from the level below.
#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Nothing,
    Nine,
    Four,
}

/// The work in hand at one level.
#[derive(Default)]
struct Frame {
    /// The nodes whose futures the level above wants. Those before `batch` are done.
    nodes: Vec<Id>,
    batch: std::ops::Range<usize>,
    stage: Stage,
    /// The nine, or the four, of each node in the batch.
    parts: Vec<Id>,
    /// Their futures, and the places in that of those that the level below has been asked for.
    futures: Vec<Id>,
    gaps: Vec<u32>,
}

/// Which memo a level uses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Memo {
    Leap,
    Hop { tag: u16 },
}

impl Memo {
    #[inline(always)]
    fn read(self, id: Id, branch: &Branch) -> Id {
        match self {
            Memo::Leap => branch.leap,
            Memo::Hop { tag } if branch.hop_tag == tag || id.is_empty() => branch.hop,
            Memo::Hop { .. } => Id::UNKNOWN,
        }
    }

    #[inline(always)]
    fn write(self, branch: &mut Branch, future: Id) {
        match self {
            Memo::Leap => branch.leap = future,
            Memo::Hop { tag } => (branch.hop, branch.hop_tag) = (future, tag),
        }
    }
}

/// A step of `2^exponent` generations. Only a single generation may start from an `odd` one, where that matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stride {
    pub exponent: u32,
    pub odd: bool,
}

impl Stride {
    fn memo(self, level: u32) -> Memo {
        let tag = 1 + 2 * self.exponent as u16 + u16::from(self.odd);
        if level - 2 <= self.exponent { Memo::Leap } else { Memo::Hop { tag } }
    }
}

/// A step under way. Its ids are good for as long as every collection is told of `in_use`.
pub(super) struct Step {
    top: Tree,
    pub stride: Stride,
    /// By level, from `BASE_LEVEL`. Those below `level` are idle.
    frames: Vec<Frame>,
    level: u32,
    /// Estimated nanoseconds so far.
    pub work: u64,
    squares: Vec<Quad>,
    quads: Vec<Quad>,
    ids: Vec<Id>,
    planes: Vec<Plane>,
}

impl Step {
    /// The step that takes `top` to its central quarter.
    pub fn new(store: &mut Store, top: Tree, stride: Stride) -> Self {
        let frames = (BASE_LEVEL..=top.level + 1).map(|_| Frame::default()).collect();
        let (squares, quads, ids, planes) = Default::default();
        let mut step = Self {
            top,
            stride,
            frames,
            level: top.level + 1,
            work: 0,
            squares,
            quads,
            ids,
            planes,
        };
        step.frame().parts.push(top.root);
        step.descend(store);
        step
    }

    /// The nodes whose memos the step will come back for.
    pub fn in_use(&self) -> impl Iterator<Item = Id> {
        self.frames[(self.level - BASE_LEVEL) as usize..]
            .iter()
            .flat_map(|frame| &frame.parts)
            .copied()
    }

    /// Works until the step is done, or has cost `work_limit` in all, or the store needs upkeep.
    #[inline(never)]
    pub fn run(&mut self, store: &mut Store, kernel: &Kernel, work_limit: u64) -> Option<Tree> {
        while self.level <= self.top.level {
            if self.work >= work_limit || store.needs_upkeep() {
                return None;
            }
            match self.frame().stage {
                Stage::Nothing => self.start_batch(store, kernel),
                Stage::Nine => {
                    self.fetch_futures(store);
                    self.ask_for_four(store);
                }
                Stage::Four => {
                    self.fetch_futures(store);
                    self.quads.clear();
                    self.quads.extend_from_slice(self.ids.as_chunks().0);
                    store.intern_all(&self.quads, &mut self.ids);
                    self.finish_batch(store, NODE_WORK / 2);
                }
            }
        }
        let root =
            self.stride.memo(self.top.level).read(self.top.root, store.branch(self.top.root));
        Some(Tree { root, level: self.top.level - 1 })
    }

    fn frame(&mut self) -> &mut Frame {
        &mut self.frames[(self.level - BASE_LEVEL) as usize]
    }

    fn start_batch(&mut self, store: &mut Store, kernel: &Kernel) {
        let frame = &mut self.frames[(self.level - BASE_LEVEL) as usize];
        let size = (store.capacity() / NODES_PER_BATCH_PLACE).clamp(1, MAX_BATCH);
        frame.batch = frame.batch.end..frame.nodes.len().min(frame.batch.end + size);
        self.quads.clear();
        self.quads.extend(frame.nodes[frame.batch.clone()].iter().map(|&id| store.children(id)));
        if self.level == BASE_LEVEL {
            let generations = 1 << self.stride.exponent.min(3);
            kernel.advance_leaves(
                store,
                &self.quads,
                generations,
                self.stride.odd,
                &mut self.planes,
                &mut self.ids,
            );
            return self
                .finish_batch(store, 50 + kernel.cost() * 8 * u64::from(generations) / 1000);
        }
        self.work += NODE_WORK / 2 * self.quads.len() as u64;
        self.squares.clear();
        self.squares.extend(self.quads.as_flattened().iter().map(|&id| store.children(id)));
        if self.stride.memo(self.level) == Memo::Leap {
            self.ask_for_nine(store);
        } else {
            self.find_centres(store);
            self.ask_for_four(store);
        }
    }

    /// From the batch's children in `quads` and its grandchildren in `squares`.
    fn ask_for_nine(&mut self, store: &mut Store) {
        let frame = &mut self.frames[(self.level - BASE_LEVEL) as usize];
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

    /// Puts the centres of each node's nine in `ids`, from its grandchildren in `squares`.
    fn find_centres(&mut self, store: &mut Store) {
        self.quads.clear();
        for &corners @ [nw, ne, sw, se] in self.squares.as_chunks().0 {
            let [north, west, centre, east, south] = straddling(corners);
            self.quads.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
        if self.level == BASE_LEVEL + 1 {
            self.ids.clear();
            self.ids.extend(self.quads.iter().map(|&leaves| store.leaf_window(leaves, 8, 8)));
        } else {
            self.quads.iter_mut().for_each(|quad| *quad = inner(quad.map(|id| store.children(id))));
            store.intern_all(&self.quads, &mut self.ids);
        }
    }

    /// From nine squares a node in `ids`.
    fn ask_for_four(&mut self, store: &mut Store) {
        self.quads.resize(self.ids.len() / 9 * 4, Quad::default());
        for (four, &nine) in self.quads.as_chunks_mut().0.iter_mut().zip(self.ids.as_chunks().0) {
            *four = overlapping(nine);
        }
        let frame = &mut self.frames[(self.level - BASE_LEVEL) as usize];
        store.intern_all(&self.quads, &mut frame.parts);
        frame.stage = Stage::Four;
        self.descend(store);
    }

    /// Hands the parts whose futures are unknown to the level below, each of them once.
    fn descend(&mut self, store: &mut Store) {
        let (memo, clock) = (self.stride.memo(self.level - 1), store.clock());
        let saving = SAVINGS[((self.level - 1 - BASE_LEVEL) as usize).min(SAVINGS.len() - 1)];
        let [.., below, frame] = &mut self.frames[..=(self.level - BASE_LEVEL) as usize] else {
            return;
        };
        let consult = |&id: &Id| memo.read(id, store.consult(id, clock, saving));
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
            // A memo that is filled in for a moment shows which nodes are on the list already.
            below.nodes.retain(|&id| {
                let is_first = memo.read(id, store.branch(id)) == Id::UNKNOWN;
                memo.write(store.branch_mut(id), id);
                is_first
            });
            below.nodes.iter().for_each(|&id| memo.write(store.branch_mut(id), Id::UNKNOWN));
            below.batch = 0..0;
            self.level -= 1;
        }
    }

    /// Puts the futures of the parts in `ids`.
    fn fetch_futures(&mut self, store: &Store) {
        let memo = self.stride.memo(self.level - 1);
        let frame = &mut self.frames[(self.level - BASE_LEVEL) as usize];
        for &place in &frame.gaps {
            let id = frame.parts[place as usize];
            frame.futures[place as usize] = memo.read(id, store.branch(id));
        }
        std::mem::swap(&mut self.ids, &mut frame.futures);
    }

    /// Writes the futures in `ids` to the batch's memos.
    fn finish_batch(&mut self, store: &mut Store, work_each: u64) {
        let (memo, frame) =
            (self.stride.memo(self.level), &mut self.frames[(self.level - BASE_LEVEL) as usize]);
        self.work += work_each * self.ids.len() as u64;
        for (&id, &future) in frame.nodes[frame.batch.clone()].iter().zip(&self.ids) {
            memo.write(store.branch_mut(id), future);
        }
        frame.stage = Stage::Nothing;
        frame.parts.clear();
        if frame.batch.end == frame.nodes.len() {
            self.level += 1;
        }
    }
}

/// The five squares that lie across the seams between four: north, west, centre, east and south.
#[inline(always)]
fn straddling([nw, ne, sw, se]: [Quad; 4]) -> [Quad; 5] {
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
