//! A rule as machine code, generated at run time.
//!
//! An interpreter passes every signal through memory, where compiled code keeps them in registers. A `program` says
//! what one turn of a loop does. `wasm` makes a module of it for the browser to compile, and `x86` makes AVX code.
//! Elsewhere, and where the host forbids it, nothing is compiled and the circuit is interpreted.

#![cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "wasm32", feature = "js"))),
    allow(dead_code, reason = "no program is compiled for this target")
)]

mod program;
#[cfg(all(target_arch = "wasm32", feature = "js"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::synthesis::Logic;
use super::widest::Wide;
use program::{Address, Program, SOURCES};
#[cfg(all(target_arch = "wasm32", feature = "js"))]
use wasm::Code;
#[cfg(all(target_arch = "wasm32", feature = "js"))]
pub(super) use wasm::VisitLoop;
#[cfg(target_arch = "x86_64")]
use x86::Code;

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", feature = "js"))))]
enum Code {}

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", feature = "js"))))]
impl Code {
    fn new(_: &Program) -> Option<Self> {
        None
    }

    fn cost(&self) -> u64 {
        match *self {}
    }

    unsafe fn run(&self, _: [*const u8; SOURCES], _: *mut u8, _: usize) {}
}

/// A compiled loop over arrays of vectors.
pub(super) struct Loop {
    code: Code,
    reach: [usize; SOURCES + 1],
}

impl Loop {
    /// Its sources are the rows above, level and below, each of 32 cells.
    pub fn for_rows(logic: &Logic) -> Option<Self> {
        Self::new(&Program::for_rows(logic, [0, 1, 2].map(|source| Address { source, offset: 0 })))
    }

    /// See [`Program::for_columns`].
    pub fn for_columns(logic: &Logic, count: usize, stride: usize) -> Option<Self> {
        Self::new(&Program::for_columns(logic, count, stride))
    }

    fn new(program: &Program) -> Option<Self> {
        Some(Self { code: Code::new(program)?, reach: program.reach() })
    }

    /// About how many picoseconds a turn takes for each 128 bits.
    pub fn cost(&self) -> u64 {
        self.code.cost()
    }

    /// Runs over `count` vectors from the start of each array.
    #[inline(always)]
    pub fn run(&self, sources: [&[u8]; SOURCES], target: &mut [Wide], count: usize) {
        let length = count * size_of::<Wide>();
        assert!(count <= target.len() && self.reach[SOURCES] + length <= size_of_val(target));
        assert!(
            sources.iter().zip(self.reach).all(|(source, reach)| reach + length <= source.len())
        );
        if count > 0 {
            // SAFETY: The assertions keep every access within its array, and any bits are a valid `Wide`.
            unsafe {
                self.code.run(sources.map(<[u8]>::as_ptr), target.as_mut_ptr().cast(), length)
            };
        }
    }
}

#[cfg(test)]
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", feature = "js")))]
mod tests;
