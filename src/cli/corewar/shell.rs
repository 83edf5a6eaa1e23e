//! Formatting command lines that the user can paste into a shell.

use std::ffi::OsStr;
use std::path::Path;

use crate::cli::terminal::printable;

/// Joins the words with shell quoting, and escapes control characters.
pub(super) fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let quote = |word: String| {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_./=".contains(it);
        let quoted =
            shlex::try_quote(&word).ok().filter(|_| word.is_empty() || !word.chars().all(is_plain));
        quoted.map_or(word.clone(), Into::into)
    };
    let words = words.into_iter().map(|word| quote(printable(&word.as_ref().to_string_lossy())));
    words.collect::<Vec<_>>().join(" ")
}

/// A file's name as an argument that no program takes for a flag.
pub(super) fn file_word(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.len() > 1 && name.starts_with('-') { format!("./{name}") } else { name.into_owned() }
}
