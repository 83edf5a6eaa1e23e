//! The part of writing that the formats share: going through the cells, refusing what is too
//! large, and the notes.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::error::WriteError;
use super::format::Format;
use super::text::{MAX_COORDINATE, MAX_FILE_BYTES, lines};
use crate::life::{Metadata, Rect, Run, Universe};

pub(crate) type Output<'a> = BufWriter<&'a mut dyn Write>;

/// Golly reads the rest of an overlong comment as cells: after 10,000 bytes in macrocell, and 20,000 in RLE.
const MAX_NOTE_BYTES: usize = 4000;
/// The most cells that are written. Each takes time, even where long runs would keep the file small.
const MAX_CELLS: u64 = 1 << 28;
/// The most cells that a writer visits just to measure the file's size.
pub(super) const MAX_MEASURED_CELLS: u64 = 1 << 25;

/// The cells of an area that is small enough to be read back.
pub(super) struct Listing<'a> {
    universe: &'a Universe,
    format: Format,
    pub(super) area: Rect,
    /// 0 for an empty pattern, as is the height.
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) population: u64,
}

impl<'a> Listing<'a> {
    /// The smallest box around the cells.
    pub(super) fn tight(universe: &'a Universe, format: Format) -> Result<Self, WriteError> {
        let Some(area) = universe.bounds() else {
            let one_cell = Self::of(universe, Rect::new(0, 0, 0, 0), format)?;
            return Ok(Self { width: 0, height: 0, ..one_cell });
        };
        Self::of(universe, area, format)
    }

    pub(super) fn of(
        universe: &'a Universe,
        area: Rect,
        format: Format,
    ) -> Result<Self, WriteError> {
        let limited = |number: BigUint| {
            let number = number.to_u64().filter(|&number| number <= MAX_COORDINATE as u64);
            number.ok_or(WriteError::TooLarge(format))
        };
        let (width, height) = (limited(area.width())?, limited(area.height())?);
        let population = limited(universe.cell_count())?;
        let listing = Self { universe, format, area, width, height, population };
        listing.check_population(MAX_CELLS)?;
        Ok(listing)
    }

    /// The area's top left, for a format that gives every cell's own coordinates.
    pub(super) fn origin(&self) -> Result<(i64, i64), WriteError> {
        let limited = |position: &BigInt| {
            let position = position.to_i64().filter(|p| p.unsigned_abs() <= MAX_COORDINATE as u64);
            position.ok_or(WriteError::TooLarge(self.format))
        };
        limited(&self.area.right)?;
        limited(&self.area.bottom)?;
        Ok((limited(&self.area.left)?, limited(&self.area.top)?))
    }

    pub(super) fn check_population(&self, limit: u64) -> Result<(), WriteError> {
        if self.population > limit { Err(WriteError::TooLarge(self.format)) } else { Ok(()) }
    }

    /// Whether the file could pass the size limit, if a cell takes at most `bytes_a_cell`.
    pub(super) fn may_exceed_limit(&self, bytes_a_cell: u64) -> bool {
        self.population > MAX_FILE_BYTES as u64 / bytes_a_cell
    }

    /// Refuses a file that could not be read back.
    pub(super) fn check_size(&self, bytes: u128) -> Result<(), WriteError> {
        if bytes > MAX_FILE_BYTES as u128 { Err(WriteError::TooLarge(self.format)) } else { Ok(()) }
    }

    /// Visits the runs of each non-zero state in reading order, counted from the area's top left.
    pub(super) fn for_each_run(
        &self,
        mut visit: impl FnMut(Run) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let mut outcome = Ok(());
        self.universe.for_each_run(&self.area, |run| {
            if outcome.is_ok() {
                outcome = visit(run);
            }
        })?;
        Ok(outcome?)
    }

    /// Visits the runs of live cells, for a format that knows only dead and alive.
    pub(super) fn for_each_live_run(
        &self,
        mut visit: impl FnMut(Run) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let rule = self.universe.rule();
        let is_live = |state| rule.is_alive(state) && !rule.is_dying(state);
        self.for_each_run(|run| if is_live(run.state) { visit(run) } else { Ok(()) })
    }

    /// Draws the area with a character for each cell, and perhaps a separator between them.
    /// `row_length` is given the length of a row up to its last live cell.
    pub(super) fn draw(
        &self,
        out: &mut Output<'_>,
        [dead, alive]: [u8; 2],
        separator: &[u8],
        row_length: impl Fn(u64) -> u64,
    ) -> Result<(), WriteError> {
        let fill = |out: &mut Output<'_>, cell: u8, mut columns: Range<u64>| {
            columns.try_for_each(|x| {
                out.write_all(if x > 0 { separator } else { b"" })?;
                out.write_all(&[cell])
            })
        };
        let end_row = |out: &mut Output<'_>, x: u64| {
            fill(out, dead, x..row_length(x))?;
            out.write_all(b"\n")
        };
        let (mut x, mut y) = (0, 0);
        self.for_each_live_run(|run| {
            while y < run.y {
                end_row(out, x)?;
                (x, y) = (0, y + 1);
            }
            fill(out, dead, x..run.x)?;
            x = run.x + run.length;
            fill(out, alive, run.x..x)
        })?;
        for _ in y..self.height.max(1) {
            end_row(out, std::mem::take(&mut x))?;
        }
        Ok(())
    }
}

/// Writes the name, the author and the comments, each line after its prefix, such as `#N `.
pub(super) fn write_notes(
    out: &mut Output<'_>,
    metadata: &Metadata,
    [name_mark, author_mark, comment_mark]: [&str; 3],
) -> io::Result<()> {
    // No line end of any kind may reach the file, or the text after it would be read as cells.
    let flat = |text: &str| text.replace(['\n', '\r', '\0', '\u{85}', '\u{2028}', '\u{2029}'], " ");
    let mut write = |mut mark, text: &str| {
        wrapped(&flat(text)).try_for_each(|piece| {
            let line = format!("{}{piece}", std::mem::replace(&mut mark, comment_mark));
            writeln!(out, "{}", line.trim_end())
        })
    };
    for (mark, text) in [(name_mark, &metadata.name), (author_mark, &metadata.author)] {
        text.iter()
            .filter(|text| !text.trim().is_empty())
            .try_for_each(|text| write(mark, text))?;
    }
    for comment in &metadata.comments {
        if comment.is_empty() {
            write(comment_mark, "")?;
        }
        lines(comment).try_for_each(|line| write(comment_mark, line))?;
    }
    Ok(())
}

/// A note in pieces that Golly can read, cut at blanks where there are any.
fn wrapped(note: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(note);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let fitting = &text[..text.floor_char_boundary(MAX_NOTE_BYTES)];
        if fitting.len() == text.len() {
            return Some(text);
        }
        let end = fitting.rfind(' ').map_or(fitting.len(), |blank| blank + 1);
        rest = Some(&text[end..]);
        Some(&text[..end])
    })
}
