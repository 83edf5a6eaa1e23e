//! Shows the assembler's diagnostics, each with its source line, a caret and a hint.

use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use crate::cli::Failure;
use crate::cli::terminal::{printable, wants_colour};
use crate::corewar::{Assembly, Champion, Diagnostic, Severity};

/// The most bytes shown of a line before, in and after a diagnostic's span.
const CONTEXT: usize = 100;

/// Prints the diagnostics, and returns the champion if none is an error.
pub(super) fn report<'a>(path: &Path, assembly: &'a Assembly) -> Result<&'a Champion, Failure> {
    let renderer = if wants_colour(&io::stderr()) { Renderer::styled() } else { Renderer::plain() };
    let name = printable(&path.to_string_lossy());
    for diagnostic in &assembly.diagnostics {
        // There is nowhere left to report a failure of standard error.
        _ = writeln!(io::stderr(), "{}\n", render(&renderer, &name, &assembly.text, diagnostic));
    }
    assembly.champion.as_ref().ok_or_else(|| {
        let errors =
            assembly.diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
        let plural = if errors == 1 { "" } else { "s" };
        Failure::at(name, format!("not assembled, because of {errors} error{plural}"))
    })
}

fn render(renderer: &Renderer, name: &str, text: &[u8], diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, span, line, column, message, hint } = diagnostic;
    let in_line = |byte: &&u8| !b"\r\n".contains(byte);
    let start =
        span.start - text[..span.start].iter().rev().take(CONTEXT).take_while(in_line).count();
    let middle = span.start + text[span.clone()].iter().take(CONTEXT).take_while(in_line).count();
    let end = middle + text[middle..].iter().take(CONTEXT).take_while(in_line).count();
    let [before, inside, after] = [start..span.start, span.start..middle, middle..end]
        .map(|part| printable(&String::from_utf8_lossy(&text[part])));

    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let caret = AnnotationKind::Primary.span(before.len()..before.len() + inside.len());
    let is_column_kept = before.chars().count() + 1 == *column;
    let snippet = Snippet::source(before + &inside + &after).line_start(*line).annotation(caret);
    let title = level.primary_title(printable(message));
    // The renderer works the column out from the snippet, which is wrong if the line was cut or escaped.
    let group = if is_column_kept {
        title.element(snippet.path(name))
    } else {
        title.element(Origin::path(name).line(*line).char_column(*column)).element(snippet)
    };
    renderer.render(&[group.element(Level::HELP.message(printable(hint)))])
}
