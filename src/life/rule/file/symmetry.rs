//! The neighbourhoods and symmetries that a `@TABLE` can name.

use super::section::quoted;
use crate::life::rule::decision::{E, N, NE, NW, Offset, S, SE, SW, W};

pub(super) struct Ring {
    name: &'static str,
    /// In the order in which a transition lists them.
    pub neighbours: &'static [Offset],
    /// Its symmetries besides `none` and `permute`: a name, the number of rotations, and whether they are reflected.
    symmetries: &'static [(&'static str, usize, bool)],
}

const RINGS: [Ring; 4] = [
    Ring {
        name: "vonNeumann",
        neighbours: &[N, E, S, W],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate4reflect", 4, true),
            ("reflect_horizontal", 1, true),
        ],
    },
    Ring {
        name: "Moore",
        neighbours: &[N, NE, E, SE, S, SW, W, NW],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate8", 8, false),
            ("rotate4reflect", 4, true),
            ("rotate8reflect", 8, true),
            ("reflect_horizontal", 1, true),
        ],
    },
    Ring {
        name: "hexagonal",
        neighbours: &[N, E, SE, S, W, NW],
        symmetries: &[
            ("rotate2", 2, false),
            ("rotate3", 3, false),
            ("rotate6", 6, false),
            ("rotate6reflect", 6, true),
        ],
    },
    // With two neighbours, a reflection is the same as a half turn.
    Ring { name: "oneDimensional", neighbours: &[W, E], symmetries: &[("reflect", 2, false)] },
];

/// The orders of the neighbours in which a transition matches.
#[derive(PartialEq)]
pub(super) enum Symmetry {
    Orders(Vec<Vec<usize>>),
    AnyOrder,
}

impl Ring {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        RINGS.iter().find(|ring| ring.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = RINGS.map(|ring| ring.name).join(", ");
            format!("there is no neighborhood {}: choose from {names}", quoted(name))
        })
    }

    pub fn symmetry(&self, name: &str) -> Result<Symmetry, String> {
        if name.eq_ignore_ascii_case("permute") {
            return Ok(Symmetry::AnyOrder);
        }
        let all = || [("none", 1, false)].iter().chain(self.symmetries);
        let Some(&(_, turns, reflects)) = all().find(|it| it.0.eq_ignore_ascii_case(name)) else {
            let names: String = all().flat_map(|(name, ..)| [name, ", "]).collect();
            let (ring, name) = (self.name, quoted(name));
            return Err(format!("{ring} has no symmetry {name}: choose from {names}permute"));
        };
        let length = self.neighbours.len();
        let directions = [1, length - 1].into_iter().take(1 + usize::from(reflects));
        let orders = directions.flat_map(|direction| {
            let starts = (0..turns).map(move |turn| turn * length / turns);
            starts
                .map(move |start| (0..length).map(|it| (start + direction * it) % length).collect())
        });
        Ok(Symmetry::Orders(orders.collect()))
    }
}
