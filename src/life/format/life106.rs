//! Life 1.06: a pair of coordinates for each cell. A course at Novosibirsk State University adds
//! a name, a rule and a torus, whose size each student writes in their own way.

use std::io::Write;

use super::canvas::{Draft, corner_of};
use super::decode::out_of_memory;
use super::detect::banner;
use super::listing::{Listing, Losses, write_notes};
use super::reader::Reader;
use super::text::{data_lines, directive, excerpt, filled_lines, integer_pair, offset_in};
use super::{Format, Output, ReadError, Warning, WriteError};
use crate::life::{Grid, Rule, Universe};

/// More repeated cells than this are only counted.
const LISTED_REPEATS: usize = 20;

/// In reading order when sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    y: i64,
    x: i64,
    /// Where its line starts in the text.
    offset: usize,
}

#[derive(Default)]
struct Directives<'a> {
    rule: Option<&'a str>,
    size: Option<(&'a str, Grid)>,
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Draft, ReadError> {
    let Directives { rule, mut size } = read_directives(reader, text)?;
    let mut setting = reader.setting(rule)?;
    let mut cells = read_cells(reader, text)?;
    let top = text.trim_ascii_start();
    if !reader.has_name() {
        reader.warn(top, "the pattern has no name (#N)");
    }
    if rule.is_none() && reader.overrides().rule.is_none() {
        reader.warn(top, "the pattern has no rule (#R), so it runs under B3/S23");
    }
    if let Some(rule) = rule.filter(|rule| size.is_none() && !rule.contains(':')) {
        size = take_bare_size(reader, text, &mut cells);
        if size.is_none() && reader.overrides().grid.is_none() {
            let message = "no size is given, so the plane is unbounded; for a torus, as in the \
                           NSU course, add a line such as #S 30 20";
            reader.warn(rule, message);
        }
    }
    if let Some((line, grid)) = size {
        setting.grid = reader.sized(line, grid);
    }
    // With a grid after the rule, coordinates are the universe's own.
    let has_own_grid = rule.is_some_and(|rule| rule.contains(':'));
    let counts_from_corner = size.is_some() || (reader.overrides().wraps && !has_own_grid);
    if let Some(grid) = setting.grid.filter(|_| counts_from_corner) {
        let (left, top) = setting.corner();
        let wrap = |position: i64, side: Option<u32>| {
            side.map_or(position, |side| position.rem_euclid(side.into()))
        };
        for cell in &mut cells {
            (cell.x, cell.y) =
                (left + wrap(cell.x, grid.width()), top + wrap(cell.y, grid.height()));
        }
    }
    cells.sort_unstable();
    warn_of_repeats(reader, text, &cells);
    let mut builder = setting.builder();
    for Cell { x, y, offset } in cells {
        builder.run(x, y, 1, 1).map_err(|error| reader.error(&text[offset..], error))?;
    }
    Ok(setting.draft(builder.finish()?))
}

fn read_directives<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
) -> Result<Directives<'a>, ReadError> {
    let mut found = Directives::default();
    for line in filled_lines(text).filter(|line| banner(line).is_none()) {
        if let Some(comment) = line.strip_prefix('!') {
            reader.labelled_comment(comment.trim_ascii());
        } else if let Some(body) = line.strip_prefix('#') {
            match directive(line) {
                (Some(b'r'), "") => {}
                (Some(b'r'), rule) => found.rule = Some(rule.trim_ascii()),
                (Some(b'b' | b's'), _) if is_bare_rule(body) => found.rule = Some(body),
                (Some(b's'), size) => found.size = Some((line, read_size(reader, line, size)?)),
                _ => reader.note(line),
            }
        }
    }
    Ok(found)
}

/// Whether a `#` line is just a rule, as in `#B3/S23`.
fn is_bare_rule(text: &str) -> bool {
    text.contains(['b', 'B']) && text.contains(['s', 'S']) && text.parse::<Rule>().is_ok()
}

/// Reads `30 20`, `30/20`, `X30/Y20`, `30` and the like.
fn read_size(reader: &Reader<'_>, line: &str, text: &str) -> Result<Grid, ReadError> {
    let is_negative = text.split_ascii_whitespace().any(|word| word.starts_with('-'));
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let mut sides = numbers.map(|digits| digits.parse().unwrap_or(u32::MAX));
    let Some(width) = sides.next().filter(|_| !is_negative) else {
        return Err(reader.error(line, "#S needs a width and a height, as in #S 30 20"));
    };
    Grid::torus(width, sides.next().unwrap_or(width))
        .map_err(|_| reader.error(line, "a side of the field is from 1 to 2,000,000,000 cells"))
}

fn read_cells(reader: &Reader<'_>, text: &str) -> Result<Vec<Cell>, ReadError> {
    let mut cells = Vec::new();
    for line in data_lines(text) {
        let without_remark = line.split_once('#').map_or(line, |(pair, _)| pair);
        let Some((x, y)) = integer_pair(without_remark) else {
            let cause = format_args!("a cell is two integers, x and y, not {}", excerpt(line));
            return Err(reader.error(line, cause));
        };
        let (x, y) = (reader.coordinate(x)?, reader.coordinate(y)?);
        cells.try_reserve(1).map_err(|_| out_of_memory())?;
        cells.push(Cell { y, x, offset: offset_in(text, line) });
    }
    Ok(cells)
}

/// Takes the first pair as the field's size if all the others lie inside such a field.
fn take_bare_size<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
    cells: &mut Vec<Cell>,
) -> Option<(&'a str, Grid)> {
    let (&Cell { x: width, y: height, offset }, others) = cells.split_first()?;
    let is_inside = |cell: &Cell| (0..width).contains(&cell.x) && (0..height).contains(&cell.y);
    if others.is_empty() || !others.iter().all(is_inside) {
        return None;
    }
    let grid = Grid::torus(width.try_into().ok()?, height.try_into().ok()?).ok()?;
    cells.remove(0);
    let message = format_args!(
        "\"{width} {height}\" was taken as the size of a torus, since every cell lies inside it; \
         if it is a cell, move it further down"
    );
    reader.warn(&text[offset..], message);
    Some((&text[offset..], grid))
}

fn warn_of_repeats<'a>(reader: &mut Reader<'a>, text: &'a str, sorted: &[Cell]) {
    let pairs = sorted.windows(2).filter(|pair| (pair[0].x, pair[0].y) == (pair[1].x, pair[1].y));
    let mut repeats = pairs.map(|pair| &text[pair[1].offset..]);
    for rest in repeats.by_ref().take(LISTED_REPEATS) {
        let line = filled_lines(rest).next().unwrap_or(rest);
        reader.warn(line, format_args!("the cell {} is repeated", excerpt(line)));
    }
    if let Some(rest) = repeats.next() {
        reader.warn(rest, format_args!("this cell is repeated, as are {} more", repeats.count()));
    }
}

pub(super) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<Vec<Warning>, WriteError> {
    let listing = Listing::tight(universe, Format::Life106)?;
    let mut rule = universe.rule().clone();
    let size = rule.grid().and_then(|grid| grid.width().zip(grid.height()));
    let size = size.filter(|&(width, height)| Grid::torus(width, height).ok() == rule.grid());
    let (mut left, mut top) = listing.origin()?;
    if size.is_some() {
        let corner = corner_of(rule.grid());
        (left, top, rule) = (left - corner.0, top - corner.1, rule.with_grid(None));
    }
    let digits = |start: i64, length: u64| {
        start.to_string().len().max((start + length as i64).to_string().len()) as u128
    };
    let line_length = digits(left, listing.width) + digits(top, listing.height) + 2;
    listing.check_size(line_length * u128::from(listing.population))?;
    writeln!(out, "#Life 1.06")?;
    write_notes(out, universe.metadata(), ["#N ", "#O ", "#D "])?;
    writeln!(out, "#R {rule}")?;
    if let Some((width, height)) = size {
        writeln!(out, "#S {width} {height}")?;
    }
    listing.for_each_live_run(|run| {
        let (start, y) = (left + run.x as i64, top + run.y as i64);
        (start..start + run.length as i64).try_for_each(|x| writeln!(out, "{x} {y}"))
    })?;
    Ok(Losses::of(universe, Format::Life106).grid_after_rule(&rule).warnings)
}
