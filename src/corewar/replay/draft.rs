//! A `.s` or `.cor` file as text for an editor.

use super::program::ProgramError;
use crate::corewar::champion::to_text;
use crate::corewar::{Champion, assemble, disassemble};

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
            // Errors are for the editor to show, unless there is no text to show them in.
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
