//! A `.s` or `.cor` file as text for an editor.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::player::Player;
use super::setup::{Refusal, Seat};
use crate::corewar::{
    Assembly, Champion, Dialect, ProgramError, assemble, disassemble, starts_like_log,
};

/// Enough of a file to tell whether it is a log.
const HEAD_BYTES: usize = 1 << 14;

/// A champion's file as text for an editor.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The source, or the disassembly of a `.cor`, with LF line endings.
    pub source: String,
    /// Whether the source holds all that the file does. If not, keep the file and fight with it.
    pub is_faithful: bool,
    /// What the source leaves out of the file, a sentence each.
    pub omissions: Vec<String>,
    /// That of `source`.
    pub(super) assembly: Assembly,
}

impl Draft {
    /// Reads a source, which may have errors, or a `.cor` file. Its name may be empty, and
    /// `dialect` is that of a disassembly.
    pub fn read(file: &[u8], name: &str, dialect: Dialect) -> Result<Self, ProgramError> {
        if is_cor(file, name) {
            let champion = Champion::from_cor(file)?.with_dialect(dialect);
            champion.check_size()?;
            let disassembly = disassemble(&champion);
            return Ok(Self::of_text(&disassembly.source, Some(champion), disassembly.problems));
        }
        let assembly = assemble(file);
        // Errors are for the editor to show, unless there is no text to show them in.
        if assembly.text.is_empty() {
            assembly.clone().into_champion()?;
        }
        let lost = assembly.diagnostics.iter().filter(|it| it.message.contains("valid UTF-8"));
        let omissions = lost.map(ToString::to_string).collect();
        let source = for_editor(&String::from_utf8_lossy(&assembly.text));
        if source.as_bytes() == file {
            return Ok(Self { source, is_faithful: true, omissions, assembly });
        }
        Ok(Self::of_text(source.as_bytes(), assembly.champion, omissions))
    }

    /// `champion` is what the file gives, which the text may not.
    fn of_text(text: &[u8], champion: Option<Champion>, omissions: Vec<String>) -> Self {
        let source = for_editor(&String::from_utf8_lossy(text));
        let assembly = assemble(source.as_bytes());
        let is_faithful =
            omissions.is_empty() && (champion.is_none() || assembly.champion == champion);
        Self { source, is_faithful, omissions, assembly }
    }
}

/// Drops the byte-order mark, and ends lines with LF. A lone CR becomes a space, since an editor
/// would break the line there, and so end a remark early.
pub(super) fn for_editor(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', " ")
}

/// A file that the user has brought, cut just past the size of the largest source.
#[derive(Clone, Debug, serde::Deserialize, tsify::Tsify)]
pub struct ChampionFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

impl ChampionFile {
    pub(super) fn is_cor(&self) -> bool {
        is_cor(&self.bytes, &self.name)
    }

    /// The player, and what its source leaves out of the file.
    pub(super) fn read(&self, dialect: Dialect) -> Result<(Player, Vec<String>), Refusal> {
        let Self { name, bytes } = self;
        let Draft { source, is_faithful, omissions, assembly } = Draft::read(bytes, name, dialect)
            .map_err(|error| format!("could not open {name}: {error}"))?;
        let file = (!is_faithful).then(|| BASE64_STANDARD.encode(bytes));
        Ok((Player::assembled(Seat { file, ..Seat::new(source) }, assembly), omissions))
    }
}

/// Whether a file is a VM's output rather than a champion. Only its start is needed.
pub fn is_log(file: &[u8], name: &str) -> bool {
    match extension(name).as_str() {
        "s" | "cor" => false,
        "log" | "out" | "dump" | "gz" => true,
        _ => starts_like_log(&file[..file.len().min(HEAD_BYTES)]),
    }
}

fn is_cor(file: &[u8], name: &str) -> bool {
    Champion::is_cor(file) || extension(name) == "cor"
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}
