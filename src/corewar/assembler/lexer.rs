//! Cuts a source into the reference's tokens. What the reference cannot cut becomes an
//! [`Kind::Invalid`] token, so that the rest of the file is still checked.

use std::ops::Range;

use super::diagnostic::Report;
use crate::corewar::operation::ArgumentKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Comma,
    NameDirective,
    CommentDirective,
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
    /// Whether lines end in CR LF, in which case those inside strings do too.
    pub has_crlf: bool,
}

/// Blanks that editors and web pages put in and that the reference refuses.
struct OddBlank {
    spellings: &'static [&'static [u8]],
    what: &'static str,
    hint: &'static str,
}

const ODD_BLANKS: [OddBlank; 4] = [
    OddBlank {
        spellings: &[b"\r"],
        what: "Windows (CRLF) line endings",
        hint: "save the file with LF line endings",
    },
    OddBlank {
        spellings: &[b"\xef\xbb\xbf"],
        what: "a byte-order mark",
        hint: "save the file as UTF-8 without one",
    },
    OddBlank {
        spellings: &[b"\xc2\xa0", b"\xa0", b"\xe2\x80\xaf"],
        what: "no-break spaces",
        hint: "replace each with a space",
    },
    OddBlank {
        spellings: &[b"\x0b", b"\x0c", b"\x1a"],
        what: "form feeds, vertical tabs or a Ctrl-Z",
        hint: "remove the control character",
    },
];

pub(super) fn tokenize(text: &[u8], report: &mut Report) -> Tokens {
    let mut tokens = Vec::new();
    let mut seen = [false; ODD_BLANKS.len()];
    let mut start = 0;
    while start < text.len() {
        let rest = &text[start..];
        let length = if matches!(rest[0], b' ' | b'\t') {
            1
        } else if matches!(rest[0], b'#' | b';') {
            run(rest, |byte| byte != b'\n')
        } else if let Some((kind, length)) = token(rest) {
            tokens.push(Token { kind, span: start..start + length });
            length
        } else if let Some((index, length)) = odd_blank(rest) {
            if !std::mem::replace(&mut seen[index], true) {
                let OddBlank { what, hint, .. } = ODD_BLANKS[index];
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
    Tokens { tokens, has_crlf: seen[0] }
}

fn odd_blank(rest: &[u8]) -> Option<(usize, usize)> {
    ODD_BLANKS.iter().enumerate().find_map(|(index, blank)| {
        let spelling = blank.spellings.iter().find(|spelling| rest.starts_with(spelling))?;
        Some((index, spelling.len()))
    })
}

/// The longest token at the start of `rest`, and its length.
fn token(rest: &[u8]) -> Option<(Kind, usize)> {
    use ArgumentKind::{Direct, Indirect, Register};
    let name =
        |from: usize| Some(from + run(&rest[from..], is_name_byte)).filter(|&end| end > from);
    let digits = |from: usize| {
        Some(from + run(&rest[from..], |byte| byte.is_ascii_digit())).filter(|&end| end > from)
    };
    Some(match rest {
        [b'\n', ..] => (Kind::Newline, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b'"', inside @ ..] => match inside.iter().position(|&byte| byte == b'"') {
            Some(length) => (Kind::String, length + 2),
            None => (Kind::UnclosedString, rest.len()),
        },
        [b'%', b':', ..] => (Kind::LabelReference(Direct), name(2)?),
        [b'%', b'-', ..] => (Kind::Number(Direct), digits(2)?),
        [b'%', ..] => (Kind::Number(Direct), digits(1)?),
        [b':', ..] => (Kind::LabelReference(Indirect), name(1)?),
        [b'-', ..] => (Kind::Number(Indirect), digits(1)?),
        _ if rest.starts_with(b".name") => (Kind::NameDirective, 5),
        _ if rest.starts_with(b".comment") => (Kind::CommentDirective, 8),
        _ => match name(0)? {
            end if rest.get(end) == Some(&b':') => (Kind::Label, end + 1),
            end if rest[0] == b'r' && end <= 3 && digits(1) == Some(end) => {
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
