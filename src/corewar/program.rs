//! A champion with the source lines that its bytes come from.

use super::assembler::{Assembly, Diagnostic, SourceLine, assemble};
use super::champion::{Champion, ChampionError};

/// A line of a player's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Line {
    /// From 1.
    pub player: u8,
    /// From 1.
    pub line: u32,
}

/// Why a file gives no champion that can fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramError {
    /// The first error of a source.
    #[error(transparent)]
    Source(#[from] Diagnostic),
    /// A damaged `.cor`, or too much code.
    #[error("the champion {0}")]
    Champion(#[from] ChampionError),
}

/// A champion small enough for a battle, with its source lines if it has any.
#[derive(Clone, Debug)]
pub struct Program {
    champion: Champion,
    lines: Vec<SourceLine>,
}

impl Program {
    /// Reads a source or a `.cor` file.
    pub fn read(file: &[u8]) -> Result<Self, ProgramError> {
        if Champion::is_cor(file) {
            Self::unsourced(Champion::from_cor(file)?)
        } else {
            Self::assembled(assemble(file))
        }
    }

    pub(crate) fn assembled(mut assembly: Assembly) -> Result<Self, ProgramError> {
        let lines = assembly.lines.drain(..).filter(|line| line.size > 0).collect();
        Self::new(assembly.into_champion()?, lines)
    }

    /// A champion with no source.
    pub(crate) fn unsourced(champion: Champion) -> Result<Self, ProgramError> {
        Self::new(champion, Vec::new())
    }

    fn new(champion: Champion, lines: Vec<SourceLine>) -> Result<Self, ProgramError> {
        champion.check_size()?;
        Ok(Self { champion, lines })
    }

    /// The champion.
    pub fn champion(&self) -> &Champion {
        &self.champion
    }

    /// The lines that hold an instruction, by address. A `.cor` file has none.
    pub fn lines(&self) -> &[SourceLine] {
        &self.lines
    }

    /// The line whose bytes include the one at an offset.
    pub fn line_at(&self, offset: usize) -> Option<&SourceLine> {
        self.lines.get(self.lines.partition_point(|line| line.address + line.size <= offset))
    }
}
