//! `MAP` notation: the whole table of transitions, in base64.

use super::{CENTRE, Neighbourhood, Rule, RuleFault, Transitions, parse_states};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Reads what follows `MAP`: the data, perhaps `==`, and perhaps `/` and a number of states.
pub(super) fn parse(text: &str) -> Result<Rule, RuleFault> {
    // The data can hold slashes and digits too, so only its length tells where it ends.
    let (neighbourhood, (data, rest)) =
        [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann]
            .into_iter()
            .find_map(|kind| Some((kind, text.split_at_checked(data_length(kind))?)))
            .ok_or(RuleFault::Map)?;
    let states = match rest.strip_prefix("==").unwrap_or(rest) {
        "" => 2,
        rest => parse_states(rest.strip_prefix('/').ok_or(RuleFault::Map)?)?,
    };
    let values: Option<Vec<usize>> =
        data.bytes().map(|byte| ALPHABET.iter().position(|&known| known == byte)).collect();
    let values = values.ok_or(RuleFault::Map)?;
    let transitions = Transitions::from_fn(|cells| {
        let index = index_of(cells, neighbourhood);
        values[index / 6] >> (5 - index % 6) & 1 == 1
    });
    Ok(Rule { transitions, neighbourhood, states, grid: None })
}

/// The rule in this notation, without the grid.
pub(super) fn spell(rule: &Rule) -> String {
    let mut values = vec![0; data_length(rule.neighbourhood)];
    for cells in (0..512).filter(|&cells| rule.lives(cells)) {
        let index = index_of(cells, rule.neighbourhood);
        values[index / 6] |= 1 << (5 - index % 6);
    }
    let data: String = values.into_iter().map(|value: usize| char::from(ALPHABET[value])).collect();
    match rule.states {
        2 => format!("MAP{data}"),
        states => format!("MAP{data}/{states}"),
    }
}

fn data_length(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.mask().count_ones()).div_ceil(6)
}

/// The cells that count, read as a binary number.
fn index_of(cells: u16, neighbourhood: Neighbourhood) -> usize {
    let counted = (0..9).rev().filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 == 1);
    counted.fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1))
}
