//! The `asm` program.

fn main() {}
