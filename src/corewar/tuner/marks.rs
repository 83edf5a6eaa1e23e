//! The remarks that mark numbers to tune: `tune LOW..HIGH`, perhaps with `step N`.
//!
//! On a line with several numbers, ranges separated by commas go to them in order, and `_` skips
//! one. A lone range goes to the one number that is within it.

use std::ops::Range;

use crate::corewar::assembler::{Assembly, Diagnostic, SourceLine};
use crate::corewar::vm::BattleError;

const MAX_MARKS: usize = 64;

/// Why a champion cannot be tuned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// The first error of its source.
    #[error(transparent)]
    Source(#[from] Diagnostic),
    /// It cannot fight these opponents.
    #[error(transparent)]
    Battle(#[from] BattleError),
    /// The remark on this line is wrong, in this way.
    #[error("line {0}: {1}")]
    Mark(usize, String),
    /// Nothing is marked.
    #[error("no number is marked: put a remark such as `# tune 1..511` after an instruction")]
    NoMarks,
}

/// A number to tune.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Mark {
    /// From 1.
    pub line: usize,
    /// As the source has it.
    pub value: i32,
    /// The least value to try.
    pub low: i32,
    /// The greatest.
    pub high: i32,
    /// The values tried are `low` and every `step` from there.
    pub step: u32,
    /// Its sign and digits in the source.
    #[serde(skip)]
    pub(super) digits: Range<usize>,
    /// Its bytes in the code.
    #[serde(skip)]
    pub(super) bytes: Range<usize>,
}

/// The marked numbers of a source that has no errors, in source order.
pub fn find_marks(assembly: &Assembly) -> Result<Vec<Mark>, TuneError> {
    let mut marks = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for remark in &assembly.remarks {
        line += memchr::memchr_iter(b'\n', &assembly.text[counted..remark.start]).count();
        counted = remark.start;
        let text = String::from_utf8_lossy(&assembly.text[remark.clone()]).to_lowercase();
        let Some(list) = after_keyword(&text) else { continue };
        let found = assembly.lines.binary_search_by_key(&line, |it| it.line);
        let numbers = found.map_or(Vec::new(), |index| numbers(assembly, &assembly.lines[index]));
        marks.extend(assign(list, numbers).map_err(|cause| TuneError::Mark(line, cause))?);
        if marks.len() > MAX_MARKS {
            return Err(TuneError::Mark(line, format!("more than {MAX_MARKS} numbers are marked")));
        }
    }
    Ok(marks)
}

/// The text after the word `tune`, if it looks like a list of ranges. An ordinary remark may use the word too.
fn after_keyword(remark: &str) -> Option<&str> {
    remark.match_indices("tune").find_map(|(start, word)| {
        let rest = remark[start + word.len()..].trim_start_matches(':').trim_start();
        let is_word = !remark[..start].ends_with(char::is_alphanumeric);
        let has_range = rest.contains("..") || remark[1..start].trim().is_empty();
        let starts_list = rest.starts_with(|it: char| it.is_ascii_digit() || "-+_".contains(it));
        (is_word && has_range && starts_list).then_some(rest)
    })
}

/// A line's arguments that are neither registers nor labels, as marks with no range yet.
fn numbers(assembly: &Assembly, line: &SourceLine) -> Vec<Mark> {
    let mut numbers = Vec::new();
    for operand in &line.operands {
        let written = &assembly.text[operand.span.clone()];
        if written[0] != b'r' && !written.contains(&b':') {
            let digits = operand.span.start + usize::from(written[0] == b'%')..operand.span.end;
            let (line, value, bytes) = (line.line, operand.value, operand.bytes.clone());
            numbers.push(Mark { line, value, low: value, high: value, step: 1, digits, bytes });
        }
    }
    numbers
}

fn assign(list: &str, mut numbers: Vec<Mark>) -> Result<Vec<Mark>, String> {
    let is_item = |item: &&str| item.trim() == "_" || item.contains("..");
    let items =
        list.split(',').enumerate().take_while(|(index, item)| *index == 0 || is_item(item));
    let ranges: Vec<_> =
        items.map(|(_, item)| parse_range(item.trim())).collect::<Result<_, _>>()?;
    let count = numbers.len();
    if count == 0 {
        return Err("`tune` needs a number on its own line, and not a register or a label".into());
    }
    if let [Some((low, high, _))] = ranges[..]
        && count > 1
    {
        numbers.retain(|number| (low..=high).contains(&number.value));
    }
    if numbers.len() != ranges.len() {
        return Err(format!(
            "the line has {count} number{}: give `tune` a range or `_` for each, as in `tune _, 1..511`",
            if count == 1 { "" } else { "s" }
        ));
    }
    let marks = numbers.into_iter().zip(ranges).filter_map(|(number, range)| {
        let (low, high, step) = range?;
        let fits =
            number.bytes.len() == 4 || (i32::from(i16::MIN) <= low && high <= i32::from(u16::MAX));
        let overflow = || format!("{low}..{high} overflows the 2 bytes of this argument");
        Some(fits.then_some(Mark { low, high, step, ..number }).ok_or_else(overflow))
    });
    marks.collect()
}

/// The ends and the step, or nothing for `_`. Words may follow.
fn parse_range(item: &str) -> Result<Option<(i32, i32, u32)>, String> {
    let parse = || {
        let (low, rest) = item.split_once("..")?;
        let mut words = rest.trim_start_matches('=').split_whitespace();
        let number =
            |word: &str| word.trim().trim_end_matches([';', ':', '.', ')']).parse::<i32>().ok();
        let (low, high) = (number(low)?, number(words.next()?)?);
        let step = if words.next() == Some("step") { number(words.next()?)? } else { 1 };
        (low <= high && step > 0).then_some((low, high, step as u32))
    };
    match item.split_whitespace().next() {
        Some("_") => Ok(None),
        _ => parse().map(Some).ok_or_else(|| {
            "write a range from low to high, as in `tune 1..511` or `tune -500..500 step 4`".into()
        }),
    }
}
