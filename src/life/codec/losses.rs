//! What a format cannot hold, and what Golly would not read.

use num_traits::{ToPrimitive, Zero};

use super::error::Warning;
use super::format::Format::{self, Life106, Macrocell, Matrix};
use super::format::Holds;
use super::{life105, life106, matrix};
use crate::life::{Background, Family, Rule, Universe};

/// A warning for each thing that saving in `format` loses. `source` is the format it was read from.
pub(crate) fn losses(universe: &Universe, format: Format, source: Option<Format>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut note = |applies: bool, is_loss: bool, text: &str| {
        if applies {
            let message = format!("the {format} format {text}");
            warnings.push(Warning { line: None, message, is_loss });
        }
    };
    let (rule, notes, bounds) = (universe.rule(), universe.metadata(), universe.bounds());
    let holds = format.info().holds;
    let (is_exact, is_picture) = (holds == Holds::Everything, holds < Holds::Rule);

    let states = "has only two states, so the others were lost; RLE and macrocell keep them";
    note(!is_exact && rule.states() > 2 && universe.highest_state() > 1, true, states);
    let bare_rule = rule.clone().with_grid(None);
    let text = format!("holds no rule, so {bare_rule} will be read back as B3/S23");
    note(is_picture && bare_rule != Rule::default(), true, &text);

    let plane = matrix::plane(universe).filter(|&it| format == Matrix && Some(it) != rule.grid());
    let was = rule.grid().map_or("the unbounded plane".to_owned(), |grid| format!(":{grid}"));
    if let Some(plane) = plane {
        note(true, true, &format!("is always a grid with dead edges, so {was} becomes :{plane}"));
    }
    if rule.grid().is_some() {
        let text = format!("holds no grid, so {was} was left out");
        note(is_picture && format != Matrix, true, &text);
        let follows_rule =
            holds == Holds::Rule && (format != Life106 || life106::size(rule).is_none());
        let text = format!(
            "has no place for the grid {was}, so it follows the rule, where other programs may \
             not read it"
        );
        note(follows_rule, false, &text);
    }

    let generation = universe.generation();
    if holds == Holds::Rule && life105::needs_generation(universe) {
        let text = "has no place for the generation, which matters under this B0 rule, so it is \
                    on a #G line that other programs ignore; RLE works everywhere";
        note(true, false, text);
    } else {
        let text = format!("holds no generation, so {generation} will be read back as 0");
        note(!is_exact && !generation.is_zero(), false, &text);
    }
    if let Some(area) = &bounds {
        let (left, top) = (&area.left, &area.top);
        let is_placed = format == Matrix && matrix::field(universe).is_some();
        let is_moved = is_picture && !is_placed && !(left.is_zero() && top.is_zero());
        note(is_moved, false, &format!("holds no position, so ({left}, {top}) was left out"));
        let is_far = [left, top, &area.right, &area.bottom].iter().any(|it| it.to_i32().is_none());
        let text = "is misread by Golly beyond ±2^31, where these cells lie; macrocell (.mc) works";
        note(is_far && !is_picture && format != Macrocell, false, text);
    }

    let holds_notes = holds >= Holds::Notes;
    let holds_text = holds_notes && (format != Life106 || source == Some(Life106));
    let lost = [
        ("name", notes.name.is_some() && !holds_notes),
        ("author", notes.author.is_some() && !holds_text),
        ("comments", !notes.comments.is_empty() && !holds_text),
    ];
    let lost: Vec<_> = lost.iter().filter(|(_, is_lost)| *is_lost).map(|(it, _)| *it).collect();
    let reason = if holds_notes { ", as LifeViewer takes digits there for cells" } else { "" };
    note(!lost.is_empty(), false, &format!("leaves out the {}{reason}", lost.join(" and the ")));

    let text = "holds no script, so the cells will go on without it; RLE and macrocell keep it";
    note(!holds_text && universe.has_pastes_ahead(), true, text);

    let is_foreign =
        rule.background() == Background::Flashing || rule.family() == Family::LargerThanLife;
    let text = "cannot be opened by Golly under this rule; RLE (.rle) can";
    note(format == Macrocell && is_foreign, false, text);
    warnings
}
