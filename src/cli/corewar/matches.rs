//! Playing a schedule's matches on all cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use signal_hook::consts::SIGINT;

use super::memory;
use crate::cli::Failure;
use crate::cli::terminal::{progress_bar, warn};
use crate::corewar::{BattleError, Match, Schedule};

/// What Ctrl-C does to a schedule.
pub(super) enum OnInterrupt<S> {
    /// The matches that are left are not played.
    Abandon,
    /// The function shortens the schedule, which is then played to its new end. The text is shown to the user.
    Change(fn(&mut S), &'static str),
}

/// Plays to the schedule's end, or to Ctrl-C. A second Ctrl-C ends the program. The inner result is the exit status to
/// use after the results have been printed.
pub(super) fn play<S: Schedule + Send>(
    schedule: &mut S,
    on_interrupt: OnInterrupt<S>,
) -> Result<Result<(), Failure>, Failure> {
    let interrupt = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, interrupt.clone())?;
    signal_hook::flag::register(SIGINT, interrupt.clone())?;
    let is_running = || !interrupt.load(Ordering::Relaxed);
    play_while(schedule, is_running, matches!(on_interrupt, OnInterrupt::Abandon))?;
    let (played, total) = schedule.progress();
    match on_interrupt {
        _ if played == total => return Ok(Ok(())),
        OnInterrupt::Abandon => warn(format!("stopped after {played} of {total} battles")),
        OnInterrupt::Change(change, message) => {
            warn(message);
            change(schedule);
            play_while(schedule, || true, false)?;
        }
    }
    Ok(Err(Failure::Status(128 + SIGINT as u8)))
}

/// Plays matches until `is_running` is false. With `may_cut`, that also stops the matches in progress.
fn play_while(
    schedule: &mut (impl Schedule + Send),
    is_running: impl Fn() -> bool + Sync,
    may_cut: bool,
) -> Result<(), Failure> {
    let bar = progress_bar(0, "of the battles (Ctrl-C keeps what is done)");
    let schedule = Mutex::new(schedule);
    let next_match = || {
        let mut schedule = schedule.lock();
        let (played, total) = schedule.progress();
        bar.set_length(total as u64);
        bar.set_position(played as u64);
        is_running().then(|| schedule.next_match())?
    };
    let play = |next: &Match, share: usize| -> Result<bool, BattleError> {
        let mut fits = true;
        let result = next.play_while(|battle| {
            fits = battle.checkpoint_size() <= share;
            fits && (!may_cut || is_running())
        })?;
        if fits {
            schedule.lock().record(result);
        }
        Ok(fits)
    };
    // Recording the last results of one pass may make the schedule hand out more matches.
    while let Some(first) = next_match() {
        memory::play_all(std::iter::once(first).chain(std::iter::from_fn(next_match)), play)?;
    }
    Ok(())
}
