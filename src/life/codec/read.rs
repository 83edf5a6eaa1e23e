//! Reads a pattern from text, in whichever format it is.

use super::detect::detect;
use super::error::ReadError;
use super::format::Format;
use super::reader::{FindRule, Loaded, ReadOptions, Reader};
use super::text::{filled_lines, offset_in};
use super::{apgcode, life105, life106, macrocell, matrix, mcell, paste, plaintext};
use super::{rle, rule_files};
use crate::life::{Rule, RuleError};

/// [`read_with`](crate::life::format::read_with) for text, which needs no decoding or unpacking.
///
/// # Errors
/// If the text is not a pattern, or its rule is unknown.
pub fn read_text(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_finding(text, options, &|_| Vec::new())
}

/// Reads a rule, which may be one of the options' rule files.
///
/// # Errors
/// As for [`Rule::parse_with`].
pub fn read_rule(text: &str, options: &ReadOptions) -> Result<Rule, RuleError> {
    Rule::parse_with(text, &|name| options.find_rule(name))
}

/// [`read_text`], with `nearby` to find the rule files that came with the text.
pub(crate) fn read_finding(
    text: &str,
    options: &ReadOptions,
    nearby: FindRule<'_>,
) -> Result<Loaded, ReadError> {
    let text = &*paste::tidy(text)?;
    let mut reader = Reader::new(text, options, nearby);
    let parts = paste::split(text);
    let patterns = patterns(&parts);
    let pattern = patterns.first().or(parts.first()).copied().unwrap_or(text);
    reader.own_rules = parts.iter().flat_map(|part| rule_files::blocks(text, part)).collect();
    let (before, rest) = text.split_at(offset_in(text, pattern));
    let mut outside = filled_lines(before).chain(filled_lines(&rest[pattern.len()..]));
    if patterns.len() > 1 {
        let start = filled_lines(pattern).next().unwrap_or(pattern);
        let count = patterns.len();
        reader
            .lose(start, format_args!("of {count} patterns, the first was taken: it starts here"));
    } else if let Some(prose) = outside.find(|line| !paste::is_mark(line)) {
        reader.lose(prose, "the text outside the pattern's block of code was skipped");
    }
    read_part(reader, pattern)
}

fn read_part<'a>(mut reader: Reader<'a>, part: &'a str) -> Result<Loaded, ReadError> {
    let text = rule_files::before(part);
    if text.len() < part.len() && filled_lines(text).next().is_none() {
        return Err(reader.error(&part[text.len()..], "this is a rule file, not a pattern"));
    }
    let format = detect(text).map_err(|(at, cause)| reader.error(at, cause))?;
    let read = match format {
        Format::Rle => rle::read,
        Format::Cells => plaintext::read,
        Format::Life105 => life105::read,
        Format::Life106 => life106::read,
        Format::Matrix => matrix::read,
        Format::Macrocell => macrocell::read,
        Format::Apgcode => apgcode::read,
        Format::MCell => mcell::read,
    };
    let cells = read(&mut reader, text)?;
    reader.finish(cells, format)
}

/// The parts of a text that are patterns. A single part is not checked, since reading it will report any error.
pub(crate) fn patterns<'a>(parts: &[&'a str]) -> Vec<&'a str> {
    parts.iter().copied().filter(|part| parts.len() == 1 || is_pattern(part)).collect()
}

/// Whether a text is meant as a pattern, even if it has an error or needs a rule file.
pub(crate) fn is_pattern(part: &str) -> bool {
    let text = rule_files::before(part);
    match detect(text) {
        Err(_) => false,
        Ok(Format::Rle) => rle::is_unmistakable(text),
        Ok(Format::Macrocell | Format::MCell) => true,
        Ok(_) if filled_lines(text).take(1).any(|line| life105::banner(line).is_some()) => true,
        // Source code or a program's output can match the other formats by chance, so require two live cells.
        Ok(_) => read_part(Reader::new(text, &ReadOptions::default(), &|_| Vec::new()), text)
            .is_ok_and(|loaded| loaded.universe.population() > 1u8.into()),
    }
}
