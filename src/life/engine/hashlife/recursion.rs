//! A leap by plain recursion, for a pattern that is busy in few places.
//!
//! There a batch has only a few nodes, and handling it costs more than overlapping their cache misses saves. Recursion
//! cannot pause, so it gives up when its work runs out. That loses little, since what it has finished is in the memos.

use super::leaves::LeafBatch;
use super::squares::{NODE_WORK, overlapping, saving, straddling};
use crate::life::bits::ones;
use crate::life::engine::quad_cache::QuadCache;
use crate::life::store::{Id, Memo, Nodes, Quad};

/// A higher node is left to the frames, which keeps the call stack short.
pub(super) const MAX_HEIGHT: u32 = 24;

/// How many leaps have been worked out, by their height above the base.
pub(super) type NodeCounts = [u32; MAX_HEIGHT as usize + 1];

/// What a recursion keeps from one turn to the next.
pub(super) struct LeapCache {
    /// The leaps of the squares that were last asked for, by their children.
    pub leaps: QuadCache,
    /// The store's clock and its count of collections when those were last cleared.
    epoch: (u8, u64),
    pub counts: NodeCounts,
}

impl LeapCache {
    pub fn new(max_entries: usize) -> Self {
        Self { leaps: QuadCache::new(max_entries), epoch: (0, 0), counts: [0; _] }
    }

    #[inline(always)]
    pub fn count(&mut self, height: u32, nodes: usize) {
        if let Some(count) = self.counts.get_mut(height as usize) {
            *count = count.saturating_add(nodes as u32);
        }
    }
}

pub(super) struct Recursion<'a, N> {
    store: &'a mut N,
    leaves: &'a mut dyn FnMut(&mut N, LeafBatch) -> u64,
    pub cache: &'a mut LeapCache,
    /// The generations of a leap at the base.
    generations: u32,
    pub work: i64,
}

/// Some squares of one level. A square's id is looked up only if its leap is not in the cache.
struct Parts<const COUNT: usize> {
    quads: [Quad; COUNT],
    ids: [Id; COUNT],
    leaps: [Id; COUNT],
}

impl<'a, N: Nodes> Recursion<'a, N> {
    pub fn new(
        store: &'a mut N,
        leaves: &'a mut dyn FnMut(&mut N, LeafBatch) -> u64,
        cache: &'a mut LeapCache,
        base: u32,
        work: i64,
    ) -> Self {
        // A cached leap is not counted as used, so the cache is cleared whenever the clock ticks.
        let epoch = (store.clock(), store.collections());
        if std::mem::replace(&mut cache.epoch, epoch) != epoch {
            cache.leaps.clear();
        }
        cache.leaps.grow_if_busy();
        Self { store, leaves, cache, generations: 1 << (base - 2), work }
    }

    /// The leap of a square that is not in the cache.
    #[inline(never)]
    pub fn leap_of(&mut self, quad: Quad, height: u32) -> Option<Id> {
        let mut one = Parts { quads: [quad], ids: [Id::EMPTY], leaps: [Id::EMPTY] };
        self.complete(&mut one, 1, 0, height).map(|()| one.leaps[0])
    }

    /// Finds and remembers the leap of a node that is `height` levels above the base. `None` if it has given up.
    #[inline(never)]
    pub fn leap(&mut self, id: Id, height: u32) -> Option<Id> {
        self.work -= NODE_WORK as i64;
        if self.work < 0 || self.store.needs_gc() {
            return None;
        }
        let [a, b, c, d] = self.store.children(id);
        let corners @ [nw, ne, sw, se] = [
            self.store.children(a),
            self.store.children(b),
            self.store.children(c),
            self.store.children(d),
        ];
        let [north, west, centre, east, south] = straddling(corners);
        let quads = [nw, north, ne, west, centre, east, sw, south, se];
        let mut nine = Parts { quads, ids: [a, a, b, a, a, a, c, a, d], leaps: [Id::EMPTY; 9] };
        let (mut unknown, mut uncached) = (0, 0);
        for place in [0, 2, 6, 8] {
            nine.leaps[place] = self.consult(nine.ids[place], height - 1);
            unknown |= u32::from(nine.leaps[place] == Id::UNKNOWN) << place;
        }
        for place in [1, 3, 4, 5, 7] {
            uncached |= self.try_cache(&mut nine, place);
        }
        self.complete(&mut nine, uncached, unknown, height - 1)?;

        let mut four = Parts { quads: overlapping(nine.leaps), ids: [a; 4], leaps: [Id::EMPTY; 4] };
        let mut uncached = 0;
        for place in 0..4 {
            uncached |= self.try_cache(&mut four, place);
        }
        self.complete(&mut four, uncached, 0, height - 1)?;
        let leap = self.store.intern(&four.leaps);
        self.store.remember(id, Memo::Leap, leap);
        self.cache.count(height, 1);
        Some(leap)
    }

    #[inline(always)]
    fn consult(&mut self, id: Id, height: u32) -> Id {
        match self.cache.epoch.0 {
            0 => self.store.recall(id, Memo::Leap),
            clock => self.store.consult(id, Memo::Leap, clock, saving(height)),
        }
    }

    /// Takes a part's leap from the cache. Returns the part's bit if it was not there.
    #[inline(always)]
    fn try_cache<const COUNT: usize>(&self, parts: &mut Parts<COUNT>, place: usize) -> u32 {
        let is_cached;
        (parts.leaps[place], is_cached) = self.cache.leaps.get(parts.quads[place]);
        u32::from(!is_cached) << place
    }

    /// Finds the leaps of the parts that are `uncached`, and of those whose ids are known and whose leaps are `unknown`.
    #[inline(always)]
    fn complete<const COUNT: usize>(
        &mut self,
        parts: &mut Parts<COUNT>,
        uncached: u32,
        mut unknown: u32,
        height: u32,
    ) -> Option<()> {
        if uncached & uncached.wrapping_sub(1) != 0 {
            self.store.prefetch_buckets(ones(uncached).map(|place| &parts.quads[place]));
        }
        for place in ones(uncached) {
            parts.ids[place] = self.store.intern(&parts.quads[place]);
            parts.leaps[place] = self.consult(parts.ids[place], height);
            match parts.leaps[place] {
                Id::UNKNOWN => unknown |= 1 << place,
                leap => self.cache.leaps.put(parts.quads[place], leap),
            }
        }
        if height == 0 && unknown != 0 {
            self.advance_leaves(&parts.quads, &parts.ids, unknown);
        }
        for place in ones(unknown) {
            parts.leaps[place] = match self.store.recall(parts.ids[place], Memo::Leap) {
                Id::UNKNOWN => self.leap(parts.ids[place], height)?,
                leap => leap,
            };
            self.cache.leaps.put(parts.quads[place], parts.leaps[place]);
        }
        Some(())
    }

    /// Remembers the leaps of the `chosen` squares of the base.
    #[inline(never)]
    fn advance_leaves(&mut self, squares: &[Quad], ids: &[Id], chosen: u32) {
        let (mut quads, mut leaps, count) =
            ([Quad::default(); 9], [Id::EMPTY; 9], chosen.count_ones() as usize);
        for (quad, place) in quads.iter_mut().zip(ones(chosen)) {
            *quad = squares[place];
        }
        let (quads, futures) = (&quads[..count], &mut leaps[..count]);
        let batch = LeafBatch { quads, generations: self.generations, odd: false, futures };
        self.work -= (self.leaves)(self.store, batch) as i64 * count as i64;
        self.cache.count(0, count);
        for (place, &leap) in ones(chosen).zip(&leaps) {
            self.store.remember(ids[place], Memo::Leap, leap);
        }
    }
}
