//! The widest vectors that the processor has, chosen at run time. WebAssembly has only 128 bits.

/// Runs `body` as compiled for the processor's best vector instructions. Only code that is inlined into it benefits.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
pub(crate) fn with_widest_vectors<F: FnOnce()>(body: F) {
    body();
}

/// As many cells as the widest vector of any processor of this kind holds.
#[cfg(not(target_arch = "x86_64"))]
pub(crate) type Wide = super::Vector;
#[cfg(target_arch = "x86_64")]
pub(crate) use lanes::Wide;

#[cfg(target_arch = "x86_64")]
mod lanes {
    use super::super::adders::Word;
    use bytemuck::{Pod, Zeroable};
    use std::array::from_fn;
    use std::ops::{BitAnd, BitOr, BitXor, Not};

    /// It uses plain loops, which the compiler vectorises.
    #[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
    #[repr(C, align(64))]
    pub(crate) struct Wide([u64; 8]);

    macro_rules! operators {
        ($($trait:ident $method:ident),*) => {$(
            impl $trait for Wide {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(from_fn(#[inline(always)] |lane| self.0[lane].$method(other.0[lane])))
                }
            }
        )*};
    }
    operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

    impl Not for Wide {
        type Output = Self;

        #[inline(always)]
        fn not(self) -> Self {
            self ^ Self([u64::MAX; 8])
        }
    }

    impl Word for Wide {}
}
