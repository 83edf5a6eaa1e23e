//! Spaceships in empty space, which would otherwise take half of a search's time. They are taken off the field, their
//! positions are calculated from their velocities, and they are put back before anything can come near them.

use std::rc::Rc;

use super::field::Field;
use super::rows::SIDE;
use crate::life::UniverseError;
use crate::life::analysis::{Classifier, Cluster, ListedCell};

/// Generations from one call of [`Escapees::update`] to the next.
pub(super) const INTERVAL: u64 = 12;
/// A spaceship is taken off only if it has at most this period, this size in all its phases, and a speed of c/2.
const MAX_PERIOD: u64 = INTERVAL;
const MAX_SIZE: u64 = 8;

// So a ship whose surrounding tiles are empty cannot be touched within one interval.
const _: () = assert!(SIDE as u64 - MAX_SIZE + 2 > INTERVAL + INTERVAL / 2 + 1 + 2);

struct Escapee {
    ship: Rc<Cluster>,
    offset: (i64, i64),
    /// When it was taken off, in its phase 0.
    generation: u64,
}

impl Escapee {
    fn cells(&self, generation: u64) -> impl Iterator<Item = ListedCell> {
        self.ship.cells_after(self.age(generation), self.offset)
    }

    fn middle(&self, generation: u64) -> (i64, i64) {
        let (x, y) = self.ship.middle_after(self.age(generation));
        (x + self.offset.0, y + self.offset.1)
    }

    fn age(&self, generation: u64) -> i64 {
        (generation - self.generation) as i64
    }

    /// Whether their paths stay well apart from `generation` on.
    fn avoids(&self, other: &Self, generation: u64) -> bool {
        let lap = self.ship.period() * other.ship.period();
        let gap = |generation| {
            let (own, others) = (self.middle(generation), other.middle(generation));
            [others.0 - own.0, others.1 - own.1]
        };
        let (now, later) = (gap(generation), gap(generation + lap));
        (0..2).any(|axis| {
            now[axis].abs() > 2 * MAX_SIZE as i64 && (later[axis] - now[axis]) * now[axis] >= 0
        })
    }
}

#[derive(Default)]
pub(super) struct Escapees(Vec<Escapee>);

impl Escapees {
    /// Puts back the ships that something is near, takes off those that are newly alone, and returns the total
    /// population.
    pub(super) fn update(
        &mut self,
        field: &mut Field,
        classifier: &mut Classifier,
    ) -> Result<u64, UniverseError> {
        let (generation, on_field) = (field.generation, field.population());
        let escaped: u64 =
            self.0.iter().map(|it| it.ship.population_after(it.age(generation))).sum();
        let lone = field.lone_groups();
        let returning: Vec<_> =
            self.0.extract_if(.., |it| !field.is_empty_round(it.middle(generation))).collect();
        returning.iter().for_each(|it| field.toggle(it.cells(generation)));
        for cells in lone.into_iter().filter(|_| returning.is_empty()) {
            let Some((ship, offset)) = classifier.cluster(&cells, MAX_PERIOD)? else { continue };
            let escapee = Escapee { ship, offset, generation };
            if escapee.ship.is_slow_ship_within(MAX_SIZE)
                && self.0.iter().all(|other| escapee.avoids(other, generation))
            {
                field.toggle(cells);
                self.0.push(escapee);
            }
        }
        Ok(on_field + escaped)
    }

    pub(super) fn put_back(&mut self, field: &mut Field) {
        self.0.drain(..).for_each(|it| field.toggle(it.cells(field.generation)));
    }
}
