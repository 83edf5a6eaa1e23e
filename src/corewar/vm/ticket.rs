//! The order of play.

use std::collections::BinaryHeap;

use super::cohorts::CohortId;

/// A process number and a cohort, ordered by the number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(u64);

impl Ticket {
    #[inline]
    pub fn new(number: u32, id: CohortId) -> Self {
        Self(u64::from(number) << 32 | u64::from(id.0))
    }

    #[inline]
    pub fn number(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn cohort(self) -> CohortId {
        CohortId(self.0 as u32)
    }
}

/// Hands out tickets, highest number first.
#[derive(Default)]
pub(super) struct Queue {
    /// Most tickets are known at the start, and one sort is cheaper than a heap.
    sorted: Vec<Ticket>,
    late: BinaryHeap<Ticket>,
}

impl Queue {
    /// Adds a ticket before the queue is [sorted](Self::sort).
    #[inline]
    pub fn enter(&mut self, ticket: Ticket) {
        self.sorted.push(ticket);
    }

    pub fn sort(&mut self) {
        self.sorted.sort_unstable();
    }

    pub fn enter_late(&mut self, ticket: Ticket) {
        self.late.push(ticket);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Ticket> {
        if self.late.peek() > self.sorted.last() { self.late.pop() } else { self.sorted.pop() }
    }
}
