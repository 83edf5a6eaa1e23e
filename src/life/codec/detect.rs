//! Which format a text is in. The first test that fits decides.

use super::format::Format;
use super::picture::{Picture, not_belonging};
use super::text::{after, data_lines, directive, filled_lines, is_comment, offset_in};
use super::{apgcode, dblife, life105, life106, matrix, rle};

/// A text that starts with this many lines of coordinates is a list of them, whatever follows.
const SAMPLED_LINES: usize = 100;

/// The error is a place in the text and what is wrong there.
pub(super) fn detect(text: &str) -> Result<Format, (&str, String)> {
    let Some(first) = filled_lines(text).next() else {
        return Err((text, "there is no pattern: the text is empty".into()));
    };
    if after("[M2]", first).is_some() {
        return Ok(Format::Macrocell);
    }
    if after("#MCell", first).is_some() {
        return Ok(Format::MCell);
    }
    if apgcode::is_code(text) {
        return Ok(Format::Apgcode);
    }
    if rle::find_header(text).is_some() || rle::ship_lines(text).next().is_some() {
        return Ok(Format::Rle);
    }
    if data_lines(text).next().is_some_and(life106::is_heading) {
        return Ok(Format::Life106);
    }
    let starts_with_pair = life106::starts_with_pair(text);
    let comments = || filled_lines(text).take_while(|line| is_comment(line));
    if let Some(banner) = comments().find_map(life105::banner) {
        // People confuse the `#Life 1.05` and `#Life 1.06` banners, so the content decides.
        return Ok(match data_lines(text).next() {
            Some(_) if starts_with_pair => Format::Life106,
            Some(row) if life105::stray_text(row).is_none() => Format::Life105,
            _ => banner,
        });
    }
    if matrix::is_matrix(text) {
        return Ok(Format::Matrix);
    }
    let has_tag = |tag| {
        filled_lines(text).any(|line| line.starts_with('#') && directive(line).0 == Some(tag))
    };
    let is_list = data_lines(text).take(SAMPLED_LINES).all(life106::holds_pairs);
    // One pair may be the size of a picture whose rows all start with `#`.
    let is_size = || {
        data_lines(text).nth(1).is_none() && Picture::find(text).is_ok_and(|it| it.size.is_some())
    };
    if is_list && (has_tag(b's') || starts_with_pair && !is_size()) {
        return Ok(Format::Life106);
    }
    let mut rows = data_lines(text).peekable();
    if rows.peek().is_some() && rows.all(|it| life105::stray_text(it).is_none()) && has_tag(b'p') {
        return Ok(Format::Life105);
    }
    if dblife::is_dblife(text) {
        return Ok(Format::Cells);
    }
    let not_picture = match Picture::find(text) {
        Ok(picture) if picture.size.is_some_and(|it| picture.fits(it.1)) => {
            return Ok(Format::Cells);
        }
        _ if life106::numbers_above_pairs(text).is_some() => return Ok(Format::Life106),
        Ok(picture) if starts_with_pair && picture.may_be_pairs() => return Ok(Format::Life106),
        Ok(_) => return Ok(Format::Cells),
        Err(fault) => fault,
    };
    if starts_with_pair {
        return Ok(Format::Life106);
    }
    let Err(not_rle) = rle::check_headerless(text) else { return Ok(Format::Rle) };
    if rle::find_in_prose(text).is_some() {
        return Ok(Format::Rle);
    }
    // Report the error of whichever format, RLE or picture, parsed more of the text.
    let stray = not_rle.filter(|stray| offset_in(text, stray) > offset_in(text, not_picture.0));
    Err(stray.map_or(not_picture, |stray| not_belonging("RLE", stray)))
}
