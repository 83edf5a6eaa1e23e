//! A word as a set of bits.

use num_traits::{PrimInt, WrappingSub};

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn ones<Word: PrimInt + WrappingSub>(mut bits: Word) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            // The remainder tells the compiler the range, which saves bounds checks.
            let lowest = bits.trailing_zeros() as usize % (8 * size_of::<Word>());
            let lowest = (!bits.is_zero()).then_some(lowest);
            bits = bits & bits.wrapping_sub(&Word::one());
            lowest
        },
    )
}
