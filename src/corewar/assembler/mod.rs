//! The assembler. Whatever the reference accepts gives the same bytes; the diagnostics are ours.

mod diagnostic;
mod encoder;
mod hints;
mod lexer;
mod listing;
mod parser;
mod text;

use std::ops::Range;

use diagnostic::Report;
pub use diagnostic::{Diagnostic, Severity};

use super::champion::Champion;
use super::rules::{COMMENT_LENGTH, PROG_NAME_LENGTH};

/// The most bytes in a source.
pub const MAX_SOURCE_SIZE: usize = 4 << 20;

/// What came of a source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembly {
    /// The champion, unless there are errors.
    pub champion: Option<Champion>,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The lines that hold a label or an instruction. With errors, a best effort for an editor.
    pub lines: Vec<SourceLine>,
    /// The byte code that `lines` refers to.
    pub code: Vec<u8>,
    /// The text that spans refer to: the source, re-encoded as UTF-8 if it was UTF-16.
    pub text: Vec<u8>,
}

/// A line with a label, an instruction, or both.
#[derive(Clone, Debug)]
pub struct SourceLine {
    /// From 1.
    pub line: usize,
    /// The offset of its bytes in the code.
    pub address: usize,
    /// How many bytes it has: 0 for a lone label.
    pub size: usize,
    /// The span of its label, colon included.
    pub label: Option<Range<usize>>,
    operands: Vec<encoder::Operand>,
}

impl Assembly {
    /// The champion, or else the first error.
    pub fn into_champion(self) -> Result<Champion, Diagnostic> {
        let mut errors = self.diagnostics.into_iter().filter(|it| it.severity == Severity::Error);
        self.champion.ok_or_else(|| errors.next().expect("only an error prevents a champion"))
    }
}

/// Assembles a source. Files as Windows editors save them are accepted, with a warning.
pub fn assemble(source: &[u8]) -> Assembly {
    assemble_into(source, Report::new(false))
}

/// Assembles a source, and refuses exactly what the reference refuses.
pub fn assemble_strictly(source: &[u8]) -> Assembly {
    assemble_into(source, Report::new(true))
}

fn assemble_into(source: &[u8], mut report: Report) -> Assembly {
    if let Some((message, hint)) = refusal(source) {
        report.error(0..0, message, hint);
        let diagnostics = report.finish(&[]);
        return Assembly { champion: None, diagnostics, lines: vec![], code: vec![], text: vec![] };
    }
    let text = text::prepare(source, &mut report);
    let lexer::Tokens { tokens, has_crlf } = lexer::tokenize(&text, &mut report);
    let program = parser::parse(&text, &tokens, &mut report);
    let (code, lines) = encoder::encode(&text, &program, &mut report);

    let mut string = |span: Option<Range<usize>>, what: &str, limit: usize| {
        let span = span.unwrap_or_default();
        let is_kept = |&index: &usize| !(has_crlf && text[index..].starts_with(b"\r\n"));
        let bytes: Vec<_> = span.clone().filter(is_kept).map(|index| text[index]).collect();
        if bytes.len() > limit {
            let message = format!("the {what} has {} bytes, and the limit is {limit}", bytes.len());
            report.error(span, message, "shorten it; a letter outside ASCII takes several bytes");
        }
        bytes
    };
    let name = string(program.name, "name", PROG_NAME_LENGTH);
    let comment = string(program.comment, "comment", COMMENT_LENGTH);
    let champion = (!report.has_errors()).then(|| Champion::new(&name, &comment, &code));
    Assembly { champion, diagnostics: report.finish(&text), lines, code, text }
}

/// Why a file is not even read as a source, and a hint.
fn refusal(source: &[u8]) -> Option<(String, &'static str)> {
    if source.len() > MAX_SOURCE_SIZE {
        let message = format!("the source is larger than {} MiB", MAX_SOURCE_SIZE >> 20);
        return Some((message, "is this file a champion's source?"));
    }
    let message = "this is an assembled champion, not a source";
    Champion::is_cor(source).then(|| (message.into(), "give it a name that ends in .cor"))
}
