//! Separate periodic objects, and the question of whether they will stay separate.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_integer::Integer;

use super::cells::{Cell, Extent, Shift};
use super::lab::{Lab, Stop};
use super::space::{REACH, Space};

/// Pairs of objects compared for the effort of one cell.
const PAIRS_PER_CELL: usize = 4;

/// A still life, oscillator or spaceship.
pub(super) struct Object {
    pub phases: Vec<Vec<Cell>>,
    /// How far it goes in a period.
    pub shift: Shift,
    /// The box that holds every phase, as it travels with the object from phase 0.
    pub envelope: Extent,
}

impl Object {
    pub(super) fn new(phases: Vec<Vec<Cell>>, shift: Shift) -> Self {
        let period = phases.len() as i64;
        let in_place = (0..).zip(&phases).flat_map(|(time, phase)| {
            let back = (-(shift.0 * time).div_euclid(period), -(shift.1 * time).div_euclid(period));
            phase.iter().map(move |cell| cell.moved(back))
        });
        let envelope = Extent::of(in_place).expect("an object has cells");
        Self { phases, shift, envelope }
    }

    pub(super) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub(super) fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    pub(super) fn keeps_pace_with(&self, other: &Self) -> bool {
        let (own, others) = (self.period() as i64, other.period() as i64);
        (self.shift.0 * others, self.shift.1 * others) == (other.shift.0 * own, other.shift.1 * own)
    }

    /// Its cells so many generations after phase 0, or before it.
    pub(super) fn cells_after(&self, time: i64) -> impl Iterator<Item = Cell> {
        let (laps, phase) = time.div_mod_floor(&(self.period() as i64));
        let shift = (self.shift.0 * laps, self.shift.1 * laps);
        self.phases[phase as usize].iter().map(move |cell| cell.moved(shift))
    }

    /// The times at which the two may be close enough to touch, erring on the side of too many.
    fn times_near(&self, other: &Self, space: Space) -> RangeInclusive<i128> {
        const ALWAYS: (i128, i128) = (i128::MIN, i128::MAX);
        let (own, others) = (i128::from(self.period()), i128::from(other.period()));
        // An envelope moves in whole cells, so it can be one away from where its speed puts it.
        let slack = i128::from(REACH) + i128::from(self.moves() || other.moves());
        let along = |(start, end, shift): (i64, i64, i64), to: (i64, i64, i64)| {
            let closing = i128::from(shift) * others - i128::from(to.2) * own;
            let least = (i128::from(to.0 - end) - slack) * own * others;
            let most = (i128::from(to.1 - start) + slack) * own * others;
            match closing.signum() {
                0 if (least..=most).contains(&0) => ALWAYS,
                0 => (1, 0),
                1 => (Integer::div_ceil(&least, &closing), Integer::div_floor(&most, &closing)),
                _ => (Integer::div_ceil(&most, &closing), Integer::div_floor(&least, &closing)),
            }
        };
        let across = |it: &Self| (it.envelope.left, it.envelope.right, it.shift.0);
        let down = |it: &Self| (it.envelope.top, it.envelope.bottom, it.shift.1);
        let x = if space.width().is_some() { ALWAYS } else { along(across(self), across(other)) };
        let y = if space.height().is_some() { ALWAYS } else { along(down(self), down(other)) };
        x.0.max(y.0)..=x.1.min(y.1)
    }
}

/// What the future holds for a [`Constellation`].
pub(super) enum Outlook {
    /// Nothing will ever touch. In the past, things were close at these times, earliest first.
    Clear(Vec<RangeInclusive<u64>>),
    /// Something is heading for something else, or for the edge of the grid.
    Converging,
    /// Some neighbours have not yet been seen in every combination of their phases.
    Unproven,
}

pub(super) struct Constellation {
    pub objects: Vec<Object>,
    /// The time of every object's phase 0.
    pub epoch: u64,
    /// For how many generations after that they were seen not to touch.
    pub watched: u64,
}

impl Constellation {
    /// The cells at any time, were each object alone in the universe.
    pub(super) fn cells_at(&self, time: u64, space: Space) -> Vec<Cell> {
        let since = time as i64 - self.epoch as i64;
        let cells = self.objects.iter().flat_map(|object| object.cells_after(since));
        let mut cells: Vec<Cell> = cells
            .filter_map(|cell| space.wrap(cell.x, cell.y).map(|(x, y)| Cell { x, y, ..cell }))
            .collect();
        cells.sort_unstable();
        cells
    }

    pub(super) async fn outlook(&self, lab: &Lab) -> Result<Outlook, Stop> {
        if !self.objects.iter().all(|object| lab.space.is_open_to(object.shift)) {
            return Ok(Outlook::Converging);
        }
        let epoch = i128::from(self.epoch);
        let (mut encounters, mut is_proven) = (Vec::new(), true);
        // Most of any ash is still or has period 2, and no two such objects need comparing.
        for object in self.objects.iter().filter(|object| object.moves() || object.period() > 2) {
            for other in &self.objects {
                let near = object.times_near(other, lab.space);
                if near.is_empty() {
                } else if object.keeps_pace_with(other) {
                    is_proven &= object.period().lcm(&other.period()) <= self.watched;
                } else if *near.end() >= i128::from(self.watched) {
                    return Ok(Outlook::Converging);
                } else if *near.end() >= -epoch {
                    let time = |since: &i128| (epoch + since.clamp(&-epoch, &0)) as u64;
                    encounters.push(time(near.start())..=time(near.end()));
                }
            }
            lab.handle(self.objects.len() / PAIRS_PER_CELL).await?;
        }
        encounters.sort_unstable_by_key(|times| *times.start());
        Ok(if is_proven { Outlook::Clear(encounters) } else { Outlook::Unproven })
    }

    /// The objects that make the pattern's home: those that stand still, or else those that keep
    /// pace with the largest.
    pub(super) fn core(&self) -> Vec<&Object> {
        let leader = self.objects.iter().max_by_key(|it| (!it.moves(), it.phases[0].len()));
        self.objects.iter().filter(|it| leader.is_some_and(|l| it.keeps_pace_with(l))).collect()
    }
}

/// When all of `objects` are back in phase.
pub(super) fn common_period(objects: &[&Object]) -> BigUint {
    objects.iter().fold(1_u8.into(), |period, object| period.lcm(&object.period().into()))
}
