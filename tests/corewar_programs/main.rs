//! The `asm` and `corewar` programs, run as a user would.
#![cfg(not(target_arch = "wasm32"))]

mod asm;
mod battle;
mod check;
mod guard;
mod network;
mod student_vm;
mod support;
mod tools;
mod visual;
