//! Catagolue's apgcode, such as `xq4_153`: what the object is, then its cells in strips five tall.

use rustc_hash::FxHashMap;

use super::error::{ReadError, WriteError};
use super::format::Format;
use super::listing::Listing;
use super::placement::place;
use super::reader::Reader;
use super::text::{after, excerpt, split_while};
use crate::life::rule::checked_state;
use crate::life::{Rule, Universe};

const STRIP_HEIGHT: i64 = 5;
/// The most empty columns that one gap symbol (`yz`) stands for.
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

/// The number whose bits are a cell's layers. For a dying cell, Catagolue sets bit 1 and puts the number of dying
/// states that remain in the bits above.
pub(crate) fn value_of(rule: &Rule, state: u8) -> u32 {
    if rule.is_dying(state) {
        4 * (u32::from(rule.states()) - u32::from(state)) - 2
    } else {
        state.into()
    }
}

/// The inverse of [`value_of`]. For a value that stands for no state, it gives one that the rule lacks.
fn state_of(rule: &Rule, value: u32) -> u32 {
    let states = u32::from(rule.states());
    match value {
        0 | 1 => value,
        _ if states == 2 || !rule.family().is_birth_and_survival() => value,
        _ => (2..states)
            .find(|&state| value_of(rule, state as u8) == value)
            .unwrap_or(value.max(states)),
    }
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    let code = text.trim_ascii();
    let Some((kind, number, cells)) = split(code) else {
        let cause = format_args!("the apgcode {} holds no cells; xs, xp and xq do", excerpt(code));
        return Err(reader.error(code, cause));
    };
    // Each bit of a cell's value has a layer of its own. Most codes have only the first, which need not be stored.
    let (mut width, mut height, mut upper_bits) = (0, 0, FxHashMap::<(i64, i64), u32>::default());
    for (bit, layer) in cells.split('_').enumerate() {
        let mut count = 0;
        for_each_cell(reader, layer, |x, y| {
            (width, height, count) = (width.max(x + 1), height.max(y + 1), count + 1);
            if bit > 0 {
                *upper_bits.entry((x, y)).or_default() |= 1 << bit.min(16);
            }
            check_population(reader, code, upper_bits.len().max(count) as u64)
        })?;
    }
    reader.choose_rule(None)?;
    let (left, top) = place(reader.grid, width as u64, height as u64);
    let (mut builder, mut population) = (reader.builder(), 0);
    let mut add = |x: i64, y: i64, value: u32| {
        let state = if reader.is_version_1 { value } else { state_of(&reader.rule, value) };
        let advice = |cause| format!("{cause}; an apgcode names no rule, so give the right one");
        let state = checked_state(state, reader.rule.states())
            .map_err(|cause| reader.error(code, advice(cause)))?;
        population += 1;
        Ok(builder.run(left + x, top + y, 1, state)?)
    };
    let first_layer = cells.split('_').next().unwrap_or(cells);
    for_each_cell(reader, first_layer, |x, y| {
        add(x, y, 1 | upper_bits.remove(&(x, y)).unwrap_or(0))
    })?;
    upper_bits.into_iter().try_for_each(|((x, y), value)| add(x, y, value))?;
    check_population(reader, code, population)?;
    if kind == b's' && number.parse() != Ok(population) {
        let message =
            format_args!("the prefix gives {} cells, but there are {population}", excerpt(number));
        reader.warn(code, message);
    }
    Ok(builder.finish()?)
}

fn check_population(reader: &Reader<'_>, code: &str, population: u64) -> Result<(), ReadError> {
    match population {
        ..=MAX_CELLS => Ok(()),
        _ => Err(reader.error(code, "an apgcode holds at most 2^20 cells")),
    }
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

/// The part of a code after the underscore, for these `(x, y)` cells in reading order, without rotating them.
pub(crate) fn encode(cells: impl Iterator<Item = (u64, u64)>) -> String {
    let mut cells: Vec<_> = cells.map(|(x, y)| (x as i64, y as i64)).collect();
    let strip_of = |cell: &(i64, i64)| cell.1 / STRIP_HEIGHT;
    for strip in cells.chunk_by_mut(|a, b| strip_of(a) == strip_of(b)) {
        strip.sort_by_cached_key(|cell| cell.0 as u64);
    }
    let columns = cells.chunk_by(|a, b| (a.0, strip_of(a)) == (b.0, strip_of(b))).map(|column| {
        let bits = column.iter().map(|cell| 1 << (cell.1 % STRIP_HEIGHT)).sum();
        ((strip_of(&column[0]), column[0].0), bits)
    });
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

/// The part of a code after the underscore, for a universe's live cells in their present phase and orientation.
pub(crate) fn encode_universe(universe: &Universe) -> Result<String, WriteError> {
    let listing = Listing::tight(universe, Format::Apgcode)?;
    listing.check_population(MAX_CELLS)?;
    // The canonical code may be of any orientation, so estimate the size with the longer side in both directions.
    let side = u128::from(listing.width.max(listing.height));
    let strips = (side / STRIP_HEIGHT as u128 + 1).min(listing.population.into());
    listing.check_size(side + strips * side * 2 / LONGEST_GAP as u128)?;
    let mut cells = Vec::new();
    listing.for_each_live_run(|run| {
        cells.extend((run.x..run.x + run.length).map(|x| (x, run.y)));
        Ok(())
    })?;
    Ok(encode(cells.into_iter()))
}
