//! The part of writing that the formats share: going through the cells, refusing what is too
//! large, the notes, and the warnings about what is lost.

use std::io::{self, Write};
use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::text::lines;
use super::{Format, MAX_COORDINATE, MAX_FILE_BYTES, Output, Warning, WriteError};
use crate::life::{Metadata, Rect, Rule, Run, Universe};

/// Even where runs would make the file small, each cell costs time.
const MAX_CELLS: u64 = 1 << 28;
/// The most cells that a picture format goes through just to learn its size.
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
        match universe.bounds() {
            Some(area) => Self::of(universe, area, format),
            None => Ok(Self {
                width: 0,
                height: 0,
                ..Self::of(universe, Rect::new(0, 0, 0, 0), format)?
            }),
        }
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
        let listing = Self {
            universe,
            format,
            area,
            width,
            height,
            population: limited(universe.population())?,
        };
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

    pub(super) fn check_population(&self, most: u64) -> Result<(), WriteError> {
        if self.population > most { Err(WriteError::TooLarge(self.format)) } else { Ok(()) }
    }

    /// Whether the file's size has to be measured first, if a cell can take so many bytes.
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

    /// Visits the runs of state 1 alone, for a format that knows only dead and alive.
    pub(super) fn for_each_live_run(
        &self,
        mut visit: impl FnMut(Run) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        self.for_each_run(|run| if run.state == 1 { visit(run) } else { Ok(()) })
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

/// Writes the name, the author and the comments, each line after its mark.
pub(super) fn write_notes(
    out: &mut Output<'_>,
    metadata: &Metadata,
    [name_mark, author_mark, comment_mark]: [&str; 3],
) -> io::Result<()> {
    // No line end of any kind may reach the file, or the text after it would be read as cells.
    let flat = |text: &str| text.replace(['\n', '\r', '\0', '\u{85}', '\u{2028}', '\u{2029}'], " ");
    let mut write =
        |mark: &str, text: &str| writeln!(out, "{}", format!("{mark}{}", flat(text)).trim_end());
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

/// The warnings about what a format cannot hold.
pub(super) struct Losses<'a> {
    universe: &'a Universe,
    format: Format,
    pub(super) warnings: Vec<Warning>,
}

impl<'a> Losses<'a> {
    /// Starts with what every format but RLE and macrocell loses: states and the generation.
    pub(super) fn of(universe: &'a Universe, format: Format) -> Self {
        let rule = universe.rule();
        let flashes = rule.lives(0) && !rule.lives(0x1ff);
        Self { universe, format, warnings: Vec::new() }
            .note(rule.states() > 2, "has only two states, so dying cells were left out")
            .note(
                flashes && universe.generation().bit(0),
                "holds no generation, and under this B0 rule it matters that it is odd",
            )
    }

    pub(super) fn note(mut self, applies: bool, loss: &str) -> Self {
        if applies {
            self.warnings.push(Warning::new(format_args!("the {} format {loss}", self.format)));
        }
        self
    }

    pub(super) fn rule(self) -> Self {
        let rule = self.universe.rule().clone().with_grid(None);
        let loss = format!("holds no rule, so {rule} will be read back as B3/S23");
        self.note(rule != Rule::default(), &loss)
    }

    pub(super) fn grid(self) -> Self {
        let Some(grid) = self.universe.rule().grid() else { return self };
        self.note(true, &format!("holds no grid, so :{grid} was left out"))
    }

    /// For a format in which the grid can only be added to the rule.
    pub(super) fn grid_after_rule(self, rule: &Rule) -> Self {
        let Some(grid) = rule.grid() else { return self };
        let loss = format!(
            "has no place for the grid :{grid}, so it follows the rule, where other programs \
             may not read it"
        );
        self.note(true, &loss)
    }
}
