//! The commands that add cells: `RLE`, `RECIPE`, `PASTE`, `PASTET`, `PASTEDELTA` and `PASTEMODE`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::paste::{Paste, TRANSFORMS};
use super::{MAX_LISTED_TIMES, MAX_PASTES, Parser, is_command};
use crate::life::geometry::{Point, Transform};
use crate::life::script::cells::Cells;
use crate::life::script::words::{Words, whole};
use crate::life::universe::{Times, TruthTable};

/// The paste modes' names, indexed by their truth tables.
const MODES: [&str; 16] = [
    "ZERO", "AND", "0010", "X", "DIFF", "Y", "XOR", "OR", "NOR", "XNOR", "NOTY", "1011", "NOTX",
    "1101", "NAND", "ONE",
];

fn truth_table(word: &str) -> Option<TruthTable> {
    let name = match word {
        "COPY" => "X",
        "NOT" => "NOTX",
        _ => word,
    };
    let named = MODES.iter().position(|&it| it == name).map(|number| number as u8);
    let numbered = u8::from_str_radix(word, if word.len() == 4 { 2 } else { 10 }).ok();
    named.or(numbered).filter(|&it| it < 16).map(TruthTable)
}

/// The settings that apply to the next `PASTE`.
pub(super) struct PasteSettings {
    named: FxHashMap<String, Cells>,
    /// Whether a later `RLE` of a name replaces the first.
    redefines: bool,
    recipes: FxHashMap<String, Vec<u64>>,
    /// `None` after a mode that cannot be read, so that pastes are skipped and not made wrongly.
    mode: Option<TruthTable>,
    /// Likewise `None` after times that cannot be read.
    times: Option<Times>,
    drift: (i64, i64),
    /// How many more listed times the script may have. The limit is needed since a few words can repeat a long recipe.
    room: usize,
}

impl PasteSettings {
    pub fn new(redefines: bool) -> Self {
        Self {
            named: FxHashMap::default(),
            redefines,
            recipes: FxHashMap::default(),
            mode: Some(TruthTable::OR),
            times: Some(Times::once(0)),
            drift: (0, 0),
            room: MAX_LISTED_TIMES,
        }
    }
}

fn is_rle(word: &str) -> bool {
    let body = word.strip_suffix('!').unwrap_or(word);
    let is_lower = |byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$');
    let is_upper = |byte| matches!(byte, b'0'..=b'9' | b'.' | b'A'..=b'X' | b'p'..=b'y' | b'$');
    // A word of capitals with no digit or punctuation is a command.
    let has_mark = word.bytes().any(|byte| !byte.is_ascii_alphabetic());
    (body.bytes().all(is_lower) || (body.bytes().all(is_upper) && has_mark))
        && word.bytes().any(|byte| !byte.is_ascii_digit() && byte != b'.')
}

/// Whether words that passed [`is_rle`] make a body. An undefined name such as `p30` has the right characters too.
fn is_well_formed(body: &str) -> bool {
    let mut after_prefixes = body.split(|tag| matches!(tag, 'p'..='y')).skip(1);
    let mut counts = body.split(|tag: char| !tag.is_ascii_digit());
    !body.is_empty()
        && after_prefixes.all(|rest| rest.starts_with(|tag: char| tag.is_ascii_uppercase()))
        && !counts.any(|count| count.parse() == Ok(0u8))
}

/// Splits `glider[2]` into a name and a number of generations.
fn split_generations(word: &str) -> Option<(&str, Option<u32>)> {
    match word.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
        Some((name, count)) => Some((name, Some(count.parse().ok()?))),
        None => Some((word, None)),
    }
}

/// An optional place, and an optional transformation.
fn placement(words: &mut Words) -> (Point, Transform) {
    let place = (words.value(whole).unwrap_or_default(), words.value(whole).unwrap_or_default());
    let named = words.value(|word| TRANSFORMS.iter().find(|it| it.0 == word));
    (place, named.map_or(Transform::IDENTITY, |it| it.1))
}

impl Parser {
    /// A name from `RLE`, or RLE in one or more words.
    fn cells(&mut self) -> Option<Cells> {
        let (words, named) = (&mut self.parsed.words, &self.paste.named);
        let lookup = |word: &str| {
            let (name, count) = split_generations(word)?;
            Some((named.get(name)?.clone(), count))
        };
        let (mut cells, generations) = words.value(lookup).or_else(|| {
            let (mut body, mut generations) = (String::new(), None);
            let piece = |word: &str| {
                split_generations(word).filter(|it| is_rle(it.0)).map(|it| (it.0.to_owned(), it.1))
            };
            while !body.ends_with('!') && generations.is_none() {
                let Some((text, count)) = words.value(piece) else { break };
                body.push_str(&text);
                generations = count;
            }
            is_well_formed(&body)
                .then(|| (Cells { body: body.into(), ..Cells::default() }, generations))
        })?;
        cells.generations += u64::from(generations.unwrap_or(0));
        Some(cells)
    }

    fn paste(&mut self, start: usize) -> Option<()> {
        let cells = self.cells()?;
        let Self { parsed, paste: settings, .. } = self;
        let text = parsed.words.text(start + 1..parsed.words.position()).into();
        let (place, transform) = placement(&mut parsed.words);
        let (mode, mut times) = settings.mode.zip(settings.times.clone())?;
        if let Times::Every { drift, .. } = &mut times {
            *drift = settings.drift;
        }
        let command = start..start;
        let mut pastes =
            vec![Paste { command, text, cells, transform, place, mode, written_mode: mode, times }];
        let axis = parsed.words.value(|word| ["XT", "YT"].into_iter().find(|&it| it == word));
        while let Some(last) =
            pastes.last().filter(|_| axis.is_some() && pastes.len() <= MAX_PASTES)
        {
            let Some(distance) = parsed.words.value(whole::<crate::life::BigInt>) else { break };
            let time = last.times.first().checked_add(parsed.words.value(whole)?)?;
            let mut next = Paste { times: Times::once(time), ..last.clone() };
            *(if axis == Some("XT") { &mut next.place.0 } else { &mut next.place.1 }) += distance;
            pastes.push(next);
            if let Some(Times::Listed { first, .. } | Times::Every { first, .. }) =
                &mut settings.times
            {
                *first = time;
            }
        }
        if axis.is_some() && pastes.len() == 1 {
            return None;
        }
        let command = start..parsed.words.position();
        parsed.salvo_commands.extend(axis.map(|_| command.clone()));
        let listed = pastes.len() + pastes[0].times.listed().size_hint().1.unwrap_or(0);
        parsed.is_too_long |=
            listed > settings.room || parsed.pastes.len() + pastes.len() > MAX_PASTES;
        if !parsed.is_too_long {
            settings.room -= listed;
            parsed
                .pastes
                .extend(pastes.into_iter().map(|it| Paste { command: command.clone(), ..it }));
        }
        Some(())
    }

    /// What follows `PASTET`.
    fn times(&mut self) -> Option<Times> {
        let (words, settings) = (&mut self.parsed.words, &mut self.paste);
        if words.has("EVERY") {
            let period = words.value(whole).filter(|&period| period > 0)?;
            let (first, last) = (words.value(whole).unwrap_or(0), words.value(whole));
            return Some(Times::Every { first, period, last, drift: (0, 0) });
        }
        let (first, mut later) = (words.value(whole::<u64>)?, Vec::<u64>::new());
        loop {
            let gap = words.value(whole::<u64>);
            let recipe = || words.value(|name| settings.recipes.get(name)).map(Vec::as_slice);
            let Some(gaps) = gap.as_ref().map(std::slice::from_ref).or_else(recipe) else {
                return Some(Times::Listed { first, later: Arc::from(later) });
            };
            self.parsed.is_too_long |= gaps.len() > settings.room;
            settings.room = settings.room.saturating_sub(gaps.len());
            // A gap of 0 repeats a time, which still gets only one paste.
            for gap in gaps.iter().filter(|&&gap| gap > 0).take_while(|_| !self.parsed.is_too_long)
            {
                later.push(later.last().unwrap_or(&0).checked_add(*gap)?);
            }
        }
    }

    /// Gives `None` for a command that is unknown or malformed. `start` is the index of its first word.
    pub(super) fn paste_command(&mut self, command: &str, start: usize) -> Option<()> {
        let (words, settings) = (&mut self.parsed.words, &mut self.paste);
        let mut name = || words.value(|word| Some(word.to_owned()));
        match command {
            "PASTE" => self.paste(start)?,
            "RLE" => {
                let (name, cells) = (name()?, self.cells()?);
                let (offset, transform) = placement(&mut self.parsed.words);
                if self.paste.redefines || !self.paste.named.contains_key(&name) {
                    self.paste.named.insert(name, cells.placed(transform, offset));
                }
            }
            "RECIPE" => {
                let name = name()?;
                let gaps = std::iter::from_fn(|| words.value(whole)).collect();
                settings.recipes.entry(name).or_insert(gaps);
                self.parsed.salvo_commands.push(start..words.position());
            }
            "PASTEMODE" => {
                settings.mode = words.value(truth_table);
                settings.mode?;
            }
            "PASTET" => {
                self.paste.times = self.times();
                self.paste.times.as_ref()?;
                // A word that is neither a gap nor a command is most likely a misspelt recipe.
                let words = &mut self.parsed.words;
                let stray = words.position();
                while words.value(|word| (!is_command(word)).then_some(())).is_some() {}
                self.parsed.timing_commands.push(start..words.position());
                if stray < words.position() {
                    let word = words.text(stray..stray + 1);
                    self.ignore(format!("PASTET {word}"));
                }
            }
            "PASTEDELTA" => {
                settings.drift = (words.value(whole)?, words.value(whole)?);
                self.parsed.timing_commands.push(start..words.position());
            }
            _ => return None,
        }
        Some(())
    }
}
