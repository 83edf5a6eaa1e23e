//! Decodes a log file, piece by piece, into the bytes that the VM printed.

use std::io::{self, Write};

use encoding_rs::{Decoder, Encoding, UTF_8};
use flate2::write::MultiGzDecoder;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// The longest byte-order mark.
const START: usize = 3;

/// Undoes gzip, and UTF-16 with a byte-order mark, which is what PowerShell's `>` writes.
pub(super) enum Input {
    /// Too few bytes have arrived to tell the encoding.
    Starting {
        held: Vec<u8>,
        may_be_gzip: bool,
    },
    Gzip(Box<(MultiGzDecoder<Vec<u8>>, Input)>),
    Utf16(Decoder),
    Plain,
}

impl Input {
    pub fn new() -> Self {
        Self::Starting { held: Vec::new(), may_be_gzip: true }
    }

    /// Passes the decoded bytes of `piece` to `take`. Stops, and returns `false`, as soon as `take` returns `false`.
    pub fn push(
        &mut self,
        mut piece: &[u8],
        is_last: bool,
        take: &mut dyn FnMut(&[u8]) -> bool,
    ) -> io::Result<bool> {
        match self {
            Self::Starting { held, may_be_gzip } => {
                held.extend_from_slice(piece);
                if held.len() < START && !is_last {
                    return Ok(true);
                }
                let held = std::mem::take(held);
                let (encoding, mark) = Encoding::for_bom(&held).unwrap_or((UTF_8, 0));
                *self = if *may_be_gzip && held.starts_with(&GZIP_MAGIC) {
                    let inside = Self::Starting { held: Vec::new(), may_be_gzip: false };
                    Self::Gzip(Box::new((MultiGzDecoder::new(Vec::new()), inside)))
                } else if encoding == UTF_8 {
                    Self::Plain
                } else {
                    Self::Utf16(encoding.new_decoder_without_bom_handling())
                };
                self.push(&held[mark..], is_last, take)
            }
            Self::Gzip(layers) => loop {
                let (gzip, inside) = &mut **layers;
                let is_consumed = piece.is_empty();
                match (is_consumed, is_last) {
                    (false, _) => piece = &piece[gzip.write(piece)?..],
                    (true, false) => gzip.flush()?,
                    (true, true) => gzip.try_finish()?,
                }
                let inflated = std::mem::take(gzip.get_mut());
                let wants_more = inside.push(&inflated, is_consumed && is_last, take)?;
                if is_consumed || !wants_more {
                    return Ok(wants_more);
                }
            },
            Self::Utf16(decoder) => {
                let mut text = String::with_capacity(2 * piece.len() + 16);
                _ = decoder.decode_to_string(piece, &mut text, is_last);
                Ok(take(text.as_bytes()))
            }
            Self::Plain => Ok(take(piece)),
        }
    }
}
