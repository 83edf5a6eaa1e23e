//! All that a script does to the cells during a run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use num_bigint::BigUint;
use parking_lot::Mutex;

use super::pastes::TimedPaste;
use super::{Rect, Result, Rule, Universe};
use crate::life::geometry::Point;

/// A script's commands that change cells, ready to be carried out.
pub(crate) struct Schedule {
    /// The comments that it was made from. The universe's own may have been edited since.
    pub source: Vec<String>,
    /// The rule that the pasted cells were read and run under, without a grid.
    pub rule: Rule,
    /// In the script's order.
    pastes: Vec<TimedPaste>,
    agenda: Mutex<Agenda>,
    kills_gliders: bool,
}

/// The next time of each paste. A run asks for ever later times, and then only the pastes that it passes are looked at.
#[derive(Default)]
struct Agenda {
    /// The earliest time for which `upcoming` is right, or `None` before it is first filled.
    since: Option<BigUint>,
    /// Each time with the index of its paste.
    upcoming: BinaryHeap<Reverse<(BigUint, usize)>>,
}

impl Agenda {
    /// Makes `upcoming` hold each paste's first time that is not before `time`.
    fn turn_to(&mut self, pastes: &[TimedPaste], time: &BigUint) {
        if self.since.as_ref().is_none_or(|since| time < since) {
            *self = Self { since: Some(time.clone()), upcoming: BinaryHeap::new() };
            (0..pastes.len()).for_each(|index| self.enter(pastes, index, time));
        }
        while self.upcoming.peek().is_some_and(|it| it.0.0 < *time) {
            self.put_off_first(pastes, time);
        }
    }

    /// Moves the first paste on to its first time from `time` on.
    fn put_off_first(&mut self, pastes: &[TimedPaste], time: &BigUint) {
        if let Some(Reverse((_, index))) = self.upcoming.pop() {
            self.since = Some(time.clone());
            self.enter(pastes, index, time);
        }
    }

    fn enter(&mut self, pastes: &[TimedPaste], index: usize, time: &BigUint) {
        if let Some((next, _)) = pastes[index].times.first_from(time) {
            self.upcoming.push(Reverse((next, index)));
        }
    }
}

impl Schedule {
    pub fn new(
        source: Vec<String>,
        rule: Rule,
        pastes: Vec<TimedPaste>,
        kills_gliders: bool,
    ) -> Self {
        Self { source, rule, pastes, agenda: Mutex::default(), kills_gliders }
    }

    /// Whether [`Universe::clear_pastes`] has emptied it.
    pub fn is_cleared(&self) -> bool {
        self.pastes.is_empty() && !self.kills_gliders
    }

    /// The first time of a paste that is not before `time`.
    fn first_from(&self, time: &BigUint) -> Option<BigUint> {
        let mut agenda = self.agenda.lock();
        agenda.turn_to(&self.pastes, time);
        agenda.upcoming.peek().map(|it| it.0.0.clone())
    }

    /// The pastes that are due at `time`, in the script's order, each with how far it has drifted.
    fn due(&self, time: &BigUint) -> Vec<(&TimedPaste, Point)> {
        let (mut agenda, mut due, after) = (self.agenda.lock(), Vec::new(), time + 1u8);
        agenda.turn_to(&self.pastes, time);
        while let Some(Reverse((_, index))) = agenda.upcoming.peek().filter(|it| it.0.0 == *time) {
            let paste = &self.pastes[*index];
            due.extend(paste.times.first_from(time).map(|(_, drift)| (paste, drift)));
            agenda.put_off_first(&self.pastes, &after);
        }
        due
    }
}

impl Universe {
    /// Whether its [script](crate::life::script) has cells to paste at a later generation, or gliders to erase.
    pub fn has_pastes_ahead(&self) -> bool {
        self.next_paste().is_some() || self.kills_gliders()
    }

    /// Lets it run on without its script's pastes and `KILLGLIDERS`. A saved file leaves them out too.
    pub fn clear_pastes(&mut self) {
        if let Some(Schedule { rule, .. }) = self.schedule() {
            self.set_schedule(Some(Schedule::new(Vec::new(), rule.clone(), Vec::new(), false)));
        }
    }

    pub(crate) fn schedule(&self) -> Option<&Schedule> {
        self.schedule.as_deref()
    }

    pub(crate) fn set_schedule(&mut self, schedule: Option<Schedule>) {
        self.schedule = schedule.map(Arc::new);
    }

    /// On a bounded grid no glider escapes.
    pub(super) fn kills_gliders(&self) -> bool {
        self.schedule().is_some_and(|it| it.kills_gliders) && self.rule.grid().is_none()
    }

    /// The generation of the next paste.
    pub(super) fn next_paste(&self) -> Option<BigUint> {
        let schedule = self.schedule()?;
        let clock = self.clock();
        Some(schedule.first_from(&(&clock + 1u8))? - clock + self.generation())
    }

    /// For each paste that is still to come, the part that lies on the grid, in the script's coordinates.
    pub(crate) fn paste_areas_on_grid(&self) -> impl Iterator<Item = Option<Rect>> {
        let time = self.clock() + 1u8;
        let pastes = self.schedule().into_iter().flat_map(|schedule| &schedule.pastes);
        pastes.filter_map(move |paste| paste.area_from(&time)).map(|places| {
            let cells = self.anchor.cells(&places);
            let kept = cells.intersection(&self.on_grid(cells.clone()))?;
            Some(self.anchor.places(&kept))
        })
    }

    /// With the pastes of the present time made.
    pub(super) fn with_due_pastes(&self) -> Result<Universe> {
        let clock = self.clock();
        let mut due = self.schedule().into_iter().flat_map(|schedule| schedule.due(&clock));
        due.try_fold(self.clone(), |universe, (paste, drift)| universe.with_paste(paste, drift))
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;

    use super::super::{Stamp, Times, TruthTable};
    use super::*;
    use crate::life::engine::tests::for_all;
    use crate::life::{PasteMode, format};

    #[test]
    fn pastes_among_oscillators_take_work_in_proportion_to_their_number() {
        let work = |pastes: u64| {
            let mut random = fastrand::Rng::with_seed(1);
            let mut text = String::new();
            for index in 0..pastes {
                // Each blinker has a square of its own, and the gaps call for steps of several lengths.
                let [x, y] = [index % 50, index / 50].map(|it| it * 70 + random.u64(..60));
                text += &format!("#C [[ PASTET {} PASTE 3o! {x} {y} ]]\n", 7 * index + 1);
            }
            let mut universe =
                format::read((text + "x = 0, y = 0\n!").as_bytes()).expect("a script").universe;
            universe.advance(7 * pastes).expect("room to run");
            assert_eq!(universe.population(), (3 * pastes).into());
            let (mut plain, blinker) = (Universe::new(), format::read(b"3o!").expect("a pattern"));
            for paste in &universe.schedule().expect("pastes").pastes {
                let mut cells = blinker.universe.clone();
                cells.advance((7 * pastes - paste.times.first()) % 2).expect("room to run");
                let (x, y) = paste.place.clone();
                plain.paste(&cells, x, y, PasteMode::Or).expect("room for it");
            }
            assert!(universe.same_cells(&plain));
            universe.work_spent()
        };
        let (few, many) = (work(500), work(2000));
        assert!(many < 6 * few, "{few} and {many}");
    }

    #[test]
    fn the_agenda_agrees_with_a_search_of_every_paste_in_any_order_of_times() {
        let listed = (0u64..30, btree_set(1u64..30, 0..5))
            .prop_map(|(first, later)| Times::Listed { first, later: later.into_iter().collect() });
        let every = (0u64..30, 1u64..9, prop::option::of(0u64..60))
            .prop_map(|(first, period, last)| Times::Every { first, period, last, drift: (1, 2) });
        let asked = vec((0u64..70, any::<bool>()), 1..30);
        for_all(200, (vec(prop_oneof![listed, every], 0..8), asked), |(all_times, asked)| {
            let stamp = Arc::new(Stamp { cells: Universe::new(), area: None });
            let paste = |(index, times): (i64, &Times)| TimedPaste {
                stamp: stamp.clone(),
                place: (index.into(), 0.into()),
                mode: TruthTable::OR,
                times: times.clone(),
            };
            let pastes: Vec<_> = (0..).zip(&all_times).map(paste).collect();
            let schedule = Schedule::new(Vec::new(), Rule::default(), pastes.clone(), false);
            for (time, is_due) in asked {
                let time = BigUint::from(time);
                let next = pastes.iter().filter_map(|it| Some((it, it.times.first_from(&time)?)));
                if is_due {
                    let due = next.filter(|it| it.1.0 == time).map(|it| (&it.0.place, it.1.1));
                    assert!(schedule.due(&time).into_iter().map(|it| (&it.0.place, it.1)).eq(due));
                } else {
                    assert_eq!(schedule.first_from(&time), next.map(|it| it.1.0).min());
                }
            }
        });
    }
}
