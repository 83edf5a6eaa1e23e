//! Small scanners that the readers share. They return slices of the text that they were given,
//! which is how a later message can name the line and column.

pub(super) use crate::life::geometry::MAX_COORDINATE;

/// The most that a file may hold, before or after decompression.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// The lines of a text, without their ends: CRLF, LF or CR.
#[derive(Clone)]
pub(crate) struct Lines<'a>(&'a str);

pub(crate) fn lines(text: &str) -> Lines<'_> {
    Lines(text)
}

impl<'a> Lines<'a> {
    /// The text that has not been given out yet.
    pub(super) fn rest(&self) -> &'a str {
        self.0
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        if self.0.is_empty() {
            return None;
        }
        let (line, rest) = self.0.split_at(line_length(self.0));
        self.0 = &rest[if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) }..];
        Some(line)
    }
}

#[inline(never)]
fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

/// The lines that are not blank, trimmed.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(str::trim_ascii).filter(|line| !line.is_empty())
}

/// The filled lines that are not comments.
pub(super) fn data_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    filled_lines(text).filter(|line| !is_comment(line))
}

pub(super) fn is_comment(trimmed_line: &str) -> bool {
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    trimmed_line.starts_with(['#', '!'])
        && !SPREADSHEET_ERRORS.iter().any(|error| trimmed_line.starts_with(error))
}

/// Where `part`, a slice of `whole`, starts in it.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The text below `line`, which is a slice of it.
pub(super) fn below<'a>(text: &'a str, line: &str) -> &'a str {
    let mut rest = lines(&text[offset_in(text, line)..]);
    rest.next();
    rest.rest()
}

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The longest start of `text` made of ASCII that passes `test`, and the rest.
pub(super) fn split_while(text: &str, test: impl Fn(&u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|byte| byte.is_ascii() && test(byte)).count())
}

/// Whether `text` has nothing but these ASCII symbols. It has no branch, so unlike a search it is fast on a random picture.
#[inline(never)]
pub(super) fn has_only(text: &str, symbols: [u8; 4]) -> bool {
    let is_symbol = |byte| symbols.iter().fold(false, |any, &symbol| any | (byte == symbol));
    text.bytes().fold(true, |all, byte| all & is_symbol(byte))
}

/// Whether a row has only the usual symbols for cells: a dot for a dead one, and any of the others for a live one.
pub(super) fn is_usual_row(row: &str) -> bool {
    has_only(row, *b".Oo*")
}

/// The values on a line. A spreadsheet puts commas or semicolons between them, and quotes.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty())
}

pub(super) fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The two integers, of any size, that make up `line`.
pub(super) fn integer_pair(line: &str) -> Option<(&str, &str)> {
    let mut fields = fields(line);
    let (first, second) = (fields.next()?, fields.next()?);
    (is_integer(first) && is_integer(second) && fields.next().is_none()).then_some((first, second))
}

/// An integer within the limit for coordinates.
pub(super) fn coordinate(text: &str) -> Option<i64> {
    text.parse().ok().filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value))
}

/// The start of `text` in quotes, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The first character of `text` in quotes, for a message.
pub(super) fn first_character(text: &str) -> String {
    format!("{:?}", text.chars().next().unwrap_or(' '))
}

/// The tag of a `#` line in lower case, and what follows it. The words that people write out,
/// as in `#Name: Glider`, give their initial. Any other word gives no tag.
pub(super) fn directive(line: &str) -> (Option<u8>, &str) {
    let body = &line[1..];
    let (word, rest) = split_while(body, u8::is_ascii_alphabetic);
    let is = |known: &str| word.eq_ignore_ascii_case(known);
    let tag = word.bytes().next().map(|initial| initial.to_ascii_lowercase());
    let value = rest.strip_prefix(':').unwrap_or(rest).trim_ascii();
    match word.len() {
        1 => (tag, rest.strip_prefix([' ', '\t']).unwrap_or(rest)),
        _ if is("author") => (Some(b'o'), value),
        _ if is("name") || is("rule") || is("size") || is("comment") => (tag, value),
        // `#RB3/S23` and `#SX20/Y20`.
        _ if (is("rb") || is("rs") || is("sx")) && !rest.starts_with(' ') => (tag, &body[1..]),
        _ => (None, body.strip_prefix(' ').unwrap_or(body)),
    }
}
