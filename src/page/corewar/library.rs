//! A champion that is not seated, and those that come with the page.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::moved_lines::instruction_of;
use super::setup::{Seat, ShelfLink};
use crate::corewar::{Dialect, convert};

macro_rules! sources {
    ($($name:literal),*) => { [$(include_str!(concat!("../../../patterns/corewar/", $name, ".s"))),*] };
}

/// From the simplest to the strongest, in École 42's dialect.
pub(super) const BUILT_IN: [&str; 10] = sources![
    "ember", "pulse", "swarm", "cuckoo", "scout", "nomad", "mortar", "tide", "rampart", "hydra"
];

/// The players of a first visit.
pub(super) const SAMPLES: [&str; 2] = sources!["hydra", "tide"];

/// A valid source in École 42's dialect, as a dialect writes it.
pub(super) fn in_dialect(source: &str, dialect: Dialect) -> String {
    let converted = (dialect != Dialect::default()).then(|| convert(source.as_bytes(), dialect));
    converted.and_then(Result::ok).unwrap_or_else(|| source.into())
}

pub(super) fn built_ins(dialect: Dialect) -> impl Iterator<Item = NamedChampion> {
    BUILT_IN.iter().map(move |source| NamedChampion::new(&in_dialect(source, dialect)))
}

/// The text of a directive such as `.name`, even in a source that does not assemble.
pub(super) fn directive<'a>(source: &'a str, name: &str) -> Option<&'a str> {
    source.lines().find_map(|line| {
        let text = line.trim_start().strip_prefix(name)?.trim_start().strip_prefix('"')?;
        text.split('"').next().map(str::trim)
    })
}

pub(super) fn name_of(source: &str) -> &str {
    let name = directive(source, ".name").filter(|name| !name.is_empty()).unwrap_or("Unnamed");
    &name[..name.floor_char_boundary(128)]
}

/// A champion in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
pub struct NamedChampion {
    /// On the shelf, this may differ from the source's `.name`.
    pub name: String,
    pub source: String,
    /// As in a [`Seat`].
    #[serde(default)]
    pub file: Option<String>,
    #[serde(default)]
    pub shelved: Option<ShelfLink>,
}

impl NamedChampion {
    pub fn new(source: &str) -> Self {
        Self { name: name_of(source).into(), source: source.into(), file: None, shelved: None }
    }

    pub fn seat(&self) -> Seat {
        Seat { file: self.file.clone(), shelved: self.shelved.clone(), ..Seat::new(&self.source) }
    }

    /// A short text that is the same only for the same source and file.
    pub fn key(&self) -> String {
        let hash = Sha256::new().chain_update(&self.source);
        let hash = hash.chain_update(self.file.as_deref().unwrap_or_default()).finalize();
        hash[..12].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(super) fn has_text_of(&self, other: &Self) -> bool {
        (&self.source, &self.file) == (&other.source, &other.file)
    }

    /// Whether the two are versions of one champion. The shelf tells namesakes apart and follows a
    /// new name, unless most of the code went too: then another champion was written over it.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        let has_same_name = name_of(&self.source) == name_of(&other.source);
        match (&self.shelved, &other.shelved) {
            (Some(one), Some(another)) => {
                one.id == another.id && (has_same_name || share_code(&self.source, &other.source))
            }
            _ => has_same_name,
        }
    }
}

/// Whether more than half of the longer source's instructions are in the other too.
fn share_code(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|source| {
        let lines = source.lines().map(instruction_of);
        lines.filter(|line| !line.is_empty() && !line.starts_with('.')).collect::<HashSet<_>>()
    });
    2 * one.intersection(&other).count() > one.len().max(other.len())
}
