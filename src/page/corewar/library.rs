//! The champions that are not seated: the user's shelf, and those that come with the page.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::draft::ChampionFile;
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

/// What to store so that a player is on the shelf.
#[derive(Debug, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ShelfSave {
    /// Its `shelved` is the entry that it replaces, if it is not a new one.
    pub champion: NamedChampion,
    pub is_stored_already: bool,
}

/// The champions in some files that are not on the shelf yet, and why other files gave none.
#[derive(Debug, Default, Serialize, tsify::Tsify)]
pub struct ShelfImport {
    pub champions: Vec<NamedChampion>,
    pub failures: Vec<String>,
}

/// The page's copy of the user's champions, each with its `shelved`.
#[derive(Default)]
pub(super) struct Shelf(pub Vec<NamedChampion>);

impl Shelf {
    /// The entry with exactly this text. Of several, the champion's own.
    pub fn find(&self, champion: &NamedChampion) -> Option<&NamedChampion> {
        let id = |it: &NamedChampion| it.shelved.as_ref().map(|link| link.id.clone());
        let same = self.0.iter().filter(|entry| entry.has_text_of(champion));
        same.min_by_key(|entry| id(entry) != id(champion))
    }

    /// A champion replaces the entry that it came from, unless that has been changed since.
    pub fn save(&self, champion: NamedChampion) -> ShelfSave {
        if let Some(entry) = self.find(&champion) {
            return ShelfSave { champion: entry.clone(), is_stored_already: true };
        }
        let is_origin =
            |it: &&NamedChampion| it.shelved == champion.shelved && it.is_version_of(&champion);
        let origin = self.0.iter().find(is_origin);
        let name = match origin {
            Some(origin) if name_of(&origin.source) == champion.name => origin.name.clone(),
            _ => free_name(&champion.name, self.0.iter().filter(|&it| Some(it) != origin)),
        };
        let shelved = origin.and_then(|origin| origin.shelved.clone());
        ShelfSave {
            champion: NamedChampion { name, shelved, ..champion },
            is_stored_already: false,
        }
    }

    pub fn import(&self, files: &[ChampionFile], dialect: Dialect) -> ShelfImport {
        let mut import = ShelfImport::default();
        for file in files {
            let known = || self.0.iter().chain(&import.champions);
            match file.read(dialect).map(|(player, _)| player.champion()) {
                Ok(champion) if known().any(|other| other.has_text_of(&champion)) => {}
                Ok(champion) => {
                    let name = free_name(&champion.name, known());
                    import.champions.push(NamedChampion { name, ..champion });
                }
                Err(error) => import.failures.push(error.to_string()),
            }
        }
        import
    }
}

/// A different champion of the same name is numbered.
fn free_name<'a>(wanted: &str, others: impl Iterator<Item = &'a NamedChampion>) -> String {
    let taken: HashSet<_> = others.map(|other| other.name.as_str()).collect();
    let numbered = (2..).map(|copy| format!("{wanted} ({copy})"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}
