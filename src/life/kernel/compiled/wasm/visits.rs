//! A loop over visits to tiles and their blocks, which computes, stores and compares them in one pass.

use super::{Address, PARAMETERS, Program, Routine, at, write_operations};
use crate::life::kernel::Vector;
use crate::life::kernel::column::{self, BlockSet, Column, OWN_COLUMNS};
use crate::life::kernel::synthesis::Logic;
use crate::life::kernel::visit::{Mask, REACH, Visit, WakeSet};
use std::mem::offset_of;
use std::ops::Range;
use wasm_encoder::{BlockType, Function, InstructionSink, ValType};

// The parameters, which are addresses.
const CURRENT: u32 = 0;
const VISIT: u32 = 1;
const END: u32 = 2;
const OUTPUT: u32 = 3;
const MASKS: u32 = 4;
// Locals of 32 bits.
const BLOCKS: u32 = PARAMETERS;
const BLOCK: u32 = 6;
const OFFSET: u32 = 7;
const ADDRESS: u32 = 8;
const ROWS: u32 = 9;
const SOURCE: u32 = 10;
const MASK: u32 = 11;
const COLUMNS: [u32; 3] = [12, 13, 14];
// Locals of 64 bits.
const WOKEN: [u32; 3] = [15, 16, 17];
// Vectors. The block's code has the rest.
const CHANGES: u32 = 18;
const FIRST_COLUMN: u32 = 19;
const FIRST_SIGNAL: u32 = 20;

/// Indices of `Visit::columns`.
const WEST: usize = 0;
const OWN: usize = 1;
const EAST: usize = 2;

// The layouts that the generated loads and stores assume. Fields are found with `offset_of!`.
const _: () = {
    // Addresses and the numbers in a visit are loaded as `i32`, and a wake set is stored as `i64`.
    assert!(size_of::<usize>() == 4 && size_of::<BlockSet>() == 4 && size_of::<WakeSet>() == 8);
    // Any bit of a block set names a `v128` that is within a column's blocks, and within a mask.
    assert!(size_of::<Vector>() == 16 && BlockSet::BITS as usize == column::BLOCKS);
    assert!(size_of::<Mask>() == 16 * column::BLOCKS);
    // The row above the first block and the row below the last are within the column.
    let (first, row) = (offset_of!(Column, blocks), size_of::<u16>());
    assert!(first >= row && first + size_of::<Mask>() + row <= size_of::<Column>());
    // `REACH` is read as bytes, at any index of 8 bits.
    assert!(size_of_val(&REACH) == 256);
};

pub(in crate::life::kernel) struct VisitLoop(Routine);

impl VisitLoop {
    pub fn new(logic: &Logic) -> Option<Self> {
        let (first, row) = (offset_of!(Column, blocks), size_of::<u16>());
        let rows = [first - row, first, first + row].map(|offset| Address { source: 0, offset });
        Routine::new(&function(&Program::for_rows(logic, rows))).map(Self)
    }

    /// [`Visit::overwrite`] for each visit, with the generation after `current`.
    #[inline(always)]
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
        let (current, older, masks) = (current.as_ptr(), older.as_mut_ptr(), masks.as_ptr());
        let Range { start, end } = visits.as_mut_ptr_range();
        // SAFETY: The assertion keeps every visit's columns and mask within their slices. Only `older` and `visits`
        // are written, both are borrowed mutably, and any bits are valid in the fields that are written.
        unsafe { self.0.run(current.cast(), start.cast(), end.cast(), older.cast(), masks.cast()) };
    }
}

/// Does what [`Visit::overwrite`] does, to the columns at `OUTPUT`.
fn function(program: &Program) -> Function {
    let mut function = Function::new([
        (WOKEN[0] - BLOCKS, ValType::I32),
        (CHANGES - WOKEN[0], ValType::I64),
        (FIRST_SIGNAL - CHANGES + program.operations.len() as u32, ValType::V128),
    ]);
    let code = &mut function.instructions();
    code.loop_(BlockType::Empty).local_get(VISIT).local_get(END).i32_eq().br_if(1);
    locate_column(code, CURRENT, OWN, SOURCE);
    locate(code, MASKS, offset_of!(Visit, mask), size_of::<Mask>(), MASK);
    for side in [WEST, OWN, EAST] {
        locate_column(code, OUTPUT, side, COLUMNS[side]);
        code.i64_const(0).local_set(WOKEN[side]);
    }
    code.local_get(VISIT).i32_load(at(offset_of!(Visit, blocks))).local_tee(BLOCKS);
    code.if_(BlockType::Empty).loop_(BlockType::Empty);
    code.local_get(BLOCKS).i32_ctz().local_tee(BLOCK);
    code.i32_const(size_of::<Vector>().ilog2() as i32).i32_shl().local_tee(OFFSET);
    code.local_get(SOURCE).i32_add().local_set(ADDRESS);
    write_operations(code, program, (ADDRESS, FIRST_SIGNAL), &|code, _, lives| {
        store_changes(code, lives)
    });
    wake(code);
    code.local_get(BLOCKS).i32_const(1).i32_sub().local_get(BLOCKS).i32_and();
    code.local_tee(BLOCKS).br_if(0).end().end();
    for side in [WEST, OWN, EAST] {
        let field = offset_of!(Visit, woken) + side * size_of::<WakeSet>();
        code.local_get(VISIT).local_get(WOKEN[side]).i64_store(at(field));
    }
    code.local_get(VISIT).i32_const(size_of::<Visit>() as i32).i32_add().local_set(VISIT);
    code.br(0).end().end();
    function
}

/// Sets `local` to the address of the item of `array` whose number is in a `field` of the visit.
fn locate(code: &mut InstructionSink, array: u32, field: usize, size: usize, local: u32) {
    code.local_get(VISIT).i32_load(at(field)).i32_const(size as i32).i32_mul();
    code.local_get(array).i32_add().local_set(local);
}

fn locate_column(code: &mut InstructionSink, array: u32, side: usize, local: u32) {
    let field = offset_of!(Visit, columns) + side * size_of::<usize>();
    locate(code, array, field, size_of::<Column>(), local);
}

/// Changes the block and its copies, and sets `CHANGES` and `FIRST_COLUMN`.
fn store_changes(code: &mut InstructionSink, lives: u32) {
    let block = at(offset_of!(Column, blocks));
    // Leaves the block's address and its cells on the stack.
    let load = |code: &mut InstructionSink, side: usize| {
        code.local_get(COLUMNS[side]).local_get(OFFSET).i32_add().local_tee(ADDRESS);
        code.local_get(ADDRESS).v128_load(block);
    };
    load(code, OWN);
    code.local_tee(CHANGES).local_get(CHANGES).local_get(lives).v128_xor();
    code.local_get(MASK).local_get(OFFSET).i32_add().v128_load(at(0)).v128_and();
    code.local_tee(CHANGES).v128_xor().v128_store(block);
    load(code, WEST);
    code.local_get(CHANGES).i32_const(OWN_COLUMNS as i32).i16x8_shl();
    code.local_tee(FIRST_COLUMN).v128_xor().v128_store(block);
    load(code, EAST);
    code.local_get(CHANGES).i32_const(OWN_COLUMNS as i32).i16x8_shr_u();
    code.v128_xor().v128_store(block);
}

/// Adds to `WOKEN` the blocks that are next to `CHANGES`.
fn wake(code: &mut InstructionSink) {
    // As `WakeSet::add`, for the rows on the stack.
    let add = |code: &mut InstructionSink, side: usize| {
        code.i64_load8_u(at(REACH.as_ptr() as usize)).local_get(BLOCK).i64_extend_i32_u().i64_shl();
        code.local_get(WOKEN[side]).i64_or().local_set(WOKEN[side]);
    };
    code.local_get(FIRST_COLUMN).local_get(CHANGES).local_get(CHANGES).i16x8_add();
    code.i8x16_narrow_i16x8_s().i8x16_bitmask().local_tee(ROWS).i32_const(0xff).i32_and();
    add(code, WEST);
    code.local_get(ROWS).i32_const(8).i32_shr_u();
    add(code, EAST);
    code.local_get(CHANGES).i16x8_neg().i16x8_bitmask();
    add(code, OWN);
}
