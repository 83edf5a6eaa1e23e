//! A program as a WebAssembly function.

mod routine;
mod visits;

use super::program::{Address, Operation, Program, SOURCES};
use crate::life::kernel::Vector;
use crate::life::kernel::synthesis::{Gate, Operator};
use routine::{PARAMETERS, Routine};
pub(in crate::life::kernel) use visits::VisitLoop;
use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, MemArgTarget, ValType};

/// The estimated picoseconds for an operation.
const OPERATION_COST: u64 = 100;

fn at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 0, target: MemArgTarget::Memory(0), ordering: None }
}

/// Writes a program's operations, each with a local of its own from `first_local` on. The sources' addresses are in the
/// locals from `first_source` on. `store` is given an offset, and the local that is to be stored there.
fn write_operations(
    code: &mut InstructionSink,
    program: &Program,
    (first_source, first_local): (u32, u32),
    store: &dyn Fn(&mut InstructionSink, usize, u32),
) {
    let local = |index: usize| first_local + index as u32;
    for (index, &operation) in program.operations.iter().enumerate() {
        match operation {
            Operation::Load(Address { source, offset }) => {
                code.local_get(first_source + source as u32).v128_load(at(offset))
            }
            Operation::Gate(Gate { operator, operands: [a, b] }) => {
                let (a, b) = if operator == Operator::Unless { (b, a) } else { (a, b) };
                code.local_get(local(a)).local_get(local(b));
                match operator {
                    Operator::And => code.v128_and(),
                    Operator::Or => code.v128_or(),
                    Operator::Xor => code.v128_xor(),
                    Operator::Without | Operator::Unless => code.v128_andnot(),
                }
            }
            Operation::Shift { is_left: true, operand } => {
                code.local_get(local(operand)).local_get(local(operand)).i32x4_add()
            }
            Operation::Shift { operand, .. } => {
                code.local_get(local(operand)).i32_const(1).i32x4_shr_u()
            }
            Operation::Store { offset, operand } => {
                store(code, offset, local(operand));
                continue;
            }
        }
        .local_set(local(index));
    }
}

pub(super) struct Code {
    routine: Routine,
    operations: usize,
}

impl Code {
    pub fn new(program: &Program) -> Option<Self> {
        // The parameters are the sources, the target and the target's end.
        let (target, end, operations) =
            (SOURCES as u32, SOURCES as u32 + 1, program.operations.len());
        let mut function = Function::new([(operations as u32, ValType::V128)]);
        let code = &mut function.instructions();
        code.loop_(BlockType::Empty);
        write_operations(code, program, (0, PARAMETERS), &|code, offset, local| {
            code.local_get(target).local_get(local).v128_store(at(offset));
        });
        for address in 0..=target {
            code.local_get(address)
                .i32_const(size_of::<Vector>() as i32)
                .i32_add()
                .local_set(address);
        }
        code.local_get(target).local_get(end).i32_ne().br_if(0).end().end();
        Some(Self { routine: Routine::new(&function)?, operations })
    }

    pub fn cost(&self) -> u64 {
        self.operations as u64 * OPERATION_COST
    }

    /// # Safety
    /// `length` must be a whole number of vectors and not 0. Each array must hold that much beyond the program's reach.
    #[inline(always)]
    pub unsafe fn run(&self, [a, b, c]: [*const u8; SOURCES], target: *mut u8, length: usize) {
        // SAFETY: The loop accesses only what the caller has vouched for.
        unsafe { self.routine.run(a, b, c, target, target.wrapping_add(length)) }
    }
}
