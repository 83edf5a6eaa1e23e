//! Rewriting a source in the other dialect.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::assemble::assemble;
use super::diagnostic::{Diagnostic, Report};
use super::lexer::{self, Kind};
use super::parser;
use crate::corewar::operation::{ArgumentKind, Opcode};
use crate::corewar::rules::Dialect;

/// Rewrites a valid source in `dialect`, keeping its layout and remarks. The byte code is the same, though the other VM
/// may play it differently. Anything that 01-edu's dialect cannot express, such as `r0` or too much code, is left for
/// its assembler to report.
///
/// 01-edu's names and descriptions must be ASCII. Accents are removed, and a remark at the end keeps the original text.
pub fn convert(source: &[u8], dialect: Dialect) -> Result<String, Diagnostic> {
    Ok(convert_with_changes(source, dialect)?.0)
}

/// [`convert`], with a sentence for a name or a description that had to be changed.
pub fn convert_with_changes(
    source: &[u8],
    dialect: Dialect,
) -> Result<(String, Vec<String>), Diagnostic> {
    let assembly = assemble(source);
    let champion = assembly.clone().into_champion()?;
    let (text, report) = (&assembly.text, &mut Report::new(false));
    if assembly.dialect == dialect {
        return Ok((String::from_utf8_lossy(text).into_owned(), Vec::new()));
    }
    let tokens = lexer::tokenize(text, assembly.dialect, report).tokens;
    let ignored = parser::parse(text, &tokens, assembly.dialect, report).ignored;
    let operands = assembly.lines.iter().flat_map(|line| &line.operands);
    let values: BTreeMap<_, _> = operands.map(|it| (it.span.start, it.value)).collect();
    // The source may have the directives in either order. The output always has the name first.
    let mut directives = ["name", dialect.comment_directive()].into_iter();
    let originals = [champion.name(), champion.comment()].map(String::from_utf8_lossy);
    let mut strings = originals.iter();
    let mut labels = BTreeSet::new();

    let (mut out, mut end) = (String::new(), 0);
    for token in &tokens[..tokens.len() - ignored.len()] {
        let written = String::from_utf8_lossy(&text[token.span.clone()]);
        out += &between_tokens(&text[end..token.span.start]);
        end = token.span.end;
        let is_separator = matches!(token.kind, Kind::Comma | Kind::Newline);
        if !is_separator && !out.is_empty() && !out.ends_with([' ', '\t', '\n', ',']) {
            out.push(' ');
        }
        out += &match token.kind {
            Kind::NameDirective | Kind::CommentDirective(_) => {
                format!(".{}", directives.next().unwrap_or_default())
            }
            Kind::String => format!("\"{}\"", string(strings.next().map_or("", |it| it), dialect)),
            Kind::Label if !labels.insert(written.clone()) => String::new(),
            Kind::Word if written == assembly.dialect.operation(Opcode::Aff).name => {
                dialect.operation(Opcode::Aff).name.into()
            }
            Kind::Number(kind) => {
                let prefix = if kind == ArgumentKind::Indirect { "" } else { &written[..1] };
                format!("{prefix}{}", values[&token.span.start])
            }
            _ => written.into_owned(),
        };
    }
    match ignored {
        [] => out += &between_tokens(&text[end..]),
        _ => {
            out.extend(String::from_utf8_lossy(&text[end..]).lines().map(|it| format!("# {it}\n")))
        }
    }
    if !out.ends_with('\n') {
        out.push('\n');
    }
    // École 42's assembler needs at least one line of code, and a lone label counts as one.
    if assembly.lines.is_empty() {
        out += "start:\n";
    }
    let mut changes = Vec::new();
    for (what, original) in ["name", dialect.comment_directive()].into_iter().zip(originals) {
        let written = string(&original, dialect);
        if written != original {
            changes.push(format!("the {what} {original:?} became {written:?}: 01-edu takes one line of ASCII, which is not empty"));
        }
        if !original.is_ascii() {
            out += &format!("# The {what} was: {}\n", original.replace(['\r', '\n'], " "));
        }
    }
    Ok((out, changes))
}

/// The blanks and any remark between two tokens, in a form that both dialects accept.
fn between_tokens(gap: &[u8]) -> String {
    let gap = String::from_utf8_lossy(gap);
    let (blanks, remark) = gap.split_at(gap.find(['#', ';']).unwrap_or(gap.len()));
    let blanks = blanks.replace(['\r', '\u{feff}'], "").replace(|it| it != '\t', " ");
    let remark = remark.get(1..).map_or(String::new(), |it| format!("#{}", it.trim_end()));
    blanks + &remark.replace('\0', "")
}

/// The text of a string. For 01-edu it is on one line, in ASCII, and not empty.
fn string(text: &str, dialect: Dialect) -> String {
    if dialect == Dialect::Ecole42 {
        return text.to_owned();
    }
    let in_ascii = |letter| match letter {
        '\n' => ' ',
        '‘' | '’' | '“' | '”' | '"' => '\'',
        _ if letter.is_ascii() => letter,
        _ => '?',
    };
    let plain: String = text.nfd().filter(|&it| !is_combining_mark(it)).map(in_ascii).collect();
    if plain.is_empty() { "-".into() } else { plain }
}
