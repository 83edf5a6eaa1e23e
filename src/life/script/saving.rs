//! Rewrites a script for saving, so that the file's run continues from the universe's present state.

use super::cells::{PasteError, Stamps};
use super::model::Script;
use super::parser::{Parsed, Paste, parse};
use super::rewrite::{Edits, Origins};
use crate::life::geometry::Transform;
use crate::life::{BigUint, Metadata, Universe};

/// The universe's notes for a file that starts at the present generation, and whose places count from `origins`.
pub(crate) fn notes_for_file(
    universe: &Universe,
    origins: &Origins,
) -> Result<Metadata, PasteError> {
    let mut notes = universe.metadata().clone();
    let (parsed, anchor, clock) = (parse(&notes.comments), universe.anchor(), universe.clock());
    let mut edits = Edits::new(&parsed);
    let mut pastes = portable_pastes(universe, &parsed)?;
    if universe.schedule().is_some_and(|it| it.is_cleared()) {
        pastes.clear();
        edits.remove(&parsed.glider_commands);
    }
    // At time 0 nothing is removed: a paste of time 0 that is still in the comments has not been made yet.
    if clock.bits() > 0 {
        edits.remove_start();
        pastes =
            pastes.into_iter().filter_map(|it| it.remaining_at(&(&clock + 1u8), &clock)).collect();
    }
    edits.recount(anchor.axes, &origins.distance_to(&anchor.origin), &clock, pastes);
    edits.apply(&mut notes.comments);
    Ok(notes)
}

/// The script's pastes, with their cells written out as RLE wherever the same words would now be read differently. That
/// happens after a change of rule, or when cells are run after a turn that may not be a symmetry of the rule.
fn portable_pastes(universe: &Universe, parsed: &Parsed) -> Result<Vec<Paste>, PasteError> {
    let (rule, mut stamps) = (universe.rule().clone().with_grid(None), None);
    let first_rule = universe.schedule().map_or(&rule, |it| &it.rule);
    let is_turned = universe.anchor().axes != Transform::IDENTITY;
    let mut pastes = Vec::new();
    for paste in &parsed.pastes {
        if *first_rule != rule && paste.cells.depends_on_rule()
            || is_turned && paste.cells.generations > 0
        {
            let stamps = stamps.get_or_insert_with(|| Stamps::new(first_rule));
            let stamp = stamps.of(&paste.turned_cells())?;
            let mut cells = stamp.cells.clone();
            cells.set_rule(rule.clone())?;
            pastes.extend(stamp.area.as_ref().map(|it| paste.spelt_out(&cells, it)).transpose()?);
        } else {
            pastes.push(paste.clone());
        }
    }
    Ok(pastes)
}

/// After a change of rule, spells out the pasted cells that the new rule would read differently.
pub(crate) fn adopt_rule(universe: &mut Universe) -> Result<(), PasteError> {
    let Some(schedule) = universe.schedule() else { return Ok(()) };
    let mut texts = [schedule.source.clone(), universe.metadata().comments.clone()];
    for comments in &mut texts {
        let parsed = parse(comments);
        let mut edits = Edits::new(&parsed);
        edits.replace_pastes(&portable_pastes(universe, &parsed)?);
        edits.apply(comments);
    }
    let [source, comments] = texts;
    universe.metadata_mut().comments = comments;
    super::attach::schedule(universe, source)
}

/// Resets the script's clock to 0 and its origin to the universe's, rewriting it so that its future is unchanged.
pub(crate) fn restart(universe: &mut Universe) -> Result<(), PasteError> {
    let mut restarted = universe.clone();
    *restarted.metadata_mut() = notes_for_file(universe, &Origins::default())?;
    restarted.set_anchor(crate::life::universe::Anchor::starting_at(universe.generation()));
    let comments = restarted.metadata().comments.clone();
    super::attach::schedule(&mut restarted, comments)?;
    *universe = restarted;
    Ok(())
}

impl Script {
    /// Reads the scripts in a universe's comments. Their places are where the cells are now, however those have been
    /// moved, and their times are on its [clock](Universe::clock).
    pub fn of_universe(universe: &Universe) -> Self {
        let (mut comments, anchor) = (universe.metadata().comments.clone(), universe.anchor());
        let (parsed, shift) = (parse(&comments), Origins::default().distance_to(&anchor.origin));
        let mut edits = Edits::new(&parsed);
        edits.recount_view(anchor.axes, &shift.annotations, &BigUint::ZERO);
        edits.apply(&mut comments);
        Self::of(&comments)
    }
}
