//! A rule's circuit as a WebAssembly module of its own, generated at run time.
//!
//! The interpreter passes every signal through memory. Here the browser compiles the adders and the gates into one
//! loop over the blocks of tiles, which keeps them in registers. The module shares this one's memory.

mod block;
mod module;

use super::Vector;
use super::column::Column;
use super::synthesis::Gate;
use super::visit::{Mask, Visit};
use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use std::cell::Cell;
use std::ops::Range;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Export;

    /// Calls one of the module's two functions, which read and write this program's memory with no checks.
    ///
    /// # Safety
    /// `first..end` must be a slice of visits whose own columns are all in `current`. For `step`, `output` must be
    /// writable for one vector per visited block. For `overwrite`, the visits must be writable, `output` must be
    /// writable columns that include every visit's three, and `masks` must include every visit's mask.
    #[wasm_bindgen(method)]
    unsafe fn call(
        export: &Export,
        this: u8,
        current: *const Column,
        first: *const Visit,
        end: *const Visit,
        output: *const Vector,
        masks: *const Mask,
    );
}

/// The generated code checks no bounds, so these methods check them before each call.
#[derive(Clone)]
pub(super) struct Generated {
    step: Export,
    overwrite: Export,
    output: Vec<Cell<Vector>>,
}

impl Generated {
    /// The most blocks in one call. Each call goes through JavaScript, which takes as long as dozens of blocks.
    pub const BATCH: usize = 512;

    /// `None` where the host forbids compiling.
    pub fn new(gates: &[Gate], result: usize) -> Option<Self> {
        let bytes = Uint8Array::from(&module::encode(gates, result)[..]);
        let module = WebAssembly::Module::new(&bytes).ok()?;
        let (imports, host) = (Object::new(), Object::new());
        Reflect::set(&host, &"memory".into(), &wasm_bindgen::memory()).ok()?;
        Reflect::set(&imports, &"host".into(), &host).ok()?;
        let exports = WebAssembly::Instance::new(&module, &imports).ok()?.exports();
        let export = |name: &str| Some(Reflect::get(&exports, &name.into()).ok()?.unchecked_into());
        let output = vec![Cell::default(); Self::BATCH];
        Some(Self { step: export("step")?, overwrite: export("overwrite")?, output })
    }

    /// The next generation of each visited block.
    pub fn step(&self, columns: &[Column], visits: &[Visit]) -> &[Cell<Vector>] {
        let count: u32 = visits.iter().map(|visit| visit.blocks.count_ones()).sum();
        assert!(count as usize <= self.output.len());
        assert!(visits.iter().all(|visit| visit.own() < columns.len()));
        let Range { start, end } = visits.as_ptr_range();
        let output = self.output.as_ptr().cast();
        // SAFETY: The assertions keep every read within `columns` and every write within `self.output`, whose cells
        // may be written through a shared reference. `step` writes to no visit and reads no mask.
        unsafe { self.step.call(0, columns.as_ptr(), start, end, output, std::ptr::null()) };
        &self.output
    }

    /// [`Visit::overwrite`] for each visit, with the generation after `current`.
    pub fn overwrite(
        &self,
        current: &[Column],
        older: &mut [Column],
        masks: &[Mask],
        visits: &mut [Visit],
    ) {
        let is_within = |&Visit { columns: [west, own, east], mask, .. }: &Visit| {
            west.max(own).max(east) < older.len() && mask < masks.len()
        };
        assert!(current.len() == older.len() && visits.iter().all(is_within));
        let Range { start, end } = visits.as_mut_ptr_range();
        let output = older.as_mut_ptr().cast();
        // SAFETY: The assertion keeps every visit's columns and mask within their slices. Only `older` and `visits`
        // are written, both are borrowed mutably, and any bits are valid in the fields that are written.
        unsafe { self.overwrite.call(0, current.as_ptr(), start, end, output, masks.as_ptr()) };
    }
}

#[cfg(test)]
mod tests {
    use super::super::synthesis::synthesise;
    use super::Generated;

    /// The engines' tests would not notice a refused module, since they fall back to the interpreter.
    #[wasm_bindgen_test::wasm_bindgen_test]
    fn the_host_accepts_the_module() {
        let (gates, result) = synthesise(|cells| cells % 7 == 3);
        assert!(Generated::new(&gates, result).is_some());
    }
}
