//! The user's stored champions, and what saving or importing one does to them.

use std::collections::HashSet;

use serde::Serialize;

use super::draft::ChampionFile;
use super::library::{NamedChampion, name_of};
use crate::corewar::Dialect;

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
        let champion = NamedChampion { name, shelved, ..champion };
        ShelfSave { champion, is_stored_already: false }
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
