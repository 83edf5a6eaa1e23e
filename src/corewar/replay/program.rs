//! A champion with the source lines that its bytes come from.

use crate::corewar::champion::to_text;
use crate::corewar::{
    Champion, ChampionError, Diagnostic, Opcode, SourceLine, assemble, disassemble,
};

/// A line of a player's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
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

/// A champion that can fight, and its source lines if it has any.
#[derive(Clone, Debug)]
pub struct Program {
    champion: Champion,
    /// Those that hold an instruction, by address.
    lines: Vec<SourceLine>,
}

impl Program {
    /// Reads a source or a `.cor` file.
    pub fn read(file: &[u8]) -> Result<Self, ProgramError> {
        let (champion, lines) = if Champion::is_cor(file) {
            (Champion::from_cor(file)?, Vec::new())
        } else {
            let mut assembly = assemble(file);
            let lines = assembly.lines.drain(..).filter(|line| line.size > 0).collect();
            (assembly.into_champion()?, lines)
        };
        champion.check_size()?;
        Ok(Self { champion, lines })
    }

    /// The champion.
    pub fn champion(&self) -> &Champion {
        &self.champion
    }

    /// The offset and the operation of a line's instruction.
    pub(super) fn instruction_on(&self, line: u32) -> Option<(usize, Opcode)> {
        let offset = self.lines.iter().find(|it| it.line == line as usize)?.address;
        Some((offset, Opcode::from_byte(self.champion.code()[offset])?))
    }

    /// The line whose bytes include the one at an offset.
    pub(super) fn line_at(&self, offset: usize) -> Option<&SourceLine> {
        self.lines.get(self.lines.partition_point(|line| line.address + line.size <= offset))
    }
}

/// A champion's file as text for an editor.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// The source, or the disassembly of a `.cor`, with LF line endings.
    pub source: String,
    /// Whether the source gives the same champion as the file. If not, fight with the file.
    pub is_faithful: bool,
    /// What a disassembly leaves out, a sentence each.
    pub omissions: Vec<String>,
}

impl Draft {
    /// Reads a source, which may have errors, or a `.cor` file.
    pub fn read(file: &[u8]) -> Result<Self, ProgramError> {
        let (text, champion, omissions) = if Champion::is_cor(file) {
            let champion = Champion::from_cor(file)?;
            champion.check_size()?;
            let disassembly = disassemble(&champion);
            (disassembly.source, Some(champion), disassembly.problems)
        } else {
            let assembly = assemble(file);
            if assembly.text.is_empty() {
                assembly.clone().into_champion()?;
            }
            (assembly.text, assembly.champion, Vec::new())
        };
        let text = to_text(&text);
        // An editor would break the line at a lone CR, and so end a remark early.
        let source = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', " ");
        let is_faithful = champion.is_none() || assemble(source.as_bytes()).champion == champion;
        Ok(Self { source, is_faithful, omissions })
    }
}
