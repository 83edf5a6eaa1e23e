//! What comes along when a pattern is copied from a forum, a chat or a mail.

use std::borrow::Cow;

use super::reader::Reader;
use super::rle;
use super::text::{after, data_lines, filled_lines, lines, offset_in};

/// How much talk may come before a pattern. It spares a large file two more passes.
const MAX_PREAMBLE_LINES: usize = 1000;

/// The lines up to an RLE header, if there is one. Quotes and code marks after it are comments.
fn preamble(text: &str) -> impl Iterator<Item = &str> {
    data_lines(text).take(MAX_PREAMBLE_LINES).take_while(|line| !rle::is_header(line))
}

/// The text without the `>` that a reply puts before each line.
pub(super) fn unquote(text: &str) -> Cow<'_, str> {
    if !preamble(text).any(|line| line.starts_with('>')) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len() + 1);
    for mut line in lines(text) {
        while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
            line = rest.strip_prefix(' ').unwrap_or(rest);
        }
        plain.extend([line, "\n"]);
    }
    Cow::Owned(plain)
}

/// The inside of the first block of code, or all of `text` if it marks none.
pub(super) fn code_block<'a>(reader: &mut Reader<'a>, text: &'a str) -> &'a str {
    let Some((mark, inside)) = preamble(text).find_map(opening) else { return text };
    let mut inside = &text[offset_in(text, inside)..];
    let mut rest = lines(inside);
    if rest.next().is_some_and(|line| line.trim_ascii().is_empty()) {
        inside = rest.rest();
    }
    let end = lines(inside).find_map(closing).map_or(inside.len(), |mark| offset_in(inside, mark));
    let (before, (inside, beyond)) = (&text[..offset_in(text, mark)], inside.split_at(end));
    if inside.trim_ascii().is_empty() {
        // The mark closes a block whose start was not copied.
        return before;
    }
    if let Some(prose) = filled_lines(before).chain(filled_lines(beyond).skip(1)).next() {
        reader.warn(prose, "the text outside the block of code was skipped");
    }
    inside
}

/// The mark on this line that opens a block of code, and what follows it.
fn opening(line: &str) -> Option<(&str, &str)> {
    let end = &line[line.len()..];
    if let Some(rest) = line.strip_prefix("```") {
        let is_language = rest.bytes().all(|byte| byte.is_ascii_alphabetic());
        return Some((line, if is_language { end } else { rest }));
    }
    if after("code:", line).and_then(|rest| after("select all", rest.trim_ascii())).is_some() {
        return Some((line, end));
    }
    let mark = find(line, "[code]").or_else(|| find(line, "[code="))?;
    Some((mark, mark.split_once(']')?.1))
}

fn closing(line: &str) -> Option<&str> {
    find(line, "[/code]").or_else(|| find(line, "```"))
}

/// The rest of `line` from `mark`, which starts with punctuation and may be in any letter case.
fn find<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let starts = memchr::memchr_iter(mark.as_bytes()[0], line.as_bytes());
    starts.map(|start| &line[start..]).find(|rest| after(mark, rest).is_some())
}
