//! David Bell's dblife: a picture in `.` and `O` in which a count may stand before a symbol.

use super::error::ReadError;
use super::placement::corner_of;
use super::reader::Reader;
use super::text::{MAX_COORDINATE, data_lines, filled_lines, is_comment, lines};
use crate::life::Universe;

/// Whether the line is a command for dblife's cursor, such as `5k10h@!`.
fn is_command(line: &str) -> bool {
    let moves = line.strip_suffix('!').unwrap_or(line);
    moves.chars().all(|it| "0123456789hjklyubn@".contains(it))
        && moves.contains(['@', 'h', 'j', 'k', 'l'])
        && line.contains(|it: char| it.is_ascii_digit() || it == '!')
}

/// The count of each run of a row, and whether it is alive. `None` stands for anything else.
fn runs(row: &str) -> impl Iterator<Item = Option<(i64, bool)>> {
    let row = if is_command(row) { "" } else { row };
    row.split_inclusive(['.', 'O']).map(|run| {
        let digits = run.strip_suffix(['.', 'O']).filter(|it| !it.starts_with(['0', '+']))?;
        let count: u32 = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        Some((count.into(), run.ends_with('O')))
    })
}

/// Whether the line has a count or a command, and so is dblife and not a plain picture.
pub(super) fn is_own_line(line: &str) -> bool {
    is_command(line)
        || line.bytes().any(|it| it.is_ascii_digit()) && runs(line).all(|run| run.is_some())
}

pub(super) fn is_dblife(text: &str) -> bool {
    let is_row = |line| runs(line).next().is_none_or(|run| run.is_some());
    // The cheap tests come first: most texts fail at the start of a line, and a large picture has no count.
    data_lines(text).all(is_row)
        && data_lines(text).any(is_own_line)
        && data_lines(text).any(|row| row.contains('O'))
        && data_lines(text).flat_map(runs).all(|run| run.is_some())
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    filled_lines(text).filter(|line| is_comment(line)).for_each(|line| reader.note(line));
    reader.choose_rule(None)?;
    let ((left, top), mut builder) = (corner_of(reader.grid), reader.builder());
    for (y, row) in (top..).zip(lines(text).map(str::trim_ascii).filter(|it| !is_comment(it))) {
        let mut x = left;
        for (count, is_alive) in runs(row).flatten() {
            builder.run(x, y, count as u64 * u64::from(is_alive), 1)?;
            x = (x + count).min(MAX_COORDINATE);
        }
    }
    Ok(builder.finish()?)
}
