//! Life as fast as a processor can run it: a small torus that stays in the first-level cache, with nothing else to do.
//!
//! `benches/limit.ts` compiles it with rustc alone. As a program, it takes the generations and prints the seconds, the
//! cells and the population.

use std::mem::transmute;
use vector::{Word, and, or, xor};

#[cfg(target_arch = "wasm32")]
mod vector {
    pub use std::arch::wasm32::{v128 as Word, v128_and as and, v128_or as or, v128_xor as xor};
}

#[cfg(target_feature = "avx512f")]
mod vector {
    pub use std::arch::x86_64::{
        __m512i as Word, _mm512_and_si512 as and, _mm512_or_si512 as or, _mm512_xor_si512 as xor,
    };
}

#[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
mod vector {
    pub use std::arch::x86_64::{
        __m256i as Word, _mm256_and_si256 as and, _mm256_or_si256 as or, _mm256_xor_si256 as xor,
    };
}

#[cfg(target_arch = "aarch64")]
mod vector {
    pub use std::arch::aarch64::{
        uint64x2_t as Word, vandq_u64 as and, veorq_u64 as xor, vorrq_u64 as or,
    };
}

/// Each 64-bit lane is a torus of its own, and each bit of a lane is a vertical strip of that.
type Lanes = [u64; LANES];
const LANES: usize = size_of::<Word>() / 8;
const COLUMNS: usize = 16;
const ROWS: usize = 64 / LANES;

/// With a halo all round.
type Torus = [[Word; COLUMNS + 2]; ROWS + 2];

fn word(lanes: Lanes) -> Word {
    // SAFETY: Both are plain bits of one size.
    unsafe { transmute(lanes) }
}

fn lanes(word: Word) -> Lanes {
    // SAFETY: Both are plain bits of one size.
    unsafe { transmute(word) }
}

/// The ones and the twos of a sum.
#[inline(always)]
#[allow(unused_unsafe)]
fn add(a: Word, b: Word, c: Word) -> [Word; 2] {
    #[cfg(target_feature = "avx512f")]
    // SAFETY: The program is compiled for these instructions.
    return unsafe {
        use std::arch::x86_64::_mm512_ternarylogic_epi64 as gate;
        [gate::<0x96>(a, b, c), gate::<0xe8>(a, b, c)]
    };
    #[cfg(not(target_feature = "avx512f"))]
    // SAFETY: The program is compiled for these instructions.
    return unsafe { [xor(xor(a, b), c), or(and(a, b), and(xor(a, b), c))] };
}

#[inline(never)]
#[allow(unused_unsafe)]
fn step(now: &mut Torus, next: &mut Torus) {
    for row in &mut now[1..=ROWS] {
        row[0] = word(lanes(row[COLUMNS]).map(|lane| lane.rotate_left(1)));
        row[COLUMNS + 1] = word(lanes(row[1]).map(|lane| lane.rotate_right(1)));
    }
    for x in 0..COLUMNS + 2 {
        (now[0][x], now[ROWS + 1][x]) = (now[ROWS][x], now[1][x]);
    }
    for y in 1..ROWS + 1 {
        let column = |x: usize| add(now[y - 1][x], now[y + 1][x], now[y][x]);
        let (mut west, mut own) = (column(0), column(1));
        for x in 1..COLUMNS + 1 {
            let (east, north, south) = (column(x + 1), now[y - 1][x], now[y + 1][x]);
            // SAFETY: The program is compiled for these instructions.
            next[y][x] = unsafe {
                let [ones, carry] = add(west[0], east[0], xor(north, south));
                let (a, b, c, d) = (west[1], east[1], and(north, south), carry);
                and(and(xor(xor(a, b), xor(c, d)), xor(or(a, b), or(c, d))), or(ones, now[y][x]))
            };
            (west, own) = (own, east);
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn cells() -> u32 {
    (64 * LANES * COLUMNS * ROWS) as u32
}

/// Runs a glider in each lane for an even number of generations, and returns the population of a lane.
#[unsafe(no_mangle)]
pub extern "C" fn run(generations: u32) -> u32 {
    let [mut even, mut odd] = [[[word([0; LANES]); COLUMNS + 2]; ROWS + 2]; 2];
    for (x, y) in [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)] {
        even[y][x] = word([1; LANES]);
    }
    for _ in 0..generations / 2 {
        step(std::hint::black_box(&mut even), &mut odd);
        step(std::hint::black_box(&mut odd), &mut even);
    }
    let words = even[1..=ROWS].iter().flat_map(|row| &row[1..=COLUMNS]);
    words.flat_map(|&word| lanes(word)).map(u64::count_ones).sum::<u32>() / LANES as u32
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    let generations = std::env::args().nth(1).and_then(|it| it.parse().ok()).unwrap_or(0);
    let start = std::time::Instant::now();
    let population = run(generations);
    println!("{} {} {population}", start.elapsed().as_secs_f64(), cells());
}
