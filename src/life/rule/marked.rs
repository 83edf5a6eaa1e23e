//! History, Super and Investigator: a two-state rule with further states, which mark cells or act on them.

use super::error::RuleFault;
use super::family::Family;
use super::transitions::{CENTRE, Transitions};
use std::fmt;

const FAMILIES: [Family; 3] = [Family::History, Family::Super, Family::Investigator];

/// The state of History and Super that kills its neighbours, and its counterpart in Investigator.
pub(crate) const WALL: u8 = 6;
const INVESTIGATOR_WALL: u8 = 3;

/// A bit for each state.
type StateSet = u32;

const fn set(states: &[u8]) -> StateSet {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

const ODD: StateSet = 0xaaaa_aaaa;

/// History has the first seven.
const SUPER_STATES: [(&str, u32); 26] = [
    ("dead", 0x303030),
    ("alive", 0x00ff00),
    ("was alive", 0x0000a0),
    ("marked, alive", 0xffffff),
    ("marked, dead", 0xff0000),
    ("alive at the start", 0xffff00),
    ("wall", 0x808080),
    ("second mark, alive", 0xe0b0ff),
    ("second mark, dead", 0x8020a0),
    ("first strain, alive", 0x00e0c0),
    ("first strain, was alive", 0x005860),
    ("second strain, alive", 0xffa030),
    ("second strain, was alive", 0x704010),
    ("alive, no trail", 0xb0ffb0),
    ("label that fades", 0xc0a060),
    ("pink, no trail", 0xff80c0),
    ("label that life wipes", 0xd0d0a0),
    ("blue, no trail", 0x60a0ff),
    ("first label of a cycle", 0xa05050),
    ("cyan, no trail", 0x80ffff),
    ("second label of a cycle", 0x50a050),
    ("magenta, no trail", 0xff40ff),
    ("third label of a cycle", 0x5050c0),
    ("orange, no trail", 0xff7040),
    ("label that life starts cycling", 0xa0a0d0),
    ("lime, no trail", 0xc0ff40),
];

const INVESTIGATOR_STATES: [(&str, u32); 21] = [
    ("dead", 0x303030),
    ("alive", 0xffffff),
    ("on, kills", 0xff5050),
    ("off, kills", 0x902020),
    ("on", 0x70b0ff),
    ("off", 0x204890),
    ("on and off by turns, kills", 0xff90c0),
    ("off and on by turns, kills", 0x903060),
    ("on, gives birth", 0x60ff60),
    ("off, gives birth", 0x208020),
    ("on and off by turns", 0x70ffff),
    ("off and on by turns", 0x208080),
    ("on and off by turns, gives birth", 0xd0ff60),
    ("off and on by turns, gives birth", 0x688020),
    ("kills and gives birth", 0xffd000),
    ("on, no birth by itself", 0xb090ff),
    ("on, kills, no birth by itself", 0xff9040),
    ("on for births", 0xe0c0a0),
    ("on for survivals", 0x907050),
    ("on for births, then survivals", 0xe070ff),
    ("on for survivals, then births", 0x7030a0),
];

#[derive(Clone, Copy)]
pub(crate) struct Marked {
    /// Two states, and no B0.
    pub base: Transitions,
    pub family: Family,
}

/// Splits a rule such as `B36/S23History` into its base and its family.
pub(super) fn split_suffix(text: &str) -> Option<(&str, Family)> {
    if text.eq_ignore_ascii_case("StateInvestigator") {
        return Some(("Life", Family::Investigator));
    }
    FAMILIES.into_iter().find_map(|family| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(family.name().len())?)?;
        (end.eq_ignore_ascii_case(family.name()) && !base.is_empty()).then_some((base, family))
    })
}

impl Marked {
    pub(super) fn over(base: Option<&Transitions>, family: Family) -> Result<Self, RuleFault> {
        let base =
            base.filter(|base| base.states == 2 && !base.lives(0) && FAMILIES.contains(&family));
        Ok(Self { base: *base.ok_or(RuleFault::Base)?, family })
    }

    /// The next state of the centre of 3x3 cells, in reading order.
    #[inline]
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let (centre, mask) = (cells[4], self.base.neighbourhood.mask());
        let beside = (0..9).fold(0, |beside: StateSet, place| {
            beside | StateSet::from(mask >> (8 - place) & 1) << (cells[place] % 32)
        });
        let lives = |alive: StateSet| {
            let bits = cells.iter().fold(0, |bits, state| bits << 1 | alive >> (state % 32) & 1);
            self.base.lives(bits as u16 & (mask | CENTRE))
        };
        match self.family {
            Family::Investigator => next_in_investigator(centre, beside, lives),
            _ => next_in_super(centre, beside, lives(ODD)),
        }
    }

    /// Each state's name, and its colour as 0xRRGGBB.
    pub(super) fn looks(&self) -> &'static [(&'static str, u32)] {
        match self.family {
            Family::History => &SUPER_STATES[..=WALL as usize],
            Family::Super => &SUPER_STATES,
            _ => &INVESTIGATOR_STATES,
        }
    }
}

#[inline]
fn next_in_super(state: u8, beside: StateSet, lives: bool) -> u8 {
    let (is_alive, is_by_wall) = (state % 2 == 1, beside & 1 << WALL != 0);
    match state {
        7 | 8 | 13.. if is_by_wall => 0,
        _ if is_alive && lives && !is_by_wall => state,
        5 => 4,
        ..=11 if is_alive => state + 1,
        _ if is_alive => 0,
        WALL => WALL,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(beside & ODD),
        14 => 0,
        16 if beside & (ODD | 1 << 14) != 0 => 14,
        24 if beside & (ODD | 1 << 14 | 1 << 18) != 0 => 18,
        18 if beside & 1 << 22 != 0 => 22,
        20 | 22 if beside & 1 << (state - 2) != 0 => state - 2,
        _ => state,
    }
}

/// The state that a cell is born in, from the live states of its neighbours.
fn newborn(parents: StateSet) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    match (highest, parents & !(1 << highest)) {
        (9.., 0) => highest,
        (13.., others) if others == 1 << 3 => highest,
        (9 | 11, others) if others == 1 << 7 => highest,
        _ if parents & const { set(&[1, 3, 5, 9, 11]) } == 0 => 13,
        _ => 1,
    }
}

#[inline]
fn next_in_investigator(state: u8, beside: StateSet, lives: impl Fn(StateSet) -> bool) -> u8 {
    const ON: StateSet = set(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
    match state {
        0 if beside & const { set(&[8, 9, 12, 13, 14]) } != 0 => 1,
        0 if beside & const { set(&[15, 16]) } != 0 && beside & 1 << 1 == 0 => 0,
        0 => lives(const { ON | set(&[17, 19]) }).into(),
        1 if beside & const { set(&[2, 3, 6, 7, 14, 16]) } != 0 => 0,
        1 => lives(const { ON | set(&[18, 20]) }).into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}

/// Converts a state of one family to its counterpart in another, which has this many `states`.
pub(super) fn convert(state: u8, from: Family, to: Family, states: u16) -> u8 {
    use Family::{Generations, History, Investigator, LargerThanLife, Super, Table};
    let is_there = u16::from(state) < states;
    match (from, to) {
        _ if from == to || (to == Table && states > 2) => state * u8::from(is_there),
        (History | Super, History | Super) if is_there => state,
        (History | Super, Investigator) if state == WALL => INVESTIGATOR_WALL,
        (History | Super, _) => state % 2,
        (Investigator, History | Super) if state == INVESTIGATOR_WALL => WALL,
        (Investigator, _) | (Generations | LargerThanLife, History | Super | Investigator) => {
            u8::from(state == 1)
        }
        _ => state * u8::from(is_there),
    }
}

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = self.base.to_string();
        write!(f, "{}{}", if base == "B3/S23" { "Life" } else { &base }, self.family.name())
    }
}
