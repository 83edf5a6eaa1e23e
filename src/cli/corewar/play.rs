//! A battle with the reference's text output.

use std::io::{self, BufWriter, Read};

use super::arguments::Arguments;
use super::connect::Viewer;
use crate::cli::Failure;
use crate::corewar::{Battle, Log, Observer};

/// Plays to the end, or to the final dump.
pub(super) fn run(battle: &mut Battle, arguments: &Arguments) -> Result<(), Failure> {
    let mut viewer = arguments.connect.as_deref().map(Viewer::connect).transpose()?;
    let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut log = Log::new(out, arguments.levels(), battle);
    log.introduce();
    log.flush()?;
    let (last_cycle, row_length) = arguments.dump().unwrap_or((u32::MAX, 0));
    while !log.should_pause() {
        let cycle = battle.cycle();
        if let Some(viewer) = &mut viewer {
            viewer.send(battle)?;
        }
        if battle.is_over() {
            log.announce(battle);
            break;
        }
        if cycle == last_cycle {
            log.dump(battle, row_length);
            break;
        }
        let mut next_stop = if viewer.is_some() { cycle + 1 } else { last_cycle };
        if let Some(period) = arguments.step {
            if cycle.is_multiple_of(period) {
                log.dump(battle, 64);
                log.flush()?;
                // As in the reference, the end of the input only means that nobody waits.
                _ = io::stdin().read(&mut [0]);
            }
            next_stop = next_stop.min((cycle - cycle % period).saturating_add(period));
        }
        battle.run_until(next_stop, &mut log);
    }
    Ok(log.flush()?)
}
