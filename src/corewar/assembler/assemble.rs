//! The assembler's steps, in order.

use std::ops::Range;

use super::assembly::Assembly;
use super::diagnostic::Report;
use super::{encoder, lexer, parser, text};
use crate::corewar::champion::Champion;
use crate::corewar::rules::{COMMENT_LENGTH, Dialect, PROG_NAME_LENGTH};

/// The most bytes in a source.
pub const MAX_SOURCE_SIZE: usize = 4 << 20;

/// Assembles a source, in 01-edu's dialect if it has `.description` and else in École 42's.
/// Files as Windows editors save them are accepted, with a warning.
pub fn assemble(source: &[u8]) -> Assembly {
    assemble_with(source, None, false)
}

/// Assembles a source, and refuses exactly what its school's assembler refuses.
pub fn assemble_strictly(source: &[u8]) -> Assembly {
    assemble_with(source, None, true)
}

/// Assembles a source in the given dialect. With `None`, the dialect is detected from the source.
pub fn assemble_with(source: &[u8], dialect: Option<Dialect>, is_strict: bool) -> Assembly {
    let mut report = Report::new(is_strict);
    let text = match refusal(source) {
        Some((message, hint)) => {
            report.error(0..0, message, hint);
            None
        }
        None => text::prepare(source, &mut report),
    };
    let Some(mut text) = text else {
        let (dialect, diagnostics) = (dialect.unwrap_or_default(), report.finish(&[]));
        return Assembly { dialect, diagnostics, ..Assembly::default() };
    };
    let dialect = dialect.unwrap_or_else(|| {
        // École 42's assembler would not see a `.description` after a zero byte.
        lexer::find_dialect(text.split(|&byte| byte == 0).next().unwrap_or_default())
    });
    if dialect == Dialect::Ecole42 {
        text::cut_at_zero(&mut text, &mut report);
    }
    let lexer::Tokens { tokens, remarks, has_crlf } = lexer::tokenize(&text, dialect, &mut report);
    let program = parser::parse(&text, &tokens, dialect, &mut report);
    let (code, lines) = encoder::encode(&text, &program, dialect, &mut report);

    let mut string = |span: Option<Range<usize>>, what: &str, limit: usize| {
        let span = span.unwrap_or_default();
        text::check(&text, span.clone(), what, &mut report);
        let is_kept = |&index: &usize| !(has_crlf && text[index..].starts_with(b"\r\n"));
        let bytes: Vec<_> = span.clone().filter(is_kept).map(|index| text[index]).collect();
        if bytes.len() > limit {
            let message = format!("the {what} has {} bytes, and the limit is {limit}", bytes.len());
            report.error(span, message, "shorten it; a letter outside ASCII takes several bytes");
        }
        bytes
    };
    let name = string(program.name, "name", PROG_NAME_LENGTH);
    let comment = string(program.comment, dialect.comment_directive(), COMMENT_LENGTH);
    let champion = (!report.has_errors())
        .then(|| Champion::with_fields(&name, &comment, &code).with_dialect(dialect));
    Assembly { champion, dialect, diagnostics: report.finish(&text), lines, code, text, remarks }
}

/// The reason to reject a file before tokenising it, if there is one, and a hint.
fn refusal(source: &[u8]) -> Option<(String, &'static str)> {
    if source.len() > MAX_SOURCE_SIZE {
        let message = format!("the source is larger than {} MiB", MAX_SOURCE_SIZE >> 20);
        return Some((message, "is this file a champion's source?"));
    }
    let message = "this is an assembled champion, not a source";
    Champion::is_cor(source).then(|| (message.into(), "give it a name that ends in .cor"))
}
