//! Guesses at what the author meant.

use super::text::SAVE_AS_UTF8;
use crate::corewar::rules::Dialect;

pub(super) const NUMBERS: &str =
    "a number is decimal digits, with an optional minus and no arithmetic";
const REGISTERS: &str = "the registers are r1 to r16";

/// A hint for text that is not a valid token. `word` starts after the blank or comma before that text.
pub(super) fn for_invalid(word: &[u8], dialect: Dialect) -> &'static str {
    let word = String::from_utf8_lossy(word);
    match word.chars().next() {
        _ if word.contains(char::REPLACEMENT_CHARACTER) => SAVE_AS_UTF8,
        _ if word.starts_with(".extend") || word.starts_with(".code") => {
            "this source is written for Epitech's Corewar, a third game: only École 42's and \
             01-edu's are played here"
        }
        _ if dialect == Dialect::ZeroOneEdu && word.contains([';', '/']) => {
            "in 01-edu's dialect a remark starts with `#`"
        }
        Some('.') if dialect == Dialect::ZeroOneEdu => {
            "the only directives are `.name` and `.description`, in lower case"
        }
        Some('.') => "the only directives are `.name` and `.comment`, in lower case",
        Some('\'' | '“' | '”' | '‘' | '«') => "a string goes between straight double quotes",
        _ if word.contains("//") || word.contains("/*") => "a remark starts with `#` or `;`",
        _ if word.contains("0x") || word.contains("0X") => NUMBERS,
        _ if word.chars().any(|character| character.is_ascii_uppercase()) => {
            "operations, registers and labels are written in lower case"
        }
        _ if word.ends_with(':') => {
            "a label is made of a to z, 0 to 9 and _, and touches its colon: `loop:`, `%:loop`"
        }
        _ if word == "%" => "a direct is `%` and then, with no space, a number or `:label`",
        _ if word.contains(['%', '+', '-', '*', '/', '.', '(']) => NUMBERS,
        _ => "outside strings and remarks, a source has only a to z, 0 to 9 and _ - % : ,",
    }
}

/// A hint for a bare word where an argument should be.
pub(super) fn for_word_as_argument(word: &[u8]) -> String {
    match word {
        [b'r'] | [b'r', b'0'..=b'9', ..] => REGISTERS.into(),
        [b'0'..=b'9', ..] => NUMBERS.into(),
        _ if word.len() > 40 => {
            "a label is used as `%:label` (direct) or `:label` (indirect)".into()
        }
        _ => {
            let word = String::from_utf8_lossy(word);
            format!("a label is used as `%:{word}` (direct) or `:{word}` (indirect)")
        }
    }
}

/// A hint for a token that follows an argument without a comma.
pub(super) fn for_missing_comma(next: &[u8], touches: bool, dialect: Dialect) -> &'static str {
    match next {
        _ if dialect.operation_named(next).is_some() => {
            "each instruction goes on a line of its own"
        }
        [b'-' | b'x' | b'b', ..] if touches => NUMBERS,
        _ => "arguments are separated by commas",
    }
}

pub(super) fn for_unknown_operation(word: &[u8], dialect: Dialect) -> String {
    if matches!(word, b"aff" | b"nop") {
        return "École 42's dialect has `aff`, where 01-edu's has `nop`".into();
    }
    let names = dialect.operations().iter().map(|operation| operation.name.as_bytes());
    let glued = names.clone().rev().find(|name| {
        matches!(word.strip_prefix(*name), Some([b'0'..=b'9', ..] | [b'r', b'0'..=b'9', ..]))
    });
    if let Some(name) = glued {
        return format!("put a space between `{}` and its argument", String::from_utf8_lossy(name));
    }
    did_you_mean(word, names).unwrap_or_else(|| {
        let names: Vec<_> = dialect.operations().iter().map(|operation| operation.name).collect();
        format!("a label ends with a colon; the operations are {}", names.join(", "))
    })
}

/// Suggests the candidate closest to `word`, if it is close enough to be a typo.
pub(super) fn did_you_mean<'a>(
    word: &[u8],
    candidates: impl Iterator<Item = &'a [u8]>,
) -> Option<String> {
    // These limits keep the time linear even if a source has very long labels, or very many.
    const MAX_LENGTH: usize = 32;
    const MAX_CANDIDATES: usize = 300;
    if word.len() > MAX_LENGTH {
        return None;
    }
    let tolerance = word.len().div_ceil(3).min(3);
    let word = String::from_utf8_lossy(word);
    let shared = |other: &str| word.chars().filter(|&letter| other.contains(letter)).count();
    let (distance, _, closest) = (candidates.take(MAX_CANDIDATES))
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(String::from_utf8_lossy)
        .map(|name| (strsim::osa_distance(&word, &name), usize::MAX - shared(&name), name))
        .min()?;
    (distance <= tolerance).then(|| format!("did you mean `{closest}`?"))
}
