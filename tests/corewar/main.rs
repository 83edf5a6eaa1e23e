//! The Corewar library: assembler, VM, log, comparer, frames and tournaments.

mod assembler;
mod compare;
mod disassembler;
mod equivalence;
mod frame;
mod log;
mod plain;
mod rules;
mod support;
mod tournament;
