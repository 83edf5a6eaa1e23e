//! What the programs say on standard error, and users' text made safe to show.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ratatui::crossterm::style::{Color, Stylize};

/// `text` on one line, with escapes and other controls spelt out so that no terminal obeys them.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character == '\t' {
            safe.push(' ');
        } else if character.is_control() || reorders_text {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// A message of several lines, each made [`printable`].
pub(crate) fn printable_lines(message: impl Display) -> String {
    message.to_string().split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Whether `stream` is a terminal whose user wants colour.
pub(crate) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|value| value != "dumb")
}

/// Prints `warning: ` and the message, each line of it made [`printable`].
pub(crate) fn warn(message: impl Display) {
    report("warning:", Color::Yellow, message);
}

/// Prints `error: ` and the message, each line of it made [`printable`].
pub(crate) fn report_error(message: impl Display) {
    report("error:", Color::Red, message);
}

fn report(label: &str, colour: Color, message: impl Display) {
    let is_coloured = wants_colour(&io::stderr());
    let label = if is_coloured { label.with(colour).bold() } else { label.stylize() };
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{label} {}", printable_lines(message));
}

/// A bar that counts up to `length`, with its message beside it. It is drawn on standard error,
/// only if that is a terminal, and goes away when dropped.
pub(crate) fn progress_bar(length: u64, message: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar:.cyan/dim} {percent:>3}% {msg}, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style.progress_chars("━╸─"))
        .with_message(message)
        .with_finish(ProgressFinish::AndClear)
}
