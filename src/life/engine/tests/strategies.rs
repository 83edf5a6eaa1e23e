//! Random rules, grids and patterns.

use super::plain::Cells;
use crate::life::{Rule, RuleFile};
use proptest::collection::vec;
use proptest::prelude::*;

fn digits(mask: u16, most: u16) -> String {
    (0..=most).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect()
}

/// B0 included.
fn totalistic() -> impl Strategy<Value = String> {
    let neighbourhoods = prop::sample::select(vec![("", 8), ("", 8), ("H", 6), ("V", 4)]);
    (any::<u16>(), any::<u16>(), neighbourhoods).prop_map(|(birth, survival, (suffix, most))| {
        format!("B{}/S{}{suffix}", digits(birth, most), digits(survival, most))
    })
}

fn isotropic() -> impl Strategy<Value = String> {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let half = move |masks: Vec<u16>| -> String {
        let chosen = |(count, mask): (usize, &u16)| {
            let picked = letters[count].chars().enumerate().filter(|(i, _)| mask >> i & 1 == 1);
            let some: String = picked.map(|(_, letter)| letter).collect();
            if mask >> 15 == 1 { format!("{}{some}", count + 1) } else { String::new() }
        };
        masks.iter().enumerate().map(chosen).collect()
    };
    (vec(any::<u16>(), 7), vec(any::<u16>(), 7))
        .prop_map(move |(birth, survival)| format!("B{}/S{}", half(birth), half(survival)))
}

fn generations() -> impl Strategy<Value = String> {
    let states = prop_oneof![3u16..5, 5u16..10, 10u16..=256, Just(256)];
    (any::<u16>(), any::<u16>(), states).prop_map(|(birth, survival, states)| {
        format!("{}/{}/{states}", digits(survival, 8), digits(birth & !1, 8))
    })
}

pub fn rule() -> impl Strategy<Value = String> {
    let (life, map) = (Just("B3/S23".to_owned()), "MAP[A-Za-z0-9+/]{85}A");
    prop_oneof![life, totalistic(), totalistic(), isotropic(), map, generations()]
}

/// History, Super or Investigator, over a rule without B0.
pub fn marked() -> impl Strategy<Value = String> {
    let base = prop_oneof![Just("Life".to_owned()), totalistic(), isotropic()];
    (base, "History|Super|Investigator")
        .prop_map(|(base, suffix)| base.replace("B0", "B") + &suffix)
}

/// A random tree that leaves empty space empty, and most cells as they are.
fn tree(states: usize, neighbours: usize, noise: &[usize]) -> Rule {
    const WIDTH: usize = 3;
    let mut noise = noise.iter().cycle();
    let mut nodes = String::new();
    for depth in 1..=neighbours + 1 {
        for node in 0..WIDTH {
            nodes += &format!("\n{depth}");
            for (state, pick) in (0..states).zip(&mut noise) {
                // The last node of each depth is where empty space leads.
                let is_quiet = node == WIDTH - 1 && (state == 0 || pick % 2 == 0);
                let entry = match depth {
                    1 if is_quiet => state,
                    1 => pick % states,
                    _ => (depth - 2) * WIDTH + if is_quiet { WIDTH - 1 } else { pick / 2 % WIDTH },
                };
                nodes += &format!(" {entry}");
            }
        }
    }
    let count = WIDTH * (neighbours + 1);
    let header = format!("num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={count}");
    from_file(format!("@TREE\n{header}{nodes}"))
}

/// A random table of three states.
fn table(neighbourhood: &str, neighbours: usize, noise: &[usize]) -> Rule {
    let mut text = format!("@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:none");
    for line in noise.chunks_exact(neighbours + 2) {
        let states: Vec<_> = line.iter().map(|pick| ["0", "0", "0", "1", "2"][pick % 5]).collect();
        if states[..=neighbours].iter().any(|&state| state != "0") {
            text += &format!("\n{}", states.join(","));
        }
    }
    from_file(text)
}

pub fn from_file(section: String) -> Rule {
    let files = |_: &str| RuleFile::split("", 1, &format!("@RULE Random\n{section}\n"));
    Rule::parse_with("Random", &files).expect("a valid rule file")
}

/// A rule that is run as a decision tree, with any number of states and any neighbourhood.
pub fn decision_tree() -> impl Strategy<Value = Rule> {
    let noise = || vec(0usize..1 << 16, 999);
    let states = prop_oneof![2usize..6, 6usize..40, Just(256)];
    prop_oneof![
        3 => (states, 1usize..3, noise()).prop_map(|(states, rings, noise)| tree(states, 4 * rings, &noise)),
        1 => noise().prop_map(|noise| table("hexagonal", 6, &noise)),
        1 => noise().prop_map(|noise| table("oneDimensional", 2, &noise[..99])),
    ]
}

/// A rule of any family on 3x3 cells but the Life-like and Generations ones.
pub fn other_family() -> impl Strategy<Value = Rule> {
    let spelt = prop_oneof![
        5 => marked(),
        1 => (0..128).prop_map(|half| format!("W{}", 2 * half)),
        1 => "WireWorld|Nobili32",
    ];
    prop_oneof![
        7 => spelt.prop_map(|rule| rule.parse().expect("a valid rule")),
        5 => decision_tree(),
    ]
}

pub fn grid() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1i32..8, 8i32..70, Just(128), 126i32..134];
    grid_of(side(), side())
}

/// Its edges lie on the seams between tiles, or a cell to either side.
pub fn grid_on_seams() -> impl Strategy<Value = String> {
    grid_of(26i32..31, 254i32..259)
}

pub fn grid_of(
    width: impl Strategy<Value = i32>,
    height: impl Strategy<Value = i32>,
) -> impl Strategy<Value = String> {
    (width, height, -9i32..9, 0..13).prop_map(|(w, h, shift, kind)| match kind {
        0 => format!(":P{w},{h}"),
        1 => format!(":T{w},{h}"),
        2 => format!(":T{w}{shift:+},{h}"),
        3 => format!(":T{w},{h}{shift:+}"),
        4 => format!(":K{w}*,{h}"),
        5 => format!(":K{w},{h}*"),
        6 => format!(":K{w}*+1,{h}"),
        7 => format!(":K{w},{h}*+1"),
        8 => format!(":C{w},{h}"),
        9 => format!(":S{w}"),
        10 => format!(":T0,{h}"),
        11 => format!(":T{w},0"),
        _ => format!(":P{w},0"),
    })
}

/// A few small soups, near enough to tile and grid edges to cross them. States run up to 255.
pub fn pattern() -> impl Strategy<Value = Cells> {
    let corner = || prop_oneof![-70i64..60, -12i64..2];
    let state = prop_oneof![4 => Just(1), 1 => 1u8..=255];
    vec((corner(), corner(), vec((0i64..12, 0i64..12, state), 0..90)), 1..4).prop_map(|soups| {
        let placed = |(left, top, cells): (i64, i64, Vec<_>)| {
            cells.into_iter().map(move |(x, y, state)| ((left + x, top + y), state))
        };
        soups.into_iter().flat_map(placed).collect()
    })
}
