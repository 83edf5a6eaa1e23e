//! Errors and warnings, with their places in the source.

use std::fmt;
use std::ops::Range;

/// The most errors that are reported for one source, and the most warnings.
const MAX_DIAGNOSTICS: usize = 1000;

/// Whether a diagnostic stops the champion from being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// No champion is made.
    Error,
    /// The champion is still made.
    Warning,
}

/// Something wrong with a source. It displays as `line 3, column 1: message (hint)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// The bytes of [`Assembly::text`](super::Assembly::text) that it is about. May be empty.
    pub span: Range<usize>,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// What is wrong. It may quote the source.
    pub message: String,
    /// What to do about it.
    pub hint: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, message, hint, .. } = self;
        write!(formatter, "line {line}, column {column}: {message} ({hint})")
    }
}

impl std::error::Error for Diagnostic {}

/// Collects the diagnostics of one source.
pub(super) struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    strict: bool,
}

impl Report {
    pub fn new(strict: bool) -> Self {
        Self { diagnostics: Vec::new(), errors: 0, warnings: 0, strict }
    }

    pub fn error(
        &mut self,
        span: Range<usize>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.add(Severity::Error, span, message.into(), hint.into());
    }

    pub fn warn(
        &mut self,
        span: Range<usize>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.add(Severity::Warning, span, message.into(), hint.into());
    }

    /// Reports something harmless that the reference assembler refuses: an error when strict, or else a warning.
    pub fn tolerate(&mut self, span: Range<usize>, what: &str, hint: &str) {
        let severity = if self.strict { Severity::Error } else { Severity::Warning };
        let message = format!("the reference assembler would not accept {what}");
        self.add(severity, span, message, hint.into());
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether the limit on errors is reached, so that callers can skip computing hints.
    pub fn is_full(&self) -> bool {
        self.errors > MAX_DIAGNOSTICS
    }

    /// The diagnostics in source order, each with its line and column.
    pub fn finish(mut self, text: &[u8]) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        let is_utf8 = std::str::from_utf8(text).is_ok();
        let (mut offset, mut line, mut column) = (0, 1, 1);
        for diagnostic in &mut self.diagnostics {
            for &byte in &text[offset..diagnostic.span.start] {
                match byte {
                    b'\n' => (line, column) = (line + 1, 1),
                    0x80..0xc0 if is_utf8 => {}
                    _ => column += 1,
                }
            }
            offset = diagnostic.span.start;
            (diagnostic.line, diagnostic.column) = (line, column);
        }
        self.diagnostics
    }

    fn add(&mut self, severity: Severity, span: Range<usize>, message: String, hint: String) {
        let (count, noun) = match severity {
            Severity::Error => (&mut self.errors, "errors"),
            Severity::Warning => (&mut self.warnings, "warnings"),
        };
        *count += 1;
        let (message, hint) = match count.checked_sub(MAX_DIAGNOSTICS + 1) {
            None => (message, hint),
            Some(0) => (
                format!("more than {MAX_DIAGNOSTICS} {noun}: the rest are not shown"),
                "is this file a champion's source?".into(),
            ),
            Some(_) => return,
        };
        self.diagnostics.push(Diagnostic { severity, span, line: 0, column: 0, message, hint });
    }
}

/// A piece of source for a message: in backticks, on one line, and not too long.
pub(super) fn quote(source: &[u8]) -> String {
    const SHOWN: usize = 40;
    let text = String::from_utf8_lossy(source);
    let mut shown = String::new();
    for character in text.chars().take(SHOWN) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    format!("`{shown}{}`", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}
