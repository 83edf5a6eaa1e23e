//! A rule file, and its sections.

use std::fmt::Display;

/// Some ten million transitions, and 300 times the largest file that comes with Golly.
pub(super) const MAX_RULE_FILE_BYTES: usize = 256 << 20;

/// The text of a `.rule` file, or of a `@RULE` block in a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFile {
    /// The file's name, for messages. It may be empty.
    pub source: String,
    /// The number in that file of the text's first line, from 1.
    pub first_line: usize,
    /// The text, from its `@RULE` line on.
    pub text: String,
}

impl RuleFile {
    /// Each `@RULE` block in a text whose first line has this number.
    pub fn split(source: &str, first_line: usize, text: &str) -> Vec<Self> {
        let mut files: Vec<Self> = Vec::new();
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (first_line, line) in (first_line..).zip(lines) {
            if heading(line).is_some_and(|word| word.eq_ignore_ascii_case("RULE")) {
                files.push(Self { source: source.to_owned(), first_line, text: String::new() });
            }
            if let Some(file) = files.last_mut() {
                file.text.extend([line, "\n"]);
            }
        }
        files
    }

    /// A rule can be called by the name of its `.rule` file, whatever its `@RULE` line says. So if none of a file's
    /// `blocks` has that name, this adds a copy of the first under that name.
    pub(crate) fn answer_to(file_name: &str, blocks: &mut Vec<Self>) {
        let path = std::path::Path::new(file_name);
        let is_rule_file = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rule"));
        let stem = path.file_stem().and_then(|it| it.to_str());
        let name = stem.filter(|it| is_rule_file && !it.contains(char::is_whitespace));
        let is_taken = |name: &&str| blocks.iter().any(|it| it.is_named(name));
        if let Some((name, first)) = name.filter(|it| !is_taken(it)).zip(blocks.first()) {
            let sections = first.text.split_once('\n').map_or("", |it| it.1);
            blocks.push(Self { text: format!("@RULE {name}\n{sections}"), ..first.clone() });
        }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    /// The name on its `@RULE` line.
    pub fn name(&self) -> Option<&str> {
        self.section(&["RULE"])?.text.lines().next()?.split_whitespace().nth(1)
    }

    /// The first section that has one of these headings.
    pub(super) fn section(&self, words: &[&'static str]) -> Option<Section<'_>> {
        let mut start = 0;
        let lines = (self.first_line..).zip(self.text.split_inclusive('\n'));
        let mut headings = lines.filter_map(|(number, line)| {
            start += line.len();
            Some((number, start - line.len(), heading(line)?))
        });
        let (line, start, word) = headings.find_map(|(line, start, heading)| {
            Some((line, start, *words.iter().find(|word| word.eq_ignore_ascii_case(heading))?))
        })?;
        let end = headings.next().map_or(self.text.len(), |(_, start, _)| start);
        Some(Section { file: self, word, line, text: &self.text[start..end] })
    }
}

fn heading(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('@')?.split(char::is_whitespace).next()
}

#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    pub file: &'a RuleFile,
    pub word: &'static str,
    /// The heading's line number.
    pub line: usize,
    /// With the heading.
    pub text: &'a str,
}

impl<'a> Section<'a> {
    /// The lines after the heading that are not blank, trimmed, with their numbers.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = (self.line..).zip(self.text.lines().map(str::trim));
        lines.skip(1).filter(|(_, line)| !line.is_empty())
    }

    /// The same, without `#` comments.
    pub fn statements(self) -> impl Iterator<Item = (usize, &'a str)> {
        let code = |line: &'a str| line.split_once('#').map_or(line, |(code, _)| code.trim_end());
        self.lines()
            .map(move |(number, line)| (number, code(line)))
            .filter(|(_, line)| !line.is_empty())
    }

    /// A message that names a line of the file.
    pub fn error(self, line: usize, cause: impl Display) -> String {
        match self.file.source.as_str() {
            "" => format!("line {line}: {cause}"),
            source => format!("{source}, line {line}: {cause}"),
        }
    }
}

/// A word from a file as a message shows it: short, and with control characters spelt out.
pub(super) fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}

/// Reads a number of states.
pub(super) fn parse_states(text: &str) -> Result<u16, String> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| format!("a rule has from 2 to 256 states, not {}", quoted(text)))
}
