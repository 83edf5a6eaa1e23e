//! What changed between two frames, in the form that compresses best.
//!
//! Inside the changed rectangle, a pixel that stays the same may be written in its own colour or as transparent.
//! Transparency compresses better where much is unchanged, and worse where it breaks up runs of one colour. There is no
//! cheap way to predict which, so each way is compressed and the smallest is kept.

use std::borrow::Cow;
use std::ops::Range;

/// The smallest rectangle that holds every change, or one pixel if there is none.
pub(super) struct Patch<'a> {
    before: &'a [u8],
    after: &'a [u8],
    stride: usize,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl<'a> Patch<'a> {
    pub(super) fn between(before: &'a [u8], after: &'a [u8], stride: usize) -> Self {
        let (mut left, mut right, mut top, mut bottom) = (stride, 0, usize::MAX, 0);
        let rows = before.chunks_exact(stride).zip(after.chunks_exact(stride)).enumerate();
        for (y, (old, new)) in rows.filter(|(_, (old, new))| old != new) {
            (top, bottom) = (top.min(y), y + 1);
            left = (0..left).find(|&x| old[x] != new[x]).unwrap_or(left);
            right = (right..stride).rfind(|&x| old[x] != new[x]).map_or(right, |x| x + 1);
        }
        let (columns, rows) = if bottom == 0 { (0..1, 0..1) } else { (left..right, top..bottom) };
        Self { before, after, stride, columns, rows }
    }

    /// The patch as a frame whose pixels are already compressed.
    pub(super) fn compress(&self, transparent: Option<u8>) -> gif::Frame<'static> {
        let mut best = self.frame(None, |_, new, out| out.extend_from_slice(new));
        if let Some(clear) = transparent {
            for write_row in [clear_unchanged_pixels, clear_unchanged_runs] {
                let frame =
                    self.frame(transparent, |old, new, out| write_row(old, new, clear, out));
                if frame.buffer.len() < best.buffer.len() {
                    best = frame;
                }
            }
        }
        best
    }

    fn frame(
        &self,
        transparent: Option<u8>,
        write_row: impl Fn(&[u8], &[u8], &mut Vec<u8>),
    ) -> gif::Frame<'static> {
        let mut pixels = Vec::with_capacity(self.columns.len() * self.rows.len());
        for y in self.rows.clone() {
            let row = y * self.stride + self.columns.start..y * self.stride + self.columns.end;
            write_row(&self.before[row.clone()], &self.after[row], &mut pixels);
        }
        let (columns, rows) = (self.columns.clone(), self.rows.clone());
        gif::Frame { transparent, ..compressed(&pixels, columns, rows) }
    }
}

/// A frame of these pixels at this place, already compressed.
pub(super) fn compressed(
    pixels: &[u8],
    columns: Range<usize>,
    rows: Range<usize>,
) -> gif::Frame<'static> {
    let mut frame = gif::Frame { buffer: Cow::Borrowed(pixels), ..gif::Frame::default() };
    frame.make_lzw_pre_encoded();
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        buffer: Cow::Owned(frame.buffer.into_owned()),
        ..gif::Frame::default()
    }
}

fn clear_unchanged_pixels(old: &[u8], new: &[u8], clear: u8, out: &mut Vec<u8>) {
    out.extend(old.iter().zip(new).map(|(old, &new)| if *old == new { clear } else { new }));
}

/// Makes an unchanged stretch transparent only if it has several colours, or follows a transparent pixel.
fn clear_unchanged_runs(mut old: &[u8], mut new: &[u8], clear: u8, out: &mut Vec<u8>) {
    while !new.is_empty() {
        let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let stretch = &new[..same];
        if out.last() == Some(&clear) || stretch.iter().any(|&pixel| pixel != stretch[0]) {
            out.resize(out.len() + same, clear);
        } else {
            out.extend_from_slice(stretch);
        }
        let changed = old[same..].iter().zip(&new[same..]).take_while(|(old, new)| old != new);
        let end = same + changed.count();
        out.extend_from_slice(&new[same..end]);
        (old, new) = (&old[end..], &new[end..]);
    }
}
