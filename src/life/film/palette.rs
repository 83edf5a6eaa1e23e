//! The colours of a film.

use super::Colour;
use crate::life::Rule;

/// One of a GIF's 256 colours is kept for transparency.
pub(super) const MAX_COLOURS: usize = 255;

/// Each state's colour: the rule's own, or else the one given, or else a shade from alive to dead.
pub(super) fn state_colours(given: &[Colour], rule: &Rule) -> Vec<Colour> {
    let states = usize::from(rule.states());
    let chosen = |state: usize| rule.colour(state as u8).or(given.get(state).copied());
    let [dead, alive] = [0, 1].map(|state| chosen(state).unwrap_or_default());
    let faded = |state: usize| {
        let (age, life) = (state - 1, states - 1);
        [0, 1, 2].map(|channel| {
            let (from, to) = (usize::from(alive[channel]), usize::from(dead[channel]));
            ((from * (life - age) + to * age) / life) as u8
        })
    };
    (0..states).map(|state| chosen(state).unwrap_or_else(|| faded(state))).collect()
}

/// A colour's index in the palette, adding it if there is room. Once the palette is full, the nearest colour's index.
pub(super) fn index_of(colour: Colour, palette: &mut Vec<Colour>) -> u8 {
    if palette.len() < MAX_COLOURS && !palette.contains(&colour) {
        palette.push(colour);
    }
    let distance = |other: &Colour| {
        colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>()
    };
    (0..=u8::MAX).zip(&*palette).min_by_key(|it| distance(it.1)).map_or(0, |it| it.0)
}
