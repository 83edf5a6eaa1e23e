//! The header: `x = 3, y = 3, rule = B3/S23`.

use crate::life::format::ReadError;
use crate::life::format::reader::Reader;
use crate::life::format::text::{excerpt, offset_in, split_while};
use crate::life::rule::{MAX_TEXT_BYTES, Rule};

/// No rule with blanks in it, such as `B3 / S23 : T30, 20`, has more.
const MAX_RULE_WORDS: usize = 8;

pub(super) struct Header<'a> {
    pub(super) line: &'a str,
    /// Only a hint, as is the height.
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) rule: Option<&'a str>,
}

pub(in crate::life::format) fn is_header(trimmed_line: &str) -> bool {
    trimmed_line
        .strip_prefix(['x', 'X'])
        .is_some_and(|rest| rest.trim_ascii_start().starts_with('='))
}

/// Whether this header line gives a width, where prose such as "x = the gap" does not.
pub(super) fn has_width(line: &str) -> bool {
    split_key(line).is_some_and(|(_, value)| value.starts_with(|c: char| c.is_ascii_digit()))
}

/// The `key` of `key = ...`, and all that follows the sign.
pub(super) fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = split_while(text, u8::is_ascii_alphabetic);
    let value = rest.trim_ascii_start().strip_prefix('=')?;
    (!key.is_empty()).then_some((key, value.trim_ascii_start()))
}

impl<'a> Header<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self { line, width: 0, height: 0, rule: None }
    }

    /// Takes the keys on a line, and returns the rest: a paste can lose the break before the body.
    pub(super) fn take_keys(
        &mut self,
        reader: &Reader<'a>,
        mut line: &'a str,
    ) -> Result<&'a str, ReadError> {
        while let Some((key, rest)) = split_key(line) {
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
            line = rest[value.len()..].trim_start_matches([' ', '\t', ',', ';']);
        }
        Ok(line)
    }
}

fn size<'a>(reader: &Reader<'a>, text: &'a str, size: &mut u64) -> Result<&'a str, ReadError> {
    let (digits, _) = split_while(text, u8::is_ascii_digit);
    if digits.is_empty() {
        let cause = format_args!("the header needs a size here, not {}", excerpt(text));
        return Err(reader.error(text, cause));
    }
    *size = digits.parse().unwrap_or(u64::MAX);
    Ok(digits)
}

/// The value of a key such as `color = (255, 0, 0)`: the bracket, or else one word.
fn unknown_value(text: &str) -> &str {
    let end = match text.strip_prefix('(') {
        Some(_) => text.find(')').map(|close| close + 1),
        None => text.find([' ', '\t', ',']),
    };
    &text[..end.unwrap_or(text.len())]
}

/// The rule at the start of `text`: one word, or several if together they spell a rule.
fn rule_text(text: &str) -> &str {
    // Looking no further keeps a line of many keys linear.
    let text = &text[..text.ceil_char_boundary(MAX_TEXT_BYTES + 1)];
    // A rule can hold commas, so one ends it only where another key follows.
    let next_key = text
        .match_indices([',', ';'])
        .map(|(comma, _)| comma)
        .find(|&comma| split_key(text[comma + 1..].trim_ascii_start()).is_some());
    let text = &text[..next_key.unwrap_or(text.len())];
    let (mut rule, mut taken) = (None, &text[..0]);
    for word in text.split_ascii_whitespace().take(MAX_RULE_WORDS) {
        // A count that starts the body must not join the rule's last list.
        let follows_punctuation = taken.is_empty() || taken.ends_with(['/', ':', ',']);
        if word.starts_with(|c: char| c.is_ascii_digit()) && !follows_punctuation {
            break;
        }
        taken = &text[..offset_in(text, word) + word.len()];
        let candidate = taken.trim_end_matches([',', ';']);
        if candidate.parse::<Rule>().is_ok() {
            rule = Some(candidate);
        }
    }
    // An unknown name may have blanks too, so it is all that comes before any cells.
    let cells = text.split_ascii_whitespace().skip(1).find(|word| word.contains(['$', '!']));
    let name = &text[..cells.map_or(text.len(), |cells| offset_in(text, cells))];
    rule.unwrap_or(name.trim_end_matches([' ', '\t', ',', ';']))
}
