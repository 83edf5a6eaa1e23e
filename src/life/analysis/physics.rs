//! A rule as it acts on one neighbourhood. The engines say what a universe does; this says what a
//! part of it would do alone, and which cells are to blame.

use rustc_hash::FxHashMap;

use super::cells::{AROUND, Cell};
use crate::life::{Neighbourhood, Rule, Universe};

const ALL_ALIVE: u16 = 0x1ff;
/// The place of a cell in its own neighbourhood.
pub(super) const CENTRE: usize = 4;

/// For each place in a neighbourhood, the index of the cell that is there.
pub(super) type Surroundings = [Option<u32>; 9];

/// A linear map of the plane: (x, y) goes to (ax + by, cx + dy).
#[derive(Clone, Copy)]
pub(super) struct Orientation([i64; 4]);

impl Orientation {
    pub(super) fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let [a, b, c, d] = self.0;
        (a * x + b * y, c * x + d * y)
    }
}

pub(super) struct Physics {
    pub rule: Rule,
    starts_odd: bool,
    /// The turns and mirrors under which the rule is the same: 8 for Life, 12 on hexagons.
    pub orientations: Vec<Orientation>,
}

impl Physics {
    pub(super) fn of(universe: &Universe) -> Self {
        let rule = universe.rule().clone();
        let maps = (0..81).map(|n| Orientation([1, 3, 9, 27].map(|unit| n / unit % 3 - 1)));
        let orientations = maps.filter(|&map| is_symmetry(&rule, map)).collect();
        Self { rule, starts_odd: universe.generation().bit(0), orientations }
    }

    /// Every period is a multiple of this: 2 if the background flashes, as it can under B0.
    pub(super) fn beat(&self) -> u64 {
        if self.rule.lives(0) && !self.rule.lives(ALL_ALIVE) { 2 } else { 1 }
    }

    /// Whether the background is lit `time` generations after the start.
    pub(super) fn is_flashing_at(&self, time: u64) -> bool {
        self.beat() == 2 && self.starts_odd != (time % 2 == 1)
    }

    /// The next state of the centre, among those of the surrounding `cells` that are `present`.
    pub(super) fn outcome(
        &self,
        cells: &[Cell],
        around: &Surroundings,
        time: u64,
        present: impl Fn(usize) -> bool,
    ) -> u8 {
        let state = |place: usize| match around[place] {
            Some(index) if present(place) => cells[index as usize].state,
            _ => 0,
        };
        let alive = (0..9).fold(0, |bits, place| bits << 1 | u16::from(state(place) == 1));
        match state(CENTRE) {
            0 | 1 if self.lives(alive, time) => 1,
            0 => 0,
            ageing => ((u16::from(ageing) + 1) % self.rule.states()) as u8,
        }
    }

    /// Cells are stored as their difference from the background, which B0 turns on.
    fn lives(&self, alive: u16, time: u64) -> bool {
        match (self.rule.lives(0), self.beat()) {
            (false, _) => self.rule.lives(alive),
            (true, 1) => !self.rule.lives(alive ^ ALL_ALIVE),
            _ if self.is_flashing_at(time) => self.rule.lives(alive ^ ALL_ALIVE),
            _ => !self.rule.lives(alive),
        }
    }

    /// Every position that `cells` have a say in, with those that do.
    pub(super) fn surroundings(&self, cells: &[Cell]) -> FxHashMap<(i64, i64), Surroundings> {
        let mut positions = FxHashMap::<_, Surroundings>::default();
        for place in places(&self.rule) {
            let (dx, dy) = AROUND[place];
            for (index, cell) in (0..).zip(cells) {
                if cell.state == 1 || place == CENTRE {
                    positions.entry((cell.x - dx, cell.y - dy)).or_default()[place] = Some(index);
                }
            }
        }
        positions
    }

    /// What `cells` become, alone on the unbounded plane.
    pub(super) fn step(&self, cells: &[Cell], time: u64) -> Vec<Cell> {
        let positions = self.surroundings(cells).into_iter();
        let mut next: Vec<Cell> = positions
            .map(|((x, y), around)| Cell {
                x,
                y,
                state: self.outcome(cells, &around, time, |_| true),
            })
            .filter(|cell| cell.state != 0)
            .collect();
        next.sort_unstable();
        next
    }
}

/// The places in [`AROUND`] that count under a rule.
fn places(rule: &Rule) -> impl Iterator<Item = usize> {
    let neighbourhood = rule.neighbourhood();
    (0..9).filter(move |&place| {
        let (dx, dy) = AROUND[place];
        match neighbourhood {
            Neighbourhood::Moore => true,
            Neighbourhood::Hexagonal => dx * dy >= 0,
            Neighbourhood::VonNeumann => dx * dy == 0,
        }
    })
}

fn is_symmetry(rule: &Rule, map: Orientation) -> bool {
    let image = |place: usize| {
        let (dx, dy) = AROUND[place];
        places(rule).find(|&other| AROUND[other] == map.apply(dx, dy))
    };
    let Some(moves) = places(rule).map(|p| Some((p, image(p)?))).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let [a, b, c, d] = map.0;
    let moved = |alive: u16| {
        moves.iter().fold(0, |bits, (from, to)| bits | (alive >> (8 - from) & 1) << (8 - to))
    };
    (a * d - b * c).abs() == 1 && (0..=ALL_ALIVE).all(|n| rule.lives(n) == rule.lives(moved(n)))
}
