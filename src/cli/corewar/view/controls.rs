//! What the keys change: pause, speed, zoom and scrolling.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Cycles a second. The speed after the last is unlimited.
const SPEEDS: [u32; 12] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const DEFAULT_SPEED: usize = 8;
const PAGE: u16 = 16;

pub(super) const HELP: &str =
    "space pause  s step  +/- speed  arrows scroll  m map  o owners  q quit";

pub(super) enum Command {
    Step,
    Quit,
}

#[derive(Default)]
pub(super) struct Controls {
    is_paused: bool,
    speed: usize,
    /// The fraction of a cycle left over from the time elapsed so far.
    credit: f64,
    /// Colours without bytes, so that the whole arena fits a small window.
    pub shows_map: bool,
    /// Whether a process has the colour of its player, rather than of its cell.
    pub marks_owners: bool,
    /// The first row and column in sight. Drawing keeps them within the arena.
    pub top: u16,
    pub left: u16,
}

impl Controls {
    pub fn new() -> Self {
        Self { speed: DEFAULT_SPEED, ..Self::default() }
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Command> {
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Command::Quit);
            }
            KeyCode::Char('q') | KeyCode::Esc => return Some(Command::Quit),
            KeyCode::Char('s' | '.') => {
                self.is_paused = true;
                return Some(Command::Step);
            }
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len()),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('m') => self.shows_map = !self.shows_map,
            KeyCode::Char('o') => self.marks_owners = !self.marks_owners,
            KeyCode::Up | KeyCode::Char('k') => self.top = self.top.saturating_sub(2),
            KeyCode::Down | KeyCode::Char('j') => self.top = self.top.saturating_add(2),
            KeyCode::Left | KeyCode::Char('h') => self.left = self.left.saturating_sub(4),
            KeyCode::Right | KeyCode::Char('l') => self.left = self.left.saturating_add(4),
            KeyCode::PageUp => self.top = self.top.saturating_sub(PAGE),
            KeyCode::PageDown => self.top = self.top.saturating_add(PAGE),
            KeyCode::Home => (self.top, self.left) = (0, 0),
            KeyCode::End => self.top = u16::MAX,
            _ => {}
        }
        None
    }

    /// How many cycles to play for this much elapsed time.
    pub fn cycles_for(&mut self, elapsed: Duration) -> u32 {
        if self.is_paused {
            return 0;
        }
        let Some(&speed) = SPEEDS.get(self.speed) else { return u32::MAX };
        let owed = self.credit + f64::from(speed) * elapsed.as_secs_f64();
        self.credit = owed.fract();
        owed as u32
    }

    pub fn pace(&self) -> String {
        let state = if self.is_paused { "Paused" } else { "Running" };
        match SPEEDS.get(self.speed) {
            Some(1) => format!("{state}, 1 cycle/s"),
            Some(speed) => format!("{state}, {speed} cycles/s"),
            None => format!("{state}, flat out"),
        }
    }
}
