//! Catagolue's soups: the cells that a seed stands for.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::SearchError;
use crate::life::{Rule, Tiling, Universe, UniverseError};

const NAMES: [&str; 16] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
    "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
];

/// A soup's symmetry, by Catagolue's name for it. The default is `C1`, which is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoupSymmetry(usize);

impl SoupSymmetry {
    /// Every symmetry, from `C1` to `D8_4`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(Self)
    }

    /// The soup of a seed.
    ///
    /// # Errors
    /// If it does not fit on the rule's grid.
    pub fn soup(self, rule: &Rule, seed: &str) -> Result<Universe, UniverseError> {
        let mut universe = Universe::with_rule(rule.clone());
        self.cells(rule, seed).into_iter().try_for_each(|(x, y)| universe.set(x, y, 1))?;
        universe.metadata_mut().name = Some(format!("Soup {seed}"));
        Ok(universe)
    }

    /// A soup's live cells, some perhaps twice. The seed's SHA-256 is a square of 16 x 16 cells,
    /// from which the quadrants round the origin are made.
    pub(super) fn cells(self, rule: &Rule, seed: &str) -> Vec<(i64, i64)> {
        let (digest, name) = (Sha256::digest(seed), NAMES[self.0]);
        let is_diagonal = name.contains('x') || name.starts_with("D8");
        // Catagolue transposes these, except for one early program's seeds.
        let is_transposed = name == "C2_2" && !seed.starts_with("l_");
        // Whether the axes lie between cells.
        let (between_columns, between_rows) = match name {
            "D2_+2" => (0, 1),
            _ if name.ends_with('2') => (1, 0),
            _ if name.ends_with('4') => (1, 1),
            _ => (0, 0),
        };
        let quadrants: &[(bool, bool)] = match &name[..2] {
            "C2" => &[(false, false), (true, true)],
            "D2" if !is_diagonal => &[(false, false), (false, true)],
            "C1" | "D2" => &[(false, false)],
            _ => &[(false, false), (true, true), (false, true), (true, false)],
        };
        let (mut cells, mut count) = (vec![(0, 0); 256 * quadrants.len()], 0);
        for &(is_west, is_north) in quadrants {
            let is_turned =
                is_west != is_north && (name.starts_with("C4") || name.starts_with("D4_x"));
            for (y, x) in (0..256).map(|index| (index / 16, index % 16)) {
                let swaps = (is_diagonal && x < y) ^ is_turned ^ is_transposed;
                let bit = if swaps { 16 * x + y } else { 16 * y + x };
                // A dead cell is overwritten by the next, since a branch on a random bit would often be mispredicted.
                cells[count] = (
                    if is_west { -x - between_columns } else { x },
                    if is_north { -y - between_rows } else { y },
                );
                count += usize::from(digest[bit as usize / 8] << (bit % 8) >= 0x80);
            }
        }
        cells.truncate(count);
        // lifelib lays a row out from its lowest bit, which mirrors the soup. That matters only on a hexagonal grid.
        if rule.tiling() == Tiling::Hexagonal {
            cells.iter_mut().for_each(|cell| cell.0 = -cell.0);
        }
        cells
    }
}

impl FromStr for SoupSymmetry {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Self, SearchError> {
        let found = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        found.map(Self).ok_or_else(|| SearchError::Symmetry(NAMES.join(", ")))
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[self.0])
    }
}
