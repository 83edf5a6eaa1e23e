//! Life 1.06: a pair of coordinates for each cell. A course at Novosibirsk State University adds
//! a name, a rule and a torus, whose size each student writes in their own way.

use std::io::Write;

use super::error::{ReadError, WriteError};
use super::format::Format;
use super::life105::{banner, check_not_cut, read_position, write_extensions};
use super::listing::{Listing, Output, write_notes};
use super::placement::corner_of;
use super::reader::Reader;
use super::text::{
    data_lines, directive, excerpt, fields, filled_lines, integer_pair, is_comment, is_integer,
    offset_in,
};
use crate::life::script::{Origins, notes_for_file};
use crate::life::{Grid, Metadata, Rule, Universe};

/// More repeated cells than this are only counted.
const LISTED_REPEATS: usize = 20;

/// The fields are ordered so that cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ListedCell {
    y: i64,
    x: i64,
    /// Where it starts in the text.
    offset: usize,
}

#[derive(Default)]
struct Directives<'a> {
    rule: Option<&'a str>,
    size: Option<(&'a str, Grid)>,
    /// Xlife's `#R x y` moves the cells below it.
    has_offset: bool,
}

/// The cells on a line: one bare pair, or any number in brackets. `None` stands for anything else.
fn pairs(line: &str) -> impl Iterator<Item = Option<(&str, &str)>> {
    let without_remark = line.split_once('#').map(|(pairs, _)| pairs);
    let without_remark = without_remark.filter(|it| it.contains(char::is_numeric)).unwrap_or(line);
    // A list copied from source code may follow a name, as in `cells = [(1, 2)]`.
    let start = without_remark.find(['(', '[', '{']).unwrap_or(0);
    let name = without_remark[..start].trim_ascii_end();
    let is_named = name.ends_with(['=', ':']) && !name.contains(char::is_numeric);
    let pieces = without_remark[if is_named { start } else { 0 }..].split([')', ']', '}', '>']);
    let pieces = pieces.map(|it| it.trim_start_matches(['(', '[', '{', '<', ',', ';', ' ', '\t']));
    pieces.filter(|piece| !piece.is_empty()).map(integer_pair)
}

pub(super) fn holds_pairs(line: &str) -> bool {
    pairs(line).all(|pair| pair.is_some())
}

/// The heading that a spreadsheet has above its two columns.
pub(super) fn is_heading(line: &str) -> bool {
    fields(line).map(str::to_ascii_lowercase).eq(["x", "y"])
}

pub(super) fn starts_with_pair(text: &str) -> bool {
    let first = data_lines(text).find_map(|line| pairs(line).next());
    first.is_some_and(|pair| pair.is_some())
}

/// The whole numbers that make up a line such as `12` or `20x10`.
fn numbers(line: &str) -> Option<Vec<i64>> {
    let words = fields(line).flat_map(|field| field.split(['x', 'X', '×']));
    words.filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect()
}

/// The lines above the pairs that give a count of the cells, a size or both, and their numbers.
pub(super) fn numbers_above_pairs(text: &str) -> Option<(&str, Vec<i64>)> {
    const MAX_NUMBERS: usize = 3;
    const SAMPLED_PAIRS: usize = 100;
    let lines: Vec<_> =
        data_lines(text).take(MAX_NUMBERS).map_while(|line| Some((line, numbers(line)?))).collect();
    let lines = &lines[..=lines.iter().rposition(|it| !holds_pairs(it.0))?];
    let (first, last) = (lines.first()?.0, lines.last()?.0);
    let end = offset_in(text, last) + last.len();
    let found: Vec<_> = lines.iter().flat_map(|it| it.1.clone()).collect();
    let rest = || data_lines(&text[end..]).take(SAMPLED_PAIRS);
    let is_plausible = found.len() <= MAX_NUMBERS
        && found.iter().all(|&it| it > 0)
        && rest().all(holds_pairs)
        // Lines of only 1s and blanks are a picture, not pairs.
        && rest().any(|line| line.contains(|it| it != '1' && it != ' '));
    is_plausible.then(|| (&text[offset_in(text, first)..end], found))
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    check_not_cut(reader, text)?;
    let Directives { rule, mut size, has_offset } = read_directives(reader, text)?;
    reader.choose_rule(rule)?;
    let above = numbers_above_pairs(text);
    let mut cells = read_cells(reader, text, above.as_ref().map(|it| it.0))?;
    if let Some((lines, numbers)) = &above {
        check_numbers_above(reader, lines, numbers, &cells)?;
    } else if rule.is_none() && size.is_none() && !has_offset {
        check_first_pair(reader, text, &mut cells);
    }
    let top = text.trim_ascii_start();
    if reader.name.is_none() {
        reader.warn(top, "the pattern has no name (#N)");
    }
    if rule.is_none() && !reader.has_other_rule() {
        reader.warn(top, "the pattern has no rule (#R), so it runs under B3/S23");
    }
    if let Some(rule) = rule.filter(|rule| size.is_none() && !has_offset && !rule.contains(':')) {
        size = above.is_none().then(|| take_bare_size(reader, text, &mut cells)).flatten();
        if size.is_none() && !reader.has_other_grid() {
            let message = "no size is given, so the plane is unbounded; for a torus, as in the \
                           NSU course, add a line such as #S 30 20";
            reader.warn(rule, message);
        }
    }
    if let Some((line, grid)) = size {
        reader.choose_grid(line, grid);
    }
    // If the rule names a grid, coordinates count from the universe's origin and not from the grid's corner.
    let has_own_grid = rule.is_some_and(|rule| rule.contains(':'));
    let counts_from_corner = size.is_some() || (reader.wraps() && !has_own_grid);
    if let Some(grid) = reader.grid.filter(|_| counts_from_corner) {
        let (left, top) = corner_of(reader.grid);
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
    let mut builder = reader.builder();
    for ListedCell { x, y, offset } in cells {
        builder.run(x, y, 1, 1).map_err(|error| reader.error(&text[offset..], error))?;
    }
    Ok(builder.finish()?)
}

fn read_directives<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
) -> Result<Directives<'a>, ReadError> {
    let mut found = Directives::default();
    for line in filled_lines(text).filter(|line| banner(line).is_none()) {
        if line.starts_with('!') {
            reader.note(line);
        } else if let Some(body) = line.strip_prefix('#') {
            match directive(line) {
                (Some(b'r' | b'a'), "") => {}
                (Some(b'r'), offset) if integer_pair(offset).is_some() => found.has_offset = true,
                (Some(b'g'), digits) if is_integer(digits) => reader.generation = Some(digits),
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

/// `above` is the lines at the start that hold no cells.
fn read_cells(
    reader: &Reader<'_>,
    text: &str,
    above: Option<&str>,
) -> Result<Vec<ListedCell>, ReadError> {
    let mut cells = Vec::new();
    let mut origin = (0, 0);
    let start = above.map_or(0, |lines| offset_in(text, lines) + lines.len());
    for line in filled_lines(text) {
        if is_comment(line) {
            match directive(line) {
                (Some(b'r'), offset) if line.starts_with('#') && integer_pair(offset).is_some() => {
                    origin = read_position(reader, offset)?;
                }
                _ if line == "#A" => origin = (0, 0),
                _ => {}
            }
        } else if offset_in(text, line) >= start && !(cells.is_empty() && is_heading(line)) {
            for pair in pairs(line) {
                let Some((x, y)) = pair else {
                    let cause =
                        format_args!("a cell is two integers, x and y, not {}", excerpt(line));
                    return Err(reader.error(line, cause));
                };
                let offset = offset_in(text, x);
                let (x, y) = (origin.0 + reader.coordinate(x)?, origin.1 + reader.coordinate(y)?);
                cells.try_reserve(1)?;
                cells.push(ListedCell { y, x, offset });
            }
        }
    }
    Ok(cells)
}

/// Whether a field with these sides holds the cells, counted from 0 or from 1 and with either side first.
fn holds([a, b]: [i64; 2], cells: &[ListedCell]) -> bool {
    [(a, b, 0), (b, a, 0), (a, b, 1), (b, a, 1)].into_iter().any(|(width, height, first)| {
        cells
            .iter()
            .all(|it| (0..width).contains(&(it.x - first)) && (0..height).contains(&(it.y - first)))
    })
}

const UNBOUNDED: &str = "the plane is unbounded; for a torus, write its size as in #S 30 20";

fn check_numbers_above<'a>(
    reader: &mut Reader<'a>,
    lines: &'a str,
    numbers: &[i64],
    cells: &[ListedCell],
) -> Result<(), ReadError> {
    let count = cells.len() as i64;
    let shown = excerpt(&lines.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    let size = match *numbers {
        [only] if only == count => return Ok(()),
        [side] => Some([side, side]),
        [side, last] if last == count && holds([side, side], cells) => Some([side, side]),
        [width, height] => Some([width, height]),
        [width, height, last] if last == count => Some([width, height]),
        _ => None,
    };
    if !size.is_some_and(|size| holds(size, cells)) {
        let cause = format_args!(
            "{shown} is neither the number of the {count} pairs below it nor a size that holds them"
        );
        return Err(reader.error(lines, cause));
    }
    let doubt =
        if numbers.len() == 1 { format!(", since there are {count} pairs") } else { String::new() };
    let loss = format_args!("{shown} was taken as the size of a field{doubt}, but {UNBOUNDED}");
    reader.lose(lines, loss);
    Ok(())
}

/// In a list with no directives, drops the first pair as a size if it encloses all the others and touches none.
fn check_first_pair<'a>(reader: &mut Reader<'a>, text: &'a str, cells: &mut Vec<ListedCell>) {
    let Some((&ListedCell { x, y, offset }, others @ [_, ..])) = cells.split_first() else {
        return;
    };
    if !holds([x, y], others) {
        return;
    }
    let is_lone = others.iter().all(|it| it.x.abs_diff(x).max(it.y.abs_diff(y)) > 1);
    let has_banner = filled_lines(text).take(1).any(|line| banner(line).is_some());
    if is_lone && !has_banner {
        cells.remove(0);
        let advice = "if it is a cell, move it further down";
        let loss = format_args!(
            "\"{x} {y}\" was taken as the size of a field ({advice}), but {UNBOUNDED}"
        );
        reader.lose(&text[offset..], loss);
    } else if is_lone || !has_banner {
        let message = format_args!(
            "\"{x} {y}\" was read as a cell; if it is the size of the field, write #S before it"
        );
        reader.warn(&text[offset..], message);
    }
}

/// Takes the first pair as the field's size if all the others lie inside such a field.
fn take_bare_size<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
    cells: &mut Vec<ListedCell>,
) -> Option<(&'a str, Grid)> {
    let (&ListedCell { x: width, y: height, offset }, others) = cells.split_first()?;
    let is_inside =
        |cell: &ListedCell| (0..width).contains(&cell.x) && (0..height).contains(&cell.y);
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

fn warn_of_repeats<'a>(reader: &mut Reader<'a>, text: &'a str, sorted: &[ListedCell]) {
    let pairs = sorted.windows(2).filter(|pair| (pair[0].x, pair[0].y) == (pair[1].x, pair[1].y));
    let mut repeats = pairs.map(|pair| &text[pair[1].offset..]);
    for rest in repeats.by_ref().take(LISTED_REPEATS) {
        let line = filled_lines(rest).next().unwrap_or(rest);
        let cell = excerpt(line.split([')', ']', '}', '>']).next().unwrap_or(line));
        // On a torus that the user chose, two different cells of the file may have wrapped onto one, which is a loss.
        let warn = if reader.wraps() { Reader::lose } else { Reader::warn };
        warn(reader, line, format!("the cell {cell} is repeated"));
    }
    if let Some(rest) = repeats.next() {
        reader.warn(rest, format_args!("this cell is repeated, as are {} more", repeats.count()));
    }
}

/// The size for a `#S` line, if the grid is a plain torus.
pub(super) fn size(rule: &Rule) -> Option<(u32, u32)> {
    rule.grid().filter(Grid::is_plain_torus).and_then(|grid| grid.width().zip(grid.height()))
}

/// The author and comments are written only if `is_described`, since LifeViewer reads digits in them as cells.
pub(crate) fn write(
    universe: &Universe,
    is_described: bool,
    out: &mut Output<'_>,
) -> Result<(), WriteError> {
    let listing = Listing::tight(universe, Format::Life106)?;
    let mut rule = universe.rule().clone();
    let size = size(&rule);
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
    let notes = match is_described {
        true => notes_for_file(universe, &Origins::default())?,
        false => Metadata { name: universe.metadata().name.clone(), ..Metadata::default() },
    };
    writeln!(out, "#Life 1.06")?;
    write_notes(out, &notes, ["#N ", "#O ", "#D "])?;
    writeln!(out, "#R {rule}")?;
    if let Some((width, height)) = size {
        writeln!(out, "#S {width} {height}")?;
    }
    write_extensions(universe, out)?;
    listing.for_each_live_run(|run| {
        let (start, y) = (left + run.x as i64, top + run.y as i64);
        (start..start + run.length as i64).try_for_each(|x| writeln!(out, "{x} {y}"))
    })
}
