//! The terminal front ends. Public only so that the programs can call it: not a stable API.

mod exit;
mod guard;
mod output;
mod terminal;
mod threads;

pub mod corewar;
pub mod life;

pub(crate) use exit::{Failure, run};
