//! Finds the ids of a batch's squares.
//!
//! Neighbouring nodes overlap, so most squares have been asked for a moment ago. A small cache answers those in a few
//! instructions, and only the rest go to the store's index.

use super::buffer::Buffer;
use crate::life::engine::quad_cache::QuadCache;
use crate::life::store::{Id, Nodes, Quad};

/// The cache should stay in the processor's second-level cache.
const CACHE_ENTRIES: usize = 1 << 12;

/// How many squares are tried in the cache before those that it lacks are looked up together.
const GROUP: usize = 256;

pub(super) struct Joiner {
    cache: QuadCache,
    /// The store's count of garbage collections when the cache was last cleared.
    collections: u64,
    /// Of the squares that the cache lacked: their places in the group, their children and their ids.
    places: [u8; GROUP],
    missed: Buffer<Quad>,
    found: Buffer<Id>,
}

impl Joiner {
    pub fn new() -> Self {
        let (cache, (collections, missed, found)) =
            (QuadCache::new(CACHE_ENTRIES), Default::default());
        Self { cache, collections, places: [0; GROUP], missed, found }
    }

    /// Forgets the ids that a garbage collection may have freed.
    pub fn drop_stale(&mut self, store: &impl Nodes) {
        if std::mem::replace(&mut self.collections, store.collections()) != store.collections() {
            self.cache.clear();
        }
    }

    #[inline(always)]
    pub fn join_all(&mut self, store: &mut impl Nodes, quads: &[Quad], ids: &mut Buffer<Id>) {
        let (ids, mut first) = (ids.resize(quads.len()), 0);
        while first < quads.len() {
            let group = first..quads.len().min(first + GROUP);
            let (quads, ids) = (&quads[group.clone()], &mut ids[group]);
            let missed = try_cache(&self.cache, quads, ids, &mut self.places);
            if missed > 0 {
                self.look_up(store, missed, quads, ids);
            }
            first += GROUP;
        }
    }

    #[inline(never)]
    fn look_up(&mut self, store: &mut impl Nodes, count: usize, quads: &[Quad], ids: &mut [Id]) {
        let places = &self.places[..count];
        self.missed.fill_from(places, |&place| [quads[usize::from(place)]]);
        let (missed, found) = (&*self.missed, self.found.resize(count));
        store.intern_all(missed, found);
        self.cache.grow_if_busy();
        for ((&place, &id), &quad) in places.iter().zip(&*found).zip(missed) {
            ids[usize::from(place)] = id;
            self.cache.put(quad, id);
        }
    }
}

/// Fills in the ids that are cached, lists the places of the others, and returns how many those are.
#[inline(never)]
fn try_cache(cache: &QuadCache, quads: &[Quad], ids: &mut [Id], places: &mut [u8; GROUP]) -> usize {
    let mut missed = 0;
    for (place, (id, &quad)) in ids.iter_mut().zip(quads).enumerate() {
        let is_cached;
        (*id, is_cached) = cache.get(quad);
        places[missed % GROUP] = place as u8;
        missed += usize::from(!is_cached);
    }
    missed
}
