//! Why a rule or a grid was refused.

use std::fmt::Display;

use thiserror::Error;

/// Enough for the longest valid rule, yet a stray megabyte of text does not flood the message.
const QUOTED_CHARACTERS: usize = 140;

/// A rule or grid that is misspelt or not supported. The message quotes it and gives the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("cannot run \"{text}\": {fault}")]
pub struct RuleError {
    text: String,
    fault: RuleFault,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub(crate) enum RuleFault {
    #[error("the rule is missing; Conway's is B3/S23")]
    Empty,
    #[error(
        "that names a rule table, and rule tables are not supported; \
         if the rule has a B/S form, such as B36/S23, use that"
    )]
    Table,
    #[error("a rule is at most {} characters long", super::MAX_TEXT_BYTES)]
    TooLong,
    #[error("{0} rules are not supported")]
    Family(&'static str),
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
    #[error("History and Super go with two-state rules only")]
    AnnotatedGenerations,
    #[error("MAP is followed by 86, 22 or 6 characters of base64")]
    Map,
    #[error("{0}")]
    Grid(&'static str),
    #[error("a side of a grid is at most 2,000,000,000 cells")]
    GridTooLarge,
}

impl RuleFault {
    /// This fault, as found in `text`.
    pub(crate) fn of(self, text: impl Display) -> RuleError {
        RuleError { text: text.to_string().chars().take(QUOTED_CHARACTERS).collect(), fault: self }
    }
}
