//! Which format a text is in. The first test that fits decides.

use super::reader::Reader;
use super::text::{
    after, data_lines, directive, excerpt, filled_lines, integer_pair, is_comment, offset_in,
};
use super::{Format, ReadError, apgcode, matrix, plaintext, rle};

pub(super) fn detect<'a>(reader: &Reader<'a>, text: &'a str) -> Result<Format, ReadError> {
    let Some(first) = filled_lines(text).next() else {
        return Err(reader.error(text, "there is no pattern: the text is empty"));
    };
    if after("[M2]", first).is_some() {
        return Ok(Format::Macrocell);
    }
    if after("#MCell", first).is_some() {
        let cause = "MCell files are not supported; Golly can save them as RLE";
        return Err(reader.error(first, cause));
    }
    if apgcode::is_code(text) {
        return Ok(Format::Apgcode);
    }
    if filled_lines(text).any(rle::is_header) {
        return Ok(Format::Rle);
    }
    if let Some(format) = filled_lines(text).take_while(|line| is_comment(line)).find_map(banner) {
        return Ok(format);
    }
    if matrix::is_matrix(text) {
        return Ok(Format::Matrix);
    }
    let has_tag = |tag| {
        filled_lines(text).any(|line| line.starts_with('#') && directive(line).0 == Some(tag))
    };
    match data_lines(text).next() {
        Some(line) if integer_pair(line).is_some() => return Ok(Format::Life106),
        None if has_tag(b's') => return Ok(Format::Life106),
        None if !filled_lines(text).any(|line| line.starts_with('!')) => {
            return Err(reader.error(first, "there is no pattern: the text has only # lines"));
        }
        _ => {}
    }
    let Some(not_picture) = data_lines(text).find_map(plaintext::stray_text) else {
        return Ok(if has_tag(b'p') { Format::Life105 } else { Format::Cells });
    };
    let Err(not_rle) = rle::check_headerless(text) else { return Ok(Format::Rle) };
    // The format that held out longer is the likelier one.
    let (format, stray) = match not_rle {
        Some(stray) if offset_in(text, stray) > offset_in(text, not_picture) => ("RLE", stray),
        _ => ("plaintext", not_picture),
    };
    let cause = if data_lines(text).next().is_some_and(|line| line.as_ptr() == stray.as_ptr()) {
        format!(
            "{} does not start a pattern in any known format (RLE, plaintext, Life 1.05, \
             Life 1.06, 0/1 matrix, macrocell or apgcode)",
            excerpt(stray)
        )
    } else {
        format!("the text starts like {format}, but {} does not belong in it", excerpt(stray))
    };
    Err(reader.error(stray, cause))
}

/// The format that a `#Life 1.05` or `#Life 1.06` line announces.
pub(super) fn banner(line: &str) -> Option<Format> {
    let version = after("life", line.strip_prefix('#')?.trim_ascii_start())?.trim_ascii_start();
    match version.get(..4)? {
        "1.05" => Some(Format::Life105),
        "1.06" => Some(Format::Life106),
        _ => None,
    }
}
