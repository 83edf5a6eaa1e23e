//! The arena in the terminal, for `--visual` and `--listen`.

mod controls;
mod draw;
mod feed;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use controls::{Command, Controls};
use feed::{Feed, Local, Remote};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event;
use signal_hook::consts::TERM_SIGNALS;

use super::server::Event;
use crate::cli::{Failure, output};
use crate::corewar::{Battle, Levels, Log};

const FRAME_TIME: Duration = Duration::from_millis(33);

/// Shows a battle until the user quits, and then leaves its result on the ordinary screen.
pub(super) fn watch_battle(battle: &mut Battle) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return Err(Failure::Usage("--visual needs a terminal as its standard output".into()));
    }
    watch(&mut Local::new(battle))?;
    let mut log = Log::new(output::stdout(), Levels::NONE, battle);
    if battle.is_over() {
        log.announce(battle);
    }
    Ok(log.flush()?)
}

/// Shows a server's battles until the user quits.
pub(super) fn watch_server(address: SocketAddr, events: Receiver<Event>) -> Result<(), Failure> {
    watch(&mut Remote::new(address, events))
}

fn watch(feed: &mut impl Feed) -> Result<(), Failure> {
    // A signal only sets this flag, so that we restore the terminal before exiting. On a panic, ratatui restores it.
    let signal = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    let hang_up = [signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let hang_up = [];
    for &number in TERM_SIGNALS.iter().chain(&hang_up) {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    let outcome = ratatui::try_init().and_then(|mut terminal| show(&mut terminal, feed, &signal));
    let restored = ratatui::try_restore();
    match signal.load(Ordering::Relaxed) {
        0 => Ok(outcome.and(restored)?),
        number => Err(Failure::Status(128 + number as u8)),
    }
}

fn show(
    terminal: &mut DefaultTerminal,
    feed: &mut impl Feed,
    signal: &AtomicUsize,
) -> io::Result<()> {
    // Reading from a closed terminal blocks for ever, so input is read on a thread of its own.
    let (sender, inputs) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    let mut controls = Controls::new();
    let mut previous = Instant::now();
    while signal.load(Ordering::Relaxed) == 0 {
        let now = Instant::now();
        let deadline = now + FRAME_TIME;
        // The elapsed time is capped, so that the battle does not jump ahead after Ctrl-Z.
        feed.advance(controls.cycles_for((now - previous).min(4 * FRAME_TIME)), deadline);
        feed.mark_owners(controls.marks_owners);
        previous = now;
        terminal
            .draw(|frame| draw::screen(frame, feed.snapshot(), &feed.notices(), &mut controls))?;
        while let Ok(input) =
            inputs.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            match input?.as_key_press_event().and_then(|key| controls.press(key)) {
                Some(Command::Quit) => return Ok(()),
                Some(Command::Step) => feed.step(Instant::now() + FRAME_TIME),
                None => {}
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
