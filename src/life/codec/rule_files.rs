//! Rule files that are embedded in a pattern's text.

use std::io::{self, Write};

use super::text::{filled_lines, lines, offset_in};
use crate::life::{Rule, RuleFile};

/// The prefix of each line of a rule file, in formats where Golly would refuse those lines unless they are comments.
const COMMENT_MARK: &str = "#@";

pub(super) fn is_start(trimmed_line: &str) -> bool {
    trimmed_line.strip_prefix("@RULE").is_some_and(|rest| rest.starts_with([' ', '\t']))
}

/// The text before the first `@RULE` line.
pub(crate) fn before(text: &str) -> &str {
    let found = memchr::memmem::find(text.as_bytes(), b"@RULE");
    let start = found.and_then(|_| filled_lines(text).find(|line| is_start(line)));
    &text[..start.map_or(text.len(), |line| offset_in(text, line))]
}

/// The rule files in `part`, which is a slice of `text`.
pub(crate) fn blocks(text: &str, part: &str) -> Vec<RuleFile> {
    match &part[before(part).len()..] {
        "" => Vec::new(),
        rules => RuleFile::split("", lines(&text[..=offset_in(text, rules)]).count(), rules),
    }
}

/// The line of a rule file that a `#` line holds, if it holds one.
pub(super) fn uncommented(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(COMMENT_MARK)?;
    rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
}

/// Writes the rule's file as `#` lines, unless the rule is built in.
pub(super) fn write_commented(out: &mut impl Write, rule: &Rule) -> io::Result<()> {
    lines(rule.file().unwrap_or("")).try_for_each(|line| writeln!(out, "{COMMENT_MARK} {line}"))
}
