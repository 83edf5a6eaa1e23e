//! The types that counts are kept in, each with its 128-bit vector. A narrower one does more cells at once.

use std::ops::{Add, Mul, Sub};

use wide::{i8x16, i16x8, i32x4, i64x2};

/// All its arithmetic wraps. The running sums overflow but their differences are still right, so the type only has to
/// be wide enough for the range of possible counts.
pub(super) trait Count: Copy + Default + Send + 'static {
    type Vector: Copy
        + Send
        + Add<Output = Self::Vector>
        + Sub<Output = Self::Vector>
        + Mul<Output = Self::Vector>;
    const LANES: usize = 16 / size_of::<Self>();
    /// How many vectors of counts are worked on together: as many as stay in registers, and no more than a word's.
    const VECTORS: usize = if Self::LANES > 8 { 64 / Self::LANES } else { 8 };
    const MIN: i64 = -1 << (8 * size_of::<Self>() - 1);

    fn wrapped(number: i64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn splat(self) -> Self::Vector;
    /// Loads a vector from the start of a slice.
    fn load(numbers: &[Self]) -> Self::Vector;
    fn store(vector: Self::Vector, numbers: &mut [Self]);
    /// A bit for each lane in which the first is greater.
    fn greater(a: Self::Vector, b: Self::Vector) -> u64;
}

macro_rules! count {
    ($($number:ty: $vector:ty),*) => {$(
        impl Count for $number {
            type Vector = $vector;

            #[inline(always)]
            fn wrapped(number: i64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn splat(self) -> $vector {
                <$vector>::splat(self)
            }

            #[inline(always)]
            fn load(numbers: &[Self]) -> $vector {
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&numbers[..Self::LANES]))
            }

            #[inline(always)]
            fn store(vector: $vector, numbers: &mut [Self]) {
                numbers[..Self::LANES].copy_from_slice(vector.as_array());
            }

            #[inline(always)]
            fn greater(a: $vector, b: $vector) -> u64 {
                a.simd_gt(b).to_bitmask().into()
            }
        }
    )*};
}

count!(i8: i8x16, i16: i16x8, i32: i32x4, i64: i64x2);
