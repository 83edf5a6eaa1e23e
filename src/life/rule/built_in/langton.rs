//! Christopher Langton's ant (1986) and his self-reproducing loops (Physica D 10, 1984).

use rustc_hash::FxHashMap;

use crate::life::rule::decision::{DecisionTree, E, N, Offset, S, W};
use crate::life::rule::looks::{DARK_GREY, Look, arrows};

const CLOCKWISE: [Offset; 4] = [N, E, S, W];

/// The first of four states, one for each heading in `CLOCKWISE`. States 0 and 1 are bare white and black.
const ANT_ON_WHITE: u8 = 2;
const ANT_ON_BLACK: u8 = 6;

/// An ant turns right on white and left on black, flips its cell and steps forward. Ants that meet vanish.
pub(super) fn ant() -> (DecisionTree, Vec<Look>) {
    let arriving = |_, side: usize, state: u8| {
        let heading = match state {
            ..ANT_ON_WHITE => return None,
            ANT_ON_WHITE..ANT_ON_BLACK => (state - ANT_ON_WHITE + 1) % 4,
            ANT_ON_BLACK.. => (state - ANT_ON_BLACK + 3) % 4,
        };
        (usize::from(heading) == side ^ 2).then_some(heading)
    };
    let next = |centre, arrivals: &[Option<u8>]| {
        let is_black = (1..ANT_ON_BLACK).contains(&centre);
        let mut headings = arrivals.iter().flatten();
        match (headings.next(), headings.next()) {
            (Some(heading), None) => heading + if is_black { ANT_ON_BLACK } else { ANT_ON_WHITE },
            _ => is_black.into(),
        }
    };
    let mut looks =
        vec![Look::new("white", [255; 3], Vec::new()), Look::new("black", [0; 3], Vec::new())];
    for (ground, colour) in [("white", [240, 60, 40]), ("black", [130, 10, 40])] {
        for (name, heading) in ["north", "east", "south", "west"].into_iter().zip(CLOCKWISE) {
            let name = format!("ant on {ground}, facing {name}");
            looks.push(Look::new(name, colour, arrows(heading)));
        }
    }
    (DecisionTree::from_fn(10, &CLOCKWISE, arriving, next), looks)
}

/// A state, what it changes to, and the rings of neighbours that change it, clockwise from any side.
const LOOP_CHANGES: &[(u8, u8, &str)] = &[
    (0, 1, "0007 1232 1242 1262 1272 1275 1422 1432 1442 1472 1625 1722 1752 1762 1772 2527"),
    (0, 2, "0001 0011 0012 0013 0021 0026 0027 0062 0072 0102 0232 0522"),
    (0, 3, "0006"),
    (0, 5, "0052 0212 1252 1725"),
    (1, 0, "0271"),
    (1, 2, "1152"),
    (1, 3, "0226"),
    (1, 4, "0024 0124 0224 0242 0264 1124 1224 1242 2224 2243 2324"),
    (1, 5, "2425 2527"),
    (1, 6, "0202 0262"),
    (1, 7, "0007 0027 0127 0227 0232 0267 0272 0542 1127 1227 1272 2227 2254 2327 2426"),
    (2, 0, "0025 0252"),
    (2, 1, "0007 0232 0552 1126"),
    (2, 3, "0042 0207"),
    (2, 5, "0057 0572"),
    (2, 6, "0032 0321 0322"),
    (2, 7, "0051"),
    (3, 0, "0122"),
    (3, 1, "0004 0042 0102 0251"),
    (3, 2, "0002 0062"),
    (3, 6, "0007"),
    (4, 0, "0112 0122 0125 0212 0252"),
    (4, 1, "0222 0322"),
    (4, 6, "0232"),
    (5, 0, "0052 0222 1222"),
    (5, 2, "0002 0023 0027 0202 0212 0215 0272 1212 1242 1272"),
    (5, 4, "0224"),
    (6, 0, "0212"),
    (6, 1, "0001 0002 1213"),
    (6, 5, "1212 1222"),
    (7, 0, "0112 0122 0125 0212 0272"),
    (7, 1, "0222 0225 0232"),
    (7, 5, "0252"),
];

pub(super) fn loops() -> (DecisionTree, Vec<Look>) {
    let mut changes = FxHashMap::default();
    for &(centre, next, rings) in LOOP_CHANGES {
        for ring in rings.split(' ') {
            let mut ring: Vec<u8> = ring.bytes().map(|digit| digit - b'0').collect();
            for _ in CLOCKWISE {
                ring.rotate_left(1);
                changes.insert((centre, [ring[0], ring[1], ring[2], ring[3]]), next);
            }
        }
    }
    let next = |centre, ring: &[u8]| {
        *changes.get(&(centre, [ring[0], ring[1], ring[2], ring[3]])).unwrap_or(&centre)
    };
    let looks = [
        ("empty", DARK_GREY),
        ("core", [40, 90, 255]),
        ("sheath", [230, 40, 40]),
        ("turn marker", [0, 220, 0]),
        ("signal: turn left", [255, 255, 0]),
        ("messenger", [255, 0, 255]),
        ("signal: start an arm", [255, 255, 255]),
        ("signal: extend", [0, 255, 255]),
    ];
    let looks = looks.map(|(name, colour)| Look::new(name, colour, Vec::new()));
    (DecisionTree::from_fn(8, &CLOCKWISE, |_, _, state| state, next), looks.into())
}
