//! Run-length encoding: `#` lines, a header, a body such as `bo$2bo$3o!`, and then free text.

mod body;
mod header;
mod outline;
mod write;

use num_bigint::BigInt;

use super::ReadError;
use super::canvas::Draft;
use super::reader::Reader;
use super::text::{coordinate, filled_lines, first_character, offset_in};
use header::Header;
pub(super) use header::is_header;
use outline::Outline;
pub(super) use write::write;

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Draft, ReadError> {
    let Outline { header, rule, position, body, letters } = Outline::of(reader, text)?;
    let setting = reader.setting(rule)?;
    let (width, height) = header.as_ref().map_or((0, 0), |header| (header.width, header.height));
    let near_origin = match position {
        Some((x, y)) => coordinate(x).zip(coordinate(y)),
        None => Some(setting.place(width, height)),
    };
    let cells = body::scan(reader, body, &setting, letters, near_origin.unwrap_or((0, 0)))?;
    if let Some(header) = &header {
        check_against_header(reader, header, &cells, setting.grid.is_some())?;
    }
    let mut universe = cells.builder.finish()?;
    if let (Some((x, y)), None) = (position, near_origin) {
        let shift = |text| reader.big_number::<BigInt>(text, "a position");
        universe = universe.translated(&shift(x)?, &shift(y)?).map_err(|e| reader.error(x, e))?;
    }
    Ok(setting.draft(universe))
}

fn check_against_header<'a>(
    reader: &mut Reader<'a>,
    header: &Header<'a>,
    cells: &body::Cells<'a>,
    is_bounded: bool,
) -> Result<(), ReadError> {
    let Header { line, width, height, .. } = *header;
    // Catagolue and others write zeros to mean that they did not measure.
    let is_measured = (width, height) != (0, 0);
    let overflows = cells.live.0 > width || cells.live.1 > height;
    // On a bounded grid a larger header is how a file places its cells.
    let falls_short = !is_bounded && (cells.covered.0 < width || cells.covered.1 < height);
    if let Some(letter) = cells.odd_letter {
        let shown = first_character(letter);
        if is_measured && overflows {
            let cause =
                format_args!("{shown} looks like text: as a cell, it breaks the header's size");
            return Err(reader.error(letter, cause));
        }
        reader.warn(letter, format_args!("{shown} was read as a live cell"));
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
