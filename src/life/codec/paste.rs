//! Finds the patterns in text that was copied from a forum, a chat or a mail.

use std::borrow::Cow;

use super::error::ReadError;
use super::text::{after, data_lines, is_comment, lines, offset_in};
use super::{rle, rule_files};

/// How many lines before a pattern are searched for quotes and code marks. The limit spares a large file two passes.
const MAX_PREAMBLE_LINES: usize = 1000;
const MAX_BLOCKS: usize = 1000;

/// The text without what web pages, word processors and replies add to it.
pub(crate) fn tidy(text: &str) -> Result<Cow<'_, str>, ReadError> {
    // DOS ends a text with Ctrl-Z, and some programs pad it with zeros.
    let mut text = Cow::Borrowed(text.trim_end_matches(['\0', '\x1a']));
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let cause = "the file holds binary data, not text; if it is a pattern, save it as UTF-8";
        return Err(ReadError::new(cause));
    }
    if !text.is_ascii() {
        text = rewritten(&text, plain_characters)?.into();
    }
    if preamble(&text).any(|line| line.starts_with('>') || has_inline_code(line)) {
        text = rewritten(&text, unquote)?.into();
    }
    Ok(text)
}

fn rewritten(text: &str, rewrite: fn(&str, &mut String)) -> Result<String, ReadError> {
    let mut result = String::new();
    result.try_reserve_exact(text.len() + 1)?;
    rewrite(text, &mut result);
    Ok(result)
}

/// Every kind of blank becomes a space, and invisible marks are left out.
#[inline(never)]
fn plain_characters(text: &str, plain: &mut String) {
    for character in text.chars() {
        match character {
            '\0'..='\x7f' => plain.push(character),
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '−' => plain.push('-'),
            _ if character.is_whitespace() => plain.push(' '),
            _ => plain.push(character),
        }
    }
}

/// Drops the `>` that a reply puts before each line, and the backticks around inline code.
fn unquote(text: &str, plain: &mut String) {
    for mut line in lines(text) {
        while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
            line = rest.strip_prefix(' ').unwrap_or(rest);
        }
        if has_inline_code(line) && !is_comment(line.trim_ascii()) {
            plain.extend(line.split('`'));
        } else {
            plain.push_str(line);
        }
        plain.push('\n');
    }
}

fn has_inline_code(line: &str) -> bool {
    line.contains('`') && !line.contains("```")
}

/// The lines before an RLE header or a rule file. After those, quotes and code marks are part of comments.
fn preamble(text: &str) -> impl Iterator<Item = &str> {
    let is_talk = |line: &&str| !rle::is_header(line) && !rule_files::is_start(line);
    data_lines(text).take(MAX_PREAMBLE_LINES).take_while(is_talk)
}

/// The parts of a text that could each be a pattern: its blocks of code, or else all of it, with a list of
/// spaceships taken line by line.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let ships = |block| {
        let lines = preamble(block).next().into_iter().flat_map(|_| rle::ship_lines(block));
        let lines: Vec<_> = lines.map(|it| it.0).take(MAX_BLOCKS).collect();
        if lines.len() > 1 && !rle::has_full_header(block) { lines } else { vec![block] }
    };
    blocks(text).into_iter().flat_map(ships).collect()
}

fn blocks(text: &str) -> Vec<&str> {
    let Some((mark, _)) = preamble(text).find_map(opening) else { return vec![text] };
    let (before, mut rest) = text.split_at(offset_in(text, mark));
    let (mut blocks, mut outside) = (Vec::new(), vec![before]);
    while let Some((mark, start)) = lines(rest).map(str::trim_ascii).find_map(opening)
        && blocks.len() < MAX_BLOCKS
    {
        outside.push(&rest[..offset_in(rest, mark)]);
        let mut inside = &text[offset_in(text, start)..];
        let mut below = lines(inside);
        if below.next().is_some_and(|line| line.trim_ascii().is_empty()) {
            inside = below.rest();
        }
        let (end, beyond) = lines(inside).find_map(closing).unwrap_or_else(|| {
            let end = &inside[inside.len()..];
            (end, end)
        });
        blocks.push(&inside[..offset_in(inside, end)]);
        rest = &text[offset_in(text, beyond)..];
    }
    blocks.retain(|block| !block.trim_ascii().is_empty());
    if blocks.is_empty() {
        // The only mark was the end of a block whose start was not copied, so the pattern is before it.
        return vec![before];
    }
    blocks.extend(outside.into_iter().chain([rest]).filter(|it| rle::has_full_header(it)));
    blocks
}

/// Whether the line only opens or closes a block of code.
pub(super) fn is_mark(trimmed_line: &str) -> bool {
    let spans = |(mark, rest): (&str, &str)| mark.len() == trimmed_line.len() && rest.is_empty();
    opening(trimmed_line).is_some_and(spans) || closing(trimmed_line).is_some_and(spans)
}

/// The mark on this line that opens a block of code, and what follows it.
fn opening(line: &str) -> Option<(&str, &str)> {
    if let Some(mark) = find(line, "```").or_else(|| find(line, "~~~").filter(|_| is_fence(line))) {
        let rest = mark.trim_start_matches(['`', '~']);
        let is_language = rest.trim_ascii().bytes().all(|byte| byte.is_ascii_alphabetic());
        return Some((mark, if is_language { &line[line.len()..] } else { rest }));
    }
    let tag = find(line, "[code]").or_else(|| find(line, "[code="));
    phpbb_heading(line).map(|rest| (line, rest)).or_else(|| Some((tag?, tag?.split_once(']')?.1)))
}

/// Where a block ends on this line, and where the text goes on.
fn closing(line: &str) -> Option<(&str, &str)> {
    let marks = ["[/code]", "```", "~~~"].into_iter().filter(|&it| it != "~~~" || is_fence(line));
    let closed = marks.filter_map(|mark| find(line, mark).map(|at| (at, &at[mark.len()..]))).next();
    closed.or_else(|| phpbb_heading(line.trim_ascii()).map(|_| (line, line)))
}

fn is_fence(line: &str) -> bool {
    line.trim_ascii_start().starts_with("~~~") && !line.contains("~~~~")
}

/// The rest of a line that starts with "Code: Select all", which phpBB forums put above each block.
fn phpbb_heading(line: &str) -> Option<&str> {
    after("select all", after("code:", line)?.trim_ascii_start())
}

/// The rest of `line` from `mark`, which starts with punctuation and may be in any letter case.
fn find<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let starts = memchr::memchr_iter(mark.as_bytes()[0], line.as_bytes());
    starts.map(|start| &line[start..]).find(|rest| after(mark, rest).is_some())
}
