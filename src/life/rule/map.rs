//! `MAP` notation: the whole table of transitions, in base64.

use super::error::RuleFault;
use super::family::Neighbourhood::{self, Hexagonal, Moore, VonNeumann};
use super::transitions::{ALL_NINE, Transitions, parse_states};
use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Reads what follows `MAP`: the data, perhaps `==`, and perhaps `/` and a number of states.
pub(super) fn parse(text: &str) -> Result<Transitions, RuleFault> {
    // The data can hold slashes and digits too, so only its length tells where it ends.
    let lengths = [(Moore, 86), (Hexagonal, 22), (VonNeumann, 6)];
    let split = |(kind, length)| Some((kind, text.split_at_checked(length)?));
    let (neighbourhood, (data, rest)) =
        lengths.into_iter().find_map(split).ok_or(RuleFault::Map)?;
    let states = match rest.strip_prefix("==").unwrap_or(rest) {
        "" => None,
        rest => Some(parse_states(rest.strip_prefix('/').ok_or(RuleFault::Map)?)?),
    };
    let bytes = BASE64.decode(data).map_err(|_| RuleFault::Map)?;
    let order = order(neighbourhood, states.is_some());
    Ok(Transitions::new(neighbourhood, states.unwrap_or(2), |cells| {
        let index = index_of(cells, order);
        bytes[index / 8] << (index % 8) >= 0x80
    }))
}

pub(super) fn spell(rule: &Transitions) -> String {
    let order = order(rule.neighbourhood, rule.states > 2);
    let mut bytes = vec![0; 1 << (order.len() - 3)];
    for cells in (0..=ALL_NINE).filter(|&cells| rule.lives(cells)) {
        let index = index_of(cells, order);
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    match rule.states {
        2 => format!("MAP{}", BASE64.encode(bytes)),
        states => format!("MAP{}/{states}", BASE64.encode(bytes)),
    }
}

/// The bits of the cells that make an index, highest first.
fn order(neighbourhood: Neighbourhood, is_generations: bool) -> &'static [u16] {
    match neighbourhood {
        Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        Hexagonal if is_generations => &[8, 7, 5, 4, 3, 1, 0],
        // Golly and LifeViewer both exchange the first and last rows here.
        Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
        VonNeumann => &[7, 5, 4, 3, 1],
    }
}

fn index_of(cells: u16, order: &[u16]) -> usize {
    order.iter().fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1))
}
