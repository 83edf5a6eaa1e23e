//! Writing RLE.

use std::io::{self, Write};

use num_traits::Zero;

use crate::life::Universe;
use crate::life::codec::error::WriteError;
use crate::life::codec::format::Format;
use crate::life::codec::listing::{Listing, Output, write_notes};
use crate::life::codec::scripted;
use crate::life::script::notes_for_file;
use crate::life::universe::rle::Encoder;

const LINE_LENGTH: usize = 70;
/// The worst case for one cell: two of the longest counts, three tags and a line end.
const MAX_BYTES_A_CELL: u64 = 48;

pub(crate) fn write(universe: &Universe, out: &mut Output<'_>) -> Result<(), WriteError> {
    let listing = Listing::tight(universe, Format::Rle)?;
    // Every cell of the bounding box, dead or alive, takes less than three bytes.
    let max_bytes = 3 * u128::from(listing.width + 1) * u128::from(listing.height);
    if listing.may_exceed_limit(MAX_BYTES_A_CELL) && listing.check_size(max_bytes).is_err() {
        let mut body = Body { out: io::sink(), column: 0, written: 0 };
        body.write(&listing, universe, false)?;
        listing.check_size(body.written.into())?;
    }
    let (left, top) = (&listing.area.left, &listing.area.top);
    let (rule, generation) = (universe.rule(), universe.generation());
    let notes =
        notes_for_file(universe, &scripted::origins(rule.grid(), (listing.width, listing.height)))?;
    // Without a position, a reader would centre the cells on a bounded grid.
    if !left.is_zero() || !top.is_zero() || !generation.is_zero() || rule.grid().is_some() {
        write!(out, "#CXRLE Pos={left},{top}")?;
        if !generation.is_zero() {
            write!(out, " Gen={generation}")?;
        }
        writeln!(out)?;
    }
    write_notes(out, &notes, ["#N ", "#O ", "#C "])?;
    write_cells(universe, &listing, false, out)
}

/// Only the header and the cells of `area`, with its empty margin unless that is too large to be read back.
pub(crate) fn write_area(
    universe: &Universe,
    area: crate::life::Rect,
    out: &mut Output<'_>,
) -> Result<(), WriteError> {
    let listing = Listing::of(universe, area, Format::Rle)
        .or_else(|_| Listing::tight(universe, Format::Rle))?;
    let has_margin = universe.bounds().is_some_and(|bounds| bounds != listing.area);
    write_cells(universe, &listing, has_margin, out)
}

fn write_cells(
    universe: &Universe,
    listing: &Listing<'_>,
    has_margin: bool,
    out: &mut Output<'_>,
) -> Result<(), WriteError> {
    let rule = universe.rule();
    writeln!(out, "x = {}, y = {}, rule = {rule}", listing.width, listing.height)?;
    Body { out: &mut *out, column: 0, written: 0 }.write(listing, universe, has_margin)?;
    if let Some(file) = rule.file() {
        writeln!(out, "\n{}", file.trim_end())?;
    }
    Ok(())
}

struct Body<W> {
    out: W,
    column: usize,
    written: u64,
}

impl<W: Write> Body<W> {
    fn write(
        &mut self,
        listing: &Listing<'_>,
        universe: &Universe,
        has_margin: bool,
    ) -> Result<(), WriteError> {
        let mut encoder = Encoder::new(universe.rule());
        listing.for_each_run(|run| encoder.encode(run, |count, tag| self.item(count, tag)))?;
        let Encoder { mut x, y, .. } = encoder;
        // The body goes on to the bottom right corner, so that it agrees with the header.
        if has_margin && y + 1 < listing.height {
            self.item(listing.height - 1 - y, b"$")?;
            x = 0;
        }
        if has_margin && x < listing.width {
            self.item(listing.width - x, encoder.dead_tag())?;
        }
        self.item(1, b"!")?;
        Ok(self.out.write_all(b"\n")?)
    }

    /// Writes a count and its tag, on a new line if they do not fit on this one.
    #[inline]
    fn item(&mut self, count: u64, tag: &[u8]) -> io::Result<()> {
        let mut buffer = [0; 24];
        let mut start = buffer.len() - tag.len();
        buffer[start..].copy_from_slice(tag);
        let mut digits = if count > 1 { count } else { 0 };
        while digits > 0 {
            start -= 1;
            buffer[start] = b'0' + (digits % 10) as u8;
            digits /= 10;
        }
        self.column += buffer.len() - start;
        if self.column > LINE_LENGTH {
            self.column = buffer.len() - start;
            start -= 1;
            buffer[start] = b'\n';
        }
        self.written += (buffer.len() - start) as u64;
        self.out.write_all(&buffer[start..])
    }
}
