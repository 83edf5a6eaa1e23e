//! Pictures in two symbols, as people type them or programs print them: with or without
//! separators, a title and a size line.

use std::borrow::Cow;

use super::dblife;
use super::text::{
    below, data_lines, excerpt, filled_lines, has_only, is_comment, is_usual_row, lines, offset_in,
};

const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];
const PADDING: [char; 4] = [' ', '\t', '"', '\''];

/// A place in the text, and what is wrong there.
type Fault<'a> = (&'a str, String);

pub(super) fn is_alive(symbol: char) -> bool {
    matches!(symbol, 'O' | 'o' | '*' | '#' | 'X' | 'x' | '1' | '@' | '█' | '■' | '●')
}

fn is_dead(symbol: char) -> bool {
    matches!(symbol, '.' | '…' | '-' | '_' | '0' | '·' | '□' | '○')
}

/// Maps the symbols that may be mixed in one picture, such as `o`, `O` and `*`, to a single one.
fn class(symbol: char) -> char {
    match symbol {
        'o' | '*' => 'O',
        'x' => 'X',
        '…' => '.',
        _ => symbol,
    }
}

/// A row without the brackets, quotes and bars that a program puts around it.
fn bare(line: &str) -> &str {
    let is_open = |c| matches!(c, '[' | '{' | '(' | '"' | '\'' | '|');
    let line = line.trim_end_matches([' ', '\t', ',', ';', ']', '}', ')', '"', '\'', '|']);
    let start = line.trim_ascii_start();
    if start.starts_with(is_open) { start.trim_start_matches(is_open) } else { line }
}

/// The rest of a line from its first character that no row can hold.
fn stray(line: &str) -> Option<&str> {
    let fits = |c| is_dead(c) || is_alive(c) || SEPARATORS.contains(&c) || PADDING.contains(&c);
    let row = Some(bare(line)).filter(|row| !is_usual_row(row))?;
    row.find(|c| !fits(c)).map(|at| &row[at..])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Blank,
    Comment,
    Row,
    Text,
}

/// Facts about the whole text that decide whether an ambiguous line is a row.
#[derive(Clone, Copy)]
struct Classifier {
    /// If live cells are drawn with another symbol, `#` starts a comment.
    has_other_live_symbol: bool,
    /// If dead cells are dots or zeros, a line of dashes is an underline and not a row.
    has_dots_or_zeros: bool,
}

impl Classifier {
    fn of(text: &str) -> Self {
        let rows = filled_lines(text).filter(|it| !it.starts_with('!') && stray(it).is_none());
        let is_other =
            |row: &str| !row.starts_with('#') && row.contains(|c| c != '#' && is_alive(c));
        Self {
            has_other_live_symbol: rows.clone().any(is_other),
            has_dots_or_zeros: rows.clone().any(|row| row.contains(['.', '0'])),
        }
    }

    fn classify(self, line: &str) -> Line {
        let line = line.trim_ascii();
        let is_row = || stray(line).is_none();
        match line.bytes().next() {
            Some(b'!') => Line::Comment,
            Some(b'#') if !is_row() && is_comment(line) => Line::Comment,
            Some(b'#') if !is_row() => Line::Text,
            // A line that mixes `#` with another live symbol is taken as a row, so that it is reported as an error.
            Some(b'#') if self.has_other_live_symbol => {
                let inside = line.trim_matches('#');
                let is_mixed = inside.contains('#') && inside.contains(|c| c != '#' && is_alive(c));
                if is_mixed { Line::Row } else { Line::Comment }
            }
            _ if bare(line).is_empty() && !line.contains([',', ';', '|']) => Line::Blank,
            Some(b'-' | b'_')
                if self.has_dots_or_zeros && line.trim_matches(['-', '_']).is_empty() =>
            {
                Line::Text
            }
            _ if is_row() => Line::Row,
            _ => Line::Text,
        }
    }
}

/// A picture that has been found and checked.
pub(super) struct Picture<'a> {
    text: &'a str,
    classifier: Classifier,
    /// The rows, and any comments among them.
    body: &'a str,
    /// The line or lines of the size, and its numbers.
    pub(super) size: Option<(&'a str, [usize; 2])>,
    dead: Option<char>,
    alive: Option<char>,
    indent: usize,
    separator: Option<char>,
}

impl<'a> Picture<'a> {
    pub(super) fn find(text: &'a str) -> Result<Self, Fault<'a>> {
        let mut sized = size_lines(text)
            .into_iter()
            .filter_map(|(lines, numbers)| {
                let below = Self::find_in(below(text, &lines[lines.len() - 1..])).ok()?;
                Some((Self { text, size: Some((lines, numbers)), ..below }, numbers))
            })
            .collect::<Vec<_>>();
        let fitting = sized.iter().position(|(picture, numbers)| picture.fits(*numbers));
        match fitting.or_else(|| sized.iter().position(|it| it.0.has_size_unlike_rows())) {
            Some(index) => sized[index].0.check_outside().map(|()| sized.swap_remove(index).0),
            None => Self::find_in(text),
        }
    }

    /// Whether the size line cannot be a row. "10 10" could be one in 0s and 1s, unless the rows' spacing differs.
    fn has_size_unlike_rows(&self) -> bool {
        let size = self.size.map_or("", |it| it.0);
        let has_long_number = || size.split(|it: char| !it.is_ascii_digit()).any(|it| it.len() > 1);
        self.alive != Some('1')
            || match self.separator {
                None => self.dead == Some('0') && size.contains(' '),
                Some(_) => self.extent()[0] > 1 && has_long_number(),
            }
    }

    /// The first row of a picture in 0 and 1, if it reads as a size and is clearly shorter than the equal rows below.
    pub(super) fn doubtful_size(&self) -> Option<&'a str> {
        let first = self.rows().next().filter(|row| self.size.is_none() && size(row).is_some())?;
        let mut others = self.rows().skip(2).map(str::len);
        let length = others.next()?;
        (length > first.len() + 1 && others.all(|it| it == length)).then_some(first)
    }

    fn find_in(text: &'a str) -> Result<Self, Fault<'a>> {
        let classifier = Classifier::of(text);
        let Some(body) = find_body(text, classifier) else { return Err(no_rows(text)) };
        let (size, dead, alive, separator) = (None, None, None, None);
        let mut it = Self { text, classifier, body, size, dead, alive, indent: 0, separator };
        if it.is_comment_box() {
            return Err(no_rows(text));
        }
        it.take_symbols()?;
        it.take_separator()?;
        it.check_outside()?;
        // An empty universe is saved as one dot, but a row of dots or dashes is just punctuation.
        let is_empty_field = matches!(it.dead, Some('.' | '0'))
            && (it.rows().nth(1).is_some() || it.body.trim_ascii() == ".");
        if it.alive.is_none() && !is_empty_field {
            return Err((body, "there is no pattern: the text has no live cells".into()));
        }
        Ok(it)
    }

    /// Whether the supposed rows are only lines of `#` that frame a comment.
    fn is_comment_box(&self) -> bool {
        let mut rows = self.rows().map(str::trim_ascii).filter(|row| !row.is_empty());
        let first = self.body.trim_ascii_start().as_ptr();
        let has_text_below = self.comments().any(|it| it.starts_with('#') && it.as_ptr() > first);
        let has_text = self.comments().any(|it| it.starts_with('#'));
        let is_lone = self.rows().nth(1).is_none();
        rows.all(|row| {
            row == "#" || row.starts_with('#') && (has_text_below || has_text && is_lone)
        })
    }

    fn take_symbols(&mut self) -> Result<(), Fault<'a>> {
        let mut is_mixed = false;
        for row in self.rows() {
            if let [Some(dead @ ..='~'), Some(alive @ ..='~')] = [self.dead, self.alive]
                && has_only(row, [dead, dead, alive, alive].map(|symbol| symbol as u8))
            {
                continue;
            }
            for (at, symbol) in row.char_indices().filter(|&(_, c)| is_dead(c) || is_alive(c)) {
                let (known, kind) = match is_dead(symbol) {
                    true => (&mut self.dead, "dead"),
                    false => (&mut self.alive, "live"),
                };
                let known = *known.get_or_insert(symbol);
                if class(known) != class(symbol) {
                    let cause = format!(
                        "the text starts like plaintext, but {symbol:?} and {known:?} both stand \
                         for a {kind} cell; write dead cells as . and live ones as O"
                    );
                    return Err((&row[at..], cause));
                }
                is_mixed |= known != symbol;
            }
        }
        if is_mixed && self.dead.is_none() && !self.rows().any(|row| row.contains(' ')) {
            let cause = "every symbol here stands for a live cell; write dead cells as .";
            return Err((self.body, cause.into()));
        }
        Ok(())
    }

    fn take_separator(&mut self) -> Result<(), Fault<'a>> {
        let filled = self.rows().filter(|row| !row.is_empty());
        let indents = filled.map(|row| row.len() - row.trim_ascii_start().len());
        self.indent = indents.min().unwrap_or(0);
        // If dead cells have their own symbol, blanks can only be separators.
        let blank = if self.dead.is_some() { ' ' } else { '\t' };
        let is_used = |&separator: &char| self.rows().any(|row| row.contains(separator));
        let punctuation = SEPARATORS[..3].iter().copied().find(is_used);
        let separator = punctuation.unwrap_or(blank);
        let mut cells = self.rows().flat_map(|row| fields(row, separator));
        match cells.find(|cell| cell.chars().nth(1).is_some() || *cell == "…") {
            None => self.separator = Some(separator),
            Some(cell) if punctuation.is_some() => {
                let cause = format!("one cell goes between separators, not {}", excerpt(cell));
                return Err((cell, cause));
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Refuses a mistyped row, which must not be skipped as if it were a title.
    fn check_outside(&self) -> Result<(), Fault<'a>> {
        let is_own =
            |c: char| [self.dead, self.alive].iter().flatten().any(|&s| class(s) == class(c));
        let is_title = |line: &str| {
            let own = line.chars().filter(|&c| is_own(c)).count();
            let first_word = line.split([' ', '\t', ',', ';']).next().unwrap_or(line);
            let is_words = line.contains(|c: char| c.is_alphanumeric() && !is_own(c))
                && 2 * own < line.chars().filter(|c| !c.is_whitespace()).count()
                && !(first_word.chars().all(is_own)
                    && own > 1
                    && !line.contains(char::is_lowercase))
                && !(first_word.len() > 1 && first_word.chars().all(is_own));
            let is_frame = line.chars().all(|c| "+-=_~| ".contains(c) || ('─'..='╿').contains(&c));
            let cells = fields(line, self.separator.unwrap_or('\n')).filter(|it| !it.is_empty());
            let votes = cells.map(|cell| if cell.chars().all(is_own) { 1 } else { -1 });
            let is_mostly_cells = votes.sum::<i64>() >= i64::from(self.separator == Some(' '));
            (is_words || is_frame)
                && !is_mostly_cells
                && !line.contains('$')
                && !dblife::is_own_line(line)
        };
        let mut text = self.skipped().filter(|line| self.classifier.classify(line) == Line::Text);
        let Some(line) = text.find(|line| !is_title(line)) else { return Ok(()) };
        let at = stray(line).unwrap_or(line);
        Err(not_belonging("plaintext", at))
    }

    /// The lines from the first row to the last, without comments or indentation. A blank line is an empty row.
    pub(super) fn rows(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (classifier, indent) = (self.classifier, self.indent);
        // A table of 0s and 1s writes its empty rows as zeros, so there a blank line is not a row.
        let is_table = self.separator.is_some() && self.dead == Some('0');
        let is_row = move |line: &&str| match line.trim_ascii() {
            "" => !is_table,
            line => !is_comment(line) || classifier.classify(line) == Line::Row,
        };
        lines(self.body).filter(is_row).map(move |row| bare(row).get(indent..).unwrap_or(""))
    }

    /// A row without its separators.
    pub(super) fn cells(&self, row: &'a str) -> Cow<'a, str> {
        let Some(separator) = self.separator else { return row.into() };
        fields(row, separator).map(|cell| cell.chars().next().unwrap_or('.')).collect()
    }

    /// The first row in which it is unclear whether blanks are cells.
    pub(super) fn unclear_row(&self) -> Option<&'a str> {
        let is_spaced = |row: &str| row.chars().skip(1).step_by(2).all(|c| c == ' ');
        let is_unclear = self.dead.is_some() || self.rows().all(is_spaced);
        let mut rows = self.rows().filter(|_| self.separator.is_none());
        rows.find(|row| row.contains('\t') || is_unclear && row.contains(' '))
    }

    /// The width and the height.
    pub(super) fn extent(&self) -> [usize; 2] {
        let width = |row| self.cells(row).chars().map(width_of).sum::<usize>();
        [self.rows().map(width).max().unwrap_or(0), self.rows().count()]
    }

    /// Whether the numbers give the size, in either order.
    pub(super) fn fits(&self, [a, b]: [usize; 2]) -> bool {
        [[a, b], [b, a]].contains(&self.extent())
    }

    /// Whether this is more likely a list of coordinates with a mistake in it.
    pub(super) fn may_be_pairs(&self) -> bool {
        let has_pair = || self.rows().any(|row| row.split([' ', '\t', ',']).count() == 2);
        self.alive.is_none_or(|it| it == '1') && self.skipped().next().is_some() && has_pair()
    }

    pub(super) fn comments(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let classifier = self.classifier;
        filled_lines(self.text).filter(move |line| classifier.classify(line) == Line::Comment)
    }

    /// The lines above and below the picture that are neither comments nor its size.
    pub(super) fn skipped(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (above, rest) = self.text.split_at(offset_in(self.text, self.body));
        let (classifier, size) =
            (self.classifier, self.size.map(|it| it.0.as_bytes().as_ptr_range()));
        filled_lines(above).chain(filled_lines(&rest[self.body.len()..])).filter(move |line| {
            let is_decoration = line.bytes().all(|byte| byte == b'#');
            matches!(classifier.classify(line), Line::Row | Line::Text)
                && !size.as_ref().is_some_and(|size| size.contains(&line.as_ptr()))
                && !is_decoration
        })
    }
}

/// How many cells a character stands for. A word processor turns three dots into one character.
pub(super) fn width_of(symbol: char) -> usize {
    match symbol {
        '…' => 3,
        '\t' => 0,
        _ => 1,
    }
}

fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let is_blank = separator == ' ';
    let cells = row.split(move |c| c == separator || is_blank && c == '\t');
    cells.map(|cell| cell.trim_matches(PADDING)).filter(move |it| !(is_blank && it.is_empty()))
}

/// The numbers of a line such as `20 10`, `20x10` or `20`.
fn size(line: &str) -> Option<[usize; 2]> {
    let words = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse().ok().filter(|_| !word.starts_with('0')));
    let first = numbers.next()??;
    let second = numbers.next().unwrap_or(Some(first))?;
    numbers.next().is_none().then_some([first, second])
}

/// Candidates for a size above the rows, with their numbers: two lines of one number each, or the first line alone.
fn size_lines(text: &str) -> Vec<(&str, [usize; 2])> {
    let mut lines =
        data_lines(text).skip_while(|line| stray(line).is_some() && size(line).is_none());
    let Some((first, numbers)) = lines.next().and_then(|line| Some((line, size(line)?))) else {
        return Vec::new();
    };
    let lone = |line: &str| {
        size(line).filter(|_| line.trim_end_matches([',', ';']).parse::<usize>().is_ok())
    };
    let both = lines.next().and_then(|second| {
        let lines = &text[offset_in(text, first)..offset_in(text, second) + second.len()];
        Some((lines, [lone(first)?[0], lone(second)?[0]]))
    });
    both.into_iter().chain([(first, numbers)]).collect()
}

/// The first run of consecutive rows. A single row among lines of prose does not count as a picture.
fn find_body(text: &str, classifier: Classifier) -> Option<&str> {
    let (mut start, mut end, mut rows, mut has_text) = (0, 0, 0, false);
    let mut ahead = lines(text);
    while let Some(line) = ahead.next() {
        let next = offset_in(text, ahead.rest());
        match classifier.classify(line) {
            Line::Text if rows > 1 => break,
            Line::Text => (start, rows, has_text) = (next, 0, true),
            Line::Row if rows == 0 && is_comment_frame(text, line, classifier) => start = next,
            Line::Row => (end, rows) = (offset_in(text, line) + line.len(), rows + 1),
            Line::Comment if rows == 0 => start = next,
            Line::Blank if rows == 0 && has_text => start = next,
            Line::Comment | Line::Blank => {}
        }
    }
    (rows > usize::from(has_text)).then(|| &text[start..end])
}

/// Whether a line of `#`s frames a comment, judging by the rows below it, which all have another length.
fn is_comment_frame(text: &str, line: &str, classifier: Classifier) -> bool {
    let is_frame = |line: &str| line.trim_ascii().bytes().all(|byte| byte == b'#');
    let all = || filled_lines(text).take(100).map(|line| (line, classifier.classify(line)));
    let rows = || all().filter(|&(line, kind)| kind == Line::Row && !is_frame(line));
    is_frame(line)
        && all().any(|(line, kind)| kind == Line::Comment && line.starts_with('#'))
        && rows().next().is_some_and(|(first, _)| {
            first.contains(is_dead)
                && first.len() != line.trim_ascii().len()
                && rows().nth(1).is_some()
                && rows().all(|(row, _)| row.len() == first.len())
        })
}

fn no_rows(text: &str) -> Fault<'_> {
    let Some(first) = data_lines(text).next() else {
        return (text, "there is no pattern: the text has only comments".into());
    };
    let at = data_lines(text).find_map(stray).filter(|_| stray(first).is_none()).unwrap_or(first);
    if at.as_ptr() != first.as_ptr() {
        return not_belonging("plaintext", at);
    }
    let formats = "RLE, a picture, coordinates, Life 1.05, macrocell, MCell or apgcode";
    (at, format!("{} does not start a pattern in any known format ({formats})", excerpt(at)))
}

/// The fault of a text that is in this format up to `at`.
pub(super) fn not_belonging<'a>(format: &str, at: &'a str) -> Fault<'a> {
    (at, format!("the text starts like {format}, but {} does not belong in it", excerpt(at)))
}
