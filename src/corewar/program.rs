//! A champion with the source lines that its bytes come from.

use super::assembler::{Assembly, Diagnostic, SourceLine, assemble};
use super::champion::{Champion, ChampionError};
use super::instruction::Instruction;
use super::rules::{Dialect, MEM_SIZE};
use super::vm::Battle;

/// A line of a player's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Line {
    /// From 1.
    pub player: u8,
    /// From 1.
    pub line: u32,
}

impl Line {
    /// The line that was loaded at an address. `programs` are the battle's, by player.
    pub(crate) fn at(address: u16, programs: &[Program], battle: &Battle) -> Option<Self> {
        (1..).zip(programs).find_map(|(player, program)| {
            let offset = address.checked_sub(battle.load_address(player))?;
            Some(Self { player, line: program.line_at(offset.into())?.line as u32 })
        })
    }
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

    /// Each of those lines, with its instruction.
    pub(crate) fn instructions(
        &self,
        dialect: Dialect,
    ) -> impl Iterator<Item = (&SourceLine, Instruction)> {
        let mut memory = [0; MEM_SIZE];
        memory[..self.champion.code().len()].copy_from_slice(self.champion.code());
        let lines = self.lines.iter();
        lines.filter_map(move |line| Some((line, Instruction::at(&memory, line.address, dialect)?)))
    }

    /// The line whose bytes include the one at an offset.
    pub fn line_at(&self, offset: usize) -> Option<&SourceLine> {
        self.lines.get(self.lines.partition_point(|line| line.address + line.size <= offset))
    }
}
