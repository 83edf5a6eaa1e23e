//! Playing a cycle in which some turns read what others write.
//!
//! Turns are taken in order, each at the place of its cohort's newest member, and then left
//! *open*: nothing is applied, and the cohort only watches the cells that it reads and writes. A
//! turn is *closed* when another is about to change a cell that it reads, or to read one that it
//! writes. The members who have played by then get the turn's effect; the others split off and
//! queue again. So the cells that an open turn reads stay as they were, and any number of cohorts
//! can write one cell without being split, as long as nobody reads it.

use super::cells::differences;
use super::cohorts::CohortId;
use super::cycle::Cycle;
use super::effect::{Effect, Plan};
use super::observer::Observer;
use super::ticket::{Queue, Ticket};
use super::watches::Watches;
use crate::corewar::rules::MEM_SIZE;

#[derive(Default)]
pub(super) struct Order {
    queue: Queue,
    open: Vec<Option<CohortId>>,
    readers: Watches,
    writers: Watches,
}

impl Order {
    pub fn has_open_turns(&self) -> bool {
        !self.open.is_empty()
    }
}

/// The cells that a turn reads, and what it writes.
#[derive(Default)]
struct Footprint {
    /// Addresses and lengths: of the instruction, then of up to two values elsewhere.
    reads: [(u16, u8); 3],
    read_count: usize,
    write: Option<(u16, [u8; 4])>,
}

impl Footprint {
    #[inline(always)]
    fn reads(&self) -> impl Iterator<Item = (u16, u8)> {
        self.reads[..self.read_count].iter().copied()
    }

    fn reads_cell(&self, cell: u16) -> bool {
        let distance = |address| cell.wrapping_sub(address) % MEM_SIZE as u16;
        self.reads().any(|(address, length)| distance(address) < u16::from(length))
    }
}

impl<O: Observer> Cycle<'_, O> {
    /// Queues a turn, before [`play_in_order`](Self::play_in_order).
    #[inline]
    pub fn enqueue(&mut self, id: CohortId) {
        self.work.order.queue.enter(Ticket::new(self.machine.cohorts.newest(id), id));
    }

    /// Opens a turn that does not write, before any is played. It then needs no place in the queue.
    #[inline(never)]
    pub fn open_early(&mut self, id: CohortId) {
        let footprint = self.footprint(id);
        self.open(id, &footprint);
    }

    /// Plays the queued and the open turns, and returns how many it took from the queue.
    #[inline(never)]
    pub fn play_in_order(&mut self) -> usize {
        let mut turns = 0;
        self.work.order.queue.sort();
        while let Some(ticket) = self.work.order.queue.pop() {
            self.take_turn(ticket.cohort(), ticket.number());
            turns += 1;
        }
        for index in 0..self.work.order.open.len() {
            if let Some(id) = self.work.order.open[index] {
                self.commit(id);
            }
        }
        let Order { open, readers, writers, .. } = &mut self.work.order;
        open.clear();
        readers.clear();
        writers.clear();
        turns
    }

    /// Takes the turn of process `now`, the newest of its cohort.
    #[inline(always)]
    fn take_turn(&mut self, id: CohortId, now: u32) {
        if self.observer.wants_every_turn() {
            return self.commit_from(id, now);
        }
        let mut footprint = self.footprint(id);
        // Once the writes to its cells are made, the turn may well read others.
        loop {
            let writers = &self.work.order.writers;
            let written =
                footprint.reads().find_map(|(address, length)| writers.first(address, length));
            let Some(cell) = written else { break };
            while let Some(index) = self.work.order.writers.pop(cell) {
                self.close(index, now);
            }
            footprint = self.footprint(id);
        }

        let mut is_alone = self.machine.cohorts[id].members.is_one();
        if let Some((address, bytes)) = footprint.write
            && (self.work.order.readers.first(address, 4).is_some()
                || (address..address + 4).any(|cell| footprint.reads_cell(cell)))
        {
            let changed = differences(*self.machine.arena.bytes.read(address), bytes);
            for cell in (address..address + 4).filter(|cell| changed >> (cell - address) & 1 == 1) {
                while let Some(index) = self.work.order.readers.pop(cell) {
                    self.close(index, now);
                }
                // The next member will find another instruction, or other values.
                is_alone |= footprint.reads_cell(cell);
            }
        }
        if is_alone { self.commit_from(id, now) } else { self.open(id, &footprint) }
    }

    #[inline(always)]
    fn footprint(&self, id: CohortId) -> Footprint {
        let mut footprint = Footprint::default();
        let mut reads = |address, length| {
            footprint.reads[footprint.read_count] = (address, length);
            footprint.read_count += 1;
        };
        let cohort = &self.machine.cohorts[id];
        let Some(opcode) = cohort.pending else {
            reads(cohort.pc, 1);
            return footprint;
        };
        if let Effect::Write { address, value } = Plan::new(opcode, id, self.machine, reads).effect
        {
            footprint.write = Some((address, value.to_be_bytes()));
        }
        footprint
    }

    #[inline(always)]
    fn open(&mut self, id: CohortId, footprint: &Footprint) {
        let Order { open, readers, writers, .. } = &mut self.work.order;
        let index = open.len() as u32;
        open.push(Some(id));
        footprint.reads().for_each(|(address, length)| readers.add(index, address, length));
        if let Some((address, _)) = footprint.write {
            writers.add(index, address, 4);
        }
    }

    fn close(&mut self, index: u32, now: u32) {
        if let Some(id) = self.work.order.open[index as usize].take() {
            self.commit_from(id, now);
        }
    }

    /// Applies the turn to the members from `first` up, and queues the others.
    fn commit_from(&mut self, id: CohortId, first: u32) {
        let cohorts = &mut self.machine.cohorts;
        if cohorts.rosters.oldest(cohorts[id].members) >= first {
            return self.commit(id);
        }
        let newer = cohorts.split_from(id, first);
        self.work.order.queue.enter_late(Ticket::new(cohorts.newest(id), id));
        if let Some(newer) = newer {
            self.commit(newer);
        }
    }
}
