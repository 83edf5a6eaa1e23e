//! Edits a script's text. Whatever need not change stays as its author wrote it.

use rustc_hash::FxHashMap;
use std::fmt::Write;

use num_traits::ToPrimitive;

use super::parser::{Figure, Parsed, Paste, TRANSFORMS};
use super::words::Span;
use crate::life::geometry::{Point, Transform};
use crate::life::universe::Times;
use crate::life::{BigInt, BigUint};

/// The origins of a script's coordinates. In RLE on a bounded grid, pastes and annotations have different ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    pub pastes: Point,
    pub annotations: Point,
}

impl Origins {
    pub fn both(origin: Point) -> Self {
        Self { pastes: origin.clone(), annotations: origin }
    }

    /// The position of `cell` relative to each origin.
    pub(super) fn distance_to(&self, cell: &Point) -> Self {
        let [pastes, annotations] =
            [&self.pastes, &self.annotations].map(|(x, y)| (&cell.0 - x, &cell.1 - y));
        Self { pastes, annotations }
    }
}

/// New texts for some of a script's words.
pub(super) struct Edits<'a> {
    parsed: &'a Parsed,
    /// By the word's index.
    texts: FxHashMap<usize, String>,
}

impl<'a> Edits<'a> {
    pub fn new(parsed: &'a Parsed) -> Self {
        Self { parsed, texts: FxHashMap::default() }
    }

    fn replace(&mut self, span: &Span, mut text: String) {
        self.texts.extend(span.clone().map(|index| (index, std::mem::take(&mut text))));
    }

    pub fn remove(&mut self, spans: &[Span]) {
        spans.iter().for_each(|span| self.replace(span, String::new()));
    }

    /// Takes out the soup and the offset.
    pub fn remove_start(&mut self) {
        self.remove(&self.parsed.start.commands);
    }

    /// Turns every place, moves it by `shift`, and subtracts `elapsed` from every time but those of `pastes`.
    pub fn recount(
        &mut self,
        turn: Transform,
        shift: &Origins,
        elapsed: &BigUint,
        pastes: Vec<Paste>,
    ) {
        let pastes: Vec<_> = pastes.into_iter().map(|it| it.moved(turn, &shift.pastes)).collect();
        self.replace_pastes(&pastes);
        self.recount_view(turn, &shift.annotations, elapsed);
    }

    /// The same for the camera, the playback and the annotations.
    pub fn recount_view(&mut self, turn: Transform, shift: &Point, elapsed: &BigUint) {
        let float = |number: &BigInt| number.to_f64().unwrap_or(f64::MAX);
        let (shift, elapsed) = ((float(&shift.0), float(&shift.1)), float(&elapsed.clone().into()));
        let track = self.parsed.script.track.unwrap_or_default();
        for (span, figure) in &self.parsed.figures {
            let text = match *figure {
                Figure::Place { at, velocity, since, follows_camera } => {
                    let (moving, carried) =
                        ((elapsed - since).max(0.0), if follows_camera { elapsed } else { 0.0 });
                    let x = at.0 + velocity.0 * moving + track.0 * carried;
                    let y = at.1 + velocity.1 * moving + track.1 * carried;
                    let (x, y) = turn.apply((x, y));
                    let moved = (x + shift.0, y + shift.1);
                    // Rounding avoids floating-point noise, so that 0.1 + 2 - 2 is still written as 0.1.
                    let [x, y] = [moved.0, moved.1]
                        .map(|it| if it.abs() < 1e9 { (it * 1e6).round() / 1e6 + 0.0 } else { it });
                    (moved != at && x.is_finite() && y.is_finite()).then(|| format!("{x} {y}"))
                }
                Figure::Velocity(velocity) => {
                    let (x, y) = turn.apply(velocity);
                    ((x, y) != velocity).then(|| format!("{} {}", x + 0.0, y + 0.0))
                }
                _ if elapsed == 0.0 => None,
                Figure::Event(time) if time > elapsed => Some((time - elapsed).to_string()),
                Figure::Event(_) => Some("OFF".into()),
                Figure::Start(time) => Some((time - elapsed).max(0.0).to_string()),
                Figure::Waypoint(time) if time > elapsed => Some(format!("T {}", time - elapsed)),
                Figure::Pause(time) if time >= elapsed => None,
                // A waypoint that has been passed still sets the camera, so it becomes a pause of no length.
                Figure::Waypoint(_) | Figure::Pause(_) => Some("PAUSE 0".into()),
                // Times cannot be negative, so an annotation that is over is written as having faded out at time 0.
                Figure::Showing(_, last, _) if last < elapsed => Some("0 0 1".into()),
                Figure::Showing(first, last, fade) => {
                    Some(format!("{} {} {fade}", (first - elapsed).max(0.0), last - elapsed))
                }
            };
            text.into_iter().for_each(|text| self.replace(span, text));
        }
    }

    /// Writes `pastes` in place of the script's own, each where its command stood, unless they are the same.
    pub fn replace_pastes(&mut self, pastes: &[Paste]) {
        if pastes == self.parsed.pastes {
            return;
        }
        self.remove(&self.parsed.timing_commands);
        for command in self.parsed.pastes.chunk_by(|a, b| a.command == b.command) {
            self.replace(&command[0].command, String::new());
        }
        let mut writer =
            PasteWriter { text: String::new(), times: Some(Times::once(0)), drift: (0, 0) };
        for command in pastes.chunk_by(|a, b| a.command == b.command) {
            writer.write(command);
            let text = std::mem::take(&mut writer.text);
            self.replace(&command[0].command, text.trim_start().to_owned());
        }
    }

    /// Applies the edits to `comments`, which must be those that were parsed.
    pub fn apply(self, comments: &mut [String]) {
        let mut indices = Vec::from_iter(self.texts.keys().copied());
        indices.sort_by_cached_key(|&index| index as u64);
        let edit = |index: usize| (self.parsed.words.get(index), &self.texts[&index]);
        let edits: Vec<_> = indices.into_iter().map(edit).collect();
        for edits in edits.chunk_by(|a, b| a.0.line == b.0.line) {
            let old = std::mem::take(&mut comments[edits[0].0.line]);
            let (mut new, mut kept_from) = (String::new(), 0);
            for (word, text) in edits {
                new.extend([&old[kept_from..word.range.start], text]);
                let is_blank_spare = text.is_empty() && old[word.range.end..].starts_with(' ');
                kept_from = word.range.end + usize::from(is_blank_spare);
            }
            comments[edits[0].0.line] = (new + &old[kept_from..]).trim_end().to_owned();
        }
    }
}

/// Writes `PASTE` commands, each after any settings that differ from the previous one's.
struct PasteWriter {
    text: String,
    /// The times that are in effect, or `None` after a salvo, which changes them.
    times: Option<Times>,
    drift: (i64, i64),
}

impl PasteWriter {
    fn write(&mut self, pastes: &[Paste]) {
        // The `XT` or `YT` that the last paste came under, and that paste.
        let (mut salvo, mut last) = (None, None::<&Paste>);
        for paste in pastes {
            let step = last.and_then(|last| paste.in_salvo_after(last));
            if let Some((axis, distance, delay)) = step
                && salvo.is_none_or(|it| it == axis)
            {
                if salvo.replace(axis).is_none() {
                    _ = write!(self.text, " {axis}");
                }
                _ = write!(self.text, " {distance} {delay}");
                self.times = None;
            } else {
                salvo = None;
                self.write_command(paste);
            }
            last = Some(paste).filter(|it| it.mode == it.written_mode);
        }
    }

    fn write_command(&mut self, paste: &Paste) {
        let text = &mut self.text;
        if let Times::Every { drift, .. } = paste.times
            && std::mem::replace(&mut self.drift, drift) != drift
        {
            _ = write!(text, " PASTEDELTA {} {}", drift.0, drift.1);
        }
        let before = self.times.replace(paste.times.clone());
        match &paste.times {
            times if before.as_ref() == Some(times) => {}
            Times::Every { first, period, last, .. } => {
                // LifeViewer would keep the gaps of the previous `PASTET` list, so an empty list is written first.
                if !matches!(before, Some(Times::Every { .. }))
                    && before.is_none_or(|it| it.listed().nth(1).is_some())
                {
                    text.push_str(" PASTET 0");
                }
                _ = write!(text, " PASTET EVERY {period} {first}");
                last.iter().for_each(|last| _ = write!(text, " {last}"));
            }
            times => {
                text.push_str(" PASTET");
                times.listed().fold(0, |last, time| {
                    _ = write!(text, " {}", time - last);
                    time
                });
            }
        }
        let has_own_mode = paste.mode != paste.written_mode;
        if has_own_mode {
            _ = write!(text, " PASTEMODE {:04b}", paste.mode.0);
        }
        _ = write!(text, " PASTE {} {} {}", paste.text, paste.place.0, paste.place.1);
        let named =
            TRANSFORMS.iter().find(|it| it.1 == paste.transform && it.1 != Transform::IDENTITY);
        named.iter().for_each(|(name, _)| _ = write!(text, " {name}"));
        if has_own_mode {
            _ = write!(text, " PASTEMODE {:04b}", paste.written_mode.0);
        }
    }
}
