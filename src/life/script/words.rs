//! The words of the scripts in some comments. A script lies between the words `[[` and `]]`, and may span lines.

use lexical_parse_float::FromLexical;
use std::ops::Range;
use std::str::FromStr;

/// Longer numbers reach beyond any universe, and take long to read.
const MAX_DIGITS: usize = 400;

/// A word, or a text in quotes.
pub(super) struct Word {
    /// Without its quotes.
    pub text: String,
    pub is_quoted: bool,
    /// The comment that it starts in, and where.
    pub line: usize,
    pub range: Range<usize>,
}

/// The indices of some consecutive words.
pub(super) type Span = Range<usize>;

/// Reads the words in turn.
#[derive(Default)]
pub(super) struct Words {
    all: Vec<Word>,
    position: usize,
}

fn split(comment: &str) -> impl Iterator<Item = Range<usize>> {
    let start = |word: &str| word.as_ptr().addr() - comment.as_ptr().addr();
    comment.split_ascii_whitespace().map(move |word| start(word)..start(word) + word.len())
}

impl Words {
    pub fn of(comments: &[String]) -> Self {
        let (mut words, mut is_open, mut is_in_quotes) = (Vec::<Word>::new(), false, false);
        for (line, comment) in comments.iter().enumerate() {
            for range in split(comment) {
                let word = &comment[range.clone()];
                if word == "]]" || !is_open {
                    (is_open, is_in_quotes) = (word == "[[", false);
                    continue;
                }
                let opened = word.strip_prefix('"').filter(|_| !is_in_quotes);
                let rest = opened.unwrap_or(word);
                let is_quoted = is_in_quotes || opened.is_some();
                let closed = rest.strip_suffix('"').filter(|it| is_quoted && !it.ends_with('\\'));
                let text = closed.unwrap_or(rest).replace("\\n", "\n").replace("\\\"", "\"");
                match words.last_mut().filter(|_| is_in_quotes) {
                    Some(last) => last.text.extend([" ", &text]),
                    None => words.push(Word { text, is_quoted, line, range }),
                }
                is_in_quotes = is_quoted && closed.is_none();
            }
        }
        Self { all: words, position: 0 }
    }

    /// The index of the next word.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn get(&self, index: usize) -> &Word {
        &self.all[index]
    }

    /// Some words with blanks between them.
    pub fn text(&self, span: Span) -> String {
        self.all[span].iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ")
    }

    pub fn is_finished(&self) -> bool {
        self.position == self.all.len()
    }

    fn take<T>(&mut self, is_quoted: bool, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value =
            read(&self.all.get(self.position).filter(|it| it.is_quoted == is_quoted)?.text)?;
        self.position += 1;
        Some(value)
    }

    /// Takes the next word, if it is not in quotes and `read` accepts it.
    pub fn value<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.take(false, read)
    }

    pub fn number(&mut self) -> Option<f64> {
        self.value(number)
    }

    pub fn pair(&mut self) -> Option<(f64, f64)> {
        self.number().zip(self.number())
    }

    /// Takes the next word if it is this one.
    pub fn has(&mut self, keyword: &str) -> bool {
        self.value(|word| (word == keyword).then_some(())).is_some()
    }

    pub fn quoted(&mut self) -> Option<String> {
        self.take(true, |text| Some(text.to_owned()))
    }
}

/// A whole number, which may be written as `12.0`.
pub(super) fn whole<T: FromStr>(word: &str) -> Option<T> {
    let (digits, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_whole = fraction.bytes().all(|byte| byte == b'0') && !digits.contains('_');
    (is_whole && digits.len() <= MAX_DIGITS).then(|| digits.parse().ok())?
}

/// A decimal, or a fraction such as `-1/3`.
pub(super) fn number(word: &str) -> Option<f64> {
    let (top, bottom) = word.split_once('/').unwrap_or((word, "1"));
    let is_plain = word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'/'));
    // The standard library's parser would add 10 kB of tables to the page's first download.
    let [top, bottom] = [top, bottom].map(|number| f64::from_lexical(number.as_bytes()).ok());
    let value = top? / bottom?;
    Some(value).filter(|value| is_plain && value.is_finite())
}
