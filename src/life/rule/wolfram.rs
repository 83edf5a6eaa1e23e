//! Wolfram's one-dimensional rules, such as `W110`. Each row follows from the one above, and then stays.

use super::error::RuleFault;
use super::family::Neighbourhood;
use super::transitions::{CENTRE, Transitions};

/// Reads what follows the `W`, and gives the rule with its canonical spelling.
pub(super) fn parse(digits: &str) -> Result<(String, Transitions), RuleFault> {
    let number = digits.parse().ok().filter(|number| number % 2 == 0);
    let number: u8 = number.ok_or(RuleFault::Wolfram)?;
    let lives = |cells: u16| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1;
    Ok((format!("W{number}"), Transitions::new(Neighbourhood::Moore, 2, lives)))
}
