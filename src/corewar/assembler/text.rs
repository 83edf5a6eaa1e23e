//! From a file as an editor saved it to the bytes that the lexer reads.

use super::diagnostic::Report;

const RESAVE: &str = "save the file as UTF-8 without a byte-order mark, with LF line endings";

/// The source in a byte encoding, up to its first zero byte, with LF in every line ending.
pub(super) fn prepare(source: &[u8], report: &mut Report) -> Vec<u8> {
    let mut text = match source {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes, report),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes, report),
        [1..=255, 0, 1..=255, 0, ..] => from_utf16(source, u16::from_le_bytes, report),
        [0, 1..=255, 0, 1..=255, ..] => from_utf16(source, u16::from_be_bytes, report),
        _ => source.to_vec(),
    };
    if let Some(end) = text.iter().position(|&byte| byte == 0) {
        if text[end..].iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
            let message = "a zero byte ends the source here: the rest of the file is ignored";
            report.warn(end..end, message, "remove the zero byte");
        }
        text.truncate(end);
    }
    if !text.contains(&b'\n')
        && let Some(first) = text.iter().position(|&byte| byte == b'\r')
    {
        report.tolerate(first..first, "CR line endings", RESAVE);
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    text
}

fn from_utf16(source: &[u8], unit: fn([u8; 2]) -> u16, report: &mut Report) -> Vec<u8> {
    report.tolerate(0..0, "UTF-16", RESAVE);
    let (pairs, odd_byte) = source.as_chunks();
    let units: Vec<_> = pairs.iter().copied().map(unit).collect();
    let half_unit = if odd_byte.is_empty() { "" } else { "\u{fffd}" };
    (String::from_utf16_lossy(&units) + half_unit).into_bytes()
}
