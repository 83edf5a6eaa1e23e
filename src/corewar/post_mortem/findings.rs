//! Turns what was recorded about a player into sentences.

use super::recorder::{Cause, Event, Recorder, Series, Write};
use crate::corewar::program::{Line, Program};
use crate::corewar::vm::Battle;

/// What a [`Finding`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FindingKind {
    /// The other player's write that caused [`ForeignByte`](Self::ForeignByte).
    ForeignWrite,
    /// The first time that a process ran a byte which another player had loaded or written.
    ForeignByte,
    /// The `live`s that it ran for another player. The finding's place is that of the first.
    LivesGiven,
    /// The last of those, if it decided the battle.
    DecidingLive,
    /// Its processes that died of one cause. The finding's place is that of the last.
    Deaths,
}

/// Something that happened to a player.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Finding {
    /// What it is about.
    pub kind: FindingKind,
    /// In a sentence or two, which may quote names.
    pub text: String,
    /// The cycle in which it happened.
    pub cycle: u32,
    /// The address at which it happened.
    pub address: u16,
    /// The process that it happened to.
    pub process: u32,
    /// The line that was loaded at that address.
    pub line: Option<Line>,
    /// How many lives or deaths, or else 1.
    pub count: u64,
    /// The other player, if there is one.
    pub other: Option<u8>,
}

pub(super) fn of(
    player: u8,
    recorder: &Recorder,
    programs: &[Program],
    battle: &Battle,
) -> Vec<Finding> {
    let record = recorder.player(player);
    let mut writer = Writer { player, programs, battle, findings: Vec::new() };
    if let Some((run, write)) = record.foreign {
        writer.foreign_byte(run, write);
    }
    for (other, lives) in (0..).zip(record.lives).filter(|it| ![0, player].contains(&it.0)) {
        let Some(lives) = lives else { continue };
        writer.lives_given(other, lives);
        // The winner's last `live` is the last of the battle that names anybody.
        let all = (1..=programs.len() as u8)
            .filter_map(|it| recorder.player(it).lives[usize::from(other)]);
        let is_later = |it: Series| it.last.order() > lives.last.order();
        if battle.winner() == Some(other) && !all.into_iter().any(is_later) {
            let (place, name) = (writer.place(lives.last.address), writer.name(other));
            let text = format!("Its `live` at {place} won the battle for {name}.");
            writer.add(FindingKind::DecidingLive, text, lives.last, 1, Some(other));
        }
    }
    for (&cause, series) in &record.deaths {
        series.iter().for_each(|&series| writer.deaths(cause, series));
    }
    writer.findings.sort_by_key(|finding| finding.cycle);
    writer.findings
}

struct Writer<'a> {
    player: u8,
    programs: &'a [Program],
    battle: &'a Battle,
    findings: Vec<Finding>,
}

impl Writer<'_> {
    fn foreign_byte(&mut self, run: Event, Write { player: other, event: write }: Write) {
        let (place, name) = (self.place(run.address), self.name(other));
        let mut text = format!("Process {} ran the first foreign byte, at {place}: ", run.process);
        if write.cycle == 0 {
            text += &format!("it had come into the code of {name}.");
        } else {
            text += &format!("{name} wrote it in cycle {}.", write.cycle);
            let from = self.place(write.address);
            let text =
                format!("Process {} of {name} wrote over {place}, from {from}.", write.process);
            let overwritten = Event { address: run.address, ..write };
            self.add(FindingKind::ForeignWrite, text, overwritten, 1, Some(other));
        }
        self.add(FindingKind::ForeignByte, text, run, 1, Some(other));
    }

    fn lives_given(&mut self, other: u8, Series { count, first, last }: Series) {
        let (place, name) = (self.place(first.address), self.name(other));
        let text = match count {
            1 => format!("It ran 1 `live` for {name}, at {place}."),
            _ => format!(
                "It ran {count} `live`s for {name}, the first at {place} and the last in cycle {}.",
                last.cycle
            ),
        };
        self.add(FindingKind::LivesGiven, text, first, count, Some(other));
    }

    fn deaths(&mut self, cause: Cause, Series { count, first, last }: Series) {
        let (how, other) = match cause {
            Cause::Foreign(other) => (format!("on bytes of {}", self.name(other)), Some(other)),
            Cause::Empty => ("in empty memory".into(), None),
            Cause::Forking => ("in the middle of a fork".into(), None),
            Cause::OwnCode if count > 1 => {
                ("on their own bytes, with no `live` in time".into(), None)
            }
            Cause::OwnCode => ("on its own bytes, with no `live` in time".into(), None),
            Cause::End => ("at the end, when no time was left to live".into(), None),
        };
        let place = self.place(last.address);
        let text = match count {
            1 => format!("Process {} died {how}, at {place}.", last.process),
            _ if first.cycle == last.cycle => {
                format!("{count} processes died {how}; the oldest at {place}.")
            }
            _ => format!(
                "{count} processes died {how}, from cycle {} on; the last at {place}.",
                first.cycle
            ),
        };
        self.add(FindingKind::Deaths, text, last, count, other);
    }

    fn add(
        &mut self,
        kind: FindingKind,
        text: String,
        event: Event,
        count: u64,
        other: Option<u8>,
    ) {
        let Event { cycle, process, address } = event;
        let line = Line::at(address, self.programs, self.battle);
        self.findings.push(Finding { kind, text, cycle, address, process, line, count, other });
    }

    fn place(&self, address: u16) -> String {
        match Line::at(address, self.programs, self.battle) {
            Some(Line { player, line }) if player == self.player => {
                format!("{address:#06x} (its line {line})")
            }
            Some(Line { player, line }) => {
                format!("{address:#06x} (line {line} of player {player})")
            }
            None => format!("{address:#06x}"),
        }
    }

    fn name(&self, player: u8) -> String {
        let champion = &self.battle.champions()[usize::from(player - 1)];
        format!("player {player} ({})", champion.display_name())
    }
}
