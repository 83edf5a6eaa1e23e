//! The battle on screen, and every change that the user can make to it.

use serde::{Deserialize, Serialize};

use super::breakpoints::{Breakpoint, Breakpoints};
use super::draft::{ChampionFile, for_editor, is_log};
use super::library::{BUILT_IN, NamedChampion, Shelf, ShelfImport, ShelfSave, built_ins, name_of};
use super::playback::Playback;
use super::player::{Player, SourceAnalysis};
use super::replay::Replay;
use super::setup::{BattleRules, Refusal, Seat, Setup, ShelfLink};
use crate::corewar::{Champion, Dialect, Line, MAX_PLAYERS, Program, Settings};

/// `player` is a player's id, which outlasts a move to another seat.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BattleAction {
    /// Shows a stored battle, or else the samples. After a worker's death, `ids` are those that
    /// the page knows: the players' and then the battle's.
    Load {
        setup: Option<Setup>,
        cycle: u32,
        ids: Vec<u32>,
    },
    /// Starts a new battle, under a contest's rules or else the user's.
    Start {
        players: Vec<Seat>,
        rules: Option<BattleRules>,
    },
    /// Starts a new battle of the champions among some files.
    Open {
        files: Vec<ChampionFile>,
        accept_errors: bool,
    },
    /// Seats a source in place of a sample, or else after the last player.
    Paste {
        text: String,
        accept_errors: bool,
    },
    /// Seats a champion in place of a player, or after the last.
    Seat {
        index: usize,
        champion: Seat,
    },
    /// Gives a champion the source that the tuner has found: in its seat, or else in a new battle.
    Revise {
        champion: NamedChampion,
        source: String,
    },
    Remove {
        player: u32,
    },
    Reorder {
        player: u32,
        by: isize,
    },
    Convert {
        dialect: Dialect,
    },
    /// Shows the battle that the last action has prepared: see [`ActionOutcome::is_prepared`].
    ShowPrepared,
    Edit {
        player: u32,
        source: String,
    },
    SetRules {
        rules: BattleRules,
    },
    ToggleLine {
        player: u32,
        line: u32,
    },
    /// Sets or clears a breakpoint, or else toggles it.
    SetBreakpoint {
        at: Breakpoint,
        is_set: Option<bool>,
    },
    /// Tells what is on the shelf now. That is no edit.
    SetShelf {
        champions: Vec<NamedChampion>,
    },
    /// Tells that a player has been stored on the shelf.
    Shelved {
        player: u32,
        link: ShelfLink,
    },
}

/// What the user can do about files or a text that were not seated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Offer {
    /// Repeat the action, and accept the errors.
    Edit,
    Shelve,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ActionOutcome {
    /// The action leads to a new document, so nothing has changed yet. The page saves the present
    /// one, and then sends [`BattleAction::ShowPrepared`].
    pub is_prepared: bool,
    /// Whether the battle that is being left was typed in, so that the user may look for it.
    pub leaves_edits: bool,
    /// The player to show in the editor.
    pub player: Option<u32>,
    /// The index of a file that is a VM's output, or 0 if the pasted text is.
    pub log: Option<usize>,
    /// A sentence for the user, and then its details. It is a warning, unless there is an offer.
    pub message: Vec<String>,
    pub offer: Option<Offer>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct BattleState {
    pub setup: Setup,
    /// Each player's id and analysis, by seat.
    pub players: Vec<(u32, SourceAnalysis)>,
    /// Changes whenever the arena is given other programs or other rules.
    pub battle: u32,
    pub dialect: Dialect,
    /// Says who is of which dialect, if they differ.
    pub mixture: Option<String>,
    /// Why the arena does not hold the sources as they read.
    pub fault: Option<String>,
    /// For each cell, the player who is loaded there.
    #[serde(with = "serde_bytes")]
    #[cfg_attr(feature = "js", tsify(type = "Uint8Array"))]
    pub owners: Vec<u8>,
}

#[derive(Clone, Default)]
pub(super) struct Document {
    pub players: Vec<Player>,
    pub rules: BattleRules,
    replay_rules: Option<BattleRules>,
    stops: Breakpoints,
}

/// Keeps the battle in the arena in line with the players, the rules and the breakpoints.
#[derive(Default)]
pub struct BattleEditor {
    pub(super) document: Document,
    prepared: Option<Document>,
    pub(super) shelf: Shelf,
    playback: Option<Playback>,
    settings: Settings,
    /// Players and battles take their ids from one count.
    last_id: u32,
    /// How many documents have been shown, and how many edits made.
    revision: (u32, u32),
}

impl BattleEditor {
    /// An action on a player who has gone does nothing.
    pub fn apply(&mut self, action: BattleAction) -> Result<ActionOutcome, Refusal> {
        if !matches!(action, BattleAction::Load { .. } | BattleAction::SetShelf { .. }) {
            self.playback()?;
        }
        let prepared = self.prepared.take();
        let players = &self.document.players;
        match action {
            BattleAction::Load { setup, cycle, ids } => self.load(setup, cycle, &ids),
            BattleAction::Start { players, rules } => {
                Ok(self.start(players.into_iter().map(Player::new).collect(), rules, 0))
            }
            BattleAction::Open { files, accept_errors } => self.open(&files, accept_errors),
            BattleAction::Paste { text, accept_errors } => self.paste(&text, accept_errors),
            BattleAction::Seat { index, champion } => self.seat(index, Player::new(champion)),
            BattleAction::Revise { champion, source } => {
                let index = players.iter().position(|it| it.champion().has_text_of(&champion));
                let before = index.map_or(champion.seat(), |index| players[index].seat());
                let revised = Player::new(Seat { source, file: None, is_sample: None, ..before });
                match index {
                    Some(index) => self.seat(index, revised),
                    None => Ok(self.start(vec![revised], None, 0)),
                }
            }
            BattleAction::Remove { player } if players.len() > 1 => {
                self.reseat(players.iter().filter(|it| it.id != player).cloned().collect(), None)
            }
            BattleAction::Remove { .. } => Ok(ActionOutcome::default()),
            BattleAction::Reorder { player, by } => {
                let mut next = players.clone();
                let from = next.iter().position(|it| it.id == player).ok_or(GONE)?;
                let to = from.saturating_add_signed(by).min(next.len() - 1);
                next.swap(from, to);
                self.reseat(next, Some(to))
            }
            BattleAction::Convert { dialect } => {
                let convert = |it: &Player| match it.analysis.dialect == dialect {
                    true => Ok(it.clone()),
                    false => it.converted(dialect),
                };
                self.reseat(players.iter().map(convert).collect::<Result<_, _>>()?, None)
            }
            BattleAction::ShowPrepared => self.show(prepared.ok_or("no battle is prepared")?, 0),
            BattleAction::Edit { player, source } => self.edit_player(player, |it| it.edit(source)),
            BattleAction::SetRules { rules } => {
                (self.document.rules, self.document.replay_rules) = (rules, None);
                self.finish_edit()
            }
            BattleAction::ToggleLine { player, line } => {
                self.edit_player(player, |it| it.toggle_breakpoint(line))
            }
            BattleAction::SetBreakpoint { at, is_set } => {
                self.document.stops.set(at, is_set);
                self.finish_edit()
            }
            BattleAction::SetShelf { champions } => {
                self.shelf = Shelf(champions);
                self.link_to_shelf();
                Ok(ActionOutcome::default())
            }
            BattleAction::Shelved { player, link } => {
                self.edit_player(player, |it| it.shelved = Some(link))
            }
        }
    }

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
        Ok(self.document.players.iter().find(|it| it.id == id).ok_or(GONE)?)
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

    fn load(&mut self, setup: Option<Setup>, cycle: u32, ids: &[u32]) -> Applied {
        let mut document = Document::default();
        let seats =
            if let Some(Setup { players, variant, process_limit, replay_rules, stops }) = setup {
                document.rules = BattleRules { variant, process_limit };
                (document.replay_rules, document.stops) = (replay_rules, stops.unwrap_or_default());
                players
            } else {
                let samples =
                    ["Hydra", "Tide"].map(|name| BUILT_IN.iter().find(|it| name_of(it) == name));
                let sample = |source: &&str| Seat { is_sample: Some(true), ..Seat::new(*source) };
                samples.into_iter().flatten().map(sample).collect()
            };
        document.players = seats.into_iter().map(Player::new).collect();
        document.players.iter_mut().zip(ids).for_each(|(player, &id)| player.id = id);
        self.last_id = ids.iter().fold(self.last_id, |last, &id| last.max(id));
        self.show(document, cycle)
    }

    fn open(&mut self, files: &[ChampionFile], accept_errors: bool) -> Applied {
        let is_output = |file: &ChampionFile| is_log(&file.bytes, &file.name);
        let log = files.iter().position(is_output);
        let files: Vec<_> = files.iter().filter(|file| !is_output(file)).collect();
        if files.is_empty() {
            return Ok(ActionOutcome { log, ..ActionOutcome::default() });
        }
        if files.len() > MAX_PLAYERS {
            let text = format!("A battle takes 1 to {MAX_PLAYERS} champions, not {}.", files.len());
            return Ok(refused(vec![text], Offer::Shelve));
        }
        // A `.cor` tells no dialect. It takes that of a source beside it, or else the last battle's.
        let source =
            files.iter().find(|file| !file.is_cor()).filter(|_| files.iter().any(|it| it.is_cor()));
        let source_dialect = source.map(|file| file.read(self.dialect())).transpose()?;
        let dialect = source_dialect.map_or(self.dialect(), |(player, _)| player.analysis.dialect);
        let (mut players, mut errors, mut message) = (Vec::new(), Vec::new(), Vec::new());
        for file in &files {
            let (player, omissions) = file.read(dialect)?;
            let named = |text| format!("{}: {text}", file.name);
            errors.extend(player.analysis.refusal.iter().map(named));
            message.extend(omissions.iter().take(2).map(named));
            players.push(player);
        }
        if !errors.is_empty() && !accept_errors {
            return Ok(refused(errors, Offer::Edit));
        }
        if !message.is_empty() {
            message.insert(0, KEPT_FILE.into());
        }
        if dialect != Dialect::default() && files.iter().all(|file| file.is_cor()) {
            let text = format!("Read in {dialect}'s dialect, like the last battle.");
            message.insert(0, text + " The Battle tab can change that.");
        }
        let shown = players.iter().position(Player::has_errors).unwrap_or(0);
        let log = log.filter(|_| errors.is_empty());
        Ok(ActionOutcome { log, message, ..self.start(players, None, shown) })
    }

    fn paste(&mut self, text: &str, accept_errors: bool) -> Applied {
        if is_log(text.as_bytes(), "") {
            return Ok(ActionOutcome { log: Some(0), ..ActionOutcome::default() });
        }
        let player = Player::new(Seat::new(for_editor(text)));
        if let Some(error) = player.analysis.refusal.as_ref().filter(|_| !accept_errors) {
            return Ok(refused(vec![format!("The pasted text: {error}")], Offer::Edit));
        }
        let sample = self.document.players.iter().position(|it| it.is_sample);
        self.seat(sample.unwrap_or(MAX_PLAYERS), player)
    }

    fn start(
        &mut self,
        players: Vec<Player>,
        rules: Option<BattleRules>,
        shown: usize,
    ) -> ActionOutcome {
        let own = self.document.rules;
        let replay_rules = rules.filter(|&rules| rules != own);
        self.prepare(
            Document { players, rules: own, replay_rules, ..Document::default() },
            Some(shown),
        )
    }

    fn seat(&mut self, index: usize, player: Player) -> Applied {
        let mut players = self.document.players.clone();
        let index = index.min(players.len());
        if index >= MAX_PLAYERS {
            return Err(format!("all {MAX_PLAYERS} seats are taken: remove a player").into());
        }
        players.splice(index..players.len().min(index + 1), [player]);
        self.reseat(players, Some(index))
    }

    /// Changes who plays. If a player who goes is stored nowhere else, this document stays as it
    /// is, and the change makes a new one.
    fn reseat(&mut self, mut players: Vec<Player>, shown: Option<usize>) -> Applied {
        let mut going =
            self.document.players.iter().filter(|it| players.iter().all(|other| other.id != it.id));
        if going.any(|player| self.is_only_copy(player)) {
            return Ok(self.prepare(Document { players, ..self.document.clone() }, shown));
        }
        let player = self.give_ids(&mut players, shown);
        self.document.players = players;
        self.revision.1 += 1;
        self.link_to_shelf();
        self.update_battle(Some(0))?;
        Ok(ActionOutcome { player, ..ActionOutcome::default() })
    }

    fn is_only_copy(&self, player: &Player) -> bool {
        let champion = player.champion();
        let is_kept = || {
            self.shelf.find(&champion).is_some()
                || built_ins(player.analysis.dialect).any(|it| it.has_text_of(&champion))
        };
        !player.break_lines.is_empty() || !is_kept()
    }

    fn prepare(&mut self, mut document: Document, shown: Option<usize>) -> ActionOutcome {
        let player = self.give_ids(&mut document.players, shown);
        self.prepared = Some(document);
        let leaves_edits = self.document.players.iter().any(|it| it.is_edited);
        ActionOutcome { is_prepared: true, leaves_edits, player, ..ActionOutcome::default() }
    }

    fn show(&mut self, mut document: Document, cycle: u32) -> Applied {
        if !(1..=MAX_PLAYERS).contains(&document.players.len()) {
            return Err(format!("a battle takes 1 to {MAX_PLAYERS} champions").into());
        }
        self.give_ids(&mut document.players, None);
        self.document = document;
        self.revision.0 += 1;
        self.link_to_shelf();
        self.update_battle(Some(cycle))?;
        Ok(ActionOutcome::default())
    }

    /// Numbers the new players, and returns the id of the one at an index.
    fn give_ids(&mut self, players: &mut [Player], index: Option<usize>) -> Option<u32> {
        for player in players.iter_mut().filter(|player| player.id == 0) {
            self.last_id += 1;
            player.id = self.last_id;
        }
        Some(players.get(index?)?.id)
    }

    /// A player that reads exactly as a champion on the shelf is that champion.
    fn link_to_shelf(&mut self) {
        for player in &mut self.document.players {
            if let Some(entry) = self.shelf.find(&player.champion()) {
                player.shelved.clone_from(&entry.shelved);
            }
        }
    }

    fn edit_player(&mut self, id: u32, edit: impl FnOnce(&mut Player)) -> Applied {
        let Some(player) = self.document.players.iter_mut().find(|it| it.id == id) else {
            return Ok(ActionOutcome::default());
        };
        edit(player);
        self.finish_edit()
    }

    fn finish_edit(&mut self) -> Applied {
        self.revision.1 += 1;
        self.update_battle(None)?;
        Ok(ActionOutcome::default())
    }

    /// Loads the arena at a cycle. With none, it starts again only if the code or a rule differs.
    fn update_battle(&mut self, cycle: Option<u32>) -> Result<(), Refusal> {
        let Document { players, rules, replay_rules, stops } = &self.document;
        let dialect = self.dialect();
        let settings = replay_rules.unwrap_or(*rules).settings(dialect);
        let empty_seat = |name: &str| Program::unsourced(Champion::new(name.as_bytes(), b"", &[]));
        let program = |player: &Player| match &player.fighter {
            Some(fighter) if fighter.dialect == dialect => Ok(fighter.program.clone()),
            Some(_) => empty_seat("(other dialect)"),
            None => empty_seat("(has errors)"),
        };
        let programs = players.iter().map(program).collect::<Result<Vec<_>, _>>()?;
        let all_same = |old: &Playback, is_same: fn(&Program, &Program) -> bool| {
            old.replay.programs.iter().zip(&programs).all(|(old, new)| is_same(old, new))
        };
        let same_game = self.playback.as_ref().filter(|old| {
            (cycle, settings) == (None, self.settings)
                && all_same(old, |old, new| old.champion().code() == new.champion().code())
        });
        let cycle = cycle.or(same_game.map(Playback::place)).unwrap_or(0);
        let same_champions =
            same_game.filter(|it| all_same(it, |old, new| old.champion() == new.champion()));
        let has_same_lines = same_champions.map(|it| all_same(it, has_same_lines));
        self.last_id += u32::from(has_same_lines != Some(true));
        match (&mut self.playback, has_same_lines) {
            (Some(_), Some(true)) => {}
            (Some(playback), Some(false)) => {
                (playback.replay.programs, playback.battle) = (programs, self.last_id);
            }
            _ => {
                let replay = Replay::new(programs, settings)?;
                self.playback = Some(Playback::new(self.last_id, replay, cycle));
            }
        }
        self.settings = settings;
        let lines = (1..).zip(players).flat_map(|(player, it)| {
            it.fighter_break_lines().map(move |line| Line { player, line })
        });
        let breakpoints = Breakpoints { lines: lines.collect(), ..stops.clone() };
        self.playback()?.replay.set_breakpoints(&breakpoints);
        Ok(())
    }
}

type Applied = Result<ActionOutcome, Refusal>;

const GONE: &str = "that player is no longer seated";
const KEPT_FILE: &str = "The editor cannot show all that the file holds. The file itself fights until you edit the source.";

fn refused(message: Vec<String>, offer: Offer) -> ActionOutcome {
    ActionOutcome { message, offer: Some(offer), ..ActionOutcome::default() }
}

fn has_same_lines(one: &Program, other: &Program) -> bool {
    one.lines().iter().map(|it| it.line).eq(other.lines().iter().map(|it| it.line))
}
