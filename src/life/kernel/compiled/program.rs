//! The body of a loop over vectors of cells, in a form that does not depend on the processor.
//!
//! It is written by running the kernel's own adders on [`Signal`]s, which record each operation instead of doing it.

use crate::life::kernel::adders::{Sum, Surroundings, Word};
use crate::life::kernel::synthesis::{Gate, INPUTS, Input, Logic, Operator};
use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor};

/// A loop reads from this many arrays, and writes to one more.
pub(super) const SOURCES: usize = 3;

/// A place in one of the sources, in bytes from where the loop has got to.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub source: usize,
    pub offset: usize,
}

/// An operand is the index of an earlier operation.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Load(Address),
    Gate(Gate),
    /// Shifts each 32-bit lane by one bit: to the left, which gives the western neighbours, or to the right.
    Shift {
        is_left: bool,
        operand: usize,
    },
    Store {
        offset: usize,
        operand: usize,
    },
}

impl Operation {
    pub fn operands(&mut self) -> &mut [usize] {
        match self {
            Self::Load(_) => &mut [],
            Self::Gate(gate) => &mut gate.operands,
            Self::Shift { operand, .. } | Self::Store { operand, .. } => {
                std::slice::from_mut(operand)
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Program {
    pub operations: Vec<Operation>,
}

impl Program {
    /// The next generation of cells whose rows above, level and below are at these addresses.
    pub fn for_rows(logic: &Logic, rows: [Address; 3]) -> Self {
        let draft = Draft::default();
        let rows = rows.map(|address| draft.add(Operation::Load(address)));
        let row = |cells: Signal| {
            let shifted = |is_left| draft.add(Operation::Shift { is_left, operand: cells.index });
            [shifted(true), Signal { draft: &draft, index: cells.index }, shifted(false)]
        };
        draft.finish(&[(0, next(logic, Surroundings::of_rows(rows, row)))])
    }

    /// The next generation of `count` columns of 16-bit words, `stride` bytes apart, in which a cell's neighbours are
    /// the same bit of the adjacent words. The first source starts at the north-western neighbour of the first word.
    pub fn for_columns(logic: &Logic, count: usize, stride: usize) -> Self {
        let draft = Draft::default();
        let column = |index: usize| {
            let load = |row: usize| {
                Operation::Load(Address { source: 0, offset: index * stride + 2 * row })
            };
            let cells @ [north, centre, south] = [0, 1, 2].map(|row| draft.add(load(row)));
            let two = Sum::of(north, south);
            (cells, two, two.plus(centre))
        };
        let columns: Vec<_> = (0..count + 2).map(column).collect();
        let output = |index: usize| {
            let [west, own, east] = [0, 1, 2].map(|side| columns[index + side]);
            let cells = [0, 1, 2].map(|row| [west.0[row], own.0[row], east.0[row]]);
            (index * stride, next(logic, Surroundings { cells, sums: [west.2, east.2, own.1] }))
        };
        draft.finish(&(0..count).map(output).collect::<Vec<_>>())
    }

    /// The highest offset at which each source is read, and last that at which the target is written.
    pub fn reach(&self) -> [usize; SOURCES + 1] {
        let mut reach = [0; SOURCES + 1];
        for &operation in &self.operations {
            let (array, offset) = match operation {
                Operation::Load(Address { source, offset }) => (source, offset),
                Operation::Store { offset, .. } => (SOURCES, offset),
                _ => continue,
            };
            reach[array] = reach[array].max(offset);
        }
        reach
    }

    /// Copies an operation of a draft, after whatever it needs that has no copy yet. Returns the copy's index.
    fn copy(&mut self, draft: &[Operation], index: usize, copies: &mut [Option<usize>]) -> usize {
        copies[index].unwrap_or_else(|| {
            let mut operation = draft[index];
            for operand in operation.operands() {
                *operand = self.copy(draft, *operand, copies);
            }
            self.operations.push(operation);
            *copies[index].insert(self.operations.len() - 1)
        })
    }
}

fn next<'a>(logic: &Logic, surroundings: Surroundings<Signal<'a>>) -> Signal<'a> {
    let Logic::Gates { gates, result } = logic else { return surroundings.life() };
    let count = surroundings.count();
    let mut signals = Vec::from(INPUTS.map(|input| match input {
        Input::Cell { column, row } => surroundings.cells[row][column],
        Input::CountDigit(digit) => count[digit],
    }));
    for &Gate { operator, operands: [a, b] } in gates {
        signals.push(signals[a].with(operator, signals[b]));
    }
    signals[*result]
}

/// The operations as they were recorded, needed or not.
#[derive(Default)]
struct Draft(RefCell<Vec<Operation>>);

impl Draft {
    #[inline(never)]
    fn add(&self, operation: Operation) -> Signal<'_> {
        let operations = &mut self.0.borrow_mut();
        operations.push(operation);
        Signal { draft: self, index: operations.len() - 1 }
    }

    /// Keeps only what the outputs need, each operation just before its first use, which saves registers.
    fn finish(&self, outputs: &[(usize, Signal)]) -> Program {
        let (draft, mut program) = (self.0.borrow(), Program::default());
        let mut copies = vec![None; draft.len()];
        for &(offset, signal) in outputs {
            let operand = program.copy(&draft, signal.index, &mut copies);
            program.operations.push(Operation::Store { offset, operand });
        }
        program
    }
}

/// The result of an operation of a draft.
#[derive(Clone, Copy)]
struct Signal<'a> {
    draft: &'a Draft,
    index: usize,
}

impl Signal<'_> {
    fn with(self, operator: Operator, other: Self) -> Self {
        self.draft.add(Operation::Gate(Gate { operator, operands: [self.index, other.index] }))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operator:ident),*) => {$(
        impl $trait for Signal<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.with(Operator::$operator, other)
            }
        }
    )*};
}
operators!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl Word for Signal<'_> {}
