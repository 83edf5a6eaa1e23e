//! The rules in which an object works: those that agree on every neighbourhood that occurs in it.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::context::{Context, Stop};
use super::object::Object;
use crate::life::Neighbourhood;
use crate::life::rule::{ALL_NINE, CENTRE, Transitions, class_of};

/// The rules of one kind that have every transition of `min`, and none that `max` lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RuleRange {
    /// `totalistic`, `isotropic` or `anisotropic`.
    #[cfg_attr(feature = "js", tsify(type = "string"))]
    pub kind: &'static str,
    /// The rule with the fewest births and survivals.
    pub min: String,
    /// The rule with the most.
    pub max: String,
}

/// The offset of each bit of a neighbourhood, from the lowest.
fn offsets() -> impl Iterator<Item = (i64, i64)> {
    (0..9).map(|bit| (1 - bit % 3, 1 - bit / 3))
}

pub(super) async fn rule_ranges(
    context: &Context,
    object: &Object,
    is_alone: bool,
) -> Result<Vec<RuleRange>, Stop> {
    let Some(rule) = context.rule().life_like() else { return Ok(Vec::new()) };
    let place = |x, y| if is_alone { Some((x, y)) } else { context.topology.wrap(x, y) };
    let mut seen = FxHashSet::default();
    for (time, cells) in (0..).zip(&object.phases) {
        let is_lit = context.rule().background().is_alive_at(context.is_odd(time));
        let background = if is_lit { ALL_NINE } else { 0 };
        let states: FxHashMap<_, _> = cells.iter().map(|it| ((it.x, it.y), it.state)).collect();
        let state = |x, y| place(x, y).and_then(|it| states.get(&it).copied()).unwrap_or(0);
        let around = cells
            .iter()
            .flat_map(|it| offsets().filter_map(|(dx, dy)| place(it.x + dx, it.y + dy)));
        // A dying cell ages whatever its neighbours are.
        for (x, y) in around.filter(|&(x, y)| !context.rule().is_dying(state(x, y))) {
            let bits = offsets()
                .zip(0..)
                .map(|((dx, dy), bit)| u16::from(state(x + dx, y + dy) == 1) << bit);
            seen.insert(bits.sum::<u16>() ^ background);
        }
        seen.insert(background);
        context.charge(16 * cells.len()).await?;
    }

    let mask = rule.neighbourhood.mask();
    // `class` maps a neighbourhood to its equivalence class, which rules of this kind treat alike.
    let range = |kind, class: &dyn Fn(u16) -> u16| {
        let mut outcomes = FxHashMap::default();
        let is_of_kind = (0..=ALL_NINE)
            .all(|it| *outcomes.entry(class(it)).or_insert(rule.lives(it)) == rule.lives(it));
        let fixed: FxHashSet<u16> = seen.iter().map(|&cells| class(cells)).collect();
        let with_the_rest = |lives: bool| {
            let lives =
                |cells| if fixed.contains(&class(cells)) { rule.lives(cells) } else { lives };
            Transitions::new(rule.neighbourhood, rule.states, lives).to_string()
        };
        is_of_kind.then(|| RuleRange { kind, min: with_the_rest(false), max: with_the_rest(true) })
    };
    let count = |cells: u16| cells & CENTRE | (cells & mask).count_ones() as u16;
    let mut ranges = Vec::from_iter(range("totalistic", &count));
    if rule.neighbourhood == Neighbourhood::Moore {
        // The bits above the centre's hold Hensel's letter.
        ranges.extend(range("isotropic", &|cells| count(cells) | (class_of(cells) as u16) << 5));
    }
    if ranges.is_empty() {
        ranges.extend(range("anisotropic", &|cells| cells & (mask | CENTRE)));
    }
    Ok(ranges)
}
