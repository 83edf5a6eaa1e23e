//! The run so far, as snapshots from which any of its generations can be computed again.

use std::rc::Rc;

use num_bigint::BigUint;

use super::place::share;
use crate::life::Universe;

/// How many snapshots are kept only to make going back quick.
const MOST_SHORTCUTS: usize = 32;
/// One arrival in this many leaves such a snapshot.
const ARRIVALS_PER_SHORTCUT: u32 = 16;

#[derive(Clone)]
struct Mark {
    universe: Rc<Universe>,
    /// The user changed this generation, so it does not follow from the mark before.
    edited: bool,
}

#[derive(Clone)]
pub(super) struct Timeline {
    /// Tells this run from others.
    pub number: u32,
    /// By rising generation. Never empty, and the first counts as edited.
    marks: Vec<Mark>,
    /// The furthest generation reached.
    end: BigUint,
    arrivals: u32,
}

impl Timeline {
    pub fn new(number: u32, start: &Universe) -> Self {
        let marks = vec![Mark { universe: Rc::new(start.clone()), edited: true }];
        Self { number, marks, end: start.generation().clone(), arrivals: 0 }
    }

    pub fn start(&self) -> &Universe {
        &self.marks[0].universe
    }

    pub fn end(&self) -> &BigUint {
        &self.end
    }

    /// How many marks are at or before a generation.
    fn reached_by(&self, generation: &BigUint) -> usize {
        self.marks.partition_point(|mark| mark.universe.generation() <= generation)
    }

    /// The last snapshot at or before a generation.
    pub fn before(&self, generation: &BigUint) -> &Universe {
        &self.marks[self.reached_by(generation).saturating_sub(1)].universe
    }

    /// An edit replaces its generation and all that followed.
    pub fn record_edit(&mut self, universe: &Universe) {
        self.marks.retain(|mark| mark.universe.generation() < universe.generation());
        self.marks.push(Mark { universe: Rc::new(universe.clone()), edited: true });
        self.end.clone_from(universe.generation());
    }

    /// Running on from before an edit takes another course, so the timeline from that edit on is dropped.
    pub fn branch_at(&mut self, generation: &BigUint) {
        let reached = self.reached_by(generation);
        if self.marks[reached..].iter().any(|mark| mark.edited) {
            self.marks.truncate(reached);
            self.end.clone_from(generation);
        }
    }

    pub fn extend_to(&mut self, generation: &BigUint) {
        if *generation > self.end {
            self.end.clone_from(generation);
        }
    }

    /// Notes a generation that the user was shown, and now and then keeps it.
    pub fn record_arrival(&mut self, universe: &Universe) {
        let now = universe.generation();
        self.arrivals += 1;
        if !self.arrivals.is_multiple_of(ARRIVALS_PER_SHORTCUT)
            || self.before(now).generation() == now
        {
            return;
        }
        self.marks.insert(
            self.reached_by(now),
            Mark { universe: Rc::new(universe.clone()), edited: false },
        );
        if self.marks.iter().filter(|mark| !mark.edited).count() > MOST_SHORTCUTS {
            self.thin(now);
        }
    }

    /// Drops the snapshot that leaves the smallest gap for its distance from now: they stay dense where the user is.
    fn thin(&mut self, now: &BigUint) {
        let at = |index: usize| {
            self.marks.get(index).map_or(&self.end, |mark| mark.universe.generation())
        };
        let cost = |index: usize| {
            let distance = now.max(at(index)) - now.min(at(index));
            share(&(at(index + 1) - at(index - 1)), &(distance + 1u8))
        };
        let shortcuts = (1..self.marks.len()).filter(|&index| !self.marks[index].edited);
        if let Some(index) = shortcuts.min_by(|&a, &b| cost(a).total_cmp(&cost(b))) {
            self.marks.remove(index);
        }
    }

    /// Drops the snapshots that can be computed again. Returns whether there were any.
    pub fn shed(&mut self) -> bool {
        let before = self.marks.len();
        self.marks.retain(|mark| mark.edited);
        self.marks.len() < before
    }
}
