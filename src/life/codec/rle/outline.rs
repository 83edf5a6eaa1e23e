//! The first pass over an RLE file, by lines: everything except the cells. It finds where the
//! body ends, so that text after it can never be taken for cells.

use super::header::{Header, find_header, has_full_header, is_header, split_key};
use crate::life::codec::error::ReadError;
use crate::life::codec::reader::Reader;
use crate::life::codec::text::{
    after, directive, excerpt, filled_lines, integer_pair, is_comment, lines, offset_in,
};

/// The kinds of letter that a body uses, as bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Letters(u8);

impl Letters {
    /// `b` and `o`.
    const PLAIN: u8 = 1;
    /// `B` and `O`.
    const PLAIN_CAPITAL: u8 = 2;
    const OTHER_SMALL: u8 = 4;
    const OTHER_CAPITAL: u8 = 8;
    /// The final `!`, which the same scan finds.
    const END: u8 = 16;

    const OF_BYTE: [u8; 256] = {
        let mut kinds = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            kinds[byte] = match byte as u8 {
                b'b' | b'o' => Self::PLAIN,
                b'B' | b'O' => Self::PLAIN_CAPITAL,
                b'a'..=b'z' => Self::OTHER_SMALL,
                b'A'..=b'Z' => Self::OTHER_CAPITAL,
                b'!' => Self::END,
                _ => 0,
            };
            byte += 1;
        }
        kinds
    };

    #[inline(never)]
    fn of(text: &str) -> u8 {
        text.bytes().fold(0, |kinds, byte| kinds | Self::OF_BYTE[usize::from(byte)])
    }

    /// Whether `B` and `O` can only mean `b` and `o`, given a rule with two states.
    pub(super) fn are_capitalised(self) -> bool {
        self.0 == Self::PLAIN_CAPITAL
    }
}

pub(super) struct Outline<'a> {
    pub(super) header: Option<Header<'a>>,
    pub(super) rule: Option<&'a str>,
    /// The x and y of the top left cell, as text, since they may be of any size.
    pub(super) position: Option<(&'a str, &'a str)>,
    /// Without the `!`. It may still hold `#` lines.
    pub(super) body: &'a str,
    pub(super) letters: Letters,
    /// Whether the body has its `!`.
    pub(super) is_closed: bool,
}

impl<'a> Outline<'a> {
    pub(super) fn of(reader: &mut Reader<'a>, text: &'a str) -> Result<Self, ReadError> {
        let letters = Letters::default();
        let (header, rule, position) = (None, None, None);
        let mut outline = Self { header, rule, position, body: text, letters, is_closed: false };
        if let Some(start) = find_header(text) {
            let (above, rest) = text.split_at(offset_in(text, start));
            outline.take_preamble(reader, above)?;
            outline.body = outline.header.insert(Header::new(start)).take_keys(reader, rest)?;
        }
        let trailer = outline.take_body(reader)?;
        take_trailer(reader, trailer);
        match &outline.header {
            Some(header) => outline.rule = header.rule.or(outline.rule),
            // Without a header, detection allows only `b`, `o`, `B` and `O`, so letter case does not matter.
            None if outline.letters.0 != Letters::PLAIN => {
                outline.letters.0 = Letters::PLAIN_CAPITAL
            }
            None => {}
        }
        Ok(outline)
    }

    fn take_preamble(&mut self, reader: &mut Reader<'a>, above: &'a str) -> Result<(), ReadError> {
        if let Some(prose) = filled_lines(above).find(|line| !line.starts_with('#')) {
            let message = format_args!("text above the header was skipped: {}", excerpt(prose));
            reader.lose(prose, message);
        }
        let mut directives = filled_lines(above).filter(|line| line.starts_with('#'));
        directives.try_for_each(|line| self.take_directive(reader, line))
    }

    fn take_directive(&mut self, reader: &mut Reader<'a>, line: &'a str) -> Result<(), ReadError> {
        if let Some(keys) = after("#CXRLE", line) {
            return self.take_extension(reader, keys);
        }
        let (tag, text) = directive(line);
        match (tag, integer_pair(text)) {
            (Some(b'p' | b'r'), Some(position)) => self.position = self.position.or(Some(position)),
            (Some(b'r'), None) if !text.is_empty() => self.rule = Some(text.trim_ascii()),
            _ => reader.note(line),
        }
        Ok(())
    }

    /// Takes the `Pos=X,Y Gen=G` of a `#CXRLE` line.
    fn take_extension(&mut self, reader: &mut Reader<'a>, keys: &'a str) -> Result<(), ReadError> {
        let mut rest = keys;
        while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
            let Some((key, value)) = split_key(&rest[start..]) else { break };
            // A position may have blanks in it; any other value is one word.
            let is_position = key.eq_ignore_ascii_case("pos");
            let end = value
                .find(|c: char| if is_position { c.is_alphabetic() } else { c.is_whitespace() });
            let (value, next) = value.split_at(end.unwrap_or(value.len()));
            if is_position {
                let cause = "Pos needs two integers, as in Pos=-5,10";
                self.position =
                    Some(integer_pair(value).ok_or_else(|| reader.error(value, cause))?);
            } else if key.eq_ignore_ascii_case("gen") {
                reader.generation = Some(value.trim_end_matches(','));
            }
            rest = next;
        }
        Ok(())
    }

    /// Cuts `self.body` at its end, and returns the text beyond.
    #[inline(never)]
    fn take_body(&mut self, reader: &mut Reader<'a>) -> Result<&'a str, ReadError> {
        let text = self.body;
        let mut last = None;
        let mut end = text.len();
        for line in filled_lines(text) {
            if line.starts_with('#') {
                self.take_directive(reader, line)?;
                continue;
            }
            let (mut tags, mut kinds) = (line, Letters::of(line));
            if kinds & Letters::END != 0 {
                tags = line.split_once('!').map_or(line, |(tags, _)| tags);
                kinds = Letters::of(tags);
            }
            if kinds & Letters::OTHER_SMALL != 0 && is_prose(tags, last.is_none() && tags != line) {
                end = offset_in(text, line);
                if last.is_none() || has_more_cells(&text[end..]) {
                    let cause = format_args!("{} is text, not RLE cells", excerpt(line));
                    return Err(reader.error(line, cause));
                }
                reader.warn(line, "the text from here on was taken as a comment");
                break;
            }
            self.letters.0 |= kinds;
            if tags.len() < line.len() {
                let end = offset_in(text, tags) + tags.len();
                (self.body, self.is_closed) = (&text[..end], true);
                return Ok(&text[end + 1..]);
            }
            last = Some(line);
        }
        let place = last.unwrap_or(text);
        reader.lose(place, "the final ! is missing, so the file may be cut short");
        self.body = &text[..end];
        Ok(&text[end..])
    }
}

/// Whether a line of the body is prose and not cells. Any letter can stand for a live cell, but real files use only
/// `b`, `o`, `x`, `y`, `z` and the letters of states.
#[inline(never)]
fn is_prose(line: &str, is_whole_body: bool) -> bool {
    let bytes = line.as_bytes();
    let mut odd_letters = 0u32;
    for (index, &byte) in bytes.iter().enumerate() {
        let is_prefix = byte >= b'p' && bytes.get(index + 1).is_none_or(u8::is_ascii_uppercase);
        if byte.is_ascii_lowercase() && !b"boxyz".contains(&byte) && !is_prefix {
            odd_letters |= 1 << (byte - b'a');
        }
    }
    if odd_letters == 0 {
        return false;
    }
    let has_blanks = line.contains([' ', '\t']);
    if is_whole_body || line.contains('$') {
        has_blanks && odd_letters.count_ones() >= 2
    } else {
        has_blanks || odd_letters.count_ones() >= 2 || !line.contains(|c: char| c.is_ascii_digit())
    }
}

/// Whether the body goes on in `text`, in spite of the prose that it starts with.
fn has_more_cells(text: &str) -> bool {
    let is_tags = |line: &str| line.bytes().all(|b| b.is_ascii_digit() || b"bo.! ".contains(&b));
    filled_lines(text).any(|line| !is_comment(line) && (line.contains('$') || is_tags(line)))
}

fn take_trailer<'a>(reader: &mut Reader<'a>, trailer: &'a str) {
    if let Some(line) = filled_lines(trailer).find(|line| is_header(line) && has_full_header(line))
    {
        reader.lose(line, "a second pattern starts here; it was taken as a comment");
    }
    for line in lines(trailer.trim_ascii()) {
        match line.trim_ascii() {
            "```" | "[/code]" => {}
            note if note.starts_with('#') => reader.note(note),
            _ => reader.comment(line),
        }
    }
}
