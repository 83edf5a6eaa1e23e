//! A program as x86-64 code, for AVX-512 or AVX2.

mod registers;
mod ternary;

use super::program::{Address, Operation, Program, SOURCES};
use crate::life::kernel::synthesis::Operator;
use iced_x86::Code::*;
use iced_x86::Register::{self, R8, RAX, RBP, RCX, RDI, RDX, RSI, RSP};
use iced_x86::{Encoder, IcedError, Instruction, MemoryOperand};
use memmap2::{Mmap, MmapMut};
use registers::{Move, Registers};

/// Where the System V convention passes the sources and then the target. The length is in `R8`, and `RAX` counts up to it.
const ARRAYS: [Register; SOURCES + 1] = [RDI, RSI, RDX, RCX];

/// A frame within one page cannot skip the guard page at the end of the stack.
const MAX_STACK_BYTES: usize = 3968;

/// The estimated picoseconds for an instruction.
const INSTRUCTION_COST: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extension {
    Avx2,
    Avx512,
}

impl Extension {
    /// Those that this processor has, the best first.
    fn available() -> impl Iterator<Item = Self> {
        let (avx512, avx2) =
            (is_x86_feature_detected!("avx512f"), is_x86_feature_detected!("avx2"));
        avx512.then_some(Self::Avx512).into_iter().chain(avx2.then_some(Self::Avx2))
    }

    fn choose<T>(self, avx2: T, avx512: T) -> T {
        if self == Self::Avx2 { avx2 } else { avx512 }
    }
}

pub(super) struct Code {
    memory: Mmap,
    cost: u64,
}

impl Code {
    pub fn new(program: &Program) -> Option<Self> {
        Self::with(Extension::available().next()?, program)
    }

    /// The processor must have the extension.
    fn with(extension: Extension, program: &Program) -> Option<Self> {
        let (body, stack_bytes) = body(extension, &program.operations).ok()?;
        if stack_bytes > MAX_STACK_BYTES {
            return None;
        }
        let bytes = function(&body, stack_bytes, extension.choose(32, 64)).ok()?;
        let mut memory = MmapMut::map_anon(bytes.len()).ok()?;
        memory.copy_from_slice(&bytes);
        let cost = body.len() as u64 * INSTRUCTION_COST / extension.choose(2, 4);
        Some(Self { memory: memory.make_exec().ok()?, cost })
    }

    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// # Safety
    /// `length` must be a multiple of 64 and not 0. Each array must hold that much beyond the program's reach.
    #[inline(always)]
    pub unsafe fn run(&self, [a, b, c]: [*const u8; SOURCES], target: *mut u8, length: usize) {
        type Function = unsafe extern "sysv64" fn(*const u8, *const u8, *const u8, *mut u8, usize);
        // SAFETY: The memory is executable, and holds a function of this convention in instructions that the processor
        // has. Beside its own stack frame, it accesses only what the caller has vouched for.
        unsafe {
            std::mem::transmute::<*const u8, Function>(self.memory.as_ptr())(
                a, b, c, target, length,
            )
        }
    }
}

/// The loop around a body that handles `step` bytes.
fn function(body: &[Instruction], stack_bytes: usize, step: i32) -> Result<Vec<u8>, IcedError> {
    let mut encoder = Encoder::new(64);
    let mut write = |start: u64, instructions: &[Instruction]| {
        instructions.iter().try_fold(start, |at, it| Ok(at + encoder.encode(it, at)? as u64))
    };
    let entry = [
        Instruction::with1(Push_r64, RBP)?,
        Instruction::with2(Mov_r64_rm64, RBP, RSP)?,
        Instruction::with2(Sub_rm64_imm32, RSP, stack_bytes as i32)?,
        Instruction::with2(And_rm64_imm8, RSP, -64)?,
        Instruction::with2(Xor_r64_rm64, RAX, RAX)?,
    ];
    let top = write(0, &entry)?;
    let bottom = write(top, body)?;
    let exit = [
        Instruction::with2(Add_rm64_imm8, RAX, step)?,
        Instruction::with2(Cmp_r64_rm64, RAX, R8)?,
        Instruction::with_branch(Jb_rel32_64, top)?,
        Instruction::with(VEX_Vzeroupper),
        Instruction::with(Leaveq),
        Instruction::with(Retnq),
    ];
    write(bottom, &exit)?;
    Ok(encoder.take_buffer())
}

/// The signals that each operation reads. A gate that has become part of others reads none.
fn reads(extension: Extension, operations: &[Operation]) -> Vec<Vec<usize>> {
    let cuts = ternary::best_cuts(operations);
    let (mut reads, mut is_read) =
        (vec![Vec::new(); operations.len()], vec![false; operations.len()]);
    for (index, mut operation) in operations.iter().copied().enumerate().rev() {
        reads[index] = match operation {
            Operation::Gate(_) if !is_read[index] => continue,
            Operation::Gate(_) if extension == Extension::Avx512 => cuts[index].to_vec(),
            _ => operation.operands().to_vec(),
        };
        reads[index].iter().for_each(|&signal| is_read[signal] = true);
    }
    reads
}

/// One turn of the loop, and the room that it needs on the stack.
fn body(
    extension: Extension,
    operations: &[Operation],
) -> Result<(Vec<Instruction>, usize), IcedError> {
    let reads = reads(extension, operations);
    let (mut registers, mut code) = (Registers::new(extension.choose(16, 32), &reads), Vec::new());
    let vector = |number: usize| extension.choose(Register::YMM0, Register::ZMM0) + number as u32;
    let place = |array: usize, offset: usize| {
        MemoryOperand::with_base_index_scale_displ_size(ARRAYS[array], RAX, 1, offset as i64, 1)
    };
    let load = extension.choose(VEX_Vmovdqu_ymm_ymmm256, EVEX_Vmovdqu32_zmm_k1z_zmmm512);
    let store = extension.choose(VEX_Vmovdqu_ymmm256_ymm, EVEX_Vmovdqu32_zmmm512_k1z_zmm);
    for (index, (&operation, signals)) in operations.iter().zip(&reads).enumerate() {
        if let Operation::Load(Address { source, offset }) = operation {
            registers.homes[index] = Some(place(source, offset));
        }
        if signals.is_empty() {
            continue;
        }
        let inputs: Vec<_> = registers.read(signals).into_iter().map(vector).collect();
        let output = vector(registers.write(index, signals));
        for pending in registers.moves.drain(..) {
            code.push(match pending {
                Move::Load(register, home) => Instruction::with2(load, vector(register), home)?,
                Move::Store(home, register) => Instruction::with2(store, home, vector(register))?,
            });
        }
        let last = match operation {
            Operation::Load(_) => continue,
            Operation::Store { offset, .. } => {
                Instruction::with2(store, place(SOURCES, offset), inputs[0])
            }
            Operation::Shift { is_left, .. } => {
                let left =
                    extension.choose(VEX_Vpslld_ymm_ymm_imm8, EVEX_Vpslld_zmm_k1z_zmmm512b32_imm8);
                let right =
                    extension.choose(VEX_Vpsrld_ymm_ymm_imm8, EVEX_Vpsrld_zmm_k1z_zmmm512b32_imm8);
                Instruction::with3(if is_left { left } else { right }, output, inputs[0], 1)
            }
            Operation::Gate(gate) if extension == Extension::Avx2 => {
                let (opcode, a, b) = match gate.operator {
                    Operator::And => (VEX_Vpand_ymm_ymm_ymmm256, 0, 1),
                    Operator::Or => (VEX_Vpor_ymm_ymm_ymmm256, 0, 1),
                    Operator::Xor => (VEX_Vpxor_ymm_ymm_ymmm256, 0, 1),
                    Operator::Without => (VEX_Vpandn_ymm_ymm_ymmm256, 1, 0),
                    Operator::Unless => (VEX_Vpandn_ymm_ymm_ymmm256, 0, 1),
                };
                Instruction::with3(opcode, output, inputs[a], inputs[b])
            }
            Operation::Gate(_) => {
                // The instruction overwrites its first input.
                let first = inputs.iter().position(|&input| input == output).unwrap_or(0);
                if inputs[first] != output {
                    code.push(Instruction::with2(load, output, inputs[first])?);
                }
                let order @ [_, b, c] = [0, 1, 2].map(|turn| (first + turn) % inputs.len());
                let table = ternary::truth_table(operations, index, order.map(|it| signals[it]));
                let opcode = EVEX_Vpternlogd_zmm_k1z_zmm_zmmm512b32_imm8;
                Instruction::with4(opcode, output, inputs[b], inputs[c], u32::from(table))
            }
        };
        code.push(last?);
    }
    Ok((code, registers.stack_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::kernel::compiled::tests::check_rows;

    /// The engines' tests run only the best one.
    #[test]
    fn each_extension_that_the_processor_has_follows_the_rule() {
        for extension in Extension::available() {
            check_rows(|program| Code::with(extension, program));
        }
    }
}
