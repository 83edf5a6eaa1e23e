//! The battle on screen: its document, and the arena that is kept in line with it.

use serde::Serialize;

use super::breakpoints::Breakpoints;
use super::draft::ChampionFile;
use super::playback::Playback;
use super::player::{Player, SourceAnalysis};
use super::replay::Replay;
use super::setup::{BattleRules, Refusal, Setup};
use super::shelf::{Shelf, ShelfImport, ShelfSave};
use crate::corewar::{Champion, Dialect, Line, Program, Settings};

#[derive(Debug, Serialize, tsify::Tsify)]
pub struct BattleState {
    pub setup: Setup,
    /// Each player's id and analysis, by seat.
    pub players: Vec<(u32, SourceAnalysis)>,
    /// Changes with each edit of a source, a seat or a rule.
    pub battle: u32,
    pub dialect: Dialect,
    /// Says who is of which dialect, if they differ.
    pub mixture: Option<String>,
    /// Why the arena does not hold the sources as they read.
    pub fault: Option<String>,
    /// For each cell, the player who is loaded there.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub owners: Vec<u8>,
}

#[derive(Clone, Default)]
pub(super) struct Document {
    pub players: Vec<Player>,
    pub rules: BattleRules,
    pub replay_rules: Option<BattleRules>,
    pub stops: Breakpoints,
}

impl Document {
    pub fn new(Setup { players, variant, process_limit, replay_rules, stops }: Setup) -> Self {
        let players = players.into_iter().map(Player::new).collect();
        let rules = BattleRules { variant, process_limit };
        Self { players, rules, replay_rules, stops: stops.unwrap_or_default() }
    }
}

#[derive(Default)]
pub struct BattleEditor {
    pub(super) document: Document,
    pub(super) prepared: Option<Document>,
    pub(super) shelf: Shelf,
    playback: Option<Playback>,
    settings: Settings,
    /// Players and battles take their ids from one count.
    pub(super) last_id: u32,
    pub(super) revision: (u32, u32),
}

impl BattleEditor {
    pub fn state(&self) -> BattleState {
        let Document { players, rules, replay_rules, stops } = &self.document;
        let faulty = players.iter().position(Player::has_errors);
        let start = self.playback.as_ref().map(|it| &it.replay.archive.checkpoint(0).battle);
        BattleState {
            setup: Setup {
                players: players.iter().map(Player::seat).collect(),
                variant: rules.variant,
                process_limit: rules.process_limit,
                replay_rules: *replay_rules,
                stops: Some(stops.clone()),
            },
            players: players.iter().map(|it| (it.id, it.analysis.clone())).collect(),
            battle: self.playback.as_ref().map_or(0, |it| it.battle),
            dialect: self.dialect(),
            mixture: self.mixture(),
            fault: faulty.map(|it| format!("Player {} has errors", it + 1)).or(self.mixture()),
            owners: start.map_or(Vec::new(), |battle| battle.owners().to_vec()),
        }
    }

    /// How many documents have been shown, and how many edits made.
    pub fn revision(&self) -> (u32, u32) {
        self.revision
    }

    pub fn playback(&mut self) -> Result<&mut Playback, Refusal> {
        Ok(self.playback.as_mut().ok_or("the engine holds no battle")?)
    }

    /// The programs in the arena, and the rules that they fight under.
    pub fn matchup(&self) -> (&[Program], Settings) {
        (self.playback.as_ref().map_or(&[], |it| &it.replay.programs), self.settings)
    }

    /// A player's `.cor` file, or else its source.
    pub fn file(&self, player: u32, is_cor: bool) -> Result<Vec<u8>, Refusal> {
        let player = self.player(player)?;
        Ok(if is_cor { player.current()?.to_cor() } else { player.source_file() })
    }

    pub fn plan_shelf_save(&self, player: u32) -> Result<ShelfSave, Refusal> {
        Ok(self.shelf.save(self.player(player)?.champion()))
    }

    pub fn plan_shelf_import(&self, files: &[ChampionFile]) -> ShelfImport {
        self.shelf.import(files, self.dialect())
    }

    pub(super) fn player(&self, id: u32) -> Result<&Player, Refusal> {
        let player = self.document.players.iter().find(|it| it.id == id);
        Ok(player.ok_or("that player is no longer seated")?)
    }

    /// That of the first player who can fight.
    pub(super) fn dialect(&self) -> Dialect {
        let players = &self.document.players;
        let fighting = players.iter().find_map(|it| Some(it.fighter.as_ref()?.dialect));
        fighting.or(players.first().map(|it| it.analysis.dialect)).unwrap_or_default()
    }

    pub(super) fn mixture(&self) -> Option<String> {
        let players = (1..).zip(&self.document.players);
        let mut dialects =
            players.filter_map(|(seat, it)| Some((seat, it.fighter.as_ref()?.dialect)));
        let (first, one) = dialects.next()?;
        let (odd, other) = dialects.find(|&(_, other)| other != one)?;
        Some(format!(
            "The dialects are mixed: player {first} is in {one}'s, and player {odd} in {other}'s"
        ))
    }

    /// Loads the arena at a cycle. With none, it starts again only if the code or a rule differs.
    pub(super) fn reload(&mut self, cycle: Option<u32>) -> Result<(), Refusal> {
        let Document { players, rules, replay_rules, .. } = &self.document;
        let dialect = self.dialect();
        let settings = replay_rules.unwrap_or(*rules).settings(dialect);
        let empty_seat = |name: &str| Program::unsourced(Champion::new(name.as_bytes(), b"", &[]));
        let program = |player: &Player| match &player.fighter {
            Some(fighter) if fighter.dialect == dialect => Ok(fighter.program.clone()),
            Some(_) => empty_seat("(other dialect)"),
            None => empty_seat("(has errors)"),
        };
        let programs = players.iter().map(program).collect::<Result<Vec<_>, _>>()?;
        let pairs =
            || self.matchup().0.iter().zip(&programs).map(|(a, b)| (a.champion(), b.champion()));
        let is_same_game = (cycle, settings) == (None, self.settings)
            && pairs().all(|(old, new)| old.code() == new.code());
        let has_same_names = pairs().all(|(old, new)| old == new);
        (self.settings, self.last_id) = (settings, self.last_id + 1);
        match self.playback.as_mut().filter(|_| is_same_game) {
            // Only remarks and layout differ, so nothing needs to be played again.
            Some(old) if has_same_names => {
                (old.replay.programs, old.battle) = (programs, self.last_id)
            }
            old => {
                let cycle = cycle.or(old.map(|old| old.place())).unwrap_or(0);
                let replay = Replay::new(programs, settings)?;
                self.playback = Some(Playback::new(self.last_id, replay, cycle));
            }
        }
        Ok(())
    }

    pub(super) fn update_breakpoints(&mut self) -> Result<(), Refusal> {
        let lines = (1..).zip(&self.document.players).flat_map(|(player, it)| {
            it.fighter_break_lines().map(move |line| Line { player, line })
        });
        let breakpoints = Breakpoints { lines: lines.collect(), ..self.document.stops.clone() };
        self.playback()?.replay.set_breakpoints(&breakpoints);
        Ok(())
    }
}
