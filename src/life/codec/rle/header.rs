//! The header: `x = 3, y = 3, rule = B3/S23`. It may follow prose on its line, and be wrapped.

use crate::life::codec::error::ReadError;
use crate::life::codec::reader::Reader;
use crate::life::codec::text::{
    after, data_lines, excerpt, filled_lines, lines, offset_in, split_while,
};
use crate::life::rule::{MAX_TEXT_BYTES, is_notation, is_rule, split_grid};

/// The most words in a rule that is written with blanks, such as `B3 / S23 : T30, 20`.
const MAX_RULE_WORDS: usize = 8;

pub(super) struct Header<'a> {
    pub(super) line: &'a str,
    /// Only a hint, as is the height.
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) rule: Option<&'a str>,
}

pub(in crate::life::codec) fn is_header(trimmed_line: &str) -> bool {
    trimmed_line
        .strip_prefix(['x', 'X'])
        .is_some_and(|rest| rest.trim_ascii_start().starts_with('='))
}

/// The rest of the line on which the header starts.
pub(in crate::life::codec) fn find_header(text: &str) -> Option<&str> {
    memchr::memchr(b'=', text.as_bytes())?;
    let at_starts = data_lines(text).filter(|line| is_header(line));
    let is_number = |value: &str| value.starts_with(|c: char| c.is_ascii_digit());
    let has_width = |line: &&str| split_key(line).is_some_and(|(_, value)| is_number(value));
    // The header may be at the end of a comment, if copying has lost the line break before it.
    let in_comment = || {
        let last = filled_lines(text).take_while(|line| line.starts_with('#')).last()?;
        full_header(text, last).filter(|at| text[offset_in(text, at)..].contains('$'))
    };
    data_lines(text)
        .find_map(|line| full_header(text, line))
        .or_else(|| at_starts.clone().find(has_width))
        .or_else(|| at_starts.clone().next())
        .or_else(in_comment)
}

pub(in crate::life::codec) fn has_full_header(text: &str) -> bool {
    data_lines(text).any(|line| full_header(text, line).is_some())
}

/// The rest of `line` from its `x = …, y = …`. If prose comes before that, a rule or cells must follow it.
fn full_header<'a>(text: &'a str, line: &'a str) -> Option<&'a str> {
    let sized = |name, text: &'a str| {
        let (_, value) = split_key(text).filter(|(key, _)| key.eq_ignore_ascii_case(name))?;
        let digits = Some(digits(value)).filter(|digits| !digits.is_empty())?;
        Some(skip_separators(&value[digits.len()..]))
    };
    let is_cells = |text: &str| {
        let (word, rest) = split_while(text, |it| it.is_ascii_alphanumeric() || b".$".contains(it));
        let is_tags = !word.contains(|c| matches!(c, 'a' | 'c'..='n'));
        is_tags && (word.contains('$') || rest.starts_with('!') || word.len() > 20)
    };
    let is_header = |&at: &usize| {
        let starts_word = !line[..at].ends_with(char::is_alphanumeric);
        let rest = &text[offset_in(text, line) + at..];
        let rest = starts_word.then(|| sized("y", sized("x", rest)?)).flatten();
        rest.is_some_and(|rest| at == 0 || split_key(rest).is_some() || is_cells(rest))
    };
    memchr::memchr2_iter(b'x', b'X', line.as_bytes()).find(is_header).map(|at| &line[at..])
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_whitespace() || matches!(c, ',' | ';'))
}

/// The `key` of `key = ...`, and all that follows the sign.
pub(super) fn split_key(text: &str) -> Option<(&str, &str)> {
    let (mut key, mut rest) = split_while(text, u8::is_ascii_alphabetic);
    if let Some(beyond) = after(key, "rule").and_then(|end| after(end, rest.trim_ascii_start())) {
        (key, rest) = ("rule", beyond);
    }
    let value = rest.trim_ascii_start().strip_prefix('=')?;
    (!key.is_empty()).then_some((key, value.trim_ascii_start()))
}

/// The number that starts `text`. It may be wrapped onto the next line, if a comma follows it there.
fn digits(text: &str) -> &str {
    // Some programs write a size of -1 when they have not measured.
    if let Some(number) = text.strip_prefix('-').map(|it| split_while(it, u8::is_ascii_digit).0) {
        return &text[..number.len() + usize::from(!number.is_empty())];
    }
    let (start, rest) = split_while(text, u8::is_ascii_digit);
    let (end, rest) = split_while(rest.trim_start_matches(['\r', '\n']), u8::is_ascii_digit);
    if !end.is_empty() && rest.starts_with(',') { &text[..offset_in(text, rest)] } else { start }
}

impl<'a> Header<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self { line, width: 0, height: 0, rule: None }
    }

    /// Takes the keys that start `text`, and returns the rest.
    pub(super) fn take_keys(
        &mut self,
        reader: &Reader<'a>,
        mut text: &'a str,
    ) -> Result<&'a str, ReadError> {
        while let Some((key, rest)) = split_key(text) {
            let value = match key {
                "x" | "X" => size(reader, rest, &mut self.width)?,
                "y" | "Y" => size(reader, rest, &mut self.height)?,
                _ if key.eq_ignore_ascii_case("rule") => {
                    let rule = rule_text(rest);
                    self.rule = Some(rule).filter(|rule| !rule.is_empty());
                    rule
                }
                _ => unknown_value(rest),
            };
            text = skip_separators(&rest[value.len()..]);
        }
        Ok(text)
    }
}

fn size<'a>(reader: &Reader<'a>, text: &'a str, size: &mut u64) -> Result<&'a str, ReadError> {
    let digits = digits(text);
    if digits.is_empty() {
        let found = excerpt(lines(text).next().unwrap_or(text));
        let cause = format_args!("the header needs a size here, not {found}");
        return Err(reader.error(text, cause));
    }
    *size = if digits.starts_with('-') {
        0
    } else {
        digits.replace(['\r', '\n'], "").parse().unwrap_or(u64::MAX)
    };
    Ok(digits)
}

/// The value of a key such as `color = (255, 0, 0)`: the bracket, or else one word.
fn unknown_value(text: &str) -> &str {
    let end = match text.strip_prefix('(') {
        Some(_) => text.find(')').map(|close| close + 1),
        None => text.find([' ', '\t', ',', '\r', '\n']),
    };
    let value = &text[..end.unwrap_or(text.len())];
    if value.contains(['$', '!']) { &text[..0] } else { value }
}

/// The rule at the start of `text`: one word, or several if together they spell or name a rule. The longest counts.
fn rule_text(text: &str) -> &str {
    // Limiting the search keeps the time linear on a line with many keys.
    let text = &text[..text.ceil_char_boundary(MAX_TEXT_BYTES + 1)];
    // A rule can hold commas, so one ends it only where another key follows.
    let mut commas = text.match_indices([',', ';']).map(|(comma, _)| comma);
    let next_key = commas.find(|&comma| split_key(text[comma + 1..].trim_ascii_start()).is_some());
    let text = &text[..next_key.unwrap_or(text.len())];
    let is_tags = |word: &str| word.bytes().all(|byte| b"0123456789bo.".contains(&byte));
    let is_body = |word: &str| {
        word.contains(['$', '!']) || is_tags(word) && word.contains(['b', 'o']) && word.len() > 3
    };
    let (mut candidates, mut taken) = (Vec::new(), &text[..0]);
    for word in text.split_ascii_whitespace().take(MAX_RULE_WORDS).take_while(|it| !is_body(it)) {
        let (before, rest) = text.split_at(offset_in(text, word));
        let is_own_line = before[taken.len()..].contains(['\r', '\n'])
            && lines(rest).next().is_some_and(|line| line.trim_ascii() == word);
        // A count that starts the body must not join the rule's last list. A name may well end in a number.
        let follows_punctuation = taken.is_empty() || taken.ends_with(['/', ':', ',']);
        let is_on_next_line = before[taken.len()..].contains(['\r', '\n']);
        if word.starts_with(|c: char| c.is_ascii_digit())
            && !follows_punctuation
            && !is_own_line
            && (is_on_next_line || is_notation(taken) || split_grid(taken).1.is_some())
        {
            break;
        }
        taken = &text[..before.len() + word.len()];
        candidates.push(taken.trim_end_matches([',', ';', '"']));
    }
    let line = lines(taken).next().unwrap_or(taken).trim_end_matches([' ', '\t', ',', ';']);
    let longest = candidates.iter().copied().rev().find(|it| candidates.len() == 1 || is_rule(it));
    // A known name that has more words after it on its line is a different name: `Seeds 2` is not `Seeds`.
    let ends_line =
        lines(text).next().is_some_and(|it| it.trim_end_matches([' ', '\t', ',', ';']) == line);
    let is_cut = |rule: &&str| {
        rule.len() < line.len() && ends_line && !is_notation(rule) && split_grid(rule).1.is_none()
    };
    // Otherwise take the whole line: it either names a rule file, or is quoted in full in the error.
    longest.filter(|rule| !is_cut(rule)).unwrap_or(line)
}
