//! Why the spelling of a rule was refused.

use thiserror::Error;

/// The longest rule: enough for two-digit weights up to range 44, and eight times what Golly reads.
pub(crate) const MAX_TEXT_BYTES: usize = 16_000;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum RuleFault {
    #[error("the rule is missing; Conway's is B3/S23")]
    Empty,
    #[error(
        "no rule of that name is built in. Supply its .rule file: put it beside the pattern, in the pattern's zip or \
         in a --rules folder, paste it after the pattern's \"!\", or drop it on the page"
    )]
    UnknownName,
    #[error(
        "that could be {0} or {1}, which are different rules: mind the capitals and the blanks"
    )]
    AmbiguousName(&'static str, &'static str),
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error("that is a name of {0}, and {1}")]
    Named(&'static str, Box<RuleFault>),
    #[error("{0}")]
    Larger(String),
    #[error("a rule is at most {MAX_TEXT_BYTES} characters long")]
    TooLong,
    #[error("a one-dimensional rule is W and an even number up to 254, as in W110")]
    Wolfram,
    #[error("a rule has one list of births and one of survivals, as in B3/S23 or 23/3")]
    Lists,
    #[error("{0:?} has no meaning there; a rule looks like B3/S23")]
    Character(char),
    #[error("a cell cannot have {count} of its {most} neighbours alive")]
    Count { count: u32, most: u32 },
    #[error("there is no arrangement {count}{letter}")]
    Letter { count: u32, letter: char },
    #[error("letters after a count are not supported together with H or V")]
    LettersOutsideMoore,
    #[error("a Generations rule has from 2 to 256 states")]
    States,
    #[error("a Generations rule cannot have B0")]
    GenerationsWithB0,
    #[error("History, Super and Investigator go with two-state Life-like rules without B0")]
    Base,
    #[error("MAP is followed by 86, 22 or 6 characters of base64")]
    Map,
}
