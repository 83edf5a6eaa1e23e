//! From a file's bytes to its text: gzip, byte-order marks and the encodings of Windows.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::{MAX_FILE_BYTES, ReadError};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// A download is sometimes gzipped twice; a file that holds itself must not go on for ever.
const MAX_GZIP_LAYERS: usize = 3;

/// Bytes 0x80 to 0x9F of Windows-1252. The later ones are their own code points.
const WESTERN: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
/// Bytes 0x80 to 0xBF of Windows-1251. The later ones are А to я.
const CYRILLIC: &str =
    "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u{fffd}™љ›њќћџ\u{a0}ЎўЈ¤Ґ¦§Ё©Є«¬\u{ad}®Ї°±Ііґµ¶·ё№є»јЅѕї";

/// The bytes without their layers of gzip, if any.
pub(super) fn inflate(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large(""));
    }
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..=MAX_GZIP_LAYERS {
        if !bytes.starts_with(GZIP_MAGIC) {
            return Ok(bytes);
        }
        bytes = Cow::Owned(inflate_layer(&bytes)?);
    }
    Err(ReadError::new(format_args!("the file is gzipped more than {MAX_GZIP_LAYERS} times over")))
}

fn inflate_layer(mut packed: &[u8]) -> Result<Vec<u8>, ReadError> {
    let damaged = |error: io::Error| match error.kind() {
        io::ErrorKind::OutOfMemory => out_of_memory(),
        _ => ReadError::new(format_args!("the gzip data is damaged or cut short ({error})")),
    };
    let mut bytes = Vec::new();
    while packed.starts_with(GZIP_MAGIC) {
        let mut member = GzDecoder::new(&mut packed);
        let room = (MAX_FILE_BYTES - bytes.len()) as u64;
        member.by_ref().take(room).read_to_end(&mut bytes).map_err(damaged)?;
        if member.read(&mut [0]).map_err(damaged)? > 0 {
            return Err(too_large(" once decompressed"));
        }
    }
    Ok(bytes)
}

fn too_large(when: &str) -> ReadError {
    let limit = MAX_FILE_BYTES >> 20;
    ReadError::new(format_args!("the file is larger than the limit of {limit} MiB{when}"))
}

pub(super) fn out_of_memory() -> ReadError {
    ReadError::new("there is not enough memory to read the file")
}

/// An empty string that can take `capacity` bytes.
fn reserve(capacity: usize) -> Result<String, ReadError> {
    let mut text = String::new();
    text.try_reserve_exact(capacity).map_err(|_| out_of_memory())?;
    Ok(text)
}

/// The text, with every kind of blank as a space and invisible marks left out.
#[inline(never)]
pub(super) fn to_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] => {
            return Err(ReadError::new(
                "this is a zip archive; unpack it and open a pattern in it",
            ));
        }
        [0xff, 0xfe, ..] | [1..0x80, 0, _, 0, ..] => from_utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, _, ..] => from_utf16(bytes, u16::from_be_bytes)?,
        _ => from_bytes(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?,
    };
    // DOS ends a text with Ctrl-Z, and some programs pad it with zeros.
    let length = text.trim_end_matches(['\0', '\x1a']).len();
    if memchr::memchr(0, &text.as_bytes()[..length]).is_some() {
        return Err(ReadError::new("this is not a pattern: it holds binary data, not text"));
    }
    Ok(match text {
        Cow::Borrowed(text) if text.is_ascii() => Cow::Borrowed(&text[..length]),
        text => Cow::Owned(tidy(&text[..length])?),
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, ReadError> {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    let characters = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    let mut text = reserve(characters.clone().map(char::len_utf8).sum())?;
    text.extend(characters);
    Ok(Cow::Owned(text))
}

/// UTF-8, except that each line that is not valid is taken to be in a Windows code page.
fn from_bytes(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Cow::Borrowed(text));
    }
    // Western words have an accent here and there; Cyrillic ones are high bytes throughout.
    let is_cyrillic = bytes.windows(3).any(|run| run.iter().all(|&byte| byte >= 0xc0));
    let (table, later) = if is_cyrillic { (CYRILLIC, 'А') } else { (WESTERN, '\u{a0}') };
    let page: Vec<char> = ('\0'..='\x7f').chain(table.chars()).chain(later..).take(256).collect();
    let mut text = reserve(bytes.len() + 2 * bytes.iter().filter(|b| !b.is_ascii()).count())?;
    for line in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
        match str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.extend(line.iter().map(|&byte| page[usize::from(byte)])),
        }
    }
    Ok(Cow::Owned(text))
}

/// Undoes what web pages and word processors do to pasted text. It never grows.
fn tidy(text: &str) -> Result<String, ReadError> {
    let mut tidied = reserve(text.len())?;
    for character in text.chars() {
        match character {
            '\0'..='\x7f' => tidied.push(character),
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            '\u{85}' | '\u{2028}' | '\u{2029}' => tidied.push('\n'),
            '−' => tidied.push('-'),
            _ if character.is_whitespace() => tidied.push(' '),
            _ => tidied.push(character),
        }
    }
    Ok(tidied)
}
