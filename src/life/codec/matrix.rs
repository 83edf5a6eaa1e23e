//! The 0/1 matrix of CESI's course: the numbers of rows and of columns, then the rows.

use std::io::Write;

use super::error::{ReadError, WriteError};
use super::format::Format;
use super::listing::{Listing, Output};
use super::placement::corner_of;
use super::reader::Reader;
use super::text::{excerpt, fields, filled_lines, integer_pair, is_integer};
use crate::life::{Grid, Rect, Universe};

/// A matrix file, split into its header and rows.
struct Matrix<'a, Rows> {
    header: &'a str,
    /// Rows and columns, as the header has them.
    announced: (&'a str, &'a str),
    rows: Rows,
    width: usize,
    height: usize,
    /// The line after the matrix, where some files go on with a step count and a result.
    trailer: Option<&'a str>,
}

fn parse(text: &str) -> Option<Matrix<'_, impl Iterator<Item = &str> + Clone>> {
    let mut lines = filled_lines(text);
    let header = lines.next()?;
    let lone =
        |line| Some(fields(line).next()?).filter(|it| is_integer(it) && fields(line).count() == 1);
    // The two numbers may be on separate lines, if the rows below have more than one value.
    let announced = integer_pair(header).or_else(|| {
        let numbers = (lone(header)?, lone(lines.next()?)?);
        (fields(lines.clone().next()?).count() > 1).then_some(numbers)
    })?;
    let (mut width, mut height, mut trailer) = (0, 0, None);
    for line in lines.clone() {
        let length = fields(line).count();
        if length == 1 && width > 1 {
            trailer = Some(line);
            break;
        }
        (width, height) = (width.max(length), height + 1);
    }
    Some(Matrix { header, announced, rows: lines.take(height), width, height, trailer })
}

impl<Rows> Matrix<'_, Rows> {
    fn fits_header(&self) -> bool {
        let announced = (self.announced.0.parse(), self.announced.1.parse());
        announced == (Ok(self.height), Ok(self.width))
            || announced == (Ok(self.width), Ok(self.height))
    }
}

/// Tells a matrix from a bare list of coordinates, which also starts with two integers.
pub(super) fn is_matrix(text: &str) -> bool {
    let Some(matrix) = parse(text).filter(|matrix| matrix.height > 0) else { return false };
    // A text with no 0 is a picture in 1s and blanks, unless its size matches the header exactly.
    let is_exact =
        matrix.fits_header() && matrix.rows.clone().all(|row| fields(row).count() == matrix.width);
    let is_picture = !is_exact && !matrix.rows.clone().any(|row| row.contains(['0', '2']));
    if is_picture || filled_lines(text).any(|line| line.starts_with('#')) {
        return false;
    }
    let are_cells = |row: &str| fields(row).all(|field| matches!(field, "0" | "1" | "2"));
    let are_pairs =
        || matrix.trailer.is_none() && matrix.rows.clone().all(|row| fields(row).count() == 2);
    // Wide rows with a wrong value are still a matrix, and its reader names the value.
    matrix.rows.clone().take(2).all(|row| fields(row).count() > 2 && fields(row).all(is_integer))
        || (matrix.rows.clone().all(are_cells) && (matrix.fits_header() || !are_pairs()))
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    let matrix = parse(text).ok_or_else(|| reader.error(text, "the matrix has no size line"))?;
    let Matrix { header, width, height, .. } = matrix;
    reader.choose_rule(None)?;
    // The limit on a file's size keeps both numbers far below the limit on a grid's sides.
    let plane = Grid::plane(width as u32, height as u32).map_err(|e| reader.error(header, e))?;
    reader.choose_grid(header, plane);
    let (left, top) = corner_of(reader.grid);
    let mut builder = reader.builder();
    let (mut obstacle, mut short_row) = (None, None);
    for (y, row) in (top..).zip(matrix.rows.clone()) {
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
    if !matrix.fits_header() {
        let message = format!(
            "the header says {}, but there are {height} rows of {width}, which were loaded",
            excerpt(&format!("{} {}", matrix.announced.0, matrix.announced.1))
        );
        reader.warn(header, message);
    }
    if let Some(row) = short_row {
        reader.warn(row, "this row is short and was filled up with dead cells");
    }
    for (place, message) in [
        (obstacle, "obstacles (2) are not supported and were read as dead cells"),
        (matrix.trailer, "the matrix ends above this lone number; the rest was skipped"),
    ] {
        place.into_iter().for_each(|place| reader.lose(place, message));
    }
    Ok(builder.finish()?)
}

/// The grid's rectangle, if it is bounded along both axes.
pub(super) fn field(universe: &Universe) -> Option<Rect> {
    let grid = universe.rule().grid()?;
    let (columns, rows) = (grid.columns()?, grid.rows()?);
    Some(Rect::new(columns.start, rows.start, columns.end - 1, rows.end - 1))
}

fn area(universe: &Universe) -> Rect {
    field(universe).or_else(|| universe.bounds()).unwrap_or_else(|| Rect::new(0, 0, 0, 0))
}

/// The grid that the universe has once it is read back.
pub(super) fn plane(universe: &Universe) -> Option<Grid> {
    let area = area(universe);
    Grid::plane(area.width().try_into().ok()?, area.height().try_into().ok()?).ok()
}

pub(crate) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<(), WriteError> {
    let listing = Listing::of(universe, area(universe), Format::Matrix)?;
    let Listing { width, height, .. } = listing;
    listing.check_size(2 * u128::from(width) * u128::from(height))?;
    writeln!(out, "{height} {width}")?;
    listing.draw(out, *b"01", b" ", |_| width)
}
