//! John von Neumann's 29 states, Renato Nobili's 32, which let signals cross, and Tim Hutton's change to those,
//! in which a single wire can build and retract. States are numbered as in Golly.

use crate::life::rule::decision::{DecisionTree, E, N, Offset, S, W};
use crate::life::rule::looks::{DARK_GREY, Icon, Look, arrows, circle, diamond};

/// The headings of transmission states. The neighbour on side `h` points at the cell if its heading is `h`.
const HEADINGS: [Offset; 4] = [E, N, W, S];
const SIDES: [Offset; 4] = [W, S, E, N];

const GROUND: u8 = 0;
/// A sensitised state is the bits received so far, from the first 1 on, read as a number.
const LAST_SENSITISED: u8 = 8;
const FIRST_ARROW: u8 = 9;
/// The quiet confluent state. 1 more is about to fire, 2 more is firing, and 3 more is both.
const CONFLUENT: u8 = 25;
/// With 1 added, a signal crosses horizontally, with 2 vertically, and with 3 both do.
const CROSSING: u8 = 28;

/// A transmission state.
#[derive(Clone, Copy, PartialEq)]
struct Arrow {
    heading: u8,
    excited: bool,
    special: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let bits = (FIRST_ARROW..CONFLUENT).contains(&state).then(|| state - FIRST_ARROW)?;
        Some(Self { heading: bits % 4, excited: bits & 4 != 0, special: bits & 8 != 0 })
    }

    fn state(self) -> u8 {
        quiet_arrow(self.heading, self.special) + 4 * u8::from(self.excited)
    }

    /// The side that it points at.
    fn output(self) -> usize {
        usize::from(self.heading ^ 2)
    }
}

fn quiet_arrow(heading: u8, special: bool) -> u8 {
    FIRST_ARROW + heading % 4 + 8 * u8::from(special)
}

/// What a neighbour is to a cell.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Idle,
    /// An arrow that points at the cell.
    Inward {
        special: bool,
        excited: bool,
    },
    /// Any other arrow.
    Outward,
    /// A confluent state that fires this way.
    Firing,
}

use Input::{Firing, Idle, Inward, Outward};

const ORDINARY_PULSE: Input = Inward { special: false, excited: true };
const SPECIAL_PULSE: Input = Inward { special: true, excited: true };
const ORDINARY_QUIET: Input = Inward { special: false, excited: false };

fn input(side: usize, state: u8) -> Input {
    match Arrow::of(state) {
        Some(Arrow { heading, excited, special }) if usize::from(heading) == side => {
            Inward { special, excited }
        }
        Some(_) => Outward,
        None if state > CROSSING && (state - CROSSING) >> (side % 2) & 1 == 1 => Firing,
        None if (CONFLUENT + 2..=CROSSING).contains(&state) => Firing,
        None => Idle,
    }
}

fn is_pulse(input: &Input) -> bool {
    matches!(input, Inward { excited: true, .. })
}

/// Whether one of `kinds` reaches an arrow from a side that it does not point at.
fn feeds(arrow: Arrow, inputs: &[Input], kinds: &[Input]) -> bool {
    inputs.iter().enumerate().any(|(side, input)| side != arrow.output() && kinds.contains(input))
}

/// Whether all the ordinary arrows that point at a confluent state are excited, and there is one.
fn all_excited(inputs: &[Input]) -> bool {
    inputs.contains(&ORDINARY_PULSE) && !inputs.contains(&ORDINARY_QUIET)
}

/// A confluent state one generation on, with its delay of two.
fn delayed(state: u8, inputs: &[Input]) -> u8 {
    let fires = state <= CROSSING && (state - CONFLUENT) % 2 == 1;
    CONFLUENT + 2 * u8::from(fires) + u8::from(all_excited(inputs))
}

fn crossing(inputs: &[Input]) -> u8 {
    let carries =
        |axis: usize| u8::from([inputs[axis], inputs[axis + 2]].contains(&ORDINARY_PULSE));
    match carries(0) + 2 * carries(1) {
        0 => CONFLUENT,
        signals => CROSSING + signals,
    }
}

fn von_neumann(centre: u8, inputs: &[Input]) -> u8 {
    match Arrow::of(centre) {
        Some(arrow) if inputs.contains(&Inward { special: !arrow.special, excited: true }) => {
            GROUND
        }
        Some(arrow) => Arrow {
            excited: feeds(arrow, inputs, &[ORDINARY_PULSE, SPECIAL_PULSE, Firing]),
            ..arrow
        }
        .state(),
        None if centre >= CONFLUENT && inputs.contains(&SPECIAL_PULSE) => GROUND,
        None if centre >= CONFLUENT => delayed(centre, inputs),
        None => match 2 * centre + u8::from(inputs.iter().any(is_pulse)) {
            bits @ ..=LAST_SENSITISED => bits,
            bits @ (0b1001 | 0b1010) => quiet_arrow(bits - 0b1001 + 2, false),
            bits @ 0b1011..=0b1110 => quiet_arrow(bits - 0b1011, true),
            0b1111 => CONFLUENT,
            bits => quiet_arrow(bits - 0b10000, false),
        },
    }
}

/// A confluent state with a wire in and a wire out on each axis is a crossing. With no wire out, it is a memory.
fn nobili(centre: u8, inputs: &[Input]) -> u8 {
    if centre < CONFLUENT || inputs.contains(&SPECIAL_PULSE) {
        return von_neumann(centre, inputs);
    }
    let passes = |axis: usize| {
        matches!(
            [inputs[axis], inputs[axis + 2]],
            [Inward { special: false, .. }, Outward] | [Outward, Inward { special: false, .. }]
        )
    };
    if passes(0) && passes(1) {
        crossing(inputs)
    } else if all_excited(inputs) || inputs.contains(&Outward) || centre > CROSSING {
        delayed(centre, inputs)
    } else {
        centre
    }
}

/// What an arrow is building on, in Hutton's rule.
#[derive(Clone, Copy, PartialEq)]
enum Site {
    /// The ground state or a sensitised one.
    Bits(u8),
    QuietSpecial,
    Other,
}

fn hutton(centre: u8, sensed: &[(Input, Site)]) -> u8 {
    let inputs: [Input; 4] = std::array::from_fn(|side| sensed[side].0);
    let count = |is_counted: fn(&&Input) -> bool| inputs.iter().filter(is_counted).count();
    match Arrow::of(centre) {
        Some(arrow) if arrow.special => hutton_special(arrow, &inputs, sensed[arrow.output()].1),
        Some(arrow) => hutton_ordinary(arrow, &inputs, sensed[arrow.output()].1),
        None if centre < CONFLUENT => hutton_sensitised(centre, &inputs),
        None if inputs.contains(&SPECIAL_PULSE) => GROUND,
        None if centre > CROSSING => crossing(&inputs),
        None if centre == CONFLUENT
            && count(|input| matches!(input, Inward { .. })) == 2
            && count(|input| **input == Outward) == 2 =>
        {
            crossing(&inputs)
        }
        None => delayed(centre, &inputs),
    }
}

/// The tip of a wire that builds turns special for each 0 bit, so that the site can still tell its heading.
fn hutton_ordinary(arrow: Arrow, inputs: &[Input], site: Site) -> u8 {
    if inputs.contains(&SPECIAL_PULSE) {
        return GROUND;
    }
    let is_fed = feeds(arrow, inputs, &[ORDINARY_PULSE, Firing]);
    match (site, arrow.excited, is_fed) {
        // The site is finishing as an arrow or as a confluent state, and the wire retracts.
        (Site::Bits(8) | Site::QuietSpecial, _, true) => GROUND,
        (Site::Bits(4), true, true) | (Site::Bits(5), false, true) => GROUND,
        (Site::Bits(7), true, _) => is_fed.into(),
        (Site::Bits(0..=3), true, false) => Arrow { special: true, ..arrow }.state(),
        _ => Arrow { excited: is_fed, ..arrow }.state(),
    }
}

fn hutton_special(arrow: Arrow, inputs: &[Input], site: Site) -> u8 {
    let is_hit = inputs.contains(&ORDINARY_PULSE);
    let is_tip = arrow.excited && (is_hit || inputs.contains(&ORDINARY_QUIET));
    match site {
        Site::Bits(1..=4) if is_tip => Arrow { special: !is_hit, ..arrow }.state(),
        Site::Bits(5..) if is_tip && !is_hit => quiet_arrow(arrow.heading, false),
        Site::Bits(0) if arrow.excited => {
            Arrow { excited: inputs.contains(&SPECIAL_PULSE), ..arrow }.state()
        }
        _ if is_hit => GROUND,
        _ => Arrow { excited: feeds(arrow, inputs, &[SPECIAL_PULSE, Firing]), ..arrow }.state(),
    }
}

/// The heading of a built arrow is relative to that of the first excited arrow that points at the site.
fn hutton_sensitised(centre: u8, inputs: &[Input]) -> u8 {
    let bits = 2 * centre + u8::from(inputs.contains(&ORDINARY_PULSE));
    let Some(side) = inputs.iter().position(is_pulse) else {
        // A site whose wire has gone is undefined in the rule. These are Golly's results.
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(centre)];
    };
    let turned = |left_turns: u8, special| quiet_arrow(side as u8 + left_turns, special);
    match bits {
        0 => turned(0, false),
        1..=LAST_SENSITISED => bits,
        0b1001 => turned(2, false),
        0b1010 => turned(3, false),
        // A site that two kinds of arrow build at once is undefined too, and this is Golly's result.
        0b1011 if inputs[side] == SPECIAL_PULSE => CONFLUENT + side as u8,
        0b1011..=0b1110 => turned(bits - 0b1011, true),
        0b1111 => CONFLUENT,
        _ => turned(bits - 0b10000, false),
    }
}

pub(super) fn jvn29() -> (DecisionTree, Vec<Look>) {
    (DecisionTree::from_fn(29, &SIDES, |_, side, state| input(side, state), von_neumann), looks(29))
}

pub(super) fn nobili32() -> (DecisionTree, Vec<Look>) {
    (DecisionTree::from_fn(32, &SIDES, |_, side, state| input(side, state), nobili), looks(32))
}

pub(super) fn hutton32() -> (DecisionTree, Vec<Look>) {
    let sense = |centre, side, state| {
        let site = match Arrow::of(state) {
            _ if Arrow::of(centre).is_none_or(|arrow| arrow.output() != side) => Site::Other,
            Some(Arrow { special: true, excited: false, .. }) => Site::QuietSpecial,
            None if state <= LAST_SENSITISED => Site::Bits(state),
            _ => Site::Other,
        };
        (input(side, state), site)
    };
    (DecisionTree::from_fn(32, &SIDES, sense, hutton), looks(32))
}

fn looks(states: u8) -> Vec<Look> {
    let look = |state: u8| match Arrow::of(state) {
        Some(Arrow { heading, excited, special }) => {
            let (kind, colour) = match (special, excited) {
                (false, false) => ("ordinary", [90, 110, 255]),
                (false, true) => ("excited ordinary", [40, 230, 90]),
                (true, false) => ("special", [255, 70, 70]),
                (true, true) => ("excited special", [220, 90, 255]),
            };
            let name = ["east", "north", "west", "south"][usize::from(heading)];
            Look::new(format!("{kind}, {name}"), colour, arrows(HEADINGS[usize::from(heading)]))
        }
        None if state == GROUND => Look::new("ground", DARK_GREY, Vec::new()),
        None if state < CONFLUENT => {
            let colour = [255, 90 + 20 * state, 0];
            Look::new(format!("sensitised {state:b}"), colour, Icon::sizes_of(circle))
        }
        None => {
            let (name, colour, hole): (_, _, fn(f32, f32) -> bool) = match state - CONFLUENT {
                0 => ("confluent", [0, 200, 170], |x, y| diamond(2.0 * x, 2.0 * y)),
                1 => ("confluent, about to fire", [255, 170, 60], |x, y| diamond(2.0 * x, 2.0 * y)),
                2 => ("confluent, firing", [255, 255, 110], |x, y| diamond(4.0 * x, 4.0 * y)),
                3 => ("confluent, firing twice", [60, 230, 230], |_, _| false),
                4 => ("crossing, horizontal", [200, 200, 200], |x, _| x.abs() < 0.15),
                5 => ("crossing, vertical", [200, 200, 200], |_, y| y.abs() < 0.15),
                _ => {
                    ("crossing, both ways", [255, 255, 255], |x, y| (x.abs() - y.abs()).abs() < 0.1)
                }
            };
            Look::new(name, colour, Icon::sizes_of(|x, y| diamond(x, y) && !hole(x, y)))
        }
    };
    (0..states).map(look).collect()
}
