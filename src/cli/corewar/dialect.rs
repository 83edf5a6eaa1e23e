//! The values of `--dialect` and `--variant`.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::corewar::{Dialect, Variant};

impl ValueEnum for Dialect {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Ecole42, Self::ZeroOneEdu]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Ecole42 => "42",
            Self::ZeroOneEdu => "01edu",
        }))
    }
}

impl ValueEnum for Variant {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Reference, Self::Championship2018]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Reference => "reference",
            Self::Championship2018 => "2018",
        }))
    }
}
