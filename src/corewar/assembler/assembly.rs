//! The result of assembling a source.

use std::ops::Range;

use super::diagnostic::{Diagnostic, Severity};
use super::encoder::SourceLine;
use crate::corewar::champion::Champion;
use crate::corewar::rules::Dialect;

/// The result of assembling a source: its champion, its diagnostics and its line table.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Assembly {
    /// The champion, unless there are errors.
    pub champion: Option<Champion>,
    /// The dialect that it was read in.
    pub dialect: Dialect,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The lines that hold a label or an instruction. If there are errors, as many as could be read, for the editor.
    pub lines: Vec<SourceLine>,
    /// The byte code that `lines` refers to.
    pub code: Vec<u8>,
    /// The text that spans refer to: the source, re-encoded as UTF-8 if it was UTF-16.
    pub text: Vec<u8>,
    pub(crate) remarks: Vec<Range<usize>>,
}

impl Assembly {
    /// The champion, or else the first error.
    pub fn into_champion(self) -> Result<Champion, Diagnostic> {
        let mut errors = self.diagnostics.into_iter().filter(|it| it.severity == Severity::Error);
        self.champion.ok_or_else(|| errors.next().expect("only an error prevents a champion"))
    }
}
