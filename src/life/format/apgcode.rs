//! Catagolue's apgcode, such as `xq4_153`: what the object is, then its cells in strips five tall.

use std::collections::BTreeMap;
use std::io::Write;

use super::canvas::Draft;
use super::listing::{Listing, Losses};
use super::reader::Reader;
use super::text::{after, excerpt, split_while};
use super::{Format, Output, ReadError, Warning, WriteError};
use crate::life::{Universe, analysis};

const STRIP_HEIGHT: i64 = 5;
/// The most empty columns that one code stands for.
const LONGEST_GAP: i64 = 39;
/// Encoding holds every cell in memory, and a code is meant to be one word.
const MAX_CELLS: u64 = 1 << 20;

/// The kind (`s`, `p` or `q`), the number after it, and the cells.
fn split(code: &str) -> Option<(u8, &str, &str)> {
    let (kind, rest) = after("x", code)?.split_at_checked(1)?;
    let kind = kind.as_bytes()[0].to_ascii_lowercase();
    let (number, rest) = split_while(rest, u8::is_ascii_digit);
    let cells = rest.strip_prefix('_')?;
    (b"spq".contains(&kind) && !number.is_empty() && !cells.is_empty())
        .then_some((kind, number, cells))
}

/// Whether the text is one word that starts like a code, with or without cells in it.
pub(super) fn is_code(text: &str) -> bool {
    let word = text.trim_ascii();
    let is_cell_free = ["yl", "ov_", "zz_"].iter().any(|prefix| after(prefix, word).is_some());
    (split(word).is_some() || is_cell_free && word.contains('_'))
        && !word.contains([' ', '\t', '\n', '\r'])
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Draft, ReadError> {
    let code = text.trim_ascii();
    let Some((kind, number, cells)) = split(code) else {
        let cause = format_args!("the apgcode {} holds no cells; xs, xp and xq do", excerpt(code));
        return Err(reader.error(code, cause));
    };
    let (mut width, mut height) = (0, 0);
    for_each_cell(reader, cells, |x, y| {
        (width, height) = (width.max(x + 1), height.max(y + 1));
        Ok(())
    })?;
    let setting = reader.setting(None)?;
    let (left, top) = setting.place(width as u64, height as u64);
    let mut builder = setting.builder();
    let mut population = 0u64;
    for_each_cell(reader, cells, |x, y| {
        population += 1;
        builder.run(left + x, top + y, 1, 1).map_err(|error| reader.error(code, error))
    })?;
    if kind == b's' && number.parse() != Ok(population) {
        let message =
            format_args!("the prefix gives {} cells, but there are {population}", excerpt(number));
        reader.warn(code, message);
    }
    Ok(setting.draft(builder.finish()?))
}

fn for_each_cell(
    reader: &Reader<'_>,
    cells: &str,
    mut visit: impl FnMut(i64, i64) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut digits = cells.char_indices().map(|(at, character)| {
        let cause = || format!("{character:?} has no meaning in an apgcode");
        character.to_digit(36).map(i64::from).ok_or_else(|| reader.error(&cells[at..], cause()))
    });
    let unfinished = || Err(reader.error(&cells[cells.len()..], "a y needs a character after it"));
    let (mut x, mut y) = (0, 0);
    while let Some(digit) = digits.next() {
        // In base 36, w is 32 and z is 35.
        match digit? {
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + digits.next().unwrap_or_else(unfinished)?,
            35 => (x, y) = (0, y + STRIP_HEIGHT),
            column => {
                let mut rows = (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1);
                rows.try_for_each(|row| visit(x, y + row))?;
                x += 1;
            }
        }
    }
    Ok(())
}

/// The part of a code after the underscore, for these `(x, y)` cells as they lie, in any order.
pub(crate) fn encode(cells: impl Iterator<Item = (u64, u64)>) -> String {
    let cells: Vec<_> = cells.map(|(x, y)| (x as i64, y as i64)).collect();
    let left = cells.iter().map(|&(x, _)| x).min().unwrap_or(0);
    let top = cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
    let mut columns = BTreeMap::new();
    for (x, y) in cells {
        let (strip, row) = ((y - top) / STRIP_HEIGHT, (y - top) % STRIP_HEIGHT);
        *columns.entry((strip, x - left)).or_insert(0) |= 1 << row;
    }
    let digit = |value: i64| char::from_digit(value as u32, 36);
    let mut code = String::new();
    let (mut current_strip, mut next_x) = (0, 0);
    for ((strip, x), column) in columns {
        while current_strip < strip {
            code.push('z');
            (current_strip, next_x) = (current_strip + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(LONGEST_GAP);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(Some('y').into_iter().chain(digit(gap - 4))),
            }
            next_x += gap;
        }
        code.extend(digit(column));
        next_x += 1;
    }
    if code.is_empty() { "0".to_owned() } else { code }
}

pub(super) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<Vec<Warning>, WriteError> {
    let listing = Listing::tight(universe, Format::Apgcode)?;
    listing.check_population(MAX_CELLS)?;
    // Identifying tries every orientation, so either side may end up across the strips.
    let side = u128::from(listing.width.max(listing.height));
    let strips = (side / STRIP_HEIGHT as u128 + 1).min(listing.population.into());
    listing.check_size(side + strips * side * 2 / LONGEST_GAP as u128)?;
    let mut cells = Vec::new();
    listing.for_each_live_run(|run| {
        cells.extend((run.x..run.x + run.length).map(|x| (x, run.y)));
        Ok(())
    })?;
    let as_it_lies = encode(cells.iter().copied());
    let canonical = match cells[..] {
        [] => Some("xs0_0".to_owned()),
        _ => analysis::identify(universe)?.apgcode,
    };
    let is_moved = canonical.as_deref().and_then(split).is_some_and(|code| code.2 != as_it_lies);
    let losses = Losses::of(universe, Format::Apgcode)
        .rule()
        .grid()
        .note(is_moved, "gives an object in its standard phase and orientation, not as it lies")
        .note(canonical.is_none(), "is for objects that repeat; this one has the prefix xp0");
    writeln!(out, "{}", canonical.unwrap_or_else(|| format!("xp0_{as_it_lies}")))?;
    Ok(losses.warnings)
}
