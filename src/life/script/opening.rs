//! What the reader of a file needs from its script before the cells are on their grid.

use super::parser::{Parsed, parse};
use super::rewrite::{Edits, Origins};
use crate::life::geometry::{Point, Transform};
use crate::life::{BigUint, Rule, Universe, UniverseError};

/// Prefixes of the commands that change cells, and of the words that may follow a `PASTE`.
const CELL_COMMANDS: [&str; 18] = [
    "PASTE",
    "RLE",
    "RECIPE",
    "EVERY",
    "XT",
    "YT",
    "FLIP",
    "SWAPXY",
    "RC",
    "XOFFSET",
    "YOFFSET",
    "KILLGL",
    "RANDOMI",
    "RANDSEED",
    "RANDWIDTH",
    "RANDHEIGHT",
    "RANDFILL",
    "RANDCELLS",
];
/// These set where LifeViewer's finite plane ends, and so where it erases cells.
const EDGE_COMMANDS: [&str; 2] = ["MAXGRIDSIZE", "DELETERANGE"];

type Size = (u64, u64);

/// The script of a file that is being read.
pub(crate) struct Opening(Parsed);

impl Opening {
    pub fn of(comments: &[String]) -> Self {
        Self(parse(comments))
    }

    /// The soup that replaces the file's cells, with its top left at (0, 0), and its width and height.
    pub fn soup(&self, rule: &Rule) -> Result<Option<(Universe, Size)>, UniverseError> {
        self.0.soup().map(|soup| Ok((soup.cells(rule)?, soup.size(rule)))).transpose()
    }

    /// `XOFFSET` and `YOFFSET`.
    pub fn offset(&self) -> &Point {
        &self.0.start.offset
    }

    /// The commands that would change cells, but cannot be read.
    pub fn unread(&self) -> Vec<&str> {
        let changes_cells =
            |it: &&str| CELL_COMMANDS.iter().any(|name| it.to_ascii_uppercase().starts_with(name));
        self.0.unread.iter().map(String::as_str).filter(changes_cells).collect()
    }

    /// The commands that make LifeViewer erase distant cells, which an unbounded universe keeps.
    pub fn edge_commands(&self) -> impl Iterator<Item = &str> {
        self.0.unread.iter().map(String::as_str).filter(|it| EDGE_COMMANDS.contains(it))
    }

    /// Converts the places in `comments` from `origins` to the universe's origin, and removes the soup and the offset,
    /// which the caller has carried out.
    pub fn finish(self, comments: &mut [String], origins: &Origins) {
        let mut edits = Edits::new(&self.0);
        edits.remove_start();
        edits.recount(Transform::IDENTITY, origins, &BigUint::ZERO, self.0.pastes.clone());
        edits.apply(comments);
    }
}
