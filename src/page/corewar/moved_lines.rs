//! Where the lines of a source are after an edit, so that breakpoints stay on their instructions.

use std::collections::HashMap;

/// A line without its label and its remark.
pub(super) fn instruction_of(line: &str) -> &str {
    let code = line.split(['#', ';']).next().unwrap_or_default();
    let is_label =
        |word: &str| word.trim_start().chars().all(|it| it.is_alphanumeric() || it == '_');
    code.split_once(':').filter(|(word, _)| is_label(word)).map_or(code, |(_, rest)| rest).trim()
}

/// Returns a function from a line of `before` to its line in `after`, unless it was deleted. Lines
/// count from 1.
pub(super) fn line_mover<'a>(before: &'a str, after: &'a str) -> impl Fn(u32) -> Option<u32> + 'a {
    let [old, new] = [before, after].map(|text| text.split('\n').collect::<Vec<_>>());
    // The two texts differ only between `start` and their ends.
    let start = old.iter().zip(&new).take_while(|(one, other)| one == other).count();
    let tails = old[start..].iter().rev().zip(new[start..].iter().rev());
    let same_tail = tails.take_while(|(one, other)| one == other).count();
    let (old_end, new_end) = (old.len() - same_tail, new.len() - same_tail);
    let mut rewritten: HashMap<_, Vec<_>> = HashMap::new();
    for (index, line) in new.iter().enumerate().take(new_end).skip(start) {
        rewritten.entry(instruction_of(line)).or_default().push(index);
    }
    rewritten.remove("");

    move |line| {
        let index = (line as usize).checked_sub(1)?;
        let instruction = instruction_of(old.get(index)?);
        let moved = if index < start {
            index
        } else if index >= old_end {
            index - old_end + new_end
        } else if let Some(copies) = rewritten.get(instruction) {
            *copies.iter().min_by_key(|copy| copy.abs_diff(index))?
        } else if old_end == new_end || (old_end == start + 1 && new_end > start) {
            // The line was edited where it stands.
            index
        } else {
            return None;
        };
        Some(moved as u32 + 1)
    }
}
