//! The 0/1 matrix of CESI's course: the numbers of rows and of columns, then the rows.

use std::io::Write;

use super::canvas::Draft;
use super::listing::{Listing, Losses};
use super::reader::Reader;
use super::text::{excerpt, fields, filled_lines, integer_pair};
use super::{Format, Output, ReadError, Warning, WriteError};
use crate::life::{Grid, Rect, Universe};

/// A matrix taken apart.
struct Layout<'a, Rows> {
    header: &'a str,
    /// Rows and columns, as the header has them.
    announced: (&'a str, &'a str),
    rows: Rows,
    width: usize,
    height: usize,
    /// The line after the matrix, where some files go on with a step count and a result.
    sequel: Option<&'a str>,
}

fn layout(text: &str) -> Option<Layout<'_, impl Iterator<Item = &str> + Clone>> {
    let mut lines = filled_lines(text);
    let header = lines.next()?;
    let announced = integer_pair(header)?;
    let (mut width, mut height, mut sequel) = (0, 0, None);
    for line in lines.clone() {
        let length = fields(line).count();
        if length == 1 && width > 1 {
            sequel = Some(line);
            break;
        }
        (width, height) = (width.max(length), height + 1);
    }
    Some(Layout { header, announced, rows: lines.take(height), width, height, sequel })
}

impl<Rows> Layout<'_, Rows> {
    fn fits_header(&self) -> bool {
        let announced = (self.announced.0.parse(), self.announced.1.parse());
        announced == (Ok(self.height), Ok(self.width))
            || announced == (Ok(self.width), Ok(self.height))
    }
}

/// Tells a matrix from a bare list of coordinates, which also starts with two integers.
pub(super) fn is_matrix(text: &str) -> bool {
    let Some(layout) = layout(text).filter(|layout| layout.height > 0) else { return false };
    if filled_lines(text).any(|line| line.starts_with('#')) {
        return false;
    }
    let are_cells = |row: &str| fields(row).all(|field| matches!(field, "0" | "1" | "2"));
    let are_pairs = || filled_lines(text).all(|line| fields(line).count() == 2);
    // Wide rows with a wrong value are still a matrix, and its reader names the value.
    layout.rows.clone().take(2).all(|row| fields(row).count() > 2)
        || (layout.rows.clone().all(are_cells) && (layout.fits_header() || !are_pairs()))
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Draft, ReadError> {
    let layout = layout(text).ok_or_else(|| reader.error(text, "the matrix has no size line"))?;
    let Layout { header, width, height, .. } = layout;
    let mut setting = reader.setting(None)?;
    // The limit on a file's size keeps both numbers far below a grid's.
    let plane = Grid::plane(width as u32, height as u32).map_err(|e| reader.error(header, e))?;
    setting.grid = reader.sized(header, plane);
    let (left, top) = setting.corner();
    let mut builder = setting.builder();
    let (mut obstacle, mut short_row) = (None, None);
    for (y, row) in (top..).zip(layout.rows.clone()) {
        let mut x = left;
        for field in fields(row) {
            match field {
                "0" => {}
                "1" => builder.run(x, y, 1, 1).map_err(|error| reader.error(field, error))?,
                "2" => obstacle = obstacle.or(Some(field)),
                _ => {
                    let cause = format_args!("a matrix holds 0 and 1, not {}", excerpt(field));
                    return Err(reader.error(field, cause));
                }
            }
            x += 1;
        }
        short_row = short_row.or((x - left < width as i64).then_some(row));
    }
    if !layout.fits_header() {
        let message = format_args!(
            "the header says {}, but there are {height} rows of {width}, which were loaded",
            excerpt(header)
        );
        reader.warn(header, message);
    }
    for (place, message) in [
        (obstacle, "obstacles (2) are not supported and were read as dead cells"),
        (short_row, "this row is short and was filled up with dead cells"),
        (layout.sequel, "the matrix ends above this lone number; the rest was skipped"),
    ] {
        place.into_iter().for_each(|place| reader.warn(place, message));
    }
    Ok(setting.draft(builder.finish()?))
}

pub(super) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<Vec<Warning>, WriteError> {
    let grid = universe.rule().grid();
    let listing = match grid.and_then(|grid| grid.columns().zip(grid.rows())) {
        Some((columns, rows)) => {
            let area = Rect::new(columns.start, rows.start, columns.end - 1, rows.end - 1);
            Listing::of(universe, area, Format::Matrix)?
        }
        None => Listing::tight(universe, Format::Matrix)?,
    };
    let (width, height) = (listing.width.max(1), listing.height.max(1));
    listing.check_size(2 * u128::from(width) * u128::from(height))?;
    writeln!(out, "{height} {width}")?;
    listing.draw(out, *b"01", b" ", |_| width)?;
    let is_plane = grid.is_some() && grid == Grid::plane(width as u32, height as u32).ok();
    let was = grid.map_or("the unbounded plane".to_owned(), |grid| format!(":{grid}"));
    let loss = format!("is always a grid with dead edges, so {was} becomes :P{width},{height}");
    Ok(Losses::of(universe, Format::Matrix).rule().note(!is_plane, &loss).warnings)
}
