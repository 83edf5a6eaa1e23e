//! Straight-line code that computes one block: the adders, and then the rule's gates.

use crate::life::kernel::adders::{Surroundings, Word};
use crate::life::kernel::column::Column;
use crate::life::kernel::synthesis::{Gate, INPUTS, Input, Operator};
use std::cell::{Cell, RefCell};
use std::mem::offset_of;
use std::ops::{BitAnd, BitOr, BitXor};
use wasm_encoder::{InstructionSink, MemArg, MemArgTarget};

pub(super) struct BlockCode {
    pub code: Vec<u8>,
    /// The local that holds the block's next generation.
    pub result: u32,
    /// How many locals it takes, all of them vectors.
    pub locals: u32,
}

pub(super) fn at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 0, target: MemArgTarget::Memory(0), ordering: None }
}

impl BlockCode {
    /// The local `address` holds a column's address plus the block's offset among its blocks.
    pub fn new(gates: &[Gate], result: usize, address: u32, first_local: u32) -> Self {
        let body = Body { code: RefCell::default(), next_local: Cell::new(first_local) };
        let (first, row) = (offset_of!(Column, blocks), size_of::<u16>());
        let rows = [first - row, first, first + row]
            .map(|offset| body.define(|sink| _ = sink.local_get(address).v128_load(at(offset))));
        let surroundings = Surroundings::of_rows(rows, Signal::row);
        let count = surroundings.count();
        let mut signals = Vec::from(INPUTS.map(|input| match input {
            Input::Cell { column, row } => surroundings.cells[row][column],
            Input::CountDigit(digit) => count[digit],
        }));
        for gate in gates {
            let [a, b] = gate.operands.map(|operand| signals[operand]);
            signals.push(match gate.operator {
                Operator::And => a & b,
                Operator::Or => a | b,
                Operator::Xor => a ^ b,
                Operator::Without => a.with(b, |sink| sink.v128_andnot()),
                Operator::Unless => b.with(a, |sink| sink.v128_andnot()),
            });
        }
        let (result, locals) = (signals[result].local, body.next_local.get() - first_local);
        Self { code: body.code.take(), result, locals }
    }
}

/// The code, as it is being written.
struct Body {
    code: RefCell<Vec<u8>>,
    next_local: Cell<u32>,
}

/// A vector held in a wasm local. Applying an operator to it emits the code for that operator.
#[derive(Clone, Copy)]
struct Signal<'a> {
    body: &'a Body,
    local: u32,
}

type Operation = for<'a, 'b> fn(&'a mut InstructionSink<'b>) -> &'a mut InstructionSink<'b>;

impl Body {
    /// A new local, with what `write` leaves on the stack.
    fn define(&self, write: impl FnOnce(&mut InstructionSink)) -> Signal<'_> {
        let local = self.next_local.replace(self.next_local.get() + 1);
        let code = &mut *self.code.borrow_mut();
        let mut sink = InstructionSink::new(code);
        write(&mut sink);
        sink.local_set(local);
        Signal { body: self, local }
    }
}

impl Signal<'_> {
    fn with(self, other: Self, operation: Operation) -> Self {
        self.body.define(|sink| _ = operation(sink.local_get(self.local).local_get(other.local)))
    }

    /// The cells to the west, themselves, and those to the east.
    fn row(self) -> [Self; 3] {
        let east =
            self.body.define(|sink| _ = sink.local_get(self.local).i32_const(1).i16x8_shr_u());
        [self.with(self, |sink| sink.i16x8_add()), self, east]
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $instruction:ident),*) => {$(
        impl $trait for Signal<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.with(other, |sink| sink.$instruction())
            }
        }
    )*};
}
operators!(BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

impl Word for Signal<'_> {}
