//! A generated function, in a module of its own that shares this one's memory.
//!
//! It is entered in this module's table of functions. A call through JavaScript would take as long as a small pattern's
//! whole generation.

use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, MemoryType,
    Module, TypeSection, ValType,
};

/// Every generated function takes this many addresses.
pub(super) const PARAMETERS: u32 = 5;

type Pointer = unsafe extern "C" fn(*const u8, *const u8, *const u8, *mut u8, *const u8);

thread_local! {
    /// The places in the table whose routines have been dropped.
    static FREE_PLACES: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Routine {
    place: u32,
}

impl Routine {
    /// `None` where the host forbids compiling.
    pub fn new(function: &Function) -> Option<Self> {
        let module =
            WebAssembly::Module::new(&Uint8Array::from(encode(function).as_slice())).ok()?;
        let (imports, host) = (Object::new(), Object::new());
        Reflect::set(&host, &"memory".into(), &wasm_bindgen::memory()).ok()?;
        Reflect::set(&imports, &"host".into(), &host).ok()?;
        let exports = WebAssembly::Instance::new(&module, &imports).ok()?.exports();
        let run = Reflect::get(&exports, &"run".into()).ok()?;
        let table: WebAssembly::Table = wasm_bindgen::function_table().unchecked_into();
        let place = FREE_PLACES.with_borrow_mut(Vec::pop).or_else(|| table.grow(1).ok())?;
        table.set(place, run.unchecked_ref()).ok()?;
        Some(Self { place })
    }

    /// # Safety
    /// The function reads and writes this program's memory with no checks.
    #[inline(always)]
    pub unsafe fn run(&self, a: *const u8, b: *const u8, c: *const u8, d: *mut u8, e: *const u8) {
        // SAFETY: In wasm a function pointer is a place in the table. This one is not 0, since the table had entries
        // before it grew, and until `self` is dropped it holds a function of this type.
        unsafe { std::mem::transmute::<usize, Pointer>(self.place as usize)(a, b, c, d, e) }
    }
}

impl Drop for Routine {
    fn drop(&mut self) {
        FREE_PLACES.with_borrow_mut(|places| places.push(self.place));
    }
}

fn encode(function: &Function) -> Module {
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([ValType::I32; PARAMETERS as usize], []);
    let memory = MemoryType {
        minimum: 0,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    };
    let mut module = Module::new();
    module.section(&types).section(imports.import("host", "memory", memory));
    module.section(FunctionSection::new().function(0));
    module.section(ExportSection::new().export("run", ExportKind::Func, 0));
    module.section(CodeSection::new().function(function));
    module
}
