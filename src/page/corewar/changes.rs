//! Applying a [`BattleAction`]. No change of players loses a source.

use super::action::{ActionOutcome, BattleAction, Offer};
use super::draft::{ChampionFile, for_editor, is_log};
use super::editor::{BattleEditor, Document};
use super::library::{SAMPLES, built_ins};
use super::player::Player;
use super::setup::{BattleRules, Refusal, Seat, Setup};
use super::shelf::Shelf;
use crate::corewar::{BattleError, Dialect, MAX_PLAYERS};

type Applied = Result<ActionOutcome, Refusal>;

const KEPT_FILE: &str = "The editor cannot show all that the file holds. The file itself fights until you edit the source.";

impl BattleEditor {
    pub fn apply(&mut self, action: BattleAction) -> Applied {
        // A worker that has replaced a dead one must not take edits of a battle that it lacks.
        if !matches!(action, BattleAction::Load { .. } | BattleAction::SetShelf { .. }) {
            self.playback()?;
        }
        let prepared = self.prepared.take();
        let players = &self.document.players;
        match action {
            BattleAction::Load { setup, cycle, ids } => self.load(setup, cycle, &ids),
            BattleAction::Start { players, rules } => {
                Ok(self.start(players.into_iter().map(Player::new).collect(), rules))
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
                    None => Ok(self.start(vec![revised], None)),
                }
            }
            BattleAction::Remove { player } => {
                self.reseat(players.iter().filter(|it| it.id != player).cloned().collect(), None)
            }
            BattleAction::Reorder { player, by } => {
                let (mut next, last) = (players.clone(), players.len() - 1);
                let from = next.iter().position(|it| it.id == player);
                let to = from.map(|from| from.saturating_add_signed(by).min(last));
                next.swap(from.unwrap_or(0), to.unwrap_or(0));
                self.reseat(next, to)
            }
            BattleAction::Convert { dialect } => {
                let converted = players.iter().map(|player| player.converted(dialect));
                self.reseat(converted.collect::<Result<_, _>>()?, None)
            }
            BattleAction::ShowPrepared => self.show(prepared.ok_or("no battle is prepared")?, 0),
            BattleAction::Edit { player, source } => {
                self.change_player(player, |it| it.edit(source));
                self.reload(None)?;
                self.finish_edit()
            }
            BattleAction::SetRules { rules } => {
                (self.document.rules, self.document.replay_rules) = (rules, None);
                self.reload(None)?;
                self.finish_edit()
            }
            BattleAction::ToggleLine { player, line } => {
                self.change_player(player, |it| it.toggle_breakpoint(line));
                self.finish_edit()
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
                self.change_player(player, |it| it.shelved = Some(link));
                self.finish_edit()
            }
        }
    }

    fn load(&mut self, setup: Option<Setup>, cycle: u32, ids: &[u32]) -> Applied {
        let sample = |source| Player::new(Seat { is_sample: Some(true), ..Seat::new(source) });
        let samples = || Document { players: SAMPLES.map(sample).into(), ..Document::default() };
        let mut document = setup.map_or_else(samples, Document::new);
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
        let log = log.filter(|_| errors.is_empty());
        Ok(ActionOutcome { log, message, ..self.start(players, None) })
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

    /// The editor turns to the first player with errors, or else to the first.
    fn start(&mut self, players: Vec<Player>, rules: Option<BattleRules>) -> ActionOutcome {
        let shown = players.iter().position(Player::has_errors).or(Some(0));
        let replay_rules = rules.filter(|&rules| rules != self.document.rules);
        let rules = self.document.rules;
        self.prepare(Document { players, rules, replay_rules, ..Document::default() }, shown)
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
        let ids = |players: &[Player]| players.iter().map(|it| it.id).collect::<Vec<_>>();
        if players.is_empty() || ids(&players) == ids(&self.document.players) {
            return Ok(ActionOutcome::default());
        }
        let mut going = self.document.players.iter().filter(|it| !ids(&players).contains(&it.id));
        if going.any(|player| self.is_only_copy(player)) {
            return Ok(self.prepare(Document { players, ..self.document.clone() }, shown));
        }
        let player = self.give_ids(&mut players, shown);
        self.document.players = players;
        self.link_to_shelf();
        self.reload(Some(0))?;
        Ok(ActionOutcome { player, ..self.finish_edit()? })
    }

    fn is_only_copy(&self, player: &Player) -> bool {
        let champion = player.champion();
        let is_built_in = || built_ins(player.analysis.dialect).any(|it| it.has_text_of(&champion));
        !player.break_lines.is_empty() || !(self.shelf.find(&champion).is_some() || is_built_in())
    }

    fn prepare(&mut self, mut document: Document, shown: Option<usize>) -> ActionOutcome {
        let player = self.give_ids(&mut document.players, shown);
        self.prepared = Some(document);
        let leaves_edits = self.document.players.iter().any(|it| it.is_edited);
        ActionOutcome { is_prepared: true, leaves_edits, player, ..ActionOutcome::default() }
    }

    fn show(&mut self, mut document: Document, cycle: u32) -> Applied {
        if !(1..=MAX_PLAYERS).contains(&document.players.len()) {
            return Err(BattleError::PlayerCount(document.players.len()).into());
        }
        self.give_ids(&mut document.players, None);
        self.document = document;
        self.revision.0 += 1;
        self.link_to_shelf();
        self.reload(Some(cycle))?;
        self.update_breakpoints()?;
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

    fn change_player(&mut self, id: u32, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.document.players.iter_mut().find(|player| player.id == id) {
            change(player);
        }
    }

    fn finish_edit(&mut self) -> Applied {
        self.revision.1 += 1;
        self.update_breakpoints()?;
        Ok(ActionOutcome::default())
    }
}

fn refused(message: Vec<String>, offer: Offer) -> ActionOutcome {
    ActionOutcome { message, offer: Some(offer), ..ActionOutcome::default() }
}
