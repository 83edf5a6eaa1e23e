//! Makes a script's commands a part of a universe's run.

use super::cells::{PasteError, Stamps};
use super::parser::{Parsed, Paste, parse};
use super::rewrite::Edits;
use crate::life::geometry::Point;
use crate::life::universe::{Schedule, TimedPaste, Times};
use crate::life::{BigInt, BigUint, Universe};

/// Makes the commands in a universe's comments that change cells a part of its run. Reading a file does this; call
/// it again after changing the comments.
///
/// Commands that act only at the start are carried out at once and removed from the comments, so that a saved file does
/// not repeat them. They are `RANDOMIZE`, the offsets, and the pastes of time 0.
///
/// # Errors
/// If the cells cannot be pasted. The universe is then as it was.
pub fn attach(universe: &mut Universe) -> Result<(), PasteError> {
    let parsed = parse(&universe.metadata().comments);
    parsed.check_limits()?;
    let (mut result, mut stamps) = (started(universe, &parsed)?, None);
    let has_run = universe.clock().bits() > 0;
    let mut later = Vec::new();
    for paste in &parsed.pastes {
        // A series of pastes that is added in the middle of a run takes effect from the present time on.
        if paste.times.first() > 0 || has_run && paste.times != Times::once(0) {
            later.push(paste.clone());
            continue;
        }
        let stamps = stamps.get_or_insert_with(|| Stamps::new(universe.rule()));
        result = result.with_paste(&timed(paste, stamps)?, Point::default())?;
        later.extend(paste.clone().remaining_at(&1u8.into(), &BigUint::ZERO));
    }
    let mut edits = Edits::new(&parsed);
    edits.remove_start();
    edits.replace_pastes(&later);
    edits.apply(&mut result.metadata_mut().comments);
    let comments = result.metadata().comments.clone();
    schedule_pastes(&mut result, comments, &later, parsed.kills_gliders(), stamps)?;
    *universe = result;
    Ok(())
}

/// Lets the commands in `comments` act on a universe's later generations. Its cells and its own comments stay.
pub(crate) fn schedule(universe: &mut Universe, comments: Vec<String>) -> Result<(), PasteError> {
    let parsed = parse(&comments);
    parsed.check_limits()?;
    schedule_pastes(universe, comments, &parsed.pastes, parsed.kills_gliders(), None)
}

fn schedule_pastes(
    universe: &mut Universe,
    source: Vec<String>,
    pastes: &[Paste],
    kills_gliders: bool,
    stamps: Option<Stamps>,
) -> Result<(), PasteError> {
    if pastes.is_empty() && !kills_gliders {
        universe.set_schedule(None);
        return Ok(());
    }
    let rule = universe.rule().clone().with_grid(None);
    let mut stamps = stamps.unwrap_or_else(|| Stamps::new(&rule));
    let pastes = pastes.iter().map(|paste| timed(paste, &mut stamps)).collect::<Result<_, _>>()?;
    universe.set_schedule(Some(Schedule::new(source, rule, pastes, kills_gliders)));
    Ok(())
}

fn timed(paste: &Paste, stamps: &mut Stamps) -> Result<TimedPaste, PasteError> {
    let Paste { place, mode, times, .. } = paste.clone();
    Ok(TimedPaste { stamp: stamps.of(&paste.turned_cells())?, place, mode, times })
}

/// Carries out the soup and the offset of a script that was added by hand. For a file, the reader has done so.
fn started(universe: &Universe, parsed: &Parsed) -> Result<Universe, PasteError> {
    let (rule, anchor) = (universe.rule(), universe.anchor());
    let offset = parsed.start.offset.clone();
    let moved = match (parsed.soup(), rule.grid()) {
        (Some(soup), Some(_)) => {
            let (width, height) = soup.size(rule);
            soup.cells(rule)?.translated(&-BigInt::from(width / 2), &-BigInt::from(height / 2))?
        }
        (Some(soup), None) => {
            let (x, y) = anchor.cell(offset);
            soup.cells(rule)?.translated(&x, &y)?
        }
        (None, None) if offset != Point::default() => {
            let (dx, dy) = anchor.axes.apply(offset);
            universe.translated(&dx, &dy)?
        }
        (None, _) => return Ok(universe.clone()),
    };
    Ok(universe.cleared().overlaid(&moved)?)
}
