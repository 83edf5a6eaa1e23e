//! Splits a source into the same tokens as the reference assembler. Text that it rejects becomes a [`Kind::Invalid`]
//! token, so that the rest of the file is still checked.

use std::ops::Range;

use super::diagnostic::Report;
use super::text;
use crate::corewar::operation::ArgumentKind;
use crate::corewar::rules::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Comma,
    NameDirective,
    /// `.comment` or `.description`, and the dialect that has it.
    CommentDirective(Dialect),
    String,
    UnclosedString,
    Label,
    Number(ArgumentKind),
    LabelReference(ArgumentKind),
    Word,
    Newline,
    Invalid,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

pub(super) struct Tokens {
    pub tokens: Vec<Token>,
    pub remarks: Vec<Range<usize>>,
    /// Whether lines end in CR LF, in which case those inside strings do too.
    pub has_crlf: bool,
}

/// The kinds of whitespace that editors and web pages insert, and that the reference assembler refuses: each one's
/// spellings, its name and a hint.
const ODD_BLANKS: [(&[&str], &str, &str); 4] = [
    (&["\r"], "Windows (CRLF) line endings", "save the file with LF line endings"),
    (&["\u{feff}"], "a byte-order mark", "save the file as UTF-8 without one"),
    (&["\u{a0}", "\u{202f}"], "no-break spaces", "replace each with a space"),
    (
        &["\x0b", "\x0c", "\x1a"],
        "form feeds, vertical tabs or a Ctrl-Z",
        "remove the control character",
    ),
];

/// The dialect of a source's `.comment` or `.description`, whichever comes first.
pub(super) fn find_dialect(text: &[u8]) -> Dialect {
    let Tokens { tokens, .. } = tokenize(text, Dialect::Ecole42, &mut Report::new(false));
    let dialect = |token: &Token| match token.kind {
        Kind::CommentDirective(dialect) => Some(dialect),
        _ => None,
    };
    tokens.iter().find_map(dialect).unwrap_or_default()
}

pub(super) fn tokenize(text: &[u8], dialect: Dialect, report: &mut Report) -> Tokens {
    let is_01edu = dialect == Dialect::ZeroOneEdu;
    let (blanks, remark_starts): (&[u8], &[u8]) =
        if is_01edu { (b" \t\r\x0b\x0c", b"#") } else { (b" \t", b"#;") };
    let (mut tokens, mut remarks) = (Vec::new(), Vec::new());
    let mut seen = [false; ODD_BLANKS.len()];
    let mut has_bad_remark = false;
    let mut start = 0;
    while start < text.len() {
        let rest = &text[start..];
        let length = if blanks.contains(&rest[0]) {
            1
        } else if remark_starts.contains(&rest[0]) {
            let length = run(rest, |byte| byte != b'\n');
            remarks.push(start..start + length);
            if is_01edu && str::from_utf8(&rest[..length]).is_err() && !has_bad_remark {
                let what = "a remark that is not valid UTF-8";
                report.tolerate(start..start, what, text::SAVE_AS_UTF8);
                has_bad_remark = true;
            }
            // One warning is enough, since remarks are not part of the `.cor` file.
            has_bad_remark =
                has_bad_remark || text::check(text, start..start + length, "remark", report);
            length
        } else if let Some((kind, length)) = token(rest, is_01edu) {
            tokens.push(Token { kind, span: start..start + length });
            length
        } else if let Some((index, length)) = odd_blank(rest) {
            if !std::mem::replace(&mut seen[index], true) {
                let (_, what, hint) = ODD_BLANKS[index];
                report.tolerate(start..start + length, what, hint);
            }
            length
        } else {
            let length = 1 + run(&rest[1..], |byte| !b" \t\r\n,#;\"".contains(&byte));
            tokens.push(Token { kind: Kind::Invalid, span: start..start + length });
            length
        };
        start += length;
    }
    Tokens { tokens, remarks, has_crlf: seen[0] }
}

fn odd_blank(rest: &[u8]) -> Option<(usize, usize)> {
    ODD_BLANKS.iter().enumerate().find_map(|(index, (spellings, ..))| {
        let spelling = spellings.iter().find(|spelling| rest.starts_with(spelling.as_bytes()))?;
        Some((index, spelling.len()))
    })
}

/// The longest token at the start of `rest`, and its length.
fn token(rest: &[u8], is_01edu: bool) -> Option<(Kind, usize)> {
    use ArgumentKind::{Direct, Indirect, Register};
    let name =
        |from: usize| Some(from + run(&rest[from..], is_name_byte)).filter(|&end| end > from);
    let digits = |from: usize| {
        Some(from + run(&rest[from..], |byte| byte.is_ascii_digit())).filter(|&end| end > from)
    };
    Some(match rest {
        [b'\n', ..] => (Kind::Newline, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b'"', inside @ ..] => {
            let length = run(inside, |byte| byte != b'"' && !(is_01edu && byte == b'\n'));
            match inside.get(length) {
                Some(b'"') => (Kind::String, length + 2),
                _ => (Kind::UnclosedString, length + 1),
            }
        }
        [b'%', b'+', ..] if is_01edu => (Kind::Number(Direct), digits(2)?),
        [b'r', b'+' | b'-', ..] if is_01edu => (Kind::Number(Register), digits(2)?),
        [b'+', ..] if is_01edu => (Kind::Number(Indirect), digits(1)?),
        [b'%', b':', ..] => (Kind::LabelReference(Direct), name(2)?),
        [b'%', b'-', ..] => (Kind::Number(Direct), digits(2)?),
        [b'%', ..] => (Kind::Number(Direct), digits(1)?),
        [b':', ..] => (Kind::LabelReference(Indirect), name(1)?),
        [b'-', ..] => (Kind::Number(Indirect), digits(1)?),
        _ if rest.starts_with(b".name") => (Kind::NameDirective, 5),
        _ if rest.starts_with(b".comment") => (Kind::CommentDirective(Dialect::Ecole42), 8),
        _ if rest.starts_with(b".description") => (Kind::CommentDirective(Dialect::ZeroOneEdu), 12),
        _ => match name(0)? {
            end if rest.get(end) == Some(&b':') => (Kind::Label, end + 1),
            end if rest[0] == b'r' && (end <= 3 || is_01edu) && digits(1) == Some(end) => {
                (Kind::Number(Register), end)
            }
            end if digits(0) == Some(end) => (Kind::Number(Indirect), end),
            end => (Kind::Word, end),
        },
    })
}

fn is_name_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_')
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| belongs(byte)).count()
}
