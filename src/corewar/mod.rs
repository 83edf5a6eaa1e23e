//! École 42's Corewar.
