//! The `corewar` program.

fn main() {}
