//! The widest vectors that the processor has, chosen at run time. WebAssembly has only 128 bits.

/// Runs `body` as compiled for the processor's best vector instructions. Only code that is inlined into it benefits.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
pub(crate) fn with_widest_vectors<F: FnOnce()>(body: F) {
    body();
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) mod group {
    use super::super::Vector;
    use super::super::adders::{Surroundings, Word};
    use bytemuck::cast;
    use std::array::from_fn;
    use std::ops::{BitAnd, BitOr, BitXor};

    /// The corresponding vector of each of four squares. It uses plain loops, which the compiler vectorises.
    #[derive(Clone, Copy)]
    struct Lanes([u32; 16]);

    macro_rules! operators {
        ($($trait:ident $method:ident),*) => {$(
            impl $trait for Lanes {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
                }
            }
        )*};
    }
    operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

    impl Word for Lanes {}

    impl Lanes {
        #[inline(always)]
        fn rotated(self, by: usize) -> Self {
            Self(from_fn(|lane| self.0[lane / 4 * 4 + (lane + by) % 4]))
        }

        #[inline(always)]
        fn across(self) -> [Self; 3] {
            [Self(from_fn(|lane| self.0[lane] << 1)), self, Self(from_fn(|lane| self.0[lane] >> 1))]
        }
    }

    /// Some generations of B3/S23 in four of HashLife's squares at once.
    pub fn run_life(squares: &mut [[Vector; 8]; 4], generations: u32) {
        super::with_widest_vectors(
            #[inline(always)]
            || {
                let mut rows = [Lanes([0; 16]); 10];
                unrolled!(index => {
                    rows[index + 1] = Lanes(cast::<[Vector; 4], _>(from_fn(|it| squares[it][index])));
                });
                for _ in 0..generations {
                    (rows[0], rows[9]) = (rows[8].rotated(3), rows[1].rotated(1));
                    let before = rows;
                    unrolled!(index => {
                        let three = [before[index], before[index + 1], before[index + 2]];
                        rows[index + 1] = Surroundings::of_rows(three, #[inline(always)] |it| it.across()).life();
                    });
                }
                unrolled!(index => {
                    let vectors: [Vector; 4] = cast(rows[index + 1].0);
                    squares.iter_mut().zip(vectors).for_each(|(square, it)| square[index] = it);
                });
            },
        );
    }
}
