//! Prefetching by plain reads, since WebAssembly has no prefetch instruction.
//!
//! The processor looks only a few hundred instructions ahead. So the addresses are computed first, and then read in a
//! loop that does nothing else, which lets their cache misses overlap.

/// How many places are read together. They should stay in the first-level cache.
pub(super) const GROUP: usize = 256;

pub(super) type Group<T> = arrayvec::ArrayVec<T, GROUP>;

#[inline(always)]
pub(super) fn prefetch<T>(places: &[T], touch: impl Fn(&T) -> u32) {
    let mut touched = 0;
    for place in places {
        touched |= touch(place);
    }
    std::hint::black_box(touched);
}
