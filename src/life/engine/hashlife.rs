//! HashLife: the engine for patterns that repeat themselves, in space or in time.
//!
//! Nothing in Life travels faster than a cell a generation. So a square of side `2^k` decides its own central
//! quarter for `2^(k-2)` generations, whatever lies around it. The store keeps each distinct square once, so that
//! future need be worked out only once: it is the node's `leap`.
//!
//! To find it, cut the square into nine overlapping squares of half the side, and take their leaps, which cover half
//! the time. Those nine results fit together as four more squares, whose leaps cover the other half and are the four
//! quarters of the answer. At 32x32 the recursion ends, and the kernel runs eight generations by brute force in about
//! the time of one cache miss. A shorter step takes the nine centres without advancing them, and is kept in a second
//! memo, the `hop`, tagged with its length. Changing speed therefore loses no leap.
//!
//! A node costs ten lookups in a table far larger than the cache, and little else; they are made in batches so that
//! their misses overlap.
//!
//! The recursion holds nothing that the memos do not. To pause, or to let the store collect, it simply unwinds,
//! noting which nodes it was working on. Started again, it falls straight back to where it was.

use crate::life::kernel::Kernel;
use crate::life::store::{Id, LEAF_LEVEL, Quad, Store};
use crate::life::tree::inner;

/// The estimated nanoseconds for a node above the kernel.
const NODE_WORK: u64 = 250;

/// How much work is done between looks at the store, and between questions to the caller.
const WORK_PER_CHECK: u64 = 1 << 14;
const WORK_PER_POLL: u64 = 1 << 19;

/// Why a step unwound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Paused,
    AllowanceSpent,
    StoreNeedsUpkeep,
}

/// One attempt at a step of `2^exponent` generations.
pub(super) struct Step<'a> {
    store: &'a mut Store,
    kernel: &'a Kernel,
    should_pause: &'a mut dyn FnMut() -> bool,
    exponent: u32,
    odd: bool,
    hop_tag: u16,
    clock: u8,
    kernel_work: u64,
    allowance: u64,
    next_check: u64,
    next_poll: u64,
    /// Estimated nanoseconds so far.
    pub work: u64,
    /// After a stop, the nodes whose memos the step will come back for.
    pub in_use: Vec<Id>,
}

impl<'a> Step<'a> {
    /// Only a step of one generation may start from an `odd` one, under a rule for which that matters.
    pub fn new(
        store: &'a mut Store,
        kernel: &'a Kernel,
        (exponent, odd): (u32, bool),
        allowance: u64,
        should_pause: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self {
            clock: store.clock(),
            store,
            kernel,
            should_pause,
            exponent,
            odd,
            hop_tag: 1 + 2 * exponent as u16 + u16::from(odd),
            kernel_work: 50 + (kernel.cost() * 8 << exponent.min(3)) / 1000,
            allowance,
            next_check: WORK_PER_CHECK,
            next_poll: WORK_PER_POLL,
            work: 0,
            in_use: Vec::new(),
        }
    }

    /// The central quarter of a node, at the end of the step or as far on as the node decides.
    pub fn advance(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        if level - 2 <= self.exponent { self.leap(id, level) } else { self.hop(id, level) }
    }

    #[inline(always)]
    fn leap(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        match self.store.consult(id, self.clock).leap {
            Id::UNKNOWN if level == LEAF_LEVEL + 1 => Ok(self.leap_leaves(id)),
            Id::UNKNOWN => self.find_leap(id, level),
            known => Ok(known),
        }
    }

    #[inline(never)]
    fn leap_leaves(&mut self, id: Id) -> Id {
        let leap = self.kernel.advance_leaves(self.store, self.store.children(id), 8, false);
        self.work += self.kernel_work;
        self.store.branch_mut(id).leap = leap;
        leap
    }

    #[inline(never)]
    fn find_leap(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let work_before = self.work;
        self.check()?;
        let [nw, ne, sw, se] = self.store.children(id);
        let [north, west, centre, east, south] =
            self.store.join_all(straddling(self.grandchildren(id)));
        let nine = [nw, north, ne, west, centre, east, sw, south, se];
        let mut halfway = [Id::EMPTY; 9];
        for i in 0..9 {
            halfway[i] = self.leap(nine[i], level - 1).inspect_err(|_| self.in_use.extend(nine))?;
        }
        let four = self.store.join_all(overlapping(halfway));
        let mut quarters = [Id::EMPTY; 4];
        for i in 0..4 {
            quarters[i] = self
                .leap(four[i], level - 1)
                .inspect_err(|_| self.in_use.extend(nine.iter().chain(&four)))?;
        }
        let leap = self.store.join(quarters);
        self.work += NODE_WORK;
        let branch = self.store.branch_mut(id);
        (branch.leap, branch.worth) = (leap, worth(self.work - work_before));
        Ok(leap)
    }

    fn hop(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let branch = self.store.consult(id, self.clock);
        if branch.hop_tag == self.hop_tag || id.is_empty() {
            return Ok(branch.hop);
        }
        let work_before = self.work;
        let hop = if level == LEAF_LEVEL + 1 {
            self.work += self.kernel_work;
            self.kernel.advance_leaves(
                self.store,
                self.store.children(id),
                1 << self.exponent,
                self.odd,
            )
        } else {
            self.find_hop(id, level)?
        };
        let branch = self.store.branch_mut(id);
        (branch.hop, branch.hop_tag) = (hop, self.hop_tag);
        branch.worth = branch.worth.max(worth(self.work - work_before));
        Ok(hop)
    }

    fn find_hop(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        self.check()?;
        let corners @ [nw, ne, sw, se] = self.grandchildren(id);
        let [north, west, centre, east, south] = straddling(corners);
        let nine = [nw, north, ne, west, centre, east, sw, south, se];
        let centres = if level == LEAF_LEVEL + 2 {
            nine.map(|quad| self.store.leaf_window(quad, 8, 8))
        } else {
            self.store.join_all(nine.map(|quad| inner(quad.map(|id| self.store.children(id)))))
        };
        let four = self.store.join_all(overlapping(centres));
        let mut quarters = [Id::EMPTY; 4];
        for i in 0..4 {
            quarters[i] =
                self.advance(four[i], level - 1).inspect_err(|_| self.in_use.extend(four))?;
        }
        self.work += NODE_WORK;
        Ok(self.store.join(quarters))
    }

    #[inline(always)]
    fn grandchildren(&self, id: Id) -> [Quad; 4] {
        let [nw, ne, sw, se] = self.store.children(id);
        [
            self.store.children(nw),
            self.store.children(ne),
            self.store.children(sw),
            self.store.children(se),
        ]
    }

    /// Work counts only when a node is finished, so every attempt gets somewhere before it can be stopped.
    #[inline(always)]
    fn check(&mut self) -> Result<(), Stop> {
        if self.work < self.next_check { Ok(()) } else { self.look_up_from_work() }
    }

    #[cold]
    fn look_up_from_work(&mut self) -> Result<(), Stop> {
        self.next_check = self.work + WORK_PER_CHECK;
        self.clock = self.store.clock();
        if self.store.needs_upkeep() {
            return Err(Stop::StoreNeedsUpkeep);
        }
        if self.work >= self.allowance {
            return Err(Stop::AllowanceSpent);
        }
        if self.work >= self.next_poll {
            self.next_poll = self.work + WORK_PER_POLL;
            if (self.should_pause)() {
                return Err(Stop::Paused);
            }
        }
        Ok(())
    }
}

/// The doublings of work over that of one call of the kernel.
#[inline(always)]
fn worth(work: u64) -> u8 {
    (work >> 8 | 1).ilog2() as u8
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
