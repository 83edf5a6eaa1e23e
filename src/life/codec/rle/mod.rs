//! Run-length encoding: `#` lines, a header, a body such as `bo$2bo$3o!`, and then free text.

mod header;
mod outline;
mod ship_line;
mod write;

use num_bigint::BigInt;

use super::error::ReadError;
use super::placement::place;
use super::reader::Reader;
use super::scripted::Layout;
use super::text::{coordinate, data_lines, excerpt, filled_lines, first_character, offset_in};
use crate::life::Universe;
use crate::life::rule::is_notation;
use crate::life::universe::rle::{Scanned, scan};
use header::Header;
pub(super) use header::{find_header, has_full_header, is_header};
use outline::Outline;
use ship_line::ShipLine;
pub(crate) use write::{write, write_area};

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    let (text, rule_beside) =
        if find_header(text).is_some() { (text, None) } else { headerless(reader, text) };
    let Outline { header, rule, position, body, letters, is_closed } = Outline::of(reader, text)?;
    let rule = rule.or(rule_beside);
    reader.choose_rule(rule)?;
    let (width, height) = header.as_ref().map_or((0, 0), |header| (header.width, header.height));
    let near_origin = match position {
        Some((x, y)) => coordinate(x).zip(coordinate(y)),
        None => Some(place(reader.grid, width, height)),
    };
    let cells = scan(body, &reader.rule, letters.are_capitalised(), near_origin.unwrap_or((0, 0)))
        .map_err(|(at, cause)| reader.error(&body[at..], cause))?;
    let says_empty = header.is_some() && (is_closed || (width, height) == (0, 0));
    if cells.live == (0, 0) && !says_empty {
        return Err(reader.error(body, "there is no pattern: the text has no live cells"));
    }
    if let Some(header) = &header {
        check_against_header(reader, header, &cells, reader.grid.is_some())?;
    }
    let (mut universe, rectangle) = (cells.builder.finish()?, cells.covered);
    let mut corner = near_origin.map(|(x, y)| (x.into(), y.into())).unwrap_or_default();
    if let (Some((x, y)), None) = (position, near_origin) {
        let shift = |text| reader.big_number::<BigInt>(text, "a position");
        corner = (shift(x)?, shift(y)?);
        universe = universe.translated(&corner.0, &corner.1).map_err(|e| reader.error(x, e))?;
    }
    reader.layout =
        Some(Layout { corner, centred: position.is_none().then_some((width, height)), rectangle });
    Ok(universe)
}

/// The part of a text without a header that is RLE, and the rule that stands beside it.
fn headerless<'a>(reader: &mut Reader<'a>, text: &'a str) -> (&'a str, Option<&'a str>) {
    const SKIPPED: &str = "the text around these cells was skipped";
    if let Some((line, ShipLine { rule, body })) = ship_lines(text).next() {
        filled_lines(text).filter(|it| it.starts_with('#')).for_each(|note| reader.note(note));
        if data_lines(text).any(|other| other != line) {
            reader.lose(line, SKIPPED);
        }
        reader.passed_over = Some("a spaceship's line is not written");
        return (body, Some(rule));
    }
    let body =
        if check_headerless(text).is_ok() { text } else { find_in_prose(text).unwrap_or(text) };
    if body.len() < text.len() {
        reader.lose(body, SKIPPED);
    }
    // With no header to hold it, people write the rule in the sentence or after the cells.
    let words = data_lines(text).flat_map(str::split_ascii_whitespace);
    let words = words.map(|it| it.trim_matches(['(', ')', ',', '.', ':', ';', '"', '!']));
    let mut rules = words.filter(|it| {
        it.starts_with(['B', 'b']) && it.contains('/') && it.contains(['S', 's']) && is_notation(it)
    });
    let rule = rules.next();
    if let Some(rule) = rule {
        reader
            .warn(rule, format_args!("{} beside the cells was taken as their rule", excerpt(rule)));
    }
    (body, rule)
}

/// The lines that each give a spaceship, as in the 5S project's lists.
pub(super) fn ship_lines(text: &str) -> impl Iterator<Item = (&str, ShipLine<'_>)> {
    // Such a line has commas and RLE's letters. Most large files lack one or the other, which saves splitting them.
    let text = if text.contains(',') && text.contains(['o', 'A']) { text } else { "" };
    data_lines(text).filter_map(|line| Some((line, ShipLine::parse(line)?)))
}

fn check_against_header<'a>(
    reader: &mut Reader<'a>,
    header: &Header<'a>,
    cells: &Scanned<'a>,
    is_bounded: bool,
) -> Result<(), ReadError> {
    let Header { line, width, height, .. } = *header;
    // Catagolue and others write zeros to mean that they did not measure.
    let is_measured = (width, height) != (0, 0);
    let overflows = cells.live.0 > width || cells.live.1 > height;
    // On a bounded grid, a file may give a larger size on purpose, to position its cells.
    let falls_short = !is_bounded && (cells.covered.0 < width || cells.covered.1 < height);
    if let Some(letter) = cells.odd_letter {
        let shown = first_character(letter);
        if is_measured && overflows {
            let cause =
                format_args!("{shown} looks like text: as a cell, it breaks the header's size");
            return Err(reader.error(letter, cause));
        }
        reader.lose(letter, format_args!("{shown} was read as a live cell"));
    }
    if is_measured && (overflows || falls_short) {
        let (across, down) = cells.covered;
        let message = format_args!(
            "the header says x = {width}, y = {height}, but the cells take x = {across}, y = {down}"
        );
        reader.warn(line, message);
    }
    Ok(())
}

/// Whether `text` is a body with no header. If not, the error is the first text that cannot be
/// part of one, if there is any.
pub(super) fn check_headerless(text: &str) -> Result<(), Option<&str>> {
    let mut has_mark = false;
    for line in filled_lines(text).filter(|line| !line.starts_with('#')) {
        let is_tag = |byte: u8| byte.is_ascii_digit() || b"bBoO.$ \t".contains(&byte);
        let (tags, rest) = line.split_at(line.bytes().take_while(|&byte| is_tag(byte)).count());
        has_mark |= tags.contains('$');
        match rest.bytes().next() {
            // With no cells before it, `!` starts a plaintext comment.
            Some(b'!') if !has_cells(&text[..offset_in(text, rest)]) => return Err(None),
            Some(b'!') => return Ok(()),
            Some(_) => return Err(Some(rest)),
            None => {}
        }
    }
    if has_mark { Ok(()) } else { Err(None) }
}

fn has_cells(text: &str) -> bool {
    filled_lines(text).any(|line| !line.starts_with('#'))
}

/// Finds a headerless body in the middle of a sentence. `None` if other words might be part of it too.
pub(super) fn find_in_prose(text: &str) -> Option<&str> {
    let mut words = text.split_ascii_whitespace().filter(|word| word.contains('$'));
    let word = words.next()?.trim_start_matches(['(', '"']);
    let body = &word[..=word.find('!')?];
    let is_tags = |word: &str| word.bytes().all(|byte| b"0123456789bo$!".contains(&byte));
    let previous = text[..offset_in(text, body)].split_ascii_whitespace().next_back();
    let is_whole = !previous.is_some_and(is_tags) && words.next().is_none();
    (is_tags(body) && is_whole && !text.contains(['#', '='])).then_some(body)
}

/// Whether a text that was detected as RLE is more than a line that starts with `x =`.
pub(super) fn is_unmistakable(text: &str) -> bool {
    has_full_header(text) || find_header(text).is_none() && text.contains(['o', 'O'])
}
