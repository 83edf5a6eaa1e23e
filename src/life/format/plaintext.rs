//! Plaintext (`.cells`): `!` comments and a picture in `.` and `O`.

use super::canvas::Draft;
use super::listing::{Listing, Losses, MAX_MEASURED_CELLS, write_notes};
use super::reader::Reader;
use super::text::{data_lines, excerpt, filled_lines, is_comment, lines, offset_in};
use super::{Format, Output, ReadError, Warning, WriteError};
use crate::life::{Builder, Universe};

/// The rest of `row` from its first character that is not a cell or a blank.
pub(super) fn stray_text(row: &str) -> Option<&str> {
    row.find(|c| !matches!(c, '.' | '*' | 'O' | 'o' | ' ' | '\t' | '…')).map(|at| &row[at..])
}

/// How many cells a character of a row stands for. A word processor turns three dots into one
/// character, and a spreadsheet puts tabs between cells.
fn cells_in(character: char) -> i64 {
    match character {
        '…' => 3,
        '\t' => 0,
        _ => 1,
    }
}

/// Puts a row of a picture on `builder`, from `(x, y)` rightwards.
pub(super) fn draw_row(
    reader: &Reader<'_>,
    builder: &mut Builder,
    row: &str,
    (mut x, y): (i64, i64),
) -> Result<(), ReadError> {
    if let Some(stray) = stray_text(row) {
        let cause = format_args!("a row holds only . and *, not {}", excerpt(stray));
        return Err(reader.error(stray, cause));
    }
    let is_alive = |character| matches!(character, '*' | 'O' | 'o');
    let mut rest = row;
    while let Some(start) = rest.find(is_alive) {
        x += rest[..start].chars().map(cells_in).sum::<i64>();
        let length = rest[start..].find(|c| !is_alive(c)).unwrap_or(rest.len() - start);
        builder.run(x, y, length as u64, 1).map_err(|error| reader.error(rest, error))?;
        x += length as i64;
        rest = &rest[start + length..];
    }
    Ok(())
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Draft, ReadError> {
    for line in filled_lines(text) {
        match line.strip_prefix('!') {
            Some(comment) => reader.labelled_comment(comment.strip_prefix(' ').unwrap_or(comment)),
            None if line.starts_with('#') => reader.note(line),
            None => {}
        }
    }
    let rows = lines(picture(text).trim_ascii_end()).filter(|line| !is_comment(line.trim_ascii()));
    let filled = rows.clone().filter(|row| !row.trim_ascii().is_empty());
    let indent = filled.map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    let rows = rows.map(|row| row.get(indent..).unwrap_or("").trim_ascii_end());
    if data_lines(text).any(|row| row.contains('.'))
        && let Some(row) = rows.clone().find(|row| row.contains(' ') || row.starts_with('\t'))
    {
        reader.warn(row, "this row has blanks as well as dots; each space was read as a dead cell");
    }
    let setting = reader.setting(None)?;
    let width = rows.clone().map(|row| row.chars().map(cells_in).sum::<i64>()).max().unwrap_or(0);
    let (left, top) = setting.place(width as u64, rows.clone().count() as u64);
    let mut builder = setting.builder();
    for (y, row) in (top..).zip(rows) {
        draw_row(reader, &mut builder, row.trim_start_matches('\x0c'), (left, y))?;
    }
    Ok(setting.draft(builder.finish()?))
}

/// The text below the opening comments. Blank lines among those are not rows.
fn picture(text: &str) -> &str {
    let Some(last) = filled_lines(text).take_while(|line| is_comment(line)).last() else {
        return text;
    };
    let mut below = lines(&text[offset_in(text, last)..]);
    below.next();
    below.rest()
}

pub(super) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<Vec<Warning>, WriteError> {
    let listing = Listing::tight(universe, Format::Cells)?;
    let width = listing.width.max(1);
    // Full rows look best, but a sparse pattern is far smaller without its trailing dots.
    let padded_size = u128::from(width + 1) * u128::from(listing.height);
    let is_padded = padded_size <= 1 << 20;
    if listing.check_size(padded_size).is_err() {
        listing.check_size(ragged_size(&listing)?)?;
    }
    write_notes(out, universe.metadata(), ["!Name: ", "!Author: ", "! "])?;
    listing.draw(out, *b".O", b"", |length| if is_padded { width } else { length.max(1) })?;
    Ok(Losses::of(universe, Format::Cells).rule().grid().warnings)
}

fn ragged_size(listing: &Listing<'_>) -> Result<u128, WriteError> {
    listing.check_population(MAX_MEASURED_CELLS)?;
    let (mut size, mut x, mut y) = (2 * u128::from(listing.height), 0, 0);
    listing.for_each_live_run(|run| {
        let start = if run.y == y { x } else { 0 };
        (x, y) = (run.x + run.length, run.y);
        size += u128::from(x - start);
        Ok(())
    })?;
    Ok(size)
}
