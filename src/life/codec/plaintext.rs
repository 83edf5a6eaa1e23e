//! Plaintext (`.cells`): `!` comments and a picture.

use super::dblife;
use super::error::{ReadError, WriteError};
use super::format::Format;
use super::listing::{Listing, MAX_MEASURED_CELLS, Output, write_notes};
use super::picture::{Picture, is_alive, width_of};
use super::placement::place;
use super::reader::Reader;
use super::scripted::Layout;
use super::text::{excerpt, is_usual_row};
use crate::life::script::{Origins, notes_for_file};
use crate::life::{Builder, Universe, UniverseError};

/// Puts a row of a picture on `builder`, from `(x, y)` rightwards.
pub(super) fn draw_row(
    builder: &mut Builder,
    mut row: &str,
    (mut x, y): (i64, i64),
) -> Result<(), UniverseError> {
    if is_usual_row(row) {
        let word =
            |cells: &[u8]| cells.iter().rfold(0, |it, &cell| it << 1 | u64::from(cell != b'.'));
        let mut words = (x..).step_by(64).zip(row.as_bytes().chunks(64));
        return words.try_for_each(|(x, cells)| builder.live_cells(x, y, word(cells)));
    }
    while let Some(start) = row.find(is_alive) {
        x += row[..start].chars().map(width_of).sum::<usize>() as i64;
        let end = row[start..].find(|c| !is_alive(c)).map_or(row.len(), |length| start + length);
        let length = row[start..end].chars().count();
        builder.run(x, y, length as u64, 1)?;
        (x, row) = (x + length as i64, &row[end..]);
    }
    Ok(())
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    if dblife::is_dblife(text) {
        return dblife::read(reader, text);
    }
    let picture = Picture::find(text).map_err(|(at, cause)| reader.error(at, cause))?;
    picture.comments().for_each(|line| reader.note(line));
    if let Some(line) = picture.skipped().next() {
        reader.lose(line, format_args!("text beside the picture was skipped: {}", excerpt(line)));
    }
    let (start, mut later) = (picture.rows().next().map(str::as_ptr), picture.skipped());
    if let Some(line) = later.find(|line| Some(line.as_ptr()) > start)
        && picture.skipped().next().map(str::as_ptr) != Some(line.as_ptr())
    {
        reader.lose(line, "the picture ends above this line; the rest was skipped");
    }
    if let Some(row) = picture.unclear_row() {
        reader.warn(row, "this row has blanks among its cells; each space was read as a dead cell");
    }
    if let Some(row) = picture.doubtful_size() {
        let doubt = "this row is shorter than the others and could be a size; it was read as cells";
        reader.warn(row, doubt);
    }
    let [width, height] = picture.extent();
    if let Some((line, _)) = picture.size.filter(|&(_, numbers)| !picture.fits(numbers)) {
        let size = excerpt(&line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
        reader
            .warn(line, format_args!("the size is {size}, but there are {height} rows of {width}"));
    }
    reader.choose_rule(None)?;
    let (left, top) = place(reader.grid, width as u64, height as u64);
    let rectangle = (width as u64, height as u64);
    reader.layout =
        Some(Layout { corner: (left.into(), top.into()), centred: Some(rectangle), rectangle });
    let mut builder = reader.builder();
    for (y, row) in (top..).zip(picture.rows()) {
        draw_row(&mut builder, &picture.cells(row), (left, y))?;
    }
    Ok(builder.finish()?)
}

pub(crate) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<(), WriteError> {
    let listing = Listing::tight(universe, Format::Cells)?;
    let width = listing.width.max(1);
    // Full rows look best, but a sparse pattern is far smaller without its trailing dots.
    let padded_size = u128::from(width + 1) * u128::from(listing.height);
    let is_padded = padded_size <= 1 << 20;
    if listing.check_size(padded_size).is_err() {
        listing.check_size(ragged_size(&listing)?)?;
    }
    let corner = (listing.area.left.clone(), listing.area.top.clone());
    let notes = notes_for_file(universe, &Origins::both(corner))?;
    write_notes(out, &notes, ["!Name: ", "!Author: ", "! "])?;
    listing.draw(out, *b".O", b"", |length| if is_padded { width } else { length.max(1) })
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
