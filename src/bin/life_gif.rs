//! The `life_gif` program.

fn main() {}
