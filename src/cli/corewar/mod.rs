//! Corewar.
