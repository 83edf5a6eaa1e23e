//! Life 1.05: blocks of `.` and `*`, each placed by a `#P` line.

use rustc_hash::FxHashMap;
use std::io::{self, Write};

use super::error::{ReadError, WriteError};
use super::format::Format;
use super::listing::{Listing, MAX_MEASURED_CELLS, Output, write_notes};
use super::plaintext::draw_row;
use super::reader::Reader;
use super::rule_files;
use super::text::{
    after, data_lines, directive, excerpt, filled_lines, integer_pair, is_integer, is_usual_row,
};
use crate::life::script::{Origins, notes_for_file};
use crate::life::{Background, Rule, Run, Universe};

/// The format's longest line. Blocks are at most this tall too, so that large gaps take no empty rows.
const BLOCK_SIDE: u64 = 80;

/// The format that a `#Life 1.05` or `#Life 1.06` line announces.
pub(super) fn banner(line: &str) -> Option<Format> {
    let version = after("life", line.strip_prefix('#')?.trim_ascii_start())?.trim_ascii_start();
    match version.get(..4)? {
        "1.05" => Some(Format::Life105),
        "1.06" => Some(Format::Life106),
        _ => None,
    }
}

/// The rest of `row` from its first character that is not a cell or a blank.
pub(super) fn stray_text(row: &str) -> Option<&str> {
    let row = Some(row).filter(|row| !is_usual_row(row))?;
    row.find(|c| !matches!(c, '.' | '*' | 'O' | 'o' | ' ' | '\t' | '…')).map(|at| &row[at..])
}

/// Refuses a file with no cells as cut short, unless it states a rule or a size and so is an empty universe.
pub(super) fn check_not_cut(reader: &Reader<'_>, text: &str) -> Result<(), ReadError> {
    let is_setting = |line: &str| {
        line.starts_with('#')
            && matches!(directive(line), (Some(b'n'), "") | (Some(b'r' | b's'), _))
    };
    if data_lines(text).next().is_none() && !filled_lines(text).any(is_setting) {
        return Err(reader.error(text, "there is no pattern: the text has only comments"));
    }
    Ok(())
}

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Universe, ReadError> {
    check_not_cut(reader, text)?;
    let mut rule = None;
    for line in filled_lines(text).filter(|line| line.starts_with('#') && banner(line).is_none()) {
        match directive(line) {
            (Some(b'p'), _) => {}
            (Some(b'n'), "") => rule = None,
            (Some(b'g'), digits) if is_integer(digits) => reader.generation = Some(digits),
            (Some(b'r'), text) if text.is_empty() || integer_pair(text).is_some() => {}
            (Some(b'r'), text) => rule = Some(text.trim_ascii()),
            (Some(b'c' | b'd'), text) => reader.labelled_comment(text),
            _ => reader.note(line),
        }
    }
    reader.choose_rule(rule)?;
    let mut builder = reader.builder();
    let (mut x, mut y) = (0, 0);
    for line in filled_lines(text) {
        if line.starts_with('!') {
            reader.note(line);
        } else if line.starts_with('#') {
            match directive(line) {
                (Some(b'r'), rule) if integer_pair(rule).is_none() => {}
                (Some(b'p' | b'r'), position) => (x, y) = read_position(reader, position)?,
                _ => {}
            }
        } else if let Some(stray) = stray_text(line) {
            let cause = format_args!("a row holds only . and *, not {}", excerpt(stray));
            return Err(reader.error(stray, cause));
        } else {
            draw_row(&mut builder, line, (x, y))?;
            y += 1;
        }
    }
    Ok(builder.finish()?)
}

pub(super) fn read_position(reader: &Reader<'_>, text: &str) -> Result<(i64, i64), ReadError> {
    match integer_pair(text) {
        Some((x, y)) => Ok((reader.coordinate(x)?, reader.coordinate(y)?)),
        None if text.is_empty() => Ok((0, 0)),
        None => {
            Err(reader.error(text, format_args!("#P needs two integers, not {}", excerpt(text))))
        }
    }
}

/// Whether reading the cells back as generation 0 would change their future.
pub(super) fn needs_generation(universe: &Universe) -> bool {
    universe.rule().background() == Background::Flashing && universe.generation().bit(0)
}

/// Writes the generation and the rule file, if they are needed, on lines that other programs skip.
pub(super) fn write_extensions(universe: &Universe, out: &mut Output<'_>) -> io::Result<()> {
    if needs_generation(universe) {
        writeln!(out, "#G {}", universe.generation())?;
    }
    rule_files::write_commented(out, universe.rule())
}

pub(crate) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<(), WriteError> {
    let listing = Listing::tight(universe, Format::Life105)?;
    let origin = listing.origin()?;
    // A lone cell can cost a block's whole width and height.
    if listing.may_exceed_limit(4 * BLOCK_SIDE) {
        listing.check_population(MAX_MEASURED_CELLS)?;
        let mut size = 0;
        for_each_block(&listing, origin, |block| {
            size += block.len() as u128;
            Ok(())
        })?;
        listing.check_size(size)?;
    }
    let notes = notes_for_file(universe, &Origins::default())?;
    writeln!(out, "#Life 1.05")?;
    write_notes(out, &notes, ["#D Name: ", "#D Author: ", "#D "])?;
    match universe.rule() {
        rule if *rule == Rule::default() => writeln!(out, "#N")?,
        rule => writeln!(out, "#R {}", survival_first(rule))?,
    }
    write_extensions(universe, out)?;
    for_each_block(&listing, origin, |block| out.write_all(block))
}

/// The format's own spelling, such as `23/36`, for the rules that have one.
fn survival_first(rule: &Rule) -> String {
    let text = rule.to_string();
    let lists = text.strip_prefix('B').and_then(|lists| lists.split_once("/S"));
    let is_plain = |list: &str| list.bytes().all(|byte| byte.is_ascii_digit());
    match lists {
        Some((birth, survival)) if is_plain(birth) && is_plain(survival) => {
            format!("{survival}/{birth}")
        }
        _ => text,
    }
}

/// The text of a block so far, and the position after its last cell.
struct Block {
    text: Vec<u8>,
    x: u64,
    y: u64,
}

/// Visits the text of each block. Only one row of blocks is in memory at a time.
fn for_each_block(
    listing: &Listing<'_>,
    (left, top): (i64, i64),
    mut visit: impl FnMut(&[u8]) -> io::Result<()>,
) -> Result<(), WriteError> {
    let mut finish = |blocks: &mut FxHashMap<u64, Block>| {
        let mut blocks = Vec::from_iter(std::mem::take(blocks));
        blocks.sort_by_cached_key(|&(edge, _)| edge);
        blocks.into_iter().try_for_each(|(_, mut block)| {
            block.text.push(b'\n');
            visit(&block.text)
        })
    };
    let (mut blocks, mut band) = (FxHashMap::default(), 0);
    listing.for_each_live_run(|Run { mut x, y, length, .. }| {
        if std::mem::replace(&mut band, y / BLOCK_SIDE) != y / BLOCK_SIDE {
            finish(&mut blocks)?;
        }
        let end = x + length;
        while x < end {
            let edge = x - x % BLOCK_SIDE;
            let block = blocks.entry(edge).or_insert_with(|| {
                let text = format!("#P {} {}\n", left + edge as i64, top + y as i64).into_bytes();
                Block { text, x: edge, y }
            });
            if y > block.y {
                block.text.push(b'\n');
                (block.y + 1..y).for_each(|_| block.text.extend(b".\n"));
                (block.x, block.y) = (edge, y);
            }
            let stop = end.min(edge + BLOCK_SIDE);
            block.text.extend((block.x..stop).map(|cell| if cell < x { b'.' } else { b'*' }));
            (block.x, x) = (stop, stop);
        }
        Ok(())
    })?;
    Ok(finish(&mut blocks)?)
}
