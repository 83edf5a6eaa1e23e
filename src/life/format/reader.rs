//! The part of reading that is the same in every format: messages, notes, the rule and the grid.

use std::fmt::Display;
use std::str::FromStr;

use num_bigint::BigUint;

use super::canvas::{self, Draft, Setting};
use super::text::{after, coordinate, directive, excerpt, is_integer, lines, offset_in};
use super::{Format, Loaded, Overrides, ReadError, Warning, script};
use crate::life::{Grid, Metadata, Rule};

/// A line of comment takes far more memory than file, so their number needs a limit of its own.
const MAX_COMMENTS: usize = 100_000;
/// Reading a decimal number takes time quadratic in its length.
const MAX_DIGITS: usize = 100_000;

/// Gathers what a file says besides its cells. Every `at` is a slice of the text being read.
pub(super) struct Reader<'a> {
    text: &'a str,
    overrides: &'a Overrides,
    warnings: Vec<(&'a str, String)>,
    name: Option<&'a str>,
    author: Option<&'a str>,
    comments: Vec<&'a str>,
    generation: Option<&'a str>,
    /// Where the grid is stated, if it is.
    grid_place: &'a str,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str, overrides: &'a Overrides) -> Self {
        Self {
            text,
            overrides,
            warnings: Vec::new(),
            name: None,
            author: None,
            comments: Vec::new(),
            generation: None,
            grid_place: text,
        }
    }

    pub(super) fn error(&self, at: &str, cause: impl Display) -> ReadError {
        let before = &self.text[..offset_in(self.text, at)];
        let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let place = (lines(&before[..start]).count() + 1, before[start..].chars().count() + 1);
        ReadError { line_and_column: Some(place), cause: cause.to_string() }
    }

    pub(super) fn warn(&mut self, at: &'a str, message: impl Display) {
        self.warnings.push((at, message.to_string()));
    }

    /// The integer `text`, which places a cell.
    pub(super) fn coordinate(&self, text: &str) -> Result<i64, ReadError> {
        let cause = || format!("{} is beyond the limit of ±10^18 for a coordinate", excerpt(text));
        coordinate(text).ok_or_else(|| self.error(text, cause()))
    }

    /// The integer `text`, of almost any size.
    pub(super) fn big_number<N: FromStr>(&self, text: &str, what: &str) -> Result<N, ReadError> {
        if text.len() > MAX_DIGITS {
            return Err(self.error(text, format_args!("{what} has more than 100,000 digits")));
        }
        let number = is_integer(text).then(|| text.parse().ok()).flatten();
        number.ok_or_else(|| self.error(text, format_args!("{} is not {what}", excerpt(text))))
    }

    pub(super) fn has_name(&self) -> bool {
        self.name.is_some()
    }

    pub(super) fn set_generation(&mut self, digits: &'a str) {
        self.generation = Some(digits);
    }

    pub(super) fn comment(&mut self, text: &'a str) {
        if self.comments.len() <= MAX_COMMENTS {
            self.comments.push(text.trim_ascii_end());
        }
    }

    /// Takes a `#` line as the name, the author or a comment.
    pub(super) fn note(&mut self, line: &'a str) {
        match directive(line) {
            (Some(b'n' | b'o'), text) if text.trim_ascii().is_empty() => {}
            (Some(b'n'), text) if self.name.is_none() => self.name = Some(text.trim_ascii()),
            (Some(b'o'), text) if self.author.is_none() => self.author = Some(text.trim_ascii()),
            (None | Some(b'c' | b'd' | b'n' | b'o'), text) => self.comment(text),
            _ => self.comment(&line[1..]),
        }
    }

    /// Takes a comment in a format where `Name:` and `Author:` are only conventions.
    pub(super) fn labelled_comment(&mut self, text: &'a str) {
        let value = |label| after(label, text.trim_ascii()).map(str::trim_ascii);
        let filled = |value: &&str| !value.is_empty();
        match (value("name:"), value("author:")) {
            (name @ Some(_), _) if self.name.is_none() => self.name = name.filter(filled),
            (_, author @ Some(_)) if self.author.is_none() => self.author = author.filter(filled),
            _ => self.comment(text),
        }
    }

    /// What to read the cells under, given the rule that the file states.
    pub(super) fn setting(&mut self, stated: Option<&'a str>) -> Result<Setting, ReadError> {
        let wanted = self.overrides.rule.clone().map(|rule| rule.with_grid(None));
        let (rule, annotation) = match stated.map(|text| (text, Rule::parse_annotated(text))) {
            None => (wanted.unwrap_or_default(), None),
            Some((_, Ok(parsed))) => parsed,
            Some((text, Err(error))) => {
                let wanted = wanted.ok_or_else(|| self.error(text, error))?;
                let grid = text.split_once(':').map(|(_, grid)| format!("Life:{grid}"));
                let grid = grid.and_then(|rule| rule.parse::<Rule>().ok()?.grid());
                (wanted.with_grid(grid), None)
            }
        };
        self.grid_place = stated.unwrap_or(self.grid_place);
        let grid = self.overrides.grid.unwrap_or(rule.grid());
        Ok(Setting { rule: rule.with_grid(None), annotation, grid })
    }

    /// The grid to use when the file states `grid` apart from its rule.
    pub(super) fn sized(&mut self, at: &'a str, grid: Grid) -> Option<Grid> {
        self.grid_place = at;
        self.overrides.grid.unwrap_or(Some(grid))
    }

    pub(super) fn overrides(&self) -> &Overrides {
        self.overrides
    }

    pub(super) fn finish(mut self, draft: Draft, format: Format) -> Result<Loaded, ReadError> {
        let Draft { mut universe, grid } = draft;
        let rule = self.overrides.rule.as_ref().unwrap_or(universe.rule()).clone();
        if rule.states() < universe.rule().states() {
            let message = format!("states that {rule} does not have were dropped");
            self.warn(self.grid_place, message);
        }
        if let Some(grid) = grid.filter(|&grid| !canvas::is_inside(&universe, grid)) {
            if self.overrides.wraps {
                universe = canvas::wrapped_onto(universe, grid)?;
            } else {
                self.warn(self.grid_place, format_args!("cells outside :{grid} were dropped"));
            }
        }
        universe.set_rule(rule.with_grid(grid))?;
        if let Some(digits) = self.generation {
            universe.set_generation(self.big_number::<BigUint>(digits, "a generation number")?);
        }
        *universe.metadata_mut() = self.take_metadata();
        Ok(Loaded { universe, format, warnings: self.numbered_warnings() })
    }

    fn take_metadata(&mut self) -> Metadata {
        let mut comments = std::mem::take(&mut self.comments);
        if let Some(&excess) = comments.get(MAX_COMMENTS) {
            self.warn(excess, "only the first 100,000 lines of comment were kept");
            comments.truncate(MAX_COMMENTS);
        }
        if let Some(paste) = script::find_paste(&comments) {
            self.warn(paste, "the cells that this LifeViewer script adds with PASTE were left out");
        }
        Metadata {
            name: self.name.map(str::to_owned),
            author: self.author.map(str::to_owned),
            comments: comments.into_iter().map(str::to_owned).collect(),
        }
    }

    fn numbered_warnings(mut self) -> Vec<Warning> {
        self.warnings.sort_by_key(|(at, _)| at.as_ptr());
        let (mut ahead, mut line) = (lines(self.text), 0);
        let number = |(at, message): (&str, String)| {
            while ahead.rest().as_ptr() <= at.as_ptr() && ahead.next().is_some() {
                line += 1;
            }
            Warning { line: Some(line.max(1)), message }
        };
        self.warnings.into_iter().map(number).collect()
    }
}
